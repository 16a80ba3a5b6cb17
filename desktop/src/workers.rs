//! The page's workers. Each is a `slicescope` process, which `simulator/cli/src/worker` describes.

use crate::files::Grants;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use slicescope_native::Replacement;
use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{env, thread};
use tauri::State;
use tauri::ipc::Channel;

/// How long a worker that is told to stop may take to remove a partial file.
const GRACE_POLLS: u32 = 200;
const POLL_EVERY: Duration = Duration::from_millis(50);

#[derive(Clone, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Message {
    /// A reply or a report of progress, as the worker wrote it.
    Line(String),
    Died(String),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Protocol {
    Simulator,
    Backends,
}

/// Dropping a worker's sender stops it.
#[derive(Default)]
pub struct Workers {
    orders: Mutex<HashMap<u32, Sender<Value>>>,
    started: AtomicU32,
}

impl Workers {
    pub fn stop_all(&self) {
        self.orders.lock().unwrap().clear();
    }

    /// A worker that has died has said so, or is about to.
    fn send(&self, id: u32, order: Value) {
        let _ = self.orders.lock().unwrap().get(&id).map(|orders| orders.send(order));
    }
}

/// Below the window's priority, so that work on every core leaves it responsive.
fn spawn() -> io::Result<Child> {
    let program =
        env::current_exe()?.with_file_name(format!("slicescope{}", env::consts::EXE_SUFFIX));
    let mut command = Command::new(&program);
    command.arg("--desktop-worker").stdin(Stdio::piped()).stdout(Stdio::piped());
    // Ctrl-C in a terminal then reaches only the app, and its workers end in good order.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    #[cfg(windows)]
    {
        const NO_WINDOW_AND_BELOW_NORMAL: u32 = 0x0800_0000 | 0x4000;
        std::os::windows::process::CommandExt::creation_flags(
            &mut command,
            NO_WINDOW_AND_BELOW_NORMAL,
        );
    }
    let failed = |error| io::Error::other(format!("cannot start {}: {error}", program.display()));
    let child = command.spawn().map_err(failed)?;
    #[cfg(unix)]
    let _ = rustix::process::setpriority_process(Some(rustix::process::Pid::from_child(&child)), 5);
    Ok(child)
}

/// Gives its exit status, once its output has ended or its input is closed.
fn reap(child: &Mutex<Child>) -> String {
    for polls in 0.. {
        let mut child = child.lock().unwrap();
        match child.try_wait() {
            Ok(Some(status)) => return status.to_string(),
            Ok(None) if polls == GRACE_POLLS => drop(child.kill()),
            Ok(None) => {}
            Err(_) => break,
        }
        drop(child);
        thread::sleep(POLL_EVERY);
    }
    "no status".into()
}

fn attend(mut child: Child, orders: Receiver<Value>, messages: &Channel<Message>) {
    let (Some(mut input), Some(output)) = (child.stdin.take(), child.stdout.take()) else { return };
    let (process, written) = (child.id(), &Mutex::new(Vec::new()));
    let child = &Mutex::new(child);
    thread::scope(|scope| {
        scope.spawn(move || {
            let _ = orders.iter().try_for_each(|order| {
                written
                    .lock()
                    .unwrap()
                    .extend(order["crypt_file"]["output"].as_str().map(String::from));
                input.write_all(format!("{order}\n").as_bytes())
            });
            drop(input);
            reap(child);
        });
        // Anything else is a driver's chatter.
        let lines = BufReader::new(output).split(b'\n').map_while(Result::ok);
        for line in lines.filter(|line| line.starts_with(b"{\"") && line.ends_with(b"}")) {
            let _ = messages.send(Message::Line(String::from_utf8_lossy(&line).into()));
        }
        let status = reap(child);
        for path in written.lock().unwrap().iter() {
            let _ = Replacement::clean_up_after(process, path);
        }
        let _ = messages.send(Message::Died(format!("its process ended ({status})")));
    });
}

#[tauri::command(async)]
pub fn start_worker(messages: Channel<Message>, workers: State<Workers>) -> Result<u32, String> {
    let child = spawn().map_err(|error| error.to_string())?;
    let (id, (sender, orders)) = (workers.started.fetch_add(1, Ordering::Relaxed), mpsc::channel());
    workers.orders.lock().unwrap().insert(id, sender);
    thread::spawn(move || attend(child, orders, &messages));
    Ok(id)
}

#[tauri::command]
pub fn ask(id: u32, protocol: Protocol, request: String, workers: State<Workers>) {
    let order = match protocol {
        Protocol::Simulator => json!({ "simulator": request }),
        Protocol::Backends => json!({ "backends": request }),
    };
    workers.send(id, order);
}

#[tauri::command]
pub fn crypt_file(
    id: u32,
    spec: String,
    input: String,
    output: String,
    workers: State<Workers>,
    grants: State<Grants>,
) -> Result<(), String> {
    grants.check_reading(&input)?;
    grants.spend_writing(&output)?;
    workers.send(id, json!({ "crypt_file": { "spec": spec, "input": input, "output": output } }));
    Ok(())
}

#[tauri::command]
pub fn stop_worker(id: u32, workers: State<Workers>) {
    workers.orders.lock().unwrap().remove(&id);
}
