//! The linker: objects become an image, with no instruction relaxed or removed.

mod archive;
mod place;
mod relocate;
pub mod riscv;
mod select;
pub mod thumb;

use std::collections::hash_map::Entry;
use std::ops::Range;

use rustc_hash::FxHashMap;
use slicescope_isa::{Family, Isa};

use crate::error::{Fallible, Fault};
use crate::object::{self, Binding, Home, Object, Relocation};
use crate::sources::{Site, Sources};
use crate::{Error, Image, LineSpan, SegmentKind, Symbol, Toolchain, limits};
pub use archive::Archive;
use relocate::Target;
pub use select::Selection;

pub fn too_big() -> Fault {
    Fault::new(format!("the image would be larger than {} MiB", limits::IMAGE_BYTES >> 20))
}

pub fn too_many_entries() -> Fault {
    Fault::new(format!(
        "the files together have more than {} sections, symbols, relocations and statements",
        limits::BUILD_ENTRIES
    ))
}

fn misplaced() -> Fault {
    Fault::new("a relocation does not suit the bytes that it applies to")
}

/// A symbol, with the index of its object.
type Definition<'a> = (usize, &'a object::Symbol);

struct Linker<'a> {
    objects: &'a [Object],
    isa: Isa,
    toolchain: Toolchain,
    addresses: Vec<Vec<u32>>,
    globals: FxHashMap<&'a str, Definition<'a>>,
}

/// The addresses of one object's loaded sections.
type Extents = Vec<Range<u32>>;

fn link(
    objects: &[Object],
    isa: Isa,
    toolchain: Toolchain,
    mut sources: Sources,
) -> Result<(Image, Vec<Extents>), Error> {
    let place::Placement { addresses, segments } = place::place(objects, isa.family())?;
    let linker =
        Linker { objects, isa, toolchain, addresses, globals: globals(objects, &sources)? };
    let mut image = Image { segments, symbols: linker.symbols(), ..Image::empty(isa) };
    for index in 0..objects.len() {
        linker.load(index, &mut image, &mut sources)?;
    }
    if image.segments.is_empty() {
        let names: Vec<_> = objects.iter().map(|object| object.name.as_str()).collect();
        return Err(Fault::new("there is no code or data to load").in_file(&names.join(", ")));
    }
    image.files = sources.files;
    image.sort();
    Ok((image, (0..objects.len()).map(|index| linker.extents(index)).collect()))
}

fn error(fault: Fault, site: Option<Site>, object: &Object, sources: &Sources) -> Error {
    match site {
        Some(site) => sources.error(fault, site),
        None => fault.in_file(&object.name),
    }
}

/// Each global name's definition: the global one, or the largest common one, or the first weak one.
fn globals<'a>(
    objects: &'a [Object],
    sources: &Sources,
) -> Result<FxHashMap<&'a str, Definition<'a>>, Error> {
    let is_global = |symbol: &&object::Symbol| symbol.binding == Binding::Global;
    let rank = |symbol: &object::Symbol| {
        (symbol.binding, if symbol.binding == Binding::Common { symbol.size_bytes } else { 0 })
    };
    let mut globals = FxHashMap::<&str, Definition>::default();
    for (index, object) in objects.iter().enumerate() {
        for symbol in object.symbols.iter().filter(|symbol| symbol.is_exported()) {
            match globals.entry(&symbol.name) {
                Entry::Occupied(entry) if [symbol, entry.get().1].iter().all(is_global) => {
                    let (other, first) = *entry.get();
                    let place = first.site.map(|site| sources.describe(site));
                    let place = place.unwrap_or_else(|| objects[other].name.clone());
                    let fault = Fault::new(format!("`{}` is defined twice", symbol.name))
                        .at(0, &symbol.name)
                        .hint(format!("the first definition is at {place}"));
                    return Err(error(fault, symbol.site, object, sources));
                }
                Entry::Occupied(entry) if rank(symbol) <= rank(entry.get().1) => {}
                entry => drop(entry.insert_entry((index, symbol))),
            }
        }
    }
    Ok(globals)
}

impl<'a> Linker<'a> {
    fn extents(&self, index: usize) -> Extents {
        let placed = self.objects[index].sections.iter().zip(&self.addresses[index]);
        let loaded = placed.filter(|(section, _)| section.kind.is_some());
        loaded.map(|(section, &start)| start..start + section.bytes.len() as u32).collect()
    }

    /// Puts one object's bytes and lines in the image.
    fn load(&self, index: usize, image: &mut Image, sources: &mut Sources) -> Result<(), Error> {
        let object = &self.objects[index];
        let mut debugging = Vec::new();
        for (section, &start) in object.sections.iter().zip(&self.addresses[index]) {
            let mut bytes = section.bytes.clone();
            let resolve = |relocation: &_| self.resolve(index, relocation, section.kind.is_some());
            let outcome =
                relocate::relocate(&mut bytes, start, self.isa, &section.relocations, resolve);
            if section.kind.is_none() {
                debugging.extend(outcome.is_ok().then_some((section.name.as_str(), bytes)));
                continue;
            }
            outcome
                .map_err(|(fault, relocation)| error(fault, relocation.site, object, sources))?;
            let mut segments = image.segments.iter_mut();
            let Some(segment) =
                segments.find(|s| Some(s.kind) == section.kind && !bytes.is_empty())
            else {
                continue;
            };
            segment.bytes[(start - segment.address) as usize..][..bytes.len()]
                .copy_from_slice(&bytes);
            image.lines.extend(section.spans.iter().map(|span| LineSpan {
                address: start + span.offsets.start,
                size_bytes: span.offsets.len() as u32,
                location: span.site.location,
                invocations: sources.callers(span.site, |caller| caller.location),
            }));
            if section.kind == Some(SegmentKind::Code) {
                let data = section.data.iter().map(|data| start + data.start..start + data.end);
                image.data_in_code.extend(data);
            }
        }
        let named = |name: &str| {
            debugging.iter().find(|(known, _)| *known == name).map_or(&[][..], |(_, bytes)| bytes)
        };
        crate::elf::lines::read(&named, image, sources);
        Ok(())
    }

    /// The definition that a mention of `symbol` in an object means.
    fn definition(&self, object: usize, symbol: &'a object::Symbol) -> Option<Definition<'a>> {
        match (symbol.binding, symbol.home) {
            (Binding::Local, Home::Absolute | Home::Section(_)) => Some((object, symbol)),
            _ => self.globals.get(symbol.name.as_str()).copied(),
        }
    }

    fn resolve(&self, object: usize, relocation: &Relocation, loaded: bool) -> Fallible<Target> {
        let absolute = |base: u32| i64::from(base).wrapping_add(relocation.addend);
        let Some(mention) = relocation.symbol.map(|index| &self.objects[object].symbols[index])
        else {
            return Ok(Target { address: absolute(0), ..Target::default() });
        };
        let Some((object, symbol)) = self.definition(object, mention) else {
            return match mention.binding {
                Binding::Weak => Ok(Target { address: absolute(0), thumb: false, missing: true }),
                // Nobody reads this fault, and a hint goes through every symbol.
                _ if !loaded => Err(misplaced()),
                _ => Err(self.undefined(object, &mention.name)),
            };
        };
        if let Home::Section(index) = symbol.home
            && let section @ object::Section { kind: None, name, .. } =
                &self.objects[object].sections[index]
            && loaded
        {
            let message = format!(
                "`{}` is in the section `{}`, which is not loaded",
                symbol.name, section.name
            );
            let hint = format!("give the section flags, as in `.section {name}, \"ax\"`");
            return Err(Fault::new(message).at(0, &symbol.name).hint(hint));
        }
        let thumb = symbol.function && self.isa.family() == Family::Thumb;
        Ok(Target { address: absolute(self.address(object, symbol)), thumb, missing: false })
    }

    fn address(&self, object: usize, symbol: &object::Symbol) -> u32 {
        match symbol.home {
            Home::Section(index) => self.addresses[object][index].wrapping_add(symbol.value),
            _ => symbol.value,
        }
    }

    fn undefined(&self, object: usize, name: &str) -> Fault {
        if let Some(number) = name.strip_suffix('f').filter(|n| n.parse::<u64>().is_ok()) {
            return Fault::new(format!("no label `{number}:` comes after this")).at(0, name);
        }
        let fault = Fault::new(format!("`{name}` is not defined")).at(0, name);
        let defined = |object: &'a Object| {
            object.symbols.iter().filter(|s| s.home != Home::Undefined).map(|s| s.name.as_str())
        };
        match self.objects.iter().find(|&other| defined(other).any(|known| known == name)) {
            Some(other) => {
                fault.hint(format!("{} defines it, but without `.global {name}`", other.name))
            }
            None => match self.toolchain.library_hint(name) {
                Some(hint) => fault.hint(hint),
                None => {
                    let globals = self.globals.keys().copied();
                    fault.suggest(name, defined(&self.objects[object]).chain(globals))
                }
            },
        }
    }

    fn symbols(&self) -> Vec<Symbol> {
        let all = self.objects.iter().enumerate();
        let all = all.flat_map(|(index, object)| object.symbols.iter().map(move |s| (index, s)));
        all.filter(|&(object, symbol)| {
            let loaded = |index: usize| self.objects[object].sections[index].kind.is_some();
            matches!(symbol.home, Home::Section(index) if loaded(index))
                && object::Symbol::is_worth_listing(&symbol.name)
                && self
                    .definition(object, symbol)
                    .is_some_and(|(_, used)| std::ptr::eq(used, symbol))
        })
        .map(|(object, symbol)| symbol.listed_at(self.address(object, symbol)))
        .collect()
    }
}
