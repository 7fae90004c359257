//! The values of the expansion.

use std::sync::Arc;

use super::array::Array;
use super::sequence::{Dict, Measure, Sequence, Shape};
use super::slice::Progression;
use super::table::Table;
use crate::model::error::{cut, quoted};
use crate::model::expression::{Datum, Expression};
use crate::model::{Data, Value};

/// What a part of an expression stands for. The first four are the *scalars*.
#[derive(Clone)]
pub enum Object {
    Bool(bool),
    Constant(Datum),
    Variable(usize),
    Term(Box<Expression>),
    Sequence(Arc<Sequence>),
    Range(Progression),
    Dict(Arc<Dict>),
    Table(Arc<Table>),
    Row(Arc<Table>, usize),
    Array(Arc<Array>),
    Choice(Arc<Choice>),
    Filtered(Arc<Filtered>),
}

/// One of several lists, rows or the like, chosen by variables.
pub struct Choice {
    pub position: Object,
    pub options: Sequence,
}

/// A list whose items are there only if their guards are true.
pub struct Filtered {
    pub guards: Sequence,
    pub items: Sequence,
}

/// An item of a loop, which is there only if its guard is true.
pub struct Item {
    pub guard: Object,
    pub value: Object,
}

impl Item {
    pub fn certain(value: Object) -> Self {
        Self { guard: Object::Bool(true), value }
    }

    pub fn is_certain(&self) -> bool {
        matches!(self.guard, Object::Bool(true))
    }
}

impl Object {
    pub(super) fn integer(value: impl TryInto<i128>) -> Self {
        Self::Constant(Datum::Int(value.try_into().ok().expect("it has at most 64 bits")))
    }

    pub(super) fn string(text: &str) -> Self {
        Self::Constant(Datum::Text(text.into()))
    }

    pub fn is_scalar(&self) -> bool {
        matches!(self, Self::Bool(_) | Self::Constant(_) | Self::Variable(_) | Self::Term(_))
    }

    pub(super) fn is_number(&self) -> bool {
        matches!(self, Self::Constant(Datum::Int(_) | Datum::Big(_) | Datum::Float(_)))
    }

    pub(super) fn has_shape(&self, shape: Shape) -> bool {
        matches!(self, Self::Sequence(sequence) if sequence.shape == shape)
    }

    #[inline]
    pub(super) fn datum(&self) -> Option<Datum> {
        match self {
            Self::Bool(truth) => Some((*truth).into()),
            Self::Constant(datum) => Some(datum.clone()),
            _ => None,
        }
    }

    pub(super) fn text(&self) -> Option<&Arc<str>> {
        if let Self::Constant(Datum::Text(text)) = self { Some(text) } else { None }
    }

    /// The same as a variable's value, if it can be one.
    pub fn value(&self) -> Option<Value> {
        Some(match *self {
            Self::Bool(truth) => Value::Bool(truth),
            Self::Constant(Datum::Int(integer)) => Value::Int(integer),
            Self::Constant(Datum::Float(float)) => Value::Float(float),
            Self::Constant(Datum::Text(ref text)) => Value::Text(text.clone()),
            Self::Constant(Datum::Token { id, is_true }) => Value::Token { id, is_true },
            _ => return None,
        })
    }

    /// How many items a loop over it has, if that is fixed and it is no string.
    pub fn len(&self) -> Option<usize> {
        Some(match self {
            Self::Sequence(sequence) => sequence.items.len(),
            Self::Range(range) => range.len(),
            Self::Dict(dict) => dict.keys.items.len(),
            Self::Table(table) => table.data.rows().len(),
            Self::Row(table, _) => table.headings.items.len(),
            Self::Array(array) => array.axes[0].len,
            _ => return None,
        })
    }

    /// The item that a loop has at a position below [`len`](Self::len).
    pub(super) fn item(&self, at: usize) -> Self {
        match self {
            Self::Sequence(sequence) => sequence.items[at].clone(),
            Self::Range(range) => Self::integer(range.at(at)),
            Self::Dict(dict) => dict.keys.items[at].clone(),
            Self::Table(table) => Self::Row(table.clone(), at),
            Self::Row(table, _) => table.headings.items[at].clone(),
            Self::Array(array) => array.item(at),
            _ => unreachable!("it has no length"),
        }
    }

    pub(super) fn measure(&self) -> Measure {
        match self {
            Self::Bool(_) | Self::Constant(_) | Self::Range(_) | Self::Table(_) | Self::Row(..) => {
                Measure::CONSTANT
            }
            Self::Variable(_) | Self::Array(_) => Measure::VARIABLE,
            Self::Term(term) => Measure::of(term),
            Self::Sequence(sequence) => sequence.measure,
            Self::Dict(dict) => dict.keys.measure.and(dict.values.measure),
            Self::Choice(it) => {
                Measure::VARIABLE.and(it.position.measure()).and(it.options.measure)
            }
            Self::Filtered(it) => it.guards.measure.and(it.items.measure),
        }
    }

    /// The same as data, where a variable is its name, and a row is a dict.
    pub fn to_data(&self, names: &[String]) -> Data {
        let items = || (0..self.len().unwrap_or(0)).map(|at| self.item(at).to_data(names));
        match self {
            Self::Constant(big @ Datum::Big(_)) => big.to_string().into(),
            Self::Variable(variable) => names[*variable].as_str().into(),
            Self::Sequence(_) if self.has_shape(Shape::Tuple) => Data::Tuple(items().collect()),
            Self::Sequence(_) | Self::Array(_) => Data::List(items().collect()),
            &Self::Range(Progression { start, stop, step }) => Data::Range { start, stop, step },
            Self::Dict(dict) => Data::Dict(
                items().zip(dict.values.items.iter().map(|it| it.to_data(names))).collect(),
            ),
            Self::Table(table) => Data::Table(table.data.clone()),
            Self::Row(table, row) => {
                let cells = items().zip(&table.data.rows()[*row].cells);
                Data::Dict(
                    cells.filter_map(|(key, cell)| Some((key, cell.clone()?.into()))).collect(),
                )
            }
            _ => self.value().map_or("…".into(), Data::Value),
        }
    }

    /// What a message calls it.
    pub(super) fn describe(&self, names: &[String]) -> String {
        let kind = match self {
            Self::Bool(_) => return self.to_data(names).to_string(),
            Self::Constant(datum) => return cut(&datum.to_string()),
            Self::Variable(variable) => {
                return format!("the variable {}", quoted(&names[*variable]));
            }
            Self::Term(_) => "a value that depends on variables",
            Self::Sequence(_) if self.has_shape(Shape::Tuple) => "a tuple",
            Self::Sequence(_) if self.has_shape(Shape::Set) => "a set",
            Self::Sequence(_) => "a list",
            Self::Range(_) => "a range",
            Self::Dict(_) => "a dict",
            Self::Table(_) => "a table",
            Self::Row(..) => "a row of a table",
            Self::Array(_) => "an array of variables",
            Self::Choice(_) => "a list or a row that is chosen by a variable",
            Self::Filtered(_) => "a list whose length depends on variables",
        };
        kind.to_owned()
    }
}

impl From<Value> for Object {
    fn from(value: Value) -> Self {
        match value {
            Value::Bool(truth) => Self::Bool(truth),
            other => Self::Constant(other.into()),
        }
    }
}
