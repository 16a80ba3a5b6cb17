//! Labels that say which bytes of the secret a value depends on, and one way by which it came.

use super::labels::{Labels, Spread};
use super::taint::Word;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// A longer secret is told apart in this many groups of neighbouring bytes.
const GROUPS: usize = 256;

/// Ways are remembered only up to this many instructions in all. Later ones go unrecorded.
const MAX_HOPS: usize = 1 << 20;

/// Labels are kept for this many bytes of memory. After that, any other may hold all of the secret.
const MAX_LABELLED_BYTES: usize = 3 << 20;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Groups {
    bits: [u64; GROUPS / 64],
    /// If it is one byte of the secret, its number plus 1. Zero is none, and `u32::MAX` several.
    only: u32,
}

impl Groups {
    fn with(self, other: Groups) -> Groups {
        let only = match (self.only, other.only) {
            (0, only) | (only, 0) => only,
            (a, b) if a == b => a,
            _ => u32::MAX,
        };
        Groups { bits: std::array::from_fn(|at| self.bits[at] | other.bits[at]), only }
    }

    fn iter(self) -> impl Iterator<Item = usize> {
        (0..GROUPS).filter(move |group| self.bits[group / 64] >> (group % 64) & 1 == 1)
    }

    fn only_byte(self) -> Option<usize> {
        (1..u32::MAX).contains(&self.only).then(|| self.only as usize - 1)
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Label {
    /// For each byte of the word.
    groups: [Groups; 4],
    /// The last hop, counted from 1.
    hop: u32,
}

#[derive(Clone, Copy)]
struct Hop {
    pc: u32,
    previous: u32,
    first_pc: u32,
    depth: u32,
}

pub(super) struct History {
    /// Where each group starts in the secret, and where the last ends.
    bounds: Vec<usize>,
    /// The secret buffers: each one's address, and its bytes of the secret.
    buffers: Vec<(u32, Range<usize>)>,
    /// The bytes that hold a secret other than the one that their buffer began with.
    memory: FxHashMap<u32, (Groups, u32)>,
    /// Some byte has found no room in `memory`.
    is_full: bool,
    hops: Vec<Hop>,
    next_hops: FxHashMap<(u32, u32), u32>,
    pc: u32,
    /// For a byte of the secret, what would have made its first and its last comparison equal,
    /// if it had been XORed to it.
    pub corrections: FxHashMap<usize, [u8; 2]>,
}

fn lanes(bits: u32) -> impl Iterator<Item = usize> {
    (0..4).filter(move |lane| bits >> (lane * 8) & 0xff != 0)
}

impl History {
    /// The secret is inputs of these sizes, one after another. Short ones keep single bytes.
    pub fn new(sizes: &[usize]) -> History {
        let groups_with = |cap: usize| sizes.iter().map(|&size| size.min(cap)).sum::<usize>();
        let cap = (1..=GROUPS).rev().find(|&cap| groups_with(cap) <= GROUPS).unwrap_or(1);
        let (mut bounds, mut start) = (Vec::new(), 0);
        for &size in sizes {
            bounds.extend((start..start + size).step_by(size.div_ceil(cap).max(1)));
            start += size;
        }
        bounds.push(start);
        let (buffers, memory, hops, next_hops, corrections) = Default::default();
        History { bounds, buffers, memory, is_full: false, hops, next_hops, pc: 0, corrections }
    }

    pub fn bytes(&self, label: &Label) -> Vec<Range<usize>> {
        let all = label.groups.into_iter().fold(Groups::default(), Groups::with);
        all.iter()
            .map_while(|group| Some(self.bounds[group]..*self.bounds.get(group + 1)?))
            .collect()
    }

    /// The instructions that it came through, each once, from the first that read the secret.
    /// Of more than `most`, those after the first are left out.
    pub fn way(&self, label: &Label, most: usize) -> Vec<u32> {
        let mut hops = self.hops_from(label.hop).map(|(_, hop)| hop);
        let mut way: Vec<u32> = hops.by_ref().take(most - 1).map(|hop| hop.pc).collect();
        way.extend(hops.next().map(|hop| hop.first_pc));
        way.reverse();
        way
    }

    /// The label of a byte that is not in `memory`.
    fn unlisted(&self, address: u32) -> Option<(Groups, u32)> {
        if !self.is_full {
            return self.initial(address);
        }
        Some((Groups { bits: [u64::MAX; GROUPS / 64], only: u32::MAX }, 0))
    }

    /// The label that the byte at `address` has before the first step.
    fn initial(&self, address: u32) -> Option<(Groups, u32)> {
        let index = self
            .buffers
            .iter()
            .find_map(|(start, bytes)| bytes.clone().nth(address.checked_sub(*start)? as usize));
        Some((self.source(index?).groups[0], 0))
    }

    fn hops_from(&self, number: u32) -> impl Iterator<Item = (u32, Hop)> {
        let hop = |number: u32| Some((number, *self.hops.get((number as usize).checked_sub(1)?)?));
        std::iter::successors(hop(number), move |(_, at)| hop(at.previous))
    }

    fn depth(&self, number: u32) -> u32 {
        self.hops_from(number).next().map_or(0, |(_, hop)| hop.depth)
    }

    /// A way that comes round to an instruction again is cut back to the first time.
    fn extend(&mut self, from: u32) -> u32 {
        let pc = self.pc;
        if let Some(&next) = self.next_hops.get(&(from, pc)) {
            return next;
        }
        if self.next_hops.len() >= MAX_HOPS {
            return from;
        }
        let earlier = self.hops_from(from).take(256).find(|(_, hop)| hop.pc == pc);
        let next = earlier.map(|(number, _)| number).unwrap_or_else(|| {
            let first_pc = self.hops_from(from).next().map_or(pc, |(_, hop)| hop.first_pc);
            self.hops.push(Hop { pc, previous: from, first_pc, depth: self.depth(from) + 1 });
            self.hops.len() as u32
        });
        self.next_hops.insert((from, pc), next);
        next
    }
}

impl Labels for History {
    type Label = Label;

    fn source(&self, index: usize) -> Label {
        let (group, mut label) =
            (self.bounds.partition_point(|&start| start <= index) - 1, Label::default());
        label.groups[0].bits[group / 64] = 1 << (group % 64);
        label.groups[0].only = index as u32 + 1;
        label
    }

    fn place(&mut self, address: u32, bytes: Range<usize>) {
        self.buffers.push((address, bytes));
    }

    fn enter(&mut self, pc: u32) {
        self.pc = pc;
    }

    fn wire(word: &Word<Label>, wiring: impl Fn(u32) -> u32) -> Label {
        let mut label = Label { hop: word.label.hop, ..Label::default() };
        for from in lanes(word.secret) {
            for to in lanes(wiring(word.secret & 0xff << (from * 8))) {
                label.groups[to] = label.groups[to].with(word.label.groups[from]);
            }
        }
        label
    }

    fn combine(&mut self, inputs: &[Word<Label>], spread: Spread, secret: u32) -> Label {
        let mut label = Label::default();
        let mut shortest: Option<u32> = None;
        for input in inputs {
            let reaching =
                if spread == Spread::InPlace { input.secret & secret } else { input.secret };
            for (from, to) in
                lanes(reaching).flat_map(|from| lanes(secret).map(move |to| (from, to)))
            {
                if from == to
                    || spread == Spread::Everywhere
                    || (spread == Spread::Upward && from < to)
                {
                    label.groups[to] = label.groups[to].with(input.label.groups[from]);
                    shortest = shortest
                        .into_iter()
                        .chain([input.label.hop])
                        .min_by_key(|&hop| self.depth(hop));
                }
            }
        }
        Label { hop: shortest.map_or(0, |hop| self.extend(hop)), ..label }
    }

    fn pass(&mut self, label: Label) -> Label {
        if label.groups == [Groups::default(); 4] {
            label
        } else {
            Label { hop: self.extend(label.hop), ..label }
        }
    }

    fn gather(mut first: Label, later: Label) -> Label {
        first.groups[0] = first.groups[0].with(later.groups[0]);
        first
    }

    fn load(&mut self, address: u32, secret: u32) -> Label {
        let mut label = Label::default();
        for lane in lanes(secret) {
            let address = address + lane as u32;
            let stored = self.memory.get(&address).copied();
            (label.groups[lane], label.hop) =
                stored.or_else(|| self.unlisted(address)).unwrap_or_default();
        }
        label
    }

    /// Only bytes that the shadow calls secret are read back, so others need no clearing.
    fn store(&mut self, address: u32, size_bytes: u32, word: &Word<Label>) {
        for lane in lanes(word.secret).filter(|&lane| lane < size_bytes as usize) {
            // Before the first step, the secret is only being put in place.
            let hop = if self.pc == 0 { 0 } else { self.extend(word.label.hop) };
            let (address, stored) = (address + lane as u32, (word.label.groups[lane], hop));
            if hop == 0 && self.initial(address) == Some(stored) {
                self.memory.remove(&address);
            } else if self.memory.len() < MAX_LABELLED_BYTES || self.memory.contains_key(&address) {
                self.memory.insert(address, stored);
            } else {
                self.is_full = true;
            }
        }
    }

    fn note_comparison(&mut self, a: &Word<Label>, b: &Word<Label>) {
        // Single bits are the engine working out its flags.
        if (a.most() | b.most()).count_ones() <= 1 {
            return;
        }
        for (lane, difference) in (a.value ^ b.value).to_le_bytes().into_iter().enumerate() {
            let byte = [a, b]
                .into_iter()
                .filter(|word| word.secret >> (lane * 8) & 0xff != 0)
                .find_map(|word| word.label.groups[lane].only_byte());
            if let Some(byte) = byte {
                self.corrections.entry(byte).or_insert([difference; 2])[1] = difference;
            }
        }
    }
}
