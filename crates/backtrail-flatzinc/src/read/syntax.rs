//! The grammar of FlatZinc.

use winnow::Parser;
use winnow::ascii::{digit1, hex_digit1, multispace0, oct_digit1, till_line_ending};
use winnow::combinator::{alt, delimited, fail, opt, preceded, repeat, separated, terminated};
use winnow::error::EmptyError;
use winnow::token::{any, none_of, one_of, take_till, take_while};

type Result<T> = winnow::Result<T, EmptyError>;

/// Only annotations nest, and not deeply. The limit protects the stack.
const DEEPEST: usize = 64;

pub enum Item<'a> {
    Predicate,
    Declaration(Declaration<'a>),
    Constraint { name: &'a str, arguments: Vec<Expr<'a>>, annotations: Vec<Expr<'a>> },
    Solve { annotations: Vec<Expr<'a>>, goal: &'a str, objective: Option<Expr<'a>> },
}

pub struct Declaration<'a> {
    /// The index set, if it is an array.
    pub indexes: Option<Expr<'a>>,
    pub is_variable: bool,
    pub is_set: bool,
    /// A name such as `int`, or a set of values.
    pub domain: Expr<'a>,
    pub name: &'a str,
    pub annotations: Vec<Expr<'a>>,
    pub value: Option<Expr<'a>>,
}

#[derive(Clone)]
pub enum Expr<'a> {
    Int(i64),
    Float,
    Text,
    Name(&'a str),
    Range(i64, i64),
    Set(Vec<Self>),
    Array(Vec<Self>),
    Call(&'a str, Vec<Self>),
}

/// One item, and the space after it.
pub fn item<'a>(input: &mut &'a str) -> Result<Item<'a>> {
    let start = *input;
    let item = match name(input).unwrap_or_default() {
        "predicate" => take_till(0.., ';').map(|_| Item::Predicate).parse_next(input)?,
        "constraint" => {
            let Expr::Call(name, arguments) = expression(input, 0)? else { return fail(input) };
            Item::Constraint { name, arguments, annotations: annotations(input)? }
        }
        "solve" => {
            let (annotations, goal) = (annotations(input)?, name(input)?);
            Item::Solve { annotations, goal, objective: opt(outermost).parse_next(input)? }
        }
        _ => {
            *input = start;
            Item::Declaration(declaration(input)?)
        }
    };
    symbol(";").parse_next(input)?;
    Ok(item)
}

/// White space and comments.
pub fn space(input: &mut &str) -> Result<()> {
    multispace0(input)?;
    while input.starts_with('%') {
        (till_line_ending, multispace0).parse_next(input)?;
    }
    Ok(())
}

fn declaration<'a>(input: &mut &'a str) -> Result<Declaration<'a>> {
    let array = delimited((keyword("array"), symbol("[")), outermost, (symbol("]"), keyword("of")));
    Ok(Declaration {
        indexes: opt(array).parse_next(input)?,
        is_variable: opt(keyword("var")).parse_next(input)?.is_some(),
        is_set: opt((keyword("set"), keyword("of"))).parse_next(input)?.is_some(),
        domain: terminated(outermost, symbol(":")).parse_next(input)?,
        name: name(input)?,
        annotations: annotations(input)?,
        value: opt(preceded(symbol("="), outermost)).parse_next(input)?,
    })
}

fn annotations<'a>(input: &mut &'a str) -> Result<Vec<Expr<'a>>> {
    repeat(0.., preceded(symbol("::"), outermost)).parse_next(input)
}

fn outermost<'a>(input: &mut &'a str) -> Result<Expr<'a>> {
    expression(input, 0)
}

fn expression<'a>(input: &mut &'a str, depth: usize) -> Result<Expr<'a>> {
    let list = |open, close| {
        let items = separated(0.., move |it: &mut &'a str| expression(it, depth + 1), symbol(","));
        delimited(symbol(open), items, (opt(symbol(",")), symbol(close)))
    };
    match input.bytes().next() {
        _ if depth > DEEPEST => fail(input),
        Some(b'[') => list("[", "]").map(Expr::Array).parse_next(input),
        Some(b'{') => list("{", "}").map(Expr::Set).parse_next(input),
        Some(b'"') => text(input),
        Some(b'-' | b'0'..=b'9') => {
            match (number(input)?, opt(preceded(symbol(".."), number)).parse_next(input)?) {
                (number, None) => Ok(number),
                (Expr::Int(first), Some(Expr::Int(last))) => Ok(Expr::Range(first, last)),
                _ => Ok(Expr::Float),
            }
        }
        _ => match name(input)? {
            name if input.starts_with('(') => {
                Ok(Expr::Call(name, list("(", ")").parse_next(input)?))
            }
            name => Ok(Expr::Name(name)),
        },
    }
}

fn number<'a>(input: &mut &'a str) -> Result<Expr<'a>> {
    let sign = if opt('-').parse_next(input)?.is_some() { -1 } else { 1 };
    let (radix, digits) = match input.get(..2) {
        Some("0x") => (16, preceded("0x", hex_digit1).parse_next(input)?),
        Some("0o") => (8, preceded("0o", oct_digit1).parse_next(input)?),
        _ => (10, digit1(input)?),
    };
    let exponent = (one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1);
    let fraction = (opt(('.', digit1)), opt(exponent)).take();
    if !terminated(fraction, space).parse_next(input)?.is_empty() {
        return Ok(Expr::Float);
    }
    i64::from_str_radix(digits, radix).map(|size| Expr::Int(sign * size)).or(Err(EmptyError))
}

fn text<'a>(input: &mut &'a str) -> Result<Expr<'a>> {
    let characters = repeat::<_, _, (), _, _>(0.., alt((preceded('\\', any), none_of('"'))));
    delimited('"', characters, symbol("\"")).value(Expr::Text).parse_next(input)
}

fn name<'a>(input: &mut &'a str) -> Result<&'a str> {
    let word = take_while(1.., |it: char| it.is_ascii_alphanumeric() || it == '_');
    terminated(word, space).parse_next(input)
}

fn keyword<'a>(word: &'static str) -> impl Parser<&'a str, (), EmptyError> {
    name.verify(move |name: &str| name == word).void()
}

fn symbol<'a>(symbol: &'static str) -> impl Parser<&'a str, (), EmptyError> {
    preceded(symbol, space)
}
