//! Why an image could not be built: what is wrong, where, and what to try.

use std::fmt;
use std::ops::RangeInclusive;

use slicescope_isa::EncodeError;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub message: String,
    pub hint: Option<String>,
    pub place: Option<Box<Place>>,
    /// The `.macro` invocations that led to `place`, outermost first. Of a line longer than
    /// 64 KiB they have no text.
    pub invocations: Vec<Place>,
}

/// A stretch of one source line. Lines and columns count from 1, columns and widths in characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: String,
    pub line: u32,
    pub column: u32,
    pub width: u32,
    pub source_line: String,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Error {
        Error { message: message.into(), hint: None, place: None, invocations: Vec::new() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.place {
            Some(place) => write!(f, "{place}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for Error {}

/// A mistake in a statement, before it is tied to a place in a file.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub message: String,
    pub hint: Option<String>,
    /// The text to underline, with its offset in the statement; otherwise the whole statement.
    pub culprit: Option<(usize, String)>,
}

pub(crate) type Fallible<T = ()> = Result<T, Fault>;

impl Fault {
    pub fn new(message: impl Into<String>) -> Fault {
        Fault { message: message.into(), hint: None, culprit: None }
    }

    pub fn hint(self, hint: impl Into<String>) -> Fault {
        Fault { hint: Some(hint.into()), ..self }
    }

    pub fn at(self, offset: usize, text: &str) -> Fault {
        Fault { culprit: Some((offset, text.to_owned())), ..self }
    }

    /// Hints at the `names` nearest to `wrong`, if any is near.
    pub fn suggest<'a>(self, wrong: &str, names: impl IntoIterator<Item = &'a str>) -> Fault {
        if wrong.len() > 80 {
            return self;
        }
        let (wrong, reach) = (wrong.to_lowercase(), if wrong.len() < 6 { 1 } else { 2 });
        let mut near: Vec<_> = names
            .into_iter()
            .filter(|name| name.len().abs_diff(wrong.len()) <= reach)
            .map(|name| (strsim::osa_distance(&wrong, &name.to_lowercase()), name))
            .filter(|&(distance, _)| distance <= reach && distance < wrong.len())
            .collect();
        near.sort_unstable();
        near.dedup();
        let near: Vec<_> = near.iter().take(4).map(|(_, name)| format!("`{name}`")).collect();
        match near.split_last() {
            None => self,
            Some((only, [])) => self.hint(format!("did you mean {only}?")),
            Some((last, others)) => {
                self.hint(format!("did you mean {} or {last}?", others.join(", ")))
            }
        }
    }

    /// The error for a file that has no lines to point at.
    pub fn in_file(self, name: &str) -> Error {
        Error { hint: self.hint, ..Error::new(format!("{name}: {}", self.message)) }
    }
}

impl From<EncodeError> for Fault {
    fn from(error: EncodeError) -> Fault {
        Fault::new(error.to_string())
    }
}

/// `value` as a `T`, if it is in `range`; `what` names it in the message.
pub(crate) fn within<T: TryFrom<i64>>(
    what: &'static str,
    value: i64,
    range: RangeInclusive<i64>,
) -> Fallible<T> {
    let error = EncodeError::OutOfRange { what, value, min: *range.start(), max: *range.end() };
    T::try_from(value).ok().filter(|_| range.contains(&value)).ok_or_else(|| error.into())
}
