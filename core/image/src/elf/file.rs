//! An ELF file whose header suits the core, with access to its sections and symbols.

use std::ops::Range;

use object::LittleEndian as LE;
use object::elf::{self, FileHeader32, SectionHeader32};
use object::read::elf::{FileHeader, SectionHeader, SectionTable, Sym, SymbolTable};
use slicescope_isa::{Family, Isa};

use crate::error::{Fallible, Fault};
use crate::object::{Binding, Home, Symbol};
use crate::{SegmentKind, limits, link};

pub struct File<'a> {
    pub bytes: &'a [u8],
    pub family: Family,
    pub header: &'a FileHeader32<LE>,
    pub sections: SectionTable<'a, FileHeader32<LE>>,
    pub symbols: SymbolTable<'a, FileHeader32<LE>>,
}

impl From<object::Error> for Fault {
    fn from(error: object::Error) -> Fault {
        damaged(&error.to_string())
    }
}

pub fn damaged(detail: &str) -> Fault {
    Fault::new(format!("the ELF file is cut short or damaged ({detail})"))
}

pub const fn machine(family: Family) -> elf::Machine {
    match family {
        Family::Thumb => elf::EM_ARM,
        Family::RiscV => elf::EM_RISCV,
    }
}

/// Refuses a file for another kind of processor, from the bytes that every ELF class shares.
fn check_identity(bytes: &[u8], isa: Isa) -> Fallible {
    let (Some(&[class, order]), Some(&[low, high])) = (bytes.get(4..6), bytes.get(18..20)) else {
        return Err(damaged("its header is incomplete"));
    };
    let found = elf::Machine(u16::from_le_bytes([low, high]));
    let (what, hint) = match (found, class, order) {
        (.., 2) => ("big-endian".into(), None),
        (elf::EM_RISCV, 2, _) => {
            ("for 64-bit RISC-V".into(), Some("build it with -march=rv32imc -mabi=ilp32"))
        }
        (_, 1, _) if found == machine(isa.family()) => return Ok(()),
        (elf::EM_ARM, 1, _) => ("for Arm".into(), Some("use --core cortex-m3")),
        (elf::EM_RISCV, 1, _) => ("for RISC-V".into(), Some("use --core rv32i or --core e31")),
        (elf::EM_X86_64, ..) => ("for 64-bit x86".into(), Some("build it with a cross compiler")),
        (elf::EM_386, ..) => ("for x86".into(), Some("build it with a cross compiler")),
        (elf::EM_AARCH64, ..) => ("for 64-bit Arm".into(), Some("build it with a cross compiler")),
        (_, 2, _) => ("64-bit".into(), None),
        (_, 1, _) => (format!("for machine number {}", found.0), None),
        _ => return Err(damaged("its class is unknown")),
    };
    let fault = Fault::new(format!("the ELF file is {what}, and this core runs {}", isa.name()));
    Err(Fault { hint: hint.map(String::from), ..fault })
}

impl<'a> File<'a> {
    pub fn parse(bytes: &'a [u8], isa: Isa) -> Fallible<File<'a>> {
        check_identity(bytes, isa)?;
        let header = FileHeader32::<LE>::parse(bytes)?;
        if ![elf::ET_REL, elf::ET_EXEC].contains(&header.e_type(LE)) {
            return Err(Fault::new("the ELF file is neither an object nor a static executable")
                .hint("link it with -static and without -pie"));
        }
        let sections = header.sections(LE, bytes)?;
        let symbols = sections.symbols(LE, bytes, elf::SHT_SYMTAB)?;
        Ok(File { bytes, family: isa.family(), header, sections, symbols })
    }

    pub fn is_relocatable(&self) -> bool {
        self.header.e_type(LE) == elf::ET_REL
    }

    pub fn section_name(&self, section: &SectionHeader32<LE>) -> Fallible<String> {
        name(self.sections.section_name(LE, section)?)
    }

    /// The contents of an uncompressed section, or nothing.
    pub fn section_named(&self, name: &str) -> &'a [u8] {
        let found = self.sections.section_by_name(LE, name.as_bytes()).map(|(_, section)| section);
        let plain = found.filter(|section| !section.sh_flags(LE).contains(elf::SHF_COMPRESSED));
        plain.and_then(|section| section.data(LE, self.bytes).ok()).unwrap_or_default()
    }

    /// The section as it is in memory. Its size is added to `total_bytes`, which has a limit.
    pub fn load(
        &self,
        section: &SectionHeader32<LE>,
        total_bytes: &mut usize,
    ) -> Fallible<Vec<u8>> {
        padded(section.data(LE, self.bytes)?, section.sh_size(LE), total_bytes)
    }

    /// Every symbol, in the file's order. A common symbol comes out as undefined.
    pub fn read_symbols(&self) -> Fallible<Vec<Symbol>> {
        let read = |(index, symbol): (_, &elf::Sym32<LE>)| -> Fallible<Symbol> {
            let home = match self.symbols.symbol_section(LE, symbol, index)? {
                Some(section) => {
                    self.sections.section(section).map(|_| Home::Section(section.0))?
                }
                None if symbol.is_absolute(LE) => Home::Absolute,
                None => Home::Undefined,
            };
            let function = symbol.st_type() == elf::STT_FUNC;
            Ok(Symbol {
                name: name(self.symbols.symbol_name(LE, symbol)?)?,
                home,
                value: symbol.st_value(LE) & !u32::from(function && self.family == Family::Thumb),
                size_bytes: symbol.st_size(LE),
                function,
                binding: match symbol.st_bind() {
                    elf::STB_LOCAL => Binding::Local,
                    elf::STB_WEAK => Binding::Weak,
                    _ => Binding::Global,
                },
                site: None,
            })
        };
        let (mut symbols, mut name_bytes) = (Vec::new(), 0);
        for entry in self.symbols.enumerate() {
            let symbol = read(entry)?;
            name_bytes += symbol.name.len();
            if name_bytes > limits::IMAGE_BYTES {
                return Err(damaged("its names are too long"));
            }
            symbols.push(symbol);
        }
        self.refuse_arm_state(&symbols).map(|()| symbols)
    }

    /// Decoding A32 as Thumb would run, and mean nothing.
    fn refuse_arm_state(&self, symbols: &[Symbol]) -> Fallible {
        let marks =
            |mark: &str| symbols.iter().any(|symbol| symbol.name.split('.').next() == Some(mark));
        if self.family == Family::Thumb && marks("$a") && !marks("$t") {
            let fault = Fault::new("the code is for the Arm state, and a Cortex-M runs only Thumb");
            return Err(fault.hint("build it with -mcpu=cortex-m3 -mthumb"));
        }
        Ok(())
    }
}

fn name(bytes: &[u8]) -> Fallible<String> {
    match bytes.len() {
        ..=limits::ELF_NAME_BYTES => Ok(String::from_utf8_lossy(bytes).into_owned()),
        _ => Err(damaged("a name is too long")),
    }
}

/// `stored`, followed by zeros up to `size_bytes`.
pub fn padded(stored: &[u8], size_bytes: u32, total_bytes: &mut usize) -> Fallible<Vec<u8>> {
    *total_bytes = total_bytes.saturating_add(stored.len().max(size_bytes as usize));
    if *total_bytes > limits::IMAGE_BYTES {
        return Err(link::too_big());
    }
    let mut bytes = stored.to_vec();
    bytes.resize(size_bytes as usize, 0);
    Ok(bytes)
}

/// What a section is loaded as, if it is loaded.
pub fn kind(section: &SectionHeader32<LE>) -> Option<SegmentKind> {
    let flags = section.sh_flags(LE);
    let kinds = [
        (elf::SHF_EXECINSTR, SegmentKind::Code),
        (elf::SHF_WRITE, SegmentKind::Data),
        (elf::SHF_ALLOC, SegmentKind::Constants),
    ];
    let kind = kinds.into_iter().find(|&(flag, _)| flags.contains(flag)).map(|(_, kind)| kind);
    kind.filter(|_| !flags.contains(elf::SHF_TLS))
}

/// The parts of `bounds`, within one section, that its mapping symbols mark as data.
pub fn data_ranges<'a>(
    symbols: impl Iterator<Item = &'a Symbol>,
    bounds: Range<u32>,
) -> Vec<Range<u32>> {
    let mut marks: Vec<_> = symbols
        .filter(|symbol| Symbol::is_mapping(&symbol.name) && bounds.contains(&symbol.value))
        .map(|symbol| (symbol.value, symbol.name.starts_with("$d")))
        .collect();
    marks.sort_by_key(|&(start, _)| start);
    marks.dedup_by_key(|&mut (_, is_data)| is_data);
    let ends = marks.iter().skip(1).map(|&(start, _)| start).chain([bounds.end]);
    let ranges = marks.iter().zip(ends).filter(|&(&(start, is_data), end)| is_data && start < end);
    ranges.map(|(&(start, _), end)| start..end).collect()
}

/// The symbols of each section, by the section's index.
pub fn by_section(symbols: &[Symbol], sections: usize) -> Vec<Vec<&Symbol>> {
    let mut groups = vec![Vec::new(); sections];
    for symbol in symbols {
        if let Home::Section(index) = symbol.home {
            groups[index].push(symbol);
        }
    }
    groups
}
