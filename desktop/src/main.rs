//! The desktop app: the workbench's page in a window, on the native core.
//!
//! The core runs in [`workers`]. This process only shows the window and guards the disk.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod dialogs;
mod events;
mod files;
mod includes;
mod instance;
mod watch;
mod workers;

use std::process::ExitCode;
use tauri::webview::{NewWindowResponse, PageLoadEvent};
use tauri::{App, Manager, Url, WebviewWindowBuilder};

/// Tauri serves the page as the first on Windows, and as the second elsewhere.
fn is_own_page(url: &Url) -> bool {
    matches!(
        (url.scheme(), url.host_str()),
        ("http", Some("tauri.localhost")) | ("tauri", Some("localhost"))
    )
}

fn open_window(app: &mut App) -> Result<(), Box<dyn std::error::Error>> {
    if !instance::is_the_only_one(app) {
        return Ok(());
    }
    watch::start(app.handle());
    WebviewWindowBuilder::from_config(app, &app.config().app.windows[0])?
        .on_navigation(is_own_page)
        .on_new_window(|_, _| NewWindowResponse::Deny)
        .on_page_load(|window, load| {
            // A reloaded page has forgotten its workers.
            if load.event() == PageLoadEvent::Started {
                window.state::<workers::Workers>().stop_all();
            }
        })
        .build()?;
    Ok(())
}

/// GTK would panic.
fn lacks_display() -> bool {
    let names = ["DISPLAY", "WAYLAND_DISPLAY", "GDK_BACKEND"];
    cfg!(target_os = "linux") && names.iter().all(|name| std::env::var_os(name).is_none())
}

fn main() -> ExitCode {
    if lacks_display() {
        eprintln!("error: there is no display to open a window on\nhint: `slicescope` needs none");
        return ExitCode::FAILURE;
    }
    let app = tauri::Builder::default()
        .manage(events::Page::default())
        .manage(files::Grants::default())
        .manage(watch::Watched::default())
        .manage(workers::Workers::default())
        .on_window_event(events::on_window_event)
        .invoke_handler(tauri::generate_handler![
            dialogs::choose_files,
            dialogs::choose_output,
            events::listen,
            files::read_file,
            files::write_file,
            includes::included_files,
            watch::watch,
            workers::ask,
            workers::crypt_file,
            workers::start_worker,
            workers::stop_worker,
        ])
        .setup(open_window);
    match app.run(tauri::generate_context!()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: the window could not be opened: {error}");
            ExitCode::FAILURE
        }
    }
}
