//! Where a run's cycles go.

use rustc_hash::FxHashMap;
use slicescope_machine::{Cost, Reason, Step};
use std::cmp::Reverse;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spent {
    pub cycles: u64,
    pub instructions: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Profile {
    by_pc: FxHashMap<u32, Spent>,
    by_reason: [u64; Reason::ALL.len()],
}

impl Profile {
    pub fn record(&mut self, step: &Step, cost: &Cost) {
        let spent = self.by_pc.entry(step.pc).or_default();
        spent.cycles += u64::from(cost.cycles());
        spent.instructions += 1;
        for (reason, cycles) in cost.reasons() {
            self.by_reason[reason as usize] += u64::from(cycles);
        }
    }

    /// The reasons that took cycles, dearest first.
    pub fn by_reason(&self) -> Vec<(Reason, u64)> {
        let all = Reason::ALL.into_iter().zip(self.by_reason);
        let mut rows: Vec<_> = all.filter(|&(_, cycles)| cycles != 0).collect();
        rows.sort_by_key(|&(_, cycles)| Reverse(cycles));
        rows
    }

    /// Totals for each group that `group_of` puts addresses in, dearest first.
    pub fn grouped<K: Ord>(&self, group_of: impl Fn(u32) -> Option<K>) -> Vec<(K, Spent)> {
        let mut groups = BTreeMap::<K, Spent>::new();
        for (&pc, spent) in &self.by_pc {
            if let Some(group) = group_of(pc) {
                let total = groups.entry(group).or_default();
                total.cycles += spent.cycles;
                total.instructions += spent.instructions;
            }
        }
        let mut rows: Vec<_> = groups.into_iter().collect();
        rows.sort_by_key(|(_, spent)| Reverse(spent.cycles));
        rows
    }
}
