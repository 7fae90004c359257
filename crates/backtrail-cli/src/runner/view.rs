//! `--trace` and `--format svg`.

use std::task::Poll;

use anyhow::{Context, Result, bail, ensure};
use backtrail::Picture;
use backtrail_catalog::{Answer, Budget, Entry, Question, Request, Settings};
use backtrail_view::{Page, Trace, fits, svg};

use super::{Destination, Runner};
use crate::exit::{Exit, note};

const NO_PICTURE: &str = "this board is empty, or too large for --format svg";

impl Runner<'_> {
    /// Writes the page of the entry's textbook search, if one was asked for.
    pub fn trace(&self, entry: &impl Entry, title: &str) -> Result<()> {
        let Some(file) = &self.flags.trace else { return Ok(()) };
        let trace = Trace::new(title).limit(match self.question {
            Question::First | Question::Any | Question::One => 1,
            _ => self.flags.limit.unwrap_or(u64::MAX),
        });
        let trace = self.flags.trace_nodes.into_iter().fold(trace, Trace::nodes);
        let page = Budget::of(&self.limits(), |budget| {
            backtrail_catalog::page(entry, trace, self.question, budget.watch)
        });
        let page = page.context("--trace")?;
        Destination::new(Some(file), &[])?.write_text(&page.html)?;
        if page.is_cut {
            note(cut(&page, self.flags.trace_nodes.unwrap_or(Trace::DEFAULT_NODES)));
        }
        Ok(())
    }

    pub(super) fn draw(&self, entry: &impl Entry) -> Result<Exit> {
        if self.question.is_optimizing() {
            return self.draw_best(entry);
        }
        let mut sheet = Vec::new();
        match self.add_pictures(entry, &mut sheet)? {
            Some(_) => self.write_sheet(&sheet, entry.why_none()),
            None => self.stopped_early(),
        }
    }

    /// Unlike a sheet, the picture of the best so far is worth having after a stop.
    fn draw_best(&self, entry: &impl Entry) -> Result<Exit> {
        self.ensure_drawable()?;
        let reply = self.ask(entry)?;
        self.report_ending(&reply);
        let Answer::One(Some(best)) = reply.answer else {
            let none = || Ok(self.ended(false, entry.why_none()));
            return reply.stop.map_or_else(none, |stop| self.stopped(stop));
        };
        self.destination.write_text(&svg(&[entry.picture(best).context(NO_PICTURE)?]))?;
        reply.stop.map_or(Ok(Exit::Answered), |stop| self.stopped(stop))
    }

    fn ensure_drawable(&self) -> Result<()> {
        match self.request().tree_setting() {
            Some(flag) => bail!("--format svg does not apply to a search with {flag}"),
            None => Ok(()),
        }
    }

    /// Adds the pictures of the answer to `sheet`, and returns their number unless it was stopped.
    pub fn add_pictures(
        &self,
        entry: &impl Entry,
        sheet: &mut Vec<Picture>,
    ) -> Result<Option<usize>> {
        self.ensure_drawable()?;
        let before = sheet.len();
        let mut add = |solution| add_to_sheet(sheet, entry.picture(solution).context(NO_PICTURE)?);
        let request = Request::new(self.question, Settings { threads: 1, ..self.limits() });
        let mut reply = backtrail_catalog::answer(entry, request)?;
        match reply.answer {
            Answer::One(solution) => solution.into_iter().try_for_each(add)?,
            Answer::Several(solutions) => solutions.into_iter().try_for_each(add)?,
            Answer::Stream(mut stream) => {
                loop {
                    match stream.poll() {
                        Poll::Ready(Some(solution)) => add(solution)?,
                        Poll::Ready(None) => break,
                        Poll::Pending => {}
                    }
                }
                reply.stop = stream.finish(false, true).1;
            }
            _ => {}
        }
        Ok(reply.stop.is_none().then_some(sheet.len() - before))
    }

    pub fn write_sheet(&self, sheet: &[Picture], obstacle: Option<String>) -> Result<Exit> {
        self.report_stats(None, "none");
        let has_answer = !sheet.is_empty() || self.flags.limit == Some(0);
        if has_answer {
            self.destination.write_text(&svg(sheet))?;
        }
        Ok(self.ended(has_answer, obstacle))
    }
}

/// Where a trace of so many `allowed` nodes was cut, and what would help.
fn cut(page: &Page, allowed: u64) -> String {
    let place = if page.solutions == 0 { "any solution" } else { "the search ends" };
    let cause = match page.recorded < allowed {
        true => "its pictures fill the page, whatever --trace-nodes allows".into(),
        false => format!("--trace-nodes is {allowed}, and can be up to {}", Trace::MAX_NODES),
    };
    format!("the trace is cut before {place}; {cause}")
}

fn add_to_sheet(sheet: &mut Vec<Picture>, picture: Picture) -> Result<()> {
    let drawn = sheet.len();
    ensure!(fits(&picture, drawn + 1), "a sheet holds only {drawn} such pictures; add --limit");
    sheet.push(picture);
    Ok(())
}
