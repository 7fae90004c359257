//! Reasons that there is no Hamiltonian cycle or path, which take about linear time to find.

use super::Ends;
use super::components::{blocks, scattering_set, strong_components};
use crate::graph::Graph;
use crate::graph::decompose::FAR;

/// Why there is no Hamiltonian cycle or path, where that shows without a search.
pub fn obstacle(graph: &Graph, ends: Ends) -> Option<String> {
    let question = Question { graph, ends };
    match (graph.len(), ends) {
        (0, _) => return Some("the graph has no vertex".to_owned()),
        (1, Ends::Cycle) if graph.loops().len() == 0 => {
            return Some("the only vertex has no self-loop".to_owned());
        }
        (1, _) => return None,
        (_, Ends::Path { from: Some(from), to: Some(to) }) if from == to => {
            return Some(format!("a path cannot come back to {}", question.name(from)));
        }
        _ => {}
    }
    let distances = graph.distances_either_way(0);
    if let Some(apart) = distances.iter().position(|&distance| distance == FAR) {
        let (one, other) = (question.name(0), question.name(apart as u32));
        return Some(format!("the graph is not connected: nothing joins {one} to {other}"));
    }
    let is_odd: Vec<_> = distances.iter().map(|distance| distance % 2 == 1).collect();
    (question.low_degree())
        .or_else(|| question.one_way())
        .or_else(|| question.cut_vertex(&blocks(graph)))
        .or_else(|| question.unequal_sides(&is_odd))
        .or_else(|| question.too_many_parts())
}

struct Question<'a> {
    graph: &'a Graph,
    ends: Ends,
}

impl Question<'_> {
    fn name(&self, vertex: u32) -> String {
        format!("vertex {:?}", self.graph.name(vertex))
    }

    fn low_degree(&self) -> Option<String> {
        if self.ends != Ends::Cycle || self.graph.is_directed() {
            return None;
        }
        let leaf = (0..self.graph.len() as u32).find(|&it| self.graph.neighbours(it).len() < 2)?;
        Some(format!("{} has only one neighbour", self.name(leaf)))
    }

    /// A cycle stays in one strongly connected component, and a path goes through them in a row.
    fn one_way(&self) -> Option<String> {
        if !self.graph.is_directed() {
            return None;
        }
        let components = strong_components(self.graph);
        let (first, last) = (components.first()?, components.last()?);
        let no_way =
            |from, to| format!("no path leads from {} to {}", self.name(from), self.name(to));
        let Ends::Path { from, to } = self.ends else {
            let reason = no_way(last[0], first[0]);
            return (first != last)
                .then(|| format!("the graph is not strongly connected: {reason}"));
        };
        if let Some(from) = from.filter(|from| !first.contains(from)) {
            return Some(no_way(from, first[0]));
        }
        if let Some(to) = to.filter(|to| !last.contains(to)) {
            return Some(no_way(last[0], to));
        }
        let mut places = vec![0; self.graph.len()];
        for (place, component) in components.iter().enumerate() {
            component.iter().for_each(|&vertex| places[vertex as usize] = place);
        }
        let leads_on = |place: usize| {
            let mut next = components[place].iter().flat_map(|&it| self.graph.neighbours(it));
            next.any(|&next| places[next as usize] == place + 1)
        };
        let gap = (0..components.len() - 1).find(|&place| !leads_on(place))?;
        Some(no_way(components[gap][0], components[gap + 1][0]) + ", or back")
    }

    /// A cycle has no cut vertex. A path ends in each block that has only one.
    fn cut_vertex(&self, blocks: &[Vec<u32>]) -> Option<String> {
        let mut parts = vec![0; self.graph.len()];
        blocks.iter().flatten().for_each(|&vertex| parts[vertex as usize] += 1);
        let is_cut = |vertex: u32| parts[vertex as usize] > 1;
        let cut = (0..self.graph.len() as u32).find(|&vertex| is_cut(vertex))?;
        let Ends::Path { from, to } = self.ends else {
            return Some(format!("removing {} disconnects the graph", self.name(cut)));
        };
        let is_leaf = |block: &&Vec<u32>| block.iter().filter(|&&it| is_cut(it)).count() == 1;
        let leaves: Vec<_> = blocks.iter().filter(is_leaf).collect();
        let inside = |block: &[u32]| block.iter().find(|&&it| !is_cut(it)).map(|&it| self.name(it));
        if let [one, two, three, ..] = leaves[..] {
            let [one, two, three] = [inside(one)?, inside(two)?, inside(three)?];
            return Some(format!(
                "a path has two ends, but {one}, {two} and {three} are in three dead ends"
            ));
        }
        let holds = |block: &[u32], end: Option<u32>| {
            end.is_none_or(|end| !is_cut(end) && block.contains(&end))
        };
        let fits =
            |first: usize, last: usize| holds(leaves[first], from) && holds(leaves[last], to);
        let [one, other] = [inside(leaves[0])?, inside(leaves[1])?];
        (!fits(0, 1) && !fits(1, 0)).then(|| {
            format!("{one} and {other} are in two dead ends, so a path must have an end in each")
        })
    }

    /// Removing k vertices cuts a cycle into at most k parts, and a path into one more.
    fn too_many_parts(&self) -> Option<String> {
        let (set, parts) = scattering_set(self.graph, 1 + usize::from(self.ends != Ends::Cycle))?;
        let removed = match set[..] {
            [one, other] => format!("{} and {}", self.name(one), self.name(other)),
            _ => format!("the {} vertices of highest degree", set.len()),
        };
        Some(format!("removing {removed} leaves {parts} separate parts, too many to join up"))
    }

    /// In a bipartite graph, each step changes sides.
    fn unequal_sides(&self, sides: &[bool]) -> Option<String> {
        let side = |vertex: u32| sides[vertex as usize];
        if self.graph.edges().any(|(from, to)| side(from) == side(to)) {
            return None;
        }
        let odd = sides.iter().filter(|&&side| side).count();
        let even = sides.len() - odd;
        let (more, fewer) = (odd.max(even), odd.min(even));
        let fact = format!("the graph is bipartite, with sides of {more} and {fewer} vertices");
        match (more - fewer, self.ends) {
            (0, Ends::Path { from: Some(from), to: Some(to) }) if side(from) == side(to) => {
                Some(format!("{fact}, so a path cannot have both ends on one side"))
            }
            (0, _) => None,
            (1, Ends::Path { from, to }) => {
                let end = from.into_iter().chain(to).find(|&end| side(end) != (odd > even))?;
                Some(format!("{fact}, and {} is on the smaller side", self.name(end)))
            }
            _ => Some(fact),
        }
    }
}
