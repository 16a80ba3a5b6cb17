//! Reads the folders that a compiler ran in (`DW_AT_comp_dir`), from which its relative paths count.

use gimli::{Dwarf, EndianSlice, LittleEndian, Reader, Relocate, RelocateReader, SectionId};
use object::read::archive::ArchiveFile;
use object::read::elf::ElfFile32;
use object::{Object, ObjectSection, RelocationMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// Of an object, an archive or an executable. What cannot be read names no folder.
pub(super) fn of(path: &str) -> Vec<PathBuf> {
    // Opening a pipe a second time would wait for ever.
    let Some(Ok(bytes)) = Path::new(path).is_file().then(|| std::fs::read(path)) else {
        return Vec::new();
    };
    let files = match ArchiveFile::parse(&bytes[..]) {
        Ok(archive) => {
            archive.members().map_while(|member| member.ok()?.data(&bytes[..]).ok()).collect()
        }
        Err(_) => vec![&bytes[..]],
    };
    files.into_iter().filter_map(of_elf).flatten().collect()
}

/// In an object file, an offset into the strings is relocated.
#[derive(Clone, Debug)]
struct Relocations(Rc<RelocationMap>);

impl Relocate for Relocations {
    fn relocate_address(&self, offset: usize, value: u64) -> gimli::Result<u64> {
        Ok(self.0.relocate(offset as u64, value))
    }

    fn relocate_offset(&self, offset: usize, value: usize) -> gimli::Result<usize> {
        Ok(self.0.relocate(offset as u64, value as u64) as usize)
    }
}

fn of_elf(bytes: &[u8]) -> Option<Vec<PathBuf>> {
    let file = ElfFile32::<object::LittleEndian>::parse(bytes).ok()?;
    let load = |id: SectionId| {
        let (section, mut relocations) =
            (file.section_by_name(id.name()), RelocationMap::default());
        for (offset, relocation) in section.iter().flat_map(ObjectSection::relocations) {
            // The kinds that it refuses are for distances within the code.
            let _ = relocations.add(&file, offset, relocation);
        }
        let data = section.and_then(|section| section.data().ok()).unwrap_or_default();
        let data = EndianSlice::new(data, LittleEndian);
        Ok::<_, ()>(RelocateReader::new(data, Relocations(relocations.into())))
    };
    let dwarf = Dwarf::load(load).ok()?;
    let mut headers = dwarf.units();
    let folders = std::iter::from_fn(|| headers.next().ok()?).filter_map(|header| {
        Some(dwarf.unit(header).ok()?.comp_dir?.to_string_lossy().ok()?.into_owned().into())
    });
    Some(folders.collect())
}
