//! `gdb`: a GDB remote server on loopback, for one session.

mod description;
mod link;
mod monitor;
mod session;
mod symbol_file;
mod target;

use crate::host::Terminal;
use crate::text::{Report, heading};
use serde::Serialize;
use slicescope_api::{Error, ProgramSpec, Replay, Subject, Target, shell};
use std::io::Read;
use std::net::{Ipv4Addr, TcpListener};
use target::Debuggee;

pub struct Server {
    listener: TcpListener,
    debuggee: Debuggee,
}

/// What a server says once it takes connections.
#[derive(Serialize)]
pub struct Listening {
    #[serde(flatten)]
    subject: Subject,
    host: String,
    port: u16,
    /// For a POSIX shell.
    command: String,
}

impl Report for Listening {
    fn lines(&self) -> Vec<String> {
        let Listening { subject, host, port, command } = self;
        let mut lines = heading(subject);
        lines.push(format!("stopped at {}, and listening on {host}:{port}", subject.entry));
        lines.push(format!("connect with: {command}"));
        lines
    }
}

impl Server {
    /// Port 0 stands for any free one.
    pub fn bind(target: &Target, port: u16) -> Result<(Server, Listening), Error> {
        let replay = Replay::open(target, &Terminal::new())?;
        let cannot_listen = |error| {
            Error::bad_input(format!("cannot listen on port {port}: {error}"))
                .with_hint("choose another with --port; --port 0 takes any free one")
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(cannot_listen)?;
        let address = listener.local_addr().map_err(cannot_listen)?;
        let mut words = vec!["gdb-multiarch".into()];
        words.extend(executable(target).map(shell::operand));
        words.extend(["-ex".into(), format!("target remote {address}")]);
        let listening = Listening {
            subject: replay.subject().clone(),
            host: address.ip().to_string(),
            port: address.port(),
            command: shell::command(&words),
        };
        Ok((Server { listener, debuggee: Debuggee::new(replay)? }, listening))
    }

    /// Returns when GDB detaches, kills the program or goes away.
    pub fn serve(mut self) -> Result<(), Error> {
        let failed = |cause: String| Error::bad_input(format!("the GDB session failed: {cause}"));
        let link = link::Link::accept(self.listener).map_err(|error| failed(error.to_string()))?;
        session::serve(&mut self.debuggee, link).map_err(failed)
    }
}

/// The program's path, if it is an executable. GDB had better read that than our symbol file,
/// which knows nothing of variables and types.
fn executable(target: &Target) -> Option<&str> {
    let ProgramSpec::Files(spec) = &target.program else { return None };
    let [path] = &spec.sources.paths[..] else { return None };
    // Opening a pipe a second time would wait for ever.
    std::fs::metadata(path).ok().filter(|metadata| metadata.is_file())?;
    let mut header = [0; 18];
    std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut header)).ok()?;
    // The magic number, and the type ET_EXEC.
    matches!(header, [0x7f, b'E', b'L', b'F', .., 2, 0]).then_some(path)
}
