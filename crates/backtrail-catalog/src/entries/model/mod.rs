//! Constraint models, whose questions are shared between the solver and the search tree.

mod in_order;
mod known;
mod questions;
mod race;
mod solver;
mod verdict;
mod walk;

use std::cell::Cell;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, OnceLock, PoisonError};

use backtrail::{StateFile, Stop, Watch};
use backtrail_problems::model::{self, Optimizing, Solution, Solving, Writer};
use backtrail_problems::{Error, Format, Simd};
use backtrail_view::{Page, Trace};

use self::in_order::InOrder;
use super::JSON_LINES;
use crate::reply::stop_of;
use crate::tree::{Name, Tree};
use crate::{
    Answer, Budget, Delivery, Entry, Frame, Method, Question, Reply, Request, Route, Settings,
};

pub use verdict::{Status, Verdict};

/// A sample is held in memory, at a word for each value and a few for each solution: 2 GiB in all.
const MOST_SAMPLED_WORDS: usize = 1 << 28;
const WORDS_PER_SOLUTION: usize = 16;

/// The solver helps with a listing of up to so many solutions, and a longer one that stalls.
const MOST_IN_ORDER: u64 = 1000;

/// Planning asks its watch about once for each constraint.
const POLLS_FOR_AN_OBSTACLE: u32 = 5_000;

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
        let root = match Budget::of(&settings, |budget| self.root_unless_refuted(budget)) {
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

    /// The same, but pruned if the model is soon shown to have no solution. Shards, jobs and saved
    /// paths refer to the whole tree, and a node limit must bound all the work.
    fn root_unless_refuted(&self, budget: &Budget<'_>) -> Result<Solving, Error> {
        let (root, settings) = (self.root(budget.watch)?, budget.settings);
        let keeps_tree = settings.shard.is_some()
            || settings.cluster.is_some()
            || settings.max_nodes.is_some()
            || settings.limit == Some(0)
            || settings.checkpoint.as_ref().is_some_and(|saving| saving.file.exists());
        let is_refuted = !keeps_tree && race::is_refuted(&self.model, &root, budget);
        Ok(if is_refuted { root.pruned() } else { root })
    }

    fn listing(&self, root: Solving) -> Tree<Solution> {
        let model = self.model.clone();
        Tree::for_listing(root, self.name(), move |format| Writer::new(&model, format))
    }

    fn name(&self) -> Name {
        let model = self.model.clone();
        Name::new("model", Solving::VERSION, move || model.identity()).with_kernel(self.simd.name())
    }

    fn optimizing(&self, watch: &Watch<'_>) -> Result<Optimizing, Error> {
        if self.model.objective_count() > 1 {
            return Err(Error::new(
                "the search tree takes only one objective, so --shard, --max-nodes, --estimate, \
                 --trace and executor= do not apply to the best by several",
            ));
        }
        Optimizing::from_root(self.root(watch)?).ok_or_else(no_objective)
    }
}

/// Whether the solver may answer a question for one solution. A checkpoint that exists is resumed by
/// the method that saved it.
fn suits_solver(Request { settings, delivery, .. }: &Request<'_>) -> bool {
    if settings.shard.is_some() || matches!(delivery, Delivery::Estimate(_)) {
        return false;
    }
    match settings.checkpoint.as_ref().and_then(|saving| StateFile::problem_of(&saving.file)) {
        Some(problem) => problem == solver::NAME,
        None => settings.max_nodes.is_none() && settings.cluster.is_none(),
    }
}

fn no_objective() -> Error {
    Error::new("--best needs a model with `minimize` or `maximize`")
}

fn failure(why: impl Display) -> Stop {
    Stop::Failed(backtrail::Error::new(why))
}

impl Entry for Model {
    type Solution = Solution;

    const FORMATS: &[(Format, &str)] = &[
        (Format::Text, "One solution a line, as name=value; arrays as tables"),
        (Format::Json, "One array of solutions, each an object from variable to value"),
        JSON_LINES,
        (Format::Csv, "A heading, and one row a solution; arrays as tables"),
        (Format::Svg, "A timetable of the tasks in no_overlap and cumulative"),
    ];

    fn default_question(&self) -> Question {
        if self.model.has_objective() { Question::Best } else { Question::One }
    }

    fn method(&self, question: Question, _: Option<u64>) -> Method {
        match question {
            Question::Sample { .. } => Method::Direct("--sample"),
            _ => Method::Tree,
        }
    }

    fn direct(&self, question: Question, budget: &Budget<'_>) -> Option<Answer<Solution>> {
        let Question::Sample { size, seed } = question else { return None };
        self.root_unless_refuted(budget).ok()?.sample(size, seed, budget.watch).map(Answer::Several)
    }

    fn tree(&self, question: Question, budget: &Budget<'_>) -> Result<Tree<Solution>, Error> {
        if matches!(question, Question::Best | Question::FirstBest) {
            return Ok(Tree::for_optimizing(self.optimizing(budget.watch)?, self.name()));
        }
        Ok(self.listing(self.root(budget.watch)?))
    }

    fn route(&self, request: &Request<'_>, budget: &Budget<'_>) -> Result<Route<Solution>, Error> {
        let Request { question, ref settings, ref delivery } = *request;
        if question.is_optimizing() && !self.model.has_objective() {
            return Err(no_objective());
        }
        let answered = |reply| Ok(Route::Answered(Box::new(reply)));
        let is_free = request.tree_setting().is_none() && settings.cluster.is_none();
        let is_ranked = question.is_optimizing() && self.model.objective_count() > 1;
        match (question, settings.limit) {
            (Question::Top { size }, _) => {
                return answered(self.answer_top(size, request, budget)?);
            }
            (Question::One | Question::Any | Question::Best, _) if suits_solver(request) => {
                let refusal = match solver::solve(self, question, None, budget) {
                    Ok(reply) => return answered(reply),
                    Err(refusal) if is_ranked => return Err(refusal),
                    Err(refusal) => refusal,
                };
                return self.tree(question, budget).map(Route::Search).map_err(|error| {
                    let both =
                        format!("{refusal}, and the search tree cannot serve either: {error}");
                    if budget.watch.should_stop() { error } else { Error::new(both) }
                });
            }
            (Question::FirstBest, _) if suits_solver(request) => {
                let order = self.root(budget.watch)?.order();
                match solver::solve(self, question, Some(&order), budget) {
                    Ok(reply) => return answered(reply),
                    Err(refusal) if is_ranked => return Err(refusal),
                    Err(_) => {}
                }
            }
            (Question::First, _) if is_free => {
                let root = self.root(budget.watch)?;
                return answered(InOrder::new(&self.model, root, 1, settings).reply(question));
            }
            (Question::All, Some(limit @ 1..=MOST_IN_ORDER)) if is_free => {
                let root = self.root(budget.watch)?;
                let in_order = InOrder::new(&self.model, root.clone(), limit, settings);
                if let Delivery::Values = delivery {
                    return answered(Reply::new(Answer::Stream(Box::new(in_order)), None));
                }
                let reply = in_order.reply(question);
                let is_empty = matches!(&reply.answer, Answer::Several(all) if all.is_empty());
                // The engine gives an empty listing its heading.
                return match is_empty && reply.is_complete {
                    true => Ok(Route::Search(self.listing(root.pruned()))),
                    false => answered(reply),
                };
            }
            (Question::All, limit @ (None | Some(1..))) if is_free => {
                let root = self.root_unless_refuted(budget)?;
                if !race::is_stalled(&self.model, &root, budget) {
                    return Ok(Route::Search(self.listing(root)));
                }
                let all = InOrder::new(&self.model, root, limit.unwrap_or(u64::MAX), settings);
                return answered(Reply::new(Answer::Stream(Box::new(all)), None));
            }
            (Question::All | Question::Count | Question::First, _)
                if !matches!(delivery, Delivery::Estimate(_)) =>
            {
                return Ok(Route::Search(self.listing(self.root_unless_refuted(budget)?)));
            }
            _ => {}
        }
        self.tree(question, budget).map(Route::Search)
    }

    fn page(&self, trace: &Trace, question: Question, watch: &Watch<'_>) -> Result<Page, Error> {
        let note = "The answer may come from the solver, which learns from its dead ends and may find \
            another solution. This page shows the search tree.";
        let is_by_solver = matches!(question, Question::One | Question::Best);
        let trace = if is_by_solver { trace.clone().note(note) } else { trace.clone() };
        Ok(match question {
            Question::Best | Question::FirstBest => {
                let mut optimizing = self.optimizing(watch)?;
                trace.cost_name("objective").page_of_ranked(
                    &mut optimizing,
                    Optimizing::text,
                    watch,
                )
            }
            Question::Top { .. } => return Err(questions::not_for_top("a trace")),
            _ if trace.is_plain() => {
                trace.taking_invalid().page(&mut self.root(watch)?.unfiltered(), watch)
            }
            _ => trace.page(&mut self.root(watch)?, watch),
        })
    }

    fn write(&self, format: Format, solution: &Solution, out: &mut dyn Write) -> io::Result<()> {
        if format == Format::Svg {
            return out.write_all(solution.timetable().map_err(io::Error::other)?.as_bytes());
        }
        let mut kept = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|(kept_for, _)| *kept_for != format);
        let (_, writer) = kept.get_or_insert_with(|| (format, Writer::new(&self.model, format)));
        let mut text = Vec::new();
        writer.write(solution, &mut text);
        out.write_all(&text)
    }

    fn frame(&self, format: Format) -> Frame {
        let between = Writer::separator(&self.model, format);
        match format {
            Format::Csv => Frame { open: Writer::heading(&self.model), between, close: "" },
            Format::Text => Frame { between, ..Frame::default() },
            _ => Frame::of_lines(format),
        }
    }

    fn writes_svg(&self, question: Question) -> Result<bool, Error> {
        self.model.check_timetable()?;
        match question {
            Question::One | Question::First | Question::Any => Ok(true),
            Question::Best | Question::FirstBest => Ok(true),
            _ => Err(Error::new(
                "a timetable shows one solution, so it takes no --all, --limit or --sample",
            )),
        }
    }

    fn obstacle(&self) -> Option<String> {
        // It is only a remark, so it is not worth much planning.
        let polls = Cell::new(0);
        let is_slow = || polls.replace(polls.get() + 1) > POLLS_FOR_AN_OBSTACLE;
        self.root(&Watch::new(&is_slow)).ok()?.obstacle().map(str::to_owned)
    }
}
