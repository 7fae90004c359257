//! Python's grammar for the expressions that models have, by recursive descent.

use std::mem;

use foldhash::HashMap;

use super::Comparison::{self, *};
use super::Operator::{self, *};
use super::lexer::{Token, is_keyword, is_name, token_at};
use super::sum::needs_compensation;
use super::{Datum, Expression, Kind, Membership};
use crate::model::domain::Domain;
use crate::model::error::{quoted, unknown};
use crate::model::{Error, Value};

/// Deeper nesting is refused, which keeps every walk of an expression within a thread's stack.
const MOST_NESTING: usize = 100;

const COMPARISONS: [(&str, Comparison); 6] =
    [("==", Equal), ("!=", Unequal), ("<", Less), ("<=", AtMost), (">", Greater), (">=", AtLeast)];

/// Each is its operator applied to this number and the operand.
const PREFIXES: [(&str, (i128, Operator)); 3] =
    [("+", (0, Add)), ("-", (0, Subtract)), ("~", (-1, BitXor))];

const FUNCTIONS: [&str; 5] = ["abs", "min", "max", "sum", "all_different"];

/// The variables of a model.
#[derive(Clone, Default)]
pub struct Names {
    pub in_order: Vec<String>,
    pub numbers: HashMap<String, usize>,
}

type Parsed<T = Expression> = Result<T, Error>;

/// A variable that has only one value is read as that value.
pub fn parse(text: &str, names: &Names, domains: &[Domain]) -> Parsed {
    let mut parser = Parser::new(text, names, domains)?;
    let expression = parser.expression()?;
    parser.expect("")?;
    Ok(expression)
}

/// The values of a text like `range(1, 2**10)` or `[1, 2, 4]`.
pub fn parse_domain(text: &str) -> Parsed<Domain> {
    let names = Names::default();
    let mut parser = Parser::new(text, &names, &[])?;
    if parser.eat("[")? {
        let values = parser.values()?;
        parser.expect("")?;
        return Domain::list(values.into_iter());
    }
    if !(parser.eat("range")? && parser.eat("(")?) {
        return Err(Error::inside(
            text,
            0..text.len(),
            "expected a list, or \"range(start, stop, step)\"",
        ));
    }
    let arguments = parser.items(")")?;
    parser.expect("")?;
    let integer = |argument: &Expression| {
        let value = if let Some(Datum::Int(value)) = argument.at(&[], 0) {
            value.try_into().ok()
        } else {
            None
        };
        value.ok_or_else(|| {
            Error::inside(text, argument.span.clone(), "expected an integer of 64 bits")
        })
    };
    match arguments.iter().map(integer).collect::<Parsed<Vec<i64>>>()?[..] {
        [stop] => Domain::range(0, stop, 1),
        [start, stop] => Domain::range(start, stop, 1),
        [start, stop, step] => Domain::range(start, stop, step),
        _ => Err(Error::inside(text, 0..text.len(), "a range takes one, two or three numbers")),
    }
}

struct Parser<'a> {
    text: &'a str,
    names: &'a Names,
    domains: &'a [Domain],
    next: Token<'a>,
    /// Where the token before it ends.
    end: usize,
    nesting: usize,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, names: &'a Names, domains: &'a [Domain]) -> Parsed<Self> {
        Ok(Self { text, names, domains, next: token_at(text, 0)?, end: 0, nesting: 0 })
    }

    fn expression(&mut self) -> Parsed {
        let (start, value) = (self.next.start, self.joined("or", Kind::Or, Self::conjunction)?);
        if !self.eat("if")? {
            return Ok(value);
        }
        let condition = self.joined("or", Kind::Or, Self::conjunction)?;
        self.expect("else")?;
        let parts = [condition, value, self.nested(Self::expression)?];
        Ok(self.since(start, Kind::If(Box::new(parts))))
    }

    fn conjunction(&mut self) -> Parsed {
        self.joined("and", Kind::And, Self::negation)
    }

    #[inline(always)]
    fn joined(
        &mut self,
        word: &str,
        kind: fn(Vec<Expression>) -> Kind,
        operand: fn(&mut Self) -> Parsed,
    ) -> Parsed {
        let (start, first) = (self.next.start, operand(self)?);
        if self.next.text != word {
            return Ok(first);
        }
        let mut operands = vec![first];
        while self.eat(word)? {
            operands.push(operand(self)?);
        }
        Ok(self.since(start, kind(operands)))
    }

    fn negation(&mut self) -> Parsed {
        let start = self.next.start;
        if !self.eat("not")? {
            return self.comparison();
        }
        let parts = [self.nested(Self::negation)?, integer(0, start), integer(1, start)];
        Ok(self.since(start, Kind::If(Box::new(parts))))
    }

    fn comparison(&mut self) -> Parsed {
        let (start, first, mut rest) = (self.next.start, self.binary(0)?, Vec::new());
        while let Some(comparison) = self.eat_one_of(&COMPARISONS)? {
            // Room for the usual four would be most of a large model's memory.
            rest.reserve_exact(usize::from(rest.is_empty()));
            rest.push((comparison, self.binary(0)?));
        }
        let (is_negated, mut membership) = (self.eat("not")?, None);
        if is_negated || self.next.text == "in" {
            self.expect("in")?;
            let items = if self.eat("{")? { self.items("}")? } else { self.list()? };
            membership = Some(Membership { is_negated, items });
        }
        match (rest.is_empty(), &membership) {
            (true, None) => Ok(first),
            _ => Ok(self.since(start, Kind::Compare(Box::new(first), rest, membership))),
        }
    }

    /// An expression whose operators have at least this precedence.
    fn binary(&mut self, least: u8) -> Parsed {
        let (start, mut first) = (self.next.start, self.unary()?);
        while let Some((level, _)) = infix(self.next.text).filter(|&(level, _)| level >= least) {
            let mut rest = Vec::with_capacity(1);
            while let Some((_, operator)) = infix(self.next.text).filter(|next| next.0 == level) {
                self.take()?;
                rest.push((operator, self.binary(level + 1)?));
            }
            first = self.fold(start, first, rest);
        }
        Ok(first)
    }

    fn unary(&mut self) -> Parsed {
        let start = self.next.start;
        let (first, operator) = match self.eat_one_of(&PREFIXES)? {
            Some((left, operator)) => (integer(left, start), Some(operator)),
            None => (self.atom()?, self.eat("**")?.then_some(Power)),
        };
        let Some(operator) = operator else { return Ok(first) };
        let rest = vec![(operator, self.nested(Self::unary)?)];
        Ok(self.fold(start, first, rest))
    }

    fn atom(&mut self) -> Parsed {
        let (start, word) = (self.next.start, self.next.text);
        if self.eat("(")? {
            let inner = self.nested(Self::expression)?;
            self.expect(")")?;
            return Ok(Expression { span: start..self.end, ..inner });
        }
        if self.next.literal.is_none() && (!is_name(word) || is_keyword(word)) {
            return Err(self.unexpected("a value"));
        }
        let kind = match self.take()?.literal {
            Some(literal) => Kind::Literal(literal),
            None if self.next.text == "(" => return self.call(word, start),
            None => self.variable(word, start)?,
        };
        Ok(self.since(start, kind))
    }

    fn variable(&self, name: &str, start: usize) -> Parsed<Kind> {
        let Some(&variable) = self.names.numbers.get(name) else {
            let known = self.names.in_order.iter().map(String::as_str).chain(["True", "False"]);
            return Err(Error::inside(
                self.text,
                start..self.end,
                unknown("variable", name, known),
            ));
        };
        let domain = &self.domains[variable];
        Ok(if domain.len() == 1 {
            Kind::Literal(domain.datum(0))
        } else {
            Kind::Variable(variable)
        })
    }

    fn call(&mut self, name: &str, start: usize) -> Parsed {
        if !FUNCTIONS.contains(&name) {
            let why = unknown("function", name, FUNCTIONS.into_iter());
            let why = format!("{why} (the functions are {})", FUNCTIONS.join(", "));
            return Err(Error::inside(self.text, start..self.end, why));
        }
        self.expect("(")?;
        let is_list = name == "sum" || (name != "abs" && self.next.text == "[");
        let arguments = if is_list { self.list()? } else { self.items(")")? };
        if is_list {
            self.eat(",")?;
            self.expect(")")?;
        }
        let (count, mut arguments) = (arguments.len(), arguments.into_iter());
        let (first, operator) = match name {
            "all_different" => {
                return Ok(self.since(start, Kind::AllDifferent(arguments.collect())));
            }
            "sum" if needs_compensation(arguments.as_slice(), self.domains) => {
                return Ok(self.since(start, Kind::Sum(arguments.collect())));
            }
            "sum" => (Some(integer(0, start)), Add),
            "abs" => (arguments.next().filter(|_| count == 1), Add),
            _ => (
                arguments.next().filter(|_| is_list || count > 1),
                if name == "min" { Min } else { Max },
            ),
        };
        match first {
            Some(only) if name == "abs" => Ok(self.since(start, Kind::Abs(Box::new(only)))),
            Some(first) => {
                Ok(self.fold(start, first, arguments.map(|next| (operator, next)).collect()))
            }
            None => {
                let takes =
                    if name == "abs" { "one value" } else { "several values, or a list of some" };
                Err(Error::inside(self.text, start..self.end, format!("`{name}` takes {takes}")))
            }
        }
    }

    /// A list or a tuple.
    fn list(&mut self) -> Parsed<Vec<Expression>> {
        let start = self.next.start;
        let close = self.eat_one_of(&[("[", "]"), ("(", ")")])?;
        let close = close.ok_or_else(|| self.unexpected("a list such as `[1, 2]`"))?;
        let items = self.items(close)?;
        match &items[..] {
            [only] if close == ")" && token_at(self.text, only.span.end)?.text != "," => Err(
                Error::inside(self.text, start..self.end, "a list of one item needs `[` and `]`"),
            ),
            _ => Ok(items),
        }
    }

    fn items(&mut self, close: &str) -> Parsed<Vec<Expression>> {
        let mut items = Vec::new();
        while !self.eat(close)? {
            items.push(self.nested(Self::expression)?);
            if !self.eat(",")? && self.next.text != close {
                return Err(self.unexpected(&format!("`,` or `{close}`")));
            }
        }
        Ok(items)
    }

    /// The rest of a list of constants.
    fn values(&mut self) -> Parsed<Vec<Value>> {
        let mut values = Vec::new();
        while !self.eat("]")? {
            let item = self.expression()?;
            values.push(match (&self.text[item.span.clone()], item.at(&[], 0)) {
                (word @ ("True" | "False"), _) => Value::Bool(word == "True"),
                (_, Some(Datum::Int(integer))) => Value::Int(integer),
                (_, Some(Datum::Float(float))) => Value::Float(float),
                (_, Some(Datum::Text(text))) => Value::Text(text),
                _ => {
                    let why = "expected a string, a float or an integer of 128 bits";
                    return Err(Error::inside(self.text, item.span, why));
                }
            });
            if !self.eat(",")? && self.next.text != "]" {
                return Err(self.unexpected("`,` or `]`"));
            }
        }
        Ok(values)
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Parsed) -> Parsed {
        if self.nesting == MOST_NESTING {
            let why = format!("this is nested more than {MOST_NESTING} deep, which is the limit");
            return Err(Error::inside(self.text, self.next.span(), why));
        }
        self.nesting += 1;
        let expression = parse(self);
        self.nesting -= 1;
        expression
    }

    fn fold(
        &self,
        start: usize,
        first: Expression,
        rest: Vec<(Operator, Expression)>,
    ) -> Expression {
        if rest.is_empty() {
            return Expression { span: start..self.end, ..first };
        }
        self.since(start, Kind::Fold(Box::new(first), rest))
    }

    fn since(&self, start: usize, kind: Kind) -> Expression {
        Expression::new(kind, start..self.end)
    }

    fn take(&mut self) -> Parsed<Token<'a>> {
        self.end = self.next.span().end;
        Ok(mem::replace(&mut self.next, token_at(self.text, self.end)?))
    }

    #[inline(always)]
    fn eat(&mut self, text: &str) -> Parsed<bool> {
        if self.next.text == text { self.take().map(|_| true) } else { Ok(false) }
    }

    #[inline(always)]
    fn eat_one_of<T: Copy>(&mut self, table: &[(&str, T)]) -> Parsed<Option<T>> {
        let found = table.iter().find(|(text, _)| *text == self.next.text);
        found.map(|(_, meaning)| self.take().map(|_| *meaning)).transpose()
    }

    fn expect(&mut self, text: &str) -> Parsed<()> {
        match self.eat(text)? {
            true => Ok(()),
            false if text.is_empty() => Err(self.unexpected("an operator")),
            false => Err(self.unexpected(&format!("`{text}`"))),
        }
    }

    fn unexpected(&self, expected: &str) -> Error {
        let advice = match self.next.text {
            "=" => "; write `==` to compare",
            "&&" | "AND" => "; write `and`",
            "||" | "OR" => "; write `or`",
            "!" => "; write `not`",
            "is" => "; write `==` or `!=`",
            "for" => "; write the items out, as there are no comprehensions",
            "[" => "; a list can only follow `in`, or be a function's one argument",
            _ => "",
        };
        let found =
            if self.next.text.is_empty() { "the end".to_owned() } else { quoted(self.next.text) };
        Error::inside(
            self.text,
            self.next.span(),
            format!("expected {expected}, found {found}{advice}"),
        )
    }
}

/// The precedence of an operator, from the loosest up, and its meaning.
fn infix(text: &str) -> Option<(u8, Operator)> {
    Some(match text {
        "|" => (0, BitOr),
        "^" => (1, BitXor),
        "&" => (2, BitAnd),
        "<<" => (3, ShiftLeft),
        ">>" => (3, ShiftRight),
        "+" => (4, Add),
        "-" => (4, Subtract),
        "*" => (5, Multiply),
        "/" => (5, Divide),
        "//" => (5, FloorDivide),
        "%" => (5, Remainder),
        _ => return None,
    })
}

/// A number that the text implies.
fn integer(value: i128, at: usize) -> Expression {
    Expression::new(Kind::Literal(Datum::Int(value)), at..at)
}
