//! Compares two saved traces: files of [`TraceRow`]s as JSON, one a line, read as a stream.

mod places;
mod row;

use crate::data::cannot_read;
use crate::diff::{failure_notes, report};
use crate::{ComparedRun, DiffPlace, DiffResult, Error, ErrorKind, Host, Subject, TraceRow};
use places::Places;
use row::Row;
use slicescope_analysis::diff::{Differences, Observation, Run, compare};
use std::io::{BufRead, BufReader, Read};

pub(crate) const TRACE_VERSION: u32 = 1;

/// Far above any real row, so that a file of another kind is not read whole.
const MAX_ROW_BYTES: u64 = 1 << 20;

const BUFFER_BYTES: usize = 1 << 17;

/// How many rows go by between two reports of progress.
const PROGRESS_ROWS: u64 = 1 << 16;

struct SavedTrace<'a> {
    path: &'a str,
    host: &'a dyn Host,
    reader: BufReader<Box<dyn Read>>,
    text: Vec<u8>,
    line: u64,
    subject: Option<Subject>,
    places: Places,
    /// The row that was read last.
    last: Option<Row>,
    at_first_difference: Option<TraceRow>,
    failure: Option<Error>,
}

impl Run for SavedTrace<'_> {
    fn next(&mut self) -> Option<Observation> {
        self.read_row().map_err(|error| self.failure = Some(error)).ok()?
    }

    fn failed(&self) -> bool {
        self.failure.is_some()
    }

    /// After the last row, `text` is empty and gives none.
    fn mark_first_difference(&mut self) {
        self.at_first_difference = serde_json::from_slice(&self.text).ok();
    }
}

impl<'a> SavedTrace<'a> {
    fn open(path: &'a str, host: &'a dyn Host) -> Result<SavedTrace<'a>, Error> {
        let file = host.open_text(path).map_err(|error| cannot_read(path, &error))?;
        Ok(SavedTrace {
            path,
            host,
            reader: BufReader::with_capacity(BUFFER_BYTES, file),
            text: Vec::new(),
            line: 0,
            subject: None,
            places: Places::default(),
            last: None,
            at_first_difference: None,
            failure: None,
        })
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
            if self.text.len() as u64 == MAX_ROW_BYTES && !self.text.ends_with(b"\n") {
                let limit = MAX_ROW_BYTES >> 20;
                return Err(
                    self.error(&format!("not a row of a JSON trace: it is over {limit} MB"))
                );
            } else if !self.text.trim_ascii().is_empty() {
                return Ok(true);
            }
        }
    }

    /// Says why the line is no row: a later format and a failed run come before plain damage.
    fn explain(&self, error: &serde_json::Error) -> Error {
        let Ok(json) = serde_json::from_slice::<serde_json::Value>(&self.text) else {
            let cut = error.is_eof() && self.last.is_some();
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

    /// Reads the next line into `text`, if it is all in the buffer and a usual row at a known place.
    fn scan_row(&mut self) -> Option<Row> {
        let buffered = self.reader.buffer();
        let (row, length) =
            Row::scan(buffered).filter(|(row, _)| self.places.knows(row.observation.event.pc))?;
        buffered[..length].clone_into(&mut self.text);
        self.reader.consume(length);
        self.line += 1;
        Some(row)
    }

    fn read_row(&mut self) -> Result<Option<Observation>, Error> {
        let complete = self.last.is_some_and(|row| row.is_last);
        let scanned = self.scan_row();
        match (scanned.is_some() || self.read_line()?, complete) {
            (false, true) => return Ok(None),
            (false, false) if self.last.is_none() => return Err(self.error("the file is empty")),
            (false, false) => return Err(self.error("the trace is cut short")),
            (true, true) => return Err(self.error("there is more after the trace's last row")),
            (true, false) => {}
        }
        let (row, header) = match scanned {
            Some(row) => (row, None),
            None => {
                let whole: TraceRow =
                    serde_json::from_slice(&self.text).map_err(|error| self.explain(&error))?;
                self.places.add(&whole).map_err(|why| self.error(&why))?;
                (Row::new(&whole), whole.trace)
            }
        };
        let expected = self.last.map_or(0, |previous| previous.step + 1);
        if row.step != expected {
            return Err(
                self.error(&format!("step {} is here, where {expected} should be", row.step))
            );
        }
        if expected == 0 {
            let header = header.ok_or_else(|| self.error("the trace has no header"))?;
            if header.version != TRACE_VERSION {
                return Err(self.wrong_version(header.version.into()));
            }
            self.subject = Some(header.subject);
        }
        if expected.is_multiple_of(PROGRESS_ROWS) && self.host.progress(expected).is_break() {
            return Err(Error::new(ErrorKind::Cancelled, "cancelled"));
        }
        self.last = Some(row);
        Ok(Some(row.observation))
    }

    fn summary(&self) -> ComparedRun {
        let last = self.last.filter(|row| row.is_last);
        ComparedRun {
            inputs: vec![self.path.into()],
            cycles: last.map(|row| row.total_cycles),
            instructions: last.map(|row| row.step + 1),
        }
    }
}

pub fn diff_saved(paths: [&str; 2], host: &dyn Host) -> Result<DiffResult, Error> {
    let (mut a, mut b) = (SavedTrace::open(paths[0], host)?, SavedTrace::open(paths[1], host)?);
    let mut found = Differences::default();
    compare([&mut a, &mut b], false, &mut found);
    let notes = failure_notes([&a.failure, &b.failure], &found).map_err(|(_, error)| error)?;

    let (Some(mut subject), Some(other)) = (a.subject.take(), b.subject.take()) else {
        return Err(a.error("the trace has no header"));
    };
    if (&subject.entry, &subject.core) != (&other.entry, &other.core) {
        subject.notes.push(format!("the second trace is of {} on {}", other.entry, other.core));
    }
    subject.notes.extend(notes);
    let rows = [a.at_first_difference.take(), b.at_first_difference.take()];
    let place_at = |pc| {
        let place = a.places.at(pc).or_else(|| b.places.at(pc));
        place.unwrap_or(DiffPlace { pc, symbol: None, file: None, line: None })
    };
    Ok(report(subject, [a.summary(), b.summary()], &found, rows, place_at))
}
