//! Reads the words, punctuation and strings of one statement.

use crate::error::{Fallible, Fault};
use crate::limits;

/// A table, because every byte of every expanded statement is looked up.
const NAME_BYTES: [bool; 256] = {
    let (mut table, mut byte) = ([true; 256], 0u8);
    while byte.is_ascii() {
        table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$');
        byte += 1;
    }
    table
};

pub fn is_name_byte(byte: u8) -> bool {
    NAME_BYTES[usize::from(byte)]
}

/// The length of the run of name characters at the start of `text`.
pub fn name_length(text: &str) -> usize {
    text.bytes().position(|byte| !is_name_byte(byte)).unwrap_or(text.len())
}

/// A place in a statement. It never rests on a space.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Cursor<'a> {
        let mut cursor = Cursor { text, at: 0 };
        cursor.advance(0);
        cursor
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    pub fn is_at_end(&self) -> bool {
        self.at == self.text.len()
    }

    pub fn advance(&mut self, bytes: usize) {
        self.at += bytes;
        while matches!(self.peek(), Some(b' ' | b'\t')) {
            self.at += 1;
        }
    }

    pub fn take_rest(&mut self) -> &'a str {
        let rest = self.rest();
        self.advance(rest.len());
        rest
    }

    pub fn eat(&mut self, punctuation: &str) -> bool {
        let found = self.rest().starts_with(punctuation);
        if found {
            self.advance(punctuation.len());
        }
        found
    }

    pub fn expect(&mut self, punctuation: &str) -> Fallible {
        if self.eat(punctuation) { Ok(()) } else { Err(self.expected(&format!("`{punctuation}`"))) }
    }

    pub fn expect_end(&self) -> Fallible {
        if self.is_at_end() {
            return Ok(());
        }
        let message = format!("unexpected `{}` after the operands", self.token());
        Err(Fault::new(message).at(self.at, self.token()))
    }

    /// The name or number here, which may be empty.
    pub fn peek_word(&self) -> &'a str {
        &self.rest()[..name_length(self.rest())]
    }

    pub fn word(&mut self) -> &'a str {
        let word = self.peek_word();
        self.advance(word.len());
        word
    }

    /// Takes the word here if `meaning` knows it.
    pub fn word_as<T>(&mut self, meaning: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let word = self.peek_word();
        meaning(word).inspect(|_| self.advance(word.len()))
    }

    pub fn name(&mut self) -> Fallible<&'a str> {
        let is_name = |word: &&str| word.starts_with(|c: char| !c.is_ascii_digit());
        if self.peek_word().len() > limits::NAME_BYTES {
            return Err(Fault::new(format!(
                "this name is longer than {} bytes",
                limits::NAME_BYTES
            )));
        }
        self.word_as(|word| Some(word).filter(is_name)).ok_or_else(|| self.expected("a name"))
    }

    /// The bytes of a quoted string, with its escapes worked out.
    pub fn string(&mut self) -> Fallible<Vec<u8>> {
        if self.peek() != Some(b'"') {
            return Err(self.expected("a string in double quotes"));
        }
        let (text, mut at, mut bytes) = (self.rest().as_bytes(), 1, Vec::new());
        loop {
            match text[at..] {
                [] | [b'\\'] => return Err(self.blame(Fault::new("this string is never closed"))),
                [b'"', ..] => break,
                [b'\\', ref escape @ ..] => {
                    let (byte, length) = unescape(escape);
                    bytes.push(byte);
                    at += 1 + length;
                }
                [byte, ..] => {
                    bytes.push(byte);
                    at += 1;
                }
            }
        }
        self.advance(at + 1);
        Ok(bytes)
    }

    pub fn text_string(&mut self) -> Fallible<String> {
        Ok(String::from_utf8_lossy(&self.string()?).into_owned())
    }

    fn token(&self) -> &'a str {
        let rest = self.rest();
        &rest[..name_length(rest).max(rest.chars().next().map_or(0, char::len_utf8))]
    }

    /// Points `fault` at the token here.
    pub fn blame(&self, fault: Fault) -> Fault {
        fault.at(self.at, self.token())
    }

    /// Points `fault` at what has been read since `start`, unless it points somewhere already.
    pub fn blame_since(&self, start: Cursor, fault: Fault) -> Fault {
        match fault.culprit {
            Some(_) => fault,
            None => fault.at(start.at, self.text[start.at..self.at].trim_end()),
        }
    }

    pub fn expected(&self, what: &str) -> Fault {
        self.blame(Fault::new(match self.token() {
            "" => format!("expected {what}, but the statement ends"),
            token => format!("expected {what}, found `{token}`"),
        }))
    }
}

/// The byte that an escape stands for, and the escape's length after its backslash.
fn unescape(escape: &[u8]) -> (u8, usize) {
    let number = |digits: &[u8], radix: u8, limit: usize, digit_radix: u32| {
        let values = digits.iter().take(limit).map_while(|&d| char::from(d).to_digit(digit_radix));
        values.fold((0u8, 0), |(sum, count), digit| {
            (sum.wrapping_mul(radix).wrapping_add(digit as u8), count + 1)
        })
    };
    match escape[0] {
        // GNU as lets 8 and 9 pass as octal digits.
        b'0'..=b'9' => number(escape, 8, 3, 10),
        b'x' | b'X' => {
            let (byte, length) = number(&escape[1..], 16, usize::MAX, 16);
            (byte, length + 1)
        }
        b'v' => (0x0b, 1),
        letter => (control_character(letter), 1),
    }
}

/// What `\letter` means in both strings and character constants.
pub fn control_character(letter: u8) -> u8 {
    match letter {
        b'b' => 0x08,
        b'f' => 0x0c,
        b'n' => b'\n',
        b'r' => b'\r',
        b't' => b'\t',
        other => other,
    }
}
