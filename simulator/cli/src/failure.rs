//! The one place that prints an error and picks its exit code.

use crate::json::print_json;
use crate::text::printable;
use slicescope_api::{Error, ErrorKind, is_printable};
use std::ffi::OsString;
use std::io::{self, Write};

pub enum Failure {
    Usage(clap::Error),
    Request(Error),
    Output(io::Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::Request(error)
    }
}

impl From<clap::Error> for Failure {
    fn from(usage: clap::Error) -> Failure {
        // clap does not say which argument it is.
        match std::env::args_os().skip(1).find(|arg| arg.to_str().is_none()) {
            Some(arg) if usage.kind() == clap::error::ErrorKind::InvalidUtf8 => {
                let error = Error::bad_input(format!("`{}` is not valid UTF-8", arg.display()));
                error.with_hint("rename the file, or link to it under another name").into()
            }
            _ => Failure::Usage(usage),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Output(error)
    }
}

impl Failure {
    /// Gives the exit code. With `json`, the error goes to `out` as well as to stderr.
    pub fn report(self, json: bool, out: &mut impl Write) -> u8 {
        // If these writes fail there is nobody left to tell.
        let _ = out.flush();
        let error = match self {
            // The reader has seen enough, as in `trace | head`.
            Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return 0,
            Failure::Output(error) => {
                print(Error::bad_input(format!("cannot write the output: {error}")))
            }
            Failure::Request(error) => print(error),
            Failure::Usage(usage) => {
                if !usage.use_stderr() {
                    let _ = usage.print();
                    return 0;
                }
                let text = usage.to_string();
                // It quotes arguments, which may be the names of files.
                let is_tame = |arg: OsString| arg.to_string_lossy().chars().all(is_printable);
                let _ = match std::env::args_os().all(is_tame) {
                    true => usage.print(),
                    false => text
                        .lines()
                        .try_for_each(|line| writeln!(io::stderr(), "{}", printable(line))),
                };
                let cause = text.split("\n\n").next().unwrap_or_default().split_whitespace();
                Error::bad_input(
                    cause.skip_while(|&word| word == "error:").collect::<Vec<_>>().join(" "),
                )
            }
        };
        if json {
            let _ = print_json(&serde_json::json!({ "error": error }), out).and(out.flush());
        }
        match error.kind {
            ErrorKind::BadInput => 2,
            ErrorKind::Fault | ErrorKind::Limit | ErrorKind::Cancelled => 3,
            ErrorKind::Unavailable => 4,
        }
    }
}

/// A longer source line is shown from this many characters before the error.
const CONTEXT_CHARS: usize = 80;

fn print(error: Error) -> Error {
    let mut lines = vec![format!("error: {}", error.message)];
    let place = &error.place;
    if let (Some(number), Some(text)) = (place.line, &place.source_line) {
        let column = place.column.map(|column| (column as usize).saturating_sub(1));
        let skipped = column.unwrap_or(0).saturating_sub(CONTEXT_CHARS);
        let shown: String = text.chars().skip(skipped).take(2 * CONTEXT_CHARS).collect();
        lines.push(format!("{number:>5} | {shown}"));
        if let Some(column) = column {
            // Tabs stay tabs, so that the marks line up at any tab width.
            let blank = |c| if c == '\t' { c } else { ' ' };
            let indent: String = shown.chars().take(column - skipped).map(blank).collect();
            let marks = "^".repeat((place.width.unwrap_or(1) as usize).clamp(1, CONTEXT_CHARS));
            lines.push(format!("      | {indent}{marks}"));
        }
    }
    lines
        .extend(place.expansion.iter().take(8).map(|at| format!("note: through a macro, at {at}")));
    lines.extend(error.hint.iter().map(|hint| format!("hint: {hint}")));
    for line in lines {
        let _ = writeln!(io::stderr(), "{}", printable(&line));
    }
    error
}
