//! Unicorn, taken to each step that the debugger shows.
//!
//! It has no checkpoints, so going back starts it afresh. The portable engine's recording still
//! finds the steps and traces the bits, and the two must agree wherever they stop.

use crate::job::{Job, Phase};
use crate::moment::Moment;
use crate::recording::go_on;
use crate::runner::{Runner, fault_error};
use crate::{Error, ErrorKind, Host, MemoryView};
use slicescope_machine::{Cost, Engine, Observer, Registers, Status, Step};

/// Between two reports of progress.
const BATCH_STEPS: u64 = 1 << 14;

/// Reading the registers after each step is slow, so only the last few do. They span an IT block.
const WATCHED_STEPS: u64 = 8;

/// The registers after the latest step. Unicorn itself cannot stop inside an IT block.
struct Latest(Registers);

impl Observer for Latest {
    const REGISTERS: bool = true;

    fn step(&mut self, _: &Step, _: &Cost, registers: Option<&Registers>) {
        self.0 = registers.copied().unwrap_or(self.0);
    }
}

struct Run {
    engine: Engine,
    latest: Latest,
    call: u32,
    /// Over the calls before this one.
    earlier_steps: u64,
    earlier_cycles: u64,
}

impl Run {
    fn start(job: &Job, phase: Phase, host: &dyn Host) -> Result<Run, Error> {
        let mut runner = Runner::new(job, host)?;
        if phase == Phase::Main {
            runner.finish_setup()?;
        }
        let (engine, latest) = (runner.engine, Latest(Registers::default()));
        let mut run = Run { engine, latest, call: 0, earlier_steps: 0, earlier_cycles: 0 };
        run.begin(job, phase)?;
        Ok(run)
    }

    fn begin(&mut self, job: &Job, phase: Phase) -> Result<(), Error> {
        if let Some(call) = job.call(phase, self.call) {
            self.engine.begin(&call).map_err(|fault| fault_error(job, &fault))?;
        }
        self.latest.0 = self.engine.registers();
        Ok(())
    }

    fn step(&self) -> u64 {
        self.earlier_steps + self.engine.totals().instructions
    }

    fn cycles(&self) -> u64 {
        self.earlier_cycles + self.engine.totals().cycles
    }

    /// Stops short if the last call returns.
    fn go_to(&mut self, step: u64, job: &Job, phase: Phase, host: &dyn Host) -> Result<(), Error> {
        while self.step() < step {
            go_on(host, self.step())?;
            let status = match step - self.step() {
                left @ ..=WATCHED_STEPS => self.engine.advance(left, &mut self.latest),
                left => self.engine.advance((left - WATCHED_STEPS).min(BATCH_STEPS), &mut ()),
            };
            if status.map_err(|fault| fault_error(job, &fault))? == Status::Returned {
                if job.call(phase, self.call + 1).is_none() {
                    break;
                }
                (self.earlier_steps, self.earlier_cycles) = (self.step(), self.cycles());
                self.call += 1;
                self.begin(job, phase)?;
            }
        }
        Ok(())
    }

    fn first_difference(&self, now: &Moment, memory: Option<&MemoryView>) -> Option<&'static str> {
        let holds = |(offset, byte): (u32, &Option<u8>), start: u32| {
            let read = start.checked_add(offset).and_then(|at| self.engine.read(at, 1).ok());
            read.map(|bytes| bytes[0]) == *byte
        };
        let memory = memory.filter(|_| now.machine.it_state().condition().is_none());
        if self.step() != now.step() || self.engine.previous_pc() != now.machine.previous_pc() {
            Some("the path taken")
        } else if self.latest.0 != now.machine.registers() {
            Some("the registers")
        } else if self.cycles() != now.totals().cycles {
            Some("the cycles")
        } else if memory.is_some_and(|it| !(0..).zip(&it.bytes).all(|at| holds(at, it.address))) {
            Some("memory")
        } else {
            None
        }
    }
}

pub(super) struct Follower {
    /// It names Unicorn.
    pub job: Job,
    phase: Phase,
    run: Option<Run>,
}

impl Follower {
    pub fn new(job: Job, phase: Phase) -> Follower {
        Follower { job, phase, run: None }
    }

    /// Runs to the step of `now`, and fails unless it has that state and shows that `memory`.
    pub fn reach(
        &mut self,
        now: &Moment,
        memory: Option<&MemoryView>,
        host: &dyn Host,
    ) -> Result<(), Error> {
        // A phase without calls has no state to show.
        if self.job.call(self.phase, 0).is_none() {
            return Ok(());
        }
        let mut run = match self.run.take().filter(|run| run.step() <= now.step()) {
            Some(run) => run,
            None => Run::start(&self.job, self.phase, host)?,
        };
        run.go_to(now.step(), &self.job, self.phase, host)?;
        if let Some(what) = run.first_difference(now, memory) {
            let message =
                format!("at step {}, Unicorn and the portable engine differ in {what}", now.step());
            return Err(Error::new(ErrorKind::Fault, message)
                .with_hint("that is a fault in Slicescope or in Unicorn, and not in the program"));
        }
        self.run = Some(run);
        Ok(())
    }
}

#[cfg(all(test, feature = "unicorn"))]
mod tests {
    use super::*;
    use crate::{CatalogSpec, NoHost, ProgramSpec, Target};

    #[test]
    fn a_state_that_unicorn_does_not_have_is_refused() {
        let spec = CatalogSpec { name: "gift-64".into(), ..CatalogSpec::default() };
        let target = Target::from(ProgramSpec::Catalog(spec));
        let mut follower = Follower::new(Job::new(&target, &NoHost).unwrap(), Phase::Main);
        let portable = Job::portable(&target, &NoHost).unwrap();
        let mut now = Moment::first(&portable, Phase::Main, &NoHost).unwrap();
        now.advance(20, None).unwrap();
        follower.reach(&now, None, &NoHost).unwrap();

        let address = portable.program.buffers_address();
        let byte = now.machine.read(address, 1).unwrap()[0];
        let memory = MemoryView { address, bytes: vec![Some(!byte)], changed: Vec::new() };
        let error = follower.reach(&now, Some(&memory), &NoHost).unwrap_err();
        assert_eq!(error.message, "at step 20, Unicorn and the portable engine differ in memory");

        let mut registers = now.machine.registers();
        registers.values[4] ^= 1;
        now.machine.set_registers(&registers);
        let error = follower.reach(&now, None, &NoHost).unwrap_err();
        assert!(error.message.ends_with("differ in the registers"), "{error}");
    }
}
