//! Machine code, through both decoders, their encoders and their printers.

use slicescope_isa::thumb::{self, Cond, ItState};
use slicescope_isa::{DecodeError, Isa, riscv};
use std::fmt::Debug;

/// An offset from these wraps around, one way or the other.
const ADDRESSES: [u32; 2] = [0, 0xffff_fffe];

pub fn run(bytes: &[u8]) -> bool {
    let starts = (0..=bytes.len()).step_by(2);
    starts.filter(|&at| check_thumb(&bytes[at..]) | check_riscv(&bytes[at..])).count() > 0
}

/// Each of `isas` takes all that those before it take, as the same instruction.
fn decode_on<Inst: PartialEq + Debug>(
    isas: &[Isa],
    decode: impl Fn(Isa) -> Result<Inst, DecodeError>,
) -> Option<Inst> {
    isas.iter().fold(None, |smaller, &isa| {
        let inst = decode(isa).ok();
        assert!(smaller.is_none() || smaller == inst, "{isa:?}: {smaller:?} became {inst:?}");
        inst
    })
}

fn check_thumb(bytes: &[u8]) -> bool {
    let isas = [Isa::Armv6m, Isa::Armv7m, Isa::Armv7em];
    let Some(inst) = decode_on(&isas, |isa| thumb::decode(bytes, isa)) else { return false };
    let encoding = thumb::encode(&inst).unwrap_or_else(|error| panic!("{inst:?}: {error}"));
    assert_eq!(thumb::decode(encoding.bytes(), Isa::Armv7em), Ok(inst));
    let cut = &bytes[..inst.size_bytes() as usize - 1];
    assert_eq!(thumb::decode(cut, Isa::Armv7em), Err(DecodeError::Truncated));
    let states = [ItState::default(), ItState::start(Cond::Le, 8)];
    for (address, it) in ADDRESSES.into_iter().zip(states) {
        assert!(!thumb::print(&inst, address, it).is_empty());
    }
    true
}

fn check_riscv(bytes: &[u8]) -> bool {
    let isas = [Isa::Rv32i, Isa::Rv32imc];
    let Some(inst) = decode_on(&isas, |isa| riscv::decode(bytes, isa)) else { return false };
    let encoding = riscv::encode(&inst).unwrap_or_else(|error| panic!("{inst:?}: {error}"));
    assert_eq!(riscv::decode(encoding.bytes(), Isa::Rv32imc), Ok(inst));
    // A few compressed instructions have two encodings.
    assert!(inst.compressed || encoding.bytes() == &bytes[..4], "{inst:?}");
    let cut = &bytes[..inst.size_bytes() as usize - 1];
    assert_eq!(riscv::decode(cut, Isa::Rv32imc), Err(DecodeError::Truncated));
    for address in ADDRESSES {
        assert!(!riscv::print(&inst, address).is_empty());
    }
    true
}
