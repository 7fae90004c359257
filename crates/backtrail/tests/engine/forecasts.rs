use std::time::Duration;

use backtrail::{Cancel, Checkpoint, Progress, Search, Shard};

use crate::{Uniform, endless, uniform};

fn is_near(figure: f64, truth: f64) -> bool {
    (figure / truth - 1.0).abs() < 0.05
}

#[test]
fn a_small_search_is_simply_run() {
    let estimate = Search::new(uniform(3, 4)).estimate().unwrap();
    assert_eq!((estimate.nodes.likely, estimate.solutions.likely), (121.0, 81.0));
}

#[test]
fn a_large_tree_is_measured_by_sampling() {
    for (tree, leaves) in [(endless(), 1e30), (uniform(1_000_000_007, 2), 1e18)] {
        let search = Search::new(tree).shard(Shard::new(1, 4).unwrap());
        let estimate = search.timeout(Duration::from_millis(500)).estimate_count().unwrap();
        assert!(
            estimate.probes > 0 && is_near(estimate.solutions.likely, leaves / 4.0),
            "{estimate:?}"
        );
        assert!(
            estimate.seconds.low <= estimate.seconds.likely
                && estimate.seconds.likely <= estimate.seconds.high
        );
    }
}

#[test]
fn progress_is_the_share_of_nodes_done_and_carries_on_across_a_resume() {
    let slow = Uniform {
        on_make: |path| {
            if path.len() == 3 {
                std::thread::sleep(Duration::from_millis(1))
            }
        },
        ..uniform(20, 4)
    };
    let all_nodes = 1.0 + 20.0 + 400.0 + 8e3 + 16e4;
    let folder = tempfile::tempdir().unwrap();
    let mut reports: Vec<Progress> = Vec::new();
    for threads in [1, 3] {
        let cancel = Cancel::new();
        let search = Search::new(slow.clone()).threads(threads).cancel_on(&cancel);
        let search = search.on_progress(|progress| {
            if progress.fraction.is_some() {
                reports.push(progress.clone());
                cancel.cancel();
            }
        });
        let _ = search.checkpoint(Checkpoint::new(folder.path().join("state"), "", "")).count();
    }
    for report in &reports {
        assert!(
            is_near(report.fraction.unwrap(), report.stats.nodes as f64 / all_nodes),
            "{report:?}"
        );
    }
    let (before, after) = (&reports[0], reports.last().unwrap());
    assert!(
        after.stats.resumed
            && after.fraction > before.fraction
            && after.stats.elapsed > before.stats.elapsed
    );
}
