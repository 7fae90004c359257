//! Arrays of variables, and parts of them.

use std::sync::Arc;

use smallvec::SmallVec;

use super::lookup::has_tuples;
use super::sequence::{Sequence, Shape};
use super::{Expanded, Expander, Object};
use crate::model::expression::syntax::Subscript;

/// Variables whose numbers are evenly spaced along each of one or more axes.
pub struct Array {
    pub first: isize,
    pub axes: Vec<Axis>,
}

#[derive(Clone)]
pub struct Axis {
    /// An axis with no keys is indexed as a list is.
    pub keys: Option<Arc<Sequence>>,
    pub len: usize,
    pub stride: isize,
}

impl Array {
    /// The variable `first`, if there are no axes.
    pub fn object(first: isize, axes: Vec<Axis>) -> Object {
        match axes.is_empty() {
            true => Object::Variable(first as usize),
            false => Object::Array(Arc::new(Self { first, axes })),
        }
    }

    pub fn item(&self, at: usize) -> Object {
        Self::object(self.first + self.axes[0].stride * at as isize, self.axes[1..].to_vec())
    }
}

impl Expander<'_> {
    /// Indexes the `axes`, each by its subscript, after others that slices have `kept`.
    pub(super) fn select(
        &mut self,
        first: isize,
        kept: &[Axis],
        axes: &[Axis],
        subscripts: &[Subscript<Object>],
    ) -> Expanded {
        let (Some((subscript, mut rest)), Some((axis, later))) =
            (subscripts.split_first(), axes.split_first())
        else {
            if !subscripts.is_empty() {
                return self.fail("this has more indices than the array has dimensions");
            }
            return Ok(Array::object(first, [kept, axes].concat()));
        };
        let index = match subscript {
            Subscript::Item(index) => index,
            Subscript::Slice(parts) => {
                let (start, axis) = self.slice_axis(axis, parts)?;
                return self.select(first + start, &[kept, &[axis]].concat(), later, rest);
            }
        };
        let width =
            axis.keys.as_ref().filter(|keys| has_tuples(keys)).and_then(|keys| keys.items[0].len());
        let mut parts = SmallVec::<[Object; 2]>::new();
        match (index, width) {
            // `x[pair]` is `x[a, b]`.
            (Object::Sequence(tuple), None)
                if tuple.shape != Shape::Set && !tuple.items.is_empty() =>
            {
                let spread = tuple.items.iter().cloned().map(Subscript::Item);
                let spread: Vec<_> = spread.chain(rest.iter().cloned()).collect();
                return self.select(first, kept, axes, &spread);
            }
            (_, Some(width @ 2..)) if index.is_scalar() && subscripts.len() >= width => {
                for subscript in &subscripts[..width] {
                    let Subscript::Item(part) = subscript else {
                        return self.fail("a part of a key cannot be sliced; use a comprehension");
                    };
                    parts.push(part.clone());
                }
                rest = &subscripts[width..];
            }
            _ => {}
        }
        let mut at = |this: &mut Self, at: usize| {
            this.select(first + axis.stride * at as isize, kept, later, rest)
        };
        match &axis.keys {
            None => self.pick(index, axis.len, &mut at),
            Some(keys) if parts.is_empty() => self.look_up(keys, index, &mut at),
            Some(keys) => {
                let key = self.list(Shape::Tuple, parts.into_vec())?;
                self.look_up(keys, &key, &mut at)
            }
        }
    }

    /// How far on the slice starts, and its axis.
    fn slice_axis(&mut self, axis: &Axis, parts: &[Option<Object>; 3]) -> Expanded<(isize, Axis)> {
        if parts.iter().all(Option::is_none) {
            return Ok((0, axis.clone()));
        }
        let has_numbers =
            axis.keys.as_ref().is_some_and(|keys| keys.items.iter().any(Object::is_number));
        if has_numbers && parts[..2].iter().any(Option::is_some) {
            return self.fail(
                "this slice could mean keys or positions, since the dimension is over numbers other \
                 than `range(n)`; use a comprehension",
            );
        }
        let taken = self.positions(parts, axis.len)?;
        let stride = axis.stride * taken.step as isize;
        Ok((axis.stride * taken.start as isize, Axis { keys: None, len: taken.len(), stride }))
    }
}
