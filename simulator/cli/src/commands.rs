//! Carries out each command.

use crate::args::{Command, TraceFormat, has_extension};
use crate::backends;
use crate::bench::Markup;
use crate::failure::Failure;
use crate::host::Terminal;
use crate::json::print_json;
use crate::signals::uninterrupted;
use crate::text::{Report, printable};
use crate::whole_file::{self, refuse_overwriting};
use pollster::block_on;
use same_file::Handle;
use serde::Serialize;
use slicescope_api::{self as api, Error, Outcome, OutputFormat, Sources, Target, TraceRow};
use slicescope_native::Computer;
use std::io::{self, Write};
use std::ops::ControlFlow;

/// The exit code of a command that did its work.
#[derive(Clone, Copy)]
pub enum Answer {
    Yes = 0,
    No = 1,
    Unknown = 3,
}

fn print(value: &(impl Serialize + Report), json: bool, out: &mut impl Write) -> io::Result<()> {
    if json {
        return print_json(value, out);
    }
    value.lines().iter().try_for_each(|line| writeln!(out, "{}", printable(line.trim_end())))
}

/// Text goes to stderr, since the command's data may be going to stdout.
fn print_aside(
    value: &(impl Serialize + Report),
    json: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    if json { print(value, json, out) } else { print(value, json, &mut io::stderr()) }
}

/// The exit code is the verdict, even if nobody reads the report.
pub fn print_verdict(
    value: &(impl Serialize + Report),
    json: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    match print(value, json, out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        printed => printed,
    }
}

pub fn execute(command: Command, json: bool, out: &mut impl Write) -> Result<Answer, Failure> {
    match command {
        Command::List => print(&api::list(), json, out)?,
        Command::Run { target, profile } => {
            let result = api::run(&target.into_target()?, profile, &Terminal::new())?;
            print_verdict(&result, json, out)?;
            if let Outcome::Cipher { output: None, .. } = result.outcome {
                return Ok(Answer::No);
            }
        }
        Command::Trace { format, target } => {
            trace(&target.into_target()?, format.choose(json)?, out)?
        }
        Command::Diff { target, other, witness, declassify } => {
            let (saved, host) =
                (target.saved_traces(!other.is_empty() || witness.is_some())?, Terminal::new());
            let result = match (saved, witness) {
                (Some(paths), _) => api::diff_saved(paths, &host),
                (None, None) => api::diff(&target.into_target()?, &other, &host),
                (None, Some(index)) => {
                    api::diff_witness(&target.into_target()?, &declassify, index, &host)
                }
            }?;
            // The line of progress goes with it.
            drop(host);
            print_verdict(&result, json, out)?;
            return Ok(if result.equal { Answer::Yes } else { Answer::No });
        }
        Command::Ct { target, declassify, sarif } => {
            return crate::ct::execute(
                &target.into_targets()?,
                &declassify,
                sarif.as_deref(),
                json,
                out,
            );
        }
        Command::Devices => print(&block_on(api::devices()), json, out)?,
        Command::Encrypt(args) => print_aside(&backends::crypt(args, false, json)?, json, out)?,
        Command::Decrypt(args) => print_aside(&backends::crypt(args, true, json)?, json, out)?,
        Command::Search(args) => {
            let result = backends::search(args)?;
            print_verdict(&result, json, out)?;
            return Ok(match (result.finished, result.keys.is_empty()) {
                (false, _) => Answer::Unknown,
                (true, true) => Answer::No,
                (true, false) => Answer::Yes,
            });
        }
        Command::Bench { suites, host, csv, markdown, sample_ms, cipher, on } => {
            if [json, csv, markdown].iter().filter(|&&asked| asked).count() > 1 {
                let error =
                    Error::bad_input("--csv, --markdown and --json ask for different formats");
                return Err(error.with_hint("give only one of them").into());
            }
            let spec = api::BenchSpec { suites, host, sample_ms, cipher, on: on.into() };
            let result = block_on(api::bench(&spec, &Terminal::new()))?;
            match (json, csv, markdown) {
                (true, ..) => print_json(&result, out)?,
                (_, true, _) => crate::bench::write_csv(&result, out)?,
                (.., true) => Markup::Markdown.write(&result, out)?,
                _ => Markup::Terminal.write(&result, out)?,
            }
        }
        Command::Gdb { port, target } => {
            let (server, listening) = crate::gdb::Server::bind(&target.into_target()?, port)?;
            print(&listening, json, out).and_then(|()| out.flush())?;
            server.serve()?;
        }
        Command::Asm { files, output, core, source } => {
            let written = assemble(&source.with_paths(files), core.as_deref(), output)?;
            print(&written, json, out)?;
        }
        Command::Completions { shell } => {
            let script = crate::completions::script(shell);
            match json {
                true => print_json(
                    &serde_json::json!({ "shell": shell.to_string(), "script": script }),
                    out,
                )?,
                false => out.write_all(script.as_bytes())?,
            }
        }
    }
    out.flush()?;
    Ok(Answer::Yes)
}

/// Rows go out once there are this many bytes of them.
const TRACE_BATCH_BYTES: usize = 16 << 10;

fn print_row(row: &TraceRow, format: TraceFormat, out: &mut impl Write) -> io::Result<()> {
    if format != TraceFormat::Csv {
        return print(row, format == TraceFormat::Jsonl, out);
    }
    for note in row.trace.iter().flat_map(|header| &header.subject.notes) {
        // The table is still worth having if nobody reads stderr.
        let _ = writeln!(io::stderr(), "note: {}", printable(note));
    }
    out.write_all(api::csv::trace_row(row).as_bytes())
}

/// A file ends with a whole row, whenever Ctrl-C comes.
fn trace(target: &Target, format: TraceFormat, out: &mut impl Write) -> Result<(), Failure> {
    let stdout = Handle::stdout().and_then(|handle| handle.as_file().metadata());
    let is_file = stdout.is_ok_and(|about| about.is_file());
    let mut send = |rows: Vec<u8>| {
        let mut write = || out.write_all(&rows).and_then(|()| out.flush());
        if is_file { uninterrupted(write) } else { write() }
    };
    let (mut rows, mut written) = (Vec::new(), Ok(()));
    let traced = api::trace(target, 0, &Computer, &mut |row| {
        written = print_row(&row, format, &mut rows);
        if written.is_ok() && rows.len() >= TRACE_BATCH_BYTES {
            written = send(std::mem::take(&mut rows));
        }
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    let written = written.and_then(|()| send(rows));
    traced?;
    Ok(written?)
}

#[derive(Serialize)]
pub struct Written {
    pub output: String,
    #[serde(flatten)]
    pub image: api::Assembled,
}

fn assemble(sources: &Sources, core: Option<&str>, output: String) -> Result<Written, Error> {
    let format = if has_extension(&output, &["bin"]) {
        OutputFormat::Bin
    } else if has_extension(&output, &["elf"]) {
        OutputFormat::Elf
    } else {
        return Err(Error::bad_input(format!("the output `{output}` must end in .bin or .elf")));
    };
    refuse_overwriting(&output, &sources.paths)?;
    let (image, bytes) = api::assemble(sources, core, format, &Terminal::new())?;
    whole_file::write(&output, &bytes, false)?;
    Ok(Written { output, image })
}
