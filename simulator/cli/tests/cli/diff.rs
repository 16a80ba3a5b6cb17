//! `diff`, on programs that leak and on saved traces.

use crate::*;

fn call(entry: &str) -> String {
    format!("leaks_thumb.S --entry {entry} --arg secret=02000000 --arg public:256")
}

#[test]
fn bitsliced_speedy_is_equal() {
    let outcome = Folder::new().run("diff speedy-7-192/swapmove --core rv32i");
    assert_eq!(outcome.code, 0);
    assert!(outcome.stdout.contains("\nequal"), "{}", outcome.stdout);
}

#[test]
fn each_kind_of_leak_is_placed_on_its_line() {
    let folder = Folder::new();
    let leaks = [
        ("by_branch", "branch", 3, 12),
        ("by_address", "address", 1, 18),
        ("by_latency", "latency", 1, 23),
    ];
    for engine in ENGINES {
        for (entry, kind, step, line) in leaks {
            let command = format!("diff {} --other 0=01020304 --engine {engine}", call(entry));
            let result = folder.json(&command, 1);
            assert_eq!(result["equal"], false);
            assert_eq!(
                [&result["first"]["kind"], &result["first"]["file"]],
                [kind, "leaks_thumb.S"]
            );
            assert_eq!([&result["first"]["step"], &result["first"]["line"]], [step, line]);
            assert!(folder.run(&command).stdout.contains("// leaks: "));
        }
        let selection =
            format!("diff {} --other 0=01020304 --engine {engine}", call("by_selection"));
        assert_eq!(folder.json(&selection, 0)["equal"], true);
    }
}

#[test]
fn only_secrets_are_drawn_again() {
    let result = Folder::new()
        .json("diff leaks_thumb.S --entry by_address --arg secret:1 --arg public:256", 1);
    let inputs = |run: usize, index: usize| &result["runs"][run]["inputs"][index];
    assert!(inputs(0, 0) != inputs(1, 0) && inputs(0, 1) == inputs(1, 1));
}

#[test]
fn equal_runs_of_equal_inputs_say_that_they_show_nothing() {
    let both =
        format!("--key {KEY} --input {PLAINTEXT} --other key={KEY} --other input={PLAINTEXT}");
    let result = Folder::new().json(&format!("diff speedy-7-192/reference {both}"), 0);
    assert!(result["notes"][0].as_str().unwrap().contains("shows nothing"));
}

#[test]
fn a_fault_is_never_equal_and_does_not_hide_an_earlier_divergence() {
    let folder = Folder::new();
    folder.write("f.s", "f: beqz a0, 1f\n lw a0, 0(zero)\n1: ret\n");
    let command = "diff f.s --core rv32i --entry f --arg secret-int=1";
    folder.refuses(&format!("{command} --other 0=2"), 3, "f.s:2: fault");
    let result = folder.json(&format!("{command} --other 0=0"), 1);
    assert!(result["first"]["kind"] == "branch" && result["runs"][0]["cycles"].is_null());
}

/// `branch-v1.jsonl` was saved in format 1, from this call.
#[test]
fn saved_traces_compare_with_fresh_ones() {
    let folder = Folder::new();
    let same = folder.run(&format!("trace {} --json", call("by_branch"))).stdout;
    let other =
        folder.run(&format!("trace {} --json", call("by_branch").replace("=02", "=01"))).stdout;
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let windows = format!("\u{feff}{}\r\n", same.replace('\n', "\r\n"));
    for saved in [same.clone().into_bytes(), utf16(&windows), windows.into_bytes()] {
        folder.write("same", saved);
        assert_eq!(folder.json("diff branch-v1.jsonl same", 0)["equal_steps"], 5);
    }
    folder.write("other.jsonl", other);
    let first = &folder.json("diff branch-v1.jsonl other.jsonl", 1)["first"];
    assert!(first["kind"] == "branch" && first["line"] == 12);
}

#[test]
fn a_damaged_trace_is_never_equal_to_itself() {
    let folder = Folder::new();
    let whole = String::from_utf8(folder.read("branch-v1.jsonl")).unwrap();
    let lines: Vec<&str> = whole.lines().collect();
    let cases = [
        (String::new(), "bad:1: the file is empty"),
        (lines[..3].join("\n"), "bad:3: the trace is cut short"),
        (whole[..whole.len() - 20].to_owned(), "bad:5: the trace is cut short"),
        ([lines[0], lines[2]].join("\n"), "bad:2: step 2 is here, where 1 should be"),
        (whole.repeat(2), "bad:6: there is more after"),
        (whole.replace("\"version\":1", "\"version\":9"), "has format 9"),
        ("step  pc  instruction".into(), "bad:1: not a row"),
    ];
    for (contents, words) in cases {
        folder.write("bad", contents);
        folder.refuses("diff bad bad", 2, words);
    }
}

#[test]
fn a_secret_divide_diverges_even_if_nothing_waits_for_it() {
    let folder = Folder::new();
    folder.write("f.s", "f: remu a0, a0, a1\n ret\n");
    let call =
        |secret| format!("f.s --core e31 --entry f --arg secret-int={secret} --arg int=3329");
    for secret in [5, 0x7fff_ffff] {
        folder.write(
            &format!("{secret}.jsonl"),
            folder.run(&format!("trace {} --json", call(secret))).stdout,
        );
    }
    for command in
        [format!("diff {} --other 0=7fffffff", call(5)), "diff 5.jsonl 2147483647.jsonl".into()]
    {
        let first = &folder.json(&command, 1)["first"];
        assert!(
            first["kind"] == "latency" && first["line"] == 1 && first["symbol"] == "f",
            "{first}"
        );
        // 31 bits over 12 bits, plus 3.
        assert_eq!(
            [&first["rows"][0]["result_latency"], &first["rows"][1]["result_latency"]],
            [2, 22]
        );
    }
}

#[test]
fn a_warm_comparison_blames_the_secret_branch() {
    let folder = Folder::new();
    let source = "f: li t0, 3\n1: addi t0, t0, -1\n bnez t0, 1b\n beqz a0, 2f\n nop\n2: ret\n";
    folder.write("f.s", source);
    let result =
        folder.json("diff f.s --core rv32i --entry f --arg secret-int=0 --other 0=1 --warm", 1);
    assert!(result["first"]["kind"] == "branch" && result["first"]["line"] == 4, "{result}");
}

#[test]
fn two_programs_are_not_taken_for_one() {
    let folder = Folder::new();
    folder.write("old.s", ".global f\nf: ret\n");
    folder.write("new.s", "f: beqz a0, 1f\n nop\n1: ret\n");
    folder.refuses(
        "diff old.s new.s --core rv32i --entry f --arg secret-int=0",
        2,
        "defined 2 times",
    );
    folder.refuses(
        "diff speedy-7-192 speedy-7-192/reference",
        2,
        "one program, or two saved traces",
    );
}
