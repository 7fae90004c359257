//! Pictures.

use backtrail::{Pattern, Picture, Tone};
use pyo3::prelude::*;

use crate::errors::refused;

/// A picture, on its way to a sheet.
#[pyclass(frozen, module = "backtrail._native")]
pub struct Drawn(pub Picture);

#[pymethods]
impl Drawn {
    /// From a `backtrail.Picture`, which has checked its fields.
    #[new]
    fn new(
        cells: Vec<Vec<(String, String)>>,
        pattern: &str,
        boxes: Option<(usize, usize)>,
        path: Vec<(usize, usize)>,
        is_path_numbered: bool,
        walls: Vec<[(usize, usize); 2]>,
    ) -> PyResult<Self> {
        let picture =
            Picture::new(cells.len().max(1), cells.iter().map(Vec::len).fold(1, usize::max));
        let mut picture = picture.ok_or_else(|| refused("a picture has too many cells"))?;
        for (row, cells) in cells.into_iter().enumerate() {
            for (column, (text, tone)) in cells.into_iter().enumerate() {
                let tone = match &*tone {
                    "given" => Tone::Given,
                    "chosen" => Tone::Chosen,
                    "blocked" => Tone::Blocked,
                    _ => Tone::Faint,
                };
                picture.write((row, column), text, tone);
            }
        }
        picture.set_pattern(match (boxes, pattern) {
            (Some((rows, columns)), _) => Pattern::Boxes(rows, columns),
            (None, "chess") => Pattern::Chess,
            (None, "blank") => Pattern::Blank,
            _ => Pattern::Grid,
        });
        picture.set_path(path, is_path_numbered);
        walls.into_iter().for_each(|[one, other]| picture.add_wall(one, other));
        Ok(Self(picture))
    }

    /// Whether a sheet has room for so many like this one.
    fn fits(&self, pictures: usize) -> bool {
        backtrail_view::fits(&self.0, pictures)
    }
}

#[pyfunction]
pub fn svg(pictures: Vec<PyRef<'_, Drawn>>) -> String {
    backtrail_view::svg(&pictures.iter().map(|drawn| drawn.0.clone()).collect::<Vec<_>>())
}
