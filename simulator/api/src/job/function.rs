//! A call into the user's own files, with the arguments that `--arg` describes.

use super::place_buffers;
use crate::data::{self, Draw};
use crate::names::{excerpt, listed, unknown};
use crate::{Error, FilesSpec, Host, Outcome, Sources};
use slicescope_image::{Image, Input, Options, SegmentKind};
use slicescope_isa::Family;
use slicescope_machine::{Call, Core, Engine, FaultKind, Program};

/// Room for an ELF file with all its debugging information.
const MAX_FILE_BYTES: u64 = 256 << 20;

const FORMS: &str = "the forms are out:N, secret:N, public:N, secret=HEX, public=HEX, \
                     secret=@FILE, public=@FILE, int=V and secret-int=V";

#[derive(Clone)]
pub(crate) struct FunctionCall {
    pub name: String,
    entry: u32,
    args: Vec<Arg>,
}

#[derive(Clone)]
struct Arg {
    secret: bool,
    /// A buffer's contents, or a value's four bytes with the highest first.
    bytes: Vec<u8>,
    /// None for a value.
    address: Option<u32>,
}

pub(crate) fn build_files(sources: &Sources, core: Core, host: &dyn Host) -> Result<Image, Error> {
    let read = |path: &str| data::read_file(host, path, MAX_FILE_BYTES);
    let inputs =
        sources.paths.iter().map(|path| Ok(Input { name: path.clone(), bytes: read(path)? }));
    let inputs = inputs.collect::<Result<Vec<Input>, Error>>()?;
    let defines: Vec<(String, String)> = (sources.defines.iter())
        .map(|define| define.split_once('=').unwrap_or((define, "1")))
        .map(|(name, value)| (name.into(), value.into()))
        .collect();
    let options = Options { isa: core.isa(), defines: &defines, include: &|path| read(path).ok() };
    Ok(slicescope_image::build(&inputs, &options)?)
}

/// Refuses a name that stands for two functions: picking one could hide the other's leak.
fn check_unique(image: &Image, name: &str, files: usize) -> Result<(), Error> {
    let named: Vec<_> = image.symbols.iter().filter(|symbol| symbol.name == name).collect();
    let exported = files == 1 && named.iter().any(|symbol| symbol.global);
    if exported || named.iter().all(|symbol| symbol.address == named[0].address) {
        return Ok(());
    }
    Err(Error::bad_input(format!("the entry `{name}` is defined {} times", named.len())).with_hint(
        "files are linked into one program; to compare two programs, diff their saved traces",
    ))
}

fn find_entry(image: &Image, name: Option<&str>) -> Result<(String, u32), Error> {
    let is_code =
        |at| image.segment_at(at).is_some_and(|segment| segment.kind == SegmentKind::Code);
    let labels = || image.symbols.iter().filter(|symbol| is_code(symbol.address));
    let mut candidates: Vec<&String> =
        labels().filter(|symbol| symbol.global).map(|symbol| &symbol.name).collect();
    if candidates.is_empty() {
        candidates = labels().map(|symbol| &symbol.name).collect();
    }
    match name.map(|name| (name, image.symbol(name))) {
        Some((name, Some(symbol))) if is_code(symbol.address) => Ok((name.into(), symbol.address)),
        Some((name, Some(_))) => {
            Err(Error::bad_input(format!("the entry `{name}` is not in code")))
        }
        Some((name, None)) => Err(unknown("entry", name, &candidates)),
        None if candidates.is_empty() => {
            Err(Error::bad_input("the program has no label to enter at"))
        }
        None => Err(Error::bad_input(format!(
            "--entry is missing; the candidates are {}",
            listed(&candidates)
        ))),
    }
}

/// Decimal or `0x`, perhaps negative.
fn parse_number(what: &str, text: &str) -> Result<i64, Error> {
    let (sign, magnitude) =
        text.trim().strip_prefix('-').map_or((1, text.trim()), |rest| (-1, rest));
    let parsed = match magnitude.strip_prefix("0x").or(magnitude.strip_prefix("0X")) {
        Some(digits) => u32::from_str_radix(digits, 16),
        None => magnitude.parse(),
    };
    let value = parsed.ok().map(|value| sign * i64::from(value));
    value.filter(|&value| value >= i32::MIN.into()).ok_or_else(|| {
        Error::bad_input(format!("{what}: `{}` is not a 32-bit number", excerpt(text)))
            .with_hint("write it in decimal, or in hex after 0x")
    })
}

impl Arg {
    /// A buffer gets its true address later.
    fn parse(index: usize, text: &str, draw: Draw, host: &dyn Host) -> Result<Arg, Error> {
        let what = format!("argument {index}");
        let (form, value) = text.split_at(text.find([':', '=']).map_or(0, |at| at + 1));
        let size = || match u64::try_from(parse_number(&what, value)?) {
            Ok(size) => data::check_size(&what, size).map(|size| size as usize),
            Err(_) => Err(Error::bad_input(format!("{what} has a negative size"))),
        };
        let (bytes, address) = match form {
            "out:" => (vec![0; size()?], Some(0)),
            "secret:" | "public:" => (draw.bytes(index, size()?), Some(0)),
            "secret=" | "public=" => (data::parse(&what, value, host)?, Some(0)),
            "int=" | "secret-int=" => {
                ((parse_number(&what, value)? as u32).to_be_bytes().into(), None)
            }
            _ => {
                let message = format!("{what}, `{}`, is not a form of --arg", excerpt(text));
                return Err(Error::bad_input(message).with_hint(FORMS));
            }
        };
        Ok(Arg { secret: form.starts_with("secret"), bytes, address })
    }

    /// What the function receives.
    fn word(&self) -> u32 {
        let value = || self.bytes.iter().fold(0, |word, &byte| word << 8 | u32::from(byte));
        self.address.unwrap_or_else(value)
    }
}

impl FunctionCall {
    pub fn new(
        spec: &FilesSpec,
        core: Core,
        draw: Draw,
        host: &dyn Host,
    ) -> Result<(Program, FunctionCall), Error> {
        if spec.args.len() > Call::MAX_ARGUMENTS {
            let (given, limit) = (spec.args.len(), Call::MAX_ARGUMENTS);
            return Err(Error::bad_input(format!(
                "{given} arguments are given, and the limit is {limit}"
            )));
        }
        let (mut args, mut total) = (Vec::new(), 0);
        for (index, text) in spec.args.iter().enumerate() {
            let arg = Arg::parse(index, text, draw, host)?;
            total += arg.address.map_or(0, |_| arg.bytes.len() as u64);
            data::check_size("the arguments' total size", total)?;
            args.push(arg);
        }
        let image = build_files(&spec.sources, core, host)?;
        let (name, entry) = find_entry(&image, spec.entry.as_deref())?;
        check_unique(&image, &name, spec.sources.paths.len())?;
        let (offsets, room) = place_buffers(args.iter().map(|arg| arg.bytes.len() as u32));
        let program = Program::new(image, core, room)?;
        for (arg, offset) in args.iter_mut().zip(offsets) {
            arg.address = arg.address.and(Some(program.buffers_address() + offset));
        }
        Ok((program, FunctionCall { name, entry, args }))
    }

    pub(super) fn redraw_secrets(&mut self, draw: Draw) {
        for (index, arg) in self.args.iter_mut().enumerate().filter(|(_, arg)| arg.secret) {
            arg.bytes = draw.other_than(index, &arg.bytes);
        }
    }

    pub(super) fn set(&mut self, name: &str, text: &str, host: &dyn Host) -> Result<(), Error> {
        let count = self.args.len();
        let Some(arg) = name.parse().ok().and_then(|index: usize| self.args.get_mut(index)) else {
            return Err(Error::bad_input(format!(
                "--other names argument `{}`, and there are {count}, counted from 0",
                excerpt(name)
            )));
        };
        let what = format!("the other argument {name}");
        let bytes = match arg.address {
            Some(_) => data::parse(&what, text, host)?,
            None => {
                let digits = text.trim().trim_start_matches("0x").trim_start_matches("0X");
                let value = u32::from_str_radix(digits, 16).map_err(|_| {
                    Error::bad_input(format!("{what}: `{}` is not 32 bits of hex", excerpt(text)))
                        .with_hint("--other takes hex, for a value too: ten is 0x0a")
                })?;
                value.to_be_bytes().into()
            }
        };
        if bytes.len() != arg.bytes.len() {
            let (other, first) = (data::in_bytes(bytes.len()), arg.bytes.len());
            return Err(Error::bad_input(format!("{what} is {other}, and the first is {first}")));
        }
        arg.bytes = bytes;
        Ok(())
    }

    pub(super) fn inputs(&self) -> Vec<String> {
        let numbered = self.args.iter().enumerate();
        numbered.map(|(index, arg)| format!("{index}={}", hex::encode(&arg.bytes))).collect()
    }

    pub(super) fn buffers(&self) -> Vec<(u32, &[u8])> {
        self.args.iter().filter_map(|arg| Some((arg.address?, &arg.bytes[..]))).collect()
    }

    pub(super) fn call(&self) -> Call {
        Call { entry: self.entry, arguments: self.args.iter().map(Arg::word).collect() }
    }

    pub(super) fn outcome(&self, engine: &Engine, family: Family) -> Result<Outcome, FaultKind> {
        let contents = |arg: &Arg| {
            let read = |address| engine.read(address, arg.bytes.len() as u32).map(hex::encode);
            arg.address.map(read).transpose()
        };
        let args = self.args.iter().map(contents).collect::<Result<_, _>>()?;
        let returned = engine.registers().values[Call::result_register(family).index()];
        Ok(Outcome::Function { args, returned })
    }
}
