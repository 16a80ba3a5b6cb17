//! Cuts lines into statements: comments go, and each label stands alone.

use std::rc::Rc;

use slicescope_isa::Family;

use super::cursor::{control_character, is_name_byte, name_length};
use super::macros::too_many_statements;
use crate::error::{Fallible, Fault};
use crate::sources::{Line, Site, too_many_lines};
use crate::{Location, limits};

#[derive(Clone)]
pub struct Statement {
    /// Trimmed, and never empty.
    pub text: Rc<str>,
    pub location: Location,
    /// Where it starts in its line, in bytes.
    pub offset: u32,
}

/// The lines of a file that is not preprocessed.
pub fn plain_lines(text: &str, file: u32) -> Fallible<Vec<Line>> {
    let line =
        |(text, line): (&str, u32)| Line { text: text.into(), location: Location { file, line } };
    let lines = text.lines().zip(1..).filter(|(text, _)| !text.is_empty());
    let lines: Vec<_> = lines.take(limits::LINES + 1).map(line).collect();
    if lines.len() > limits::LINES { Err(too_many_lines()) } else { Ok(lines) }
}

pub fn from_lines(lines: &[Line], family: Family) -> Result<Vec<Statement>, (Fault, Site)> {
    let mut statements = Vec::new();
    let mut open_comment: Option<Site> = None;
    // A block comment joins the lines that it spans.
    let (mut joined, mut start) = (String::new(), None);
    for line in lines {
        if start.is_none() {
            joined.clear();
        }
        strip_comments(line, family, &mut open_comment, &mut joined);
        start = start.or_else(|| (!joined.trim_ascii().is_empty()).then_some(line.location));
        if let Some(location) = start.take_if(|_| open_comment.is_none()) {
            split(&joined, location, 0, &mut statements);
        }
        if statements.len() > limits::STATEMENTS {
            return Err((too_many_statements(), Site::at(line.location)));
        }
    }
    match open_comment {
        Some(site) => Err((Fault::new("this comment is never closed").at(0, "/*"), site)),
        None => Ok(statements),
    }
}

/// Appends the line to `out`, with spaces for block comments and numbers for character constants.
fn strip_comments(line: &Line, family: Family, open: &mut Option<Site>, out: &mut String) {
    let mut rest = line.text.as_str();
    loop {
        if open.is_some() {
            let Some(end) = rest.find("*/") else { return };
            out.extend(std::iter::repeat_n(' ', end + 2));
            (rest, *open) = (&rest[end + 2..], None);
        }
        let special = |byte| matches!(byte, b'"' | b'\'' | b'/' | b'@' | b'#' | b'\x0b' | b'\x0c');
        let (plain, marked) = rest.split_at(rest.bytes().position(special).unwrap_or(rest.len()));
        out.push_str(plain);
        let taken = match *marked.as_bytes() {
            [] | [b'/', b'/', ..] => return,
            [b'@', ..] if family == Family::Thumb && !out.ends_with('\\') => return,
            [b'#', ..] if family == Family::RiscV || is_between_statements(out) => return,
            [b'/', b'*', ..] => {
                let offset = (line.text.len() - marked.len()) as u32;
                *open = Some(Site { location: line.location, offset, caller: None });
                out.push_str("  ");
                2
            }
            [b'\'', b'\\', letter @ ..0x80, ..] => {
                character(control_character(letter), marked, 3, out)
            }
            [b'\'', byte @ ..0x80, ..] => character(byte, marked, 2, out),
            [b'"', ..] => {
                let length = string_length(marked);
                out.push_str(&marked[..length]);
                length
            }
            [byte, ..] => {
                out.push(if byte.is_ascii_control() { ' ' } else { byte.into() });
                1
            }
        };
        rest = &marked[taken..];
    }
}

/// Writes a character constant as a number, and gives its length with any closing quote.
fn character(value: u8, text: &str, length: usize, out: &mut String) -> usize {
    out.push_str(&value.to_string());
    length + usize::from(text[length..].starts_with('\''))
}

fn is_between_statements(before: &str) -> bool {
    let before = before.trim_end();
    let Some(named) = before.strip_suffix(':') else {
        return before.is_empty() || before.ends_with(';');
    };
    // GCC writes `#:upper8_15:#name`, where the colon ends no label.
    !named.trim_end_matches(|c: char| c.is_ascii() && is_name_byte(c as u8)).ends_with("#:")
}

/// The length of the string that `text` starts with, quotes included.
pub fn string_length(text: &str) -> usize {
    let mut escaped = false;
    let closes = |&byte: &u8| {
        let closes = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    };
    text.as_bytes()[1..].iter().position(closes).map_or(text.len(), |at| at + 2)
}

/// Appends the statements of a line that has no comments, stopping just past their limit.
pub fn split(text: &str, location: Location, offset: u32, statements: &mut Vec<Statement>) {
    let mut rest = text.trim_ascii_start();
    while !rest.is_empty() && statements.len() <= limits::STATEMENTS {
        let length = label_length(rest).unwrap_or_else(|| statement_length(rest));
        if length > 0 {
            let offset = offset + (text.len() - rest.len()) as u32;
            let text = rest[..length].trim_ascii_end().into();
            statements.push(Statement { text, location, offset });
        }
        rest = rest[length.max(1)..].trim_ascii_start();
    }
}

fn label_length(text: &str) -> Option<usize> {
    let name = name_length(text);
    let after = text[name..].trim_ascii_start().strip_prefix(':').filter(|_| name > 0)?;
    Some(text.len() - after.len())
}

fn statement_length(text: &str) -> usize {
    let mut at = 0;
    loop {
        match text.as_bytes().get(at) {
            None | Some(b';') => return at,
            Some(b'"') => at += string_length(&text[at..]),
            Some(_) => at += 1,
        }
    }
}

/// Drops the spaces that GNU as drops from operands: all but those between two words.
///
/// This decides where a macro's arguments part, so that `m 1 + 2` has one and `m 1 2` has two.
pub fn squeeze(operands: &str, family: Family) -> String {
    let is_word = |c: char| {
        !c.is_ascii() || is_name_byte(c as u8) || (family == Family::Thumb && "#[]{}".contains(c))
    };
    let (mut out, mut rest) = (String::with_capacity(operands.len()), operands.trim_ascii_start());
    while !rest.is_empty() {
        let length = match rest.starts_with('"') {
            true => string_length(rest),
            false => rest.find([' ', '\t', '"']).unwrap_or(rest.len()),
        };
        out.push_str(&rest[..length]);
        let next = rest[length..].trim_start_matches([' ', '\t']);
        if next.len() < rest.len() - length
            && out.ends_with(|c| is_word(c) || c == '"')
            && next.starts_with(|c| is_word(c) || c == '"' || c == '\\')
        {
            out.push(' ');
        }
        rest = next;
    }
    out
}
