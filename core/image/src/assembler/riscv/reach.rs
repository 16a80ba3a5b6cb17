//! RISC-V branches and jumps, whose size depends on how far away their label is.

use slicescope_isa::Reg;
use slicescope_isa::riscv::{self, Cond, Inst, Op, ZERO};

use super::instruction::Instruction;
use crate::assembler::expression::Expr;
use crate::assembler::layout::Target;
use crate::assembler::section::GapKind;
use crate::error::Fallible;

/// `op` has a distance of zero.
pub struct Reach {
    op: Op,
    compressible: bool,
    pub target: Expr,
}

impl Instruction<'_, '_> {
    pub fn branch(&mut self, cond: Cond, [left, right]: [Reg; 2], swapped: bool) -> Fallible {
        let (rs1, rs2) = if swapped { (right, left) } else { (left, right) };
        self.emit_reaching(Op::Branch { cond, rs1, rs2, offset: 0 }, true)
    }

    pub fn jump(&mut self, rd: Reg, may_compress: bool) -> Fallible {
        self.emit_reaching(Op::Jal { rd, offset: 0 }, may_compress)
    }

    fn emit_reaching(&mut self, op: Op, may_compress: bool) -> Fallible {
        let compressible = may_compress
            && self.riscv.settings.compress
            && riscv::encode(&Inst { op, compressed: true }).is_ok();
        let target = self.expression()?;
        self.unit.gap(GapKind::Riscv(Reach { op, compressible, target }));
        Ok(())
    }
}

fn opposite(cond: Cond) -> Cond {
    match cond {
        Cond::Eq => Cond::Ne,
        Cond::Ne => Cond::Eq,
        Cond::Lt => Cond::Ge,
        Cond::Ge => Cond::Lt,
        Cond::Ltu => Cond::Geu,
        Cond::Geu => Cond::Ltu,
    }
}

impl Reach {
    pub fn size_bytes(&self, offset: i64, target: Option<Target>) -> i64 {
        let within =
            |reach: i64| target.is_some_and(|t| (-reach..reach).contains(&(t.offset - offset)));
        match self.op {
            Op::Jal { .. } if self.compressible && within(2048) => 2,
            Op::Jal { .. } => 4,
            _ if self.compressible && within(256) => 2,
            _ if within(4096) => 4,
            _ if self.compressible && target.is_some() => 6,
            _ => 8,
        }
    }

    /// Appends the code, and says how far into it the instruction that needs aiming is.
    ///
    /// A branch that cannot reach becomes the opposite branch over a jump.
    pub fn write(&self, size_bytes: usize, out: &mut Vec<u8>) -> Fallible<usize> {
        let mut write = |op, size_bytes| {
            riscv::encode(&Inst { op, compressed: size_bytes == 2 })
                .map(|code| out.extend(code.bytes()))
        };
        match self.op {
            Op::Branch { cond, rs1, rs2, .. } if size_bytes > 4 => {
                let (cond, offset) = (opposite(cond), size_bytes as i32);
                write(Op::Branch { cond, rs1, rs2, offset }, size_bytes - 4)?;
                write(Op::Jal { rd: ZERO, offset: 0 }, 4)?;
                Ok(size_bytes - 4)
            }
            op => Ok(write(op, size_bytes).map(|()| 0)?),
        }
    }
}
