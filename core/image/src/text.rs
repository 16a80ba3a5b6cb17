//! Reads a user's text file, whatever editor saved it.

use std::borrow::Cow;

/// Why some bytes are not text. The message reads on from a file's name and a colon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextError {
    #[error("the file is empty")]
    Empty,
    #[error("the file is binary, not text")]
    Binary,
    #[error("line {line} holds the control character {byte:#04x}, which is not text")]
    StrayControl { line: usize, byte: u8 },
    #[error("the file is {0}, not text")]
    Foreign(&'static str),
    #[error("the file is UTF-16 text that is cut short or damaged")]
    DamagedUtf16,
    #[error("the file holds a terminal's colour codes")]
    ColourCodes,
}

const SIGNATURES: [(&[u8], &str); 8] = [
    (b"\x7fELF", "an ELF file"),
    (b"!<arch>\n", "an archive of objects"),
    (b"\x1f\x8b", "compressed with gzip"),
    (b"PK\x03\x04", "a zip archive"),
    (b"%PDF-", "a PDF document"),
    (b"\x89PNG", "a PNG picture"),
    (b"{\\rtf", "an RTF document"),
    (b"\xcf\xfa\xed\xfe", "a Mach-O program"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
    Latin1,
}

/// How the text that begins with `start` is encoded. `start` may end within a character.
///
/// UTF-8 and UTF-16 are recognised with or without a mark; other text is taken as Latin-1.
pub fn text_encoding(start: &[u8]) -> Result<Encoding, TextError> {
    if let Some((_, kind)) = SIGNATURES.iter().find(|(magic, _)| start.starts_with(magic)) {
        return Err(TextError::Foreign(kind));
    }
    let (encoding, unit): (_, fn([u8; 2]) -> u16) = match start {
        [0xff, 0xfe, ..] => (Encoding::Utf16Le, u16::from_le_bytes),
        [0xfe, 0xff, ..] => (Encoding::Utf16Be, u16::from_be_bytes),
        _ if has_high_bytes_at(start, 1) => (Encoding::Utf16Le, u16::from_le_bytes),
        _ if has_high_bytes_at(start, 0) => (Encoding::Utf16Be, u16::from_be_bytes),
        _ if start.iter().any(|&byte| is_binary(byte.into())) => return Err(not_text(start)),
        _ if str::from_utf8(start).is_err_and(|error| error.error_len().is_some()) => {
            return Ok(Encoding::Latin1);
        }
        _ => return Ok(Encoding::Utf8),
    };
    match start.as_chunks().0.iter().any(|&pair| is_binary(unit(pair))) {
        true => Err(TextError::Binary),
        false => Ok(encoding),
    }
}

/// The text of a file, with `\n` after every line and no byte order mark.
pub fn decode_text(bytes: &[u8]) -> Result<String, TextError> {
    let decoded = match text_encoding(bytes)? {
        Encoding::Utf16Le => utf16(bytes, u16::from_le_bytes)?,
        Encoding::Utf16Be => utf16(bytes, u16::from_be_bytes)?,
        // Line by line, as two editors may have had their turn at one file.
        Encoding::Utf8 | Encoding::Latin1 => {
            bytes.split_inclusive(|&byte| byte == b'\n').map(utf8_or_latin1).collect()
        }
    };
    // DOS editors end a file with Ctrl-Z.
    let body = decoded.strip_suffix('\x1a').unwrap_or(&decoded);
    if body.contains('\x1a') {
        return Err(TextError::Binary);
    }
    if body.contains("\x1b[") {
        return Err(TextError::ColourCodes);
    }
    // A line end that was converted twice is still one.
    let body = body.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    // Files that were joined keep their marks.
    let lines = body.lines().flat_map(|line| [line.trim_start_matches('\u{feff}'), "\n"]);
    Some(lines.collect::<String>()).filter(|text| !text.trim().is_empty()).ok_or(TextError::Empty)
}

/// Whether no editor would write this byte or UTF-16 unit.
fn is_binary(unit: u16) -> bool {
    matches!(unit, 0..=8 | 0x0e..=0x19 | 0x1c..=0x1f)
}

/// One control in a hundred bytes is an accident in a text. Random bytes have ten.
fn not_text(bytes: &[u8]) -> TextError {
    let mut controls = (0..bytes.len()).filter(|&at| is_binary(bytes[at].into()));
    match controls.next().filter(|_| (1 + controls.count()) * 100 <= bytes.len()) {
        Some(at) => {
            let line = bytes[..at].split(|&byte| byte == b'\n').count();
            TextError::StrayControl { line, byte: bytes[at] }
        }
        None => TextError::Binary,
    }
}

/// Whether the bytes at even or odd places are the high ones of UTF-16 that has much ASCII in it.
/// Zeros elsewhere prove nothing: the low byte of U+2500, which rules off comments, is one.
fn has_high_bytes_at(bytes: &[u8], parity: usize) -> bool {
    let (pairs, []) = bytes.as_chunks::<2>() else { return false };
    let is_ascii = |pair: &&[u8; 2], high: usize| {
        pair[high] == 0 && matches!(pair[1 - high], b'\t' | b'\n' | b'\r' | b' '..=b'~')
    };
    let ascii = |high| pairs.iter().filter(|pair| is_ascii(pair, high)).count();
    let has_line_end =
        |high: usize| pairs.iter().any(|pair| pair[high] == 0 && pair[1 - high] == b'\n');
    ascii(parity) * 4 > pairs.len()
        && !has_line_end(1 - parity)
        && (has_line_end(parity) || ascii(parity) > ascii(1 - parity))
}

fn utf8_or_latin1(line: &[u8]) -> Cow<'_, str> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    str::from_utf8(line)
        .map_or_else(|_| line.iter().map(|&byte| char::from(byte)).collect(), Cow::from)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, TextError> {
    let (pairs, []) = bytes.as_chunks() else { return Err(TextError::DamagedUtf16) };
    char::decode_utf16(pairs.iter().map(|&pair| unit(pair)))
        .collect::<Result<_, _>>()
        .or(Err(TextError::DamagedUtf16))
}
