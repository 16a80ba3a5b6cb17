//! The `.if` family.

use super::Assembler;
use super::cursor::Cursor;
use super::statements::squeeze;
use crate::error::{Fallible, Fault};
use crate::sources::Site;

pub struct Conditional {
    site: Site,
    assembling: bool,
    /// No later branch can be taken: one has been, or the whole conditional is skipped.
    decided: bool,
    seen_else: bool,
}

impl Assembler<'_> {
    pub(super) fn is_skipping(&self) -> bool {
        self.conditionals.last().is_some_and(|innermost| !innermost.assembling)
    }

    /// Handles `name` if it is a conditional directive; these are read even among skipped lines.
    pub(super) fn conditional(&mut self, name: &str, cursor: &mut Cursor) -> Option<Fallible> {
        match name {
            ".else" | ".elsec" => Some(self.alternative(name, None)),
            ".elseif" => Some(self.alternative(name, Some(cursor))),
            ".endif" | ".endc" => Some(self.innermost(name).map(drop)),
            _ => {
                let test = test(name.strip_prefix(".if")?)?;
                Some(self.open(test, cursor))
            }
        }
    }

    pub(super) fn require_closed_conditionals(&mut self) -> Fallible {
        let Some(open) = self.conditionals.last() else { return Ok(()) };
        self.unit.site = open.site;
        Err(Fault::new("this conditional has no `.endif`"))
    }

    fn innermost(&mut self, name: &str) -> Fallible<Conditional> {
        self.conditionals
            .pop()
            .ok_or_else(|| Fault::new(format!("`{name}` has no `.if` before it")))
    }

    fn open(&mut self, test: Test, cursor: &mut Cursor) -> Fallible {
        let skipped = self.is_skipping();
        let assembling = self.holds_unless(skipped, test, cursor)?;
        let (site, decided) = (self.unit.site, skipped || assembling);
        self.conditionals.push(Conditional { site, assembling, decided, seen_else: false });
        Ok(())
    }

    fn alternative(&mut self, name: &str, condition: Option<&mut Cursor>) -> Fallible {
        let mut open = self.innermost(name)?;
        if open.seen_else {
            return Err(Fault::new(format!("`{name}` follows the `.else` of its conditional")));
        }
        open.seen_else = condition.is_none();
        open.assembling = match condition {
            Some(cursor) => self.holds_unless(open.decided, Test::Number(|n| n != 0), cursor)?,
            None => !open.decided,
        };
        open.decided |= open.assembling;
        self.conditionals.push(open);
        Ok(())
    }

    fn holds_unless(&mut self, skipped: bool, test: Test, cursor: &mut Cursor) -> Fallible<bool> {
        if skipped {
            cursor.take_rest();
            return Ok(false);
        }
        Ok(match test {
            Test::Number(holds) => holds(self.unit.constant(cursor)?),
            Test::Defined(wanted) => {
                let symbol = self.unit.symbols.find(cursor.name()?);
                wanted == symbol.is_some_and(|id| self.unit.symbols[id].definition.is_some())
            }
            Test::Blank(wanted) => wanted == cursor.take_rest().is_empty(),
            Test::SameText(wanted) => {
                let both = squeeze(cursor.take_rest(), self.family);
                let (left, right) = both.split_once(',').ok_or_else(|| cursor.expected("`,`"))?;
                wanted == (left.trim() == right.trim())
            }
            Test::SameString(wanted) => {
                let left = cursor.string()?;
                cursor.expect(",")?;
                wanted == (left == cursor.string()?)
            }
        })
    }
}

/// Each `bool` is the answer that makes the condition true.
enum Test {
    Number(fn(i64) -> bool),
    Defined(bool),
    Blank(bool),
    SameText(bool),
    SameString(bool),
}

fn test(suffix: &str) -> Option<Test> {
    Some(match suffix {
        "" | "ne" => Test::Number(|n| n != 0),
        "eq" => Test::Number(|n| n == 0),
        "lt" => Test::Number(|n| n < 0),
        "le" => Test::Number(|n| n <= 0),
        "gt" => Test::Number(|n| n > 0),
        "ge" => Test::Number(|n| n >= 0),
        "def" | "ndef" | "notdef" => Test::Defined(suffix == "def"),
        "b" | "nb" => Test::Blank(suffix == "b"),
        "c" | "nc" => Test::SameText(suffix == "c"),
        "eqs" | "nes" => Test::SameString(suffix == "eqs"),
        _ => return None,
    })
}
