//! A static archive, with an index of what its members define.

use object::read::archive::ArchiveFile;
use rustc_hash::FxHashMap;
use slicescope_isa::Isa;

use crate::elf::File;
use crate::error::{Fallible, Fault};
use crate::input::{Format, binary_format};
use crate::{Error, Input, limits};

pub struct Archive<'a> {
    pub name: &'a str,
    members: Vec<(&'a [u8], File<'a>)>,
    /// Each name with the first member to define it, in the order of `ranlib`'s index.
    pub index: Vec<(&'a str, usize)>,
    places_in_index: FxHashMap<&'a str, usize>,
    /// Why the first member that is missing from the index could not be read.
    pub unreadable: Option<Error>,
}

impl<'a> Archive<'a> {
    /// The members' own symbol tables are read, so the archive's index may be missing or stale.
    pub fn parse(input: &'a Input, isa: Isa) -> Result<Archive<'a>, Error> {
        let damaged = |error: object::Error| {
            Fault::new(format!("the archive is cut short or damaged ({error})"))
                .in_file(&input.name)
        };
        let mut archive = Archive {
            name: &input.name,
            members: Vec::new(),
            index: Vec::new(),
            places_in_index: FxHashMap::default(),
            unreadable: None,
        };
        let file = ArchiveFile::parse(&*input.bytes).map_err(damaged)?;
        for member in file.members() {
            let member = member.map_err(damaged)?;
            let bytes = member.data(&*input.bytes).map_err(damaged)?;
            if let (Err(fault), None) =
                (archive.add(member.name(), bytes, isa), &archive.unreadable)
            {
                archive.unreadable = Some(fault.in_file(&archive.describe(member.name())));
            }
            if archive.index.len() > limits::SYMBOLS {
                let message = format!("the archive defines more than {} symbols", limits::SYMBOLS);
                return Err(Fault::new(message).in_file(&input.name));
            }
        }
        // An archive that is cut between two members shows only in its index.
        for symbol in file.symbols().map_err(damaged)?.into_iter().flatten() {
            symbol.and_then(|symbol| file.member(symbol.offset())).map_err(damaged)?;
        }
        match archive.unreadable {
            Some(error) if archive.members.is_empty() => Err(error),
            _ => Ok(archive),
        }
    }

    fn add(&mut self, name: &'a [u8], bytes: &'a [u8], isa: Isa) -> Fallible {
        let Some(Format::Elf) = binary_format(bytes)? else {
            return Err(Fault::new("the member is not an ELF file"));
        };
        let file = File::parse(bytes, isa)?;
        if !file.is_relocatable() {
            return Err(Fault::new("the member is an executable, not an object"));
        }
        for symbol in file.exported_names()? {
            self.places_in_index.entry(symbol).or_insert_with(|| {
                self.index.push((symbol, self.members.len()));
                self.index.len() - 1
            });
        }
        self.members.push((name, file));
        Ok(())
    }

    /// As GNU ld names a member: `libgcc.a(_udivsi3.o)`.
    fn describe(&self, member: &[u8]) -> String {
        let member = &member[..member.len().min(limits::NAME_BYTES)];
        format!("{}({})", self.name, String::from_utf8_lossy(member))
    }

    pub fn place_in_index(&self, symbol: &str) -> Option<usize> {
        self.places_in_index.get(symbol).copied()
    }

    /// A member's name and contents.
    pub fn member(&self, number: usize) -> (String, &File<'a>) {
        let (name, file) = &self.members[number];
        (self.describe(name), file)
    }
}
