//! Gives each command a permission, so that `capabilities/window.json` decides what the page may call.

use tauri_build::{AppManifest, Attributes};

const COMMANDS: &[&str] = &[
    "ask",
    "choose_files",
    "choose_output",
    "crypt_file",
    "included_files",
    "listen",
    "read_file",
    "start_worker",
    "stop_worker",
    "watch",
    "write_file",
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let manifest = AppManifest::new().commands(COMMANDS);
    Ok(tauri_build::try_build(Attributes::new().app_manifest(manifest))?)
}
