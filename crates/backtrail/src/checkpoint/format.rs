//! The contents of a checkpoint file, which `docs/checkpoint-format.md` describes. Every release
//! reads what every earlier one wrote.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Checkpoint;
use crate::output::Written;
use crate::schedule::Totals;
use crate::shard::ShardCut;
use crate::strategy::Method;
use crate::task::Task;
use crate::{Error, ExactRank};

const MAGIC: &str = "backtrail checkpoint ";
const VERSION: u32 = 1;
const LONGEST_HEADER: u64 = 256;

/// How the mode of a tally starts. The name of its key may follow, after "by".
pub(super) const TALLY: &str = "tally";

/// So much of the input is kept for messages. Its hash stands for the rest.
const SHOWN_INPUT: usize = 200;

/// Which search a file belongs to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Identity {
    pub(super) problem: String,
    input: String,
    input_sha256: String,
    tree_version: u32,
    pub(super) mode: String,
    pub(super) limit: Option<u64>,
    pub(super) copies: u64,
    /// Another problem, whose finished shards can stand for this one's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shards_as: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    starting_bound: Option<ExactRank>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) method: Option<Method>,
}

impl Identity {
    pub fn new(checkpoint: &Checkpoint, mode: &str, copies: u64, limit: Option<u64>) -> Self {
        let (input, input_sha256) = shown_and_hashed(&checkpoint.input);
        let mode = if checkpoint.kept_tally.is_some() { TALLY } else { mode };
        let mode = match &checkpoint.key_name {
            Some(name) if mode == TALLY => format!("{TALLY} by {name}"),
            _ => mode.to_owned(),
        };
        Self {
            problem: checkpoint.problem.clone(),
            input,
            input_sha256,
            tree_version: checkpoint.tree_version,
            mode,
            limit,
            copies,
            shards_as: checkpoint.shards_as.clone(),
            starting_bound: None,
            method: None,
        }
    }

    pub fn with_starting_bound(self, starting_bound: Option<ExactRank>) -> Self {
        Self { starting_bound, ..self }
    }

    pub fn with_method(self, method: Option<Method>) -> Self {
        Self { method, ..self }
    }

    pub(super) fn with_input(&self, input: &str) -> Self {
        let (input, input_sha256) = shown_and_hashed(input);
        Self { input, input_sha256, ..self.clone() }
    }

    /// What must be the same in all the shards of a merge.
    pub(super) fn for_merging(&self) -> Self {
        let problem = self.shards_as.as_ref().unwrap_or(&self.problem).clone();
        Self { problem, shards_as: None, ..self.clone() }
    }

    /// The first way in which this search is not the `wanted` one.
    pub(super) fn difference(&self, wanted: &Self) -> Option<String> {
        let mut pairs = self.shown().into_iter().zip(wanted.shown());
        if let Some(((what, found), (_, expected))) = pairs.find(|(own, other)| own != other) {
            return Some(format!("its {what} is {found}, not {expected}"));
        }
        // Only the bound's rank is saved, which for most costs is no number that the user knows.
        let which = match (&self.starting_bound, &wanted.starting_bound) {
            (own, other) if own == other => return None,
            (None, _) => "no",
            (_, None) => "a",
            _ => "another",
        };
        Some(format!("it has {which} starting bound"))
    }

    fn shown(&self) -> [(&str, String); 8] {
        [
            ("mode", format!("{:?}", self.mode)),
            ("problem", format!("{:?}", self.problem)),
            ("input", format!("{:?}", self.input)),
            ("input's hash", self.input_sha256.clone()),
            ("limit", self.limit.map_or("none".to_owned(), |limit| limit.to_string())),
            ("method", self.method.map_or("plain search".into(), |method| method.to_string())),
            ("version of the choice order", self.tree_version.to_string()),
            ("number of copies", self.copies.to_string()),
        ]
    }
}

fn shown_and_hashed(input: &str) -> (String, String) {
    let mut shown: String = input.chars().take(SHOWN_INPUT).collect();
    if shown.len() < input.len() {
        shown.push_str("...");
    }
    (shown, Sha256::digest(input).iter().map(|byte| format!("{byte:02x}")).collect())
}

/// The state of a search. It is finished when no task is left.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Saved {
    #[serde(rename = "search")]
    pub identity: Identity,
    #[serde(rename = "shard")]
    pub share: ShardCut,
    pub tasks: Vec<Task>,
    #[serde(rename = "tally")]
    pub totals: Totals,
    pub elapsed_ms: u64,
    #[serde(rename = "output")]
    pub written: Option<Written>,
    pub answer: Option<String>,
    /// What a method that walks no tree keeps.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub state: Option<serde_json::Value>,
}

impl Saved {
    pub(super) fn encode(&self) -> io::Result<Vec<u8>> {
        let body = serde_json::to_string(self)? + "\n";
        let checksum = crc32fast::hash(body.as_bytes());
        Ok(format!("{MAGIC}{VERSION} crc32 {checksum:08x}\n{body}").into_bytes())
    }

    pub(super) fn read(path: &Path) -> Result<Self, Error> {
        let name = path.display();
        let cannot_read = |cause| Error::io(format_args!("cannot read {name}"), &cause);
        let refuse = |reason: &str| Error::new(format_args!("{name} {reason}"));
        if !path.metadata().map_err(cannot_read)?.is_file() {
            return Err(refuse("is not a checkpoint: it is not a regular file"));
        }
        let mut file = BufReader::new(File::open(path).map_err(cannot_read)?);
        let (mut header, mut body) = (Vec::new(), Vec::new());
        (&mut file).take(LONGEST_HEADER).read_until(b'\n', &mut header).map_err(cannot_read)?;
        let checksum =
            checksum_in(&String::from_utf8_lossy(&header)).map_err(|why| refuse(&why))?;

        file.read_to_end(&mut body).map_err(cannot_read)?;
        if crc32fast::hash(&body) != checksum {
            return Err(refuse("is damaged: its checksum does not match"));
        }
        let saved: Self = serde_json::from_slice(&body)
            .map_err(|cause| refuse(&format!("is damaged: {cause}")))?;
        if saved.is_consistent() {
            Ok(saved)
        } else {
            Err(refuse("is damaged: its state is impossible"))
        }
    }

    fn is_consistent(&self) -> bool {
        let in_order =
            |pair: &[Task]| pair[0].path < pair[1].path && pair[0].ends_before(&pair[1].path);
        // No search counts this far, and adding to such a number could overflow.
        let indexes = self.tasks.iter().flat_map(|task| &task.path);
        let counters = [&self.totals.nodes, &self.totals.kernel_calls, &self.elapsed_ms];
        indexes.chain(counters).all(|&number| number < 1 << 63)
            && self.identity.copies > 0
            && (1..=self.share.of).contains(&self.share.number)
            && self.tasks.iter().all(Task::is_well_formed)
            && self.tasks.windows(2).all(in_order)
    }
}

/// Reads the first line of a file, or says what is wrong with the file.
fn checksum_in(header: &str) -> Result<u32, String> {
    if header.is_empty() {
        return Err("is not a checkpoint: it is empty; delete it to start afresh".to_owned());
    }
    let Some(fields) = header.strip_prefix(MAGIC) else {
        return Err(format!("is not a checkpoint: it does not start with {:?}", MAGIC.trim_end()));
    };
    if header.ends_with("\r\n") {
        return Err(
            "is damaged: its line endings were changed; copy it as a binary file".to_owned()
        );
    }
    let unreadable = || "is damaged: its first line is unreadable".to_owned();
    let mut fields = fields.split_ascii_whitespace();
    let version: u32 = fields.next().and_then(|field| field.parse().ok()).ok_or_else(unreadable)?;
    match (version, fields.next(), fields.next()) {
        (VERSION, Some("crc32"), Some(checksum)) => {
            u32::from_str_radix(checksum, 16).map_err(|_| unreadable())
        }
        _ if version > VERSION => Err(format!(
            "is in format {version}, from a newer Backtrail; this one reads up to format {VERSION}"
        )),
        _ => Err(unreadable()),
    }
}
