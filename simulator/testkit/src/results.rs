//! What a call gives back, in types that stay as they are when the protocol's change.

use slicescope_api::{self as api, DivergenceKind, Outcome, printable};
use std::fmt::{self, Debug, Display, Formatter};

/// What a call returned, and what it took.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// From the function's first instruction until the caller resumes.
    pub cycles: u64,
    /// Those that an IT block skips included.
    pub instructions: u64,
    /// How far the stack pointer went down.
    pub stack_bytes: u32,
    /// The result register.
    pub returned: u32,
    /// For each parameter, its buffer after the call. It is empty for a value.
    pub buffers: Vec<Vec<u8>>,
}

impl Run {
    pub(crate) fn new(result: api::RunResult) -> Run {
        let api::RunResult { cycles, instructions, stack_bytes, outcome, .. } = result;
        let Outcome::Function { args, returned } = outcome else {
            unreachable!("only the catalog has ciphers")
        };
        let bytes = |arg: Option<String>| hex::decode(arg.unwrap_or_default()).expect("it is hex");
        Run {
            cycles,
            instructions,
            stack_bytes,
            returned,
            buffers: args.into_iter().map(bytes).collect(),
        }
    }
}

/// Whether a call takes constant time. Take anything but `Clean` for a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// No secret bit reached a branch, an address or a latency. That holds for every secret, at
    /// these public inputs, on this core.
    Clean,
    /// Two secrets were found whose runs differ in one of those.
    Leak,
    /// A secret reached one of them and no such pair was found, or the call faulted or hit a limit.
    Inconclusive,
}

/// The outcome of a constant-time check. It displays as a report for a failed assertion.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Check {
    /// The answer.
    pub verdict: Verdict,
    /// The instructions that a secret decides, in the order in which they were first reached.
    pub findings: Vec<Finding>,
    /// What to know before trusting the verdict, such as that no secret was read, or why the call
    /// did not finish.
    pub notes: Vec<String>,
}

impl Check {
    pub(crate) fn new(result: api::CtResult) -> Check {
        let verdict = match result.verdict {
            api::Verdict::Clean => Verdict::Clean,
            api::Verdict::Leak => Verdict::Leak,
            api::Verdict::Inconclusive => Verdict::Inconclusive,
        };
        let mut notes = result.subject.notes;
        notes.extend(result.stopped.map(|error| error.message));
        if !result.public_decisions.is_empty() {
            notes.push("declassified values decided the path, and no other was checked".into());
        }
        Check { verdict, findings: result.findings.into_iter().map(Finding::new).collect(), notes }
    }
}

impl Display for Check {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{:?}", self.verdict)?;
        self.findings.iter().try_for_each(|finding| write!(out, "\n{finding}"))?;
        self.notes.iter().try_for_each(|note| write!(out, "\nnote: {}", printable(note)))
    }
}

/// An instruction whose branch, address or latency a secret decides. It displays with the command
/// that replays the leak, if there is one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The function that it is in.
    pub symbol: Option<String>,
    /// Its source file. Compiled code has one only if it was built with `-g`.
    pub file: Option<String>,
    /// Counted from 1. Inside a macro, it is that of the outermost invocation.
    pub line: Option<u32>,
    /// The lines of its report.
    report: Vec<String>,
}

impl Finding {
    fn new(finding: api::Finding) -> Finding {
        let api::CodePlace { pc, instruction, symbol, file, line } = finding.place;
        let place = match file.as_ref().zip(line) {
            Some((file, line)) => format!("{file}:{line}"),
            None => format!("pc {pc:#010x}"),
        };
        let what = match finding.kind {
            DivergenceKind::Branch => "branch",
            DivergenceKind::Address => "address",
            DivergenceKind::Latency => "latency",
        };
        let mut report = vec![format!("{place}: a secret decides the {what} of `{instruction}`")];
        report.extend(finding.witness.map(|witness| format!("  replay: {}", witness.command)));
        Finding { symbol, file, line, report: report.iter().map(|line| printable(line)).collect() }
    }
}

impl Display for Finding {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(&self.report.join("\n"))
    }
}

/// Why a call has no result. Its message starts with the file and line, if there are any.
#[derive(Clone)]
pub struct Error(pub(crate) api::Error);

impl Display for Error {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(&printable(&self.0.message))?;
        self.0.hint.iter().try_for_each(|hint| write!(out, "\nhint: {}", printable(hint)))
    }
}

/// The same as `Display`, since this is what a failed test shows.
impl Debug for Error {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        Display::fmt(self, out)
    }
}

impl std::error::Error for Error {}
