//! What a user implements.

use crate::{Count, ExactRank, Label, Picture, Watch};

/// A search tree, given as the steps of the textbook algorithm:
///
/// ```text
/// search(state):
///     if state is a solution: report it
///     for choice in choices:
///         if choice is valid:
///             make choice
///             search(state)
///             undo choice
/// ```
///
/// The root may be a solution, and a solution may have children: [`choices`](Self::choices) is
/// called on solutions too, and must be empty where the tree ends.
///
/// # The contract
///
/// Threads and checkpoints return to a node by replaying its *path*, the index of each choice that
/// led there. So every answer that these methods give, **the order of the choices included**, must
/// depend on the path alone, and not on what was made and undone before. A search that replays
/// paths compares the choices as it goes, and fails if `undo` has changed their order.
/// [`check`](crate::check) tests more.
pub trait Problem {
    /// One step down the tree. It is cloned at every node, so keep it small.
    type Choice: Clone + PartialEq;

    /// The choices at a node. They cannot borrow the state, which changes while they are tried:
    /// use a range, [`Bits`](crate::Bits) or a `Vec`.
    type Choices: IntoIterator<Item = Self::Choice>;

    /// What a caller keeps of a solution.
    type Solution;

    /// Lists the choices to try from the current state, in order.
    fn choices(&self) -> Self::Choices;

    /// Whether `choice` may be made now. By default every listed choice may.
    #[inline]
    fn is_valid(&self, choice: Self::Choice) -> bool {
        let _ = choice;
        true
    }

    /// Applies a valid choice.
    fn make(&mut self, choice: Self::Choice);

    /// [`make`](Self::make), for a choice that may take long. If told to stop, it returns false and
    /// leaves the state as it was.
    #[inline(always)]
    fn try_make(&mut self, choice: Self::Choice, watch: &Watch<'_>) -> bool {
        let _ = watch;
        self.make(choice);
        true
    }

    /// Takes back `choice`, which is the last one made.
    fn undo(&mut self, choice: Self::Choice);

    /// Whether the current state is a solution.
    fn is_solution(&self) -> bool;

    /// Copies the solution out of a state that is one.
    fn solution(&self) -> Self::Solution;

    /// What a trace calls `choice`, which is about to be tried. By default it shows the `Debug` form.
    fn label(&self, choice: Self::Choice) -> Option<Label> {
        let _ = choice;
        None
    }

    /// The current state as a board, for traces and SVG. A trace pads it to the largest.
    fn picture(&self) -> Option<Picture> {
        None
    }

    /// A kernel for counting: the number of solutions at and below this node, or `None` to have
    /// the engine walk on. The state must be left as it was found.
    ///
    /// A kernel cannot pause. One that may run longer than a few microseconds first declines the
    /// subtrees that it does not want, then asks [`Watch::should_stop`] before it starts and every
    /// few milliseconds, and returns `None` when told to stop.
    #[inline]
    fn count_subtree(&mut self, watch: &Watch<'_>) -> Option<Count> {
        let _ = watch;
        None
    }

    /// Words that are the same at two nodes only if both have the same number of solutions at and
    /// below them. A count then walks one of the two, and looks up the other in a cache whose size
    /// [`Search::memory`](crate::Search::memory) caps. Any node may have no key, and the engine
    /// stops asking at depths where looking up costs more than it saves.
    ///
    /// Put in the key all that the rest of the search depends on, usually the depth too, and nothing
    /// else. Whole keys are compared. One of more than 65,535 words is ignored.
    #[inline]
    fn key(&self) -> Option<impl AsRef<[u64]>> {
        None::<NoKey>
    }

    /// A kernel for listing: calls `visit` on each solution at and below this node, in order, and
    /// returns their number. The state must be left as it was found.
    ///
    /// It returns `None`, having visited nothing, where there could be more than `at_most`
    /// solutions. Keep the subtrees small, as nothing can interrupt them.
    #[inline]
    fn visit_subtree(&mut self, at_most: u64, visit: impl FnMut(&Self)) -> Option<u64> {
        let _ = (at_most, visit);
        None
    }

    /// A kernel for language bindings: whether it can prove that no solution at or below this node
    /// costs less than `to_beat`, or that there is none at all where that gives `None`. It follows
    /// the rules of [`count_subtree`](Self::count_subtree).
    #[doc(hidden)]
    #[inline(always)]
    fn is_dead_end(
        &mut self,
        to_beat: impl FnOnce() -> Option<ExactRank>,
        watch: &Watch<'_>,
    ) -> bool {
        let _ = (to_beat, watch);
        false
    }

    /// The nodes that such a binding's kernels have walked since the last call, for the statistics.
    #[doc(hidden)]
    fn take_kernel_nodes(&mut self) -> u64 {
        0
    }

    /// How many times the tree holds each thing that is being counted, such as 2 for cycles that
    /// are found in both directions. A count is the number of solutions divided by this, and fails if
    /// that leaves a remainder.
    fn copies(&self) -> u64 {
        1
    }

    /// The depth whose subtrees are dealt out to shards. By default the engine finds a level that
    /// is wide enough; name one where a deeper cut would take the work away from a kernel.
    fn shard_depth(&self) -> Option<usize> {
        None
    }
}

/// The key of a problem that has none. An `Option` of it takes no room, which is how to tell.
enum NoKey {}

impl AsRef<[u64]> for NoKey {
    fn as_ref(&self) -> &[u64] {
        match *self {}
    }
}
