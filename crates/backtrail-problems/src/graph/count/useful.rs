//! The edges that a path or a cycle might use, as one network.

use super::Graph;
use crate::frontier::network::{Link, Network, Rules};

/// The arcs that `is_useful` accepts. Two opposite ones make one edge.
pub(super) fn network(
    graph: &Graph,
    rules: Rules,
    is_useful: impl Fn(u32, u32) -> bool,
) -> Network {
    let leads = |from, to| (!rules.is_directed || graph.has_edge(from, to)) && is_useful(from, to);
    let mut edges = Vec::new();
    for (from, to) in graph.edges() {
        let is_repeat = from > to && graph.has_edge(to, from);
        let (leads_out, leads_in) = (is_useful(from, to), leads(to, from));
        if !is_repeat && (leads_out || leads_in) {
            edges.push((
                from,
                if rules.is_directed {
                    Link { to, length: 1, leads_out, leads_in }
                } else {
                    Link::plain(to)
                },
            ));
        }
    }
    Network::new(rules, vec![0; graph.len()], &edges)
}
