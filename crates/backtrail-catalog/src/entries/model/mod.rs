//! Constraint models.

use std::cell::Cell;
use std::io::{self, Write};
use std::sync::{Mutex, OnceLock, PoisonError};

use backtrail::{Stop, Watch};
use backtrail_problems::model::{self, Optimizing, Solution, Solving, Writer};
use backtrail_problems::{Error, Format, Simd};
use backtrail_view::Trace;

use super::JSON_LINES;
use crate::reply::stop_of;
use crate::tree::{Name, Tree};
use crate::{Answer, Budget, Entry, Frame, Method, Question, Settings};

/// A sample is held in memory, at a word for each value and a few for each solution: 2 GiB in all.
const MOST_SAMPLED_WORDS: usize = 1 << 28;
const WORDS_PER_SOLUTION: usize = 16;

/// Planning asks its watch about once for each constraint.
const LOOKS_FOR_AN_OBSTACLE: u32 = 5_000;

/// The assignments that satisfy a model.
pub struct Model {
    model: model::Model,
    simd: Simd,
    /// The root of the tree, once a question has needed it.
    root: OnceLock<Result<Solving, Error>>,
    /// Making a writer takes time in proportion to the values, so the last one is kept.
    writer: Mutex<Option<(Format, Writer)>>,
}

impl Model {
    /// It fails only if the environment names an unknown instruction set.
    pub fn new(model: model::Model) -> Result<Self, Error> {
        Ok(Self { model, simd: Simd::from_env()?, root: OnceLock::new(), writer: Mutex::default() })
    }

    /// The model itself.
    pub fn model(&self) -> &model::Model {
        &self.model
    }

    /// The question for a sample of `size` solutions, unless there is no room for so many.
    pub fn sample(&self, size: usize, seed: u64) -> Result<Question, Error> {
        let most = MOST_SAMPLED_WORDS / (self.model.names().len() + WORDS_PER_SOLUTION);
        match size <= most {
            true => Ok(Question::Sample { size, seed }),
            false => Err(Error::new(format!("--sample takes from 1 to {most} for this model"))),
        }
    }

    /// Shows `visit` each solution in order, with no allocation. Returns why it stopped early.
    pub fn visit(
        &self,
        settings: Settings,
        visit: impl FnMut(&Solving),
    ) -> Result<Option<Stop>, Error> {
        let root = match Budget::of(&settings, |budget| self.root(budget.watch)) {
            Ok(root) => root,
            Err(error) => return settings.stop().map(Some).ok_or(error),
        };
        Ok(stop_of(self.name().search(root, settings, None).visit(visit).status()))
    }

    /// The root of the search tree, unless the model is too large for one or `watch` says stop.
    pub fn root(&self, watch: &Watch<'_>) -> Result<Solving, Error> {
        if let Some(root) = self.root.get() {
            return root.clone();
        }
        let planned = Solving::plan(&self.model, watch);
        let planned = planned.ok_or_else(|| Error::new("stopped while planning"))?;
        self.root.get_or_init(|| planned).clone()
    }

    fn name(&self) -> Name {
        let model = self.model.clone();
        Name::new("model", Solving::VERSION, move || model.identity()).with_kernel(self.simd.name())
    }

    fn optimizing(&self, watch: &Watch<'_>) -> Result<Optimizing, Error> {
        Optimizing::from_root(self.root(watch)?)
            .ok_or_else(|| Error::new("--best needs a model with `minimize` or `maximize`"))
    }
}

impl Entry for Model {
    type Solution = Solution;

    const FORMATS: &[(Format, &str)] = &[
        (Format::Text, "One solution a line, as name=value"),
        (Format::Json, "One array of solutions, each an object from variable to value"),
        JSON_LINES,
        (Format::Csv, "A heading, and one row a solution"),
    ];

    fn default_question(&self) -> Question {
        if self.model.has_objective() { Question::Best } else { Question::First }
    }

    fn method(&self, question: Question, _: Option<u64>) -> Method {
        match question {
            Question::Sample { .. } => Method::Direct("--sample"),
            _ => Method::Tree,
        }
    }

    fn direct(&self, question: Question, budget: &Budget<'_>) -> Option<Answer<Solution>> {
        let Question::Sample { size, seed } = question else { return None };
        self.root(budget.watch).ok()?.sample(size, seed, budget.watch).map(Answer::Several)
    }

    fn tree(&self, question: Question, budget: &Budget<'_>) -> Result<Tree<Solution>, Error> {
        if question == Question::Best {
            return Ok(Tree::for_optimizing(self.optimizing(budget.watch)?, self.name()));
        }
        let model = self.model.clone();
        let printer = move |format| Writer::new(&model, format);
        Ok(Tree::for_listing(self.root(budget.watch)?, self.name(), printer))
    }

    fn page(&self, trace: &Trace, question: Question, watch: &Watch<'_>) -> Result<String, Error> {
        Ok(match question {
            Question::Best => trace.page_of_best(&mut self.optimizing(watch)?, watch),
            _ => trace.page(&mut self.root(watch)?, watch),
        })
    }

    fn write(&self, format: Format, solution: &Solution, out: &mut dyn Write) -> io::Result<()> {
        let mut kept = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|(kept_for, _)| *kept_for != format);
        let (_, writer) = kept.get_or_insert_with(|| (format, Writer::new(&self.model, format)));
        let mut text = Vec::new();
        writer.write(solution, &mut text);
        out.write_all(&text)
    }

    fn frame(&self, format: Format) -> Frame {
        match format {
            Format::Csv => Frame { open: Writer::heading(&self.model), ..Frame::default() },
            _ => Frame::of_lines(format),
        }
    }

    fn obstacle(&self) -> Option<String> {
        // It is only a remark, so it is not worth much planning.
        let looks = Cell::new(0);
        let is_slow = || looks.replace(looks.get() + 1) > LOOKS_FOR_AN_OBSTACLE;
        self.root(&Watch::new(&is_slow)).ok()?.obstacle().map(str::to_owned)
    }
}
