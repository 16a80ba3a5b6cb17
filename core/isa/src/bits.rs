//! Bit-field extraction, in the manuals' `high:low` notation.

/// Bits `high` down to `low` of `word`, both included.
pub(crate) fn field(word: u32, high: u32, low: u32) -> u32 {
    (word >> low) & (u32::MAX >> (31 - (high - low)))
}

pub(crate) fn bit(word: u32, index: u32) -> bool {
    (word >> index) & 1 == 1
}

/// The low `bits` bits of `value`, read as two's complement.
pub(crate) fn sign_extend(value: u32, bits: u32) -> i32 {
    ((value << (32 - bits)) as i32) >> (32 - bits)
}
