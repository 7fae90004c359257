//! The kernel for an instance with no multiplicities. It walks the same tree as the general one.
//!
//! Here an item that is covered has just one option that is live or taken. So one pass with no
//! counting finds the dead ends and the forced options, and only a node that branches needs a scan.

use super::bits;
use super::clashes::Finder;
use super::small::MOST_NODES;
use super::table::Table;
use crate::cover::path::Move;
use crate::simd::Isa;

pub(super) struct PlainWalk<'a, I> {
    table: &'a Table,
    clashes: Finder<'a, I>,
    /// The clashes of each option, or 0 until they are wanted.
    known: [u64; 64],
    endings: &'a mut Vec<u64>,
    nodes: usize,
}

impl<'a, I: Isa> PlainWalk<'a, I> {
    #[inline(always)]
    pub fn new(table: &'a Table, clashes: Finder<'a, I>, endings: &'a mut Vec<u64>) -> Self {
        Self { table, clashes, known: [0; 64], endings, nodes: 0 }
    }

    /// Walks below a node that has these moves, and says whether it came to the end.
    #[inline(always)]
    pub fn run(&mut self, live: u64, taken: u64, moves: &[Move]) -> bool {
        let option = |step: &Move| match *step {
            Move::Take(bit) => 1 << bit,
            Move::Skip(_) | Move::Leave(_) => unreachable!("every primary item is needed once"),
        };
        self.below(live, taken, moves.iter().map(option).sum());
        self.nodes <= MOST_NODES
    }

    fn below(&mut self, live: u64, taken: u64, mut options: u64) {
        self.clashes.isa.enable(
            #[inline(always)]
            move || {
                self.nodes += options.count_ones() as usize;
                while options != 0 {
                    self.visit_child(live, taken, 1 << bits::pop_lowest(&mut options));
                }
            },
        );
    }

    #[inline(always)]
    fn visit_child(&mut self, mut live: u64, mut taken: u64, mut forced: u64) {
        let (table, isa) = (self.table, self.clashes.isa);
        while forced != 0 {
            // If one of these rules out another, the next pass finds the item left bare.
            while forced != 0 {
                taken |= forced & forced.wrapping_neg();
                live &= !self.clashes_of(forced.trailing_zeros());
                forced &= live;
            }
            let Some(sole) = table.sole_options(isa, live | taken) else { return };
            forced = sole & live;
        }
        if live == 0 {
            self.endings.push(taken);
        } else if self.nodes <= MOST_NODES
            && let Some(scan) = table.scan_with::<I, false>(isa, &[live], &[taken])
        {
            self.below(live, taken, table.live_in(scan.slot, &[live]).sum());
        }
    }

    #[inline(always)]
    fn clashes_of(&mut self, bit: u32) -> u64 {
        let known = &mut self.known[bit as usize % 64];
        if *known == 0 && self.clashes.matrix.is_plain {
            let mut others = [!0];
            self.table.remove_neighbours(self.clashes.isa, bit, &mut others);
            *known = !others[0];
        } else if *known == 0 {
            *known = self.clashes.of_option(bit, 1)[0];
        }
        *known
    }
}
