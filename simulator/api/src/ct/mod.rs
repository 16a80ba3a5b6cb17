//! `ct`: the constant-time verdict on a program, with its findings put into words.

mod declassify;
mod decryption;
mod places;
mod replay;

use crate::job::{Job, Phase};
use crate::rows::LineFinder;
use crate::runner::{fault_error, limit_error, unplaced};
use crate::{CtResult, CtResults, DivergenceKind, Error, ErrorKind, Finding, Host, PublicDecision};
use crate::{SecretBytes, Target, Verdict};
use places::place;
use replay::Origin;
pub use replay::diff_witness;
use slicescope_analysis::ct::{self, Excused, Scenario, SecretPlace, Stop};
use slicescope_machine::{Decision, EngineKind, Plain, Portable};

/// Checks each target, which differ in their core.
pub fn ct_each(
    targets: &[Target],
    declassify: &[String],
    host: &dyn Host,
) -> Result<CtResults, Error> {
    let on_core = |target: &Target| {
        ct(target, declassify, host).map_err(|error| match &target.core {
            Some(core) if targets.len() > 1 && !error.message.contains(core) => {
                Error { message: format!("{}, on {core}", error.message), ..error }
            }
            _ => error,
        })
    };
    let cores: Vec<CtResult> = targets.iter().map(on_core).collect::<Result<_, _>>()?;
    let verdict = cores
        .iter()
        .map(|core| core.verdict)
        .max()
        .ok_or_else(|| Error::bad_input("no core is given"))?;
    Ok(CtResults {
        verdict,
        findings: cores.iter().flat_map(|core| core.findings.clone()).collect(),
        cores,
    })
}

/// Each of `declassify` is a symbol, or `FILE:LINE`.
pub fn ct(target: &Target, declassify: &[String], host: &dyn Host) -> Result<CtResult, Error> {
    let job = portable_job(target, host)?;
    decryption::check(&job, target, declassify, host)
        .unwrap_or_else(|| check(&job, target, declassify, host))
}

fn check(
    job: &Job,
    target: &Target,
    declassify: &[String],
    host: &dyn Host,
) -> Result<CtResult, Error> {
    let scenario = scenario(job)?;
    let releases = declassify
        .iter()
        .map(|name| declassify::resolve(job, name))
        .collect::<Result<Vec<_>, _>>()?;
    let report = ct::check(&scenario, &releases, job.seed, &|steps| host.progress(steps));
    let report = report.ok_or_else(|| Error::new(ErrorKind::Cancelled, "cancelled"))?;

    let mut subject = job.subject.clone();
    if !report.has_read_secret && report.stop.is_none() {
        subject.notes.push("the program never read a secret, so this verdict shows little: are the arguments in the right order?".into());
    }
    subject.notes.extend(report.overrun.iter().map(|&index| {
        let name = &job.secret_names()[index];
        format!("the program goes past the end of secret argument {name}, where nothing is secret: is its size right?")
    }));
    let secret_bytes = scenario.secret().len();
    let witnesses = report.findings.iter().filter(|finding| finding.witness.is_some()).count();
    if witnesses == ct::max_witnesses(secret_bytes) && witnesses < report.findings.len() {
        subject.notes.push(format!(
            "with a secret this long, the search ends at witness {witnesses}; a shorter one gets more"
        ));
    }
    let declassified = declassify.iter().zip(&releases).zip(&report.release_uses);
    let (mut lines, names) = (LineFinder::new(job.program.image()), job.secret_names());
    let explain = |(index, finding)| {
        explain(job, Origin { target, declassify, index }, (&scenario, &names), &mut lines, finding)
    };
    Ok(CtResult {
        verdict: match report.verdict() {
            ct::Verdict::Clean => Verdict::Clean,
            ct::Verdict::Inconclusive => Verdict::Inconclusive,
            ct::Verdict::Leak => Verdict::Leak,
        },
        subject,
        findings: report.findings.iter().enumerate().map(explain).collect(),
        declassified: declassified
            .map(|((name, release), &count)| declassify::describe(job, name, release, count))
            .collect(),
        public_decisions: report
            .excused
            .iter()
            .map(|excused| public_decision(job, excused))
            .collect(),
        stopped: report.stop.map(|stop| match stop {
            Stop::Fault(fault) => fault_error(job, &fault),
            Stop::Limit { pc, in_setup } => {
                limit_error(job, if in_setup { Phase::Setup } else { Phase::Main }, pc)
            }
        }),
        instructions: report.steps,
        secret_bytes: secret_bytes as u32,
    })
}

fn portable_job(target: &Target, host: &dyn Host) -> Result<Job, Error> {
    if target.warm == Some(true) {
        return Err(
            Error::bad_input("ct takes no --warm").with_hint("a verdict holds warm and cold alike")
        );
    }
    let engine = target.engine.clone().or(Some(EngineKind::Portable.name().into()));
    let job = Job::for_checking(&Target { engine, ..target.clone() }, host)?;
    if job.engine != EngineKind::Portable {
        return Err(Error::bad_input("only the portable engine can follow secrets")
            .with_hint("leave out --engine"));
    }
    Ok(job)
}

pub(crate) fn scenario(job: &Job) -> Result<Scenario, Error> {
    let secrets: Vec<ct::Secret> = job.secrets().into_iter().map(|(_, secret)| secret).collect();
    if secrets.iter().all(|secret| secret.bytes.is_empty()) {
        return Err(Error::bad_input("no argument is secret, so \"clean\" would mean nothing")
            .with_hint("mark what is with --arg secret:N, secret=HEX or secret-int=V"));
    }
    scenario_with(job, secrets)
}

pub(crate) fn scenario_with(job: &Job, secrets: Vec<ct::Secret>) -> Result<Scenario, Error> {
    let (mut start, mut publics) = (Portable::new(&job.program, Plain), Vec::new());
    for (address, bytes) in job.buffers() {
        start.write(address, bytes).map_err(unplaced)?;
        if secrets.iter().all(|secret| secret.place != SecretPlace::Buffer(address)) {
            publics.push(bytes.to_vec());
        }
    }
    let mut calls: Vec<_> = job.calls_of(Phase::Setup).collect();
    let setup_calls = calls.len();
    calls.extend(job.calls_of(Phase::Main));
    let (max_call_steps, max_phase_steps) = match job.max_instructions {
        Some(limit) => (u64::MAX, limit),
        None => (job.default_call_limit(), u64::MAX),
    };
    Ok(Scenario { start, calls, setup_calls, secrets, publics, max_call_steps, max_phase_steps })
}

fn kind(decision: Decision) -> DivergenceKind {
    match decision {
        Decision::Branch => DivergenceKind::Branch,
        Decision::Address => DivergenceKind::Address,
        Decision::Latency => DivergenceKind::Latency,
    }
}

/// `names` are those of the scenario's secrets.
fn explain(
    job: &Job,
    origin: Origin,
    (scenario, names): (&Scenario, &[String]),
    lines: &mut LineFinder,
    finding: &ct::Finding,
) -> Finding {
    let places = |pcs: &[u32]| pcs.iter().map(|&pc| place(job, pc)).collect();
    let mut secret_bytes: Vec<SecretBytes> = Vec::new();
    for (input, (_, part)) in names.iter().zip(scenario.parts()) {
        for bytes in finding.bytes.iter().filter(|bytes| part.contains(&bytes.start)) {
            let [first, last] = [bytes.start, bytes.end - 1].map(|at| (at - part.start) as u32);
            match secret_bytes.last_mut() {
                Some(run) if run.input == *input && run.last + 1 == first => run.last = last,
                _ => secret_bytes.push(SecretBytes { input: input.clone(), first, last }),
            }
        }
    }
    let way = finding.way.strip_suffix(&[finding.site.pc]).unwrap_or(&finding.way);
    Finding {
        kind: kind(finding.site.decision),
        core: job.subject.core.clone(),
        place: place(job, finding.site.pc),
        source: lines.behind(finding.site.pc),
        count: finding.count,
        in_setup: finding.in_setup,
        call_stack: places(&finding.call_stack),
        secret_bytes,
        through: places(way),
        witness: finding
            .witness
            .as_ref()
            .map(|witness| replay::describe(job, origin, scenario, witness)),
    }
}

fn public_decision(job: &Job, Excused { site, outcomes }: &Excused) -> PublicDecision {
    let unchecked = match (outcomes, site.decision) {
        (Some([0, _]), Decision::Branch) => Some("taking the branch"),
        (Some([_, 0]), Decision::Branch) => Some("falling through"),
        (Some([0, _]), _) => Some("executing it"),
        (Some([_, 0]), _) => Some("skipping it"),
        (Some(_), _) => None,
        (None, Decision::Branch) => Some("other targets"),
        (None, Decision::Address) => Some("other addresses"),
        (None, Decision::Latency) => Some("other operands"),
    };
    PublicDecision {
        kind: kind(site.decision),
        place: place(job, site.pc),
        taken: outcomes.map(|[taken, _]| taken),
        not_taken: outcomes.map(|[_, not_taken]| not_taken),
        unchecked: unchecked.map(String::from),
    }
}
