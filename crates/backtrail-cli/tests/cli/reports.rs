//! What the command says about a search and about itself.

use backtrail_problems::Simd;

use crate::harness::{Folder, Running, run};

#[test]
fn a_plain_run_says_nothing_on_standard_error() {
    let ended = run("queens 8 --count");
    assert_eq!((ended.answer().as_str(), ended.stderr.as_str()), ("92\n", ""));
}

#[test]
fn stats_name_the_best_kernel_that_the_environment_allows() {
    let folder = Folder::new();
    for simd in Simd::available() {
        let mut command = folder.command("queens 12 --count --stats -j 3");
        let ended = Running::start(command.env("BACKTRAIL_SIMD", simd.name())).finish();
        for line in [&format!("kernel: {simd},"), "solutions: 14200", "threads: 3", "nodes: "] {
            assert_eq!(ended.exits(0, line), "14200\n");
        }
    }
    run("queens 12 --count --stats").exits(0, &format!("kernel: {},", Simd::default()));
}

#[test]
fn stats_say_when_no_vector_kernel_ran() {
    run("queens 6 --stats").exits(0, "kernel: none");
    run("permute a b c --count --stats").exits(0, "kernel: formula");
}

#[test]
fn the_estimate_of_a_small_search_is_exact() {
    let forecast = run("queens 8 --count --estimate").answer();
    assert!(forecast.contains("solutions: 92\n"), "{forecast}");
}

#[test]
fn the_estimate_of_a_large_search_has_ranges() {
    let text = run("queens 17 --estimate --format json").answer();
    let forecast: serde_json::Value = serde_json::from_str(&text).unwrap();
    for figure in ["nodes", "solutions", "seconds"] {
        let range = ["low", "likely", "high"].map(|end| forecast[figure][end].as_f64().unwrap());
        assert!(range.is_sorted() && range[2] > 0.0, "{text}");
    }
}

#[test]
fn help_and_completions_name_every_subcommand() {
    for text in ["--help", "completions bash"].map(|line| run(line).answer()) {
        for subcommand in ["queens", "permute", "combine", "subsets", "merge"] {
            assert!(text.contains(subcommand), "{subcommand} is missing");
        }
    }
}

#[test]
fn a_forecast_of_a_lopsided_tree_uses_the_formula_for_its_solutions() {
    let items: Vec<_> = (1..=50).map(|item| item.to_string()).collect();
    let forecast = run(&format!("subsets {} --estimate --format json", items.join(" "))).answer();
    let forecast: serde_json::Value = serde_json::from_str(&forecast).unwrap();
    assert_eq!(forecast["solutions"]["likely"], 2.0_f64.powi(50));
    assert!(forecast["nodes"]["likely"].as_f64().unwrap() > 1e11);
}
