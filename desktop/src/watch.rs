//! Tells the page when a loaded file has changed on disk.
//!
//! It polls. A build replaces files and removes whole folders, perhaps on a network drive or in a
//! container, and the systems' notifications lose track of each of these.

use crate::events::{Event, Page};
use crate::files::{DiskFile, Grants};
use serde::{Deserialize, Serialize};
use slicescope_native::Replacement;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, SystemTime};
use std::{fs, io, thread};
use tauri::{AppHandle, Manager, State};

const POLL_EVERY: Duration = Duration::from_millis(150);

/// Of `watched.json`, which keeps the list from one start to the next.
const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WatchedFile {
    /// What the page calls it.
    name: String,
    path: String,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    files: Vec<WatchedFile>,
}

/// None while the file is missing.
type Stamp = Option<(Option<SystemTime>, u64, Identity)>;

/// Tells two builds apart that have one size, and one fixed time.
#[cfg(unix)]
type Identity = (u64, i64, i64);
#[cfg(not(unix))]
type Identity = Option<SystemTime>;

fn stamp(path: &str) -> Stamp {
    let about = fs::metadata(path).ok()?;
    #[cfg(unix)]
    let identity = {
        use std::os::unix::fs::MetadataExt;
        (about.ino(), about.ctime(), about.ctime_nsec())
    };
    #[cfg(not(unix))]
    let identity = about.created().ok();
    Some((about.modified().ok(), about.len(), identity))
}

#[derive(Default)]
struct Files {
    list: Vec<WatchedFile>,
    /// What the page knows of.
    known: HashMap<String, Stamp>,
    /// At the last poll.
    seen: HashMap<String, Stamp>,
}

#[derive(Default)]
pub struct Watched(Mutex<Files>);

impl Watched {
    /// Call it before reading, so that a change during the read is reported.
    pub fn note_reading(&self, path: &str) {
        let stamp = stamp(path);
        self.0.lock().unwrap().known.insert(path.into(), stamp);
    }

    pub fn forget_stamps(&self) -> Vec<WatchedFile> {
        let mut files = self.0.lock().unwrap();
        files.known.clear();
        files.list.clone()
    }

    /// Those that are new to the page, and the same as at the last poll: a linker has finished.
    fn poll(&self) -> Vec<String> {
        // A slow disk must not hold the lock.
        let list = self.0.lock().unwrap().list.clone();
        let now: HashMap<_, _> =
            list.into_iter().map(|it| (it.path.clone(), stamp(&it.path))).collect();
        let mut files = self.0.lock().unwrap();
        let before = std::mem::replace(&mut files.seen, now.clone());
        let is_news = |(path, stamp): &(String, Stamp)| {
            before.get(path) == Some(stamp)
                && files.known.insert(path.clone(), *stamp) != Some(*stamp)
        };
        now.into_iter().filter(is_news).map(|(path, _)| path).collect()
    }
}

fn list_path(app: &AppHandle) -> io::Result<PathBuf> {
    Ok(app.path().app_data_dir().map_err(io::Error::other)?.join("watched.json"))
}

/// A list that cannot be read means that nothing is watched, which the page shows.
fn parse(json: &[u8]) -> Vec<WatchedFile> {
    let stored = serde_json::from_slice::<Stored>(json).ok();
    stored.filter(|it| it.version == VERSION).map(|it| it.files).unwrap_or_default()
}

fn store(app: &AppHandle, files: Vec<WatchedFile>) -> io::Result<()> {
    let path = list_path(app)?;
    path.parent().map(fs::create_dir_all).transpose()?;
    let mut file = Replacement::new(&path.to_string_lossy(), true)?;
    file.write(&serde_json::to_vec_pretty(&Stored { version: VERSION, files })?)?;
    file.commit()
}

pub fn start(app: &AppHandle) {
    let mut list = parse(&list_path(app).and_then(fs::read).unwrap_or_default());
    list.retain(|file| app.state::<Grants>().allow_reading(file.path.as_ref()).is_ok());
    app.state::<Watched>().0.lock().unwrap().list = list;
    let app = app.clone();
    thread::spawn(move || {
        loop {
            thread::sleep(POLL_EVERY);
            let changed = app.state::<Watched>().poll();
            for file in changed.iter().flat_map(|path| DiskFile::at(path.as_ref())) {
                app.state::<Page>().tell(Event::Changed { file });
            }
        }
    });
}

/// Replaces the list. Each file is then reported as changed.
#[tauri::command(async)]
pub fn watch(
    files: Vec<WatchedFile>,
    app: AppHandle,
    grants: State<Grants>,
    watched: State<Watched>,
) -> Result<(), String> {
    files.iter().try_for_each(|file| grants.check_reading(&file.path))?;
    watched.0.lock().unwrap().list = files.clone();
    watched.forget_stamps();
    store(&app, files).map_err(|error| format!("cannot keep the list of watched files: {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_is_reported_once_and_only_at_rest() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.elf").to_str().unwrap().to_owned();
        let watched = Watched::default();
        watched.0.lock().unwrap().list.push(WatchedFile { name: "a".into(), path: path.clone() });
        let polls = |count| Vec::from_iter((0..count).map(|_| watched.poll().len()));
        fs::write(&path, "1").unwrap();
        watched.note_reading(&path);
        assert_eq!(polls(3), [0, 0, 0]);
        for growing in ["12", "123"] {
            fs::write(&path, growing).unwrap();
            assert_eq!(polls(1), [0]);
        }
        assert_eq!(polls(2), [1, 0]);
        let twin = folder.path().join("twin");
        fs::write(&twin, "456").unwrap();
        let time = fs::metadata(&path).unwrap().modified().unwrap();
        fs::File::options().write(true).open(&twin).unwrap().set_modified(time).unwrap();
        fs::rename(twin, &path).unwrap();
        assert_eq!(polls(3), [0, 1, 0]);
        fs::remove_dir_all(&folder).unwrap();
        assert_eq!(polls(3), [0, 1, 0]);
        fs::create_dir(&folder).unwrap();
        fs::write(&path, "123").unwrap();
        assert_eq!(polls(3), [0, 1, 0]);
    }

    #[test]
    fn a_list_of_format_1_opens_whole() {
        let file = |name: &str, path: &str| WatchedFile { name: name.into(), path: path.into() };
        assert_eq!(
            parse(include_bytes!("../../fixtures/desktop/watched-v1.json")),
            [
                file("mine.S", "/projects/café/mine.S"),
                file("lib/a.inc", "/projects/café/lib/a.inc")
            ]
        );
    }
}
