//! The symbols that stand for values.

use std::fmt;
use std::str::FromStr;

use super::Shape;
use crate::Error;

/// The symbols for the values from 1 up. The default is `1` to `9`, then `A` to `P`.
///
/// ```
/// use backtrail_problems::sudoku::Alphabet;
///
/// let hexadecimal: Alphabet = "0123456789ABCDEF".parse().unwrap();
/// assert_ne!(hexadecimal, Alphabet::default());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alphabet {
    /// Padded with zeros.
    symbols: [u8; Shape::MAX_SIDE],
    is_decimal: bool,
}

impl Alphabet {
    /// The digits from 1, and then the letters.
    pub const USUAL: Self = Self { symbols: *b"123456789ABCDEFGHIJKLMNOP", is_decimal: false };
    pub(super) const LETTERS: Self =
        Self { symbols: *b"ABCDEFGHIJKLMNOPQRSTUVWXY", is_decimal: false };
    /// Numbers such as `12`, and the usual symbols where a cell must be one character.
    pub(super) const DECIMAL: Self = Self { is_decimal: true, ..Self::USUAL };

    /// Whether there is a symbol for every value of a grid of this shape.
    pub fn covers(&self, shape: Shape) -> bool {
        self.symbols(shape.side()).is_some()
    }

    #[inline]
    pub(super) fn is_decimal(&self) -> bool {
        self.is_decimal
    }

    #[inline]
    pub(super) fn starts_with_digits(&self) -> bool {
        self.symbols.starts_with(b"123456789")
    }

    /// The symbols of a grid of this side, if there are enough.
    #[inline]
    pub(super) fn symbols(&self, side: usize) -> Option<&[u8]> {
        self.symbols.get(..side).filter(|symbols| symbols.last() != Some(&0))
    }

    /// The value of a symbol, in either case.
    #[inline]
    pub(super) fn value_of(&self, symbol: u8) -> Option<u8> {
        let index = self.symbols.iter().position(|own| own.eq_ignore_ascii_case(&symbol))?;
        Some(index as u8 + 1)
    }
}

impl Default for Alphabet {
    #[inline]
    fn default() -> Self {
        Self::USUAL
    }
}

impl FromStr for Alphabet {
    type Err = Error;

    /// Reads 4 to 25 different letters and digits, in the order of their values.
    fn from_str(text: &str) -> Result<Self, Error> {
        if let Some(symbol) = text.chars().find(|symbol| !symbol.is_ascii_alphanumeric()) {
            return Err(Error::new(format!(
                "{symbol:?} cannot be a symbol: \
                 list letters and digits in full, such as 0123456789ABCDEF"
            )));
        }
        if !(4..=Shape::MAX_SIDE).contains(&text.len()) {
            return Err(Error::new(format!("an alphabet has 4 to 25 symbols, not {}", text.len())));
        }
        let mut alphabet = Self { symbols: [0; Shape::MAX_SIDE], is_decimal: false };
        for (index, symbol) in text.bytes().enumerate() {
            if alphabet.value_of(symbol).is_some() {
                return Err(Error::new(format!(
                    "{:?} comes twice, counting upper and lower case as the same",
                    char::from(symbol)
                )));
            }
            alphabet.symbols[index] = symbol;
        }
        Ok(alphabet)
    }
}

/// The symbols in order, or `numbers` if the values are written in decimal.
impl fmt::Display for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbols = String::from_utf8_lossy(&self.symbols);
        f.pad(if self.is_decimal { "numbers" } else { symbols.trim_end_matches('\0') })
    }
}
