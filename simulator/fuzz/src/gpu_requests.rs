//! Requests to one `GpuSession`, as JSON, one a line, all on the CPU back end.
//!
//! A line that is no request is the data of a `piece`.

use crate::host::MemoryHost;
use pollster::block_on;
use slicescope_api::{CryptSpec, GpuRequest, GpuResponse, GpuSession, SearchSpec};

/// Launches from here to the limit are only slower.
const SLOW_GRIDS: std::ops::RangeInclusive<u32> = 3..=1 << 17;

/// Each step of a search may be twice as long as the last.
const MAX_REQUESTS: usize = 8;

pub fn run(bytes: &[u8]) -> bool {
    let (mut session, host) = (GpuSession::default(), MemoryHost::new(&[("key.bin", &[7; 16])]));
    let mut ask = |request, piece: &mut [u8]| block_on(session.handle(request, piece, &host));
    // Of the file under way: how it was started, and its pieces before and after.
    let mut file: Option<(CryptSpec, Vec<u8>, Vec<u8>)> = None;
    let mut answered = false;
    for line in bytes.split(|&byte| byte == b'\n').take(MAX_REQUESTS) {
        let request = serde_json::from_slice(line).unwrap_or(GpuRequest::Piece);
        let (Some(request), mut piece) = (bounded(request), line.to_vec()) else { continue };
        let outcome = ask(request.clone(), &mut piece);
        serde_json::to_string(&outcome).unwrap();
        answered |= outcome.inspect(check).is_ok_and(|_| {
            match (request, &mut file) {
                (GpuRequest::Crypt { spec, .. }, _) => file = Some((spec, vec![], vec![])),
                (GpuRequest::Piece, Some((_, before, after))) => {
                    before.extend(line);
                    after.extend(piece);
                }
                _ => {}
            }
            true
        });
    }
    // However it was cut into pieces, the file comes back in one.
    if let Some((spec, before, mut after)) = file {
        let spec = CryptSpec { decrypt: !spec.decrypt, ..spec };
        ask(GpuRequest::Crypt { spec, bytes: after.len() as u64 }, &mut []).unwrap();
        ask(GpuRequest::Piece, &mut after).unwrap();
        assert_eq!(after, before);
    }
    answered
}

/// None for what would open a GPU, or take seconds whatever its fields.
fn bounded(mut request: GpuRequest) -> Option<GpuRequest> {
    if let GpuRequest::Launch { blocks_per_grid, .. } = &mut request
        && SLOW_GRIDS.contains(blocks_per_grid)
    {
        *blocks_per_grid = 1;
    }
    match &mut request {
        GpuRequest::Devices | GpuRequest::Conform { .. } => return None,
        GpuRequest::Sweep { on, .. }
        | GpuRequest::Launch { on, .. }
        | GpuRequest::Search { spec: SearchSpec { on, .. }, .. }
        | GpuRequest::Crypt { spec: CryptSpec { on, .. }, .. }
        | GpuRequest::Counter { on, .. }
        | GpuRequest::Plant { on, .. } => on.backend = Some("cpu".into()),
        _ => {}
    }
    Some(request)
}

fn check(response: &GpuResponse) {
    match response {
        GpuResponse::Search(progress) | GpuResponse::SearchOn(progress) => {
            assert!(progress.result.tried <= progress.result.total);
        }
        GpuResponse::Counter(view) => assert!(view.matches),
        GpuResponse::Plant(launch) => assert!(launch.found.contains(&launch.planted)),
        _ => {}
    }
}
