//! ELF files: 32-bit, little-endian executables and objects for Arm and RISC-V.

mod alignment;
mod executable;
mod file;
pub mod lines;
mod relocatable;
mod relocations;
mod write;
mod write_lines;

use slicescope_isa::Isa;

use crate::object::Object;
use crate::{Error, Image, Input};
pub use write::write_elf;

pub enum Elf {
    Executable(Image),
    Relocatable(Object),
}

pub fn is_elf(bytes: &[u8]) -> bool {
    bytes.starts_with(&object::elf::ELFMAG)
}

pub fn read(input: &Input, isa: Isa) -> Result<Elf, Error> {
    let elf = file::File::parse(&input.bytes, isa).and_then(|file| match file.is_relocatable() {
        true => relocatable::read(&file, &input.name).map(Elf::Relocatable),
        false => executable::read(&file, isa).map(Elf::Executable),
    });
    elf.map_err(|fault| fault.in_file(&input.name))
}
