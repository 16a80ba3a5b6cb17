//! Whole files give the bytes that GNU's tools give.

use std::path::{Path, PathBuf};

use slicescope_isa::Isa;

use crate::oracle::*;

/// The sources in a folder and below it, but for included ones.
pub fn sources_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let is_source = |path: &Path| path.extension().is_some_and(|e| e.eq_ignore_ascii_case("s"));
    let expand = |path: PathBuf| if path.is_dir() { sources_in(&path) } else { vec![path] };
    paths.into_iter().flat_map(expand).filter(|path| is_source(path)).collect()
}

fn assert_same_bytes(gnu: &Gnu, paths: &[PathBuf], define: Option<(&str, &str)>) {
    let flag = define.map(|(name, value)| format!("-D{name}={value}"));
    let expected =
        gnu.build(paths, flag.as_deref().as_slice()).unwrap_or_else(|log| panic!("{log}"));
    let define = define.map(|(name, value)| (name.to_owned(), value.to_owned()));
    let image = build_files(gnu.isa, paths, define.as_slice()).unwrap_or_else(|e| panic!("{e}"));
    assert_eq!(difference(&image, &expected), None, "{paths:?} on {:?}", gnu.isa);
}

fn firmware(isa: Isa, folder: &str) {
    let Some(gnu) = Gnu::find(isa) else { return };
    let paths = sources_in(&repository("core/firmware/asm/speedy").join(folder));
    assert!(!paths.is_empty());
    for (path, rounds) in paths.iter().flat_map(|path| ["5", "6", "7"].map(|n| (path.clone(), n))) {
        assert_same_bytes(&gnu, &[path], Some(("SPEEDY_ROUNDS", rounds)));
    }
}

#[test]
fn thumb_firmware_matches_gnu() {
    firmware(Isa::Armv7m, "cortex-m3");
}

#[test]
fn riscv_firmware_matches_gnu() {
    firmware(Isa::Rv32i, "rv32i");
    firmware(Isa::Rv32imc, "rv32i");
}

fn fixtures(isa: Isa, family: &str) {
    let Some(gnu) = Gnu::find(isa) else { return };
    for path in ["common", family]
        .iter()
        .flat_map(|name| sources_in(&repository("fixtures/asm").join(name)))
    {
        assert_same_bytes(&gnu, &[path], None);
    }
    assert_same_bytes(&gnu, &sources_in(&repository("fixtures/asm/linked").join(family)), None);
}

#[test]
fn thumb_fixtures_match_gnu() {
    fixtures(Isa::Armv7m, "thumb");
}

#[test]
fn riscv_fixtures_match_gnu() {
    fixtures(Isa::Rv32i, "riscv");
    fixtures(Isa::Rv32imc, "riscv");
}
