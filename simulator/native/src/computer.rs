//! This computer as a host: its files, its cross compiler and its clock.

use crate::text_stream::TextStream;
use slicescope_api::{Host, Toolchain};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// A [`Host`] that reads real files. It shows no progress, and never cancels.
pub struct Computer;

impl Host for Computer {
    fn open(&self, path: &str) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(File::open(path)?))
    }

    fn open_text(&self, path: &str) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(TextStream::new(File::open(path)?)))
    }

    fn find_libgcc(&self, toolchain: &Toolchain) -> Option<String> {
        toolchain.compilers.iter().find_map(|compiler| {
            let mut command = Command::new(compiler);
            let output =
                command.args(&toolchain.flags).arg("-print-libgcc-file-name").output().ok()?;
            let path = String::from_utf8(output.stdout).ok()?.trim().to_owned();
            // A compiler without the library gives its bare name back.
            let found = Path::new(&path).is_absolute() && Path::new(&path).is_file();
            (output.status.success() && found).then_some(path)
        })
    }

    fn now(&self) -> Option<Duration> {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        Some(START.elapsed())
    }
}
