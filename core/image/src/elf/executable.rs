//! Reads a linked ELF executable as an image.

use object::LittleEndian as LE;
use object::elf;
use object::read::elf::{FileHeader, ProgramHeader, SectionHeader, Sym};
use rustc_hash::FxHashSet;
use slicescope_isa::Isa;

use super::file::{self, File, damaged};
use crate::error::{Fallible, Fault};
use crate::object::{Home, Symbol};
use crate::sources::Sources;
use crate::{Built, Image, Segment, SegmentKind, limits};

/// Neighbours of one kind that are no further apart than this become one segment.
const WIDEST_PADDING_BYTES: u64 = 256;

/// Cortex-M3 and M4 chips have their flash below this address, and some have RAM just above it.
const ARM_FLASH_END: u32 = 0x1000_0000;

/// Everything is put at the address that it runs at, so `.data` needs no start-up code.
pub fn read(file: &File) -> Fallible<Built> {
    let mut image = Image::empty(file.isa);
    let symbols = file.read_symbols()?;
    let variables = file.symbols.iter().filter(|symbol| symbol.st_type() == elf::STT_OBJECT);
    let variables: FxHashSet<u32> = variables.map(|symbol| symbol.st_value(LE)).collect();
    let (mut pieces, mut total_bytes) = (Vec::new(), 0);
    for (section, symbols) in
        file.sections.iter().zip(file::by_section(&symbols, file.sections.len()))
    {
        let loaded = section.sh_flags(LE).contains(elf::SHF_ALLOC);
        let Some(kind) = file::kind(section).filter(|_| loaded) else { continue };
        let (address, bytes) = (section.sh_addr(LE), file.load(section, &mut total_bytes)?);
        if kind == SegmentKind::Code {
            let bounds = address..address.saturating_add(bytes.len() as u32);
            image.data_in_code.extend(file::data_ranges(symbols.iter().copied(), bounds));
        }
        let listed = symbols.iter().filter(|symbol| Symbol::is_worth_listing(&symbol.name));
        image.symbols.extend(listed.map(|symbol| symbol.listed_at(symbol.value)));
        let piece = Segment { address, bytes, kind };
        if kind == SegmentKind::Code && section.sh_flags(LE).contains(elf::SHF_WRITE) {
            pieces.extend(separate(piece, &symbols, &variables));
        } else {
            pieces.push(piece);
        }
    }
    // A caller needs `gp`, which GNU ld's usual script puts in no section.
    let global_pointer = |s: &&Symbol| s.home == Home::Absolute && s.name == "__global_pointer$";
    image.symbols.extend(symbols.iter().find(global_pointer).map(|s| s.listed_at(s.value)));
    if pieces.is_empty() {
        pieces = program_segments(file)?;
    }
    image.segments = merge(pieces)?;
    let marked = std::mem::take(&mut image.data_in_code).into_iter();
    let in_code = |at| image.segment_at(at).is_some_and(|s| s.kind == SegmentKind::Code);
    image.data_in_code = marked.filter(|data| in_code(data.start)).collect();
    let mut sources = Sources::default();
    super::lines::read(&|name| file.section_named(name), &mut image, &mut sources);
    image.files = sources.files;
    image.sort();
    let arm_state = file.arm_state_functions(&symbols);
    let notes = misplaced_variables(&image).into_iter().collect();
    Ok(Built { image, notes, from_archives: Vec::new(), arm_state })
}

/// A linker that is given no script puts the variables just after the code.
fn misplaced_variables(image: &Image) -> Option<String> {
    let data = image.segments.iter().find(|segment| segment.kind == SegmentKind::Data)?;
    (matches!(image.isa, Isa::Armv7m | Isa::Armv7em) && data.address < ARM_FLASH_END).then(|| {
        format!(
            "the variables lie at {:#010x}, among the addresses of flash, and are timed as if they \
             were in flash; link with the product's script, or with -Tdata=0x20000000",
            data.address
        )
    })
}

/// Splits a section that is both writable and executable, as `.data` is when functions run from
/// RAM. Data goes from each of `variables` up to the next other symbol, and the rest is code.
fn separate(mut section: Segment, symbols: &[&Symbol], variables: &FxHashSet<u32>) -> Vec<Segment> {
    let named = symbols.iter().filter(|symbol| !symbol.name.starts_with("$d"));
    let offsets = named.filter_map(|symbol| symbol.value.checked_sub(section.address));
    let mut starts: Vec<u32> = offsets.filter(|&at| (at as usize) < section.bytes.len()).collect();
    starts.sort_unstable();
    starts.dedup();
    let mut pieces = Vec::new();
    for &offset in starts.iter().rev() {
        let address = section.address + offset;
        let kind = if variables.contains(&address) { SegmentKind::Data } else { SegmentKind::Code };
        pieces.push(Segment {
            address,
            bytes: section.bytes.drain(offset as usize..).collect(),
            kind,
        });
    }
    pieces.push(section);
    pieces
}

/// For a file whose section headers have been stripped.
fn program_segments(file: &File) -> Fallible<Vec<Segment>> {
    let (mut segments, mut total_bytes) = (Vec::new(), 0);
    let headers = file.header.program_headers(LE, file.bytes)?;
    for header in headers.iter().filter(|header| header.p_type(LE) == elf::PT_LOAD) {
        let stored =
            header.data(LE, file.bytes).map_err(|()| damaged("a segment is incomplete"))?;
        let kind = match header.p_flags(LE) {
            flags if flags.contains(elf::PF_X) => SegmentKind::Code,
            flags if flags.contains(elf::PF_W) => SegmentKind::Data,
            _ => SegmentKind::Constants,
        };
        let bytes = file::padded(stored, header.p_memsz(LE), &mut total_bytes)?;
        segments.push(Segment { address: header.p_vaddr(LE), bytes, kind });
        if segments.len() > limits::ELF_SECTIONS {
            let most = limits::ELF_SECTIONS;
            return Err(Fault::new(format!("the ELF file has more than {most} segments")));
        }
    }
    Ok(segments)
}

fn merge(mut pieces: Vec<Segment>) -> Fallible<Vec<Segment>> {
    let end = |segment: &Segment| u64::from(segment.address) + segment.bytes.len() as u64;
    pieces.retain(|piece| !piece.bytes.is_empty());
    pieces.sort_by_key(|piece| piece.address);
    let mut segments = Vec::<Segment>::new();
    for piece in pieces {
        let start = u64::from(piece.address);
        match segments.last_mut() {
            _ if end(&piece) > u32::MAX.into() => {
                return Err(Fault::new("a section runs up to or past the end of memory"));
            }
            Some(last) if start < end(last) => {
                return Err(Fault::new(format!("two sections overlap at {start:#x}")));
            }
            Some(last) if last.kind == piece.kind && start - end(last) <= WIDEST_PADDING_BYTES => {
                last.bytes.resize((piece.address - last.address) as usize, 0);
                last.bytes.extend(piece.bytes);
            }
            _ => segments.push(piece),
        }
    }
    match segments.len() {
        0 => Err(Fault::new("there is no code or data to load")),
        1..=limits::SEGMENTS => Ok(segments),
        _ => Err(Fault::new(format!(
            "the code and data lie in more than {} separate stretches of memory",
            limits::SEGMENTS
        ))),
    }
}
