//! Permutations, combinations and subsets.

use std::io::{self, Write};
use std::sync::Arc;

use backtrail::{Count, Watch};
use backtrail_problems::arrangements::{
    Arrangement, Combinations, DistinctPermutations, ItemPrinter, Items, Order, Permutations,
    Skipping, VERSION, illustrated, textbook,
};
use backtrail_problems::{Error, Format};
use backtrail_view::{Page, Trace};
use serde_json::json;

use super::JSON_LINES;
use crate::tree::{Name, Tree};
use crate::{Budget, Entry, Frame, Question};

/// What is done with the items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The orders of so many of them.
    Permute(usize, Order),
    /// The ways to pick so many.
    Combine(usize),
    /// The ways to pick any number.
    Subsets,
}

/// The arrangements of some items. A solution is the positions of its items.
#[derive(Clone)]
pub struct Arrangements {
    kind: Kind,
    distinct: bool,
    skip: Count,
    texts: Items,
    /// What joins the texts in the text format.
    separator: String,
    /// Where equality is not that of the texts: the position of each item's first equal.
    classes: Option<Arc<[usize]>>,
}

enum Built {
    Permutations(Skipping<Permutations<usize>>),
    Distinct(Skipping<DistinctPermutations<usize>>),
    Combinations(Skipping<Combinations<usize>>),
}

impl Arrangements {
    /// Arrangements of texts. With `distinct`, equal ones are interchangeable.
    pub fn of_texts(kind: Kind, distinct: bool, texts: Items, separator: &str) -> Self {
        Self {
            kind,
            distinct,
            skip: 0.into(),
            texts,
            separator: separator.to_owned(),
            classes: None,
        }
    }

    /// Arrangements of things that the caller keeps. With `distinct`, `classes` has the position of
    /// each one's first equal, and otherwise its own. Only traces and writing need their `texts`.
    pub fn of_classes(kind: Kind, distinct: bool, classes: Vec<usize>, texts: Items) -> Self {
        Self { classes: Some(classes.into()), ..Self::of_texts(kind, distinct, texts, " ") }
    }

    /// Leaves out the first so many solutions.
    #[must_use]
    pub fn skip(self, skip: Count) -> Self {
        Self { skip, ..self }
    }

    /// The problem, unless `watch` says stop during the skip.
    fn build(&self, watch: &Watch<'_>) -> Option<Built> {
        let classes = match &self.classes {
            Some(classes) => classes.to_vec(),
            None if self.distinct => self.texts.classes(),
            None => (0..self.texts.len()).collect(),
        };
        let selections = match self.kind {
            Kind::Permute(k, order) => {
                let problem = Permutations::new(classes).order(order).length(k);
                return Some(match self.distinct {
                    true => Built::Distinct(problem.distinct().skip_until(&self.skip, watch)?),
                    false => Built::Permutations(problem.skip_until(&self.skip, watch)?),
                });
            }
            Kind::Combine(k) => Combinations::new(classes, k),
            Kind::Subsets => Combinations::subsets(classes),
        };
        let problem = if self.distinct { selections.distinct() } else { selections };
        Some(Built::Combinations(problem.skip_until(&self.skip, watch)?))
    }

    fn identity(&self) -> String {
        let Self { distinct, skip, .. } = self;
        let options = match self.kind {
            Kind::Permute(k, Order::Lex) => format!("order=lex k={k} "),
            Kind::Permute(k, _) => format!("order=swap k={k} "),
            Kind::Combine(k) => format!("k={k} "),
            Kind::Subsets => String::new(),
        };
        let items = match &self.classes {
            Some(classes) if *skip == 0 => format!("classes={classes:?}"),
            Some(classes) => format!("skip={skip} classes={classes:?}"),
            None => {
                let texts = json!(self.texts.iter().collect::<Vec<_>>());
                format!("skip={skip} separator={} items={texts}", json!(self.separator))
            }
        };
        format!("{options}distinct={distinct} {items}")
    }

    fn printer(&self, format: Format) -> ItemPrinter {
        ItemPrinter::new(format, &self.separator, self.texts.clone())
    }
}

impl Entry for Arrangements {
    type Solution = Vec<usize>;

    const FORMATS: &[(Format, &str)] = &[
        (Format::Text, "The items of a solution on one line"),
        (Format::Json, "One array of solutions"),
        JSON_LINES,
        (Format::Csv, "One row of items a solution"),
    ];

    fn default_question(&self) -> Question {
        Question::All
    }

    fn tree(&self, question: Question, budget: &Budget<'_>) -> Result<Tree<Vec<usize>>, Error> {
        let tree = match self.kind {
            Kind::Permute(..) => "permute",
            Kind::Combine(_) => "combine",
            Kind::Subsets => "subsets",
        };
        let kernel = if question == Question::Count { "formula" } else { "portable" };
        let (named, printed) = (self.clone(), self.clone());
        let name = Name::new(tree, VERSION, move || named.identity()).with_kernel(kernel);
        let printer = move |format| printed.printer(format);
        Ok(match budget.planned(self.build(budget.watch))? {
            Built::Permutations(all) => Tree::for_listing(all, name, printer),
            Built::Distinct(all) => Tree::for_listing(all, name, printer),
            Built::Combinations(all) => Tree::for_listing(all, name, printer),
        })
    }

    fn page(&self, trace: &Trace, _: Question, watch: &Watch<'_>) -> Result<Page, Error> {
        let names = &self.texts;
        let is_plain = !self.distinct && self.skip == 0;
        if is_plain && self.kind == Kind::Permute(names.len(), Order::Swap) {
            return Ok(trace.page(&mut textbook::Permutations::new(names.iter().collect()), watch));
        }
        let (len, name) = (names.len(), |&item: &usize| names.get(item).to_owned());
        Ok(match self.build(watch).ok_or_else(|| Error::new("stopped while skipping"))? {
            Built::Permutations(all) => trace.page(&mut illustrated(all, len, name), watch),
            Built::Distinct(all) => trace.page(&mut illustrated(all, len, name), watch),
            Built::Combinations(all) => trace.page(&mut illustrated(all, len, name), watch),
        })
    }

    fn write(&self, format: Format, items: &Vec<usize>, out: &mut dyn Write) -> io::Result<()> {
        let mut text = Vec::new();
        self.printer(format).write(items, &mut text);
        out.write_all(&text)
    }

    fn frame(&self, format: Format) -> Frame {
        Frame::of_lines(format)
    }
}
