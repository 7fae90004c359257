//! `backtrail graph`.

use serde_json::{Value, json};

use crate::harness::{Folder, sorted_lines};

const TRAILS: &str = include_str!("../../../../examples/graphs/trails.csv");
const IMPORTS: &str = include_str!("../../../../examples/graphs/imports.txt");
const EXAMS: &str = include_str!("../../../../examples/graphs/exams.txt");

const TO_THE_SUMMIT: &str = "graph paths trails.csv --from Harbour --to Summit";

/// The edge list of the complete graph on the vertices from 0 to `len - 1`.
pub fn complete(len: usize) -> String {
    (0..len).flat_map(|to| (0..to).map(move |from| format!("{from} {to}\n"))).collect()
}

/// Each pair of vertices is an edge with this chance.
fn random(len: usize, chance: f64) -> String {
    let (mut random, edges) = (fastrand::Rng::with_seed(17), complete(len));
    edges.split_inclusive('\n').filter(|_| random.f64() < chance).collect()
}

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("trails.csv", TRAILS);
    folder.write("imports.txt", IMPORTS);
    folder.write("exams.txt", EXAMS);
    folder.write("k6", complete(6));
    folder
}

fn parsed(folder: &Folder, line: &str) -> Value {
    serde_json::from_str(&folder.run(&format!("{line} --format json")).answer()).unwrap()
}

#[test]
fn paths_are_listed_by_default_and_the_length_counts_edges() {
    let folder = folder();
    assert_eq!(folder.run(TO_THE_SUMMIT).answer().lines().count(), 7);
    assert_eq!(
        sorted_lines(&folder.run(&format!("{TO_THE_SUMMIT} --max-length 3")).answer()),
        [
            "Harbour Chapel \"Old Bridge\" Summit",
            "Harbour Chapel Quarry Summit",
            "Harbour Mill \"Old Bridge\" Summit",
        ]
    );
    let too_short = folder.run(&format!("{TO_THE_SUMMIT} --max-length 2"));
    assert_eq!(too_short.exits(1, "no solution"), "");
}

#[test]
fn a_best_answer_has_its_objective_above_it_in_text_alone() {
    let folder = folder();
    folder
        .run(&format!("{TO_THE_SUMMIT} --best"))
        .prints("# weight: 18\nHarbour Chapel Mill \"Old Bridge\" Summit\n");
    assert_eq!(
        parsed(&folder, &format!("{TO_THE_SUMMIT} --best")),
        json!([["Harbour", "Chapel", "Mill", "Old Bridge", "Summit"]])
    );
    for (line, heading) in [
        ("cycles exams.txt --best", "# length: 7\n"),
        ("cliques k6 --best", "# size: 6\n"),
        ("colour exams.txt", "# colours: 3\n"),
        ("color k6 --best", "# colours: 6\n"),
        ("colour k6 -k 6", "# colours: 6\n"),
    ] {
        let answer = folder.run(&format!("graph {line}")).answer();
        assert!(answer.starts_with(heading) && answer.lines().count() == 2, "{line}: {answer}");
    }
}

#[test]
fn a_file_name_asks_for_dot_only_of_a_graph() {
    let folder = folder();
    for (line, file) in [("queens 4 --first", "a.dot"), ("queens 4 --count", "a.gv")] {
        let text = folder.run(line).answer();
        folder.run(&format!("{line} --shard 1/1 --checkpoint {file}.ckpt -o {file}")).prints("");
        assert_eq!(folder.read(file), text);
        folder.run(&format!("merge {file}.ckpt -o merged-{file}")).prints("");
        assert_eq!(folder.read(&format!("merged-{file}")), text);
    }
    folder.run("permute a b --separator + -o b.dot").prints("");
    assert_eq!(folder.read("b.dot"), "a+b\nb+a\n");

    folder.run("graph cliques k6 --best --shard 1/1 --checkpoint clique -o c.gv").prints("");
    folder.run("merge clique -o c.dot").prints("");
    assert!(folder.read("c.gv").starts_with("graph"));
    assert_eq!(folder.read("c.dot"), folder.read("c.gv"));
}

#[test]
fn a_total_weight_has_no_more_decimals_than_its_parts() {
    let folder = Folder::new();
    for (one, other, total) in [
        ("0.1", "0.2", "0.3"),
        ("-1.1", "-2.2", "-3.3"),
        ("1000000.1", "-1000000", "0.1"),
        ("1.15", "-0.15", "1"),
        ("0.3333333333333333", "1", "1.3333333333333333"),
    ] {
        folder.write("g.csv", format!("from,to,weight\na,b,{one}\nb,c,{other}\n"));
        let best = folder.run("graph paths g.csv --from a --to c --best");
        best.prints(&format!("# weight: {total}\na b c\n"));
    }
}

#[test]
fn directions_matter_only_when_asked_for() {
    let folder = folder();
    folder.run("graph cycles imports.txt --directed --count").prints("2\n");
    folder.run("graph cycles imports.txt --count").prints("6\n");
    folder.run("graph paths imports.txt --directed --from config --to app --count").prints("0\n");
}

#[test]
fn a_colouring_gives_every_vertex_a_colour_that_its_neighbours_lack() {
    let folder = folder();
    let colours = &parsed(&folder, "graph colour exams.txt")[0];
    for (one, other) in EXAMS.lines().skip(1).filter_map(|line| line.split_once(' ')) {
        assert!(colours[one].as_u64().unwrap() < 3 && colours[one] != colours[other]);
    }
    folder.run("graph colour k6 -k 7 --count").prints("5040\n");
    assert_eq!(folder.run("graph colour k6 -k 5").exits(1, "no solution"), "");

    folder.write("edge", "a b\n");
    folder.run("graph colour edge -k 2 --all").prints("a=0 b=1\na=1 b=0\n");
    folder.run("graph colour edge -k 2 --all --format csv").prints("\"a\",\"b\"\n0,1\n1,0\n");
}

#[test]
fn counts_by_length_are_a_table_or_an_object() {
    let folder = folder();
    let line = "graph cycles k6 --count --by-length";
    folder
        .run(line)
        .prints("length  count\n     3     20\n     4     45\n     5     72\n     6     60\n");
    folder.run(&format!("{line} --format csv")).prints("length,count\n3,20\n4,45\n5,72\n6,60\n");
    assert_eq!(parsed(&folder, &format!("{line} --max-length 4")), json!({"3": 20, "4": 45}));
    assert_eq!(parsed(&folder, &format!("{line} --hamiltonian")), json!({"6": 60}));
    assert_eq!(parsed(&folder, &format!("{line} --max-length 2")), json!({}));
    folder.run(&format!("{line} --format dot")).is_refused("does not apply to --count");
}

#[test]
fn counts_by_length_and_best_answers_survive_stops_and_shards() {
    for line in [
        "graph cycles k6 --count --by-length",
        "graph paths k6 --from 0 --to 5 --count --by-length",
        "graph paths k6 --hamiltonian --count --by-length",
        "graph paths trails.csv --from Harbour --to Summit --best",
        "graph cliques k6 --best",
    ] {
        let folder = folder();
        let whole = folder.run(line).answer();
        for shard in 1..=3 {
            let line = format!("{line} --shard {shard}/3 --checkpoint {shard} -j {shard}");
            let _may_be_over = folder.run(&format!("{line} --max-nodes 5"));
            assert!(folder.run(&line).code < Some(2), "{line}");
        }
        folder.run("merge 1 2 3").prints(&whole);
    }
}

/// So many square grids in a row, each sharing a corner with the next.
fn grids(count: usize, side: usize) -> String {
    let mut text = String::new();
    for first in (0..count).map(|grid| grid * (side * side - 1)) {
        for (line, at) in (0..side).flat_map(|line| (1..side).map(move |at| (line, at))) {
            let (across, down) = (first + line * side + at, first + at * side + line);
            text += &format!("{} {across}\n{} {down}\n", across - 1, down - side);
        }
    }
    text
}

#[test]
fn shards_of_a_sweep_add_up_over_blocks() {
    for line in [
        "paths grids --from 0 --to 45",
        "paths grids --from 0 --to 45 --max-length 22",
        "paths grids --from 0 --to 45 --max-length 18",
        "paths grids --from 0 --to 45 --by-length",
        "cycles grids --by-length",
        "cycles imports.txt --directed",
        "cycles k6 --hamiltonian",
        "paths k6 --hamiltonian --by-length",
    ] {
        let (folder, line) = (folder(), format!("graph {line} --count"));
        folder.write("grids", grids(3, 4));
        for shard in 1..=3 {
            let ended = folder.run(&format!("{line} --shard {shard}/3 --checkpoint {shard}"));
            assert!(ended.code < Some(2), "{line}");
        }
        assert_eq!(folder.state("1")["search"]["problem"], "graph by the sweep");
        folder.run("merge 1 2 3").prints(&folder.run(&line).answer());
    }
}

#[test]
fn a_dense_graph_is_left_to_the_search() {
    let folder = Folder::new();
    folder.write("k13", complete(13));
    folder.run("graph paths k13 --from 0 --to 1 --count --checkpoint saved").prints("108505112\n");
    assert_eq!(folder.state("saved")["search"]["problem"], "routes in small blocks");
}

#[test]
fn a_saved_sweep_answers_only_its_own_question() {
    let (folder, line) = (folder(), "graph cycles k6 --count --checkpoint saved");
    folder.run(line).prints("197\n");
    folder.run(&format!("{line} --max-nodes 0")).prints("197\n");
    for flag in ["--hamiltonian", "--by-length", "--max-length 4"] {
        assert_eq!(folder.run(&format!("{line} {flag}")).code, Some(2), "{flag}");
    }
}

#[test]
fn a_stopped_run_gives_its_best_and_its_bound() {
    let folder = Folder::new();
    folder.write("dense", random(300, 0.9));
    for (line, heading) in [("cliques dense --best", "# size: "), ("colour dense", "# colours: ")] {
        let ended = folder.run(&format!("graph {line} --timeout 2s"));
        let answer = ended.exits(3, "the best so far");
        let best = answer.lines().next().and_then(|line| line.strip_prefix(heading)).unwrap();
        ended.exits(3, &format!("best {best}, bound "));
    }
    folder.write("drawable", random(120, 0.5));
    folder.run("graph colour drawable --timeout 2s -o best.svg").exits(3, "the best so far");
    assert!(folder.read("best.svg").contains("<svg"));
}

#[test]
fn names_stay_text_in_every_format() {
    let folder = Folder::new();
    let names =
        ["a", "=1+1", "two words", "q\"uote", "#5", "\u{1b}[2J", "a-name-of-over-16-bytes", "z"];
    let links = names.windows(2).map(|ends| json!({"source": ends[0], "target": ends[1]}));
    let nodes = names.map(|id| json!({"id": id}));
    folder.write("g.json", json!({"nodes": nodes, "links": Vec::from_iter(links)}).to_string());
    let line = "graph paths g.json --from a --to z";
    assert_eq!(parsed(&folder, line), json!([names]));
    folder.run(line).prints(concat!(
        r##"a "=1+1" "two words" "q\"uote" "#5" "\u{1b}[2J" a-name-of-over-16-bytes z"##,
        "\n"
    ));
    let row = folder.run(&format!("{line} --format csv")).answer();
    assert!(row.starts_with(r#""a","'=1+1","two words","q""uote","#), "{row}");
}

#[test]
fn self_loops_are_cycles_and_are_otherwise_ignored_with_a_warning() {
    let folder = Folder::new();
    folder.write("looped", "a b\nb b\n");
    let cycles = folder.run("graph cycles looped");
    assert_eq!((cycles.exits(0, ""), &*cycles.stderr), ("b\n", ""));
    for line in ["paths looped --from a --to b", "colour looped", "cliques looped"] {
        folder.run(&format!("graph {line}")).exits(0, "the self-loop at \"b\" is ignored");
    }
}

#[test]
fn a_directed_file_is_coloured_as_undirected_with_a_note() {
    let folder = Folder::new();
    folder.write("g.dot", "digraph { a -> b -> c; a -> c }");
    assert_eq!(folder.run("graph cliques g.dot --count").exits(0, "g.dot is directed"), "1\n");
    assert!(folder.run("graph colour g.dot").exits(0, "is directed").starts_with("# colours: 3"));
    assert_eq!(folder.run("graph colour g.dot --undirected").stderr, "");
    folder.run("graph cycles g.dot --count").prints("0\n");
}

#[test]
fn what_has_no_meaning_is_refused() {
    let folder = folder();
    for (line, cause) in [
        ("paths trails.csv --from Harbor --to Summit", "\"Harbour\""),
        ("paths trails.csv --from Harbour", "--to <VERTEX>"),
        ("colour k6 --directed", "--directed does not apply to colourings"),
        ("cliques k6 --directed", "--directed does not apply to cliques"),
        ("colour k6 --count", "give the number of colours with -k"),
        ("colour k6 -k 3 --best", "cannot be used with"),
        ("colour k6 -k -1", "it cannot be negative"),
        ("cycles k6 --best --count", "cannot be used with"),
        ("cycles k6 --best --limit 2", "cannot be used with"),
        ("cycles k6 --count --by-length --limit 2", "cannot be used with"),
        ("cycles k6 --all --by-length", "cannot be used with"),
        ("cycles k6 -o k6", "would overwrite k6"),
        ("cycles missing", "missing"),
    ] {
        folder.run(&format!("graph {line}")).is_refused(cause);
    }
}

#[test]
fn the_time_limit_covers_a_wait_for_input() {
    let folder = Folder::new();
    let mut running = folder.start("graph cycles - --timeout 100ms");
    let _open_pipe = running.child.stdin.take();
    running.finish().exits(3, "time limit");
    folder.run_with_input("graph cycles - --count", &complete(4)).prints("7\n");
}
