//! The one call that makes a Rust problem a command.

use std::fmt::Debug;

use backtrail::{Objective, Problem, TallyKey};
use backtrail_catalog::tree::Portable;

use super::entry::Optimizing;
use super::{Command, Costs, Datum, Invocation, Maker, Number, Own, Parameter, Spelling, Style};
use super::{TallyBy, debug, identity};
use crate::exit;

const ADVICE: &str = "the arguments, the input or the program have changed, so delete the file to \
    start afresh; or, if a change to the program cannot affect the answers, call `version` with \
    what follows `version=` in the file's input";

/// A whole command for a problem of your own, with the flags of the built-in ones.
///
/// ```ignore
/// fn main() {
///     Program::new("golomb MARKS", Golomb::new).optimizing().run()
/// }
/// ```
#[must_use = "a program does nothing until it is run"]
pub struct Program<P: Problem> {
    name: &'static str,
    command: Command,
    make: Make<P>,
    version: Option<String>,
    style: Style<P::Solution>,
    costs: Option<Box<dyn Optimizing<P>>>,
    tally: Option<TallyBy<P>>,
}

type Make<P> = Box<dyn FnOnce(&Invocation) -> Result<P, String>>;

impl<P: Portable<Choice: Debug, Solution: Debug> + Debug> Program<P> {
    /// `usage` is the program's name, and then a word for each argument of `make`: `SIZE`,
    /// `SIZE=8`, `--width=3`, or `--closed` for a `bool`. It panics if their numbers differ.
    ///
    /// `make` returns the problem, or a `Result` whose error becomes a usage message.
    #[track_caller]
    pub fn new<A, M: Maker<A, P> + 'static>(usage: &'static str, make: M) -> Self {
        let mut words = usage.split_whitespace();
        let name = words.next().expect("the usage starts with the program's name");
        let parameters = Vec::from_iter(words.map(parameter));
        let (named, taken) = (parameters.len(), M::ARITY);
        assert!(
            named == taken,
            "{usage:?} names {named} arguments, and the function takes {taken}"
        );
        Self {
            name,
            command: Command {
                name: name.into(),
                parameters,
                has_pictures: true,
                ..Command::default()
            },
            make: Box::new(|invocation| make.make(invocation)),
            version: None,
            style: Style { text: debug::text, datum: Datum::of_debug },
            costs: None,
            tally: None,
        }
    }

    /// The first lines of `--help`.
    pub fn about(mut self, text: impl Into<String>) -> Self {
        self.command.about = text.into();
        self
    }

    /// Adds `--best`, and the flags that go with it.
    pub fn optimizing(mut self) -> Self
    where
        P: Objective<Cost: Number>,
    {
        self.command.has_objective = true;
        self.costs =
            Some(Box::new(Costs::<P::Cost> { parse: Number::parse, value: Number::value }));
        self
    }

    /// Adds `--tally`, which counts the solutions for each value of `key`, under this `heading`.
    pub fn tally<K: TallyKey + Send + 'static>(
        mut self,
        heading: &'static str,
        key: impl Fn(&P) -> K + Clone + Send + Sync + 'static,
    ) -> Self {
        self.command.has_tally = true;
        self.tally = Some(TallyBy::new(heading, key));
        self
    }

    /// How the text format writes a solution, in place of its `Debug` form.
    pub fn text(mut self, text: fn(&P::Solution) -> String) -> Self {
        self.style.text = text;
        self
    }

    /// Has checkpoints know the program by this text, and not by its executable file and the
    /// problem's `Debug` form. They then outlive a rebuild, so change it whenever the search changes.
    pub fn version(mut self, version: impl Into<String>) -> Self {
        self.version = Some(version.into());
        self
    }

    /// Does what the process's arguments ask, and ends the process.
    pub fn run(self) -> ! {
        let Self { name, command, make, version, style, costs, tally } = self;
        let mut invocation = command.parse(std::env::args_os());
        let problem = make(&invocation).unwrap_or_else(|why| invocation.refuse(why));
        let identity = invocation.checkpoint().map_or(String::new(), |_| {
            let version = version.map_or_else(|| identity::of_program(&problem), Ok);
            let version = version.unwrap_or_else(|error| exit::now(Err(error)));
            format!("version={version} tree={}", identity::of_tree(&problem))
        });
        let traced = problem.clone();
        let own = Own { name, problem, traced, identity, advice: ADVICE, style, costs, tally };
        std::process::exit(invocation.run(own, None).into())
    }
}

fn parameter(word: &str) -> Parameter {
    let (name, default) = word.split_once('=').map_or((word, None), |(name, it)| (name, Some(it)));
    let (name, spelling) = match name.strip_prefix("--") {
        None => (name, Spelling::Positional),
        Some(name) if default.is_some() => (name, Spelling::Option),
        Some(name) => (name, Spelling::Switch),
    };
    Parameter { name: name.into(), spelling, default: default.map(Into::into), is_list: false }
}
