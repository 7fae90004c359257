//! Writing all the lines of a small subtree with three copies a line.
//!
//! Each line is the same prefix, some of the remaining items, and the same ending. Cut in half,
//! those runs of items have few different halves: the 720 orders of six items have 120. The halves
//! have fewer halves again. So a plan lists the *pieces* of text to build, each by joining two
//! earlier ones, and then the two pieces in each line. It depends only on the subtree's shape, and
//! serves for items of any width.
//!
//! A piece is always copied as a block of fixed size, which takes one or two instructions. The
//! excess is overwritten by whatever comes next.

use std::collections::HashMap;

use super::shape::Shape;

/// A bound on the bytes that are written without a pause.
const MOST_BYTES: usize = 128 << 10;

/// The numbers of two pieces, to be written one after the other. Piece 0 is empty, and the
/// remaining items come next.
type Join = [u8; 2];

/// A table with an entry for every byte is indexed without a check.
const MOST_PIECES: usize = 256;

/// Room for three blocks at offsets given by bytes, so that no copy into it is checked.
const WINDOW: usize = 3 * 256;

/// How to build the lines of one shape.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pieces: Vec<Join>,
    lines: Vec<Join>,
    /// How often each remaining item is written.
    uses: Vec<usize>,
    /// The most items in any piece.
    widest: usize,
}

/// The text to fill a plan with, and room to work in. It is kept to save allocating it.
#[derive(Clone, Debug, Default)]
pub(super) struct Text {
    /// The remaining items end to end, each with what comes before it in a line.
    pub items: Vec<u8>,
    pub item_lengths: Vec<usize>,
    /// What lies between two lines' pieces: the ending, then the next prefix.
    pub joint: Vec<u8>,
    pub ending_length: usize,
    blocks: Vec<u8>,
}

/// Numbers the pieces of a plan, so that each is built once.
struct Planner {
    items: usize,
    pieces: Vec<Join>,
    numbers: HashMap<Join, u8>,
}

impl Planner {
    fn halves(&mut self, items: &[u8]) -> Option<Join> {
        let (first, second) = items.split_at(items.len() / 2);
        Some([self.piece(first)?, self.piece(second)?])
    }

    fn piece(&mut self, items: &[u8]) -> Option<u8> {
        if items.len() < 2 {
            return Some(items.first().map_or(0, |item| item + 1));
        }
        let join = self.halves(items)?;
        if !self.numbers.contains_key(&join) {
            self.pieces.push(join);
            self.numbers.insert(join, u8::try_from(self.items + self.pieces.len()).ok()?);
        }
        Some(self.numbers[&join])
    }
}

impl Plan {
    /// The plan for `shape`, unless it needs too many pieces.
    pub fn new(shape: &Shape) -> Option<Self> {
        let items = shape.items();
        let mut planner = Planner { items, pieces: Vec::new(), numbers: HashMap::new() };
        let (mut lines, mut uses, mut widest) = (Vec::new(), vec![0; items], 1);
        shape.try_each_solution(|items| {
            lines.push(planner.halves(items)?);
            items.iter().for_each(|&item| uses[usize::from(item)] += 1);
            widest = widest.max(items.len().div_ceil(2));
            Some(())
        })?;
        Some(Self { pieces: planner.pieces, lines, uses, widest })
    }

    /// Appends the lines and returns their number, unless they are too long.
    pub fn write(&self, text: &mut Text, out: &mut Vec<u8>) -> Option<u64> {
        let of_items = self.uses.iter().zip(&text.item_lengths).map(|(uses, each)| uses * each);
        let total = of_items.sum::<usize>() + self.lines.len() * text.joint.len();
        if total > MOST_BYTES {
            return None;
        }
        let longest_piece = self.widest * text.item_lengths.iter().max()?;
        match (longest_piece, text.joint.len()) {
            (..=8, ..=16) => self.write_in_blocks::<8, 16>(text, total, out),
            (..=16, ..=32) => self.write_in_blocks::<16, 32>(text, total, out),
            (..=32, ..=32) => self.write_in_blocks::<32, 32>(text, total, out),
            (..=32, _) => self.write_in_blocks::<32, 64>(text, total, out),
            (..=128, _) => self.write_in_blocks::<128, 128>(text, total, out),
            _ => return None,
        }
        Some(self.lines.len() as u64)
    }

    /// Copies each piece as `BLOCK` bytes, and the joint as `JOINT` bytes and any overhang.
    #[inline(never)]
    fn write_in_blocks<const BLOCK: usize, const JOINT: usize>(
        &self,
        text: &mut Text,
        total: usize,
        out: &mut Vec<u8>,
    ) {
        let lengths = self.build_pieces::<BLOCK>(text);
        let (blocks, joint) = (table::<BLOCK>(&text.blocks), &text.joint[..]);
        let (start, overhang) = joint.split_at(joint.len().min(JOINT));
        let mut joint_block = [0; JOINT];
        joint_block[..start.len()].copy_from_slice(start);

        let end = out.len() + total;
        out.extend_from_slice(&joint[text.ending_length..]);
        let mut at = out.len();
        out.resize(at + total + WINDOW, 0);
        let room = &mut out[..];
        for line in &self.lines {
            let [first, second] = line.map(usize::from);
            let middle = usize::from(lengths[first]);
            let length = middle + usize::from(lengths[second]);
            let window = &mut room[at..at + WINDOW];
            window[..BLOCK].copy_from_slice(&blocks[first]);
            window[middle..middle + BLOCK].copy_from_slice(&blocks[second]);
            window[length..length + JOINT].copy_from_slice(&joint_block);
            if !overhang.is_empty() {
                room[at + length + JOINT..][..overhang.len()].copy_from_slice(overhang);
            }
            at += length + joint.len();
        }
        out.truncate(end);
    }

    /// Puts each piece at the start of its block, and returns their lengths.
    #[inline(always)]
    fn build_pieces<const BLOCK: usize>(&self, text: &mut Text) -> [u8; MOST_PIECES] {
        let size = MOST_PIECES * BLOCK + WINDOW;
        text.blocks.resize(text.blocks.len().max(size), 0);
        let (blocks, mut lengths) = (&mut text.blocks[..size], [0; MOST_PIECES]);
        let mut start = 0;
        for (number, &length) in (1..).zip(&text.item_lengths) {
            blocks[number * BLOCK..][..length].copy_from_slice(&text.items[start..][..length]);
            lengths[number] = length as u8;
            start += length;
        }
        for (number, join) in (1 + text.item_lengths.len()..MOST_PIECES).zip(&self.pieces) {
            let [first, second] = join.map(usize::from);
            let (start, middle) = (number * BLOCK, usize::from(lengths[first]));
            blocks.copy_within(first * BLOCK..(first + 1) * BLOCK, start);
            blocks.copy_within(second * BLOCK..(second + 1) * BLOCK, start + middle);
            lengths[number] = lengths[first] + lengths[second];
        }
        lengths
    }
}

#[inline(always)]
fn table<const BLOCK: usize>(blocks: &[u8]) -> &[[u8; BLOCK]; MOST_PIECES] {
    blocks.as_chunks().0.first_chunk().expect("there is a block for every piece")
}
