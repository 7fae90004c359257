//! `backtrail cover`.

use crate::harness::Folder;

const MEAL: &str = "main 0:2|side | style\nmain  style:thai\nstyle\nside style:thai\n";

#[test]
fn options_are_shown_as_written_or_by_number() {
    let run = |flags: &str| Folder::new().run_with_input(&format!("cover - {flags}"), MEAL);
    let warning = "standard input:3: option 1 has no primary item";
    assert_eq!(run("").exits(0, warning), "main  style:thai\n");
    let both = "main  style:thai\n\nmain  style:thai\nside style:thai\n";
    assert_eq!(run("--all").exits(0, warning), both);
    assert_eq!(run("--all --format json").exits(0, warning), "[[0],[0,2]]\n");
    assert_eq!(run("--count --memory 1M").exits(0, warning), "2\n");
}

#[test]
fn an_empty_solution_is_visible() {
    Folder::new().run_with_input("cover - --all", "0:1|a\na").prints("| no options\n\na\n");
}

#[test]
fn a_matrix_is_known_by_its_extension() {
    let folder = Folder::new();
    folder.write("rows.CSV", "0,0,0,1,0\n1,1,0,0,0\n0,0,1,0,1\n");
    folder.run("cover rows.CSV --all --format jsonl").prints("[0,1,2]\n");
    folder.write("rows.json", "[[1,0,0],[0,1,1],[0,1,1],[1,0,0]]");
    folder.run("cover rows.json --count").prints("4\n");
    folder.run("cover rows.json").prints("[1,0,0]\n[0,1,1]\n");
}

#[test]
fn flags_settle_a_heading() {
    let folder = Folder::new();
    folder.write("rows.csv", "0,1\n1,0\n0,1\n");
    folder.run("cover rows.csv --count").is_refused("--heading");
    folder.run("cover rows.csv --count --heading").prints("1\n");
    folder.run("cover rows.csv --count --no-heading").prints("2\n");
}

#[test]
fn faults_and_obstacles_are_explained() {
    let folder = Folder::new();
    folder.write("bad", "a\n\nb\n");
    folder.run("cover bad").is_refused("bad:3: unknown item \"b\"");
    assert_eq!(folder.run_with_input("cover -", "a b\na").exits(1, "\"b\" is in no option"), "");
}

#[test]
fn a_checkpoint_belongs_to_one_instance() {
    let folder = Folder::new();
    folder.run_with_input("cover - --count --checkpoint saved", "1:2|a\na\na").prints("3\n");
    folder.run_with_input("cover - --count --checkpoint saved", "2|a\na\na").is_refused("input");
}

#[test]
fn a_count_with_few_states_is_swept_with_or_without_a_checkpoint() {
    let folder = Folder::new();
    let items: String = (0..14).map(|line| format!("r{line} c{line} ")).collect();
    let cells = (0..14 * 14).filter(|cell| cell % 15 != 0);
    let options: String = cells.map(|cell| format!("\nr{} c{}", cell / 14, cell % 14)).collect();
    folder.write("derangements", &(items + &options));
    assert_eq!(
        folder.run("cover derangements --count --stats").exits(0, "direct"),
        "32071101049\n"
    );
    for _ in 0..2 {
        folder.run("cover derangements --count --checkpoint saved").prints("32071101049\n");
    }
    folder.run("cover derangements --count --limit 10").prints("10\n");
}
