//! Proposes 16-bit encodings of the RISC-V C extension.
//!
//! Operands that do not fit are cut short here; the caller keeps a proposal only if it decodes
//! to the instruction asked for.

use super::decode_compressed::places;
use super::*;
use crate::bits::field;

/// Spreads `value` over bits 12, 11, 10, ...: the inverse of the decoder's `scattered`.
fn spread(value: i32, places: &[u8]) -> u32 {
    let moved = places.iter().zip((0..=12).rev()).filter(|&(&place, _)| place != places::SKIP);
    moved.map(|(&place, to)| field(value as u32, place.into(), place.into()) << to).sum()
}

/// The encodings that could hold `op`, the one that assemblers prefer first.
pub(super) fn candidates(op: Op) -> [Option<u32>; 4] {
    let any = |reg: Reg, at: u32| u32::from(reg.0 & 31) << at;
    let popular = |reg: Reg, at: u32| u32::from(reg.0 & 7) << at;
    let one = |code| [Some(code), None, None, None];
    let two = |first, second| [Some(first), Some(second), None, None];
    match op {
        Op::Lui { rd, value } => {
            one(0x6001 | any(rd, 7) | spread(value as i32 >> 12, places::IMMEDIATE))
        }
        Op::Jal { rd, offset } => {
            one(if rd == RA { 0x2001 } else { 0xa001 } | spread(offset, places::JUMP))
        }
        Op::Jalr { rd, rs1, .. } => one(if rd == RA { 0x9002 } else { 0x8002 } | any(rs1, 7)),
        Op::Branch { cond, rs1, offset, .. } => {
            let opcode = if cond == Cond::Eq { 0xc001 } else { 0xe001 };
            one(opcode | popular(rs1, 7) | spread(offset, places::BRANCH))
        }
        Op::Load { rd, rs1, offset, .. } => two(
            0x4002 | any(rd, 7) | spread(offset, places::STACK_LOAD),
            0x4000 | popular(rs1, 7) | popular(rd, 2) | spread(offset, places::WORD),
        ),
        Op::Store { rs1, rs2, offset, .. } => two(
            0xc002 | any(rs2, 2) | spread(offset, places::STACK_STORE),
            0xc000 | popular(rs1, 7) | popular(rs2, 2) | spread(offset, places::WORD),
        ),
        Op::AluImm { op, rd, imm, .. } => {
            let small = spread(imm, places::IMMEDIATE);
            match op {
                AluOp::Add => [
                    0x0001 | any(rd, 7) | small,
                    0x4001 | any(rd, 7) | small,
                    0x6101 | spread(imm, places::STACK_ADJUSTMENT),
                    popular(rd, 2) | spread(imm, places::STACK_ADDRESS),
                ]
                .map(Some),
                AluOp::Sll => one(0x0002 | any(rd, 7) | small),
                AluOp::Srl => one(0x8001 | popular(rd, 7) | small),
                AluOp::Sra => one(0x8401 | popular(rd, 7) | small),
                AluOp::And => one(0x8801 | popular(rd, 7) | small),
                _ => [None; 4],
            }
        }
        Op::Alu { op, rd, rs2, .. } => {
            let (anywhere, pair) = (any(rd, 7) | any(rs2, 2), popular(rd, 7) | popular(rs2, 2));
            match op {
                AluOp::Add => two(0x9002 | anywhere, 0x8002 | anywhere),
                AluOp::Sub => one(0x8c01 | pair),
                AluOp::Xor => one(0x8c21 | pair),
                AluOp::Or => one(0x8c41 | pair),
                AluOp::And => one(0x8c61 | pair),
                _ => [None; 4],
            }
        }
        Op::Ebreak => one(0x9002),
        _ => [None; 4],
    }
}
