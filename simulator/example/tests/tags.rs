//! Holds the routines of `src/tags.S` to a cycle budget and to constant time, with no board.

use slicescope_testkit::{Call, Error, Verdict};

const TAG: &[u8; 16] = b"sixteen byte tag";
const BUDGET_CYCLES: u64 = 40;

fn compare(entry: &str, received: &[u8; 16]) -> Call {
    Call::new("src/tags.S", entry, "cortex-m4").secret(TAG).public(received)
}

#[test]
fn the_comparison_is_right_and_within_its_budget() -> Result<(), Error> {
    assert_ne!(compare("tags_differ", b"sixteen byte taG").run()?.returned, 0);
    let run = compare("tags_differ", TAG).run()?;
    assert_eq!(run.returned, 0);
    assert!(run.cycles <= BUDGET_CYCLES, "it takes {} cycles", run.cycles);
    Ok(())
}

#[test]
fn the_comparison_takes_constant_time() -> Result<(), Error> {
    let check = compare("tags_differ", TAG).check()?;
    assert_eq!(check.verdict, Verdict::Clean, "{check}");
    Ok(())
}

#[test]
fn an_early_exit_is_caught_at_its_branch() -> Result<(), Error> {
    let call = compare("tags_differ_early_exit", TAG);
    assert!(call.run()?.cycles > BUDGET_CYCLES);
    let check = call.check()?;
    assert_eq!(check.verdict, Verdict::Leak, "{check}");
    let index = include_str!("../src/tags.S").lines().position(|line| line.contains("// LEAK"));
    assert_eq!(check.findings[0].line, index.map(|index| index as u32 + 1), "{check}");
    Ok(())
}
