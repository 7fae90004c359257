//! TOML, as a tree with places.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Content, Located, Node};
use crate::model::Error;

pub fn read(text: &str) -> Result<Node, Located> {
    let document = DeTable::parse(text).map_err(|error| {
        let at = error.span().map_or(0, |span| span.start);
        (Error::new(format!("this is not valid TOML: {}{}", error.message(), advice(text, at))), at)
    })?;
    Ok(Node { at: 0, content: table(document.into_inner()) })
}

/// Names what a paste from a web page has left on the line at fault.
fn advice(text: &str, at: usize) -> &'static str {
    let start = text.bytes().take(at).rposition(|byte| byte == b'\n').map_or(0, |end| end + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    if line.starts_with("```") {
        "; remove the ``` lines around the model"
    } else if line.trim_start().starts_with("//") {
        "; a comment starts with `#` in TOML, and JSON has none"
    } else if line.contains('\u{a0}') {
        "; this line has a no-break space"
    } else if line.contains(['“', '”', '‘', '’']) {
        "; this line has curly quotes"
    } else {
        ""
    }
}

fn table(table: DeTable<'_>) -> Content {
    Content::Table(
        table.into_iter().map(|(key, value)| (key.into_inner().into(), node(value))).collect(),
    )
}

fn node(value: Spanned<DeValue<'_>>) -> Node {
    let at = value.span().start;
    let content = match value.into_inner() {
        DeValue::String(text) => Content::Value((*text).into()),
        DeValue::Integer(integer) => Content::integer(integer.as_str(), integer.radix()),
        DeValue::Float(float) => Content::float(float.as_str()),
        DeValue::Boolean(truth) => Content::Value(truth.into()),
        DeValue::Datetime(_) => Content::Other("a date or a time; put it in quotes"),
        DeValue::Array(items) => Content::List(items.into_iter().map(node).collect()),
        DeValue::Table(entries) => table(entries),
    };
    Node { at, content }
}
