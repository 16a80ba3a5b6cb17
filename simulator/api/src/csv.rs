//! Trace rows as CSV, by RFC 4180.

use crate::{TraceRow, printable};

type Cell = fn(&TraceRow) -> Option<String>;

/// Columns may be added at the end, and never changed or removed.
const COLUMNS: [(&str, Cell); 17] = [
    ("step", |row| Some(row.step.to_string())),
    ("pc", |row| Some(word(row.pc))),
    ("instruction", |row| Some(row.instruction.clone())),
    ("executed", |row| Some(row.executed.to_string())),
    ("cycles", |row| Some(row.cycles.to_string())),
    ("total_cycles", |row| Some(row.total_cycles.to_string())),
    ("reasons", |row| pairs(row.reasons.iter().map(|r| (&r.reason, r.cycles.to_string())))),
    ("overlap", |row| row.overlap.clone()),
    ("result_latency", |row| Some(row.result_latency?.to_string())),
    ("target", |row| row.target.map(word)),
    ("access", |row| Some(if row.access.as_ref()?.write { "write" } else { "read" }.into())),
    ("address", |row| Some(word(row.access.as_ref()?.address))),
    ("size_bytes", |row| Some(row.access.as_ref()?.size_bytes.to_string())),
    ("writes", |row| pairs(row.writes.iter().map(|write| (&write.register, word(write.value))))),
    ("symbol", |row| row.symbol.clone()),
    ("file", |row| row.file.clone()),
    ("line", |row| Some(row.line?.to_string())),
];

/// Without its `0x`, a spreadsheet would read 08000e10 as a number with an exponent.
fn word(value: u32) -> String {
    format!("{value:#010x}")
}

fn pairs<'a>(pairs: impl Iterator<Item = (&'a String, String)>) -> Option<String> {
    Some(pairs.map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(";"))
}

/// `text` as a field that neither a terminal nor a spreadsheet would obey.
pub fn field(text: &str) -> String {
    let (mut safe, mut may_start_cell) = (String::new(), true);
    for c in printable(text).chars() {
        if may_start_cell && matches!(c, '=' | '+' | '-' | '@' | '＝' | '＋' | '－' | '＠') {
            safe.push('\'');
        }
        safe.push(c);
        // In some locales a spreadsheet splits at semicolons, whatever the quotes say.
        may_start_cell =
            matches!(c, ';' | '\t') || may_start_cell && (c == '"' || c.is_whitespace());
    }
    if safe.contains([',', '"']) { format!("\"{}\"", safe.replace('"', "\"\"")) } else { safe }
}

pub(crate) fn trace_columns() -> String {
    COLUMNS.map(|(name, _)| name).join(",") + "\r\n"
}

/// With its line end. The first row of a trace comes after the columns' names.
pub fn trace_row(row: &TraceRow) -> String {
    let fields = COLUMNS.map(|(_, cell)| field(&cell(row).unwrap_or_default()));
    row.trace.as_ref().map_or(String::new(), |_| trace_columns()) + &fields.join(",") + "\r\n"
}

#[cfg(test)]
mod tests {
    use super::field;

    #[test]
    fn a_field_is_quoted_and_disarmed() {
        for (text, expected) in [
            ("my-file.S", "my-file.S"),
            ("add r0, r1", "\"add r0, r1\""),
            ("say \"a\"", "\"say \"\"a\"\"\""),
            ("=1+1", "'=1+1"),
            (" \t@SUM(A1)", " \t'@SUM(A1)"),
            ("＝1+1", "'＝1+1"),
            ("a\u{202e}b\u{2028}=1", "a\u{fffd}b\u{fffd}=1"),
            ("a;-2+3", "a;'-2+3"),
            ("\r\n+1\x1b[2J", "\u{fffd}\u{fffd}+1\u{fffd}[2J"),
        ] {
            assert_eq!(field(text), expected);
        }
    }
}
