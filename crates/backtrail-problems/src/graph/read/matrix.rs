//! An adjacency matrix. It is directed unless it is symmetric, and weighted unless it is 0s and 1s.

use super::Draft;
use super::draft::parse_weight;
use crate::Error;
use crate::table::{Table, Values};
use crate::text::excerpt;

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<(), Error> {
    let is_number = |cell: &str| parse_weight(cell).is_ok();
    let table = Table::read(text, Values::new(&is_number).or_empty(), draft.options.table)?;
    let (count, heading) = (table.width(), table.heading());
    if table.rows().len() != count {
        let rows = table.rows().len();
        return Err(Error::new(format!("the matrix has {rows} rows and {count} columns")));
    }
    table.notes().iter().for_each(|note| draft.note(note.clone()));

    let mut weights = Vec::new();
    for (index, row) in table.rows().enumerate() {
        let (number, column) = (index.to_string(), heading.as_ref().map(|names| names[index]));
        let name = row.label.or(column).unwrap_or(&number);
        if column.is_some_and(|column| column != name) || draft.vertex(name) as usize != index {
            let message = format!("{} must name one row, and the same column", excerpt(name));
            return Err(Error::new(message).at(row.line));
        }
        for cell in row.cells {
            let weight = if cell.is_empty() { Ok(0.0) } else { parse_weight(cell) };
            weights.push(weight.map_err(|error| error.at(row.line))?);
        }
    }
    let is_weighted = weights.iter().any(|&weight| weight != 0.0 && weight != 1.0);
    for (cell, &weight) in weights.iter().enumerate().filter(|(_, weight)| **weight != 0.0) {
        let (from, to) = (cell / count, cell % count);
        draft.is_directed |= weights[to * count + from] != weight;
        draft.edge(from as u32, to as u32, is_weighted.then_some(weight));
    }
    Ok(())
}
