//! Proof by pigeonhole: thirty rows whose open squares lie on twenty-nine columns have no solution.
//!
//! Backtracking would try every way to fill twenty-nine of them. A bipartite matching of the rows
//! with the columns, or with the diagonals of one direction, sees it in polynomial time.

use backtrail::Watch;

use super::position::{Line, Position};

/// Whether some rows are proved to share too few lines. A stop from `watch` proves nothing.
pub(super) fn is_overcrowded(position: &Position, watch: &Watch<'_>) -> bool {
    let size = position.size();
    let rows: Vec<Line> = position.empty_rows().collect();
    // The slopes of the columns and of the two kinds of diagonal.
    [0, 1, -1].into_iter().any(|slope: isize| {
        let lines_of = |row: usize| {
            let shift = size.wrapping_add_signed(slope * rows[row].index() as isize);
            position.open_offsets(rows[row], 0).map(move |column| column + shift)
        };
        matches_every_row(rows.len(), 3 * size, lines_of, watch) == Some(false)
    })
}

/// Whether each row can have a line of its own, by breadth-first augmenting paths.
fn matches_every_row<I: Iterator<Item = usize>>(
    rows: usize,
    lines: usize,
    lines_of: impl Fn(usize) -> I,
    watch: &Watch<'_>,
) -> Option<bool> {
    let mut owners = vec![None; lines];
    let mut last_seen_by = vec![usize::MAX; rows];
    'rows: for newcomer in 0..rows {
        // Each row that could give way, with the entry of the row that wants its line, and the line.
        let mut queue = vec![(newcomer, None)];
        let mut head = 0;
        while let Some(&(row, _)) = queue.get(head) {
            if watch.should_stop() {
                return None;
            }
            for line in lines_of(row) {
                let Some(owner) = owners[line] else {
                    let mut handover = Some((head, line));
                    while let Some((entry, line)) = handover {
                        owners[line] = Some(queue[entry].0);
                        handover = queue[entry].1;
                    }
                    continue 'rows;
                };
                if std::mem::replace(&mut last_seen_by[owner], newcomer) != newcomer {
                    queue.push((owner, Some((head, line))));
                }
            }
            head += 1;
        }
        return Some(false);
    }
    Some(true)
}
