//! Node-link JSON, as networkx and D3 write it: `nodes`, and `links` or `edges`.

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::draft::parse_weight;
use super::{Draft, line_of};
use crate::Error;
use crate::text::excerpt;

/// Its items are parsed one at a time, which saves memory and keeps their places.
#[derive(Default, Deserialize)]
#[serde(expecting = "an object with \"nodes\" and \"edges\"")]
struct Document<'a> {
    #[serde(default)]
    directed: bool,
    #[serde(default, borrow)]
    nodes: Vec<&'a RawValue>,
    #[serde(alias = "links", borrow)]
    edges: Option<Vec<&'a RawValue>>,
}

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<(), Error> {
    let document = if text.trim_start().starts_with('[') {
        serde_json::from_str(text).map(|edges| Document { edges, ..Document::default() })
    } else {
        serde_json::from_str(text)
    };
    let document = document.map_err(|error| invalid(&error).at(error.line()))?;
    let edges = document.edges.ok_or_else(|| Error::new("there is no \"edges\" or \"links\""))?;
    let line = |item: &RawValue| line_of(text, item.get().as_ptr().addr() - text.as_ptr().addr());
    draft.is_directed = document.directed;

    // D3 gives the ends of an edge as positions among nodes that have names.
    let mut positions = document.nodes.len();
    for node in document.nodes {
        let is_number = read_node(node, draft).map_err(|error| error.at(line(node)))?;
        if is_number {
            positions = 0;
        }
    }
    for edge in edges {
        read_edge(edge, positions, draft).map_err(|error| error.at(line(edge)))?;
    }
    Ok(())
}

/// Adds a node, and tells whether its name is a number.
fn read_node(node: &RawValue, draft: &mut Draft) -> Result<bool, Error> {
    let position = draft.vertex_count();
    let name = match serde_json::from_str(node.get()).map_err(|error| invalid(&error))? {
        Value::Object(node) => {
            let id = ["id", "key", "name"].into_iter().find_map(|key| node.get(key));
            id.map_or_else(|| position.to_string(), name)
        }
        id => name(&id),
    };
    if draft.vertex(&name) as usize != position {
        return Err(Error::new(format!("two nodes are called {}", excerpt(&name))));
    }
    Ok(name.parse::<u64>().is_ok())
}

fn read_edge(edge: &RawValue, positions: usize, draft: &mut Draft) -> Result<(), Error> {
    let unfit =
        || Error::new("an edge must be a pair, or an object with a \"source\" and a \"target\"");
    let edge = match serde_json::from_str(edge.get()).map_err(|error| invalid(&error))? {
        Value::Object(edge) => edge,
        Value::Array(items) => pair(&items).ok_or_else(unfit)?,
        _ => return Err(unfit()),
    };
    let mut end = |keys: [&str; 2]| {
        let end = keys.into_iter().find_map(|key| edge.get(key).filter(|end| !end.is_null()));
        let end = end.ok_or_else(unfit)?;
        let end = end.get("id").unwrap_or(end);
        match end.as_u64().filter(|_| positions > 0) {
            Some(position) if position < positions as u64 => Ok(position as u32),
            Some(position) => Err(Error::new(format!("there is no node {position}"))),
            None => Ok(draft.vertex(&name(end))),
        }
    };
    let (from, to) = (end(["source", "from"])?, end(["target", "to"])?);
    let weight = edge.iter().find(|(key, value)| draft.is_weight(key) && !value.is_null());
    draft.edge(from, to, weight.map(|(_, value)| parse_weight(&name(value))).transpose()?);
    Ok(())
}

/// `[a, b]` or `[a, b, {attributes}]` as an object. Three numbers might be a row of a matrix.
fn pair(items: &[Value]) -> Option<Map<String, Value>> {
    let mut edge = match items {
        [_, _] => Map::new(),
        [_, _, Value::Object(attributes)] => attributes.clone(),
        [Value::String(_), Value::String(_), weight @ Value::Number(_)] => {
            Map::from_iter([("weight".to_owned(), weight.clone())])
        }
        _ => return None,
    };
    edge.extend(["source", "target"].map(String::from).into_iter().zip(items.iter().cloned()));
    Some(edge)
}

/// A list is one of networkx's tuples, and is named as in its other formats: `(0, 1)`.
fn name(id: &Value) -> String {
    match id {
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            format!("({})", items.iter().map(name).collect::<Vec<_>>().join(", "))
        }
        other => other.to_string(),
    }
}

fn invalid(error: &serde_json::Error) -> Error {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    Error::new(format!("invalid JSON: {cause}"))
}
