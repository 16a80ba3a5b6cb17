//! The files beside a source that it includes, so that opening the one brings the others.

use crate::files::{self, DiskFile, Grants};
use std::path::Path;
use tauri::State;

const MAX_FILES: usize = 200;

/// Conditions are not looked at, so a file may come along unused. The assembler reports one that is
/// needed and was missed.
fn quoted_includes(source: &[u8]) -> Vec<String> {
    // UTF-16 has a zero beside each letter.
    let text = String::from_utf8_lossy(source).replace('\0', "");
    let named = |line: &str| {
        let directive = line.trim_start_matches(['\u{feff}', '\u{fffd}', ' ', '\t']);
        let operand = directive.strip_prefix(['#', '.'])?.trim_start().strip_prefix("include")?;
        Some(operand.trim_start().strip_prefix('"')?.split_once('"')?.0.replace('\\', "/"))
    };
    text.split(['\n', '\r'])
        .filter_map(named)
        .filter(|path| Path::new(path).is_relative())
        .collect()
}

/// The name under which the assembler seeks `path`, when the file `from` includes it.
fn name_of(from: &str, path: &str) -> String {
    let mut parts: Vec<&str> = from.split('/').collect();
    parts.pop();
    for part in path.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}

/// Relative to `folder`, and nested ones too.
fn find(folder: &Path, source: &str) -> Vec<String> {
    let (mut names, mut next) = (vec![source.to_owned()], 0);
    while let Some(from) = names.get(next).cloned() {
        for path in quoted_includes(&files::read(&folder.join(&from)).unwrap_or_default()) {
            let places = [name_of(&from, &path), name_of("", &path)];
            let found = places.into_iter().find(|name| folder.join(name).is_file());
            names.extend(found.filter(|name| !names.contains(name) && names.len() <= MAX_FILES));
        }
        next += 1;
    }
    names.split_off(1)
}

#[tauri::command(async)]
pub fn included_files(path: &str, grants: State<Grants>) -> Result<Vec<DiskFile>, String> {
    grants.check_reading(path)?;
    let source = DiskFile::at(path.as_ref())?.name;
    let folder = Path::new(path).parent().unwrap_or(Path::new(""));
    let allow = |name| grants.allow_reading(&folder.join(&name)).map(|it| DiskFile { name, ..it });
    find(folder, &source).into_iter().map(allow).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    #[test]
    fn nested_includes_are_found_once_under_the_assemblers_names() {
        let root = tempfile::tempdir().unwrap();
        let utf16: Vec<u8> =
            "\u{feff}.include \"../../top.h\"".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let main =
            "# include \"lib\\a.inc\"\r\n#include <x.h>\n.include \"gone\"\n@ .include \"x.h\"";
        for (name, bytes) in [
            ("src/main.S", main.as_bytes()),
            ("src/x.h", b""),
            ("src/lib/a.inc", b"\t.include \"./b.inc\" @ beside\n.include \"main.S\""),
            ("src/lib/b.inc", &utf16),
            ("top.h", b"#include \"top.h\""),
        ] {
            fs::create_dir_all(root.path().join(name).parent().unwrap()).unwrap();
            fs::write(root.path().join(name), bytes).unwrap();
        }
        assert_eq!(
            find(&root.path().join("src"), "main.S"),
            ["lib/a.inc", "lib/b.inc", "../top.h"]
        );
    }
}
