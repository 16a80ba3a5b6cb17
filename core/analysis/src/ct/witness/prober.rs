//! Runs one secret after another, and notices when two did different things at a site.

use super::guided::Results;
use super::{Witness, max_witnesses};
use crate::ct::{Finding, Progress, Run, Scenario, Site};
use crate::diff::Event;
use rustc_hash::FxHashMap;
use slicescope_machine::{Cost, Decision, Observer, Reason, Registers, Status, Step};
use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

/// Setting a run up costs about as much as this many steps, and one more for each secret byte.
const START_STEPS: u64 = 1000;

/// It copies the RAM too, of which [`START_STEPS`] covers this much. Beyond it, a step is as long
/// as copying so many bytes.
const USUAL_RAM_BYTES: u64 = 256 << 10;
const BYTES_PER_STEP: u64 = 64;

/// What is remembered in all, and of each site in each run but the first.
const MAX_SIGHTINGS: usize = 500_000;
const RUN_SIGHTINGS: u32 = 32;

/// A site, reached at a step by a path, of which this is a hash.
type Occasion = (usize, u64, u64);

/// An earlier secret, and the step at which it did something else.
type Rival = (Rc<[u8]>, u64);

/// By step: what it did, its number within its phase, and whether that is the set-up.
type Glimpses = FxHashMap<u64, (Event, (u64, bool))>;

struct Sighting {
    outcome: u64,
    secret: Rc<[u8]>,
}

pub(super) struct Prober<'a> {
    scenario: &'a Scenario,
    progress: Progress<'a>,
    /// Each with the step at which the first run's secret reached it.
    sites: Vec<(Site, u64)>,
    /// The sites without a witness, by their address.
    open: FxHashMap<u32, Vec<usize>>,
    witnesses: Vec<Option<Witness>>,
    witnesses_left: usize,
    sightings: FxHashMap<Occasion, Sighting>,
    /// The path by which the first run came to each site at that step.
    first_paths: Vec<Option<u64>>,
    cycles: FxHashMap<Rc<[u8]>, Option<[u64; 2]>>,
    start_steps: u64,
    spent: u64,
    allowed: u64,
    /// The site whose witness ends the current effort; otherwise it takes all.
    goal: Option<usize>,
    cancelled: bool,
}

/// Watches one run.
struct Watch<'a, 'b> {
    prober: &'b mut Prober<'a>,
    secret: Rc<[u8]>,
    step: u64,
    path: u64,
    remembered: FxHashMap<usize, u32>,
    /// By site.
    rivals: FxHashMap<usize, Rival>,
}

/// What shows of a step, as far as this kind of decision has a say in it.
fn outcome(decision: Decision, step: &Step, cost: &Cost) -> u64 {
    let mut hasher = DefaultHasher::new();
    match decision {
        Decision::Branch => step.target.hash(&mut hasher),
        Decision::Address => step.access.map(|access| access.address).hash(&mut hasher),
        Decision::Latency => {
            let own = cost
                .reasons()
                .find(|(reason, _)| matches!(reason, Reason::Multiply | Reason::Divide));
            (step.executed, own.map(|(_, cycles)| cycles), cost.result_latency).hash(&mut hasher);
        }
    }
    hasher.finish()
}

impl Observer for Watch<'_, '_> {
    fn step(&mut self, step: &Step, cost: &Cost, _: Option<&Registers>) {
        let Prober { open, sites, sightings, first_paths, spent, .. } = &mut *self.prober;
        for &index in open.get(&step.pc).into_iter().flatten() {
            let (site, first_step) = sites[index];
            let (occasion, outcome) =
                ((index, self.step, self.path), outcome(site.decision, step, cost));
            if let Some(earlier) = sightings.get(&occasion) {
                if earlier.outcome != outcome {
                    self.rivals.entry(index).or_insert((earlier.secret.clone(), self.step));
                }
                continue;
            }
            let (is_first_run, remembered) =
                (*spent == 0, self.remembered.entry(index).or_default());
            let is_due = is_first_run && self.step == first_step;
            let is_wanted =
                if is_first_run { self.step >= first_step } else { *remembered < RUN_SIGHTINGS };
            if is_due || (is_wanted && sightings.len() < MAX_SIGHTINGS) {
                sightings.insert(occasion, Sighting { outcome, secret: self.secret.clone() });
                *remembered += 1;
            }
            if is_due {
                first_paths[index] = Some(self.path);
            }
        }
        if let Some(target) = step.target {
            let turn = self.step << 32 | u64::from(target);
            self.path = (self.path ^ turn).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
        }
        self.step += 1;
    }
}

impl<'a> Prober<'a> {
    pub fn new(scenario: &'a Scenario, findings: &[Finding], progress: Progress<'a>) -> Self {
        let mut open = FxHashMap::<u32, Vec<usize>>::default();
        for (index, finding) in findings.iter().enumerate() {
            open.entry(finding.site.pc).or_default().push(index);
        }
        let ram_bytes: u64 = scenario.program().writable_ranges().map(|at| at.len() as u64).sum();
        Prober {
            scenario,
            progress,
            sites: findings.iter().map(|finding| (finding.site, finding.first_step)).collect(),
            open,
            witnesses: vec![None; findings.len()],
            witnesses_left: max_witnesses(scenario.parts().map(|(_, part)| part.len()).sum()),
            sightings: FxHashMap::default(),
            first_paths: vec![None; findings.len()],
            cycles: FxHashMap::default(),
            start_steps: START_STEPS + ram_bytes.saturating_sub(USUAL_RAM_BYTES) / BYTES_PER_STEP,
            spent: 0,
            allowed: 0,
            goal: None,
            cancelled: false,
        }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn is_full(&self) -> bool {
        self.witnesses_left == 0
    }

    pub fn has_witness(&self, site: usize) -> bool {
        self.witnesses[site].is_some()
    }

    pub fn open_sites_from(&self, first: usize) -> u64 {
        self.witnesses[first..].iter().filter(|witness| witness.is_none()).count() as u64
    }

    /// Starts an effort of this many steps.
    pub fn allow(&mut self, steps: u64, goal: Option<usize>) {
        (self.allowed, self.goal) = (self.spent + steps, goal);
    }

    pub fn may_go_on(&self) -> bool {
        let done = self.goal.map_or(self.open.is_empty(), |site| self.witnesses[site].is_some());
        !done && !self.is_full() && !self.cancelled && self.spent < self.allowed
    }

    pub fn try_all(&mut self, mut secrets: impl Iterator<Item = Vec<u8>>) {
        while self.may_go_on()
            && let Some(secret) = secrets.next()
        {
            self.probe(&secret, None);
        }
    }

    /// With a `focus`, runs only to that site, and gives gaps if it came by the first path: those at
    /// the site, or else those of the instruction that is `watched`.
    pub fn probe(
        &mut self,
        secret: &[u8],
        focus: Option<(usize, Option<u32>)>,
    ) -> Option<[u32; 2]> {
        let (focus, watched) =
            (focus.map(|(site, _)| site), focus.and_then(|(_, watched)| watched));
        let last = match focus {
            Some(site) => self.sites[site].1,
            // Another secret may take longer to get there, and a later turn of a loop may tell.
            None => {
                self.open.values().flatten().map(|&site| self.sites[site].1).max()? * 2 + 100_000
            }
        };
        let mut run =
            Run::unmarked(self.scenario, secret, Results { watched, ..Results::default() });
        let (remembered, rivals) = Default::default();
        let mut watch =
            Watch { prober: self, secret: secret.into(), step: 0, path: 0, remembered, rivals };
        let arrived = run.advance_to(last, &mut watch) == Ok(Status::Running);
        let path = watch.path;
        let stepped = arrived && run.advance_to(last + 1, &mut watch).is_ok();

        let Watch { secret, rivals, .. } = watch;
        self.spent += run.steps() + self.start_steps + secret.len() as u64;
        self.cancelled |= (self.progress)(self.spent).is_break();
        self.confirm_all(&secret, rivals.into_iter().collect());
        self.open.retain(|_, sites| {
            sites.retain(|&site| self.witnesses[site].is_none());
            !sites.is_empty()
        });
        let on_path = stepped && self.first_paths[focus?] == Some(path);
        let domain = run.machine.domain();
        on_path.then(|| watched.map_or(domain.gaps, |_| domain.labels.gaps))
    }

    /// Runs `secret` and each of its rivals again, once for all the sites at which they differed.
    fn confirm_all(&mut self, secret: &Rc<[u8]>, mut rivals: Vec<(usize, Rival)>) {
        rivals.sort_unstable_by(|(a, (x, _)), (b, (y, _))| (x, a).cmp(&(y, b)));
        for sites in rivals.chunk_by(|(_, (x, _)), (_, (y, _))| x == y) {
            let (_, (rival, _)) = &sites[0];
            let steps = sites.iter().flat_map(|&(_, (_, step))| [step, step + 1]).collect();
            let glimpses = [rival, secret].map(|secret| self.glimpse(secret, &steps));
            for &(site, (_, step)) in sites {
                if self.is_full() {
                    return;
                }
                self.witnesses[site] = self.confirm(site, [rival, secret], &glimpses, step);
                self.witnesses_left -= usize::from(self.witnesses[site].is_some());
            }
        }
    }

    /// What a run does at each of `steps`, as far as it gets.
    fn glimpse(&mut self, secret: &[u8], steps: &BTreeSet<u64>) -> Glimpses {
        let (mut run, mut seen) = (Run::unmarked(self.scenario, secret, ()), Glimpses::default());
        let _ = steps.iter().try_for_each(|&number| {
            run.skip_to(number)?;
            run.next_pc()?;
            let place = (run.steps_in_phase(), run.in_setup());
            let mut keep = |step: &Step, cost: &Cost| {
                seen.insert(number, (Event::new(step, cost), place));
            };
            run.advance_to(number + 1, &mut keep).map(drop)
        });
        self.spent += run.steps() / 4 + self.start_steps;
        seen
    }

    /// Accepts two secrets only if they are at the site and differ as `diff` sees it.
    fn confirm(
        &mut self,
        site: usize,
        secrets: [&Rc<[u8]>; 2],
        glimpses: &[Glimpses; 2],
        step: u64,
    ) -> Option<Witness> {
        let (site, _) = self.sites[site];
        // A fault in the second step does not undo the first.
        let [a, b] = glimpses.each_ref().map(|seen| {
            Vec::from_iter((step..step + 2).map_while(|number| Some(&seen.get(&number)?.0)))
        });
        if a.first()?.pc != site.pc || b.first()?.pc != site.pc {
            return None;
        }
        let (step, in_setup) = glimpses[0][&step].1;
        let next_waits = site.decision == Decision::Latency
            && a.get(1).zip(b.get(1)).is_some_and(|(a, b)| a.cycles != b.cycles);
        if a[0] == b[0] && !next_waits {
            return None;
        }
        let shown = if a[0] == b[0] { 2 } else { 1 };
        Some(Witness {
            cycles: secrets.map(|secret| Some(self.cycles_of(secret)?[usize::from(!in_setup)])),
            secrets: secrets.map(|secret| secret.to_vec()),
            pc: a[shown - 1].pc,
            step: step + shown as u64 - 1,
            in_setup,
            step_cycles: [a, b]
                .map(|events| events[..shown].iter().map(|event| event.cycles).sum()),
        })
    }

    fn cycles_of(&mut self, secret: &Rc<[u8]>) -> Option<[u64; 2]> {
        *self.cycles.entry(secret.clone()).or_insert_with(|| {
            let mut run = Run::unmarked(self.scenario, secret, ());
            run.skip_to(u64::MAX).ok().map(|_| run.cycles)
        })
    }

    /// None if the search was cancelled.
    pub fn finish(self) -> Option<Vec<Option<Witness>>> {
        (!self.cancelled).then_some(self.witnesses)
    }
}
