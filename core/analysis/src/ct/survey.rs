//! The runs with taint, which find the sites and explain them.

use super::history::History;
use super::labels::Labels;
use super::stepper::Stepper;
use super::{
    Excused, Finding, Progress, Release, Report, Run, Scenario, Secret, SecretPlace, Site,
};
use crate::role::Role;
use rustc_hash::FxHashMap;
use slicescope_machine::{Status, Step};

/// How many steps go by between two reports of progress.
const BATCH_STEPS: u64 = 1 << 18;

/// Once every site has been reached, the explaining run goes on this far, to see which other
/// bytes of the secret reach them.
const EXPLAINED_STEPS: u64 = 200_000;

/// The findings share this many instructions for their ways, and as many for their call stacks.
/// A finding may come through all those before it, so listing everything is quadratic.
const LISTED_PLACES: usize = 1 << 18;
const FEWEST_PLACES: usize = 16;

/// Nothing else lies this close behind a buffer.
const GAP_BYTES: u32 = 16;

/// See [`History::corrections`].
pub(super) type Corrections = FxHashMap<usize, [u8; 2]>;

pub(super) fn survey(
    scenario: &Scenario,
    releases: &[Release],
    progress: Progress,
) -> Option<(Report, Corrections)> {
    let secret = scenario.secret();
    let mut run = Run::new(scenario, &secret, ());
    let stop = loop {
        progress(run.steps()).continue_value()?;
        match run.skip_to(run.steps() + BATCH_STEPS) {
            Ok(Status::Running) => {}
            end => break end.err(),
        }
    };
    let mut report = Report {
        findings: Vec::new(),
        excused: Vec::new(),
        release_uses: Vec::new(),
        stop,
        steps: run.steps(),
        has_read_secret: run.machine.domain().has_read_secret,
        overrun: overrun(scenario, &run),
    };
    let mut sites = std::mem::take(&mut run.machine.domain_mut().sites);
    drop(run);

    if !releases.is_empty() {
        // How often each site branched or was executed, and how often not.
        let chooses = |pc| Role::at(scenario.program(), pc).is_some_and(|role| role.chooses);
        let mut outcomes: FxHashMap<u32, ([u64; 2], bool)> =
            sites.keys().map(|site| (site.pc, ([0; 2], chooses(site.pc)))).collect();
        let mut stepper = Stepper::new(Run::new(scenario, &secret, ()), releases);
        step_through(&mut stepper, u64::MAX, progress, |_, step| {
            if let Some((step, (counts, chooses))) =
                step.and_then(|step| Some((step, outcomes.get_mut(&step.pc)?)))
            {
                let went = if *chooses { step.target.is_some() } else { step.executed };
                counts[usize::from(!went)] += 1;
            }
        })?;
        let remaining = std::mem::take(&mut stepper.run.machine.domain_mut().sites);
        let excused = sites.keys().filter(|site| !remaining.contains_key(site)).map(|&site| {
            let (counts, chooses) = outcomes[&site.pc];
            let in_it_block = scenario.program().it_state_at(site.pc).condition().is_some();
            Excused { site, outcomes: (chooses || in_it_block).then_some(counts) }
        });
        report.excused = excused.collect();
        report.excused.sort_by_key(|excused| (sites[&excused.site].first_step, excused.site));
        (report.release_uses, sites) = (stepper.uses, remaining);
    }

    let mut order: Vec<(u64, Site)> =
        sites.iter().map(|(&site, hits)| (hits.first_step, site)).collect();
    order.sort_unstable();
    let Some(&(last_step, _)) = order.last() else { return Some((report, Corrections::default())) };

    let sizes: Vec<usize> = scenario.secrets.iter().map(|secret| secret.bytes.len()).collect();
    let mut stepper = Stepper::new(Run::new(scenario, &secret, History::new(&sizes)), releases);
    let most_places = (LISTED_PLACES / order.len()).max(FEWEST_PLACES);
    let mut due = order.iter().peekable();
    step_through(&mut stepper, last_step + EXPLAINED_STEPS, progress, |stepper, step| {
        let number = stepper.run.steps() - u64::from(step.is_some());
        while let Some(&(first_step, site)) = due.next_if(|(first_step, _)| *first_step <= number) {
            report.findings.push(Finding {
                site,
                count: sites[&site].count,
                first_step,
                in_setup: stepper.run.in_setup(),
                call_stack: stepper.call_stack(most_places),
                bytes: Vec::new(),
                way: Vec::new(),
                witness: None,
            });
        }
    })?;
    assert!(due.next().is_none(), "both runs make the same steps");
    let domain = stepper.run.machine.domain_mut();
    for finding in &mut report.findings {
        let label = domain.sites.get(&finding.site).map(|hits| hits.label).unwrap_or_default();
        (finding.bytes, finding.way) =
            (domain.labels.bytes(&label), domain.labels.way(&label, most_places));
    }
    Some((report, std::mem::take(&mut domain.labels.corrections)))
}

/// A buffer that is declared too short has public zeros where the rest of the secret belongs.
fn overrun(scenario: &Scenario, run: &Run) -> Vec<usize> {
    let is_overrun = |secret: &Secret| {
        let SecretPlace::Buffer(address) = secret.place else { return false };
        let end = (address + secret.bytes.len() as u32).next_multiple_of(4);
        (end..end + GAP_BYTES).step_by(4).any(|at| run.machine.domain().memory.is_named(at))
    };
    (0..scenario.secrets.len()).filter(|&index| is_overrun(&scenario.secrets[index])).collect()
}

/// Shows `visit` each step up to number `last`, before its call or return is followed. A step
/// that faults is shown as none.
fn step_through<L: Labels>(
    stepper: &mut Stepper<L>,
    last: u64,
    progress: Progress,
    mut visit: impl FnMut(&Stepper<L>, Option<&Step>),
) -> Option<()> {
    while stepper.run.steps() <= last {
        if stepper.run.steps().is_multiple_of(BATCH_STEPS) {
            progress(stepper.run.steps()).continue_value()?;
        }
        let step = stepper.execute().ok().flatten();
        visit(stepper, step.as_ref());
        let Some(step) = step else { break };
        stepper.finish(&step);
    }
    Some(())
}
