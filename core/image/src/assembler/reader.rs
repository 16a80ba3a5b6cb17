//! The stack of files, macro bodies and repetitions that statements are read from.

use std::rc::Rc;

use super::cursor::name_length;
use super::macros::{too_many_statements, too_much_text};
use super::statements::Statement;
use crate::error::{Fallible, Fault};
use crate::limits;
use crate::sources::{CallerId, Site};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    File,
    Macro,
    Repetition,
}

struct Frame {
    origin: Origin,
    statements: Vec<Statement>,
    next: usize,
    repeats_left: u32,
    caller: Option<CallerId>,
    /// How many conditionals were open when it was entered.
    open_conditionals: usize,
}

pub struct Reader {
    frames: Vec<Frame>,
    statements_left: usize,
    /// What remains of the limit on expanded text.
    pub budget_bytes: usize,
}

impl Reader {
    pub fn new() -> Reader {
        Reader {
            frames: Vec::new(),
            statements_left: limits::STATEMENTS,
            budget_bytes: limits::EXPANSION_BYTES,
        }
    }

    /// Makes `statements` the next to be read, `times` over.
    pub fn push(
        &mut self,
        origin: Origin,
        statements: Vec<Statement>,
        times: u32,
        caller: Option<CallerId>,
        open_conditionals: usize,
    ) -> Fallible {
        if self.frames.len() > limits::NESTING {
            let (what, hint) = match origin {
                Origin::File => ("files are included", "does a file include itself?"),
                _ => ("macros are nested", "does a macro invoke itself without end?"),
            };
            return Err(Fault::new(format!("{what} more than {} deep", limits::NESTING)).hint(hint));
        }
        // Each statement's list of invocations takes room in the image as its text does here.
        let overhead = self.frames.len() * 2;
        let bytes: usize = statements.iter().map(|line| line.text.len() + overhead).sum();
        let spend = |left: usize, each: usize| left.checked_sub(each.checked_mul(times as usize)?);
        self.statements_left =
            spend(self.statements_left, statements.len()).ok_or_else(too_many_statements)?;
        self.budget_bytes = spend(self.budget_bytes, bytes).ok_or_else(too_much_text)?;
        if times > 0 && !statements.is_empty() {
            let (next, repeats_left) = (0, times - 1);
            let frame = Frame { origin, statements, next, repeats_left, caller, open_conditionals };
            self.frames.push(frame);
        }
        Ok(())
    }

    pub fn next(&mut self) -> Option<(Rc<str>, Site)> {
        loop {
            let frame = self.frames.last_mut()?;
            if let Some(Statement { text, location, offset }) = frame.statements.get(frame.next) {
                frame.next += 1;
                let site = Site { location: *location, offset: *offset, caller: frame.caller };
                return Some((text.clone(), site));
            } else if frame.repeats_left > 0 {
                (frame.next, frame.repeats_left) = (0, frame.repeats_left - 1);
            } else {
                self.frames.pop();
            }
        }
    }

    /// Takes the statements up to the `closer` that matches an opener just read.
    pub fn block(&mut self, openers: &[&str], closer: &str) -> Fallible<Vec<Statement>> {
        let unclosed = || Fault::new(format!("this block has no `{closer}`"));
        let frame = self.frames.last_mut().ok_or_else(unclosed)?;
        let (ahead, mut depth) = (&frame.statements[frame.next..], 1);
        let length = ahead.iter().position(|Statement { text, .. }| {
            let is = |name: &&str| text[..name_length(text)].eq_ignore_ascii_case(name);
            depth += i32::from(openers.iter().any(is)) - i32::from(is(&closer));
            depth == 0
        });
        let block = ahead[..length.ok_or_else(unclosed)?].to_vec();
        frame.next += block.len() + 1;
        Ok(block)
    }

    /// Leaves the innermost macro or repetition, and says how many conditionals stay open.
    pub fn exit_expansion(&mut self) -> Option<usize> {
        self.frames.iter().find(|frame| frame.origin == Origin::Macro)?;
        let innermost = self.frames.iter().rposition(|frame| frame.origin != Origin::File)?;
        self.frames.drain(innermost..).next().map(|frame| frame.open_conditionals)
    }

    pub fn stop(&mut self) {
        self.frames.clear();
    }
}
