//! `backtrail solve`.

use crate::harness::{Ended, Folder, sorted_lines};

const BICYCLE: &str = include_str!("../../../../examples/models/bicycle.toml");
const PAIRS: &str = "constraints = ['x < y']\nvariables = { x = 'range(3)', y = [1, 2.0] }";

fn solve(model: &str, flags: &str) -> Ended {
    Folder::new().run_with_input(&format!("solve - {flags}"), model)
}

#[test]
fn the_default_is_the_first_or_the_best() {
    solve(PAIRS, "").prints("x=0 y=1\n");
    solve(BICYCLE, "")
        .prints("frame=\"road\" tyre=25 rings=3 cogs=9 rack=false  # objective: 27\n");
    solve(BICYCLE, "--first --format csv")
        .prints("frame,tyre,rings,cogs,rack\n\"road\",25,1,7,false\n");
    solve(PAIRS, "--best").is_refused("needs a model with `minimize`");
    solve(BICYCLE, "--best --count").is_refused("cannot be used with");
}

#[test]
fn values_keep_their_types() {
    solve(PAIRS, "--all --format json")
        .prints("[{\"x\":0,\"y\":1},{\"x\":0,\"y\":2.0},{\"x\":1,\"y\":2.0}]\n");
    solve(PAIRS, "--count").prints("3\n");
}

#[test]
fn text_in_a_table_stays_text() {
    let model = r#"variables."=a,b" = ["=1+1", " @x", "a\";\n", -1]"#;
    solve(model, "--all --format csv").prints("\"'=a,b\"\n\"'=1+1\"\n\"' @x\"\n\"a\"\";\n\"\n-1\n");
}

#[test]
fn a_seed_fixes_a_sample() {
    let sample = solve(BICYCLE, "--sample 2 --seed 1 --format csv").answer();
    assert_eq!(
        sample,
        "frame,tyre,rings,cogs,rack\n\"folding\",47,1,11,false\n\"road\",25,2,11,true\n"
    );
    let all = solve(PAIRS, "--sample 9 --seed 1");
    assert_eq!(sorted_lines(all.exits(0, "only 3")), ["x=0 y=1", "x=0 y=2.0", "x=1 y=2.0"]);
    solve(PAIRS, "--sample 1").exits(0, "--seed ");
    solve(PAIRS, "--seed 1").is_refused("--sample");
    solve(PAIRS, "--sample 1 --seed 1 --shard 1/2").is_refused("does not apply");
}

#[test]
fn shards_merge_to_the_best_in_any_format() {
    let folder = Folder::new();
    folder.write("model", BICYCLE);
    for shard in 1..=3 {
        let _may_have_none =
            folder.run(&format!("solve model --shard {shard}/3 --checkpoint {shard}"));
    }
    folder.run("merge 1 2 3 --format csv").prints(&solve(BICYCLE, "--format csv").answer());
}

#[test]
fn faults_and_obstacles_are_explained() {
    solve("```toml\nvariables.x = [1]\n```", "").is_refused("remove the ``` lines");
    solve("\nvariables.x\u{a0}= [1]", "").is_refused("no-break space");
    solve("\nconstraints = ['x = 1']\nvariables.x = [1]", "")
        .is_refused("standard input:2: expected");
    assert_eq!(solve("variables.x = []", "").exits(1, "`x` has no values"), "");
}

#[test]
fn different_values_are_different_fields() {
    let fields = |values: &str| {
        let table = solve(&format!("variables.x = {values}"), "--all --format csv").answer();
        table.lines().skip(1).map(|line| line.replace('"', "")).collect::<Vec<_>>()
    };
    assert_eq!(fields(r#"["-1", "-2.5", "-1+2", "-"]"#), ["-1", "-2.5", "'-1+2", "'-"]);
    assert_eq!(fields(r#"["-O2", "'-O2", "", "'", "1"]"#), ["'-O2", "''-O2", "", "''", "1"]);
    assert_eq!(
        fields(r#"[1, "1", 1.0, "1.0", true, "true"]"#),
        ["1", "'1", "1.0", "'1.0", "true", "'true"]
    );
    solve(r#"variables = { "-a" = [1], "'-a" = [2] }"#, "--format csv")
        .prints("\"'-a\",\"''-a\"\n1,2\n");
}

#[test]
fn a_list_may_be_written_in_a_string() {
    let model = r#"{"variables": {"x": "[-1, 2**3, 0.5, 'a', True]"}}"#;
    solve(model, "--all").prints("x=-1\nx=8\nx=0.5\nx=\"a\"\nx=true\n");
}

#[test]
fn constraints_among_the_variables_are_refused() {
    let variables = "[variables]\na = [1, 2]\nb = [1, 2]\nrules = ['a < b']";
    solve(variables, "--count").is_refused("input:4: the variable `rules` has a constraint");
    solve(&format!("constraints = 'rules != a'\n{variables}"), "--count").prints("4\n");
    solve("variables = { a = [1, 2], names = ['a', 'a-a', '1 < 2'] }", "--count").prints("6\n");
}
