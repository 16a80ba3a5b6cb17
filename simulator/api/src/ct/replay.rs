//! A witness as its two sets of inputs, and the `diff` command that replays it.

use crate::job::Job;
use crate::{DiffResult, Error, Host, ProgramSpec, Target, Witness, shell};
use slicescope_analysis::ct::{self, Scenario, SecretPlace};

/// A command that would be longer with the secrets in it names the witness instead.
const MAX_SPELT_OUT_BYTES: usize = 2000;

/// The check that a witness comes from.
#[derive(Clone, Copy)]
pub(super) struct Origin<'a> {
    pub target: &'a Target,
    pub declassify: &'a [String],
    /// Its finding's place among the findings.
    pub index: usize,
}

/// `diff` on the two secrets that `ct` gives as the witness of its finding number `index`.
pub fn diff_witness(
    target: &Target,
    declassify: &[String],
    index: usize,
    host: &dyn Host,
) -> Result<DiffResult, Error> {
    let checked = Target { engine: None, warm: None, ..target.clone() };
    let findings = super::ct(&checked, declassify, host)?.findings;
    let refuse = |why: String| {
        Error::bad_input(format!("--witness {index}: {why}")).with_hint(
            "give the program and the flags that ct had; a change to either changes the findings",
        )
    };
    let finding = findings.get(index).ok_or_else(|| {
        refuse(format!("findings count from 0, and ct has {} here", findings.len()))
    })?;
    let witness = finding.witness.as_ref().ok_or_else(|| refuse("that finding has none".into()))?;
    let [first, second] = &witness.secrets;
    crate::diff(&Target { secrets: Some(first.clone()), ..target.clone() }, second, host)
}

pub(super) fn describe(
    job: &Job,
    origin: Origin,
    scenario: &Scenario,
    witness: &ct::Witness,
) -> Witness {
    let names = job.secret_names();
    let [first, second] = witness.secrets.each_ref().map(|secret| {
        let in_hex = |(place, part): (SecretPlace, std::ops::Range<usize>)| match place {
            SecretPlace::Buffer(_) => hex::encode(&secret[part]),
            SecretPlace::Argument(_) => {
                hex::encode(Vec::from_iter(secret[part].iter().rev().copied()))
            }
        };
        names.iter().cloned().zip(scenario.parts().map(in_hex)).collect::<Vec<(String, String)>>()
    });
    let settings = |inputs: &[(String, String)]| {
        inputs.iter().map(|(name, hex)| format!("{name}={hex}")).collect::<Vec<_>>()
    };
    let mut words = first_run(job, origin.target, &first);
    words.extend(settings(&second).iter().flat_map(|setting| flag("other", setting)));
    let mut command = shell::command(&words);
    // No flag stands for `secrets`, so a check that began from them cannot be repeated.
    if command.len() > MAX_SPELT_OUT_BYTES && origin.target.secrets.is_none() {
        let mut words = first_run(job, origin.target, &[]);
        words.extend(origin.declassify.iter().flat_map(|name| flag("declassify", name)));
        words.extend(flag("witness", &origin.index));
        command = shell::command(&words);
    }
    let [a, b] = witness.cycles;
    Witness {
        secrets: [settings(&first), settings(&second)],
        pc: witness.pc,
        step: witness.step,
        in_setup: witness.in_setup,
        step_cycles: witness.step_cycles,
        cycles: witness.cycles,
        cycle_difference: a.zip(b).map(|(a, b)| b as i64 - a as i64),
        command,
    }
}

fn flag(name: &str, value: &dyn std::fmt::Display) -> Vec<String> {
    match value.to_string() {
        value if value.starts_with('-') => vec![format!("--{name}={value}")],
        value => vec![format!("--{name}"), value],
    }
}

/// The command as it was given, with any `secrets` spelt out. The seed draws the same other inputs.
fn first_run(job: &Job, target: &Target, secrets: &[(String, String)]) -> Vec<String> {
    let mut words: Vec<String> = ["slicescope", "diff"].map(String::from).into();
    match &target.program {
        ProgramSpec::Catalog(spec) => {
            words.push(job.subject.program.clone());
            words.extend((spec.decrypt == Some(true)).then(|| "--decrypt".into()));
            words.extend(secrets.iter().flat_map(|(name, hex)| flag(name, hex)));
            if secrets.is_empty() {
                words.extend(spec.key.iter().flat_map(|key| flag("key", key)));
                words.extend(spec.input.iter().flat_map(|input| flag("input", input)));
                words.extend(spec.size.iter().flat_map(|size| flag("size", size)));
            }
            let tag = job.message().and_then(|message| message.tag.as_ref()).map(hex::encode);
            for (name, given) in [("iv", &spec.iv), ("aad", &spec.aad), ("tag", &tag)] {
                words.extend(given.iter().flat_map(|text| flag(name, text)));
            }
        }
        ProgramSpec::Files(spec) => {
            let sources = &spec.sources;
            words.extend(sources.paths.iter().map(|path| shell::operand(path)));
            words.extend(sources.defines.iter().flat_map(|define| flag("define", define)));
            words
                .extend(sources.include_dirs.iter().flat_map(|folder| flag("include-dir", folder)));
            words.extend(flag("entry", &job.subject.entry));
            for (index, given) in spec.args.iter().enumerate() {
                let arg = match secrets.iter().find(|(name, _)| *name == index.to_string()) {
                    Some((_, hex)) if given.starts_with("secret-int") => {
                        format!("secret-int=0x{hex}")
                    }
                    Some((_, hex)) => format!("secret={hex}"),
                    None => given.clone(),
                };
                words.extend(flag("arg", &arg));
            }
        }
    }
    words.extend(flag("core", &job.subject.core));
    words.extend(job.subject.board.iter().flat_map(|board| flag("board", board)));
    words.extend(target.seed.iter().flat_map(|seed| flag("seed", seed)));
    words.extend(target.max_instructions.iter().flat_map(|limit| flag("max-instructions", limit)));
    words
}
