//! Printing the cliques of a small subtree as the kernel builds them.

use backtrail::Printer;

use super::Maximal;
use super::small::Sink;
use crate::graph::print::Writer;

/// Prints what a [`Writer`] does, a subtree at a time where it can.
#[derive(Clone, Debug)]
pub struct MaximalPrinter {
    writer: Writer,
    /// The text of the clique that is being built, with a separator after each vertex.
    line: Vec<u8>,
}

impl MaximalPrinter {
    /// `writer` must be one for cliques.
    pub fn new(writer: Writer) -> Self {
        Self { writer, line: Vec::new() }
    }
}

impl Printer<Maximal> for MaximalPrinter {
    fn print(&mut self, problem: &Maximal, out: &mut Vec<u8>) {
        self.writer.write(problem.clique(), out);
    }

    fn print_subtree(
        &mut self,
        problem: &Maximal,
        at_most: u64,
        separator: &[u8],
        out: &mut Vec<u8>,
    ) -> Option<u64> {
        let Self { writer, line } = self;
        let (open, close) = writer.brackets()?;
        if problem.clique().len() == 1 {
            let (batch, [candidates, _]) = problem.graph.batch(problem.neighbourhood.vertex);
            writer.prefetch(problem.graph.originals[batch].iter().copied());
            writer.prefetch(candidates.iter().map(|&it| problem.graph.originals[it as usize]));
        }
        let small = problem.small(at_most)?;
        line.clear();
        line.extend(separator.iter().chain(open.as_bytes()));
        problem.clique().iter().for_each(|&vertex| writer.append(vertex, line));
        let (len, close) = (line.len(), close.as_bytes());
        Some(small.walk(&mut Lines { writer, originals: &small.originals, line, close, out }, len))
    }
}

struct Lines<'a> {
    writer: &'a Writer,
    originals: &'a [u32; 64],
    line: &'a mut Vec<u8>,
    close: &'a [u8],
    out: &'a mut Vec<u8>,
}

impl Sink for Lines<'_> {
    /// The length of its text.
    type Clique = usize;

    #[inline(always)]
    fn extend(&mut self, len: usize, candidate: usize) -> usize {
        self.line.truncate(len);
        self.writer.append(self.originals[candidate], self.line);
        self.line.len()
    }

    #[inline(always)]
    fn report(&mut self, len: usize) {
        self.out.extend_from_slice(&self.line[..len - 1]);
        self.close.iter().for_each(|&byte| self.out.push(byte));
    }
}
