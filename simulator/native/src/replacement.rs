//! A file that takes its name only once it is whole.

use same_file::Handle;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// Dropped before `commit`, it leaves everything as it was.
pub enum Replacement {
    /// Beside the file that it will replace.
    File(NamedTempFile, PathBuf),
    /// A device, a pipe or a file that the shell has opened, which has nothing to replace.
    Stream(File),
}

/// Whether `path` is `-`, or names the regular file that is this process's stdout.
fn is_open_as_stdout(path: &str) -> bool {
    // Opening a pipe to look at it could wait for ever.
    path == "-"
        || (Path::new(path).is_file() && Handle::from_path(path).ok() == Handle::stdout().ok())
}

pub fn is_stdout(path: &str) -> bool {
    ["/dev/stdout", "/dev/fd/1"].contains(&path) || is_open_as_stdout(path)
}

/// A link stays a link, even to a file that is not there yet. The system has refused a loop.
fn follow_links(path: PathBuf) -> PathBuf {
    match fs::read_link(&path) {
        Ok(target) => follow_links(path.parent().unwrap_or(&path).join(target)),
        Err(_) => path,
    }
}

fn prefix(process: u32) -> String {
    format!(".slicescope-{process}-")
}

impl Replacement {
    /// Removes what a process that was killed had begun to write for `path`.
    pub fn clean_up_after(process: u32, path: &str) -> io::Result<()> {
        // A loop of links was refused, and nothing was written.
        if fs::metadata(path).is_err_and(|error| error.kind() != io::ErrorKind::NotFound) {
            return Ok(());
        }
        let target = follow_links(Path::new(".").join(path));
        let entries = fs::read_dir(target.parent().unwrap_or(&target))?.flatten();
        let mut own =
            entries.filter(|it| it.file_name().to_string_lossy().starts_with(&prefix(process)));
        own.try_for_each(|entry| fs::remove_file(entry.path()))
    }

    /// A new file that `is_private` can be read only by its owner.
    pub fn new(path: &str, is_private: bool) -> io::Result<Replacement> {
        if is_open_as_stdout(path) {
            return Handle::stdout()?.as_file().try_clone().map(Replacement::Stream);
        }
        // This also refuses a folder, and a file that may not be written.
        let old = match File::options().write(true).open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
            Ok(stream) if !stream.metadata()?.is_file() => return Ok(Replacement::Stream(stream)),
            Ok(old) => Some(old.metadata()?),
        };
        let target = follow_links(Path::new(".").join(path));
        let mut options = File::options();
        options.write(true).create_new(true);
        // Nobody may open it before it has the old file's permissions.
        if is_private || old.is_some() {
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        let folder = target.parent().unwrap_or(&target);
        let file = tempfile::Builder::new()
            .prefix(&prefix(std::process::id()))
            .make_in(folder, |path| options.open(path))?;
        if let Some(old) = old {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only root may give a file away.
                let _ = fchown(file.as_file(), Some(old.uid()), Some(old.gid()));
            }
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Replacement::File(file, target))
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Replacement::File(file, _) => file.as_file_mut().write_all(bytes),
            Replacement::Stream(stream) => stream.write_all(bytes),
        }
    }

    /// Without this, a crash could leave the name on data that never reached the disk.
    pub fn sync(&self) -> io::Result<()> {
        if let Replacement::File(file, _) = self { file.as_file().sync_all() } else { Ok(()) }
    }

    pub fn commit(self) -> io::Result<()> {
        let Replacement::File(file, target) = self else { return Ok(()) };
        file.persist(target).map(drop).map_err(|error| error.error)
    }
}
