//! Requests to one `Session`, as JSON, one a line.

use crate::host::{Impatient, MemoryHost};
use pollster::block_on;
use slicescope_api::{BenchSpec, ProgramSpec, Request, Response, Session, Target};

/// Enough for each lesson.
const MAX_INSTRUCTIONS: u64 = 20_000;

/// Sizes from here to the limit are only slower.
const SLOW_SIZES: std::ops::RangeInclusive<u64> = 1024..=16 << 20;

const FILES: [(&str, &[u8]); 5] = [
    ("leaks.S", include_bytes!("../../../fixtures/programs/leaks_thumb.S")),
    ("regions.S", include_bytes!("../../../fixtures/programs/regions_rv32i.S")),
    ("tally.S", include_bytes!("../../../fixtures/programs/tally_thumb.S")),
    ("sbox.elf", include_bytes!("../../../fixtures/ct/elf/sbox-m4.elf")),
    ("key.bin", b"sixteen bytes..."),
];

pub fn run(bytes: &[u8]) -> bool {
    let (mut session, host) = (Session::default(), MemoryHost::new(&FILES));
    let requests = bytes.split(|&byte| byte == b'\n').flat_map(serde_json::from_slice::<Request>);
    let answered = |request: Request| {
        let outcome = match bounded(request) {
            Request::Bench(spec) if measures_this_machine(&spec) => return false,
            request @ Request::Bench(_) => block_on(session.handle(request, &Impatient)),
            request => block_on(session.handle(request, &host)),
        };
        serde_json::to_string(&outcome).unwrap();
        outcome.inspect(check).inspect_err(|error| assert!(!error.message.is_empty())).is_ok()
    };
    requests.map(answered).filter(|&answered| answered).count() > 0
}

fn measures_this_machine(BenchSpec { suites, host, .. }: &BenchSpec) -> bool {
    *host
        || suites.is_empty()
        || suites.iter().any(|suite| !["speedy", "present"].contains(&&**suite))
}

fn bounded(mut request: Request) -> Request {
    if let Request::Run { target, .. }
    | Request::Ct { target, .. }
    | Request::Open { target, .. }
    | Request::Compare { target, .. } = &mut request
    {
        let Target { max_instructions, program, .. } = target;
        *max_instructions = Some(max_instructions.unwrap_or(u64::MAX).min(MAX_INSTRUCTIONS));
        if let ProgramSpec::Catalog(spec) = program {
            spec.size = spec
                .size
                .map(|size| size % if SLOW_SIZES.contains(&size) { 1024 } else { u64::MAX });
        }
    }
    request
}

/// The parts of an answer add up, and its indices lead somewhere.
fn check(response: &Response) {
    match response {
        Response::Open(opened) => {
            let by_function: u64 = opened.functions.iter().map(|function| function.cycles).sum();
            let by_reason: u64 = opened.reasons.iter().map(|reason| reason.cycles).sum();
            assert_eq!([by_function, by_reason], [opened.cycles; 2]);
            assert!(opened.timeline.iter().all(|part| part.function < opened.functions.len()));
            assert_eq!(opened.timeline.last().map_or(0, |part| part.end_step), opened.steps);
        }
        Response::Seek(view) => {
            for bits in view.bits.iter() {
                let mut cells = bits.moves.iter().flat_map(|moved| [moved.from, moved.to]);
                assert!(cells.all(|cell| cell.row < bits.rows.len() && cell.bit < 32));
            }
        }
        Response::Compare(comparison) => {
            assert!(comparison.setup_rows <= comparison.rows);
            let mut regions = comparison.region_rows.iter().flatten();
            assert!(regions.all(|rows| rows.first + rows.count <= comparison.rows));
        }
        Response::Aligned(rows) => {
            assert!(rows.windows(2).all(|pair| pair[0].row + 1 == pair[1].row));
        }
        _ => {}
    }
}
