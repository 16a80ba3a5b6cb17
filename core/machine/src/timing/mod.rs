//! One timing model for each core. `docs/timing.md` states the rules and their sources.
//!
//! A model sees instructions, addresses and operands, and never a name. The source tags are:
//!
//! - \[M\] silicon micro-measurements of two Cortex-M3 chips, by the CMEmu project;
//! - \[TRM\] Arm's Cortex-M3 Technical Reference Manual, "Load/store timings";
//! - \[N\] bench notes in jnk0le/random and pornin/arm-asm-notes;
//! - \[FE\] SiFive's FE310-G000 manual, sections 3.2 and 3.3;
//! - \[fitted\] chosen because it matches measurements; no document says so;
//! - \[assumed\] no measurement or document behind it.

mod cortex_m3;
mod e31;
mod e31_predictor;
mod m3_fetch;
mod m3_latency;
mod m3_shape;
#[cfg(test)]
mod silicon_tests;

use crate::code::{Code, Instruction};
use crate::{Core, Cost, Step};
use cortex_m3::CortexM3;
use e31::E31;
use slicescope_image::Image;
use std::sync::Arc;

/// The default state is a cold core.
pub(crate) trait Model: Clone + Default + 'static {
    type Inst: Instruction;
    /// What can be known of an instruction's timing before it runs.
    type Shape;

    fn shape(inst: &Self::Inst) -> Self::Shape;
    /// A caller has just branched to `entry`. Only what is trained carries over from before.
    fn begin(&mut self, entry: u32, return_address: u32);
    fn price(&mut self, shape: &Self::Shape, step: &Step) -> Cost;
}

/// A model's state, with the code decoded for it.
#[derive(Clone)]
pub(crate) struct Timed<M: Model> {
    pub code: Arc<Code<M>>,
    pub model: M,
}

impl<M: Model> Timed<M> {
    fn new(image: &Image) -> Timed<M> {
        Timed { code: Arc::new(Code::new(image)), model: M::default() }
    }
}

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "an engine has one, and reads it at every step")]
pub(crate) enum Pipeline {
    CortexM3(Timed<CortexM3>),
    E31(Timed<E31>),
}

/// Evaluates `$body`, compiled once for each model, on the [`Timed`] inside a [`Pipeline`].
macro_rules! each_model {
    ($pipeline:expr, $timed:pat => $body:expr) => {
        match $pipeline {
            $crate::timing::Pipeline::CortexM3($timed) => $body,
            $crate::timing::Pipeline::E31($timed) => $body,
        }
    };
}
pub(crate) use each_model;

impl Pipeline {
    pub fn new(core: Core, image: &Image) -> Pipeline {
        match core {
            Core::CortexM3 => Pipeline::CortexM3(Timed::new(image)),
            Core::Rv32i | Core::E31 => Pipeline::E31(Timed::new(image)),
        }
    }

    pub fn begin(&mut self, entry: u32, return_address: u32) {
        each_model!(self, timed => timed.model.begin(entry, return_address));
    }
}
