//! Bytes as users give them: hex, a file, or drawn from the seed.

use crate::{Error, Host};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use std::io::Read;

/// For one input, and for all of a call's buffers together.
pub(crate) const MAX_DATA_BYTES: u64 = 16 << 20;

pub(crate) fn check_size(what: &str, bytes: u64) -> Result<u32, Error> {
    if bytes > MAX_DATA_BYTES {
        let limit = MAX_DATA_BYTES >> 20;
        return Err(Error::bad_input(format!(
            "{what} is {bytes} bytes, and the limit is {limit} MB"
        )));
    }
    Ok(bytes as u32)
}

pub(crate) fn in_bytes(count: usize) -> String {
    format!("{count} byte{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn cannot_read(path: &str, error: &std::io::Error) -> Error {
    Error::bad_input(format!("cannot read {path}: {error}"))
}

/// The whole file, or one byte more than `max_bytes` of it.
pub(crate) fn read_start(host: &dyn Host, path: &str, max_bytes: u64) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let read = host.open(path).and_then(|file| file.take(max_bytes + 1).read_to_end(&mut bytes));
    read.map_err(|error| cannot_read(path, &error))?;
    bytes.shrink_to_fit();
    Ok(bytes)
}

pub(crate) fn read_file(host: &dyn Host, path: &str, max_bytes: u64) -> Result<Vec<u8>, Error> {
    let bytes = read_start(host, path, max_bytes)?;
    if bytes.len() as u64 > max_bytes {
        return Err(Error::bad_input(format!(
            "{path} is over the limit of {} MB",
            max_bytes >> 20
        )));
    }
    Ok(bytes)
}

/// Hex, or `@path` for a file's bytes. `what` names the value in messages.
pub(crate) fn parse(what: &str, text: &str, host: &dyn Host) -> Result<Vec<u8>, Error> {
    match text.strip_prefix('@') {
        Some(path) => read_file(host, path, MAX_DATA_BYTES),
        None => parse_hex(what, text),
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ':' | '_' | '-' | '\u{feff}' | '\u{200b}')
}

/// Groups of digits in either case, each perhaps after `0x`. A group must be whole bytes, since
/// `0x1 0x2` could mean `0102` or `12`.
pub(crate) fn parse_hex(what: &str, text: &str) -> Result<Vec<u8>, Error> {
    let (mut bytes, mut position) = (Vec::new(), 1);
    for group in text.split(is_separator) {
        let digits = group.strip_prefix("0x").or(group.strip_prefix("0X")).unwrap_or(group);
        let first = position + group.len() - digits.len();
        if let Some((index, bad)) = digits.chars().enumerate().find(|(_, c)| !c.is_ascii_hexdigit())
        {
            let (bad, at) = (bad.escape_debug(), first + index);
            return Err(Error::bad_input(format!("{what} is not hex: `{bad}` at character {at}")));
        }
        bytes.extend(hex::decode(digits).map_err(|_| {
            let count = digits.len();
            Error::bad_input(format!(
                "{what} has an odd number of hex digits ({count}) from character {first}"
            ))
            .with_hint("write two digits for every byte")
        })?);
        position += group.len() + 1;
    }
    check_size(what, bytes.len() as u64)?;
    Ok(bytes)
}

/// Random bytes that depend only on the seed, on which input they are for, and on the run.
#[derive(Clone, Copy)]
pub(crate) struct Draw {
    pub seed: u64,
    /// 0, or 1 for the second run of a comparison.
    pub run: u32,
}

impl Draw {
    fn generator(self, input: usize) -> ChaCha8Rng {
        let mut generator = ChaCha8Rng::seed_from_u64(self.seed);
        generator.set_stream(u64::from(self.run) << 32 | input as u64);
        generator
    }

    pub fn bytes(self, input: usize, length: usize) -> Vec<u8> {
        let mut bytes = vec![0; length];
        self.generator(input).fill_bytes(&mut bytes);
        bytes
    }

    /// Bytes like `old` that differ from it, so that a comparison compares something.
    pub fn other_than(self, input: usize, old: &[u8]) -> Vec<u8> {
        let (mut generator, mut bytes) = (self.generator(input), old.to_vec());
        while bytes == old && !old.is_empty() {
            generator.fill_bytes(&mut bytes);
        }
        bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hex_may_be_spaced_prefixed_and_in_either_case() {
        for text in ["0aFf10", "0x0AFF10", " 0a ff\t10\r\n", "0x0a, 0Xff, 0x10", "0a:ff:10"] {
            assert_eq!(parse_hex("the key", text), Ok(vec![0x0a, 0xff, 0x10]), "{text:?}");
        }
    }

    #[test]
    fn bad_hex_is_named_with_its_place() {
        let message = |text| parse_hex("the key", text).unwrap_err().message;
        assert_eq!(message("0x0a 1g"), "the key is not hex: `g` at character 7");
        assert_eq!(message("0a\u{a0}é0"), "the key is not hex: `é` at character 4");
        assert_eq!(
            message("0x1 0x2"),
            "the key has an odd number of hex digits (1) from character 3"
        );
    }

    #[test]
    fn a_second_secret_never_equals_the_first() {
        let draw = Draw { seed: 0, run: 1 };
        let would_be = draw.bytes(0, 1);
        assert_ne!(draw.other_than(0, &would_be), would_be);
    }
}
