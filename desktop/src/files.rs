//! The only files that the page may touch: those that the user chose or dropped.

use crate::watch::Watched;
use serde::Serialize;
use slicescope_native::Replacement;
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::sync::Mutex;
use tauri::State;
use tauri::ipc::{InvokeBody, Request, Response};

/// Above what the page takes in. A file to encrypt never passes through here.
const MAX_READ_BYTES: u64 = 16 << 20;

#[derive(Clone, Debug, Serialize)]
pub struct DiskFile {
    pub name: String,
    pub path: String,
    /// 0 if it is not there.
    pub size: u64,
}

impl DiskFile {
    pub fn at(path: &Path) -> Result<DiskFile, String> {
        let unreadable = || format!("the path {} is not valid Unicode", path.display());
        Ok(DiskFile {
            name: path.file_name().unwrap_or_default().to_string_lossy().into(),
            path: path.to_str().ok_or_else(unreadable)?.into(),
            size: fs::metadata(path).map_or(0, |about| about.len()),
        })
    }
}

#[derive(Default)]
struct Rights {
    read: bool,
    /// A save dialog is good for one write.
    write: bool,
}

#[derive(Default)]
pub struct Grants(Mutex<HashMap<String, Rights>>);

impl Grants {
    fn with<T>(&self, path: &str, change: impl FnOnce(&mut Rights) -> T) -> T {
        change(self.0.lock().unwrap().entry(path.into()).or_default())
    }

    pub fn allow_reading(&self, path: &Path) -> Result<DiskFile, String> {
        DiskFile::at(path).inspect(|file| self.with(&file.path, |rights| rights.read = true))
    }

    pub fn allow_writing(&self, path: &Path) -> Result<DiskFile, String> {
        DiskFile::at(path).inspect(|file| self.with(&file.path, |rights| rights.write = true))
    }

    pub fn check_reading(&self, path: &str) -> Result<(), String> {
        let is_allowed = self.with(path, |rights| rights.read);
        is_allowed.then_some(()).ok_or_else(|| format!("{path} was not opened or dropped"))
    }

    pub fn spend_writing(&self, path: &str) -> Result<(), String> {
        let is_allowed = self.with(path, |rights| std::mem::take(&mut rights.write));
        is_allowed.then_some(()).ok_or_else(|| format!("{path} was not chosen for saving"))
    }
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a pipe could wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is a folder or a device, and not a file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_READ_BYTES + 1).read_to_end(&mut bytes)?;
    match bytes.len() as u64 > MAX_READ_BYTES {
        true => Err(io::Error::other(format!("it is over {} MB", MAX_READ_BYTES >> 20))),
        false => Ok(bytes),
    }
}

#[tauri::command(async)]
pub fn read_file(
    path: &str,
    grants: State<Grants>,
    watched: State<Watched>,
) -> Result<Response, String> {
    grants.check_reading(path)?;
    watched.note_reading(path);
    read(path.as_ref()).map(Response::new).map_err(|error| format!("cannot read {path}: {error}"))
}

/// The body is the path, a zero byte and the contents, so that a large trace is not sent as JSON.
#[tauri::command(async)]
pub fn write_file(request: Request, grants: State<Grants>) -> Result<(), String> {
    let InvokeBody::Raw(body) = request.body() else { return Err("no bytes were sent".into()) };
    let end = body.iter().position(|&byte| byte == 0).ok_or("no path was sent")?;
    let path = String::from_utf8_lossy(&body[..end]);
    grants.spend_writing(&path)?;
    let write = || {
        let mut file = Replacement::new(&path, false)?;
        file.write(&body[end + 1..])?;
        file.sync()?;
        file.commit()
    };
    write().map_err(|error| format!("cannot write {path}: {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grant_is_for_one_path_and_one_use_of_it() {
        let grants = Grants::default();
        grants.allow_reading("a.S".as_ref()).unwrap();
        grants.allow_writing("out".as_ref()).unwrap();
        assert!(grants.check_reading("a.S").is_ok());
        assert!(grants.check_reading("b.S").is_err() && grants.check_reading("out").is_err());
        assert!(grants.spend_writing("a.S").is_err());
        assert!(grants.spend_writing("out").is_ok());
        assert!(grants.spend_writing("out").is_err());
    }
}
