//! `search`: its loop, progress and checkpoint file.

use super::{SearchArgs, cannot};
use crate::host::Terminal;
use crate::signals::{IfSlow, catch_interrupts};
use crate::whole_file;
use indicatif::HumanDuration;
use pollster::block_on;
use slicescope_api::{Error, Host, KeySearch, SearchResult, SearchSpec};
use std::io::{self, Read, Write};
use std::time::{Duration, Instant};

/// How often the checkpoint is saved, and a line of progress goes to a log that is no terminal.
const SAVE_EVERY: Duration = Duration::from_secs(2);
const LOG_EVERY: Duration = Duration::from_secs(10);

/// More than a checkpoint with all the pairs that a command can give.
const MAX_CHECKPOINT_BYTES: u64 = 256 << 20;

/// None if there is no file, or an empty one such as `mktemp` makes.
fn read_checkpoint(path: &str, host: &Terminal) -> Result<Option<String>, Error> {
    let mut text = String::new();
    match host
        .open_text(path)
        .and_then(|file| file.take(MAX_CHECKPOINT_BYTES).read_to_string(&mut text))
    {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(cannot("read", path)(error)),
        _ => Ok((!text.trim().is_empty()).then_some(text)),
    }
}

fn save(search: &KeySearch, path: Option<&str>) -> Result<(), Error> {
    path.map_or(Ok(()), |path| whole_file::write(path, search.checkpoint().as_bytes(), true))
}

fn progress(so_far: &SearchResult) -> String {
    let SearchResult { tried, total, keys_per_s, gbit_per_s, keys, .. } = so_far;
    let left = Duration::try_from_secs_f64((total - tried) as f64 / keys_per_s).unwrap_or_default();
    let (percent, millions) = (100.0 * *tried as f64 / *total as f64, keys_per_s / 1e6);
    format!(
        "{percent:.2}% of {total} keys, {millions:.0} million a second ({gbit_per_s:.1} Gbit/s), {} found, {} left on {}",
        keys.len(),
        HumanDuration(left),
        so_far.on.backend
    )
}

pub fn search(args: SearchArgs) -> Result<SearchResult, Error> {
    let SearchArgs { cipher, plaintext, ciphertext, key, mask, all, shard, checkpoint, on } = args;
    let spec = SearchSpec {
        cipher,
        plaintexts: plaintext,
        ciphertexts: ciphertext,
        key,
        mask,
        all,
        shard,
        on: on.into(),
    };
    let (host, path) = (Terminal::new(), checkpoint.as_deref());
    let saved = path.map(|path| read_checkpoint(path, &host)).transpose()?.flatten();
    let is_interrupted = catch_interrupts(IfSlow::Wait);
    let mut search = block_on(KeySearch::new(&spec, path.zip(saved.as_deref()), &host))?;
    // Better to learn now than in a week that it cannot be written.
    save(&search, path)?;

    let (mut saved_at, mut logged_at, mut outcome) = (Instant::now(), Instant::now(), Ok(()));
    while outcome.is_ok() && !search.is_finished() && !is_interrupted() {
        outcome = block_on(search.step(&host));
        host.show(|| progress(&search.result()));
        if host.is_hidden() && logged_at.elapsed() >= LOG_EVERY {
            let _ = writeln!(io::stderr(), "{}", progress(&search.result()));
            logged_at = Instant::now();
        }
        if saved_at.elapsed() >= SAVE_EVERY {
            outcome = outcome.and(save(&search, path));
            saved_at = Instant::now();
        }
    }
    let (saved, mut result) = (save(&search, path), search.result());
    match outcome.and(saved.clone()) {
        // Keys that took days to find are not lost with the device or the disk.
        Err(error) if result.finished || !result.keys.is_empty() => {
            result.notes.push(error.message)
        }
        outcome => outcome?,
    }
    if !result.finished {
        result.notes.push(match path.filter(|_| saved.is_ok()) {
            Some(path) => format!("the same command goes on from {path}"),
            None => "with --checkpoint FILE, a search that is stopped can go on".into(),
        });
    }
    Ok(result)
}
