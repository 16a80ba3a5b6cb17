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
        CLEAN.replace('\n', "\r\r\n").into(),
        format!("\u{feff}{}", CLEAN.replace("\tbx", "\u{feff}\tbx")).into(),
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
fn utf16_needs_no_mark_whatever_its_comments_hold() {
    let ruled = format!("@ {}\n\tnop\n\tbx lr\n", "─".repeat(30));
    for text in [&ruled, "@ Ā\n\tnop\n", "@ 第一轮的密钥加法和字节代换\n\tnop\n"] {
        for unit in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(decode_text(&utf16(text, unit)).as_deref(), Ok(text));
        }
    }
}

#[test]
fn a_line_in_latin_1_leaves_the_others_in_utf_8() {
    let mixed = [b"@ M\xfcller\n", "#include \"clé.inc\"\n".as_bytes()].concat();
    assert_eq!(decode_text(&mixed).as_deref(), Ok("@ Müller\n#include \"clé.inc\"\n"));
}

#[test]
fn what_is_not_text_is_named() {
    for (bytes, error) in [
        (&b""[..], TextError::Empty),
        (b"\xef\xbb\xbf \r\n", TextError::Empty),
        (b"\x00\x20\x70\x47\x01", TextError::Binary),
        (
            format!("{}nop\0\n", "\tnop\n".repeat(30)).as_bytes(),
            TextError::StrayControl { line: 31, byte: 0 },
        ),
        (b"\x1f\x8b\x08\x00", TextError::Foreign("compressed with gzip")),
        (b"\x1b[32mnop\x1b[0m", TextError::ColourCodes),
        (b"\xff\xfen\0o\0p", TextError::DamagedUtf16),
    ] {
        assert_eq!(decode_text(bytes), Err(error));
    }
}
