//! Breaks a question about a graph into pieces that are as small as is easy.

use backtrail::{Tally, Watch};

use super::blocks::Blocks;
use super::corridors::contracted;
use super::{Graph, Piece, Sweep, acyclic, useful};
use crate::frontier::network::{FINISHES, MAY_FINISH, MAY_START, Rules, STARTS};
use crate::frontier::{Network, ordered};
use crate::poll::{Poller, poll};

const STEPS_PER_POLL: usize = 1 << 14;

pub(super) fn paths(
    graph: &Graph,
    [from, to]: [u32; 2],
    most: usize,
    watch: &Watch<'_>,
) -> Option<Sweep> {
    let [ahead, behind] = graph.distances_between([from, to], usize::MAX);
    let (ahead, behind) =
        (|it: u32| ahead[it as usize] as usize, |it: u32| behind[it as usize] as usize);
    let Some(slack) = most.checked_sub(ahead(to)) else {
        return Some(Sweep::known(Tally::new()));
    };
    // With so little to spare, most edges can be of use in only one direction.
    let is_directed = graph.is_directed() || slack < 2;
    let rules = Rules { is_cycle: false, visits_all: false, is_directed };
    let is_useful = |a, b| a != to && b != from && ahead(a).saturating_add(behind(b)) < most;
    let network = useful::network(graph, rules, is_useful);

    let mut poller = Poller::start(watch, STEPS_PER_POLL)?;
    let mut blocks = Blocks::new(&network, [from].into_iter(), &mut poller)?;
    let (mut pieces, mut bridges) = (Vec::new(), 0);
    for (head, [entry, exit]) in blocks.chain_to(to) {
        poller.spend(1)?;
        match blocks.extract(head, &[entry, exit]) {
            Some(block) => pieces.push(piece(&block, slack + ahead(exit) - ahead(entry), watch)?),
            None => bridges += 1,
        }
    }
    let is_bounded = most < graph.len() - 1;
    Some(Sweep {
        known: Tally::from([(bridges, 1.into())]),
        pieces,
        is_chain: true,
        most,
        is_bounded,
        threads: 1,
    })
}

pub(super) fn cycles(graph: &Graph, most: usize, watch: &Watch<'_>) -> Option<Sweep> {
    let rules = Rules { is_cycle: true, visits_all: false, is_directed: graph.is_directed() };
    let components = graph.is_directed().then(|| graph.strong_components());
    poll(watch)?;
    let is_useful = |a: u32, b: u32| {
        most > 2 && components.as_ref().is_none_or(|of| of[a as usize] == of[b as usize])
    };
    let network = useful::network(graph, rules, is_useful);

    let mut poller = Poller::start(watch, STEPS_PER_POLL)?;
    let mut blocks = Blocks::new(&network, network.vertices(), &mut poller)?;
    let mut pieces = Vec::new();
    for head in blocks.heads() {
        poller.spend(1)?;
        if let Some(block) = blocks.extract(head, &[]) {
            pieces.push(piece(&block, most, watch)?);
        }
    }
    let short = (1..=most.min(2)).map(|length| (length, short_cycles(graph, length)));
    let known = short.filter(|&(_, count)| count > 0).map(|(length, count)| (length, count.into()));
    Some(Sweep {
        known: known.collect(),
        pieces,
        is_chain: false,
        most,
        is_bounded: most < graph.len(),
        threads: 1,
    })
}

/// The cycles of length 1 or 2, which a network does not hold.
fn short_cycles(graph: &Graph, length: usize) -> u64 {
    let has_opposite = |&(from, to): &(u32, u32)| from < to && graph.has_edge(to, from);
    match length {
        1 => graph.loops().len() as u64,
        2 if graph.is_directed() => graph.edges().filter(has_opposite).count() as u64,
        _ => 0,
    }
}

/// `None` if told to stop, or if the block is too wide.
fn piece(block: &Network, most: usize, watch: &Watch<'_>) -> Option<Piece> {
    let longest = block.len() - usize::from(!block.rules.is_cycle);
    let (most_length, is_bounded) = (most.min(longest) as u32, most < longest);
    let block = contracted(block);
    let sorted =
        (block.rules.is_directed && !block.rules.is_cycle).then(|| acyclic::sorted(&block));
    let (is_acyclic, (network, cost)) = match sorted.flatten() {
        Some(network) => (true, (network, block.edge_count() as f64)),
        None => (false, ordered(&block, watch)?),
    };
    cost.is_finite().then_some(Piece { network, cost, is_acyclic, most_length, is_bounded })
}

/// The cycles through every vertex, or the paths if `ends` are given.
pub(super) fn hamiltonian(
    graph: &Graph,
    ends: Option<[Option<u32>; 2]>,
    most: usize,
    watch: &Watch<'_>,
) -> Option<Sweep> {
    let length = graph.len().saturating_sub(ends.is_some().into());
    let known = |count: u64| {
        let entry = (count > 0 && length <= most).then(|| (length, count.into()));
        Some(Sweep::known(entry.into_iter().collect()))
    };
    match ends {
        _ if graph.is_empty() || length > most => return known(0),
        None if graph.len() <= 2 => return known(short_cycles(graph, length)),
        Some(_) if graph.len() == 1 => return known(1),
        Some([Some(from), Some(to)]) if from == to => return known(0),
        _ => {}
    }
    let rules =
        Rules { is_cycle: ends.is_none(), visits_all: true, is_directed: graph.is_directed() };
    let mut network = useful::network(graph, rules, |_, _| true);
    if network.breadth_first(0).0.len() < graph.len() {
        return known(0);
    }
    if let Some([from, to]) = ends {
        let free = |end: Option<u32>, role| if end.is_none() { role } else { 0 };
        network.roles.fill(free(from, MAY_START) | free(to, MAY_FINISH));
        for (end, role) in [(from, STARTS), (to, FINISHES)] {
            end.inspect(|&end| network.roles[end as usize] = role);
        }
    }
    let (network, cost) = ordered(&network, watch)?;
    let piece = Piece { network, cost, is_acyclic: false, most_length: 0, is_bounded: false };
    cost.is_finite().then_some(Sweep { pieces: vec![piece], ..known(1)? })
}
