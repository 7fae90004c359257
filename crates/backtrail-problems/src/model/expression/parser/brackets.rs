//! Atoms, and all that has brackets: lists, comprehensions, indices and calls.

use super::{Parser, Result};
use crate::model::expression::Datum;
use crate::model::expression::lexer::{is_keyword, is_name, token_at};
use crate::model::expression::syntax::{
    Brackets, Call, Clause, Comprehension, Form, Subscript, Syntax, Target,
};

/// The functions that need no constants.
const FLAT_FUNCTIONS: [&str; 5] = ["abs", "min", "max", "sum", "all_different"];

impl<'a> Parser<'a> {
    /// An atom, with any indices, attributes and calls after it.
    pub(super) fn primary(&mut self) -> Result<Syntax<'a>> {
        let atom = self.atom()?;
        if matches!(self.next.text, "[" | "." | "(") { self.trailers(atom) } else { Ok(atom) }
    }

    fn atom(&mut self) -> Result<Syntax<'a>> {
        let (start, word) = (self.next.start, self.next.text);
        match word {
            "(" => return self.display(Brackets::Tuple, ")"),
            "[" => return self.display(Brackets::List, "]"),
            "{" => return self.display(Brackets::Set, "}"),
            _ if self.next.literal.is_some() || (is_name(word) && !is_keyword(word)) => {}
            _ => return Err(self.unexpected("a value")),
        }
        let form = match self.take()?.literal {
            Some(_) if matches!(word, "True" | "False") => Form::Bool(word == "True"),
            Some(Datum::Text(text)) => {
                self.strings.push(text.clone());
                Form::Literal(Datum::Text(text))
            }
            Some(literal) => Form::Literal(literal),
            None => Form::Name(word),
        };
        Ok(self.since(start, form))
    }

    #[inline(never)]
    fn trailers(&mut self, mut syntax: Syntax<'a>) -> Result<Syntax<'a>> {
        let (start, nesting) = (syntax.span.start, self.nesting);
        if let (Form::Name(name), "(") = (&syntax.form, self.next.text) {
            self.is_flat &= FLAT_FUNCTIONS.contains(name);
            syntax = self.call(start, None, name)?;
        }
        while let Some(is_index) = self.eat_one_of(&[("[", true), (".", false)])? {
            self.is_flat = false;
            self.deepen()?;
            syntax = if is_index {
                let subscripts = self.separated(Vec::new(), "]", Self::subscript)?;
                self.since(start, Form::Index(Box::new(syntax), subscripts))
            } else if !is_name(self.next.text) {
                return Err(self.unexpected("a name"));
            } else {
                let name = self.take()?.text;
                match self.next.text {
                    "(" => self.call(start, Some(syntax), name)?,
                    _ => self.since(start, Form::Attribute(Box::new(syntax), name)),
                }
            };
        }
        self.nesting = nesting;
        Ok(syntax)
    }

    /// The arguments of the function whose `name` was just read.
    fn call(
        &mut self,
        start: usize,
        receiver: Option<Syntax<'a>>,
        name: &'a str,
    ) -> Result<Syntax<'a>> {
        let name_span = self.end - name.len()..self.end;
        let (mut arguments, mut keywords) = (Vec::new(), Vec::new());
        self.expect("(")?;
        while !self.eat(")")? {
            if is_name(self.next.text) && token_at(self.text, self.next.span().end)?.text == "=" {
                let keyword = self.take()?.text;
                self.expect("=")?;
                keywords.push((keyword, self.nested(Self::expression)?));
            } else {
                let mut argument = self.nested(Self::item)?;
                if self.next.text == "for" && arguments.is_empty() {
                    argument = self.comprehension(Brackets::Tuple, argument)?;
                }
                arguments.push(argument);
            }
            self.separator(")")?;
        }
        let call = Call { receiver, name, name_span, arguments, keywords };
        Ok(self.since(start, Form::Call(Box::new(call))))
    }

    fn subscript(&mut self) -> Result<Subscript<Syntax<'a>>> {
        let mut parts = [None, None, None];
        for (number, part) in parts.iter_mut().enumerate() {
            if !matches!(self.next.text, ":" | "," | "]") {
                *part = Some(self.expression()?);
            }
            if number == 0 && self.next.text != ":" {
                return part.take().map(Subscript::Item).ok_or_else(|| self.unexpected("an index"));
            }
            if number == 2 || !self.eat(":")? {
                break;
            }
        }
        Ok(Subscript::Slice(Box::new(parts)))
    }

    /// All that starts with an opening bracket.
    fn display(&mut self, brackets: Brackets, close: &str) -> Result<Syntax<'a>> {
        let start = self.take()?.start;
        if self.eat(close)? {
            let brackets = if brackets == Brackets::Set { Brackets::Dict } else { brackets };
            return Ok(self.since(start, Form::Display(brackets, Vec::new())));
        }
        let first = self.nested(Self::item)?;
        self.rest_of_display(start, brackets, close, first)
    }

    #[inline(never)]
    fn rest_of_display(
        &mut self,
        start: usize,
        mut brackets: Brackets,
        close: &str,
        mut first: Syntax<'a>,
    ) -> Result<Syntax<'a>> {
        if brackets == Brackets::Set && self.next.text == ":" {
            (brackets, first) = (Brackets::Dict, self.with_value(first)?);
        }
        let is_comprehension = self.next.text == "for";
        if is_comprehension {
            first = self.comprehension(brackets, first)?;
        }
        if is_comprehension || (brackets == Brackets::Tuple && self.next.text != ",") {
            self.expect(close)?;
            return Ok(self.since(start, first.form));
        }
        self.separator(close)?;
        let item = if brackets == Brackets::Dict { Self::entry } else { Self::item };
        self.deepen()?;
        let items = self.separated(vec![first], close, item)?;
        self.nesting -= 1;
        self.is_flat &= !items.iter().any(|item| matches!(item.form, Form::Display(..)));
        Ok(self.since(start, Form::Display(brackets, items)))
    }

    fn item(&mut self) -> Result<Syntax<'a>> {
        let start = self.next.start;
        if !self.eat("*")? {
            return self.expression();
        }
        let items = self.expression()?;
        Ok(self.since(start, Form::Starred(Box::new(items))))
    }

    fn entry(&mut self) -> Result<Syntax<'a>> {
        let key = self.expression()?;
        self.with_value(key)
    }

    fn with_value(&mut self, key: Syntax<'a>) -> Result<Syntax<'a>> {
        self.expect(":")?;
        let (start, value) = (key.span.start, self.nested(Self::expression)?);
        Ok(self.since(start, Form::Display(Brackets::Tuple, vec![key, value])))
    }

    /// The clauses after `item`. Each counts as a level of nesting, as it is in the expansion.
    pub(super) fn comprehension(
        &mut self,
        brackets: Brackets,
        item: Syntax<'a>,
    ) -> Result<Syntax<'a>> {
        let (start, nesting, mut clauses) = (item.span.start, self.nesting, Vec::new());
        self.is_flat = false;
        while let Some(is_loop) = self.eat_one_of(&[("for", true), ("if", false)])? {
            self.deepen()?;
            clauses.push(match is_loop {
                true => Clause::For(self.targets("in")?, self.disjunction()?),
                false => Clause::If(self.disjunction()?),
            });
        }
        self.nesting = nesting;
        Ok(self
            .since(start, Form::Comprehension(brackets, Box::new(Comprehension { item, clauses }))))
    }

    fn targets(&mut self, close: &str) -> Result<Target<'a>> {
        let first = self.nested(Self::target)?;
        if self.eat(",")? {
            let rest = |parser: &mut Self| parser.nested(Self::target);
            return self.separated(vec![first], close, rest).map(Target::Tuple);
        }
        self.expect(close)?;
        Ok(if close == "]" { Target::Tuple(vec![first]) } else { first })
    }

    fn target(&mut self) -> Result<Target<'a>> {
        if let Some(close) = self.eat_one_of(&[("(", ")"), ("[", "]")])? {
            return self.targets(close);
        }
        if !is_name(self.next.text) || is_keyword(self.next.text) {
            return Err(self.unexpected("a name"));
        }
        Ok(Target::Name(self.take()?.text))
    }

    /// Adds to `items` those up to `close`.
    fn separated<T>(
        &mut self,
        mut items: Vec<T>,
        close: &str,
        item: fn(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        while items.is_empty() || !self.eat(close)? {
            items.push(item(self)?);
            self.separator(close)?;
        }
        Ok(items)
    }

    fn separator(&mut self, close: &str) -> Result<()> {
        if self.eat(",")? || self.next.text == close {
            return Ok(());
        }
        Err(self.unexpected(&format!("`,` or `{close}`")))
    }
}
