//! This computer as a host, with a line of progress on the terminal.

use indicatif::{HumanCount, ProgressBar};
use slicescope_api::{Host, Toolchain};
use slicescope_native::Computer;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::time::Duration;

/// A quicker run shows no progress.
const QUIET: Duration = Duration::from_millis(700);

pub struct Terminal {
    /// Drawn on stderr, and only if that is a terminal.
    progress: ProgressBar,
}

impl Terminal {
    pub fn new() -> Terminal {
        Terminal { progress: ProgressBar::new_spinner() }
    }

    pub fn is_hidden(&self) -> bool {
        self.progress.is_hidden()
    }

    /// Replaces the line of progress.
    pub fn show(&self, message: impl FnOnce() -> String) {
        if !self.is_hidden() && self.progress.elapsed() > QUIET {
            self.progress.set_message(message());
        }
    }
}

impl Host for Terminal {
    fn open(&self, path: &str) -> io::Result<Box<dyn Read>> {
        Computer.open(path)
    }

    fn open_text(&self, path: &str) -> io::Result<Box<dyn Read>> {
        Computer.open_text(path)
    }

    fn find_libgcc(&self, toolchain: &Toolchain) -> Option<String> {
        Computer.find_libgcc(toolchain)
    }

    fn now(&self) -> Option<Duration> {
        Some(self.progress.elapsed())
    }

    fn progress(&self, instructions: u64) -> ControlFlow<()> {
        self.show(|| format!("{} instructions", HumanCount(instructions)));
        ControlFlow::Continue(())
    }
}
