//! Past each limit of `docs/limits.md` there is a refusal that names it, within 1 GB of memory.

use crate::elf_file::{self, Section};
use crate::*;
use std::fs::File;

const MB: usize = 1 << 20;
const FUNCTION: &str = ".syntax unified\n.global f\n.thumb_func\nf:\n";

impl Folder {
    /// The cap on processor time only ends a hang. It is many times what any case takes.
    fn capped(&self, line: &str) -> Outcome {
        let script = "ulimit~-v~1048576~&&~ulimit~-t~120~&&~exec~\"$0\"~\"$@\"";
        let mut shell = self.command("sh", &format!("-c {script}"));
        Outcome::of(shell.arg(SLICESCOPE).args(line.split(' ')).arg("--json"))
    }

    #[track_caller]
    fn gives(&self, line: &str, code: i32) -> Value {
        let outcome = self.capped(line);
        assert_eq!(outcome.code, code, "{line}: {:.300}", outcome.stderr);
        serde_json::from_str(outcome.stdout.lines().last().unwrap()).unwrap()
    }

    #[track_caller]
    fn stops(&self, line: &str, code: i32, words: &str) {
        let json = self.gives(line, code);
        let message = json["error"]["message"].as_str().unwrap();
        assert!(message.contains(words) && message.len() < 300, "{line}: {message:.300}");
    }

    #[track_caller]
    fn stops_on_each_engine(&self, line: &str, code: i32, words: &str) {
        for engine in ENGINES {
            self.stops(&format!("{line} --engine {engine}"), code, words);
        }
    }

    #[track_caller]
    fn refuses_file(&self, name: &str, contents: impl AsRef<[u8]>, words: &str) {
        self.write(name, contents);
        self.stops_on_each_engine(&format!("run {name} --entry f"), 2, words);
    }

    /// Zeros that take no room on the disk.
    fn write_zeros(&self, name: &str, bytes: usize) {
        File::create(self.0.path().join(name)).unwrap().set_len(bytes as u64).unwrap();
    }
}

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

#[test]
fn size_of_a_source() {
    let folder = Folder::new();
    folder.write_zeros("huge.o", 257 * MB);
    folder.write_zeros("large.o", 130 * MB);
    folder.stops_on_each_engine("run huge.o --entry f", 2, "over the limit of 256 MB");
    folder.stops_on_each_engine("run large.o large.o --entry f", 2, "together are over the limit");
    folder.refuses_file("a.S", " ".repeat(32 * MB + 1), "a.S: the file is larger than 32 MiB");
    for directive in ["#include", ".include", ".incbin"] {
        let words = "huge.o: the file is larger than 32 MiB";
        folder.refuses_file("a.S", format!("{directive} \"huge.o\""), words);
    }
    for name in ["a.S", "a.s"] {
        folder.refuses_file(name, "x\n".repeat(16 * MB), "more than 2000000 lines");
    }
    let itself = format!("#include \"a.S\"\n{}", "x\n".repeat(150_000));
    folder.refuses_file("a.S", itself, "more than 2000000 lines");
    folder.refuses_file("a.s", format!("{}: nop", "f".repeat(4097)), "longer than 4096 bytes");
}

#[test]
fn depth_of_macros_and_expressions() {
    let folder = Folder::new();
    let nested =
        |depth| format!("{FUNCTION}movs r0, #{}7{}\nbx lr", "(".repeat(depth), ")".repeat(depth));
    let recursive = |depth: usize| {
        format!(
            ".macro m n\n.if \\n\nm (\\n-1)\n.endif\n.endm\n{FUNCTION}m {}\nmovs r0, #7\nbx lr",
            depth - 1
        )
    };
    for text in [nested(100), recursive(100)] {
        folder.write("a.s", text);
        assert_eq!(folder.gives("run a.s --entry f", 0)["return"], 7);
    }
    folder.refuses_file("a.s", nested(101), "more than 100 levels deep");
    folder.refuses_file("a.s", ".macro m\nm\n.endm\nm", "nested more than 100 deep");
    folder.refuses_file("a.S", "#include \"a.S\"", "included more than 100 deep");
    let one_line = format!(".macro m; m; .endm; m @ {}", "x".repeat(12 * MB));
    folder.refuses_file("a.s", one_line, "nested more than 100 deep");
}

#[test]
fn expansion_in_the_assembler() {
    let folder = Folder::new();
    let sum = ["x"; 100].join("+");
    for (text, words) in [
        (".rept 1000001\nnop\n.endr".into(), "more than 1000000 statements"),
        (".macro m a\nm \\a\\a\\a\\a\n.endm\nm x".into(), "more than 32 MiB"),
        (format!(".irpc c, {}\n.endr", "x".repeat(30 * MB)), "more than 1000000 statements"),
        (format!(".irp c, {}\n.endr", "x,".repeat(15 * MB)), "more than 1000000 statements"),
        (format!(".rept 150000\n.word {sum}\n.endr"), "more than 2000000 operators"),
        (format!(".word {}x", "x,".repeat(1_000_000)), "more than 1000000 values"),
        (format!(".global {}", numbered(1_000_001, |n| format!("s{n},"))), "1000000 symbols"),
        (numbered(10_001, |n| format!(".section s{n}\n")), "more than 10000 sections"),
        (format!(".macro m {}\n.endm", numbered(257, |n| format!("p{n} "))), "one too many"),
        (numbered(60, |n| format!(".set s{}, s{n} * s{n}\n", n + 1)) + "s0 = 1", "too many steps"),
        (numbered(1025, |n| format!("ldr r0, =s{n}\n")), "the literal pool is full"),
        (".balign 131072".into(), "outside 0 to 65536"),
        ("1: .space 2f - 1b + 1\n2:".into(), "never settles"),
        (
            format!(
                ".altmacro\n.macro m\nlocal {}x\n.endm\nm",
                numbered(256, |n| format!("p{n},"))
            ),
            "more than 256 `LOCAL`s",
        ),
    ] {
        let text: String = text;
        folder.refuses_file("a.s", text, words);
    }
}

#[test]
fn expansion_in_the_preprocessor() {
    let folder = Folder::new();
    let long = "+".repeat(24 * MB);
    for text in [
        numbered(60, |n| format!("#define M{} M{n} M{n}\n", n + 1)) + "M60",
        format!("#include {long}"),
        format!("#define F(x)\nF(\n{long})"),
        format!("#define F(x)\nF\n(){long}"),
    ] {
        folder.refuses_file("a.S", text, "more than 2000000 tokens");
    }
    let name = format!("{}a.S", "./".repeat(100));
    folder.refuses_file(&name, "__FILE__ ".repeat(900_000), "or 32 MiB");
}

#[test]
fn files_that_are_too_much_only_together() {
    let folder = Folder::new();
    let line = format!("run {}--entry f", "a.s ".repeat(40));
    for (text, words) in [
        (
            format!(".rept 300\n.ident {}\n.endr", "x".repeat(100_000)),
            "expand to more than 128 MiB",
        ),
        (".section notes\n.space 16000000".into(), "128 MiB of names and sections"),
        (".rept 900000\n1:\n.endr".into(), "more than 3000000 sections, symbols"),
        (".space 9000000".into(), "larger than 16 MiB"),
    ] {
        folder.write("a.s", text);
        folder.stops_on_each_engine(&line, 2, words);
    }
}

/// Each would take hours if every use of the name went through all the symbols for a suggestion.
#[test]
fn many_uses_of_an_undefined_name_among_many_symbols() {
    let folder = Folder::new();
    let labels = numbered(100_000, |n| format!("label{n:05}:\n"));
    let branches = format!("{FUNCTION}{labels}.rept 100000\nb labelxxxxx * 2\n.endr");
    folder.refuses_file("a.s", branches, "`labelxxxxx` is not defined");
    let notes = numbered(9000, |n| format!(".section s{n}\n.word labelxxxxx\n"));
    folder.write("a.s", format!("{FUNCTION}{labels}movs r0, #7\nbx lr\n{notes}"));
    assert_eq!(folder.gives("run a.s --entry f", 0)["return"], 7);
}

#[test]
fn size_of_an_image() {
    let folder = Folder::new();
    let image = |code_bytes: usize, data_bytes: usize| {
        format!("{FUNCTION}movs r0, #7\nbx lr\n.space {code_bytes} - 4\n.bss\n.space {data_bytes}")
    };
    folder.refuses_file("a.s", image(4, 16 * MB - 3), "larger than 16 MiB");
    folder.refuses_file("a.s", image(4 * MB + 2, 0), "the limit is 4194304");
    folder.write("a.s", image(4 * MB, 12 * MB));
    for engine in ENGINES {
        let result = folder.gives(&format!("run a.s --entry f --engine {engine}"), 0);
        assert_eq!((&result["return"], &result["image_bytes"]), (&7.into(), &(4 * MB).into()));
    }
}

#[test]
fn tables_of_an_elf_file() {
    let folder = Folder::new();
    let scattered = |count: u32| {
        let variable = |n| Section::data(0x3000_0000 + n * 0x1_0000, 4);
        elf_file::executable((1..count).map(variable).collect())
    };
    folder.refuses_file("a.elf", scattered(257), "more than 256 separate stretches");
    folder.write("a.elf", scattered(256));
    for engine in ENGINES {
        assert_eq!(folder.gives(&format!("run a.elf --entry f --engine {engine}"), 0)["return"], 7);
    }
    let executable = |section| elf_file::executable(vec![section]);
    let zeros = executable(Section::data(0x3000_0000, 0x4000_0000));
    folder.refuses_file("a.elf", zeros, "larger than 16 MiB");
    let sections = elf_file::executable(vec![Section::data(0, 0); 200_000]);
    folder.refuses_file("a.elf", sections, "more than 200000 sections");
    folder.refuses_file("a.o", elf_file::object(1_000_000, 0), "more than 1000000 symbols");
    folder.refuses_file("a.o", elf_file::object(0, 3_000_001), "more than 3000000 sections");

    let defining = |first| elf_file::archive_member(first..first + 500_001);
    let archive = [b"!<arch>\n".to_vec(), defining(0), defining(500_001)].concat();
    folder.refuses_file("a.a", archive, "the archive defines more than 1000000 symbols");

    // DWARF 5: a header that lists 15 million files, each by a byte that is its name's end.
    let fields = [2, 1, 1, 0, 1, 1, 1, 1, 8, 1, 0, 1, 1, 8, 0x80, 0x80, 0x98, 0x07];
    let header = [&fields[..], &vec![0; 0xe6_0000]].concat();
    let length = |extra: usize| ((header.len() + extra) as u32).to_le_bytes();
    let table = [&length(8)[..], &[5, 0, 4, 0], &length(0), &header].concat();
    folder.write("a.elf", executable(Section::line_table(table)));
    assert_eq!(folder.gives("run a.elf --entry f", 0)["return"], 7);
}

#[test]
fn size_of_the_arguments() {
    let folder = Folder::new();
    folder.write("a.s", format!("{FUNCTION}ldrb r0, [r0]\ncbz r0, 1f\nnop\n1: bx lr"));
    folder.write_zeros("huge", 2048 * MB);
    for (arguments, words) in [
        ("--arg out:16777217".into(), "argument 0 is 16777217 bytes, and the limit is 16 MB"),
        ("--arg secret:0xffffffff".into(), "the limit is 16 MB"),
        ("--arg secret=@huge".into(), "huge is over the limit of 16 MB"),
        (["--arg out:16777216"; 64].join(" "), "total size is 33554432 bytes"),
        (["--arg int=0"; 65].join(" "), "65 arguments are given, and the limit is 64"),
    ] {
        folder.stops_on_each_engine(&format!("run a.s --entry f {arguments}"), 2, words);
    }
    folder.stops_on_each_engine("run gift-64 --size 16777224", 2, "the limit is 16 MB");
    for engine in ENGINES {
        let result =
            folder.gives(&format!("run a.s --entry f --arg out:16777216 --engine {engine}"), 0);
        assert_eq!(result["args"][0].as_str().unwrap().len(), 32 * MB);
    }
}

#[test]
fn ct_explains_a_finding_in_the_largest_secret() {
    let folder = Folder::new();
    // No witness, which would spell the secret out: no square leaves 2 modulo 4.
    let body = "ldrb r0, [r0, r1]\nmuls r0, r0\nands r0, #2\ncbz r0, 1f\nnop\n1: bx lr";
    folder.write("a.s", format!("{FUNCTION}{body}"));
    let result = folder.gives("ct a.s --entry f --arg secret:16777216 --arg int=16777215", 3);
    assert_eq!(result["findings"][0]["secret_bytes"][0]["last"], 16 * MB - 1);
    // Each try for a witness copies the memory, and pays for that.
    let result = folder.gives("ct a.s --entry f --arg secret:4 --arg int=3 --arg out:16000000", 3);
    assert_eq!(result["findings"][0]["secret_bytes"][0]["first"], 3);
}

#[test]
fn ct_blames_the_whole_secret_after_a_long_copy() {
    let folder = Folder::new();
    let copy = "1: ldr r3, [r0], #4\nstr r3, [r1], #4\nsubs r2, #4\nbne 1b";
    folder.write("a.s", format!("{FUNCTION}{copy}\nldrb r0, [r1, #-1]\ncbz r0, 1f\nnop\n1: bx lr"));
    let arguments = "--arg secret:3200000 --arg out:3200000 --arg int=3200000";
    let result = folder.gives(&format!("ct a.s --entry f {arguments}"), 1);
    let bytes = &result["findings"][0]["secret_bytes"][0];
    assert_eq!([&bytes["first"], &bytes["last"]], [0, 3_199_999]);
}

#[test]
fn ct_spells_a_long_secret_out_for_only_some_findings() {
    let folder = Folder::new();
    folder.write(
        "a.s",
        format!("{FUNCTION}ldrb r2, [r0]\n.rept 300\nldrb r3, [r1, r2]\n.endr\nbx lr"),
    );
    let result = folder.gives("ct a.s --entry f --arg secret:6000000 --arg public:256", 1);
    let findings = result["findings"].as_array().unwrap();
    let witnesses = findings.iter().filter(|finding| !finding["witness"].is_null());
    assert_eq!((findings.len(), witnesses.count()), (300, 2));
    assert!(result["notes"].to_string().contains("the search ends at witness 2"));
}

#[test]
fn ct_shortens_the_ways_of_many_findings() {
    let folder = Folder::new();
    let body = "ldrb r2, [r0]\n.rept 4096\neors r2, #1\nldrb r3, [r1, r2]\n.endr\nbx lr";
    folder.write("a.s", format!("{FUNCTION}{body}"));
    let result = folder.gives("ct a.s --entry f --arg secret:1 --arg public:256", 1);
    let findings = result["findings"].as_array().unwrap();
    assert_eq!(findings.len(), 4096);
    let lines = |finding: &Value| -> Vec<u64> {
        finding["through"]
            .as_array()
            .unwrap()
            .iter()
            .map(|at| at["line"].as_u64().unwrap())
            .collect()
    };
    assert_eq!(lines(&findings[1]), [5, 7, 7]);
    let last = lines(&findings[4095]);
    assert!((63..=64).contains(&last.len()) && last[..2] == [5, 7], "{last:?}");
}

#[test]
fn count_of_instructions() {
    let folder = Folder::new();
    folder.write("a.s", format!("{FUNCTION}b f"));
    let call = "a.s --entry f --arg secret:4";
    folder.stops_on_each_engine(&format!("run {call}"), 3, "the limit of 50000000 instructions");
    for command in ["run", "trace", "diff"] {
        let line = format!("{command} {call} --max-instructions 20000");
        folder.stops_on_each_engine(&line, 3, "the limit of 20000 instructions");
    }
    let result = folder.gives(&format!("ct {call}"), 3);
    assert_eq!(
        (&result["stopped"]["kind"], &result["instructions"]),
        (&"limit".into(), &50_000_000.into())
    );
    folder.write("a.s", format!("{FUNCTION}push {{lr}}\nb f"));
    folder.stops_on_each_engine(&format!("run {call}"), 3, "stack");
}

#[test]
fn saved_traces_and_checkpoints() {
    let folder = Folder::new();
    // It begins as text, or it would be refused as a binary file.
    folder.write("huge.jsonl", "[".repeat(2 << 20));
    let huge = std::fs::File::options().write(true).open(folder.0.path().join("huge.jsonl"));
    huge.unwrap().set_len(2 << 30).unwrap();
    folder.stops(
        "diff huge.jsonl huge.jsonl",
        2,
        "huge.jsonl:1: not a row of a JSON trace: it is over 1 MB",
    );

    let sample = String::from_utf8(folder.read("branch-v1.jsonl")).unwrap();
    let mut row: Value = serde_json::from_str(sample.lines().next().unwrap()).unwrap();
    let rows = (0..70).map(|step| {
        (row["step"], row["pc"]) = (step.into(), (2 * step).into());
        row["symbol"] = format!("{step}{}", "x".repeat(1_000_000)).into();
        format!("{row}\n")
    });
    folder.write("names.jsonl", rows.collect::<String>());
    folder.stops(
        "diff names.jsonl names.jsonl",
        2,
        "names.jsonl:68: the trace has more than 64 MB of names",
    );

    let sample = include_str!("../../../../fixtures/checkpoints/search-v1.json");
    folder.write("saved", sample.replace("[]", &format!("[{}\"\"]", "\"\",".repeat(20 * MB))));
    let search = "search present-80 --plaintext 0000000000000000 --ciphertext e72c46c0f5945049 \
                  --key ffffffffffffffffffff --mask 0000ffffffffffffffff --backend cpu";
    folder.stops(&format!("{search} --checkpoint saved"), 2, "far longer than one of this search");
}
