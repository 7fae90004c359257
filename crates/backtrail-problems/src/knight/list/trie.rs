//! Ordered sets of endings, as trees that share their branches.

/// The most squares in a prefix.
pub(super) const PREFIX: usize = 8;

/// Some sequences of squares, all of one length and in order: a prefix with which they all begin,
/// and then a node that parts the earlier and the later ones.
#[derive(Clone, Copy, Default)]
pub(super) struct Tree {
    /// A square in each byte, from the lowest.
    prefix: u64,
    prefix_length: u8,
    /// The number of sequences. It saturates.
    pub count: u16,
    /// Where the branches are, unless the sequences end with the prefix.
    node: u32,
}

/// The two branches of each node. The second may be empty.
#[derive(Default)]
pub(super) struct Trie(Vec<[Tree; 2]>);

impl Tree {
    pub const EMPTY: Self = Self { prefix: 0, prefix_length: 0, count: 0, node: 0 };

    /// The one sequence of no squares.
    pub const DONE: Self = Self { count: 1, ..Self::EMPTY };
}

impl Trie {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The sequences of `first`, and then those of `second`.
    #[inline]
    pub fn join(&mut self, first: Tree, second: Tree) -> Tree {
        let (count, node) = (first.count.saturating_add(second.count), self.0.len() as u32);
        self.0.push([first, second]);
        Tree { count, node, ..Tree::EMPTY }
    }

    /// The sequences of `tree`, each with `square` before it.
    #[inline]
    pub fn prepend(&mut self, square: u32, mut tree: Tree) -> Tree {
        if usize::from(tree.prefix_length) == PREFIX {
            tree = self.join(tree, Tree::EMPTY);
        }
        let prefix = tree.prefix << 8 | u64::from(square);
        Tree { prefix, prefix_length: tree.prefix_length + 1, ..tree }
    }

    /// Walks a tree whose sequences fill the places from `from` up to `length`. It gives `write`
    /// each prefix with its place, padded, and says whether that completes a sequence.
    pub fn for_each(
        &self,
        tree: &Tree,
        mut from: usize,
        length: usize,
        write: &mut impl FnMut(usize, [u8; PREFIX], bool),
    ) {
        let mut tree = tree;
        while tree.count > 0 {
            let end = from + usize::from(tree.prefix_length);
            write(from, tree.prefix.to_le_bytes(), end == length);
            if end == length {
                return;
            }
            let [first, second] = &self.0[tree.node as usize];
            self.for_each(first, end, length, write);
            (tree, from) = (second, end);
        }
    }
}
