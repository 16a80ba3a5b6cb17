//! Where two runs first differ in something that timing can reveal.

use slicescope_machine::{Access, Cost, Step};

/// What an observer of the buses and the clock sees of one step. Data is no part of it, and
/// neither is an IT condition that changes none of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub pc: u32,
    pub target: Option<u32>,
    pub access: Option<Access>,
    pub cycles: u32,
    /// It shows in the timing of whatever waits for the result, in this function or its caller.
    pub result_latency: Option<u8>,
}

impl Event {
    pub fn new(step: &Step, cost: &Cost) -> Event {
        let Step { pc, target, access, .. } = *step;
        let result_latency = cost.result_latency.map(u8::from);
        Event { pc, target, access, cycles: cost.cycles(), result_latency }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Branch,
    Address,
    Latency,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Divergence {
    /// Counted from 0.
    pub step: u64,
    pub kind: Kind,
}

/// Reads both runs up to and including their first difference, and no further.
pub fn first_divergence<E>(
    mut a: impl FnMut() -> Result<Option<Event>, E>,
    mut b: impl FnMut() -> Result<Option<Event>, E>,
) -> Result<Option<Divergence>, E> {
    let mut step = 0;
    loop {
        let kind =
            match (a()?, b()?) {
                (None, None) => return Ok(None),
                (Some(a), Some(b)) if a == b => {
                    step += 1;
                    continue;
                }
                (Some(a), Some(b)) if (a.pc, a.target) == (b.pc, b.target) => {
                    if a.access == b.access { Kind::Latency } else { Kind::Address }
                }
                _ => Kind::Branch,
            };
        return Ok(Some(Divergence { step, kind }));
    }
}
