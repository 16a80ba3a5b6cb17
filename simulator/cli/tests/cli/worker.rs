//! The binary as the desktop app's worker.

use crate::*;
use serde_json::json;
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Stdio};

struct Worker {
    process: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Worker {
    fn start(folder: &Folder) -> Worker {
        let mut command = folder.command(SLICESCOPE, "--desktop-worker");
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Worker { lines: BufReader::new(process.stdout.take().unwrap()).lines(), process }
    }

    /// Gives the first message that has `field`.
    fn ask(&mut self, order: Value, field: &str) -> Value {
        writeln!(self.process.stdin.as_ref().unwrap(), "{order}").unwrap();
        loop {
            let line: Value = serde_json::from_str(&self.lines.next().unwrap().unwrap()).unwrap();
            if let Some(found) = line.get(field) {
                return found.clone();
            }
            assert!(line.get("Ok").or(line.get("Err")).is_none(), "{line}");
        }
    }

    fn abandon(mut self) {
        drop(self.process.stdin.take());
        assert!(self.process.wait().unwrap().success());
    }
}

fn simulate(request: Value) -> Value {
    json!({ "simulator": request.to_string() })
}

fn encrypt(input: &str) -> Value {
    let on = json!({ "backend": "cpu" });
    let spec =
        json!({ "cipher": "speedy-7-192", "decrypt": false, "mode": "ecb", "key": KEY, "on": on });
    json!({ "crypt_file": { "spec": spec.to_string(), "input": input, "output": "out" } })
}

#[test]
fn a_request_cannot_name_a_file_on_disk() {
    let folder = Folder::new();
    folder.write("key", hex::decode(KEY).unwrap());
    let mut worker = Worker::start(&folder);
    let run = |key: &str| {
        let program =
            json!({ "catalog": { "name": "speedy-7-192", "key": key, "input": PLAINTEXT } });
        simulate(json!({ "type": "run", "target": { "program": program }, "profile": false }))
    };
    assert!(worker.ask(run("@key"), "Err").to_string().contains("files are not available"));
    assert!(worker.ask(simulate(encrypt("key")), "Err").to_string().contains("not a request"));
    assert_eq!(worker.ask(run(KEY), "Ok")["result"]["output"], CIPHERTEXT);
    worker.abandon();
}

#[test]
fn a_file_is_whole_or_absent() {
    let folder = Folder::new();
    folder.write("short", hex::decode(PLAINTEXT).unwrap());
    let long = std::fs::File::create(folder.0.path().join("long")).unwrap();
    long.set_len(24 << 26).unwrap();
    let mut worker = Worker::start(&folder);
    assert_eq!(worker.ask(encrypt("short"), "Ok")["result"]["bytes"], 24);
    let count = || std::fs::read_dir(&folder.0).unwrap().count();
    let files = count();
    worker.ask(encrypt("long"), "so_far");
    worker.abandon();
    assert_eq!((count(), hex::encode(folder.read("out"))), (files, CIPHERTEXT.into()));
}

#[test]
fn closing_its_input_ends_an_endless_run() {
    let mut worker = Worker::start(&Folder::new());
    let sources = json!({ "paths": ["a.S"], "defines": [] });
    let target = json!({
        "program": { "files": { "sources": sources, "entry": "f", "args": [] } },
        "files": [{ "name": "a.S", "content": { "text": ".thumb\nf: b f\n" } }],
        "max_instructions": 1u64 << 50,
    });
    let run = simulate(json!({ "type": "run", "target": target, "profile": false }));
    worker.ask(run, "instructions");
    worker.abandon();
}
