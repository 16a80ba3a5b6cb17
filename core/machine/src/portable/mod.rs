//! The portable engine: an interpreter that is generic over the value it computes with.

mod cpu;
mod riscv;
mod thumb;
mod thumb_alu;

use crate::code::{Code, Instruction};
use crate::memory::MemoryMap;
use crate::program::fetch_fault;
use crate::timing::{Model, Pipeline, Timed, each_model};
use crate::{Call, Domain, Fault, FaultKind, Observer, Program, Registers, Status, Step, Totals};
use cpu::Cpu;
use slicescope_isa::Reg;
use slicescope_isa::thumb::ItState;

#[cfg(feature = "unicorn")]
pub(crate) use {riscv::trap as riscv_trap, thumb::rules as thumb_rules};

/// The meaning of an instruction set.
pub(crate) trait Execute: Instruction {
    const STACK_POINTER: Reg;

    /// Carries the instruction out, and fills in what it did.
    fn execute<D: Domain>(&self, cpu: &mut Cpu<D>, step: &mut Step) -> Result<(), FaultKind>;
}

/// A clone is a checkpoint: it holds registers, memory, the domain and the timing model's state.
#[derive(Clone)]
pub struct Portable<D: Domain> {
    program: Program,
    cpu: Cpu<D>,
    pipeline: Pipeline,
    progress: Progress,
}

#[derive(Clone, Copy)]
struct Progress {
    pc: u32,
    previous_pc: u32,
    stack_bytes: u32,
    instructions: u64,
    cycles: u64,
}

impl Progress {
    fn at(pc: u32) -> Progress {
        Progress { pc, previous_pc: pc, stack_bytes: 0, instructions: 0, cycles: 0 }
    }
}

impl<D: Domain> Portable<D> {
    pub fn new(program: &Program, domain: D) -> Portable<D> {
        let map = program.map();
        Portable {
            program: program.clone(),
            cpu: Cpu::new(program.memory().clone(), domain),
            pipeline: program.pipeline(),
            progress: Progress::at(map.return_address()),
        }
    }

    /// The same machine at the same step, computing in `domain` from here on.
    /// Every bit starts as a constant.
    pub fn with_domain<E: Domain>(&self, domain: E) -> Portable<E> {
        Portable {
            program: self.program.clone(),
            cpu: self.cpu.with_domain(domain),
            pipeline: self.pipeline.clone(),
            progress: self.progress,
        }
    }

    pub fn begin(&mut self, call: &Call) -> Result<(), Fault> {
        let (registers, stacked) = call.frame(&self.program);
        let map = self.program.map();
        self.cpu.reset(&registers);
        self.pipeline.begin(call.entry, map.return_address());
        self.progress = Progress::at(call.entry);
        self.write(map.stack_top(), &stacked).map_err(|kind| Fault { pc: call.entry, kind })
    }

    /// Runs `max_steps` steps, or fewer if the call returns or faults first.
    pub fn advance(
        &mut self,
        max_steps: u64,
        observer: &mut impl Observer,
    ) -> Result<Status, Fault> {
        let (cpu, progress) = (&mut self.cpu, &mut self.progress);
        each_model!(&mut self.pipeline, Timed { code, model } => {
            run(cpu, code, model, progress, max_steps, observer)
        })
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The address of the next instruction, until the call has returned.
    pub fn pc(&self) -> Option<u32> {
        Some(self.progress.pc).filter(|&pc| pc != self.program.map().return_address())
    }

    /// The IT state that the next instruction will see.
    pub fn it_state(&self) -> ItState {
        self.cpu.it
    }

    pub fn totals(&self) -> Totals {
        let Progress { instructions, cycles, stack_bytes, .. } = self.progress;
        Totals { instructions, cycles, stack_bytes }
    }

    pub fn registers(&self) -> Registers {
        self.cpu.registers()
    }

    pub fn word(&self, reg: Reg) -> &D::Word {
        &self.cpu.regs[reg.index()]
    }

    pub fn word_mut(&mut self, reg: Reg) -> &mut D::Word {
        &mut self.cpu.regs[reg.index()]
    }

    pub fn domain(&self) -> &D {
        &self.cpu.domain
    }

    pub fn domain_mut(&mut self) -> &mut D {
        &mut self.cpu.domain
    }

    pub fn read(&self, address: u32, size_bytes: u32) -> Result<Vec<u8>, FaultKind> {
        self.cpu.memory.read(address, size_bytes).map(<[u8]>::to_vec)
    }

    /// Changes values only: what the domain knows of those bytes is left as it is.
    pub fn write(&mut self, address: u32, bytes: &[u8]) -> Result<(), FaultKind> {
        self.cpu.memory.write(address, bytes)
    }
}

fn run<D: Domain, M: Model<Inst: Execute>, O: Observer>(
    cpu: &mut Cpu<D>,
    code: &Code<M>,
    model: &mut M,
    progress: &mut Progress,
    max_steps: u64,
    observer: &mut O,
) -> Result<Status, Fault> {
    let (return_address, stack_top) = (cpu.memory.map.return_address(), cpu.memory.map.stack_top());
    let last = progress.instructions.saturating_add(max_steps);
    // A local copy stays in host registers.
    let mut at = *progress;
    let outcome = loop {
        if at.pc == return_address {
            break Ok(Status::Returned);
        }
        if at.instructions == last {
            break Ok(Status::Running);
        }
        let slot = match code.fetch(at.pc) {
            Ok(slot) => slot,
            Err(kind) => break Err(fetch_fault(kind, at.pc, at.previous_pc)),
        };
        let mut step = Step::at(at.pc);
        if let Err(kind) = slot.inst.execute(cpu, &mut step) {
            break Err(Fault { pc: at.pc, kind });
        }
        let cost = model.price(&slot.shape, &step);
        let depth = MemoryMap::stack_depth(stack_top, cpu.value(M::Inst::STACK_POINTER));
        at = Progress {
            pc: step.target.unwrap_or(at.pc.wrapping_add(slot.inst.size())),
            previous_pc: at.pc,
            stack_bytes: at.stack_bytes.max(depth),
            instructions: at.instructions + 1,
            cycles: at.cycles + u64::from(cost.cycles()),
        };
        observer.step(&step, &cost, O::REGISTERS.then(|| cpu.registers()).as_ref());
    };
    *progress = at;
    outcome
}
