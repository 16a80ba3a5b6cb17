//! Reads RISC-V operands: registers, constants and the parts of addresses.

use slicescope_isa::riscv::REGISTER_NAMES;
use slicescope_isa::{Family, Reg};

use super::instruction::Instruction;
use crate::assembler::expression::{self, Distances, Expr};
use crate::assembler::{lower_case, other_family, stray_backslash};
use crate::error::{Fallible, Fault};
use crate::object::RelocationKind;

pub fn register_named(word: &str) -> Option<Reg> {
    let number = |digits: &[u8]| match *digits {
        [units @ b'0'..=b'9'] => Some(units - b'0'),
        [tens @ b'1'..=b'3', units @ b'0'..=b'9'] => Some((tens - b'0') * 10 + units - b'0'),
        _ => None,
    };
    let (&letter, digits) = word.as_bytes().split_first()?;
    Some(Reg(match (letter, number(digits)) {
        (b'x', Some(n @ 0..=31)) => n,
        (b'a', Some(n @ 0..=7)) => 10 + n,
        (b't', Some(n @ 0..=2)) => 5 + n,
        (b't', Some(n @ 3..=6)) => 25 + n,
        (b's', Some(n @ 0..=1)) => 8 + n,
        (b's', Some(n @ 2..=11)) => 16 + n,
        _ if word == "fp" => 8,
        _ => REGISTER_NAMES[..5].iter().position(|&name| name == word)? as u8,
    }))
}

/// An operator such as `%lo`, and the relocation that it stands for.
pub type Part = (&'static str, RelocationKind);

pub const LOW_PARTS: &[Part] =
    &[("lo", RelocationKind::RiscvLow), ("pcrel_lo", RelocationKind::RiscvPcLow)];

pub enum Immediate {
    Plain(Expr),
    Part(RelocationKind, Expr),
}

impl Instruction<'_, '_> {
    pub fn try_register(&mut self) -> Option<Reg> {
        self.cursor.word_as(register_named)
    }

    pub fn register(&mut self) -> Fallible<Reg> {
        self.try_register().ok_or_else(|| {
            let (word, fault) = (self.cursor.peek_word(), self.cursor.expected("a register"));
            let lower = lower_case(word);
            if self.cursor.peek() == Some(b'\\') {
                self.cursor.blame(stray_backslash())
            } else if register_named(&lower).is_some() {
                fault.hint(format!("GNU as takes only lower case here: `{lower}`"))
            } else if lower.strip_prefix('r').is_some_and(|n| n.parse::<u8>().is_ok()) {
                fault.hint(other_family(Family::RiscV))
            } else {
                fault
            }
        })
    }

    /// A register and the comma after it.
    pub fn leading_register(&mut self) -> Fallible<Reg> {
        let register = self.register()?;
        self.cursor.expect(",").map(|()| register)
    }

    /// A register and the comma after it, if both are there.
    pub fn try_leading_register(&mut self) -> Option<Reg> {
        let mut ahead = *self.cursor;
        let register = ahead.word_as(register_named).filter(|_| ahead.eat(","))?;
        *self.cursor = ahead;
        Some(register)
    }

    pub fn expression(&mut self) -> Fallible<Expr> {
        let start = *self.cursor;
        let value = expression::parse(self.cursor, self.unit, Distances::Unfolded)?;
        self.last_constant = Some((start, *self.cursor));
        Ok(value)
    }

    /// A constant that must be known here.
    pub fn constant(&mut self) -> Fallible<i64> {
        if register_named(self.cursor.peek_word()).is_some() {
            return Err(self.cursor.expected("a constant"));
        }
        let value = self.expression()?;
        self.folded(&value)
    }

    pub fn folded(&self, value: &Expr) -> Fallible<i64> {
        self.unit.folded(value).map_err(|fault| self.blame_constant(fault))
    }

    /// An expression, or one of `parts` applied to one.
    pub fn immediate(&mut self, parts: &[Part]) -> Fallible<Immediate> {
        if register_named(self.cursor.peek_word()).is_some() {
            return Err(self.cursor.expected("a constant"));
        } else if !self.cursor.eat("%") {
            return self.expression().map(Immediate::Plain);
        }
        let named = |word: &str| parts.iter().find(|(name, _)| word.eq_ignore_ascii_case(name));
        let Some(&(_, kind)) = self.cursor.word_as(named) else {
            let fault = Fault::new(format!("`%{}` cannot be used here", self.cursor.peek_word()));
            return Err(self.cursor.blame(fault));
        };
        Ok(Immediate::Part(kind, self.expression()?))
    }

    /// `(register)`, if that is what comes next.
    pub fn try_base(&mut self) -> Option<Reg> {
        let mut ahead = *self.cursor;
        let base = ahead.eat("(").then(|| ahead.word_as(register_named))?;
        base.filter(|_| ahead.eat(")")).inspect(|_| *self.cursor = ahead)
    }

    pub fn base(&mut self) -> Fallible<Reg> {
        self.cursor.expect("(")?;
        let base = self.register()?;
        self.cursor.expect(")").map(|()| base)
    }

    /// `offset(base)`, where either may be left out.
    pub fn address(&mut self) -> Fallible<(Immediate, Option<Reg>)> {
        if let Some(base) = self.try_base() {
            return Ok((Immediate::Plain(Expr::Constant(0)), Some(base)));
        }
        // Without a base this is a symbol, even one that is named like a register.
        if !self.cursor.rest().contains('(') {
            return Ok((Immediate::Plain(self.expression()?), None));
        }
        let offset = self.immediate(LOW_PARTS)?;
        Ok((offset, (self.cursor.peek() == Some(b'(')).then(|| self.base()).transpose()?))
    }

    /// One side of a fence: some of the letters `iorw`, in that order.
    pub fn accesses(&mut self) -> Fallible<u16> {
        let set = self.cursor.word_as(|word| {
            let (rest, set) = ["i", "o", "r", "w"].iter().fold((word, 0), |(rest, set), letter| {
                rest.strip_prefix(letter).map_or((rest, set << 1), |rest| (rest, set << 1 | 1))
            });
            (rest.is_empty() && set != 0).then_some(set)
        });
        set.ok_or_else(|| self.cursor.expected("some of the letters `iorw`"))
    }
}
