//! A `#define`, parsed.

use std::rc::Rc;

use super::tokens::{Kind, Token, trim};
use crate::error::{Fallible, Fault};
use crate::limits;

pub struct Definition {
    /// `None` for a macro that takes no brackets.
    pub parameters: Option<Vec<Rc<str>>>,
    /// The last parameter takes all remaining arguments.
    pub variadic: bool,
    pub body: Vec<Piece>,
}

pub enum Piece {
    Token(Token),
    Parameter(usize),
    /// `#parameter`
    Stringified(usize),
    /// `##`
    Paste,
}

impl Definition {
    /// `tokens` are those after the macro's name.
    pub fn parse(tokens: &[Token]) -> Fallible<Definition> {
        let mut definition = Definition { parameters: None, variadic: false, body: Vec::new() };
        let mut body = tokens;
        if tokens.first().is_some_and(|token| token.is("(")) {
            let end = tokens.iter().position(|token| token.is(")")).ok_or_else(bad_parameters)?;
            definition.read_parameters(trim(&tokens[1..end]))?;
            body = &tokens[end + 1..];
        }
        definition.read_body(trim(body));
        if let [Piece::Paste, ..] | [.., Piece::Paste] = definition.body[..] {
            return Err(Fault::new("`##` cannot start or end a macro").at(0, "##"));
        }
        Ok(definition)
    }

    fn read_parameters(&mut self, list: &[Token]) -> Fallible {
        let mut names = Vec::new();
        for parameter in list.split(|token| token.is(",")).filter(|_| !list.is_empty()) {
            let solid: Vec<_> =
                parameter.iter().filter(|token| token.kind != Kind::Space).collect();
            let name = match solid[..] {
                _ if self.variadic || names.len() == limits::PARAMETERS => None,
                [dots] if dots.is("...") => Some("__VA_ARGS__".into()),
                [name] if name.kind == Kind::Name => Some(name.text.clone()),
                [name, dots] if name.kind == Kind::Name && dots.is("...") => {
                    Some(name.text.clone())
                }
                _ => None,
            };
            names.push(name.filter(|name| !names.contains(name)).ok_or_else(bad_parameters)?);
            self.variadic = solid.last().is_some_and(|last| last.is("..."));
        }
        self.parameters = Some(names);
        Ok(())
    }

    /// A `#` before anything but a parameter is an Arm constant's, and stays.
    fn read_body(&mut self, mut rest: &[Token]) {
        let parameters = self.parameters.as_deref().unwrap_or_default();
        let index = |token: &Token| parameters.iter().position(|name| *name == token.text);
        while let [token, after @ ..] = rest {
            rest = after;
            let piece = match (&*token.text, trim(after)) {
                ("##", operand) => {
                    rest = operand;
                    Piece::Paste
                }
                (_, [next, ..]) if token.kind == Kind::Space && next.is("##") => continue,
                _ if token.kind == Kind::Space => Piece::Token(Token::new(Kind::Space, " ")),
                ("#", [next, after @ ..]) if index(next).is_some() => {
                    rest = after;
                    Piece::Stringified(index(next).unwrap_or_default())
                }
                _ => index(token).map_or_else(|| Piece::Token(token.clone()), Piece::Parameter),
            };
            self.body.push(piece);
        }
    }
}

fn bad_parameters() -> Fault {
    Fault::new("the parameters must be distinct names between commas, in brackets")
}
