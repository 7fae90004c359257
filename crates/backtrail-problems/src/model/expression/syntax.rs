//! An expression as it was written, before its data and loops are expanded.

use std::ops::Range;
use std::sync::Arc;

use super::{Comparison, Datum, Operator};

pub struct Syntax<'a> {
    pub form: Form<'a>,
    /// Its bytes in the text.
    pub span: Range<usize>,
}

pub enum Form<'a> {
    Literal(Datum),
    Bool(bool),
    Name(&'a str),
    /// Operators applied from left to right. A sign is one too, with a number before it.
    Fold(Box<Syntax<'a>>, Vec<(Operator, Syntax<'a>)>),
    Compare(Box<Syntax<'a>>, Vec<(Relation, Syntax<'a>)>),
    And(Vec<Syntax<'a>>),
    Or(Vec<Syntax<'a>>),
    Not(Box<Syntax<'a>>),
    /// The condition, the value if it holds, and the value if not.
    If(Box<[Syntax<'a>; 3]>),
    /// Items written out. Those of a dict are pairs.
    Display(Brackets, Vec<Syntax<'a>>),
    /// In round brackets, or in none, it is a generator.
    Comprehension(Brackets, Box<Comprehension<'a>>),
    /// `*items`, among other items.
    Starred(Box<Syntax<'a>>),
    Index(Box<Syntax<'a>>, Vec<Subscript<Syntax<'a>>>),
    Attribute(Box<Syntax<'a>>, &'a str),
    Call(Box<Call<'a>>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Brackets {
    List,
    Tuple,
    Set,
    Dict,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    Compare(Comparison),
    In { is_negated: bool },
}

pub struct Comprehension<'a> {
    pub item: Syntax<'a>,
    /// The first is a `for`.
    pub clauses: Vec<Clause<'a>>,
}

pub enum Clause<'a> {
    For(Target<'a>, Syntax<'a>),
    If(Syntax<'a>),
}

/// What a `for` assigns to.
pub enum Target<'a> {
    Name(&'a str),
    Tuple(Vec<Target<'a>>),
}

/// One of the things between the square brackets of an index.
#[derive(Clone)]
pub enum Subscript<T> {
    Item(T),
    /// The start, the stop and the step.
    Slice(Box<[Option<T>; 3]>),
}

pub struct Call<'a> {
    /// What a method is called on.
    pub receiver: Option<Syntax<'a>>,
    pub name: &'a str,
    pub name_span: Range<usize>,
    pub arguments: Vec<Syntax<'a>>,
    pub keywords: Vec<(&'a str, Syntax<'a>)>,
}

/// A whole text.
pub struct Parsed<'a> {
    pub syntax: Syntax<'a>,
    /// Whether it has no loops, indices, nested lists or functions of lists' shapes. It then needs
    /// no constant worked out, and is kept as written, which the order of its solutions depends on.
    pub is_flat: bool,
    /// The strings that are written in it.
    pub strings: Vec<Arc<str>>,
}
