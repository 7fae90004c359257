//! `--trace` and `--format svg`.

use std::fmt::Debug;

use anyhow::{Context, Result, ensure};
use backtrail::{Objective, Picture, Problem, Search, Watch};
use backtrail_view::{Trace, fits, svg};

use super::{Destination, Runner};
use crate::exit::Exit;
use crate::flags::{Format, Layout, Mode};

const TOO_LARGE: &str = "this board is empty, or too large for --format svg";

impl<F: Format> Runner<'_, F> {
    /// Writes the page of the problem's plain search, if one was asked for.
    pub fn trace<P: Problem<Choice: Debug>>(
        &self,
        title: &str,
        problem: impl FnOnce() -> Result<P>,
    ) -> Result<()> {
        self.write_page(title, |trace, watch| Ok(trace.page(&mut problem()?, watch)))
    }

    pub fn trace_best<P: Objective<Choice: Debug>>(
        &self,
        title: &str,
        problem: &mut P,
    ) -> Result<()> {
        self.write_page(title, |trace, watch| Ok(trace.page_of_best(problem, watch)))
    }

    pub fn wants_pictures(&self) -> bool {
        self.layout == Layout::Sheet
    }

    /// Answers with a sheet of the first solution, or of all.
    pub fn draw<P: Problem>(
        &self,
        problem: P,
        picture: impl Fn(P::Solution) -> Option<Picture>,
    ) -> Result<Exit> {
        self.sheet(|_| self.pictures(self.plain_search(problem), picture).transpose())
    }

    /// The pictures of a search's solutions, or `None` if it was stopped.
    pub fn pictures<P: Problem>(
        &self,
        search: Search<'_, P>,
        picture: impl Fn(P::Solution) -> Option<Picture>,
    ) -> Result<Option<Vec<Picture>>> {
        let (mut solutions, mut pictures) =
            (search.limit(self.solutions_wanted()).solutions(), Vec::new());
        for solution in solutions.by_ref() {
            add_to_sheet(&mut pictures, picture(solution).context(TOO_LARGE)?)?;
        }
        Ok(solutions.finish().answer().ok().map(|_| pictures))
    }

    /// Answers with the pictures of a direct method, which gives `None` if it was stopped.
    pub fn sheet(
        &self,
        method: impl FnOnce(&Watch<'_>) -> Option<Result<Vec<Picture>>>,
    ) -> Result<Exit> {
        if let Some(flag) = self.flags.search_flag() {
            anyhow::bail!("--format svg does not apply to a search with {flag}");
        }
        let Some(pictures) = self.watching(method).transpose()? else {
            return self.stopped_early();
        };
        let pictures =
            Some(pictures).filter(|pictures| !pictures.is_empty() || self.flags.limit == Some(0));
        self.direct(
            "a picture",
            |_| Some(pictures),
            |pictures, out| out.write_all(svg(pictures).as_bytes()),
        )
    }

    /// Answers with the picture of a direct method's solution.
    pub fn draw_direct<S>(
        &self,
        method: impl FnOnce(&Watch<'_>) -> Option<Option<S>>,
        picture: impl Fn(S) -> Option<Picture>,
    ) -> Result<Exit> {
        self.sheet(|watch| {
            Some(method(watch)?.into_iter().map(picture).collect::<Option<_>>().context(TOO_LARGE))
        })
    }

    fn solutions_wanted(&self) -> u64 {
        match self.mode {
            Mode::First | Mode::Any | Mode::One => 1,
            _ => self.flags.limit.unwrap_or(u64::MAX),
        }
    }

    fn write_page(
        &self,
        title: &str,
        page: impl FnOnce(Trace, &Watch<'_>) -> Result<String>,
    ) -> Result<()> {
        let Some(file) = &self.flags.trace else { return Ok(()) };
        let trace = Trace::new(title).limit(self.solutions_wanted());
        let trace = self.flags.trace_nodes.into_iter().fold(trace, Trace::nodes);
        let page = self.watching(|watch| page(trace, watch)).context("--trace")?;
        Destination::new(Some(file), &[])?.write(|out| out.write_all(page.as_bytes()))
    }
}

pub fn add_to_sheet(sheet: &mut Vec<Picture>, picture: Picture) -> Result<()> {
    ensure!(
        fits(&picture, sheet.len() + 1),
        "a sheet holds only {} such pictures; add --limit",
        sheet.len()
    );
    sheet.push(picture);
    Ok(())
}
