//! Compares two saved traces: files of [`TraceRow`]s as JSON, one a line, read as a stream.

use crate::data::cannot_read;
use crate::diff::describe;
use crate::{ComparedRun, DiffResult, Error, Host, Subject, TraceRow};
use slicescope_analysis::diff::{Event, first_divergence};
use slicescope_machine::Access;
use std::io::{BufRead, BufReader, Read};

pub(crate) const TRACE_VERSION: u32 = 1;

/// Far above any real row, so that a file of another kind is not read whole.
const MAX_ROW_BYTES: u64 = 1 << 20;

struct SavedTrace<'a> {
    path: &'a str,
    reader: BufReader<Box<dyn Read>>,
    text: Vec<u8>,
    line: u64,
    subject: Option<Subject>,
    /// The row that was read last.
    row: Option<TraceRow>,
    ended: bool,
}

impl<'a> SavedTrace<'a> {
    fn open(path: &'a str, host: &dyn Host) -> Result<SavedTrace<'a>, Error> {
        let reader =
            BufReader::new(host.open_text(path).map_err(|error| cannot_read(path, &error))?);
        let text = Vec::new();
        Ok(SavedTrace { path, reader, text, line: 0, subject: None, row: None, ended: false })
    }

    fn error(&self, what: &str) -> Error {
        let line = self.line.max(1);
        let mut error = Error::bad_input(format!("{}:{line}: {what}", self.path));
        (error.place.file, error.place.line) = (Some(self.path.into()), u32::try_from(line).ok());
        error.with_hint("save a trace with `slicescope trace PROGRAM --json > FILE`")
    }

    /// Reads the next line that is not blank into `text`.
    fn read_line(&mut self) -> Result<bool, Error> {
        loop {
            self.text.clear();
            let read = self.reader.by_ref().take(MAX_ROW_BYTES).read_until(b'\n', &mut self.text);
            if read.map_err(|error| cannot_read(self.path, &error))? == 0 {
                return Ok(false);
            }
            self.line += 1;
            if !self.text.trim_ascii().is_empty() {
                return Ok(true);
            }
        }
    }

    /// Says why the line is no row: a later format and a failed run come before plain damage.
    fn explain(&self, error: &serde_json::Error) -> Error {
        let Ok(json) = serde_json::from_slice::<serde_json::Value>(&self.text) else {
            let cut = error.is_eof() && self.row.is_some();
            return self.error(if cut {
                "the trace is cut short"
            } else {
                "not a row of a JSON trace"
            });
        };
        match (json["trace"]["version"].as_u64(), json["error"]["message"].as_str()) {
            (Some(version), _) if version != u64::from(TRACE_VERSION) => {
                self.wrong_version(version)
            }
            (_, Some(message)) => self.error(&format!("the traced run failed: {message}")),
            _ => self.error(&format!("not a row of a trace: {error}")),
        }
    }

    fn wrong_version(&self, version: u64) -> Error {
        self.error(&format!("the trace has format {version}, and this build reads {TRACE_VERSION}"))
            .with_hint("a later Slicescope saved it")
    }

    fn next(&mut self) -> Result<Option<Event>, Error> {
        let complete = self.row.as_ref().is_some_and(|row| row.last == Some(true));
        self.ended = !self.read_line()?;
        match (self.ended, complete) {
            (true, true) => return Ok(None),
            (true, false) if self.row.is_none() => return Err(self.error("the file is empty")),
            (true, false) => return Err(self.error("the trace is cut short")),
            (false, true) => return Err(self.error("there is more after the trace's last row")),
            (false, false) => {}
        }
        let mut row: TraceRow =
            serde_json::from_slice(&self.text).map_err(|error| self.explain(&error))?;
        let expected = self.row.as_ref().map_or(0, |previous| previous.step + 1);
        if row.step != expected {
            return Err(
                self.error(&format!("step {} is here, where {expected} should be", row.step))
            );
        }
        if expected == 0 {
            let header = row.trace.take().ok_or_else(|| self.error("the trace has no header"))?;
            if header.version != TRACE_VERSION {
                return Err(self.wrong_version(header.version.into()));
            }
            self.subject = Some(header.subject);
        }
        let access = row.access.as_ref().map(|access| Access {
            address: access.address,
            size_bytes: access.size_bytes,
            write: access.write,
        });
        let TraceRow { pc, target, cycles, result_latency, .. } = row;
        let event = Event { pc, target, access, cycles, result_latency };
        self.row = Some(row);
        Ok(Some(event))
    }

    /// Reads to the end. Damage after a divergence does not undo it.
    fn summary(mut self) -> ComparedRun {
        while let Ok(Some(_)) = self.next() {}
        let last = self.row.filter(|row| row.last == Some(true));
        ComparedRun {
            inputs: vec![self.path.into()],
            cycles: last.as_ref().map(|row| row.total_cycles),
            instructions: last.map(|row| row.step + 1),
        }
    }
}

pub fn diff_saved(paths: [&str; 2], host: &dyn Host) -> Result<DiffResult, Error> {
    let (mut a, mut b) = (SavedTrace::open(paths[0], host)?, SavedTrace::open(paths[1], host)?);
    let found = first_divergence(|| a.next(), || b.next())?;
    let rows = [&a, &b].map(|trace| trace.row.clone().filter(|_| !trace.ended));
    let first = found.map(|found| describe(found, rows));

    let (Some(mut subject), Some(other)) = (a.subject.take(), b.subject.take()) else {
        return Err(a.error("the trace has no header"));
    };
    if (&subject.entry, &subject.core) != (&other.entry, &other.core) {
        subject.notes.push(format!("the second trace is of {} on {}", other.entry, other.core));
    }
    let runs = [a.summary(), b.summary()];
    let equal_steps = found.map_or(runs[0].instructions.unwrap_or(0), |found| found.step);
    Ok(DiffResult { subject, equal: first.is_none(), equal_steps, first, runs })
}
