//! Cuts text into the logical lines and the tokens of the C preprocessor.

use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Name,
    Number,
    Quoted,
    Space,
    Other,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub text: Rc<str>,
    /// A macro's name met in its own expansion, which is never expanded again.
    pub spent: bool,
}

impl Token {
    pub fn new(kind: Kind, text: &str) -> Token {
        Token { kind, text: text.into(), spent: false }
    }

    pub fn is(&self, text: &str) -> bool {
        *self.text == *text
    }
}

/// A line with its continuations joined on and its comments blanked.
pub struct LogicalLine {
    pub text: String,
    /// The line that its first token is on.
    pub number: u32,
    /// It was joined from several lines.
    pub joined: bool,
}

/// Stops just past `most`. On failure, gives the line and offset of a comment that is never closed.
pub fn logical_lines(text: &str, most: usize) -> Result<Vec<LogicalLine>, (u32, u32)> {
    let mut lines = Vec::new();
    // `start` is the line of the first token of `current`, once it has one.
    let (mut current, mut start, mut open_comment) = (String::new(), None, None);
    let mut physical = text.lines().zip(1..);
    while let Some((first, number)) = physical.next().filter(|_| lines.len() <= most) {
        let mut spliced = std::borrow::Cow::Borrowed(first);
        while let Some(length) = spliced.trim_ascii_end().strip_suffix('\\').map(str::len) {
            spliced.to_mut().truncate(length);
            let Some((next, _)) = physical.next() else { break };
            spliced.to_mut().push_str(next);
        }
        if start.is_none() {
            current.clear();
        }
        blank_comments(&spliced, number, &mut open_comment, &mut current);
        start = start.or_else(|| (!current.trim_ascii().is_empty()).then_some(number));
        if let Some(start) = start.take_if(|_| open_comment.is_none()) {
            let joined = start != number || *spliced != *first;
            lines.push(LogicalLine { text: std::mem::take(&mut current), number: start, joined });
        }
    }
    open_comment.map_or(Ok(lines), Err)
}

fn blank_comments(line: &str, number: u32, open: &mut Option<(u32, u32)>, out: &mut String) {
    let mut rest = line;
    loop {
        if open.is_some() {
            let Some(end) = rest.find("*/") else { return };
            out.extend(std::iter::repeat_n(' ', end + 2));
            (rest, *open) = (&rest[end + 2..], None);
        }
        let (plain, marked) = rest.split_at(rest.find(['"', '\'', '/']).unwrap_or(rest.len()));
        out.push_str(plain);
        let length = match marked.as_bytes() {
            [] | [b'/', b'/', ..] => return,
            [b'/', b'*', ..] => {
                *open = Some((number, (line.len() - marked.len()) as u32));
                2
            }
            _ => next_token(marked).1,
        };
        out.push_str(if open.is_some() { "  " } else { &marked[..length] });
        rest = &marked[length..];
    }
}

const PAIRS: [&str; 9] = ["##", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||"];

/// The kind and length of the token that `text`, which is not empty, starts with.
///
/// A quote that is never closed takes the rest of the line, as in GCC.
fn next_token(text: &str) -> (Kind, usize) {
    let bytes = text.as_bytes();
    let in_name = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || byte >= 0x80;
    let run = |goes_on: &dyn Fn(usize) -> bool| (1..bytes.len()).find(|&at| !goes_on(at));
    let (kind, length) = match *bytes {
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (
            Kind::Number,
            run(&|at| match bytes[at] {
                b'+' | b'-' => b"eEpP".contains(&bytes[at - 1]),
                byte => in_name(byte) || byte == b'.',
            }),
        ),
        [quote @ (b'"' | b'\''), ..] => {
            let mut escaped = false;
            let end = bytes[1..].iter().position(|&byte| {
                let closes = byte == quote && !escaped;
                escaped = byte == b'\\' && !escaped;
                closes
            });
            (Kind::Quoted, end.map(|at| at + 2))
        }
        [byte, ..] if in_name(byte) => (Kind::Name, run(&|at| in_name(bytes[at]))),
        [byte, ..] if byte.is_ascii_whitespace() => {
            (Kind::Space, run(&|at| bytes[at].is_ascii_whitespace()))
        }
        _ if text.starts_with("...") => (Kind::Other, Some(3)),
        _ => (Kind::Other, Some(1 + usize::from(PAIRS.iter().any(|pair| text.starts_with(pair))))),
    };
    (kind, length.unwrap_or(text.len()))
}

/// The tokens of `text`, without copying them.
pub fn scan(mut text: &str) -> impl Iterator<Item = (Kind, &str)> {
    std::iter::from_fn(move || {
        let (kind, length) = (!text.is_empty()).then(|| next_token(text))?;
        let token;
        (token, text) = text.split_at(length);
        Some((kind, token))
    })
}

pub fn tokenize(text: &str) -> Vec<Token> {
    scan(text).map(|(kind, text)| Token::new(kind, text)).collect()
}

pub fn trim(tokens: &[Token]) -> &[Token] {
    let solid = |token: &Token| token.kind != Kind::Space;
    let end = tokens.iter().rposition(solid).map_or(0, |last| last + 1);
    &tokens[tokens.iter().position(solid).unwrap_or(0)..end]
}

/// The tokens as text, with a space wherever two would otherwise read as one.
pub fn spell(tokens: &[Token]) -> String {
    let (mut text, mut previous) = (String::new(), Kind::Space);
    for token in tokens {
        let runs_on = match (previous, token.kind) {
            (Kind::Name, Kind::Number) => !token.text.contains('.'),
            (Kind::Name | Kind::Number, Kind::Name | Kind::Number) => true,
            (Kind::Number, _) => token.is("."),
            (Kind::Other, _) => text.ends_with('/') && token.text.starts_with(['/', '*']),
            _ => false,
        };
        text.extend([if runs_on { " " } else { "" }, &token.text]);
        previous = token.kind;
    }
    text
}
