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
fn why_shows_loop_values_and_each_rule_once() {
    let folder = Folder::new();
    let model = |most: u32| {
        format!(
            r#"data = {{ staff = ["Ana", "Ben"], days = ["Sat", "Sun", "Mon"] }}
            variables = {{ works = {{ over = ["staff", "days"], values = [0, 1] }} }}
            [constraints]
            cover = "works['Ana', d] + works['Ben', d] >= 1 for d in days"
            load = "sum(works[s, d] for d in days) <= {most} for s in staff"
            "#
        )
    };
    folder.write("m", model(1));
    let list = "these 5 constraints cannot all hold:
  cover: works['Ana', d] + works['Ben', d] >= 1 for d in days
    d = 'Sat'
    d = 'Sun'
    d = 'Mon'
  load: sum(works[s, d] for d in days) <= 1 for s in staff
    s = 'Ana'
    s = 'Ben'
";
    assert_eq!(folder.run("solve m --why").exits(1, ""), list);
    let lines = folder.run("solve m --why --format jsonl").exits(1, "").to_owned();
    assert!(lines.starts_with("{\"name\": \"cover\", \"where\": {\"d\": \"Sat\"}}\n"));

    folder.write("m", model(3) + "leave = \"works[s, 'Sun'] == 0 for s in staff\"");
    let sentence = "cover (d = 'Sun'), leave (s = 'Ana') and leave (s = 'Ben') cannot all hold\n";
    assert!(folder.run("solve m --why").exits(1, "").starts_with(sentence));
}

#[test]
fn a_later_objective_decides_only_between_ties() {
    let folder = folder_with("constraints = ['x + y <= 4']\nmaximize = ['x + y', '0.1 * y - x']");
    let best = "x=1 y=3  # objectives: 4, -0.7\n";
    for flags in ["", "--best --first", "--best --limit 1", "--checkpoint c", "--checkpoint c"] {
        folder.run(&format!("solve m --report r {flags}")).prints(best);
        assert_eq!(report(&folder), json!(["optimal", [4, -0.7], [4, -0.7]]));
    }
    let rows = folder.run("solve m --best --limit 4 --format csv").answer();
    assert_eq!(rows, "x,y\n1,3\n2,2\n3,1\n0,3\n");
    for flags in ["--shard 1/2", "--max-nodes 9", "--estimate", "--trace t"] {
        folder.run(&format!("solve m {flags}")).is_refused("only one objective");
    }
    folder.run("solve m --count").prints("13\n");
}

#[test]
fn an_objective_that_is_never_defined_leaves_the_choice_to_the_next() {
    let folder = folder_with("constraints = ['y == 0']\nmaximize = ['1 // y', 'x']");
    folder.run("solve m").prints("x=3 y=0  # objectives: undefined, 3\n");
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
        _ = folder.run(&format!("solve m --report r {flags}"));
        assert_eq!(report(&folder), expected, "{flags}");
    }
    let folder = folder_with("constraints = ['x + y > 6']\nmaximize = 'x'");
    for flags in ["", "--first", "--count", "--all", "--best --limit 2", "--sample 1"] {
        folder.write("r", "");
        _ = folder.run(&format!("solve m --report r {flags}"));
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
