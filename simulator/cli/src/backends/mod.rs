//! The commands that run on the CPU, wgpu and CUDA back ends.

mod args;
mod crypt;
pub mod pump;
mod search;
mod text;

pub use args::{CryptArgs, DeviceArgs, SearchArgs};
pub use crypt::crypt;
pub use search::search;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use slicescope_api::Error;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// After this, Ctrl-C or a request to terminate sets the flag that it gives, so that the work can
/// stop cleanly. A second one ends the process at once. A hang-up is left as `nohup` set it.
fn catch_interrupts() -> impl Fn() -> bool {
    let interrupted = Arc::new(AtomicBool::new(false));
    // If a handler is refused, the signal ends the process, which harms no file either.
    for signal in [SIGINT, SIGTERM] {
        let status = crate::commands::Answer::Unknown as i32;
        let _ = flag::register_conditional_shutdown(signal, status, interrupted.clone());
        let _ = flag::register(signal, interrupted.clone());
    }
    // A limit on a file's size then makes the write fail.
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    move || interrupted.load(Ordering::SeqCst)
}

fn cannot(verb: &str, path: &str) -> impl Fn(std::io::Error) -> Error {
    move |error| Error::bad_input(format!("cannot {verb} {path}: {error}"))
}
