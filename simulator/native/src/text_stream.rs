//! Reads a text file of any size as UTF-8, however it was saved. PowerShell's `>` writes UTF-16.

use encoding_rs_io::DecodeReaderBytesBuilder;
use slicescope_image::{Encoding, text_encoding};
use std::fs::File;
use std::io::{self, Cursor, Read};

/// How much of the file decides its encoding.
const START_BYTES: u64 = 1 << 16;

pub struct TextStream {
    /// Until the first read: `tee` writes to none of its pipes before all have been opened.
    unread: Option<File>,
    text: Box<dyn Read>,
}

impl TextStream {
    pub fn new(file: File) -> TextStream {
        TextStream { unread: Some(file), text: Box::new(io::empty()) }
    }
}

fn decode(file: File) -> io::Result<Box<dyn Read>> {
    let mut start = Vec::new();
    (&file).take(START_BYTES).read_to_end(&mut start)?;
    let refuse = |error| io::Error::new(io::ErrorKind::InvalidData, error);
    let encoding = match text_encoding(&start).map_err(refuse)? {
        Encoding::Utf8 => encoding_rs::UTF_8,
        Encoding::Utf16Le => encoding_rs::UTF_16LE,
        Encoding::Utf16Be => encoding_rs::UTF_16BE,
        Encoding::Latin1 => encoding_rs::WINDOWS_1252,
    };
    let has_only_returns = start.contains(&b'\r') && !start.contains(&b'\n');
    let bytes = Cursor::new(start).chain(file);
    let text =
        DecodeReaderBytesBuilder::new().encoding(Some(encoding)).bom_override(true).build(bytes);
    Ok(if has_only_returns { Box::new(ReturnsAsNewlines(text)) } else { Box::new(text) })
}

struct ReturnsAsNewlines<R>(R);

impl<R: Read> Read for ReturnsAsNewlines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        buffer[..length].iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
        Ok(length)
    }
}

impl Read for TextStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(file) = self.unread.take() {
            self.text = decode(file)?;
        }
        self.text.read(buffer)
    }
}
