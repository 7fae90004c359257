//! Writing counts by length.

use backtrail::Classes;
use backtrail_problems::Format;

/// A table in text and CSV, and an object from length to count in JSON.
pub fn table(counts: &Classes, format: Format) -> String {
    if format.is_json() {
        let pairs = counts.iter().map(|(length, count)| format!("\"{length}\":{count}"));
        return format!("{{{}}}\n", Vec::from_iter(pairs).join(","));
    }
    let mut rows = vec![["length".to_owned(), "count".to_owned()]];
    rows.extend(counts.iter().map(|(length, count)| [length.to_string(), count.to_string()]));
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let (left, right) = (width(0), width(1));
    let line = |[length, count]: &[String; 2]| match format {
        Format::Csv => format!("{length},{count}\n"),
        _ => format!("{length:>left$}  {count:>right$}\n"),
    };
    rows.iter().map(line).collect()
}
