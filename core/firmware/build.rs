//! Compiles every file under `asm/` into the crate, so that a new routine needs no list edited.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn collect(folder: &Path, prefix: &str, files: &mut Vec<(String, PathBuf)>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            collect(&entry.path(), &format!("{name}/"), files)?;
        } else if name.ends_with(".S") || name.ends_with(".inc") {
            files.push((name, entry.path()));
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=asm");
    let folder = |variable| PathBuf::from(env::var_os(variable).expect("Cargo sets it"));
    let mut files = Vec::new();
    collect(&folder("CARGO_MANIFEST_DIR").join("asm"), "", &mut files)?;
    files.sort();
    let rows: Vec<String> =
        files.iter().map(|(name, path)| format!("({name:?}, include_str!({path:?}))")).collect();
    fs::write(folder("OUT_DIR").join("sources.rs"), format!("&[{}]", rows.join(",\n")))
}
