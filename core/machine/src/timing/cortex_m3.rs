//! The Cortex-M3 pipeline, with memory that has no wait states.
//!
//! Each instruction gets a start cycle. It begins as the end of the instruction before, moves a
//! cycle earlier or later by what that one was, and last waits for the fetch queue.

use super::Model;
use super::m3_fetch::{FETCH_CYCLES, FetchQueue};
use super::m3_latency::{divide_cycles, long_multiply_cycles};
use super::m3_shape::{Class, Redirect, Shape};
use crate::{Cost, Overlap, Reason, Step};
use slicescope_isa::RegSet;
use slicescope_isa::thumb::Inst;

#[derive(Clone, Default)]
pub(crate) struct CortexM3 {
    fetch: FetchQueue,
    previous: Previous,
    /// The cycle in which the previous instruction started, and the first one after it.
    start: u64,
    end: u64,
    /// How many instructions of an IT block are still to come.
    it_remaining: u8,
}

/// What the instruction before can do to this one.
#[derive(Clone, Copy, Default)]
struct Previous {
    class: Class,
    multi_cycle: bool,
    writes_lr: bool,
    loads_sp: bool,
    absorbs_it: bool,
    bus: u8,
    late: RegSet,
    writes: RegSet,
}

/// The code, system or private peripheral bus.
#[inline(always)]
fn bus(step: &Step) -> u8 {
    let address = step.access.map_or(0, |access| access.address);
    u8::from(address >= 0x2000_0000) + u8::from(address >= 0xe000_0000)
}

/// A halfword at an odd address and a word at 2 mod 4 take two transfers, a word at an odd
/// address three. \[M\]
#[inline(always)]
fn unaligned_cycles(step: &Step) -> u64 {
    match step.access.map(|access| (access.size_bytes, access.address % 4)) {
        Some((4, 1 | 3)) => 2,
        Some((4, 2) | (2, 1 | 3)) => 1,
        _ => 0,
    }
}

impl CortexM3 {
    /// Whether the instruction starts in the last cycle of the one before.
    #[inline(always)]
    fn overlap(&self, shape: &Shape, step: &Step, ready: u64) -> Option<Overlap> {
        let previous = &self.previous;
        match (previous.class, shape.class) {
            // After a load [M]; after a store [N].
            (Class::Load | Class::SlowStore, Class::Nop) => Some(Overlap::Pipelined),
            // [M]
            (Class::Load, _) if shape.may_follow_load => {
                let independent = !previous.loads_sp && !previous.writes.intersects(shape.address);
                (independent && previous.bus == bus(step)).then_some(Overlap::Pipelined)
            }
            // [M]: the `it` must have been in the queue when the other was decoded.
            (_, Class::It) => {
                (previous.absorbs_it && ready < self.start).then_some(Overlap::FoldedIt)
            }
            // [M]: the late result of a long multiply is its high word.
            (Class::MulLong { .. }, Class::MulAdd { addend }) => {
                previous.late.contains(addend).then_some(Overlap::Forwarded)
            }
            _ => None,
        }
    }

    /// Why the instruction starts a cycle late, if it does.
    #[inline(always)]
    fn stall(&self, shape: &Shape) -> Option<Reason> {
        let loads = matches!(shape.class, Class::Load | Class::OtherLoad);
        if self.previous.late.intersects(shape.address) {
            Some(Reason::AddressInterlock)
        } else if loads && self.previous.class == Class::BufferedStore {
            // [TRM] [N]
            Some(Reason::StoreBuffer)
        } else {
            None
        }
    }

    /// The cycle in which a branch that starts in `start` requests its target. \[M\]
    #[inline(always)]
    fn request_cycle(&self, redirect: Redirect, start: u64, ready: u64) -> u64 {
        match redirect {
            Redirect::AtDecodeIfLrReady if self.previous.writes_lr => start,
            Redirect::After(cycles) => start + u64::from(cycles),
            Redirect::Flush => start + 1,
            // It is decoded while it waits for the instruction before.
            _ if self.previous.multi_cycle => self.start.max(ready),
            _ => start - 1,
        }
    }

    #[inline(never)]
    fn price_any(&mut self, shape: &Shape, step: &Step) -> Cost {
        self.apply_rules(shape, step)
    }

    #[inline(always)]
    fn apply_rules(&mut self, shape: &Shape, step: &Step) -> Cost {
        let last_byte = step.pc.wrapping_add(u32::from(shape.size_bytes) - 1);
        let ready = self.fetch.ready(last_byte);

        let mut cost = Cost::default();
        cost.overlap = self.overlap(shape, step, ready);
        let saved = u64::from(cost.overlap.is_some());
        let mut start = self.end - saved;
        if let Some(reason) = self.stall(shape) {
            cost.add(reason, 1);
            start += 1;
        }
        if start <= ready {
            cost.add(Reason::FetchWait, ready + 1 - start);
            start = ready + 1;
        }

        let own = match shape.class {
            Class::MulLong { signed, accumulate } => {
                long_multiply_cycles(step.operands, signed, accumulate)
            }
            Class::Divide { signed } => divide_cycles(step.operands, signed),
            _ => shape.cycles.into(),
        };
        cost.add(shape.reason, own - saved);
        let single_access = shape.class.is_single_access();
        let unaligned = if single_access { unaligned_cycles(step) } else { 0 };
        cost.add(Reason::Unaligned, unaligned);
        let mut end = start + own + unaligned;

        // An instruction held up only by a slow neighbour keeps its word a cycle longer,
        // unless it is one of two accesses that failed to overlap. [fitted]
        let back_to_back = single_access && self.previous.class.is_single_access() && saved == 0;
        let held = self.previous.multi_cycle && start <= self.end && !back_to_back;
        self.fetch.release(step.pc, last_byte, start - u64::from(!held));

        let mut next = Previous {
            class: shape.class,
            multi_cycle: end - start > 1,
            writes_lr: shape.writes_lr,
            loads_sp: shape.loads_sp,
            absorbs_it: shape.absorbs_it && self.it_remaining == 0,
            bus: bus(step),
            late: shape.late,
            writes: shape.writes,
        };
        if shape.redirect != Redirect::Never {
            let refetched = (shape.redirect == Redirect::Flush).then(|| last_byte.wrapping_add(1));
            if let Some(target) = step.target.or(refetched) {
                let request = self.request_cycle(shape.redirect, start, ready);
                self.fetch.redirect(target, request);
                let resumes = (request + FETCH_CYCLES + 1).max(start + 2).max(end);
                cost.add(Reason::BranchRefill, resumes - end);
                (end, next) = (resumes, Previous::default());
            } else if shape.redirect == Redirect::Speculative {
                self.fetch.waste(start - 1);
            }
        }
        self.it_remaining = self.it_remaining.saturating_sub(1) + shape.it_length;
        (self.previous, self.start, self.end) = (next, start, end);
        cost
    }
}

impl Model for CortexM3 {
    type Inst = Inst;
    type Shape = Shape;

    fn shape(inst: &Inst) -> Shape {
        Shape::of(inst)
    }

    fn begin(&mut self, entry: u32, _: u32) {
        *self = CortexM3 { end: FETCH_CYCLES + 1, ..CortexM3::default() };
        self.fetch.redirect(entry, 0);
    }

    #[inline(always)]
    fn price(&mut self, shape: &Shape, step: &Step) -> Cost {
        if !step.executed {
            self.price_any(&Shape::inert(shape.size_bytes, Class::Nop, Reason::Skipped), step)
        } else if shape.plain {
            // The same rules. With most of the shape constant, the compiler drops most of them.
            self.apply_rules(&shape.as_plain(), &Step::at(step.pc))
        } else {
            self.price_any(shape, step)
        }
    }
}
