//! Expansion: from an expression as it was written to one that has only variables and constants.
//!
//! This is an interpreter for Python whose values, [`Object`]s, may depend on variables. An operation
//! on constants is carried out, and one on anything else adds a node to an [`Expression`].

mod aggregates;
mod arithmetic;
mod array;
mod budget;
mod calls;
mod cells;
mod compare;
mod entry;
mod globals;
mod index;
mod lists;
mod logic;
mod lookup;
mod loops;
mod membership;
mod methods;
mod object;
mod sequence;
mod slice;
mod symbols;
mod table;
mod terms;
mod unmatched;

use std::mem;
use std::ops::Range;
use std::sync::Arc;

use foldhash::HashSet;

use super::compiled::Definition;
use super::error::{quoted, unknown};
use super::expression::syntax::{Form, Syntax};

pub(super) use budget::{Budget, MOST_CELLS};
pub(super) use entry::Keys;
pub(super) use object::Object;
pub(super) use symbols::Symbols;
use unmatched::Unmatched;

/// Why an expression cannot be expanded, and the bytes of its text that are at fault.
struct Failure {
    why: String,
    span: Range<usize>,
}

type Expanded<T = Object> = Result<T, Box<Failure>>;

/// Expands one text.
pub(super) struct Expander<'a> {
    definition: &'a Definition,
    symbols: &'a Symbols,
    text: &'a str,
    /// The strings in the text, and their addresses once one has been looked for.
    strings: &'a [Arc<str>],
    written: Option<HashSet<usize>>,
    /// The other strings that were compared with a variable, though none can be them.
    pub unmatched: Unmatched,
    budget: Budget,
    /// Whether operations on constants are carried out. A flat text is kept as it was written.
    folds: bool,
    /// The part of the text that is being expanded.
    span: Range<usize>,
    /// The loop variables, innermost last. A failure leaves them in place for its message.
    locals: Vec<(&'a str, Object)>,
    /// How many conditions on variables decide whether Python would get this far.
    conditions: usize,
    /// Terms that are true unless an item of a list faults. Python builds a whole list, so such an
    /// item fails the constraint even if only the others are used.
    checks: Vec<Object>,
}

impl<'a> Expander<'a> {
    /// The functions on the way from here to itself do little else, which keeps their frames small.
    fn expand(&mut self, syntax: &'a Syntax<'a>) -> Expanded {
        self.budget.steps += 1;
        let outer = mem::replace(&mut self.span, syntax.span.clone());
        let (size, checks) = (self.budget.size, self.checks.len());
        let object = match &syntax.form {
            Form::Fold(first, rest) => self.fold(first, rest),
            Form::Compare(first, rest) => self.chain(first, rest),
            Form::And(operands) => self.short_circuit(false, operands),
            Form::Or(operands) => self.short_circuit(true, operands),
            other => self.dispatch(other),
        };
        self.finish(object, outer, size, checks)
    }

    /// Leaves a part of the text, before which the model had this `size` and so many `checks`.
    #[inline(never)]
    fn finish(
        &mut self,
        object: Expanded,
        outer: Range<usize>,
        size: usize,
        checks: usize,
    ) -> Expanded {
        let mut object = object?;
        if self.checks.len() > checks && object.is_scalar() {
            object = self.checked(checks, object)?;
        }
        if matches!(object, Object::Bool(_) | Object::Variable(_)) || object.is_number() {
            // All that was built on the way is gone.
            self.budget.size = size;
        }
        if self.folds {
            self.spend(0)?;
        }
        self.span = outer;
        Ok(object)
    }

    #[inline(never)]
    fn dispatch(&mut self, form: &'a Form<'a>) -> Expanded {
        match form {
            Form::Literal(datum) => Ok(Object::Constant(datum.clone())),
            Form::Bool(truth) => Ok(Object::Bool(*truth)),
            Form::Name(name) => self.name(name),
            Form::Fold(..) | Form::Compare(..) | Form::And(_) | Form::Or(_) => {
                unreachable!("`expand` takes these")
            }
            Form::Not(operand) => self.expand(operand).and_then(|operand| self.not(operand)),
            Form::If(parts) => self.conditional(parts),
            Form::Display(brackets, _) | Form::Comprehension(brackets, _) => {
                self.container(*brackets, form)
            }
            Form::Starred(_) => self.fail("`*` can only spread items into a list or a call"),
            Form::Index(object, subscripts) => self.subscripted(object, subscripts),
            Form::Attribute(object, name) => {
                self.expand(object).and_then(|object| self.attribute(&object, name))
            }
            Form::Call(call) => self.call(call),
        }
    }

    fn name(&mut self, name: &str) -> Expanded {
        if let Some(at) = self.locals.iter().rposition(|(local, _)| *local == name) {
            return Ok(self.budget.copy(&self.locals[at].1));
        }
        if let Some(object) = self.symbols.named.get(name) {
            self.folds = true;
            return Ok(object.clone());
        }
        match self.definition.names.numbers.get(name) {
            Some(&variable) => Ok(Object::Variable(variable)),
            None => self.fail(self.unknown_name(name)),
        }
    }

    #[cold]
    fn unknown_name(&self, name: &str) -> String {
        let declared = self.definition.declarations.iter().map(|it| it.name.as_str());
        let locals = self.locals.iter().map(|local| local.0);
        let data = self.symbols.data_names.iter().map(String::as_str);
        let what = if self.symbols.data_names.is_empty() { "variable" } else { "name" };
        match name {
            "None" => "there is no `None`; use a value such as 0 or ''".to_owned(),
            _ if self.symbols.texts.contains(name) => {
                format!("unknown {what} {}; a string needs quotes, as in '{name}'", quoted(name))
            }
            _ => unknown(what, name, declared.chain(data).chain(locals).chain(["True", "False"])),
        }
    }

    #[cold]
    fn fail<T>(&self, why: impl Into<String>) -> Expanded<T> {
        Err(Box::new(Failure { why: why.into(), span: self.span.clone() }))
    }

    /// Refuses an object of the wrong type.
    #[cold]
    fn expected<T>(&self, what: &str, found: &Object) -> Expanded<T> {
        self.fail(format!("expected {what}, found {}", self.describe(found)))
    }

    fn describe(&self, object: &Object) -> String {
        object.describe(&self.definition.names.in_order)
    }

    /// An object as Python writes it, at a length that fits a message.
    fn show(&self, object: &Object) -> String {
        super::error::cut(&object.to_data(&self.definition.names.in_order).to_string())
    }
}
