//! libFuzzer on the target that `SLICESCOPE_FUZZ_TARGET` names. It takes libFuzzer's flags.

#![no_main]

mod mutate;

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use slicescope_fuzz::{TARGETS, Target};
use std::sync::LazyLock;

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let wanted = std::env::var("SLICESCOPE_FUZZ_TARGET").unwrap_or_default();
    let found = TARGETS.iter().find(|(name, _)| *name == wanted);
    found.expect("SLICESCOPE_FUZZ_TARGET names no target; use `npm run fuzz`").1
});

/// The entries of the dictionary that `-dict=` names, but for those with escapes.
static WORDS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let path = std::env::args().find_map(|flag| flag.strip_prefix("-dict=").map(String::from));
    let text = path.and_then(|path| std::fs::read_to_string(path).ok()).unwrap_or_default();
    let entries = text.lines().filter_map(|line| line.strip_prefix('"')?.strip_suffix('"'));
    entries.filter(|entry| !entry.contains('\\')).map(String::from).collect()
});

fuzz_target!(|bytes: &[u8]| {
    TARGET(bytes);
});

fuzz_mutator!(|buffer: &mut [u8], size: usize, max_size: usize, seed: u32| {
    match mutate::by_structure(&buffer[..size], &WORDS, seed) {
        Some(mutated) if mutated.len() <= max_size => {
            buffer[..mutated.len()].copy_from_slice(&mutated);
            mutated.len()
        }
        _ => fuzzer_mutate(buffer, size, max_size),
    }
});
