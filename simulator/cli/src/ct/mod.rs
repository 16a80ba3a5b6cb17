//! The `ct` command: one verdict, or a table of them.

mod build_folders;
mod sarif;
mod text;
mod uris;

use crate::commands::{Answer, print_verdict};
use crate::failure::Failure;
use crate::host::Terminal;
use crate::whole_file;
use slicescope_api::{self as api, ProgramSpec, Target, Verdict};
use std::io::Write;
use uris::Uris;

pub fn execute(
    targets: &[Target],
    declassify: &[String],
    sarif: Option<&str>,
    json: bool,
    out: &mut impl Write,
) -> Result<Answer, Failure> {
    let inputs = match &targets[0].program {
        ProgramSpec::Files(spec) => &spec.sources.paths[..],
        ProgramSpec::Catalog(_) => &[],
    };
    sarif.map(|path| whole_file::refuse_overwriting(path, inputs)).transpose()?;
    let results = api::ct_each(targets, declassify, &Terminal::new())?;
    if let Some(path) = sarif {
        let log = format!("{:#}\n", sarif::log(&results.cores, &Uris::new(inputs)));
        whole_file::write(path, log.as_bytes(), false)?;
    }
    match &results.cores[..] {
        [only] => print_verdict(only, json, out)?,
        _ => print_verdict(&results, json, out)?,
    }
    Ok(match results.verdict {
        Verdict::Clean => Answer::Yes,
        Verdict::Leak => Answer::No,
        Verdict::Inconclusive => Answer::Unknown,
    })
}
