//! The tokens of DOT.

use std::borrow::Cow;

use crate::Error;
use crate::text::excerpt;

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];
const MARKS: [&str; 10] = ["--", "->", "{", "}", "[", "]", ";", ",", "=", ":"];

#[derive(PartialEq)]
pub(super) enum Token<'a> {
    Id(Cow<'a, str>),
    /// A keyword, in lower case, or punctuation.
    Symbol(&'static str),
    End,
}

pub(super) struct Tokens<'a> {
    pub rest: &'a str,
}

impl<'a> Tokens<'a> {
    pub fn next(&mut self) -> Result<Token<'a>, Error> {
        self.skip_comments()?;
        let Some(first) = self.rest.chars().next() else { return Ok(Token::End) };
        if let Some(mark) = MARKS.into_iter().find(|mark| self.rest.starts_with(mark)) {
            self.take(mark.len());
            return Ok(Token::Symbol(mark));
        }
        let is_letter = |c: char| c.is_ascii_alphanumeric() || c == '_' || !c.is_ascii();
        match first {
            '"' => self.quoted().map(|text| Token::Id(text.into())),
            '<' => self.html().map(|text| Token::Id(text.into())),
            '-' | '.' | '0'..='9' => Ok(Token::Id(self.numeral()?.into())),
            _ if is_letter(first) => {
                let word = self.take(self.rest.find(|c| !is_letter(c)).unwrap_or(self.rest.len()));
                let keyword = KEYWORDS.into_iter().find(|it| it.eq_ignore_ascii_case(word));
                Ok(keyword.map_or(Token::Id(word.into()), Token::Symbol))
            }
            _ => Err(Error::new(format!("unexpected {first:?}"))),
        }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn skip_comments(&mut self) -> Result<(), Error> {
        loop {
            self.rest = self.rest.trim_start();
            if let Some(comment) = self.rest.strip_prefix("/*") {
                self.rest = comment.split_once("*/").ok_or_else(|| unclosed("comment"))?.1;
            } else if self.rest.starts_with("//") || self.rest.starts_with('#') {
                self.take(self.rest.find(['\r', '\n']).unwrap_or(self.rest.len()));
            } else {
                return Ok(());
            }
        }
    }

    /// Graphviz would read `2b` as two names, which is never meant. Writers do use `1e-05`.
    fn numeral(&mut self) -> Result<&'a str, Error> {
        let bytes = self.rest.as_bytes();
        let continues = |&at: &usize| match bytes[at] {
            b'-' | b'+' => b"eE".contains(&bytes[at - 1]),
            byte => byte.is_ascii_alphanumeric() || b"._".contains(&byte) || !byte.is_ascii(),
        };
        let word = self.take(1 + (1..bytes.len()).take_while(continues).count());
        match word.parse::<f64>() {
            Ok(_) => Ok(word),
            Err(_) => Err(Error::new(format!("{} needs quotes around it", excerpt(word)))),
        }
    }

    /// Strings that are joined by `+` are one.
    fn quoted(&mut self) -> Result<String, Error> {
        let mut text = String::new();
        loop {
            let mut chars = self.rest[1..].chars();
            loop {
                match chars.next().ok_or_else(|| unclosed("quote"))? {
                    '"' => break,
                    '\\' => match chars.next().ok_or_else(|| unclosed("quote"))? {
                        '"' => text.push('"'),
                        '\r' if chars.as_str().starts_with('\n') => _ = chars.next(),
                        '\r' | '\n' => {}
                        other => text.extend(['\\', other]),
                    },
                    other => text.push(other),
                }
            }
            self.rest = chars.as_str();
            match self.rest.trim_start().strip_prefix('+').map(str::trim_start) {
                Some(more) if more.starts_with('"') => self.rest = more,
                _ => return Ok(text),
            }
        }
    }

    fn html(&mut self) -> Result<&'a str, Error> {
        let mut depth = 0;
        for (at, mark) in self.rest.match_indices(['<', '>']) {
            depth += if mark == "<" { 1 } else { -1 };
            if depth == 0 {
                return Ok(&self.take(at + 1)[1..at]);
            }
        }
        Err(unclosed("<"))
    }
}

fn unclosed(what: &str) -> Error {
    Error::new(format!("this {what} is never closed"))
}
