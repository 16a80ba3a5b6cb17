//! The search for two secrets whose runs follow one path to a site, and differ there.

mod guided;
mod prober;
mod structured;

use super::survey::Corrections;
use super::{Finding, Progress, Scenario};
use prober::Prober;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// The search's effort, in steps simulated. It is no clock, so a verdict is the same everywhere.
const BUDGET_STEPS: u64 = 60_000_000;

/// However long a run is, the budget allows this many.
const MIN_RUNS: u64 = 24;

/// How many of the last instructions on the way to a site have their results steered.
const WATCHED_INSTRUCTIONS: usize = 8;

/// Each witness spells out two whole secrets, so the search ends once it has this many.
pub fn max_witnesses(secret_bytes: usize) -> usize {
    ((16 << 20) / secret_bytes.max(1)).max(1)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Witness {
    pub secrets: [Vec<u8>; 2],
    /// The site, or the instruction after it if only that one's wait differs.
    pub pc: u32,
    /// At which the two differ, counted within the set-up or from its end.
    pub step: u64,
    pub in_setup: bool,
    /// Of the set-up or of the rest, as `in_setup` says. None for a run that faults or hits the limit.
    pub cycles: [Option<u64>; 2],
    /// Of that step; with the one after it, if that is the one that waits.
    pub step_cycles: [u32; 2],
}

/// Fills in the witnesses that it finds. None if it was cancelled.
pub(super) fn search(
    scenario: &Scenario,
    findings: &mut [Finding],
    corrections: &Corrections,
    seed: u64,
    progress: Progress,
) -> Option<()> {
    if findings.is_empty() {
        return Some(());
    }
    let base = scenario.secret();
    let mut prober = Prober::new(scenario, findings, progress);
    prober.probe(&base, None);
    let budget = BUDGET_STEPS.max(prober.spent() * MIN_RUNS);
    let mut generator = ChaCha8Rng::seed_from_u64(seed);
    // The inputs themselves are drawn from the low streams.
    generator.set_stream(u64::MAX);
    let mut random = || {
        let mut secret = base.clone();
        generator.fill_bytes(&mut secret);
        secret
    };

    prober.allow(budget / 2, None);
    prober.try_all(structured::extremes(scenario, &base, corrections));
    prober.try_all(std::iter::repeat_with(&mut random).take(4));
    prober.try_all(structured::patterns(scenario));

    for (index, finding) in findings.iter().enumerate() {
        // Each site gets its share of what the ones before it left, or else enough for a real try.
        let left = (budget * 2 / 3).saturating_sub(prober.spent());
        if left == 0 || prober.is_full() {
            break;
        } else if prober.has_witness(index) {
            continue;
        }
        prober.allow((left / prober.open_sites_from(index).max(1)).max(left / 8), Some(index));
        let bytes: Vec<usize> = finding.bytes.iter().cloned().flatten().take(64).collect();
        prober.try_all(structured::local(&base, &bytes, corrections));
        let on_the_way = finding
            .way
            .iter()
            .rev()
            .filter(|&&pc| pc != finding.site.pc)
            .take(WATCHED_INSTRUCTIONS);
        for watched in [None].into_iter().chain(on_the_way.copied().map(Some)) {
            guided::solve(&mut prober, index, watched, &base, &bytes);
        }
        prober.try_all(structured::single_bits(&base, &bytes));
    }
    prober.allow(budget.saturating_sub(prober.spent()), None);
    prober.try_all(std::iter::repeat_with(random));

    for (finding, witness) in findings.iter_mut().zip(prober.finish()?) {
        finding.witness = witness;
    }
    Some(())
}
