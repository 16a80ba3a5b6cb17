//! The flags that say what to run and on what, as the request that they stand for.

use super::CORES;
use clap::Args;
use slicescope_api::{CatalogSpec, Error, FilesSpec, ProgramSpec, Sources, Target, is_in_catalog};
use std::path::Path;

#[derive(Args)]
pub struct TargetArgs {
    /// A name from the catalog, or .S, .s, .o, .a and .elf files
    #[arg(required = true)]
    program: Vec<String>,
    #[command(flatten)]
    machine: MachineArgs,
    #[command(flatten)]
    catalog: CatalogArgs,
    #[command(flatten)]
    files: FileArgs,
}

#[derive(Args, Default, PartialEq)]
struct MachineArgs {
    #[arg(long, help = CORES)]
    core: Vec<String>,
    /// A board from `slicescope list`, which implies its core
    #[arg(long)]
    board: Option<String>,
    /// unicorn (the default, where it is built in) or portable
    #[arg(long)]
    engine: Option<String>,
    /// Where anything random comes from [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Give up after this many instructions [default: 50000000 for each call]
    #[arg(long, value_name = "N")]
    max_instructions: Option<u64>,
    /// Count the second of two runs, with caches and the branch predictor trained
    #[arg(long)]
    warm: bool,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "For a program from the catalog")]
struct CatalogArgs {
    /// The key, as hex or @file [default: random]
    #[arg(long, value_name = "HEX")]
    key: Option<String>,
    /// The input, as hex or @file; whole blocks for a block cipher [default: a random block or batch]
    #[arg(long, value_name = "HEX")]
    input: Option<String>,
    /// CTR's first counter block, or GCM's IV, as hex or @file [default: random]
    #[arg(long, value_name = "HEX")]
    iv: Option<String>,
    /// GCM's additional data, as hex or @file [default: none]
    #[arg(long, value_name = "HEX")]
    aad: Option<String>,
    /// The tag that GCM's --decrypt checks, as hex or @file
    #[arg(long, value_name = "HEX")]
    tag: Option<String>,
    /// Take this many random input bytes
    #[arg(long, value_name = "N", conflicts_with = "input")]
    size: Option<u64>,
    /// Decrypt the input
    #[arg(long)]
    decrypt: bool,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "For files")]
struct FileArgs {
    /// The function to call
    #[arg(long, value_name = "SYMBOL")]
    entry: Option<String>,
    /// One for each parameter: out:N, secret:N, public:N, secret=HEX, public=HEX,
    /// secret=@FILE, public=@FILE, int=V or secret-int=V
    #[arg(long = "arg", value_name = "ARG")]
    args: Vec<String>,
    #[command(flatten)]
    source: SourceArgs,
}

#[derive(Args, Default, PartialEq)]
pub struct SourceArgs {
    /// Define a preprocessor macro
    #[arg(short = 'D', long = "define", value_name = "NAME[=VALUE]")]
    defines: Vec<String>,
    /// Look here too for #include, .include and .incbin
    #[arg(short = 'I', long = "include-dir", value_name = "DIR")]
    include_dirs: Vec<String>,
}

impl SourceArgs {
    pub fn with_paths(self, paths: Vec<String>) -> Sources {
        Sources { paths, defines: self.defines, include_dirs: self.include_dirs }
    }
}

pub fn has_extension(path: &str, extensions: &[&str]) -> bool {
    let extension = Path::new(path).extension().unwrap_or_default();
    extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

fn is_code_file(path: &str) -> bool {
    has_extension(path, &["s", "sx", "asm", "o", "a", "elf"])
}

/// No name in the catalog has a dot.
fn is_file(operand: &str) -> bool {
    !is_in_catalog(operand) && (operand.contains('.') || Path::new(operand).is_file())
}

impl TargetArgs {
    /// The two paths, if the operands are saved traces and not a program.
    pub fn saved_traces(&self, has_more_flags: bool) -> Result<Option<[&str; 2]>, Error> {
        let is_trace = |operand: &String| !is_code_file(operand) && !is_in_catalog(operand);
        let no_flags = self.machine == MachineArgs::default()
            && self.catalog == CatalogArgs::default()
            && self.files == FileArgs::default()
            && !has_more_flags;
        match &self.program[..] {
            [a, b] if is_trace(a) && is_trace(b) && no_flags => Ok(Some([a, b])),
            [a, b] if is_trace(a) && is_trace(b) && self.files.entry.is_none() => {
                Err(Error::bad_input("two saved traces take no flag but --json"))
            }
            operands if operands.iter().any(|path| has_extension(path, &["json", "jsonl"])) => Err(
                Error::bad_input("a saved trace is compared with exactly one other saved trace"),
            ),
            [a, b] if is_in_catalog(a) && is_in_catalog(b) => {
                Err(Error::bad_input("diff takes one program, or two saved traces")
                    .with_hint("save each with `slicescope trace PROGRAM --json > FILE`"))
            }
            _ => Ok(None),
        }
    }

    pub fn into_target(self) -> Result<Target, Error> {
        let only: Result<[Target; 1], _> = self.into_targets()?.try_into();
        only.map(|[target]| target).map_err(|_| {
            Error::bad_input("--core is given more than once, and only ct takes several")
        })
    }

    /// One for each `--core`, and at least one.
    pub fn into_targets(self) -> Result<Vec<Target>, Error> {
        let TargetArgs { program: operands, machine, catalog, files } = self;
        let program = match (&operands[..], operands.iter().find(|operand| !is_file(operand))) {
            (_, None) if catalog != CatalogArgs::default() => {
                let message = "--key, --input, --iv, --aad, --tag, --size and --decrypt are for programs from the catalog";
                return Err(Error::bad_input(message).with_hint("pass a file's inputs with --arg"));
            }
            (_, None) => ProgramSpec::Files(FilesSpec {
                sources: files.source.with_paths(operands),
                entry: files.entry,
                args: files.args,
            }),
            ([name], _) if files != FileArgs::default() => {
                let message =
                    format!("--entry, --arg, -D and -I are for files, and `{name}` is not one");
                return Err(Error::bad_input(message));
            }
            ([name], _) => ProgramSpec::Catalog(CatalogSpec {
                name: name.clone(),
                key: catalog.key,
                input: catalog.input,
                iv: catalog.iv,
                aad: catalog.aad,
                tag: catalog.tag,
                size: catalog.size,
                decrypt: Some(catalog.decrypt),
            }),
            (_, Some(name)) => {
                return Err(Error::bad_input(format!(
                    "`{name}` is not a file, and only files link"
                ))
                .with_hint("give one program; put quotes around hex that has spaces"));
            }
        };
        let MachineArgs { core, board, engine, seed, max_instructions, warm } = machine;
        let target = Target {
            board,
            engine,
            seed,
            max_instructions,
            warm: Some(warm),
            ..Target::from(program)
        };
        let on = |core| Target { core: Some(core), ..target.clone() };
        Ok(if core.is_empty() { vec![target] } else { core.into_iter().map(on).collect() })
    }
}
