//! The catalog's block ciphers on their own: what each costs, and how that changes with a
//! message's size.

use super::beside::{CORE, CT, CT_BYTES, PROGRAM};
use super::lab::{Case, Checked, Figures, Lab};
use super::table::{Column, PER_BYTE, Table, Value, number, size};
use crate::{BenchTable, Error};
use slicescope_firmware::{Direction, catalog};
use slicescope_machine::Core;

pub(super) const SETUP: Column = number("setup_cycles", "key set-up", "cycles", 0).simulated();
const BATCH: Column = number("batch_blocks", "batch", "blocks", 0);

/// How a table of variants ends: the memory that each takes, and its verdict.
pub(super) const FOOTPRINT: [Column; 6] = [
    number("context_bytes", "context", "bytes", 0).simulated(),
    number("stack_bytes", "stack", "bytes", 0).simulated(),
    number("code_bytes", "code run", "bytes", 0).simulated(),
    number("image_bytes", "code linked", "bytes", 0).simulated(),
    CT,
    CT_BYTES,
];

/// The values of [`FOOTPRINT`].
pub(super) fn footprint<'a>(run: &'a Figures, checked: &'a Checked) -> [&'a dyn Value; 6] {
    let Figures { context_bytes, stack_bytes, code_bytes, image_bytes, .. } = run;
    [context_bytes, stack_bytes, code_bytes, image_bytes, &checked.verdict, &checked.other_bytes]
}

/// One batch of each variant of these ciphers, on each of these cores that it runs on.
pub(super) fn cases(ciphers: &[&str], cores: &[Core]) -> Vec<Case> {
    let mut cases = Vec::new();
    for &core in cores {
        let routines = catalog().iter().filter(|routine| {
            ciphers.contains(&routine.cipher.as_str()) && routine.runs_on(core.isa())
        });
        cases.extend(routines.map(|routine| Case::of(routine, core)));
    }
    cases
}

pub(super) fn costs(
    lab: &mut Lab,
    id: &str,
    title: &str,
    cases: &[Case],
) -> Result<BenchTable, Error> {
    let columns = [
        PROGRAM,
        CORE,
        BATCH,
        number("cycles", "encrypt", "cycles", 0).simulated(),
        number("cycles_per_byte", "encrypt", PER_BYTE, 1).simulated(),
        number("instructions", "instructions", "", 0).simulated(),
        number("decrypt_cycles", "decrypt", "cycles", 0).simulated(),
        SETUP,
        number("decrypt_setup_cycles", "to decrypt", "cycles", 0).simulated(),
    ];
    let mut table = Table::new(id, title, &[&columns[..], &FOOTPRINT].concat());
    table.note("One call on one batch: the blocks that a routine works on at once.");
    for &case in cases {
        let (run, checked) = (lab.run(case)?, lab.check(case)?);
        let key_setup = |direction| case.routine.symbols(direction).map(|[setup, _]| setup);
        let decrypts = key_setup(Direction::Decrypt).is_some();
        let back = decrypts.then(|| lab.run(case.decrypting())).transpose()?;
        let has_own_setup = key_setup(Direction::Decrypt) != key_setup(Direction::Encrypt);
        let times: &[&dyn Value] = &[
            &case.routine.name(),
            &case.core.name(),
            &case.routine.batch_blocks(),
            &run.cycles,
            &run.per_byte(),
            &run.instructions,
            &back.map(|back| back.cycles),
            &run.setup_cycles,
            &back.filter(|_| has_own_setup).map(|back| back.setup_cycles),
        ];
        table.row(&[times, &footprint(&run, &checked)].concat());
    }
    Ok(table.finish())
}

/// Cycles a byte at each size that is whole blocks.
pub(super) fn by_size(
    lab: &mut Lab,
    id: &str,
    title: &str,
    cases: &[Case],
    sizes: &[u32],
) -> Result<BenchTable, Error> {
    let names = Vec::from_iter(
        sizes.iter().map(|&bytes| (format!("cycles_per_byte_at_{bytes}"), size(bytes))),
    );
    let mut columns = vec![PROGRAM, CORE, BATCH];
    columns.extend(names.iter().map(|(id, label)| number(id, label, PER_BYTE, 1).simulated()));
    let mut table = Table::new(id, title, &columns);
    for &case in cases {
        let mut speeds = Vec::new();
        for &bytes in sizes {
            let run = (bytes % case.routine.block_bytes == 0).then(|| lab.run(case.sized(bytes)));
            speeds.push(run.transpose()?.map(|run| run.per_byte()));
        }
        let (name, core, batch) =
            (case.routine.name(), case.core.name(), case.routine.batch_blocks());
        let mut row: Vec<&dyn Value> = vec![&name, &core, &batch];
        row.extend(speeds.iter().map(|speed| speed as &dyn Value));
        table.row(&row);
    }
    Ok(table.finish())
}
