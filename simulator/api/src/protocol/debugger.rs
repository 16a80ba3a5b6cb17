//! What the debugger shows: one program, at one step, down to one bit.

use super::{RegisterValue, RunResult, TraceRow};

wire! {
    pub struct Opened {
        pub run: RunResult,
        pub files: Vec<SourceText>,
        pub chapters: Vec<ChapterInfo>,
        pub swaps: Vec<SwapInfo>,
        /// The name of each colour group, such as "column 0".
        pub groups: Vec<String>,
        pub reasons: Vec<ReasonInfo>,
    }

    pub struct SourceText {
        pub name: String,
        pub lines: Vec<String>,
        /// What each line costs over the whole run; null if it never runs.
        pub cycles: Vec<Option<u64>>,
    }

    pub struct ChapterInfo {
        pub part: String,
        pub title: String,
        pub text: String,
        pub first_step: u64,
        pub cycles: u64,
    }

    /// The bits of `a` under `mask` trade places with those of `b` under `mask << shift`.
    pub struct SwapInfo {
        /// Counted from 1 among the `of` in its part of the run.
        pub number: u32,
        pub of: u32,
        pub first_step: u64,
        /// The number of steps done once it is complete.
        pub end_step: u64,
        pub a: String,
        pub b: String,
        pub mask: u32,
        pub shift: u32,
    }

    pub struct ReasonInfo {
        pub reason: String,
        pub explanation: String,
    }

    pub struct View {
        /// How many steps are done.
        pub step: u64,
        pub cycles: u64,
        /// Indices into the lists of [`Opened`].
        pub chapter: Option<usize>,
        /// The SWAPMOVE under way or just done; or else the next one in this chapter.
        pub swap: Option<usize>,
        /// The last step and the next two.
        pub nearby: Vec<TraceRow>,
        pub registers: Vec<RegisterView>,
        /// Thumb's NZCV, each in upper case if set.
        pub flags: Option<String>,
        pub rows: Vec<BitRow>,
        /// The bits that changed places since the view before.
        pub moves: Vec<BitMove>,
    }

    pub struct RegisterView {
        #[serde(flatten)]
        pub value: RegisterValue,
        /// Since the view before.
        pub changed: bool,
    }

    /// A register, or four bytes of memory with the lowest address in the top bits.
    pub struct BitRow {
        pub name: String,
        pub in_memory: bool,
        pub value: u32,
        pub changed: bool,
        /// False for a register that will not be read again before it is overwritten.
        pub live: bool,
        /// The bits that the view's SWAPMOVE trades.
        pub swap_mask: u32,
        /// By bit number: the lowest comes first.
        pub cells: Vec<Cell>,
    }

    #[serde(tag = "kind", rename_all = "snake_case")]
    pub enum Cell {
        Constant,
        /// One bit of the block, perhaps inverted, and XORed with key bits if `keyed`.
        Input { group: u32, index: u32, keyed: bool },
        /// The XOR of two bits of the block.
        Pair { groups: [u32; 2] },
        Key,
        /// The output of a non-linear gate, or an XOR that none of the above describes.
        Computed,
        Mixed,
    }

    #[derive(Copy, Eq)]
    pub struct CellRef {
        /// An index into [`View::rows`].
        pub row: usize,
        pub bit: u8,
    }

    pub struct BitMove {
        pub from: CellRef,
        pub to: CellRef,
    }

    pub struct BitStory {
        /// Such as "r3 bit 17".
        pub place: String,
        pub value: u8,
        /// Such as "plaintext bit 85 (row 14, column 1)".
        pub origin: String,
        /// The term whose path is given: the first, if there are several.
        pub followed: Option<String>,
        pub path: Vec<PathStop>,
    }

    pub struct PathStop {
        pub place: String,
        /// Null if the view has no row for it.
        pub cell: Option<CellRef>,
        /// The step that put the bit there; null where it began.
        pub step: Option<u64>,
        pub instruction: Option<String>,
    }
}
