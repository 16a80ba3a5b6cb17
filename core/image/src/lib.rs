//! Source text or ELF in, an [`Image`] out.

mod error;
mod image;
mod text;

pub use error::{Error, Place};
pub use image::*;
pub use text::{TextError, decode_text};

use slicescope_isa::Isa;

/// One file: assembly source, an ELF object or an ELF executable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    pub name: String,
    pub bytes: Vec<u8>,
}

pub struct Options<'a> {
    pub isa: Isa,
    /// Preprocessor macros, as `-D NAME=VALUE` gives them.
    pub defines: &'a [(String, String)],
    /// The contents of an included file.
    pub include: &'a dyn Fn(&str) -> Option<Vec<u8>>,
}

pub fn build(_inputs: &[Input], _options: &Options) -> Result<Image, Error> {
    Err(Error::new("the assembler is not written yet"))
}

pub fn write_bin(_image: &Image) -> Result<Vec<u8>, Error> {
    Err(Error::new("the assembler is not written yet"))
}

pub fn write_elf(_image: &Image) -> Result<Vec<u8>, Error> {
    Err(Error::new("the assembler is not written yet"))
}
