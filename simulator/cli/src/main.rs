//! The `slicescope` command.

mod args;
mod backends;
mod bench;
mod commands;
mod completions;
mod ct;
mod diff;
mod failure;
mod gdb;
mod host;
mod json;
mod signals;
mod text;
mod whole_file;
mod worker;

use args::Cli;
use clap::Parser;
use failure::Failure;
use std::io::{self, BufWriter};
use std::process::ExitCode;

#[allow(unsafe_code)]
fn main() -> ExitCode {
    // SAFETY: no other thread has been started.
    unsafe { slicescope_native::quieten_mesa() };
    signals::survive_size_limit();
    if std::env::args_os().skip(1).eq([worker::FLAG]) {
        worker::serve();
    }
    let mut out = BufWriter::new(io::stdout().lock());
    let (result, json) = match Cli::try_parse() {
        Ok(cli) => {
            let json = cli.wants_json();
            (commands::execute(cli.command, json, &mut out), json)
        }
        Err(usage) => (Err(Failure::from(usage)), std::env::args_os().any(|arg| arg == "--json")),
    };
    ExitCode::from(match result {
        Ok(answer) => answer as u8,
        Err(failure) => failure.report(json, &mut out),
    })
}
