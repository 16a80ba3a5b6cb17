//! A text file gives the same result however it was saved, and any other is named for what it is.

use crate::*;

const SEARCH: &str = "search present-80 --plaintext 0000000000000000 --ciphertext e72c46c0f5945049 \
                      --key ffffffffffffffffffff --mask 0000ffffffffffffffff --backend cpu";

/// Each with the name of its form.
fn as_people_save(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    vec![
        ("clean", text.into()),
        ("no final newline", text.trim_end().into()),
        ("tabs", text.replace("  ", "\t").into()),
        ("Latin-1", text.chars().map(|c| u8::try_from(c).unwrap()).collect()),
        ("UTF-16LE with a BOM", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16BE with a BOM", utf16(&marked, u16::to_be_bytes)),
        ("UTF-16LE", utf16(&windows, u16::to_le_bytes)),
        ("UTF-16BE", utf16(&windows, u16::to_be_bytes)),
        ("CR", text.replace('\n', "\r").into()),
        ("CRLF", windows.into()),
        ("BOM", marked.into()),
    ]
}

#[test]
fn sources_and_what_they_include() {
    let folder = Folder::new();
    std::fs::create_dir(folder.0.path().join("clés à")).unwrap();
    let files = [
        (
            "été.S",
            "// Müller\n#include \"clés à/é.h\"\n  .include \"clés à/è.inc\"\nf:  li a0, SUM\n  ret\n",
        ),
        ("clés à/é.h", "/* déjà */\n#define SUM \\\n  (40 + TWO)\n"),
        ("clés à/è.inc", "# naïve\n  .equ TWO, 2\n"),
    ];
    let forms = files.map(|(name, text)| (name, as_people_save(text)));
    for (index, (form, _)) in forms[0].1.iter().enumerate() {
        forms.iter().for_each(|(name, saved)| folder.write(name, &saved[index].1));
        let result = folder.json("run été.S --core rv32i --entry f --profile", 0);
        let dearest = &result["profile"]["lines"][0];
        assert!(result["return"] == 42 && dearest["line"] == 5, "{form}: {result}");
        assert_eq!(dearest["file"], "été.S", "{form}");
    }
}

#[test]
fn saved_traces() {
    let folder = Folder::new();
    folder.write("été.s", "f: beqz a0, 1f\n nop\n1: ret\n");
    let trace = |secret| {
        folder.run(&format!("trace été.s --core e31 --entry f --arg int={secret} --json")).stdout
    };
    folder.write("same", trace(0));
    folder.write("other", trace(1));
    for (form, bytes) in as_people_save(&trace(0)) {
        folder.write("à.jsonl", bytes);
        assert_eq!(folder.json("diff à.jsonl same", 0)["equal_steps"], 2, "{form}");
        assert_eq!(folder.json("diff à.jsonl other", 1)["first"]["file"], "été.s", "{form}");
    }
}

/// The sample is 5,000 candidates from its key. A fresh start would have 2^64 to go.
#[test]
fn checkpoints() {
    let folder = Folder::new();
    let sample = include_str!("../../../../fixtures/checkpoints/search-v1.json");
    for (form, bytes) in as_people_save(sample) {
        folder.write("reprisé", bytes);
        let result = folder.json(&format!("{SEARCH} --checkpoint reprisé"), 0);
        assert_eq!(result["keys"][0], "ffffffffffffffffffff", "{form}");
    }
}

#[test]
fn a_binary_file_is_named_wherever_text_is_wanted() {
    let folder = Folder::new();
    folder.write("hash.S", "#include \"x\"\n");
    folder.write("dot.s", ".include \"x\"\n");
    for (bytes, cause) in [
        (&b"\x00\x20\x70\x47\x01\xff\x10\x02"[..], "x: the file is binary, not text"),
        (b"\x1f\x8b\x08\x00", "x: the file is compressed with gzip"),
    ] {
        folder.write("x", bytes);
        let search = format!("{SEARCH} --checkpoint x");
        for line in ["run x", "run hash.S", "run dot.s", "diff x branch-v1.jsonl", &search] {
            folder.refuses(line, 2, cause);
        }
        assert_eq!(folder.read("x"), bytes);
    }
}

#[test]
fn an_empty_file_is_named_unless_it_has_a_meaning() {
    let folder = Folder::new();
    for name in ["x.S", "x.o", "x.a", "x.elf", "x.jsonl", "x.bin"] {
        folder.write(name, "");
    }
    for line in ["run x.S", "run x.o", "run x.a", "run x.elf", "diff x.jsonl x.jsonl"] {
        folder.refuses(line, 2, "the file is empty");
    }
    folder.refuses("run speedy-7-192 --key @x.bin", 2, "the key is 0 bytes");
    folder.write("f.S", "#include \"x.S\"\nf: ret\n");
    folder.json("run f.S --core rv32i --entry f", 0);
    // What PowerShell's `"" > file` writes.
    folder.write("blank", b"\xff\xfe\r\0\n\0");
    let small = SEARCH.replace("0000ffffffffffffffff", "000000000000000000ff");
    assert_eq!(folder.json(&format!("{small} --checkpoint blank"), 0)["tried"], 256);
}
