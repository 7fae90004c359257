//! The listing's kernel, for boards of up to 64 squares.
//!
//! How a tour can end, and the order of those endings, depends only on where the knight is and on
//! which squares are left. Many paths come to the same position, so its endings are worked out
//! once, as a tree that later positions link to. Listing them meets no dead ends.

use std::sync::Arc;
use std::{fmt, mem};

use backtrail::Bits;
use smallvec::SmallVec;

use super::Listing;
use super::bitboard::{Bitboard, Position, set_of};
use super::board::Board;
use super::memo::Memo;
use super::trie::{PREFIX, Tree, Trie};

/// With more squares left, one call could take too long.
const MOST_SQUARES_LEFT: usize = 29;

/// More would take too long to print.
const MOST_TOURS: u64 = 2048;

/// The memo holds two to this power of positions, in under 5 MB.
const MEMO_BITS: usize = 17;

/// Past this many nodes in the trie, which take 8 MB, everything is forgotten.
const MOST_NODES: usize = 1 << 18;

/// A cache of the ways to finish tours. It is built when first needed, and a clone starts empty.
#[derive(Default)]
pub(in crate::knight) struct Endings(Option<Box<Cache>>);

struct Cache {
    board: Arc<Board>,
    bitboard: Bitboard,
    /// The first two squares of the latest path, which settle where a tour may end.
    opening: Option<[u16; 2]>,
    ends: u64,
    memo: Memo,
    trie: Trie,
}

/// The endings of one path.
#[derive(Clone, Copy)]
pub(in crate::knight) struct Found<'a> {
    trie: &'a Trie,
    endings: Tree,
    /// The squares in the path, and in a whole tour.
    from: usize,
    length: usize,
}

impl Endings {
    /// The endings of the listing's path, unless they are not for this kernel or number more than
    /// `at_most`.
    pub fn find(&mut self, listing: &Listing, at_most: u64) -> Option<Found<'_>> {
        let (board, path) = (&listing.board, &listing.path);
        let squares_left = board.size() - path.len();
        if board.size() > Bitboard::MAX_SQUARES || squares_left > MOST_SQUARES_LEFT {
            return None;
        }
        let (opening, head) = (*path.first_chunk()?, *path.last()?);
        self.0.take_if(|cache| !Arc::ptr_eq(&cache.board, board));
        let cache = self.0.get_or_insert_with(|| Box::new(Cache::new(board)));
        if cache.opening.replace(opening) != Some(opening) {
            let ends = set_of(board.numbers().filter(|&square| listing.may_end_on(square)));
            if mem::replace(&mut cache.ends, ends) != ends {
                cache.forget();
            }
        }
        if cache.trie.len() > MOST_NODES {
            cache.forget();
        }
        let unvisited = u64::MAX >> (64 - board.size()) & !set_of(path.iter().copied());
        let endings = cache.explore(cache.bitboard.position(head.into(), unvisited));
        let found = Found { trie: &cache.trie, endings, from: path.len(), length: board.size() };
        (found.count() <= at_most.min(MOST_TOURS)).then_some(found)
    }
}

impl Cache {
    fn new(board: &Arc<Board>) -> Self {
        Self {
            board: Arc::clone(board),
            bitboard: Bitboard::new(board),
            opening: None,
            ends: 0,
            memo: Memo::new(MEMO_BITS.min(board.size() / 2)),
            trie: Trie::default(),
        }
    }

    fn forget(&mut self) {
        self.memo.clear();
        self.trie.clear();
    }

    /// The endings from a position. Forced moves are quicker to make again than to look up.
    #[inline]
    fn explore(&mut self, mut position: Position) -> Tree {
        let (mut forced, mut length) = ([0; MOST_SQUARES_LEFT], 0);
        let endings = loop {
            let squares = self.bitboard.next_squares(&position, self.ends);
            if !squares.is_power_of_two() {
                break match squares {
                    0 if position.unvisited == 0 => Tree::DONE,
                    0 => return Tree::EMPTY,
                    _ => self.recall(&position, squares),
                };
            }
            position = self.bitboard.after(&position, squares.trailing_zeros());
            forced[length] = position.head as u8;
            length += 1;
        };
        if endings.count == 0 {
            return endings;
        }
        forced[..length]
            .iter()
            .rfold(endings, |rest, &square| self.trie.prepend(square.into(), rest))
    }

    #[inline]
    fn recall(&mut self, position: &Position, squares: u64) -> Tree {
        if self.bitboard.is_overloaded(position, self.ends) {
            return Tree::EMPTY;
        }
        self.memo.get(position).unwrap_or_else(|| {
            let endings = self.branch(position, squares);
            self.memo.insert(position, endings);
            endings
        })
    }

    /// Puts the endings by each of `squares` in the order of [`Listing`]'s choices.
    #[inline(never)]
    fn branch(&mut self, position: &Position, squares: u64) -> Tree {
        let mut live = SmallVec::<[_; 8]>::new();
        for square in Bits(squares) {
            let rest = self.explore(self.bitboard.after(position, square));
            if rest.count > 0 {
                let rank = (position.exits(square), self.board.rank(square as u16));
                live.push((rank, self.trie.prepend(square, rest)));
            }
        }
        live.sort_unstable_by_key(|&(rank, _)| rank);
        let trees = live.iter().rev().map(|&(_, tree)| tree);
        trees.reduce(|later, tree| self.trie.join(tree, later)).unwrap_or(Tree::EMPTY)
    }
}

impl Found<'_> {
    pub fn count(&self) -> u64 {
        self.endings.count.into()
    }

    /// Writes each ending in turn after the `path` of `owner`, and calls `visit`.
    pub fn for_each<T>(
        self,
        owner: &mut T,
        path: impl Fn(&mut T) -> &mut Vec<u16>,
        mut visit: impl FnMut(&T),
    ) {
        let mut write = |from: usize, prefix: [u8; PREFIX], is_whole: bool| {
            let path = path(owner);
            path.truncate(from);
            path.extend(prefix.map(u16::from));
            if is_whole {
                path.truncate(self.length);
                visit(owner);
            }
        };
        self.trie.for_each(&self.endings, self.from, self.length, &mut write);
        path(owner).truncate(self.from);
    }
}

impl Clone for Endings {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for Endings {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Endings").finish_non_exhaustive()
    }
}
