//! Reads an ELF object, a `.o` file.

use object::LittleEndian as LE;
use object::elf::{self, SectionHeader32};
use object::read::elf::{Rel, Rela, SectionHeader, Sym};
use rustc_hash::FxHashSet;
use slicescope_isa::Family;

use super::file::{self, File, damaged};
use super::relocations::{self, Meaning};
use super::{alignment, lines};
use crate::error::{Fallible, Fault};
use crate::object::{Binding, Home, Object, Relocation, Section, Symbol, usual_for_name};
use crate::{SegmentKind, limits, link};

pub struct Relocatable {
    pub object: Object,
    /// Whether it has RISC-V instructions that a relaxing linker may shorten.
    pub relaxable: bool,
}

/// A COMDAT group whose signature is in `groups` is left out, and the others are added to it.
pub fn read(file: &File, name: &str, groups: &mut FxHashSet<String>) -> Fallible<Relocatable> {
    let mut symbols = file.read_symbols()?;
    if let Some(function) = file.arm_state_functions(&symbols).first() {
        return Err(file.arm_state(&format!("`{function}`")));
    }
    let (mut sections, mut total_bytes) = (Vec::new(), 0);
    for header in file.sections.iter() {
        sections.push(section(file, header, &mut total_bytes)?);
    }
    drop_repeated_groups(file, groups, &mut sections, &mut symbols)?;
    let (mut paddings, mut relaxable) = (vec![Vec::new(); sections.len()], false);
    let mut entries_left = file.bytes.len() / size_of::<elf::Rel32<LE>>();
    let mut kept = 0;
    for header in file.sections.iter() {
        let entries = entries(file, header)?;
        let (count, _) = entries.size_hint();
        entries_left =
            entries_left.checked_sub(count).ok_or_else(|| damaged("its sections overlap"))?;
        let index = header.info_link(LE).0;
        let Some(section) = sections.get_mut(index).filter(|s| !s.bytes.is_empty()) else {
            continue;
        };
        kept += count;
        if kept > limits::BUILD_ENTRIES {
            return Err(link::too_many_entries());
        }
        for entry in entries {
            relaxable |= file.isa.family() == Family::RiscV && entry.number == elf::R_RISCV_RELAX;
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
    Ok(Relocatable { object: Object { name: name.to_owned(), sections, symbols }, relaxable })
}

/// What a dropped group defined becomes a reference to the copy that is kept.
fn drop_repeated_groups(
    file: &File,
    groups: &mut FxHashSet<String>,
    sections: &mut [Section],
    symbols: &mut [Symbol],
) -> Fallible {
    let (mut dropped, mut members_left) = (vec![false; sections.len()], sections.len());
    let malformed = || damaged("a section group is malformed");
    for header in file.sections.iter() {
        let Some((flags, members)) = header.group(LE, file.bytes)? else { continue };
        members_left = members_left.checked_sub(members.len()).ok_or_else(malformed)?;
        let signature = match symbols.get(header.sh_info(LE) as usize).ok_or_else(malformed)? {
            Symbol { name, home: Home::Section(index), .. } if name.is_empty() => {
                &sections[*index].name
            }
            symbol => &symbol.name,
        };
        if flags.contains(elf::GRP_COMDAT) && !groups.insert(signature.clone()) {
            for member in members {
                *dropped.get_mut(member.get(LE) as usize).ok_or_else(malformed)? = true;
            }
        }
    }
    for (section, _) in sections.iter_mut().zip(&dropped).filter(|(_, dropped)| **dropped) {
        (section.kind, section.bytes) = (None, Vec::new());
    }
    for symbol in symbols.iter_mut().filter(|symbol| symbol.binding != Binding::Local) {
        if matches!(symbol.home, Home::Section(index) if dropped[index]) {
            symbol.home = Home::Undefined;
        }
    }
    Ok(())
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
fn entries<'a>(
    file: &File<'a>,
    header: &SectionHeader32<LE>,
) -> Fallible<impl Iterator<Item = Entry> + use<'a>> {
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
    Ok(implicit.chain(explicit))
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
    match relocations::meaning(file.isa.family(), number)? {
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

/// Gives common symbols room in a new section.
fn place_commons(file: &File, symbols: &mut [Symbol], index: usize) -> Fallible<Section> {
    let mut section = empty_section("COMMON".into(), Some(SegmentKind::Data), true);
    let mut size_bytes = 0u32;
    for (symbol, raw) in
        symbols.iter_mut().zip(file.symbols.iter()).filter(|(_, raw)| raw.is_common(LE))
    {
        let alignment_bytes = alignment_bytes(raw.st_value(LE))?;
        section.alignment_bytes = section.alignment_bytes.max(alignment_bytes);
        (symbol.home, symbol.binding) = (Home::Section(index), Binding::Common);
        symbol.value = size_bytes.checked_next_multiple_of(alignment_bytes).unwrap_or(u32::MAX);
        size_bytes = symbol.value.saturating_add(symbol.size_bytes);
    }
    section.bytes = file::padded(&[], size_bytes, &mut 0)?;
    Ok(section)
}
