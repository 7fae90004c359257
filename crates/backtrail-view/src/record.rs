//! What a page holds of each choice that was tried.

use backtrail::{Label, Problem};
use serde::Serialize;

use crate::animation::{Animation, FrameRecorder, Texts};
use crate::text::shortened;
use crate::{Trace, page};

/// A trace also ends when its pictures have taken so many numbers.
const MOST_FRAME_WORDS: usize = 1 << 25;

const LONGEST_LABEL: usize = 1000;

/// What became of a choice.
pub enum Fate {
    Entered,
    /// Its cost is empty unless the search is for the best.
    Solution {
        cost: String,
        is_improvement: bool,
    },
    Rejected,
    /// It was made, and this bound could not beat the best.
    Pruned(String),
    /// It was not made, and ended its parent's choices.
    CutOff,
}

/// Why a walk ended.
#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Ending {
    #[default]
    Complete,
    Enough,
    Cut,
    Stopped,
}

/// The nodes in the order in which they were tried: the `Recording` of `page/trace.js`. A text is a
/// number in `texts`, where 0 is the empty one.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Recording {
    pub title: String,
    notes: Vec<String>,
    ending: Ending,
    /// Only a search for the best has one.
    cost_name: Option<&'static str>,
    starting_bound: Option<String>,
    /// Whether invalid choices are made too.
    tests_last: bool,
    depths: Vec<usize>,
    fates: Vec<u8>,
    labels: Vec<usize>,
    /// The cell that each label points at.
    cells: Vec<Option<(usize, usize)>>,
    /// A solution's cost, a pruned node's bound, or why any other may fail.
    details: Vec<usize>,
    culprits: Vec<Option<(usize, usize)>>,
    forced: Vec<Vec<usize>>,
    improvements: Vec<usize>,
    cut_off: Vec<usize>,
    texts: Vec<String>,
    animation: Option<Animation>,
}

pub struct Recorder {
    recording: Recording,
    texts: Texts,
    frames: Option<FrameRecorder>,
    solutions: u64,
}

impl Recorder {
    pub fn new(trace: &Trace, has_costs: bool) -> Self {
        let recording = Recording {
            title: trace.title.clone(),
            notes: trace.notes.clone(),
            cost_name: has_costs.then_some(trace.cost_name),
            starting_bound: trace.starting_bound.clone().map(|(_, text)| text),
            tests_last: trace.is_plain && trace.takes_invalid,
            ..Recording::default()
        };
        let mut texts = Texts::default();
        texts.number("");
        Self { recording, texts, frames: Some(FrameRecorder::new()), solutions: 0 }
    }

    pub fn solutions(&self) -> u64 {
        self.solutions
    }

    pub fn recorded(&self) -> u64 {
        self.recording.fates.len() as u64
    }

    pub fn is_full(&self, max_nodes: u64) -> bool {
        self.recorded() >= max_nodes
            || self.frames.as_ref().is_some_and(|frames| frames.len() > MOST_FRAME_WORDS)
    }

    pub fn add(&mut self, depth: usize, fate: Fate, label: Label, problem: &impl Problem) {
        let Self { recording, texts, .. } = self;
        let node = recording.fates.len();
        if !matches!(fate, Fate::Rejected) {
            self.frames = self.frames.take().and_then(|frames| frames.with(problem.picture()));
        }
        // `page/trace.js` has the same numbers.
        let (code, detail) = match fate {
            Fate::Entered => (0, label.reason),
            Fate::Solution { cost, is_improvement } => {
                self.solutions += 1;
                recording.improvements.extend(is_improvement.then_some(node));
                (1, Some(cost))
            }
            Fate::Rejected => (2, label.reason),
            Fate::Pruned(bound) => (3, Some(bound)),
            Fate::CutOff => {
                recording.cut_off.push(node);
                (3, None)
            }
        };
        let mut number = |text: &String| texts.number(&shortened(text, LONGEST_LABEL));
        recording.depths.push(depth);
        recording.fates.push(code);
        recording.labels.push(number(&label.text));
        recording.cells.push(label.cell);
        recording.details.push(detail.as_ref().map_or(0, &mut number));
        recording.culprits.push(label.culprit);
        recording.forced.push(label.forced.iter().map(number).collect());
    }

    pub fn into_page(self, ending: Ending) -> String {
        let (texts, animation) =
            (self.texts.in_order(), self.frames.and_then(FrameRecorder::finish));
        page::assemble(&Recording { ending, texts, animation, ..self.recording })
    }
}
