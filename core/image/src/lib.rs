//! Source text or ELF in, an [`Image`] out.

mod assembler;
mod binary;
mod error;
mod image;
mod limits;
mod link;
mod object;
mod preprocess;
mod sources;
mod text;

pub use binary::write_bin;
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

/// Assembles and links `inputs`.
///
/// ELF files are known by their contents. Source is preprocessed unless its name ends in `.s`.
pub fn build(inputs: &[Input], options: &Options) -> Result<Image, Error> {
    if inputs.is_empty() {
        return Err(Error::new("there are no files to build"));
    }
    let (mut sources, mut objects) = (sources::Sources::default(), Vec::new());
    for input in inputs {
        objects.push(assemble(input, options, &mut sources)?);
    }
    link::link(&objects, options.isa, sources)
}

fn assemble(
    input: &Input,
    options: &Options,
    sources: &mut sources::Sources,
) -> Result<object::Object, Error> {
    let name = &input.name;
    let text = decode_text(&input.bytes).map_err(|error| Error::new(format!("{name}: {error}")))?;
    let file = sources.add(name, Some(text));
    let lines = match name.ends_with(".s") {
        true => assembler::plain_lines(sources.text(file), file),
        false => preprocess::preprocess(file, options, sources)?,
    };
    assembler::assemble(file, &lines, options, sources)
}

pub fn write_elf(_image: &Image) -> Result<Vec<u8>, Error> {
    Err(Error::new("ELF output is not written yet"))
}
