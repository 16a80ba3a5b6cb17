//! Text reads the same however it was saved.

use slicescope_image::{TextError, decode_text};

const CLEAN: &str = "@ Müller's é\n\tnop\n\n\tbx lr\n";

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

#[test]
fn every_encoding_gives_the_clean_text() {
    let marked = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
    for bytes in [
        CLEAN.into(),
        CLEAN.trim_end().into(),
        CLEAN.replace('\n', "\r").into(),
        format!("{CLEAN}\x1a").into(),
        marked.clone().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(CLEAN, u16::to_le_bytes),
        utf16(CLEAN, u16::to_be_bytes),
        CLEAN.chars().map(|c| c as u8).collect(),
    ] {
        assert_eq!(decode_text(&bytes).as_deref(), Ok(CLEAN), "{bytes:?}");
    }
}

#[test]
fn what_is_not_text_is_named() {
    for (bytes, error) in [
        (&b""[..], TextError::Empty),
        (b"\xef\xbb\xbf \r\n", TextError::Empty),
        (b"\x00\x20\x70\x47\x01", TextError::Binary),
        (b"\x1f\x8b\x08\x00", TextError::Foreign("compressed with gzip")),
        (b"\x1b[32mnop\x1b[0m", TextError::ColourCodes),
        (b"\xff\xfen\0o\0p", TextError::DamagedUtf16),
    ] {
        assert_eq!(decode_text(bytes), Err(error));
    }
}
