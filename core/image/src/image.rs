//! The image: what a machine loads, with the names and source lines behind its bytes.

use std::ops::Range;

use slicescope_isa::Isa;

/// A linked program. Segments, symbols and lines are each sorted by address.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub isa: Isa,
    pub segments: Vec<Segment>,
    pub symbols: Vec<Symbol>,
    pub files: Vec<SourceFile>,
    pub lines: Vec<LineSpan>,
    /// The addresses in code segments that hold data, such as literal pools, in order.
    pub data_in_code: Vec<Range<u32>>,
}

/// Bytes at an address, zero-filled sections included. Segments do not overlap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Segment {
    pub address: u32,
    pub bytes: Vec<u8>,
    pub kind: SegmentKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SegmentKind {
    /// Readable and executable.
    Code,
    /// Readable.
    Constants,
    /// Readable and writable.
    Data,
}

/// A name for an address. That of a Thumb function has bit 0 clear.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    pub name: String,
    pub address: u32,
    /// Zero where no size was declared.
    pub size_bytes: u32,
    /// Declared with `.type NAME, %function` or `.thumb_func`.
    pub function: bool,
    pub global: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    pub name: String,
    /// With `\n` line ends. An ELF file names its sources and does not hold them.
    pub text: Option<String>,
}

/// A line of `Image::files[file]`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    pub file: u32,
    pub line: u32,
}

/// The bytes that one source statement produced.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineSpan {
    pub address: u32,
    pub size_bytes: u32,
    /// The statement's own line.
    pub location: Location,
    /// The lines of the `.macro` invocations that led to it, outermost first.
    pub invocations: Vec<Location>,
}

impl LineSpan {
    /// The line that a reader of the routine sees: the outermost invocation, if there is one.
    pub fn outermost(&self) -> Location {
        self.invocations.first().copied().unwrap_or(self.location)
    }
}

impl Image {
    pub(crate) fn empty(isa: Isa) -> Image {
        Image {
            isa,
            segments: Vec::new(),
            symbols: Vec::new(),
            files: Vec::new(),
            lines: Vec::new(),
            data_in_code: Vec::new(),
        }
    }

    pub(crate) fn sort(&mut self) {
        self.segments.sort_by_key(|segment| segment.address);
        self.symbols.sort_by_key(|symbol| symbol.address);
        self.lines.sort_by_key(|span| span.address);
        self.data_in_code.sort_by_key(|data| data.start);
    }

    /// The symbol with this name, a global one before a local one.
    pub fn symbol(&self, name: &str) -> Option<&Symbol> {
        self.symbols.iter().filter(|symbol| symbol.name == name).min_by_key(|symbol| !symbol.global)
    }

    pub fn line_at(&self, address: u32) -> Option<&LineSpan> {
        let after = self.lines.partition_point(|span| span.address <= address);
        self.lines[..after].last().filter(|span| address - span.address < span.size_bytes)
    }

    pub fn segment_at(&self, address: u32) -> Option<&Segment> {
        let after = self.segments.partition_point(|segment| segment.address <= address);
        self.segments[..after].last().filter(|s| ((address - s.address) as usize) < s.bytes.len())
    }
}
