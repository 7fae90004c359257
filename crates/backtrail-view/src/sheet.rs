//! Pictures side by side, as one SVG file.

use backtrail::Picture;

use crate::board::Board;
use crate::network::Drawing;

/// Whether so many pictures of this size make an [`svg`] file that a browser can still show.
pub fn fits(picture: &Picture, pictures: usize) -> bool {
    // A run of cells is one stroke, but each edge takes its own, and each vertex several elements.
    let strokes = picture.network().map_or(0, |it| 8 * it.vertices.len() + it.edges.len());
    pictures <= MAX_PICTURES
        && pictures * picture.tones().len() <= Picture::MAX_CELLS
        && pictures * strokes <= MOST_STROKES
}

/// The most pictures that [`fits`] allows, however small they are.
pub const MAX_PICTURES: usize = 1000;

const MOST_STROKES: usize = 1 << 20;

const GAP: usize = 24;

/// A larger sheet asks to be shown at this width or height.
const LARGEST_SHOWN: usize = 1000;

/// An SVG file with the pictures in rows, in order.
///
/// ```
/// let picture = backtrail::Picture::new(2, 2).expect("a small board");
/// assert!(backtrail_view::svg(&[picture]).starts_with("<svg"));
/// ```
pub fn svg(pictures: &[Picture]) -> String {
    let drawn: Vec<_> = pictures.iter().map(draw).collect();
    let (across, down) = drawn
        .iter()
        .map(|(size, _)| size)
        .fold((0, 0), |most, size| (most.0.max(size.0), most.1.max(size.1)));
    let (across, down) = (across + GAP, down + GAP);
    // About three wide for two high, and with the last row as full as can be.
    let columns =
        ((pictures.len() * down * 3 / (across * 2)).isqrt() + 1).clamp(1, pictures.len().max(1));
    let columns = pictures.len().div_ceil(pictures.len().div_ceil(columns).max(1)).max(1);
    let (width, height) = (columns * across + GAP, pictures.len().div_ceil(columns) * down + GAP);
    let [shown_width, shown_height] = [width, height]
        .map(|side| (side * LARGEST_SHOWN / width.max(height).max(LARGEST_SHOWN)).max(1));

    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{shown_width}" height="{shown_height}" viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle"><rect width="{width}" height="{height}" fill="#fff"/>"##
    );
    for (number, (_, shapes)) in drawn.iter().enumerate() {
        let (x, y) = (GAP + number % columns * across, GAP + number / columns * down);
        svg += &format!("\n<g transform=\"translate({x} {y})\">{shapes}</g>");
    }
    svg + "\n</svg>\n"
}

/// A picture's width and height, and its shapes.
fn draw(picture: &Picture) -> ((usize, usize), String) {
    if let Some(drawing) = picture.network().map(Drawing::new) {
        return (drawing.size(), drawing.draw(picture));
    }
    let board = Board::new(picture, picture.texts().map(|(_, text)| text));
    (board.size(), board.draw(picture))
}
