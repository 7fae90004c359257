//! The functions, their arguments, and those that make lists.

use std::cmp::Ordering;

use super::object::Item;
use super::sequence::Shape;
use super::slice::Progression;
use super::{Expanded, Expander, Object};
use crate::model::error::{quoted, unknown};
use crate::model::expression::syntax::{Call, Syntax};
use crate::model::expression::{Datum, Kind, Operator};

const FUNCTIONS: [&str; 28] = [
    "abs",
    "all",
    "all_different",
    "any",
    "bool",
    "ceil",
    "circuit",
    "count",
    "cumulative",
    "dict",
    "enumerate",
    "float",
    "floor",
    "int",
    "len",
    "list",
    "max",
    "min",
    "no_overlap",
    "range",
    "reversed",
    "round",
    "set",
    "sorted",
    "str",
    "sum",
    "tuple",
    "zip",
];

impl<'a> Expander<'a> {
    pub(super) fn call(&mut self, call: &'a Call<'a>) -> Expanded {
        if let Some(receiver) = &call.receiver {
            if matches!(call.name, "ceil" | "floor") {
                return self.fail(format!("write `{}(…)`, with no `math.` before it", call.name));
            }
            return self.method(receiver, call);
        }
        match call.name {
            "sum" => self.sum_of(call),
            "min" => self.extreme(call, Operator::Min),
            "max" => self.extreme(call, Operator::Max),
            "all" | "any" => self.quantified(call),
            "count" => self.count(call),
            "all_different" => self.all_different(call),
            "no_overlap" | "cumulative" => self.schedule(call),
            "circuit" => self.circuit(call),
            "range" => self.range(call),
            "zip" => self.zip(call),
            "enumerate" => self.enumerate(call),
            "sorted" => self.sort(call),
            name if FUNCTIONS.contains(&name) => self.of_one_argument(call),
            _ => self.unknown_function(call),
        }
    }

    /// The arguments for these parameters, by position or by name. The first few are `required`.
    pub(super) fn parameters<const N: usize>(
        &self,
        call: &'a Call<'a>,
        names: [&str; N],
        required: usize,
    ) -> Expanded<[Option<&'a Syntax<'a>>; N]> {
        let mut given = std::array::from_fn(|at| call.arguments.get(at));
        for (keyword, value) in &call.keywords {
            match names.iter().position(|name| name == keyword) {
                Some(at) if given[at].is_none() => given[at] = Some(value),
                _ => return self.unknown_keyword(call, keyword),
            }
        }
        if call.arguments.len() > N || given[..required].iter().any(Option::is_none) {
            return self.fail(format!("expected `{}({})`", call.name, names.join(", ")));
        }
        Ok(given)
    }

    /// The same where all are required.
    pub(super) fn required<const N: usize>(
        &self,
        call: &'a Call<'a>,
        names: [&str; N],
    ) -> Expanded<[&'a Syntax<'a>; N]> {
        Ok(self.parameters(call, names, N)?.map(|given| given.expect("it is required")))
    }

    /// The arguments of a function that takes any number.
    pub(super) fn arguments(&mut self, call: &'a Call<'a>) -> Expanded<Vec<Object>> {
        if let Some((keyword, _)) = call.keywords.first() {
            return self.unknown_keyword(call, keyword);
        }
        let items = self.gather(|this, visit| this.each_listed(&call.arguments, visit))?;
        if !items.iter().all(Item::is_certain) {
            return self.fail("the number of arguments cannot depend on variables");
        }
        Ok(items.into_iter().map(|item| item.value).collect())
    }

    #[cold]
    pub(super) fn unknown_keyword<T>(&self, call: &Call<'_>, keyword: &str) -> Expanded<T> {
        let advice = if keyword == "key" {
            "; order tuples that start with the key"
        } else {
            "; to compare, write `==`"
        };
        self.fail(format!("`{}` takes no argument {} here{advice}", call.name, quoted(keyword)))
    }

    #[cold]
    fn unknown_function(&mut self, call: &Call<'_>) -> Expanded {
        self.span = call.name_span.clone();
        let advice = match call.name {
            "combinations" | "permutations" | "product" | "pairwise" => {
                "write the loops out, as in `for a in items for b in items if a < b`".to_owned()
            }
            "map" | "filter" => "use a comprehension".to_owned(),
            "implies" => "write `not a or b`".to_owned(),
            name if self.symbols.named.contains_key(name) => {
                "an index goes in `[` and `]`".to_owned()
            }
            _ => format!("the functions are {}", FUNCTIONS.join(", ")),
        };
        self.fail(format!("{} ({advice})", unknown("function", call.name, FUNCTIONS.into_iter())))
    }

    fn of_one_argument(&mut self, call: &'a Call<'a>) -> Expanded {
        let [argument] = self.required(call, ["value"])?;
        let object = self.expand(argument)?;
        match call.name {
            "abs" => {
                self.require_number(&object)?;
                let operand = self.expression_at(object, argument.span.clone())?;
                self.term(Kind::Abs(Box::new(operand)))
            }
            "bool" => self.boolean(object),
            "int" | "float" => self.number(object, call.name == "int"),
            "round" => self.rounded(object, f64::round_ties_even),
            "ceil" => self.rounded(object, f64::ceil),
            "floor" => self.rounded(object, f64::floor),
            "str" => match object {
                Object::Bool(_) | Object::Constant(Datum::Int(_) | Datum::Text(_)) => {
                    Ok(Object::string(&object.to_data(&[]).label()))
                }
                _ => self.expected("a constant integer or string", &object),
            },
            "len" => self.length(&object),
            "dict" if matches!(object, Object::Dict(_)) => Ok(object),
            name => {
                let mut items = self.items_of(&object)?;
                match name {
                    "dict" => self.dict(items),
                    "set" => self.set(items),
                    "tuple" => self.guarded_list(Shape::Tuple, items),
                    "list" => self.guarded_list(Shape::List, items),
                    _ => {
                        items.reverse();
                        self.guarded_list(Shape::List, items)
                    }
                }
            }
        }
    }

    fn rounded(&mut self, object: Object, round: fn(f64) -> f64) -> Expanded {
        self.require_number(&object)?;
        match object.datum() {
            Some(Datum::Float(float)) => {
                self.number(Object::Constant(Datum::Float(round(float))), true)
            }
            Some(Datum::Text(_)) => self.expected("a number", &object),
            _ if self.bounds(&object).is_integers() => self.number(object, true),
            _ => self.expected("a constant; `a // b` rounds down, and `-(-a // b)` up", &object),
        }
    }

    fn number(&mut self, object: Object, is_integer: bool) -> Expanded {
        let number = match object.datum() {
            Some(Datum::Text(text)) if is_integer => text.trim().parse().ok().map(Datum::Int),
            Some(Datum::Text(text)) => text.trim().parse().ok().map(Datum::Float),
            Some(Datum::Float(float)) if is_integer => {
                (float.abs() < 1e38).then_some(Datum::Int(float as i128))
            }
            _ if !object.is_scalar() => None,
            _ if is_integer && self.bounds(&object).is_integers() => {
                return Ok(object.datum().map_or(object, Object::Constant));
            }
            _ if is_integer => {
                return self.expected("a constant or an integer; `//` rounds down", &object);
            }
            _ => {
                let one = self.expression(Object::Constant(Datum::Float(1.0)))?;
                return self.folded(object, Operator::Multiply, [one].into_iter());
            }
        };
        match number {
            Some(number) => Ok(Object::Constant(number)),
            None => self.require_number(&object).and_then(|()| self.expected("a number", &object)),
        }
    }

    fn range(&mut self, call: &'a Call<'a>) -> Expanded {
        let numbers = self.arguments(call)?.into_iter().map(|number| self.integer(number));
        let (start, stop, step) = match numbers.collect::<Expanded<Vec<_>>>()?[..] {
            [_, _, 0] => return self.fail("the step of a range cannot be 0"),
            [stop] => (0, stop, 1),
            [start, stop] => (start, stop, 1),
            [start, stop, step] => (start, stop, step),
            _ => return self.fail("a range takes one, two or three numbers"),
        };
        let range = Progression { start, stop, step };
        match range.checked_len() {
            Some(_) => Ok(Object::Range(range)),
            None => self.fail(format!("this range has more than {} values", usize::MAX)),
        }
    }

    fn zip(&mut self, call: &'a Call<'a>) -> Expanded {
        let mut lists = self.arguments(call)?;
        for list in lists.iter_mut().filter(|list| list.len().is_none()) {
            let items = self.values_of(list)?;
            *list = self.list(Shape::List, items)?;
        }
        self.zipped(&lists)
    }

    /// The tuples of the items of `lists`, each of which has a length.
    pub(super) fn zipped(&mut self, lists: &[Object]) -> Expanded {
        let mut tuples = Vec::new();
        self.repeat(lists.iter().filter_map(Object::len).min().unwrap_or(0), |this, at| {
            let items: Vec<_> = lists.iter().map(|list| list.item(at)).collect();
            items.iter().for_each(|item| this.budget.count_copy(item));
            this.afford(items.len() + 1)?;
            tuples.push(this.list(Shape::Tuple, items)?);
            Ok(true)
        })?;
        self.list(Shape::List, tuples)
    }

    fn enumerate(&mut self, call: &'a Call<'a>) -> Expanded {
        let [items, start] = self.parameters(call, ["iterable", "start"], 1)?;
        let items = self.expand(items.expect("it is required"))?;
        let items = self.values_of(&items).and_then(|items| self.list(Shape::List, items))?;
        let start = start.map_or(Ok(0), |it| self.expand(it).and_then(|it| self.integer(it)))?;
        self.zipped(&[Object::Range(Progression { start, stop: i64::MAX, step: 1 }), items])
    }

    fn sort(&mut self, call: &'a Call<'a>) -> Expanded {
        let [items, reverse] = self.parameters(call, ["iterable", "reverse"], 1)?;
        let items =
            self.expand(items.expect("it is required")).and_then(|it| self.values_of(&it))?;
        let reverse =
            reverse.map_or(Ok(0), |it| self.expand(it).and_then(|it| self.integer(it)))?;
        let items =
            self.sorted(items, if reverse == 0 { Ordering::Less } else { Ordering::Greater })?;
        self.list(Shape::List, items)
    }
}
