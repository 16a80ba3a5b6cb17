//! The Thumb target: its state between statements, and its directives.

mod arithmetic;
mod control;
mod instruction;
mod memory;
mod mnemonics;
mod operands;
mod pool;
mod reach;

use rustc_hash::FxHashMap;
use slicescope_isa::Reg;
use slicescope_isa::thumb::ItState;

use super::Target;
use super::cursor::Cursor;
use super::section::{Content, Fill};
use super::symbols::SymbolId;
use super::unit::Unit;
use crate::error::{Fallible, Fault};
use crate::object;
use crate::sources::Site;
pub use reach::Reach;

#[derive(Default)]
pub struct Thumb {
    unified: bool,
    /// The source has named an ARMv6-M core, for which GNU as picks no 32-bit encodings.
    baseline: bool,
    it: ItState,
    it_site: Option<Site>,
    aliases: FxHashMap<String, Reg>,
    next_label_is_function: bool,
    pools: pool::Pools,
}

/// Build attributes and unwinding notes, none of which is loaded.
const IGNORED: [&str; 15] = [
    ".thumb",
    ".force_thumb",
    ".arch_extension",
    ".cantunwind",
    ".eabi_attribute",
    ".fnend",
    ".fnstart",
    ".fpu",
    ".movsp",
    ".object_arch",
    ".pad",
    ".personalityindex",
    ".save",
    ".setfp",
    ".vsave",
];

/// Whether `name` is an instruction or directive of this target.
pub fn knows(name: &str) -> bool {
    mnemonics::parse(name).is_some()
        || IGNORED.contains(&name)
        || [".syntax", ".cpu", ".arch", ".code", ".thumb_func", ".ltorg"].contains(&name)
}

impl Target for Thumb {
    fn instruction(
        &mut self,
        name: &str,
        cursor: &mut Cursor,
        unit: &mut Unit,
    ) -> Option<Fallible> {
        let mnemonic = mnemonics::parse(name)?;
        if !self.unified {
            let fault =
                Fault::new("without `.syntax unified`, GNU as reads the old divided syntax");
            return Some(Err(fault.hint("put `.syntax unified` at the top of the file")));
        }
        Some(instruction::assemble(self, mnemonic, cursor, unit))
    }

    fn directive(&mut self, name: &str, cursor: &mut Cursor, unit: &mut Unit) -> Option<Fallible> {
        let only_thumb = || Fault::new("a Cortex-M core runs only Thumb code, not the Arm state");
        Some(match name {
            ".syntax" => self.syntax(cursor),
            ".cpu" | ".arch" => self.architecture(cursor, unit),
            ".arm" => Err(only_thumb()),
            ".code" => unit.constant(cursor).and_then(|bits| match bits {
                16 => Ok(()),
                _ => Err(only_thumb()),
            }),
            ".thumb_func" => {
                self.next_label_is_function = true;
                Ok(())
            }
            ".unreq" => self.remove_alias(cursor),
            ".ltorg" | ".pool" => self.pools.flush(unit),
            ".inst" => self.raw_instructions(None, cursor, unit),
            ".inst.n" => self.raw_instructions(Some(false), cursor, unit),
            ".inst.w" => self.raw_instructions(Some(true), cursor, unit),
            _ if IGNORED.contains(&name) => {
                cursor.take_rest();
                Ok(())
            }
            _ => return None,
        })
    }

    /// GNU as defines the name as written, in upper case and in lower case.
    fn register_alias(&mut self, name: &str, cursor: &mut Cursor) -> Fallible {
        let register = cursor.word_as(|word| self.register(word));
        let register = register.ok_or_else(|| cursor.expected("a register"))?;
        for spelling in spellings(name) {
            if self.register(&spelling).is_some_and(|known| known != register) {
                let fault = Fault::new(format!("`{spelling}` already names another register"));
                return Err(match self.aliases.contains_key(&spelling) {
                    true => fault.at(0, name).hint(format!("`.unreq {name}` frees the name")),
                    false => fault.at(0, name),
                });
            }
            self.aliases.insert(spelling, register);
        }
        Ok(())
    }

    fn explain(&self, mnemonic: &str) -> Option<Fault> {
        mnemonics::explain(mnemonic)
    }

    fn mnemonics(&self) -> Vec<&'static str> {
        mnemonics::STEMS.iter().map(|&(name, _)| name).collect()
    }

    fn label_defined(&mut self, label: SymbolId, unit: &mut Unit) {
        let symbol = &mut unit.symbols[label];
        if object::Symbol::is_worth_listing(&symbol.name) && unit.sections[unit.current].is_code() {
            symbol.function |= std::mem::take(&mut self.next_label_is_function);
        }
    }

    fn code_padding(&self, _to_bytes: u32) -> Fallible<Option<Fill>> {
        Ok(Some(self.nops()))
    }

    fn nops(&self) -> Fill {
        Fill::Code(match self.baseline {
            true => |size| padding(size, [0xc0, 0x46], [0xc0, 0x46, 0xc0, 0x46]),
            false => |size| padding(size, [0x00, 0xbf], [0xaf, 0xf3, 0x00, 0x80]),
        })
    }

    fn finish(&mut self, unit: &mut Unit) -> Fallible {
        if let (Some(_), Some(site)) = (self.it.condition(), self.it_site) {
            unit.site = site;
            return Err(Fault::new("the file ends before this IT block does"));
        }
        self.pools.flush_all(unit)
    }
}

/// GNU as writes no-operations only up to a multiple of 64 bytes, and zeros from there.
fn padding(size: usize, two_bytes: [u8; 2], four_bytes: [u8; 4]) -> Vec<u8> {
    let mut bytes = vec![0; size & 1];
    bytes.extend(&two_bytes[..size & 2]);
    bytes.extend(four_bytes.repeat(size % 64 / 4));
    bytes.resize(size, 0);
    bytes
}

fn spellings(name: &str) -> [String; 3] {
    [name.to_owned(), name.to_ascii_uppercase(), name.to_ascii_lowercase()]
}

impl Thumb {
    fn register(&self, word: &str) -> Option<Reg> {
        operands::standard_register(word).or_else(|| self.aliases.get(word).copied())
    }

    fn syntax(&mut self, cursor: &mut Cursor) -> Fallible {
        let start = *cursor;
        self.unified = match &*super::lower_case(cursor.word()) {
            "unified" => true,
            "divided" => false,
            _ => return Err(start.expected("`unified`")),
        };
        Ok(())
    }

    fn architecture(&mut self, cursor: &mut Cursor, unit: &Unit) -> Fallible {
        let start = *cursor;
        let name = cursor.take_rest();
        let baseline = match name.split('+').next().unwrap_or(name) {
            "armv6-m" | "armv6s-m" | "cortex-m0" | "cortex-m0plus" | "cortex-m1" => true,
            "armv7" | "armv7-m" | "armv7m" | "armv7e-m" | "armv7-a" | "armv7-r"
            | "armv8-m.main" | "armv8.1-m.main" | "cortex-m3" | "cortex-m4" | "cortex-m7"
            | "cortex-m33" | "cortex-m35p" | "cortex-m55" => false,
            _ => {
                let fault = Fault::new(format!("`{name}` is not a supported Cortex-M core"));
                return Err(cursor.blame_since(start, fault.hint("use `.cpu cortex-m3`")));
            }
        };
        // GNU as would pad the code before this for the core that is named last.
        let has_code = unit.sections.iter().any(|s| s.is_code() && !s.bytes.is_empty());
        if std::mem::replace(&mut self.baseline, baseline) != baseline && has_code {
            return Err(Fault::new(
                "a file cannot change between ARMv6-M and ARMv7-M once it has code",
            ));
        }
        Ok(())
    }

    fn remove_alias(&mut self, cursor: &mut Cursor) -> Fallible {
        let start = *cursor;
        let name = cursor.name()?;
        if self.register(name).is_none() {
            return Err(start.blame(Fault::new(format!("`{name}` is not a register's alias"))));
        }
        for spelling in spellings(name) {
            self.aliases.remove(&spelling);
        }
        Ok(())
    }

    fn raw_instructions(
        &mut self,
        wide: Option<bool>,
        cursor: &mut Cursor,
        unit: &mut Unit,
    ) -> Fallible {
        let start = unit.position();
        loop {
            let most = if wide == Some(false) { 0xffff } else { 0xffff_ffff };
            let code: u32 = unit.constant_within(cursor, "the encoding", 0..=most)?;
            match (wide, code) {
                (Some(false), _) | (None, ..0xe800) => unit.emit(&code.to_le_bytes()[..2]),
                (Some(true), _) | (None, 0xe800_0000..) => {
                    unit.emit(&code.rotate_left(16).to_le_bytes());
                }
                _ => {
                    return Err(
                        Fault::new("the size is unclear").hint("use `.inst.n` or `.inst.w`")
                    );
                }
            }
            self.it = self.it.advanced();
            if !cursor.eat(",") {
                unit.section().require_alignment(2);
                unit.close_span(start, Content::Instructions);
                return Ok(());
            }
        }
    }
}
