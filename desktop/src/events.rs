//! What the page is told without asking.

use crate::files::{DiskFile, Grants};
use crate::watch::{Watched, WatchedFile};
use serde::Serialize;
use std::sync::Mutex;
use tauri::ipc::Channel;
use tauri::{DragDropEvent, Manager, State, Window, WindowEvent};

#[derive(Clone, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// Files are dragged over the window, or no longer.
    Drag {
        over: bool,
    },
    Drop {
        files: Vec<DiskFile>,
    },
    Refused {
        message: String,
    },
    /// A watched file is not as it was last read, and has come to rest.
    Changed {
        file: DiskFile,
    },
}

#[derive(Default)]
pub struct Page(Mutex<Option<Channel<Event>>>);

impl Page {
    pub fn tell(&self, event: Event) {
        let channel = self.0.lock().unwrap().clone();
        // A page that has gone needs no news.
        let _ = channel.map(|channel| channel.send(event));
    }
}

/// Gives the files that were watched last time. Each is then reported as changed.
#[tauri::command]
pub fn listen(
    events: Channel<Event>,
    page: State<Page>,
    watched: State<Watched>,
) -> Vec<WatchedFile> {
    *page.0.lock().unwrap() = Some(events);
    watched.forget_stamps()
}

pub fn on_window_event(window: &Window, event: &WindowEvent) {
    let WindowEvent::DragDrop(drag) = event else { return };
    window.state::<Page>().tell(match drag {
        DragDropEvent::Enter { paths, .. } => Event::Drag { over: !paths.is_empty() },
        DragDropEvent::Leave => Event::Drag { over: false },
        DragDropEvent::Drop { paths, .. } => {
            let grants = window.state::<Grants>();
            match paths.iter().map(|path| grants.allow_reading(path)).collect() {
                Ok(files) => Event::Drop { files },
                Err(message) => Event::Refused { message },
            }
        }
        _ => return,
    });
}
