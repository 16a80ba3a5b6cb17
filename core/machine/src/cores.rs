//! The cores that can be simulated and the boards that carry them.

use slicescope_isa::Isa;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Core {
    CortexM3,
    Rv32i,
    E31,
}

impl Core {
    pub const ALL: [Core; 3] = [Core::CortexM3, Core::Rv32i, Core::E31];

    pub fn name(self) -> &'static str {
        match self {
            Core::CortexM3 => "cortex-m3",
            Core::Rv32i => "rv32i",
            Core::E31 => "e31",
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Core::CortexM3 => "Arm Cortex-M3 (Thumb-2)",
            Core::Rv32i => "RISC-V base instructions, SiFive E31 timing",
            Core::E31 => "SiFive E31 (RV32IMC)",
        }
    }

    pub fn isa(self) -> Isa {
        match self {
            Core::CortexM3 => Isa::Armv7m,
            Core::Rv32i => Isa::Rv32i,
            Core::E31 => Isa::Rv32imc,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    pub name: &'static str,
    pub core: Core,
    /// What a count for this board leaves out. Every result on the board carries it.
    pub caveat: &'static str,
}

pub const BOARDS: [Board; 2] = [
    Board {
        name: "arduino-due",
        core: Core::CortexM3,
        caveat: "the Due's flash wait states are not modelled, and no measurement backs this \
                 count: it is a lower bound",
    },
    Board {
        name: "hifive1",
        core: Core::E31,
        caveat: "the count holds for a warm instruction cache; code near or above 16 KB, or \
                 constants left in flash, run slower on the board",
    },
];
