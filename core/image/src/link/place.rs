//! Gives every loaded section its address.

use slicescope_isa::Family;

use crate::object::{Object, Section};
use crate::{Error, Segment, SegmentKind, limits};

/// Where code and constants start, and where data does.
fn origins(family: Family) -> (u32, u32) {
    match family {
        Family::Thumb => (0x0800_0000, 0x2000_0000),
        Family::RiscV => (0x2001_0000, 0x8000_0000),
    }
}

pub struct Placement {
    /// By object, then by section. A section that is not loaded is at zero.
    pub addresses: Vec<Vec<u32>>,
    /// Of the right sizes, and still full of zeros.
    pub segments: Vec<Segment>,
}

/// Lays out code, constants, data and zero-filled data, each in the order of the files.
pub fn place(objects: &[Object], family: Family) -> Result<Placement, Error> {
    let mut addresses: Vec<_> =
        objects.iter().map(|object| vec![0; object.sections.len()]).collect();
    let mut segments = Vec::<Segment>::new();
    let (mut next, data_origin) = origins(family);
    let mut total_bytes = 0;
    for (kind, zero_filled) in [
        (SegmentKind::Code, None),
        (SegmentKind::Constants, None),
        (SegmentKind::Data, Some(false)),
        (SegmentKind::Data, Some(true)),
    ] {
        let belongs = |section: &Section| {
            section.kind == Some(kind) && zero_filled.is_none_or(|z| z == section.zero_filled)
        };
        let members = objects.iter().flat_map(|object| &object.sections).filter(|s| belongs(s));
        let alignment_bytes = members.map(|section| section.alignment_bytes).max().unwrap_or(1);
        if zero_filled == Some(false) {
            next = data_origin;
        }
        next = next.next_multiple_of(alignment_bytes);
        let start = next;
        for (object, addresses) in objects.iter().zip(&mut addresses) {
            for (section, address) in
                object.sections.iter().zip(addresses).filter(|(s, _)| belongs(s))
            {
                *address = next.next_multiple_of(section.alignment_bytes);
                total_bytes += (*address - next) as usize + section.bytes.len();
                if total_bytes > limits::IMAGE_BYTES {
                    return Err(super::too_big().in_file(&object.name));
                }
                next = *address + section.bytes.len() as u32;
            }
        }
        match segments.last_mut() {
            _ if next == start => {}
            Some(last) if last.kind == kind => last.bytes.resize((next - last.address) as usize, 0),
            _ => segments.push(Segment {
                address: start,
                bytes: vec![0; (next - start) as usize],
                kind,
            }),
        }
    }
    Ok(Placement { addresses, segments })
}
