//! Which registers hold values that the run will still use.

use slicescope_isa::RegSet;
use slicescope_machine::{Cost, Plain, Portable, Status, Step};

/// A register that nothing touches for this long counts as live.
const LOOK_AHEAD_STEPS: u64 = 4096;
const BATCH_STEPS: u64 = 32;

/// Those of `registers` that are read before they are overwritten or the call returns.
pub fn live_registers(mut machine: Portable<Plain>, registers: RegSet) -> RegSet {
    let program = machine.program().clone();
    let (mut live, mut undecided) = (RegSet::EMPTY, registers);
    for _ in 0..LOOK_AHEAD_STEPS / BATCH_STEPS {
        let status = machine.advance(BATCH_STEPS, &mut |step: &Step, _: &Cost| {
            if step.executed {
                let operands = program.operands(step.pc);
                live = live | RegSet(undecided.0 & operands.reads.0);
                undecided = undecided.without(operands.reads | operands.writes);
            }
        });
        if status != Ok(Status::Running) || undecided.is_empty() {
            return live;
        }
    }
    live | undecided
}
