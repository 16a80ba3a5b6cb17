//! How commands end when a pipe closes, a file cannot be written, or Ctrl-C comes.

use crate::encrypt::{CTR, names};
use crate::*;
use libc::{SIGINT, SIGTERM};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Stdio};

const LEAK: &str = "leaks_thumb.S --entry by_address --arg secret:4 --arg public:256";
const SEARCH: &str = "search present-80 --plaintext 0000000000000000 --ciphertext e72c46c0f5945049 \
                      --key ffffffffffffffffffff --mask 000000000000000000ff --backend cpu";
const ENDLESS: &str = "--core e31 --entry f --arg secret:4 --max-instructions 99999999999999";

fn closed_pipe() -> io::PipeWriter {
    io::pipe().unwrap().1
}

/// Commands, and the exit code of each when all goes well.
fn commands() -> Vec<(String, i32)> {
    let plain = ["--help", "--version", "list", "devices", "completions zsh", "run speedy-5-192"];
    let mut lines = Vec::from(plain.map(|line| (line.to_owned(), 0)));
    lines.extend([
        (format!("trace {LEAK}"), 0),
        ("trace speedy-5-192 --board arduino-due --csv".into(), 0),
        (format!("diff {LEAK}"), 1),
        (format!("ct {LEAK}"), 1),
        ("asm leaks_thumb.S -o out.elf".into(), 0),
        ("bench present".into(), 0),
        (format!("encrypt gift-64 leaks_thumb.S out {CTR}"), 0),
        (SEARCH.into(), 0),
        (SEARCH.replace("e72c", "e72d"), 1),
        ("run missing.S".into(), 2),
        ("run --fast".into(), 2),
    ]);
    lines
}

#[test]
fn a_closed_stdout_or_stderr_leaves_the_exit_code_as_it_is() {
    let folder = Folder::new();
    for (line, code) in commands() {
        let outcome = Outcome::of(folder.command(SLICESCOPE, &line).stdout(closed_pipe()));
        let is_quiet = code == 2 || !outcome.stderr.contains("error");
        assert!(outcome.code == code && is_quiet, "{line}: {}", outcome.stderr);
        let json = if line.contains("--csv") { "" } else { "--json" };
        let mut both = folder.command(SLICESCOPE, &format!("{line} {json}"));
        both.stdout(closed_pipe()).stderr(closed_pipe());
        assert_eq!(Outcome::of(&mut both).code, code, "{line}");
    }
    let mut gdb = folder.command(SLICESCOPE, &format!("gdb {LEAK} --port 0"));
    assert_eq!(Outcome::of(gdb.stdout(closed_pipe())).code, 0);
}

#[test]
fn ciphertext_that_nobody_takes_is_an_error() {
    let (folder, line) = (Folder::new(), format!("encrypt gift-64 leaks_thumb.S - {CTR}"));
    // More than a pipe holds.
    folder.write("leaks_thumb.S", vec![0; 1 << 21]);
    let outcome = Outcome::of(folder.command(SLICESCOPE, &line).stdout(closed_pipe()));
    assert!(outcome.code == 2 && outcome.stderr.contains("cannot write -"), "{}", outcome.stderr);
}

/// Each writes `name`.
fn writers(name: &str) -> [String; 4] {
    [
        format!("asm leaks_thumb.S -o {name}"),
        format!("ct {LEAK} --sarif {name}"),
        format!("encrypt gift-64 leaks_thumb.S {name} {CTR}"),
        format!("{SEARCH} --checkpoint {name}"),
    ]
}

#[test]
fn a_read_only_folder_is_named_and_left_as_it_was() {
    const NOBODY: u32 = 65534;
    let folder = Folder::new();
    let (before, path) = (names(&folder), folder.0.path());
    let set_mode = |mode| fs::set_permissions(path, PermissionsExt::from_mode(mode)).unwrap();
    let unprivileged = |line: &str| {
        let mut command = folder.command(SLICESCOPE, line);
        if path.metadata().unwrap().uid() == 0 {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    };
    set_mode(0o555);
    let can_start = unprivileged("asm leaks_thumb.S -o x.hex").output().is_ok();
    let outcomes =
        can_start.then(|| writers("new.elf").map(|line| Outcome::of(&mut unprivileged(&line))));
    set_mode(0o700);
    let Some(outcomes) = outcomes else {
        return eprintln!("skipped: only root can reach the binary, and root may write anywhere");
    };
    for Outcome { code, stderr, .. } in outcomes {
        assert_eq!(
            (code, &*stderr),
            (2, "error: cannot write new.elf: Permission denied (os error 13)\n")
        );
    }
    assert_eq!(names(&folder), before);
}

/// A limit on the size of files stands in for the disk.
#[test]
fn a_full_disk_leaves_the_old_file() {
    let folder = Folder::new();
    folder.write("old.elf", "\n");
    let limited = |line: &str| {
        let script = format!("ulimit -f 0; exec \"$0\" {line}");
        Outcome::of(folder.command("sh", "-c").args([&script, SLICESCOPE]))
    };
    let before = names(&folder);
    for line in writers("old.elf") {
        let Outcome { code, stderr, .. } = limited(&line);
        assert!(code == 2 && stderr.contains("cannot write old.elf"), "{line}: {stderr}");
        assert!(folder.read("old.elf") == b"\n" && names(&folder) == before, "{line}");
    }
    let Outcome { code, stderr, .. } = limited(&format!("trace {LEAK} > old.elf"));
    assert!(code == 2 && stderr.contains("cannot write the output"), "{stderr}");
}

/// As a terminal's shell starts it, even if these tests run in the background and ignore Ctrl-C.
#[allow(unsafe_code)]
fn start(command: &mut Command) -> Child {
    // SAFETY: `signal` may be called between fork and exec.
    unsafe {
        command.pre_exec(|| {
            libc::signal(SIGINT, libc::SIG_DFL);
            Ok(())
        })
    };
    command.spawn().unwrap()
}

fn send(folder: &Folder, signal: i32, child: &Child) {
    folder.tool(&format!("sh -c kill~-{signal}~{}", child.id()));
}

#[test]
fn ctrl_c_ends_a_simulation_and_it_writes_nothing() {
    let folder = Folder::new();
    folder.tool("mkfifo spin.s");
    let before = names(&folder);
    let on = |engine| ["run", "diff"].map(|command| format!("{command} --engine {engine}"));
    for command in ENGINES.iter().flat_map(on).chain(["ct --sarif out".into()]) {
        let mut child =
            start(&mut folder.command(SLICESCOPE, &format!("{command} spin.s {ENDLESS}")));
        // This waits until the command reads its program.
        folder.write("spin.s", "f: j f\n");
        send(&folder, SIGINT, &child);
        assert_eq!(child.wait().unwrap().signal(), Some(SIGINT), "{command}");
    }
    let mut gdb = folder.command(SLICESCOPE, &format!("gdb {LEAK} --port 0 --json"));
    let mut child = start(gdb.stdout(Stdio::piped()));
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    send(&folder, SIGINT, &child);
    assert_eq!((child.wait().unwrap().signal(), names(&folder)), (Some(SIGINT), before));
}

#[test]
fn an_interrupted_trace_has_whole_rows_and_is_not_taken_for_a_whole_trace() {
    let folder = Folder::new();
    folder.write("spin.s", "f: j f\n");
    for (engine, signal) in ENGINES.iter().flat_map(|engine| [(engine, SIGINT), (engine, SIGTERM)])
    {
        let file = File::create(folder.0.path().join("cut")).unwrap();
        let line = format!("trace spin.s {ENDLESS} --engine {engine} --json");
        let mut child = start(folder.command(SLICESCOPE, &line).stdout(file.try_clone().unwrap()));
        while file.metadata().unwrap().len() == 0 && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        send(&folder, signal, &child);
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert!(folder.read("cut").ends_with(b"\"line\":1}\n"));
        folder.refuses("diff cut cut", 2, "the trace is cut short");
    }
}

/// `timeout` signals the command and then its whole group.
#[test]
fn two_signals_at_once_leave_no_hidden_file() {
    let folder = Folder::new();
    let (before, line) = (names(&folder), format!("encrypt gift-64 - out {CTR} --backend cpu"));
    let mut child =
        start(folder.command(SLICESCOPE, &line).stdin(Stdio::piped()).stderr(Stdio::null()));
    // More than a pipe holds, so once this returns the hidden file is there.
    let mut pipe = child.stdin.take().unwrap();
    pipe.write_all(&vec![0; 1 << 21]).unwrap();
    let id = child.id();
    folder.tool(&format!("sh -c kill~-STOP~{id};kill~-INT~{id};kill~-TERM~{id};kill~-CONT~{id}"));
    assert_eq!((child.wait().unwrap().code(), names(&folder)), (Some(3), before));
}

#[test]
fn ctrl_c_ends_encryption_into_a_pipe_that_is_not_read() {
    let folder = Folder::new();
    folder.write("in", vec![0; 1 << 21]);
    let mut command = folder.command(SLICESCOPE, &format!("encrypt gift-64 in - {CTR}"));
    let mut child = start(command.stdout(Stdio::piped()));
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    send(&folder, SIGINT, &child);
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn saved_traces_may_come_from_a_writer_that_opens_both_pipes_first() {
    let folder = Folder::new();
    folder.tool("mkfifo a b");
    let mut tee = folder.command("sh", "-c tee~a~b<branch-v1.jsonl");
    let mut writer = tee.stdout(Stdio::null()).spawn().unwrap();
    assert_eq!(folder.run("diff a b").code, 0);
    writer.wait().unwrap();
}
