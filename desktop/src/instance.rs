//! Keeps to one window for each user. Two would overwrite each other's workspace and watched files.

use std::fs::{self, File, TryLockError};
use std::time::Duration;
use tauri::{App, Manager};

/// For an earlier one that is on its way out.
const TRIES: u32 = 20;
const TRY_EVERY: Duration = Duration::from_millis(100);

/// Where no lock can be had at all, the app starts without one.
fn is_taken(app: &App) -> Option<bool> {
    let folder = app.path().app_data_dir().ok()?;
    let lock = fs::create_dir_all(&folder).and_then(|()| File::create(folder.join("lock"))).ok()?;
    for _ in 0..TRIES {
        if !matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
            app.manage(lock);
            return Some(false);
        }
        std::thread::sleep(TRY_EVERY);
    }
    Some(true)
}

/// If it is not, this says so and ends the app.
pub fn is_the_only_one(app: &App) -> bool {
    if is_taken(app) != Some(true) {
        return true;
    }
    let message = "Slicescope is running already.";
    eprintln!("{message}");
    let told =
        rfd::AsyncMessageDialog::new().set_title("Slicescope").set_description(message).show();
    let app = app.handle().clone();
    tauri::async_runtime::spawn(async move {
        told.await;
        app.exit(1);
    });
    false
}
