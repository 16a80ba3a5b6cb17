//! Expands the 16-bit encodings of the RISC-V C extension.

use super::*;
use crate::bits::{bit, field, sign_extend};
use crate::{DecodeError, DecodeError::*, Width};

/// Collects a scattered immediate: bits 12, 11, 10, ... of `code` go to the listed places,
/// as the specification writes them. `SKIP` marks a bit that belongs to another field.
fn scattered(code: u32, places: &[u8]) -> u32 {
    let moved = places.iter().zip((0..=12).rev()).filter(|&(&place, _)| place != places::SKIP);
    moved.map(|(&place, from)| field(code, from, from) << place).sum()
}

pub(super) mod places {
    pub const SKIP: u8 = u8::MAX;
    const X: u8 = SKIP;

    pub const IMMEDIATE: &[u8] = &[5, X, X, X, X, X, 4, 3, 2, 1, 0];
    pub const WORD: &[u8] = &[5, 4, 3, X, X, X, 2, 6];
    pub const JUMP: &[u8] = &[11, 4, 9, 8, 10, 6, 7, 3, 2, 1, 5];
    pub const BRANCH: &[u8] = &[8, 4, 3, X, X, X, 7, 6, 2, 1, 5];
    pub const STACK_ADDRESS: &[u8] = &[5, 4, 9, 8, 7, 6, 2, 3];
    pub const STACK_ADJUSTMENT: &[u8] = &[9, X, X, X, X, X, 4, 6, 8, 7, 5];
    pub const STACK_LOAD: &[u8] = &[5, X, X, X, X, X, 4, 3, 2, 7, 6];
    pub const STACK_STORE: &[u8] = &[5, 4, 3, 2, 7, 6];
}

pub(super) fn decode(code: u32) -> Result<Op, DecodeError> {
    let (rd, rs2) = (Reg(field(code, 11, 7) as u8), Reg(field(code, 6, 2) as u8));
    let [upper, lower] = [7, 2].map(|at| Reg(8 + field(code, at + 2, at) as u8));
    let imm = sign_extend(scattered(code, places::IMMEDIATE), 6);
    let word_offset = scattered(code, places::WORD) as i32;
    let jump_offset = sign_extend(scattered(code, places::JUMP), 12);
    let branch = |cond| {
        let offset = sign_extend(scattered(code, places::BRANCH), 9);
        Op::Branch { cond, rs1: upper, rs2: ZERO, offset }
    };
    let addi = |rd, rs1, imm| Op::AluImm { op: AluOp::Add, rd, rs1, imm };
    let nonzero = |value: i32| if value == 0 { Err(Undefined) } else { Ok(value) };
    let width = Width::Word;

    Ok(match (field(code, 1, 0), field(code, 15, 13)) {
        (0, 0) => addi(lower, SP, nonzero(scattered(code, places::STACK_ADDRESS) as i32)?),
        (0, 2) => Op::Load { width, signed: false, rd: lower, rs1: upper, offset: word_offset },
        (0, 6) => Op::Store { width, rs1: upper, rs2: lower, offset: word_offset },
        (1, 0) => addi(rd, rd, imm),
        (1, 1) => Op::Jal { rd: RA, offset: jump_offset },
        (1, 2) => addi(rd, ZERO, imm),
        (1, 3) if rd == SP => {
            let imm = sign_extend(scattered(code, places::STACK_ADJUSTMENT), 10);
            addi(SP, SP, nonzero(imm)?)
        }
        (1, 3) => Op::Lui { rd, value: (nonzero(imm)? << 12) as u32 },
        (1, 4) => match field(code, 11, 10) {
            2 => Op::AluImm { op: AluOp::And, rd: upper, rs1: upper, imm },
            _ if bit(code, 12) => return Err(Undefined),
            0 => Op::AluImm { op: AluOp::Srl, rd: upper, rs1: upper, imm },
            1 => Op::AluImm { op: AluOp::Sra, rd: upper, rs1: upper, imm },
            _ => {
                let op =
                    [AluOp::Sub, AluOp::Xor, AluOp::Or, AluOp::And][field(code, 6, 5) as usize];
                Op::Alu { op, rd: upper, rs1: upper, rs2: lower }
            }
        },
        (1, 5) => Op::Jal { rd: ZERO, offset: jump_offset },
        (1, 6) => branch(Cond::Eq),
        (1, 7) => branch(Cond::Ne),
        (2, 0) if !bit(code, 12) => Op::AluImm { op: AluOp::Sll, rd, rs1: rd, imm },
        (2, 2) if rd != ZERO => {
            let offset = scattered(code, places::STACK_LOAD) as i32;
            Op::Load { width, signed: false, rd, rs1: SP, offset }
        }
        (2, 4) => match (bit(code, 12), rd, rs2) {
            (false, ZERO, ZERO) => return Err(Undefined),
            (true, ZERO, ZERO) => Op::Ebreak,
            (link, rs1, ZERO) => Op::Jalr { rd: if link { RA } else { ZERO }, rs1, offset: 0 },
            (add, ..) => Op::Alu { op: AluOp::Add, rd, rs1: if add { rd } else { ZERO }, rs2 },
        },
        (2, 6) => {
            let offset = scattered(code, places::STACK_STORE) as i32;
            Op::Store { width, rs1: SP, rs2, offset }
        }
        (0 | 2, 1 | 3 | 5 | 7) => return Err(NotOnCore("a floating-point instruction")),
        _ => return Err(Undefined),
    })
}
