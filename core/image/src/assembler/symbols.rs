//! The symbols of one source file, and the values of expressions over them.

use std::cell::Cell;
use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

use super::expression::{Expr, Operator};
use super::section::Position;
use crate::error::{Fallible, Fault};
use crate::limits;
use crate::object::Binding;
use crate::sources::Site;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SymbolId(pub usize);

#[derive(Clone, Default)]
pub struct Symbol {
    /// Empty for a label that the assembler made.
    pub name: String,
    pub definition: Option<Definition>,
    pub site: Option<Site>,
    pub binding: Binding,
    /// Named by `.local`, which keeps a later `.comm` out of other files' sight.
    pub declared_local: bool,
    /// Hidden, internal or protected: no other file's definition can take its place.
    pub hidden: bool,
    pub function: bool,
    /// A function by `.type`, and not just by `.thumb_func`.
    pub typed_function: bool,
    /// It took its name from another symbol, so nothing mentioned it before it had a value.
    successor: bool,
    pub size: Option<(Expr, Site)>,
}

#[derive(Clone)]
pub enum Definition {
    Label(Position),
    Equated(Expr),
}

/// `plus - minus + offset`, where each symbol is a label or undefined.
#[derive(Clone, Copy, Default)]
pub struct Value {
    pub plus: Option<SymbolId>,
    pub minus: Option<SymbolId>,
    pub offset: i64,
}

impl Value {
    pub fn constant(self) -> Option<i64> {
        (self.plus.is_none() && self.minus.is_none()).then_some(self.offset)
    }
}

/// Why an expression has no value.
enum Failure {
    Fault(Fault),
    /// The operands of an operator that takes only numbers.
    NotANumber(Box<[Value; 2]>),
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Failure {
        Failure::Fault(fault)
    }
}

/// The distance from the second label to the first, where it is known.
pub type Ruler<'a> = &'a dyn Fn(Position, Position) -> Option<i64>;

/// The last `N:` and the next one, which exists once something has referred to it.
#[derive(Default)]
struct Numbered {
    last: Option<SymbolId>,
    next: Option<SymbolId>,
}

#[derive(Default)]
pub struct Symbols {
    all: Vec<Symbol>,
    by_name: FxHashMap<String, SymbolId>,
    by_number: FxHashMap<String, Numbered>,
    steps: Cell<u32>,
}

impl Index<SymbolId> for Symbols {
    type Output = Symbol;
    fn index(&self, id: SymbolId) -> &Symbol {
        &self.all[id.0]
    }
}

impl IndexMut<SymbolId> for Symbols {
    fn index_mut(&mut self, id: SymbolId) -> &mut Symbol {
        &mut self.all[id.0]
    }
}

impl Symbols {
    pub fn ids(&self) -> impl Iterator<Item = SymbolId> + use<> {
        (0..self.all.len()).map(SymbolId)
    }

    pub fn check_count(&self) -> Fallible {
        match self.all.len() {
            ..=limits::SYMBOLS => Ok(()),
            _ => Err(Fault::new(format!("there are more than {} symbols", limits::SYMBOLS))),
        }
    }

    /// A symbol that no name leads to.
    pub fn fresh(&mut self, name: &str) -> SymbolId {
        self.all.push(Symbol { name: name.to_owned(), ..Symbol::default() });
        SymbolId(self.all.len() - 1)
    }

    pub fn find(&self, name: &str) -> Option<SymbolId> {
        self.by_name.get(name).copied()
    }

    /// The symbol of this name, which is undefined if this is its first mention.
    pub fn named(&mut self, name: &str) -> SymbolId {
        self.find(name).unwrap_or_else(|| {
            let id = self.fresh(name);
            self.by_name.insert(name.to_owned(), id);
            id
        })
    }

    /// The label that `1f` or `1b` means here.
    pub fn numbered(&mut self, number: &str, forward: bool) -> Fallible<SymbolId> {
        let key = number.trim_start_matches('0');
        match (self.by_number.get(key), forward) {
            (Some(&Numbered { next: Some(id), .. }), true)
            | (Some(&Numbered { last: Some(id), .. }), false) => Ok(id),
            (_, false) => Err(Fault::new(format!("no label `{number}:` comes before this"))),
            (_, true) => {
                let id = self.fresh(&format!("{number}f"));
                self.by_number.entry(key.to_owned()).or_default().next = Some(id);
                Ok(id)
            }
        }
    }

    /// The symbol that `1:` defines here.
    pub fn next_numbered(&mut self, number: &str) -> Fallible<SymbolId> {
        let id = self.numbered(number, true)?;
        let entry = Numbered { last: Some(id), next: None };
        self.by_number.insert(number.trim_start_matches('0').to_owned(), entry);
        Ok(id)
    }

    /// Gives the name of `old` to a new, undefined symbol. Earlier mentions keep the old value.
    pub fn supersede(&mut self, old: SymbolId) -> SymbolId {
        // Every mention of such a constant has been folded, so its place is free.
        if self[old].successor && self.constant(old).is_some() {
            self[old].definition = None;
            return old;
        }
        let new = SymbolId(self.all.len());
        let size = self[old].size.take();
        self.all.push(Symbol { definition: None, successor: true, size, ..self[old].clone() });
        self[old].binding = Binding::Local;
        let name = std::mem::take(&mut self[old].name);
        self.by_name.insert(name, new);
        new
    }

    pub fn constant(&self, id: SymbolId) -> Option<i64> {
        match &self[id].definition {
            Some(Definition::Equated(expr)) => expr.constant(),
            _ => None,
        }
    }

    pub fn label(&self, id: SymbolId) -> Option<Position> {
        match self[id].definition {
            Some(Definition::Label(position)) => Some(position),
            _ => None,
        }
    }

    pub fn evaluate(&self, expr: &Expr, ruler: Ruler) -> Fallible<Value> {
        self.evaluate_at(0, expr, ruler).map_err(|failure| match failure {
            Failure::Fault(fault) => fault,
            Failure::NotANumber(values) => self.not_a_number(&*values),
        })
    }

    /// As [`Symbols::evaluate`], without going through every name for a suggestion.
    pub fn try_evaluate(&self, expr: &Expr, ruler: Ruler) -> Option<Value> {
        self.evaluate_at(0, expr, ruler).ok()
    }

    /// The value of an expression that must be a plain number.
    pub fn number(&self, expr: &Expr, ruler: Ruler) -> Fallible<i64> {
        let value = self.evaluate(expr, ruler)?;
        value.constant().ok_or_else(|| self.not_a_number(&[value]))
    }

    fn evaluate_at(&self, depth: usize, expr: &Expr, ruler: Ruler) -> Result<Value, Failure> {
        self.steps.set(self.steps.get().saturating_add(1));
        if self.steps.get() > limits::EVALUATION_STEPS {
            return Err(Fault::new("the symbols take too many steps to work out").into());
        } else if depth > 2 * limits::EXPRESSION_DEPTH {
            return Err(Fault::new(
                "a symbol is defined in terms of itself, or of too many others",
            )
            .into());
        }
        let inner = |expr| self.evaluate_at(depth + 1, expr, ruler);
        match *expr {
            Expr::Constant(offset) => Ok(Value { offset, ..Value::default() }),
            Expr::Symbol(id, addend) => match &self[id].definition {
                Some(Definition::Equated(expr)) => inner(expr)
                    .map(|value| Value { offset: value.offset.wrapping_add(addend), ..value }),
                _ => Ok(Value { plus: Some(id), minus: None, offset: addend }),
            },
            Expr::Binary(operator, ref sides) => {
                self.combine(operator, inner(&sides.0)?, inner(&sides.1)?, ruler)
            }
        }
    }

    fn combine(
        &self,
        operator: Operator,
        a: Value,
        b: Value,
        ruler: Ruler,
    ) -> Result<Value, Failure> {
        let constant = |offset| Value { offset, ..Value::default() };
        let negated = Value { plus: b.minus, minus: b.plus, offset: b.offset.wrapping_neg() };
        let result = match (operator, a.constant(), b.constant()) {
            (_, Some(a), Some(b)) => Some(constant(operator.apply(a, b)?)),
            (Operator::Add, ..) => self.sum(a, b, ruler),
            (Operator::Subtract, ..) => self.sum(a, negated, ruler),
            _ if operator.compares() => match self.sum(a, negated, ruler).and_then(Value::constant)
            {
                Some(difference) => Some(constant(operator.apply(difference, 0)?)),
                None => None,
            },
            _ => None,
        };
        result.ok_or_else(|| Failure::NotANumber([a, b].into()))
    }

    /// `a + b`, if at most one symbol of each sign is left once pairs have cancelled.
    fn sum(&self, a: Value, b: Value, ruler: Ruler) -> Option<Value> {
        let (mut plus, mut minus) = ([a.plus, b.plus], [a.minus, b.minus]);
        let mut offset = a.offset.wrapping_add(b.offset);
        for (i, j) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let (Some(to), Some(from)) = (plus[i], minus[j]) else { continue };
            let measured = || ruler(self.label(to)?, self.label(from)?);
            if let Some(distance) = (to == from).then_some(0).or_else(measured) {
                (plus[i], minus[j], offset) = (None, None, offset.wrapping_add(distance));
            }
        }
        let only = |[a, b]: [Option<SymbolId>; 2]| a.and(b).is_none().then_some(a.or(b));
        Some(Value { plus: only(plus)?, minus: only(minus)?, offset })
    }

    /// Names the symbol that keeps one of `values` from being a number.
    pub fn not_a_number(&self, values: &[Value]) -> Fault {
        let symbols = || values.iter().flat_map(|value| [value.plus, value.minus]).flatten();
        if let Some(id) = symbols().find(|&id| self[id].definition.is_none()) {
            let name = &self[id].name;
            let known = self.all.iter().filter(|symbol| symbol.definition.is_some());
            return Fault::new(format!("`{name}` is not defined, and its value is needed here"))
                .at(0, name)
                .suggest(name, known.map(|symbol| symbol.name.as_str()));
        }
        Fault::new("a number is needed here, but this depends on addresses that are not yet known")
    }
}
