//! The bit-plane picture: some registers and words of memory, at one step, bit by bit.

use super::naming::Naming;
use crate::{BitMove, BitRow, CellRef};
use slicescope_analysis::provenance::{Held, Place, Swap, Tracer, live_registers, moves};
use slicescope_isa::{Reg, RegSet};
use slicescope_machine::{Plain, Portable};

/// One row of the picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Word {
    Register(Reg),
    /// Four bytes from an aligned address, read big-endian so that they show in address order.
    Memory(u32),
}

impl Word {
    fn place(self, bit: u8) -> Place {
        match self {
            Word::Register(reg) => Place::Register { reg, bit },
            Word::Memory(address) => {
                Place::Memory { address: address + 3 - u32::from(bit / 8), bit: bit % 8 }
            }
        }
    }

    fn holding(place: Place) -> (Word, u8) {
        match place {
            Place::Register { reg, bit } => (Word::Register(reg), bit),
            Place::Memory { address, bit } => {
                (Word::Memory(address & !3), (3 - address % 4) as u8 * 8 + bit)
            }
        }
    }
}

pub(super) struct Picture {
    words: Vec<Word>,
    values: Vec<u32>,
    /// 32 for each word, the lowest first.
    bits: Vec<Held>,
}

impl Picture {
    /// `machine` holds the tracer's values.
    pub fn new(words: Vec<Word>, tracer: &Tracer, machine: Portable<Plain>) -> Picture {
        let value = |word: &Word| match *word {
            Word::Register(reg) => *machine.word(reg),
            Word::Memory(address) => {
                let bytes = machine.read(address, 4).ok().and_then(|bytes| bytes.try_into().ok());
                bytes.map_or(0, u32::from_be_bytes)
            }
        };
        let values = words.iter().map(value).collect();
        let registers = words.iter().fold(RegSet::EMPTY, |set, word| match *word {
            Word::Register(reg) => set | reg,
            Word::Memory(_) => set,
        });
        let live = live_registers(machine, registers);
        let bits = words.iter().flat_map(|&word| {
            let live = !matches!(word, Word::Register(reg) if !live.contains(reg));
            let held = move |place| Held { place, origin: tracer.origin(place), live };
            (0..32).map(move |bit| held(word.place(bit)))
        });
        Picture { bits: bits.collect(), words, values }
    }

    pub fn cell(&self, place: Place) -> Option<CellRef> {
        let (word, bit) = Word::holding(place);
        Some(CellRef { row: self.words.iter().position(|&shown| shown == word)?, bit })
    }

    /// What a cell holds, and its value.
    pub fn bit(&self, cell: CellRef) -> Option<(Held, bool)> {
        let held = self.bits.chunks(32).nth(cell.row)?.get(usize::from(cell.bit))?;
        Some((*held, self.values[cell.row] >> cell.bit & 1 == 1))
    }

    pub fn rows(
        &self,
        old: &Picture,
        swap: Option<&Swap>,
        tracer: &Tracer,
        naming: &Naming,
    ) -> Vec<BitRow> {
        let rows = self.words.iter().zip(&self.values).zip(self.bits.chunks(32));
        let describe = |((&word, &value), bits): ((&Word, &u32), &[Held])| BitRow {
            name: naming.word(word),
            in_memory: matches!(word, Word::Memory(_)),
            value,
            changed: old.cell(word.place(0)).is_some_and(|cell| old.values[cell.row] != value),
            live: bits[0].live,
            swap_mask: match swap {
                Some(swap) if word == Word::Register(swap.a) => swap.mask,
                Some(swap) if word == Word::Register(swap.b) => swap.mask << swap.shift,
                _ => 0,
            },
            cells: bits.iter().map(|held| naming.cell(&tracer.terms(held.origin))).collect(),
        };
        rows.map(describe).collect()
    }

    /// None if the rows have changed, as the two pictures then do not line up.
    pub fn moves_since(&self, old: &Picture, tracer: &Tracer) -> Vec<BitMove> {
        if self.words != old.words {
            return Vec::new();
        }
        let cells = |(from, to)| Some(BitMove { from: self.cell(from)?, to: self.cell(to)? });
        moves(tracer, &old.bits, &self.bits).into_iter().filter_map(cells).collect()
    }
}
