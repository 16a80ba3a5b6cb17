//! Source text, through the preprocessor, the assembler and the linker.
//!
//! Form feeds part the main file, `part.h` for it to include, and a file to link with it. A first
//! byte below 8 is no text: its low bit turns the preprocessor off, and the rest pick the core.

use crate::host::MemoryHost;
use crate::{FORM_FEED, images};
use slicescope_image::{Error, Input, Options, build};
use slicescope_isa::Isa;

pub fn run(isas: &[Isa], bytes: &[u8]) -> bool {
    let (choice, bytes) = match bytes {
        [choice @ 0..8, rest @ ..] => (usize::from(*choice), rest),
        _ => (0, bytes),
    };
    let name = ["main.S", "main.s"][choice & 1];
    let mut parts = bytes.splitn(3, |&byte| byte == FORM_FEED);
    let [main, included, linked] = std::array::from_fn(|_| parts.next());
    let files: [(_, &[u8]); 5] = [
        (name, main.unwrap_or_default()),
        ("part.h", included.unwrap_or_default()),
        ("include/guarded.h", include_bytes!("../../../fixtures/asm/common/include/guarded.h")),
        ("include/once.h", include_bytes!("../../../fixtures/asm/common/include/once.h")),
        ("include/shared.inc", include_bytes!("../../../fixtures/asm/common/include/shared.inc")),
    ];
    let host = MemoryHost::new(&files);
    let inputs: Vec<_> = [(name, main), ("second.S", linked)]
        .into_iter()
        .filter_map(|(name, bytes)| Some(Input { name: name.into(), bytes: bytes?.into() }))
        .collect();
    let isa = isas[(choice >> 1) % isas.len()];
    let outcome = build(&inputs, &Options { isa, defines: &[], include: &|path| host.read(path) });
    outcome.inspect(images::check).inspect_err(check_error).is_ok()
}

/// What an error underlines is within its line.
fn check_error(error: &Error) {
    assert!(!error.message.is_empty());
    for place in error.place.as_deref().into_iter().chain(&error.invocations) {
        let characters = place.source_line.chars().count() as u32;
        assert!(place.line > 0 && place.column > 0, "{error:?}");
        assert!(place.column + place.width <= characters + 2, "{error:?}");
    }
}
