//! `encrypt` and `decrypt`, from one file to another.

use super::CryptArgs;
use super::pump::{Source, pump};
use crate::host::Terminal;
use crate::signals::{IfSlow, catch_interrupts};
use crate::whole_file::is_stream;
use indicatif::HumanBytes;
use pollster::block_on;
use same_file::Handle;
use slicescope_api::{CryptResult, CryptSpec, Crypter, Error};
use slicescope_native::is_stdout;
use std::fs::File;

pub fn crypt(args: CryptArgs, decrypt: bool, json: bool) -> Result<CryptResult, Error> {
    let CryptArgs { cipher, input, output, mode, key, iv, on } = args;
    let host = Terminal::new();
    let stdin = || Handle::stdin()?.as_file().try_clone();
    let source = Source::new(&input, if input == "-" { stdin() } else { File::open(&input) })?;
    let length = source.length;
    if is_stdout(&output) {
        let is_input = length.is_some()
            && source.file.try_clone().and_then(Handle::from_file).ok() == Handle::stdout().ok();
        if json || is_input {
            let other = if json { "--json writes" } else { "the input is" };
            return Err(Error::bad_input(format!("the output is stdout, and {other} there too")));
        }
    }
    let spec = CryptSpec { cipher, decrypt, mode, key, iv, on: on.into() };
    let mut crypter = block_on(Crypter::new(&spec, length, &host))?;

    let is_direct = is_stdout(&output) || is_stream(&output);
    let is_interrupted = catch_interrupts(if is_direct { IfSlow::End } else { IfSlow::Wait });
    let of = length.map_or(String::new(), |length| format!(" of {}", HumanBytes(length)));
    let show = |_: &Crypter, done| host.show(|| format!("{}{of}", HumanBytes(done)));
    pump(&mut crypter, source, &output, is_interrupted, show)?;
    Ok(crypter.result(&host))
}
