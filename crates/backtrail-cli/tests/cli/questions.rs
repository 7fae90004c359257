//! `backtrail solve` with `--why`, several objectives, `--best --limit` and `--report`.

use serde_json::{Value, json};

use crate::harness::Folder;

fn folder_with(head: &str) -> Folder {
    let folder = Folder::new();
    folder.write("m", format!("{head}\n[variables]\nx = 'range(4)'\ny = 'range(4)'\n"));
    folder
}

/// The status, the objective and the bound in the file `r`.
fn report(folder: &Folder) -> Value {
    let report: Value = serde_json::from_str(&folder.read("r")).unwrap();
    assert!(report["seconds"].as_f64().unwrap() >= 0.0);
    json!([report["status"], report["objective"], report["bound"]])
}

#[test]
fn why_names_the_constraints_that_conflict() {
    let folder = folder_with("constraints = ['x < y', 'x > 0', 'y < x']");
    folder.run("solve m").exits(1, "--why");
    let sentence = "`x < y` and `y < x` cannot both hold\n";
    assert_eq!(folder.run("solve m --why --report r").exits(1, ""), sentence);
    assert_eq!(report(&folder), json!(["infeasible", null, null]));
    let items = r#"[{"name": "x < y", "where": {}}, {"name": "y < x", "where": {}}]"#;
    assert_eq!(folder.run("solve m --why --format json").exits(1, "").trim(), items);
    folder.run("solve m --why --format csv").is_refused("text, json or jsonl");
    folder.run("solve m --why --checkpoint c").is_refused("cannot be used with");
}

#[test]
fn why_says_when_no_constraint_is_to_blame() {
    let folder = folder_with("constraints = ['x < y']");
    folder.run("solve m --why").prints("the model has a solution, so no constraints conflict\n");
    folder.run("solve m --why --format json").prints("[]\n");
    folder.write("m", folder.read("m") + "z = []");
    assert_eq!(folder.run("solve m --why").exits(1, ""), "the variable z has no values\n");
}

#[test]
fn the_several_best_come_best_first() {
    let folder = folder_with("constraints = ['x != y']\nmaximize = '5 * x + y'");
    let best = "x=3 y=2  # objective: 17\nx=3 y=1  # objective: 16\nx=3 y=0  # objective: 15\n";
    folder.run("solve m --best --limit 3 --report r").prints(best);
    assert_eq!(report(&folder), json!(["optimal", 17, 17]));
    assert_eq!(folder.run("solve m --best --limit 100").answer().lines().count(), 12);
    folder.run("solve m --best --limit 0").is_refused("from 1 to");
    folder.run("solve m --best --limit 3 --checkpoint c").is_refused("--checkpoint does not apply");
    folder_with("").run("solve m --best --limit 3").is_refused("`minimize` or `maximize`");
}

#[test]
fn a_report_claims_only_what_the_mode_has_shown() {
    let folder = folder_with("constraints = ['x + y >= 2']\nmaximize = 'x'");
    for (flags, expected) in [
        ("", json!(["optimal", 3, 3])),
        ("--max-nodes 1000", json!(["optimal", 3, 3])),
        ("--first", json!(["feasible", 0, null])),
        ("--shard 1/1", json!(["feasible", 3, null])),
        ("--count", json!(["feasible", null, null])),
        ("--all", json!(["feasible", null, null])),
        ("--why", json!(["feasible", null, null])),
        ("--limit 0", json!(["unknown", null, null])),
        ("--max-nodes 1", json!(["unknown", null, null])),
    ] {
        folder.run(&format!("solve m --report r {flags}"));
        assert_eq!(report(&folder), expected, "{flags}");
    }
    let folder = folder_with("constraints = ['x + y > 6']\nmaximize = 'x'");
    for flags in ["", "--first", "--count", "--all", "--best --limit 2", "--sample 1"] {
        folder.write("r", "");
        folder.run(&format!("solve m --report r {flags}"));
        assert_eq!(report(&folder), json!(["infeasible", null, null]), "{flags}");
    }
}

#[test]
fn a_report_replaces_no_other_file_of_the_run() {
    let folder = folder_with("");
    let model = folder.read("m");
    for flags in ["m", "o -o o", "c --checkpoint c", "t --trace t"] {
        folder.run(&format!("solve m --report {flags}")).is_refused("would overwrite");
    }
    folder.run("solve m --report missing/r").is_refused("cannot write");
    assert_eq!(folder.read("m"), model);
}

#[test]
fn a_run_that_is_stopped_while_reading_its_model_reports_nothing_known() {
    let folder = Folder::new();
    let mut command = folder.command("solve - --report r --timeout 1ms");
    let mut child = command.stdin(std::process::Stdio::piped()).spawn().unwrap();
    let _open = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(3));
    assert_eq!(report(&folder), json!(["unknown", null, null]));
}
