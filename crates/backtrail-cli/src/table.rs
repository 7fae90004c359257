//! Writing a tally.

use backtrail::{Count, Tally, TallyKey};
use backtrail_problems::{Format, csv_field};

/// A table in text and CSV, whose first column has this `heading`, and an object from key to count in JSON.
pub fn of_tally<K: TallyKey>(heading: &str, tally: &Tally<K>, format: Format) -> String {
    let json = |key| serde_json::to_string(key).expect("the search has written each key");
    let rows = tally.iter().map(|(key, count)| (json(key), count.clone()));
    of_rows(heading, &Vec::from_iter(rows), format)
}

/// The same for keys that are written as JSON.
pub fn of_rows(heading: &str, rows: &[(String, Count)], format: Format) -> String {
    // Strings lose their quotes, unless that would make "1" and 1 look the same.
    let strings: Result<Vec<String>, _> =
        rows.iter().map(|(key, _)| serde_json::from_str(key)).collect();
    let keys = strings.unwrap_or_else(|_| rows.iter().map(|(key, _)| key.clone()).collect());
    let rows = keys.into_iter().zip(rows).map(|(key, (_, count))| [key, count.to_string()]);
    if format.is_json() {
        let pairs = rows.map(|[key, count]| format!("{}:{count}", serde_json::Value::from(key)));
        return format!("{{{}}}\n", Vec::from_iter(pairs).join(","));
    }
    let rows = [[heading.to_owned(), "count".to_owned()]].into_iter().chain(rows);
    if format == Format::Csv {
        return rows.map(|[key, count]| format!("{},{count}\n", field(key))).collect();
    }
    let rows = Vec::from_iter(rows.map(|[key, count]| [on_one_line(key), count]));
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let (left, right) = (width(0), width(1));
    let padded = |text: &str, width: usize| " ".repeat(width - text.chars().count()) + text;
    rows.iter()
        .map(|[key, count]| format!("{}  {}\n", padded(key, left), padded(count, right)))
        .collect()
}

/// A word or a number needs no quotes.
fn field(key: String) -> String {
    let is_word = !key.is_empty() && key.chars().all(char::is_alphanumeric);
    if is_word || key.parse::<serde_json::Number>().is_ok() { key } else { csv_field(&key, false) }
}

fn on_one_line(key: String) -> String {
    if key.contains(char::is_control) { key.escape_debug().to_string() } else { key }
}
