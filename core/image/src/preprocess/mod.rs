//! The C preprocessor, as GCC runs it on a `.S` file.

mod condition;
mod definition;
mod expand;
mod predefined;
mod tokens;

use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::error::{Fallible, Fault};
use crate::sources::{Inclusion, Line, Site, Sources, too_many_lines};
use crate::{Error, Location, Options, limits};
use definition::Definition;
use expand::Macros;
use tokens::{Kind, LogicalLine, scan, spell};

struct Preprocessor<'a> {
    options: &'a Options<'a>,
    sources: &'a mut Sources,
    macros: Macros,
    /// The files being read, the innermost last.
    open_files: Vec<OpenFile>,
    /// The files that have said `#pragma once`.
    finished_files: FxHashSet<u32>,
    bytes_read: usize,
    lines_left: usize,
    /// `#line` has been met, which messages and line tables pay no heed to.
    renumbered: bool,
    site: Site,
    output: Vec<Line>,
}

struct OpenFile {
    file: u32,
    lines: std::iter::Peekable<std::vec::IntoIter<LogicalLine>>,
    conditionals: Vec<Conditional>,
}

struct Conditional {
    site: Site,
    active: bool,
    /// No later branch can be taken: one has been, or the whole conditional is skipped.
    decided: bool,
    seen_else: bool,
}

pub fn preprocess(file: u32, options: &Options, sources: &mut Sources) -> Result<Vec<Line>, Error> {
    let mut preprocessor = Preprocessor {
        options,
        sources,
        macros: Macros::default(),
        open_files: Vec::new(),
        finished_files: FxHashSet::default(),
        bytes_read: 0,
        lines_left: limits::LINES,
        renumbered: false,
        site: Site::at(Location { file, line: 1 }),
        output: Vec::new(),
    };
    let given = options.defines.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    for (name, value) in predefined::predefined(options.isa).into_iter().chain(given) {
        let outcome = preprocessor.define(&format!("{name} {}", value.replace('\n', " ")));
        outcome.map_err(|fault| fault.in_file(&format!("the definition of `{name}`")))?;
    }
    match preprocessor.run(file) {
        Ok(()) => Ok(preprocessor.output),
        Err(fault) => Err(preprocessor.sources.error(fault, preprocessor.site)),
    }
}

/// The name of a directive and the rest of its line, for any line that starts with `#`.
fn directive(line: &str) -> Option<(&str, &str)> {
    let after = line.trim_ascii_start().strip_prefix('#')?.trim_ascii_start();
    let name = scan(after).next().map_or("", |(_, name)| name);
    Some((name, after[name.len()..].trim_ascii()))
}

fn macro_name(text: &str) -> Fallible<&str> {
    match scan(text).next() {
        Some((Kind::Name, name)) if name != "defined" => Ok(name),
        _ => Err(Fault::new("expected a macro's name")),
    }
}

impl Preprocessor<'_> {
    fn run(&mut self, file: u32) -> Fallible {
        self.open(file)?;
        while let Some(open) = self.open_files.last_mut() {
            let Some(LogicalLine { text, number, joined }) = open.lines.next() else {
                if let Some(conditional) = open.conditionals.last() {
                    self.site = conditional.site;
                    return Err(Fault::new("this conditional has no `#endif`"));
                }
                self.open_files.pop();
                continue;
            };
            let active = open.conditionals.last().is_none_or(|innermost| innermost.active);
            self.site.location = Location { file: open.file, line: number };
            self.macros.line = (!joined && !self.renumbered).then_some(number);
            self.sources.name(open.file).clone_into(&mut self.macros.file);
            match directive(&text) {
                Some((name @ ("if" | "ifdef" | "ifndef" | "elif" | "else" | "endif"), rest)) => {
                    self.conditional(name, rest, active)?;
                }
                Some((name, rest)) if active => self.directive(name, rest)?,
                None if active => self.text_line(text)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn open(&mut self, file: u32) -> Fallible {
        let text = self.sources.text(file);
        self.bytes_read += text.len().max(64);
        if self.open_files.len() > limits::NESTING {
            let message = format!("files are included more than {} deep", limits::NESTING);
            return Err(Fault::new(message).hint("does a file include itself?"));
        } else if self.bytes_read > limits::EXPANSION_BYTES {
            let mib = limits::EXPANSION_BYTES >> 20;
            return Err(Fault::new(format!("the source and its includes are more than {mib} MiB")));
        } else if self.finished_files.contains(&file) {
            return Ok(());
        }
        let lines = tokens::logical_lines(text, self.lines_left).map_err(|(line, offset)| {
            self.site = Site { location: Location { file, line }, offset, caller: None };
            Fault::new("this comment is never closed").at(0, "/*")
        })?;
        self.lines_left = self.lines_left.checked_sub(lines.len()).ok_or_else(too_many_lines)?;
        let lines = lines.into_iter().peekable();
        self.open_files.push(OpenFile { file, lines, conditionals: Vec::new() });
        Ok(())
    }

    fn text_line(&mut self, mut text: String) -> Fallible {
        if self.macros.appear_in(&text)
            && let Some(OpenFile { lines, .. }) = self.open_files.last_mut()
        {
            let mut next_line = |prefix: &str| {
                let goes_on = |next: &LogicalLine| {
                    next.text.trim_ascii_start().starts_with(prefix) && !is_directive(&next.text)
                };
                lines.next_if(goes_on).map(|next| next.text)
            };
            let tokens = self.macros.tokenize(&text)?;
            text = spell(&self.macros.expand(tokens, &mut next_line)?);
        }
        if self.output.len() == limits::STATEMENTS {
            return Err(Fault::new(format!(
                "the source has more than {} lines",
                limits::STATEMENTS
            )));
        }
        self.output.push(Line { text, location: self.site.location });
        Ok(())
    }

    /// Any other line that starts with `#` is a comment of the assembler's.
    fn directive(&mut self, name: &str, rest: &str) -> Fallible {
        match name {
            "define" => self.define(rest)?,
            "undef" => drop(self.macros.definitions.remove(macro_name(rest)?)),
            "include" => self.include(rest)?,
            "line" => self.renumbered = true,
            "error" => return Err(Fault::new(format!("#error {rest}"))),
            "pragma" if rest == "once" => drop(self.finished_files.insert(self.site.location.file)),
            "elifdef" | "elifndef" | "include_next" | "import" => {
                return Err(Fault::new(format!("`#{name}` is not supported")));
            }
            _ => {}
        }
        Ok(())
    }

    fn define(&mut self, text: &str) -> Fallible {
        let name = macro_name(text)?;
        let definition = Definition::parse(&self.macros.tokenize(&text[name.len()..])?)?;
        self.macros.definitions.insert(name.into(), Rc::new(definition));
        Ok(())
    }

    fn include(&mut self, operand: &str) -> Fallible {
        let operand = match operand.starts_with(['"', '<']) {
            true => operand.to_owned(),
            false => {
                let tokens = self.macros.tokenize(operand)?;
                spell(&self.macros.expand(tokens, &mut |_| None)?)
            }
        };
        let between = |open, close| Some(operand.trim().strip_prefix(open)?.split_once(close)?.0);
        let path = between('"', '"').or_else(|| between('<', '>'));
        let path = path.ok_or_else(|| Fault::new("`#include` needs a file name in quotes"))?;
        let angled = operand.trim().starts_with('<');
        let inclusion = if angled { Inclusion::Angled } else { Inclusion::Quoted };
        let file =
            self.sources.include_as(inclusion, path, self.site.location.file, self.options)?;
        self.open(file)
    }

    fn conditional(&mut self, name: &str, rest: &str, active: bool) -> Fallible {
        let Some(OpenFile { conditionals, .. }) = self.open_files.last_mut() else { return Ok(()) };
        let mut open = match name {
            "if" | "ifdef" | "ifndef" => {
                Conditional { site: self.site, active, decided: !active, seen_else: false }
            }
            _ => conditionals
                .pop()
                .ok_or_else(|| Fault::new(format!("`#{name}` has no `#if` before it")))?,
        };
        open.active = match name {
            "endif" => return Ok(()),
            _ if open.seen_else => {
                return Err(Fault::new(format!(
                    "`#{name}` follows the `#else` of its conditional"
                )));
            }
            _ if open.decided => false,
            "if" | "elif" => condition::holds(rest, &mut self.macros)?,
            "else" => true,
            _ => self.macros.is_defined(macro_name(rest)?) == (name == "ifdef"),
        };
        (open.decided, open.seen_else) = (open.decided || open.active, name == "else");
        conditionals.push(open);
        Ok(())
    }
}

/// Whether a line among a macro's arguments is a directive, and not an Arm constant.
fn is_directive(line: &str) -> bool {
    const NAMES: [&str; 9] =
        ["define", "undef", "include", "if", "ifdef", "ifndef", "elif", "else", "endif"];
    directive(line).is_some_and(|(name, _)| NAMES.contains(&name))
}
