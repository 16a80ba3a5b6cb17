//! The reference SPEEDY against `fixtures/vectors`, where each vector names its origin.

use serde_json::Value;
use slicescope_ciphers::speedy::{Rounds, Speedy};

fn bytes(vector: &Value, field: &str) -> [u8; 24] {
    let text = vector[field].as_str().expect("a string");
    hex::FromHex::from_hex(text).expect("24 bytes of hex")
}

fn check_both_directions(rounds: Rounds, fixture: &str) {
    let fixture: Value = serde_json::from_str(fixture).expect("JSON");
    let vectors = fixture["vectors"].as_array().expect("a list of vectors");
    assert!(!vectors.is_empty());
    for vector in vectors {
        let cipher = Speedy::new(rounds, &bytes(vector, "key"));
        let (plaintext, ciphertext) = (bytes(vector, "plaintext"), bytes(vector, "ciphertext"));
        assert_eq!(cipher.encrypt(&plaintext), ciphertext, "encrypting {vector}");
        assert_eq!(cipher.decrypt(&ciphertext), plaintext, "decrypting {vector}");
    }
}

#[test]
fn five_rounds_match_the_vectors() {
    check_both_directions(
        Rounds::Five,
        include_str!("../../../fixtures/vectors/speedy-5-192.json"),
    );
}

#[test]
fn six_rounds_match_the_vectors() {
    check_both_directions(Rounds::Six, include_str!("../../../fixtures/vectors/speedy-6-192.json"));
}

#[test]
fn seven_rounds_match_the_vectors() {
    check_both_directions(
        Rounds::Seven,
        include_str!("../../../fixtures/vectors/speedy-7-192.json"),
    );
}
