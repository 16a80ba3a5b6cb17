//! The assembly library under `asm/`, and the catalog that describes it.

mod routine;
mod speedy;

pub use routine::{Chapter, Direction, Routine, StateLayout};

/// Every routine. Of one cipher's variants the fastest comes first.
pub fn catalog() -> Vec<Routine> {
    speedy::routines().collect()
}
