//! Writing arrangements of text items, as lines or as JSON.

use std::collections::HashMap;

use backtrail::Printer;

use super::plan::{Plan, Text};
use super::shape::Shape;
use super::{Arrangement, Skipping};

/// The most plans that a printer keeps, each of a few kilobytes.
const MOST_PLANS: usize = 2048;

/// Writes any [`Arrangement`] of text items, with or without a [`skip`](Arrangement::skip).
///
/// ```
/// use backtrail::{Printer, Problem};
/// use backtrail_problems::arrangements::{ItemPrinter, Permutations};
///
/// let mut problem = Permutations::new(["to", "\"be\""]);
/// problem.make(1);
/// problem.make(1);
///
/// let mut out = Vec::new();
/// ItemPrinter::text("-").print(&problem, &mut out);
/// ItemPrinter::json().print(&problem, &mut out);
/// assert_eq!(out, b"\"be\"-to\n[\"\\\"be\\\"\",\"to\"]");
/// ```
#[derive(Clone, Debug)]
pub struct ItemPrinter {
    format: Format,
    plans: HashMap<Shape, Option<Plan>>,
    text: Text,
}

#[derive(Clone, Debug)]
enum Format {
    Text { separator: String },
    Json { end: &'static str },
}

impl Format {
    /// Appends all of a solution that starts with `items`, up to the end of the last of them.
    #[inline]
    fn start(&self, items: &[impl AsRef<str>], out: &mut Vec<u8>) {
        if let Self::Json { .. } = self {
            out.push(b'[');
        }
        if let [first, later @ ..] = items {
            self.item(first.as_ref(), out);
            later.iter().for_each(|item| self.later_item(item.as_ref(), out));
        }
    }

    #[inline]
    fn later_item(&self, item: &str, out: &mut Vec<u8>) {
        match self {
            Self::Text { separator } => append(separator, out),
            Self::Json { .. } => out.push(b','),
        }
        self.item(item, out);
    }

    #[inline]
    fn item(&self, item: &str, out: &mut Vec<u8>) {
        match self {
            Self::Text { .. } => append(item, out),
            Self::Json { .. } => serde_json::to_writer(out, item).expect("a Vec takes any string"),
        }
    }

    #[inline]
    fn end(&self, out: &mut Vec<u8>) {
        match self {
            Self::Text { .. } => out.push(b'\n'),
            Self::Json { end } => append(end, out),
        }
    }
}

/// One byte is a common length, and too short to be worth a call to `memcpy`.
#[inline]
fn append(text: &str, out: &mut Vec<u8>) {
    match text.as_bytes() {
        &[byte] => out.push(byte),
        bytes => out.extend_from_slice(bytes),
    }
}

impl ItemPrinter {
    /// Writes a solution as its items, with `separator` between them, and a newline.
    pub fn text(separator: &str) -> Self {
        Self::new(Format::Text { separator: separator.to_owned() })
    }

    /// Writes a solution as a JSON array of strings, with no newline.
    pub fn json() -> Self {
        Self::new(Format::Json { end: "]" })
    }

    /// Writes a solution as a JSON array of strings, and a newline.
    pub fn json_lines() -> Self {
        Self::new(Format::Json { end: "]\n" })
    }

    fn new(format: Format) -> Self {
        Self { format, plans: HashMap::new(), text: Text::default() }
    }

    fn print_shape<T: AsRef<str>>(
        &mut self,
        chosen: &[T],
        (shape, rest): (Shape, Vec<&T>),
        separator: &[u8],
        out: &mut Vec<u8>,
    ) -> Option<u64> {
        let Self { format, plans, text } = self;
        if plans.len() == MOST_PLANS {
            plans.clear();
        }
        let plan = plans.entry(shape).or_insert_with_key(Plan::new).as_ref()?;

        text.items.clear();
        text.item_lengths.clear();
        for item in rest {
            let start = text.items.len();
            format.later_item(item.as_ref(), &mut text.items);
            text.item_lengths.push(text.items.len() - start);
        }
        text.joint.clear();
        format.end(&mut text.joint);
        text.ending_length = text.joint.len();
        text.joint.extend_from_slice(separator);
        format.start(chosen, &mut text.joint);
        plan.write(text, out)
    }
}

impl<P: Arrangement<Item: AsRef<str>>> Printer<P> for ItemPrinter {
    #[inline]
    fn print(&mut self, problem: &P, out: &mut Vec<u8>) {
        self.format.start(problem.current(), out);
        self.format.end(out);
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

impl<P: Arrangement<Item: AsRef<str>>> Printer<Skipping<P>> for ItemPrinter {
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
