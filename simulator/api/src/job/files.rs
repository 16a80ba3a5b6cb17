//! The user's own files, built into an image, and the function in them to enter at.

use crate::data;
use crate::names::{listed, unknown};
use crate::{Error, Host, Sources, Toolchain};
use slicescope_image::{Built, Input, MAX_SOURCE_BYTES, Options, Search, SegmentKind, Symbol};
use slicescope_machine::Core;

/// For each file, and for all together: room for an ELF file with all its debugging information.
const MAX_FILE_BYTES: u64 = 256 << 20;

/// `entry` is taken from an archive if no other file defines it.
pub(crate) fn build_files(
    sources: &Sources,
    entry: Option<&str>,
    core: Core,
    host: &dyn Host,
) -> Result<Built, Error> {
    let input = |path: &String| {
        data::read_file(host, path, MAX_FILE_BYTES).map(|bytes| Input { name: path.clone(), bytes })
    };
    let (mut inputs, mut total_bytes) = (Vec::new(), 0);
    for path in &sources.paths {
        let input = input(path)?;
        total_bytes += input.bytes.len() as u64;
        if total_bytes > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES >> 20;
            let message =
                format!("with {path}, the files together are over the limit of {limit} MB");
            return Err(Error::bad_input(message));
        }
        inputs.push(input);
    }
    let defines: Vec<(String, String)> = (sources.defines.iter())
        .map(|define| define.split_once('=').unwrap_or((define, "1")))
        .map(|(name, value)| (name.into(), value.into()))
        .collect();
    let include = |path: &str| data::read_start(host, path, MAX_SOURCE_BYTES as u64).ok();
    let options = Options { isa: core.isa(), defines: &defines, include: &include };
    let libgcc = |toolchain: &Toolchain| input(&host.find_libgcc(toolchain)?).ok();
    let search = Search { include_dirs: &sources.include_dirs, entry, libgcc: Some(&libgcc) };
    Ok(slicescope_image::build_with(&inputs, &options, search)?)
}

fn is_code(built: &Built, symbol: &Symbol) -> bool {
    built.image.segment_at(symbol.address).is_some_and(|segment| segment.kind == SegmentKind::Code)
}

fn is_from_archive(built: &Built, symbol: &Symbol) -> bool {
    let index = built.from_archives.partition_point(|addresses| addresses.end <= symbol.address);
    built.from_archives.get(index).is_some_and(|addresses| addresses.contains(&symbol.address))
}

/// The labels that the user is most likely to mean.
pub(crate) fn entry_candidates(built: &Built) -> Vec<&String> {
    let mut labels: Vec<_> = built.image.symbols.iter().filter(|s| is_code(built, s)).collect();
    // An executable does not say what came from a library, but C reserves such names for them.
    let preferences: [&dyn Fn(&Symbol) -> bool; 3] = [
        &|symbol| !is_from_archive(built, symbol),
        &|symbol| !symbol.name.starts_with("__"),
        &|symbol| symbol.global,
    ];
    for preferred in preferences {
        if labels.iter().any(|symbol| preferred(symbol)) {
            labels.retain(|symbol| preferred(symbol));
        }
    }
    labels.into_iter().map(|symbol| &symbol.name).collect()
}

const STRIPPED: &str = "an executable must keep its symbols: do not strip it";

/// The function called `name`, in an image that was built from this many `files`.
pub(super) fn find_entry<'a>(
    built: &'a Built,
    name: Option<&str>,
    files: usize,
) -> Result<&'a Symbol, Error> {
    let Some(name) = name else {
        return Err(match &entry_candidates(built)[..] {
            [] => Error::bad_input("the program has no label to enter at").with_hint(STRIPPED),
            names => Error::bad_input(format!(
                "--entry is missing; the candidates are {}",
                listed(names)
            )),
        });
    };
    let mut named: Vec<_> = built.image.symbols.iter().filter(|s| s.name == name).collect();
    if named.iter().any(|symbol| !is_from_archive(built, symbol)) {
        named.retain(|symbol| !is_from_archive(built, symbol));
    }
    let Some(&entry) = named.iter().min_by_key(|symbol| !symbol.global) else {
        let error = unknown("entry", name, &entry_candidates(built));
        return Err(if built.image.symbols.is_empty() { error.with_hint(STRIPPED) } else { error });
    };
    if !is_code(built, entry) {
        return Err(Error::bad_input(format!("the entry `{name}` is not in code")));
    }
    if built.arm_state.contains(&entry.name) {
        let message =
            format!("the entry `{name}` is for the Arm state, and a Cortex-M runs only Thumb");
        return Err(Error::bad_input(message).with_hint("compile and link with -mcpu and -mthumb"));
    }
    // Picking one of two functions could hide the other's leak.
    let exported = files == 1 && entry.global;
    if !exported && named.iter().any(|symbol| symbol.address != entry.address) {
        let message = format!("the entry `{name}` is defined {} times", named.len());
        return Err(Error::bad_input(message).with_hint(
            "files are linked into one program; to compare two programs, diff their saved traces",
        ));
    }
    Ok(entry)
}
