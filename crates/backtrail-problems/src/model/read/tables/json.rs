//! A table in JSON: a list of records, or an object of columns.

use foldhash::{HashMap, HashSet};

use crate::model::error::quoted;
use crate::model::read::{Content, Located, Node, json};
use crate::model::{DataTable, Error, Row};
use crate::table::{Cell, Note, whole_if_all_are};

/// Records with different keys make a table far larger than their text.
const MOST_CELLS: usize = 1 << 25;

/// The byte at which a row starts, and its cells by name.
type Record = (usize, Vec<(String, Node)>);

pub fn read(source: &str, text: &str) -> Result<(DataTable, Vec<Note>), Error> {
    let breaks: Vec<_> = text.match_indices('\n').map(|(at, _)| at).collect();
    let line_of = |at: usize| 1 + breaks.partition_point(|&end| end < at);
    let located = |(error, at): Located| error.at(line_of(at));
    let mut document = json::read(text).map_err(located)?;
    // An accent may be written as an escape.
    document.compose();
    let (names, mut rows) = rows(document).map_err(located)?;
    // Programs often write everything on one line, so messages count the rows instead.
    rows.iter_mut().zip(1..).for_each(|(row, number)| row.line = number);
    Ok((DataTable::new(source, names, rows), Vec::new()))
}

fn rows(document: Node) -> Result<(Vec<String>, Vec<Row>), Located> {
    let (mut names, records) = match document.content {
        Content::List(items) => {
            let record = |item: Node| match item.content {
                Content::Table(cells) => Ok((item.at, cells)),
                _ => Err(item.is_not("a row", "an object from the names of columns to cells")),
            };
            (Vec::new(), items.into_iter().map(record).collect::<Result<_, _>>()?)
        }
        Content::Table(columns) => {
            (columns.iter().map(|(name, _)| name.clone()).collect(), transposed(columns)?)
        }
        _ => return Err(document.is_not("a table", "a list of rows or an object of columns")),
    };
    let mut numbers: HashMap<_, _> = names.iter().cloned().zip(0..).collect();
    let (mut rows, height) = (Vec::new(), records.len());
    for (at, record) in records {
        let (mut cells, mut seen) = (Vec::new(), HashSet::default());
        for (name, node) in record {
            let cell = cell(&name, &node)?;
            let column = *numbers.entry(name).or_insert_with_key(|name| {
                names.push(name.clone());
                names.len() - 1
            });
            if !seen.insert(column) {
                return Err(node.refused(format!("a row has {} twice", quoted(&names[column]))));
            }
            cells.resize(cells.len().max(column + 1), None);
            cells[column] = cell;
        }
        if height * names.len() > MOST_CELLS {
            return Err((Error::new(format!("the table has over {MOST_CELLS} cells")), at));
        }
        rows.push(Row { line: 0, cells });
    }
    rows.iter_mut().for_each(|row| row.cells.resize(names.len(), None));
    for column in 0..names.len() {
        let cells = whole_if_all_are(rows.iter_mut().map(|row| row.cells[column].take()).collect());
        rows.iter_mut().zip(cells).for_each(|(row, cell)| row.cells[column] = cell);
    }
    Ok((names, rows))
}

/// A column is a list or, as pandas writes it, an object from each row's label to its cell.
fn transposed(columns: Vec<(String, Node)>) -> Result<Vec<Record>, Located> {
    let (mut records, mut numbers) = (Vec::<Record>::new(), HashMap::default());
    let mut length = None;
    for (name, column) in columns {
        let cells: Vec<_> = match column.content {
            Content::List(cells) => {
                let (found, expected) = (cells.len(), *length.get_or_insert(cells.len()));
                if found != expected {
                    let why = format!("{} has {found} cells, expected {expected}", quoted(&name));
                    return Err((Error::new(why), column.at));
                }
                (0..).map(|row: usize| row.to_string()).zip(cells).collect()
            }
            Content::Table(cells) => cells,
            _ => return Err(column.is_not(&format!("the column {}", quoted(&name)), "a list")),
        };
        for (label, cell) in cells {
            let row = *numbers.entry(label).or_insert_with(|| {
                records.push((cell.at, Vec::new()));
                records.len() - 1
            });
            records[row].1.push((name.clone(), cell));
        }
    }
    Ok(records)
}

fn cell(name: &str, node: &Node) -> Result<Cell, Located> {
    match &node.content {
        Content::Value(value) => Ok(Some(value.clone())),
        Content::Other("null") => Ok(None),
        _ => {
            Err(node
                .is_not(&format!("a cell of {}", quoted(name)), "a number, a string or a boolean"))
        }
    }
}
