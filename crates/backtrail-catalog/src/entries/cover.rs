//! Exact cover.

use std::io::{self, Write};
use std::sync::Arc;

use backtrail::Watch;
use backtrail_problems::cover::{self, Covering, Instance};
use backtrail_problems::{Error, Format, Simd};
use backtrail_view::Trace;

use super::JSON_LINES;
use crate::tree::{Name, Tree};
use crate::{Budget, Entry, Question};

/// The covers of an instance. A solution is the numbers of its options, ascending.
pub struct Cover {
    instance: Arc<Instance>,
    simd: Simd,
}

impl Cover {
    /// It fails only if the environment names an unknown instruction set.
    pub fn new(instance: Instance) -> Result<Self, Error> {
        Ok(Self { instance: Arc::new(instance), simd: Simd::from_env()? })
    }
}

impl Entry for Cover {
    type Solution = Vec<usize>;

    const FORMATS: &[(Format, &str)] = &[
        (Format::Text, "The options as they were written, and a blank line between two solutions"),
        (Format::Json, "One array of solutions, each an array of option numbers from 0"),
        JSON_LINES,
        (Format::Csv, "One row of option numbers a solution"),
    ];

    fn default_question(&self) -> Question {
        Question::First
    }

    fn tree(&self, _: Question, _: &Budget<'_>) -> Result<Tree<Vec<usize>>, Error> {
        let (named, printed) = (Arc::clone(&self.instance), Arc::clone(&self.instance));
        let name = Name::new("cover", Covering::VERSION, move || named.identity());
        let printer = move |format| {
            let (instance, mut options) = (Arc::clone(&printed), Vec::new());
            move |state: &Covering, out: &mut Vec<u8>| {
                options.clear();
                options.extend(state.options());
                options.sort_unstable();
                cover::write(format, &instance, &options, out);
            }
        };
        let problem = Covering::new(&self.instance);
        Ok(Tree::for_listing(problem, name.with_kernel(self.simd.name()), printer))
    }

    fn page(&self, trace: &Trace, _: Question, watch: &Watch<'_>) -> Result<String, Error> {
        Ok(trace.page(&mut cover::illustrated(&self.instance), watch))
    }

    fn write(&self, format: Format, options: &Vec<usize>, out: &mut dyn Write) -> io::Result<()> {
        let mut text = Vec::new();
        cover::write(format, &self.instance, options, &mut text);
        out.write_all(&text)
    }

    fn obstacle(&self) -> Option<String> {
        self.instance.obstacle()
    }
}
