//! Recognising small subtrees, and describing them apart from their items.

use super::{Arrangement, Combinations, DistinctPermutations, Order, Permutations};

/// The most solutions that a shape has.
const MOST_SOLUTIONS: u64 = 1024;

/// The most items that a shape has.
const MOST_ITEMS: usize = 128;

/// The most items in the shape of a distinct permutation. Equal items can fall in too many patterns
/// among more, and a shape is only worth having if it comes again.
const MOST_DISTINCT_ITEMS: usize = 10;

/// All that decides which of the remaining items the solutions of a subtree use, and in what order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    rule: Rule,
    /// For each remaining item, the index of the first that it is interchangeable with.
    firsts: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Rule {
    Permute(usize, Order),
    Combine(usize),
    Subsets,
}

impl Shape {
    /// The number of remaining items.
    pub fn items(&self) -> usize {
        self.firsts.len()
    }

    /// Calls `visit` on what each solution adds, as indexes of remaining items, until it fails.
    pub fn try_each_solution(&self, mut visit: impl FnMut(&[u8]) -> Option<()>) -> Option<()> {
        let items = self.firsts.iter().copied();
        match self.rule {
            Rule::Permute(length, order) => {
                let all = Permutations::new(items).length(length).order(order);
                walk(&mut all.distinct(), &mut visit)
            }
            Rule::Combine(size) => walk(&mut Combinations::new(items, size).distinct(), &mut visit),
            Rule::Subsets => walk(&mut Combinations::subsets(items).distinct(), &mut visit),
        }
    }
}

fn walk(
    problem: &mut impl Arrangement<Item = u8>,
    visit: &mut impl FnMut(&[u8]) -> Option<()>,
) -> Option<()> {
    if problem.is_solution() {
        visit(problem.current())?;
    }
    for choice in problem.choices() {
        problem.make(choice);
        walk(problem, visit)?;
        problem.undo(choice);
    }
    Some(())
}

/// A problem whose small subtrees have shapes.
pub trait Shaped<T> {
    /// The shape of this subtree and its remaining items, if it surely has at most `at_most`
    /// solutions, and is small.
    fn shape(&self, at_most: u64) -> Option<(Shape, Vec<&T>)>;
}

impl<T: Clone> Shaped<T> for Permutations<T> {
    #[inline]
    fn shape(&self, at_most: u64) -> Option<(Shape, Vec<&T>)> {
        let (rest, wanted) = (&self.items[self.placed..], self.length - self.placed);
        if rest.len() > MOST_ITEMS {
            return None;
        }
        few_sequences(rest.len(), wanted, at_most.min(MOST_SOLUTIONS))?;
        let firsts = (0..rest.len() as u8).collect();
        Some((Shape { rule: Rule::Permute(wanted, self.order), firsts }, rest.iter().collect()))
    }
}

impl<T: Clone> DistinctPermutations<T> {
    /// A bound on the solutions below a node with few items left, if it is at most `at_most`.
    #[inline]
    pub(super) fn few_solutions(&self, at_most: u64) -> Option<u64> {
        let (left, wanted) =
            (self.items.len() - self.chosen.len(), self.length - self.chosen.len());
        if left > MOST_DISTINCT_ITEMS {
            return None;
        }
        let if_all_different = few_sequences(left, wanted, u64::MAX)?;
        let if_unlimited = (self.pool.values() as u64).pow(wanted as u32);
        Some(if_all_different.min(if_unlimited)).filter(|&bound| bound <= at_most)
    }
}

impl<T: Clone> Shaped<T> for DistinctPermutations<T> {
    #[inline]
    fn shape(&self, at_most: u64) -> Option<(Shape, Vec<&T>)> {
        self.few_solutions(at_most.min(MOST_SOLUTIONS))?;
        let (classes, rest): (Vec<_>, _) =
            self.pool.remaining().map(|item| (item.class, &self.items[item.position])).unzip();
        let rule = Rule::Permute(self.length - self.chosen.len(), self.pool.order());
        let first = |class| classes.iter().take_while(|&other| other != class).count() as u8;
        Some((Shape { rule, firsts: classes.iter().map(first).collect() }, rest))
    }
}

impl<T: Clone> Shaped<T> for Combinations<T> {
    #[inline]
    fn shape(&self, at_most: u64) -> Option<(Shape, Vec<&T>)> {
        let (rest, runs) = (&self.items[self.next()..], &self.run_of[self.next()..]);
        if rest.len() > MOST_ITEMS {
            return None;
        }
        few_combinations(rest.len(), self.wanted(), at_most.min(MOST_SOLUTIONS))?;
        let mut firsts = Vec::with_capacity(rest.len());
        for run in runs.chunk_by(usize::eq) {
            firsts.resize(firsts.len() + run.len(), firsts.len() as u8);
        }
        let rule = self.wanted().map_or(Rule::Subsets, Rule::Combine);
        Some((Shape { rule, firsts }, rest.iter().collect()))
    }
}

/// The number of sequences of `wanted` out of `left` items, if it is at most `at_most` and the node
/// has children.
#[inline]
pub(super) fn few_sequences(left: usize, wanted: usize, at_most: u64) -> Option<u64> {
    if !(1..=left).contains(&wanted) {
        return None;
    }
    (0..wanted).try_fold(1u64, |count, placed| {
        count.checked_mul((left - placed) as u64).filter(|&count| count <= at_most)
    })
}

/// The same for combinations of `wanted` items, or of any number. It also refuses a long chain of
/// forced choices, which has few solutions but would be deep to recurse into.
#[inline]
pub(super) fn few_combinations(left: usize, wanted: Option<usize>, at_most: u64) -> Option<u64> {
    let depth = wanted.unwrap_or(left);
    if !(1..=left.min(MOST_ITEMS)).contains(&depth) {
        return None;
    }
    let Some(wanted) = wanted else {
        return 1u64.checked_shl(left as u32).filter(|&count| count <= at_most);
    };
    let mut count = 1u64;
    for picked in 0..wanted.min(left - wanted) {
        count = count.checked_mul((left - picked) as u64)? / (picked as u64 + 1);
        if count > at_most {
            return None;
        }
    }
    (count <= at_most).then_some(count)
}
