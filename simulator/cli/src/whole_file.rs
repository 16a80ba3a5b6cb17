//! Writes a command's file whole, or leaves everything as it was.

use crate::signals::uninterrupted;
use slicescope_api::Error;
use slicescope_native::Replacement;
use std::{fs, io};

pub fn cannot(verb: &str, path: &str) -> impl Fn(io::Error) -> Error {
    move |error| Error::bad_input(format!("cannot {verb} {path}: {error}"))
}

pub fn refuse_overwriting(output: &str, inputs: &[String]) -> Result<(), Error> {
    let target = fs::canonicalize(output).ok();
    if target.is_some() && inputs.iter().any(|path| fs::canonicalize(path).ok() == target) {
        return Err(Error::bad_input(format!("the output `{output}` is one of the inputs")));
    }
    Ok(())
}

/// Whether `path` is a pipe or a device, which may keep its writer waiting.
pub fn is_stream(path: &str) -> bool {
    fs::metadata(path).is_ok_and(|about| !about.is_file())
}

/// Here `-` is a name like any other. A new file that `is_private` can be read only by its owner.
pub fn write(path: &str, bytes: &[u8], is_private: bool) -> Result<(), Error> {
    let replace = || {
        let mut file = Replacement::new(if path == "-" { "./-" } else { path }, is_private)?;
        file.write(bytes)?;
        file.sync()?;
        file.commit()
    };
    if is_stream(path) { replace() } else { uninterrupted(replace) }.map_err(cannot("write", path))
}
