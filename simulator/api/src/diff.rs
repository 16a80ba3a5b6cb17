//! `diff`: two runs of one program with different secrets, compared step by step.

use crate::job::{Job, Phase};
use crate::rows::source_lines;
use crate::runner::Runner;
use crate::trace::trace_phase;
use crate::{ComparedRun, DiffResult, Divergence, DivergenceKind, Error, ErrorKind, Host};
use crate::{Target, TraceRow};
use slicescope_analysis::diff::{self, Event, first_divergence};
use slicescope_machine::{Cost, Status, Step};
use std::collections::VecDeque;
use std::ops::ControlFlow;

/// One run, read an event at a time.
struct Side<'a> {
    name: &'static str,
    runner: Runner<'a>,
    events: VecDeque<Event>,
    /// How the last batch ended. A fault waits here until the steps before it have been read.
    status: Result<Status, Error>,
    steps_read: u64,
}

impl<'a> Side<'a> {
    fn new(name: &'static str, job: &'a Job, host: &'a dyn Host) -> Result<Side<'a>, Error> {
        let (runner, events) = (Runner::new(job, host)?, VecDeque::new());
        Ok(Side { name, runner, events, status: Ok(Status::Running), steps_read: 0 })
    }

    fn next(&mut self) -> Result<Option<Event>, Error> {
        while self.events.is_empty() && self.status == Ok(Status::Running) {
            let mut keep = |step: &Step, cost: &Cost| self.events.push_back(Event::new(step, cost));
            self.status = self.runner.advance(&mut keep);
        }
        match (self.events.pop_front(), &self.status) {
            (None, Err(error)) => {
                let message = format!("{}, in the {} run", error.message, self.name);
                Err(Error { message, ..error.clone() })
            }
            (event, _) => {
                self.steps_read += u64::from(event.is_some());
                Ok(event)
            }
        }
    }

    fn start_main(&mut self) -> Result<(), Error> {
        self.status.clone()?;
        self.runner.finish_setup()?;
        (self.status, self.steps_read) = (Ok(Status::Running), 0);
        Ok(())
    }

    /// Runs to the end from `phase`. A fault or limit on the way does not undo a divergence.
    fn summary(mut self, job: &Job, phase: Phase) -> Result<ComparedRun, Error> {
        let reached_main = match phase {
            Phase::Setup => self.start_main(),
            Phase::Main => self.status.clone().map(drop),
        };
        let totals = match reached_main.and_then(|()| self.runner.finish(&mut ())) {
            Err(error) if error.kind == ErrorKind::Cancelled => return Err(error),
            totals => totals.ok(),
        };
        Ok(ComparedRun {
            inputs: job.inputs(),
            cycles: totals.map(|totals| totals.cycles),
            instructions: totals.map(|totals| totals.instructions),
        })
    }
}

/// The key set-up is compared first, since a leak there is a leak.
pub fn diff(target: &Target, other: &[String], host: &dyn Host) -> Result<DiffResult, Error> {
    let first_job = Job::new(target, host)?;
    let second_job = first_job.second_run(other, host)?;
    let (mut a, mut b) =
        (Side::new("first", &first_job, host)?, Side::new("second", &second_job, host)?);

    let (mut phase, mut found) = (Phase::Setup, first_divergence(|| a.next(), || b.next())?);
    if found.is_none() {
        a.start_main()?;
        b.start_main()?;
        (phase, found) = (Phase::Main, first_divergence(|| a.next(), || b.next())?);
    }
    let equal_steps = match (phase, found) {
        (Phase::Setup, _) => 0,
        (Phase::Main, found) => found.map_or(a.steps_read, |found| found.step),
    };
    let runs = [a.summary(&first_job, phase)?, b.summary(&second_job, phase)?];

    let explain = |found: diff::Divergence| -> Result<Divergence, Error> {
        let row = |job| row_at(job, phase, found.step, host);
        let first = describe(found, [row(&first_job)?, row(&second_job)?]);
        let source = source_lines(first_job.program.image(), first.pc);
        Ok(Divergence { in_setup: phase == Phase::Setup, source, ..first })
    };
    let first = found.map(explain).transpose()?;
    let mut subject = first_job.subject.clone();
    if runs[0].inputs == runs[1].inputs {
        subject
            .notes
            .push("both runs had the same inputs, so their being equal shows nothing".into());
    }
    Ok(DiffResult { subject, equal: first.is_none(), equal_steps, first, runs })
}

fn row_at(job: &Job, phase: Phase, step: u64, host: &dyn Host) -> Result<Option<TraceRow>, Error> {
    let mut found = None;
    trace_phase(job, phase, step, host, &mut |row| {
        found = Some(row);
        ControlFlow::Break(())
    })?;
    Ok(found)
}

/// The divergence as far as the two rows at it tell.
pub(crate) fn describe(found: diff::Divergence, rows: [Option<TraceRow>; 2]) -> Divergence {
    let rows = rows.map(|row| row.map(|row| TraceRow { trace: None, last: None, ..row }));
    let row = rows.iter().flatten().next();
    Divergence {
        step: found.step,
        in_setup: false,
        kind: match found.kind {
            diff::Kind::Branch => DivergenceKind::Branch,
            diff::Kind::Address => DivergenceKind::Address,
            diff::Kind::Latency => DivergenceKind::Latency,
        },
        pc: row.map_or(0, |row| row.pc),
        symbol: row.and_then(|row| row.symbol.clone()),
        file: row.and_then(|row| row.file.clone()),
        line: row.and_then(|row| row.line),
        source: Vec::new(),
        rows,
    }
}
