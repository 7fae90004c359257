//! Lanes as SVG.

use backtrail_view::text::{escaped, shortened};
use unicode_width::UnicodeWidthStr;

use super::{Bar, Lane};

const MARGIN: f64 = 20.0;
const TIME_WIDTH: f64 = 900.0;
const AXIS_HEIGHT: f64 = 22.0;
const LANE_HEIGHT: f64 = 32.0;
const TALLEST_LANE: f64 = 240.0;
const LANE_GAP: f64 = 10.0;

/// The height of a unit of demand, in a lane that has room.
const UNIT_HEIGHT: f64 = 24.0;

/// About the width of a character, and the least height that holds one.
const LETTER: (f64, f64) = (7.0, 13.0);

/// A longer name of a lane is cut, at this many characters.
const WIDEST_NAME: usize = 32;

const INK: &str = "#1c2430";
const FAINT: &str = "#6b7482";

/// Light enough for dark text.
const COLOURS: [&str; 12] = [
    "#8fbfe8", "#f7b977", "#9bd49b", "#f29e9e", "#c5aee6", "#f0dd7d", "#86d6d0", "#f3b3d8",
    "#cdb59a", "#c3db85", "#aab4f0", "#c4c9d1",
];

/// The times that are shown, and where the first is.
struct Axis {
    first: f64,
    last: f64,
    left: f64,
}

pub fn draw(lanes: &[Lane]) -> String {
    let widest = lanes.iter().map(|lane| lane.name.width()).max().unwrap_or(0);
    let axis = Axis::new(lanes, 2.0 * MARGIN + widest.clamp(10, WIDEST_NAME) as f64 * LETTER.0);
    let (mut backs, mut bars, mut top) = (String::new(), String::new(), MARGIN + AXIS_HEIGHT);
    for lane in lanes {
        backs += &back(lane, top, &axis);
        bars.extend(lane.bars.iter().map(|it| bar(it, lane, top, &axis)));
        top += height(lane) + LANE_GAP;
    }
    let (width, height) = (axis.left + TIME_WIDTH + 2.0 * MARGIN, (top + MARGIN + 8.0).ceil());
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12" text-anchor="middle" fill="{INK}">
<rect width="{width}" height="{height}" fill="#fff"/>
{backs}{}{bars}</svg>
"##,
        axis.draw(top - LANE_GAP)
    )
}

fn height(lane: &Lane) -> f64 {
    lane.capacity.map_or(LANE_HEIGHT, |it| (it * UNIT_HEIGHT).clamp(LANE_HEIGHT, TALLEST_LANE))
}

/// A lane's band and name.
fn back(lane: &Lane, top: f64, axis: &Axis) -> String {
    let (left, height, name) =
        (axis.left, height(lane), escaped(&shortened(&lane.name, WIDEST_NAME)));
    let x = left - 10.0;
    let y = top + height / 2.0 - if lane.capacity.is_some() { 7.0 } else { 0.0 };
    let capacity = lane.capacity.map_or(String::new(), |capacity| {
        format!(r#"<tspan x="{x}" dy="15" fill="{FAINT}">capacity {capacity}</tspan>"#)
    });
    format!(
        r##"<rect x="{left}" y="{top:.1}" width="{TIME_WIDTH}" height="{height:.1}" fill="#f3f4f6"/><text x="{x}" y="{y:.1}" dy=".35em" text-anchor="end">{name}{capacity}</text>
"##
    )
}

/// A task's pieces, with its label where that fits, and its times for the pointer.
fn bar(bar: &Bar, lane: &Lane, top: f64, axis: &Axis) -> String {
    let (start, end) = (bar.task.start, bar.task.start + bar.task.length);
    let (x, width) = (axis.x(start), (axis.x(end) - axis.x(start)).max(1.0));
    let (floor, unit) = (top + height(lane), height(lane) / lane.capacity.unwrap_or(1.0));
    let demand = lane.capacity.map_or(String::new(), |_| format!(", takes {}", bar.task.demand));
    let mut svg = format!("<g><title>{}: {start} to {end}{demand}</title>", escaped(&bar.label));
    let colour = COLOURS[bar.group % COLOURS.len()];
    let room = ((width - 2.0) / LETTER.0) as usize;
    for piece in &bar.pieces {
        let (y, height) = (floor - (piece.bottom + piece.height) * unit, piece.height * unit);
        svg += &format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="3" fill="{colour}" stroke="{INK}" stroke-opacity=".45"/>"#
        );
        if room >= bar.label.width().min(3) && height >= LETTER.1 {
            let (x, y, label) =
                (x + width / 2.0, y + height / 2.0, escaped(&shortened(&bar.label, room)));
            svg += &format!(r#"<text x="{x:.1}" y="{y:.1}" dy=".35em">{label}</text>"#);
        }
    }
    svg + "</g>\n"
}

impl Axis {
    /// It starts at 0, unless that would leave more than a quarter of it empty.
    fn new(lanes: &[Lane], left: f64) -> Self {
        let tasks = || lanes.iter().flat_map(|lane| &lane.bars).map(|bar| &bar.task);
        let first = tasks().map(|task| task.start).reduce(f64::min).unwrap_or(0.0);
        let last = tasks().map(|task| task.start + task.length).reduce(f64::max).unwrap_or(1.0);
        let first = if (0.0..last / 4.0).contains(&first) { 0.0 } else { first };
        Self { first, last: last.max(first + 1.0), left }
    }

    fn x(&self, time: f64) -> f64 {
        self.left + TIME_WIDTH * (time - self.first) / (self.last - self.first).max(1.0)
    }

    /// Lines at round times, and one at the end of the last task.
    fn draw(&self, bottom: f64) -> String {
        let digits = format!("{:.0}", self.last.abs().max(self.first.abs())).len() as f64;
        let most = (TIME_WIDTH / ((digits + 4.0) * LETTER.0)).max(1.0);
        let least = ((self.last - self.first) / most).max(1.0);
        let power = 10f64.powf(least.log10().floor());
        let steps = [1.0, 2.0, 5.0].into_iter().map(|times| times * power);
        let step = steps.filter(|&step| step >= least).fold(10.0 * power, f64::min);
        let times = (0..=most as u32).map(|at| ((self.first / step).ceil() + f64::from(at)) * step);

        let (mut svg, top) = (String::new(), MARGIN + AXIS_HEIGHT - 6.0);
        for time in times.take_while(|&time| time <= self.last) {
            let (x, y) = (self.x(time), top - 5.0);
            svg += &format!(
                r##"<path d="M{x:.1} {top}V{bottom:.1}" stroke="#d5d9df"/><text x="{x:.1}" y="{y}" fill="{FAINT}">{time}</text>"##
            );
        }
        let (x, end, y) = (self.x(self.last), self.last, bottom + 20.0);
        svg + &format!(
            r#"<path d="M{x:.1} {top}V{y:.1}" stroke="{INK}" stroke-dasharray="4 3"/><text x="{x:.1}" y="{y:.1}" dx="-5" text-anchor="end">ends at {end}</text>
"#
        )
    }
}
