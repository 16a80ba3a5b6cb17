//! What has been assembled of one file so far, and the ways to add to it.

use std::ops::RangeInclusive;

use slicescope_isa::Family;

use super::cursor::Cursor;
use super::expression::{self, Distances, Expr};
use super::section::*;
use super::symbols::{Definition, SymbolId, Symbols};
use crate::error::{Fallible, Fault, within};
use crate::sources::Site;
use crate::{SegmentKind, limits};

pub struct Unit {
    pub symbols: Symbols,
    pub sections: Vec<Section>,
    pub current: usize,
    /// The statement in hand.
    pub site: Site,
    distances: Distances,
    reserved_bytes: usize,
    late_values: usize,
    late_operators: usize,
}

/// The indices of the sections that every unit starts with.
pub const TEXT: usize = 0;
pub const DATA: usize = 1;
pub const BSS: usize = 2;

impl Unit {
    pub fn new(site: Site, family: Family) -> Unit {
        let sections = vec![
            Section::new(".text", Some(SegmentKind::Code), false),
            Section::new(".data", Some(SegmentKind::Data), false),
            Section::new(".bss", Some(SegmentKind::Data), true),
        ];
        Unit {
            symbols: Symbols::default(),
            sections,
            current: TEXT,
            site,
            distances: match family {
                Family::Thumb => Distances::FoldedButToFunctions,
                Family::RiscV => Distances::Folded,
            },
            reserved_bytes: 0,
            late_values: 0,
            late_operators: 0,
        }
    }

    pub fn section(&mut self) -> &mut Section {
        &mut self.sections[self.current]
    }

    pub fn add_section(&mut self, section: Section) -> Fallible<usize> {
        if self.sections.len() >= limits::SECTIONS {
            return Err(Fault::new(format!("there are more than {} sections", limits::SECTIONS)));
        }
        self.sections.push(section);
        Ok(self.sections.len() - 1)
    }

    pub fn position(&self) -> Position {
        let section = &self.sections[self.current];
        let bytes_before = section.bytes.len() as u32;
        Position {
            section: self.current,
            bytes_before,
            gaps_before: section.gaps.len(),
            into_fragment: bytes_before - section.fragment_start,
        }
    }

    pub fn define_here(&mut self, id: SymbolId) {
        self.symbols[id].definition = Some(Definition::Label(self.position()));
        self.symbols[id].site = Some(self.site);
    }

    /// A nameless label for this place.
    pub fn label_here(&mut self) -> SymbolId {
        let id = self.symbols.fresh("");
        self.define_here(id);
        id
    }

    pub fn emit(&mut self, bytes: &[u8]) {
        self.section().bytes.extend_from_slice(bytes);
    }

    /// Emits `pattern` a number of times that the source chose.
    pub fn emit_repeated(&mut self, pattern: &[u8], times: usize) -> Fallible {
        let size_bytes = pattern.len().saturating_mul(times);
        self.reserved_bytes = self.reserved_bytes.saturating_add(size_bytes);
        if self.reserved_bytes > limits::IMAGE_BYTES {
            return Err(crate::link::too_big());
        }
        self.emit(&pattern.repeat(times));
        self.section().start_fragment();
        Ok(())
    }

    /// Makes the bytes emitted next depend on `value`.
    pub fn fixup(&mut self, value: Expr, kind: FixupKind) {
        let fixup = Fixup { position: self.position(), value, kind, site: self.site };
        self.section().fixups.push(fixup);
    }

    pub fn gap(&mut self, kind: GapKind) {
        let gap = Gap { bytes_before: self.position().bytes_before, kind, site: self.site };
        self.section().gaps.push(gap);
        self.section().start_fragment();
    }

    pub fn align(&mut self, to_bytes: u32, at_most_bytes: u32, fill: Fill) {
        self.section().require_alignment(to_bytes);
        if to_bytes > 1 {
            self.gap(GapKind::Align { to_bytes, at_most_bytes, fill });
        }
    }

    pub fn emit_value(&mut self, value: Expr, size_bytes: usize) -> Fallible {
        let known = value.constant();
        if known.is_none() {
            self.late_values += 1;
            if self.late_values > limits::SYMBOLS {
                return Err(Fault::new(format!(
                    "more than {} values depend on symbols",
                    limits::SYMBOLS
                )));
            }
            self.fixup(value, FixupKind::Data { size_bytes });
        }
        self.emit(&data_bytes(known.unwrap_or(0), size_bytes)?[..size_bytes]);
        Ok(())
    }

    /// Credits what has been emitted since `start` to the statement in hand.
    pub fn close_span(&mut self, start: Position, content: Content) {
        let span = Span { start, end: self.position(), content, site: self.site };
        if span.start.section == span.end.section && span.end.fixed_distance_from(start) != Some(0)
        {
            self.section().spans.push(span);
        }
    }

    pub fn count_late_operator(&mut self) -> Fallible {
        self.late_operators += 1;
        if self.late_operators > limits::LATE_OPERATORS {
            let most = limits::LATE_OPERATORS;
            return Err(Fault::new(format!("more than {most} operators depend on symbols")));
        }
        Ok(())
    }

    pub fn expression(&mut self, cursor: &mut Cursor) -> Fallible<Expr> {
        expression::parse(cursor, self, self.distances)
    }

    /// The value of an expression that cannot wait for the rest of the file.
    pub fn value_now(&self, expr: &Expr) -> Fallible<i64> {
        self.symbols.number(expr, &Position::fixed_distance_from)
    }

    pub fn constant(&mut self, cursor: &mut Cursor) -> Fallible<i64> {
        let start = *cursor;
        let expr = self.expression(cursor)?;
        self.value_now(&expr).map_err(|fault| cursor.blame_since(start, fault))
    }

    pub fn constant_within<T: TryFrom<i64>>(
        &mut self,
        cursor: &mut Cursor,
        what: &'static str,
        range: RangeInclusive<i64>,
    ) -> Fallible<T> {
        let start = *cursor;
        let value = self.constant(cursor)?;
        within(what, value, range).map_err(|fault| cursor.blame_since(start, fault))
    }

    /// The value of an operand that GNU as takes only if it is constant as written.
    pub fn folded(&self, expr: &Expr) -> Fallible<i64> {
        expr.constant().ok_or_else(|| {
            self.value_now(expr).err().unwrap_or_else(|| {
                Fault::new("GNU as cannot take this as a constant here")
                    .hint("name it with `.set`, after everything that it uses")
            })
        })
    }
}

/// `value` in little-endian order, if its magnitude fits in `size_bytes`.
pub fn data_bytes(value: i64, size_bytes: usize) -> Fallible<[u8; 8]> {
    match value.unsigned_abs().checked_shr(8 * size_bytes as u32) {
        None | Some(0) => Ok(value.to_le_bytes()),
        _ => Err(Fault::new(format!("{value} does not fit in {} bits", 8 * size_bytes))),
    }
}

/// `value` as a word, whether it was written signed or unsigned.
pub fn word(value: i64) -> Fallible<u32> {
    data_bytes(value, 4).map(|_| value as u32)
}
