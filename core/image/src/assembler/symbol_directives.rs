//! Labels, and the directives that define or describe symbols.

use super::cursor::{Cursor, is_name_byte};
use super::data_directives::{alignment_in_bytes, origin};
use super::expression::{self, Distances, Expr, number};
use super::section::{Content, Fill};
use super::symbols::{Definition, Symbol, SymbolId};
use super::unit::BSS;
use super::{Assembler, Handler};
use crate::error::{Fallible, Fault};
use crate::limits;
use crate::object::Binding;
use crate::sources::Site;

pub const TABLE: &[(&str, Handler)] = &[
    (".equ", set),
    (".set", set),
    (".equiv", set_once),
    (".eqv", set_for_good),
    (".thumb_set", |assembler, cursor| {
        let name = cursor.peek_word();
        set(assembler, cursor)?;
        let id = assembler.unit.symbols.named(name);
        assembler.unit.symbols[id].function = true;
        Ok(())
    }),
    (".global", global),
    (".globl", global),
    (".weak", |assembler, cursor| mark(assembler, cursor, |s| s.binding = Binding::Weak)),
    (".local", |assembler, cursor| {
        mark(assembler, cursor, |s| (s.binding, s.declared_local) = (Binding::Local, true))
    }),
    (".extern", |assembler, cursor| mark(assembler, cursor, |_| {})),
    (".hidden", hide),
    (".internal", hide),
    (".protected", hide),
    (".type", symbol_type),
    (".size", size),
    (".comm", |assembler, cursor| reserve(assembler, cursor, true)),
    (".lcomm", |assembler, cursor| reserve(assembler, cursor, false)),
];

/// Room that `.comm` or `.lcomm` asked for, which goes at the end of `.bss`.
pub struct Reservation {
    symbol: SymbolId,
    size_bytes: usize,
    alignment_bytes: u32,
    site: Site,
}

impl Assembler<'_> {
    pub(super) fn label(&mut self, name: &str) -> Fallible {
        let id = if name.bytes().all(|byte| byte.is_ascii_digit()) {
            self.unit.symbols.next_numbered(name)?
        } else {
            self.undefined(Cursor::new(name).name()?)?
        };
        self.unit.define_here(id);
        self.target.label_defined(id, &mut self.unit);
        Ok(())
    }

    /// `name = value`, which may replace an earlier value but not a label.
    pub(super) fn equate(&mut self, name: &str, cursor: &mut Cursor) -> Fallible {
        if Cursor::new(name).name()? == "." {
            return origin(self, cursor);
        }
        let mut value = expression::parse(cursor, &mut self.unit, Distances::Folded)?;
        let symbols = &mut self.unit.symbols;
        // Another name for a function is one too, if the function has been defined by now.
        let (function, typed_function) = match value {
            Expr::Symbol(id, _) if symbols[id].definition.is_some() => {
                (symbols[id].function, symbols[id].typed_function)
            }
            _ => (false, false),
        };
        // A counter that starts from a label would otherwise grow into a chain of definitions.
        if let Expr::Symbol(id, addend) = value
            && let Some(Definition::Equated(Expr::Symbol(base, offset))) = symbols[id].definition
        {
            value = Expr::Symbol(base, offset.wrapping_add(addend));
        }
        let id = match symbols.find(name) {
            Some(id) if matches!(symbols[id].definition, Some(Definition::Equated(_))) => {
                symbols.supersede(id)
            }
            _ => self.undefined(name)?,
        };
        let symbol = &mut self.unit.symbols[id];
        (symbol.definition, symbol.site) = (Some(Definition::Equated(value)), Some(self.unit.site));
        symbol.function |= function;
        symbol.typed_function |= typed_function;
        Ok(())
    }

    /// The symbol of this name, which must not have been defined.
    fn undefined(&mut self, name: &str) -> Fallible<SymbolId> {
        let id = self.unit.symbols.named(name);
        let Some(site) = self.unit.symbols[id].site else { return Ok(id) };
        let hint = match site.location == self.unit.site.location {
            true => "this line is assembled more than once; use a numeric label, or `\\@`".into(),
            false => format!("the first definition is at {}", self.sources.describe(site)),
        };
        Err(Fault::new(format!("`{name}` is already defined")).at(0, name).hint(hint))
    }

    pub(super) fn place_reservations(&mut self) -> Fallible {
        let unit = &mut self.unit;
        unit.current = BSS;
        for Reservation { symbol, size_bytes, alignment_bytes, site } in self.reservations.drain(..)
        {
            unit.site = site;
            unit.align(alignment_bytes, u32::MAX, Fill::Pattern(vec![0]));
            unit.define_here(symbol);
            let start = unit.position();
            unit.emit_repeated(&[0], size_bytes)?;
            unit.close_span(start, Content::Data);
        }
        Ok(())
    }
}

fn set(assembler: &mut Assembler, cursor: &mut Cursor) -> Fallible {
    let name = cursor.name()?;
    cursor.expect(",")?;
    assembler.equate(name, cursor)
}

fn set_once(assembler: &mut Assembler, cursor: &mut Cursor) -> Fallible {
    let mut ahead = *cursor;
    assembler.undefined(ahead.name()?)?;
    set(assembler, cursor)
}

/// GNU as works out an `.eqv` anew at each use, which changes nothing if it holds only numbers.
fn set_for_good(assembler: &mut Assembler, cursor: &mut Cursor) -> Fallible {
    let value = cursor.rest().split_once(',').map_or("", |(_, value)| value);
    let mut words = value.split(|c: char| c.is_ascii() && !is_name_byte(c as u8));
    match words.find(|word| !word.is_empty() && number(word).is_err()) {
        Some(name) => {
            Err(Fault::new("`.eqv` takes only numbers here").at(0, name).hint("use `.equ`"))
        }
        None => set_once(assembler, cursor),
    }
}

fn mark(assembler: &mut Assembler, cursor: &mut Cursor, change: fn(&mut Symbol)) -> Fallible {
    loop {
        let id = assembler.unit.symbols.named(cursor.name()?);
        change(&mut assembler.unit.symbols[id]);
        assembler.unit.symbols.check_count()?;
        if !cursor.eat(",") || cursor.is_at_end() {
            return Ok(());
        }
    }
}

fn global(assembler: &mut Assembler, cursor: &mut Cursor) -> Fallible {
    mark(assembler, cursor, |symbol| {
        if symbol.binding == Binding::Local {
            symbol.binding = Binding::Global;
        }
    })
}

fn hide(assembler: &mut Assembler, cursor: &mut Cursor) -> Fallible {
    mark(assembler, cursor, |symbol| symbol.hidden = true)
}

fn symbol_type(assembler: &mut Assembler, cursor: &mut Cursor) -> Fallible {
    let id = assembler.unit.symbols.named(cursor.name()?);
    cursor.eat(",");
    let start = *cursor;
    let function = match cursor.take_rest().trim_matches(['%', '@', '#', '"', ' ']) {
        "function" | "STT_FUNC" => true,
        "object" | "STT_OBJECT" | "notype" | "STT_NOTYPE" => false,
        "" => {
            let fault = start.expected("`%function` or `%object`");
            return Err(fault.hint("on Arm, `@` starts a comment"));
        }
        _ => return Err(start.expected("`%function` or `%object`")),
    };
    let symbol = &mut assembler.unit.symbols[id];
    (symbol.function, symbol.typed_function) = (function, function);
    Ok(())
}

fn size(assembler: &mut Assembler, cursor: &mut Cursor) -> Fallible {
    let unit = &mut assembler.unit;
    let id = unit.symbols.named(cursor.name()?);
    cursor.expect(",")?;
    unit.symbols[id].size = Some((unit.expression(cursor)?, unit.site));
    Ok(())
}

/// Files that share a `.comm` symbol get the largest one's room.
fn reserve(assembler: &mut Assembler, cursor: &mut Cursor, common: bool) -> Fallible {
    let (id, site) = (assembler.undefined(cursor.name()?)?, assembler.unit.site);
    cursor.expect(",")?;
    let size_bytes: usize =
        assembler.unit.constant_within(cursor, "the size", 0..=limits::IMAGE_BYTES as i64)?;
    let shared = common && !assembler.unit.symbols[id].declared_local;
    let alignment_bytes = match (common, shared) {
        (true, _) if cursor.eat(",") => alignment_in_bytes(assembler, cursor)?,
        (true, true) => size_bytes.next_power_of_two().min(16) as u32,
        (true, false) => 1,
        (false, _) => 1 << size_bytes.clamp(1, 8).ilog2(),
    };
    let symbol = &mut assembler.unit.symbols[id];
    (symbol.site, symbol.size) = (Some(site), Some((Expr::Constant(size_bytes as i64), site)));
    if shared {
        symbol.binding = Binding::Common;
    }
    assembler.reservations.push(Reservation { symbol: id, size_bytes, alignment_bytes, site });
    Ok(())
}
