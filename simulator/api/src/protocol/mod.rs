//! Every request and response. The TypeScript types are generated from these.
//!
//! The results are also the command line's JSON, so a field may be added but never changed.

/// Declares types that cross the protocol.
macro_rules! wire {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        $item
    )*};
}
pub(crate) use wire;

mod backends;
mod bench;
mod bits;
mod compare;
mod ct;
mod debugger;
mod diff;
mod editor;
mod gpu;
mod lessons;
mod results;
mod target;

pub use backends::*;
pub use bench::*;
pub use bits::*;
pub use compare::*;
pub use ct::*;
pub use debugger::*;
pub use diff::*;
pub use editor::*;
pub use gpu::*;
pub use lessons::*;
pub use results::*;
pub use target::*;

wire! {
    #[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
    pub enum Request {
        List,
        Lessons,
        /// Makes a file's bytes into text, however it was saved, unless it is an object file.
        Import { name: String, hex: String },
        /// The files of a routine of the catalog as shipped, whatever the target's edits.
        Sources { target: Target },
        /// Builds a program without running it. It needs no entry and no arguments.
        Assemble { target: Target },
        Run { target: Target, profile: bool },
        Ct { target: Target, declassify: Vec<String> },

        /// Loads a program into the debugger, in place of the one there. With `in_setup` it is
        /// the key set-up that is debugged. `lesson` is an id, and `target` must suit it.
        /// The engine is the portable one, unless `target` names another.
        Open { target: Target, in_setup: bool, lesson: Option<String> },
        /// Shows the debugger's program when `step` steps are done.
        Seek { step: u64, watch: Watch },
        /// Where a move from the step `from` would end.
        Find { from: u64, motion: Move, breakpoints: Vec<Spot> },
        /// Explains one bit of the last view.
        Bit { cell: CellRef },
        /// Up to `count` rows of the debugger's trace, as `slicescope trace` writes them. The
        /// pieces from step 0 on, one after another, are the whole file. For no rows, CSV gives
        /// its columns' names.
        Export { from: u64, count: u32, format: ExportFormat },

        /// Loads two runs for `aligned`. The second has fresh secrets, and then each of `other`,
        /// which reads `NAME=HEX`.
        Compare { target: Target, other: Vec<String> },
        /// Up to `count` rows of the two runs side by side.
        Aligned { from: u64, count: u32 },

        Bench(BenchSpec),
    }

    /// The answer to the request of the same name.
    #[serde(tag = "type", content = "result", rename_all = "snake_case")]
    pub enum Response {
        List(Listing),
        Lessons(Vec<LessonInfo>),
        Import(UserFile),
        Sources(Vec<UserFile>),
        Assemble(Assembly),
        Run(Box<RunResult>),
        Ct(Box<CtResult>),
        Open(Box<Opened>),
        Seek(Box<View>),
        Find(Found),
        Bit(BitStory),
        Export(String),
        Compare(Box<Comparison>),
        Aligned(Vec<AlignedRow>),
        Bench(BenchResult),
    }
}
