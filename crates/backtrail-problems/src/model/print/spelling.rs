//! Values, keys and names as they are written.

use std::sync::Arc;

use foldhash::HashSet;

use crate::model::domain::Stored;
use crate::model::expression::is_name;
use crate::model::{Data, Declaration, Dimension, Model, Value};
use crate::text::{csv_field, is_like_a_value};

/// Writes a string, given whether it is among values that are not strings.
pub type Quoting = fn(&str, bool) -> String;

/// How each value of a variable is written. The cells of an array share one.
#[derive(Clone)]
pub enum Spelling {
    Range {
        first: i64,
        step: i64,
    },
    /// The values end to end, with where each starts and where the last ends.
    List {
        bytes: Arc<[u8]>,
        starts: Arc<[usize]>,
    },
}

impl Spelling {
    pub fn new(model: &Model, declaration: &Declaration, quote: Quoting) -> Self {
        let domains = &model.0.definition.domains[declaration.variables.clone()];
        let values = match domains.first().map(|domain| &domain.values) {
            Some(&Stored::Range { first, step, .. }) => return Self::Range { first, step },
            Some(Stored::List { values, .. }) => &values[..],
            None => &[],
        };
        let is_mixed = values.iter().any(|value| !matches!(value, Value::Text(_)));
        let (mut bytes, mut starts) = (Vec::new(), vec![0]);
        for value in values {
            match value {
                Value::Text(text) => bytes.extend(quote(text, is_mixed).bytes()),
                _ => bytes.extend(value.to_string().bytes()),
            }
            starts.push(bytes.len());
        }
        Self::List { bytes: bytes.into(), starts: starts.into() }
    }

    #[inline]
    pub fn write(&self, position: u64, out: &mut Vec<u8>) {
        match self {
            Self::Range { first, step } => {
                let value = first.wrapping_add(step.wrapping_mul(position as i64));
                out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
            }
            Self::List { bytes, starts } => {
                let ends = &starts[position as usize..][..2];
                out.extend_from_slice(&bytes[ends[0]..ends[1]]);
            }
        }
    }
}

/// A string as JSON has it.
pub fn in_quotes(text: &str, _: bool) -> String {
    Value::from(text).to_string()
}

/// A string as it is, unless it could be misread in a table or would act on a terminal.
pub fn bare(text: &str, is_mixed: bool) -> String {
    let is_hidden = |character: char| {
        character.is_control()
            || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let is_unclear = text.is_empty() || text.trim() != text || text.contains("  ");
    let is_like_others = text.starts_with('"') || (is_mixed && is_like_a_value(text));
    match is_unclear || is_like_others || text.contains(is_hidden) {
        true => format!("{text:?}"),
        false => text.to_owned(),
    }
}

pub fn csv_name(name: &str) -> String {
    if is_name(name) { name.to_owned() } else { csv_field(name, false) }
}

/// The keys as strings. Where two would be the same, as `1` and `'1'`, all are as Python writes them.
pub fn labels(dimension: &Dimension) -> Vec<String> {
    let label = |key: &Data| match key {
        Data::Value(Value::Bool(truth)) => truth.to_string(),
        _ => key.label(),
    };
    let labels: Vec<_> = dimension.keys.iter().map(label).collect();
    if labels.iter().collect::<HashSet<_>>().len() == labels.len() {
        return labels;
    }
    dimension.keys.iter().map(Data::to_string).collect()
}

/// The keys as the cells of a table.
pub fn keys(dimension: &Dimension, quote: Quoting) -> Vec<String> {
    let cell = |(key, label): (&Data, String)| match key {
        Data::Value(Value::Int(_) | Value::Float(_)) => label,
        _ => quote(&label, false),
    };
    dimension.keys.iter().zip(labels(dimension)).map(cell).collect()
}
