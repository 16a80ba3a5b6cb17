//! One pass over a call, to find its SWAPMOVEs and where each stage keeps the bits.

use super::swap::{Change, recognise};
use super::{Swap, Timeline, Tracer};
use slicescope_image::{Image, Location};
use slicescope_isa::RegSet;
use slicescope_machine::{Fault, Program};
use std::collections::BTreeSet;

/// A survey of a longer call describes its beginning.
const MAX_STEPS: u64 = 1 << 18;

/// The part of a call from one mark to the next.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stage {
    /// The index of the mark at which it begins; none for a stage before the first mark.
    pub mark: Option<usize>,
    pub first_step: u64,
    pub cycles: u64,
    /// The registers that it reads or writes while they hold more than constants.
    pub registers: RegSet,
    /// The same for memory, as the addresses of aligned words.
    pub words: BTreeSet<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Survey {
    pub stages: Vec<Stage>,
    pub swaps: Vec<Swap>,
}

/// The steps so far of one invocation of an innermost macro.
struct Invocation<'a> {
    lines: &'a [Location],
    first_step: u64,
    changes: Vec<Change>,
}

fn invocations_at(image: &Image, pc: u32) -> &[Location] {
    image.line_at(pc).map_or(&[], |span| &span.invocations)
}

impl Invocation<'_> {
    fn will_write(&mut self, registers: RegSet, tracer: &Tracer) {
        for reg in registers.iter() {
            if self.changes.iter().all(|change| change.reg != reg) {
                let before = tracer.origins(reg);
                self.changes.push(Change { reg, before, after: before });
            }
        }
    }

    fn into_swap(mut self, tracer: &Tracer) -> Option<Swap> {
        for change in &mut self.changes {
            change.after = tracer.origins(change.reg);
        }
        let (a, b, mask, shift) = recognise(&self.changes)?;
        Some(Swap { steps: self.first_step..tracer.position(), a, b, mask, shift })
    }
}

fn tracked(tracer: &Tracer, registers: RegSet) -> RegSet {
    let holds_bits = |&reg: &_| tracer.origins(reg).iter().any(|origin| !origin.is_constant());
    registers.iter().filter(holds_bits).fold(RegSet::EMPTY, |set, reg| set | reg)
}

impl Survey {
    /// Runs the timeline on from its cursor. A stage begins when execution first reaches one
    /// of the addresses in `marks`. Each innermost macro invocation is tried as a SWAPMOVE.
    pub fn new(timeline: &mut Timeline, program: &Program, marks: &[u32]) -> Result<Survey, Fault> {
        let mut survey = Survey::default();
        let mut invocation: Option<Invocation> = None;
        for _ in 0..MAX_STEPS {
            let tracer = timeline.cursor();
            let lines = tracer.pc().map_or(&[][..], |pc| invocations_at(program.image(), pc));
            if let Some(ended) = invocation.take_if(|open| open.lines != lines) {
                survey.swaps.extend(ended.into_swap(tracer));
            }
            let Some(pc) = tracer.pc() else { break };
            let (first_step, operands) = (tracer.position(), program.operands(pc));
            if !lines.is_empty() {
                let fresh = || Invocation { lines, first_step, changes: Vec::new() };
                invocation.get_or_insert_with(fresh).will_write(operands.writes, tracer);
            }

            let reached = |mark: &usize| survey.stages.iter().all(|old| old.mark != Some(*mark));
            let mark = marks.iter().position(|&address| address == pc).filter(reached);
            if mark.is_some() || survey.stages.is_empty() {
                survey.stages.push(Stage { mark, first_step, ..Stage::default() });
            }
            let (read, cycles_before) = (tracked(tracer, operands.reads), tracer.cycles());
            let access = timeline.step()?.and_then(|step| step.access);

            let (tracer, index) = (timeline.cursor(), survey.stages.len() - 1);
            let stage = &mut survey.stages[index];
            stage.cycles += tracer.cycles() - cycles_before;
            stage.registers = stage.registers | read | tracked(tracer, operands.writes);
            let bytes = access.iter().flat_map(|at| (0..at.size_bytes).map(|n| at.address + n));
            stage.words.extend(bytes.filter(|&at| tracer.tracks_byte(at)).map(|at| at & !3));
        }
        Ok(survey)
    }
}
