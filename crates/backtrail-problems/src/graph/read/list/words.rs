//! What parts the cells of a line, and the cells of a line that spaces part.

use std::borrow::Cow;

use csv::StringRecord;

use super::is_number;
use crate::Error;
use crate::table::SEPARATORS;

/// The separator that most lines use. It is a space only if no other is in half of them.
pub(super) fn separator(sample: &[&str]) -> u8 {
    let lines: Vec<_> = sample.iter().map(|line| outline(line)).collect();
    let lines: Vec<_> =
        lines.iter().map(|it| it.trim()).filter(|it| it.contains(SEPARATORS)).collect();
    let heading: Vec<_> = lines.iter().take(1).flat_map(|line| line.split(' ').take(2)).collect();
    if matches!(heading[..], ["source", "target"] | ["from", "to"]) {
        return b' ';
    }
    let votes = |mark: char| lines.iter().filter(|line| parts(line, mark)).count();
    let marks = SEPARATORS.into_iter().filter(|&mark| mark != ' ');
    let best = marks.rev().max_by_key(|&mark| votes(mark));
    match best.filter(|&mark| votes(mark) > 0 && 2 * votes(mark) >= lines.len()) {
        Some('\t') if are_tabs_spaces(&lines) => b' ',
        Some(mark) if is_inside_names(&lines, mark) => b' ',
        Some(mark) => mark as u8,
        None => b' ',
    }
}

/// The comma of `a b 1,5` is a decimal one.
fn parts(line: &str, mark: char) -> bool {
    let is_decimal = |word: &str| word.replacen(',', ".", 1).parse::<f64>().is_ok();
    let words: Vec<_> = line.split_whitespace().take(4).collect();
    let is_weighted = matches!(words[..], [a, b, weight] if is_decimal(weight) && !a.contains(mark) && !b.contains(mark));
    line.matches(mark).count() > usize::from(is_weighted)
}

/// Whether the lines are edges between spaces, and the mark is in their names, as in `0,0 0,1`.
fn is_inside_names(lines: &[&str], mark: char) -> bool {
    let is_name = |word: &str| !word.starts_with(mark) && !word.ends_with(mark);
    let edges =
        lines.iter().map(|line| match line.split_whitespace().take(4).collect::<Vec<_>>()[..] {
            [a, b] if is_name(a) && is_name(b) => Some([a, b]),
            [a, b, weight] if is_name(a) && is_name(b) && is_number(weight) => Some([a, b]),
            _ => None,
        });
    let Some(edges) = edges.collect::<Option<Vec<_>>>() else { return false };
    let is_point = |name: &&str| name.contains(mark) && name.split(mark).all(is_number);
    // A piece of a CSV row, such as `Rome,New` of `Rome,New York,3`, does not come at both ends.
    let is_whole = |name: &str| {
        name.contains(mark)
            || edges.iter().any(|edge| edge.contains(&name) && !edge.concat().contains(mark))
    };
    edges.iter().flatten().all(is_point)
        || edges.iter().any(|&[a, _]| edges.iter().any(|&[_, b]| a == b) && is_whole(a))
}

/// Whether tabs and spaces are mixed, or tabs are repeated to align numbers or single words.
fn are_tabs_spaces(lines: &[&str]) -> bool {
    let is_numeric = |line: &&str| line.split_whitespace().all(|it| it.parse::<f64>().is_ok());
    let has_spaced_name = |line: &&str| line.split('\t').any(|cell| cell.trim().contains(' '));
    let mut tabbed = lines.iter().copied().filter(|line| line.contains('\t'));
    let is_aligned = tabbed.clone().all(|line| line.split_whitespace().count() <= 3);
    let is_mixed = lines.iter().any(|it| has_spaced_name(it) || it.contains("\t\t"));
    is_mixed && is_aligned && tabbed.all(|line| is_numeric(&line) || !has_spaced_name(&line))
}

/// A line without its comment and attributes, and with a letter for what quotes or brackets hold.
fn outline(line: &str) -> String {
    let (mut outline, mut closer) = (String::new(), None);
    for mark in line.split(" # ").next().unwrap_or(line).chars() {
        match (closer, mark) {
            (None, '{') => break,
            (None, '"') => closer = Some('"'),
            (None, '(') => closer = Some(')'),
            (None, _) => outline.push(mark),
            (Some(end), _) if end == mark => {
                outline.push('x');
                closer = None;
            }
            _ => {}
        }
    }
    outline
}

/// Whether the lines are written `a: b c`, but for a few vertices that stand alone.
pub(super) fn have_heads(lines: &[&str]) -> bool {
    let others: Vec<_> = lines.iter().filter(|line| head(line).is_none()).collect();
    2 * others.len() < lines.len() && others.iter().all(|line| !line.contains(SEPARATORS))
}

/// The vertex of a line such as `a: b c`, and the rest.
pub(super) fn head(line: &str) -> Option<(&str, &str)> {
    let (head, rest) = line.split_once(':')?;
    let is_head = !head.contains([',', ';', '\t', '{', '"']) && !rest.contains(':');
    let rest = rest.strip_prefix([' ', '\t']).or(rest.is_empty().then_some(rest))?;
    is_head.then(|| (head.trim(), rest.trim().trim_start_matches('[').trim_end_matches(']')))
}

/// Adds the words of a line. Quotes keep a name together, as do the brackets of networkx's tuples.
pub(super) fn split<'a>(line: &'a str, cells: &mut Vec<Cow<'a, str>>) -> Result<(), Error> {
    let mut rest = line.trim();
    while let Some(first) = rest.chars().next().filter(|&first| first != '#') {
        if first == '"' {
            let (name, after) = quoted(rest).ok_or_else(unclosed_quote)?;
            cells.push(name.into());
            rest = after.trim_start();
            continue;
        }
        let word = || rest.find(char::is_whitespace).unwrap_or(rest.len());
        let length = match first {
            '\'' => closed(rest, '\'').unwrap_or_else(word),
            '(' => closed(rest, ')').unwrap_or_else(word),
            '{' => rest.rfind('}').map_or(rest.len(), |at| at + 1),
            _ => word(),
        };
        let cell = &rest[..length];
        let inner = cell.strip_prefix('\'').and_then(|cell| cell.strip_suffix('\''));
        cells.push(inner.unwrap_or(cell).into());
        rest = rest[length..].trim_start();
    }
    Ok(())
}

/// A name in double quotes, and the text after it. pandas writes a quote as `""`, and R as `\"`.
fn quoted(text: &str) -> Option<(String, &str)> {
    let (mut name, mut marks) = (String::new(), text[1..].chars());
    loop {
        match marks.next()? {
            '"' | '\\' if marks.as_str().starts_with('"') => name.extend(marks.next()),
            '"' => return Some((name, marks.as_str())),
            mark => name.push(mark),
        }
    }
}

/// The length of a name up to a closing mark that ends a word, unless that is far off.
fn closed(text: &str, closer: char) -> Option<usize> {
    const LONGEST: usize = 1000;
    let marks = text.char_indices().take(LONGEST).skip(1).filter(|&(_, mark)| mark == closer);
    marks
        .map(|(at, _)| at + 1)
        .find(|&end| text[end..].chars().next().is_none_or(char::is_whitespace))
}

/// The cells of a CSV row. networkx does not quote a tuple such as `(0, 1)`, so its pieces are joined.
pub(super) fn joined(record: &StringRecord, separator: u8) -> Vec<Cow<'_, str>> {
    let (mut cells, mut depth) = (Vec::<Cow<str>>::new(), 0);
    for piece in record {
        match cells.last_mut().filter(|_| depth > 0) {
            Some(tuple) => *tuple.to_mut() += &format!("{}{piece}", char::from(separator)),
            None => cells.push(unquoted(piece).into()),
        }
        if depth > 0 || piece.trim_start().starts_with('(') {
            depth = (depth + piece.matches('(').count()).saturating_sub(piece.matches(')').count());
        }
    }
    if depth > 0 { record.iter().map(unquoted).map(Cow::from).collect() } else { cells }
}

/// A CSV reader leaves the quotes on a cell that starts with a space, as in `"a", "b"`.
pub(super) fn unquoted(cell: &str) -> &str {
    let inner = || cell.strip_prefix(' ')?.trim().strip_prefix('"')?.strip_suffix('"');
    inner().unwrap_or(cell).trim()
}

pub(super) fn unclosed_quote() -> Error {
    Error::new("a quote on this line is never closed")
}

/// The value of the key that passes a test, in a dictionary as Python prints it.
pub(super) fn attribute(dictionary: &str, is_key: impl Fn(&str) -> bool) -> Option<&str> {
    let (mut depth, mut quote, mut start) = (0, None, 1);
    let mut marks = dictionary.char_indices();
    while let Some((at, mark)) = marks.next() {
        match (quote, mark) {
            (Some(_), '\\') => _ = marks.next(),
            (Some(open), _) => quote = quote.filter(|_| mark != open),
            (None, '\'' | '"') => quote = Some(mark),
            (None, ',' | '}') if depth == 1 => {
                let (key, value) = dictionary[start..at].split_once(':').unwrap_or_default();
                if is_key(key.trim().trim_matches(['\'', '"'])) {
                    // NumPy prints its numbers as `np.float64(1.5)`.
                    let inner = value.trim().strip_suffix(')').and_then(|it| it.split_once('('));
                    let value = inner.filter(|it| it.0.starts_with("np.")).map_or(value, |it| it.1);
                    return Some(value.trim().trim_matches(['\'', '"'])).filter(|&it| it != "None");
                }
                start = at + 1;
            }
            (None, '{' | '[' | '(') => depth += 1,
            (None, '}' | ']' | ')') => depth -= 1,
            _ => {}
        }
    }
    None
}
