//! The inverse of the basis, as a product of matrices that each differ from the identity in one column.
//!
//! The columns of a sparse LU decomposition are such *eta* matrices, and each pivot adds one more.

/// Entries this small are rounding errors.
pub(super) const ZERO: f64 = 1e-11;

/// A column with no larger pivot depends on the others.
const SMALLEST_PIVOT: f64 = 1e-8;

/// A pivot is at least this share of the largest that its column offers.
const THRESHOLD: f64 = 0.1;

/// The places and values of a vector's entries that are not zero.
pub(super) type Sparse = Vec<(usize, f64)>;

#[derive(Clone, Copy)]
struct Eta {
    row: usize,
    reciprocal: f64,
    start: usize,
    end: usize,
}

#[derive(Clone, Default)]
pub(super) struct Factors {
    etas: Vec<Eta>,
    entries: Sparse,
    /// The pivots since the decomposition, and its size.
    updates: usize,
    first_size: usize,
    pub work: u64,
}

impl Factors {
    /// Multiplies a column by the inverse.
    pub fn solve(&mut self, vector: &mut [f64]) {
        let mut steps = self.etas.len();
        for eta in &self.etas {
            steps += apply(eta, &self.entries, vector);
        }
        self.work += steps as u64 / 2;
    }

    /// Multiplies a row by the inverse.
    pub fn solve_transposed(&mut self, vector: &mut [f64]) {
        for eta in self.etas.iter().rev() {
            let mut value = vector[eta.row];
            for &(row, entry) in &self.entries[eta.start..eta.end] {
                value -= entry * vector[row];
            }
            vector[eta.row] = value * eta.reciprocal;
        }
        self.work += (self.etas.len() + self.entries.len() / 2) as u64;
    }

    /// Replaces the column at `row` by one for which [`solve`](Self::solve) gave `solved`.
    pub fn update(&mut self, row: usize, solved: &[f64]) {
        let start = self.entries.len();
        let entries = solved.iter().copied().enumerate();
        self.entries.extend(entries.filter(|&(at, value)| at != row && value.abs() > ZERO));
        self.etas.push(Eta { row, reciprocal: 1.0 / solved[row], start, end: self.entries.len() });
        self.updates += 1;
    }

    /// Whether a new decomposition would pay.
    pub fn is_worn(&self) -> bool {
        self.updates >= 100 || (self.updates >= 20 && self.entries.len() > 5 * self.first_size)
    }

    /// Decomposes the basis of `columns` and the slacks of the rows that are not `open`. Returns the
    /// row at which each column is pivoted. One that depends on others gets none, and leaves a row
    /// open for its slack.
    pub fn decompose(&mut self, columns: &[&Sparse], open: &mut [bool]) -> Vec<Option<usize>> {
        self.etas.clear();
        self.entries.clear();
        let (order, mut counts) = pivot_order(columns, open);
        let (mut pivots, mut upper) = (vec![None; columns.len()], Vec::new());
        let (mut dense, mut column) = (vec![0.0; open.len()], Sparse::new());
        // The etas whose rows later columns may reach. That of a singleton row is not among them.
        let mut reachable: Vec<Eta> = Vec::new();
        for (at, wanted) in order {
            column.clone_from(columns[at]);
            column.iter().for_each(|&(row, _)| counts[row] -= 1);
            self.eliminate(&reachable, &mut column, &mut dense);
            let Some((row, pivot)) = choose_pivot(&column, wanted, open, &counts) else { continue };
            open[row] = false;
            pivots[at] = Some(row);

            let start = self.entries.len();
            self.entries
                .extend(column.iter().filter(|it| open[it.0]).map(|it| (it.0, it.1 / pivot)));
            let middle = self.entries.len();
            self.entries.extend(column.iter().filter(|it| !open[it.0] && it.0 != row));
            if middle > start {
                let lower = Eta { row, reciprocal: 1.0, start, end: middle };
                self.etas.push(lower);
                if counts[row] > 0 || !reachable.is_empty() {
                    reachable.push(lower);
                }
            }
            upper.push(Eta {
                row,
                reciprocal: 1.0 / pivot,
                start: middle,
                end: self.entries.len(),
            });
        }
        self.etas.extend(upper.iter().rev());
        (self.updates, self.first_size) = (0, self.entries.len() + open.len());
        self.work += 10 * self.first_size as u64 + 20 * columns.len() as u64;
        pivots
    }

    /// Applies `etas` to `column`, by way of `dense`, which is left as zeros.
    fn eliminate(&mut self, etas: &[Eta], column: &mut Sparse, dense: &mut [f64]) {
        if etas.is_empty() {
            return;
        }
        column.iter().for_each(|&(row, value)| dense[row] = value);
        for eta in etas {
            if apply(eta, &self.entries, dense) > 0 {
                column.extend_from_slice(&self.entries[eta.start..eta.end]);
            }
        }
        self.work += (etas.len() / 2 + 2 * column.len()) as u64;
        column.retain_mut(|(row, value)| {
            *value = std::mem::take(&mut dense[*row]);
            value.abs() > ZERO
        });
    }
}

/// Returns the number of entries that it used.
#[inline]
fn apply(eta: &Eta, entries: &Sparse, vector: &mut [f64]) -> usize {
    if vector[eta.row].abs() <= ZERO {
        return 0;
    }
    let value = vector[eta.row] * eta.reciprocal;
    vector[eta.row] = value;
    for &(row, entry) in &entries[eta.start..eta.end] {
        vector[row] -= entry * value;
    }
    eta.end - eta.start
}

/// Among the open rows with large enough entries, the `wanted` one or else the emptiest.
fn choose_pivot(
    column: &Sparse,
    wanted: Option<usize>,
    open: &[bool],
    counts: &[usize],
) -> Option<(usize, f64)> {
    let candidates = column.iter().copied().filter(|&(row, _)| open[row]);
    let largest = candidates.clone().fold(0.0, |largest, it| it.1.abs().max(largest));
    let is_large = |&(row, value): &(usize, f64)| {
        value.abs() > SMALLEST_PIVOT && (Some(row) == wanted || value.abs() >= THRESHOLD * largest)
    };
    candidates.filter(is_large).min_by_key(|&(row, _)| (Some(row) != wanted, counts[row]))
}

/// An order of the columns that keeps the factors sparse, and the number of entries in each row.
/// First come those with one open row, then those that are alone in a row, each with that row. These
/// cause no fill. The rest follow, shortest first.
fn pivot_order(columns: &[&Sparse], open: &[bool]) -> (Vec<(usize, Option<usize>)>, Vec<usize>) {
    let mut counts = vec![0; open.len()];
    columns.iter().copied().flatten().for_each(|&(row, _)| counts[row] += 1);
    let mut starts = vec![0; open.len() + 1];
    (0..open.len()).for_each(|row| starts[row + 1] = starts[row] + counts[row]);
    let (mut by_row, mut filled) = (vec![0; starts[open.len()]], vec![0; open.len()]);
    let mut lengths = vec![0; columns.len()];
    for (at, column) in columns.iter().enumerate() {
        for &(row, _) in column.iter().filter(|it| open[it.0]) {
            by_row[starts[row] + filled[row]] = at;
            filled[row] += 1;
            lengths[at] += 1;
        }
    }
    let columns_of = |row: usize| &by_row[starts[row]..starts[row + 1]];

    let (mut order, mut open) = (Vec::with_capacity(columns.len()), open.to_vec());
    let mut is_placed = vec![false; columns.len()];
    let mut singletons: Vec<_> = (0..columns.len()).filter(|&at| lengths[at] == 1).collect();
    while let Some(at) = singletons.pop() {
        let Some(&(row, _)) = columns[at].iter().find(|it| open[it.0]) else { continue };
        (open[row], is_placed[at]) = (false, true);
        order.push((at, Some(row)));
        for &other in columns_of(row) {
            lengths[other] -= 1;
            singletons.extend((lengths[other] == 1).then_some(other));
        }
    }
    singletons.extend((0..open.len()).filter(|&row| open[row] && filled[row] == 1));
    while let Some(row) = singletons.pop() {
        let Some(&at) = columns_of(row).iter().find(|&&at| !is_placed[at]) else { continue };
        (open[row], is_placed[at]) = (false, true);
        order.push((at, Some(row)));
        for &(other, _) in columns[at].iter().filter(|it| open[it.0]) {
            filled[other] -= 1;
            singletons.extend((filled[other] == 1).then_some(other));
        }
    }
    let mut rest: Vec<_> = (0..columns.len()).filter(|&at| !is_placed[at]).collect();
    rest.sort_by_key(|&at| lengths[at]);
    order.extend(rest.into_iter().map(|at| (at, None)));
    (order, counts)
}
