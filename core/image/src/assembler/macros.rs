//! The assembler's own macros: parameters, arguments and substitution.

use rustc_hash::FxHashMap;
use slicescope_isa::Family;

use super::alternate;
use super::cursor::{Cursor, name_length};
use super::statements::{self, Statement, squeeze, string_length};
use super::unit::Unit;
use crate::error::{Fallible, Fault};
use crate::limits;

/// What one expansion leaves to the next.
#[derive(Default)]
pub struct Expansions {
    /// `.altmacro` is in force.
    pub alternate: bool,
    /// What `\@` stands for.
    pub serial: u32,
    local_count: u32,
}

/// Reads arguments in the syntax that is in force.
pub struct Arguments<'a> {
    pub family: Family,
    /// Under `.altmacro`, the symbols that `%expression` can use.
    pub alternate: Option<&'a mut Unit>,
}

impl Arguments<'_> {
    pub fn take(&mut self, cursor: &mut Cursor) -> Fallible<String> {
        match &mut self.alternate {
            Some(unit) => alternate::argument(cursor, unit),
            None => Ok(argument(cursor)),
        }
    }
}

pub struct Macro {
    name: String,
    parameters: Vec<Parameter>,
    body: Vec<Statement>,
}

#[derive(Default)]
struct Parameter {
    name: String,
    default: String,
    required: bool,
    takes_rest: bool,
}

impl Macro {
    /// `header` is what follows the name on the `.macro` line.
    pub fn new(
        name: &str,
        header: &str,
        body: &[Statement],
        mut arguments: Arguments,
    ) -> Fallible<Macro> {
        let family = arguments.family;
        let header = squeeze(header, family);
        let (mut cursor, mut parameters) = (Cursor::new(&header), Vec::<Parameter>::new());
        while !cursor.is_at_end() {
            let parameter = Parameter::parse(&mut cursor, &mut arguments)?;
            let problem = match parameters.last() {
                Some(last) if last.takes_rest => "follows a `:vararg` parameter",
                _ if parameters.iter().any(|other| other.name == parameter.name) => {
                    "is named twice"
                }
                _ if parameters.len() == limits::PARAMETERS => "is one too many",
                _ => "",
            };
            if !problem.is_empty() {
                let fault = Fault::new(format!("the parameter `{}` {problem}", parameter.name));
                return Err(fault.at(0, &parameter.name));
            }
            parameters.push(parameter);
            cursor.eat(",");
        }
        let body = body.iter().map(|statement| squeezed(statement, family)).collect();
        Ok(Macro { name: name.to_owned(), parameters, body })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The value of each parameter, from the operands of an invocation.
    pub fn bind(&self, operands: &str, mut arguments: Arguments) -> Fallible<Vec<String>> {
        let operands = squeeze(operands, arguments.family);
        let mut cursor = Cursor::new(&operands);
        let mut values = vec![String::new(); self.parameters.len()];
        let mut next_by_position = Some(0);
        while !cursor.is_at_end() {
            if arguments.alternate.is_none()
                && let Some(keyword) = keyword(&mut cursor)
            {
                let index = self.index_of(keyword).ok_or_else(|| self.no_parameter(keyword))?;
                if !values[index].is_empty() {
                    return Err(Fault::new(format!("`{keyword}` is given twice")).at(0, keyword));
                }
                (values[index], next_by_position) = (argument(&mut cursor), None);
            } else {
                let index = next_by_position
                    .ok_or_else(|| Fault::new("an argument by position follows one by name"))?;
                values[index] = match self.parameters.get(index) {
                    None => return Err(self.too_many_arguments()),
                    Some(parameter) if parameter.takes_rest => cursor.take_rest().to_owned(),
                    Some(_) => arguments.take(&mut cursor)?,
                };
                next_by_position = Some(index + 1);
            }
            cursor.eat(",");
        }
        for (value, parameter) in values.iter_mut().zip(&self.parameters) {
            if value.is_empty() && parameter.required {
                let (name, parameter) = (&self.name, &parameter.name);
                return Err(Fault::new(format!("the macro `{name}` needs its `{parameter}`")));
            } else if value.is_empty() {
                value.clone_from(&parameter.default);
            }
        }
        Ok(values)
    }

    /// Appends the body with `values` in place.
    ///
    /// The text produced is taken from `budget_bytes`.
    pub fn expand(
        &self,
        values: &[String],
        expansions: &mut Expansions,
        budget_bytes: &mut usize,
        out: &mut Vec<Statement>,
    ) -> Fallible {
        let (mut text, serial) = (String::new(), expansions.serial);
        let mut locals = FxHashMap::<&str, String>::default();
        charge(budget_bytes, values.iter().map(|value| value.len() + 1).sum())?;
        for statement in &self.body {
            charge(budget_bytes, statement.text.len())?;
            if expansions.alternate
                && !self.name.is_empty()
                && let Some(names) = alternate::locals(&statement.text)
            {
                for name in names {
                    expansions.local_count += 1;
                    let label = format!(".LL{:04x}", expansions.local_count);
                    if self.index_of(name).is_some() || locals.insert(name, label).is_some() {
                        return Err(Fault::new(format!("the macro names `{name}` twice")));
                    } else if locals.len() > limits::PARAMETERS {
                        let most = limits::PARAMETERS;
                        return Err(Fault::new(format!("the macro has more than {most} `LOCAL`s")));
                    }
                }
            } else if expansions.alternate {
                let value_of = |name: &str| {
                    self.index_of(name).map(|i| &values[i]).or(locals.get(name)).map(String::as_str)
                };
                text.clear();
                alternate::substitute(&statement.text, value_of, serial, budget_bytes, &mut text)?;
                statements::split(&text, statement.location, statement.offset, out);
            } else if statement.text.bytes().any(starts_substitution) {
                text.clear();
                self.substitute(&statement.text, values, serial, budget_bytes, &mut text)?;
                statements::split(&text, statement.location, statement.offset, out);
            } else {
                out.push(statement.clone());
            }
            if out.len() > limits::STATEMENTS {
                return Err(too_many_statements());
            }
        }
        Ok(())
    }

    fn substitute(
        &self,
        mut rest: &str,
        values: &[String],
        serial: u32,
        budget_bytes: &mut usize,
        out: &mut String,
    ) -> Fallible {
        while let Some(at) = rest.bytes().position(starts_substitution) {
            let (mark, after) = (&rest[at..=at], &rest[at + 1..]);
            out.push_str(&rest[..at]);
            let (name, after_name) = after.split_at(name_length(after));
            rest = if let Some(index) = self.index_of(name) {
                charge(budget_bytes, values[index].len())?;
                out.push_str(&values[index]);
                // `&name` and `&name&` are an old spelling of `\name`.
                after_name.strip_prefix('&').filter(|_| mark == "&").unwrap_or(after_name)
            } else if mark == "\\"
                && let Some(after) = special_escape(after, serial, out)?
            {
                after
            } else {
                let doubled = mark == "&" && after_name.starts_with('&');
                let (kept, after) = after.split_at(name.len() + usize::from(doubled));
                out.extend([mark, kept]);
                after
            };
        }
        out.push_str(rest);
        Ok(())
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        self.parameters.iter().position(|parameter| parameter.name == name)
    }

    fn no_parameter(&self, name: &str) -> Fault {
        Fault::new(format!("the macro `{}` has no parameter `{name}`", self.name))
            .at(0, name)
            .suggest(name, self.parameters.iter().map(|parameter| parameter.name.as_str()))
    }

    fn too_many_arguments(&self) -> Fault {
        let (name, count) = (&self.name, self.parameters.len());
        Fault::new(format!("too many arguments: the macro `{name}` takes {count}"))
            .hint("commas and spaces both part arguments; quote an argument that has either")
    }
}

impl Parameter {
    fn parse(cursor: &mut Cursor, arguments: &mut Arguments) -> Fallible<Parameter> {
        let mut parameter = Parameter { name: cursor.name()?.to_owned(), ..Parameter::default() };
        if cursor.eat(":") {
            let qualifier = *cursor;
            match cursor.word() {
                "req" => parameter.required = true,
                "vararg" => parameter.takes_rest = true,
                _ => return Err(qualifier.expected("`req` or `vararg`")),
            }
        }
        if cursor.eat("=") {
            parameter.default = arguments.take(cursor)?;
        }
        Ok(parameter)
    }
}

/// Appends what `\@` or `\(text)` stands for, given the text after a `\`, and returns the rest.
pub fn special_escape<'a>(
    after: &'a str,
    serial: u32,
    out: &mut String,
) -> Fallible<Option<&'a str>> {
    if let Some(rest) = after.strip_prefix('@') {
        out.push_str(&serial.to_string());
        return Ok(Some(rest));
    }
    let Some(inside) = after.strip_prefix('(') else { return Ok(None) };
    let unclosed = || Fault::new("the macro has a `\\(` without its `)`");
    let (literal, rest) = inside.split_once(')').ok_or_else(unclosed)?;
    out.push_str(literal);
    Ok(Some(rest))
}

fn starts_substitution(byte: u8) -> bool {
    byte == b'\\' || byte == b'&'
}

pub fn charge(budget_bytes: &mut usize, bytes: usize) -> Fallible {
    *budget_bytes = budget_bytes.checked_sub(bytes).ok_or_else(too_much_text)?;
    Ok(())
}

pub fn too_much_text() -> Fault {
    Fault::new(format!("the source expands to more than {} MiB", limits::EXPANSION_BYTES >> 20))
}

pub fn too_many_statements() -> Fault {
    Fault::new(format!("the source expands to more than {} statements", limits::STATEMENTS))
}

/// The statement as GNU as stores it in a macro: one space after its first word.
fn squeezed(statement: &Statement, family: Family) -> Statement {
    let text = match statement.text.split_once([' ', '\t']) {
        Some((head, operands)) if !head.contains('"') => {
            format!("{head} {}", squeeze(operands, family)).into()
        }
        _ => statement.text.clone(),
    };
    Statement { text, ..*statement }
}

/// Takes the `name=` of an argument by name. Any `=` in an argument makes it one.
fn keyword<'a>(cursor: &mut Cursor<'a>) -> Option<&'a str> {
    let rest = cursor.rest();
    let end = rest.find([' ', ',', '"', '(', '<', ')', '=']).filter(|&at| &rest[at..=at] == "=")?;
    cursor.advance(end + 1);
    Some(&rest[..end])
}

/// Takes one argument from squeezed operands. Quotes around it are dropped.
pub fn argument(cursor: &mut Cursor) -> String {
    let rest = cursor.rest();
    if rest.starts_with('"') {
        let mut end = string_length(rest);
        while rest[end..].starts_with('"') {
            end += string_length(&rest[end..]);
        }
        cursor.advance(end);
        let inside = &rest[1..end];
        return inside.strip_suffix('"').unwrap_or(inside).replace("\"\"", "\"");
    }
    // Brackets protect spaces, but not commas.
    let (mut end, mut open) = (0, Vec::new());
    while let Some(&byte) = rest.as_bytes().get(end) {
        match byte {
            b',' => break,
            b' ' if open.is_empty() => break,
            b'"' => end += string_length(&rest[end..]) - 1,
            b'(' => open.push(b')'),
            b'[' => open.push(b']'),
            _ if open.last() == Some(&byte) => drop(open.pop()),
            _ => {}
        }
        end += 1;
    }
    cursor.advance(end);
    rest[..end].to_owned()
}
