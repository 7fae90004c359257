//! One picture as SVG.
//!
//! Colours are attributes, which every program understands. The page overrides them by class, and
//! draws the changing parts again in `page/board.js`.

use backtrail::{Pattern, Picture, Tone};
use unicode_width::UnicodeWidthStr;

use crate::network::class_colour;
use crate::text::{WIDEST_TEXT, escaped, shortened};

pub const CELL_HEIGHT: usize = 40;

/// Past so many cells, numbers and thin lines would only blur the picture.
pub const MOST_DETAILED: usize = 2500;

pub const INK: &str = "#1c2430";
pub const ACCENT: &str = "#0b5cad";

#[derive(Clone, Copy)]
pub struct Board {
    rows: usize,
    columns: usize,
    pub cell_width: usize,
}

impl Board {
    /// The board of `picture`, with room in each cell for any of `texts`.
    pub fn new<'a>(picture: &Picture, texts: impl Iterator<Item = &'a str>) -> Self {
        let widest = texts.map(UnicodeWidthStr::width).max().unwrap_or(0).min(WIDEST_TEXT);
        let (rows, columns) = picture.size();
        Self { rows, columns, cell_width: CELL_HEIGHT.max(11 * widest + 16) }
    }

    pub fn size(self) -> (usize, usize) {
        (self.columns * self.cell_width, self.rows * CELL_HEIGHT)
    }

    pub fn draw(self, picture: &Picture) -> String {
        let fills =
            self.fill(picture, Tone::Given, "#d5d9df") + &self.fill(picture, Tone::Blocked, INK);
        let texts =
            picture.texts().map(|(cell, text)| self.text(cell, text, picture.tones()[cell]));
        let (below, above) = (self.below(picture), self.above(picture));
        [below, fills, above, self.pieces(picture), self.path(picture), texts.collect()].concat()
    }

    /// What lies under the cells' tones.
    pub fn below(self, picture: &Picture) -> String {
        let ((width, height), step) = (self.size(), self.cell_width);
        let mut svg =
            format!(r##"<rect class="paper" width="{width}" height="{height}" fill="#fff"/>"##);
        if picture.pattern() == Pattern::Chess {
            // One dashed line is a row's dark squares, and the bottom left square is dark.
            let row = |row| {
                let x = (self.rows - 1 - row) % 2 * step;
                format!("M{x} {}H{width}", row * CELL_HEIGHT + CELL_HEIGHT / 2)
            };
            let rows: String = (0..self.rows).map(row).collect();
            svg += &format!(
                r##"<path class="dark" d="{rows}" stroke="#e3dccb" stroke-width="{CELL_HEIGHT}" stroke-dasharray="{step}"/>"##
            );
            svg += &self.coordinates();
        }
        svg
    }

    /// The lines that lie over them.
    pub fn above(self, picture: &Picture) -> String {
        let ((width, height), step) = (self.size(), self.cell_width);
        let rules = |down: usize, across: usize| -> String {
            let rows = (0..=self.rows)
                .step_by(down.max(1))
                .map(|row| format!("M0 {}H{width}", row * CELL_HEIGHT));
            let columns = (0..=self.columns)
                .step_by(across.max(1))
                .map(|at| format!("M{} 0V{height}", at * step));
            rows.chain(columns).collect()
        };
        let border = rules(self.rows, self.columns);
        let (thin, mut thick) = match picture.pattern() {
            Pattern::Boxes(rows, columns) => (rules(1, 1), rules(rows, columns)),
            Pattern::Grid if self.rows * self.columns <= MOST_DETAILED => {
                (rules(1, 1), String::new())
            }
            _ => (border.clone(), String::new()),
        };
        thick.extend(picture.walls().first().map(|_| border));
        for &[one, other] in picture.walls() {
            let (row, column) = one.max(other);
            let stroke =
                if one.0 == other.0 { format!("v{CELL_HEIGHT}") } else { format!("h{step}") };
            thick += &format!("M{} {}{stroke}", column * step, row * CELL_HEIGHT);
        }
        format!(
            r##"<path class="thin" d="{thin}" stroke="#aab2bd"/><path class="thick" d="{thick}" stroke="{INK}" stroke-width="3" stroke-linecap="square"/>"##
        )
    }

    /// The files and ranks, in the corners of the outer squares.
    fn coordinates(self) -> String {
        if self.rows.max(self.columns) > 26 {
            return String::new();
        }
        let at =
            |x: usize, y: usize, text: String| format!(r#"<text x="{x}" y="{y}">{text}</text>"#);
        let files = (1..=self.columns)
            .zip('a'..)
            .map(|(column, file)| at(column * self.cell_width - 4, self.size().1 - 2, file.into()));
        let ranks =
            (0..self.rows).map(|row| at(5, row * CELL_HEIGHT + 8, (self.rows - row).to_string()));
        format!(
            r##"<g class="coordinates" font-size="7" fill="#6b7482">{}</g>"##,
            files.chain(ranks).collect::<String>()
        )
    }

    fn fill(self, picture: &Picture, tone: Tone, colour: &str) -> String {
        let mut runs = String::new();
        for (row, tones) in picture.tones().chunks(self.columns).enumerate() {
            let mut x = 0;
            for run in tones.chunk_by(PartialEq::eq) {
                let width = run.len() * self.cell_width;
                if run[0] == tone {
                    runs += &format!("M{x} {}h{width}v{CELL_HEIGHT}h-{width}z", row * CELL_HEIGHT);
                }
                x += width;
            }
        }
        if runs.is_empty() { runs } else { format!(r#"<path d="{runs}" fill="{colour}"/>"#) }
    }

    fn pieces(self, picture: &Picture) -> String {
        let (tones, width) = (picture.tones(), self.cell_width);
        let (mut fills, mut outline) = (String::new(), String::new());
        for (cell, &tone) in tones.iter().enumerate() {
            let Tone::Piece(number) = tone else { continue };
            let (row, column) = (cell / self.columns, cell % self.columns);
            let (x, y, colour) = (column * width, row * CELL_HEIGHT, class_colour(number.into()));
            fills +=
                &format!(r#"<path d="M{x} {y}h{width}v{CELL_HEIGHT}h-{width}z" fill="{colour}"/>"#);
            if row == 0 || tones[cell - self.columns] != tone {
                outline += &format!("M{x} {y}h{width}");
            }
            if tones.get(cell + self.columns) != Some(&tone) {
                outline += &format!("M{x} {}h{width}", y + CELL_HEIGHT);
            }
            if column == 0 || tones[cell - 1] != tone {
                outline += &format!("M{x} {y}v{CELL_HEIGHT}");
            }
            if column + 1 == self.columns || tones[cell + 1] != tone {
                outline += &format!("M{} {y}v{CELL_HEIGHT}", x + width);
            }
        }
        if fills.is_empty() {
            return fills;
        }
        format!(
            r#"<g shape-rendering="crispEdges">{fills}</g><path d="{outline}" stroke="{INK}" stroke-width="3" stroke-linecap="square"/>"#
        )
    }

    fn path(self, picture: &Picture) -> String {
        let cells = || picture.path().iter();
        let points: String =
            cells().map(|&at| self.middle(at)).map(|(x, y)| format!("{x},{y} ")).collect();
        if points.is_empty() {
            return points;
        }
        let is_numbered = picture.is_path_numbered() && self.rows * self.columns <= MOST_DETAILED;
        // A wide line is pale, so that text on it can be read.
        let (width, opacity) = if picture.is_path_numbered() { (2, 1.0) } else { (16, 0.5) };
        let mut svg = format!(
            r#"<polyline points="{points}" fill="none" stroke="{ACCENT}" stroke-width="{width}" stroke-opacity="{opacity}" stroke-linejoin="round" stroke-linecap="round"/>"#
        );
        // A path that returns to its start leaves that its first number.
        let numbered: Vec<_> = cells().zip(1..).filter(|_| is_numbered).collect();
        for &(&at, number) in numbered.iter().rev() {
            let ((x, y), size) = (self.middle(at), if number < 100 { 13 } else { 10 });
            svg += &format!(
                r##"<circle cx="{x}" cy="{y}" r="12" fill="#fff" stroke="{ACCENT}"/><text x="{x}" y="{y}" dy=".35em" font-size="{size}" fill="{INK}">{number}</text>"##
            );
        }
        svg
    }

    fn text(self, cell: usize, text: &str, tone: Tone) -> String {
        let (x, y) = self.middle((cell / self.columns, cell % self.columns));
        let (colour, weight) = match tone {
            Tone::Given => (INK, r#" font-weight="bold""#),
            Tone::Chosen => (ACCENT, ""),
            Tone::Blocked => ("#fff", ""),
            Tone::Piece(_) => (INK, ""),
            _ => ("#6b7482", r#" font-style="italic""#),
        };
        let size = if text.chars().count() == 1 { 27 } else { 18 };
        let text = escaped(&shortened(text, WIDEST_TEXT));
        format!(
            r#"<text x="{x}" y="{y}" dy=".35em" font-size="{size}" fill="{colour}"{weight}>{text}</text>"#
        )
    }

    fn middle(self, (row, column): (usize, usize)) -> (usize, usize) {
        (column * self.cell_width + self.cell_width / 2, row * CELL_HEIGHT + CELL_HEIGHT / 2)
    }
}
