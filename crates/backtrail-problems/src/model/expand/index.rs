//! Indices into lists, dicts, tables and arrays.

use std::slice;
use std::sync::Arc;

use smallvec::SmallVec;

use super::lookup::has_tuples;
use super::sequence::{Sequence, Shape};
use super::table::Table;
use super::{Expanded, Expander, Object};
use crate::model::expression::syntax::{Subscript, Syntax};
use crate::model::expression::{Datum, Expression, Kind};

impl<'a> Expander<'a> {
    pub(super) fn subscripted(
        &mut self,
        object: &'a Syntax<'a>,
        written: &'a [Subscript<Syntax<'a>>],
    ) -> Expanded {
        let (object, mut subscripts) = (self.expand(object)?, SmallVec::<[_; 3]>::new());
        for subscript in written {
            subscripts.push(match subscript {
                Subscript::Item(index) => Subscript::Item(self.expand(index)?),
                Subscript::Slice(parts) => {
                    let mut ends = Box::new([None, None, None]);
                    for (end, part) in ends.iter_mut().zip(&**parts) {
                        *end = part.as_ref().map(|part| self.expand(part)).transpose()?;
                    }
                    Subscript::Slice(ends)
                }
            });
        }
        self.index(&object, &subscripts)
    }

    /// Several subscripts go into nested data as they do into a NumPy array.
    pub(super) fn index(&mut self, object: &Object, subscripts: &[Subscript<Object>]) -> Expanded {
        let Some((subscript, rest)) = subscripts.split_first() else {
            return Ok(self.budget.copy(object));
        };
        match (object, subscript) {
            (Object::Array(array), _) => self.select(array.first, &[], &array.axes, subscripts),
            (Object::Choice(choice), _) => {
                self.map_choice(choice, |this, it| this.index(it, subscripts))
            }
            (_, Subscript::Slice(parts)) => {
                let sliced = self.slice(object, parts)?;
                if rest.is_empty() {
                    return Ok(sliced);
                }
                let rows = self.values_of(&sliced)?;
                let items =
                    rows.iter().map(|row| self.index(row, rest)).collect::<Expanded<_>>()?;
                self.list(Shape::Given, items)
            }
            (Object::Dict(dict), _) if !rest.is_empty() && has_tuples(&dict.keys) => {
                let parts = subscripts.iter().map(|subscript| match subscript {
                    Subscript::Item(part) => Ok(part.clone()),
                    Subscript::Slice(_) => self.fail("a dict cannot be sliced"),
                });
                let key = self.list(Shape::Tuple, parts.collect::<Expanded<_>>()?)?;
                self.index(object, slice::from_ref(&Subscript::Item(key)))
            }
            (_, Subscript::Item(index)) => self.index_by(object, index, rest),
        }
    }

    fn index_by(
        &mut self,
        object: &Object,
        index: &Object,
        rest: &[Subscript<Object>],
    ) -> Expanded {
        match (object, index.text()) {
            (Object::Dict(dict), _) => self.look_up(&dict.keys, index, &mut |this, at| {
                this.index(&dict.values.items[at], rest)
            }),
            (Object::Row(table, row), _) => {
                let cell = self.cell_at(table, *row, index)?;
                self.index(&cell, rest)
            }
            (Object::Table(_), Some(name)) => {
                let column = self.attribute(object, name)?;
                self.index(&column, rest)
            }
            (Object::Sequence(set), _) if set.shape == Shape::Set => {
                self.fail("a set has no positions; use `sorted(…)`")
            }
            (Object::Sequence(list), _)
                if rest.is_empty() && index.datum().is_none() && is_plain(list) =>
            {
                self.shared_element(list, index)
            }
            (Object::Sequence(list), _) => self
                .pick(index, list.items.len(), &mut |this, at| this.index(&list.items[at], rest)),
            (Object::Constant(Datum::Text(_)), _) => {
                let letters = self.values_of(object)?;
                self.pick(index, letters.len(), &mut |this, at| this.index(&letters[at], rest))
            }
            _ => match object.len() {
                Some(len) => {
                    self.pick(index, len, &mut |this, at| this.index(&object.item(at), rest))
                }
                None => self.expected("a list, a dict or an array to index", object),
            },
        }
    }

    /// `row[heading]`, where a number stands for the heading that is written like it.
    fn cell_at(&mut self, table: &Table, row: usize, heading: &Object) -> Expanded {
        let name = |heading: &Datum| match heading {
            Datum::Text(name) => name.clone(),
            number => number.to_string().into(),
        };
        if let Some(heading) = heading.datum() {
            return self.cell(table, row, self.column_number(table, &name(&heading))?);
        }
        let Some(mut headings) = self.possible_values(heading) else {
            return self.expected("a heading, or one variable that holds a heading", heading);
        };
        headings.retain(|it| self.conditions == 0 || table.column_named(&name(it)).is_some());
        let cells =
            headings.iter().map(|it| self.cell(table, row, self.column_number(table, &name(it))?));
        let cells = cells.collect::<Expanded<_>>()?;
        let position = self.position_among(heading, headings)?;
        self.choose(position, cells)
    }

    /// A list of constants by a variable. All such terms of one list share its items.
    fn shared_element(&mut self, list: &Sequence, index: &Object) -> Expanded {
        self.spend(list.items.len())?;
        let literal = |datum| Expression::new(Kind::Literal(datum), 0..0);
        let items = list
            .literals
            .get_or_init(|| list.items.iter().filter_map(Object::datum).map(literal).collect());
        let position = self.position_in_list(index, items.len())?;
        let position = Box::new(self.expression(position)?);
        self.term(Kind::Element(position, Arc::clone(items)))
    }
}

/// Whether it has only scalar constants.
fn is_plain(list: &Sequence) -> bool {
    list.literals.get().is_some() || list.items.iter().all(|item| item.datum().is_some())
}
