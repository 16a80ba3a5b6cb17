//! ELF files for Arm that no toolchain would write. Each has a function `f` that returns 7.

const PROGBITS: u32 = 1;
const SYMTAB: u32 = 2;
const STRTAB: u32 = 3;
const NOBITS: u32 = 8;
const REL: u32 = 9;

const NAMES: &[u8] = b"\0f\0.debug_line\0";
const HEADER_BYTES: usize = 52;

#[derive(Clone, Default)]
pub struct Section {
    name: u32,
    kind: u32,
    flags: u32,
    address: u32,
    bytes: Vec<u8>,
    /// Instead of bytes.
    zeros: u32,
    link: u32,
    info: u32,
}

impl Section {
    pub fn data(address: u32, zeros: u32) -> Section {
        Section { kind: NOBITS, flags: 3, address, zeros, ..Section::default() }
    }

    pub fn line_table(bytes: Vec<u8>) -> Section {
        Section { name: 3, ..Section::of(PROGBITS, bytes) }
    }

    fn of(kind: u32, bytes: Vec<u8>) -> Section {
        Section { kind, bytes, ..Section::default() }
    }
}

fn words(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn executable(more: Vec<Section>) -> Vec<u8> {
    file(2, 0x0800_0000, [vec![], vec![]], more)
}

/// With this many more symbols, and relocations that change nothing.
pub fn object(symbols: usize, relocations: usize) -> Vec<u8> {
    let table = Section { link: 3, info: 2, ..Section::of(REL, vec![0; 8 * relocations]) };
    file(1, 0, [vec![0; 16 * symbols], vec![]], vec![table])
}

/// An object, with its header for an archive, that defines a symbol for each of `numbers`.
pub fn archive_member(numbers: std::ops::Range<u32>) -> Vec<u8> {
    let (mut symbols, mut names) = (Vec::new(), Vec::new());
    for number in numbers {
        symbols.extend(words(&[(NAMES.len() + names.len()) as u32, 0, 0, 0x2_0010]));
        names.extend(format!("s{number}\0").bytes());
    }
    let object = file(1, 0, [symbols, names], vec![]);
    [format!("{:<48}{:<10}`\n", "member.o/", object.len()).into_bytes(), object].concat()
}

fn file(kind: u32, address: u32, [symbols, names]: [Vec<u8>; 2], more: Vec<Section>) -> Vec<u8> {
    // `movs r0, #7` and `bx lr`, as a global function of section 2.
    let code = Section { flags: 6, address, ..Section::of(PROGBITS, words(&[0x4770_2007])) };
    let table = [vec![0; 16], symbols, words(&[1, address | 1, 4, 0x2_0012])].concat();
    let table = Section { link: 1, ..Section::of(SYMTAB, table) };
    let usual =
        vec![Section::default(), Section::of(STRTAB, [NAMES, &names].concat()), code, table];
    let mut sections = [usual, more].concat();
    // The count is in the first header, where it may pass 16 bits.
    sections[0].zeros = sections.len() as u32;

    let (mut contents, mut headers) = (Vec::new(), Vec::new());
    for Section { name, kind, flags, address, bytes, zeros, link, info } in sections {
        let (offset, size) = ((HEADER_BYTES + contents.len()) as u32, bytes.len() as u32 + zeros);
        headers.extend(words(&[name, kind, flags, address, offset, size, link, info, 1, 0]));
        contents.extend(bytes);
        contents.resize(contents.len().next_multiple_of(4), 0);
    }
    let (machine, headers_at) = (40 << 16, (HEADER_BYTES + contents.len()) as u32);
    let identity = b"\x7fELF\x01\x01\x01\0\0\0\0\0\0\0\0\0".to_vec();
    let header = words(&[machine | kind, 1, 0, 0, headers_at, 0x0500_0200, 52, 40 << 16, 1 << 16]);
    [identity, header, contents, headers].concat()
}
