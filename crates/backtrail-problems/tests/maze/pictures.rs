//! Reading and writing PNG.

use backtrail_problems::maze::Grid;
use backtrail_problems::{Format, Square};
use png::{BitDepth, ColorType};

use crate::solved;

/// A picture of one row.
fn picture(width: u32, colour: ColorType, depth: BitDepth, row: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, 1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(row).unwrap();
    file
}

#[test]
fn dark_pixels_are_walls_in_any_colour_type_unless_transparent() {
    let pictures: [(_, _, &[u8]); 5] = [
        (ColorType::Grayscale, BitDepth::One, &[0b0100_0000]),
        (ColorType::Grayscale, BitDepth::Sixteen, &[9, 255, 250, 0]),
        (ColorType::GrayscaleAlpha, BitDepth::Eight, &[0, 255, 0, 0]),
        (ColorType::Rgb, BitDepth::Eight, &[5, 5, 5, 250, 250, 250]),
        (ColorType::Rgba, BitDepth::Eight, &[0, 0, 0, 255, 0, 0, 0, 0]),
    ];
    for (colour, depth, row) in pictures {
        let grid = Grid::from_png(&picture(2, colour, depth, row)).unwrap();
        assert_eq!([0, 1].map(|column| grid.is_open(Square::new(0, column))), [false, true]);
    }
}

#[test]
fn a_solved_picture_reads_back_as_the_same_maze() {
    let read = |file: &[u8]| Grid::from_png(file).unwrap().with_ends(None, None).unwrap();
    let maze = read(&picture(5, ColorType::Grayscale, BitDepth::One, &[0b0110_0000]));
    assert_eq!(read(&solved(&maze, Format::Png)).identity(), maze.identity());
}

#[test]
fn a_picture_that_is_too_large_is_refused_by_its_header() {
    let mut file = Vec::new();
    drop(png::Encoder::new(&mut file, 16_385, 16_384).write_header());
    assert!(Grid::from_png(&file).unwrap_err().to_string().contains("too large"));
}
