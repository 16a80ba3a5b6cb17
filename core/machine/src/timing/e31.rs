//! The SiFive E31 pipeline, with a warm instruction cache.
//!
//! One instruction issues each cycle, in order, once no result that it reads or replaces is
//! pending. \[FE\]

use super::Model;
use super::e31_predictor::{Flow, Predictor};
use crate::{Cost, Reason, Step};
use slicescope_isa::riscv::{Inst, MulDivOp, Op};
use slicescope_isa::{RegSet, Width};
use std::num::NonZeroU8;

/// \[FE\]
const MISPREDICT_CYCLES: u64 = 3;

#[derive(Clone, Default)]
pub(crate) struct E31 {
    /// The first cycle in which the next instruction could issue.
    now: u64,
    /// When each register's result arrives, and the latest of these.
    ready: [u64; 32],
    all_ready: u64,
    /// When the multiply and divide unit is free.
    unit_free: u64,
    branched: bool,
    predictor: Predictor,
}

/// How long after issue the result arrives. \[FE\]
#[derive(Clone, Copy)]
enum Latency {
    None,
    Load(u8),
    Multiply,
    Divide { signed: bool },
}

pub(crate) struct Shape {
    size_bytes: u8,
    reason: Reason,
    latency: Latency,
    flow: Option<Flow>,
    uses: RegSet,
    writes: RegSet,
}

/// One quotient bit a cycle, within the manual's range of 2 to 33. The formula is \[assumed\].
fn divide_latency(operands: [u32; 2], signed: bool) -> u64 {
    let [dividend, divisor] = operands.map(|value| {
        let magnitude = if signed { (value as i32).unsigned_abs() } else { value };
        i64::from(32 - magnitude.leading_zeros())
    });
    if divisor == 0 { 33 } else { (dividend - divisor + 3).clamp(2, 33) as u64 }
}

impl E31 {
    #[inline(always)]
    fn wait_until(&mut self, cycle: u64, reason: Reason, cost: &mut Cost) {
        cost.add(reason, cycle.saturating_sub(self.now));
        self.now = self.now.max(cycle);
    }
}

impl Model for E31 {
    type Inst = Inst;
    type Shape = Shape;

    fn shape(inst: &Inst) -> Shape {
        use MulDivOp::*;
        let (reason, latency) = match inst.op {
            Op::Load { width: Width::Word, .. } => (Reason::Load, Latency::Load(2)),
            Op::Load { .. } => (Reason::Load, Latency::Load(3)),
            Op::Store { .. } => (Reason::Store, Latency::None),
            Op::MulDiv { op: Mul | Mulh | Mulhsu | Mulhu, .. } => {
                (Reason::Multiply, Latency::Multiply)
            }
            Op::MulDiv { op, .. } => {
                (Reason::Divide, Latency::Divide { signed: matches!(op, Div | Rem) })
            }
            _ => (Reason::Execute, Latency::None),
        };
        let (size_bytes, writes) = (inst.size_bytes() as u8, inst.op.writes());
        let (flow, uses) = (Flow::of(&inst.op), inst.op.reads() | writes);
        Shape { size_bytes, reason, latency, flow, uses, writes }
    }

    fn begin(&mut self, _: u32, return_address: u32) {
        let mut predictor = std::mem::take(&mut self.predictor);
        predictor.push_return(return_address);
        *self = E31 { branched: true, predictor, ..E31::default() };
    }

    #[inline(always)]
    fn price(&mut self, shape: &Shape, step: &Step) -> Cost {
        let mut cost = Cost::default();
        // A branch target that straddles two words takes two fetches. [fitted]
        if self.branched && shape.size_bytes == 4 && step.pc % 4 == 2 {
            self.wait_until(self.now + 1, Reason::FetchWait, &mut cost);
        }
        if self.all_ready > self.now {
            let ready = shape.uses.iter().map(|reg| self.ready[reg.index()]).max().unwrap_or(0);
            self.wait_until(ready, Reason::ResultWait, &mut cost);
        }
        let latency = match shape.latency {
            Latency::None => 1,
            Latency::Load(cycles) => cycles.into(),
            Latency::Multiply | Latency::Divide { .. } => {
                self.wait_until(self.unit_free, Reason::UnitBusy, &mut cost);
                let cycles = match shape.latency {
                    Latency::Divide { signed } => divide_latency(step.operands, signed),
                    _ => 5,
                };
                self.unit_free = self.now + cycles;
                cycles
            }
        };
        if latency > 1 {
            cost.result_latency = NonZeroU8::new(latency as u8);
            self.all_ready = self.all_ready.max(self.now + latency);
            for reg in shape.writes.iter() {
                self.ready[reg.index()] = self.now + latency;
            }
        }
        self.wait_until(self.now + 1, shape.reason, &mut cost);
        if let Some(flow) = shape.flow {
            let next = step.pc.wrapping_add(shape.size_bytes.into());
            if !self.predictor.predicts(flow, step.pc, next, step.target) {
                self.wait_until(self.now + MISPREDICT_CYCLES, Reason::Mispredict, &mut cost);
            }
        }
        self.branched = step.target.is_some();
        cost
    }
}
