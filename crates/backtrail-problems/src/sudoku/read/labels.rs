//! The words that name a row or a solution.

use super::cells;

pub(super) fn names_solution(word: &[u8]) -> bool {
    ["solution", "solved", "answer"].iter().any(|name| after_name(word, name).is_some())
}

/// Whether the text starts like `solution = …` or `Solution 2:`.
pub(super) fn starts_with_solution(text: &[u8]) -> bool {
    let first_field = text.split(|byte| b",;".contains(byte)).next().unwrap_or(text);
    let is_column = first_field.len() < text.len() && !first_field.iter().any(is_assignment);
    let mut words = cells::words(text);
    !is_column && words.find(|word| word[0].is_ascii_alphabetic()).is_some_and(names_solution)
}

/// Whether the text is a label whose value is still to come, unlike `Solutions: 1`.
pub(super) fn is_heading(text: &[u8]) -> bool {
    match text.iter().position(is_assignment) {
        Some(at) => !text[at..].iter().any(u8::is_ascii_alphanumeric),
        None => cells::words(text).filter(|word| word[0].is_ascii_alphanumeric()).count() <= 3,
    }
}

/// The text after a label such as `Row 1:` or `r1 =`, if it has one.
pub(super) fn after_row_label(text: &[u8]) -> Option<&[u8]> {
    let (label, rest) = text.split_at(text.iter().position(is_assignment)?);
    let label = label.trim_ascii();
    let number = after_name(label, "row").or_else(|| after_name(label, "r"))?.trim_ascii();
    let is_number = matches!(number.len(), 1 | 2) && number.iter().all(u8::is_ascii_digit);
    is_number.then(|| rest[1..].trim_ascii())
}

fn after_name<'a>(text: &'a [u8], name: &str) -> Option<&'a [u8]> {
    let (start, rest) = text.split_at_checked(name.len())?;
    start.eq_ignore_ascii_case(name.as_bytes()).then_some(rest)
}

fn is_assignment(byte: &u8) -> bool {
    matches!(byte, b':' | b'=')
}
