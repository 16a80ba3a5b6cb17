//! Thumb-2, as the ARMv7-M Architecture Reference Manual (ARM DDI 0403) defines it.

mod decode_narrow;
mod decode_wide;
mod encode;
mod encode_narrow;
mod encode_wide;
mod inst;
mod operands;
mod print;

pub use encode::{encode, narrowed};
pub use inst::*;
pub use print::print;

use crate::{DecodeError, EncodeError, Reg};

pub const SP: Reg = Reg(13);
pub const LR: Reg = Reg(14);
pub const PC: Reg = Reg(15);

pub const REGISTER_NAMES: [&str; 16] = [
    "r0", "r1", "r2", "r3", "r4", "r5", "r6", "r7", "r8", "r9", "r10", "r11", "r12", "sp", "lr",
    "pc",
];

/// Decodes the instruction at the start of `bytes`.
pub fn decode(bytes: &[u8]) -> Result<Inst, DecodeError> {
    let halfword = |at: usize| match bytes.get(at..at + 2) {
        Some(&[low, high]) => Ok(u32::from(u16::from_le_bytes([low, high]))),
        _ => Err(DecodeError::Truncated),
    };
    let first = halfword(0)?;
    let wide = first >> 11 >= 0b11101;
    let op = if wide {
        decode_wide::decode(first, halfword(2)?)?
    } else {
        decode_narrow::decode(first)?
    };
    Ok(Inst { op, wide })
}
