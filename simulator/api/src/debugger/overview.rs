//! The whole run at a glance: what each line and function costs, and when each function runs.

use super::source_map::SourceMap;
use crate::job::Job;
use crate::recording::Seen;
use crate::rows::shown;
use crate::run::named_reasons;
use crate::{FunctionProfile, LineCost, LineProfile, ReasonProfile, SourceText, Stretch};
use rustc_hash::FxHashMap;
use slicescope_analysis::profile::{Profile, Spent};
use slicescope_image::Location;
use slicescope_machine::Reason;
use std::cmp::Reverse;
use std::collections::BTreeMap;

const MAX_LINES: usize = 200;
const MAX_SAMPLES: usize = 8192;
const MAX_STRETCHES: usize = 512;

/// Gathers what an overview needs while the run is recorded.
#[derive(Default)]
pub(super) struct Tally {
    pub profile: Profile,
    /// The address of every step whose number is a multiple of 2 to the `doublings`.
    samples: Vec<u32>,
    doublings: u32,
}

impl Tally {
    pub fn see(&mut self, seen: &Seen) {
        self.profile.record(seen.step, seen.cost);
        if seen.number == (self.samples.len() as u64) << self.doublings {
            self.samples.push(seen.step.pc);
            if self.samples.len() == MAX_SAMPLES {
                self.samples = self.samples.iter().copied().step_by(2).collect();
                self.doublings += 1;
            }
        }
    }
}

pub(super) struct Overview<'a> {
    job: &'a Job,
    tally: &'a Tally,
    map: &'a SourceMap,
    /// By their first address, the dearest first.
    functions: Vec<(u32, Spent)>,
    /// Of the files with code that ran.
    texts: BTreeMap<u32, Vec<&'a str>>,
}

fn function_at(job: &Job, pc: u32) -> Option<u32> {
    job.functions.at(pc).map(|function| function.addresses.start)
}

impl<'a> Overview<'a> {
    /// `last_pc` is where the run stopped, which needs its file even if nothing there ran.
    pub fn new(job: &'a Job, tally: &'a Tally, map: &'a SourceMap, last_pc: Option<u32>) -> Self {
        let mut texts = BTreeMap::new();
        for at in tally.profile.addresses().chain(last_pc).flat_map(|pc| map.locations(pc)) {
            texts.entry(at.file).or_insert_with(|| map.file(at.file).1.lines().collect());
        }
        let functions = tally.profile.grouped(|pc| function_at(job, pc));
        Overview { job, tally, map, functions, texts }
    }

    pub fn files(&self) -> Vec<SourceText> {
        let mut costs = self.tally.profile.grouped(|pc| {
            // A macro that invokes itself has one line at several levels.
            self.map.locations(pc).collect::<std::collections::BTreeSet<_>>()
        });
        costs.sort_by_key(|&(at, _)| at);
        let describe = |&file: &u32| {
            let (name, text) = self.map.file(file);
            let from = costs.partition_point(|(at, _)| at.file < file);
            let costs =
                costs[from..].iter().take_while(|(at, _)| at.file == file).map(|(at, spent)| {
                    LineCost {
                        line: at.line,
                        cycles: spent.cycles,
                        instructions: spent.instructions,
                        reasons: named_reasons(spent.by_reason()),
                    }
                });
            let (generated, costs) = (self.map.is_generated(file), costs.collect());
            SourceText { name: name.into(), text: text.into(), generated, costs }
        };
        self.texts.keys().map(describe).collect()
    }

    fn line(&self, at: Location, spent: &Spent, cycles: u64) -> LineProfile {
        let text = self.texts[&at.file].get((at.line as usize).wrapping_sub(1));
        LineProfile {
            spot: self.map.spot(at),
            text: shown(text.map_or("", |text| text.trim())),
            cycles,
            reasons: named_reasons(spent.by_reason()),
            first_step: spent.first_step,
        }
    }

    pub fn functions(&self) -> Vec<FunctionProfile> {
        let place = |pc| function_at(self.job, pc).zip(self.map.outermost(pc));
        let mut lines = FxHashMap::<u32, Vec<LineProfile>>::default();
        for ((function, at), spent) in self.tally.profile.grouped(place) {
            let lines = lines.entry(function).or_default();
            if lines.len() < MAX_LINES {
                lines.push(self.line(at, &spent, spent.cycles));
            }
        }
        let describe = |&(start, Spent { cycles, .. }): &(u32, Spent)| FunctionProfile {
            name: crate::rows::symbol_at(self.job, start).unwrap_or_default(),
            cycles,
            lines: lines.remove(&start).unwrap_or_default(),
        };
        self.functions.iter().map(describe).collect()
    }

    pub fn reasons(&self) -> Vec<ReasonProfile> {
        let lines = self.tally.profile.grouped(|pc| self.map.outermost(pc));
        let mut reasons = Reason::ALL.map(|reason| {
            let costs = lines.iter().map(|(at, spent)| (spent.cycles_for(reason), *at, spent));
            let mut costs: Vec<_> = costs.filter(|&(cycles, ..)| cycles > 0).collect();
            costs.sort_by_key(|&(cycles, ..)| Reverse(cycles));
            let dearest = costs.iter().take(MAX_LINES);
            ReasonProfile {
                reason: reason.name().into(),
                explanation: reason.explanation().into(),
                cycles: costs.iter().map(|(cycles, ..)| cycles).sum(),
                lines: dearest.map(|&(cycles, at, spent)| self.line(at, spent, cycles)).collect(),
            }
        });
        reasons.sort_by_key(|reason| Reverse(reason.cycles));
        reasons.into()
    }

    pub fn timeline(&self, steps: u64) -> Vec<Stretch> {
        let ranks: FxHashMap<u32, usize> =
            self.functions.iter().enumerate().map(|(rank, &(start, _))| (start, rank)).collect();
        let rank = |&pc: &u32| ranks.get(&function_at(self.job, pc)?).copied();
        let Tally { samples, doublings, .. } = self.tally;
        let mut stretches: Vec<Stretch> = Vec::new();
        for chunk in samples.chunks(samples.len().div_ceil(MAX_STRETCHES).max(1)) {
            let seen: Vec<usize> = chunk.iter().filter_map(rank).collect();
            let commonest = seen.iter().max_by_key(|&a| seen.iter().filter(|&b| a == b).count());
            let function = commonest.copied().unwrap_or(0);
            let first_step = stretches.last().map_or(0, |last| last.end_step);
            let end_step = steps.min(first_step + ((chunk.len() as u64) << doublings));
            match stretches.last_mut() {
                Some(last) if last.function == function => last.end_step = end_step,
                _ => stretches.push(Stretch { first_step, end_step, function }),
            }
        }
        stretches
    }
}
