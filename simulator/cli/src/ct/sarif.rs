//! Constant-time verdicts as a SARIF 2.1.0 log, which code-scanning tools show beside the source.

use super::text::{cycle_difference, secret_bytes, what_happens};
use super::uris::Uris;
use serde_json::{Value, json};
use slicescope_api::{CodePlace, CtResult, DivergenceKind, Finding, printable};

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

const RULES: [(DivergenceKind, &str, &str); 3] = [
    (DivergenceKind::Branch, "secret-branch", "A secret decides a branch."),
    (DivergenceKind::Address, "secret-address", "A secret decides which memory is accessed."),
    (DivergenceKind::Latency, "secret-latency", "A secret decides how long an instruction takes."),
];

/// One run for each core.
pub(super) fn log(results: &[CtResult], uris: &Uris) -> Value {
    let runs: Vec<Value> = results.iter().map(|result| run(result, uris)).collect();
    json!({ "$schema": SCHEMA, "version": "2.1.0", "runs": runs })
}

fn run(result: &CtResult, uris: &Uris) -> Value {
    let rules =
        RULES.map(|(_, id, text)| json!({ "id": id, "shortDescription": { "text": text } }));
    let stopped = result
        .stopped
        .iter()
        .map(|error| json!({ "level": "error", "message": message(&error.message) }));
    let notes = result
        .subject
        .notes
        .iter()
        .map(|note| json!({ "level": "note", "message": message(note) }));
    let notifications: Vec<Value> = stopped.chain(notes).collect();
    json!({
        "tool": { "driver": { "name": "Slicescope", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
        "automationDetails": { "id": format!("slicescope-ct/{}/{}/", printable(&result.subject.entry), result.subject.core) },
        "invocations": [{ "executionSuccessful": result.stopped.is_none(), "toolExecutionNotifications": notifications }],
        "results": result.findings.iter().map(|finding| self::result(finding, &result.subject.program, uris)).collect::<Vec<_>>(),
        "properties": {
            "verdict": result.verdict,
            "core": result.subject.core,
            "declassified": result.declassified,
            "publicDecisions": result.public_decisions,
        },
    })
}

/// In a message, brackets would start a link and braces a placeholder.
fn message(text: &str) -> Value {
    let text = printable(text).replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]");
    json!({ "text": text.replace('{', "{{").replace('}', "}}") })
}

fn result(finding: &Finding, program: &str, uris: &Uris) -> Value {
    let rule = RULES.iter().position(|(kind, ..)| *kind == finding.kind).unwrap_or(0);
    let evidence = match &finding.witness {
        Some(witness) => format!("With the witness, {}.", cycle_difference(witness)),
        None => "No witness was found.".into(),
    };
    let text = format!(
        "Here {}. It depends on {}. {evidence}",
        what_happens(finding),
        secret_bytes(finding)
    );
    let located = |at: &CodePlace| json!({ "location": location(at, program, uris) });
    let here = std::iter::once(&finding.place);
    json!({
        "ruleId": RULES[rule].1,
        "ruleIndex": rule,
        "level": if finding.witness.is_some() { "error" } else { "warning" },
        "message": message(&text),
        "locations": [location(&finding.place, program, uris)],
        "occurrenceCount": finding.count,
        "stacks": [{ "frames": here.clone().chain(&finding.call_stack).map(located).collect::<Vec<_>>() }],
        "codeFlows": [{ "threadFlows": [{ "locations": finding.through.iter().chain(here).map(located).collect::<Vec<_>>() }] }],
        "properties": { "witness": finding.witness, "secretBytes": finding.secret_bytes },
    })
}

/// Without a source line, it is an address in the program's file.
fn location(at: &CodePlace, program: &str, uris: &Uris) -> Value {
    let mut physical = json!({
        "artifactLocation": { "uri": uris.of(at.file.as_deref().unwrap_or(program)) },
        "address": { "absoluteAddress": at.pc, "kind": "instruction" },
    });
    if let Some(line) = at.line.filter(|&line| line > 0) {
        physical["region"] = json!({ "startLine": line });
    }
    let functions: Vec<Value> = at
        .symbol
        .iter()
        .map(|name| json!({ "name": printable(name), "kind": "function" }))
        .collect();
    json!({ "physicalLocation": physical, "logicalLocations": functions, "message": message(&at.instruction) })
}
