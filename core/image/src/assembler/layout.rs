//! Gives every gap of a section its size.
//!
//! More than one set of sizes can be consistent, so this follows GNU as pass for pass: a branch
//! sees new offsets for labels behind it and those of the pass before for labels ahead.

use slicescope_isa::Family;

use super::expression::Expr;
use super::section::{Gap, GapKind, Position, Section};
use super::symbols::Symbols;
use crate::error::{Fallible, Fault, within};
use crate::limits;
use crate::object::Binding;
use crate::sources::Site;

pub struct Layout {
    /// The total size of the first n gaps, for every n.
    gap_bytes_before: Vec<i64>,
}

/// A label in the same section as the instruction that refers to it.
#[derive(Clone, Copy)]
pub struct Target {
    pub offset: i64,
    /// Global with default visibility, so that a dynamic linker could replace it.
    pub preemptible: bool,
    pub function: bool,
}

impl Layout {
    pub fn offset(&self, position: Position) -> i64 {
        i64::from(position.bytes_before) + self.gap_bytes_before[position.gaps_before]
    }

    pub fn gap_size(&self, index: usize) -> i64 {
        self.gap_bytes_before[index + 1] - self.gap_bytes_before[index]
    }

    pub fn gap_bytes(&self) -> i64 {
        self.gap_bytes_before.last().copied().unwrap_or(0)
    }
}

/// `earlier` holds the layouts of the sections before this one.
pub fn lay_out(
    section: &Section,
    earlier: &[Layout],
    symbols: &Symbols,
) -> Result<Layout, (Fault, Site)> {
    let count = section.gaps.len();
    let mut pass = Pass {
        section,
        earlier,
        symbols,
        layout: Layout { gap_bytes_before: vec![0; count + 1] },
        sizes: vec![0; count],
        frozen: vec![false; count],
        alignments: alignments(&section.gaps),
    };
    pass.estimate();
    for _ in 0..limits::LAYOUT_PASSES {
        if pass.refine()?.is_none() {
            return Ok(pass.layout);
        }
    }
    match pass.refine()? {
        None => Ok(pass.layout),
        Some(site) => {
            Err((Fault::new("the size of this depends on itself and never settles"), site))
        }
    }
}

/// Each alignment in use, largest first, with the indices of its gaps.
fn alignments(gaps: &[Gap]) -> Vec<(u32, Vec<usize>)> {
    let mut by_size = std::collections::BTreeMap::<u32, Vec<usize>>::new();
    for (index, gap) in gaps.iter().enumerate() {
        if let GapKind::Align { to_bytes, .. } = gap.kind {
            by_size.entry(to_bytes).or_default().push(index);
        }
    }
    by_size.into_iter().rev().collect()
}

fn padding(offset: i64, to_bytes: u32, at_most_bytes: u32) -> i64 {
    Some((-offset).rem_euclid(to_bytes.into())).filter(|&n| n <= at_most_bytes.into()).unwrap_or(0)
}

struct Pass<'a> {
    section: &'a Section,
    earlier: &'a [Layout],
    symbols: &'a Symbols,
    layout: Layout,
    sizes: Vec<i64>,
    /// Thumb instructions that stay wide, which keeps the passes from going round in circles.
    frozen: Vec<bool>,
    alignments: Vec<(u32, Vec<usize>)>,
}

impl Pass<'_> {
    fn estimate(&mut self) {
        for (index, gap) in self.section.gaps.iter().enumerate() {
            let before = self.layout.gap_bytes_before[index];
            let offset = i64::from(gap.bytes_before) + before;
            self.sizes[index] = match gap.kind {
                GapKind::Align { to_bytes, at_most_bytes, .. } => {
                    padding(offset, to_bytes, at_most_bytes)
                }
                GapKind::Space { .. } | GapKind::UpTo { .. } => 0,
                GapKind::Settled { growth_bytes } => -i64::from(growth_bytes),
                GapKind::Thumb(_) => 2,
                GapKind::Riscv(ref reach) => {
                    let target =
                        self.target(&reach.target, |label| match label.gaps_before > index {
                            true => label.into_fragment.into(),
                            false => self.layout.offset(label),
                        });
                    reach.size_bytes(offset, target)
                }
            };
            self.layout.gap_bytes_before[index + 1] = before + self.sizes[index];
        }
    }

    /// Makes one pass, and names a gap that changed its size.
    fn refine(&mut self) -> Result<Option<Site>, (Fault, Site)> {
        let (mut stretch, mut changed) = (0, None);
        for (index, gap) in self.section.gaps.iter().enumerate() {
            let size = self.size(index, stretch).map_err(|fault| (fault, gap.site))?;
            self.frozen[index] |= stretch <= 0 && size > 2;
            if size != self.sizes[index] {
                changed = Some(gap.site);
            }
            stretch += size - std::mem::replace(&mut self.sizes[index], size);
            self.layout.gap_bytes_before[index + 1] += stretch;
        }
        Ok(changed)
    }

    /// The size of a gap, when this pass has so far moved things on by `stretch`.
    fn size(&self, index: usize, stretch: i64) -> Fallible<i64> {
        let gap = &self.section.gaps[index];
        let offset = i64::from(gap.bytes_before) + self.layout.gap_bytes_before[index];
        let ruler = |to, from| self.distance(to, from);
        let reserved = |size| within("the size", size, 0..=limits::IMAGE_BYTES as i64);
        Ok(match &gap.kind {
            &GapKind::Align { to_bytes, at_most_bytes, .. } => {
                padding(offset, to_bytes, at_most_bytes)
            }
            GapKind::Space { size, .. } => reserved(self.symbols.number(size, &ruler)?)?,
            GapKind::UpTo { offset: end, .. } => {
                let label = self.target(end, |label| self.layout.offset(label));
                let end =
                    label.map_or_else(|| self.symbols.number(end, &ruler), |l| Ok(l.offset))?;
                if end < offset {
                    return Err(Fault::new("`.org` cannot move backwards"));
                }
                reserved(end.saturating_sub(offset))?
            }
            GapKind::Settled { .. } => 0,
            GapKind::Thumb(_) if self.frozen[index] => 4,
            GapKind::Thumb(reach) => {
                let expected =
                    |label| self.layout.offset(label) + self.carried(stretch, index, label);
                reach.size_bytes(offset, self.target(&reach.target, expected))
            }
            GapKind::Riscv(reach) => {
                reach.size_bytes(offset, self.target(&reach.target, |l| self.layout.offset(l)))
            }
        })
    }

    /// How much of `stretch` at a gap is expected to reach `label`, past any alignment.
    fn carried(&self, stretch: i64, index: usize, label: Position) -> i64 {
        if stretch == 0 || label.gaps_before <= index {
            return 0;
        }
        let lies_between = |gaps: &[usize]| {
            let next = gaps.get(gaps.partition_point(|&gap| gap < index));
            next.is_some_and(|&gap| gap < label.gaps_before)
        };
        let largest = self.alignments.iter().find(|(_, gaps)| lies_between(gaps));
        stretch - stretch % largest.map_or(1, |&(to_bytes, _)| i64::from(to_bytes))
    }

    fn distance(&self, to: Position, from: Position) -> Option<i64> {
        let own = (to.section == self.earlier.len()).then_some(&self.layout);
        match own.or(self.earlier.get(to.section)).filter(|_| to.section == from.section) {
            Some(layout) => Some(layout.offset(to) - layout.offset(from)),
            None => to.fixed_distance_from(from),
        }
    }

    /// Where `expr` points, if that is in this section for certain.
    fn target(&self, expr: &Expr, offset_of: impl Fn(Position) -> i64) -> Option<Target> {
        let value = self.symbols.try_evaluate(expr, &|to, from| self.distance(to, from))?;
        let base = value.plus.filter(|_| value.minus.is_none())?;
        let label = self.symbols.label(base).filter(|label| label.section == self.earlier.len())?;
        let named = &self.symbols[if let &Expr::Symbol(id, _) = expr { id } else { base }];
        (named.binding != Binding::Weak).then(|| Target {
            offset: offset_of(label) + value.offset.clamp(i32::MIN.into(), i32::MAX.into()),
            preemptible: named.binding == Binding::Global && !named.hidden,
            function: named.function,
        })
    }
}

/// The boundary that GNU as pads the end of a code section to.
pub fn end_alignment(section: &Section, family: Family) -> u32 {
    match family {
        Family::Thumb => section.alignment_bytes.min(4),
        Family::RiscV => section.alignment_bytes,
    }
}
