//! Finding the first item with the least score, without looking at every item.
//!
//! A tree holds a lower bound for each group of items. It is told when a score falls, which seldom
//! changes it. Scores that have risen are found out, and mended, only if they get in a query's way.

const FAN: usize = 16;

/// The score of an item that is not in the running.
pub(super) const NO_SCORE: i32 = i32::MAX;

#[derive(Clone)]
pub(super) struct Minima {
    items: usize,
    /// From the groups of items up to the root. Each bound is the least of those below it.
    levels: Vec<Vec<i32>>,
}

impl Minima {
    pub fn new(items: usize, score: impl Fn(usize) -> i32) -> Self {
        let (mut levels, mut width) = (Vec::new(), items);
        while levels.is_empty() || width > 1 {
            width = width.div_ceil(FAN);
            levels.push(vec![NO_SCORE; width.next_multiple_of(FAN)]);
        }
        let mut minima = Self { items, levels };
        (0..items).for_each(|item| minima.lower(item, score(item)));
        minima
    }

    #[inline]
    pub fn lower(&mut self, item: usize, score: i32) {
        let mut index = item;
        for level in &mut self.levels {
            index /= FAN;
            if level[index] <= score {
                return;
            }
            level[index] = score;
        }
    }

    /// The least score, and the first item that has it.
    pub fn least(&mut self, score: impl Fn(usize) -> i32) -> Option<(i32, usize)> {
        loop {
            let (root, below) = self.levels.split_last()?;
            let bound = Some(root[0]).filter(|&bound| bound != NO_SCORE)?;
            let group = below.iter().rev().fold(0, |parent, level| {
                let children = &level[parent * FAN..][..FAN];
                parent * FAN + children.iter().take_while(|&&child| child != bound).count()
            });
            let items = group * FAN..self.items.min((group + 1) * FAN);
            let least = items.map(|item| (score(item), item)).min()?;
            if least.0 == bound {
                return Some(least);
            }
            self.raise(group, least.0);
        }
    }

    fn raise(&mut self, mut index: usize, mut bound: i32) {
        for level in &mut self.levels {
            level[index] = bound;
            index /= FAN;
            bound = level[index * FAN..][..FAN].iter().copied().fold(NO_SCORE, i32::min);
        }
    }
}
