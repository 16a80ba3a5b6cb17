//! An object, an archive or an executable: loaded, linked, and then run for a few steps.

use crate::host::MemoryHost;
use crate::images;
use slicescope_api::{FilesSpec, ProgramSpec, Sources, Target};
use slicescope_image::{Input, Options, Search, build_with};
use slicescope_isa::Isa;

/// What draws the first member out of the seeds' archives.
const ENTRY: &str = "entry";

pub fn run(bytes: &[u8]) -> bool {
    let inputs = [Input { name: "input.o".into(), bytes: bytes.into() }];
    let is_sound = inputs[0].is_source() == Ok(false);
    let loads = |(isa, core)| {
        let options = Options { isa, defines: &[], include: &|_| None };
        let search = Search { entry: Some(ENTRY), ..Search::default() };
        let Ok(built) = build_with(&inputs, &options, search) else { return false };
        assert!(is_sound, "what is refused on import is built");
        images::check(&built.image);
        if let Some(function) = built.image.symbols.iter().find(|symbol| symbol.function) {
            enter(bytes, core, &function.name);
        }
        true
    };
    [(Isa::Armv7em, "cortex-m4"), (Isa::Rv32imc, "e31")].into_iter().any(loads)
}

fn enter(bytes: &[u8], core: &str, entry: &str) {
    let sources = Sources { paths: vec!["input.o".into()], defines: vec![], include_dirs: vec![] };
    let args = ["out:16", "secret:16", "secret-int=3"].map(String::from).into();
    let target = Target {
        core: Some(core.into()),
        engine: Some("portable".into()),
        max_instructions: Some(50),
        ..ProgramSpec::Files(FilesSpec { sources, entry: Some(entry.into()), args }).into()
    };
    let files = [("input.o", bytes)];
    let host = MemoryHost::new(&files);
    if slicescope_api::run(&target, true, &host).is_ok() {
        _ = slicescope_api::diff(&target, &[], &host);
    }
}
