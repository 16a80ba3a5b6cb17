//! What each variant of AES, CTR, GHASH and GCM costs, published or not.

use super::beside::PROGRAM;
use super::blocks::{self, FOOTPRINT, SETUP, footprint};
use super::lab::{Case, LONG_BYTES, Lab};
use super::table::{PER_BYTE, Table, Value, number};
use crate::{BenchTable, Error, Evidence, Plot, PlotAxis, PlotKind, PlotPoint, PlotSeries};
use slicescope_firmware::Interface;
use slicescope_machine::Core;

pub(super) const CTR_VARIANTS: [&str; 6] =
    ["basic", "face-rd0", "face-rd1", "face-rd1+", "face-rd2", "face-rd2+"];
const GHASH_VARIANTS: [&str; 4] = ["bitwise", "table", "karatsuba", "karatsuba-fpu"];
const PAIR_BYTES: u32 = 32;

fn long(program: &str) -> Result<Case, Error> {
    Ok(Case::new(program, Core::CortexM4)?.sized(LONG_BYTES))
}

fn gcm_programs() -> Vec<String> {
    let with = |hash| CTR_VARIANTS.map(|counter| format!("aes-128-gcm/{counter}/{hash}"));
    GHASH_VARIANTS.map(with).concat()
}

/// The shortest message from counter 0 on which `case` takes fewer cycles than `rival`, by
/// bisection over the pairs of blocks. None if it does not on the longest.
fn pays_from(lab: &mut Lab, case: Case, rival: &str) -> Result<Option<u32>, Error> {
    let (rival, most) = (long(rival)?, LONG_BYTES / PAIR_BYTES);
    let shortest = |pairs: u32| (pairs - 1) * PAIR_BYTES + 1;
    let mut wins_at = |pairs: u32| {
        let mut run = |case: Case| lab.run(Case { zero_iv: true, ..case.sized(shortest(pairs)) });
        Ok::<_, Error>(run(case)?.cycles < run(rival)?.cycles)
    };
    let (mut loses, mut wins) = (0, 1);
    while !wins_at(wins)? {
        if wins == most {
            return Ok(None);
        }
        (loses, wins) = (wins, most.min(2 * wins));
    }
    while wins - loses > 1 {
        let pairs = loses.midpoint(wins);
        *if wins_at(pairs)? { &mut wins } else { &mut loses } = pairs;
    }
    Ok(Some(shortest(wins)))
}

fn modes(lab: &mut Lab, id: &str, title: &str, programs: &[String]) -> Result<BenchTable, Error> {
    let columns = [
        PROGRAM,
        number("cycles_per_byte_at_40960", "40 KB", PER_BYTE, 1).simulated(),
        number("aes_256_cycles_per_byte", "AES-256", PER_BYTE, 1).simulated(),
        number("cycles_per_byte_at_1024", "1 KB", PER_BYTE, 1).simulated(),
        number("cycles", "one block", "cycles", 0).simulated(),
        number("pays_from_bytes", "pays from", "bytes", 0).simulated(),
        number("table_pays_from_bytes", "its table", "bytes", 0).simulated(),
        SETUP,
    ];
    let mut table = Table::new(id, title, &[&columns[..], &FOOTPRINT].concat());
    table.note(
        "On `cortex-m4`, with aligned buffers and a 40 KB message unless a column says otherwise.",
    );
    for program in programs {
        let (case, wider) = (long(program)?, program.replace("128", "256"));
        let (run, checked) = (lab.run(case)?, lab.check(case)?);
        let wider = (wider != *program).then(|| lab.run(long(&wider)?)).transpose()?;
        let mut pays = [None; 2];
        if case.routine.interface == Interface::Counter && !program.ends_with("basic") {
            pays[0] = pays_from(lab, case, "aes-128-ctr/basic")?;
            if let Some(without_table) = program.strip_suffix('+') {
                pays[1] = pays_from(lab, case, without_table)?;
            }
            table.note(
                "A variant pays from the shortest message, from counter 0, on which it takes fewer \
                 cycles than `basic`; its table, than the variant without the `+`.",
            );
        }
        let times: &[&dyn Value] = &[
            program,
            &run.per_byte(),
            &wider.map(|run| run.per_byte()),
            &lab.run(case.sized(1024))?.per_byte(),
            &lab.run(case.sized(16))?.cycles,
            &pays[0],
            &pays[1],
            &run.setup_cycles,
        ];
        table.row(&[times, &footprint(&run, &checked)].concat());
    }
    Ok(table.finish())
}

pub(super) fn tables(lab: &mut Lab) -> Result<Vec<BenchTable>, Error> {
    let cores = [Core::CortexM4, Core::CortexM3, Core::Rv32i];
    let bare = blocks::cases(&["aes-128", "aes-256"], &cores);
    let ctr = CTR_VARIANTS.map(|variant| format!("aes-128-ctr/{variant}"));
    let ghash = GHASH_VARIANTS.map(|variant| format!("ghash/{variant}"));
    let sizes = [16, 32, 64, 128, 1024, LONG_BYTES];
    Ok(vec![
        blocks::costs(lab, "aes-blocks", "Every bare AES routine", &bare)?,
        blocks::by_size(lab, "aes-by-size", "The bare AES by message size", &bare, &sizes)?,
        modes(lab, "ctr-variants", "Every CTR variant", &ctr)?,
        modes(lab, "ghash-variants", "Every GHASH variant", &ghash)?,
        modes(lab, "gcm-variants", "Every GCM variant", &gcm_programs())?,
    ])
}

/// One series for each verdict of `ct`.
pub(super) fn speed_against_ram(lab: &mut Lab) -> Result<Plot, Error> {
    let mut series: Vec<PlotSeries> = Vec::new();
    for program in gcm_programs() {
        let case = long(&program)?;
        let (run, label) = (lab.run(case)?, format!("ct: {}", lab.check(case)?.verdict));
        let (x, y) = (run.ram_bytes().into(), run.per_byte());
        let point = PlotPoint { x, y, label: case.routine.variants.join("/") };
        match series.iter_mut().find(|series| series.label == label) {
            Some(series) => series.points.push(point),
            None => series.push(PlotSeries {
                label,
                evidence: Evidence::Simulated,
                points: vec![point],
            }),
        }
    }
    Ok(Plot {
        id: "speed-against-ram".into(),
        title: "AES-128-GCM at 40 KB on a Cortex-M4 without wait states".into(),
        kind: PlotKind::Scatter,
        x: PlotAxis { label: "RAM, bytes".into(), logarithmic: true },
        y: PlotAxis { label: "cycles a byte".into(), logarithmic: false },
        series,
    })
}
