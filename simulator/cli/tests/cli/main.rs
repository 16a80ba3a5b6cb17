//! The `slicescope` binary, as a user or a script drives it.

mod aes;
mod bad_input;
mod bench;
mod boards;
mod commands;
mod compiled;
mod completions;
mod ct;
mod ct_cases;
mod cuda;
mod diff;
mod diff_regions;
#[cfg(target_os = "linux")]
mod elf_file;
mod encodings;
mod encrypt;
#[cfg(unix)]
mod endings;
mod gdb;
mod library;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(unix)]
mod odd_names;
mod search;
mod trace_formats;
mod worker;

use serde_json::Value;
use std::path::Path;
use std::process::Command;

const SLICESCOPE: &str = env!("CARGO_BIN_EXE_slicescope");

/// The test vector of SPEEDY's designers.
const KEY: &str = "764c4f6254e1bff208e95862428faed01584f4207a7e8477";
const PLAINTEXT: &str = "a13a632451070e4382a27f26a40682f3fe9ff68028d24fdb";
const CIPHERTEXT: &str = "ed3d0ea11c427bd32570df41c6fd66ebbf4916e760ed0943";

const ENGINES: &[&str] =
    if cfg!(feature = "unicorn") { &["unicorn", "portable"] } else { &["portable"] };

/// A scratch folder with copies of the fixtures, in which commands run.
struct Folder(tempfile::TempDir);

struct Outcome {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Outcome {
    fn of(command: &mut Command) -> Outcome {
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { code: output.status.code().unwrap(), stdout, stderr }
    }
}

/// Whether all of `programs` can be run. If not, the test is skipped, unless oracles are required.
fn are_installed(programs: &[&str]) -> bool {
    let missing =
        programs.iter().find(|name| Command::new(name).arg("--version").output().is_err());
    missing.inspect(|name| skip_for_want_of(name)).is_none()
}

fn skip_for_want_of(missing: &str) {
    let required = std::env::var("SLICESCOPE_REQUIRE_ORACLES").is_ok_and(|value| value == "1");
    assert!(!required, "{missing} is missing");
    eprintln!("skipped: {missing} is missing");
}

impl Folder {
    fn new() -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures");
        for kind in ["c", "programs", "traces"] {
            for file in std::fs::read_dir(fixtures.join(kind)).unwrap().flatten() {
                std::fs::copy(file.path(), folder.0.path().join(file.file_name())).unwrap();
            }
        }
        folder
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }

    /// Spaces separate the arguments, and `~` stands for a space within one.
    fn command(&self, program: &str, line: &str) -> Command {
        let mut command = Command::new(program);
        command.args(line.split_whitespace().map(|word| word.replace('~', " ")));
        command.current_dir(self.0.path());
        command
    }

    fn run(&self, line: &str) -> Outcome {
        Outcome::of(&mut self.command(SLICESCOPE, line))
    }

    /// Runs another program, which must succeed, and gives its output.
    #[track_caller]
    fn tool(&self, line: &str) -> String {
        let (program, arguments) = line.split_once(' ').unwrap();
        let outcome = Outcome::of(&mut self.command(program, arguments));
        assert_eq!(outcome.code, 0, "{line}: {}", outcome.stderr);
        outcome.stdout
    }

    #[track_caller]
    fn json(&self, line: &str, code: i32) -> Value {
        let outcome = self.run(&format!("{line} --json"));
        assert_eq!(outcome.code, code, "{line}: {}", outcome.stderr);
        serde_json::from_str(&outcome.stdout).unwrap()
    }

    /// The command must fail with `code`, and say `words` both on stderr and in its JSON.
    #[track_caller]
    fn refuses(&self, line: &str, code: i32, words: &str) {
        let outcome = self.run(line);
        assert_eq!((outcome.code, &*outcome.stdout), (code, ""), "{line}: {}", outcome.stderr);
        assert!(outcome.stderr.contains(words), "{line}: {}", outcome.stderr);
        let json = self.json(line, code);
        assert!(json["error"]["message"].as_str().unwrap().contains(words), "{line}: {json}");
    }
}
