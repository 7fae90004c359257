//! The section `variables`.

use std::cell::LazyCell;

use foldhash::HashSet;
use unicode_ident::is_xid_continue;

use super::{Content, Located, Node, by_key, refuse_misplaced};
use crate::model::error::quoted;
use crate::model::{Builder, Value};

/// So many values at the start of a list are checked for being constraints.
const MOST_LOOKED_AT: usize = 4;

pub fn add(builder: &mut Builder, name: &str, node: &Node) -> Result<(), Located> {
    let is_text = |node: &Node| {
        node.text("").is_ok_and(|text| {
            !["range(", "["].iter().any(|start| text.trim_start().starts_with(start))
        })
    };
    if node.expressions("").is_ok_and(|all| all.iter().all(is_text)) {
        refuse_misplaced(name, node, "variables")?;
    }
    let what = format!("variable {}", quoted(name));
    let added = match &node.content {
        Content::Value(Value::Text(text)) => builder.variable_from(name, text),
        Content::List(items) => builder.variable(name, values(items, &what)?),
        Content::Table(entries) => {
            let [over, values] = by_key(entries, ["over", "values"])?;
            let values = values.ok_or_else(|| node.refused(format!("{what} has no `values`")))?;
            let over = match over.map(|over| (over, &over.content)) {
                Some((_, Content::List(dimensions))) => &dimensions[..],
                Some((only, _)) => std::slice::from_ref(only),
                None => &[],
            };
            let over = over.iter().map(|it| it.given(&what)).collect::<Result<Vec<_>, _>>()?;
            builder.array(name, &over, values.given(&what)?)
        }
        _ => return Err(node.is_not(&what, "a list, or \"range(start, stop, step)\"")),
    };
    added.map(drop).map_err(|error| (error, node.at))
}

fn values(items: &[Node], what: &str) -> Result<Vec<Value>, Located> {
    let value = |item: &Node| match &item.content {
        Content::Value(value) => Ok(value.clone()),
        _ => Err(item.is_not(&format!("a value of {what}"), "a number, a string or a boolean")),
    };
    items.iter().map(value).collect()
}

/// Constraints among the variables, under a name of the writer's own, would hold nothing back. They
/// are taken for values only if the variable is among the `words` that the expressions use.
pub fn refuse_stray_constraints<'a>(
    builder: &Builder,
    variables: &[(String, Node)],
    words: impl Iterator<Item = &'a str>,
) -> Result<(), Located> {
    // Most models have no value of several words, and are spared this pass over their text.
    let words = LazyCell::new(|| words.collect::<HashSet<_>>());
    for (name, node) in variables {
        let Content::List(items) = &node.content else { continue };
        let mut texts = items.iter().take(MOST_LOOKED_AT).map_while(|item| item.text("").ok());
        let is_stray = |text: &&str| {
            !text.chars().all(is_xid_continue)
                && !words.contains(&**name)
                && builder.reads_as_constraint(text)
        };
        if let Some(text) = texts.find(is_stray) {
            return Err(node.refused(format!(
                "the variable {} has a constraint for a value, {}; move it to `constraints`, which \
                 in TOML is above the line `[variables]`",
                quoted(name),
                quoted(text)
            )));
        }
    }
    Ok(())
}
