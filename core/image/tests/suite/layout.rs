//! Random programs whose branches and literals lie at the edges of their reach.

use std::fmt::Write;

use slicescope_isa::Isa;

use crate::oracle::{Gnu, build_text, difference};
use crate::random::Random;

/// `@` stands for a label near by.
const THUMB: [&str; 12] = [
    "b @",
    "beq @",
    "bne @",
    "bcs @",
    "adr r0, @",
    "ldr r1, @",
    "ldr r2, =@",
    "adds r0, #300",
    "ldr r0, [r1, #4]",
    "nop",
    ".balign 4",
    ".p2align 3",
];

const RISCV: [&str; 9] = [
    "j @",
    "beqz a0, @",
    "bnez a1, @",
    "bnez s0, @",
    "bltu a0, a1, @",
    "la a0, @",
    "call @",
    "nop",
    ".p2align 3",
];

/// One section of labels, `stride` bytes or a little less apart, and statements that name them.
fn section(
    random: &mut Random,
    number: usize,
    statements: &[&str],
    reach: usize,
    unit: usize,
) -> String {
    const LABELS: usize = 8;
    let mut text = format!(".section .text.{number}\n.balign 4\n");
    let step = 1 + random.below(2);
    for label in 0..LABELS {
        writeln!(text, "l{number}_{label}:").unwrap();
        for _ in 0..random.below(5) {
            let target = if random.one_in(3) { label.saturating_sub(step) } else { label + step };
            let statement = random
                .pick(statements)
                .replace('@', &format!("l{number}_{}", target.min(LABELS - 1)));
            writeln!(text, "{statement}").unwrap();
        }
        if statements == THUMB && (random.one_in(4) || reach > 1024) {
            text += ".ltorg\n";
        }
        writeln!(text, ".space {}", reach / step - unit * random.below(20 / unit)).unwrap();
    }
    text
}

fn agree(isa: Isa, preamble: &str, statements: &[&str], reaches: &[usize]) {
    let Some(gnu) = Gnu::find(isa) else { return };
    let (mut random, mut text) = (Random::new(), preamble.to_owned());
    for number in 0..400 {
        let (reach, unit) = (random.pick(reaches), if isa == Isa::Rv32i { 4 } else { 2 });
        let section = section(&mut random, number, statements, reach, unit);
        // Some have a literal out of reach.
        if build_text(isa, &format!("{preamble}{section}")).is_ok() {
            text += &section;
        }
    }
    assert!(text.matches(".section").count() > 200);
    let expected = gnu.build_text(&text).unwrap_or_else(|log| panic!("{log}"));
    assert_eq!(difference(&build_text(isa, &text).unwrap(), &expected), None);
}

#[test]
fn thumb_sizes_match_gnu() {
    agree(Isa::Armv7m, ".syntax unified\n", &THUMB, &[256, 256, 256, 1024, 2048]);
}

#[test]
fn riscv_sizes_match_gnu() {
    agree(Isa::Rv32i, "", &RISCV, &[4096]);
    agree(Isa::Rv32imc, "", &RISCV, &[256, 256, 256, 2048, 4096]);
}
