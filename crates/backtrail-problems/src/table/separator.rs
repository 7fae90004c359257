//! Lines, and what parts their cells.

use super::Values;
use crate::text::lines;

/// What may part cells. Of two in one line, the earlier parts the cells: `1,5;2,5` has two.
pub(crate) const SEPARATORS: [char; 5] = ['\t', ';', ',', '|', ' '];

/// So many lines are enough to tell how a table is written.
pub(crate) const SAMPLE: usize = 1000;

/// The ways to part one line into fields that may be empty, the likeliest first.
pub(crate) fn splits(line: &str) -> impl Iterator<Item = impl Iterator<Item = &str>> {
    let separators = SEPARATORS.into_iter().filter(|&mark| mark != ' ' && line.contains(mark));
    separators.map(|separator| line.split(separator))
}

/// The separator that Excel's first line names, as in `sep=;`, and the text after that.
pub(crate) fn declared(text: &str) -> Option<(u8, &str)> {
    let first = lines(text).next()?;
    let (key, rest) = first.trim_start_matches('"').split_at_checked(4)?;
    let separator = rest.bytes().next().filter(u8::is_ascii)?;
    key.eq_ignore_ascii_case("sep=").then(|| (separator, &text[first.len()..]))
}

/// The separator of most lines. Those with values decide, as a title may hold any.
pub(super) fn commonest(text: &str, values: Values) -> u8 {
    let mut votes = [(0, 0); SEPARATORS.len()];
    for line in lines(text).filter(|line| !line.trim().is_empty()).take(SAMPLE) {
        let parts_values = |&separator: &char| {
            let mut cells = line.split(separator).map(|cell| cell.trim().trim_matches('"'));
            line.contains(separator)
                && cells.any(|cell| {
                    values.has(cell) || (!cell.contains(SEPARATORS) && values.is_packed(cell))
                })
        };
        if line.starts_with('#') && !values.has("#") {
            continue;
        } else if let Some(index) = SEPARATORS.iter().position(parts_values) {
            votes[index].0 += 1;
        } else if let Some(index) = SEPARATORS.iter().position(|&mark| line.contains(mark)) {
            votes[index].1 += 1;
        }
    }
    let best = (0..votes.len()).rev().max_by_key(|&index| votes[index]).unwrap_or(0);
    SEPARATORS[best] as u8
}
