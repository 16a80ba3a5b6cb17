//! Source text or ELF in, an [`Image`] out.

mod assembler;
mod binary;
mod elf;
mod error;
mod image;
mod limits;
mod link;
mod object;
mod preprocess;
mod sources;
mod text;

pub use binary::write_bin;
pub use elf::write_elf;
pub use error::{Error, Place};
pub use image::*;
pub use text::{TextError, decode_text};

use slicescope_isa::Isa;

use crate::elf::Elf;
use crate::error::Fault;
use crate::object::Object;
use crate::sources::Sources;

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
    /// The contents of an included file. It is asked for the path as seen from the including
    /// file's folder, with `/` between its parts, and then for the path as written.
    pub include: &'a dyn Fn(&str) -> Option<Vec<u8>>,
}

/// Assembles and links `inputs`.
///
/// ELF files are known by their contents. Source is preprocessed unless its name ends in `.s`.
pub fn build(inputs: &[Input], options: &Options) -> Result<Image, Error> {
    assemble_and_link(inputs, options).map_err(|error| match error.hint {
        None if inputs.iter().any(|input| wanted_preprocessing(input, &error)) => {
            let hint = "`#define` and `#include` are comments in a `.s` file; name it `.S`";
            Error { hint: Some(hint.into()), ..error }
        }
        _ => error,
    })
}

fn is_preprocessed(input: &Input) -> bool {
    !input.name.ends_with(".s")
}

/// Whether the error is in a file that has preprocessor directives but was not preprocessed.
fn wanted_preprocessing(input: &Input, error: &Error) -> bool {
    let is_directive = |line: &str| ["#define ", "#include "].iter().any(|d| line.starts_with(d));
    error.place.as_ref().is_some_and(|place| place.file == input.name)
        && !is_preprocessed(input)
        && decode_text(&input.bytes).is_ok_and(|text| text.lines().any(is_directive))
}

fn assemble_and_link(inputs: &[Input], options: &Options) -> Result<Image, Error> {
    if inputs.is_empty() {
        return Err(Error::new("there are no files to build"));
    }
    let (mut sources, mut objects) = (Sources::default(), Vec::new());
    for input in inputs {
        if !elf::is_elf(&input.bytes) {
            objects.push(assemble(input, options, &mut sources)?);
            continue;
        }
        match elf::read(input, options.isa)? {
            Elf::Relocatable(object) => objects.push(object),
            Elf::Executable(image) if inputs.len() == 1 => return Ok(image),
            Elf::Executable(_) => {
                let fault = Fault::new("an executable is linked already, and takes no other files");
                return Err(fault
                    .hint("give it alone, or give its `.o` files")
                    .in_file(&input.name));
            }
        }
    }
    link::link(&objects, options.isa, sources)
}

fn assemble(input: &Input, options: &Options, sources: &mut Sources) -> Result<Object, Error> {
    let name = &input.name;
    if input.bytes.len() > limits::EXPANSION_BYTES {
        let message = format!("the file is larger than {} MiB", limits::EXPANSION_BYTES >> 20);
        return Err(Fault::new(message).in_file(name));
    }
    let text = decode_text(&input.bytes).map_err(|error| Error::new(format!("{name}: {error}")))?;
    let file = sources.add(name, Some(text));
    let lines = match is_preprocessed(input) {
        true => preprocess::preprocess(file, options, sources)?,
        false => assembler::plain_lines(sources.text(file), file),
    };
    assembler::assemble(file, &lines, options, sources)
}
