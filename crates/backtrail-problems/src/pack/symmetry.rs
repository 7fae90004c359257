//! The rotations and reflections that turn every solution into a solution.

use backtrail::Watch;
use foldhash::HashMap;

use super::Puzzle;
use super::geometry::{Motion, at_origin};

/// The symmetries of a puzzle: those of its board that also map its set of pieces to itself.
///
/// A reflection may turn a piece into another that is its mirror image and has as many copies.
/// Where several pieces have one shape, the first goes to the first, and so on.
#[derive(Clone, Debug)]
pub struct Symmetries {
    /// For each symmetry, the image of each placement. The first moves nothing.
    pub(super) images: Vec<Vec<u32>>,
}

impl Symmetries {
    /// It gives `None` when told to stop.
    pub fn of(puzzle: &Puzzle, watch: &Watch<'_>) -> Option<Self> {
        // Pieces are alike if they have the same placements and as many copies.
        let mut alike = HashMap::<_, Vec<usize>>::default();
        let mut ranks = Vec::new();
        for (piece, numbers) in &puzzle.groups {
            let list = puzzle.placements[numbers.clone()].iter().map(|it| it.cells.clone());
            let starts = alike.entry((puzzle.pieces[*piece].copies, list.collect())).or_default();
            ranks.push(starts.len());
            starts.push(numbers.start);
        }
        let mut images = Vec::new();
        for cell_images in of_board(puzzle) {
            if watch.should_stop() {
                return None;
            }
            images.extend(placement_images(puzzle, &cell_images, &alike, &ranks));
        }
        Some(Self { images })
    }

    /// Whether no image of a `solution`, whose numbers ascend, comes before it.
    pub(super) fn is_least(&self, solution: &[usize]) -> bool {
        self.images[1..].iter().all(|images| {
            let image = solution.iter().map(|&number| images[number] as usize);
            if image.clone().all(|number| number > solution[0]) {
                return true;
            }
            let mut image: Vec<_> = image.collect();
            image.sort_unstable();
            *solution <= *image
        })
    }
}

/// The image of each cell, under each different symmetry of the board.
fn of_board(puzzle: &Puzzle) -> Vec<Vec<u32>> {
    let (cells, is_spare) = (at_origin(&puzzle.board.cells), &puzzle.board.is_spare);
    let mut symmetries = Vec::new();
    for motion in Motion::all() {
        let images = motion.apply(&cells).into_iter().enumerate().map(|(cell, image)| {
            let image = cells.binary_search(&image).ok()?;
            (is_spare[image] == is_spare[cell]).then_some(image as u32)
        });
        if let Some(images) = images.collect()
            && !symmetries.contains(&images)
        {
            symmetries.push(images);
        }
    }
    symmetries
}

/// The image of each placement, unless some piece has no image.
fn placement_images(
    puzzle: &Puzzle,
    cell_images: &[u32],
    alike: &HashMap<(usize, Vec<Vec<u32>>), Vec<usize>>,
    ranks: &[usize],
) -> Option<Vec<u32>> {
    let mut images = vec![0; puzzle.placements.len()];
    for ((piece, numbers), &rank) in puzzle.groups.iter().zip(ranks) {
        let mut moved = Vec::new();
        for number in numbers.clone() {
            let cells = puzzle.placements[number].cells.iter();
            let mut cells: Vec<_> = cells.map(|&cell| cell_images[cell as usize]).collect();
            cells.sort_unstable();
            moved.push((cells, number));
        }
        moved.sort_unstable();
        let (list, numbers): (_, Vec<_>) = moved.into_iter().unzip();
        let start = *alike.get(&(puzzle.pieces[*piece].copies, list))?.get(rank)?;
        numbers.iter().zip(start..).for_each(|(&number, image)| images[number] = image as u32);
    }
    Some(images)
}
