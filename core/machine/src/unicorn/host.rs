//! Sets Unicorn up as one of our cores, and moves registers in and out of it.

use crate::{Program, Registers};
use slicescope_isa::{Family, Reg, thumb};
use unicorn_engine::{Arch, ArmCpuModel, ControlType, Mode, Prot, RegisterARM, RegisterRISCV};
use unicorn_engine::{Unicorn, uc_error};

const PAGE_BYTES: u64 = 4096;

/// Left alone, each engine reserves 1 GiB for translated code and grows into it.
const TRANSLATION_BUFFER_BYTES: u32 = 4 << 20;

#[derive(Clone, Copy)]
pub(super) struct Host {
    family: Family,
}

impl Host {
    pub fn new(family: Family) -> Host {
        Host { family }
    }

    /// Unicorn with the program in memory. Every page allows everything, since our own
    /// memory map has had its say before Unicorn executes an instruction.
    pub fn open<D>(self, program: &Program, data: D) -> Result<Unicorn<'static, D>, uc_error> {
        let mut unicorn = match self.family {
            Family::Thumb => {
                // `Mode::MCLASS` would force a Cortex-M33.
                let mut unicorn = Unicorn::new_with_data(Arch::ARM, Mode::THUMB, data)?;
                unicorn.ctl_set_cpu_model(ArmCpuModel::CORTEX_M3 as i32)?;
                unicorn
            }
            Family::RiscV => Unicorn::new_with_data(Arch::RISCV, Mode::RISCV32, data)?,
        };
        cap_translation_buffer(&unicorn)?;
        for (start, end) in page_ranges(program) {
            unicorn.mem_map(start, end - start, Prot::ALL)?;
        }
        for segment in &program.image().segments {
            unicorn.mem_write(segment.address.into(), &segment.bytes)?;
        }
        Ok(unicorn)
    }

    pub fn start_address(self, pc: u32) -> u64 {
        u64::from(pc) | u64::from(self.family == Family::Thumb)
    }

    fn id(self, reg: Reg) -> i32 {
        match (self.family, reg) {
            (Family::Thumb, thumb::SP) => RegisterARM::SP as i32,
            (Family::Thumb, thumb::LR) => RegisterARM::LR as i32,
            (Family::Thumb, _) => RegisterARM::R0 as i32 + i32::from(reg.0),
            (Family::RiscV, _) => RegisterRISCV::X0 as i32 + i32::from(reg.0),
        }
    }

    /// Every register that holds data: all but Thumb's PC and RISC-V's zero.
    fn data_registers(self) -> impl Iterator<Item = Reg> {
        match self.family {
            Family::Thumb => 0..15,
            Family::RiscV => 1..32,
        }
        .map(Reg)
    }

    pub fn get<D>(self, unicorn: &Unicorn<D>, reg: Reg) -> u32 {
        unicorn.reg_read(self.id(reg)).expect("every id names a register of the core") as u32
    }

    pub fn flags<D>(self, unicorn: &Unicorn<D>) -> u32 {
        match self.family {
            Family::Thumb => {
                unicorn.reg_read(RegisterARM::XPSR).expect("the core has xPSR") as u32 >> 27 << 27
            }
            Family::RiscV => 0,
        }
    }

    pub fn registers<D>(self, unicorn: &Unicorn<D>) -> Registers {
        let mut values = [0; 32];
        for reg in self.data_registers() {
            values[reg.index()] = self.get(unicorn, reg);
        }
        Registers { values, flags: self.flags(unicorn) }
    }

    pub fn set_registers<D>(
        self,
        unicorn: &mut Unicorn<D>,
        registers: &Registers,
    ) -> Result<(), uc_error> {
        for reg in self.data_registers() {
            unicorn.reg_write(self.id(reg), registers.values[reg.index()].into())?;
        }
        match self.family {
            Family::Thumb => unicorn.reg_write(RegisterARM::XPSR_NZCVQ, registers.flags.into()),
            Family::RiscV => Ok(()),
        }
    }
}

/// The pages that hold the memory map and the return address, merged where they touch.
fn page_ranges(program: &Program) -> Vec<(u64, u64)> {
    let map = program.map();
    let regions = map.regions.iter().map(|region| (region.address, region.size_bytes));
    let mut ranges: Vec<(u64, u64)> = (regions.chain([(map.return_address(), 4)]))
        .map(|(address, size_bytes)| {
            // The translator may look at an instruction that starts where the code ends.
            let end = (u64::from(address) + u64::from(size_bytes) + 4).min(1 << 32);
            (u64::from(address) / PAGE_BYTES * PAGE_BYTES, end.next_multiple_of(PAGE_BYTES))
        })
        .collect();
    ranges.sort_unstable();
    ranges.dedup_by(|next, kept| {
        let touches = next.0 <= kept.1;
        if touches {
            kept.1 = kept.1.max(next.1);
        }
        touches
    });
    ranges
}

/// The Rust binding has no wrapper for this control.
#[allow(unsafe_code)]
fn cap_translation_buffer<D>(unicorn: &Unicorn<D>) -> Result<(), uc_error> {
    // `UC_CTL_WRITE(type, 1)` of unicorn.h: one argument in bits 26 up, "write" in bits 30 up.
    let control = ControlType(ControlType::TCG_BUFFER_SIZE.0 | 1 << 26 | 1 << 30);
    // SAFETY: the handle is live, and this control takes exactly one `uint32_t`.
    unsafe { unicorn_engine::uc_ctl(unicorn.get_handle(), control, TRANSLATION_BUFFER_BYTES) }
        .into()
}
