//! `ct`: its reports, its flags and its refusals.

use crate::{Folder, Outcome, SLICESCOPE, are_installed};
use serde_json::{Value, json};

const ARGS: &str = "--arg out:32 --arg secret:32 --arg public:32";

/// The finding's own command, run by a shell, shows its site and its cycles.
#[track_caller]
pub fn replays(folder: &Folder, finding: &Value) {
    let witness = &finding["witness"];
    let arguments = witness["command"].as_str().unwrap().strip_prefix("slicescope").unwrap();
    if !are_installed(&["bash"]) {
        return;
    }
    let outcome = Outcome::of(
        folder.command("bash", "-c").arg(format!("\"$0\" {arguments} --json")).arg(SLICESCOPE),
    );
    assert_eq!(outcome.code, 1, "{arguments}: {}", outcome.stderr);
    let diff: Value = serde_json::from_str(&outcome.stdout).unwrap();
    let sites = diff["sites"].as_array().unwrap();
    assert!(sites.iter().any(|site| site["pc"] == witness["pc"]), "{finding} in {sites:?}");
    assert_eq!(json!([diff["runs"][0]["cycles"], diff["runs"][1]["cycles"]]), witness["cycles"]);
}

fn thumb(folder: &Folder, name: &str, body: &str) {
    folder.write(
        name,
        format!(".syntax unified\n.thumb\n.global f\nf:\n{}\n", body.replace(';', "\n")),
    );
}

#[test]
fn the_core_decides_and_the_worst_verdict_sets_the_exit_code() {
    let folder = Folder::new();
    thumb(&folder, "a.s", "ldrd r2, r3, [r1]; umull r2, r3, r2, r3; bx lr");
    let ct = |cores: &str| format!("ct a.s --entry f {ARGS} {cores}");
    assert_eq!(folder.json(&ct("--core cortex-m4"), 0)["findings"], json!([]));
    let both = folder.json(&ct("--core cortex-m4 --core cortex-m3"), 1);
    assert_eq!([&both["verdict"], &both["cores"][0]["verdict"]], ["leak", "clean"]);
    let finding = &both["findings"][0];
    assert_eq!(
        [&finding["core"], &finding["kind"], &finding["file"]],
        ["cortex-m3", "latency", "a.s"]
    );
    assert_eq!(finding["line"], 6);
    assert_eq!(finding["secret_bytes"], json!([{ "input": "1", "first": 0, "last": 7 }]));
    assert_eq!(finding["through"][0]["instruction"], "ldrd r2, r3, [r1]");
    // Two full words take 5 cycles, and zero takes 3.
    assert_eq!(finding["witness"]["cycle_difference"], -2);
    let text = folder.run(&ct("--core cortex-m4 --core cortex-m3")).stdout;
    assert!(
        text.contains("cortex-m4       clean") && text.contains("cortex-m3       leak"),
        "{text}"
    );
}

#[test]
fn a_witness_replays_whatever_the_names_and_the_arguments() {
    let folder = Folder::new();
    // The fifth argument is on the stack.
    thumb(
        &folder,
        "it's a $x.S",
        "ldr r2, [sp]; cmp r2, #LIMIT; beq 1f; cbz r1, 1f; nop; 1: bx lr",
    );
    let args = "--arg public:4 --arg secret-int=5 --arg int=-1 --arg int=0 --arg secret-int=9";
    let line =
        format!("ct it's~a~$x.S -D LIMIT=(3+4) --entry f {args} --seed 3 --board stm32f407-5ws");
    let result = folder.json(&line, 1);
    let findings = result["findings"].as_array().unwrap();
    assert_eq!(
        findings.iter().map(|at| &at["secret_bytes"][0]["input"]).collect::<Vec<_>>(),
        ["4", "1"]
    );
    findings.iter().for_each(|finding| replays(&folder, finding));
    thumb(
        &folder,
        "stall.s",
        "ldrb r1, [r1]; cmp r1, #128; it lo; movlo r0, r0; ldr r2, [r0]; bx lr",
    );
    replays(&folder, &folder.json(&format!("ct stall.s --entry f {ARGS}"), 1)["findings"][0]);
    replays(
        &folder,
        &folder.json("ct speedy-5-192/reference --size 48 --decrypt --core e31", 1)["findings"][0],
    );
}

/// Linux passes no argument over 128 KB, and `replays` gives bash the whole command as one.
#[test]
fn a_witness_of_any_size_replays() {
    let folder = Folder::new();
    let body = "ldrb r2, [r0]; ok: cbz r2, 1f; nop; 1: ldrb r2, [r0, #1]; cbz r2, 2f; nop; \
                2: ldrb r2, [r0, #2]; cbz r2, 3f; nop; 3: bx lr";
    thumb(&folder, "big.s", body);
    let call = "big.s --entry f --arg secret:70000 --seed 5";
    let result = folder.json(&format!("ct {call} --declassify ok"), 1);
    let [first, second] = &result["findings"].as_array().unwrap()[..] else { panic!() };
    [first, second].into_iter().for_each(|finding| replays(&folder, finding));
    let diff = folder.json(&format!("diff {call} --declassify ok --witness 1"), 1);
    assert!(
        json!([diff["runs"][0]["inputs"], diff["runs"][1]["inputs"]])
            == second["witness"]["secrets"]
    );
    folder.refuses(&format!("diff {call} --witness 3"), 2, "ct has 3 here");
    folder.refuses(&format!("diff {call} --declassify ok"), 2, "--witness");

    let catalog = "ct aes-128-gcm/basic/table --size 600 --aad 0011 --decrypt";
    let finding = &folder.json(catalog, 1)["findings"][0];
    assert!(finding["witness"]["command"].as_str().unwrap().ends_with("--witness 0"));
    replays(&folder, finding);
}

#[test]
fn declassifying_excuses_what_it_names_and_nothing_else() {
    if !are_installed(&["arm-none-eabi-gcc"]) {
        return;
    }
    let folder = Folder::new();
    for level in ["O0", "O2", "Os"] {
        folder.tool(&format!(
            "arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb -{level} -g -ffreestanding -c open.c"
        ));
        let ct =
            |flags: &str, code| folder.json(&format!("ct open.o {ARGS} --entry {flags}"), code);
        for entry in ["open", "sample", "through_a_variable"] {
            ct(entry, 1);
        }
        for name in ["tags_differ", "open.c:17"] {
            let result = ct(&format!("open --declassify {name}"), 0);
            assert_eq!(
                json!([result["declassified"][0]["name"], result["declassified"][0]["count"]]),
                json!([name, 1])
            );
            let decision = &result["public_decisions"][0];
            assert!(
                decision["line"] == 17 && decision["unchecked"].is_string(),
                "{level}: {decision}"
            );
        }
        ct("sample --declassify ./open.c:29", 0);
        ct("through_a_variable --declassify accepted", 0);
        let result = ct("sample_and_look_up --declassify open.c:40", 1);
        assert_eq!(result["findings"][0]["kind"], "address", "{level}");
        // The optimiser leaves only the load of the key on that line.
        let result = ct("compare_then_look_up --declassify open.c:53 --declassify open.c:54", 1);
        assert_eq!(result["findings"][0]["kind"], "address", "{level}");
    }
    let refuses = |name, words| {
        folder.refuses(&format!("ct open.o {ARGS} --entry open --declassify {name}"), 2, words)
    };
    refuses("tag_differs", "did you mean tags_differ");
    refuses("open.c:2", "that line has no code");
    refuses("close.c:17", "unknown file");
    refuses("open.c:x", "not a line number");
}

#[test]
fn a_label_releases_a_condition_or_a_result_but_not_a_load() {
    let folder = Folder::new();
    thumb(
        &folder,
        "a.s",
        "push {lr}; bl get; test: cbz r0, 1f; nop; 1: pop {pc}; get: nop; read: ldrb r0, [r1]; bx lr",
    );
    for (name, code) in [("test", 0), ("get", 0), ("read", 1)] {
        folder.json(&format!("ct a.s --entry f {ARGS} --declassify {name}"), code);
    }
}

#[test]
fn a_variable_needs_a_size_so_that_its_neighbour_stays_secret() {
    let folder = Folder::new();
    let body = "ldr r2, =ok; ldrb r3, [r1]; strb r3, [r2, #1]; ldrb r3, [r2, #1]; cbz r3, 1f; nop; 1: bx lr; .data; ok: .byte 0; .Lkey: .byte 0";
    thumb(&folder, "unsized.s", body);
    folder.refuses(&format!("ct unsized.s --entry f {ARGS} --declassify ok"), 2, "known size");
    thumb(&folder, "sized.s", &format!("{body}; .size ok, 1"));
    folder.json(&format!("ct sized.s --entry f {ARGS} --declassify ok"), 1);
}

#[test]
fn nothing_is_clean_without_a_secret_or_without_an_end() {
    let folder = Folder::new();
    thumb(&folder, "wild.s", "ldr r0, [r3]; bx lr");
    thumb(&folder, "loop.s", "b f");
    folder.refuses("ct wild.s --entry f --arg public:4 --arg secret:0", 2, "no argument is secret");
    folder.refuses("ct speedy-7-192 --warm", 2, "no --warm");
    folder.refuses("ct speedy-7-192 --engine unicorn", 2, "only the portable engine");
    folder.refuses("run speedy-7-192 --core e31 --core rv32i", 2, "only ct takes several");
    folder.refuses(&format!("ct wild.s --entry f {ARGS} --sarif wild.s"), 2, "one of the inputs");
    for (program, kind) in [("wild.s", "fault"), ("loop.s --max-instructions 999", "limit")] {
        let result = folder.json(&format!("ct {program} --entry f {ARGS}"), 3);
        assert_eq!([&result["verdict"], &result["stopped"]["kind"]], ["inconclusive", kind]);
    }
    thumb(&folder, "long.s", "ldrb r2, [r1, #40]; ldrb r3, [r1]; cbz r2, 1f; nop; 1: bx lr");
    let result = folder.json(&format!("ct long.s --entry f {ARGS}"), 0);
    assert!(result["notes"][0].as_str().unwrap().contains("past the end of secret argument 1"));
    thumb(&folder, "idle.s", "bx lr");
    let result = folder.json(&format!("ct idle.s --entry f {ARGS}"), 0);
    assert!(result["notes"][0].as_str().unwrap().contains("never read a secret"));
}

#[test]
fn sarif_has_a_run_for_each_core_and_a_result_for_each_finding() {
    let folder = Folder::new();
    thumb(&folder, "a b.s", "ldrb r3, [r1]; ldrb r3, [r2, r3]; bx lr");
    folder.json("ct a~b.s --entry f --arg int=0 --arg secret:1 --arg public:256 --core cortex-m0plus --core cortex-m4 --sarif out.sarif", 1);
    let log: Value = serde_json::from_slice(&folder.read("out.sarif")).unwrap();
    assert_eq!((&log["version"], log["runs"].as_array().unwrap().len()), (&json!("2.1.0"), 2));
    let (run, result) = (&log["runs"][1], &log["runs"][1]["results"][0]);
    let rule = &run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize];
    assert_eq!(
        [&result["ruleId"], &rule["id"], &result["level"]],
        ["secret-address", "secret-address", "error"]
    );
    let place = &result["locations"][0]["physicalLocation"];
    assert_eq!(
        json!([place["artifactLocation"]["uri"], place["region"]["startLine"]]),
        json!(["a%20b.s", 6])
    );
    // Section 3.11.6: a bracket in a message is escaped.
    assert!(result["message"]["text"].as_str().unwrap().contains(r"\[r2, r3\]"));
}

#[test]
fn sarif_paths_count_from_here_wherever_the_compiler_ran() {
    const ARM: &str = "arm-none-eabi-gcc";
    const RISCV: &str = "riscv64-unknown-elf-gcc";
    if !are_installed(&[ARM, RISCV, "clang"]) {
        return;
    }
    let folder = Folder::new();
    let (source, build) = (folder.0.path().join("src"), folder.0.path().join("build"));
    [&source, &build].into_iter().for_each(|path| std::fs::create_dir(path).unwrap());
    folder.write(
        "src/f.c",
        "int f(const char *key, const char *table) { return table[*key & 15]; }\n",
    );
    let uri = |program: &str| {
        let call = "--entry f --arg secret:1 --arg public:16 --sarif log";
        folder.json(&format!("ct {program} {call}"), 1);
        let log: Value = serde_json::from_slice(&folder.read("log")).unwrap();
        log["runs"][0]["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
            .clone()
    };
    let compile = |compiler: &str, flags: &str, within| {
        let outcome =
            Outcome::of(folder.command(compiler, &format!("-O1 {flags}")).current_dir(within));
        assert_eq!(outcome.code, 0, "{}", outcome.stderr);
    };
    for (compiler, target, core) in [
        (ARM, "-mcpu=cortex-m3 -mthumb", "cortex-m3"),
        (RISCV, "-march=rv32i -mabi=ilp32", "rv32i"),
        ("clang", "--target=arm-none-eabi -mcpu=cortex-m3", "cortex-m3"),
    ] {
        for version in [4, 5] {
            for (within, path) in [(&build, "../src/f.c"), (&source, "f.c")] {
                compile(
                    compiler,
                    &format!("{target} -gdwarf-{version} -c {path} -o ../f.o"),
                    within,
                );
                assert_eq!(
                    uri(&format!("f.o --core {core}")),
                    "src/f.c",
                    "{compiler} {version} {path}"
                );
            }
        }
    }
    folder.tool("arm-none-eabi-ar rcs f.a f.o");
    let arm = "-mcpu=cortex-m3 -mthumb -g";
    compile(ARM, &format!("{arm} -nostdlib -Wl,-ef ../src/f.c -o ../f.elf"), &build);
    assert_eq!([uri("f.a"), uri("f.elf")], ["src/f.c"; 2]);

    // Compiled in a container, or in another copy of the checkout, it is named as it was there.
    let copy = tempfile::tempdir().unwrap();
    std::fs::create_dir(copy.path().join("src")).unwrap();
    std::fs::copy(source.join("f.c"), copy.path().join("src/f.c")).unwrap();
    let elsewhere = copy.path().to_owned();
    compile(ARM, &format!("{arm} -c src/f.c"), &elsewhere);
    std::fs::copy(elsewhere.join("f.o"), folder.0.path().join("f.o")).unwrap();
    assert_eq!(uri("f.o"), "src/f.c");
    drop(copy);
    assert_eq!(uri("f.o"), "src/f.c");
}
