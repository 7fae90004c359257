//! Which columns of an edge list hold the ends, the weight and the direction.

use foldhash::HashSet;

use super::{Row, counts_rows, is_number, is_numeric, natural, widest};
use crate::Error;
use crate::graph::read::Draft;
use crate::table::Note;
use crate::text::excerpt;

#[rustfmt::skip]
pub(super) const SOURCES: &[&str] = &[
    "source", "from", "src", "origin", "sender", "sourceid", "fromid", "sourcenode", "fromnode",
    "fromnodeid", "startnode", "startid",
];
#[rustfmt::skip]
pub(super) const TARGETS: &[&str] = &[
    "target", "to", "dst", "dest", "destination", "receiver", "targetid", "toid", "targetnode",
    "tonode", "tonodeid", "endnode", "endid",
];
const INDEXES: &[&str] = &["", "index", "unnamed0", "edge", "edgeid", "row"];
pub(super) const WEIGHTS: &[&str] =
    &["weight", "weights", "w", "cost", "distance", "dist", "length", "value"];

pub(super) struct Columns {
    pub from: usize,
    pub to: usize,
    pub weight: Option<usize>,
    /// Gephi's `Type`, which says `Directed` or `Undirected`.
    pub direction: Option<usize>,
    pub width: usize,
}

/// A column's name in lower case, with only its letters and digits.
pub(super) fn key(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl Columns {
    pub fn find(rows: &[Row], heading: Option<Row>, draft: &mut Draft) -> Result<Self, Error> {
        match heading {
            Some(heading) => Self::named(rows, heading, draft),
            None => Self::unnamed(rows, draft),
        }
    }

    fn unnamed(rows: &[Row], draft: &mut Draft) -> Result<Self, Error> {
        let (mut width, from) = (widest(rows), usize::from(has_index(rows, draft)?));
        if from == 0 {
            check_first_two(rows, draft)?;
        }
        let third = from + 2;
        if rows.iter().any(|row| row.attributes().is_some()) {
            width = third;
        }
        let has_weights = rows.iter().any(|row| is_number(row.cell(third)));
        let weight = (has_weights && third < width).then_some(third);
        let used = third + usize::from(has_weights);
        if let Some(row) = rows.iter().find(|row| row.len() > used).filter(|_| used < width) {
            draft.note(
                Note::new(format!("the columns after the first {used} were left out"))
                    .at(row.line()),
            );
        }
        Ok(Self { from, to: from + 1, weight, direction: None, width })
    }

    fn named(rows: &[Row], heading: Row, draft: &mut Draft) -> Result<Self, Error> {
        let mut names: Vec<_> = heading.cells().collect();
        let labels = draft.options.table.labels;
        // R, and pandas between spaces, write nothing above the index.
        let is_shifted = rows.iter().all(|row| row.len() == names.len() + 1);
        if is_shifted && labels.unwrap_or_else(|| counts_rows(rows)) {
            names.insert(0, "");
        }
        let keys: Vec<_> = names.iter().map(|name| key(name)).collect();
        let find = |words: &[&str]| keys.iter().position(|key| words.contains(&&**key));
        let given = names.iter().position(|name| draft.is_weight(name));
        let (from, to) = match find(SOURCES).zip(find(TARGETS)) {
            Some(ends) => ends,
            None => {
                let is_third_weight = given.or(find(WEIGHTS)) == Some(2);
                let has_index = match labels {
                    Some(has_index) => has_index,
                    None if keys.len() < 3 || is_third_weight => false,
                    None => {
                        find(INDEXES) == Some(0)
                            || (keys[0] == "id" && counts_rows(rows))
                            || are_ends(names[1], names[2])
                            || has_index(rows, draft)?
                    }
                };
                if !has_index {
                    check_first_two(rows, draft)?;
                }
                (usize::from(has_index), usize::from(has_index) + 1)
            }
        };
        let is_direction =
            |cell: &str| ["directed", "undirected"].iter().any(|it| it.eq_ignore_ascii_case(cell));
        let direction =
            find(&["type"]).filter(|&at| rows.iter().any(|row| is_direction(row.cell(at))));

        let is_free = |column: &usize| ![from, to].contains(column);
        let mut weight = given.filter(is_free);
        if weight.is_none() && draft.options.weight.is_none() {
            let is_id =
                |at: usize| at < from.min(to) || ["id", "label", "key"].contains(&&*keys[at]);
            let others = (0..names.len().min(100)).filter(is_free).filter(|&at| !is_id(at));
            let numeric: Vec<_> = others.filter(|&at| is_numeric(rows, at)).collect();
            weight = find(WEIGHTS).filter(|at| numeric.contains(at));
            if let (None, Some(&first)) = (weight, numeric.first()) {
                weight = (numeric.len() == 1).then_some(first);
                let message = match weight {
                    Some(_) => {
                        format!("the column {} was read as the weights", excerpt(names[first]))
                    }
                    None => {
                        "no column was read as the weights; choose one with --weight".to_owned()
                    }
                };
                draft.note(Note::new(message).at(heading.line()));
            }
        }
        Ok(Self { from, to, weight, direction, width: names.len().max(to + 1) })
    }
}

/// Whether two columns are called as `from_station` and `to_station` are, or `node1` and `node2`.
fn are_ends(left: &str, right: &str) -> bool {
    let starts = |name: &str, words: &[&str]| {
        name.split([' ', '_', '.']).next().is_some_and(|word| words.contains(&&*key(word)))
    };
    (starts(left, SOURCES) && starts(right, TARGETS))
        || left.strip_suffix('1').is_some_and(|stem| right.strip_suffix('2') == Some(stem))
}

/// Refuses `a,likes,b` and `Monday,a,b`: the first two columns share no name, but the third does.
fn check_first_two(rows: &[Row], draft: &Draft) -> Result<(), Error> {
    if draft.options.table.labels.is_some() || widest(rows) < 3 || is_numeric(rows, 2) {
        return Ok(());
    }
    let [first, second, third] = [0, 1, 2].map(|column| {
        let names = rows.iter().map(|row| row.cell(column));
        names.filter(|name| !name.is_empty()).collect::<HashSet<_>>()
    });
    if !first.is_disjoint(&second) || (third.is_disjoint(&first) && third.is_disjoint(&second)) {
        return Ok(());
    }
    let message = "the third column could hold an end of each edge: call the ends source and target \
                   in a heading, or give --no-labels for the first two columns";
    Err(Error::new(message).at(rows[0].line()))
}

/// Whether the first column is an index, where no heading says so.
fn has_index(rows: &[Row], draft: &Draft) -> Result<bool, Error> {
    if let Some(has_index) = draft.options.table.labels {
        return Ok(has_index);
    }
    if rows.is_empty() || rows.iter().any(|row| row.len() < 3) || !counts_rows(rows) {
        return Ok(false);
    }
    let is_natural = |column| rows.iter().all(|row| natural(row.cell(column)).is_some());
    if !is_natural(1) || !is_natural(2) {
        return Ok(!is_natural(1) && !is_numeric(rows, 2));
    }
    // The edges of a path or a cycle count up too.
    let is_path = rows.windows(2).all(|pair| pair[0].cell(1) == pair[1].cell(0));
    if is_path || draft.options.format.is_some() {
        return Ok(false);
    }
    let message = "the first column could number the rows or hold vertices: \
                   choose with --labels or --no-labels";
    Err(Error::new(message).at(rows[0].line()))
}
