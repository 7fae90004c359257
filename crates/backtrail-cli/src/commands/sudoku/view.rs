//! `sudoku --trace` and `sudoku --format svg`.

use anyhow::{Result, anyhow, bail, ensure};
use backtrail::{Picture, Watch};
use backtrail_problems::sudoku::{self, Entry, Order, Solver, Sudoku};
use backtrail_view::MAX_PICTURES;

use super::answers::why_none;
use super::puzzles::Puzzles;
use super::style::Format;
use crate::exit::{Exit, note};
use crate::flags::Mode;
use crate::runner::{Runner, Source, add_to_sheet};

pub fn trace(puzzles: &mut Puzzles, runner: &Runner<'_, Format>) -> Result<()> {
    runner.trace("Sudoku", || match puzzles.only_one(true)? {
        Some(entry) => Ok(sudoku::textbook(&entry.puzzle, entry.alphabet)),
        None => bail!("--trace applies to a search of one puzzle, and {} has more", puzzles.name),
    })
}

/// One sheet for all the puzzles.
pub fn draw(mut puzzles: Puzzles, runner: &Runner<'_, Format>) -> Result<Exit> {
    let mut items = Vec::new();
    while items.len() <= MAX_PICTURES && puzzles.read_some(&mut items)? {}
    ensure!(items.len() <= MAX_PICTURES, "a sheet holds {MAX_PICTURES} puzzles at most");
    let name = &puzzles.name;
    let entries = items
        .into_iter()
        .map(|item| item.map_err(|error| anyhow!("{name}:{}: {error}", error.line())));
    let (entries, mut worst) = (entries.collect::<Result<Vec<_>>>()?, Exit::Answered);
    let mut all = |watch: &Watch<'_>| {
        let mut all = Vec::new();
        for entry in &entries {
            let Some(pictures) = pictures_of(entry, name, runner, watch)? else { return Ok(None) };
            worst = worst.max(if pictures.is_empty() { Exit::NoSolution } else { Exit::Answered });
            pictures.into_iter().try_for_each(|picture| add_to_sheet(&mut all, picture))?;
        }
        Ok(Some(all))
    };
    Ok(runner.sheet(|watch| all(watch).transpose())?.max(worst))
}

fn pictures_of(
    entry: &Entry,
    name: &str,
    runner: &Runner<'_, Format>,
    watch: &Watch<'_>,
) -> Result<Option<Vec<Picture>>> {
    let picture = |grid| sudoku::picture(&entry.puzzle, &grid, entry.alphabet);
    let Some(found) = Solver::new().solve(&entry.puzzle, watch) else { return Ok(None) };
    let why = why_none(&entry.puzzle).map(|why| format!(": {why}")).unwrap_or_default();
    match (found.count, runner.mode) {
        (0, _) => note(format_args!("{name}:{}: no solution{why}", entry.line)),
        (2, Mode::One) => {
            note(format_args!("{name}:{}: multiple solutions; this is one of them", entry.line))
        }
        _ => {}
    }
    if found.count > 1 && matches!(runner.mode, Mode::All | Mode::First) {
        return runner
            .pictures(runner.plain_search(Sudoku::new(&entry.puzzle, Order::Reading)), picture);
    }
    Ok(Some(found.solution.and_then(picture).into_iter().collect()))
}
