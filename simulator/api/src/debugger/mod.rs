//! The debugger: a recorded run, seen as a whole and at any step of it.

mod anchor;
mod follower;
mod machine_view;
mod motion;
mod naming;
mod overview;
mod palette;
mod picture;
mod planes;
mod source_map;
mod tour;
mod watch;

use crate::areas::Areas;
use crate::job::{Calls, Job, Phase};
use crate::recording::{Cursor, Recording};
use crate::run::{cache_note, measure};
use crate::{
    BitStory, CellRef, Error, ErrorKind, ExportFormat, Found, Host, Move, Opened, Outcome,
};
use crate::{RunResult, Spot, Target, TraceRow, Unedited, View, Watch, lessons, reference};
use anchor::AnchorSpec;
use follower::Follower;
use overview::{Overview, Tally};
use planes::Planes;
use slicescope_isa::{Family, thumb};
use slicescope_machine::EngineKind;
use source_map::SourceMap;
use tour::Tour;
use watch::Names;

const CHECKPOINT_BYTES: usize = 32 << 20;
const USUAL_MEMORY_BYTES: u32 = 128;

/// How many steps a view lists that are done, and that are to come.
const STEPS_BEFORE: u64 = 1;
const STEPS_AFTER: u64 = 2;

pub(crate) struct Debugger {
    recording: Recording,
    /// If the target names Unicorn.
    follower: Option<Follower>,
    map: SourceMap,
    areas: Areas,
    uses_fpu: bool,
    tour: Option<Tour>,
    /// Where the last view was.
    shown: Option<Cursor>,
    planes: Planes,
}

/// None for a run that does not return.
fn whole_run(job: &Job, host: &dyn Host) -> Result<Option<RunResult>, Error> {
    match measure(job, None, host) {
        Err(error) if error.kind == ErrorKind::Cancelled => Err(error),
        run => Ok(run.ok()),
    }
}

fn unedited(job: &Job, target: &Target, host: &dyn Host) -> Result<Option<Unedited>, Error> {
    let is_used = |name: &String| job.program.image().files.iter().any(|file| file.name == *name);
    if job.message().is_none() || !target.files.iter().flatten().any(|file| is_used(&file.name)) {
        return Ok(None);
    }
    let shipped = Job::portable(&Target { files: None, ..target.clone() }, host)?;
    Ok(whole_run(&shipped, host)?.and_then(|RunResult { cycles, code_bytes, outcome, .. }| {
        let Outcome::Cipher { setup_cycles, .. } = outcome else { return None };
        Some(Unedited { cycles, setup_cycles, code_bytes })
    }))
}

impl Debugger {
    pub fn open(
        target: &Target,
        in_setup: bool,
        host: &dyn Host,
    ) -> Result<(Debugger, Opened), Error> {
        let chosen = match target.engine {
            Some(_) => Job::for_checking(target, host)?,
            None => Job::portable(target, host)?,
        };
        let job = &Job { engine: EngineKind::Portable, ..chosen.clone() };
        let phase = if in_setup && job.message().is_some() { Phase::Setup } else { Phase::Main };
        let mut tally = Tally::default();
        let recording =
            Recording::new(job, phase, CHECKPOINT_BYTES, host, &mut |seen| tally.see(&seen))?;
        let follower = (chosen.engine != job.engine).then(|| Follower::new(chosen, phase));
        let run = match (&recording.stopped, &follower) {
            (Some(_), _) => None,
            // The program is known to return, so a failure here is Unicorn's own.
            (None, Some(it)) if phase == Phase::Main => Some(measure(&it.job, None, host)?),
            (None, it) => whole_run(it.as_ref().map_or(job, |it| &it.job), host)?,
        };

        let last_pc = recording.at(recording.steps()).moment.machine.pc();
        let last_pc = last_pc.filter(|&pc| job.functions.at(pc).is_some());
        let map = SourceMap::new(job, tally.profile.addresses().chain(last_pc));
        let areas = Areas::new(job, recording.totals.stack_bytes);
        let overview = Overview::new(job, &tally, &map, last_pc);
        let mut subject = job.subject.clone();
        subject.notes.extend(run.as_ref().and_then(|run| cache_note(job, run.code_bytes)));
        let opened = Opened {
            subject,
            steps: recording.steps(),
            cycles: recording.totals.cycles,
            stopped: recording.stopped.clone(),
            check: match (&job.calls, &run) {
                (Calls::Cipher(calls), Some(run)) => reference::check(calls, &run.outcome),
                _ => None,
            },
            unedited: unedited(job, target, host)?,
            run,
            files: overview.files(),
            timeline: overview.timeline(recording.steps()),
            functions: overview.functions(),
            reasons: overview.reasons(),
            areas: areas.0.clone(),
            guide: None,
        };
        let writes_fpu = |pc| job.program.operands(pc).writes.iter().any(|reg| reg >= thumb::S0);
        let uses_fpu =
            job.program.family() == Family::Thumb && tally.profile.addresses().any(writes_fpu);
        let (planes, tour, shown) = (Planes::default(), None, None);
        Ok((Debugger { recording, follower, map, areas, uses_fpu, tour, shown, planes }, opened))
    }

    pub fn open_lesson(
        id: &str,
        target: &Target,
        host: &dyn Host,
    ) -> Result<(Debugger, Opened), Error> {
        let lesson = lessons::find(id)?;
        let (mut debugger, mut opened) = Debugger::open(&lesson.fit(target)?, false, host)?;
        let recording = &debugger.recording;
        let tour = Tour::new(lesson.script(recording), recording, &debugger.areas, host)?;
        opened.guide = Some(tour.guide(recording));
        debugger.tour = Some(tour);
        Ok((debugger, opened))
    }

    /// The cursor at `step`, and the steps around it.
    fn go_to(&self, step: u64) -> (Cursor, Vec<TraceRow>) {
        let first = step.saturating_sub(STEPS_BEFORE);
        let mut cursor = self.recording.at(first);
        let nearby = self.recording.rows_after(cursor.moment.clone(), step - first + STEPS_AFTER);
        self.recording.replay(&mut cursor, step, &mut |_| ());
        (cursor, nearby)
    }

    pub fn seek(&mut self, step: u64, watch: &Watch, host: &dyn Host) -> Result<View, Error> {
        let (recording, tour) = (&self.recording, self.tour.as_ref());
        let step = tour.map_or(step.min(recording.steps()), |tour| tour.clamp(step));
        let (cursor, nearby) = self.go_to(step);
        let (now, machine) = (&cursor.moment, &cursor.moment.machine);
        let old = self.shown.as_ref().map_or(machine, |shown| &shown.moment.machine);

        let (names, mut problems) = (Names { machine, areas: &self.areas }, Vec::new());
        let address = watch.memory.as_ref().and_then(|text| {
            names.address(text).map_err(|error| problems.push(error.in_field("memory"))).ok()
        });
        let picture = tour.map(|tour| tour.picture_at(step)).or_else(|| {
            let words = names.rows(watch.bits.as_ref()?);
            let words = words.map_err(|error| problems.push(error.in_field("bits"))).ok()?;
            let step = watch.anchor.unwrap_or(now.call_start()).min(recording.steps());
            Some((words, AnchorSpec { step, only: None, counted_from: 0 }))
        });
        let swap = tour.and_then(|tour| tour.swap_at(step));
        let bits = match picture {
            Some((words, anchor)) => {
                let wanted = (words, anchor, swap.map(|(_, swap)| swap));
                Some(self.planes.view((recording, &self.areas), now, wanted, host)?)
            }
            None => {
                self.planes.hide();
                None
            }
        };

        let has_line = |&pc: &u32| self.map.outermost(pc).is_some();
        let pc = machine.pc().filter(has_line).unwrap_or(machine.previous_pc());
        let memory_bytes = watch.memory_bytes.unwrap_or(USUAL_MEMORY_BYTES);
        let memory = address.map(|at| machine_view::memory_view(machine, old, at, memory_bytes));
        if let Some(follower) = &mut self.follower {
            follower.reach(now, memory.as_ref(), host)?;
        }
        let view = View {
            step,
            cycles: now.totals().cycles,
            spots: self.map.locations(pc).map(|at| self.map.spot(at)).collect(),
            nearby,
            registers: machine_view::register_views(machine, old, self.uses_fpu),
            flags: machine_view::flags(machine),
            call_stack: machine_view::call_stack(&recording.job, &self.map, &cursor),
            memory,
            bits,
            problems,
            chapter: tour.and_then(|tour| tour.chapter_at(step)),
            swap: swap.map(|(index, _)| index),
            state: tour.and_then(|tour| tour.state_at(step)),
        };
        self.shown = Some(cursor);
        Ok(view)
    }

    pub fn find(
        &self,
        from: u64,
        motion: &Move,
        breakpoints: &[Spot],
        host: &dyn Host,
    ) -> Result<Found, Error> {
        motion::find(&self.recording, &self.map, (from, motion), breakpoints, host)
    }

    pub fn explain(&self, cell: CellRef) -> Result<BitStory, Error> {
        self.planes.explain(&self.recording, &self.areas, cell)
    }

    pub fn export(&self, from: u64, count: u64, format: ExportFormat) -> String {
        if count == 0 && format == ExportFormat::Csv {
            return crate::csv::trace_columns();
        }
        let recording = &self.recording;
        let line = |mut row: TraceRow| {
            row.trace = (row.step == 0).then(|| crate::trace::header(&recording.job));
            row.last =
                (row.step + 1 == recording.steps() && recording.stopped.is_none()).then_some(true);
            match format {
                ExportFormat::Csv => crate::csv::trace_row(&row),
                ExportFormat::Json => {
                    serde_json::to_string(&row).expect("a row is plain data") + "\n"
                }
            }
        };
        recording.rows(from, count).into_iter().map(line).collect()
    }
}
