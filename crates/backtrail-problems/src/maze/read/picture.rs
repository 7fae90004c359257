//! PNG pictures, where a dark pixel is a wall. They are decoded a row at a time.

use std::io::Cursor;

use png::{Decoder, DecodingError, InterlaceInfo, Transformations};

use super::{Fault, check_size};
use crate::Error;
use crate::maze::grid::{Grid, Marks, SourceFormat, cell_byte};

impl Grid {
    /// What every PNG file begins with.
    pub const PNG_SIGNATURE: &[u8] = b"\x89PNG";

    /// Reads a PNG file with a pixel for each square. One that is too large is not decoded.
    pub fn from_png(file: &[u8]) -> Result<Self, Error> {
        read(file).map_err(|fault| fault.locate(""))
    }
}

fn read(file: &[u8]) -> Result<Grid, Fault<'static>> {
    let mut decoder = Decoder::new(Cursor::new(file));
    let header = decoder.read_header_info()?;
    let (rows, columns) = (header.height as usize, header.width as usize);
    check_size(rows, columns)?;

    decoder.set_transformations(Transformations::normalize_to_color8());
    let mut reader = decoder.read_info()?;
    let samples = reader.output_color_type().0.samples();
    let (mut cells, mut line, mut filled) = (vec![0; rows * columns], Vec::new(), 0);
    while let Some(row) = reader.next_interlaced_row()? {
        line.clear();
        line.extend(row.data().chunks_exact(samples).map(|pixel| cell_byte(is_light(pixel))));
        match row.interlace() {
            InterlaceInfo::Adam7(pass) => {
                png::expand_interlaced_row(&mut cells, columns, &line, pass, 8)
            }
            InterlaceInfo::Null(_) => cells[filled..][..line.len()].copy_from_slice(&line),
        }
        filled += line.len();
    }
    if filled != cells.len() {
        return Err(Fault::anywhere("the picture's first frame does not fill it"));
    }
    Ok(Grid::of_blocks(cells, columns, Marks::default(), SourceFormat::Picture))
}

/// Whether a pixel, laid on white, is nearer white than black.
fn is_light(pixel: &[u8]) -> bool {
    let sample = |index: usize| u32::from(pixel[index]);
    let grey = match pixel.len() {
        1 | 2 => sample(0),
        _ => (299 * sample(0) + 587 * sample(1) + 114 * sample(2)) / 1000,
    };
    let opacity = if matches!(pixel.len(), 2 | 4) { sample(pixel.len() - 1) } else { 255 };
    (255 - grey) * opacity < 128 * 255
}

impl From<DecodingError> for Fault<'_> {
    fn from(error: DecodingError) -> Self {
        Self::anywhere(format!("cannot decode the picture: {error}"))
    }
}
