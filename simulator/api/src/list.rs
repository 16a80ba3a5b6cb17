//! `list`: what this build offers.

use crate::job::find_routine;
use crate::{BoardInfo, CoreInfo, Listing, ProgramInfo};
use slicescope_firmware::{Routine, catalog};
use slicescope_machine::{BOARDS, Core, EngineKind};

pub fn is_in_catalog(name: &str) -> bool {
    find_routine(name, None).is_some()
}

fn describe(routine: &Routine) -> ProgramInfo {
    let cores = Core::ALL.into_iter().filter(|core| routine.runs_on(core.isa()));
    ProgramInfo {
        name: routine.name(),
        summary: routine.summary.into(),
        same_as: None,
        constant_time: routine.constant_time,
        key_bytes: routine.key_bytes,
        block_bytes: routine.block_bytes,
        cores: cores.map(|core| core.name().into()).collect(),
    }
}

pub fn list() -> Listing {
    let mut programs = Vec::new();
    for routine in catalog() {
        let bare = find_routine(&routine.cipher, None);
        if bare.is_some_and(|bare| bare.variant == routine.variant) {
            let (name, same_as) = (routine.cipher.clone(), Some(routine.name()));
            programs.push(ProgramInfo { name, same_as, ..describe(&routine) });
        }
        programs.push(describe(&routine));
    }
    let cores = Core::ALL
        .map(|core| CoreInfo { name: core.name().into(), description: core.description().into() });
    let boards = BOARDS.map(|board| BoardInfo {
        name: board.name.into(),
        core: board.core.name().into(),
        caveat: board.caveat.into(),
    });
    let engines = EngineKind::available().iter().map(|engine| engine.name().into()).collect();
    Listing { programs, cores: cores.into(), boards: boards.into(), engines }
}
