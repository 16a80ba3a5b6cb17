//! What holds for every image, whatever it was built from.

use slicescope_image::{Image, Input, Options, SegmentKind, build, write_bin, write_elf};

pub fn check(image: &Image) {
    let mut end = 0;
    for segment in &image.segments {
        assert!(u64::from(segment.address) >= end, "segments overlap");
        end = u64::from(segment.address) + segment.bytes.len() as u64;
    }
    assert!(end <= 1 << 32, "a segment runs past the end of memory");
    assert!(image.symbols.is_sorted_by_key(|symbol| symbol.address));
    assert!(image.lines.is_sorted_by_key(|span| span.address));
    for span in &image.lines {
        for location in span.invocations.iter().chain([&span.location]) {
            assert!((location.file as usize) < image.files.len() && location.line > 0, "{span:?}");
        }
    }
    check_flat(image);
    check_elf(image);
}

/// A flat binary has each byte of code at its distance from the image's start.
fn check_flat(image: &Image) {
    let Ok(flat) = write_bin(image) else { return };
    for code in image.segments.iter().filter(|segment| segment.kind == SegmentKind::Code) {
        let offset = (code.address - image.segments[0].address) as usize;
        assert!(flat[offset..].starts_with(&code.bytes));
    }
}

/// What is written as an executable loads again, with the same bytes at the same addresses.
fn check_elf(image: &Image) {
    let filled = || image.segments.iter().filter(|segment| !segment.bytes.is_empty());
    let (Ok(bytes), Some(_)) = (write_elf(image), filled().next()) else { return };
    let options = Options { isa: image.isa, defines: &[], include: &|_| None };
    let again = build(&[Input { name: "again.elf".into(), bytes }], &options).unwrap();
    for segment in filled() {
        let loaded = again.segment_at(segment.address).expect("a segment is lost");
        let offset = (segment.address - loaded.address) as usize;
        assert!(loaded.kind == segment.kind && loaded.bytes[offset..].starts_with(&segment.bytes));
    }
}
