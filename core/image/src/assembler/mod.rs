//! The assembler: one source file in GNU syntax becomes one object.
//!
//! Its bytes are those of GNU as, or it refuses. Comments name GNU as wherever its behaviour,
//! and not the architecture, is the reason for a rule.

mod alternate;
mod conditionals;
mod cursor;
mod data_directives;
mod decimal;
mod expansion_directives;
mod expression;
mod finish;
mod layout;
mod macros;
mod reader;
mod riscv;
mod section;
mod section_directives;
mod statements;
mod subsections;
mod symbol_directives;
mod symbols;
mod thumb;
mod unit;

use std::borrow::Cow;
use std::rc::Rc;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use slicescope_isa::Family;

use crate::error::{Fallible, Fault};
use crate::object::Object;
use crate::sources::{Line, Site, Sources};
use crate::{Error, Location, Options, limits};
use cursor::Cursor;
pub use expression::number;
use reader::{Origin, Reader};
use section::{Content, Fill};
pub use statements::plain_lines;
use unit::Unit;

/// What differs between instruction sets.
trait Target {
    /// `mnemonic` is in lower case; the cursor is past it.
    fn instruction(
        &mut self,
        mnemonic: &str,
        cursor: &mut Cursor,
        unit: &mut Unit,
    ) -> Option<Fallible>;

    /// Handles a directive of this target, or gives `None`.
    fn directive(&mut self, name: &str, cursor: &mut Cursor, unit: &mut Unit) -> Option<Fallible>;

    /// Handles `name .req register`.
    fn register_alias(&mut self, name: &str, cursor: &mut Cursor) -> Fallible;

    /// Why `mnemonic` is refused, if it is an instruction of some other core.
    fn explain(&self, mnemonic: &str) -> Option<Fault>;

    fn mnemonics(&self) -> Vec<&'static str>;

    fn label_defined(&mut self, _label: symbols::SymbolId, _unit: &mut Unit) {}

    /// What to pad code with up to a boundary, or `None` where GNU as adds no padding.
    fn code_padding(&self, to_bytes: u32) -> Fallible<Option<Fill>>;

    /// The no-operations that end a code section.
    fn nops(&self) -> Fill;

    fn finish(&mut self, _unit: &mut Unit) -> Fallible {
        Ok(())
    }
}

type Handler = fn(&mut Assembler, &mut Cursor) -> Fallible;

/// Directives that describe the code to tools and put nothing in an image.
const IGNORED: [&str; 16] = [
    ".addrsig",
    ".addrsig_sym",
    ".eject",
    ".file",
    ".gnu_attribute",
    ".ident",
    ".list",
    ".loc",
    ".loc_mark_labels",
    ".nolist",
    ".func",
    ".endfunc",
    ".print",
    ".psize",
    ".sbttl",
    ".title",
];

static DIRECTIVES: LazyLock<FxHashMap<&str, Handler>> = LazyLock::new(|| {
    let tables = [
        data_directives::TABLE,
        expansion_directives::TABLE,
        section_directives::TABLE,
        symbol_directives::TABLE,
    ];
    tables.concat().into_iter().collect()
});

struct Assembler<'a> {
    options: &'a Options<'a>,
    sources: &'a mut Sources,
    family: Family,
    target: Box<dyn Target>,
    unit: Unit,
    reader: Reader,
    conditionals: Vec<conditionals::Conditional>,
    /// By name in lower case.
    macros: FxHashMap<String, Rc<macros::Macro>>,
    expansions: macros::Expansions,
    history: section_directives::History,
    reservations: Vec<symbol_directives::Reservation>,
}

pub fn assemble(
    file: u32,
    lines: &[Line],
    options: &Options,
    sources: &mut Sources,
) -> Result<Object, Error> {
    let family = options.isa.family();
    let mut unit = Unit::new(Site::at(Location { file, line: 1 }), options.isa.family());
    let target: Box<dyn Target> = match family {
        Family::Thumb => Box::new(thumb::Thumb::new(options.isa)),
        Family::RiscV => Box::new(riscv::Riscv::new(options.isa, &mut unit)),
    };
    let mut assembler = Assembler {
        options,
        sources,
        family,
        target,
        unit,
        reader: Reader::new(),
        conditionals: Vec::new(),
        macros: FxHashMap::default(),
        expansions: Default::default(),
        history: Default::default(),
        reservations: Vec::new(),
    };
    let read = assembler.read(lines).map_err(|fault| (fault, assembler.unit.site));
    let (unit, budget_bytes) = (assembler.unit, assembler.reader.budget_bytes);
    sources.total_bytes += limits::EXPANSION_BYTES - budget_bytes;
    read.and_then(|()| finish::finish(&unit, sources.name(file), family))
        .map_err(|(fault, site)| sources.error(fault, site))
}

fn lower_case(word: &str) -> Cow<'_, str> {
    match word.bytes().any(|byte| byte.is_ascii_uppercase()) {
        true => word.to_ascii_lowercase().into(),
        false => word.into(),
    }
}

impl Assembler<'_> {
    /// After a fault, `unit.site` is its place.
    fn read(&mut self, lines: &[Line]) -> Fallible {
        self.push_lines(lines)?;
        while let Some((text, site)) = self.reader.next() {
            self.unit.site = site;
            self.statement(&mut Cursor::new(&text))?;
        }
        self.require_closed_conditionals()?;
        self.target.finish(&mut self.unit)?;
        self.place_reservations()?;
        self.history.subsections.join(&mut self.unit);
        for index in 0..self.unit.sections.len() {
            self.unit.current = index;
            if self.unit.section().is_code() {
                let to_bytes = layout::end_alignment(self.unit.section(), self.family);
                self.unit.align(to_bytes, u32::MAX, self.target.nops());
            }
        }
        Ok(())
    }

    fn push_lines(&mut self, lines: &[Line]) -> Fallible {
        let statements = statements::from_lines(lines, self.family).map_err(|(fault, site)| {
            self.unit.site = site;
            fault
        })?;
        let caller = self.unit.site.caller;
        self.reader.push(Origin::File, statements, 1, caller, self.conditionals.len())
    }

    fn statement(&mut self, cursor: &mut Cursor) -> Fallible {
        let start = *cursor;
        let word = cursor.word();
        let name = lower_case(word);
        if cursor.peek() != Some(b':')
            && let Some(outcome) = self.conditional(&name, cursor)
        {
            outcome?;
        } else if self.is_skipping() {
            return Ok(());
        } else if word.is_empty() {
            return Err(self.stray(start));
        } else if cursor.eat(":") {
            self.label(word)?;
        } else if cursor.eat("=") {
            self.equate(word, cursor)?;
        } else if let Some(outcome) = self.directive(&name, cursor) {
            outcome?;
        } else if let Some(definition) = self.macros.get(&*name).cloned() {
            self.invoke(&definition, cursor)?;
        } else if cursor.word_as(|next| (next == ".req").then_some(())).is_some() {
            self.target.register_alias(word, cursor)?;
        } else {
            let position = self.unit.position();
            let outcome = self.target.instruction(&name, cursor, &mut self.unit);
            outcome.unwrap_or_else(|| Err(start.blame(self.unknown(word, &name, *cursor))))?;
            self.unit.close_span(position, Content::Instructions);
        }
        cursor.expect_end()
    }

    fn directive(&mut self, name: &str, cursor: &mut Cursor) -> Option<Fallible> {
        name.strip_prefix('.')?;
        if let Some(handler) = DIRECTIVES.get(name) {
            return Some(handler(self, cursor));
        } else if IGNORED.contains(&name) || name.starts_with(".cfi_") {
            cursor.take_rest();
            return Some(Ok(()));
        }
        self.target.directive(name, cursor, &mut self.unit)
    }

    /// For a statement that does not start with a word.
    fn stray(&self, start: Cursor) -> Fault {
        let fault = start.expected("a label, instruction or directive");
        match start.peek() {
            Some(b'\\') => start.blame(stray_backslash()),
            Some(b'@') if self.family == Family::RiscV => fault.hint(other_family(self.family)),
            _ => fault,
        }
    }

    fn unknown(&self, word: &str, name: &str, operands: Cursor) -> Fault {
        let macros = self.macros.values().map(|definition| definition.name());
        let foreign = match self.family {
            Family::Thumb => riscv::knows(name),
            Family::RiscV => thumb::knows(name),
        };
        if let Some(fault) = self.target.explain(name) {
            fault
        } else if operands.peek() == Some(b'\\') {
            stray_backslash()
        } else if name.starts_with('.') {
            let known = DIRECTIVES.keys().copied().chain(macros);
            let fault = Fault::new(format!("unknown or unsupported directive `{word}`"));
            if foreign { fault.hint(other_family(self.family)) } else { fault.suggest(name, known) }
        } else {
            let mut known: Vec<&str> = self.target.mnemonics();
            known.extend(macros);
            let fault = Fault::new(format!("unknown instruction `{word}`"));
            if foreign { fault.hint(other_family(self.family)) } else { fault.suggest(name, known) }
        }
    }
}

fn other_family(family: Family) -> &'static str {
    match family {
        Family::Thumb => "this looks like RISC-V code; use --core rv32i or --core e31",
        Family::RiscV => "this looks like Arm code; use --core cortex-m3",
    }
}

fn stray_backslash() -> Fault {
    Fault::new("a `\\` here names no macro parameter")
        .hint("`\\()` ends a parameter's name where letters or a dot follow it")
}
