//! Every target, on its seeds and on the inputs that once broke it.

use serde_json::Value;
use slicescope_fuzz::TARGETS;
use std::fs;
use std::path::Path;

#[test]
fn each_target_takes_some_seed_and_refuses_noise() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures");
    let table = fs::read(fixtures.join("fuzz/targets.json")).unwrap();
    let table: Value = serde_json::from_slice(&table).unwrap();
    for (name, target) in TARGETS {
        let folders = table[name]["seeds"].as_array().expect(name).iter();
        let entries =
            folders.flat_map(|at| fixtures.join(at.as_str().unwrap()).read_dir().unwrap());
        let paths = entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
        let accepted = paths.filter(|path| {
            println!("{name}: {}", path.display());
            target(&fs::read(path).unwrap())
        });
        assert!(accepted.count() > 0, "{name} takes none of its seeds");
        assert!(!target(b"\xff"), "{name} takes noise");
    }
}
