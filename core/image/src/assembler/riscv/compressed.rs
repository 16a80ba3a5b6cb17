//! The `c.` mnemonics, which name a 16-bit encoding outright.

use slicescope_isa::riscv::{self, AluOp, Cond, Inst, Op, RA, SP, ZERO};
use slicescope_isa::{Isa, Reg, Width};

use super::instruction::{Instruction, addi};
use super::operands::Immediate;
use crate::error::{Fallible, Fault, within};

const STEMS: &str = "add addi addi16sp addi4spn and andi beqz bnez ebreak j jal jalr jr li lui lw \
    lwsp mv nop or slli srai srli sub sw swsp unimp xor";

impl Instruction<'_, '_> {
    /// Assembles `c.STEM`, if there is such an instruction.
    pub fn compressed(&mut self, stem: &str) -> Option<Fallible> {
        STEMS.split(' ').find(|&known| known == stem)?;
        Some(match stem {
            _ if self.riscv.isa == Isa::Rv32i => {
                Err(self.riscv.lacks("compressed instructions").at(0, self.name))
            }
            _ if !self.riscv.settings.compress => {
                Err(Fault::new("compressed instructions are switched off")
                    .hint("use `.option rvc`"))
            }
            "j" => self.jump(ZERO, true),
            "jal" => self.jump(RA, true),
            "beqz" => self.compressed_branch(Cond::Eq),
            "bnez" => self.compressed_branch(Cond::Ne),
            "unimp" => self.assemble(super::mnemonics::Form::Unimp),
            _ => self.compressed_operation(stem).and_then(|op| self.emit_compressed(stem, op)),
        })
    }

    fn does_not_fit(&self) -> Fault {
        Fault::new(format!("these operands do not fit `{}`", self.name))
    }

    /// Refuses an operation whose 16-bit encoding is not the one named.
    fn emit_compressed(&mut self, stem: &str, op: Op) -> Fallible {
        let encoding = riscv::encode(&Inst { op, compressed: true }).ok();
        let bytes = match (stem, op, &encoding) {
            (_, _, None) => return Err(self.does_not_fit()),
            ("lw" | "sw", Op::Load { rs1: SP, .. } | Op::Store { rs1: SP, .. }, _)
            | ("addi", Op::AluImm { imm: ..-32 | 32.., .. }, _)
            | ("addi16sp", Op::AluImm { imm: 0, .. }, _)
            | ("slli" | "srli" | "srai", Op::AluImm { imm: 0, .. }, _) => {
                return Err(self.does_not_fit());
            }
            // These also fit `c.addi`, which the encoder prefers.
            ("addi16sp", Op::AluImm { imm: 16, .. }, _) => &[0x41, 0x61],
            ("addi16sp", Op::AluImm { imm: -16, .. }, _) => &[0x7d, 0x71],
            ("addi16sp", Op::AluImm { imm: -32, .. }, _) => &[0x3d, 0x71],
            ("addi16sp", Op::AluImm { imm: -31..32, .. }, _)
            | ("li" | "mv", Op::AluImm { rd: ZERO, .. } | Op::Alu { rd: ZERO, .. }, _) => {
                return Err(self.does_not_fit());
            }
            (_, _, Some(encoding)) => encoding.bytes(),
        };
        self.unit.emit(bytes);
        Ok(())
    }

    fn compressed_branch(&mut self, cond: Cond) -> Fallible {
        match self.leading_register()? {
            rs1 @ Reg(8..=15) => self.branch(cond, [rs1, ZERO], false),
            _ => Err(self.does_not_fit()),
        }
    }

    fn small_constant(&mut self) -> Fallible<i32> {
        within("the constant", self.constant()?, -1024..=0xf_ffff).map_err(|_| self.does_not_fit())
    }

    fn compressed_operation(&mut self, stem: &str) -> Fallible<Op> {
        match stem {
            "nop" => return Ok(addi(ZERO, ZERO, 0)),
            "ebreak" => return Ok(Op::Ebreak),
            "jr" => return Ok(Op::Jalr { rd: ZERO, rs1: self.register()?, offset: 0 }),
            "jalr" => return Ok(Op::Jalr { rd: RA, rs1: self.register()?, offset: 0 }),
            _ => {}
        }
        let rd = self.leading_register()?;
        let op = match stem.trim_end_matches('i') {
            "and" => AluOp::And,
            "or" => AluOp::Or,
            "xor" => AluOp::Xor,
            "sub" => AluOp::Sub,
            "sll" => AluOp::Sll,
            "srl" => AluOp::Srl,
            "sra" => AluOp::Sra,
            _ => AluOp::Add,
        };
        Ok(match stem {
            "li" => addi(rd, ZERO, self.small_constant()?),
            "lui" => match self.small_constant()? {
                value @ 0.. => Op::Lui { rd, value: (value as u32) << 12 },
                _ => return Err(self.does_not_fit()),
            },
            "mv" => Op::Alu { op, rd, rs1: ZERO, rs2: self.register()? },
            "addi16sp" if rd == SP => addi(SP, SP, self.small_constant()?),
            "addi4spn" if rd != SP && self.leading_register()? == SP => {
                addi(rd, SP, self.small_constant()?)
            }
            "addi16sp" | "addi4spn" => return Err(self.does_not_fit()),
            "lw" | "lwsp" | "sw" | "swsp" => self.compressed_access(stem, rd)?,
            _ if stem.ends_with('i') => Op::AluImm { op, rd, rs1: rd, imm: self.small_constant()? },
            _ => Op::Alu { op, rd, rs1: rd, rs2: self.register()? },
        })
    }

    fn compressed_access(&mut self, stem: &str, data: Reg) -> Fallible<Op> {
        let (Immediate::Plain(offset), Some(rs1)) = self.address()? else {
            return Err(self.does_not_fit());
        };
        let (width, offset) = (Width::Word, within("the offset", self.folded(&offset)?, 0..=252)?);
        match stem.starts_with('l') {
            _ if stem.ends_with("sp") && rs1 != SP => Err(self.does_not_fit()),
            true => Ok(Op::Load { width, signed: false, rd: data, rs1, offset }),
            false => Ok(Op::Store { width, rs1, rs2: data, offset }),
        }
    }
}
