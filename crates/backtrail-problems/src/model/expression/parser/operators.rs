//! The operators, from the loosest to the tightest.

use std::mem;

use super::{Parser, Result};
use crate::model::expression::Comparison::{self, *};
use crate::model::expression::Datum;
use crate::model::expression::Operator::{self, *};
use crate::model::expression::syntax::{Form, Relation, Syntax};

const COMPARISONS: [(&str, Comparison); 6] =
    [("==", Equal), ("!=", Unequal), ("<", Less), ("<=", AtMost), (">", Greater), (">=", AtLeast)];

/// Each is its operator applied to this number and the operand.
const PREFIXES: [(&str, (i128, Operator)); 3] =
    [("+", (0, Add)), ("-", (0, Subtract)), ("~", (-1, BitXor))];

/// Operators of one precedence, the last of which waits for its operand.
struct Run<'a> {
    level: u8,
    first: Syntax<'a>,
    rest: Vec<(Operator, Syntax<'a>)>,
    operator: Operator,
}

impl<'a> Parser<'a> {
    pub(super) fn expression(&mut self) -> Result<Syntax<'a>> {
        let (start, value) = (self.next.start, self.disjunction()?);
        if !self.eat("if")? {
            return Ok(value);
        }
        let condition = self.disjunction()?;
        self.expect("else")?;
        let parts = [condition, value, self.nested(Self::expression)?];
        Ok(self.since(start, Form::If(Box::new(parts))))
    }

    pub(super) fn disjunction(&mut self) -> Result<Syntax<'a>> {
        self.joined("or", Form::Or, Self::conjunction)
    }

    fn conjunction(&mut self) -> Result<Syntax<'a>> {
        self.joined("and", Form::And, Self::negation)
    }

    #[inline(always)]
    fn joined(
        &mut self,
        word: &str,
        form: fn(Vec<Syntax<'a>>) -> Form<'a>,
        operand: fn(&mut Self) -> Result<Syntax<'a>>,
    ) -> Result<Syntax<'a>> {
        let (start, first) = (self.next.start, operand(self)?);
        if self.next.text != word {
            return Ok(first);
        }
        let mut operands = Vec::with_capacity(2);
        operands.push(first);
        while self.eat(word)? {
            operands.push(operand(self)?);
        }
        Ok(self.since(start, form(operands)))
    }

    fn negation(&mut self) -> Result<Syntax<'a>> {
        let start = self.next.start;
        if !self.eat("not")? {
            return self.comparison();
        }
        let operand = self.nested(Self::negation)?;
        Ok(self.since(start, Form::Not(Box::new(operand))))
    }

    fn comparison(&mut self) -> Result<Syntax<'a>> {
        let (start, first, mut rest) = (self.next.start, self.binary()?, Vec::new());
        while let Some(relation) = self.relation()? {
            rest.push((relation, self.binary()?));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        Ok(self.since(start, Form::Compare(Box::new(first), rest)))
    }

    fn relation(&mut self) -> Result<Option<Relation>> {
        if let Some(comparison) = self.eat_one_of(&COMPARISONS)? {
            return Ok(Some(Relation::Compare(comparison)));
        }
        let is_negated = self.eat("not")?;
        if !is_negated && self.next.text != "in" {
            return Ok(None);
        }
        self.expect("in")?;
        Ok(Some(Relation::In { is_negated }))
    }

    /// The infix operators. Open runs are kept in a list, so deep nesting takes little stack.
    fn binary(&mut self) -> Result<Syntax<'a>> {
        let mut runs = Vec::new();
        loop {
            let operand = self.unary();
            if let Some(whole) = self.extend(&mut runs, operand).transpose() {
                return whole;
            }
        }
    }

    /// Takes an operand and the operator after it. Gives the whole expression if there is none.
    #[inline(never)]
    fn extend(
        &mut self,
        runs: &mut Vec<Run<'a>>,
        operand: Result<Syntax<'a>>,
    ) -> Result<Option<Syntax<'a>>> {
        let (mut operand, next) = (operand?, infix(self.next.text));
        while let Some(mut run) = runs.pop_if(|run| next.is_none_or(|(level, _)| level < run.level))
        {
            run.rest.push((run.operator, operand));
            operand = self.since(run.first.span.start, Form::Fold(Box::new(run.first), run.rest));
        }
        let Some((level, operator)) = next else { return Ok(Some(operand)) };
        self.take()?;
        match runs.last_mut().filter(|run| run.level == level) {
            Some(run) => run.rest.push((mem::replace(&mut run.operator, operator), operand)),
            None => runs.push(Run { level, first: operand, rest: Vec::new(), operator }),
        }
        Ok(None)
    }

    fn unary(&mut self) -> Result<Syntax<'a>> {
        let start = self.next.start;
        let (first, operator) = match self.eat_one_of(&PREFIXES)? {
            Some((left, operator)) => {
                let form = Form::Literal(Datum::Int(left));
                (Syntax { form, span: start..start }, Some(operator))
            }
            None => (self.primary()?, self.eat("**")?.then_some(Power)),
        };
        let Some(operator) = operator else { return Ok(first) };
        let rest = vec![(operator, self.nested(Self::unary)?)];
        Ok(self.since(start, Form::Fold(Box::new(first), rest)))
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
