//! Writing all the lines of a small subtree with two copies a line.
//!
//! Each line is the same prefix, some of the remaining items, and the same ending. Cut in half, the
//! lines have few different halves: the 720 orders of six items have 120 first halves and 120
//! second ones. Those have fewer halves again. So a plan lists the *pieces* of text to build, each
//! by joining two earlier ones, and then the two pieces that make each line. It depends only on the
//! subtree's shape, and serves for items of any width.
//!
//! A piece is always copied as a block of fixed size, which takes one or two instructions. The
//! excess is overwritten by whatever comes next.

use std::collections::HashMap;

use super::shape::Shape;

/// The numbers of two pieces, to be written one after the other.
type Join = [u16; 2];

/// How to build the lines of one shape from its *words*, which are the first pieces: each remaining
/// item, the prefix, and the ending.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pieces: Vec<Join>,
    lines: Vec<Join>,
    /// The most items in any piece.
    widest: usize,
}

/// Room to build pieces in, kept to save allocating it.
#[derive(Clone, Debug, Default)]
pub(super) struct Workspace {
    blocks: Vec<u8>,
    lengths: Vec<usize>,
}

/// Numbers the pieces of a plan, so that each is built once.
struct Planner {
    words: u16,
    pieces: Vec<Join>,
    numbers: HashMap<Join, u16>,
}

impl Planner {
    fn halves(&mut self, words: &[u8]) -> Join {
        let (first, second) = words.split_at(words.len() / 2);
        [self.piece(first), self.piece(second)]
    }

    fn piece(&mut self, words: &[u8]) -> u16 {
        if let [word] = *words {
            return word.into();
        }
        let join = self.halves(words);
        *self.numbers.entry(join).or_insert_with(|| {
            let built = u16::try_from(self.pieces.len()).expect("a shape is small");
            self.pieces.push(join);
            self.words + built
        })
    }
}

impl Plan {
    pub fn new(shape: &Shape) -> Self {
        let (prefix, ending) = (shape.items() as u8, shape.items() as u8 + 1);
        let words = u16::from(ending) + 1;
        let mut planner = Planner { words, pieces: Vec::new(), numbers: HashMap::new() };
        let (mut lines, mut widest) = (Vec::new(), 0);
        shape.for_each_solution(|items| {
            lines.push(planner.halves(&[&[prefix], items, &[ending]].concat()));
            widest = widest.max(items.len().div_ceil(2));
        });
        Self { pieces: planner.pieces, lines, widest }
    }

    pub fn lines(&self) -> usize {
        self.lines.len()
    }

    /// A bound on the length of a piece, which is at least half that of a line.
    pub fn longest_piece(&self, words: &Words) -> usize {
        let mut lengths = words.iter().map(<[u8]>::len).rev();
        let frame = lengths.by_ref().take(2).max().unwrap_or(0);
        (frame + self.widest * lengths.max().unwrap_or(0)).max(1)
    }

    /// Appends the lines.
    pub fn write(&self, words: &Words, workspace: &mut Workspace, out: &mut Vec<u8>) {
        // Each arm is compiled for its own size of block.
        match self.longest_piece(words) {
            ..=16 => self.write_in_blocks(16, words, workspace, out),
            17..=32 => self.write_in_blocks(32, words, workspace, out),
            33..=64 => self.write_in_blocks(64, words, workspace, out),
            longest => self.write_in_blocks(longest, words, workspace, out),
        }
    }

    #[inline(always)]
    fn write_in_blocks(
        &self,
        block: usize,
        words: &Words,
        Workspace { blocks, lengths }: &mut Workspace,
        out: &mut Vec<u8>,
    ) {
        let count = words.ends.len() + self.pieces.len();
        // The last piece needs room for its excess too.
        blocks.resize(blocks.len().max((count + 1) * block), 0);
        lengths.resize(count, 0);
        let (blocks, lengths) = (&mut blocks[..], &mut lengths[..]);
        for (number, word) in words.iter().enumerate() {
            blocks[number * block..][..word.len()].copy_from_slice(word);
            lengths[number] = word.len();
        }
        for (number, &join) in (words.ends.len()..).zip(&self.pieces) {
            let (built, room) = blocks.split_at_mut(number * block);
            lengths[number] = write_join(join, block, built, lengths, room);
        }
        let start = out.len();
        let length = |line: &Join| lengths[usize::from(line[0])] + lengths[usize::from(line[1])];
        let total: usize = self.lines.iter().map(length).sum();
        out.resize(start + total + 2 * block, 0);
        let mut room = &mut out[start..];
        for &line in &self.lines {
            let written = write_join(line, block, blocks, lengths, room);
            room = &mut room[written..];
        }
        out.truncate(start + total);
    }
}

/// Writes two pieces at the start of `room`, and returns their length.
#[inline(always)]
fn write_join(
    join: Join,
    block: usize,
    blocks: &[u8],
    lengths: &[usize],
    room: &mut [u8],
) -> usize {
    let [first, second] = join.map(usize::from);
    let middle = lengths[first];
    room[..block].copy_from_slice(&blocks[first * block..][..block]);
    room[middle..][..block].copy_from_slice(&blocks[second * block..][..block]);
    middle + lengths[second]
}

/// The text of each word of a plan.
#[derive(Clone, Debug, Default)]
pub(super) struct Words {
    text: Vec<u8>,
    ends: Vec<usize>,
}

impl Words {
    pub fn clear(&mut self) {
        self.text.clear();
        self.ends.clear();
    }

    /// Adds the word that `write` appends.
    pub fn push(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        write(&mut self.text);
        self.ends.push(self.text.len());
    }

    fn iter(&self) -> impl DoubleEndedIterator<Item = &[u8]> {
        let start = |word: usize| word.checked_sub(1).map_or(0, |before| self.ends[before]);
        (0..self.ends.len()).map(move |word| &self.text[start(word)..self.ends[word]])
    }
}
