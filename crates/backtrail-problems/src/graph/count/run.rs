//! Counts the pieces in turn, and puts their counts together.

use backtrail::{Error, Shard, Stop, Tally, Watch, add_tally};

use super::{MOST_COST_ON_DISK, Piece, Sweep, acyclic};
use crate::frontier::{Disk, Job, Saver, SweepOptions, sweep};
use crate::poll::Poller;

const STEPS_PER_POLL: usize = 1 << 10;

impl Sweep {
    /// The counts by length, perhaps of a shard or with a checkpoint. Unless it is `by_length`, only
    /// their sum has a meaning. When `watch` says stop, the reason is [`Stop::Cancelled`].
    pub fn run(
        &self,
        by_length: bool,
        options: SweepOptions,
        watch: &Watch<'_>,
        mut report: impl FnMut(f64),
    ) -> Result<Tally, Stop> {
        let SweepOptions { memory, threads, shard, checkpoint, most_frontiers } = options;
        let networks = self.pieces.iter().map(|piece| &piece.network);
        let open = |file| Saver::open(file, shard, networks, by_length);
        let mut saver = checkpoint.map(open).transpose()?;
        if let Some(counts) = saver.as_ref().and_then(Saver::counts) {
            return Ok(counts);
        }
        let disk = saver.as_ref().map_or(Disk::Temporary, Saver::disk);
        let mut poller = Poller::start(watch, STEPS_PER_POLL).ok_or(Stop::Cancelled)?;
        let mut tallies = saver.as_ref().map_or(Vec::new(), |saver| saver.swept().to_vec());
        let mut done: f64 = self.pieces.iter().take(tallies.len()).map(|piece| piece.cost).sum();
        let (cost, dearest) = (self.cost(), self.dearest());

        for (index, piece) in self.pieces.iter().enumerate().skip(tallies.len()) {
            let most_length = self.most_length(piece, by_length);
            let tally = if piece.is_acyclic {
                acyclic::count(&piece.network, most_length, memory, &mut poller).ok_or_else(
                    || {
                        let lack = Error::new("the count needs more --memory");
                        if watch.should_stop() { Stop::Cancelled } else { lack.into() }
                    },
                )?
            } else {
                // Shares of a product add up only if just one factor is shared out.
                let is_dealt = !self.is_chain || dearest == Some(index);
                let job = Job {
                    most_length,
                    threads,
                    disk: (piece.cost < MOST_COST_ON_DISK || saver.is_some()).then_some(&disk),
                    shard: if is_dealt { shard } else { Shard::WHOLE },
                    most_frontiers: most_frontiers.filter(|_| saver.is_some()),
                    saver: saver.as_mut(),
                    ..Job::new(&piece.network, memory)
                };
                sweep(job, watch, &mut |share| report((done + share * piece.cost) / cost))?
            };
            if let Some(saver) = &mut saver {
                saver.add_swept(tally.clone())?;
            }
            tallies.push(tally);
            done += piece.cost;
        }

        let has_known = shard.number() == 1 || self.is_chain && dearest.is_some();
        let mut counts = if has_known { self.known.clone() } else { Tally::new() };
        if self.is_chain {
            tallies.push(counts);
            counts = product(&tallies, self.most, &mut poller).ok_or(Stop::Cancelled)?;
        } else {
            tallies.into_iter().for_each(|tally| add_tally(&mut counts, tally));
        }
        if let Some(saver) = &mut saver {
            saver.finish(counts.clone())?;
        }
        Ok(counts)
    }

    /// Which piece has the dearest sweep.
    fn dearest(&self) -> Option<usize> {
        let swept = self.pieces.iter().enumerate().filter(|(_, piece)| !piece.is_acyclic);
        swept.max_by(|(_, a), (_, b)| a.cost.total_cmp(&b.cost)).map(|(index, _)| index)
    }

    /// `None` if the piece's count can ignore lengths.
    fn most_length(&self, piece: &Piece, by_length: bool) -> Option<u32> {
        let needs_lengths = by_length || piece.is_bounded || self.is_chain && self.is_bounded;
        // Hamiltonian solutions all have one length, which is in `known`.
        (needs_lengths && !piece.network.rules.visits_all).then_some(piece.most_length)
    }
}

/// Multiplies polynomials in the length, by halves, so that few of the products are of long numbers.
fn product(tallies: &[Tally], most: usize, poller: &mut Poller<'_>) -> Option<Tally> {
    if let [only] = tallies {
        return Some(only.clone());
    }
    let (left, right) = tallies.split_at(tallies.len() / 2);
    let (left, right) = (product(left, most, poller)?, product(right, most, poller)?);
    let mut result = Tally::new();
    for (length, count) in left {
        for (other_length, other) in right.iter().take_while(|(other, _)| length + **other <= most)
        {
            poller.spend(1)?;
            *result.entry(length + other_length).or_default() += count.clone() * other.clone();
        }
    }
    Some(result)
}
