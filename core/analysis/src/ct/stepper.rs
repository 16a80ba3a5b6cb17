//! A run that goes a step at a time, to follow calls and to release what is declassified.

use super::declassify::{Release, Releases};
use super::labels::Labels;
use super::run::{Run, Stop};
use super::taint::Word;
use crate::call_stack::CallStack;
use crate::role::Roles;
use slicescope_isa::Reg;
use slicescope_machine::{Call, Cost, Program, Step};

/// See [`Release::Values`].
const LINE_BITS: u32 = 1;

pub(super) struct Stepper<'a, L: Labels> {
    pub run: Run<'a, L>,
    program: Program,
    releases: Releases,
    /// How often each release made something secret public.
    pub uses: Vec<u64>,
    /// With the release that covers each function's result, and how many secret bits it may have.
    calls: CallStack<Option<(usize, u32)>>,
    roles: Roles,
}

impl<'a, L: Labels> Stepper<'a, L> {
    pub fn new(run: Run<'a, L>, releases: &[Release]) -> Self {
        Stepper {
            program: run.machine.program().clone(),
            run,
            releases: Releases::new(releases),
            uses: vec![0; releases.len()],
            calls: CallStack::default(),
            roles: Roles::default(),
        }
    }

    /// The calls that led to the next step, the innermost first.
    pub fn call_stack(&self, most: usize) -> Vec<u32> {
        self.calls.call_pcs().take(most).collect()
    }

    /// Executes a step, unless the run is over. [`Stepper::finish`] must follow.
    pub fn execute(&mut self) -> Result<Option<Step>, Stop> {
        let Some(pc) = self.run.next_pc()? else { return Ok(None) };
        if self.run.machine.totals().instructions == 0 {
            self.calls.clear();
        }
        // A tail call returns for its caller too.
        if let Some(&(release, is_label)) = self.releases.results.get(&pc)
            && let Some(frame) = self.calls.innermost_mut()
            && (!is_label || frame.call_pc == self.run.machine.previous_pc())
        {
            frame.note = Some((release, u32::MAX));
        }
        let waiver = self.releases.conditions.get(&pc).copied();
        let domain = self.run.machine.domain_mut();
        (domain.waives_conditions, domain.waived) = (waiver.is_some(), 0);
        let mut done = None;
        self.run
            .advance_to(self.run.steps() + 1, &mut |step: &Step, _: &Cost| done = Some(*step))?;
        if let Some(release) = waiver {
            self.uses[release] += self.run.machine.domain().waived;
        }
        Ok(done)
    }

    /// Follows the step's call or return, and releases what it wrote.
    pub fn finish(&mut self, step: &Step) {
        if let Some(target) = step.target {
            self.follow(step.pc, target);
        }
        if let Some(&(release, flags)) = self.releases.values.get(&step.pc) {
            self.release_values(step, release, flags);
        }
        let Some(access) = step.access.filter(|access| access.write) else { return };
        for index in 0..self.releases.variables.len() {
            let (variable, release) = self.releases.variables[index].clone();
            let end = access.address + access.size_bytes;
            self.release_memory(
                variable.start.max(access.address)..variable.end.min(end),
                release,
                u32::MAX,
            );
        }
    }

    fn follow(&mut self, pc: u32, target: u32) {
        let role = self.roles.at(&self.program, pc);
        let release = self.releases.values.get(&pc).map(|&(release, _)| (release, LINE_BITS));
        if let Some((release, max_bits)) = self.calls.follow(role, pc, target, release).flatten() {
            self.release_register(Call::result_register(self.program.family()), release, max_bits);
        }
    }

    fn release_values(&mut self, step: &Step, release: usize, flags: bool) {
        for reg in self.program.operands(step.pc).writes.iter() {
            self.release_register(reg, release, LINE_BITS);
        }
        if flags {
            let machine = &mut self.run.machine;
            self.uses[release] +=
                u64::from(machine.flag_words()[..4].iter().any(|word| word.secret != 0));
            machine.map_flags(|word| Word::public(word.value));
        }
        if let Some(access) = step.access.filter(|access| access.write) {
            self.release_memory(
                access.address..access.address + access.size_bytes,
                release,
                LINE_BITS,
            );
        }
    }

    fn release_register(&mut self, reg: Reg, release: usize, max_bits: u32) {
        let word = self.run.machine.word_mut(reg);
        if (1..=max_bits).contains(&word.secret.count_ones()) {
            self.uses[release] += 1;
            *word = Word::public(word.value);
        }
    }

    fn release_memory(&mut self, addresses: std::ops::Range<u32>, release: usize, max_bits: u32) {
        let memory = &mut self.run.machine.domain_mut().memory;
        let bits = addresses.clone().map(|at| memory.secret_bits(at, 1).count_ones()).sum();
        if (1..=max_bits).contains(&bits) {
            self.uses[release] += 1;
            memory.make_public(addresses);
        }
    }
}
