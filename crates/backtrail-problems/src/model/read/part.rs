//! Replacing one part of a constant, such as `need.day` or `sizes[0]`.

use super::setting;
use crate::model::error::{quoted, unknown};
use crate::model::{Builder, Data, Error, Over};

/// The `.day` of `need.day`, if `name` stands for a part of `constant`.
pub fn path<'a>(name: &'a str, constant: &str) -> Option<&'a str> {
    name.strip_prefix(constant).filter(|path| path.starts_with(['.', '[']))
}

/// `whole`, with `new` in place of the part at `path`.
pub fn replace(builder: &mut Builder, whole: &Over, path: &str, new: &Over) -> Result<Over, Error> {
    let whole = value(builder, whole)?;
    replace_in(builder, whole, path, new).map(Over::Data)
}

fn value(builder: &mut Builder, given: &Over) -> Result<Data, Error> {
    Ok(builder.evaluate(given)?.0.to_data(&[]))
}

fn replace_in(builder: &mut Builder, own: Data, path: &str, new: &Over) -> Result<Data, Error> {
    if path.is_empty() {
        let Over::Expression(text) = new else { return value(builder, new) };
        let new = setting::read(builder, &Over::Data(own), text)?;
        return value(builder, &new);
    }
    let (key, rest) = first_key(path)
        .ok_or_else(|| Error::new(format!("expected `.key` or `[key]`, found {}", quoted(path))))?;
    match &own {
        Data::Dict(entries) => {
            let labels: Vec<_> = entries.iter().map(|(key, _)| key.label()).collect();
            let Some(at) = labels.iter().position(|label| label == key) else {
                return Err(Error::new(unknown("key", key, labels.iter().map(String::as_str))));
            };
            let mut entries = entries.to_vec();
            entries[at].1 = replace_in(builder, entries[at].1.clone(), rest, new)?;
            Ok(Data::Dict(entries.into()))
        }
        Data::List(items) | Data::Tuple(items) => {
            let at = position(key, items.len()).ok_or_else(|| {
                Error::new(format!("{} is no position in a list of {}", quoted(key), items.len()))
            })?;
            let mut items = items.to_vec();
            items[at] = replace_in(builder, items[at].clone(), rest, new)?;
            let kind = if matches!(own, Data::List(_)) { Data::List } else { Data::Tuple };
            Ok(kind(items.into()))
        }
        _ => Err(Error::new(format!("only a dict or a list has a part {}", quoted(key)))),
    }
}

/// The key that a path starts with, and the rest. Quotes are optional, as a shell takes them away.
fn first_key(path: &str) -> Option<(&str, &str)> {
    let (key, rest) = match path.strip_prefix('.') {
        Some(path) => path.split_at(path.find(['.', '[']).unwrap_or(path.len())),
        None => path.strip_prefix('[')?.split_once(']')?,
    };
    let unquoted = |quote| key.strip_prefix(quote)?.strip_suffix(quote);
    Some((unquoted('\'').or_else(|| unquoted('"')).unwrap_or(key), rest))
}

/// A negative index counts from the end.
fn position(index: &str, len: usize) -> Option<usize> {
    let index: isize = index.trim().parse().ok()?;
    let at = if index < 0 { len.checked_add_signed(index)? } else { index.unsigned_abs() };
    (at < len).then_some(at)
}
