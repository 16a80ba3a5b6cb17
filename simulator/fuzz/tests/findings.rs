//! The right answers to the inputs that once broke a target.

use pollster::block_on;
use serde_json::{Value, json};
use slicescope_api::{Error, GpuResponse, GpuSession, NoHost};

fn ask(session: &mut GpuSession, request: Value, piece: &mut [u8]) -> Result<GpuResponse, Error> {
    block_on(session.handle(serde_json::from_value(request).unwrap(), piece, &NoHost))
}

#[test]
fn a_checkpoint_cannot_count_a_key_twice() {
    let early = include_str!("../../../fixtures/fuzz/checkpoints/key-counted-twice");
    let finished = early.replace("551615", "551616");
    let key = "ff".repeat(10);
    let repeated = finished.replace(&format!("\"{key}\""), &format!("\"{key}\",\"{key}\""));
    let spec = json!({
        "cipher": "present-80", "plaintexts": ["0000000000000000"], "ciphertexts": ["e72c46c0f5945049"],
        "key": key, "mask": "0000ffffffffffffffff", "all": true, "on": { "backend": "cpu" },
    });
    let resume = |text: &str| {
        let request = json!({ "type": "search", "spec": spec, "checkpoint": text });
        ask(&mut GpuSession::default(), request, &mut [])
    };
    for text in [early, &repeated] {
        assert!(resume(text).unwrap_err().message.contains("its keys are repeated"));
    }
    let Ok(GpuResponse::Search(progress)) = resume(&finished) else { panic!("it is refused") };
    assert_eq!(progress.result.keys, [key]);
}

#[test]
fn no_piece_gets_the_key_stream_of_a_short_one_before_it() {
    let session = &mut GpuSession::default();
    let spec = json!({
        "cipher": "gift-64", "decrypt": false, "mode": "ctr", "key": "00".repeat(16),
        "iv": "00".repeat(8), "on": { "backend": "cpu" },
    });
    ask(session, json!({ "type": "crypt", "spec": spec, "bytes": 6 }), &mut []).unwrap();
    let [mut first, mut second] = [[0; 3]; 2];
    ask(session, json!({ "type": "piece" }), &mut first).unwrap();
    // The designers' first test vector starts so.
    assert_eq!(first, [0xf6, 0x2b, 0xc3]);
    let error = ask(session, json!({ "type": "piece" }), &mut second).unwrap_err();
    assert_eq!(
        (&*error.message, second),
        ("a piece follows one that ended within a block", [0; 3])
    );
}
