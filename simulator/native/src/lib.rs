//! What the command line, the desktop app and a Rust program's tests need of the operating system.
//!
//! This crate is internal, and any release may change it. Other programs use `slicescope-testkit`.

#[cfg(feature = "computer")]
mod computer;
mod replacement;
#[cfg(feature = "computer")]
mod text_stream;

#[cfg(feature = "computer")]
pub use computer::Computer;
pub use replacement::{Replacement, is_stdout};

/// Where there is no desktop, Mesa's layer for picking a display's GPU prints errors that mean
/// nothing here. This turns it off.
///
/// # Safety
///
/// It sets an environment variable, so no other thread may have been started.
#[allow(unsafe_code)]
pub unsafe fn quieten_mesa() {
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: the caller has the only thread.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}
