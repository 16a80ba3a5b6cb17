//! The one error type: what went wrong, where, and what to try.

use crate::protocol::wire;
use slicescope_machine::{EngineError, LoadError};

wire! {
    #[derive(thiserror::Error)]
    #[error("{message}")]
    pub struct Error {
        pub kind: ErrorKind,
        /// Complete in itself: it starts with the place, if there is one.
        pub message: String,
        pub hint: Option<String>,
        /// The request's field that is at fault, such as `key`.
        pub field: Option<Box<str>>,
        #[serde(flatten)]
        pub place: Box<ErrorPlace>,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum ErrorKind {
        BadInput,
        /// The simulated program faulted.
        Fault,
        /// It ran past the instruction limit.
        Limit,
        Cancelled,
        /// This build or machine lacks what was asked for.
        Unavailable,
    }

    #[derive(Default)]
    pub struct ErrorPlace {
        pub file: Option<String>,
        pub line: Option<u32>,
        pub column: Option<u32>,
        /// How many characters from the column are at fault.
        pub width: Option<u32>,
        pub source_line: Option<String>,
        /// As `file:line`, the other lines of the macro expansion that led there.
        pub expansion: Vec<String>,
        pub pc: Option<u32>,
    }
}

impl Error {
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Error {
        Error { kind, message: message.into(), hint: None, field: None, place: Box::default() }
    }

    pub fn bad_input(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::BadInput, message)
    }

    pub fn with_hint(self, hint: impl Into<String>) -> Error {
        Error { hint: Some(hint.into()), ..self }
    }

    pub(crate) fn in_field(self, field: &str) -> Error {
        Error { field: Some(field.into()), ..self }
    }
}

impl From<slicescope_image::Error> for Error {
    fn from(error: slicescope_image::Error) -> Error {
        let mut result = Error::bad_input(error.to_string());
        result.hint = error.hint;
        if let Some(place) = error.place {
            *result.place = ErrorPlace {
                file: Some(place.file),
                line: Some(place.line),
                column: Some(place.column),
                width: Some(place.width),
                source_line: Some(place.source_line),
                expansion: error
                    .invocations
                    .iter()
                    .map(|at| format!("{}:{}", at.file, at.line))
                    .collect(),
                pc: None,
            };
        }
        result
    }
}

impl From<LoadError> for Error {
    fn from(error: LoadError) -> Error {
        Error::bad_input(error.to_string())
    }
}

impl From<EngineError> for Error {
    fn from(error: EngineError) -> Error {
        Error::new(ErrorKind::Unavailable, error.to_string()).with_hint("use --engine portable")
    }
}
