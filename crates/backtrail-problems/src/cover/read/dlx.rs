//! The format of Knuth's DLX programs.

use std::ops::RangeInclusive;

use crate::cover::{Builder, Error, Instance};
use crate::table::Note;
use crate::text::{excerpt, lines};

const MATRIX_ADVICE: &str = "a matrix of 0 and 1 goes in a file whose name ends in .csv or .json";

impl Instance {
    /// Reads the format of Knuth's DLX programs: a line of items, and then an option on each line.
    pub fn from_dlx(text: &str) -> Result<Self, Error> {
        // `#`, `%` and `//` are good names for items. So they start comments only in a file that has them
        // at the start of a line, and that otherwise is wrong, or has an item with too few options.
        let strict = read_lines(text, false);
        let first_comment = lines(text).position(|line| comment_mark(line).is_some());
        let is_sound = strict.as_ref().is_ok_and(|instance| instance.obstacle().is_none());
        let Some(line) = first_comment.filter(|_| !is_sound) else { return strict };
        let note = Note::new("this line, and any like it, was left out as a comment").at(line + 1);
        match (read_lines(text, true), strict) {
            (Ok(lenient), Ok(strict)) if lenient.names == strict.names => Ok(strict),
            (Ok(lenient), _) => Ok(Instance { notes: vec![note], ..lenient }),
            (Err(error), strict) => strict.map_err(|_| error),
        }
    }
}

/// The first word of a line, if it would start a comment in another language.
fn comment_mark(line: &str) -> Option<&str> {
    let is_mark = |word: &&str| word.starts_with("//") || word.chars().all(|c| "#%".contains(c));
    line.split_whitespace().next().filter(is_mark)
}

fn read_lines(text: &str, has_comments: bool) -> Result<Instance, Error> {
    let mark = |line| comment_mark(line).filter(|_| has_comments);
    let lines = lines(text).map(str::trim).zip(1..);
    let mut lines = lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('|'));
    let items = lines.find(|(line, _)| mark(line).is_none());
    let (items, items_line) = items.ok_or(Error::new("there is no line of items"))?;
    let mut builder = Builder::new();
    read_items(items, &mut builder).map_err(|error| {
        let advice = if is_matrix(items) { MATRIX_ADVICE } else { "" };
        let advice = if is_comment(items) { "a title or a comment starts with |" } else { advice };
        if advice.is_empty() { error } else { error.with_advice(advice) }.at(items_line)
    })?;

    for (line, number) in lines {
        if mark(line).is_some_and(|mark| !builder.has_item(mark)) {
            continue;
        }
        for word in line.split_whitespace() {
            let (name, colour) =
                word.split_once(':').map_or((word, None), |(name, colour)| (name, Some(colour)));
            if colour == Some("") {
                return Err(Error::new(format!("{} lacks a colour", excerpt(word))).at(number));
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
        let refuse = |why| Err(Error::new(format!("item {} {why}", excerpt(word))));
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
        format!("letter case matters, and there is an item {}", excerpt(twin))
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
