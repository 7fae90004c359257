//! DOT, the language of Graphviz, by recursive descent.
//!
//! No crate serves: `dot-parser` is under the GPL, and the grammar of `graphviz-rust` lacks
//! `a -- {b c}` and bare names beyond ASCII.

mod tokens;

use std::borrow::Cow;
use std::ops::Range;

use foldhash::HashMap;

use self::tokens::{Token, Tokens};
use super::draft::parse_weight;
use super::{Draft, line_of};
use crate::Error;
use crate::text::excerpt;

const DEEPEST: usize = 100;

/// A subgraph counts all its members again each time that it is opened.
const MOST_MEMBERS: usize = 50_000_000;

type Attributes<'a> = Vec<(Cow<'a, str>, Cow<'a, str>)>;

struct Parser<'a, 'd, 'o> {
    tokens: Tokens<'a>,
    next: Token<'a>,
    draft: &'d mut Draft<'o>,
    /// Each mention of a vertex, in order. A subgraph's members are a stretch of them.
    mentions: Vec<u32>,
    /// The members of the subgraphs that have names, and so can be opened again.
    subgraphs: HashMap<Cow<'a, str>, Vec<u32>>,
    gathered: usize,
    names: Vec<(u32, Box<str>)>,
}

/// Whether a text starts as DOT does.
pub(super) fn starts(text: &str) -> bool {
    let mut tokens = Tokens { rest: text };
    let mut top = (0..4).map_while(|_| tokens.next().ok()).peekable();
    top.next_if_eq(&Token::Symbol("strict"));
    let is_graph = matches!(top.next(), Some(Token::Symbol("graph" | "digraph")));
    top.next_if(|token| matches!(token, Token::Id(_)));
    is_graph && top.next() == Some(Token::Symbol("{"))
}

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<(), Error> {
    let mut parser = Parser {
        tokens: Tokens { rest: text },
        next: Token::End,
        draft,
        mentions: Vec::new(),
        subgraphs: HashMap::default(),
        gathered: 0,
        names: Vec::new(),
    };
    let result = parser.graph();
    result.map_err(|error| error.at(line_of(text, text.len() - parser.tokens.rest.len())))?;
    parser.draft.restore_igraph_names(text, parser.names);
    Ok(())
}

impl<'a> Parser<'a, '_, '_> {
    fn graph(&mut self) -> Result<(), Error> {
        self.advance()?;
        if self.next == Token::End {
            return Err(Error::new("the file has no graph"));
        }
        self.accept("strict")?;
        self.draft.is_directed = self.accept("digraph")?;
        if !self.draft.is_directed {
            self.expect("graph")?;
        }
        self.optional_id()?;
        self.block(None, 0)?;
        self.accept(";")?;
        match self.next {
            Token::End => Ok(()),
            _ => Err(self.unexpected("the end of the file, after one graph")),
        }
    }

    /// `weight` is what `edge [weight=…]` has set, which lasts to the end of its block.
    fn block(&mut self, mut weight: Option<f64>, depth: usize) -> Result<(), Error> {
        if depth > DEEPEST {
            return Err(Error::new(format!("subgraphs are nested more than {DEEPEST} deep")));
        }
        self.expect("{")?;
        while !self.accept("}")? {
            if self.accept("edge")? {
                weight = self.weight(weight)?;
            } else if self.accept("node")? || self.accept("graph")? {
                self.attributes()?;
            } else if !self.accept(";")? {
                self.statement(weight, depth)?;
            }
        }
        Ok(())
    }

    fn statement(&mut self, weight: Option<f64>, depth: usize) -> Result<(), Error> {
        let id = self.optional_id()?;
        if id.is_some() && self.accept("=")? {
            return self.id().map(drop);
        }
        let mut ends = vec![self.end(id, weight, depth)?];
        while let Token::Symbol(found @ ("--" | "->")) = self.next {
            let (kind, mark) =
                if self.draft.is_directed { ("digraph", "->") } else { ("graph", "--") };
            if found != mark {
                return Err(Error::new(format!("the edges of a {kind} are written {mark}")));
            }
            self.advance()?;
            let id = self.optional_id()?;
            ends.push(self.end(id, weight, depth)?);
        }
        if let [end] = &ends[..] {
            let name = self.attributes()?.into_iter().rfind(|(key, _)| key == "name");
            let vertex = self.mentions[end.clone()].first().copied();
            self.names.extend(vertex.zip(name.map(|(_, name)| name.into())));
            return Ok(());
        }
        let weight = self.weight(weight)?;
        for pair in ends.windows(2) {
            let (froms, tos) = (&self.mentions[pair[0].clone()], &self.mentions[pair[1].clone()]);
            self.draft.check_room(froms.len().saturating_mul(tos.len()))?;
            for &from in froms {
                tos.iter().for_each(|&to| self.draft.edge(from, to, weight));
            }
        }
        Ok(())
    }

    /// The mentions at one end of an edge: a list that starts with `id`, or else a subgraph.
    fn end(
        &mut self,
        mut id: Option<Cow<'a, str>>,
        weight: Option<f64>,
        depth: usize,
    ) -> Result<Range<usize>, Error> {
        let start = self.mentions.len();
        if id.is_none() {
            self.subgraph(weight, depth)?;
        }
        while let Some(name) = id {
            self.mentions.push(self.draft.vertex(&name));
            while self.accept(":")? {
                self.id()?;
            }
            id = if self.accept(",")? { Some(self.id()?) } else { None };
        }
        Ok(start..self.mentions.len())
    }

    fn subgraph(&mut self, weight: Option<f64>, depth: usize) -> Result<(), Error> {
        if !matches!(self.next, Token::Symbol("subgraph" | "{")) {
            return Err(self.unexpected("a vertex"));
        }
        let name = if self.accept("subgraph")? { self.optional_id()? } else { None };
        let start = self.mentions.len();
        self.block(weight, depth + 1)?;
        let mut members = self.mentions.split_off(start);
        members.extend(name.as_ref().and_then(|it| self.subgraphs.remove(it)).unwrap_or_default());
        members.sort();
        members.dedup();
        self.gathered += members.len();
        if self.gathered > MOST_MEMBERS {
            return Err(Error::new(format!("the subgraphs have more than {MOST_MEMBERS} members")));
        }
        self.mentions.extend(&members);
        self.subgraphs.extend(name.map(|name| (name, members)));
        Ok(())
    }

    fn weight(&mut self, default: Option<f64>) -> Result<Option<f64>, Error> {
        match self.attributes()?.iter().rfind(|(key, _)| self.draft.is_weight(key)) {
            Some((_, value)) if value.is_empty() => Ok(None),
            Some((_, value)) => parse_weight(value).map(Some),
            None => Ok(default),
        }
    }

    fn attributes(&mut self) -> Result<Attributes<'a>, Error> {
        let mut attributes = Vec::new();
        while self.accept("[")? {
            while !self.accept("]")? {
                let key = self.id()?;
                self.expect("=")?;
                attributes.push((key, self.id()?));
                _ = self.accept(",")? || self.accept(";")?;
            }
        }
        Ok(attributes)
    }

    fn advance(&mut self) -> Result<Token<'a>, Error> {
        Ok(std::mem::replace(&mut self.next, self.tokens.next()?))
    }

    fn accept(&mut self, symbol: &'static str) -> Result<bool, Error> {
        if self.next == Token::Symbol(symbol) { self.advance().map(|_| true) } else { Ok(false) }
    }

    fn expect(&mut self, symbol: &'static str) -> Result<(), Error> {
        if self.accept(symbol)? { Ok(()) } else { Err(self.unexpected(&excerpt(symbol))) }
    }

    fn optional_id(&mut self) -> Result<Option<Cow<'a, str>>, Error> {
        let Token::Id(id) = &mut self.next else { return Ok(None) };
        let id = std::mem::take(id);
        self.advance().map(|_| Some(id))
    }

    fn id(&mut self) -> Result<Cow<'a, str>, Error> {
        self.optional_id()?.ok_or_else(|| self.unexpected("a name"))
    }

    fn unexpected(&self, expected: &str) -> Error {
        let found = match &self.next {
            Token::Id(id) => excerpt(id),
            Token::Symbol(symbol) => excerpt(symbol),
            Token::End => {
                return Error::new("there is no closing }; the file may have been cut short");
            }
        };
        Error::new(format!("expected {expected}, found {found}"))
    }
}
