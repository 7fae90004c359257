//! Writing arrangements of text items, as lines, JSON or CSV.

use std::collections::HashMap;

use backtrail::Printer;

use super::plan::{Plan, Text};
use super::shape::Shape;
use super::{Arrangement, Items, Skipping};
use crate::Format;
use crate::text::csv_field;

/// The most plans that a printer keeps, each of a few kilobytes.
const MOST_PLANS: usize = 2048;

/// Writes any [`Arrangement`] of positions in some [`Items`], with or without a
/// [`skip`](Arrangement::skip).
///
/// ```
/// use backtrail::{Printer, Problem};
/// use backtrail_problems::Format;
/// use backtrail_problems::arrangements::{ItemPrinter, Items, Permutations};
///
/// let mut problem = Permutations::new(0..2);
/// problem.make(1);
/// problem.make(1);
///
/// let mut out = Vec::new();
/// ItemPrinter::new(Format::Text, "-", Items::from_iter(["to", "be"])).print(&problem, &mut out);
/// assert_eq!(out, b"be-to\n");
/// ```
#[derive(Clone, Debug)]
pub struct ItemPrinter {
    layout: Layout,
    plans: HashMap<Shape, Option<Plan>>,
    text: Text,
}

#[derive(Clone, Debug)]
struct Layout {
    /// The items as they are written, with any quotes.
    items: Items,
    brackets: [&'static [u8]; 2],
    between: Vec<u8>,
}

impl Layout {
    /// Appends all of a solution that starts with `items`, up to the end of the last of them.
    #[inline]
    fn start(&self, items: &[usize], out: &mut Vec<u8>) {
        append(self.brackets[0], out);
        if let [first, later @ ..] = items {
            append(self.items.bytes(*first), out);
            later.iter().for_each(|&item| self.later_item(item, out));
        }
    }

    #[inline]
    fn later_item(&self, item: usize, out: &mut Vec<u8>) {
        append(&self.between, out);
        append(self.items.bytes(item), out);
    }

    #[inline]
    fn end(&self, out: &mut Vec<u8>) {
        append(self.brackets[1], out);
    }
}

/// These are common lengths, and too short to be worth a call to `memcpy`.
#[inline]
fn append(bytes: &[u8], out: &mut Vec<u8>) {
    match *bytes {
        [] => {}
        [byte] => out.push(byte),
        _ => out.extend_from_slice(bytes),
    }
}

impl ItemPrinter {
    /// Writes a solution as a JSON array of strings, as a row of quoted CSV fields, or as a line of
    /// text with `separator` between its items.
    pub fn new(format: Format, separator: &str, items: Items) -> Self {
        let json = |item| serde_json::to_string(item).expect("any string is JSON");
        let (items, between) = match format {
            Format::Json | Format::JsonLines => (items.iter().map(json).collect(), ","),
            Format::Csv => (items.iter().map(|item| csv_field(item, false)).collect(), ","),
            _ => (items, separator),
        };
        let layout = Layout { items, brackets: format.brackets(), between: between.into() };
        Self { layout, plans: HashMap::new(), text: Text::default() }
    }

    /// Appends the solution that has the items at these positions.
    #[inline]
    pub fn write(&self, items: &[usize], out: &mut Vec<u8>) {
        self.layout.start(items, out);
        self.layout.end(out);
    }

    fn print_shape(
        &mut self,
        chosen: &[usize],
        (shape, rest): (Shape, Vec<&usize>),
        separator: &[u8],
        out: &mut Vec<u8>,
    ) -> Option<u64> {
        let Self { layout, plans, text } = self;
        if plans.len() == MOST_PLANS {
            plans.clear();
        }
        let plan = plans.entry(shape).or_insert_with_key(Plan::new).as_ref()?;

        text.items.clear();
        text.item_lengths.clear();
        for item in rest {
            let start = text.items.len();
            layout.later_item(*item, &mut text.items);
            text.item_lengths.push(text.items.len() - start);
        }
        text.joint.clear();
        layout.end(&mut text.joint);
        text.ending_length = text.joint.len();
        text.joint.extend_from_slice(separator);
        layout.start(chosen, &mut text.joint);
        plan.write(text, out)
    }
}

impl<P: Arrangement<Item = usize>> Printer<P> for ItemPrinter {
    #[inline]
    fn print(&mut self, problem: &P, out: &mut Vec<u8>) {
        self.write(problem.current(), out);
    }

    #[inline]
    fn print_subtree(
        &mut self,
        problem: &P,
        at_most: u64,
        separator: &[u8],
        out: &mut Vec<u8>,
    ) -> Option<u64> {
        // The first item alone has no separator before it, so it must be part of the prefix.
        if problem.current().is_empty() {
            return None;
        }
        self.print_shape(problem.current(), problem.shape(at_most)?, separator, out)
    }
}

impl<P: Arrangement<Item = usize>> Printer<Skipping<P>> for ItemPrinter {
    #[inline]
    fn print(&mut self, problem: &Skipping<P>, out: &mut Vec<u8>) {
        self.print(&problem.whole, out);
    }

    #[inline]
    fn print_subtree(
        &mut self,
        problem: &Skipping<P>,
        at_most: u64,
        separator: &[u8],
        out: &mut Vec<u8>,
    ) -> Option<u64> {
        match problem.cut() {
            Some(_) => None,
            None => self.print_subtree(&problem.whole, at_most, separator, out),
        }
    }
}
