//! The constant-time check. `docs/ct.md` says what its verdicts mean.
//!
//! One fast run with taint finds every site at which a secret decides something. Only if there
//! are any do slower runs follow: one that applies what is declassified, one that explains the
//! sites that remain, and many that search for witnesses.

mod declassify;
mod history;
mod labels;
mod run;
mod shadow;
mod stepper;
mod survey;
mod taint;
mod witness;

pub use declassify::Release;
pub use run::{Run, Scenario, Secret, SecretPlace, Stop};
pub use taint::{Site, Taint, Word};
pub use witness::{Witness, max_witnesses};

use std::ops::{ControlFlow, Range};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Clean,
    Inconclusive,
    Leak,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub site: Site,
    /// How often a secret reached it.
    pub count: u64,
    /// The first time, counted over all calls.
    pub first_step: u64,
    pub in_setup: bool,
    /// The calls that led there that time, the innermost first.
    pub call_stack: Vec<u32>,
    /// The parts of the secret that reached it.
    pub bytes: Vec<Range<usize>>,
    /// The instructions on one way by which they came.
    pub way: Vec<u32>,
    pub witness: Option<Witness>,
}

/// A site that would be a finding but for what is declassified.
#[derive(Clone, Copy, Debug)]
pub struct Excused {
    pub site: Site,
    /// How often it branched or was executed, and how often it fell through or was skipped.
    /// None if it has no such choice, as for a jump through a table.
    pub outcomes: Option<[u64; 2]>,
}

#[derive(Clone, Debug)]
pub struct Report {
    /// In the order in which they were first reached.
    pub findings: Vec<Finding>,
    pub excused: Vec<Excused>,
    /// For each release, how often it made something secret public.
    pub release_uses: Vec<u64>,
    pub stop: Option<Stop>,
    pub steps: u64,
    pub has_read_secret: bool,
    /// The secret buffers just past whose end the program has been, by their index.
    pub overrun: Vec<usize>,
}

impl Report {
    pub fn verdict(&self) -> Verdict {
        if self.findings.iter().any(|finding| finding.witness.is_some()) {
            Verdict::Leak
        } else if self.findings.is_empty() && self.stop.is_none() {
            Verdict::Clean
        } else {
            Verdict::Inconclusive
        }
    }
}

/// Is told now and then how many steps have been simulated. Breaking cancels the check.
pub type Progress<'a> = &'a dyn Fn(u64) -> ControlFlow<()>;

/// None if it was cancelled. Random secrets in the search for witnesses come from `seed`.
pub fn check(
    scenario: &Scenario,
    releases: &[Release],
    seed: u64,
    progress: Progress,
) -> Option<Report> {
    let (mut report, corrections) = survey::survey(scenario, releases, progress)?;
    witness::search(scenario, &mut report.findings, &corrections, seed, progress)?;
    Some(report)
}
