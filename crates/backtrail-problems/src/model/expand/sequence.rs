//! Lists, tuples, sets and dicts, and finding a constant in them.

use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashMapExt};

use super::Object;
use crate::model::expression::{Class, Datum, Expression};

/// A list as short as this is searched from its start.
const FEW_ITEMS: usize = 8;

pub struct Sequence {
    pub shape: Shape,
    pub items: Vec<Object>,
    pub measure: Measure,
    positions: OnceLock<HashMap<Key, usize>>,
    /// Its constants as expressions, and its tuples as rows, which all their uses share.
    pub literals: OnceLock<Arc<[Expression]>>,
    pub rows: OnceLock<Arc<[Box<[Datum]>]>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    List,
    Tuple,
    /// A list from outside, which can equal a tuple too, since TOML and JSON have none.
    Given,
    /// Its items are in the order in which they first came.
    Set,
}

pub struct Dict {
    pub keys: Arc<Sequence>,
    pub values: Arc<Sequence>,
}

/// The extent of an object, with all that is inside it.
#[derive(Clone, Copy)]
pub struct Measure {
    pub size: usize,
    pub depth: usize,
    pub is_constant: bool,
}

/// The same for two constants exactly where `in` finds them equal.
#[derive(PartialEq, Eq, Hash)]
pub enum Key {
    Scalar(Class),
    /// A list, a tuple, or the cells of a row.
    Items(Vec<Key>),
    Missing,
}

impl Sequence {
    pub fn new(shape: Shape, items: Vec<Object>) -> Self {
        let inside = items.iter().map(Object::measure).fold(Measure::CONSTANT, Measure::and);
        let measure = Measure { depth: inside.depth + 1, ..inside };
        let (positions, literals, rows) = Default::default();
        Self { shape, items, measure, positions, literals, rows }
    }

    /// The position of the first item that is this constant.
    pub fn find(&self, key: &Key) -> Option<usize> {
        if self.items.len() <= FEW_ITEMS {
            return self.items.iter().position(|item| key.is_of(item));
        }
        let positions = self.positions.get_or_init(|| {
            let mut positions = HashMap::with_capacity(self.items.len());
            let keys = self.items.iter().enumerate().rev();
            positions.extend(keys.filter_map(|(at, item)| Some((Key::of(item)?, at))));
            positions
        });
        positions.get(key).copied()
    }

    /// The first item that is equal to an earlier one, or cannot be a key.
    pub fn first_unfit_key(&self) -> Option<&Object> {
        let is_unfit = |&(at, item): &_| Key::of(item).and_then(|key| self.find(&key)) != Some(at);
        self.items.iter().enumerate().find(is_unfit).map(|(_, item)| item)
    }
}

impl Key {
    /// That of a scalar constant, of a list or tuple of such, or of a row.
    pub fn of(object: &Object) -> Option<Self> {
        match object {
            Object::Sequence(sequence) if sequence.shape != Shape::Set => {
                sequence.items.iter().map(Self::of).collect::<Option<_>>().map(Self::Items)
            }
            Object::Row(table, row) => {
                let cells = table.data.rows()[*row].cells.iter().cloned();
                let key = |value| Self::Scalar(Datum::from(value).class());
                Some(Self::Items(cells.map(|cell| cell.map_or(Self::Missing, key)).collect()))
            }
            scalar => scalar.datum().map(|datum| Self::Scalar(datum.class())),
        }
    }

    fn is_of(&self, object: &Object) -> bool {
        match (self, object.text()) {
            (Self::Scalar(Class::Text(key)), Some(text)) => key == text,
            _ => Self::of(object).as_ref() == Some(self),
        }
    }
}

impl Measure {
    pub const CONSTANT: Self = Self { size: 1, depth: 0, is_constant: true };
    pub const VARIABLE: Self = Self { size: 1, depth: 0, is_constant: false };

    pub fn of(expression: &Expression) -> Self {
        let mut measure = Self::VARIABLE;
        expression.kind.visit_operands(&mut |operand| measure = measure.and(Self::of(operand)));
        Self { depth: measure.depth + 1, ..measure }
    }

    /// That of the two side by side.
    pub fn and(self, other: Self) -> Self {
        Self {
            size: self.size.saturating_add(other.size),
            depth: self.depth.max(other.depth),
            is_constant: self.is_constant && other.is_constant,
        }
    }
}
