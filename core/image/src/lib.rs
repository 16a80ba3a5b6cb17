//! Source text, ELF files or archives in, an [`Image`] out.

mod assembler;
mod binary;
mod elf;
mod error;
mod image;
mod input;
mod limits;
mod link;
mod object;
mod preprocess;
mod sources;
mod text;
mod toolchain;

pub use binary::write_bin;
pub use elf::{write_elf, write_elf_with_caller};
pub use error::{Error, Place};
pub use image::*;
pub use input::Input;
pub use limits::EXPANSION_BYTES as MAX_SOURCE_BYTES;
pub use text::{Encoding, TextError, decode_text, text_encoding};
pub use toolchain::Toolchain;

use std::ops::Range;

use slicescope_isa::Isa;

use crate::error::Fault;
use crate::input::Format;
use crate::link::{Archive, Selection};
use crate::object::Object;
use crate::sources::Sources;

pub struct Options<'a> {
    pub isa: Isa,
    /// Preprocessor macros, as `-D NAME=VALUE` gives them.
    pub defines: &'a [(String, String)],
    /// The contents of an included file. It is asked for each path at which the file might be,
    /// with `/` between its parts. It may stop reading a file once past [`MAX_SOURCE_BYTES`].
    pub include: &'a dyn Fn(&str) -> Option<Vec<u8>>,
}

/// Where a build looks for what its inputs lack.
#[derive(Clone, Copy, Default)]
pub struct Search<'a> {
    /// Folders of included files, as `-I` gives them.
    pub include_dirs: &'a [String],
    /// A symbol to take from an archive even if nothing refers to it.
    pub entry: Option<&'a str>,
    /// Asked only if the inputs leave undefined what could be one of libgcc's helpers.
    pub libgcc: Option<&'a FindLibgcc<'a>>,
}

/// Gives the `libgcc.a` that a toolchain would link, if there is one.
pub type FindLibgcc<'a> = dyn Fn(&Toolchain) -> Option<Input> + 'a;

/// An image, and what is known of how it came about.
#[derive(Clone, Debug)]
pub struct Built {
    pub image: Image,
    /// What to know before quoting a cycle count.
    pub notes: Vec<String>,
    /// The addresses that came from archives, in order.
    pub from_archives: Vec<Range<u32>>,
    /// The functions of an executable that are in the Arm state, and so cannot run.
    pub arm_state: Vec<String>,
}

/// Assembles and links `inputs`, and nothing else.
///
/// ELF files and archives are known by their contents. Source is preprocessed unless its name
/// ends in `.s`.
pub fn build(inputs: &[Input], options: &Options) -> Result<Image, Error> {
    build_with(inputs, options, Search::default()).map(|built| built.image)
}

/// As [`build`], with more places to look in.
pub fn build_with(inputs: &[Input], options: &Options, search: Search) -> Result<Built, Error> {
    assemble_and_link(inputs, options, search).map_err(|error| match error.hint {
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

fn assemble_and_link(inputs: &[Input], options: &Options, search: Search) -> Result<Built, Error> {
    if inputs.is_empty() {
        return Err(Error::new("there are no files to build"));
    }
    let (isa, mut sources) = (options.isa, Sources::new(search.include_dirs));
    let (mut selection, mut archives) = (Selection::new(isa), Vec::new());
    for input in inputs {
        let in_file = |fault: Fault| fault.in_file(&input.name);
        match input.format(isa).map_err(in_file)? {
            Format::Source => selection.add(assemble(input, options, &mut sources)?)?,
            Format::Archive => archives.push(Archive::parse(input, isa)?),
            Format::Elf => match elf::File::parse(&input.bytes, isa).map_err(in_file)? {
                file if file.is_relocatable() => selection.add_elf(&file, &input.name)?,
                file if inputs.len() == 1 => return elf::read_executable(&file).map_err(in_file),
                _ => {
                    let message = "an executable is linked already, and takes no other files";
                    let hint = "give it alone, or give its `.o` files";
                    return Err(in_file(Fault::new(message).hint(hint)));
                }
            },
        }
    }
    selection.complete(&archives, search)?;
    selection.link(sources)
}

fn assemble(input: &Input, options: &Options, sources: &mut Sources) -> Result<Object, Error> {
    let name = &input.name;
    let in_file = |fault: Fault| fault.in_file(name);
    sources::check_file(name, &input.bytes).map_err(|fault| Error::new(fault.message))?;
    let text = decode_text(&input.bytes).map_err(|error| Error::new(format!("{name}: {error}")))?;
    let file = sources.add(name, Some(text));
    let lines = match is_preprocessed(input) {
        true => preprocess::preprocess(file, options, sources)?,
        false => assembler::plain_lines(sources.text(file), file).map_err(in_file)?,
    };
    let object = assembler::assemble(file, &lines, options, sources)?;
    sources.check_total().map_err(in_file)?;
    Ok(object)
}
