//! Steps and addresses, put into the words that a reader needs.

use crate::job::Job;
use crate::moment::Moment;
use crate::{MemoryAccess, ReasonCycles, RegisterValue, SourceLine, TraceRow};
use slicescope_image::{Image, Location};
use slicescope_isa::thumb::ItState;
use slicescope_machine::{Cost, Observer, Registers, Step};
use std::collections::HashMap;

/// A line is shown for each instruction that comes from it, so a longer one is cut.
const MAX_LINE_BYTES: usize = 4096;

pub(crate) fn shown(line: &str) -> String {
    let end = (0..=line.len().min(MAX_LINE_BYTES)).rfind(|&end| line.is_char_boundary(end));
    line[..end.unwrap_or(0)].into()
}

/// Looks source lines up, splitting each file once.
pub(crate) struct LineFinder<'a> {
    image: &'a Image,
    lines: HashMap<u32, Vec<&'a str>>,
}

impl<'a> LineFinder<'a> {
    pub fn new(image: &'a Image) -> LineFinder<'a> {
        LineFinder { image, lines: HashMap::new() }
    }

    pub fn text(&mut self, at: Location) -> Option<&'a str> {
        let file = &self.image.files[at.file as usize];
        let split = || file.text.iter().flat_map(|text| text.lines()).collect();
        let lines = self.lines.entry(at.file).or_insert_with(split);
        lines.get((at.line as usize).checked_sub(1)?).copied()
    }

    pub fn find(&mut self, at: Location) -> SourceLine {
        let file = self.image.files[at.file as usize].name.clone();
        SourceLine { file, line: at.line, text: self.text(at).map(shown) }
    }

    /// The lines behind the instruction at `pc`, from the outermost macro invocation inwards.
    pub fn behind(&mut self, pc: u32) -> Vec<SourceLine> {
        let span = self.image.line_at(pc).into_iter();
        let locations = span.flat_map(|span| span.invocations.iter().chain([&span.location]));
        locations.map(|&at| self.find(at)).collect()
    }
}

/// [`LineFinder::behind`], for a single instruction.
pub(crate) fn source_lines(image: &Image, pc: u32) -> Vec<SourceLine> {
    LineFinder::new(image).behind(pc)
}

pub(crate) fn symbol_at(job: &Job, pc: u32) -> Option<String> {
    job.functions.at(pc).map(|function| function.name.clone())
}

/// Collects a row for each step from `first_wanted` on.
pub(crate) struct Rows<'a> {
    job: &'a Job,
    pub rows: Vec<TraceRow>,
    first_wanted: u64,
    next_step: u64,
    total_cycles: u64,
    it: ItState,
}

impl<'a> Rows<'a> {
    /// For a run from its first step.
    pub fn new(job: &'a Job, first_wanted: u64) -> Rows<'a> {
        let it = ItState::default();
        Rows { job, rows: Vec::new(), first_wanted, next_step: 0, total_cycles: 0, it }
    }

    /// For the steps that follow `moment`.
    pub fn resuming(job: &'a Job, moment: &Moment) -> Rows<'a> {
        let (totals, it) = (moment.totals(), moment.machine.it_state());
        Rows {
            next_step: totals.instructions,
            total_cycles: totals.cycles,
            it,
            ..Rows::new(job, 0)
        }
    }
}

impl Observer for Rows<'_> {
    const REGISTERS: bool = true;

    fn step(&mut self, step: &Step, cost: &Cost, registers: Option<&Registers>) {
        let (program, number) = (&self.job.program, self.next_step);
        self.next_step += 1;
        self.total_cycles += u64::from(cost.cycles());
        // An IT block is at most four long, so its state is right from four steps later.
        if number + 4 < self.first_wanted {
            return;
        }
        let instruction = program.disassemble(step.pc, &mut self.it).unwrap_or_default();
        if number < self.first_wanted {
            return;
        }
        let written = program.operands(step.pc).writes.iter().filter(|_| step.executed);
        let writes = written.filter_map(|reg| {
            let register = program.family().register_name(reg).into();
            Some(RegisterValue { register, value: registers?.values[reg.index()] })
        });
        let reasons = cost.reasons().map(|(reason, cycles)| ReasonCycles {
            reason: reason.name().into(),
            cycles: cycles.into(),
        });
        let location = program.image().line_at(step.pc).map(|span| span.outermost());
        self.rows.push(TraceRow {
            step: number,
            pc: step.pc,
            instruction,
            executed: step.executed,
            cycles: cost.cycles(),
            total_cycles: self.total_cycles,
            reasons: reasons.collect(),
            overlap: cost.overlap.map(|overlap| overlap.explanation().into()),
            result_latency: cost.result_latency.map(u8::from),
            target: step.target,
            access: step.access.map(|access| MemoryAccess {
                address: access.address,
                size_bytes: access.size_bytes,
                write: access.write,
            }),
            writes: writes.collect(),
            symbol: symbol_at(self.job, step.pc),
            file: location.map(|at| program.image().files[at.file as usize].name.clone()),
            line: location.map(|at| at.line),
            trace: None,
            last: None,
        });
    }
}
