//! Expands the preprocessor's macros.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::definition::{Definition, Piece};
use super::tokens::{Kind, Token, scan, tokenize, trim};
use crate::error::{Fallible, Fault};
use crate::limits;

/// Gives the next line of the file if it starts with a prefix, for an invocation to go on there.
pub type NextLine<'a> = &'a mut dyn FnMut(&str) -> Option<String>;

#[derive(Default)]
pub struct Macros {
    pub definitions: FxHashMap<Rc<str>, Rc<Definition>>,
    /// What `__LINE__` stands for, where that is clear.
    pub line: Option<u32>,
    /// What `__FILE__` stands for.
    pub file: String,
    counter: u32,
    /// The macros whose expansions are being read.
    active: Vec<Rc<str>>,
    tokens_made: usize,
    bytes_made: usize,
}

enum Item {
    Token(Token),
    /// The end of the innermost active macro's expansion.
    End,
}

/// What remains to be read, last first.
type Pending = Vec<Item>;

fn stack(tokens: Vec<Token>) -> impl Iterator<Item = Item> {
    tokens.into_iter().rev().map(Item::Token)
}

impl Macros {
    pub fn is_defined(&self, name: &str) -> bool {
        self.definitions.contains_key(name)
            || matches!(name, "__LINE__" | "__FILE__" | "__COUNTER__")
    }

    pub fn appear_in(&self, text: &str) -> bool {
        scan(text).any(|(kind, name)| kind == Kind::Name && self.is_defined(name))
    }

    /// The tokens of a line, which count towards the limit before they take any room.
    pub fn tokenize(&mut self, text: &str) -> Fallible<Vec<Token>> {
        self.tokens_made += scan(text).count();
        self.charge(&[]).map(|()| tokenize(text))
    }

    pub fn expand(&mut self, tokens: Vec<Token>, next_line: NextLine) -> Fallible<Vec<Token>> {
        self.expand_at(0, tokens, next_line)
    }

    fn expand_at(
        &mut self,
        depth: usize,
        tokens: Vec<Token>,
        next_line: NextLine,
    ) -> Fallible<Vec<Token>> {
        let (mut pending, mut out): (Pending, _) = (stack(tokens).collect(), Vec::new());
        while let Some(token) = self.next(&mut pending) {
            let name = (token.kind == Kind::Name && !token.spent).then_some(&token.text);
            let Some(definition) = name.and_then(|name| self.definitions.get(name).cloned()) else {
                out.push(self.built_in(token)?);
                continue;
            };
            if definition.parameters.is_some() && !reaches_bracket(&mut pending, next_line)? {
                out.push(token);
                continue;
            }
            let expansion = self
                .arguments(&token.text, &definition, &mut pending, next_line)
                .and_then(|arguments| self.substitute(depth, &definition, &arguments))
                .map_err(|fault| fault.at(0, &token.text))?;
            self.active.push(token.text);
            pending.push(Item::End);
            pending.extend(stack(expansion));
        }
        Ok(out)
    }

    fn next(&mut self, pending: &mut Pending) -> Option<Token> {
        loop {
            match pending.pop()? {
                Item::End => drop(self.active.pop()),
                Item::Token(mut token) => {
                    token.spent |= token.kind == Kind::Name && self.active.contains(&token.text);
                    return Some(token);
                }
            }
        }
    }

    /// The value of `token` if it is a built-in macro, or else the token.
    fn built_in(&mut self, token: Token) -> Fallible<Token> {
        let number = |value: u32| Token::new(Kind::Number, &value.to_string());
        let unclear =
            || Fault::new("`__LINE__` is not supported in a continued line or after `#line`");
        Ok(match &*token.text {
            _ if token.spent => token,
            "__LINE__" => number(self.line.ok_or_else(unclear)?),
            "__FILE__" => {
                let name = quoted(&[Token::new(Kind::Quoted, &self.file)]);
                self.charge(std::slice::from_ref(&name))?;
                name
            }
            "__COUNTER__" => {
                self.counter += 1;
                number(self.counter - 1)
            }
            _ => token,
        })
    }

    /// Takes the bracketed arguments of an invocation, one for each parameter.
    fn arguments(
        &mut self,
        name: &str,
        definition: &Definition,
        pending: &mut Pending,
        next_line: NextLine,
    ) -> Fallible<Vec<Vec<Token>>> {
        let Some(wanted) = definition.parameters.as_ref().map(Vec::len) else {
            return Ok(Vec::new());
        };
        let (mut arguments, mut current, mut depth) = (Vec::new(), Vec::new(), 0);
        loop {
            let Some(token) = self.next(pending) else {
                let unclosed =
                    || Fault::new(format!("the arguments of `{name}` have no closing `)`"));
                pending.extend(stack(bounded_tokens(&next_line("").ok_or_else(unclosed)?)?));
                current.push(Token::new(Kind::Space, " "));
                continue;
            };
            self.charge(std::slice::from_ref(&token))?;
            let before = depth;
            depth += i32::from(token.is("(")) - i32::from(token.is(")"));
            let takes_rest = definition.variadic && arguments.len() + 1 == wanted;
            if (before, depth) == (1, 0) || (depth == 1 && token.is(",") && !takes_rest) {
                arguments.push(trim(&std::mem::take(&mut current)).to_vec());
                if depth == 0 {
                    break;
                }
            } else if before > 0 {
                current.push(token);
            }
        }
        let nothing = wanted == 0 && arguments.len() == 1 && arguments[0].is_empty();
        if nothing || (definition.variadic && arguments.len() + 1 == wanted) {
            arguments.resize(wanted, Vec::new());
        }
        match arguments.len() {
            given if given == wanted => Ok(arguments),
            given => Err(Fault::new(format!("`{name}` takes {wanted} arguments, not {given}"))),
        }
    }

    fn substitute(
        &mut self,
        depth: usize,
        definition: &Definition,
        arguments: &[Vec<Token>],
    ) -> Fallible<Vec<Token>> {
        if depth.max(self.active.len()) >= limits::NESTING {
            return Err(Fault::new(format!(
                "macros are nested more than {} deep",
                limits::NESTING
            )));
        }
        let body = &definition.body;
        let is_paste = |at: usize| matches!(body.get(at), Some(Piece::Paste));
        let mut expanded: Vec<Option<Vec<Token>>> = vec![None; arguments.len()];
        // `left_is_empty` is about the operands of the `##` chain in hand.
        let (mut out, mut left_is_empty) = (Vec::<Token>::new(), true);
        for (at, piece) in body.iter().enumerate() {
            let pasted_on = is_paste(at.wrapping_sub(1));
            let tokens: &[Token] = match *piece {
                Piece::Paste => continue,
                Piece::Token(ref token) => std::slice::from_ref(token),
                Piece::Stringified(index) => &[quoted(&arguments[index])],
                Piece::Parameter(index) if pasted_on || is_paste(at + 1) => &arguments[index],
                Piece::Parameter(index) => match &mut expanded[index] {
                    Some(done) => done,
                    slot => slot.insert(self.expand_at(
                        depth + 1,
                        arguments[index].clone(),
                        &mut |_| None,
                    )?),
                },
            };
            self.charge(tokens)?;
            let is_rest = definition.variadic
                && matches!(*piece, Piece::Parameter(i) if i + 1 == arguments.len());
            match (out.pop_if(|_| pasted_on && !left_is_empty), tokens) {
                // GCC drops the comma of `, ## __VA_ARGS__` when there are no such arguments.
                (Some(left), []) if is_rest && left.is(",") => {}
                (Some(left), [right, others @ ..]) => {
                    let joined = bounded_tokens(&format!("{}{}", left.text, right.text))?;
                    self.charge(&joined)?;
                    out.extend(joined.into_iter().chain(others.iter().cloned()));
                }
                (left, _) => out.extend(left.into_iter().chain(tokens.iter().cloned())),
            }
            left_is_empty = tokens.is_empty() && (left_is_empty || !pasted_on);
        }
        Ok(out)
    }

    fn charge(&mut self, tokens: &[Token]) -> Fallible {
        self.tokens_made += tokens.len().max(1);
        self.bytes_made += tokens.iter().map(|token| token.text.len()).sum::<usize>();
        if self.tokens_made > limits::PREPROCESSOR_TOKENS
            || self.bytes_made > limits::EXPANSION_BYTES
        {
            return Err(too_many_tokens());
        }
        Ok(())
    }
}

fn too_many_tokens() -> Fault {
    let (tokens, mib) = (limits::PREPROCESSOR_TOKENS, limits::EXPANSION_BYTES >> 20);
    Fault::new(format!("macros expand to more than {tokens} tokens or {mib} MiB"))
}

/// For tokens that are charged as they are used, which is too late for a long line.
fn bounded_tokens(text: &str) -> Fallible<Vec<Token>> {
    match scan(text).nth(limits::PREPROCESSOR_TOKENS) {
        Some(_) => Err(too_many_tokens()),
        None => Ok(tokenize(text)),
    }
}

/// Whether `(` comes next, on this line or at the start of the next one, which is then taken.
fn reaches_bracket(pending: &mut Pending, next_line: NextLine) -> Fallible<bool> {
    let solid = pending.iter().rev().find_map(|item| match item {
        Item::Token(token) if token.kind != Kind::Space => Some(token),
        _ => None,
    });
    if let Some(token) = solid {
        return Ok(token.is("("));
    }
    let Some(line) = next_line("(") else { return Ok(false) };
    pending.splice(..0, stack(bounded_tokens(&line)?));
    Ok(true)
}

/// The tokens as a string literal.
fn quoted(tokens: &[Token]) -> Token {
    let mut text = String::from('"');
    for token in tokens {
        match token.kind {
            Kind::Space if text.ends_with(' ') => {}
            Kind::Space => text.push(' '),
            Kind::Quoted => text.push_str(&token.text.replace('\\', "\\\\").replace('"', "\\\"")),
            _ => text.push_str(&token.text),
        }
    }
    text.push('"');
    Token::new(Kind::Quoted, &text)
}
