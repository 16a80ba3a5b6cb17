//! Chooses what is linked: every object, and those members of archives that they need.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use slicescope_isa::Isa;

use super::{Archive, too_big, too_many_entries};
use crate::elf::{self, Abi, File, Relocatable};
use crate::error::{Fallible, Fault};
use crate::object::{Binding, Home, Object};
use crate::sources::Sources;
use crate::{Built, Error, Search, Toolchain, limits};

const NOT_RELAXED: &str = "objects are linked without relaxation, so an executable from GNU ld or \
                           lld can have shorter calls and addresses, and take other cycles";

pub struct Selection {
    isa: Isa,
    abi: Abi,
    /// Those that were given, and then the members in the order in which they were taken.
    objects: Vec<Object>,
    members: usize,
    loaded_bytes: usize,
    /// Of names, and of sections that are not loaded.
    other_bytes: usize,
    entries: usize,
    defined: FxHashSet<String>,
    /// What the objects refer to, less what was defined before them. Weak references are not here.
    wanted: Vec<String>,
    comdat_groups: FxHashSet<String>,
    relaxable: bool,
    notes: Vec<String>,
}

impl Selection {
    pub fn new(isa: Isa) -> Selection {
        Selection {
            isa,
            abi: Abi::default(),
            objects: Vec::new(),
            members: 0,
            loaded_bytes: 0,
            other_bytes: 0,
            entries: 0,
            defined: FxHashSet::default(),
            wanted: Vec::new(),
            comdat_groups: FxHashSet::default(),
            relaxable: false,
            notes: Vec::new(),
        }
    }

    /// Holds all objects together to the limits.
    fn count(&mut self, object: &Object) -> Fallible {
        for section in &object.sections {
            match section.kind {
                Some(_) => self.loaded_bytes += section.bytes.len(),
                None => self.other_bytes += section.bytes.len(),
            }
            self.other_bytes += section.name.len();
            self.entries += 1 + section.relocations.len() + section.spans.len();
        }
        self.other_bytes += object.symbols.iter().map(|symbol| symbol.name.len()).sum::<usize>();
        self.entries += object.symbols.len();
        if self.loaded_bytes > limits::IMAGE_BYTES {
            return Err(too_big());
        } else if self.entries > limits::BUILD_ENTRIES {
            return Err(too_many_entries());
        } else if self.other_bytes > limits::BUILD_BYTES {
            let mib = limits::BUILD_BYTES >> 20;
            let what = "names and sections that are not loaded";
            return Err(Fault::new(format!(
                "the files together have more than {mib} MiB of {what}"
            )));
        }
        Ok(())
    }

    pub fn add(&mut self, object: Object) -> Result<(), Error> {
        self.count(&object).map_err(|fault| fault.in_file(&object.name))?;
        let loaded = || object.sections.iter().filter(|section| section.kind.is_some());
        let exported = object.symbols.iter().filter(|symbol| symbol.is_exported());
        self.defined.extend(exported.map(|symbol| symbol.name.clone()));
        let relocations = loaded().flat_map(|section| &section.relocations);
        let mentioned: BTreeSet<usize> = relocations.filter_map(|r| r.symbol).collect();
        let wanted = mentioned.into_iter().map(|index| &object.symbols[index]).filter(|symbol| {
            symbol.home == Home::Undefined
                && symbol.binding != Binding::Weak
                && !self.defined.contains(&symbol.name)
        });
        self.wanted.extend(wanted.map(|symbol| symbol.name.clone()));
        self.objects.push(object);
        Ok(())
    }

    pub fn add_elf(&mut self, file: &File, name: &str) -> Result<(), Error> {
        let Relocatable { object, relaxable } =
            elf::read_relocatable(file, name, &mut self.comdat_groups)
                .map_err(|fault| fault.in_file(name))?;
        self.abi.include(file);
        self.relaxable |= relaxable;
        self.add(object)
    }

    fn undefined(&self) -> impl Iterator<Item = &str> {
        self.wanted.iter().filter(|name| !self.defined.contains(*name)).map(String::as_str)
    }

    /// Adds what is wanted from `archives`, and then from libgcc if that might help.
    pub fn complete(&mut self, archives: &[Archive], search: Search) -> Result<(), Error> {
        let symbols = || self.objects.iter().flat_map(|object| &object.symbols);
        let is_missing =
            |name: &&str| !symbols().any(|s| s.name == *name && s.home != Home::Undefined);
        let entry = search.entry.filter(is_missing);
        self.wanted.extend(entry.map(String::from));
        let archives: Vec<&Archive> = archives.iter().collect();
        self.take_members(&archives)?;
        if let Some(archive) = archives.first().filter(|_| self.objects.is_empty()) {
            return Err(nothing_wanted(archive, search.entry));
        }
        if self.undefined().any(|name| name.starts_with('_'))
            && let Some(find) = search.libgcc
            && let Some(input) = find(&Toolchain::new(self.isa, self.abi))
        {
            let (libgcc, before) = (Archive::parse(&input, self.isa)?, self.members);
            self.take_members(&[&archives[..], &[&libgcc]].concat())?;
            if self.members > before {
                self.notes.push(format!("the compiler's helpers are those of {}", input.name));
            }
        }
        match archives.iter().find_map(|archive| archive.unreadable.clone()) {
            Some(error) if self.undefined().next().is_some() => Err(error),
            _ => Ok(()),
        }
    }

    /// Takes members in the order of GNU ld under `--start-group`: through one archive's index
    /// again and again until it has nothing to add, and then on to the next, in a circle.
    fn take_members(&mut self, archives: &[&Archive]) -> Result<(), Error> {
        // Places in the archives' indexes, each after its archive's number.
        let mut offers = BTreeSet::new();
        let (mut offered, mut last, mut taken) = (0, (0, 0), FxHashSet::default());
        loop {
            for name in &self.wanted[offered..] {
                let numbered = archives.iter().enumerate();
                offers.extend(numbered.filter_map(|(n, a)| Some((n, a.place_in_index(name)?))));
            }
            offered = self.wanted.len();
            let ahead = offers.range(last..(last.0 + 1, 0));
            let Some(&(number, place)) =
                ahead.chain(offers.range((last.0, 0)..)).chain(&offers).next()
            else {
                return Ok(());
            };
            offers.remove(&(number, place));
            let (symbol, member) = archives[number].index[place];
            if !self.defined.contains(symbol) && taken.insert((number, member)) {
                last = (number, place);
                let (name, file) = archives[number].member(member);
                self.add_elf(file, &name)?;
                self.members += 1;
            }
        }
    }

    pub fn link(mut self, sources: Sources) -> Result<Built, Error> {
        let toolchain = Toolchain::new(self.isa, self.abi);
        let (image, extents) = super::link(&self.objects, self.isa, toolchain, sources)?;
        self.notes.extend(self.relaxable.then(|| NOT_RELAXED.into()));
        let mut from_archives = extents[self.objects.len() - self.members..].concat();
        from_archives.sort_by_key(|addresses| addresses.end);
        from_archives.retain(|addresses| !addresses.is_empty());
        Ok(Built { image, notes: self.notes, from_archives, arm_state: Vec::new() })
    }
}

/// For inputs that are all archives.
fn nothing_wanted(archive: &Archive, entry: Option<&str>) -> Error {
    const MOST_LISTED: usize = 12;
    let names = || archive.index.iter().map(|&(name, _)| name);
    let listed: Vec<&str> = names().take(MOST_LISTED).collect();
    let hint = match archive.index.len() - listed.len() {
        _ if listed.is_empty() => "it defines nothing".into(),
        0 => format!("it defines {}", listed.join(", ")),
        more => format!("it defines {} and {more} more", listed.join(", ")),
    };
    let fault = match entry {
        Some(entry) => {
            let fault = Fault::new(format!("no member defines the entry `{entry}`"));
            fault.hint(hint).suggest(entry, names())
        }
        None => Fault::new("an archive gives only what --entry or another file needs").hint(hint),
    };
    fault.in_file(archive.name)
}
