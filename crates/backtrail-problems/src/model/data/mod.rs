//! The constants that a model's rules are written over.

mod table;

use std::fmt;
use std::sync::Arc;

use serde_json::Value as Json;

use super::Value;

pub use table::{DataTable, Row};

/// A constant. Its clones share their items.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Data {
    /// A number, a string or a boolean.
    Value(Value),
    /// Python's list.
    List(Arc<[Data]>),
    /// Python's tuple.
    Tuple(Arc<[Data]>),
    /// Keys and their values, in order.
    Dict(Arc<[(Data, Data)]>),
    /// Python's `range`.
    Range {
        /// The first integer.
        start: i64,
        /// Where it ends, which is left out.
        stop: i64,
        /// What each integer adds to the one before.
        step: i64,
    },
    /// A list of rows with named cells.
    Table(Arc<DataTable>),
}

/// Data, or an expression that gives it: the keys of a dimension, or the values of a variable.
#[derive(Clone, Debug, PartialEq)]
pub enum Over {
    /// Such as `people.name` or `range(14)`.
    Expression(String),
    /// The data itself.
    Data(Data),
}

impl Data {
    /// A list of these items.
    pub fn list(items: impl IntoIterator<Item: Into<Self>>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    /// A string as it is, and anything else as Python writes it.
    pub fn label(&self) -> String {
        match self {
            Self::Value(Value::Text(text)) => text.to_string(),
            other => other.to_string(),
        }
    }

    /// The same in JSON, where a dict's keys are their [labels](Self::label).
    pub fn to_json(&self) -> String {
        match self {
            Self::Value(Value::Float(float)) if !float.is_finite() => "null".to_owned(),
            Self::Value(value) => value.to_string(),
            Self::List(items) | Self::Tuple(items) => {
                format!("[{}]", joined(items.iter().map(Self::to_json)))
            }
            Self::Dict(entries) => {
                let entry = |(key, value): &(Self, Self)| {
                    format!("{}: {}", Json::from(key.label()), value.to_json())
                };
                format!("{{{}}}", joined(entries.iter().map(entry)))
            }
            Self::Range { .. } | Self::Table(_) => Json::from(self.to_string()).to_string(),
        }
    }
}

impl<T: Into<Value>> From<T> for Data {
    fn from(value: T) -> Self {
        Self::Value(value.into())
    }
}

impl From<DataTable> for Data {
    fn from(table: DataTable) -> Self {
        Self::Table(table.into())
    }
}

impl From<&str> for Over {
    fn from(expression: &str) -> Self {
        Self::Expression(expression.to_owned())
    }
}

impl From<Data> for Over {
    fn from(data: Data) -> Self {
        Self::Data(data)
    }
}

/// As Python writes it. A table is the name of its source.
impl fmt::Display for Data {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(Value::Bool(truth)) => f.write_str(if *truth { "True" } else { "False" }),
            Self::Value(Value::Text(text)) => write_string(text, f),
            Self::Value(value) => value.fmt(f),
            Self::List(items) => write!(f, "[{}]", joined(items.iter())),
            Self::Tuple(items) if items.len() == 1 => write!(f, "({},)", items[0]),
            Self::Tuple(items) => write!(f, "({})", joined(items.iter())),
            Self::Dict(entries) => {
                let entries = entries.iter().map(|(key, value)| format!("{key}: {value}"));
                write!(f, "{{{}}}", joined(entries))
            }
            Self::Range { start: 0, stop, step: 1 } => write!(f, "range({stop})"),
            Self::Range { start, stop, step: 1 } => write!(f, "range({start}, {stop})"),
            Self::Range { start, stop, step } => write!(f, "range({start}, {stop}, {step})"),
            Self::Table(table) => f.write_str(table.source()),
        }
    }
}

fn write_string(text: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    write!(f, "{quote}")?;
    for character in text.chars() {
        match character {
            _ if character == quote || character == '\\' => write!(f, "\\{character}")?,
            _ if character.is_control() => write!(f, "{}", character.escape_default())?,
            _ => write!(f, "{character}")?,
        }
    }
    write!(f, "{quote}")
}

fn joined(items: impl Iterator<Item: ToString>) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
