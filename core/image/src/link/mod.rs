//! The linker: objects become an image, with no instruction relaxed or removed.

mod place;
mod relocate;
pub mod riscv;
pub mod thumb;

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use slicescope_isa::{Family, Isa};

use crate::error::{Fallible, Fault};
use crate::object::{self, Binding, Home, Object, Relocation, RelocationKind};
use crate::sources::{Site, Sources};
use crate::{Error, Image, LineSpan, SegmentKind, Symbol, limits};
use relocate::Target;

pub fn too_big() -> Fault {
    Fault::new(format!("the image would be larger than {} MiB", limits::IMAGE_BYTES >> 20))
}

fn misplaced() -> Fault {
    Fault::new("a relocation does not suit the bytes that it applies to")
}

/// A symbol, with the index of its object.
type Definition<'a> = (usize, &'a object::Symbol);

struct Linker<'a> {
    objects: &'a [Object],
    family: Family,
    addresses: Vec<Vec<u32>>,
    globals: FxHashMap<&'a str, Definition<'a>>,
}

pub fn link(objects: &[Object], isa: Isa, mut sources: Sources) -> Result<Image, Error> {
    let family = isa.family();
    let place::Placement { addresses, segments } = place::place(objects, family)?;
    let linker = Linker { objects, family, addresses, globals: globals(objects, &sources)? };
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
    Ok(image)
}

fn error(fault: Fault, site: Option<Site>, object: &Object, sources: &Sources) -> Error {
    match site {
        Some(site) => sources.error(fault, site),
        None => fault.in_file(&object.name),
    }
}

/// Each global name's definition: the one that is not weak, or else the first.
fn globals<'a>(
    objects: &'a [Object],
    sources: &Sources,
) -> Result<FxHashMap<&'a str, Definition<'a>>, Error> {
    let mut globals = FxHashMap::<&str, Definition>::default();
    for (index, object) in objects.iter().enumerate() {
        let exported =
            |s: &&object::Symbol| s.binding != Binding::Local && s.home != Home::Undefined;
        for symbol in object.symbols.iter().filter(exported) {
            match globals.entry(&symbol.name) {
                Entry::Occupied(_) if symbol.binding == Binding::Weak => {}
                Entry::Occupied(entry) if entry.get().1.binding == Binding::Global => {
                    let (other, first) = *entry.get();
                    let place = first.site.map(|site| sources.describe(site));
                    let place = place.unwrap_or_else(|| objects[other].name.clone());
                    let fault = Fault::new(format!("`{}` is defined twice", symbol.name))
                        .at(0, &symbol.name)
                        .hint(format!("the first definition is at {place}"));
                    return Err(error(fault, symbol.site, object, sources));
                }
                entry => drop(entry.insert_entry((index, symbol))),
            }
        }
    }
    Ok(globals)
}

impl<'a> Linker<'a> {
    /// Puts one object's bytes and lines in the image.
    fn load(&self, index: usize, image: &mut Image, sources: &mut Sources) -> Result<(), Error> {
        let object = &self.objects[index];
        let mut debugging = Vec::new();
        for (section, &start) in object.sections.iter().zip(&self.addresses[index]) {
            let mut bytes = section.bytes.clone();
            let resolve = |relocation: &_| self.resolve(index, relocation, section.kind.is_some());
            let outcome = relocate::relocate(&mut bytes, start, &section.relocations, resolve);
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
            return Ok(Target { address: absolute(0), thumb: false });
        };
        let Some((object, symbol)) = self.definition(object, mention) else {
            // GNU ld rewrites a call to a missing weak function; a missing weak address is zero.
            let calls = matches!(
                relocation.kind,
                RelocationKind::ThumbTarget | RelocationKind::RiscvPair { call: true }
            );
            return match mention.binding {
                Binding::Weak if !calls => Ok(Target { address: absolute(0), thumb: false }),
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
        let thumb = symbol.function && self.family == Family::Thumb;
        Ok(Target { address: absolute(self.address(object, symbol)), thumb })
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
            None => fault
                .suggest(name, defined(&self.objects[object]).chain(self.globals.keys().copied())),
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
