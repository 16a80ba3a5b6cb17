//! Recognises a SWAPMOVE by what it does to the bits, whatever its instructions or its name.

use super::Origin;
use slicescope_isa::Reg;
use std::ops::Range;

/// The bits of `a` under `mask` traded places with the bits of `b` under `mask << shift`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Swap {
    pub steps: Range<u64>,
    pub a: Reg,
    pub b: Reg,
    pub mask: u32,
    pub shift: u32,
}

/// A register's bits before and after some steps.
pub(super) struct Change {
    pub reg: Reg,
    pub before: [Origin; 32],
    pub after: [Origin; 32],
}

impl Change {
    fn mask(&self) -> u32 {
        (0..32).filter(|&bit| self.before[bit] != self.after[bit]).map(|bit| 1 << bit).sum()
    }
}

/// The registers `a` and `b`, the mask and the shift, if two of `changes` make a SWAPMOVE.
pub(super) fn recognise(changes: &[Change]) -> Option<(Reg, Reg, u32, u32)> {
    let mut pairs = changes.iter().flat_map(|a| changes.iter().map(move |b| (a, b)));
    pairs.find_map(|(a, b)| {
        let (mask, other) = (a.mask(), b.mask());
        let shift = other.trailing_zeros().checked_sub(mask.trailing_zeros())?;
        if a.reg == b.reg || other == 0 || u64::from(mask) << shift != u64::from(other) {
            return None;
        }
        let same = |x: Origin, y: Origin| x == y && !x.is_mixed() && !x.is_constant();
        let traded = (0..32).filter(|bit| mask >> bit & 1 == 1).all(|low| {
            let high = low + shift as usize;
            same(a.after[low], b.before[high]) && same(b.after[high], a.before[low])
        });
        traded.then_some((a.reg, b.reg, mask, shift))
    })
}
