//! Names source files as code scanning expects: relative to the current folder, if they lie in it.

use super::build_folders;
use std::collections::BTreeSet;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

pub(super) struct Uris<'a> {
    inputs: &'a [String],
    /// Where the inputs were compiled.
    folders: BTreeSet<PathBuf>,
}

impl Uris<'_> {
    pub fn new(inputs: &[String]) -> Uris<'_> {
        Uris { inputs, folders: inputs.iter().flat_map(|path| build_folders::of(path)).collect() }
    }

    /// `name` is as a finding gives it.
    pub fn of(&self, name: &str) -> String {
        let (found, here) = (self.find(name), std::env::current_dir().unwrap_or_default());
        let path = found.as_deref().unwrap_or(Path::new(name));
        let path = path.strip_prefix(here).or(path.strip_prefix(".")).unwrap_or(path);
        let text = path.to_string_lossy().replace(MAIN_SEPARATOR, "/");
        let escape = |byte: u8| match byte.is_ascii_alphanumeric() || b"-._~/".contains(&byte) {
            true => char::from(byte).to_string(),
            false => format!("%{byte:02X}"),
        };
        // Windows puts this before a canonical path.
        let escaped: String = text.trim_start_matches("//?/").bytes().map(escape).collect();
        match path.is_absolute() {
            true => format!("file:///{}", escaped.trim_start_matches('/')),
            false => escaped,
        }
    }

    /// The one file that a compiler can have meant. None if `name` had better stay as it is.
    fn find(&self, name: &str) -> Option<PathBuf> {
        let path = Path::new(name);
        let is_plain =
            path.is_absolute() && path.components().all(|part| part != Component::ParentDir);
        if is_plain || self.inputs.iter().any(|input| input == name) {
            return None;
        }
        let files = self.folders.iter().filter_map(|folder| folder.join(path).canonicalize().ok());
        let [file] = Vec::from_iter(BTreeSet::from_iter(files)).try_into().ok()?;
        match file.strip_prefix(Path::new(".").canonicalize().ok()?) {
            Ok(inside) => Some(inside.into()),
            // If this folder has the file too, it was compiled in another copy of the checkout.
            Err(_) => (!path.is_file()).then_some(file),
        }
    }
}
