//! Prints a subtree from the states that it shares with others.
//!
//! The states met so far form an acyclic graph, so walking it again needs no floods. A state with few
//! routes that is met twice also keeps the text of their endings. A route then costs two copies: the
//! start that it shares with the one before, and an ending.

use std::ops::Range;

use backtrail::Printer;
use foldhash::HashMap;

use super::Small;
use super::state::{State, members};
use crate::graph::print::Writer;

/// The most routes in a subtree that is printed at once.
const MOST_ROUTES: u32 = 1024;

/// The most endings whose text a state keeps.
const MOST_ENDINGS: u32 = 32;

/// Past either of these, the printer forgets what it has kept.
const MOST_STATES: usize = 200_000;
const MOST_TEXT: usize = 8 << 20;

/// Prints the routes of a [`Small`] search.
#[derive(Clone, Debug)]
pub struct SmallPrinter {
    writer: Writer,
    /// The node of each state, or `None` if it has too many routes.
    known: HashMap<State, Option<u32>>,
    nodes: Vec<Node>,
    /// A vertex of the graph, and the node that it leads to.
    steps: Vec<(u32, u32)>,
    /// The steps of the nodes that are being made.
    pending: Vec<(u32, u32)>,
    /// Each is a range of `text`.
    endings: Vec<Range<u32>>,
    text: Vec<u8>,
    /// The text of the route so far, and what follows its last vertex.
    line: Vec<u8>,
    close: Vec<u8>,
    /// What parts two vertices.
    between: u8,
}

#[derive(Clone, Debug)]
struct Node {
    routes: u32,
    steps: Range<u32>,
    first_ending: Option<u32>,
    is_closed: bool,
    was_printed: bool,
}

impl SmallPrinter {
    /// It prints what `writer` does.
    pub fn new(writer: Writer) -> Self {
        let (known, nodes, steps, pending, endings, text, line, close) = Default::default();
        Self { writer, known, nodes, steps, pending, endings, text, line, close, between: 0 }
    }

    /// The node of a state, unless it has too many routes.
    fn node(&mut self, small: &Small, state: &State) -> Option<u32> {
        if let Some(&known) = self.known.get(state) {
            return known;
        }
        let (start, mut routes) = (self.pending.len(), u32::from(state.is_closed));
        let fits = members(state.next).all(|member| {
            let Some(next) = self.node(small, &small.sets.step(state, member)) else {
                return false;
            };
            self.pending.push((small.network.original[(state.base + member) as usize], next));
            routes += self.nodes[next as usize].routes;
            routes <= MOST_ROUTES
        });
        let node = fits.then(|| {
            let first = self.steps.len() as u32;
            self.steps.extend_from_slice(&self.pending[start..]);
            let (steps, is_closed) = (first..self.steps.len() as u32, state.is_closed);
            self.nodes.push(Node {
                routes,
                steps,
                first_ending: None,
                is_closed,
                was_printed: false,
            });
            self.nodes.len() as u32 - 1
        });
        self.pending.truncate(start);
        self.known.insert(*state, node);
        node
    }

    /// Prints the routes of a node, each after `line`.
    fn print_node(&mut self, number: u32, out: &mut Vec<u8>) {
        let node = &mut self.nodes[number as usize];
        if node.was_printed && node.first_ending.is_none() && node.routes <= MOST_ENDINGS {
            node.first_ending = Some(self.endings.len() as u32);
            self.keep_endings(number, self.line.len());
        }
        let Node { routes, steps, first_ending, is_closed, .. } =
            self.nodes[number as usize].clone();
        if let Some(first) = first_ending {
            for ending in &self.endings[first as usize..][..routes as usize] {
                out.extend_from_slice(&self.line);
                out.extend_from_slice(&self.text[ending.start as usize..ending.end as usize]);
            }
            return;
        }
        self.nodes[number as usize].was_printed = true;
        if is_closed {
            out.extend_from_slice(&self.line);
            out.extend_from_slice(&self.close);
        }
        self.for_each_step(steps, |printer, next| printer.print_node(next, out));
    }

    /// Keeps the text of a node's routes, from byte `start` on.
    fn keep_endings(&mut self, number: u32, start: usize) {
        let Node { steps, is_closed, .. } = self.nodes[number as usize].clone();
        if is_closed {
            let first = self.text.len() as u32;
            self.text.extend_from_slice(&self.line[start..]);
            self.text.extend_from_slice(&self.close);
            self.endings.push(first..self.text.len() as u32);
        }
        self.for_each_step(steps, |printer, next| printer.keep_endings(next, start));
    }

    #[inline]
    fn for_each_step(&mut self, steps: Range<u32>, mut visit: impl FnMut(&mut Self, u32)) {
        let len = self.line.len();
        for step in steps {
            let (vertex, next) = self.steps[step as usize];
            self.line.push(self.between);
            self.writer.append(vertex, &mut self.line);
            self.line.pop();
            visit(self, next);
            self.line.truncate(len);
        }
    }
}

impl Printer<Small> for SmallPrinter {
    fn print(&mut self, small: &Small, out: &mut Vec<u8>) {
        self.writer.write(small.as_ref(), out);
    }

    fn print_subtree(
        &mut self,
        small: &Small,
        at_most: u64,
        separator: &[u8],
        out: &mut Vec<u8>,
    ) -> Option<u64> {
        let state = small.states.last().filter(|state| state.next != 0)?;
        let (open, close) = self.writer.brackets()?;
        if self.known.len() > MOST_STATES || self.text.len() > MOST_TEXT {
            *self = Self::new(self.writer.clone());
        }
        let node = self.node(small, state)?;
        let routes = u64::from(self.nodes[node as usize].routes);
        if routes > at_most {
            return None;
        }
        let vertices = small.as_ref();
        let (start, last) = vertices.split_at(vertices.len() - usize::from(small.network.is_path));
        self.line.clear();
        self.line.extend_from_slice(separator);
        self.line.extend(open.bytes());
        start.iter().for_each(|&vertex| self.writer.append(vertex, &mut self.line));
        self.between = self.line.pop()?;
        self.close.clear();
        self.close.push(self.between);
        last.iter().for_each(|&vertex| self.writer.append(vertex, &mut self.close));
        self.close.pop();
        self.close.extend(close.bytes());
        self.print_node(node, out);
        Some(routes)
    }
}
