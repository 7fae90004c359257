//! Words that an automaton accepts.
//!
//! The automaton is unrolled into a graph with a layer for each variable, in which states with the
//! same future are one node. Clauses over its nodes and edges remove every value that is on no path
//! (Abío, Gange, Mayer-Eichberger and Stuckey, "On CNF encodings of decision diagrams", 2016).

use std::collections::{BTreeMap, BTreeSet};

use crate::{Lit, Model, Var};

/// The steps out of a node: each is a node of the next layer, and a value that leads there.
type Node = Vec<(usize, i64)>;

impl Model {
    /// Makes `vars` spell a word that an automaton accepts. A transition is `(from, value, to)`, and
    /// a state may have any number of them for a value.
    pub fn regular(
        &mut self,
        vars: &[Var],
        start: usize,
        transitions: &[(usize, i64, usize)],
        accepting: &[usize],
    ) {
        let Some(layers) = self.unroll(vars, start, transitions, accepting) else {
            return self.clause([]);
        };
        let mut visited = vec![Lit::TRUE];
        for (&var, layer) in vars.iter().zip(&layers) {
            visited = self.cross_layer(var, layer, &visited);
        }
    }

    /// The nodes before each variable that are on a path from the start to the end, if there is one.
    fn unroll(
        &self,
        vars: &[Var],
        start: usize,
        transitions: &[(usize, i64, usize)],
        accepting: &[usize],
    ) -> Option<Vec<Vec<Node>>> {
        let mut exits = BTreeMap::<usize, Vec<_>>::new();
        for &(from, value, to) in transitions {
            exits.entry(from).or_default().push((to, value));
        }
        let steps = |state: usize, var: Var| {
            exits.get(&state).into_iter().flatten().filter(move |step| self.contains(var, step.1))
        };
        let mut reached = vec![BTreeSet::from([start])];
        for (at, &var) in vars.iter().enumerate() {
            let next = reached[at].iter().flat_map(|&state| steps(state, var));
            reached.push(next.map(|step| step.0).collect());
        }

        let mut node_of: BTreeMap<_, _> = accepting.iter().map(|&state| (state, 0)).collect();
        let mut layers = vec![Vec::new(); vars.len()];
        for (at, &var) in vars.iter().enumerate().rev() {
            let (later, mut numbers) = (std::mem::take(&mut node_of), BTreeMap::new());
            for &state in &reached[at] {
                let live = steps(state, var).filter_map(|&(to, it)| Some((*later.get(&to)?, it)));
                let node: Node = live.collect::<BTreeSet<_>>().into_iter().collect();
                if !node.is_empty() {
                    let number = numbers.entry(node).or_insert_with_key(|node| {
                        layers[at].push(node.clone());
                        layers[at].len() - 1
                    });
                    node_of.insert(state, *number);
                }
            }
        }
        node_of.contains_key(&start).then_some(layers)
    }

    /// Given the literals that say which node of a layer is `visited`, returns those of the next.
    fn cross_layer(&mut self, var: Var, layer: &[Node], visited: &[Lit]) -> Vec<Lit> {
        self.restrict(var, &layer.iter().flatten().map(|step| step.1).collect::<Vec<_>>());
        let mut entrances = BTreeMap::<usize, Vec<Lit>>::new();
        let mut supports = BTreeMap::<Lit, Vec<Lit>>::new();
        for (node, &is_visited) in layer.iter().zip(visited) {
            let edges: Vec<_> = node.chunk_by(|one, other| one.0 == other.0).collect();
            let mut exits = vec![!is_visited];
            for edge in &edges {
                let is_used = if edges.len() == 1 { is_visited } else { self.bool() };
                let values: Vec<_> = edge.iter().map(|step| self.equals(var, step.1)).collect();
                values.iter().for_each(|&value| supports.entry(value).or_default().push(is_used));
                self.clause(values.into_iter().chain([!is_used]));
                self.implies(is_used, is_visited);
                entrances.entry(edge[0].0).or_default().push(is_used);
                exits.push(is_used);
            }
            self.clause(exits);
        }
        for (value, edges) in supports {
            self.clause(edges.into_iter().chain([!value]));
        }
        if entrances.len() == 1 {
            return vec![Lit::TRUE];
        }
        entrances.into_values().map(|edges| self.or(edges)).collect()
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn the_variables_spell_an_accepted_word() {
        check(300, |case| {
            case.ints(4, -1, 1);
            let (vars, read) = case.arguments(0..=5);
            let (count, random) = (case.random.usize(..20), &mut case.random);
            let transitions: Vec<_> = (0..count)
                .map(|_| (random.usize(..4), random.i64(-1..=1), random.usize(..4)))
                .collect();
            let accepting: Vec<_> = (0..4).filter(|_| random.bool()).collect();
            case.model.regular(&vars, 1, &transitions, &accepting);
            Box::new(move |values| {
                let mut states = vec![1];
                for value in read(values) {
                    let taken =
                        transitions.iter().filter(|it| states.contains(&it.0) && it.1 == value);
                    states = taken.map(|it| it.2).collect();
                }
                states.iter().any(|state| accepting.contains(state))
            })
        });
    }
}
