//! Putting the results of shards together.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Saved;
use super::format::TALLY;
use crate::strategy::Method;
use crate::tally::{Rows, decode, divide, natural_order};
use crate::walk::{Candidate, Walker};
use crate::{Count, Error, Problem, Tally, TallyKey, add_tally};

/// So many missing shards or runs of them are named in a message.
const NAMED_GAPS: usize = 20;

/// The answer to a whole search, from [`merge`].
#[derive(Clone, Debug)]
pub struct Merged {
    count: Option<Count>,
    /// The name of a tally's key, and its rows.
    tally: Option<(String, Rows)>,
    winner: Option<(Candidate, Option<String>)>,
}

impl Merged {
    /// The number of solutions, if the shards were counting.
    pub fn count(&self) -> Option<&Count> {
        self.count.as_ref()
    }

    /// The number of solutions for each key. It fails unless the shards made a tally by this type.
    pub fn tally<K: TallyKey>(&self) -> Result<Tally<K>, Error> {
        let (_, rows) =
            self.tally.as_ref().ok_or_else(|| Error::new("the shards made no tally"))?;
        decode(rows.clone())
    }

    /// A tally whatever its type: the [name](crate::Checkpoint::tally_by) of its key, or "key", and
    /// its rows. Their keys are written as JSON, and sorted with numbers in order of value.
    pub fn table(&self) -> Option<(&str, Vec<(String, Count)>)> {
        let (name, rows) = self.tally.as_ref()?;
        let mut rows = Vec::from_iter(rows.clone());
        rows.sort_by_cached_key(|(key, _)| natural_order(key));
        Some((name, rows))
    }

    /// Whether the shards were looking for one solution, and found it.
    pub fn has_solution(&self) -> bool {
        self.winner.is_some()
    }

    /// The text that the winning shard [stored](crate::Search::store_answer) for its solution.
    pub fn stored_answer(&self) -> Option<&str> {
        self.winner.as_ref()?.1.as_deref()
    }

    /// The winning solution, replayed on the `problem` that the shards searched.
    pub fn solution<P: Problem>(&self, problem: P) -> Result<Option<P::Solution>, Error> {
        let winner = self.winner.as_ref();
        winner.map(|(candidate, _)| Walker::new(problem).solution_at(&candidate.path)).transpose()
    }
}

/// Merges the finished [checkpoints](crate::Checkpoint) of all the [shards](crate::Shard) of a
/// count or a tally, or of a search for the first, any or the best solution.
///
/// It fails, naming them, on shards that are missing, repeated, unfinished or of another search.
pub fn merge(files: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Merged, Error> {
    let read = |file: &Path| Saved::read(file).map(|saved| (file.to_owned(), saved));
    let shards =
        files.into_iter().map(|file| read(file.as_ref())).collect::<Result<Vec<_>, _>>()?;
    let (name, model) = shards.first().ok_or_else(|| Error::new("there are no files to merge"))?;
    let faults = faults(&shards, name, model);
    if !faults.is_empty() {
        return Err(Error::new(faults.join("\n")));
    }

    let search = model.identity.clone();
    let shards = shards.into_iter().map(|(_, saved)| saved);
    match search.mode.as_str() {
        "count" => {
            let found: Count = shards.map(|saved| saved.totals.found).sum();
            let (extra, count) = (found.remainder(search.copies), found / search.copies);
            let count = match search.limit.map(Count::from) {
                Some(limit) if limit <= count => limit,
                _ if extra > 0 => return Err(Error::uneven_copies(&count, extra, search.copies)),
                _ => count,
            };
            Ok(Merged { count: Some(count), tally: None, winner: None })
        }
        mode if mode.starts_with(TALLY) => {
            let mut rows = Rows::new();
            shards.for_each(|saved| add_tally(&mut rows, saved.totals.rows));
            divide(&mut rows, search.copies)?;
            let count = rows.values().cloned().sum();
            let name = mode.split_once(" by ").map_or("key", |(_, name)| name);
            let name = name.split_once(" #").map_or(name, |(shown, _)| shown).to_owned();
            Ok(Merged { count: Some(count), tally: Some((name, rows)), winner: None })
        }
        "any" if matches!(search.method, Some(Method::Restarts { .. })) => Err(Error::new(
            "a search with restarts has no shards to merge; run it again to see its answer",
        )),
        "first" | "any" | "best" => {
            let winner =
                shards.filter_map(|saved| Some((saved.totals.candidate?, saved.answer))).min();
            Ok(Merged { count: None, tally: None, winner })
        }
        _ => Err(Error::new(
            "these are all the shards of a listing, and all finished; their checkpoints hold no \
             solutions, so join their outputs instead",
        )),
    }
}

/// Everything that keeps these from being exactly the shards of `model`'s search.
fn faults(shards: &[(PathBuf, Saved)], model_name: &Path, model: &Saved) -> Vec<String> {
    let (of, model_name) = (model.share.of, model_name.display());
    let mut faults = Vec::new();
    let mut seen = BTreeMap::new();
    for (file, saved) in shards {
        let (name, shard) = (file.display(), saved.share.shard());
        let difference =
            saved.identity.for_merging().difference(&model.identity.for_merging()).or_else(|| {
                let other_split =
                    (saved.share.of != of).then(|| format!("it is shard {shard}, not one of {of}"));
                other_split.or((saved.share.cut != model.share.cut)
                    .then(|| "it cuts the tree at another depth".into()))
            });
        if let Some(difference) = difference {
            faults.push(format!("{name} is of another search than {model_name}: {difference}"));
        } else if let Some(other) = seen.insert(saved.share.number, file) {
            faults.push(format!("shard {shard} is repeated: {} and {name}", other.display()));
        } else if !saved.tasks.is_empty() {
            faults.push(format!("shard {shard} is unfinished: {name}; run its command again"));
        }
    }
    let gaps = gaps(seen.into_keys(), of);
    if !gaps.is_empty() {
        let more = if gaps.len() > NAMED_GAPS { " and more" } else { "" };
        let named = gaps[..gaps.len().min(NAMED_GAPS)].join(", ");
        faults.push(format!("missing, of {of} shards: {named}{more}"));
    }
    faults
}

/// The runs of `1..=of` that are not among the ascending `present`.
fn gaps(present: impl Iterator<Item = u64>, of: u64) -> Vec<String> {
    let mut gaps = Vec::new();
    let mut expected = 1;
    for number in present.map(u128::from).chain([u128::from(of) + 1]) {
        match number - expected {
            0 => {}
            1 => gaps.push(expected.to_string()),
            _ => gaps.push(format!("{expected}-{}", number - 1)),
        }
        expected = number + 1;
    }
    gaps
}
