//! Cutting an expression into words, numbers, strings and symbols.

use std::ops::Range;
use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::Num;
use unicode_ident::{is_xid_continue, is_xid_start};

use super::datum::{Datum, MOST_BITS};
use crate::model::Error;

const KEYWORDS: [&str; 8] = ["and", "or", "not", "in", "if", "else", "True", "False"];

/// Longer ones first. Some are here only to be named in an error.
const SYMBOLS: [&str; 10] = ["**", "//", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||"];

pub struct Token<'a> {
    /// Empty at the end of the expression.
    pub text: &'a str,
    pub start: usize,
    pub literal: Option<Datum>,
}

impl Token<'_> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

pub fn is_name(text: &str) -> bool {
    text.starts_with(|first| first == '_' || is_xid_start(first))
        && text.chars().all(is_xid_continue)
}

pub fn is_keyword(text: &str) -> bool {
    KEYWORDS.contains(&text)
}

/// The first token at or after byte `from`.
pub fn token_at(text: &str, from: usize) -> Result<Token<'_>, Error> {
    let mut rest = text[from..].trim_start();
    while rest.starts_with('#') {
        rest = rest.split_once('\n').map_or("", |(_, later)| later).trim_start();
    }
    let start = text.len() - rest.len();
    let refuse = |len: usize, why: &str| Error::inside(text, start..start + len, why);
    let starts_with_digit = |text: &str| text.starts_with(|first: char| first.is_ascii_digit());

    let (len, literal) = if starts_with_digit(rest.strip_prefix('.').unwrap_or(rest)) {
        let len = number_length(rest);
        (len, Some(number(&rest[..len]).map_err(|why| refuse(len, why))?))
    } else if rest.starts_with(['"', '\'']) {
        let (len, string) = string(rest).map_err(|(len, why)| refuse(len, why))?;
        (len, Some(Datum::Text(string)))
    } else if rest.starts_with(is_xid_continue) {
        let len = rest.find(|next| !is_xid_continue(next)).unwrap_or(rest.len());
        (
            len,
            ["False", "True"]
                .iter()
                .position(|word| *word == &rest[..len])
                .map(|n| Datum::Int(n as i128)),
        )
    } else {
        let symbol = SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol));
        (symbol.map_or(rest.chars().next().map_or(0, char::len_utf8), |symbol| symbol.len()), None)
    };
    Ok(Token { text: &rest[..len], start, literal })
}

/// It takes in letters too, so that `2x` is one bad number.
fn number_length(text: &str) -> usize {
    let is_hexadecimal = text.starts_with("0x") || text.starts_with("0X");
    let belongs = |(at, next): &(usize, char)| match next {
        '+' | '-' => !is_hexadecimal && text[..*at].ends_with(['e', 'E']),
        _ => *next == '.' || is_xid_continue(*next),
    };
    text.char_indices().find(|place| !belongs(place)).map_or(text.len(), |(at, _)| at)
}

fn number(text: &str) -> Result<Datum, &'static str> {
    const MALFORMED: &str = "this is not a number; a product needs a `*`";
    if let Ok(small) = text.parse::<u64>()
        && (small == 0 || !text.starts_with('0'))
    {
        return Ok(Datum::Int(small.into()));
    }
    if text.contains("..") {
        return Err("for a run of integers, write `range(start, stop)`, which leaves out `stop`");
    }
    let digits = text.replace('_', "").to_ascii_lowercase();
    let radix = match digits.get(..2) {
        Some("0x") => 16,
        Some("0o") => 8,
        Some("0b") => 2,
        _ if digits.contains(['.', 'e']) => {
            return digits.parse().map(Datum::Float).or(Err(MALFORMED));
        }
        _ if digits.starts_with('0') && digits.contains(|digit| digit != '0') => {
            return Err("an integer cannot start with 0");
        }
        _ => 10,
    };
    let digits = &digits[if radix == 10 { 0 } else { 2 }..];
    let too_large = "this integer is too large";
    if digits.len() as u64 > MOST_BITS {
        return Err(too_large);
    }
    Datum::from_big(BigInt::from_str_radix(digits, radix).or(Err(MALFORMED))?).or(Err(too_large))
}

/// The length and value of the string that `text` starts with, or how far it was read and why no more.
fn string(text: &str) -> Result<(usize, Arc<str>), (usize, &'static str)> {
    let quote = char::from(text.as_bytes()[0]);
    if let Some((plain, _)) = text[1..].split_once(quote).filter(|(it, _)| !it.contains('\\')) {
        return Ok((plain.len() + 2, plain.into()));
    }
    let (mut characters, mut value) = (text.char_indices().skip(1), String::new());
    while let Some((at, character)) = characters.next() {
        value.push(match character {
            _ if text.starts_with(character) => return Ok((at + 1, value.into())),
            '\\' => match characters.next().map(|(_, escaped)| escaped) {
                Some(escaped @ ('\\' | '\'' | '"')) => escaped,
                Some('n') => '\n',
                Some('r') => '\r',
                Some('t') => '\t',
                _ => return Err((at + 1, r#"a string's escapes are \\, \', \", \n, \r and \t"#)),
            },
            _ => character,
        });
    }
    Err((text.len(), "this string is not closed"))
}
