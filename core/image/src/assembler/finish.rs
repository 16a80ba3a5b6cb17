//! Turns a unit into an object: fills the gaps, then settles each fixup or leaves it to the linker.

use slicescope_isa::thumb::{self, Inst, Op};
use slicescope_isa::{Family, Isa};

use super::expression::Expr;
use super::layout::{Layout, lay_out};
use super::section::*;
use super::symbols::{Definition, SymbolId, Symbols, Value};
use super::unit::{Unit, data_bytes};
use crate::error::{Fallible, Fault};
use crate::object::{self, Binding, Home, Object, Relocation, RelocationKind};
use crate::sources::Site;
use crate::{limits, link};

type Located<T> = Result<T, (Fault, Site)>;

pub fn finish(unit: &Unit, name: &str, family: Family) -> Located<Object> {
    let (mut layouts, mut total_bytes) = (Vec::new(), 0);
    for section in &unit.sections {
        let layout = lay_out(section, &layouts, &unit.symbols)?;
        total_bytes += section.bytes.len() as i64 + layout.gap_bytes();
        if total_bytes > limits::IMAGE_BYTES as i64 {
            return Err((
                link::too_big(),
                section.spans.last().map_or(unit.site, |span| span.site),
            ));
        }
        layouts.push(layout);
    }
    let laid_out = LaidOut { symbols: &unit.symbols, layouts, family };
    let sections = unit.sections.iter().enumerate();
    Ok(Object {
        name: name.to_owned(),
        sections: sections
            .map(|(i, section)| laid_out.section(i, section))
            .collect::<Located<_>>()?,
        symbols: unit.symbols.ids().map(|id| laid_out.symbol(id)).collect::<Located<_>>()?,
    })
}

struct LaidOut<'a> {
    symbols: &'a Symbols,
    layouts: Vec<Layout>,
    family: Family,
}

/// The bytes that a fixup applies to.
#[derive(Clone, Copy)]
struct Spot {
    section: usize,
    offset: usize,
    site: Site,
}

impl LaidOut<'_> {
    fn offset(&self, position: Position) -> u32 {
        self.layouts[position.section].offset(position) as u32
    }

    fn distance(&self, to: Position, from: Position) -> Option<i64> {
        (to.section == from.section)
            .then(|| i64::from(self.offset(to)) - i64::from(self.offset(from)))
    }

    fn evaluate(&self, expr: &Expr) -> Fallible<Value> {
        self.symbols.evaluate(expr, &|to, from| self.distance(to, from))
    }

    fn number(&self, expr: &Expr) -> Fallible<i64> {
        self.symbols.number(expr, &|to, from| self.distance(to, from))
    }

    fn section(&self, index: usize, section: &Section) -> Located<object::Section> {
        let mut out = object::Section {
            name: section.name.clone(),
            kind: section.kind,
            zero_filled: section.zero_filled,
            alignment_bytes: section.alignment_bytes,
            bytes: Vec::with_capacity(section.bytes.len()),
            relocations: Vec::new(),
            spans: Vec::with_capacity(section.spans.len()),
            data: Vec::new(),
        };
        let mut copied = 0;
        for (number, gap) in section.gaps.iter().enumerate() {
            out.bytes.extend_from_slice(&section.bytes[copied..gap.bytes_before as usize]);
            copied = gap.bytes_before as usize;
            let size_bytes = self.layouts[index].gap_size(number) as usize;
            self.fill(gap, index, size_bytes, &mut out).map_err(|fault| (fault, gap.site))?;
        }
        out.bytes.extend_from_slice(&section.bytes[copied..]);
        for Fixup { position, value, kind, site } in &section.fixups {
            let spot =
                Spot { section: index, offset: self.offset(*position) as usize, site: *site };
            self.settle(spot, value, kind, &mut out).map_err(|fault| (fault, *site))?;
        }
        for span in &section.spans {
            self.add_span(span, &mut out).map_err(|fault| (fault, span.site))?;
        }
        Ok(out)
    }

    fn add_span(&self, span: &Span, out: &mut object::Section) -> Fallible {
        let offsets = self.offset(span.start)..self.offset(span.end);
        let bytes = &out.bytes[offsets.start as usize..offsets.end as usize];
        if out.zero_filled && bytes.iter().any(|&byte| byte != 0) {
            return Err(only_zeros(out));
        }
        match span.content {
            _ if bytes.is_empty() => return Ok(()),
            Content::Instructions if offsets.start % 2 == 1 => {
                let fault = Fault::new("this instruction is at an odd address");
                return Err(fault.hint("put `.balign 4, 0` after the data before it"));
            }
            Content::Instructions | Content::Padding => {}
            Content::Data => match out.data.last_mut() {
                Some(last) if last.end == offsets.start => last.end = offsets.end,
                _ => out.data.push(offsets.clone()),
            },
        }
        out.spans.push(object::Span { offsets, site: span.site });
        Ok(())
    }

    fn fill(&self, gap: &Gap, section: usize, size: usize, out: &mut object::Section) -> Fallible {
        let start = out.bytes.len();
        let spot = |skip| Spot { section, offset: start + skip, site: gap.site };
        match &gap.kind {
            GapKind::Align { fill: Fill::Code(nops), .. } => out.bytes.extend(nops(size)),
            GapKind::Align { fill: Fill::Pattern(pattern), .. } => {
                if !size.is_multiple_of(pattern.len()) {
                    return Err(Fault::new("the padding is not a whole number of fill patterns"));
                }
                out.bytes.extend(pattern.repeat(size / pattern.len()));
            }
            &GapKind::Space { fill, .. } | &GapKind::UpTo { fill, .. } => {
                out.bytes.resize(start + size, fill);
            }
            GapKind::Settled { .. } => {}
            GapKind::Thumb(reach) => {
                let (target, kind) = reach.write(size, self.symbols, &mut out.bytes)?;
                self.settle(spot(0), &target, &kind, out)?;
            }
            GapKind::Riscv(reach) => {
                let skip = reach.write(size, &mut out.bytes)?;
                let kind = FixupKind::Linked(RelocationKind::RiscvTarget);
                self.settle(spot(skip), &reach.target, &kind, out)?;
            }
        }
        Ok(())
    }

    fn settle(
        &self,
        spot: Spot,
        expr: &Expr,
        kind: &FixupKind,
        out: &mut object::Section,
    ) -> Fallible {
        if out.zero_filled {
            return Err(only_zeros(out));
        }
        if let FixupKind::Data { size_bytes: 4 } = kind
            && let Some(relocation) = self.distance_to_function(expr, spot)
        {
            out.relocations.push(relocation);
            return Ok(());
        }
        let value = match kind {
            FixupKind::Nearby => self.evaluate(expr)?,
            _ => self.through_alias(expr, self.evaluate(expr)?),
        };
        let bytes = &mut out.bytes[spot.offset..];
        let mut relocate = |kind, symbol: Option<SymbolId>, addend| {
            let (offset, symbol) = (spot.offset as u32, symbol.map(|id| id.0));
            out.relocations.push(Relocation {
                offset,
                kind,
                symbol,
                addend,
                site: Some(spot.site),
            });
        };
        match (kind, value.plus, value.minus) {
            (FixupKind::Instruction(encode), ..) => {
                let encoding = encode(self.number(expr)?)?;
                bytes[..encoding.bytes().len()].copy_from_slice(encoding.bytes());
            }
            (FixupKind::Nearby, Some(symbol), None) => {
                self.check_adr(expr, bytes)?;
                let target = self.nearby(symbol, spot.section)?.saturating_add(value.offset);
                link::thumb::aim(bytes, spot.offset as u32, target)?;
            }
            (FixupKind::Nearby, ..) => return Err(Fault::new("this instruction needs a label")),
            (&FixupKind::Data { size_bytes }, None, None) => bytes[..size_bytes]
                .copy_from_slice(&data_bytes(value.offset, size_bytes)?[..size_bytes]),
            (&FixupKind::Data { size_bytes }, Some(_), None)
                if size_bytes <= 4 || self.family == Family::RiscV =>
            {
                relocate(RelocationKind::Address(8 * size_bytes as u8), value.plus, value.offset);
            }
            (FixupKind::Data { size_bytes: 4 }, Some(_), Some(from))
                if self.family == Family::RiscV || self.nearby(from, spot.section).is_ok() =>
            {
                let is_bare = value.plus.is_some_and(|id| self.is_bare_label(id));
                let add =
                    if is_bare { RelocationKind::Add(32) } else { RelocationKind::Address(32) };
                relocate(add, value.plus, value.offset);
                relocate(RelocationKind::Subtract(32), value.minus, 0);
            }
            (FixupKind::ShortJump, _, None) => {
                self.check_short_jump(expr, spot)?;
                relocate(RelocationKind::ThumbTarget, value.plus, value.offset);
            }
            (&FixupKind::Linked(kind), _, None) => relocate(kind, value.plus, value.offset),
            _ => return Err(self.symbols.not_a_number(&[value])),
        }
        Ok(())
    }

    /// `.word function - label` has bit 0 set, as the function's address has, so that a table of
    /// such words can be called through.
    fn distance_to_function(&self, expr: &Expr, spot: Spot) -> Option<Relocation> {
        let (to, from, addend) = expr.difference().filter(|_| self.family == Family::Thumb)?;
        let place = |id| {
            let ruler = |to, from| self.distance(to, from);
            self.symbols.try_evaluate(&Expr::Symbol(id, 0), &ruler).filter(|v| v.minus.is_none())
        };
        let label = place(to)?.plus.filter(|&id| self.symbols.label(id).is_some())?;
        let (named, label) = (&self.symbols[to], &self.symbols[label]);
        let is_function = (named.function || label.function) && !self.is_bare_label(to);
        let from = place(from)?;
        let origin =
            self.symbols.label(from.plus?).filter(|label| label.section == spot.section)?;
        let origin = i64::from(self.offset(origin)).wrapping_add(from.offset);
        (is_function || label.typed_function).then(|| Relocation {
            offset: spot.offset as u32,
            kind: RelocationKind::Distance,
            symbol: Some(to.0),
            addend: addend.wrapping_add(spot.offset as i64).wrapping_sub(origin),
            site: Some(spot.site),
        })
    }

    /// In a distance, GNU as forgets a local label's `.thumb_func` unless it has a `.type` too.
    fn is_bare_label(&self, id: SymbolId) -> bool {
        let symbol = &self.symbols[id];
        symbol.definition.is_some() && symbol.binding == Binding::Local && !symbol.typed_function
    }

    /// Keeps `expr` on a label's other name if that is weak, or if only one of the two may be a
    /// function.
    fn through_alias(&self, expr: &Expr, value: Value) -> Value {
        let label = value.plus.filter(|&id| self.symbols.label(id).is_some());
        let (&Expr::Symbol(id, offset), Some(label), None) = (expr, label, value.minus) else {
            return value;
        };
        let (alias, label) = (&self.symbols[id], &self.symbols[label]);
        let within_function = label.function && value.offset != offset;
        if alias.function || alias.binding == Binding::Weak || within_function {
            Value { plus: Some(id), minus: None, offset }
        } else {
            value
        }
    }

    /// For the instruction that starts `bytes`, which may be any that reaches only nearby.
    fn check_adr(&self, target: &Expr, bytes: &[u8]) -> Fallible {
        match (target, thumb::decode(bytes, Isa::Armv7em)) {
            (&Expr::Symbol(id, _), Ok(Inst { op: Op::Adr { .. }, wide: true }))
                if self.symbols[id].binding == Binding::Weak =>
            {
                Err(Fault::new("GNU as 2.40 aims a 32-bit `adr` wrongly at a weak label")
                    .hint("use `ldr REGISTER, =label`, or a second label at the same place"))
            }
            _ => Ok(()),
        }
    }

    /// GNU as misses a weak label by the jump's own offset in the section.
    fn check_short_jump(&self, target: &Expr, spot: Spot) -> Fallible {
        let base = self.evaluate(target)?.plus;
        let named = if let &Expr::Symbol(id, _) = target { Some(id) } else { base };
        let is_weak =
            [named, base].into_iter().flatten().any(|id| self.symbols[id].binding == Binding::Weak);
        let label = base.and_then(|id| self.symbols.label(id));
        if is_weak && spot.offset != 0 && label.is_some_and(|label| label.section == spot.section) {
            return Err(Fault::new(
                "GNU as 2.40 aims a 16-bit `b` wrongly at a weak label of its section",
            )
            .hint("branch to a second label at the same place"));
        }
        Ok(())
    }

    /// The offset of a label that must be in `section`.
    fn nearby(&self, id: SymbolId, section: usize) -> Fallible<i64> {
        let name = &self.symbols[id].name;
        match self.symbols.label(id) {
            Some(label) if label.section == section => Ok(self.offset(label).into()),
            Some(_) => Err(Fault::new(format!("`{name}` is in another section, out of reach"))
                .at(0, name)
                .hint(format!("`ldr REGISTER, ={name}` loads any address"))),
            None => Err(self.symbols.not_a_number(&[Value { plus: Some(id), ..Value::default() }])),
        }
    }

    fn symbol(&self, id: SymbolId) -> Located<object::Symbol> {
        let symbol = &self.symbols[id];
        let mut out = object::Symbol {
            name: symbol.name.clone(),
            home: Home::Undefined,
            value: 0,
            size_bytes: 0,
            function: symbol.function,
            binding: symbol.binding,
            site: symbol.site,
        };
        if let Some((size, site)) = &symbol.size {
            out.size_bytes = self.number(size).map_err(|fault| (fault, *site))? as u32;
        }
        match (&symbol.definition, symbol.site) {
            (&Some(Definition::Label(label)), _) => {
                (out.home, out.value) = (Home::Section(label.section), self.offset(label));
            }
            (Some(Definition::Equated(expr)), Some(site)) => {
                let value = self.evaluate(expr).map_err(|fault| (fault, site))?;
                let base = value.plus.filter(|_| value.minus.is_none());
                if let Some(constant) = value.constant() {
                    (out.home, out.value) = (Home::Absolute, constant as u32);
                } else if let Some(label) = base.and_then(|base| self.symbols.label(base)) {
                    out.home = Home::Section(label.section);
                    out.value = self.offset(label).wrapping_add(value.offset as u32);
                    out.function |=
                        value.offset == 0 && base.is_some_and(|base| self.symbols[base].function);
                }
            }
            _ => {}
        }
        Ok(out)
    }
}

fn only_zeros(section: &object::Section) -> Fault {
    Fault::new(format!("the section `{}` can hold only zeros", section.name))
        .hint("put initial values in `.data`")
}
