//! Turning solutions into bytes, on the threads that find them.

/// Writes solutions for [`Search::write`](crate::Search::write). Any
/// `FnMut(&P, &mut Vec<u8>)` is one.
pub trait Printer<P> {
    /// Appends the solution that `problem` is at.
    fn print(&mut self, problem: &P, out: &mut Vec<u8>);

    /// A kernel: appends every solution at and below this node, in order and each one after
    /// `separator`, and returns their number.
    ///
    /// It returns `None`, having written nothing, where there could be more than `at_most`
    /// solutions. Keep the subtrees to some tens of kilobytes, as nothing can interrupt them.
    #[inline]
    fn print_subtree(
        &mut self,
        problem: &P,
        at_most: u64,
        separator: &[u8],
        out: &mut Vec<u8>,
    ) -> Option<u64> {
        let _ = (problem, at_most, separator, out);
        None
    }
}

impl<P, F: FnMut(&P, &mut Vec<u8>)> Printer<P> for F {
    #[inline]
    fn print(&mut self, problem: &P, out: &mut Vec<u8>) {
        self(problem, out);
    }
}
