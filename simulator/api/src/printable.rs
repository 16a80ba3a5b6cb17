//! Keeps text from a user's file from acting on whatever shows it.

/// False for a control but the tab, and for what breaks a line or turns its direction round.
pub fn is_printable(c: char) -> bool {
    let turns_or_breaks = matches!(
        c,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    );
    c == '\t' || !(c.is_control() || turns_or_breaks)
}

/// `line` with nothing left in it that a terminal would obey.
pub fn printable(line: &str) -> String {
    line.chars().map(|c| if is_printable(c) { c } else { '\u{fffd}' }).collect()
}
