//! Arrays as tables, and schedules as timetables.

use crate::harness::{Ended, Folder};

const ROTA: &str = r#"
constraints = ["shift['Ana', 0] == 'night'"]
[variables]
shift = { over = ["['Ana', '李明华']", "range(2)"], values = ["off", "night"] }
"#;

const MIXED: &str = r#"
maximize = ["n", "-n"]
[data]
jobs = ["=a", "b\nc"]
[variables]
start = { over = ["jobs"], values = [10] }
n = [7]
cube = { over = ["range(2)", "['p']", "[5, 6]"], values = [true] }
room = { over = ["jobs"], values = ["@x"] }
"#;

const SHOP: &str = r#"
minimize = "max(start[j] + length[j] for j in length)"
[data]
length = { "a<b" = 2, c = 3 }
[variables]
start = { over = ["length"], values = "range(9)" }
[constraints]
saw = "no_overlap([start[j] for j in length], [length[j] for j in length])"
crew = "cumulative([start[j] for j in length], [length[j] for j in length], [1, 2], 3)"
"#;

fn solve(model: &str, flags: &str) -> Ended {
    Folder::new().run_with_input(&format!("solve - {flags}"), model)
}

#[test]
fn two_dimensions_are_a_table_with_its_keys() {
    let first = "shift   0      1\nAna     night  off\n李明华  off    off\n";
    solve(ROTA, "--first").prints(first);
    let both = solve(ROTA, "--limit 2").answer();
    assert!(both.starts_with(&format!("{first}\n----------\n\nshift")), "{both}");
    assert_eq!(solve(ROTA, "--all").answer().matches("----------").count(), 7);
    solve(ROTA, "--first --format csv")
        .prints("\"shift\",0,1\n\"Ana\",\"night\",\"off\"\n\"李明华\",\"off\",\"off\"\n");
    solve(ROTA, "--first --format jsonl")
        .prints("{\"shift\":{\"Ana\":[\"night\",\"off\"],\"李明华\":[\"off\",\"off\"]}}\n");
}

#[test]
fn arrays_over_one_set_share_a_table_and_text_stays_text() {
    solve(MIXED, "").prints(
        r#"jobs    start  room
=a         10  @x
"b\nc"     10  @x

cube     5     6
0     p  true  true
1     p  true  true

n=7  # objectives: 7, -7
"#,
    );
    solve(MIXED, "--format csv").prints(
        r#""jobs","start","room",
"'=a",10,"'@x",
"b
c",10,"'@x",

"cube",,5,6
0,"p",true,true
1,"p",true,true

"n",,,
7,,,
"#,
    );
}

#[test]
fn json_loses_no_key() {
    let model = "[variables]\nnone = { over = ['range(2)', '[]'], values = [0] }\n\
                 x = { over = [\"[1, '1']\"], values = [0] }";
    solve(model, "--format jsonl").prints("{\"none\":[{},{}],\"x\":{\"1\":0,\"'1'\":0}}\n");
}

#[test]
fn a_timetable_has_a_bar_for_each_task() {
    let svg = solve(SHOP, "--best --first --format svg").answer();
    let parts = [">saw<", "capacity 3", "a&lt;b: 0 to 2<", "c: 2 to 5, takes 2<", "ends at 5"];
    for part in parts {
        assert!(svg.contains(part), "{part} is not in {svg}");
    }
    solve(SHOP, "--all --format svg").is_refused("shows one solution");
    solve(ROTA, "--format svg").is_refused("`no_overlap` or a `cumulative`");
}

#[test]
fn an_array_can_be_traced() {
    let folder = Folder::new();
    let traced = folder.run_with_input("solve - --first --trace page.html", ROTA);
    traced.prints(&solve(ROTA, "--first").answer());
    assert!(folder.read("page.html").contains("</html>"));
}

#[test]
fn a_filter_that_divides_by_zero_fails_even_where_its_item_is_not_needed() {
    let folder = Folder::new();
    for constraint in [
        "len({2 for i in range(2) if 4 // x[i] > 1}) > 0",
        "len(set(2 for i in range(2) if 4 // x[i] > 1)) > 0",
        "any([1 for i in range(2) if 4 // x[i] > 1])",
        "1 in [1 for i in range(2) if 4 // x[i] > 1]",
    ] {
        let variables = "[variables]\nx = { over = ['range(2)'], values = [0, 1, 2] }";
        folder.write("model.toml", format!("constraints = '{constraint}'\n{variables}"));
        folder.run("solve model.toml --count").prints("4\n");
    }
}
