//! What signals do. Ctrl-C ends a command as it ends any program, so that a shell's loop stops
//! too, unless the command has something to save or to clear away.

use crate::commands::Answer;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

/// Signals this close together are one request: `timeout` sends two, and so does a held key.
const GRACE: Duration = Duration::from_secs(1);
const POLL: Duration = Duration::from_millis(100);

/// What becomes of work that has not stopped a moment after it was asked to.
#[derive(Clone, Copy, PartialEq)]
pub enum IfSlow {
    /// It has a file to save or to remove, and only a further signal ends it.
    Wait,
    /// It may be waiting on a pipe for ever.
    End,
}

/// After this, Ctrl-C or a request to terminate sets the flag that it gives, so that the work can
/// stop cleanly. A hang-up is left as `nohup` set it.
pub fn catch_interrupts(if_slow: IfSlow) -> impl Fn() -> bool {
    let [is_asked, is_overdue] = [false; 2].map(|flag| Arc::new(AtomicBool::new(flag)));
    let status = Answer::Unknown as i32;
    // If a handler is refused, the signal ends the process, which harms no file either.
    for signal in [SIGINT, SIGTERM] {
        let _ = flag::register_conditional_shutdown(signal, status, is_overdue.clone());
        let _ = flag::register(signal, is_asked.clone());
    }
    let is_interrupted = move || is_asked.load(Ordering::SeqCst);
    let watched = is_interrupted.clone();
    thread::spawn(move || {
        while !watched() {
            thread::sleep(POLL);
        }
        thread::sleep(GRACE);
        match if_slow {
            IfSlow::Wait => is_overdue.store(true, Ordering::SeqCst),
            IfSlow::End => signal_hook::low_level::exit(status),
        }
    });
    is_interrupted
}

/// After this, a limit on a file's size makes the write fail, and does not end the process.
pub fn survive_size_limit() {
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// Signals to this thread wait until `work` is done, so it must not wait on a pipe.
#[cfg(unix)]
#[allow(unsafe_code)]
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    // SAFETY: a set is plain data, and each pointer is to one that outlives the call.
    let old = unsafe {
        let [mut held, mut old]: [libc::sigset_t; 2] = std::mem::zeroed();
        libc::sigemptyset(&mut held);
        for signal in [SIGINT, SIGTERM, libc::SIGHUP] {
            libc::sigaddset(&mut held, signal);
        }
        libc::pthread_sigmask(libc::SIG_BLOCK, &held, &mut old);
        old
    };
    let result = work();
    // SAFETY: as above; the old mask may go nowhere.
    unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &old, std::ptr::null_mut()) };
    result
}

#[cfg(not(unix))]
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    work()
}
