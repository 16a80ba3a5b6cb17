//! The system's open and save dialogs.

use crate::files::{DiskFile, Grants};
use rfd::AsyncFileDialog;
use serde::Deserialize;
use tauri::{State, Window};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    Program,
    Data,
    Checkpoint,
}

const PROGRAMS: [&str; 8] = ["S", "s", "inc", "h", "o", "a", "elf", "axf"];

/// macOS shows a dialog only from the main thread. The answer is awaited elsewhere.
async fn show<Answer: Future + Send + 'static>(
    window: Window,
    start: impl FnOnce(AsyncFileDialog) -> Answer + Send + 'static,
) -> Result<Answer::Output, String> {
    let (sender, mut started) = tauri::async_runtime::channel(1);
    let parent = window.clone();
    let begin = move || drop(sender.try_send(start(AsyncFileDialog::new().set_parent(&parent))));
    window.run_on_main_thread(begin).map_err(|error| error.to_string())?;
    Ok(started.recv().await.ok_or("the dialog could not be shown")?.await)
}

/// None if the user cancels.
#[tauri::command]
pub async fn choose_files(
    purpose: Purpose,
    window: Window,
    grants: State<'_, Grants>,
) -> Result<Vec<DiskFile>, String> {
    let one = |title| show(window.clone(), move |dialog| dialog.set_title(title).pick_file());
    let chosen = match purpose {
        Purpose::Program => {
            let start = |dialog: AsyncFileDialog| {
                // macOS would merge the filters, and bar a file that has no extension.
                let dialog = match cfg!(target_os = "macos") {
                    true => dialog,
                    false => dialog
                        .add_filter("Assembly, objects and executables", &PROGRAMS)
                        .add_filter("All files", &["*"]),
                };
                dialog.set_title("Open a program").pick_files()
            };
            show(window.clone(), start).await?.unwrap_or_default()
        }
        Purpose::Data => Vec::from_iter(one("Open a file").await?),
        Purpose::Checkpoint => Vec::from_iter(one("Open a checkpoint").await?),
    };
    chosen.iter().map(|file| grants.allow_reading(file.path())).collect()
}

/// `name` is the one offered.
#[tauri::command]
pub async fn choose_output(
    name: String,
    window: Window,
    grants: State<'_, Grants>,
) -> Result<Option<DiskFile>, String> {
    let chosen = show(window, |dialog| dialog.set_title("Save as").set_file_name(name).save_file());
    chosen.await?.map(|file| grants.allow_writing(file.path())).transpose()
}
