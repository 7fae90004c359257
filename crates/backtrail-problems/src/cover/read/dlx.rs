//! The format of Knuth's DLX programs.

use std::ops::RangeInclusive;

use super::lines;
use crate::cover::error::quoted;
use crate::cover::{Builder, Error, Instance};

const MATRIX_ADVICE: &str = "a matrix of 0 and 1 goes in a file whose name ends in .csv or .json";

pub(super) fn read(text: &str) -> Result<Instance, Error> {
    let mut lines = lines(text).filter(|(line, _)| !line.starts_with('|'));
    let (items, items_line) = lines.next().ok_or(Error::new("there is no line of items"))?;
    let mut builder = Builder::new();
    read_items(items, &mut builder).map_err(|error| {
        let advice = if is_matrix(items) { MATRIX_ADVICE } else { "" };
        let advice = if is_comment(items) { "a title or a comment starts with |" } else { advice };
        if advice.is_empty() { error } else { error.with_advice(advice) }.at(items_line)
    })?;

    for (line, number) in lines {
        for word in line.split_whitespace() {
            let (name, colour) =
                word.split_once(':').map_or((word, None), |(name, colour)| (name, Some(colour)));
            if colour == Some("") {
                return Err(Error::new(format!("{} lacks a colour", quoted(word))).at(number));
            }
            builder.add_entry(name, colour).map_err(|error| match builder.has_item(name) {
                true => error.at(number),
                false => {
                    error.with_advice(&why_unknown(&builder, name, line, items_line)).at(number)
                }
            })?;
        }
        builder.end_option(line, Some(number))?;
    }
    Ok(builder.build())
}

fn read_items(line: &str, builder: &mut Builder) -> Result<(), Error> {
    let mut are_primary = true;
    for mut word in line.split_whitespace() {
        while let Some(rest) = word.strip_prefix('|') {
            if !std::mem::take(&mut are_primary) {
                return Err(Error::new("a second |; one is enough to start the secondary items"));
            }
            word = rest;
        }
        let (bounds, name) =
            word.split_once('|').map_or((None, word), |(bounds, name)| (Some(bounds), name));
        let refuse = |why| Err(Error::new(format!("item {} {why}", quoted(word))));
        match bounds.map(parse_bounds) {
            _ if word.is_empty() => continue,
            Some(None) => return refuse("has bad bounds; write 2|name or 0:2|name, or | alone"),
            _ if name.is_empty() => return refuse("has no name; put no space after its bounds"),
            _ if name.contains([':', '|']) => return refuse("cannot have : or | in its name"),
            Some(_) if !are_primary => return refuse("is secondary, so it cannot have bounds"),
            Some(Some(times)) => builder.primary_between(name, times)?,
            None if are_primary => builder.primary(name)?,
            None => builder.secondary(name)?,
        };
    }
    Ok(())
}

fn parse_bounds(text: &str) -> Option<RangeInclusive<u64>> {
    let (lower, upper) = text.split_once(':').unwrap_or((text, text));
    Some(lower.parse().ok()?..=upper.parse().ok()?)
}

/// The likely cause of an unknown item.
fn why_unknown(builder: &Builder, name: &str, line: &str, items_line: usize) -> String {
    let lower_case = name.to_lowercase();
    let twin = builder.names().iter().find(|known| known.to_lowercase() == lower_case);
    if let Some(twin) = twin {
        format!("letter case matters, and there is an item {}", quoted(twin))
    } else if is_matrix(line) && builder.names().iter().all(|name| is_matrix(name)) {
        MATRIX_ADVICE.to_owned()
    } else if is_comment(name) || name.starts_with('|') {
        "a comment is a whole line that starts with |".to_owned()
    } else if name.contains([',', ';']) {
        "items are parted by spaces".to_owned()
    } else {
        format!("the items are on line {items_line}, and any title above them must start with |")
    }
}

fn is_matrix(text: &str) -> bool {
    text.chars().all(|character| "01,;[] \t".contains(character))
}

fn is_comment(text: &str) -> bool {
    text.starts_with(['#', '%']) || text.starts_with("//")
}
