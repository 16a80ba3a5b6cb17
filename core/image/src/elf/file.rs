//! An ELF file whose header suits the core, with access to its sections and symbols.

use std::ops::Range;

use object::LittleEndian as LE;
use object::elf::{self, FileHeader32, SectionHeader32};
use object::read::elf::{FileHeader, SectionHeader, SectionTable, Sym, SymbolTable};
use slicescope_isa::{Family, Isa};

use crate::error::{Fallible, Fault};
use crate::input::no_machine_code;
use crate::object::{Binding, Home, Symbol};
use crate::{SegmentKind, Toolchain, limits, link};

/// Names may overlap in their table. This bounds how far that can multiply a file's size.
const MOST_SHARERS_OF_A_NAME: usize = 16;

pub struct File<'a> {
    pub bytes: &'a [u8],
    pub isa: Isa,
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
    let rebuild = format!("build it with `{}`", Toolchain::plain(isa).command());
    let (what, hint) = match (found, class, order) {
        (.., 2) => ("big-endian".into(), &*rebuild),
        (elf::EM_RISCV, 2, _) => {
            ("for 64-bit RISC-V".into(), "build it with -march=rv32imc -mabi=ilp32")
        }
        (_, 1, _) if found == machine(isa.family()) => return Ok(()),
        (elf::EM_ARM, 1, _) => {
            ("for Arm".into(), "use --core cortex-m0plus, cortex-m3 or cortex-m4")
        }
        (elf::EM_RISCV, 1, _) => ("for RISC-V".into(), "use --core rv32i or --core e31"),
        (elf::EM_X86_64, ..) => ("for 64-bit x86".into(), &*rebuild),
        (elf::EM_386, ..) => ("for x86".into(), &*rebuild),
        (elf::EM_AARCH64, ..) => ("for 64-bit Arm".into(), &*rebuild),
        (_, 2, _) => ("64-bit".into(), &*rebuild),
        (_, 1, _) => (format!("for machine number {}", found.0), &*rebuild),
        _ => return Err(damaged("its class is unknown")),
    };
    let fault = Fault::new(format!("the ELF file is {what}, and this core runs {}", isa.name()));
    Err(fault.hint(hint))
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
        let file = File { bytes, isa, header, sections, symbols };
        file.check_tables().map(|()| file)
    }

    /// An entry takes several times the room in memory that it does in the file, and any number of
    /// sections may share one long name.
    fn check_tables(&self) -> Fallible {
        for (what, count, most) in [
            ("sections", self.sections.len(), limits::ELF_SECTIONS),
            ("symbols", self.symbols.len(), limits::SYMBOLS),
        ] {
            if count > most {
                return Err(Fault::new(format!("the ELF file has more than {most} {what}")));
            }
        }
        let mut name_bytes = 0;
        for section in self.sections.iter() {
            name_bytes += self.sections.section_name(LE, section)?.len();
            if name_bytes > limits::IMAGE_BYTES.min(self.bytes.len() * MOST_SHARERS_OF_A_NAME) {
                return Err(damaged("its names are too long"));
            }
        }
        Ok(())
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

    /// The names of the definitions that other files can use.
    pub fn exported_names(&self) -> Fallible<Vec<&'a str>> {
        let (mut names, mut name_bytes) = (Vec::new(), 0);
        for symbol in self.symbols.iter().filter(|s| !s.is_local() && !s.is_undefined(LE)) {
            let name = self.symbols.symbol_name(LE, symbol)?;
            name_bytes += name.len();
            if name_bytes > self.bytes.len() * MOST_SHARERS_OF_A_NAME {
                return Err(damaged("its names are too long"));
            }
            refuse_lto(name)?;
            names.extend(str::from_utf8(name));
        }
        Ok(names)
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
                value: symbol.st_value(LE)
                    & !u32::from(function && self.isa.family() == Family::Thumb),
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
            refuse_lto(symbol.name.as_bytes())?;
            name_bytes += symbol.name.len();
            if name_bytes > limits::IMAGE_BYTES {
                return Err(damaged("its names are too long"));
            }
            symbols.push(symbol);
        }
        if self.isa.family() == Family::Thumb && marks(&symbols, "$a") && !marks(&symbols, "$t") {
            return Err(self.arm_state("the code"));
        }
        Ok(symbols)
    }

    /// Those of `symbols`, as [`File::read_symbols`] gave them, that are Arm-state functions.
    pub fn arm_state_functions(&self, symbols: &[Symbol]) -> Vec<String> {
        if self.isa.family() != Family::Thumb || !marks(symbols, "$a") {
            return Vec::new();
        }
        let functions = symbols.iter().zip(self.symbols.iter()).filter(|(symbol, raw)| {
            symbol.function && matches!(symbol.home, Home::Section(_)) && raw.st_value(LE) & 1 == 0
        });
        functions.map(|(symbol, _)| symbol.name.clone()).collect()
    }

    /// Decoding A32 as Thumb would run, and mean nothing.
    pub fn arm_state(&self, what: &str) -> Fault {
        Fault::new(format!("{what} is for the Arm state, and a Cortex-M runs only Thumb"))
            .hint(format!("build it with {}", Toolchain::plain(self.isa).flags.join(" ")))
    }
}

/// Whether one of `symbols` is the mapping symbol `mark`.
fn marks(symbols: &[Symbol], mark: &str) -> bool {
    symbols.iter().any(|symbol| symbol.name.split('.').next() == Some(mark))
}

/// GCC marks an object that has no code beside its intermediate form with this symbol.
fn refuse_lto(symbol: &[u8]) -> Fallible {
    if symbol == b"__gnu_lto_slim" { Err(no_machine_code("GCC's bytecode")) } else { Ok(()) }
}

fn name(bytes: &[u8]) -> Fallible<String> {
    match bytes.len() {
        ..=limits::NAME_BYTES => Ok(String::from_utf8_lossy(bytes).into_owned()),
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
