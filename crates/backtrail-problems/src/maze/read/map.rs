//! The maps of the Moving AI benchmarks.

use super::{Fault, canvas_of, check_characters};
use crate::maze::grid::{Grid, Marks, SourceFormat, cell_byte};

/// A map's `map` line is among its first few.
const LONGEST_HEADER: usize = 12;

/// The number of lines in the header, if this is a Moving AI map.
pub(super) fn header(lines: &[&str]) -> Option<usize> {
    let is_last = |line: &&str| line.trim().eq_ignore_ascii_case("map");
    let length = lines.iter().take(LONGEST_HEADER).position(is_last)? + 1;
    ["height", "width"].iter().any(|key| field(&lines[..length], key).is_some()).then_some(length)
}

/// A map has no marks: its `G` is ground, and its `S` is swamp. Water is shut until an end is in it.
pub(super) fn read<'a>(header: &[&'a str], lines: &[&'a str]) -> Result<Grid, Fault<'a>> {
    let last_line = header[header.len() - 1];
    let [height, width] = ["height", "width"].map(|key| {
        let number = field(header, key).and_then(|value| value.parse().ok());
        let fault = || Fault::at(last_line, format!("the header needs a {key} of 1 or more"));
        number.filter(|&number: &usize| number > 0).ok_or_else(fault)
    });
    let (height, width) = (height?, width?);

    let rows: Vec<_> = lines.iter().map(|line| line.trim()).filter(|row| !row.is_empty()).collect();
    check_characters(&rows, ".GS@OTWgsotw", "one of . G S @ O T W")?;
    if let Some(row) = rows.iter().find(|row| row.len() != width) {
        return Err(Fault::ragged(row, row.len(), width));
    }
    if rows.len() != height {
        let message = format!("the map has {} rows, but its header says {height}", rows.len());
        return Err(Fault::at(rows.last().unwrap_or(&last_line), message));
    }
    let canvas = canvas_of(&rows, [1, 1])?;
    let cells = canvas.bytes.iter().map(|byte| cell_byte(b".GSgs".contains(byte))).collect();
    Ok(Grid::of_blocks(cells, width, Marks::default(), SourceFormat::Blocks(canvas)))
}

fn field<'a>(header: &[&'a str], key: &str) -> Option<&'a str> {
    let mut fields = header.iter().filter_map(|line| line.trim().split_once(char::is_whitespace));
    fields.find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value.trim())
}
