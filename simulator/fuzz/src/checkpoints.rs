//! A checkpoint for a search of PRESENT-80's low 64 key bits, as the sample of format 1 is.

use pollster::block_on;
use slicescope_api::{DeviceChoice, ErrorKind, KeySearch, NoHost, SearchSpec};

/// From the test vectors of PRESENT's designers: it takes zeros to the search's ciphertext.
const KEY: &str = "ffffffffffffffffffff";

pub fn run(bytes: &[u8]) -> bool {
    let spec = SearchSpec {
        cipher: "present-80".into(),
        plaintexts: vec!["0000000000000000".into()],
        ciphertexts: vec!["e72c46c0f5945049".into()],
        key: "ffff0000000000000000".into(),
        mask: "0000ffffffffffffffff".into(),
        all: true,
        shard: None,
        on: DeviceChoice { backend: Some("cpu".into()), device: None },
    };
    let resume = |text: &str| block_on(KeySearch::new(&spec, Some(("saved", text)), &NoHost));
    let mut search = match resume(&String::from_utf8_lossy(bytes)) {
        Ok(search) => search,
        Err(error) => {
            assert_eq!(error.kind, ErrorKind::BadInput, "{error}");
            return false;
        }
    };
    assert_eq!(resume(&search.checkpoint()).unwrap().result(), search.result());
    block_on(search.step(&NoHost)).unwrap();
    let result = search.result();
    assert!(result.tried <= result.total);
    assert!(result.keys.is_empty() || result.keys == [KEY], "{:?}", result.keys);
    true
}
