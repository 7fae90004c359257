//! Drawings whose walls are lines between the squares. The posts show how large a square is.

use super::{Fault, canvas_of, check_characters, is_mark, without_margins};
use crate::Square;
use crate::maze::grid::{Canvas, DOWN, Grid, LEFT, Marks, OPEN, RIGHT, SourceFormat, UP};

const POSTS: [char; 3] = ['+', 'o', 'O'];

pub(super) fn is_drawing(lines: &[&str]) -> bool {
    lines[0].trim_start().starts_with(POSTS) && lines.iter().any(|line| line.contains(['-', '|']))
}

pub(super) fn read<'a>(lines: &[&'a str]) -> Result<Grid, Fault<'a>> {
    let lines = without_margins(lines);
    check_characters(
        &lines,
        "+oO-| .SEGFsegf",
        "+ or o for a post, - or |, a space, S, E, G or F",
    )?;
    let [down, across] = pitch(&lines)?;
    let mut drawing = Drawing { canvas: canvas_of(&lines, [down, across])?, lines: &lines };
    let [rows, columns] = drawing.size()?;
    let marks = drawing.gather_marks(rows, columns)?;

    let (mut cells, mut doors) = (vec![OPEN; rows * columns], Vec::new());
    for (cell, byte) in cells.iter_mut().enumerate() {
        let (row, column) = (cell / columns, cell % columns);
        let (y, x) = (row * down, column * across);
        let sides = [
            (RIGHT, column + 1 == columns, drawing.has_wall_down(y, x + across)?),
            (DOWN, row + 1 == rows, drawing.has_wall_across(y + down, x)?),
            (LEFT, column == 0, drawing.has_wall_down(y, x)?),
            (UP, row == 0, drawing.has_wall_across(y, x)?),
        ];
        for (way, is_outer, has_wall) in sides {
            *byte |= u8::from(!has_wall && !is_outer) << way;
        }
        if sides.iter().any(|&(_, is_outer, has_wall)| is_outer && !has_wall) {
            doors.push(cell);
        }
    }
    let source = SourceFormat::Walls { canvas: drawing.canvas, doors };
    Ok(Grid { rows, columns, cells, marks, source, notes: Vec::new() })
}

/// The least distance between two posts, down and across.
fn pitch<'a>(lines: &[&'a str]) -> Result<[usize; 2], Fault<'a>> {
    fn least_gap(places: impl Iterator<Item = usize> + Clone) -> Option<usize> {
        places.clone().zip(places.skip(1)).map(|(one, next)| next - one).min()
    }
    let down = least_gap((0..lines.len()).filter(|&y| lines[y].contains(POSTS)));
    let gap_in = |line: &&str| least_gap(line.match_indices(POSTS).map(|(x, _)| x));
    match (down, lines.iter().filter_map(gap_in).min()) {
        (Some(down @ 2..), Some(across @ 2..)) => Ok([down, across]),
        _ => Err(Fault::at(lines[0], "a wall drawing needs room for a square between four posts")),
    }
}

/// Its places are `y` lines down and `x` characters across.
struct Drawing<'a, 'b> {
    canvas: Canvas,
    lines: &'b [&'a str],
}

impl<'a> Drawing<'a, '_> {
    /// The rows and columns of squares, once every character is seen to be where it can be.
    fn size(&self) -> Result<[usize; 2], Fault<'a>> {
        let [down, across] = self.canvas.pitch;
        let posts = self.lines.iter().filter_map(|line| line.rfind(POSTS));
        let (bottom, right) = (self.lines.len() - 1, posts.max().unwrap_or(0) / across * across);
        for (y, line) in self.lines.iter().enumerate() {
            let fits = |x: usize, byte: u8| match (byte, y % down == 0, x.is_multiple_of(across)) {
                (b' ', ..) => true,
                _ if x > right => false,
                (b'+' | b'o' | b'O', is_level, is_upright) => is_level && is_upright,
                (b'-', is_level, _) => is_level,
                (b'|', _, is_upright) => is_upright,
                (_, true, is_upright) => !is_upright && (y == 0 || y == bottom),
                (_, false, is_upright) => !is_upright || x == 0 || x == right,
            };
            if let Some((x, byte)) = line.bytes().enumerate().find(|&(x, byte)| !fits(x, byte)) {
                let message = format!("this {:?} is out of line with the posts", char::from(byte));
                return Err(self.fault(y, x, message));
            }
        }
        // A line of walls with no posts would be a sign that lines are missing or doubled.
        match (0..=bottom).step_by(down).find(|&y| !self.lines[y].contains(POSTS)) {
            Some(y) => Err(self.fault(y, 0, "expected a line of posts")),
            None if bottom % down != 0 => Err(self.fault(bottom, 0, "the bottom wall is missing")),
            None => Ok([bottom / down, right / across]),
        }
    }

    /// Moves each mark to the middle of its square. One in the outer wall belongs to the nearest.
    fn gather_marks(&mut self, rows: usize, columns: usize) -> Result<Marks, Fault<'a>> {
        let ([down, across], mut marks, mut moved) = (self.canvas.pitch, Marks::default(), vec![]);
        for (y, line) in self.lines.iter().enumerate() {
            for (x, mark) in line.bytes().enumerate().filter(|&(_, byte)| is_mark(byte)) {
                let square = Square::new((y / down).min(rows - 1), (x / across).min(columns - 1));
                marks.add_letter(&line[x..], square.row * columns + square.column)?;
                self.canvas.bytes[y * self.canvas.width + x] = b' ';
                moved.push((self.canvas.middle(square), mark));
            }
        }
        moved.into_iter().for_each(|(middle, mark)| self.canvas.bytes[middle] = mark);
        Ok(marks)
    }

    /// Whether a wall runs right from a post.
    fn has_wall_across(&self, y: usize, x: usize) -> Result<bool, Fault<'a>> {
        self.has_wall((1..self.canvas.pitch[1]).map(|step| (y, x + step)), b'-')
    }

    /// Whether a wall runs down from a post.
    fn has_wall_down(&self, y: usize, x: usize) -> Result<bool, Fault<'a>> {
        self.has_wall((1..self.canvas.pitch[0]).map(|step| (y + step, x)), b'|')
    }

    fn has_wall(
        &self,
        mut places: impl Iterator<Item = (usize, usize)>,
        stroke: u8,
    ) -> Result<bool, Fault<'a>> {
        let is_drawn =
            |(y, x): (usize, usize)| self.canvas.bytes[y * self.canvas.width + x] == stroke;
        let has_wall = places.next().is_some_and(is_drawn);
        match places.find(|&place| is_drawn(place) != has_wall) {
            Some((y, x)) => Err(self.fault(y, x, "this wall is only partly drawn")),
            None => Ok(has_wall),
        }
    }

    fn fault(&self, y: usize, x: usize, message: impl Into<String>) -> Fault<'a> {
        Fault::at(&self.lines[y][x.min(self.lines[y].len())..], message)
    }
}
