//! Trims the padding that a RISC-V assembler leaves for a relaxing linker (`R_RISCV_ALIGN`).

use std::ops::Range;

use super::file::damaged;
use crate::error::Fallible;
use crate::object::{Home, Section, Symbol};

/// Enough no-operations to reach the next power of two above their size from anywhere.
#[derive(Clone, Copy)]
pub struct Padding {
    pub offset: u32,
    pub size_bytes: u32,
}

/// The offsets removed from a section, in order, each with the total removed before it.
struct Cuts(Vec<(Range<u32>, u32)>);

impl Cuts {
    fn moved(&self, offset: u32) -> u32 {
        let before = self.0.partition_point(|(cut, _)| cut.start < offset);
        let last = self.0[..before].last();
        offset - last.map_or(0, |(cut, earlier)| earlier + offset.min(cut.end) - cut.start)
    }
}

/// `paddings` are by section.
pub fn trim(
    sections: &mut [Section],
    symbols: &mut [Symbol],
    paddings: Vec<Vec<Padding>>,
) -> Fallible {
    let trimmed =
        sections.iter_mut().zip(paddings).map(|(section, paddings)| cut(section, paddings));
    let cuts: Vec<Cuts> = trimmed.collect::<Fallible<_>>()?;
    for symbol in symbols {
        if let Home::Section(index) = symbol.home {
            let end = cuts[index].moved(symbol.value.saturating_add(symbol.size_bytes));
            symbol.value = cuts[index].moved(symbol.value);
            symbol.size_bytes = end - symbol.value;
        }
    }
    Ok(())
}

fn cut(section: &mut Section, mut paddings: Vec<Padding>) -> Fallible<Cuts> {
    paddings.sort_by_key(|padding| padding.offset);
    let old = std::mem::take(&mut section.bytes);
    let (new, mut cuts, mut copied) = (&mut section.bytes, Cuts(Vec::new()), 0);
    for Padding { offset, size_bytes } in paddings {
        let misplaced = || damaged("an alignment is misplaced");
        let end = offset.checked_add(size_bytes).filter(|&end| end as usize <= old.len());
        let end = end.ok_or_else(misplaced)?;
        new.extend(old.get(copied..offset as usize).ok_or_else(misplaced)?);
        let (start, boundary) = (new.len() as u32, (size_bytes + 1).next_power_of_two());
        let kept = start.next_multiple_of(boundary) - start;
        if kept > size_bytes || kept % 2 == 1 {
            return Err(misplaced());
        } else if kept == size_bytes {
            new.extend(&old[offset as usize..end as usize]);
        } else {
            new.extend([0x13, 0, 0, 0].repeat(kept as usize / 4));
            new.extend(&[0x01, 0x00][..kept as usize % 4]);
        }
        cuts.0.push((offset + kept..end, offset - start));
        copied = end as usize;
    }
    new.extend(&old[copied..]);
    for relocation in &mut section.relocations {
        relocation.offset = cuts.moved(relocation.offset);
    }
    Ok(cuts)
}
