//! Directives that decide which statements are read next: macros, repetitions and includes.

use std::rc::Rc;

use super::cursor::Cursor;
use super::macros::{Arguments, Macro, charge, too_many_statements};
use super::reader::Origin;
use super::statements::{Statement, plain_lines, squeeze};
use super::{Assembler, DIRECTIVES, Handler, lower_case};
use crate::error::{Fallible, Fault};
use crate::limits;

pub const TABLE: &[(&str, Handler)] = &[
    (".macro", define),
    (".purgem", purge),
    (".exitm", exit),
    (".endm", |_, _| Err(Fault::new("`.endm` has no `.macro` before it"))),
    (".altmacro", alternate::<true>),
    (".noaltmacro", alternate::<false>),
    (".rept", repeat),
    (".rep", repeat),
    (".irp", |assembler, cursor| iterate(assembler, cursor, words)),
    (".irpc", |assembler, cursor| iterate(assembler, cursor, characters)),
    (".endr", |_, _| Err(Fault::new("`.endr` has no `.rept`, `.irp` or `.irpc` before it"))),
    (".include", include),
    (".end", |assembler, _| {
        assembler.reader.stop();
        Ok(())
    }),
    (".err", |_, _| Err(Fault::new("the source stops here with `.err`"))),
    (".error", |_, cursor| {
        let words = (!cursor.is_at_end()).then(|| cursor.text_string()).transpose()?;
        let words = words.filter(|words| !words.trim().is_empty());
        Err(Fault::new(words.unwrap_or_else(|| "the source stops here with `.error`".into())))
    }),
    (".warning", |_, cursor| {
        cursor.take_rest();
        Ok(())
    }),
];

const REPETITIONS: [&str; 4] = [".rept", ".rep", ".irp", ".irpc"];

impl Assembler<'_> {
    fn arguments(&mut self) -> Arguments<'_> {
        Arguments {
            family: self.family,
            alternate: self.expansions.alternate.then_some(&mut self.unit),
        }
    }

    pub(super) fn invoke(&mut self, definition: &Macro, cursor: &mut Cursor) -> Fallible {
        let values = definition.bind(cursor.take_rest(), self.arguments())?;
        let mut body = Vec::new();
        definition.expand(
            &values,
            &mut self.expansions,
            &mut self.reader.budget_bytes,
            &mut body,
        )?;
        self.expansions.serial += 1;
        let caller = self.sources.add_caller(self.unit.site);
        self.reader.push(Origin::Macro, body, 1, Some(caller), self.conditionals.len())
    }

    fn push_repetition(&mut self, body: Vec<Statement>, times: u32) -> Fallible {
        let caller = self.unit.site.caller;
        self.reader.push(Origin::Repetition, body, times, caller, self.conditionals.len())
    }
}

fn define(assembler: &mut Assembler, cursor: &mut Cursor) -> Fallible {
    let start = *cursor;
    let name = cursor.name()?;
    cursor.eat(",");
    let key = lower_case(name).into_owned();
    if assembler.macros.contains_key(&key) {
        let fault = Fault::new(format!("the macro `{name}` is already defined"));
        return Err(start.blame(fault.hint(format!("`.purgem {name}` removes the old one"))));
    } else if DIRECTIVES.contains_key(&*key) {
        return Err(start.blame(Fault::new(format!("`{name}` is a directive already"))));
    }
    let body = assembler.reader.block(&[".macro"], ".endm")?;
    let definition = Macro::new(name, cursor.take_rest(), &body, assembler.arguments())?;
    assembler.macros.insert(key, Rc::new(definition));
    Ok(())
}

fn alternate<const ON: bool>(assembler: &mut Assembler, _: &mut Cursor) -> Fallible {
    assembler.expansions.alternate = ON;
    Ok(())
}

fn purge(assembler: &mut Assembler, cursor: &mut Cursor) -> Fallible {
    loop {
        assembler.macros.remove(&*lower_case(cursor.name()?));
        if !cursor.eat(",") {
            return Ok(());
        }
    }
}

fn exit(assembler: &mut Assembler, _: &mut Cursor) -> Fallible {
    let open = assembler.reader.exit_expansion();
    assembler.conditionals.truncate(open.ok_or_else(|| Fault::new("`.exitm` is outside a macro"))?);
    Ok(())
}

fn repeat(assembler: &mut Assembler, cursor: &mut Cursor) -> Fallible {
    let times = assembler.unit.constant_within(cursor, "the count", 0..=u32::MAX.into())?;
    let body = assembler.reader.block(&REPETITIONS, ".endr")?;
    assembler.push_repetition(body, times)
}

fn words(list: &str, mut arguments: Arguments) -> Fallible<Vec<String>> {
    let (mut cursor, mut values) = (Cursor::new(list), Vec::new());
    while !cursor.is_at_end() && values.len() <= limits::STATEMENTS {
        values.push(arguments.take(&mut cursor)?);
        cursor.eat(",");
    }
    Ok(values)
}

/// Spaces count only between quotes.
fn characters(list: &str, _: Arguments) -> Fallible<Vec<String>> {
    let quoted = list.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let characters = quoted.unwrap_or(list).chars().filter(|&c| c != ' ' || quoted.is_some());
    Ok(characters.take(limits::STATEMENTS + 1).map(String::from).collect())
}

/// `split` stops just past the limit on statements.
fn iterate(
    assembler: &mut Assembler,
    cursor: &mut Cursor,
    split: fn(&str, Arguments) -> Fallible<Vec<String>>,
) -> Fallible {
    let parameter = cursor.name()?;
    cursor.eat(",");
    let mut values = split(&squeeze(cursor.take_rest(), assembler.family), assembler.arguments())?;
    if values.is_empty() {
        values.push(String::new());
    } else if values.len() > limits::STATEMENTS {
        return Err(too_many_statements());
    }
    let body = assembler.reader.block(&REPETITIONS, ".endr")?;
    let template = Macro::new("", parameter, &body, assembler.arguments())?;
    let (mut expanded, budget_bytes) = (Vec::new(), &mut assembler.reader.budget_bytes);
    for value in values {
        template.expand(&[value], &mut assembler.expansions, budget_bytes, &mut expanded)?;
    }
    assembler.push_repetition(expanded, 1)
}

fn include(assembler: &mut Assembler, cursor: &mut Cursor) -> Fallible {
    let (path, from) = (cursor.text_string()?, assembler.unit.site.location.file);
    let file = assembler.sources.include(&path, from, assembler.options)?;
    let text = assembler.sources.text(file);
    charge(&mut assembler.reader.budget_bytes, text.len())?;
    assembler.push_lines(&plain_lines(text, file)?)
}
