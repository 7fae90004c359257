//! Counting arguments, such as that eleven values do not fit in ten cells.
//!
//! Learning clauses takes exponential time to see those, and a matching sees them at once. A house
//! pairs off its cells with the values. A value pairs off the rows with the columns, and either
//! with the boxes. A candidate is an edge in each of these graphs, and can go if some graph has no
//! perfect matching with it. Given one perfect matching, an edge is in another just when it lies on
//! a cycle of edges that are in and out of the first by turns (Berge).

use backtrail::Bits;

use crate::sudoku::Shape;
use crate::sudoku::rules::{self, Contradiction};

/// For each vertex on the left, the set of its neighbours on the right.
type Graph = [u32; Shape::MAX_SIDE];

/// Applies the rules and the matchings until neither removes a candidate.
pub(super) fn narrow(shape: Shape, cells: &mut [u32]) -> Result<(), Contradiction> {
    let houses: Vec<_> = (0..cells.len()).map(|cell| shape.houses_of(cell)).collect();
    loop {
        rules::narrow(shape, cells, None)?;
        let before = cells.to_vec();
        for kind in 0..3 {
            match_cells(shape.side(), cells, |cell| houses[cell][kind])?;
            match_houses(shape.side(), cells, |cell| {
                [kind, (kind + 1) % 3].map(|k| houses[cell][k])
            })?;
        }
        if before == cells {
            return Ok(());
        }
    }
}

/// Pairs off cells with values, in each house of one kind.
fn match_cells(
    side: usize,
    cells: &mut [u32],
    house_of: impl Fn(usize) -> usize,
) -> Result<(), Contradiction> {
    let mut houses: Vec<_> = (0..side).map(|_| Vec::with_capacity(side)).collect();
    for (cell, values) in cells.iter_mut().enumerate() {
        houses[house_of(cell)].push(values);
    }
    for house in houses {
        let mut graph: Vec<u32> = house.iter().map(|values| **values).collect();
        prune(&mut graph)?;
        house.into_iter().zip(graph).for_each(|(values, left)| *values = left);
    }
    Ok(())
}

/// Pairs off the houses of one kind with those of another, for each value.
fn match_houses(
    side: usize,
    cells: &mut [u32],
    houses_of: impl Fn(usize) -> [usize; 2],
) -> Result<(), Contradiction> {
    let mut graphs = vec![Graph::default(); side];
    for (cell, &values) in cells.iter().enumerate() {
        let [left, right] = houses_of(cell);
        Bits(values.into()).for_each(|value| graphs[value as usize][left] |= 1 << right);
    }
    graphs.iter_mut().try_for_each(|graph| prune(&mut graph[..side]))?;
    for (cell, values) in cells.iter_mut().enumerate() {
        let [left, right] = houses_of(cell);
        for value in Bits((*values).into()) {
            *values &= !((!graphs[value as usize][left] >> right & 1) << value);
        }
    }
    Ok(())
}

/// Removes the edges that are in no perfect matching.
fn prune(graph: &mut [u32]) -> Result<(), Contradiction> {
    let size = graph.len();
    let mut matching = Matching { graph, partners: [0; _], taken: 0, visited: 0 };
    for left in 0..size {
        matching.visited = 0;
        matching.augment(left).then_some(()).ok_or(Contradiction)?;
    }
    let partners = matching.partners;

    // Where the partner of each right vertex could move, and where that could push others.
    let mut reach = partners.map(|left| graph[left]);
    for via in 0..size {
        let onward = reach[via];
        for set in &mut reach[..size] {
            *set |= if *set >> via & 1 != 0 { onward } else { 0 };
        }
    }
    for (own, &left) in partners[..size].iter().enumerate() {
        for right in Bits(graph[left].into()) {
            graph[left] &= !((!reach[right as usize] >> own & 1) << right);
        }
    }
    Ok(())
}

struct Matching<'a> {
    graph: &'a [u32],
    /// The left partner of each right vertex that is taken.
    partners: [usize; Shape::MAX_SIDE],
    taken: u32,
    visited: u32,
}

impl Matching<'_> {
    /// Finds `left` a partner, moving others aside if need be.
    fn augment(&mut self, left: usize) -> bool {
        let untried = self.graph[left] & !self.visited;
        self.visited |= untried;
        let free = Bits((untried & !self.taken).into()).next();
        let found = free.or_else(|| {
            Bits(untried.into()).find(|&right| self.augment(self.partners[right as usize]))
        });
        let Some(right) = found else { return false };
        self.partners[right as usize] = left;
        self.taken |= 1 << right;
        true
    }
}
