//! A solution as data, for JSON and CSV.

use backtrail_problems::csv_field;

/// A value of any type, as far as JSON can hold it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Datum {
    /// A number of any size, `true`, `false` or `null`, as JSON spells it.
    Literal(String),
    /// A string.
    Text(String),
    /// Items in order.
    List(Vec<Self>),
    /// Items whose order means nothing.
    Set(Vec<Self>),
    /// Keys and their values.
    Map(Vec<(Self, Self)>),
    /// The name of a struct or a variant, and its fields.
    Named(String, Box<Self>),
}

impl Datum {
    /// Its JSON, on one line.
    pub fn json(&self) -> String {
        let quoted = |text: &str| serde_json::Value::from(text).to_string();
        match self {
            Self::Literal(literal) => literal.clone(),
            Self::Text(text) => quoted(text),
            Self::List(items) | Self::Set(items) => {
                format!("[{}]", Vec::from_iter(items.iter().map(Self::json)).join(","))
            }
            Self::Map(pairs) => {
                let pair = |(key, value): &(Self, Self)| {
                    format!("{}:{}", quoted(&key.plain()), value.json())
                };
                format!("{{{}}}", Vec::from_iter(pairs.iter().map(pair)).join(","))
            }
            Self::Named(name, fields) => format!("{{{}:{}}}", quoted(name), fields.json()),
        }
    }

    /// Its CSV row: a field for any name and for each item or value, or else one for the whole.
    pub fn csv(&self) -> String {
        let items = match self {
            Self::Named(name, fields) => {
                return format!("{},{}", csv_field(name, false), fields.csv());
            }
            Self::List(items) | Self::Set(items) => Vec::from_iter(items),
            Self::Map(pairs) => pairs.iter().map(|(_, value)| value).collect(),
            whole => vec![whole],
        };
        let field = |item: &Self| match item {
            Self::Literal(literal) => literal.clone(),
            other => csv_field(&other.plain(), false),
        };
        // Readers skip a blank line, and would lose an empty solution.
        let row = Vec::from_iter(items.into_iter().map(field)).join(",");
        if row.is_empty() { csv_field("", false) } else { row }
    }

    /// A string as it is, and anything else as JSON.
    fn plain(&self) -> String {
        if let Self::Text(text) = self { text.clone() } else { self.json() }
    }

    /// Puts every set and map in order, since a hash table's differs from run to run.
    pub fn sort(&mut self) {
        match self {
            Self::Literal(_) | Self::Text(_) => {}
            Self::Named(_, fields) => fields.sort(),
            Self::List(items) => items.iter_mut().for_each(Self::sort),
            Self::Set(items) => {
                items.iter_mut().for_each(Self::sort);
                items.sort();
            }
            Self::Map(pairs) => {
                pairs.iter_mut().for_each(|(_, value)| value.sort());
                pairs.sort();
            }
        }
    }
}
