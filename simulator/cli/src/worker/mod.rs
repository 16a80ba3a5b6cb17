//! The desktop app's worker: this binary, answering the protocol on stdin and stdout.
//!
//! It is to the window what a Web Worker is to the page. Being a process, it can be ended at any
//! moment, and a driver that crashes takes only it along. Each message is one line of JSON. This is
//! internal, and changes with the app.

mod host;

use crate::backends::pump::{Source, pump};
use host::Window;
use pollster::block_on;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use slicescope_api::{CryptResult, CryptSpec, Crypter, Error, GpuResponse, GpuSession};
use slicescope_api::{Session, for_forms};
use std::fs::File;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::{process, thread};

pub const FLAG: &str = "--desktop-worker";

/// What the window wrote is nested as text, so that it cannot pose as an order with paths in it.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Order {
    Simulator(String),
    Backends(String),
    /// It is answered as a `piece` request is, once the output is whole.
    CryptFile {
        spec: String,
        input: String,
        output: String,
    },
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Progress {
    Instructions(u64),
    SoFar(CryptResult),
}

/// Set when stdin closes, which is how the app cancels, and what its own end looks like.
static IS_ABANDONED: AtomicBool = AtomicBool::new(false);

/// Held while there is a partial file to remove.
static WRITING: Mutex<()> = Mutex::new(());

/// If nobody listens, stdin closes too.
fn send(message: &impl Serialize) {
    let line = serde_json::to_string(message).expect("every message is plain data");
    let _ = writeln!(io::stdout(), "{line}");
}

fn parse<T: DeserializeOwned>(json: &str) -> Result<T, Error> {
    serde_json::from_str(json).map_err(|error| Error::bad_input(format!("not a request: {error}")))
}

#[derive(Default)]
struct Worker {
    simulator: Session,
    backends: GpuSession,
    host: Window,
}

impl Worker {
    fn crypt_file(&self, spec: &str, input: &str, output: &str) -> Result<GpuResponse, Error> {
        let spec: CryptSpec = parse(spec)?;
        let source = Source::new(input, File::open(input))?;
        let mut crypter = block_on(Crypter::new(&spec, source.length, &self.host))?;
        let _writing = WRITING.lock();
        let must_stop = || IS_ABANDONED.load(Ordering::SeqCst);
        let report = |crypter: &Crypter, _| send(&Progress::SoFar(crypter.result(&self.host)));
        pump(&mut crypter, source, output, must_stop, report)?;
        Ok(GpuResponse::Piece(crypter.result(&self.host)))
    }

    fn answer(&mut self, line: &str) -> Result<(), Error> {
        match parse(line)? {
            Order::Simulator(request) => {
                send(&block_on(self.simulator.handle(parse(&request)?, &self.host)));
            }
            Order::Backends(request) => {
                send(&block_on(self.backends.handle(parse(&request)?, &mut [], &self.host)));
            }
            Order::CryptFile { spec, input, output } => {
                send(&self.crypt_file(&spec, &input, &output).map_err(for_forms));
            }
        }
        Ok(())
    }
}

pub fn serve() -> ! {
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        let _ = io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line));
        IS_ABANDONED.store(true, Ordering::SeqCst);
        let _no_partial_file = WRITING.lock();
        process::exit(0);
    });
    let mut worker = Worker::default();
    for line in lines {
        if let Err(error) = worker.answer(&line) {
            send(&Err::<(), _>(error));
        }
    }
    process::exit(0)
}
