//! Commands for the user to paste into a shell.

/// `path` in a form that no program takes for an option.
pub fn operand(path: &str) -> String {
    if path.starts_with('-') { format!("./{path}") } else { path.into() }
}

/// The command that passes exactly these words, in a POSIX shell and in fish.
pub fn command(words: &[String]) -> String {
    words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")
}

fn quoted(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_=+:,./@".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) && !word.starts_with('=') {
        return word.into();
    }
    // Within quotes, fish would let a backslash escape the closing one.
    let inside = |c| if matches!(c, '\'' | '\\') { format!(r"'\{c}'") } else { c.into() };
    format!("'{}'", word.chars().map(inside).collect::<String>())
}
