//! A call to one function, as a request.

use crate::{Check, Error, Run};
use slicescope_api::{FilesSpec, ProgramSpec, Sources, Target};
use slicescope_native::Computer;
use std::path::Path;

/// One call to a function, on one core, with memory that has no wait states.
///
/// Each of [`out`](Call::out), [`secret`](Call::secret), [`public`](Call::public),
/// [`int`](Call::int) and [`secret_int`](Call::secret_int) passes the next parameter, as the C
/// calling convention says. Nothing is read or refused before [`run`](Call::run) or
/// [`check`](Call::check).
#[derive(Clone, Debug)]
#[must_use]
pub struct Call {
    spec: FilesSpec,
    core: String,
    declassify: Vec<String>,
}

fn text(path: impl AsRef<Path>) -> String {
    path.as_ref().to_string_lossy().into_owned()
}

impl Call {
    /// A call to the function `entry` in `file`, which is a `.S`, `.s`, `.o`, `.a` or `.elf` file.
    ///
    /// `core` is `cortex-m0plus`, `cortex-m3`, `cortex-m4`, `rv32i` or `e31`. Paths count from the
    /// current folder, which under `cargo test` is the package's.
    pub fn new(file: impl AsRef<Path>, entry: &str, core: &str) -> Call {
        let sources =
            Sources { paths: vec![text(file)], defines: Vec::new(), include_dirs: Vec::new() };
        let spec = FilesSpec { sources, entry: Some(entry.into()), args: Vec::new() };
        Call { spec, core: core.into(), declassify: Vec::new() }
    }

    /// Links one more file.
    pub fn link(mut self, file: impl AsRef<Path>) -> Call {
        self.spec.sources.paths.push(text(file));
        self
    }

    /// Defines a preprocessor macro, given as `NAME` or `NAME=VALUE`.
    pub fn define(mut self, definition: &str) -> Call {
        self.spec.sources.defines.push(definition.into());
        self
    }

    /// Looks in this folder too for included files.
    pub fn include_dir(mut self, folder: impl AsRef<Path>) -> Call {
        self.spec.sources.include_dirs.push(text(folder));
        self
    }

    /// Passes a pointer to this many zero bytes.
    pub fn out(self, size_bytes: usize) -> Call {
        self.arg(format!("out:{size_bytes}"))
    }

    /// Passes a pointer to a copy of `bytes`, which are secret.
    pub fn secret(self, bytes: &[u8]) -> Call {
        self.arg(format!("secret={}", hex::encode(bytes)))
    }

    /// Passes a pointer to a copy of `bytes`, which are public.
    pub fn public(self, bytes: &[u8]) -> Call {
        self.arg(format!("public={}", hex::encode(bytes)))
    }

    /// Passes a public value.
    pub fn int(self, value: u32) -> Call {
        self.arg(format!("int={value}"))
    }

    /// Passes a secret value.
    pub fn secret_int(self, value: u32) -> Call {
        self.arg(format!("secret-int={value}"))
    }

    /// Makes [`check`](Call::check) treat as public a function's result, a variable, or what a
    /// `FILE:LINE` decides, as `slicescope ct --declassify` does.
    pub fn declassify(mut self, name: &str) -> Call {
        self.declassify.push(name.into());
        self
    }

    /// Simulates the call once, from a cold start, as `slicescope run` does.
    ///
    /// # Errors
    ///
    /// If the files cannot be read or built, the core or the entry is unknown, or the function
    /// faults or has not returned after 50 million instructions.
    pub fn run(&self) -> Result<Run, Error> {
        slicescope_api::run(&self.target(), false, &Computer).map(Run::new).map_err(Error)
    }

    /// Checks the call for constant time, as `slicescope ct` does.
    ///
    /// # Errors
    ///
    /// If the files cannot be read or built, the core, the entry or a declassified name is unknown,
    /// or no parameter is secret. A fault or an endless loop is no error, and is never clean.
    pub fn check(&self) -> Result<Check, Error> {
        slicescope_api::ct(&self.target(), &self.declassify, &Computer)
            .map(Check::new)
            .map_err(Error)
    }

    fn arg(mut self, arg: String) -> Call {
        self.spec.args.push(arg);
        self
    }

    /// The engine is named, since another crate of the build may have turned Unicorn on.
    fn target(&self) -> Target {
        let program = ProgramSpec::Files(self.spec.clone());
        Target { core: Some(self.core.clone()), engine: Some("portable".into()), ..program.into() }
    }
}
