//! The host of the window's requests.

use super::{Progress, send};
use slicescope_api::{Host, NoHost, Toolchain};
use slicescope_native::Computer;
use std::cell::{Cell, RefCell};
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::time::Duration;

const REPORT_EVERY: Duration = Duration::from_millis(100);

/// A request brings its files along. It may come from a stranger's link, so the only path that it
/// can open is that of a compiler's libgcc.
#[derive(Default)]
pub struct Window {
    libgcc: RefCell<Option<String>>,
    reported: Cell<Duration>,
}

impl Host for Window {
    fn open(&self, path: &str) -> io::Result<Box<dyn Read>> {
        match self.libgcc.take().filter(|found| found == path) {
            Some(libgcc) => Computer.open(&libgcc),
            None => NoHost.open(path),
        }
    }

    fn find_libgcc(&self, toolchain: &Toolchain) -> Option<String> {
        let found = Computer.find_libgcc(toolchain);
        self.libgcc.replace(found.clone());
        found
    }

    fn now(&self) -> Option<Duration> {
        Computer.now()
    }

    fn progress(&self, instructions: u64) -> ControlFlow<()> {
        let now = self.now().unwrap_or_default();
        if now - self.reported.get() >= REPORT_EVERY {
            self.reported.set(now);
            send(&Progress::Instructions(instructions));
        }
        ControlFlow::Continue(())
    }
}
