//! A FlatZinc instance with its names resolved, and its many predicates reduced to a few kinds.

use std::sync::Arc;

use backtrail_cp::{Relation, ValueOrder, VarOrder};

/// A FlatZinc file that has been [read](Self::read), and can be [solved](Self::solve).
#[derive(Debug, Default)]
pub struct Instance {
    pub(crate) variables: Vec<Variable>,
    pub(crate) constraints: Vec<Constraint>,
    pub(crate) outputs: Vec<Output>,
    pub(crate) objective: Option<Objective>,
    pub(crate) branchings: Vec<(Terms, VarOrder, ValueOrder)>,
    pub(crate) hints: Vec<(Term, i64)>,
}

/// An integer or a Boolean, which is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Term {
    Constant(i64),
    Variable(usize),
}

/// An array, which many constraints may share.
pub(crate) type Terms = Arc<[Term]>;

impl Term {
    pub fn variable(self) -> Option<usize> {
        match self {
            Self::Constant(_) => None,
            Self::Variable(number) => Some(number),
        }
    }

    pub fn constant(self) -> Option<i64> {
        match self {
            Self::Constant(value) => Some(value),
            Self::Variable(_) => None,
        }
    }

    pub fn value_in(self, values: &[i64]) -> i64 {
        match self {
            Self::Constant(value) => value,
            Self::Variable(number) => values[number],
        }
    }
}

/// Integers, as the first and last of each run of them, ascending.
#[derive(Clone, Debug)]
pub(crate) struct Set(pub Arc<[(i64, i64)]>);

impl Set {
    pub fn range(first: i64, last: i64) -> Self {
        Self(if first <= last { [(first, last)].into() } else { [].into() })
    }

    pub fn of(mut values: Vec<i64>) -> Self {
        values.sort_unstable();
        let runs = values.chunk_by(|&one, &next| one.abs_diff(next) <= 1);
        Self(runs.map(|run| (run[0], run[run.len() - 1])).collect())
    }

    pub fn contains(&self, value: i64) -> bool {
        let run = self.0.get(self.0.partition_point(|&(_, last)| last < value));
        run.is_some_and(|&(first, _)| first <= value)
    }

    /// Its least and greatest member. Those of the empty set are in the wrong order.
    pub fn bounds(&self) -> (i64, i64) {
        self.0.first().zip(self.0.last()).map_or((1, 0), |(first, last)| (first.0, last.1))
    }

    /// The runs of integers between its own.
    pub fn gaps(&self) -> impl Iterator<Item = (i64, i64)> {
        self.0.windows(2).map(|pair| (pair[0].1 + 1, pair[1].0 - 1))
    }
}

#[derive(Debug)]
pub(crate) struct Variable {
    /// A plain `var int` has none.
    pub domain: Option<Set>,
    pub line: usize,
}

#[derive(Debug)]
pub(crate) struct Constraint {
    pub kind: Kind,
    /// The model asks that it remove single values, and not only move bounds.
    pub is_by_value: bool,
    pub line: usize,
}

#[derive(Debug)]
pub(crate) enum Kind {
    Holds(Condition),
    /// The Boolean is true exactly if the condition holds.
    Reified(Condition, Term),
    /// The Boolean is true only if the condition holds.
    Implied(Condition, Term),
    Equal(Term, Term),
    /// The function of the terms is defined, and equals the last one.
    Function(Function, Terms, Term),
    /// The index counts from 1.
    Element {
        index: Term,
        array: Terms,
        result: Term,
    },
    Global(Box<Global>),
}

/// What can be reified.
#[derive(Debug)]
pub(crate) enum Condition {
    /// How the sum of these multiples compares with 0.
    Linear(Vec<(i64, Term)>, Relation),
    /// One of the first Booleans is true, or one of the second is false.
    Any(Terms, Terms),
    /// All of the first Booleans are true, and all of the second are false.
    All(Terms, Terms),
    /// An odd number of the Booleans are true.
    Odd(Terms),
    In(Term, Set),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Abs,
    Product,
    Quotient,
    Remainder,
    Power,
    Maximum,
    Minimum,
}

/// The constraints of the MiniZinc library. A `first` is the index that its array starts from.
#[derive(Debug)]
pub(crate) enum Global {
    AllDifferent(Terms),
    Inverse { forward: Terms, forward_first: i64, backward: Terms, backward_first: i64 },
    Table { terms: Terms, rows: Vec<Vec<i64>> },
    Regular { word: Terms, start: usize, transitions: Vec<Transition>, accepting: Vec<usize> },
    Circuit { next: Terms, first: i64, may_skip: bool },
    Rectangles { x: Terms, y: Terms, widths: Terms, heights: Terms },
    Cumulative { starts: Terms, lengths: Terms, demands: Terms, capacity: Term },
    Disjunctive { starts: Terms, lengths: Terms, is_strict: bool },
}

/// A state, a symbol and the next state. They are kept in ascending order.
pub(crate) type Transition = (usize, i64, usize);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Objective {
    pub term: Term,
    pub is_maximized: bool,
}

#[derive(Debug)]
pub(crate) struct Output {
    pub name: String,
    pub terms: Terms,
    pub is_boolean: bool,
    /// The first and last index in each dimension. A single variable has none.
    pub dimensions: Vec<(i64, i64)>,
}

impl Kind {
    /// The numbers of the variables that it mentions.
    pub fn variables(&self) -> Vec<usize> {
        let terms = match self {
            Self::Holds(condition) => condition.terms(),
            Self::Reified(condition, flag) | Self::Implied(condition, flag) => {
                [condition.terms(), vec![*flag]].concat()
            }
            Self::Equal(one, other) => vec![*one, *other],
            Self::Function(_, arguments, result) => [&arguments[..], &[*result]].concat(),
            Self::Element { index, array, result } => [&array[..], &[*index, *result]].concat(),
            Self::Global(global) => global.terms(),
        };
        terms.into_iter().filter_map(Term::variable).collect()
    }
}

impl Condition {
    fn terms(&self) -> Vec<Term> {
        match self {
            Self::Linear(terms, _) => terms.iter().map(|&(_, term)| term).collect(),
            Self::Any(plain, negated) | Self::All(plain, negated) => [&plain[..], negated].concat(),
            Self::Odd(terms) => terms.to_vec(),
            Self::In(term, _) => vec![*term],
        }
    }
}

impl Global {
    fn terms(&self) -> Vec<Term> {
        match self {
            Self::AllDifferent(terms)
            | Self::Table { terms, .. }
            | Self::Regular { word: terms, .. }
            | Self::Circuit { next: terms, .. } => terms.to_vec(),
            Self::Inverse { forward, backward, .. } => [&forward[..], backward].concat(),
            Self::Cumulative { starts, lengths, demands, capacity } => {
                [&starts[..], lengths, demands, &[*capacity]].concat()
            }
            Self::Rectangles { x, y, widths, heights } => [&x[..], y, widths, heights].concat(),
            Self::Disjunctive { starts, lengths, .. } => [&starts[..], lengths].concat(),
        }
    }
}
