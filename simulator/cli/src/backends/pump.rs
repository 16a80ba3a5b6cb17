//! Takes a file through a cipher a piece at a time, into a file that is whole or absent.

use super::cannot;
use pollster::block_on;
use slicescope_api::{Crypter, Error, ErrorKind};
use slicescope_native::Replacement;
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

pub struct Source<'a> {
    name: &'a str,
    pub file: File,
    /// A pipe has none.
    pub length: Option<u64>,
}

impl Source<'_> {
    pub fn new(name: &str, opened: io::Result<File>) -> Result<Source<'_>, Error> {
        let file = opened.map_err(cannot("read", name))?;
        let length = file.metadata().ok().filter(|about| about.is_file()).map(|about| about.len());
        Ok(Source { name, file, length })
    }
}

pub fn pump(
    crypter: &mut Crypter,
    source: Source,
    output: &str,
    is_interrupted: impl Fn() -> bool,
    after_piece: impl Fn(&Crypter, u64),
) -> Result<(), Error> {
    let (reading, writing) = (cannot("read", source.name), cannot("write", output));
    let go_on = || match is_interrupted() {
        true => {
            Err(Error::new(ErrorKind::Cancelled, format!("stopped before {output} was written")))
        }
        false => Ok(()),
    };
    let mut sink = Replacement::new(output, false).map_err(&writing)?;
    let (pieces, mut done) = (read_ahead(source.file, crypter.piece_bytes()), 0);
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
        after_piece(crypter, done);
    }
    sink.sync().map_err(&writing)?;
    go_on()?;
    sink.commit().map_err(&writing)
}
