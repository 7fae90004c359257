//! Refusing too long a list before a tree is built, which takes a hundred times the text's memory.

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::Located;
use crate::model::Error;
use crate::model::domain::MOST_VALUES;
use crate::model::error::quoted;

/// JSON has its strings, brackets and commas in common with TOML, so one lexer serves both.
pub fn check(text: &str) -> Result<(), Located> {
    if text.bytes().filter(|&byte| byte == b',').count() < MOST_VALUES {
        return Ok(());
    }
    let (mut key, mut list, mut commas) = ("", None, 0);
    for token in Source::new(text).lex() {
        let span = token.span();
        match (token.kind(), list) {
            (TokenKind::Whitespace | TokenKind::Newline | TokenKind::Comment, _) => {}
            (TokenKind::LeftSquareBracket, _) => (list, commas) = (Some(span.start()), 0),
            (TokenKind::RightSquareBracket, _) => list = None,
            (TokenKind::Comma, _) => commas += 1,
            (_, Some(at)) if commas >= MOST_VALUES => {
                let key = quoted(key.trim_matches(['"', '\'']));
                let why = format!("{key} has more than {MOST_VALUES} values, which is the limit");
                return Err((Error::new(why), at));
            }
            (TokenKind::Atom | TokenKind::BasicString | TokenKind::LiteralString, None) => {
                key = Some(&text[span.start()..span.end()])
                    .filter(|&word| word != ":")
                    .unwrap_or(key);
            }
            _ => {}
        }
    }
    Ok(())
}
