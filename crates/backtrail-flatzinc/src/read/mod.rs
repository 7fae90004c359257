//! Reading FlatZinc text into an [`Instance`].

mod predicates;
mod search;
mod syntax;
mod values;

use foldhash::HashMap;

use self::syntax::{Declaration, Expr, Item};
use self::values::Value;
use crate::instance::{Condition, Constraint, Kind, Objective, Output, Set, Term, Variable};
use crate::{Error, Instance};

/// An error is a message, which gets its line from the item that is being read.
type Result<T, E = String> = std::result::Result<T, E>;

const NO_FLOATS: &str = "Backtrail solves for integers and Booleans only";

#[derive(Default)]
struct Reader<'a> {
    instance: Instance,
    names: HashMap<&'a str, Value>,
    line: usize,
    has_goal: bool,
}

impl Instance {
    /// Reads the text of a FlatZinc file.
    pub fn read(text: &str) -> Result<Self, Error> {
        let mut reader = Reader { line: 1, ..Reader::default() };
        let (mut rest, mut previous) = (text, text);
        syntax::space(&mut rest).map_err(|_| Error::at(1, "this is not FlatZinc"))?;
        while !rest.is_empty() {
            reader.line += previous[..previous.len() - rest.len()].matches('\n').count();
            previous = rest;
            let item = syntax::item(&mut rest).map_err(|_| malformed(previous));
            item.and_then(|item| reader.add(item)).map_err(|why| Error::at(reader.line, why))?;
        }
        if !reader.has_goal {
            return Err(Error::at(reader.line, "the file ends without a `solve` item"));
        }
        Ok(reader.instance)
    }
}

fn malformed(item: &str) -> String {
    let start: String = item.chars().take_while(|it| !it.is_control()).take(60).collect();
    format!("the item that starts `{start}` is not valid FlatZinc")
}

impl<'a> Reader<'a> {
    fn add(&mut self, item: Item<'a>) -> Result<()> {
        match item {
            _ if self.has_goal => return Err("nothing may follow the `solve` item".into()),
            Item::Predicate => {}
            Item::Declaration(declaration) => self.declare(&declaration)?,
            Item::Constraint { name, arguments, annotations } => {
                let kind = self.constraint(name, &arguments);
                let is_domain = |it: &_| matches!(it, Expr::Name("domain" | "domain_propagation"));
                let is_by_value = annotations.iter().any(is_domain);
                self.constrain(kind.map_err(|why| format!("`{name}`: {why}"))?, is_by_value);
            }
            Item::Solve { annotations, goal, objective } => {
                self.has_goal = true;
                self.instance.objective = match (goal, objective) {
                    ("satisfy", None) => None,
                    ("minimize" | "maximize", Some(term)) => Some(Objective {
                        term: self.term(&term)?,
                        is_maximized: goal == "maximize",
                    }),
                    _ => return Err("expected `satisfy`, `minimize X` or `maximize X`".into()),
                };
                annotations.iter().try_for_each(|annotation| self.annotate_search(annotation))?;
            }
        }
        Ok(())
    }

    fn constrain(&mut self, kind: Kind, is_by_value: bool) {
        self.instance.constraints.push(Constraint { kind, is_by_value, line: self.line });
    }

    fn declare(&mut self, declaration: &Declaration<'a>) -> Result<()> {
        let &Declaration { name, is_variable, is_set, .. } = declaration;
        let value = match (&declaration.domain, &declaration.value) {
            (Expr::Name("float") | Expr::Float, _) if is_variable => {
                return Err(format!("`{name}` is a float variable; {NO_FLOATS}"));
            }
            _ if is_variable && is_set => {
                return Err(format!(
                    "`{name}` is a set variable; compile the model with `minizinc --solver \
                     backtrail`, which turns sets into Booleans"
                ));
            }
            _ if is_variable => self.variable(declaration)?,
            (_, Some(value)) => self.value(value)?,
            (_, None) => return Err(format!("the parameter `{name}` has no value")),
        };
        for annotation in &declaration.annotations {
            self.annotate_output(declaration, &value, annotation)?;
        }
        match self.names.insert(name, value) {
            Some(_) => Err(format!("`{name}` is declared twice")),
            None => Ok(()),
        }
    }

    /// A new variable, or another name for a term or for an array of terms.
    fn variable(&mut self, declaration: &Declaration<'a>) -> Result<Value> {
        let domain = match &declaration.domain {
            Expr::Name("int") => None,
            Expr::Name("bool") => Some(Set::range(0, 1)),
            set => Some(self.set(set)?),
        };
        let (terms, value) = match (&declaration.indexes, &declaration.value) {
            (None, None) => {
                self.instance.variables.push(Variable { domain, line: self.line });
                return Ok(Value::Term(Term::Variable(self.instance.variables.len() - 1)));
            }
            (None, Some(term)) => self.term(term).map(|it| ([it].into(), Value::Term(it)))?,
            (Some(_), Some(array)) => self.terms(array).map(|it| (it.clone(), Value::Array(it)))?,
            (Some(_), None) => return Err(format!("`{}` has no elements", declaration.name)),
        };
        if let Some(domain) = domain {
            for &term in terms.iter() {
                if !self.is_within(term, &domain) {
                    self.constrain(Kind::Holds(Condition::In(term, domain.clone())), false);
                }
            }
        }
        Ok(value)
    }

    fn annotate_output(
        &mut self,
        declaration: &Declaration<'_>,
        value: &Value,
        annotation: &Expr<'_>,
    ) -> Result<()> {
        let (terms, dimensions) = match (annotation, value) {
            (Expr::Name("output_var"), &Value::Term(term)) => ([term].into(), Vec::new()),
            (Expr::Call("output_array", arguments), Value::Array(terms)) => {
                let [Expr::Array(ranges)] = &arguments[..] else {
                    return Err("`output_array` takes an array of ranges".into());
                };
                let bounds = |range: &Expr<'_>| match *range {
                    Expr::Range(first, last) => Ok((first, last)),
                    _ => self.set(range).map(|set| set.bounds()),
                };
                (terms.clone(), ranges.iter().map(bounds).collect::<Result<Vec<_>>>()?)
            }
            (Expr::Name("output_var") | Expr::Call("output_array", _), _) => {
                return Err(format!("`{}` cannot be output in this way", declaration.name));
            }
            _ => return Ok(()),
        };
        if dimensions.is_empty() && terms.len() != 1 {
            return Err("`output_array` takes at least one range".into());
        }
        let is_boolean = matches!(declaration.domain, Expr::Name("bool"));
        let name = declaration.name.to_owned();
        self.instance.outputs.push(Output { name, terms, is_boolean, dimensions });
        Ok(())
    }
}
