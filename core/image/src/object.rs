//! One file's sections and symbols before linking, whether assembled here or read from ELF.

use std::ops::Range;

use crate::SegmentKind;
use crate::sources::Site;

pub struct Object {
    pub name: String,
    pub sections: Vec<Section>,
    pub symbols: Vec<Symbol>,
}

pub struct Section {
    pub name: String,
    /// `None` for a section that is not loaded.
    pub kind: Option<SegmentKind>,
    /// Takes no room in a file, like `.bss`, and so goes after the other data.
    pub zero_filled: bool,
    pub alignment_bytes: u32,
    pub bytes: Vec<u8>,
    pub relocations: Vec<Relocation>,
    pub spans: Vec<Span>,
    /// The offsets of what is not instructions.
    pub data: Vec<Range<u32>>,
}

/// The bytes of a section that one statement produced.
pub struct Span {
    pub offsets: Range<u32>,
    pub site: Site,
}

pub struct Symbol {
    pub name: String,
    pub home: Home,
    /// Without the Thumb bit.
    pub value: u32,
    pub size_bytes: u32,
    pub function: bool,
    pub binding: Binding,
    pub site: Option<Site>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Home {
    Undefined,
    Absolute,
    Section(usize),
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binding {
    #[default]
    Local,
    Weak,
    Global,
}

/// Bytes that depend on the address `symbol + addend`.
pub struct Relocation {
    pub offset: u32,
    pub kind: RelocationKind,
    /// An index into the object's symbols; without one the addend is the address.
    pub symbol: Option<usize>,
    pub addend: i64,
    pub site: Option<Site>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RelocationKind {
    /// Data of this many bits holds the address, which must fit.
    Address(u8),
    /// A word holds the address less its own.
    Distance,
    /// Data of this many bits is set to the address, cut short.
    Set(u8),
    Add(u8),
    Subtract(u8),
    /// A Thumb branch, `adr` or literal load reaches the address.
    ThumbTarget,
    /// `movw` or `movt` holds one half of the address.
    ThumbHalf {
        upper: bool,
    },
    /// A RISC-V branch or jump reaches the address.
    RiscvTarget,
    /// An `auipc` and the instruction after it reach the address.
    RiscvPair,
    RiscvHigh,
    RiscvLow,
    RiscvPcHigh,
    /// The address is that of the `auipc` whose target is meant.
    RiscvPcLow,
}

impl Symbol {
    /// Whether a reader would look for it: not a compiler's label, nor a mapping symbol.
    pub fn is_worth_listing(name: &str) -> bool {
        let mapping = ["$a", "$t", "$d", "$x"].iter().any(|mark| {
            name.strip_prefix(mark).is_some_and(|rest| {
                rest.is_empty() || rest.starts_with('.') || rest.starts_with("rv")
            })
        });
        let numbered = name.starts_with(|c: char| c.is_ascii_digit());
        !(name.is_empty() || name.starts_with(".L") || mapping || numbered)
    }
}
