//! `encrypt` and `decrypt`: a stream through ECB or CTR, in bounded memory.

use super::{choose_cipher, clock, gbit_per_s, open, parse_exact, ran_on};
use crate::data::in_bytes;
use crate::names::choose;
use crate::{CryptResult, CryptSpec, Error, Host};
use slicescope_ciphers::{Cipher, Direction};
use slicescope_shaders::{Backend, Bulk, Kind, Launch, Mode};
use std::time::Duration;

pub struct Crypter {
    job: Bulk,
    pub(super) backend: Backend,
    bytes: u64,
    start: Duration,
}

fn check_length(job: &Bulk, bytes: u64) -> Result<(), Error> {
    let (cipher, block) = (job.cipher.name(), job.cipher.block_bytes());
    if matches!(job.mode, Mode::Ecb(_)) && !bytes.is_multiple_of(block as u64) {
        let message = format!(
            "the input is {}, and ECB takes whole blocks of {block} for {cipher}",
            in_bytes(bytes as usize)
        );
        return Err(Error::bad_input(message).with_hint("pad it, or use --mode ctr"));
    }
    Ok(())
}

fn parse_mode(spec: &CryptSpec, cipher: Cipher, host: &dyn Host) -> Result<Mode, Error> {
    match (choose("mode", &spec.mode, &["ecb", "ctr"], |name| name)?, &spec.iv) {
        ("ecb", None) if spec.decrypt => Ok(Mode::Ecb(Direction::Decrypt)),
        ("ecb", None) => Ok(Mode::Ecb(Direction::Encrypt)),
        ("ecb", Some(_)) => Err(Error::bad_input("ECB takes no --iv").in_field("iv")),
        (_, Some(iv)) => parse_exact("iv", iv, cipher, cipher.block_bytes(), host).map(Mode::Ctr),
        (_, None) => Err(Error::bad_input("CTR needs --iv")
            .with_hint("give the first counter block, and never let two files under one key share a counter")
            .in_field("iv")),
    }
}

impl Crypter {
    /// `bytes` is the input's length, if that is known.
    pub async fn new(
        spec: &CryptSpec,
        bytes: Option<u64>,
        host: &dyn Host,
    ) -> Result<Crypter, Error> {
        Crypter::reusing(None, spec, bytes, host).await
    }

    pub(super) async fn reusing(
        spare: Option<Backend>,
        spec: &CryptSpec,
        bytes: Option<u64>,
        host: &dyn Host,
    ) -> Result<Crypter, Error> {
        let cipher = choose_cipher(&spec.cipher)?;
        let key = parse_exact("key", &spec.key, cipher, cipher.key_bytes(), host)?;
        let job = Bulk { cipher, key, mode: parse_mode(spec, cipher, host)? };
        check_length(&job, bytes.unwrap_or(0))?;
        let backend = open(spare, &spec.on, cipher, bytes.map(u128::from)).await?;
        Ok(Crypter { job, backend, bytes: 0, start: clock(host) })
    }

    /// How long the pieces should be. It is whole blocks of every cipher, and for CUDA enough to
    /// keep its streams busy.
    pub fn piece_bytes(&self) -> usize {
        if self.backend.device.kind == Kind::Cuda { 24 << 20 } else { 6 << 20 }
    }

    /// Works on the next piece in place. Only the last may end within a block.
    pub async fn update(&mut self, piece: &mut [u8]) -> Result<(), Error> {
        // Its counter would be that of the last block again.
        if !piece.is_empty() && !self.bytes.is_multiple_of(self.job.cipher.block_bytes() as u64) {
            return Err(Error::bad_input("a piece follows one that ended within a block"));
        }
        let job = self.job.after(self.bytes);
        self.bytes += piece.len() as u64;
        check_length(&job, self.bytes)?;
        Ok(self.backend.crypt(&job, piece, Launch::default()).await?)
    }

    pub fn result(&self, host: &dyn Host) -> CryptResult {
        let time = clock(host) - self.start;
        CryptResult {
            cipher: self.job.cipher.name().into(),
            mode: if let Mode::Ecb(_) = self.job.mode { "ecb" } else { "ctr" }.into(),
            bytes: self.bytes,
            seconds: time.as_secs_f64(),
            gbit_per_s: gbit_per_s(self.bytes as f64, time),
            on: ran_on(&self.backend),
        }
    }
}
