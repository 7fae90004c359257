//! Filtering the last variable of any condition, once its others are assigned.
//!
//! The condition's last few variables are *axes*, and a *block* has a bit for each combination of
//! theirs. It stays valid until an earlier variable of the condition changes. So one vector run
//! serves many nodes, and each of those only reads a row.

use backtrail::Watch;
use smallvec::SmallVec;

use super::condition::{Predicate, Test};
use super::partial::Partial;
use super::state::{Layout, Link, State};
use crate::model::Error;
use crate::model::domain::Domain;
use crate::model::expression::{Axis, Evaluator, Expression, Program, Window};

/// A program fills so many bits at once, wanted or not.
const LANES: usize = 256;

/// The other ways fill only the bits that are wanted, so their blocks can be larger.
const LAZY_BITS: usize = 4096;

/// A program runs so many times between two questions to the watch.
const RUNS_PER_LOOK: usize = 64;

pub enum Method {
    Program(Program),
    Exact(Expression),
    Partial(Partial),
    Predicate(Predicate),
}

pub struct Rule {
    method: Method,
    /// The variable to filter comes first.
    axes: Vec<Axis>,
    /// The last variable that is not an axis.
    anchor: Option<usize>,
    bits: usize,
    is_filled_at_once: bool,
    /// Where the state has the anchor's stamp, the bits that are known, and those that hold.
    stamp: usize,
    known: usize,
    holds: usize,
}

impl Method {
    pub fn new(test: Test, domains: &[Domain]) -> Self {
        match test {
            Test::Expression(expression) => match Program::new(&expression, domains) {
                Some(program) => Self::Program(program),
                None => Self::Exact(expression),
            },
            Test::Predicate(predicate) => Self::Predicate(predicate),
            Test::AllDifferent(_) => unreachable!("it has filters of its own"),
        }
    }

    /// Whether it holds at these positions. A program is not run for one lane.
    pub fn holds(&self, domains: &[Domain], positions: &[u64]) -> bool {
        let position = |variable: usize| positions[variable] as usize;
        match self {
            Self::Exact(expression) => {
                Evaluator { domains, position: &|variable| Some(position(variable)) }
                    .satisfies(expression)
            }
            Self::Predicate(Predicate { variables, function }) => {
                function(&variables.iter().copied().map(position).collect::<SmallVec<[_; 8]>>())
            }
            Self::Partial(partial) => partial.holds(domains, positions),
            Self::Program(_) => unreachable!("a program fills whole blocks"),
        }
    }

    /// For each position of `first`, those of `second` that go with it. Both have at most 64.
    pub fn table(
        &self,
        [first, second]: [usize; 2],
        domains: &[Domain],
        state: &mut State,
    ) -> Vec<u64> {
        let (rows, columns) = (domains[first].len(), domains[second].len());
        let mut block = [0; 65];
        if let Self::Program(program) = self {
            let axes = &[
                Axis { variable: second, stride: 1, len: columns },
                Axis { variable: first, stride: columns, len: rows },
            ];
            let window = Window { axes, positions: &[], start: 0, lanes: rows * columns };
            program.run(state.simd, window, &mut state.registers, &mut block);
        } else {
            for bit in 0..rows * columns {
                (state.words[first], state.words[second]) =
                    ((bit / columns) as u64, (bit % columns) as u64);
                block[bit / 64] |= u64::from(self.holds(domains, &state.words)) << (bit % 64);
            }
        }
        (0..rows).map(|row| word_at(&block, row * columns)).collect()
    }
}

impl Rule {
    /// `scope` is in the order of the search.
    pub fn new(
        method: Method,
        scope: &[usize],
        domains: &[Domain],
        layout: &mut Layout,
    ) -> Result<Self, Error> {
        let most = if let Method::Program(_) = method { LANES } else { LAZY_BITS };
        let (mut axes, mut bits, mut earlier) =
            (Vec::new(), 1, scope.iter().rev().copied().peekable());
        while let Some(variable) =
            earlier.next_if(|&next| bits == 1 || bits * domains[next].len() <= most)
        {
            axes.push(Axis { variable, stride: bits, len: domains[variable].len() });
            bits *= domains[variable].len();
        }
        // A row is read as two words.
        let words = bits.div_ceil(64) + 1;
        let stamp = layout.slot(1 + 2 * words)?.at;
        Ok(Self {
            is_filled_at_once: most == LANES && axes[0].len <= 64,
            method,
            axes,
            anchor: earlier.next(),
            bits,
            stamp,
            known: stamp + 1,
            holds: stamp + 1 + words,
        })
    }

    pub fn is_predicate(&self) -> bool {
        matches!(self.method, Method::Predicate(_))
    }

    #[inline(always)]
    pub fn narrow(
        &self,
        domains: &[Domain],
        state: &mut State,
        link: Link,
        watch: &Watch<'_>,
    ) -> bool {
        let words = &mut state.words[..];
        let row =
            self.axes[1..].iter().map(|axis| words[axis.variable] as usize * axis.stride).sum();
        let stamp = self.anchor.map_or(0, |anchor| state.stamps[anchor]);
        // The common case: a program has filled the whole block, and the row is one word.
        if self.is_filled_at_once && words[self.stamp] == stamp && words[self.known] != 0 {
            let live = words[link.from] & word_at(&words[self.holds..], row);
            words[link.to.at] = live;
            return live != 0;
        }
        self.narrow_and_learn(domains, state, link, row, stamp, watch)
    }

    #[inline(never)]
    fn narrow_and_learn(
        &self,
        domains: &[Domain],
        state: &mut State,
        link: Link,
        row: usize,
        stamp: u64,
        watch: &Watch<'_>,
    ) -> bool {
        if state.words[self.stamp] != stamp {
            state.words[self.stamp] = stamp;
            state.words[self.known..self.holds].fill(0);
        }
        // A short row is over too soon to be worth a look at the clock.
        let between_looks = if let Method::Program(_) = self.method { RUNS_PER_LOOK } else { 1 };
        let (mut until_look, mut was_stopped) = (between_looks, false);
        let is_alive = state.narrow(link, |state, number, live| {
            let unknown = live & !word_at(&state.words[self.known..], row + 64 * number);
            if unknown != 0 {
                if until_look == 0 {
                    was_stopped = watch.should_stop();
                    if was_stopped {
                        return 0;
                    }
                    until_look = between_looks;
                }
                until_look -= 1;
                self.learn(domains, state, row, number, unknown);
            }
            word_at(&state.words[self.holds..], row + 64 * number)
        });
        state.was_stopped = was_stopped;
        is_alive && !was_stopped
    }

    /// Fills in at least the bits `unknown` of word `number` of a row.
    fn learn(
        &self,
        domains: &[Domain],
        state: &mut State,
        row: usize,
        number: usize,
        mut unknown: u64,
    ) {
        if let Method::Program(program) = &self.method {
            let start = (row + 64 * number) / LANES * LANES;
            let (lanes, mut holds) = (LANES.min(self.bits - start), [0; LANES / 64]);
            let window = Window { axes: &self.axes, positions: &state.words, start, lanes };
            program.run(state.simd, window, &mut state.registers, &mut holds);
            for (word, holds) in (start / 64..).zip(&holds[..lanes.div_ceil(64)]) {
                (state.words[self.known + word], state.words[self.holds + word]) =
                    (u64::MAX, *holds);
            }
            return;
        }
        while unknown != 0 {
            let position = 64 * number + unknown.trailing_zeros() as usize;
            unknown &= unknown - 1;
            state.words[self.axes[0].variable] = position as u64;
            let holds = u64::from(self.method.holds(domains, &state.words));
            let (word, bit) = ((row + position) / 64, (row + position) % 64);
            state.words[self.known + word] |= 1 << bit;
            state.words[self.holds + word] =
                state.words[self.holds + word] & !(1 << bit) | holds << bit;
        }
    }
}

/// The 64 bits that start at `bit`.
#[inline(always)]
fn word_at(words: &[u64], bit: usize) -> u64 {
    ((u128::from(words[bit / 64 + 1]) << 64 | u128::from(words[bit / 64])) >> (bit % 64)) as u64
}
