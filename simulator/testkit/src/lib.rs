//! Holds Thumb-2 or RV32 code to a cycle budget and to constant time, from `cargo test`.
//!
//! Describe a [`Call`], then [`run`](Call::run) it or [`check`](Call::check) it.
//!
//! ```
//! use slicescope_testkit::{Call, Verdict};
//!
//! # std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../example")).unwrap();
//! let call = Call::new("src/tags.S", "tags_differ", "cortex-m4").secret(&[1; 16]).public(&[1; 16]);
//!
//! let run = call.run()?;
//! assert_eq!(run.returned, 0);
//! assert!(run.cycles <= 40, "{} cycles", run.cycles);
//!
//! let check = call.check()?;
//! assert_eq!(check.verdict, Verdict::Clean, "{check}");
//! # Ok::<(), slicescope_testkit::Error>(())
//! ```
//!
//! Later releases may add methods, fields and variants, and never change or remove these. The
//! wording of messages may change, and a correction to a timing model may change a count. Every
//! other Slicescope crate is internal.

#![deny(missing_docs)]

mod call;
mod results;

pub use call::Call;
pub use results::{Check, Error, Finding, Run, Verdict};
