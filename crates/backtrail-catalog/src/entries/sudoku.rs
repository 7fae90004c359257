//! One Sudoku, alone or as part of a batch.

use std::io::{self, Write};
use std::sync::OnceLock;

use backtrail::{Picture, Watch};
use backtrail_problems::sudoku::{
    self, Alphabet, Order, Puzzle, Shape, SolutionPrinter, Solver, Style, textbook,
};
use backtrail_problems::{Error, Format, Simd};
use backtrail_view::{Page, Trace};

use super::SVG;
use crate::tree::{Name, Tree};
use crate::{Answer, Budget, Entry, Frame, Method, Question};

/// Counting up to this takes no time worth sharing between threads.
const FEW_SOLUTIONS: u64 = 1000;

/// The solutions of a puzzle, which are written in its symbols, and drawn if it was.
pub struct Sudoku {
    puzzle: Puzzle,
    alphabet: Alphabet,
    is_grid: bool,
    simd: Simd,
    /// The number of solutions, where 2 stands for several. Some formats show it.
    solutions: OnceLock<u64>,
}

impl Sudoku {
    /// What to tell a user who is shown one solution of a puzzle that has more.
    pub const SEVERAL_SOLUTIONS: &str = "multiple solutions; this is one of them";

    /// It fails only if the environment names an unknown instruction set.
    pub fn new(puzzle: Puzzle, alphabet: Alphabet, is_grid: bool) -> Result<Self, Error> {
        Ok(Self { puzzle, alphabet, is_grid, simd: Simd::from_env()?, solutions: OnceLock::new() })
    }

    /// The same, once a batch has found that the puzzle has several solutions.
    #[must_use]
    pub fn with_several_solutions(self) -> Self {
        Self { solutions: OnceLock::from(2), ..self }
    }

    /// The number of solutions, where 2 stands for several. Most answers find this out on the way.
    pub fn solutions(&self) -> u64 {
        let count = || self.solve(2, &Watch::never()).map(|found| found.count);
        self.solutions.get().copied().or_else(count).unwrap_or_default()
    }

    /// Whether a lone puzzle may have work for more than one thread, unlike one in a batch.
    pub fn gains_from_threads(question: Question, limit: Option<u64>) -> bool {
        question == Question::All
            || (question == Question::Count && limit.is_none_or(|limit| limit > FEW_SOLUTIONS))
    }

    /// The solver for a batch. Where it finds several solutions, the first or all of them need the
    /// puzzle's own entry. `shows_status` asks it to tell one solution from several in any case.
    pub fn batch_solver(question: Question, limit: Option<u64>, shows_status: bool) -> Solver {
        Solver::new().limit(match question {
            Question::Count => limit.unwrap_or(u64::MAX),
            Question::Any if !shows_status => 1,
            _ => 2,
        })
    }

    /// What goes around the solutions of puzzles in this style.
    pub fn frame_of(format: Format, style: Style) -> Frame {
        match format {
            Format::Csv => Frame { open: Style::HEADING.to_owned(), ..Frame::default() },
            _ if style.is_drawn() => Frame::of_paragraphs(format),
            _ => Frame::of_lines(format),
        }
    }

    fn solve(&self, enough: u64, watch: &Watch<'_>) -> Option<sudoku::Found> {
        let found = Solver::new().with_simd(self.simd).limit(enough).solve(&self.puzzle, watch)?;
        if enough >= 2 {
            self.solutions.get_or_init(|| found.count.min(2));
        }
        Some(found)
    }

    fn style(&self, format: Format) -> Style {
        Style::new(format, self.alphabet, self.is_grid)
    }
}

impl Entry for Sudoku {
    type Solution = Puzzle;

    const FORMATS: &[(Format, &str)] = &[
        (Format::Text, "A drawn grid for a grid, and a line for a line"),
        (Format::Json, "One array of records, each with the puzzle, a solution and the status"),
        (Format::JsonLines, "One such record a line"),
        (Format::Csv, "A heading, and one such record a row"),
        (Format::Line, "One line a puzzle: its solution, or `no solution`"),
        SVG,
    ];

    fn default_question(&self) -> Question {
        Question::One
    }

    fn method(&self, question: Question, _: Option<u64>) -> Method {
        match question {
            Question::One | Question::Any => Method::Direct("finding some solution of a Sudoku"),
            Question::First | Question::All if self.solutions.get() == Some(&2) => Method::Tree,
            Question::Sample { .. } => Method::Tree,
            _ => Method::Shortcut,
        }
    }

    /// The solver is far quicker than a tree, and has the whole answer unless there are many solutions.
    fn direct(&self, question: Question, budget: &Budget<'_>) -> Option<Answer<Puzzle>> {
        let limit = budget.limit.unwrap_or(u64::MAX);
        let enough = match question {
            Question::Any => 1,
            Question::Count if self.puzzle.shape() == Shape::CLASSIC => FEW_SOLUTIONS,
            _ => 2,
        };
        let found = self.solve(enough, budget.watch)?;
        match question {
            Question::One | Question::Any => Some(Answer::One(found.solution)),
            Question::Count if found.count < enough || limit <= enough => {
                Some(Answer::Count(found.count.min(limit).into()))
            }
            _ if found.count == enough => None,
            Question::All => {
                Some(Answer::Several(Vec::from_iter(found.solution.filter(|_| limit > 0))))
            }
            _ => Some(Answer::One(found.solution)),
        }
    }

    fn tree(&self, question: Question, budget: &Budget<'_>) -> Result<Tree<Puzzle>, Error> {
        let Self { puzzle, alphabet, is_grid, simd, .. } = self;
        let (puzzle, alphabet, is_grid) = (puzzle.clone(), *alphabet, *is_grid);
        let input = format!("box={} puzzle={puzzle}", puzzle.shape());
        let (order, name) =
            if matches!(question, Question::Count | Question::Any | Question::Sample { .. }) {
                (
                    Order::Fewest,
                    Name::new("sudoku by fewest", sudoku::Sudoku::VERSION, move || input.clone()),
                )
            } else {
                if self.solutions.get().is_none() {
                    budget.planned(self.solve(2, budget.watch))?;
                }
                let styled = format!("{input} grid={is_grid} symbols={alphabet}");
                let name = Name::new("sudoku", sudoku::Sudoku::VERSION, move || styled.clone());
                (Order::Reading, name.formerly(input))
            };
        let problem = sudoku::Sudoku::new(&puzzle, order).with_simd(*simd);
        let solutions = self.solutions.get().copied().unwrap_or(2);
        let printer = move |format| {
            let (puzzle, style) = (puzzle.clone(), Style::new(format, alphabet, is_grid));
            SolutionPrinter::new(move |solution, out| {
                style.write(&puzzle, Some(solution), solutions, out);
            })
        };
        Ok(Tree::for_listing(problem, name.with_kernel(simd.name()), printer))
    }

    fn page(&self, trace: &Trace, _: Question, watch: &Watch<'_>) -> Result<Page, Error> {
        let textbook = textbook::Sudoku::new(&self.puzzle, self.alphabet);
        if trace.is_plain() {
            return Ok(trace.clone().taking_invalid().page(&mut { textbook }, watch));
        }
        let several =
            "The puzzle has several solutions, and the answer may have another one first.";
        // `self.solve` would remember the count, and so change how the answer is found.
        let found = Solver::new().with_simd(self.simd).limit(2).solve(&self.puzzle, watch);
        let has_several = found.is_some_and(|found| found.count > 1);
        let trace = if has_several { trace.clone().note(several) } else { trace.clone() };
        let note = "This search always fills the cell with the fewest candidates next.";
        let page = trace.clone().note(note).page(&mut textbook.fewest_first(), watch);
        if !page.is_cut {
            return Ok(page);
        }
        let note = "Filling one cell at a time takes too long to show. This search also fills in all \
            that the rules force after each choice.";
        let (mut stronger, forced) = sudoku::illustrated(&self.puzzle, self.alphabet);
        let other = trace.note(note).forced(forced).page(&mut stronger, watch);
        Ok(if other.is_cut && page.solutions > 0 { page } else { other })
    }

    fn write(&self, format: Format, solution: &Puzzle, out: &mut dyn Write) -> io::Result<()> {
        let mut text = Vec::new();
        self.style(format).write(&self.puzzle, Some(solution), self.solutions(), &mut text);
        out.write_all(&text)
    }

    fn frame(&self, format: Format) -> Frame {
        Self::frame_of(format, self.style(format))
    }

    fn picture(&self, solution: Puzzle) -> Option<Picture> {
        sudoku::picture(&self.puzzle, &solution, self.alphabet)
    }

    fn obstacle(&self) -> Option<String> {
        self.puzzle.clash().map(|clash| clash.to_string())
    }
}
