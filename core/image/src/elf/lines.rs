//! Reads DWARF line tables.

use gimli::{
    AttributeValue, DebugLine, DebugLineOffset, EndianSlice, LineProgramHeader, LittleEndian,
    Section,
};
use rustc_hash::FxHashMap;

use crate::sources::Sources;
use crate::{Image, LineSpan, Location, limits};

type Bytes<'a> = EndianSlice<'a, LittleEndian>;

/// The contents of a section by its name, or nothing.
type Sections<'a, 'data> = &'a dyn Fn(&str) -> &'data [u8];

/// The sections that line tables need.
pub const SECTIONS: [&str; 3] = [".debug_line", ".debug_line_str", ".debug_str"];

const MAX_HEADER_BYTES: u32 = 1 << 20;

/// Adds the lines of whatever `image` has loaded.
///
/// A program runs just as well without them, so a damaged table only ends the reading.
pub fn read(sections: Sections, image: &mut Image, sources: &mut Sources) {
    let [tables, line_strings, strings] = SECTIONS.map(sections);
    if tables.is_empty() {
        return;
    }
    let tables = DebugLine::new(&tables[..tables.len().min(limits::IMAGE_BYTES)], LittleEndian);
    // A linker moves the lines of the code that it discards to zero, where flash may start.
    let function_at_zero = image.segment_at(0).is_some()
        && image.symbols.iter().any(|symbol| symbol.address == 0 && symbol.function);
    let mut offset = 0;
    while has_modest_header(tables.reader().get(offset..).unwrap_or_default())
        && let Ok(program) = tables.program(DebugLineOffset(offset), 4, None, None)
    {
        let header = program.header();
        offset += header.unit_length() + usize::from(header.format().initial_length_size());
        let mut files = FxHashMap::default();
        let (mut rows, mut open) = (program.rows(), None::<(u32, u64, u32)>);
        let mut discarded = None;
        while let Ok(Some((header, row))) = rows.next_row() {
            if image.lines.len() >= limits::ELF_LINES {
                return;
            }
            let end = row.address() as u32;
            let skipped = *discarded.get_or_insert(end == 0 && !function_at_zero);
            if let Some((address, file, line)) = open.filter(|&(start, ..)| start < end)
                && !skipped
                && image.segment_at(address).is_some()
                && let Some(file) = *files.entry(file).or_insert_with(|| {
                    let room = sources.files.len() < limits::ELF_SOURCE_FILES;
                    room.then(|| file_name(header, file, [line_strings, strings]))?
                        .map(|name| sources.add(&name, None))
                })
            {
                let (size_bytes, location) = (end - address, Location { file, line });
                image.lines.push(LineSpan {
                    address,
                    size_bytes,
                    location,
                    invocations: Vec::new(),
                });
            }
            let line = row.line().and_then(|line| u32::try_from(line.get()).ok());
            open = line.filter(|_| !row.end_sequence()).map(|line| (end, row.file_index(), line));
            discarded = discarded.filter(|_| !row.end_sequence());
        }
    }
}

/// Whether the table's header is short enough to parse. Each file that it lists takes a hundred
/// bytes of memory, and as little as one of the header.
fn has_modest_header(table: &[u8]) -> bool {
    // The length of the table, or a mark and the length in 64 bits; the version; in DWARF 5, two sizes.
    let version_at = if table.starts_with(&[0xff; 4]) { 12 } else { 4 };
    let length_at = version_at + if table.get(version_at) >= Some(&5) { 4 } else { 2 };
    let length = table.get(length_at..).and_then(<[u8]>::first_chunk).copied();
    length.is_some_and(|length| u32::from_le_bytes(length) <= MAX_HEADER_BYTES)
}

/// The name as the compiler was given it, so without the folder that the compiler ran in.
fn file_name(
    header: &LineProgramHeader<Bytes>,
    index: u64,
    [line_strings, strings]: [&[u8]; 2],
) -> Option<String> {
    let text = |value| {
        let bytes = match value {
            AttributeValue::String(bytes) => Bytes::slice(&bytes),
            AttributeValue::DebugLineStrRef(offset) => line_strings.get(offset.0..)?,
            AttributeValue::DebugStrRef(offset) => strings.get(offset.0..)?,
            _ => return None,
        };
        let bytes = &bytes[..bytes.len().min(limits::NAME_BYTES)];
        Some(String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next()?).into_owned())
    };
    let file = header.file(index)?;
    let name = text(file.path_name())?;
    let relative = file.directory_index() != 0 && !name.starts_with('/');
    match file.directory(header).filter(|_| relative).and_then(text) {
        Some(folder) if folder != "." => Some(format!("{folder}/{name}")),
        _ => Some(name),
    }
}
