//! Reads a user's text file, whatever editor saved it.

/// Why some bytes are not text. The message reads on from a file's name and a colon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextError {
    #[error("the file is empty")]
    Empty,
    #[error("the file is binary, not text")]
    Binary,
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

/// The text of a file, with `\n` after every line and no byte order mark.
///
/// UTF-8 and UTF-16 are recognised with or without a mark; other text is taken as Latin-1.
pub fn decode_text(bytes: &[u8]) -> Result<String, TextError> {
    if let Some((_, kind)) = SIGNATURES.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Err(TextError::Foreign(kind));
    }
    let decoded = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        _ if mostly_zero(bytes, 1) => utf16(bytes, u16::from_le_bytes)?,
        _ if mostly_zero(bytes, 0) => utf16(bytes, u16::from_be_bytes)?,
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => match std::str::from_utf8(rest) {
            Ok(text) => text.to_owned(),
            Err(_) => rest.iter().map(|&byte| char::from(byte)).collect(),
        },
    };
    // DOS editors end a file with Ctrl-Z.
    let body = decoded.strip_suffix('\x1a').unwrap_or(&decoded);
    if body.bytes().any(|byte| matches!(byte, 0..=8 | 0x0e..=0x1a | 0x1c..=0x1f)) {
        return Err(TextError::Binary);
    }
    if body.contains("\x1b[") {
        return Err(TextError::ColourCodes);
    }
    if body.trim().is_empty() {
        return Err(TextError::Empty);
    }
    let mut text = body.replace("\r\n", "\n").replace('\r', "\n");
    if !text.ends_with('\n') {
        text.push('\n');
    }
    Ok(text)
}

/// Whether most bytes at even or odd places are zero and none of the others, as in UTF-16 of ASCII.
fn mostly_zero(bytes: &[u8], parity: usize) -> bool {
    let zeros = |parity| bytes.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    bytes.len().is_multiple_of(2) && zeros(parity) * 4 > bytes.len() && zeros(1 - parity) == 0
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, TextError> {
    let (pairs, []) = bytes.as_chunks() else { return Err(TextError::DamagedUtf16) };
    char::decode_utf16(pairs.iter().map(|&pair| unit(pair)))
        .collect::<Result<_, _>>()
        .or(Err(TextError::DamagedUtf16))
}
