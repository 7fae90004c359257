//! A puzzle as exact covers, one for each *case*.
//!
//! A plain search has one case. For distinct solutions, a piece with one copy need only try the
//! first placement of each orbit. Those placements are grouped by the symmetries that keep them
//! where they are, and a second piece is restricted by these.
//!
//! A count of distinct solutions checks none of them. By Burnside's lemma it is the mean, over the
//! symmetries, of the solutions that each leaves as they are. For the identity, those are the
//! restricted cases, each weighted by the size of its orbits. For another symmetry they are covers
//! whose options are whole orbits of placements.

use std::collections::BTreeMap;

use smallvec::{SmallVec, smallvec};

use super::puzzle::MOST_ENTRIES;
use super::{Puzzle, Symmetries};
use crate::cover::{Builder, Instance};

/// The most entries in a puzzle whose first piece is restricted, and its second, since each case
/// holds nearly all the placements again.
const MOST_SPLIT: [usize; 2] = [1 << 20, 1 << 17];
const MOST_SYMMETRIC_CASES: usize = 1024;

/// The placements of one option, starting with the least.
type Orbit = SmallVec<[u32; 4]>;

/// A piece, and how many of its copies an option uses.
type Use = (usize, usize);

pub(super) struct Case {
    /// How many times each of its solutions counts.
    pub weight: u32,
    pub options: Vec<Orbit>,
    /// How many options of each use a solution has.
    quotas: Vec<(Use, usize)>,
}

impl Case {
    pub fn whole(puzzle: &Puzzle) -> Self {
        Self::of_placements(puzzle, 1, 0..puzzle.placements.len() as u32)
    }

    fn of_placements(puzzle: &Puzzle, weight: u32, numbers: impl Iterator<Item = u32>) -> Self {
        let quotas = puzzle.pieces.iter().enumerate().map(|(at, piece)| ((at, 1), piece.copies));
        Self {
            weight,
            options: numbers.map(|it| smallvec![it]).collect(),
            quotas: quotas.collect(),
        }
    }

    pub fn instance(&self, puzzle: &Puzzle) -> Instance {
        const FITS: &str = "the items differ, and the puzzle's size was checked";
        let name = |(piece, copies): Use| format!("{piece}x{copies}");
        let cells: Vec<_> = (0..puzzle.board.cells.len()).map(|cell| cell.to_string()).collect();
        let has_quotas = !is_count_implied(puzzle);
        let mut builder = Builder::new();
        for &(usage, quota) in self.quotas.iter().filter(|_| has_quotas) {
            builder.primary_between(&name(usage), quota as u64..=quota as u64).expect(FITS);
        }
        for (cell, &is_spare) in cells.iter().zip(&puzzle.board.is_spare) {
            if is_spare { builder.secondary(cell) } else { builder.primary(cell) }.expect(FITS);
        }
        for orbit in &self.options {
            let piece = has_quotas.then(|| name(use_of(puzzle, orbit)));
            let covered = cells_of(puzzle, orbit).map(|cell| &cells[cell as usize]);
            builder.option(piece.iter().chain(covered)).expect(FITS);
        }
        builder.build()
    }
}

/// One kind of piece that must fill the board needs no item, and without it far more states merge.
fn is_count_implied(puzzle: &Puzzle) -> bool {
    puzzle.pieces.len() == 1 && !puzzle.board.is_spare.contains(&true)
}

fn use_of(puzzle: &Puzzle, orbit: &[u32]) -> Use {
    let piece_of = |number: u32| puzzle.placements[number as usize].piece;
    let piece = piece_of(orbit[0]);
    (piece, orbit.iter().filter(|&&number| piece_of(number) == piece).count())
}

fn cells_of(puzzle: &Puzzle, orbit: &[u32]) -> impl Iterator<Item = u32> {
    orbit.iter().flat_map(|&number| puzzle.placements[number as usize].cells.iter().copied())
}

/// Cases that hold the least image of every solution, and whose weighted counts add up to all.
pub(super) fn restricted(puzzle: &Puzzle, symmetries: &Symmetries) -> Vec<Case> {
    struct Restriction<'a> {
        weight: u32,
        allowed: Vec<u32>,
        /// The symmetries that keep each allowed placement where it is.
        group: Vec<&'a [u32]>,
    }
    let entries: usize = puzzle.placements.iter().map(|it| it.cells.len() + 1).sum();
    let levels = MOST_SPLIT.iter().filter(|&&most| entries <= most).count();
    let group = symmetries.images.iter().map(Vec::as_slice).collect();
    let mut restrictions = vec![Restriction { weight: 1, allowed: Vec::new(), group }];
    let mut first_free = 0;
    let singles = puzzle.groups.iter().take_while(|(piece, _)| puzzle.pieces[*piece].copies == 1);
    for (_, numbers) in singles.take(levels) {
        for Restriction { weight, allowed, mut group } in std::mem::take(&mut restrictions) {
            group.retain(|images| numbers.contains(&(images[numbers.start] as usize)));
            let mut by_stabiliser = BTreeMap::<Vec<usize>, Vec<u32>>::new();
            for number in numbers.clone() {
                if group.iter().all(|images| images[number] as usize >= number) {
                    let keeping =
                        (0..group.len()).filter(|&at| group[at][number] as usize == number);
                    by_stabiliser.entry(keeping.collect()).or_default().push(number as u32);
                }
            }
            restrictions.extend(by_stabiliser.into_iter().map(|(keeping, own)| Restriction {
                weight: weight * (group.len() / keeping.len()) as u32,
                allowed: [allowed.as_slice(), &own].concat(),
                group: keeping.iter().map(|&at| group[at]).collect(),
            }));
        }
        first_free = numbers.end as u32;
    }
    let case = |Restriction { weight, allowed, .. }| {
        let free = first_free..puzzle.placements.len() as u32;
        Case::of_placements(puzzle, weight, allowed.into_iter().chain(free))
    };
    restrictions.into_iter().map(case).collect()
}

/// For each symmetry but the identity, the cases of the solutions that it leaves as they are. It is
/// `None` if they are too many or too large.
pub(super) fn symmetric(puzzle: &Puzzle, symmetries: &Symmetries) -> Option<Vec<Case>> {
    let (mut cases, mut entries) = (Vec::new(), 0);
    for images in &symmetries.images[1..] {
        let orbits = orbits(puzzle, images);
        for quotas in quotas(puzzle, images, &orbits)? {
            let is_wanted = |orbit: &&Orbit| {
                let usage = use_of(puzzle, orbit);
                is_count_implied(puzzle) || quotas.iter().any(|(wanted, _)| *wanted == usage)
            };
            let options: Vec<_> = orbits.iter().filter(is_wanted).cloned().collect();
            entries += options.iter().map(|it| cells_of(puzzle, it).count()).sum::<usize>();
            cases.push(Case { weight: 1, options, quotas });
            if entries > MOST_ENTRIES || cases.len() > MOST_SYMMETRIC_CASES {
                return None;
            }
        }
    }
    Some(cases)
}

/// The orbits under one symmetry whose placements do not overlap.
fn orbits(puzzle: &Puzzle, images: &[u32]) -> Vec<Orbit> {
    let orbit_from = |first: u32| {
        let next = |&number: &u32| Some(images[number as usize]).filter(|&image| image != first);
        let orbit: Orbit = std::iter::successors(Some(first), next).collect();
        orbit.iter().all(|&number| number >= first).then_some(())?;
        let mut cells: Vec<_> = cells_of(puzzle, &orbit).collect();
        cells.sort_unstable();
        cells.windows(2).all(|pair| pair[0] != pair[1]).then_some(orbit)
    };
    (0..images.len() as u32).filter_map(orbit_from).collect()
}

/// Every way to make up the copies of each piece from orbits, unless there are too many.
fn quotas(puzzle: &Puzzle, images: &[u32], orbits: &[Orbit]) -> Option<Vec<Vec<(Use, usize)>>> {
    let mut ways = vec![Vec::new()];
    if is_count_implied(puzzle) {
        return Some(ways);
    }
    let mut uses: Vec<_> = orbits.iter().map(|orbit| use_of(puzzle, orbit)).collect();
    uses.sort_unstable();
    uses.dedup();
    // Of two pieces that are swapped, the first stands for both.
    let firsts = puzzle.groups.iter().filter(|(_, own)| images[own.start] as usize >= own.start);
    for &(piece, _) in firsts {
        let copies = puzzle.pieces[piece].copies;
        let mut partial: Vec<_> = ways.into_iter().map(|way| (way, copies)).collect();
        let own: Vec<_> = uses.iter().filter(|usage| usage.0 == piece).collect();
        for (at, &&usage) in own.iter().enumerate().rev() {
            for (way, left) in std::mem::take(&mut partial) {
                // The smallest orbits come last, and take all the copies that are left.
                let most = left / usage.1;
                for quota in if at == 0 { most } else { 0 }..=most {
                    let mut way = way.clone();
                    way.extend((quota > 0).then_some((usage, quota)));
                    partial.push((way, left - quota * usage.1));
                    (partial.len() <= MOST_SYMMETRIC_CASES).then_some(())?;
                }
            }
        }
        ways = partial.into_iter().filter(|(_, left)| *left == 0).map(|(way, _)| way).collect();
    }
    Some(ways)
}
