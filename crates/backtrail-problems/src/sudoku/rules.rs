//! What follows from the candidates of a grid without a guess, at any size.
//!
//! A *segment* is where a line meets a box. It holds as many values as it has cells, and a value
//! that it must hold is in no other segment of its line or its box. The rules only ever remove
//! more from a grid that has less, so they end in the same place in whatever order they run.
//! Saved searches depend on that place: see `docs/trees.md`.

use std::cmp::Ordering;
use std::mem;

use backtrail::Bits;

use super::{Puzzle, Shape};

/// The most lines in a band.
const MOST_LINES: usize = Shape::MAX_SIDE / 2;

/// The candidates cannot be completed.
pub(super) struct Contradiction;

/// The candidates of each cell before any rule, with bit 0 for the value 1.
pub(super) fn candidates_of(puzzle: &Puzzle) -> Vec<u32> {
    let all = (1 << puzzle.shape().side()) - 1;
    puzzle.cells().iter().map(|&value| if value == 0 { all } else { 1 << (value - 1) }).collect()
}

/// Applies the rules until they remove nothing. If they had done so before, name the one cell that
/// has `changed` since.
pub(super) fn narrow(
    shape: Shape,
    cells: &mut [u32],
    changed: Option<usize>,
) -> Result<(), Contradiction> {
    // The usual grid gets a copy of the code with its loops unrolled.
    if shape == Shape::CLASSIC {
        narrow_in(&mut [Segment::default(); 9], Shape::CLASSIC, cells, changed)
    } else {
        narrow_in(&mut [Segment::default(); MOST_LINES * MOST_LINES], shape, cells, changed)
    }
}

#[inline(always)]
fn narrow_in(
    scratch: &mut [Segment],
    shape: Shape,
    cells: &mut [u32],
    changed: Option<usize>,
) -> Result<(), Contradiction> {
    let (side, height, width) = (shape.side(), shape.box_rows(), shape.box_columns());
    let bands = Band { lines: height, segment: width, line_step: side, cell_step: 1 };
    let stacks = Band { lines: width, segment: height, line_step: 1, cell_step: side };
    let (mut due_bands, mut due_stacks): (u32, u32) = match changed {
        Some(cell) => (1 << (cell / side / height), 1 << (cell % side / width)),
        None => ((1 << width) - 1, (1 << height) - 1),
    };
    while due_bands | due_stacks != 0 {
        for band in Bits(mem::take(&mut due_bands).into()) {
            let boxes = bands.narrow(&mut cells[band as usize * height * side..], scratch)?;
            due_stacks |= boxes;
            due_bands |= u32::from(boxes != 0) << band;
        }
        for stack in Bits(mem::take(&mut due_stacks).into()) {
            let boxes = stacks.narrow(&mut cells[stack as usize * width..], scratch)?;
            due_bands |= boxes;
            due_stacks |= u32::from(boxes != 0) << stack;
        }
    }
    Ok(())
}

/// A row of boxes or a column of them. It has as many boxes as lines.
#[derive(Clone, Copy)]
struct Band {
    lines: usize,
    segment: usize,
    line_step: usize,
    cell_step: usize,
}

impl Band {
    /// Applies each rule once to the band that starts at `cells`, and returns the set of boxes
    /// that changed.
    #[inline(always)]
    fn narrow(self, cells: &mut [u32], scratch: &mut [Segment]) -> Result<u32, Contradiction> {
        let (size, all) = (self.lines, (1 << (self.lines * self.segment)) - 1);
        let segments = &mut scratch[..size * size];
        let (mut may, mut must) = (Houses::default(), Houses::default());

        for line in 0..size {
            for block in 0..size {
                let segment = Segment::of(self.places(line, block).map(|cell| cells[cell]))?;
                may.add(line, block, segment.may.once);
                segments[line * size + block] = segment;
            }
        }
        for line in 0..size {
            for block in 0..size {
                let segment = &mut segments[line * size + block];
                let has_other_places = may.lines[line].twice & may.boxes[block].twice;
                segment.must = match (segment.may.once.count_ones() as usize).cmp(&self.segment) {
                    Ordering::Less => return Err(Contradiction),
                    Ordering::Equal => segment.may.once,
                    Ordering::Greater => segment.singles | (segment.may.once & !has_other_places),
                };
                must.add(line, block, segment.must);
            }
        }
        if may.any(size, |house| house.once != all) || must.any(size, |house| house.twice != 0) {
            return Err(Contradiction);
        }

        let mut changed = 0;
        for line in 0..size {
            for block in 0..size {
                let segment = segments[line * size + block];
                let free = match (segment.must.count_ones() as usize).cmp(&self.segment) {
                    Ordering::Less => !(must.lines[line].once | must.boxes[block].once),
                    Ordering::Equal => 0,
                    Ordering::Greater => return Err(Contradiction),
                };
                for cell in self.places(line, block) {
                    let narrowed = segment.narrow(cells[cell], free)?;
                    changed |= u32::from(narrowed != cells[cell]) << block;
                    cells[cell] = narrowed;
                }
            }
        }
        Ok(changed)
    }

    /// The cells where a line meets a box.
    #[inline(always)]
    fn places(self, line: usize, block: usize) -> impl Iterator<Item = usize> {
        let first = line * self.line_step + block * self.segment * self.cell_step;
        (0..self.segment).map(move |place| first + place * self.cell_step)
    }
}

#[derive(Clone, Copy, Default)]
struct Segment {
    may: Seen,
    /// The values of its solved cells.
    singles: u32,
    must: u32,
}

impl Segment {
    #[inline(always)]
    fn of(cells: impl Iterator<Item = u32>) -> Result<Self, Contradiction> {
        let (mut may, mut singles) = (Seen::default(), Seen::default());
        for cell in cells {
            may.add(cell);
            singles.add(if is_several(cell) { 0 } else { cell });
        }
        (singles.twice == 0)
            .then_some(Self { may, singles: singles.once, must: 0 })
            .ok_or(Contradiction)
    }

    /// What is left of one of its cells, if no other segment needs the values in `free`.
    #[inline(always)]
    fn narrow(self, cell: u32, free: u32) -> Result<u32, Contradiction> {
        let only_here = cell & self.must & !self.may.twice;
        let taken = if is_several(cell) { self.singles } else { 0 };
        let left = if only_here == 0 { cell & (self.must | free) & !taken } else { only_here };
        (left != 0 && !is_several(only_here)).then_some(left).ok_or(Contradiction)
    }
}

#[inline(always)]
pub(super) fn is_several(values: u32) -> bool {
    values & values.wrapping_sub(1) != 0
}

/// The values that have been seen at least once, and at least twice.
#[derive(Clone, Copy, Default)]
struct Seen {
    once: u32,
    twice: u32,
}

impl Seen {
    #[inline(always)]
    fn add(&mut self, values: u32) {
        self.twice |= self.once & values;
        self.once |= values;
    }
}

/// What has been seen in the segments of each line and box of a band.
#[derive(Default)]
struct Houses {
    lines: [Seen; MOST_LINES],
    boxes: [Seen; MOST_LINES],
}

impl Houses {
    #[inline(always)]
    fn add(&mut self, line: usize, block: usize, values: u32) {
        self.lines[line].add(values);
        self.boxes[block].add(values);
    }

    #[inline(always)]
    fn any(&self, size: usize, test: impl Fn(&Seen) -> bool) -> bool {
        self.lines[..size].iter().chain(&self.boxes[..size]).any(test)
    }
}
