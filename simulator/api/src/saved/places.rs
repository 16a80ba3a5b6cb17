//! Where a saved trace says that each of its instructions is in the source.

use crate::{DiffPlace, TraceRow};
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

/// As many as the longest code has instructions.
const MAX_ADDRESSES: usize = 2 << 20;
const MAX_NAME_BYTES: usize = 64 << 20;

struct Place {
    symbol: Option<Rc<str>>,
    file: Option<Rc<str>>,
    line: Option<u32>,
}

#[derive(Default)]
pub(super) struct Places {
    by_pc: FxHashMap<u32, Place>,
    names: FxHashSet<Rc<str>>,
    name_bytes: usize,
}

impl Places {
    pub fn knows(&self, pc: u32) -> bool {
        self.by_pc.contains_key(&pc)
    }

    /// The first row at an address decides. An error says what there is too much of.
    pub fn add(&mut self, row: &TraceRow) -> Result<(), String> {
        self.by_pc.entry(row.pc).or_insert_with(|| {
            let [symbol, file] = [&row.symbol, &row.file].map(|name| {
                let name = name.as_deref()?;
                if self.names.insert(name.into()) {
                    self.name_bytes += name.len();
                }
                self.names.get(name).cloned()
            });
            Place { symbol, file, line: row.line }
        });
        if self.by_pc.len() > MAX_ADDRESSES {
            return Err(format!("the trace has more than {MAX_ADDRESSES} different addresses"));
        } else if self.name_bytes > MAX_NAME_BYTES {
            return Err(format!("the trace has more than {} MB of names", MAX_NAME_BYTES >> 20));
        }
        Ok(())
    }

    pub fn at(&self, pc: u32) -> Option<DiffPlace> {
        let Place { symbol, file, line } = self.by_pc.get(&pc)?;
        let [symbol, file] = [symbol, file].map(|name| name.as_deref().map(String::from));
        Some(DiffPlace { pc, symbol, file, line: *line })
    }
}
