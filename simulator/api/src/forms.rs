//! Errors for a user who fills in forms. The core's messages name the command line's flags.

use crate::Error;

/// In the order in which they are tried. A flag that is not here becomes "the" and its name.
const PHRASES: [(&str, &str); 15] = [
    ("--entry is missing", "choose an entry"),
    ("is an --arg missing", "is an argument missing"),
    ("a form of --arg", "a kind of argument"),
    (
        "mark what is with --arg secret:N, secret=HEX or secret-int=V",
        "make one secret under Inputs",
    ),
    ("--max-instructions", "the instruction limit under Inputs"),
    ("--other takes hex", "a secret is given in hex"),
    ("--other ", "the second run "),
    ("only with --decrypt", "only when decrypting"),
    ("--decrypt", "decrypting"),
    ("--declassify ", "declassifying "),
    ("takes no --iv", "takes no IV"),
    ("--iv", "the IV"),
    ("-I adds a folder", "open that file too"),
    ("--mode ctr", "CTR"),
    ("--core ", "the core "),
];
const FIELDS: [&str; 9] =
    ["core", "entry", "input", "size", "tag", "key", "mask", "plaintext", "ciphertext"];

/// What stands in backticks is the user's own text.
fn reworded(text: &str) -> String {
    let pieces = text.split('`').enumerate().map(|(index, piece)| {
        if index % 2 == 1 {
            return piece.into();
        }
        let piece =
            PHRASES.iter().fold(piece.to_owned(), |piece, (old, new)| piece.replace(old, new));
        FIELDS
            .iter()
            .fold(piece, |piece, name| piece.replace(&format!("--{name}"), &format!("the {name}")))
    });
    pieces.collect::<Vec<String>>().join("`")
}

/// The error in the words of a form, where it names flags.
pub fn for_forms(error: Error) -> Error {
    let hint = error.hint.as_deref().map(|hint| match hint.contains("--backend") {
        true => "the CPU always works".into(),
        false => reworded(hint),
    });
    Error { message: reworded(&error.message), hint, ..error }
}
