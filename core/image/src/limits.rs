//! The limits that keep any input from exhausting time, memory or the stack.
//!
//! `docs/limits.md` lists them for users.

/// Macro invocations, repetitions and includes inside one another.
pub const NESTING: usize = 100;

/// Brackets and operators inside one another, and symbols defined by way of one another.
pub const EXPRESSION_DEPTH: usize = 100;

/// Steps spent on the values of one file's symbols.
pub const EVALUATION_STEPS: u32 = 20_000_000;

/// Statements in one file once its macros, repetitions and includes are expanded.
pub const STATEMENTS: usize = 1_000_000;

/// Lines of one file and of what it takes in with `#include`, but for empty ones.
pub const LINES: usize = 2_000_000;

/// Operators in one file that have to wait for the value of a symbol.
pub const LATE_OPERATORS: usize = 2_000_000;

/// Symbols in one file, and also data values that depend on symbols.
pub const SYMBOLS: usize = 1_000_000;

/// Text that one file may expand to, in the preprocessor and again in the assembler.
pub const EXPANSION_BYTES: usize = 32 << 20;

/// The text of all files together, and what it expands to.
pub const BUILD_BYTES: usize = 128 << 20;

/// Sections, symbols, relocations and statements with bytes, in all objects together.
pub const BUILD_ENTRIES: usize = 3_000_000;

/// Tokens that the preprocessor's macros may take and produce in one file.
pub const PREPROCESSOR_TOKENS: usize = 2_000_000;

/// All the segments of an image together.
pub const IMAGE_BYTES: usize = 16 << 20;

pub const ALIGNMENT_BYTES: u32 = 1 << 16;

/// Sections in one source file.
pub const SECTIONS: usize = 10_000;

/// Passes over a section in search of the sizes of its branches.
pub const LAYOUT_PASSES: usize = 100;

/// Parameters of one macro, and also its `LOCAL` names.
pub const PARAMETERS: usize = 256;

/// The name of one symbol, file or ELF section.
pub const NAME_BYTES: usize = 4096;

/// Sections in one ELF file.
pub const ELF_SECTIONS: usize = 200_000;

/// Separate stretches of memory in an executable. Unicorn aborts at about a thousand.
pub const SEGMENTS: usize = 256;

/// Rows that are kept of ELF inputs' line tables: one for each instruction of the longest code.
pub const ELF_LINES: usize = 2 << 20;

/// Files that the line tables of ELF inputs may name. Lines of further files are left out.
pub const ELF_SOURCE_FILES: usize = 4096;
