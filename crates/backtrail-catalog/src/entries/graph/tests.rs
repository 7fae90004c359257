use std::sync::{Arc, Mutex};

use backtrail::Cancel;
use backtrail_problems::graph::Graph;
use backtrail_problems::model::Value;

use super::{Cliques, Colourings, Cycles, Options};
use crate::{Bounds, Delivery, Entry, Question, Report, Request, Settings};

/// The first best and bound in the progress of a tree's search, and those of its reply.
fn shown_and_final(entry: &impl Entry) -> [[i128; 2]; 2] {
    let (shown, cancel) = (Arc::new(Mutex::new(Bounds::default())), Cancel::default());
    let (kept, stop) = (shown.clone(), cancel.clone());
    let progress = Arc::new(move |report: Report<'_>| {
        if let Report::Search(progress, bounds) = report
            && progress.best_rank.is_some()
        {
            *kept.lock().unwrap() = bounds.clone();
            stop.cancel();
        }
    });
    let (progress, max_nodes) = (Some(progress as _), Some(u64::MAX));
    let settings = Settings { threads: 1, cancel, progress, max_nodes, ..Settings::default() };
    let request = Request { question: Question::Best, settings, delivery: Delivery::Values };
    let reply = crate::answer(entry, request).unwrap();
    let shown = shown.lock().unwrap().clone();
    [shown, reply.bounds].map(|bounds| match (&bounds.best, &bounds.bound) {
        (Some(Value::Int(best)), Some(Value::Int(bound))) => [*best, *bound],
        _ => panic!("{bounds:?}"),
    })
}

#[test]
fn progress_has_the_best_so_far_and_the_bound() {
    let mut random = fastrand::Rng::with_seed(17);
    let mut graph = |len: u32, chance: f64, is_directed| {
        let pairs = (0..len).flat_map(|from| (0..len).map(move |to| (from, to)));
        let edges = pairs.filter(|(from, to)| from != to && random.f64() < chance);
        Arc::new(Graph::numbered(len, Vec::from_iter(edges), is_directed))
    };
    let (dense, sparse) = (graph(300, 0.7, false), graph(600, 0.004, true));
    for [shown, last] in [
        shown_and_final(&Cliques::new(dense.clone())),
        shown_and_final(&Colourings::new(dense, None)),
        shown_and_final(&Cycles::new(sparse, Options::default())),
    ] {
        assert_eq!(shown, last);
    }
}

#[test]
fn a_stop_before_the_search_keeps_the_clique_from_planning() {
    let graph = Graph::numbered(4, [(0, 1), (1, 2), (2, 0), (2, 3)], false);
    let settings = Settings::default();
    settings.cancel.cancel();
    let request = Request { question: Question::Best, settings, delivery: Delivery::Values };
    let reply = crate::answer(&Cliques::new(Arc::new(graph)), request).unwrap();
    assert!(!reply.is_complete);
    assert_eq!(reply.bounds.best, Some(Value::Int(3)));
}
