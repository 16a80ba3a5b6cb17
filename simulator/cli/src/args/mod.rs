//! The command line's grammar.

mod target;

pub use target::{SourceArgs, TargetArgs, has_extension};

use crate::backends::{CryptArgs, DeviceArgs, SearchArgs};
use clap::{Args, Parser, Subcommand, ValueEnum};
use clap_complete::Shell;
use slicescope_api::Error;

const CORES: &str = "cortex-m0plus, cortex-m3, cortex-m4, rv32i or e31 [default: cortex-m3, or a catalog program's own: see `list --json`]";

/// A workbench for bitsliced cryptography: runs Thumb-2 and RV32 assembly and counts its cycles.
#[derive(Parser)]
#[command(
    version,
    after_help = "\
Example:
  slicescope run speedy-7-192 --core cortex-m3

Exit codes: 0 done, clean, equal or found; 1 a leak, differing traces, a wrong tag or no key;
2 bad input or usage; 3 a fault, a limit or an inconclusive check;
4 this machine or build lacks the engine or back end.
After Ctrl-C, encrypt, decrypt and search give 3; the signal ends the others (130)."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Print one JSON object (for trace, one a line)
    #[arg(long, global = true)]
    json: bool,
}

impl Cli {
    pub fn wants_json(&self) -> bool {
        let jsonl = |format: &FormatArgs| format.format == Some(TraceFormat::Jsonl);
        self.json || matches!(&self.command, Command::Trace { format, .. } if jsonl(format))
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// List the catalog's programs, the cores and the boards
    #[command(after_help = "Example:\n  slicescope list --json")]
    List,
    /// Run a program: output, cycles, instructions, stack and code size
    #[command(after_help = "\
Examples:
  slicescope run speedy-7-192 --core rv32i --size 240 --profile
  slicescope run aes-128-gcm/face-rd2+/karatsuba --size 40960
  slicescope run mine.S --entry encrypt --arg out:16 --arg secret:16 --arg int=1")]
    Run {
        #[command(flatten)]
        target: TargetArgs,
        /// Break the cycles down by function, source line and reason
        #[arg(long)]
        profile: bool,
    },
    /// Print one row for each instruction, with its cycles and their reasons
    #[command(after_help = "\
Examples:
  slicescope trace speedy-7-192/swapmove
  slicescope trace speedy-7-192 --csv > speedy.csv
  slicescope trace mine.S --entry f --arg secret:16 --json > a.jsonl")]
    Trace {
        #[command(flatten)]
        format: FormatArgs,
        #[command(flatten)]
        target: TargetArgs,
    },
    /// Find where two runs with different secrets, or two saved traces, diverge
    #[command(after_help = "\
Examples:
  slicescope diff speedy-7-192/reference
  slicescope diff mine.S --entry f --arg secret=00ff --other 0=01ff
  slicescope diff a.jsonl b.jsonl")]
    Diff {
        #[command(flatten)]
        target: TargetArgs,
        /// Set an input of the second run, always in hex: N=HEX for argument N (from 0), key=HEX or input=HEX
        #[arg(long, value_name = "N=HEX")]
        other: Vec<String>,
        /// Check as ct does, then run the two secrets of finding N (from 0)
        #[arg(long, value_name = "N", conflicts_with = "other")]
        witness: Option<usize>,
        /// For --witness: what that check declassifies
        #[arg(long, value_name = "SYMBOL|FILE:LINE", requires = "witness")]
        declassify: Vec<String>,
    },
    /// Check for constant time: prove "clean", or demonstrate a leak with two secrets
    #[command(after_help = "\
Examples:
  slicescope ct speedy-7-192/reference
  slicescope ct mine.o --entry f --arg out:16 --arg secret:16 --core cortex-m3 --core cortex-m4
  slicescope ct mine.elf --entry open --arg secret:16 --arg public:16 --declassify check_tag

Exit codes: 0 clean, 1 leak, 3 inconclusive. With several cores, the worst verdict counts.")]
    Ct {
        #[command(flatten)]
        target: TargetArgs,
        /// Treat as public a function's result, a variable, or what a source line decides
        #[arg(long, value_name = "SYMBOL|FILE:LINE")]
        declassify: Vec<String>,
        /// Also write the findings as SARIF 2.1.0
        #[arg(long, value_name = "FILE")]
        sarif: Option<String>,
    },
    /// List the CPU, wgpu and CUDA back ends, and their devices
    #[command(after_help = "Example:\n  slicescope devices --json")]
    Devices,
    /// Encrypt a file in ECB or CTR, on the CPU or a GPU
    Encrypt(CryptArgs),
    /// Decrypt a file in ECB or CTR, on the CPU or a GPU
    Decrypt(CryptArgs),
    /// Try every value of a key's unknown bits, on the CPU or a GPU
    Search(SearchArgs),
    /// Reproduce the papers' tables and claims, and measure the back ends and the engines
    #[command(after_help = "\
Examples:
  slicescope bench
  slicescope bench speedy --host
  slicescope bench aes-gcm present --csv > figures.csv
  slicescope bench gpu --backend wgpu --cipher gift-64

Without --backend, `bench gpu` takes every back end that has a real device.")]
    Bench {
        /// speedy, aes-gcm, present, gpu or engines [default: every suite]
        #[arg(value_name = "SUITE")]
        suites: Vec<String>,
        /// For speedy: also measure its reference, 6x32 and bitsliced forms on this CPU
        #[arg(long)]
        host: bool,
        /// Print CSV, with one record for each row
        #[arg(long)]
        csv: bool,
        /// Print Markdown
        #[arg(long)]
        markdown: bool,
        /// How long each wall-clock sample lasts
        #[arg(long, value_name = "N", default_value_t = 50, value_parser = clap::value_parser!(u32).range(..=60_000))]
        sample_ms: u32,
        /// For gpu: only this cipher
        #[arg(long)]
        cipher: Option<String>,
        #[command(flatten)]
        on: DeviceArgs,
    },
    /// Serve a program to GDB on loopback, stopped at its entry
    #[command(after_help = "\
Example:
  slicescope gdb mine.S --entry encrypt --arg out:16 --arg secret:16
  gdb-multiarch -ex 'target remote 127.0.0.1:3333'")]
    Gdb {
        /// The TCP port on 127.0.0.1; 0 takes any free one
        #[arg(long, default_value_t = 3333)]
        port: u16,
        #[command(flatten)]
        target: TargetArgs,
    },
    /// Assemble and link source files
    #[command(after_help = "Example:\n  slicescope asm mine.S --core cortex-m3 -o mine.elf")]
    Asm {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<String>,
        /// The file to write: .bin or .elf
        #[arg(short, long, value_name = "OUT")]
        output: String,
        #[arg(long, help = CORES)]
        core: Option<String>,
        #[command(flatten)]
        source: SourceArgs,
    },
    /// Print the script with which a shell completes commands, flags and names
    #[command(after_help = "\
Examples:
  slicescope completions bash > ~/.local/share/bash-completion/completions/slicescope
  slicescope completions fish > ~/.config/fish/completions/slicescope.fish")]
    Completions { shell: Shell },
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum TraceFormat {
    Table,
    Csv,
    Jsonl,
}

#[derive(Args)]
pub struct FormatArgs {
    /// How rows are printed; jsonl is the same as --json [default: table]
    #[arg(long)]
    format: Option<TraceFormat>,
    /// The same as --format csv
    #[arg(long)]
    csv: bool,
}

impl FormatArgs {
    pub fn choose(&self, json: bool) -> Result<TraceFormat, Error> {
        let (csv, json) =
            (self.csv.then_some(TraceFormat::Csv), json.then_some(TraceFormat::Jsonl));
        let mut asked = [self.format, csv, json].into_iter().flatten();
        let format = asked.next().unwrap_or(TraceFormat::Table);
        if asked.any(|other| other != format) {
            return Err(Error::bad_input("--format, --csv and --json ask for different formats")
                .with_hint("give only one of them"));
        }
        Ok(format)
    }
}
