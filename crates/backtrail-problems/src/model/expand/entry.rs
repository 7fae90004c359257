//! What a whole text can be: a constant, the values of a variable, a dimension, constraints or an objective.

use std::sync::Arc;

use super::array::{Array, Axis};
use super::object::Item;
use super::sequence::{Sequence, Shape};
use super::slice::Progression;
use super::{Budget, Expanded, Expander, Failure, Object, Symbols};
use crate::model::Error;
use crate::model::compiled::Definition;
use crate::model::domain::Domain;
use crate::model::expression::syntax::{Brackets, Form, Parsed, Syntax};
use crate::model::expression::{Expression, Use, validate};

const NO_DOMAIN: &str = "a list, or \"range(start, stop, step)\"";

/// The keys of one dimension of an array.
pub struct Keys {
    pub keys: Arc<Sequence>,
    /// Whether they are `range(n)`.
    pub is_counted: bool,
}

/// The loop variables of a generator, and their values for one item.
pub type Locals<'l> = &'l [(&'l str, Object)];

impl<'a> Expander<'a> {
    /// An expander for data from outside, which has no text.
    pub fn new(definition: &'a Definition, symbols: &'a Symbols) -> Self {
        Self {
            definition,
            symbols,
            text: "",
            strings: &[],
            written: None,
            unmatched: Default::default(),
            budget: symbols.budget,
            folds: true,
            span: 0..0,
            locals: Vec::new(),
            conditions: 0,
            checks: Vec::new(),
        }
    }

    pub fn reading(self, text: &'a str, parsed: &'a Parsed<'a>) -> Self {
        Self { text, strings: &parsed.strings, span: parsed.syntax.span.clone(), ..self }
    }

    /// What the model has used, with all that was expanded here.
    pub fn budget(&self) -> Budget {
        self.budget
    }

    pub fn constant(&mut self, syntax: &'a Syntax<'a>) -> Result<Object, Error> {
        let object = self.expand(syntax).and_then(|object| {
            let object = self.settled(object)?;
            self.check_depth(&object)?;
            if let Some(check) = self.checks.pop() {
                self.settled(check)?;
            }
            if object.measure().is_constant {
                Ok(object)
            } else {
                self.fail("this cannot depend on variables")
            }
        });
        object.map_err(|failure| self.error(*failure))
    }

    pub fn domain(&mut self, object: &Object) -> Result<Domain, Error> {
        if let &Object::Range(Progression { start, stop, step }) = object {
            return Domain::range(start, stop, step);
        }
        let values = self.members(object).and_then(|items| {
            let what = "a string, a float or an integer of 128 bits";
            items.iter().map(|it| it.value().map_or_else(|| self.expected(what, it), Ok)).collect()
        });
        let values: Vec<_> = values.map_err(|failure| self.error(*failure))?;
        Domain::list(values.into_iter())
    }

    pub fn dimension(&mut self, object: &Object, most: usize) -> Result<Option<Keys>, Error> {
        if object.len().is_some_and(|len| len > most) {
            return Ok(None);
        }
        let keys = self.members(object).and_then(|items| {
            let keys = Sequence::new(Shape::List, items);
            match keys.first_unfit_key() {
                None => Ok(Arc::new(keys)),
                Some(key) => self.fail(format!(
                    "the key {} is repeated, or cannot be a key; `set(…)` drops repeats",
                    self.show(key)
                )),
            }
        });
        let is_counted = matches!(object, Object::Range(Progression { start: 0, step: 1, .. }));
        Ok(Some(Keys { keys: keys.map_err(|failure| self.error(*failure))?, is_counted }))
    }

    fn members(&mut self, object: &Object) -> Expanded<Vec<Object>> {
        if object.is_scalar() {
            return self.expected(NO_DOMAIN, object);
        }
        let items = self.values_of(object)?;
        if matches!(items.first(), Some(Object::Row(..))) {
            return self.fail("these are rows of a table; use one column, or `range(len(…))`");
        }
        Ok(items)
    }

    /// Hands over a constraint, or each item of a generator that is not plainly true.
    pub fn constraints(
        &mut self,
        parsed: &'a Parsed<'a>,
        add: &mut dyn FnMut(Expression, Locals<'_>),
    ) -> Result<(), Error> {
        let form = &parsed.syntax.form;
        if !matches!(form, Form::Comprehension(Brackets::Tuple | Brackets::List, _)) {
            add(self.whole(parsed, Use::Constraint)?, &[]);
            return Ok(());
        }
        let (mut refusal, mut size) = (None, self.budget.size);
        let done = self.each_written(form, &mut |this, Item { guard, value }| {
            if !value.is_scalar() {
                return this
                    .expected("a condition; put `all(…)` or `any(…)` around several", &value);
            }
            let mut test = this.implies(guard, value)?;
            if !this.checks.is_empty() {
                test = this.checked(0, test)?;
            }
            if this.known_truth(&test)? != Some(true) {
                let test = this.expression(test)?;
                // The lists that went into it are gone, and its loop values stay.
                let nodes = test.size();
                size = this.budget.size.min(size + nodes) + 2;
                this.budget.steps += nodes;
                refusal = this.validate(&test, Use::Constraint).err();
                add(test, &this.locals);
            }
            this.budget.size = size;
            Ok(refusal.is_none())
        });
        done.map_err(|failure| self.error(*failure))?;
        refusal.map_or(Ok(()), Err)
    }

    /// A text that is one expression.
    pub fn whole(&mut self, parsed: &'a Parsed<'a>, purpose: Use) -> Result<Expression, Error> {
        let expression = self.unchecked(parsed)?;
        self.validate(&expression, purpose)?;
        Ok(expression)
    }

    /// The same, though some assignment may make it fail.
    pub fn unchecked(&mut self, parsed: &'a Parsed<'a>) -> Result<Expression, Error> {
        self.folds = !parsed.is_flat;
        let expression = self.expand(&parsed.syntax).and_then(|object| self.expression(object));
        expression.map_err(|failure| self.error(*failure))
    }

    fn validate(&self, expression: &Expression, purpose: Use) -> Result<(), Error> {
        let Definition { names, domains, .. } = self.definition;
        validate(expression, purpose, self.text, &names.in_order, domains).map_err(|error| {
            let message = error.to_string();
            let (why, excerpt) = message.split_once('\n').unwrap_or((&message, ""));
            Error::new(format!("{why}{}\n{excerpt}", self.loop_values()))
        })
    }

    fn error(&self, Failure { why, span }: Failure) -> Error {
        if self.text.is_empty() {
            return Error::new(why);
        }
        Error::inside(self.text, span, why + &self.loop_values())
    }

    /// Such as ` (where d = 13, s = 'day')`.
    fn loop_values(&self) -> String {
        let each = self.locals.iter().map(|(name, value)| format!("{name} = {}", self.show(value)));
        let all = each.collect::<Vec<_>>().join(", ");
        if all.is_empty() { all } else { format!(" (where {all})") }
    }
}

impl Object {
    /// The array whose variables are numbered from `first`, with the last index changing fastest.
    pub fn array(first: usize, dimensions: &[Keys]) -> Self {
        let (mut axes, mut stride) = (Vec::new(), 1isize);
        for Keys { keys, is_counted } in dimensions.iter().rev() {
            let len = keys.items.len();
            axes.insert(0, Axis { keys: (!is_counted).then(|| keys.clone()), len, stride });
            stride = stride.saturating_mul(len as isize);
        }
        Array::object(first as isize, axes)
    }
}
