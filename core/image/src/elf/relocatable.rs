//! Reads an ELF object, a `.o` file.

use object::LittleEndian as LE;
use object::elf::{self, SectionHeader32};
use object::read::elf::{Rel, Rela, SectionHeader, Sym};

use super::file::{self, File, damaged};
use super::relocations::{self, Meaning};
use super::{alignment, lines};
use crate::error::{Fallible, Fault};
use crate::object::{Binding, Home, Object, Relocation, Section, Symbol, usual_for_name};
use crate::{SegmentKind, limits};

pub fn read(file: &File, name: &str) -> Fallible<Object> {
    let mut symbols = file.read_symbols()?;
    let (mut sections, mut total_bytes) = (Vec::new(), 0);
    for header in file.sections.iter() {
        sections.push(section(file, header, &mut total_bytes)?);
    }
    let mut paddings = vec![Vec::new(); sections.len()];
    let mut entries_left = file.bytes.len() / size_of::<elf::Rel32<LE>>();
    for header in file.sections.iter() {
        let entries = entries(file, header)?;
        entries_left = entries_left
            .checked_sub(entries.len())
            .ok_or_else(|| damaged("its sections overlap"))?;
        let index = header.info_link(LE).0;
        let Some(section) = sections.get_mut(index).filter(|s| !s.bytes.is_empty()) else {
            continue;
        };
        for entry in entries {
            match add_relocation(file, &entry, section, &mut paddings[index]) {
                // Line tables are not worth refusing a file for.
                Err(_) if section.kind.is_none() => section.bytes.clear(),
                outcome => outcome?,
            }
        }
    }
    alignment::trim(&mut sections, &mut symbols, paddings)?;
    for (section, symbols) in
        sections.iter_mut().zip(file::by_section(&symbols, file.sections.len()))
    {
        section.data = file::data_ranges(symbols.into_iter(), 0..section.bytes.len() as u32);
    }
    let common = place_commons(file, &mut symbols, sections.len())?;
    sections.push(common);
    Ok(Object { name: name.to_owned(), sections, symbols })
}

fn empty_section(name: String, kind: Option<SegmentKind>, zero_filled: bool) -> Section {
    Section {
        name,
        kind,
        zero_filled,
        alignment_bytes: 1,
        bytes: Vec::new(),
        relocations: Vec::new(),
        spans: Vec::new(),
        data: Vec::new(),
    }
}

fn alignment_bytes(value: u32) -> Fallible<u32> {
    let valid = value.count_ones() <= 1 && value <= limits::ALIGNMENT_BYTES;
    valid
        .then_some(value.max(1))
        .ok_or_else(|| Fault::new(format!("an alignment of {value} bytes is not supported")))
}

/// Tables for unwinding are dropped: nothing reads them, and they refer to a run-time library.
fn section(
    file: &File,
    header: &SectionHeader32<LE>,
    total_bytes: &mut usize,
) -> Fallible<Section> {
    let name = file.section_name(header)?;
    let unwinding = [".ARM.exidx", ".ARM.extab", ".eh_frame"].iter().any(|p| name.starts_with(p));
    // GNU as leaves a bare `.section .sdata` without flags, and linker scripts go by its name.
    let (usual_kind, usually_zero) = usual_for_name(&name);
    let by_name = usual_kind.filter(|_| header.sh_flags(LE).0 == 0);
    let kind = file::kind(header).or(by_name).filter(|_| !unwinding);
    let has_lines =
        lines::SECTIONS.contains(&&*name) && !header.sh_flags(LE).contains(elf::SHF_COMPRESSED);
    let mut section =
        empty_section(name, kind, usually_zero || header.sh_type(LE) == elf::SHT_NOBITS);
    if kind.is_some() || has_lines {
        section.alignment_bytes = alignment_bytes(header.sh_addralign(LE))?;
        section.bytes = file.load(header, total_bytes)?;
    }
    Ok(section)
}

struct Entry {
    offset: u32,
    number: elf::RelocationType,
    symbol: usize,
    /// `None` where the relocated bytes hold it.
    addend: Option<i32>,
}

/// The relocations that a section lists, if it is such a list.
fn entries(file: &File, header: &SectionHeader32<LE>) -> Fallible<Vec<Entry>> {
    let implicit =
        header.rel(LE, file.bytes)?.map_or(&[][..], |(list, _)| list).iter().map(|entry| Entry {
            offset: Rel::r_offset(entry, LE),
            number: Rel::r_type(entry, LE),
            symbol: Rel::r_sym(entry, LE) as usize,
            addend: None,
        });
    let explicit =
        header.rela(LE, file.bytes)?.map_or(&[][..], |(list, _)| list).iter().map(|entry| Entry {
            offset: Rela::r_offset(entry, LE),
            number: Rela::r_type(entry, LE, false),
            symbol: Rela::r_sym(entry, LE, false) as usize,
            addend: Some(entry.r_addend(LE)),
        });
    Ok(implicit.chain(explicit).collect())
}

fn add_relocation(
    file: &File,
    entry: &Entry,
    section: &mut Section,
    paddings: &mut Vec<alignment::Padding>,
) -> Fallible {
    let Entry { offset, number, symbol, addend } = *entry;
    let bytes = section.bytes.get(offset as usize..);
    let bytes = bytes.filter(|_| symbol < file.symbols.len().max(1));
    let bytes = bytes.ok_or_else(|| damaged("a relocation is out of bounds"))?;
    match relocations::meaning(file.family, number)? {
        Meaning::Nothing => {}
        Meaning::Padding => {
            paddings.push(alignment::Padding { offset, size_bytes: addend.unwrap_or(0) as u32 })
        }
        Meaning::Relocation(kind) => section.relocations.push(Relocation {
            offset,
            kind,
            symbol: (symbol != 0).then_some(symbol),
            addend: relocations::addend(kind, addend, bytes)?,
            site: None,
        }),
    }
    Ok(())
}

/// Gives common symbols room in a new section, where they act as weak definitions.
fn place_commons(file: &File, symbols: &mut [Symbol], index: usize) -> Fallible<Section> {
    let mut section = empty_section("COMMON".into(), Some(SegmentKind::Data), true);
    let mut size_bytes = 0u32;
    for (symbol, raw) in
        symbols.iter_mut().zip(file.symbols.iter()).filter(|(_, raw)| raw.is_common(LE))
    {
        let alignment_bytes = alignment_bytes(raw.st_value(LE))?;
        section.alignment_bytes = section.alignment_bytes.max(alignment_bytes);
        (symbol.home, symbol.binding) = (Home::Section(index), Binding::Weak);
        symbol.value = size_bytes.checked_next_multiple_of(alignment_bytes).unwrap_or(u32::MAX);
        size_bytes = symbol.value.saturating_add(symbol.size_bytes);
    }
    section.bytes = file::padded(&[], size_bytes, &mut 0)?;
    Ok(section)
}
