//! Python's grammar for the expressions that models have, by recursive descent.

mod brackets;
mod operators;

use std::mem;
use std::sync::Arc;

use super::lexer::{Token, token_at};
use super::syntax::{Brackets, Form, Parsed, Syntax};
use crate::model::Error;
use crate::model::error::quoted;

/// Deeper nesting is refused, which keeps every walk of an expression within a thread's stack.
pub const MOST_NESTING: usize = 100;

type Result<T> = std::result::Result<T, Error>;

/// Reads an expression, or a generator with no brackets around it.
pub fn parse(text: &str) -> Result<Parsed<'_>> {
    let next = token_at(text, 0)?;
    let mut parser = Parser { text, next, end: 0, nesting: 0, is_flat: true, strings: Vec::new() };
    let mut syntax = parser.expression()?;
    if parser.next.text == "for" {
        syntax = parser.comprehension(Brackets::Tuple, syntax)?;
    }
    parser.expect("")?;
    Ok(Parsed { syntax, is_flat: parser.is_flat, strings: parser.strings })
}

struct Parser<'a> {
    text: &'a str,
    next: Token<'a>,
    /// Where the token before it ends.
    end: usize,
    nesting: usize,
    is_flat: bool,
    strings: Vec<Arc<str>>,
}

impl<'a> Parser<'a> {
    fn nested<T>(&mut self, parse: fn(&mut Self) -> Result<T>) -> Result<T> {
        self.deepen()?;
        let parsed = parse(self);
        self.nesting -= 1;
        parsed
    }

    fn deepen(&mut self) -> Result<()> {
        if self.nesting == MOST_NESTING {
            let why = format!("this is nested more than {MOST_NESTING} deep, which is the limit");
            return Err(Error::inside(self.text, self.next.span(), why));
        }
        self.nesting += 1;
        Ok(())
    }

    fn since(&self, start: usize, form: Form<'a>) -> Syntax<'a> {
        Syntax { form, span: start..self.end }
    }

    fn take(&mut self) -> Result<Token<'a>> {
        self.end = self.next.span().end;
        Ok(mem::replace(&mut self.next, token_at(self.text, self.end)?))
    }

    #[inline(always)]
    fn eat(&mut self, text: &str) -> Result<bool> {
        if self.next.text == text { self.take().map(|_| true) } else { Ok(false) }
    }

    #[inline(always)]
    fn eat_one_of<T: Copy>(&mut self, table: &[(&str, T)]) -> Result<Option<T>> {
        let found = table.iter().find(|(text, _)| *text == self.next.text);
        found.map(|(_, meaning)| self.take().map(|_| *meaning)).transpose()
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        match self.eat(text)? {
            true => Ok(()),
            false if text.is_empty() => Err(self.unexpected("an operator")),
            false => Err(self.unexpected(&format!("`{text}`"))),
        }
    }

    fn unexpected(&self, expected: &str) -> Error {
        let before = &self.text[..self.end];
        let advice = match self.next.text {
            "=" => "; write `==` to compare",
            "&&" | "AND" => "; write `and`",
            "||" | "OR" => "; write `or`",
            "!" => "; write `not`",
            "is" => "; write `==` or `!=`",
            "implies" => "; for `a implies b`, write `not a or b`",
            ">" if before.ends_with(['-', '=']) => "; for `a implies b`, write `not a or b`",
            "for" if expected == "`else`" => "; a filter goes after its `for`",
            "for" => "; put brackets around the item, or around the whole generator",
            "where" => "; write `if`",
            "." => "; for a run of integers, write `range(start, stop)`",
            "" if expected == "`else`" => {
                "; for a rule that applies only if `c`, write `not c or …`"
            }
            _ if before.trim_start() == "for" => {
                "; the `for` goes last, as in `x[i] > 0 for i in r`"
            }
            _ if before.ends_with("lambda") => "; there is no `lambda`, so use a comprehension",
            _ if before.ends_with('f') && self.next.text.starts_with(['"', '\'']) => {
                "; there are no f-strings, so use an array"
            }
            _ => "",
        };
        let found =
            if self.next.text.is_empty() { "the end".to_owned() } else { quoted(self.next.text) };
        let why = format!("expected {expected}, found {found}{advice}");
        Error::inside(self.text, self.next.span(), why)
    }
}
