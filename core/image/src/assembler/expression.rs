//! Expressions, parsed with the precedence of GNU as and computed in 64 bits.

use super::cursor::Cursor;
use super::symbols::SymbolId;
use super::unit::Unit;
use crate::error::{Fallible, Fault};
use crate::limits;

/// An expression with everything folded that GNU as folds as it reads.
///
/// That matters because only what is constant by then can choose a shorter encoding.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expr {
    Constant(i64),
    /// A symbol plus a constant.
    Symbol(SymbolId, i64),
    Binary(Operator, Box<(Expr, Expr)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[rustfmt::skip]
pub enum Operator {
    Multiply, Divide, Remainder, ShiftLeft, ShiftRight, Or, OrNot, And, Xor, Add, Subtract,
    Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual, Both, Either,
}

/// The operator that `text` starts with: its length, its meaning, and how tightly it binds.
fn leading_operator(text: &[u8]) -> Option<(usize, Operator, u8)> {
    Some(match text {
        [b'<', b'<', ..] => (2, Operator::ShiftLeft, 6),
        [b'>', b'>', ..] => (2, Operator::ShiftRight, 6),
        [b'=', b'=', ..] => (2, Operator::Equal, 3),
        [b'!', b'=', ..] | [b'<', b'>', ..] => (2, Operator::NotEqual, 3),
        [b'<', b'=', ..] => (2, Operator::LessOrEqual, 3),
        [b'>', b'=', ..] => (2, Operator::GreaterOrEqual, 3),
        [b'&', b'&', ..] => (2, Operator::Both, 2),
        [b'|', b'|', ..] => (2, Operator::Either, 1),
        [b'!', b'!', ..] => (2, Operator::Xor, 5),
        [b'*', ..] => (1, Operator::Multiply, 6),
        [b'/', ..] => (1, Operator::Divide, 6),
        [b'%', ..] => (1, Operator::Remainder, 6),
        [b'|', ..] => (1, Operator::Or, 5),
        [b'!', ..] => (1, Operator::OrNot, 5),
        [b'&', ..] => (1, Operator::And, 5),
        [b'^', ..] => (1, Operator::Xor, 5),
        [b'+', ..] => (1, Operator::Add, 4),
        [b'-', ..] => (1, Operator::Subtract, 4),
        [b'<', ..] => (1, Operator::Less, 3),
        [b'>', ..] => (1, Operator::Greater, 3),
        _ => return None,
    })
}

impl Operator {
    pub fn compares(self) -> bool {
        use Operator::*;
        matches!(self, Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual)
    }

    pub fn apply(self, left: i64, right: i64) -> Fallible<i64> {
        let truth = |holds: bool| -i64::from(holds);
        Ok(match self {
            Operator::Divide | Operator::Remainder if right == 0 => {
                return Err(Fault::new("division by zero"));
            }
            Operator::ShiftLeft | Operator::ShiftRight if !(0..64).contains(&right) => {
                return Err(Fault::new(format!("a shift by {right} is outside 0 to 63")));
            }
            Operator::Multiply => left.wrapping_mul(right),
            Operator::Divide => left.wrapping_div(right),
            Operator::Remainder => left.wrapping_rem(right),
            Operator::ShiftLeft => left << right,
            Operator::ShiftRight => (left as u64 >> right) as i64,
            Operator::Or => left | right,
            Operator::OrNot => left | !right,
            Operator::And => left & right,
            Operator::Xor => left ^ right,
            Operator::Add => left.wrapping_add(right),
            Operator::Subtract => left.wrapping_sub(right),
            Operator::Equal => truth(left == right),
            Operator::NotEqual => truth(left != right),
            Operator::Less => truth(left < right),
            Operator::LessOrEqual => truth(left <= right),
            Operator::Greater => truth(left > right),
            Operator::GreaterOrEqual => truth(left >= right),
            Operator::Both => (left != 0 && right != 0).into(),
            Operator::Either => (left != 0 || right != 0).into(),
        })
    }
}

impl Expr {
    pub fn constant(&self) -> Option<i64> {
        match *self {
            Expr::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// `(to, from, addend)`, if it is written as `to - from + addend`.
    pub fn difference(&self) -> Option<(SymbolId, SymbolId, i64)> {
        use {Expr::*, Operator::*};
        let Binary(operator, sides) = self else { return None };
        match (*operator, &sides.0, &sides.1) {
            (Subtract, &Symbol(to, plus), &Symbol(from, minus)) => {
                Some((to, from, plus.wrapping_sub(minus)))
            }
            (Add | Subtract, inner, &Constant(constant)) | (Add, &Constant(constant), inner) => {
                let (to, from, addend) = inner.difference()?;
                Some((to, from, operator.apply(addend, constant).ok()?))
            }
            _ => None,
        }
    }
}

/// Whether the distance between two labels is a constant when nothing between them can grow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Distances {
    Folded,
    /// A distance to a Thumb function may yet get bit 0 set.
    FoldedButToFunctions,
    Unfolded,
}

pub fn parse(cursor: &mut Cursor, unit: &mut Unit, distances: Distances) -> Fallible<Expr> {
    let start = *cursor;
    let mut parser = Parser { cursor, unit, distances, depth: 0, unfolded: 0 };
    parser.above_rank(0).map_err(|fault| cursor.blame_since(start, fault))
}

struct Parser<'a, 'text> {
    cursor: &'a mut Cursor<'text>,
    unit: &'a mut Unit,
    distances: Distances,
    depth: usize,
    unfolded: usize,
}

impl Parser<'_, '_> {
    fn above_rank(&mut self, floor: u8) -> Fallible<Expr> {
        let mut left = self.operand()?;
        while let Some((length, operator, rank)) = leading_operator(self.cursor.rest().as_bytes())
            && rank > floor
        {
            self.cursor.advance(length);
            let right = self.nested(|parser| parser.above_rank(rank))?;
            left = self.combine(operator, left, right)?;
        }
        Ok(left)
    }

    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Fallible<Expr>) -> Fallible<Expr> {
        self.depth += 1;
        if self.depth > limits::EXPRESSION_DEPTH {
            return Err(too_deep());
        }
        parse(self).inspect(|_| self.depth -= 1)
    }

    fn operand(&mut self) -> Fallible<Expr> {
        let (operator, left) = match self.cursor.peek() {
            Some(b'(') => {
                self.cursor.advance(1);
                let inner = self.nested(|parser| parser.above_rank(0))?;
                return self.cursor.expect(")").map(|()| inner);
            }
            Some(b'+') => (Operator::Add, 0),
            Some(b'-') => (Operator::Subtract, 0),
            Some(b'~') => (Operator::Xor, -1),
            Some(b'!') => (Operator::Equal, 0),
            _ => return self.word(),
        };
        self.cursor.advance(1);
        let right = self.nested(Self::operand)?;
        let result = self.combine(operator, Expr::Constant(left), right)?;
        match operator {
            // `!` gives 1 where a comparison gives -1.
            Operator::Equal => self.combine(Operator::And, result, Expr::Constant(1)),
            _ => Ok(result),
        }
    }

    fn word(&mut self) -> Fallible<Expr> {
        let start = *self.cursor;
        let word = self.cursor.word();
        self.unit.symbols.check_count()?;
        let symbol = match word.as_bytes() {
            [] => return Err(start.expected("a number or a name")),
            b"." => self.unit.label_here(),
            [digits @ .., direction @ (b'b' | b'f')]
                if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit) =>
            {
                let number = &word[..digits.len()];
                let label = self.unit.symbols.numbered(number, *direction == b'f');
                label.map_err(|fault| start.blame(fault))?
            }
            [b'0'..=b'9', ..] => {
                return number(word).map(Expr::Constant).map_err(|fault| start.blame(fault));
            }
            _ => self.unit.symbols.named(word),
        };
        Ok(self.unit.symbols.constant(symbol).map_or(Expr::Symbol(symbol, 0), Expr::Constant))
    }

    fn combine(&mut self, operator: Operator, left: Expr, right: Expr) -> Fallible<Expr> {
        use {Expr::*, Operator::*};
        Ok(match (operator, &left, &right) {
            (_, &Constant(left), &Constant(right)) => Constant(operator.apply(left, right)?),
            (Add | Subtract, &Symbol(symbol, addend), &Constant(constant))
            | (Add, &Constant(constant), &Symbol(symbol, addend)) => {
                Symbol(symbol, operator.apply(addend, constant)?)
            }
            _ => match self.fixed_distance(operator, &left, &right) {
                Some(distance) => Constant(distance),
                None if self.unfolded == limits::EXPRESSION_DEPTH => return Err(too_deep()),
                None => {
                    self.unfolded += 1;
                    self.unit.count_late_operator()?;
                    Binary(operator, Box::new((left, right)))
                }
            },
        })
    }

    fn fixed_distance(&self, operator: Operator, left: &Expr, right: &Expr) -> Option<i64> {
        let (Operator::Subtract, &Expr::Symbol(to, plus), &Expr::Symbol(from, minus)) =
            (operator, left, right)
        else {
            return None;
        };
        if self.distances == Distances::FoldedButToFunctions && self.unit.symbols[to].function {
            return None;
        }
        let label =
            |id| self.unit.symbols.label(id).filter(|_| self.distances != Distances::Unfolded);
        let distance = if to == from { 0 } else { label(to)?.fixed_distance_from(label(from)?)? };
        Some(distance.wrapping_add(plus).wrapping_sub(minus))
    }
}

fn too_deep() -> Fault {
    Fault::new(format!("the expression is more than {} levels deep", limits::EXPRESSION_DEPTH))
}

/// An integer as C writes it, or in binary after `0b`.
pub fn number(word: &str) -> Fallible<i64> {
    let bare = word.trim_end_matches(['l', 'L']);
    let bare = bare.strip_suffix(['u', 'U']).unwrap_or(bare);
    let (digits, radix) = match bare.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&bare[2..], 16),
        [b'0', b'b' | b'B', ..] => (&bare[2..], 2),
        [b'0', ..] => (bare, 8),
        _ => (bare, 10),
    };
    u64::from_str_radix(digits, radix).map(|value| value as i64).map_err(|error| {
        let fault = Fault::new(format!("`{word}` is not a number"));
        match error.kind() {
            std::num::IntErrorKind::PosOverflow => {
                Fault::new(format!("`{word}` does not fit in 64 bits"))
            }
            _ if radix == 8 && bare.bytes().all(|byte| byte.is_ascii_digit()) => {
                fault.hint("a leading 0 makes a number octal")
            }
            _ => fault,
        }
    })
}
