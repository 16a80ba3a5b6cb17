//! The values that the portable engine computes with.

/// A kind of 32-bit word, with the few operations that every instruction is written in.
///
/// [`Plain`] is the word alone. Another domain adds facts about each bit, and keeps those
/// of memory itself. Branch and IT conditions are taken as they fall.
pub trait Domain {
    type Word: Copy;

    fn constant(value: u32) -> Self::Word;
    fn value(word: &Self::Word) -> u32;
    /// Whether the domain knows nothing of any bit but its value.
    fn is_constant(word: &Self::Word) -> bool;

    /// Applies a function that only moves, copies or clears bits, whatever their values.
    fn wire(word: Self::Word, wiring: impl Fn(u32) -> u32) -> Self::Word;
    fn not(word: Self::Word) -> Self::Word;
    fn and(&mut self, a: Self::Word, b: Self::Word) -> Self::Word;
    fn or(&mut self, a: Self::Word, b: Self::Word) -> Self::Word;
    fn xor(&mut self, a: Self::Word, b: Self::Word) -> Self::Word;
    /// The sum and the carry out. Carries, in and out, are bit 0 of a word.
    fn add(&mut self, a: Self::Word, b: Self::Word, carry: Self::Word) -> [Self::Word; 2];
    /// A result of which any bit may depend on any bit of `inputs`.
    fn opaque(&mut self, value: u32, inputs: &[Self::Word]) -> Self::Word;

    /// The word for `value`, just read from `size_bytes` bytes at `address`.
    fn load(&mut self, address: Self::Word, size_bytes: u32, value: u32) -> Self::Word;
    /// Notes that the low `size_bytes` bytes of `word` were written to `address`.
    fn store(&mut self, address: Self::Word, size_bytes: u32, word: Self::Word);
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Plain;

impl Domain for Plain {
    type Word = u32;

    #[inline(always)]
    fn constant(value: u32) -> u32 {
        value
    }

    #[inline(always)]
    fn value(word: &u32) -> u32 {
        *word
    }

    #[inline(always)]
    fn is_constant(_: &u32) -> bool {
        true
    }

    #[inline(always)]
    fn wire(word: u32, wiring: impl Fn(u32) -> u32) -> u32 {
        wiring(word)
    }

    #[inline(always)]
    fn not(word: u32) -> u32 {
        !word
    }

    #[inline(always)]
    fn and(&mut self, a: u32, b: u32) -> u32 {
        a & b
    }

    #[inline(always)]
    fn or(&mut self, a: u32, b: u32) -> u32 {
        a | b
    }

    #[inline(always)]
    fn xor(&mut self, a: u32, b: u32) -> u32 {
        a ^ b
    }

    #[inline(always)]
    fn add(&mut self, a: u32, b: u32, carry: u32) -> [u32; 2] {
        let sum = u64::from(a) + u64::from(b) + u64::from(carry);
        [sum as u32, (sum >> 32) as u32]
    }

    #[inline(always)]
    fn opaque(&mut self, value: u32, _: &[u32]) -> u32 {
        value
    }

    #[inline(always)]
    fn load(&mut self, _: u32, _: u32, value: u32) -> u32 {
        value
    }

    #[inline(always)]
    fn store(&mut self, _: u32, _: u32, _: u32) {}
}
