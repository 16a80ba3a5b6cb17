//! What a secret bit can carry besides being secret. The verdict needs nothing, and so is fast.

use super::taint::Word;
use std::ops::Range;

/// Which bytes of a result each byte of an input can reach.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spread {
    InPlace,
    Upward,
    Everywhere,
}

pub trait Labels {
    type Label: Copy + Default;

    /// The label of byte number `index` of the secret, in the lowest byte of a word.
    fn source(&self, _index: usize) -> Self::Label {
        Self::Label::default()
    }

    /// Before the first step: these bytes of the secret lie from `address` on.
    fn place(&mut self, _address: u32, _bytes: Range<usize>) {}

    fn enter(&mut self, _pc: u32) {}

    fn wire(_word: &Word<Self::Label>, _wiring: impl Fn(u32) -> u32) -> Self::Label {
        Self::Label::default()
    }

    /// For a result whose secret bits are `secret`.
    fn combine(
        &mut self,
        _inputs: &[Word<Self::Label>],
        _spread: Spread,
        _secret: u32,
    ) -> Self::Label {
        Self::Label::default()
    }

    /// The current instruction hands a word on.
    fn pass(&mut self, label: Self::Label) -> Self::Label {
        label
    }

    /// For a site that is reached again.
    fn gather(first: Self::Label, _later: Self::Label) -> Self::Label {
        first
    }

    fn load(&mut self, _address: u32, _secret: u32) -> Self::Label {
        Self::Label::default()
    }

    fn store(&mut self, _address: u32, _size_bytes: u32, _word: &Word<Self::Label>) {}

    /// The current instruction writes this to a register.
    fn note_result(&mut self, _value: u32) {}

    /// The two are XORed or subtracted, perhaps to see whether they are equal.
    fn note_comparison(&mut self, _a: &Word<Self::Label>, _b: &Word<Self::Label>) {}
}

impl Labels for () {
    type Label = ();
}
