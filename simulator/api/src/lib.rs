//! One typed protocol over the core. The page sends [`Request`]s to a [`Session`]; the command
//! line calls the functions behind them directly.
//!
//! This crate is internal, and any release may change it. Other programs use `slicescope-testkit`.

mod areas;
mod asm;
#[cfg(feature = "backends")]
mod backends;
mod bench;
mod compare;
pub mod csv;
mod ct;
mod data;
mod debugger;
mod diff;
mod editor;
mod error;
mod forms;
mod host;
mod job;
mod lessons;
mod list;
mod moment;
mod names;
mod printable;
mod protocol;
mod recording;
mod reference;
mod replay;
mod rows;
mod run;
mod runner;
mod saved;
mod session;
pub mod shell;
mod trace;

pub use asm::{OutputFormat, assemble};
#[cfg(feature = "backends")]
pub use backends::{Crypter, GpuSession, KeySearch, devices};
pub use bench::{SUITES, bench};
pub use ct::{ct, ct_each, diff_witness};
pub use diff::diff;
pub use error::{Error, ErrorKind, ErrorPlace};
pub use forms::for_forms;
pub use host::{Host, NoHost};
pub use job::Buffer;
pub use list::{is_in_catalog, list};
pub use printable::{is_printable, printable};
pub use protocol::*;
pub use replay::{FaultClass, Motion, RegisterLayout, Replay, Stop, Trap, Watched};
pub use run::run;
pub use saved::diff_saved;
pub use session::Session;
pub use slicescope_image::Toolchain;
pub use trace::trace;
