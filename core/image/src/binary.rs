//! Writes an image as flat bytes, for a flash programmer.

use crate::{Error, Image, SegmentKind, limits};

/// The image from its lowest address to its highest, with zeros between segments.
///
/// Data that starts as zeros is left out. Other data is refused if it lies far from the code.
pub fn write_bin(image: &Image) -> Result<Vec<u8>, Error> {
    let mut stored = image.segments.iter().peekable();
    let start = stored.peek().map_or(0, |first| first.address);
    let mut bytes = Vec::new();
    for segment in stored {
        if segment.kind == SegmentKind::Data && segment.bytes.iter().all(|&byte| byte == 0) {
            continue;
        }
        let offset = segment.address.wrapping_sub(start) as usize;
        if offset > limits::IMAGE_BYTES {
            let far = segment.address;
            let message =
                format!("a flat binary cannot hold bytes at both {start:#x} and {far:#x}");
            let hint = "write an `.elf` file, or move constant tables from `.data` to `.rodata`";
            return Err(Error { hint: Some(hint.into()), ..Error::new(message) });
        }
        bytes.resize(offset, 0);
        bytes.extend(&segment.bytes);
    }
    Ok(bytes)
}
