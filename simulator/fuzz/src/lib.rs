//! Fuzz targets for the parsers and the protocol. `docs/limits.md` says how to run them.
//!
//! A target takes any bytes, and panics if the product does or if a result breaks a rule that
//! holds for every input. No target opens a file or a GPU.

mod assembler;
mod checkpoints;
mod decoders;
mod elf;
mod gpu_requests;
mod host;
mod images;
mod requests;
mod traces;

use slicescope_isa::Isa;

/// Gives whether the product accepted the input, or any part of it.
pub type Target = fn(&[u8]) -> bool;

/// By their names in `fixtures/fuzz/targets.json`.
pub const TARGETS: [(&str, Target); 8] = [
    ("thumb-assembler", |bytes| assembler::run(&[Isa::Armv7em, Isa::Armv7m, Isa::Armv6m], bytes)),
    ("riscv-assembler", |bytes| assembler::run(&[Isa::Rv32imc, Isa::Rv32i], bytes)),
    ("decoders", decoders::run),
    ("elf", elf::run),
    ("traces", traces::run),
    ("checkpoints", checkpoints::run),
    ("requests", requests::run),
    ("gpu-requests", gpu_requests::run),
];

/// Parts the files of an input that holds several.
const FORM_FEED: u8 = 0x0c;
