//! Constraint models, against python-constraint2 and OR-Tools.

use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};

use backtrail::Search;
use backtrail_problems::model::{Model, Solving};

use crate::race::{BACKTRAIL, command, output_of, peak_megabytes, race};
use crate::table::{Target, report, skip};

#[derive(clap::Args)]
#[group(skip)]
pub struct Inputs {
    /// A folder that holds hotspot.toml and send-more-money.toml
    #[arg(long, value_name = "FOLDER")]
    pub model_data: Option<PathBuf>,
    /// Python 3.11 or later, with backtrail, python-constraint2, ortools, distributed, playwright,
    /// igraph and graphillion
    #[arg(long, value_name = "BINARY")]
    pub python: Option<PathBuf>,
}

pub fn run(inputs: &Inputs) {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let save = |text: String| {
        let file = folder.path().join("model.toml");
        fs::write(&file, text).expect("room for a model");
        file
    };
    let python_constraint = ("python-constraint2", &["strings", "functions"][..]);
    against(inputs, python_constraint, "count 11-queens", &save(queens(11)), count, 100.0);
    if let Some(data) = &inputs.model_data {
        let [hotspot, money] = ["hotspot.toml", "send-more-money.toml"].map(|name| data.join(name));
        against(inputs, python_constraint, "visit hotspot", &hotspot, visit, 200.0);
        against(inputs, python_constraint, "visit send-more-money", &money, visit, 1000.0);
        against(inputs, ("CP-SAT", &["cp-sat"]), "visit send-more-money", &money, visit, 1.0);
    }

    let [small, large] = [10_000, 100_000].map(|nodes| {
        let file = save(path(nodes));
        let solve = || {
            let mut solve = command(BACKTRAIL, "solve -j 1");
            solve.arg(&file);
            solve
        };
        (race(5, [&|| output_of(&mut solve())])[0] * 1e3, peak_megabytes(&mut solve()))
    });
    let work = "colouring a path of 100,000 / a tenth of that";
    report(&format!("Time in ms: {work}"), large.0, small.0, Target::AtMost(20.0));
    report(&format!("Megabytes: {work}"), large.1, small.1, Target::AtMost(20.0));
}

/// Our time includes reading and compiling the model. The peer's is that of its quickest way.
fn against(
    inputs: &Inputs,
    (peer, ways): (&str, &[&str]),
    work: &str,
    file: &Path,
    solve: fn(&Model) -> String,
    target: f64,
) {
    let text =
        fs::read_to_string(file).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
    let solve = || solve(&Model::read(&text).expect("a model"));
    let [ours] = race(50, [&solve]).map(|seconds| seconds * 1e3);
    let Some(python) = &inputs.python else {
        return skip(&format!("{peer} / ours, in ms: {work}"), "a binary");
    };
    let time = |way: &&str| {
        let output =
            output_of(command(python, "-c").args([include_str!("model_peers.py"), way]).arg(file));
        let (count, seconds) = output.split_once(' ').expect("a count and a time");
        assert_eq!(count, solve(), "{peer} disagrees");
        seconds.parse::<f64>().expect("a time") * 1e3
    };
    let theirs = ways.repeat(3).iter().map(time).fold(f64::INFINITY, f64::min);
    report(&format!("{peer} / ours, in ms: {work}"), theirs, ours, Target::Beats(target));
}

fn count(model: &Model) -> String {
    Search::new(Solving::new(model)).count().answer().expect("no limit").to_string()
}

fn visit(model: &Model) -> String {
    let visited = Search::new(Solving::new(model)).visit(|state| _ = black_box(state));
    visited.answer().expect("no limit").to_string()
}

fn queens(n: usize) -> String {
    let pairs = (0..n).flat_map(|a| (a + 1..n).map(move |b| (a, b)));
    model(n, n, pairs.map(|(a, b)| format!("v{a} != v{b} and abs(v{a} - v{b}) != {}", b - a)))
}

fn path(nodes: usize) -> String {
    model(nodes, 3, (1..nodes).map(|node| format!("v{} != v{node}", node - 1)))
}

fn model(variables: usize, values: usize, constraints: impl Iterator<Item = String>) -> String {
    let variables: String =
        (0..variables).map(|n| format!("v{n} = \"range({values})\"\n")).collect();
    format!("constraints = {:?}\n[variables]\n{variables}", constraints.collect::<Vec<_>>())
}
