//! Shrinks each corridor of a block, which is a run of vertices with two edges, to one long edge.

use foldhash::HashSet;

use crate::frontier::network::{Link, Network};

const INNER: u32 = u32::MAX;

/// A block with the same paths and cycles. It must have three vertices or more, and no parallel edges.
pub(super) fn contracted(block: &Network) -> Network {
    let is_ring = block.edge_count() == block.len();
    let (mut numbers, mut roles) = (vec![INNER; block.len()], Vec::new());
    for (vertex, &role) in block.vertices().zip(&block.roles) {
        // A ring keeps two vertices, or it would be a self-loop.
        if block.degree(vertex) > 2 || role != 0 || is_ring && vertex < 2 {
            numbers[vertex as usize] = roles.len() as u32;
            roles.push(role);
        }
    }

    let (mut edges, mut joined) = (Vec::new(), HashSet::default());
    for (junction, &from) in block.vertices().zip(&numbers).filter(|(_, from)| **from != INNER) {
        for &first in block.links(junction) {
            let (mut previous, mut rest) = (junction, Link { length: 0, ..Link::plain(first.to) });
            while numbers[rest.to as usize] == INNER {
                let next = block.links(rest.to).iter().find(|link| link.to != previous);
                (previous, rest) = (rest.to, followed_by(rest, *next.expect("a way on")));
            }
            rest.to = numbers[rest.to as usize];
            if rest.to < from {
                continue;
            }
            if rest.length == 0 || joined.insert((from, rest.to)) {
                edges.push((from, followed_by(first, rest)));
            } else {
                // A step tries every pair of its edges, so parallel corridors each keep a vertex.
                let middle = roles.len() as u32;
                roles.push(0);
                edges.extend([(from, Link { to: middle, ..first }), (middle, rest)]);
            }
        }
    }
    Network::new(block.rules, roles, &edges)
}

fn followed_by(first: Link, second: Link) -> Link {
    Link {
        to: second.to,
        length: first.length + second.length,
        leads_out: first.leads_out && second.leads_out,
        leads_in: first.leads_in && second.leads_in,
    }
}
