//! Functions from a command's arguments to a problem.

use std::fmt::Display;
use std::str::FromStr;

use backtrail::Problem;

use super::Invocation;

/// A function of up to six [`FromStr`] arguments, `A`, that makes a problem `P`.
pub trait Maker<A, P> {
    /// The number of its arguments.
    const ARITY: usize;

    /// Calls it with the values on the command line, or says what is wrong with them.
    fn make(self, invocation: &Invocation) -> Result<P, String>;
}

/// What a [`Maker`] returns: a problem, or a `Result` whose error is shown to the user.
pub trait Made<P> {
    /// The problem, or why there is none.
    fn into_problem(self) -> Result<P, String>;
}

impl<P: Problem> Made<P> for P {
    fn into_problem(self) -> Result<P, String> {
        Ok(self)
    }
}

impl<P: Problem, E: Display> Made<P> for Result<P, E> {
    fn into_problem(self) -> Result<P, String> {
        self.map_err(|error| format!("{error:#}"))
    }
}

macro_rules! makers {
    ($($arity:literal: $($argument:ident $at:literal)*;)*) => {$(
        impl<P, M: Made<P>, F: FnOnce($($argument),*) -> M, $($argument: FromStr<Err: Display>),*>
            Maker<($($argument,)*), P> for F
        {
            const ARITY: usize = $arity;

            fn make(self, _invocation: &Invocation) -> Result<P, String> {
                self($(parsed::<$argument>(_invocation, $at)?),*).into_problem()
            }
        }
    )*};
}

makers! {
    0: ;
    1: A0 0;
    2: A0 0 A1 1;
    3: A0 0 A1 1 A2 2;
    4: A0 0 A1 1 A2 2 A3 3;
    5: A0 0 A1 1 A2 2 A3 3 A4 4;
    6: A0 0 A1 1 A2 2 A3 3 A4 4 A5 5;
}

fn parsed<T: FromStr<Err: Display>>(invocation: &Invocation, at: usize) -> Result<T, String> {
    let (name, texts) = &invocation.values()[at];
    let text = texts.concat();
    text.parse().map_err(|error| format!("invalid value '{text}' for '{name}': {error}"))
}
