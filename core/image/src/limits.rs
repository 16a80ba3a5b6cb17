//! The limits that keep any input from exhausting time, memory or the stack.
//!
//! `docs/assembler.md` lists them for users.

/// Macro invocations, repetitions and includes inside one another.
pub const NESTING: usize = 100;

/// Brackets and operators inside one another, and symbols defined by way of one another.
pub const EXPRESSION_DEPTH: usize = 100;

/// Steps spent on the values of one file's symbols.
pub const EVALUATION_STEPS: u32 = 20_000_000;

/// Statements in one file once its macros, repetitions and includes are expanded.
pub const STATEMENTS: usize = 1_000_000;

/// Symbols in one file, and also data values that depend on symbols.
pub const SYMBOLS: usize = 1_000_000;

/// Text that one file may expand to, in the preprocessor and again in the assembler.
pub const EXPANSION_BYTES: usize = 32 << 20;

/// Tokens that the preprocessor's macros may take and produce in one file.
pub const PREPROCESSOR_TOKENS: usize = 2_000_000;

/// All the segments of an image together.
pub const IMAGE_BYTES: usize = 16 << 20;

pub const ALIGNMENT_BYTES: u32 = 1 << 16;

/// Sections in one source file.
pub const SECTIONS: usize = 10_000;

/// Passes over a section in search of the sizes of its branches.
pub const LAYOUT_PASSES: usize = 100;

/// Parameters of one macro.
pub const PARAMETERS: usize = 256;

/// The name of one section or symbol in an ELF file.
pub const ELF_NAME_BYTES: usize = 4096;

/// Files that the line tables of ELF inputs may name. Lines of further files are left out.
pub const ELF_SOURCE_FILES: usize = 4096;
