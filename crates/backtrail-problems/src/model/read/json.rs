//! JSON, as a tree with places. Raw values keep the digits of large integers, and their own place.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{Content, DEEPEST, Located, Node};
use crate::model::Error;

pub fn read(text: &str) -> Result<Node, Located> {
    let document = serde_json::from_str(text).map_err(|error| invalid(&error, text, 0))?;
    node(document, text, 0)
}

fn node(raw: &RawValue, text: &str, depth: usize) -> Result<Node, Located> {
    let (raw, inner) = (raw.get(), |raw| node(raw, text, depth + 1));
    let at = raw.as_ptr().addr() - text.as_ptr().addr();
    let invalid = |error| invalid(&error, raw, at);
    let content = match raw.as_bytes()[0] {
        b'{' | b'[' if depth == DEEPEST => Content::Other("nested"),
        b'{' => {
            let entries = serde_json::Deserializer::from_str(raw)
                .deserialize_map(Entries)
                .map_err(invalid)?;
            let entries = entries.into_iter().map(|(key, value)| Ok((key, inner(value)?)));
            Content::Table(entries.collect::<Result<_, _>>()?)
        }
        b'[' => {
            let items: Vec<&RawValue> = serde_json::from_str(raw).map_err(invalid)?;
            Content::List(items.into_iter().map(inner).collect::<Result<_, _>>()?)
        }
        b'"' => Content::Value(serde_json::from_str::<String>(raw).map_err(invalid)?.into()),
        b't' | b'f' => Content::Value((raw == "true").into()),
        b'n' => Content::Other("null"),
        _ if raw.contains(['.', 'e', 'E']) => Content::float(raw),
        _ => Content::integer(raw, 10),
    };
    Ok(Node { at, content })
}

/// `part` is the text that was being read, which starts at byte `at`.
fn invalid(error: &serde_json::Error, part: &str, at: usize) -> Located {
    let lines = part.split_inclusive('\n').take(error.line().saturating_sub(1));
    (
        Error::new(format!("this is not valid JSON: {error}")),
        at + lines.map(str::len).sum::<usize>(),
    )
}

/// Reads an object in order, and keeps repeated keys so that they can be refused.
struct Entries;

impl<'a> Visitor<'a> for Entries {
    type Value = Vec<(String, &'a RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
