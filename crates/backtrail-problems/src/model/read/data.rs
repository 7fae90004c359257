//! The sections `tables` and `data`, and what replaces their entries.

use super::{Content, Located, Node, Sources, part, refuse_misplaced, setting};
use crate::model::error::{quoted, unknown};
use crate::model::{Builder, Data, Error, Over, Value};
use crate::text::composed;

/// Adds the tables, and then the constants, which may use them.
pub fn add(
    builder: &mut Builder,
    tables: &[(String, Node)],
    constants: &[(String, Node)],
    sources: &mut dyn Sources,
    replacements: &[(String, Over)],
) -> Result<(), Located> {
    let replacement =
        |name: &str| replacements.iter().find(|it| it.0 == name).map(|it| it.1.clone());
    for (name, node) in tables {
        refuse_misplaced(name, node, "tables")?;
        let Content::Value(Value::Text(path)) = &node.content else {
            return Err(node.is_not(&format!("table {}", quoted(name)), "the path of a file"));
        };
        if let Some(Over::Expression(_)) = replacement(name) {
            let why = format!("{} is a table, so replace it with --data, not --set", quoted(name));
            return Err(node.refused(why));
        }
        if replacements.iter().any(|it| part::path(&it.0, name).is_some()) {
            let why = format!("{} is a table, so replace all of it with --data", quoted(name));
            return Err(node.refused(why));
        }
        let given = replacement(name).map_or_else(|| sources.table(name, path).map(Over::Data), Ok);
        given.and_then(|given| builder.add_data(name, given)).map_err(|error| (error, node.at))?;
    }
    for (name, node) in constants {
        refuse_misplaced(name, node, "data")?;
        let own = node.given(&format!("data {}", quoted(name)))?;
        let mut given = match replacement(name) {
            Some(Over::Expression(text)) => {
                let text = composed(&text).filter(|_| !tables.is_empty()).unwrap_or(text);
                setting::read(builder, &own, &text).map_err(|error| (error, node.at))?
            }
            other => other.unwrap_or(own),
        };
        for (target, new) in replacements {
            let is_declared = || constants.iter().chain(tables).any(|it| it.0 == *target);
            if let Some(path) = part::path(target, name).filter(|_| !is_declared()) {
                given = part::replace(builder, &given, path, new)
                    .map_err(|error| node.refused(format!("{}: {error}", quoted(target))))?;
            }
        }
        let is_word =
            matches!(&given, Over::Expression(text) if text.chars().all(char::is_alphabetic));
        builder.add_data(name, given).map_err(|error| match error.to_string().split_once('\n') {
            Some((why, excerpt)) if is_word => {
                let advice = "a string here is an expression, so text needs inner quotes, as in \"'text'\"";
                (Error::new(format!("{why} ({advice})\n{excerpt}")), node.at)
            }
            _ => (error, node.at),
        })?;
    }
    Ok(())
}

/// Refuses a replacement for a name that the model lacks.
pub fn check_names<'a>(
    replacements: &[(String, Over)],
    known: impl Iterator<Item = &'a str> + Clone,
) -> Result<(), Error> {
    let is_known =
        |name: &str| known.clone().any(|known| known == name || part::path(name, known).is_some());
    match replacements.iter().find(|(name, _)| !is_known(name)) {
        Some((name, _)) => Err(Error::new(unknown("constant or table", name, known))),
        None => Ok(()),
    }
}

impl Node {
    /// A string is an expression, and anything else is data.
    pub(super) fn given(&self, what: &str) -> Result<Over, Located> {
        match &self.content {
            Content::Value(Value::Text(text)) => Ok(Over::Expression(text.to_string())),
            _ => self.data(what).map(Over::Data),
        }
    }

    fn data(&self, what: &str) -> Result<Data, Located> {
        Ok(match &self.content {
            Content::Value(value) => Data::Value(value.clone()),
            Content::List(items) => {
                Data::List(items.iter().map(|it| it.data(what)).collect::<Result<_, _>>()?)
            }
            Content::Table(entries) => {
                let entry =
                    |(key, node): &(String, Self)| Ok((key.as_str().into(), node.data(what)?));
                Data::Dict(entries.iter().map(entry).collect::<Result<_, _>>()?)
            }
            Content::Other(_) => {
                return Err(
                    self.is_not(what, "made of numbers, strings, booleans, lists and tables")
                );
            }
        })
    }
}
