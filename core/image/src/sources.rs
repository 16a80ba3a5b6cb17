//! The source files of a build, and the way back from a statement to its place in them.

use rustc_hash::FxHashMap;

use crate::error::{Fallible, Fault};
use crate::{Error, Location, Options, Place, SourceFile, decode_text, limits};

const LONGEST_INVOCATION_BYTES: usize = 1 << 16;

/// Where a statement came from.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub location: Location,
    /// The statement's offset in its line, in bytes.
    pub offset: u32,
    pub caller: Option<CallerId>,
}

impl Site {
    /// The start of a line that no macro led to.
    pub fn at(location: Location) -> Site {
        Site { location, offset: 0, caller: None }
    }
}

/// One invocation of a `.macro`.
#[derive(Clone, Copy, Debug)]
pub struct CallerId(u32);

/// A line as the assembler reads it, which the preprocessor may have rewritten.
pub struct Line {
    pub text: String,
    pub location: Location,
}

#[derive(Default)]
pub struct Sources {
    pub files: Vec<SourceFile>,
    /// The number of the latest file of each name.
    numbers: FxHashMap<String, u32>,
    callers: Vec<Site>,
    include_dirs: Vec<String>,
    /// The files' text, and what the assembler has expanded it to.
    pub total_bytes: usize,
}

/// How a file is named, which decides where it is sought first.
#[derive(Clone, Copy)]
pub enum Inclusion {
    /// `.include` or `.incbin`.
    Directive,
    /// `#include "file"`.
    Quoted,
    /// `#include <file>`.
    Angled,
}

impl Sources {
    pub fn new(include_dirs: &[String]) -> Sources {
        Sources { include_dirs: include_dirs.to_vec(), ..Sources::default() }
    }

    /// The number of the file, which is added unless it is there already.
    pub fn add(&mut self, name: &str, text: Option<String>) -> u32 {
        let file = SourceFile { name: name.to_owned(), text };
        let known = self.numbers.get(name).filter(|&&known| self.files[known as usize] == file);
        known.copied().unwrap_or_else(|| {
            let number = self.files.len() as u32;
            self.total_bytes += file.text.as_ref().map_or(0, String::len);
            self.numbers.insert(name.to_owned(), number);
            self.files.push(file);
            number
        })
    }

    /// The limits on one file would let many files add up to any size.
    pub fn check_total(&self) -> Fallible {
        if self.total_bytes + size_of_val(&self.callers[..]) > limits::BUILD_BYTES {
            let mib = limits::BUILD_BYTES >> 20;
            return Err(Fault::new(format!("the files together expand to more than {mib} MiB")));
        }
        Ok(())
    }

    pub fn name(&self, file: u32) -> &str {
        &self.files[file as usize].name
    }

    pub fn text(&self, file: u32) -> &str {
        self.files[file as usize].text.as_deref().unwrap_or_default()
    }

    /// Finds the file that a directive in `from` names as `path`.
    pub fn find(&self, path: &str, from: u32, options: &Options) -> Fallible<(String, Vec<u8>)> {
        self.find_as(Inclusion::Directive, path, from, options)
    }

    /// The places that GCC or GNU as would look in are tried in their order.
    fn find_as(
        &self,
        inclusion: Inclusion,
        path: &str,
        from: u32,
        options: &Options,
    ) -> Fallible<(String, Vec<u8>)> {
        let (beside, as_written) = (vec![resolve(self.name(from), path)], vec![path.to_owned()]);
        let folders = self.include_dirs.iter().filter(|folder| !folder.is_empty());
        let in_folders = folders.map(|folder| resolve(&format!("{folder}/"), path)).collect();
        let order = match inclusion {
            Inclusion::Directive => [beside, as_written, in_folders],
            Inclusion::Quoted => [beside, in_folders, as_written],
            Inclusion::Angled => [in_folders, beside, as_written],
        };
        let mut tried = Vec::new();
        for name in order.concat() {
            if tried.contains(&name) {
                continue;
            }
            match (options.include)(&name) {
                Some(bytes) => {
                    check_file(&name, &bytes).map_err(|fault| fault.at(0, path))?;
                    return Ok((name, bytes));
                }
                None => tried.push(name),
            }
        }
        let hint = format!("it was looked for at `{}`; -I adds a folder", tried.join("`, `"));
        Err(Fault::new(format!("cannot find the file `{path}`")).at(0, path).hint(hint))
    }

    /// Finds and adds the text file that `.include` names.
    pub fn include(&mut self, path: &str, from: u32, options: &Options) -> Fallible<u32> {
        self.include_as(Inclusion::Directive, path, from, options)
    }

    pub fn include_as(
        &mut self,
        inclusion: Inclusion,
        path: &str,
        from: u32,
        options: &Options,
    ) -> Fallible<u32> {
        let (name, bytes) = self.find_as(inclusion, path, from, options)?;
        let text = match decode_text(&bytes) {
            Err(crate::TextError::Empty) => String::new(),
            text => text.map_err(|error| Fault::new(format!("{name}: {error}")).at(0, path))?,
        };
        Ok(self.add(&name, Some(text)))
    }

    pub fn add_caller(&mut self, site: Site) -> CallerId {
        self.callers.push(site);
        CallerId(self.callers.len() as u32 - 1)
    }

    /// The invocations that led to `site`, outermost first.
    pub fn callers<T>(&self, site: Site, describe: impl Fn(Site) -> T) -> Vec<T> {
        let caller = |site: &Site| site.caller.map(|id| self.callers[id.0 as usize]);
        let mut chain: Vec<T> =
            std::iter::successors(caller(&site), caller).map(describe).collect();
        chain.reverse();
        chain
    }

    /// `file:line`, for a message that mentions a second place.
    pub fn describe(&self, site: Site) -> String {
        format!("{}:{}", self.name(site.location.file), site.location.line)
    }

    pub fn error(&self, fault: Fault, site: Site) -> Error {
        Error {
            place: Some(Box::new(self.place(site, fault.culprit.as_ref()))),
            invocations: self.callers(site, |caller| self.invocation(caller)),
            message: fault.message,
            hint: fault.hint,
        }
    }

    /// A hundred invocations may be on one line, so a long one is not copied for each.
    fn invocation(&self, site: Site) -> Place {
        let place = self.place(site, None);
        match place.source_line.len() {
            ..=LONGEST_INVOCATION_BYTES => place,
            _ => Place { source_line: String::new(), ..place },
        }
    }

    /// Macros rewrite a statement, so the culprit is sought in the line as the user wrote it.
    /// Where it is not there, the whole statement is marked.
    fn place(&self, site: Site, culprit: Option<&(usize, String)>) -> Place {
        let Location { file, line } = site.location;
        let text = self.text(file).lines().nth(line as usize - 1).unwrap_or_default();
        let rest = text.get(site.offset as usize..).filter(|rest| !rest.trim().is_empty());
        let rest = rest.unwrap_or(text).trim_start();
        let (skip, marked) = culprit
            .and_then(|(offset, word)| Some((locate(rest, *offset, word)?, word.as_str())))
            .unwrap_or((0, without_comment(rest)));
        Place {
            file: self.name(file).to_owned(),
            line,
            column: text[..text.len() - rest.len() + skip].chars().count() as u32 + 1,
            width: marked.chars().count().max(1) as u32,
            source_line: text.to_owned(),
        }
    }
}

/// Refuses a source file before it is decoded, which takes several times its room.
pub fn check_file(name: &str, bytes: &[u8]) -> Fallible {
    if name.len() > limits::NAME_BYTES {
        return Err(Fault::new(format!(
            "a file's name is longer than {} bytes",
            limits::NAME_BYTES
        )));
    } else if bytes.len() > limits::EXPANSION_BYTES {
        let mib = limits::EXPANSION_BYTES >> 20;
        return Err(Fault::new(format!("{name}: the file is larger than {mib} MiB")));
    }
    Ok(())
}

pub fn too_many_lines() -> Fault {
    Fault::new(format!("the source has more than {} lines", limits::LINES))
}

fn locate(statement: &str, offset: usize, word: &str) -> Option<usize> {
    let joins = |c: char| c.is_alphanumeric() || c == '_';
    let stands_alone = |&at: &usize| {
        !(statement[..at].ends_with(joins) && word.starts_with(joins)
            || statement[at + word.len()..].starts_with(joins) && word.ends_with(joins))
    };
    let exact = statement.get(offset..).is_some_and(|rest| rest.starts_with(word));
    let elsewhere = statement.match_indices(word).map(|(at, _)| at).filter(|_| !word.is_empty());
    exact.then_some(offset).into_iter().chain(elsewhere).find(stands_alone)
}

fn without_comment(statement: &str) -> &str {
    let ends = [";", "/*", "//", " @", "\t@", " # ", "\t# "].map(|mark| statement.find(mark));
    statement[..ends.into_iter().flatten().min().unwrap_or(statement.len())].trim_end()
}

/// `path` as seen from the folder of the file `from`, with `/` between its parts.
fn resolve(from: &str, path: &str) -> String {
    let (from, path) = (from.replace('\\', "/"), path.replace('\\', "/"));
    let absolute = path.starts_with('/') || path.get(1..3) == Some(":/");
    let folder = from.rfind('/').filter(|_| !absolute).map_or("", |slash| &from[..=slash]);
    let joined = format!("{folder}{path}");
    let mut parts = Vec::new();
    for part in joined.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    let root = &joined[..joined.len() - joined.trim_start_matches('/').len()];
    format!("{root}{}", parts.join("/"))
}
