//! Thumb mnemonics: what each stem means, and the suffixes that it can take.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use slicescope_isa::Width;
use slicescope_isa::thumb::{AluOp, Barrier, Cond, Hint, Shift, Trap, UnaryOp};

use crate::error::Fault;

#[derive(Clone, Copy)]
#[rustfmt::skip]
pub enum Form {
    Alu(AluOp), Shift(Shift), Negate, Mul,
    AddWide { subtract: bool }, MovHalf { top: bool }, Adr,
    BitInsert, BitClear, BitExtract { signed: bool }, Saturate { signed: bool },
    Extend { signed: bool, from: Width }, Unary(UnaryOp),
    MulAdd { subtract: bool }, MulLong { signed: bool, accumulate: bool }, Divide { signed: bool },
    Single(Access), Pair { loads: bool }, Multiple { loads: bool, decrement: bool },
    Stack { loads: bool }, Exclusive { loads: bool, width: Width }, ClearExclusive,
    Preload { instruction: bool },
    Branch, BranchLink, BranchExchange { link: bool }, CompareBranch { nonzero: bool },
    TableBranch { halfwords: bool },
    /// The mask that it would have under an even condition.
    It { mask: u8 },
    Hint(Hint), Barrier(Barrier), ReadFlags, WriteFlags, Trap(Trap),
}

#[derive(Clone, Copy)]
pub struct Access {
    pub loads: bool,
    pub width: Width,
    pub signed: bool,
    pub unprivileged: bool,
}

/// What `.n` and `.w` ask for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Size {
    Any,
    Narrow,
    Wide,
}

#[derive(Clone, Copy)]
pub struct Mnemonic {
    pub form: Form,
    pub sets_flags: bool,
    pub cond: Option<Cond>,
    pub size: Size,
}

const fn single(loads: bool, width: Width, signed: bool, unprivileged: bool) -> Form {
    Form::Single(Access { loads, width, signed, unprivileged })
}

#[rustfmt::skip]
pub const STEMS: &[(&str, Form)] = {
    use {Form as F, Width::*};
    &[
        ("and", F::Alu(AluOp::And)), ("bic", F::Alu(AluOp::Bic)), ("orr", F::Alu(AluOp::Orr)),
        ("orn", F::Alu(AluOp::Orn)), ("eor", F::Alu(AluOp::Eor)), ("mov", F::Alu(AluOp::Mov)),
        ("mvn", F::Alu(AluOp::Mvn)), ("tst", F::Alu(AluOp::Tst)), ("teq", F::Alu(AluOp::Teq)),
        ("add", F::Alu(AluOp::Add)), ("adc", F::Alu(AluOp::Adc)), ("sub", F::Alu(AluOp::Sub)),
        ("sbc", F::Alu(AluOp::Sbc)), ("rsb", F::Alu(AluOp::Rsb)), ("cmp", F::Alu(AluOp::Cmp)),
        ("cmn", F::Alu(AluOp::Cmn)), ("neg", F::Negate), ("mul", F::Mul), ("adr", F::Adr),
        ("lsl", F::Shift(Shift::Lsl)), ("lsr", F::Shift(Shift::Lsr)), ("asr", F::Shift(Shift::Asr)),
        ("ror", F::Shift(Shift::Ror)), ("rrx", F::Shift(Shift::Rrx)),
        ("addw", F::AddWide { subtract: false }), ("subw", F::AddWide { subtract: true }),
        ("movw", F::MovHalf { top: false }), ("movt", F::MovHalf { top: true }),
        ("bfi", F::BitInsert), ("bfc", F::BitClear),
        ("sbfx", F::BitExtract { signed: true }), ("ubfx", F::BitExtract { signed: false }),
        ("ssat", F::Saturate { signed: true }), ("usat", F::Saturate { signed: false }),
        ("sxtb", F::Extend { signed: true, from: Byte }),
        ("sxth", F::Extend { signed: true, from: Half }),
        ("uxtb", F::Extend { signed: false, from: Byte }),
        ("uxth", F::Extend { signed: false, from: Half }),
        ("rev", F::Unary(UnaryOp::Rev)), ("rev16", F::Unary(UnaryOp::Rev16)),
        ("revsh", F::Unary(UnaryOp::Revsh)), ("rbit", F::Unary(UnaryOp::Rbit)),
        ("clz", F::Unary(UnaryOp::Clz)),
        ("mla", F::MulAdd { subtract: false }), ("mls", F::MulAdd { subtract: true }),
        ("smull", F::MulLong { signed: true, accumulate: false }),
        ("umull", F::MulLong { signed: false, accumulate: false }),
        ("smlal", F::MulLong { signed: true, accumulate: true }),
        ("umlal", F::MulLong { signed: false, accumulate: true }),
        ("sdiv", F::Divide { signed: true }), ("udiv", F::Divide { signed: false }),

        ("ldr", single(true, Word, false, false)), ("ldrt", single(true, Word, false, true)),
        ("ldrb", single(true, Byte, false, false)), ("ldrbt", single(true, Byte, false, true)),
        ("ldrh", single(true, Half, false, false)), ("ldrht", single(true, Half, false, true)),
        ("ldrsb", single(true, Byte, true, false)), ("ldrsbt", single(true, Byte, true, true)),
        ("ldrsh", single(true, Half, true, false)), ("ldrsht", single(true, Half, true, true)),
        ("str", single(false, Word, false, false)), ("strt", single(false, Word, false, true)),
        ("strb", single(false, Byte, false, false)), ("strbt", single(false, Byte, false, true)),
        ("strh", single(false, Half, false, false)), ("strht", single(false, Half, false, true)),
        ("ldrd", F::Pair { loads: true }), ("strd", F::Pair { loads: false }),
        ("ldm", F::Multiple { loads: true, decrement: false }),
        ("ldmia", F::Multiple { loads: true, decrement: false }),
        ("ldmfd", F::Multiple { loads: true, decrement: false }),
        ("ldmdb", F::Multiple { loads: true, decrement: true }),
        ("ldmea", F::Multiple { loads: true, decrement: true }),
        ("stm", F::Multiple { loads: false, decrement: false }),
        ("stmia", F::Multiple { loads: false, decrement: false }),
        ("stmea", F::Multiple { loads: false, decrement: false }),
        ("stmdb", F::Multiple { loads: false, decrement: true }),
        ("stmfd", F::Multiple { loads: false, decrement: true }),
        ("pop", F::Stack { loads: true }), ("push", F::Stack { loads: false }),
        ("ldrex", F::Exclusive { loads: true, width: Word }),
        ("ldrexb", F::Exclusive { loads: true, width: Byte }),
        ("ldrexh", F::Exclusive { loads: true, width: Half }),
        ("strex", F::Exclusive { loads: false, width: Word }),
        ("strexb", F::Exclusive { loads: false, width: Byte }),
        ("strexh", F::Exclusive { loads: false, width: Half }),
        ("clrex", F::ClearExclusive),
        ("pld", F::Preload { instruction: false }), ("pli", F::Preload { instruction: true }),

        ("b", F::Branch), ("bl", F::BranchLink),
        ("bx", F::BranchExchange { link: false }), ("blx", F::BranchExchange { link: true }),
        ("cbz", F::CompareBranch { nonzero: false }), ("cbnz", F::CompareBranch { nonzero: true }),
        ("tbb", F::TableBranch { halfwords: false }), ("tbh", F::TableBranch { halfwords: true }),
        ("it", F::It { mask: 8 }), ("itt", F::It { mask: 4 }), ("ite", F::It { mask: 12 }),
        ("ittt", F::It { mask: 2 }), ("itte", F::It { mask: 6 }), ("itet", F::It { mask: 10 }),
        ("itee", F::It { mask: 14 }), ("itttt", F::It { mask: 1 }), ("ittte", F::It { mask: 3 }),
        ("ittet", F::It { mask: 5 }), ("ittee", F::It { mask: 7 }), ("itett", F::It { mask: 9 }),
        ("itete", F::It { mask: 11 }), ("iteet", F::It { mask: 13 }), ("iteee", F::It { mask: 15 }),
        ("nop", F::Hint(Hint::Nop)), ("yield", F::Hint(Hint::Yield)), ("wfe", F::Hint(Hint::Wfe)),
        ("wfi", F::Hint(Hint::Wfi)), ("sev", F::Hint(Hint::Sev)),
        ("dsb", F::Barrier(Barrier::Dsb)), ("dmb", F::Barrier(Barrier::Dmb)),
        ("isb", F::Barrier(Barrier::Isb)), ("mrs", F::ReadFlags), ("msr", F::WriteFlags),
        ("bkpt", F::Trap(Trap::Bkpt)), ("svc", F::Trap(Trap::Svc)), ("swi", F::Trap(Trap::Svc)),
        ("udf", F::Trap(Trap::Udf)),
    ]
};

static FORMS: LazyLock<FxHashMap<&str, Form>> = LazyLock::new(|| STEMS.iter().copied().collect());

pub fn condition(name: &str) -> Option<Cond> {
    match name {
        "hs" => Some(Cond::Cs),
        "lo" => Some(Cond::Cc),
        _ => (0..15).map(Cond::from_bits).find(|cond| cond.name() == name),
    }
}

/// `name` without a condition at its end, and that condition.
fn without_condition(name: &str) -> Option<(&str, Cond)> {
    let (stem, suffix) = name.split_at_checked(name.len().checked_sub(2)?)?;
    Some((stem, condition(suffix)?))
}

/// The form of a stem, and whether it ends in the `s` that sets the flags.
fn stem(name: &str) -> Option<(Form, bool)> {
    FORMS.get(name).map(|&form| (form, false)).or_else(|| {
        let form = *FORMS.get(name.strip_suffix('s')?)?;
        let takes_s = matches!(form, Form::Shift(_) | Form::Negate | Form::Mul)
            || matches!(form, Form::Alu(op) if !op.is_comparison());
        takes_s.then_some((form, true))
    })
}

pub fn parse(name: &str) -> Option<Mnemonic> {
    let (name, size) = match name.split_once('.') {
        None => (name, Size::Any),
        Some((name, "n")) => (name, Size::Narrow),
        Some((name, "w")) => (name, Size::Wide),
        Some(_) => return None,
    };
    let ((form, sets_flags), cond) = stem(name).map(|found| (found, None)).or_else(|| {
        let (name, cond) = without_condition(name)?;
        Some((stem(name)?, Some(cond)))
    })?;
    Some(Mnemonic { form, sets_flags, cond, size })
}

const DSP: &str = "pkhbt pkhtb qadd qdadd qdsub qsub sel smlabb smlabt smlatb smlatt smlad smladx \
    smlalbb smlalbt smlaltb smlaltt smlald smlaldx smlawb smlawt smlsd smlsdx smlsld smlsldx smmla \
    smmlar smmls smmlsr smmul smmulr smuad smuadx smulbb smulbt smultb smultt smulwb smulwt smusd \
    smusdx ssat16 usat16 sxtab sxtab16 sxtah sxtb16 uxtab uxtab16 uxtah uxtb16 umaal usad8 usada8";

const FLOATING_POINT: &str = "vabs vadd vcmp vcmpe vcvt vcvtb vcvtr vcvtt vdiv vfma vfms vfnma \
    vfnms vldm vldmdb vldmia vldr vmla vmls vmov vmrs vmsr vmul vneg vnmla vnmls vnmul vpop vpush \
    vsqrt vstm vstmdb vstmia vstr vsub";

fn is_parallel_arithmetic(name: &str) -> bool {
    let mut operations =
        ["s", "q", "sh", "u", "uq", "uh"].iter().filter_map(|p| name.strip_prefix(p));
    operations.any(|name| ["add8", "add16", "sub8", "sub16", "asx", "sax"].contains(&name))
}

/// Why `name` is refused, if it is an Arm instruction all the same.
pub fn explain(name: &str) -> Option<Fault> {
    let bare = name.split('.').next()?;
    let stems = [Some(bare), without_condition(bare).map(|(stem, _)| stem)];
    let reason = stems.into_iter().flatten().find_map(|stem| {
        let listed = |list: &str| list.split(' ').any(|known| known == stem);
        if listed(DSP) || is_parallel_arithmetic(stem) {
            Some("is a DSP instruction of ARMv7E-M, which ARMv7-M does not have")
        } else if listed(FLOATING_POINT) {
            Some("is a floating-point instruction, which ARMv7-M does not have")
        } else if listed("rsc rscs swp swpb ldmib ldmda stmib stmda ldrexd strexd mlas umulls") {
            Some("exists in the Arm state, but not in Thumb on ARMv7-M")
        } else {
            listed("cpsid cpsie dbg mcr mrc mcrr mrrc cdp ldc stc")
                .then_some("is a system instruction, which is not simulated")
        }
    })?;
    Some(Fault::new(format!("`{name}` {reason}")))
}
