//! The wording of errors in a model.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::Error;

/// An excerpt shows so many characters before, of and after the place at fault.
const CONTEXT: usize = 40;

impl Error {
    /// Underlines the bytes `span` of an expression.
    pub(super) fn inside(text: &str, span: Range<usize>, why: impl AsRef<str>) -> Self {
        let before = &text[..span.start];
        let before = match before.char_indices().nth_back(CONTEXT) {
            Some((start, _)) => format!("…{}", &before[start..]),
            None => before.to_owned(),
        };
        let [before, place, after] = [before, cut(&text[span.clone()]), cut(&text[span.end..])]
            .map(|part| part.replace(char::is_control, " "));
        let (indent, marks) = (" ".repeat(before.width()), "^".repeat(place.width().max(1)));
        Self::new(format!("{}\n  {before}{place}{after}\n  {indent}{marks}", why.as_ref()))
    }
}

/// A user's text, at a length that fits a line.
pub(super) fn cut(text: &str) -> String {
    match text.char_indices().nth(CONTEXT) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The same in backticks, with nothing that a terminal would act on.
pub(super) fn quoted(text: &str) -> String {
    format!("`{}`", cut(text).replace(char::is_control, " "))
}

/// Says that `word` is unknown, and suggests the nearest of `known` if any is near.
pub(super) fn unknown<'a>(what: &str, word: &str, known: impl Iterator<Item = &'a str>) -> String {
    match nearest(word, known) {
        Some(name) => format!("unknown {what} {}; did you mean {}?", quoted(word), quoted(name)),
        None => format!("unknown {what} {}", quoted(word)),
    }
}

/// The first of `known` that is nearest to `word`, if any is near.
pub(super) fn nearest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let short = cut(word).to_lowercase();
    let distance = |name: &str| strsim::damerau_levenshtein(&short, &cut(name).to_lowercase());
    let (distance, name) = known.map(|name| (distance(name), name)).min_by_key(|pair| pair.0)?;
    (distance <= short.chars().count().div_ceil(2)).then_some(name)
}
