//! A picture of a graph as SVG. `page/network.js` draws the same in a trace.

use std::collections::{HashMap, HashSet};

use backtrail::{Network, Picture, Tone};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::board::{ACCENT, INK};
use crate::text::{WIDEST_TEXT, escaped, shortened};

/// Pale enough to write on. A badge gives the number, so no reader has to tell them apart.
pub(crate) const COLOURS: [&str; 12] = [
    "#f5b942", "#7cc4f0", "#5fcfa8", "#f7ee7a", "#e3a3c7", "#f08f62", "#b3a6f2", "#c9ced6",
    "#b5d96a", "#d9b896", "#b8f0ec", "#ffd6d6",
];

/// The fill of the vertices that have this number.
pub fn class_colour(number: usize) -> &'static str {
    COLOURS[number % COLOURS.len()]
}

/// How vertices look: a disc with the name inside if all names fit, or else with it below.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Look {
    radius: u32,
    name_drop: u32,
}

impl Look {
    pub fn of<'a>(mut names: impl Iterator<Item = &'a str>) -> Self {
        if names.all(|name| name.width() <= 3) {
            Self { radius: 15, name_drop: 0 }
        } else {
            Self { radius: 10, name_drop: 22 }
        }
    }

    /// Half the width and half the height that a vertex needs to itself.
    pub fn room(self, name: &str) -> [u32; 2] {
        let across = if self.name_drop == 0 { 0 } else { 4 * name.width().min(WIDEST_TEXT) as u32 };
        [across.max(24), 24]
    }
}

/// The `Scene` of `page/trace.js`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Scene {
    size: (usize, usize),
    vertices: Vec<(String, (u32, u32))>,
    edges: Vec<(usize, usize, String)>,
    is_directed: bool,
    #[serde(flatten)]
    look: Look,
    colours: [&'static str; 12],
}

pub struct Drawing<'a> {
    network: &'a Network,
    look: Look,
    edges: HashSet<(usize, usize)>,
}

impl<'a> Drawing<'a> {
    pub fn new(network: &'a Network) -> Self {
        let look = Look::of(network.vertices.iter().map(|(name, _)| name.as_str()));
        Self { network, look, edges: network.edges.iter().copied().collect() }
    }

    pub fn size(&self) -> (usize, usize) {
        self.network.vertices.iter().fold((0, 0), |(width, height), (name, (x, y))| {
            let [across, down] = self.look.room(name).map(|room| room as usize + 12);
            (width.max(*x as usize + across), height.max(*y as usize + down))
        })
    }

    pub fn scene(&self) -> Scene {
        let Network { vertices, edges, is_directed } = self.network;
        Scene {
            size: self.size(),
            vertices: vertices
                .iter()
                .map(|(name, at)| (shortened(name, WIDEST_TEXT), *at))
                .collect(),
            edges: edges.iter().map(|&edge| (edge.0, edge.1, self.outline(edge))).collect(),
            is_directed: *is_directed,
            look: self.look,
            colours: COLOURS,
        }
    }

    pub fn draw(&self, picture: &Picture) -> String {
        let steps: HashSet<_> = picture.path().windows(2).map(|it| (it[0].1, it[1].1)).collect();
        let is_chosen = |vertex| picture.tones()[vertex] == Tone::Chosen;
        let (mut plain, mut bold) = (String::new(), String::new());
        for &(from, to) in &self.network.edges {
            let is_bold = if picture.path().is_empty() {
                from != to && is_chosen(from) && is_chosen(to)
            } else {
                steps.contains(&(from, to))
                    || !self.network.is_directed && steps.contains(&(to, from))
            };
            *(if is_bold { &mut bold } else { &mut plain }) += &self.outline((from, to));
        }
        // The edges of a dense graph would hide the answer.
        let is_dense = self.network.edges.len() > 8 * self.network.vertices.len();
        let (colour, width) = if is_dense { ("#c3c9d1", 0.5) } else { ("#9aa3b0", 1.5) };
        let mut svg = format!(
            r#"<g fill="none" stroke-linecap="round" stroke-linejoin="round"><path d="{plain}" stroke="{colour}" stroke-width="{width}"/><path class="bold" d="{bold}" stroke="{ACCENT}" stroke-width="4"/></g>"#
        );
        let badges: HashMap<_, _> = picture.texts().collect();
        for (vertex, &tone) in picture.tones().iter().enumerate() {
            svg += &self.disc(vertex, tone, badges.get(&vertex).copied());
        }
        // Names come last, so that no disc covers one.
        svg += &format!(r#"<g font-size="13" fill="{INK}">"#);
        svg.extend(self.network.vertices.iter().map(|(name, at)| self.name(name, *at)));
        svg + "</g>"
    }

    fn disc(&self, vertex: usize, tone: Tone, badge: Option<&str>) -> String {
        let ((x, y), radius) = (self.network.vertices[vertex].1, self.look.radius);
        let (fill, stroke, width) = match tone {
            Tone::Given => ("#cfe3f8", INK, 6.0),
            Tone::Chosen => ("#cfe3f8", ACCENT, 3.5),
            _ => ("#fff", "#6b7482", 1.5),
        };
        let fill = badge.and_then(|text| text.parse().ok()).map_or(fill, class_colour);
        let mut svg = format!(
            r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{stroke}" stroke-width="{width}"/>"#
        );
        if let Some(text) = badge.map(|text| escaped(&shortened(text, WIDEST_TEXT))) {
            let (x, y) = (x.saturating_add(radius), y.saturating_sub(radius));
            svg += &format!(
                r##"<circle cx="{x}" cy="{y}" r="9" fill="{INK}"/><text x="{x}" y="{y}" dy=".35em" font-size="11" fill="#fff">{text}</text>"##
            );
        }
        svg
    }

    fn name(&self, name: &str, (x, y): (u32, u32)) -> String {
        let (name, y) =
            (escaped(&shortened(name, WIDEST_TEXT)), y.saturating_add(self.look.name_drop));
        let halo = match self.look.name_drop {
            0 => "",
            _ => r##" stroke="#fff" stroke-width="3" paint-order="stroke""##,
        };
        format!(r#"<text x="{x}" y="{y}" dy=".35em"{halo}>{name}</text>"#)
    }

    /// An edge as path data, with its arrow.
    fn outline(&self, (from, to): (usize, usize)) -> String {
        let [(x0, y0), (x1, y1)] = [from, to].map(|vertex| self.network.vertices[vertex].1);
        if from == to {
            return format!("M{x0} {y0}c-62 -14 -14 -62 0 0");
        }
        if !self.network.is_directed {
            return format!("M{x0} {y0}L{x1} {y1}");
        }
        let [x0, y0, x1, y1] = [x0, y0, x1, y1].map(f64::from);
        let length = ((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0)).sqrt().max(1.0);
        let (dx, dy) = ((x1 - x0) / length, (y1 - y0) / length);
        // Two edges between the same vertices each keep to their right.
        let lane = if self.edges.contains(&(to, from)) { 5.0 } else { 0.0 };
        let point = |along: f64, aside: f64| {
            let aside = aside + lane;
            format!("{:.1} {:.1}", x0 + dx * along - dy * aside, y0 + dy * along + dx * aside)
        };
        let tip = length - f64::from(self.look.radius) - 4.0;
        let [start, end, left, right] =
            [point(0.0, 0.0), point(tip, 0.0), point(tip - 9.0, -4.5), point(tip - 9.0, 4.5)];
        format!("M{start}L{end}M{left}L{end}L{right}")
    }
}
