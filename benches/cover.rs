//! Exact cover, against the best of Knuth's programs on each instance.

use std::fs::{self, File};
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use backtrail::Search;
use backtrail_problems::cover::{Covering, Instance};

use crate::race::{BACKTRAIL, command, output_of, peak_megabytes, race, timed};
use crate::table::{Target, report, skip};

#[derive(clap::Args)]
#[group(skip)]
pub struct Inputs {
    /// A folder of instances, in files that end in .dlx
    #[arg(long, value_name = "FOLDER")]
    cover_data: Option<PathBuf>,
    /// A folder with any of the binaries dlx1, dlx2, dlx3, dlx6, ssxcc and ssmcc
    #[arg(long, value_name = "FOLDER")]
    knuth: Option<PathBuf>,
    /// The C++ prototype of the search on bitsets
    #[arg(long, value_name = "BINARY")]
    cover_bitsets: Option<PathBuf>,
}

/// Each program, and whether it reads colours and multiplicities.
const PEERS: [(&str, bool, bool); 6] = [
    ("dlx1", false, false),
    ("dlx2", true, false),
    ("ssxcc", true, false),
    ("dlx3", true, true),
    ("ssmcc", true, true),
    (COUNTS_ONLY, true, false),
];
const COUNTS_ONLY: &str = "dlx6";

const DERANGEMENTS: &str = r#"
constraints = ["all_different(p)", "p[i] != i for i in range(16)"]
[variables]
p = { over = "range(16)", values = "range(16)" }
"#;

pub fn run(inputs: &Inputs) {
    match &inputs.cover_data {
        Some(data) => race_instances(data, inputs),
        None => skip("Exact cover", "its data"),
    }
    race_derangements();
    race_packings();
}

pub fn run_large(inputs: &Inputs) {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let save = |name: &str, text: String| {
        let file = folder.path().join(name);
        fs::write(&file, text).expect("room for an instance");
        file
    };
    let ssxcc = inputs.knuth.iter().map(|folder| folder.join("ssxcc")).find(|peer| peer.exists());
    for (name, text) in [("a 25x25 Sudoku", sudoku()), ("a forced chain of 4,000", chain(4000))] {
        let file = save("small", text);
        let Some(peer) = &ssxcc else { continue };
        let [theirs, ours] = race(15, [&|| count_by(peer, &file), &|| count(&file, 1)]);
        report(
            &format!("ssxcc / ours, in ms: {name}"),
            theirs * 1e3,
            ours * 1e3,
            Target::AtLeast(1.0),
        );
    }
    let families = [
        ("short options", short_options as fn(usize) -> String, 1_000_000),
        ("a chain", chain, 100_000),
    ];
    for (name, text, size) in families {
        let [small, large] = [("small", size / 10), ("large", size)].map(|(name, size)| {
            let file = save(name, text(size));
            let megabytes = peak_megabytes(command(BACKTRAIL, "cover --count -j 1").arg(&file));
            (race(5, [&|| count(&file, 1)])[0] * 1e3, megabytes)
        });
        // Twice the ratio of the sizes allows for caches, and is a fifth of quadratic growth.
        let work = format!("{name}, {size} / a tenth of that");
        report(&format!("Time in ms: {work}"), large.0, small.0, Target::AtMost(20.0));
        report(&format!("Megabytes: {work}"), large.1, small.1, Target::AtMost(20.0));
    }
    if let Some(file) = inputs.cover_data.as_ref().map(|data| data.join("pentominoes-6x10.dlx")) {
        let [one, two] = race(7, [&|| count(&file, 1), &|| count(&file, 2)]);
        report("One thread / two: counting pentominoes", one, two, Target::AtLeast(1.8));
    }
}

fn race_instances(data: &Path, inputs: &Inputs) {
    let knuth = inputs.knuth.as_deref();
    let entries = fs::read_dir(data).unwrap_or_else(|error| panic!("{}: {error}", data.display()));
    let mut files: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "dlx"));
    files.sort();

    let mut ratios = [Vec::new(), Vec::new()];
    let mut over_prototype = Vec::new();
    for file in &files {
        let name = file.file_stem().unwrap_or_default().display();
        let (answer, ours) = (count(file, 1), race(3, [&|| count(file, 1), &|| list(file)]));
        let prototype =
            inputs.cover_bitsets.as_ref().and_then(|it| time_prototype(it, file, &answer));
        over_prototype.extend(prototype.map(|theirs| theirs / ours[0]));
        let peers = knuth.map(|folder| time_peers(folder, file, &answer)).unwrap_or_default();
        for (mode, work) in ["counting", "listing"].into_iter().enumerate() {
            let mut rivals = peers.iter().filter(|(peer, _)| mode == 0 || *peer != COUNTS_ONLY);
            let Some((peer, theirs)) = rivals.next() else {
                skip(&format!("{work} {name}"), "a binary");
                continue;
            };
            report(
                &format!("{peer} / our {work}: {name}"),
                *theirs,
                ours[mode],
                Target::AtLeast(1.0),
            );
            ratios[mode].push(theirs / ours[mode]);
        }
    }
    for (ratios, (work, target)) in ratios.iter().zip([("counting", 8.0), ("listing", 4.0)]) {
        if let Some(mean) = geometric_mean(ratios) {
            report(
                &format!("Knuth's best / ours: {work} covers, geometric mean"),
                mean,
                1.0,
                Target::Beats(target),
            );
        }
    }
    if let Some(mean) = geometric_mean(&over_prototype) {
        report(
            "The prototype / ours: counting covers, geometric mean",
            mean,
            1.0,
            Target::AtLeast(1.1),
        );
    }
}

fn geometric_mean(ratios: &[f64]) -> Option<f64> {
    let logarithms: f64 = ratios.iter().map(|ratio| ratio.ln()).sum();
    (!ratios.is_empty()).then(|| (logarithms / ratios.len() as f64).exp())
}

/// A packing's full count, against its count up to symmetry.
fn race_packings() {
    for name in ["pentominoes", "soma"] {
        let file =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../examples/pack/{name}.txt"));
        // The two counts differ, so neither is compared.
        let run = |line: &str| drop(output_of(command(BACKTRAIL, line).arg(&file)));
        let [full, distinct] =
            race(3, [&|| run("pack --count -j 1"), &|| run("pack --count --distinct -j 1")]);
        report(&format!("Full / distinct: packing {name}"), full, distinct, Target::AtLeast(1.0));
    }
}

/// The same count as an exact cover and as a model.
fn race_derangements() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let [cover, model] = ["cover.dlx", "model.toml"].map(|name| folder.path().join(name));
    let items: String = (0..16).map(|line| format!("r{line} c{line} ")).collect();
    let cells = (0..16 * 16).filter(|cell| cell % 17 != 0);
    let options: String = cells.map(|cell| format!("\nr{} c{}", cell / 16, cell % 16)).collect();
    fs::write(&cover, items + &options).expect("room for an instance");
    fs::write(&model, DERANGEMENTS).expect("room for a model");
    let solve = || output_of(command(BACKTRAIL, "solve --count -j 1").arg(&model));
    let [model, cover] = race(3, [&solve, &|| count(&cover, 1)]);
    report("A model / a cover: counting derangements of 16", model, cover, Target::AtLeast(1.0));
}

/// Its better time, with and without its cache. It cannot read multiplicities.
fn time_prototype(program: &Path, file: &Path, answer: &str) -> Option<f64> {
    let text = fs::read_to_string(file).expect("an instance");
    let run = |mode| {
        let output =
            output_of(command(program, mode).stdin(File::open(file).expect("an instance")));
        assert_eq!(output.split_whitespace().nth(1), Some(answer), "{}", file.display());
    };
    let times = || race(2, [&|| run(""), &|| run("memo")]);
    (!has_bounds(text.lines().next()?)).then(times).map(|[plain, cached]| plain.min(cached))
}

fn has_bounds(items: &str) -> bool {
    items.split_whitespace().any(|item| item.len() > 1 && item.contains('|'))
}

/// The programs that can read an instance and their times, the fastest first.
fn time_peers(folder: &Path, file: &Path, answer: &str) -> Vec<(&'static str, f64)> {
    let text = fs::read_to_string(file).expect("an instance");
    let (items, options) = text.split_once('\n').expect("items and options");
    let suits = |&&(peer, reads_colours, reads_bounds): &&(&str, bool, bool)| {
        folder.join(peer).exists()
            && (reads_colours || !options.contains(':'))
            && (reads_bounds || !has_bounds(items))
    };
    let time = |peer: &str| {
        let (theirs, seconds) = timed(|| count_by(&folder.join(peer), file));
        assert_eq!(theirs, answer, "{peer} disagrees on {}", file.display());
        seconds
    };
    let mut times: Vec<_> = PEERS.iter().filter(suits).map(|peer| (peer.0, time(peer.0))).collect();
    times.sort_by(|a, b| a.1.total_cmp(&b.1));
    // Only the front runners are worth more turns.
    times.iter_mut().take(2).for_each(|(peer, best)| *best = best.min(time(peer)));
    times.sort_by(|a, b| a.1.total_cmp(&b.1));
    times
}

fn count(file: &Path, threads: usize) -> String {
    output_of(command(BACKTRAIL, &format!("cover --count -j {threads}")).arg(file))
}

fn list(file: &Path) -> String {
    let instance = Instance::from_dlx(&fs::read_to_string(file).expect("a file")).expect("DLX");
    let visited = Search::new(Covering::new(&instance)).visit(|state| _ = black_box(state));
    visited.answer().expect("no limit").to_string()
}

/// Knuth's programs end by writing "Altogether N solutions" to standard error.
fn count_by(peer: &Path, file: &Path) -> String {
    let input = File::open(file).expect("an instance");
    let output = Command::new(peer).stdin(input).stdout(Stdio::null()).output().expect("a program");
    let text = String::from_utf8_lossy(&output.stderr);
    let mut words = text.split_whitespace().skip_while(|&word| word != "Altogether");
    words.nth(1).unwrap_or_else(|| panic!("{} said {text}", peer.display())).to_owned()
}

/// A full grid with two fifths of its cells emptied. Every digit of an empty cell is an option.
fn sudoku() -> String {
    let (mut rng, pairs) = (fastrand::Rng::with_seed(1), || (0..625).map(|at| (at / 25, at % 25)));
    let items =
        "prcb".chars().flat_map(|kind| pairs().map(move |(a, b)| format!("{kind}{a}_{b} ")));
    let mut text = items.collect::<String>() + "\n";
    for (row, column) in pairs() {
        let (given, block) = ((5 * row + row / 5 + column) % 25, row / 5 * 5 + column / 5);
        for digit in if rng.u8(..5) < 2 { 0..25 } else { given..given + 1 } {
            text += &format!("p{row}_{column} r{row}_{digit} c{column}_{digit} b{block}_{digit}\n");
        }
    }
    text
}

/// Dominoes on one line, where each forces the next.
fn chain(items: usize) -> String {
    let options = (1..items).map(|item| format!("\ni{} i{item}", item - 1));
    (0..items).map(|item| format!("i{item} ")).chain(options).collect::<String>() + "\n"
}

/// One item with a choice of every option, each of which has two of 2,000 secondary items.
fn short_options(options: usize) -> String {
    let items: String = (0..1000).map(|item| format!(" x{item} y{item}")).collect();
    let options = (0..options).map(|option| format!("\na x{} y{}", option / 1000, option % 1000));
    format!("a |{items}{}\n", options.collect::<String>())
}
