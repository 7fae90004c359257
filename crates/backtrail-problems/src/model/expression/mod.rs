//! Expressions: a subset of Python's, with Python's meaning.
//!
//! `evaluate` defines that meaning, and is exact. `bounds` sums up many assignments at once, which
//! lets `validate` refuse the expressions that could raise an error, and `lanes` run most of the
//! others on vectors of floats.

mod arithmetic;
mod bounds;
mod datum;
mod decompose;
mod evaluate;
mod globals;
mod lanes;
mod lexer;
mod parser;
mod positions;
mod program;
mod sum;
pub(super) mod syntax;
mod validate;

use std::ops::Range;
use std::sync::Arc;

pub(super) use arithmetic::Operator;
pub(super) use bounds::Bounds;
pub(super) use datum::{Class, Comparison, Datum, Fault};
pub(super) use evaluate::{Evaluator, Halt};
pub(super) use globals::Tasks;
pub(super) use lanes::{Axis, Registers, Window};
pub(super) use lexer::{is_keyword, is_name};
pub(super) use parser::{MOST_NESTING, parse};
pub(super) use positions::Positions;
pub(super) use program::Program;
pub(super) use sum::needs_compensation;
pub(super) use validate::{Use, validate};

/// Runs of one operator are lists, so the tree is only as deep as the text is nested.
#[derive(Clone, Debug)]
pub(super) struct Expression {
    pub kind: Kind,
    /// Its bytes in the text.
    pub span: Range<usize>,
    pub scope: Scope,
}

/// Unary operators, `min`, `max` and most calls of `sum` are written in terms of these.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    Literal(Datum),
    Variable(usize),
    /// Operators applied from left to right.
    Fold(Box<Expression>, Vec<(Operator, Expression)>),
    /// A call of `sum` that may round otherwise than `+` does.
    Sum(Vec<Expression>),
    Abs(Box<Expression>),
    /// A chain of comparisons, which may end in `in` or `not in`.
    Compare(Box<Expression>, Vec<(Comparison, Expression)>, Option<Box<Membership>>),
    And(Vec<Expression>),
    Or(Vec<Expression>),
    /// The condition, the value if it holds, and the value if not.
    If(Box<[Expression; 3]>),
    AllDifferent(Vec<Expression>),
    /// The item at a position, from 0. Outside the list it is a fault, as a division by zero is.
    Element(Box<Expression>, Arc<[Expression]>),
    /// The position of a key. One that has none is a fault too.
    Position(Box<Expression>, Arc<Positions>),
    /// A [`Kind::Cumulative`] whose demands and capacity are 1.
    NoOverlap {
        starts: Box<[Expression]>,
        lengths: Box<[Expression]>,
    },
    /// That no length, demand or capacity is negative, and the running tasks never demand more than
    /// the capacity. A task runs from its start until just before its end. The lists are equally long.
    Cumulative {
        starts: Box<[Expression]>,
        lengths: Box<[Expression]>,
        /// The demands and the capacity, behind one pointer to keep every node small.
        amounts: Box<(Vec<Expression>, Expression)>,
    },
    /// That these successors of the nodes 0, 1 and so on form one cycle through them all.
    Circuit(Vec<Expression>),
    /// That the terms equal the cells of some row.
    InTable {
        terms: Vec<Expression>,
        rows: Arc<[Box<[Datum]>]>,
    },
}

// Nodes are nearly all of a large model's memory.
const _: () = assert!(size_of::<Expression>() <= 80);

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Membership {
    pub is_negated: bool,
    pub items: Vec<Expression>,
}

/// How many variables an expression has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scope {
    Constant,
    One(usize),
    Many,
}

impl Scope {
    /// That of two expressions together.
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (only, Self::Constant) | (Self::Constant, only) => only,
            _ if self == other => self,
            _ => Self::Many,
        }
    }
}

impl Expression {
    pub fn new(kind: Kind, span: Range<usize>) -> Self {
        let mut scope =
            if let Kind::Variable(only) = kind { Scope::One(only) } else { Scope::Constant };
        kind.visit_operands(&mut |operand| scope = scope.and(operand.scope));
        Self { kind, span, scope }
    }

    pub fn comparing(left: Self, comparison: Comparison, right: Self) -> Self {
        let span = left.span.start..right.span.end;
        Self::new(Kind::Compare(Box::new(left), vec![(comparison, right)], None), span)
    }

    /// Its variables, ascending.
    pub fn variables(&self) -> Vec<usize> {
        let mut variables = Vec::new();
        self.collect_variables(&mut variables);
        variables.sort_unstable();
        variables.dedup();
        variables
    }

    /// The number of its nodes.
    pub fn size(&self) -> usize {
        let mut size = 1;
        self.kind.visit_operands(&mut |operand| size += operand.size());
        size
    }

    /// Whether any part of it is a [`Kind::Sum`].
    pub fn has_compensated_sum(&self) -> bool {
        let mut found = matches!(self.kind, Kind::Sum(_));
        self.kind.visit_operands(&mut |operand| found |= operand.has_compensated_sum());
        found
    }

    /// Whether any part of it indexes, divides, or takes a power, which may be a negative one of 0.
    pub fn may_fault(&self) -> bool {
        let divides =
            |(operator, _): &(Operator, _)| operator.divides() || *operator == Operator::Power;
        let mut found = matches!(&self.kind, Kind::Fold(_, rest) if rest.iter().any(divides));
        found |= matches!(self.kind, Kind::Element(..) | Kind::Position(..));
        self.kind.visit_operands(&mut |operand| found |= operand.may_fault());
        found
    }

    /// Whether any part of it is a [`Kind::Element`].
    pub fn has_element(&self) -> bool {
        if let Kind::Element(..) = self.kind {
            return true;
        }
        let mut found = false;
        self.kind.visit_operands(&mut |operand| found = found || operand.has_element());
        found
    }

    fn collect_variables(&self, variables: &mut Vec<usize>) {
        match self.scope {
            Scope::Constant => {}
            Scope::One(only) => variables.push(only),
            Scope::Many => self.kind.visit_operands(&mut |part| part.collect_variables(variables)),
        }
    }
}

/// Wherever they are in the text.
impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

impl Kind {
    pub fn visit_operands<'a>(&'a self, visit: &mut dyn FnMut(&'a Expression)) {
        match self {
            Self::Literal(_) | Self::Variable(_) => {}
            Self::Abs(operand) | Self::Position(operand, _) => visit(operand),
            Self::Fold(first, rest) => {
                visit(first);
                rest.iter().for_each(|(_, operand)| visit(operand));
            }
            Self::Compare(first, rest, membership) => {
                visit(first);
                rest.iter().for_each(|(_, operand)| visit(operand));
                membership.iter().flat_map(|membership| &membership.items).for_each(visit);
            }
            Self::Sum(all)
            | Self::And(all)
            | Self::Or(all)
            | Self::AllDifferent(all)
            | Self::Circuit(all)
            | Self::InTable { terms: all, .. } => all.iter().for_each(visit),
            Self::If(all) => all.iter().for_each(visit),
            Self::Element(index, items) => {
                visit(index);
                items.iter().for_each(visit);
            }
            Self::NoOverlap { starts, lengths } => starts.iter().chain(lengths).for_each(visit),
            Self::Cumulative { starts, lengths, amounts } => {
                let (demands, capacity) = &**amounts;
                starts.iter().chain(lengths).chain(demands).chain([capacity]).for_each(visit)
            }
        }
    }
}
