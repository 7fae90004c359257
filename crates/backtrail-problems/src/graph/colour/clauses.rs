//! Colouring as clauses for the learning solver: a Boolean for each vertex and colour.

use backtrail_cp::{Lit, Model, Solution};

use super::adjacency::Adjacency;
use super::{bounds, order};

/// The spare colours are put in order over so many vertices.
const ORDERED_VERTICES: usize = 64;

pub(super) struct Clauses {
    pub model: Model,
    /// Whether a vertex may take a colour. It may take several, since any of them will do.
    takes: Vec<Vec<Lit>>,
}

impl Clauses {
    /// The vertices of `clique` take the first of the `k` colours. The graph must be connected.
    pub fn new(graph: &Adjacency, k: u32, clique: &[u32]) -> Self {
        let (mut model, k) = (Model::new(), k as usize);
        let order = order::most_neighbours_first(graph, clique, -1);
        let mut takes = vec![Vec::new(); graph.len()];
        for &vertex in &order {
            let own = clique.iter().position(|&it| it == vertex);
            let literal = |colour| match (own, clique.get(colour)) {
                (Some(own), _) if own == colour => Lit::TRUE,
                (Some(_), _) => Lit::FALSE,
                (_, Some(&holder)) if graph.has_edge(vertex, holder) => Lit::FALSE,
                // The solver tries false first, and it should try giving the colour.
                _ => !model.bool(),
            };
            takes[vertex as usize] = (0..k).map(literal).collect();
        }
        let takers = |vertices: &[u32], colour: usize| -> Vec<Lit> {
            vertices.iter().map(|&vertex| takes[vertex as usize][colour]).collect()
        };

        for (own, vertex) in takes.iter().zip(0..) {
            model.clause(own.iter().copied());
            for &neighbour in graph.of(vertex).iter().filter(|&&it| it < vertex) {
                for (&one, &other) in own.iter().zip(&takes[neighbour as usize]) {
                    model.clause([!one, !other]);
                }
            }
        }
        // A clique of k vertices has every colour, which learning would be very slow to find out.
        if clique.len() == k {
            for clique in bounds::cliques_of_size(graph, k) {
                (0..k).for_each(|colour| model.clause(takers(&clique, colour)));
            }
        }
        // The colours beyond the clique's are alike, so each may wait until the one before is used.
        let others = &order[clique.len()..order.len().min(clique.len() + ORDERED_VERTICES)];
        for colour in clique.len() + 1..k {
            let (before, own) = (takers(others, colour - 1), takers(others, colour));
            for (at, &takes) in own.iter().enumerate() {
                model.clause(before[..at].iter().copied().chain([!takes]));
            }
        }
        Self { model, takes }
    }

    pub fn colours(&self, solution: &Solution) -> Vec<u32> {
        let first = |takes: &Vec<Lit>| takes.iter().take_while(|&&it| !solution.holds(it)).count();
        self.takes.iter().map(|takes| first(takes) as u32).collect()
    }
}
