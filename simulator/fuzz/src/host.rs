//! A host whose files are in memory, and whose clock moves only when it is read.

use slicescope_api::Host;
use std::cell::Cell;
use std::io::{self, Cursor, Read};
use std::ops::ControlFlow;
use std::time::Duration;

pub struct MemoryHost<'a> {
    files: &'a [(&'a str, &'a [u8])],
    seconds: Cell<u64>,
}

impl<'a> MemoryHost<'a> {
    pub fn new(files: &'a [(&'a str, &'a [u8])]) -> MemoryHost<'a> {
        MemoryHost { files, seconds: Cell::new(0) }
    }

    pub fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.files.iter().find(|(name, _)| *name == path).map(|(_, bytes)| bytes.to_vec())
    }
}

impl Host for MemoryHost<'_> {
    fn open(&self, path: &str) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(Cursor::new(self.read(path).ok_or(io::ErrorKind::NotFound)?)))
    }

    fn now(&self) -> Option<Duration> {
        Some(Duration::from_secs(self.seconds.replace(self.seconds.get() + 1)))
    }
}

/// Cancels all work as soon as it begins.
pub struct Impatient;

impl Host for Impatient {
    fn open(&self, _: &str) -> io::Result<Box<dyn Read>> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn progress(&self, _: u64) -> ControlFlow<()> {
        ControlFlow::Break(())
    }
}
