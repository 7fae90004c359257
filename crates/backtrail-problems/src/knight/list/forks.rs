//! Ordered sets of endings, as trees that share their branches.

/// The most squares in a stem.
pub(super) const STEM: usize = 8;

/// Some sequences of squares, all of one length and in order: a stem with which they all begin,
/// and then a fork between the earlier and the later ones.
#[derive(Clone, Copy, Default)]
pub(super) struct Tree {
    /// A square in each byte, from the lowest.
    stem: u64,
    stem_length: u8,
    /// The number of sequences. It saturates.
    pub count: u16,
    /// Where the branches are, unless the sequences end with the stem.
    fork: u32,
}

/// The two branches of each fork. The second may be empty.
#[derive(Default)]
pub(super) struct Forks(Vec<[Tree; 2]>);

impl Tree {
    pub const EMPTY: Self = Self { stem: 0, stem_length: 0, count: 0, fork: 0 };

    /// The one sequence of no squares.
    pub const DONE: Self = Self { count: 1, ..Self::EMPTY };
}

impl Forks {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The sequences of `first`, and then those of `second`.
    #[inline]
    pub fn join(&mut self, first: Tree, second: Tree) -> Tree {
        let (count, fork) = (first.count.saturating_add(second.count), self.0.len() as u32);
        self.0.push([first, second]);
        Tree { count, fork, ..Tree::EMPTY }
    }

    /// The sequences of `tree`, each with `square` before it.
    #[inline]
    pub fn prepend(&mut self, square: u32, mut tree: Tree) -> Tree {
        if usize::from(tree.stem_length) == STEM {
            tree = self.join(tree, Tree::EMPTY);
        }
        let stem = tree.stem << 8 | u64::from(square);
        Tree { stem, stem_length: tree.stem_length + 1, ..tree }
    }

    /// Walks a tree whose sequences fill the places from `from` up to `length`. It gives `write`
    /// each stem with its place, padded, and says whether that completes a sequence.
    pub fn spell(
        &self,
        tree: &Tree,
        mut from: usize,
        length: usize,
        write: &mut impl FnMut(usize, [u8; STEM], bool),
    ) {
        let mut tree = tree;
        while tree.count > 0 {
            let end = from + usize::from(tree.stem_length);
            write(from, tree.stem.to_le_bytes(), end == length);
            if end == length {
                return;
            }
            let [first, second] = &self.0[tree.fork as usize];
            self.spell(first, end, length, write);
            (tree, from) = (second, end);
        }
    }
}
