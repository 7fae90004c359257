//! Writing a path as a drawing, a picture or a list.

use std::io::{self, BufWriter, Write};
use std::iter;

use super::grid::{Canvas, Grid, OPEN, SourceFormat};
use super::{Maze, Route};
use crate::Format;
use crate::square::write_list;

/// White, black, and a red that is light enough to be read back as open.
const PALETTE: [u8; 9] = [255, 255, 255, 0, 0, 0, 255, 80, 80];
const WHITE: u8 = 0;
const BLACK: u8 = 1;
const RED: u8 = 2;

/// The picture of a maze that was text is enlarged to at most so many pixels a side.
const ENLARGED_SIDE: usize = 800;

/// Writes one of a maze's routes. Text is the maze as it was written, with the path in `*`, and PNG
/// has it in red. JSON and CSV list the squares in order.
pub fn write(format: Format, maze: &Maze, route: &Route, out: impl Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    match format {
        Format::Png => out.write_all(&picture(maze.grid(), route)?)?,
        _ if format.has_commas() => write_list(format, route.squares(), &mut out)?,
        _ => write_text(maze, route, &mut out)?,
    }
    out.flush()
}

fn write_text(maze: &Maze, route: &Route, out: &mut impl Write) -> io::Result<()> {
    let grid = maze.grid();
    let mut canvas = match &grid.source {
        SourceFormat::Matrix => blocks(grid, b'.', b'#'),
        SourceFormat::Picture => blocks(grid, b' ', b'#'),
        SourceFormat::Blocks(canvas) | SourceFormat::Walls { canvas, .. } => canvas.clone(),
    };
    let (start, goal) = (canvas.middle(maze.start()), canvas.middle(maze.goal()));
    let has_own_mark =
        grid.marks.goals.contains(&maze.goal) && canvas.bytes[goal].is_ascii_alphabetic();
    let goal_mark = if has_own_mark { canvas.bytes[goal] } else { b'E' };
    if let Some(marked) = grid.marks.start {
        // The start may have been moved.
        let marked = canvas.middle(grid.square(marked));
        canvas.bytes[marked] = if canvas.bytes.contains(&b'.') { b'.' } else { b' ' };
    }
    trace(route, &mut canvas, b'*');
    canvas.bytes[goal] = goal_mark;
    canvas.bytes[start] = b'S';
    canvas.bytes.chunks(canvas.width).try_for_each(|line| {
        out.write_all(line)?;
        out.write_all(b"\n")
    })
}

fn picture(grid: &Grid, route: &Route) -> io::Result<Vec<u8>> {
    let mut canvas = match &grid.source {
        SourceFormat::Walls { canvas, .. } => thin_walls(grid, canvas),
        _ => blocks(grid, WHITE, BLACK),
    };
    trace(route, &mut canvas, RED);
    let (width, height) = (canvas.width, canvas.bytes.len() / canvas.width);
    let scale = match grid.source {
        SourceFormat::Picture => 1,
        _ => (ENLARGED_SIDE / width.max(height)).max(1),
    };

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, (width * scale) as u32, (height * scale) as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(png::BitDepth::Two);
    encoder.set_palette(&PALETTE[..]);
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer()?;
    for line in canvas.bytes.chunks(width) {
        let mut packed = vec![0; (width * scale).div_ceil(4)];
        for (x, colour) in line.iter().flat_map(|colour| iter::repeat_n(colour, scale)).enumerate()
        {
            packed[x / 4] |= colour << (6 - x % 4 * 2);
        }
        (0..scale).try_for_each(|_| rows.write_all(&packed))?;
    }
    rows.finish()?;
    writer.finish()?;
    Ok(file)
}

fn blocks(grid: &Grid, open: u8, wall: u8) -> Canvas {
    let bytes = grid.cells.iter().map(|cell| if cell & OPEN != 0 { open } else { wall }).collect();
    Canvas { bytes, width: grid.columns, pitch: [1, 1] }
}

/// A wall drawing with one pixel for each square, wall and post.
fn thin_walls(grid: &Grid, drawing: &Canvas) -> Canvas {
    let (width, [down, across]) = (2 * grid.columns + 1, drawing.pitch);
    let colour = |pixel: usize| {
        let (y, x) = (pixel / width, pixel % width);
        let is_post = y % 2 == 0 && x % 2 == 0;
        let character = drawing.bytes[y * down / 2 * drawing.width + x * across / 2];
        if is_post || b"-|".contains(&character) { BLACK } else { WHITE }
    };
    Canvas { bytes: (0..(2 * grid.rows + 1) * width).map(colour).collect(), width, pitch: [2, 2] }
}

/// Draws a line through the middles of the route's squares.
fn trace(route: &Route, canvas: &mut Canvas, ink: u8) {
    let mut last = route.start;
    for square in route.squares() {
        let stride = if square.row == last.row { 1 } else { canvas.width };
        let (from, to) = (canvas.middle(last.min(square)), canvas.middle(last.max(square)));
        canvas.bytes[from..=to].iter_mut().step_by(stride).for_each(|byte| *byte = ink);
        last = square;
    }
}
