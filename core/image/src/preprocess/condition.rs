//! Evaluates the expression of `#if`, by C's rules.

use super::expand::Macros;
use super::tokens::{Kind, Token};
use crate::error::{Fallible, Fault};
use crate::limits;

#[derive(Clone, Copy)]
struct Number {
    bits: i64,
    unsigned: bool,
}

impl From<bool> for Number {
    fn from(truth: bool) -> Number {
        Number { bits: truth.into(), unsigned: false }
    }
}

/// From the loosest to the tightest.
const RANKS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", "<=", ">", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

pub fn holds(text: &str, macros: &mut Macros) -> Fallible<bool> {
    let mut tokens = macros.tokenize(text)?;
    // The operand of `defined` is not expanded.
    let mut shielding = false;
    for token in tokens.iter_mut().filter(|token| token.kind == Kind::Name) {
        (token.spent, shielding) = (shielding, token.is("defined"));
    }
    let mut tokens = macros.expand(tokens, &mut |_| None)?;
    tokens.retain(|token| token.kind != Kind::Space);
    let mut parser = Parser { rest: &tokens, macros, depth: 0 };
    let value = parser.choice(true)?;
    if parser.rest.is_empty() { Ok(value.bits != 0) } else { Err(parser.expected("an operator")) }
}

/// In each method, `live` is false for an operand whose value cannot matter.
struct Parser<'a> {
    rest: &'a [Token],
    macros: &'a Macros,
    depth: usize,
}

impl Parser<'_> {
    fn eat(&mut self, text: &str) -> bool {
        let found = self.rest.first().is_some_and(|token| token.is(text));
        self.rest = &self.rest[usize::from(found)..];
        found
    }

    fn expect(&mut self, text: &str) -> Fallible {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    fn expected(&self, what: &str) -> Fault {
        match self.rest.first() {
            Some(Token { text, .. }) => {
                Fault::new(format!("expected {what}, found `{text}`")).at(0, text)
            }
            None => Fault::new(format!("expected {what}, but the condition ends")),
        }
    }

    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Fallible<Number>) -> Fallible<Number> {
        self.depth += 1;
        if self.depth > limits::EXPRESSION_DEPTH {
            let limit = limits::EXPRESSION_DEPTH;
            return Err(Fault::new(format!("the condition is more than {limit} levels deep")));
        }
        parse(self).inspect(|_| self.depth -= 1)
    }

    fn choice(&mut self, live: bool) -> Fallible<Number> {
        let test = self.binary(0, live)?;
        if !self.eat("?") {
            return Ok(test);
        }
        let yes = self.nested(|parser| parser.choice(live && test.bits != 0))?;
        self.expect(":")?;
        let no = self.nested(|parser| parser.choice(live && test.bits == 0))?;
        let bits = if test.bits != 0 { yes.bits } else { no.bits };
        Ok(Number { bits, unsigned: yes.unsigned || no.unsigned })
    }

    fn binary(&mut self, lowest_rank: usize, live: bool) -> Fallible<Number> {
        let mut left = self.unary(live)?;
        while let [Token { text, .. }, rest @ ..] = self.rest
            && let Some(rank) = RANKS.iter().position(|rank| rank.contains(&&**text))
            && rank >= lowest_rank
        {
            self.rest = rest;
            let decided = matches!((&**text, left.bits != 0), ("||", true) | ("&&", false));
            let right = self.nested(|parser| parser.binary(rank + 1, live && !decided))?;
            left = match apply(text, left, right) {
                None if live => return Err(Fault::new("division by zero")),
                result => result.unwrap_or(left),
            };
        }
        Ok(left)
    }

    fn unary(&mut self, live: bool) -> Fallible<Number> {
        let [token, rest @ ..] = self.rest else { return Err(self.expected("a value")) };
        let not_a_value = self.expected("a value");
        self.rest = rest;
        let mut operand = || self.nested(|parser| parser.unary(live));
        match (token.kind, token.text.as_bytes()) {
            (_, b"+") => operand(),
            (_, b"-") => operand().map(|n| Number { bits: n.bits.wrapping_neg(), ..n }),
            (_, b"~") => operand().map(|n| Number { bits: !n.bits, ..n }),
            (_, b"!") => operand().map(|n| (n.bits == 0).into()),
            (_, b"(") => {
                let inner = self.nested(|parser| parser.choice(live))?;
                self.expect(")").map(|()| inner)
            }
            (_, b"defined") => self.defined(),
            (Kind::Name, _) => Ok(false.into()),
            (Kind::Number, _) => {
                let bits =
                    crate::assembler::number(&token.text).map_err(|f| f.at(0, &token.text))?;
                Ok(Number { bits, unsigned: bits < 0 || token.text.contains(['u', 'U']) })
            }
            (Kind::Quoted, &[b'\'', byte, b'\'']) => {
                Ok(Number { bits: byte.into(), unsigned: false })
            }
            _ => Err(not_a_value),
        }
    }

    fn defined(&mut self) -> Fallible<Number> {
        let bracketed = self.eat("(");
        let [name @ Token { kind: Kind::Name, .. }, rest @ ..] = self.rest else {
            return Err(self.expected("a macro's name"));
        };
        self.rest = rest;
        if bracketed {
            self.expect(")")?;
        }
        Ok(self.macros.is_defined(&name.text).into())
    }
}

/// `None` for a division by zero.
fn apply(operator: &str, left: Number, right: Number) -> Option<Number> {
    let shifts = matches!(operator, "<<" | ">>");
    let unsigned = left.unsigned || (right.unsigned && !shifts);
    let widen = |n: Number| if unsigned { i128::from(n.bits as u64) } else { n.bits.into() };
    let (a, b, distance) = (widen(left), widen(right), right.bits.unsigned_abs().min(64));
    let bits = match operator {
        "||" => return Some((a != 0 || b != 0).into()),
        "&&" => return Some((a != 0 && b != 0).into()),
        "==" => return Some((a == b).into()),
        "!=" => return Some((a != b).into()),
        "<" => return Some((a < b).into()),
        "<=" => return Some((a <= b).into()),
        ">" => return Some((a > b).into()),
        ">=" => return Some((a >= b).into()),
        _ if shifts && (operator == "<<") == (right.bits >= 0) => a << distance,
        _ if shifts => a >> distance,
        "|" => a | b,
        "^" => a ^ b,
        "&" => a & b,
        "+" => a + b,
        "-" => a - b,
        "*" => a.wrapping_mul(b),
        "/" => a.checked_div(b)?,
        _ => a.checked_rem(b)?,
    };
    Some(Number { bits: bits as i64, unsigned })
}
