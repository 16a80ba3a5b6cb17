//! What an image says about its source: lines, files and symbols.

use slicescope_image::{Input, Location, Options, Symbol, build};
use slicescope_isa::Isa;

use crate::oracle::{build_named, build_text, code_of};

const MAIN: &str = "\
#include \"lib/macros.inc\"
#define TWICE(x) \\
    x; x
/* a comment
   of two lines */ nop
    outer
    .rept 2
    nop
    .endr
    TWICE(ret)
    li a0, 0x12345678
    .include \"lib/tail.inc\"
";

const MACROS: &str = "\
.macro inner
    nop
.endm
.macro outer
    .irp r, a0
    inner
    .endr
.endm
";

#[test]
fn lines_survive_macros_includes_and_the_preprocessor() {
    let files =
        [("src/main.S", MAIN), ("src/lib/macros.inc", MACROS), ("src/lib/tail.inc", "\nret\n")];
    let image = build_named(Isa::Rv32i, &files).unwrap();
    let held: Vec<_> =
        image.files.iter().map(|f| (f.name.as_str(), f.text.as_deref().unwrap())).collect();
    assert_eq!(held, files);

    let pair = |location: &Location| (location.file, location.line);
    let spans: Vec<_> = image
        .lines
        .iter()
        .map(|span| {
            (span.size_bytes, pair(&span.location), span.invocations.iter().map(pair).collect())
        })
        .collect();
    let expected: [(_, _, Vec<_>); 8] = [
        (4, (0, 5), vec![]),
        (4, (1, 2), vec![(0, 6), (1, 6)]),
        (4, (0, 8), vec![]),
        (4, (0, 8), vec![]),
        (4, (0, 10), vec![]),
        (4, (0, 10), vec![]),
        (8, (0, 11), vec![]),
        (4, (2, 2), vec![]),
    ];
    assert_eq!(spans, expected);
    assert_eq!(image.line_at(0x2001_0007).unwrap().outermost().line, 6);
}

#[test]
fn symbols_are_the_labels_that_a_reader_would_look_for() {
    let text = ".syntax unified; .equ constant, 1; .global f; .thumb_func
                f: nop; .Lhidden: 1: local: bx lr; .size f, . - f; .data; variable: .word 0";
    let symbol = |name: &str, address, size_bytes, exported| Symbol {
        name: name.into(),
        address,
        size_bytes,
        function: exported,
        global: exported,
    };
    assert_eq!(
        build_text(Isa::Armv7m, text).unwrap().symbols,
        [
            symbol("f", 0x0800_0000, 4, true),
            symbol("local", 0x0800_0002, 0, false),
            symbol("variable", 0x2000_0000, 0, false)
        ]
    );
}

#[test]
fn only_upper_case_s_is_preprocessed() {
    let defines = [("N".to_owned(), "2".to_owned())];
    let byte = |name: &str| {
        let input = Input {
            name: name.into(),
            bytes: "#if N == 2\n.byte 1\n#else\n.byte 2\n#endif\n.byte 3".into(),
        };
        let image =
            build(&[input], &Options { isa: Isa::Armv7m, defines: &defines, include: &|_| None });
        code_of(&image.unwrap()).to_vec()
    };
    assert_eq!((byte("a.S"), byte("a.s")), (vec![1, 3], vec![1, 2, 3]));
}

#[test]
fn include_is_sought_beside_its_file_and_then_as_written() {
    let first_byte = |files: &[(&str, &str)]| {
        let files = [&[("a\\b\\main.s", ".include \"./c/../x.inc\"")], files].concat();
        code_of(&build_named(Isa::Armv7m, &files).unwrap())[0]
    };
    assert_eq!(first_byte(&[("./c/../x.inc", ".byte 1"), ("a/b/x.inc", ".byte 2")]), 2);
    assert_eq!(first_byte(&[("./c/../x.inc", ".byte 1")]), 1);
}
