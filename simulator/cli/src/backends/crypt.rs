//! `encrypt` and `decrypt`, from one file to another.

use super::{CryptArgs, cannot};
use crate::host::Terminal;
use crate::signals::{IfSlow, catch_interrupts};
use crate::whole_file::is_stream;
use indicatif::HumanBytes;
use pollster::block_on;
use same_file::Handle;
use slicescope_api::{CryptResult, CryptSpec, Crypter, Error, ErrorKind};
use slicescope_native::{Replacement, is_stdout};
use std::fs::File;
use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

/// How soon an interruption is noticed while a pipe has nothing to give.
const PATIENCE: Duration = Duration::from_millis(50);

/// Reads the next piece while the last is worked on. The last piece is short, and the file is
/// closed before the channel is.
fn read_ahead(source: File, piece_bytes: usize) -> Receiver<io::Result<Vec<u8>>> {
    let (sender, pieces) = mpsc::sync_channel(0);
    std::thread::spawn(move || {
        let mut is_more = true;
        while is_more {
            let mut piece = Vec::with_capacity(piece_bytes);
            let read = (&source).take(piece_bytes as u64).read_to_end(&mut piece);
            is_more = read.is_ok() && piece.len() == piece_bytes;
            is_more &= sender.send(read.map(|_| piece)).is_ok();
        }
        drop(source);
    });
    pieces
}

pub fn crypt(args: CryptArgs, decrypt: bool, json: bool) -> Result<CryptResult, Error> {
    let CryptArgs { cipher, input, output, mode, key, iv, on } = args;
    let (reading, writing, host) =
        (cannot("read", &input), cannot("write", &output), Terminal::new());
    let stdin = || Handle::stdin()?.as_file().try_clone();
    let source = if input == "-" { stdin() } else { File::open(&input) }.map_err(&reading)?;
    let length = source.metadata().ok().filter(|about| about.is_file()).map(|about| about.len());
    if is_stdout(&output) {
        let is_input = length.is_some()
            && source.try_clone().and_then(Handle::from_file).ok() == Handle::stdout().ok();
        if json || is_input {
            let other = if json { "--json writes" } else { "the input is" };
            return Err(Error::bad_input(format!("the output is stdout, and {other} there too")));
        }
    }
    let spec = CryptSpec { cipher, decrypt, mode, key, iv, on: on.into() };
    let mut crypter = block_on(Crypter::new(&spec, length, &host))?;

    let is_direct = is_stdout(&output) || is_stream(&output);
    let is_interrupted = catch_interrupts(if is_direct { IfSlow::End } else { IfSlow::Wait });
    let go_on = || match is_interrupted() {
        true => {
            Err(Error::new(ErrorKind::Cancelled, format!("stopped before {output} was written")))
        }
        false => Ok(()),
    };
    let mut sink = Replacement::new(&output, false).map_err(&writing)?;
    let (pieces, mut done) = (read_ahead(source, crypter.piece_bytes()), 0);
    loop {
        let received = pieces.recv_timeout(PATIENCE);
        // Ctrl-C ends the programs on our pipes too, which looks like their failure or their end.
        go_on()?;
        let mut piece = match received {
            Ok(piece) => piece.map_err(&reading)?,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => break,
        };
        block_on(crypter.update(&mut piece))?;
        sink.write(&piece).or_else(|error| go_on().and(Err(writing(error))))?;
        done += piece.len() as u64;
        let of = length.map_or(String::new(), |length| format!(" of {}", HumanBytes(length)));
        host.show(|| format!("{}{of}", HumanBytes(done)));
    }
    sink.sync().map_err(&writing)?;
    go_on()?;
    sink.commit().map_err(&writing)?;
    Ok(crypter.result(&host))
}
