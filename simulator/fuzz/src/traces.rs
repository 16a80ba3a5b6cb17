//! Two saved traces, parted by a form feed. Without one, the second is the sample of format 1.

use crate::FORM_FEED;
use crate::host::MemoryHost;
use slicescope_api::diff_saved;

const SAMPLE: &[u8] = include_bytes!("../../../fixtures/traces/branch-v1.jsonl");

pub fn run(bytes: &[u8]) -> bool {
    let mut parts = bytes.splitn(2, |&byte| byte == FORM_FEED);
    let files = [("a", parts.next().unwrap_or_default()), ("b", parts.next().unwrap_or(SAMPLE))];
    let host = MemoryHost::new(&files);
    match diff_saved(["a", "a"], &host) {
        Ok(result) => assert!(result.equal, "a trace differs from itself"),
        Err(error) => assert!(error.place.line.is_some(), "{error}"),
    }
    let [forth, back] = [["a", "b"], ["b", "a"]].map(|paths| {
        let result = diff_saved(paths, &host).ok()?;
        assert_eq!(result.equal, result.region_count == 0);
        Some((result.equal, result.equal_steps))
    });
    assert_eq!(forth, back, "the order of the traces matters");
    forth.is_some()
}
