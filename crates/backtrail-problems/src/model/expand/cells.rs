//! Catching two silent mistakes: a misspelt string, and a cell that is text where a number was meant.
//!
//! A string is shared wherever it goes, so its address tells where it was written.

use std::sync::Arc;

use super::symbols::{address, reads_as_number};
use super::{Expanded, Expander, Object};
use crate::model::domain::Stored;
use crate::model::error::cut;
use crate::model::expression::{Datum, Expression, Kind, Operator};
use crate::model::{DataTable, Value};

/// What people write for false.
const DENIALS: [&str; 5] = ["false", "no", "n", "f", "0"];

impl Expander<'_> {
    /// Refuses a cell that is text.
    pub(super) fn require_number(&self, object: &Object) -> Expanded<()> {
        self.refuse_cell(object, &|_| true)
    }

    pub(super) fn check_operands(
        &self,
        left: &Object,
        operator: Operator,
        right: &Object,
    ) -> Expanded<()> {
        if operator == Operator::Add {
            return self.check_ordered(left, right);
        }
        self.require_number(left)?;
        self.require_number(right)
    }

    /// For what takes two numbers or two strings: refuses a cell of text that meets a number, and any
    /// whose column is mostly numbers.
    pub(super) fn check_ordered(&self, left: &Object, right: &Object) -> Expanded<()> {
        for (side, other) in [(left, right), (right, left)] {
            self.refuse_cell(side, &|text| {
                self.symbols.is_suspect(text) || self.is_numeric(other)
            })?;
        }
        Ok(())
    }

    /// For `==`, `!=`, `in` and keys, where such a mistake would only make the test false.
    pub(super) fn check_equated(&mut self, left: &Object, right: &Object) -> Expanded<()> {
        for (side, other) in [(left, right), (right, left)] {
            let is_number =
                |text: &Arc<str>| self.symbols.is_suspect(text) || reads_as_number(text);
            self.refuse_cell(side, &|text| is_number(text) && self.is_numeric(other))?;
            if let Some(text) = side.text().filter(|_| is_variable(other)) {
                self.check_spelling(text)?;
            }
        }
        Ok(())
    }

    /// Refuses a cell such as `no` as a condition, since Python calls any such text true.
    pub(super) fn check_truth(&self, object: &Object) -> Expanded<()> {
        let denies = |text: &&Arc<str>| DENIALS.iter().any(|word| word.eq_ignore_ascii_case(text));
        let Some(text) = object.text().filter(denies) else { return Ok(()) };
        let mut tables = self.symbols.tables.iter();
        match tables.find_map(|table| find(table, text).map(|(row, at)| table.place(row, at))) {
            Some(place) => self.fail(format!(
                "{place}: {text:?} is text, which would count as true; write only TRUE and FALSE in \
                 this column, or compare its cells with `==`"
            )),
            None => Ok(()),
        }
    }

    /// A value of a variable whose values are a column that is mostly numbers.
    fn suspect_value(&self, variable: usize) -> Option<&Arc<str>> {
        match &self.definition.domains[variable].values {
            Stored::List { values, .. } => match (values.first()?, values.last()?) {
                (Value::Text(first), Value::Text(last)) if self.symbols.is_suspect(last) => {
                    Some(first).filter(|first| self.symbols.is_suspect(first))
                }
                _ => None,
            },
            Stored::Range { .. } => None,
        }
    }

    fn is_numeric(&self, object: &Object) -> bool {
        object.is_scalar() && self.bounds(object).is_numbers()
    }

    fn check_spelling(&mut self, text: &Arc<str>) -> Expanded<()> {
        if self.symbols.texts.contains(text) || self.symbols.has_empty_domain {
            return Ok(());
        }
        let written =
            self.written.get_or_insert_with(|| self.strings.iter().map(address).collect());
        if !written.contains(&address(text)) {
            self.unmatched.insert(address(text));
            return Ok(());
        }
        self.fail(self.symbols.no_variable_can_be(text))
    }

    /// Fails if the object can be a cell of text that `is_wrong`.
    #[inline]
    fn refuse_cell(&self, object: &Object, is_wrong: &dyn Fn(&Arc<str>) -> bool) -> Expanded<()> {
        if self.symbols.tables.is_empty() {
            return Ok(());
        }
        let text = match object {
            Object::Term(term) if self.symbols.has_suspects() => {
                find_text(term, &|text| self.symbols.is_suspect(text) && is_wrong(text))
            }
            &Object::Variable(variable) if self.symbols.has_suspects() => {
                self.suspect_value(variable).filter(|text| is_wrong(text))
            }
            other => other.text().filter(|text| is_wrong(text)),
        };
        let mut tables = self.symbols.tables.iter();
        match text.and_then(|text| tables.find_map(|table| blame(table, text))) {
            Some(why) => self.fail(why),
            None => Ok(()),
        }
    }
}

/// Whether it always has the value of some variable.
fn is_variable(object: &Object) -> bool {
    fn picks_variable(term: &Expression) -> bool {
        match &term.kind {
            Kind::Variable(_) => true,
            Kind::Element(_, items) => items.iter().all(picks_variable),
            Kind::If(parts) => parts[1..].iter().all(picks_variable),
            _ => false,
        }
    }
    matches!(object, Object::Variable(_))
        || matches!(object, Object::Term(term) if picks_variable(term))
}

/// A string that `term` can pick as its value, and that passes `test`.
fn find_text<'e>(term: &'e Expression, test: &dyn Fn(&Arc<str>) -> bool) -> Option<&'e Arc<str>> {
    match &term.kind {
        Kind::Literal(Datum::Text(text)) => Some(text).filter(|text| test(text)),
        Kind::Element(_, items) => items.iter().find_map(|item| find_text(item, test)),
        Kind::If(parts) => parts[1..].iter().find_map(|part| find_text(part, test)),
        _ => None,
    }
}

/// The row and the column of `text`, if it is a cell of `table`.
fn find(table: &DataTable, text: &Arc<str>) -> Option<(usize, usize)> {
    let is_it =
        |cell: &Option<Value>| matches!(cell, Some(Value::Text(it)) if Arc::ptr_eq(it, text));
    let mut rows = table.rows().iter().enumerate();
    rows.find_map(|(at, row)| Some((at, row.cells.iter().position(is_it)?)))
}

/// If `text` is a cell of `table`, says which cell keeps it from being a number.
fn blame(table: &DataTable, text: &Arc<str>) -> Option<String> {
    let (row, column) = find(table, text)?;
    let stray = |row: usize| match &table.rows()[row].cells[column] {
        Some(Value::Text(text)) if !reads_as_number(text) => Some((row, text)),
        _ => None,
    };
    let marked = |row: usize| match &table.rows()[row].cells[column] {
        Some(Value::Text(text)) if text.parse::<f64>().is_err() => Some((row, text)),
        _ => None,
    };
    let rows = || [row].into_iter().chain(0..table.rows().len());
    let (row, text) =
        rows().find_map(stray).or_else(|| rows().find_map(marked)).unwrap_or((row, text));
    Some(format!("{}: {:?} is not a number", table.place(row, column), cut(text)))
}
