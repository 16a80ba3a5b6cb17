//! JSON that is safe to show: what a terminal would obey is written as `\u` escapes.

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use slicescope_api::is_printable;
use std::io::{self, Write};

/// JSON itself asks for escapes only below U+0020.
struct Escaping;

impl Formatter for Escaping {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.bytes().all(|byte| byte < 0x7f) {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|c| match is_printable(c) {
            true => write!(out, "{c}"),
            false => write!(out, "\\u{:04x}", u32::from(c)),
        })
    }
}

pub fn print_json(value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    value.serialize(&mut Serializer::with_formatter(&mut *out, Escaping))?;
    writeln!(out)
}
