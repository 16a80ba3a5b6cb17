//! A search's checkpoint, format 1: JSON that says which search it is, and how far it has got.
//! Candidates are numbered as `KeySpace` does, and written as decimal strings, since they reach 2^64.

use crate::Error;
use serde::{Deserialize, Serialize};
use slicescope_ciphers::Spn;
use slicescope_shaders::Search;
use std::ops::Range;

const FORMAT: &str = "slicescope search checkpoint";
const VERSION: u32 = 1;

/// Beyond twice the length of the search's own checkpoint. Parsing takes ten times the room.
const MAX_EXTRA_BYTES: usize = 16 << 20;

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Checkpoint {
    format: String,
    version: u32,
    cipher: String,
    /// Its unknown bits are 0.
    key: String,
    mask: String,
    pairs: Vec<[String; 2]>,
    /// The shard's first candidate, and the one after its last.
    candidates: [String; 2],
    next: String,
    keys: Vec<String>,
}

impl Checkpoint {
    fn of(search: &Search, shard: &Range<u128>) -> Checkpoint {
        let (space, spn) = (&search.space, search.space.spn);
        let key = |key| hex::encode(Spn::bytes(key, spn.key_bits));
        let block = |block| hex::encode(Spn::bytes(block, spn.block_bits));
        let pairs = [[space.plaintext, space.ciphertext]]
            .into_iter()
            .chain(search.more_pairs.iter().copied());
        Checkpoint {
            format: FORMAT.into(),
            version: VERSION,
            cipher: spn.name().into(),
            key: key(space.key),
            mask: key(space.mask),
            pairs: pairs.map(|pair| pair.map(block)).collect(),
            candidates: [shard.start, shard.end].map(|number| number.to_string()),
            next: search.left.start.to_string(),
            keys: search.keys.iter().copied().map(key).collect(),
        }
    }

    fn differs_in(&self, other: &Checkpoint) -> Option<&'static str> {
        let differences = [
            (self.cipher != other.cipher, "cipher"),
            (self.mask != other.mask, "mask"),
            (self.key != other.key, "known key bits"),
            (self.pairs != other.pairs, "pairs of blocks"),
            (self.candidates != other.candidates, "shard"),
        ];
        differences.into_iter().find_map(|(differs, what)| differs.then_some(what))
    }
}

pub(super) fn save(search: &Search, shard: &Range<u128>) -> String {
    serde_json::to_string_pretty(&Checkpoint::of(search, shard)).expect("it is plain data") + "\n"
}

/// Moves a new search on to where the checkpoint called `name` had got.
pub(super) fn resume(search: &mut Search, name: &str, text: &str) -> Result<(), Error> {
    let refuse = |why: String| {
        let error = Error::bad_input(format!("{name} {why}")).in_field("checkpoint");
        error.with_hint("it is left as it is; name another file to start afresh")
    };
    let damaged = |why: &dyn std::fmt::Display| {
        refuse(format!("is not a search checkpoint, or is damaged: {why}"))
    };
    let header: Header = serde_json::from_str(text).map_err(|error| damaged(&error))?;
    if header.format != FORMAT {
        return Err(damaged(&"its `format` is another"));
    } else if header.version != VERSION {
        return Err(refuse(format!(
            "has format {}, and this version reads {VERSION}",
            header.version
        )));
    }
    if text.len() > 2 * save(search, &search.left).len() + MAX_EXTRA_BYTES {
        return Err(damaged(&"it is far longer than one of this search"));
    }
    let saved: Checkpoint = serde_json::from_str(text).map_err(|error| damaged(&error))?;
    if let Some(what) = saved.differs_in(&Checkpoint::of(search, &search.left)) {
        return Err(refuse(format!(
            "is the checkpoint of another search: they differ in the {what}"
        )));
    }
    let next =
        saved.next.parse().ok().filter(|next| (search.left.start..=search.left.end).contains(next));
    search.left.start = next.ok_or_else(|| damaged(&"`next` is not one of its candidates"))?;
    for key in &saved.keys {
        let belongs =
            |&key: &u128| key & !search.space.mask == search.space.key && search.fits(key);
        let key = u128::from_str_radix(key, 16).ok().filter(belongs);
        search.keys.push(key.ok_or_else(|| damaged(&"one of its keys does not fit"))?);
    }
    // Keys rise with their candidates' numbers. One that is not behind `next` would be found again.
    let Search { space, left, keys, .. } = search;
    let untried = (left.start < space.candidates()).then(|| space.candidate(left.start as u64));
    if !keys.iter().copied().chain(untried).is_sorted_by(|a, b| a < b) {
        return Err(damaged(&"its keys are repeated, out of order, or not among those tried"));
    }
    Ok(())
}
