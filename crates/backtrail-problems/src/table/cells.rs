//! Whether a column holds numbers, booleans or text. It is the first that fits all its cells.

use std::borrow::Cow;

use crate::Error;
use crate::model::Value;
use crate::text::excerpt;

/// `None` is an empty cell.
pub(crate) type Cell = Option<Value>;

/// Floats hold every integer below this.
const EXACT: f64 = (1u64 << 53) as f64;

/// Whether a cell is a number with either decimal mark.
pub(super) fn is_number(cell: &str) -> bool {
    number(cell, true).is_some()
}

/// The cells of some columns as values. `lines` has the line of each row.
pub(super) fn typed(
    columns: &[Vec<Cow<str>>],
    lines: &[usize],
    separator: u8,
) -> Result<Vec<Vec<Cell>>, Error> {
    // Between commas, a quoted "1,2" is as likely to be a list.
    let has_decimal_commas = separator != b',';
    let numbers: Vec<_> =
        columns.iter().map(|texts| all(texts, |text| number(text, has_decimal_commas))).collect();
    let numeric = columns.iter().zip(&numbers).filter(|(_, numbers)| numbers.is_some());
    let cells = numeric.flat_map(|(texts, _)| texts.iter().map(|text| &**text).zip(lines));
    check_marks(cells, separator)?;

    let column = |(texts, numbers): (&Vec<Cow<str>>, Option<Vec<Cell>>)| {
        let values = numbers.map(whole_if_all_are).or_else(|| all(texts, boolean));
        values.or_else(|| all(texts, |text| Some(text.into()))).unwrap_or_default()
    };
    Ok(columns.iter().zip(numbers).map(column).collect())
}

fn all(texts: &[Cow<str>], read: impl Fn(&str) -> Option<Value>) -> Option<Vec<Cell>> {
    texts
        .iter()
        .map(|text| if text.is_empty() { Some(None) } else { read(text).map(Some) })
        .collect()
}

fn boolean(text: &str) -> Option<Value> {
    text.to_ascii_lowercase().parse().ok().map(Value::Bool)
}

/// `NaN` and `Inf` are names, and `007` is an id.
fn number(text: &str, has_decimal_commas: bool) -> Option<Value> {
    let digits = text.trim_start_matches(['-', '+', '−']).as_bytes();
    if !matches!(digits, [b'0'..=b'9' | b'.', ..]) || matches!(digits, [b'0', b'0'..=b'9', ..]) {
        return None;
    }
    if let Ok(integer) = text.parse() {
        return Some(Value::Int(integer));
    }
    let text = ungrouped(text).replace('−', "-");
    let text = if has_decimal_commas { text.replace(',', ".") } else { text };
    match text.contains(['.', 'e', 'E']) {
        true => text.parse().ok().filter(|float: &f64| float.is_finite()).map(Value::Float),
        false => text.parse().ok().map(Value::Int),
    }
}

/// Drops the marks between thousands, where a different one follows them, as in `1,250.50`.
fn ungrouped(text: &str) -> Cow<'_, str> {
    let Some((whole, fraction)) = text.rsplit_once(['.', ',']) else { return text.into() };
    let decimal = &text[whole.len()..text.len() - fraction.len()];
    for mark in [",", ".", " ", "\u{202f}"] {
        let are_thousands = whole.split(mark).skip(1).all(|group| group.len() == 3);
        if mark != decimal && whole.contains(mark) && are_thousands {
            return (whole.replace(mark, "") + decimal + fraction).into();
        }
    }
    text.into()
}

/// pandas writes `3.0` in a column of integers that has a gap, and a spreadsheet may show `3.00`.
pub(crate) fn whole_if_all_are(mut cells: Vec<Cell>) -> Vec<Cell> {
    let is_whole = |value: &Value| match *value {
        Value::Float(float) => float.fract() == 0.0 && float.abs() < EXACT,
        _ => true,
    };
    if cells.iter().flatten().all(is_whole) {
        for value in cells.iter_mut().flatten() {
            if let Value::Float(float) = *value {
                *value = Value::Int(float as i128);
            }
        }
    }
    cells
}

/// Refuses a number such as `1.250`, if nothing shows that its mark is the decimal one.
fn check_marks<'a>(
    cells: impl Iterator<Item = (&'a str, &'a usize)> + Clone,
    separator: u8,
) -> Result<(), Error> {
    let marked = |mark: char| {
        cells.clone().filter(move |(text, _)| text.contains(mark) && ungrouped(text).contains(mark))
    };
    let is_shown = |mark| marked(mark).any(|(text, _)| !may_be_thousands(text));
    let usual = if separator == b';' { ',' } else { '.' };
    for (mark, other) in [('.', ','), (',', '.')] {
        let is_decimal = is_shown(mark) || (mark == usual && !is_shown(other));
        if let Some((text, &line)) = marked(mark).next().filter(|_| !is_decimal) {
            let (whole, decimal) = (text.replace(mark, ""), text.replace(mark, &other.to_string()));
            let why = format!("{} could be thousands or a decimal", excerpt(text));
            return Err(Error::new(format!("{why}; write {whole} or {decimal}0")).at(line));
        }
    }
    Ok(())
}

fn may_be_thousands(text: &str) -> bool {
    let digits = text.trim_start_matches(['-', '+', '−']);
    digits.split_once(['.', ',']).is_some_and(|(before, after)| {
        (1..=3).contains(&before.len()) && before != "0" && after.len() == 3
    })
}
