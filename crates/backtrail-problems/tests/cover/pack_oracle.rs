//! Packings of small random puzzles, against brute force that shares no code with them.

use std::collections::{BTreeMap, BTreeSet};

use backtrail::{Search, Watch};
use backtrail_problems::pack::{Flips, Packing, Puzzle, Symmetries};
use fastrand::Rng;

type Cell = [i32; 3];
type Cells = BTreeSet<Cell>;
type Tiling = BTreeSet<(usize, Cells)>;
type Turn = fn(Cell) -> Cell;

const SPIN: Turn = |[z, y, x]| [z, x, -y];
const ROLL: Turn = |[z, y, x]| [y, -z, x];
const MIRROR: Turn = |[z, y, x]| [z, y, -x];

struct Sample {
    size: Cell,
    board: Cells,
    spare: Cells,
    pieces: Vec<(Cells, usize)>,
    flips: Flips,
}

/// Every list that the `turns` make of `cells`, shifted to the origin.
fn images(cells: &Cells, turns: &[Turn]) -> BTreeSet<Vec<Cell>> {
    let (mut found, mut waiting) = (BTreeSet::new(), vec![Vec::from_iter(cells.clone())]);
    while let Some(list) = waiting.pop() {
        let least = [0, 1, 2].map(|axis| list.iter().map(|it| it[axis]).min().unwrap());
        let list: Vec<_> = list.iter().map(|it| [0, 1, 2].map(|at| it[at] - least[at])).collect();
        if found.insert(list.clone()) {
            waiting.extend(turns.iter().map(|&turn| list.iter().copied().map(turn).collect()));
        }
    }
    found
}

fn cuboid([layers, rows, columns]: Cell) -> impl Iterator<Item = Cell> {
    (0..layers * rows * columns)
        .map(move |at| [at / columns / rows, at / columns % rows, at % columns])
}

impl Sample {
    /// It cuts a board into pieces, so most have a solution.
    fn random(rng: &mut Rng) -> Self {
        let sizes = [[1, 2, 4], [1, 3, 3], [1, 3, 4], [1, 1, 6], [2, 2, 2], [2, 2, 3], [2, 1, 4]];
        // Two halves that are cut alike give pieces that are each other's mirror images.
        let is_mirrored = rng.u8(..4) == 0;
        let halved = [[1, 3, 4], [1, 2, 6], [2, 2, 4]];
        let size = *rng.choice(if is_mirrored { &halved[..] } else { &sizes }).unwrap();
        let mut board: Cells = cuboid(size).collect();
        if !is_mirrored && size[1] == 3 && rng.u8(..4) == 0 {
            board.remove(&[0, 1, 1]);
        }
        let spare: Cells = match rng.u8(..6) {
            0 if !is_mirrored => board.clone(),
            1 => board.iter().copied().filter(|it| it[2] == 0 || it[2] == size[2] - 1).collect(),
            2 => board.iter().copied().filter(|_| rng.u8(..5) == 0).collect(),
            _ => Cells::new(),
        };
        let flips = rng.choice([Flips::Flat, Flips::All, Flips::Never]).unwrap();
        let flips = if is_mirrored { Flips::Never } else { flips };
        let mut sample = Self { size, board: board.clone(), spare, pieces: Vec::new(), flips };
        board.retain(|cell| !is_mirrored || cell[2] < size[2] / 2);
        while let Some(first) = board.pop_first() {
            let mut piece = Cells::from([first]);
            for _ in 0..if is_mirrored { 3 } else { rng.usize(1..=3) } {
                let touches = |cell: &&Cell| {
                    piece
                        .iter()
                        .any(|it| (0..3).map(|at| (it[at] - cell[at]).abs()).sum::<i32>() == 1)
                };
                let next = rng.choice(board.iter().filter(touches).copied().collect::<Vec<_>>());
                piece.extend(next.and_then(|next| board.take(&next)));
            }
            if piece.is_subset(&sample.spare) && !is_mirrored && first != [0; 3] && rng.bool() {
                continue;
            }
            let image = piece.iter().map(|&[z, y, x]| [z, y, size[2] - 1 - x]).collect();
            for piece in [piece].into_iter().chain(is_mirrored.then_some(image)) {
                let own = sample.placements(&piece);
                match sample.pieces.iter().position(|(other, _)| own.contains(other)) {
                    Some(same) if rng.u8(..4) > 0 => sample.pieces[same].1 += 1,
                    _ => sample.pieces.push((piece, 1)),
                }
            }
        }
        sample
    }

    fn text(&self) -> String {
        let draw = |cells: &Cells, spare: &Cells| {
            let mark = |at| {
                if spare.contains(&at) { '?' } else { ['.', '#'][cells.contains(&at) as usize] }
            };
            let part = |z, y| (0..self.size[2]).map(|x| mark([z, y, x])).collect::<String>();
            let row =
                |y| (0..self.size[0]).map(|z| part(z, y)).collect::<Vec<_>>().join(" | ") + "\n";
            (0..self.size[1]).map(row).collect::<String>()
        };
        let mut text = format!("board\n{}", draw(&self.board, &self.spare));
        for (name, (cells, copies)) in self.pieces.iter().enumerate() {
            text += &format!("piece {name} {copies}\n{}", draw(cells, &Cells::new()));
        }
        text
    }

    fn placements(&self, piece: &Cells) -> BTreeSet<Cells> {
        let turns: &[Turn] = match self.flips {
            Flips::All => &[SPIN, ROLL, MIRROR],
            Flips::Never if self.size[0] == 1 => &[SPIN],
            _ => &[SPIN, ROLL],
        };
        let mut all = BTreeSet::<Cells>::new();
        for image in images(piece, turns) {
            for by in cuboid(self.size) {
                all.insert(image.iter().map(|it| [0, 1, 2].map(|at| it[at] + by[at])).collect());
            }
        }
        all.into_iter().filter(|cells| cells.is_subset(&self.board)).collect()
    }

    fn tilings(&self) -> BTreeSet<Tiling> {
        let mut tilings = BTreeSet::from([Tiling::new()]);
        for (name, (piece, copies)) in self.pieces.iter().enumerate() {
            let placements = self.placements(piece);
            for _ in 0..*copies {
                for tiling in std::mem::take(&mut tilings) {
                    let fits = |new: &&Cells| tiling.iter().all(|(_, old)| old.is_disjoint(new));
                    let with = |new: &Cells| &tiling | &Tiling::from([(name, new.clone())]);
                    tilings.extend(placements.iter().filter(fits).map(with));
                }
            }
        }
        let needed = &self.board - &self.spare;
        tilings.retain(|it| needed.iter().all(|at| it.iter().any(|(_, cells)| cells.contains(at))));
        tilings
    }

    /// Each symmetry, as the images of the cells and of the pieces.
    fn symmetries(&self) -> Vec<(BTreeMap<Cell, Cell>, Vec<usize>)> {
        let kinds: Vec<_> = self.pieces.iter().map(|it| (self.placements(&it.0), it.1)).collect();
        let mut symmetries = Vec::new();
        for image in images(&self.board, &[SPIN, ROLL, MIRROR]) {
            let map: BTreeMap<_, _> = self.board.iter().copied().zip(image).collect();
            let moved = |cells: &Cells| cells.iter().map(|cell| map[cell]).collect::<Cells>();
            let mut names = Vec::new();
            for (placements, copies) in &kinds {
                let wanted = (placements.iter().map(moved).collect(), *copies);
                let name = (0..kinds.len()).find(|at| kinds[*at] == wanted && !names.contains(at));
                names.extend(name);
            }
            let keeps_board = moved(&self.board) == self.board && moved(&self.spare) == self.spare;
            if keeps_board && names.len() == kinds.len() {
                symmetries.push((map, names));
            }
        }
        symmetries
    }
}

fn listed(puzzle: &Puzzle, packing: Packing) -> Vec<Tiling> {
    let cell = |at: &[i32]| if let [y, x] = *at { [0, y, x] } else { at.try_into().unwrap() };
    let cells: Vec<Cell> = puzzle.cells().map(cell).collect();
    let placements: Vec<(usize, Cells)> = (puzzle.placements())
        .map(|(piece, own)| (piece, own.iter().map(|&at| cells[at as usize]).collect()))
        .collect();
    let tiling = |solution: Vec<usize>| solution.iter().map(|&at| placements[at].clone()).collect();
    Search::new(packing).solutions().map(tiling).collect()
}

#[test]
fn small_puzzles_agree_with_brute_force() {
    let mut swapping = 0;
    for seed in 0..120 {
        let sample = Sample::random(&mut Rng::with_seed(seed));
        let (text, tilings, group) = (sample.text(), sample.tilings(), sample.symmetries());
        let case = format!("seed {seed}, {:?}:\n{text}", sample.flips);
        swapping += usize::from(group.iter().any(|(_, names)| !names.is_sorted()));
        let least = |tiling: &Tiling| {
            let images = group.iter().map(|(map, names)| -> Tiling {
                let moved = |cells: &Cells| cells.iter().map(|cell| map[cell]).collect();
                tiling.iter().map(|(name, cells)| (names[*name], moved(cells))).collect()
            });
            images.min().unwrap()
        };
        let classes = Vec::from_iter(tilings.iter().map(least).collect::<BTreeSet<_>>());

        let puzzle = Puzzle::new(text.parse().unwrap(), sample.flips).unwrap();
        let mut all = listed(&puzzle, Packing::new(&puzzle));
        all.sort();
        assert_eq!(all, Vec::from_iter(tilings), "{case}");

        let symmetries = Symmetries::of(&puzzle, &Watch::never()).unwrap();
        let distinct = Packing::distinct(&puzzle, &symmetries);
        let mut found: Vec<_> = listed(&puzzle, distinct.clone()).iter().map(least).collect();
        found.sort();
        assert_eq!(found, classes, "{case}");
        for tree in [distinct, Packing::counting_distinct(&puzzle, &symmetries).unwrap()] {
            assert_eq!(Search::new(tree).count().answer().unwrap(), classes.len() as u64, "{case}");
        }
    }
    assert!(swapping >= 3, "only {swapping} puzzles had a reflection that swaps two pieces");
}
