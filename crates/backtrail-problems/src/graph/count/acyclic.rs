//! Counts the paths of a network that has no cycle. Every walk is then a simple path, so a vertex's
//! count is the sum of its predecessors', however wide the network is.

use backtrail::Tally;

use crate::frontier::Network;
use crate::frontier::network::{FINISHES, STARTS};
use crate::poll::Poller;

/// About what an entry of a tally takes, besides its digits.
const ENTRY_BYTES: usize = 64;

/// The same network with all its edges leading to later vertices, if there is such an order.
pub(super) fn sorted(network: &Network) -> Option<Network> {
    let arriving = |vertex| network.links(vertex).iter().filter(|link| link.leads_in).count();
    let mut waiting: Vec<usize> = network.vertices().map(arriving).collect();
    let mut order: Vec<u32> = network.vertices().filter(|&it| waiting[it as usize] == 0).collect();
    for next in 0..network.len() {
        for link in network.links(*order.get(next)?).iter().filter(|link| link.leads_out) {
            waiting[link.to as usize] -= 1;
            order.extend((waiting[link.to as usize] == 0).then_some(link.to));
        }
    }
    Some(network.renumbered(&order))
}

/// Counts in a [sorted] network, on the terms of the [sweep](crate::frontier::sweep()).
pub(super) fn count(
    network: &Network,
    most_length: Option<u32>,
    memory: usize,
    poller: &mut Poller<'_>,
) -> Option<Tally> {
    let (mut tallies, mut entries) = (vec![Tally::new(); network.len()], 0);
    for (vertex, &role) in network.vertices().zip(&network.roles) {
        let mut tally = std::mem::take(&mut tallies[vertex as usize]);
        entries -= tally.len();
        match role {
            STARTS => tally = Tally::from([(0, 1.into())]),
            FINISHES => return Some(tally),
            _ => {}
        }
        let digits = tally.values().max().map_or(0, |count| count.to_le_bytes().len());
        for link in network.later(vertex).filter(|link| link.leads_out) {
            let next = &mut tallies[link.to as usize];
            entries -= next.len();
            let (step, most) = most_length.map_or((0, 0), |most| (link.length, most));
            for (length, count) in
                tally.iter().map(|(length, count)| (length + step as usize, count))
            {
                if length <= most as usize {
                    *next.entry(length).or_default() += count.clone();
                }
            }
            entries += next.len();
            poller.spend(1 + tally.len() * (1 + digits / 64))?;
        }
        (entries * (ENTRY_BYTES + digits) <= memory).then_some(())?;
    }
    Some(Tally::new())
}
