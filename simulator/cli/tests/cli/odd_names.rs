//! What comes from a user's file stays text, in a terminal, a spreadsheet, a shell and SARIF.

use crate::ct::replays;
use crate::*;

/// An escape sequence, its C1 form, a delete, a right-to-left override and a line separator.
const OBEYED: [char; 5] = ['\x1b', '\u{9b}', '\x7f', '\u{202e}', '\u{2028}'];
const NAME: &str =
    "=a\x1b]0;x\x07\u{9b}2J\x7f\u{202e}\u{2028}\n'\"\\'$(:>run)`:>run`[x](y){0}#?%é.s";
const CALL: &str = "--core rv32i --entry f --arg secret-int=1";

fn run(folder: &Folder, line: &str, name: &str) -> Outcome {
    Outcome::of(folder.command(SLICESCOPE, line).arg(name))
}

fn leaky() -> Folder {
    let folder = Folder::new();
    folder
        .write(NAME, "f: beqz a0, 1f # \u{9b}2J \x1b]0;x \u{202e} \u{2028} \x7f.\n nop\n1: ret\n");
    folder
}

#[test]
fn no_command_prints_what_a_terminal_would_obey() {
    let folder = leaky();
    folder.write("saved", run(&folder, &format!("trace {CALL} --json"), NAME).stdout);
    let lines = [
        format!("run {CALL} --profile"),
        format!("trace {CALL}"),
        format!("diff {CALL} --other 0=0"),
        format!("ct {CALL}"),
        // For another core it is an error, which shows the line.
        "asm -o out.bin".into(),
        "list".into(),
    ];
    for format in ["", "--json"] {
        let each = lines.iter().map(|line| run(&folder, &format!("{line} {format}"), NAME));
        let saved = run(&folder, &format!("diff {format} saved"), "saved");
        for Outcome { stdout, stderr, .. } in each.chain([saved]) {
            let text = stdout + &stderr;
            assert!(text.contains("(y){0}") && !text.contains(OBEYED), "{text:?}");
        }
    }
    let json = run(&folder, &format!("run {CALL} --json"), NAME).stdout;
    assert_eq!(serde_json::from_str::<Value>(&json).unwrap()["program"], NAME);
}

#[test]
fn csv_has_one_record_for_each_step_and_no_formula() {
    let text = run(&leaky(), &format!("trace {CALL} --csv"), NAME).stdout;
    let records = csv::Reader::from_reader(text.as_bytes()).into_records();
    let files = Vec::from_iter(records.map(|record| record.unwrap()[15].replace('\u{fffd}', "_")));
    assert_eq!(files, ["'=a_]0;x__2J____'\"\\'$(:>run)`:>run`[x](y){0}#?%é.s"; 3]);
}

#[test]
fn a_replay_command_runs_nothing_else() {
    let folder = leaky();
    let json = run(&folder, &format!("ct {CALL} --json"), NAME).stdout;
    replays(&folder, &serde_json::from_str::<Value>(&json).unwrap()["findings"][0]);
    assert!(!folder.0.path().join("run").exists());
}

#[test]
fn sarif_escapes_names_in_uris_and_in_messages() {
    let (folder, name) = (Folder::new(), "a:[x](y){0}#?%é\u{202e}.s");
    folder.write(name, "f: beqz a0, 1f\n nop\n1: ebreak\n");
    run(&folder, &format!("ct {CALL} --sarif log"), name);
    let log: Value = serde_json::from_slice(&folder.read("log")).unwrap();
    let place = &log["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!(
        place["artifactLocation"]["uri"],
        "a%3A%5Bx%5D%28y%29%7B0%7D%23%3F%25%C3%A9%E2%80%AE.s"
    );
    let fault = &log["runs"][0]["invocations"][0]["toolExecutionNotifications"][0]["message"];
    let text = fault["text"].as_str().unwrap();
    assert!(text.starts_with("a:\\[x\\](y){{0}}#?%é\u{fffd}.s:3: "), "{text}");
}

#[test]
fn a_path_in_latin_1_is_named() {
    use std::os::unix::ffi::OsStrExt;
    let (folder, name) = (Folder::new(), std::ffi::OsStr::from_bytes(b"caf\xe9.S"));
    let Outcome { code, stderr, .. } = Outcome::of(folder.command(SLICESCOPE, "run").arg(name));
    assert!(code == 2 && stderr.contains("`caf\u{fffd}.S` is not valid UTF-8"), "{stderr}");
}
