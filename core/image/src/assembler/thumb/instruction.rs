//! One Thumb instruction under assembly: its place in an IT block, and the choice of its size.

use slicescope_isa::thumb::{self, Cond, Inst, Op, SetFlags, Trap};
use slicescope_isa::{EncodeError, Encoding, RegSet};

use super::cores::Cores;
use super::mnemonics::{Form, Mnemonic, Size};
use super::{Thumb, divided};
use crate::assembler::cursor::Cursor;
use crate::assembler::expression::Expr;
use crate::assembler::section::{FixupKind, GapKind};
use crate::assembler::unit::Unit;
use crate::error::{Fallible, Fault};

pub struct Instruction<'a, 'text> {
    pub thumb: &'a mut Thumb,
    /// The mnemonic as written, but in lower case.
    pub name: &'a str,
    pub cursor: &'a mut Cursor<'text>,
    pub unit: &'a mut Unit,
    pub mnemonic: Mnemonic,
    pub choice: Choice,
    /// The start and end of the last constant read, which a value out of range is blamed on.
    pub last_constant: Option<(Cursor<'text>, Cursor<'text>)>,
}

/// What decides between the 16-bit and 32-bit encodings of an operation.
#[derive(Clone, Copy)]
pub struct Choice {
    pub size: Size,
    pub in_it_block: bool,
}

impl Choice {
    pub fn narrow(self, op: Op) -> Option<Inst> {
        (self.size != Size::Wide).then(|| thumb::narrowed(op, self.in_it_block))?
    }

    pub fn shortest(self, op: Op) -> Inst {
        self.narrow(op).unwrap_or(wide(op))
    }
}

/// What an instruction must suit. It is kept for one whose constant is defined further on.
struct Setting {
    cores: Cores,
    unified: bool,
    choice: Choice,
    ends_it_block: bool,
}

impl Setting {
    fn admit(&self, inst: Inst, name: &str) -> Fallible {
        self.cores.require_instruction(inst, || format!("`{name}` with these operands"))?;
        match (self.choice.size, inst.wide) {
            (Size::Narrow, true) if !self.unified => {
                Err(divided::refusal("32-bit encoding of this instruction"))
            }
            (Size::Narrow, true) => Err(EncodeError::NotNarrow.into()),
            (Size::Wide, false) => Err(EncodeError::NotWide.into()),
            _ if !self.choice.in_it_block => Ok(()),
            _ if inst.is_allowed_in_it_block(self.ends_it_block) => Ok(()),
            _ => Err(Fault::new("a branch must be the last instruction of its IT block")),
        }
    }
}

pub fn wide(op: Op) -> Inst {
    Inst { op, wide: true }
}

pub fn assemble(
    thumb: &mut Thumb,
    name: &str,
    mnemonic: Mnemonic,
    cursor: &mut Cursor,
    unit: &mut Unit,
) -> Fallible {
    let (block, form) = (thumb.it, mnemonic.form);
    let what = || format!("`{}` instruction", name.split('.').next().unwrap_or(name));
    thumb.cores_for(form).require(form.least_isa(), what).map_err(|fault| fault.at(0, name))?;
    let mnemonic = if thumb.unified { mnemonic } else { divided::unified(mnemonic)? };
    check_condition(mnemonic, block.condition())?;
    let size = match (mnemonic.size, form) {
        (_, Form::BranchLink | Form::Barrier(_) | Form::ReadSpecial | Form::WriteSpecial) => {
            mnemonic.size
        }
        (Size::Any, _) if thumb.cores.is_baseline() => Size::Narrow,
        (size, _) => size,
    };
    let choice = Choice { size, in_it_block: block.condition().is_some() };
    unit.section().require_alignment(2);
    Instruction { thumb, name, cursor, unit, mnemonic, choice, last_constant: None }.assemble()?;
    if choice.in_it_block {
        thumb.it = block.advanced();
    }
    Ok(())
}

fn check_condition(mnemonic: Mnemonic, block: Option<Cond>) -> Fallible {
    let written = mnemonic.cond.filter(|&cond| cond != Cond::Al);
    match (mnemonic.form, written, block) {
        (Form::It { .. } | Form::CompareBranch { .. } | Form::Trap(Trap::Bkpt), ..)
            if mnemonic.cond.is_some() =>
        {
            Err(Fault::new("this instruction cannot have a condition"))
        }
        (Form::It { .. } | Form::CompareBranch { .. }, _, Some(_)) => {
            Err(Fault::new("this instruction is not allowed in an IT block"))
        }
        (Form::Trap(Trap::Bkpt), ..) | (Form::Branch, _, None) | (_, None, None) => Ok(()),
        (_, Some(cond), None) => {
            Err(Fault::new("a conditional instruction must be in an IT block")
                .hint(format!("put `it {}` before it", cond.name())))
        }
        (_, _, Some(Cond::Al)) => Err(Fault::new("GNU as allows no instruction after `it al`")),
        _ if written == block => Ok(()),
        (_, _, Some(cond)) => Err(Fault::new(format!(
            "the IT block gives this instruction the condition `{}`",
            cond.name()
        ))),
    }
}

impl Instruction<'_, '_> {
    fn assemble(&mut self) -> Fallible {
        match self.mnemonic.form {
            Form::Alu(op) => self.alu(op),
            Form::Shift(shift) => self.shift(shift),
            Form::Copy => self.copy(),
            Form::Negate => self.negate(),
            Form::Mul => self.multiply(),
            Form::AddWide { subtract } => self.add_wide(subtract),
            Form::MovHalf { top } => self.move_half(top),
            Form::BitInsert => self.bit_insert(true),
            Form::BitClear => self.bit_insert(false),
            Form::BitExtract { signed } => self.bit_extract(signed),
            Form::Saturate { signed } => self.saturate(signed),
            Form::Extend { signed, from } => self.extend(signed, from),
            Form::Unary(op) => {
                let [rd, rm] = self.registers()?;
                self.emit_shortest(Op::Unary { op, rd, rm })
            }
            Form::MulAdd { subtract } => {
                let [rd, rn, rm, ra] = self.registers()?;
                self.emit_shortest(Op::MulAdd { subtract, rd, rn, rm, ra })
            }
            Form::MulLong { signed, accumulate } => {
                let [low, high, rn, rm] = self.registers()?;
                self.emit_shortest(Op::MulLong { signed, accumulate, low, high, rn, rm })
            }
            Form::Divide { signed } => self.divide(signed),
            Form::Single(access) => self.single(access),
            Form::Pair { loads } => self.pair(loads),
            Form::Multiple { loads, decrement } => self.multiple(loads, decrement),
            Form::Stack { loads } => self.stack(loads),
            Form::Exclusive { loads, width } => self.exclusive(loads, width),
            Form::ClearExclusive => self.emit_shortest(Op::ClearExclusive),
            Form::Preload { instruction } => self.preload(instruction),
            Form::Adr => self.adr(),
            Form::Branch => self.branch(),
            Form::BranchLink => self.branch_link(),
            Form::BranchExchange { link } => self.branch_exchange(link),
            Form::CompareBranch { nonzero } => self.compare_branch(nonzero),
            Form::TableBranch { halfwords } => self.table_branch(halfwords),
            Form::It { mask } => self.it(mask),
            Form::Hint(hint) => self.hint(hint),
            Form::Barrier(kind) => self.barrier(kind),
            Form::Debug => {
                let option = self.constant("the option", 0..=15)?;
                self.emit(wide(Op::Debug { option }))
            }
            Form::ReadSpecial => self.read_special(),
            Form::WriteSpecial => self.write_special(),
            Form::ChangeState { disable } => self.change_state(disable),
            Form::Dsp(dsp) => self.dsp(dsp),
            Form::Float(form) => self.float(form),
            Form::Trap(kind) => self.trap(kind),
        }
    }

    pub fn flags(&self) -> SetFlags {
        if self.mnemonic.sets_flags { SetFlags::Always } else { SetFlags::Never }
    }

    /// Encodes `inst`, if its size is the one asked for and it may stand here.
    pub fn check(&self, inst: Inst) -> Fallible<Encoding> {
        self.cursor.expect_end()?;
        let encoding = thumb::encode(&inst).map_err(|error| self.explain(error, inst.op))?;
        self.setting().admit(inst, self.name).map(|()| encoding)
    }

    fn setting(&self) -> Setting {
        Setting {
            cores: self.thumb.cores_for(self.mnemonic.form),
            unified: self.thumb.unified,
            choice: self.choice,
            ends_it_block: self.thumb.it.is_last(),
        }
    }

    pub fn emit(&mut self, inst: Inst) -> Fallible {
        let encoding = self.check(inst)?;
        self.unit.emit(encoding.bytes());
        Ok(())
    }

    pub fn emit_shortest(&mut self, op: Op) -> Fallible {
        self.emit(self.choice.shortest(op))
    }

    /// Emits the instruction that `build` makes of `value`, now or once the value is known.
    ///
    /// For a value that is not known yet, the size is settled now, and a value that needs another
    /// is refused.
    pub fn emit_with(
        &mut self,
        value: Expr,
        build: impl Fn(i64) -> Fallible<Inst> + 'static,
    ) -> Fallible<Inst> {
        /// Fits as a shift, an offset and a constant alike.
        const STAND_IN: i64 = 4;
        let inst =
            build(value.constant().unwrap_or(STAND_IN)).map_err(|f| self.blame_constant(f))?;
        if value.constant().is_none() {
            let (setting, name) = (self.setting(), self.name.to_owned());
            let encode = move |value| {
                let settled = build(value)?;
                let encoding = thumb::encode(&settled)?;
                setting.admit(settled, &name)?;
                if settled.wide != inst.wide {
                    let fault = Fault::new("this constant changes the size of the instruction");
                    return Err(fault.hint("define it before its use"));
                }
                Ok(encoding)
            };
            self.unit.fixup(value, FixupKind::Instruction(Box::new(encode)));
        }
        self.emit(inst).map(|()| inst)
    }

    /// Notes that GNU as would have left the size of `inst`, just emitted, to its layout passes.
    pub fn note_late_choice(&mut self, inst: Inst) {
        if self.choice.size == Size::Any {
            self.unit.gap(GapKind::Settled { growth_bytes: inst.size_bytes() - 2 });
        }
    }

    pub fn blame_constant(&self, fault: Fault) -> Fault {
        match self.last_constant {
            Some((start, end)) => end.blame_since(start, fault),
            None => fault,
        }
    }

    fn explain(&self, error: EncodeError, op: Op) -> Fault {
        let special: RegSet = thumb::SP | thumb::PC;
        match error {
            EncodeError::Operands if (op.reads() | op.writes()).intersects(special) => {
                Fault::from(error).hint("most instructions cannot use sp or pc")
            }
            EncodeError::Operands if op.written_back().is_some() => {
                Fault::from(error).hint("a base that is written back cannot be transferred too")
            }
            EncodeError::Operands | EncodeError::NotNarrow | EncodeError::NotWide => error.into(),
            _ => self.blame_constant(error.into()),
        }
    }
}
