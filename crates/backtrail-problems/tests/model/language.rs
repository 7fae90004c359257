//! Data, arrays and loops: what Python has no answer for, the messages, and the limits.

use backtrail_problems::model::{Builder, Data, DataTable, Model, Row, Value};

use crate::count;

fn table(most: [Option<Value>; 3]) -> DataTable {
    let row =
        |((name, most), line): ((&str, _), _)| Row { line, cells: vec![Some(name.into()), most] };
    let rows = ["Ana", "Ben", "Cy"].into_iter().zip(most).zip(2..).map(row).collect();
    DataTable::new("people.csv", vec!["name".into(), "Most Days".into()], rows)
}

fn rota_of(people: DataTable) -> Builder {
    let mut builder = Builder::new();
    builder.data("people", people).unwrap().data_from("days", "range(2)").unwrap();
    builder
        .array("shift", &["people.name".into(), "days".into()], "['off', 'night']".into())
        .unwrap();
    builder.range("k", 0, 3, 1).unwrap();
    builder
}

fn rota() -> Builder {
    rota_of(table([1, 2, 0].map(|most| Some(most.into()))))
}

fn solutions(mut builder: Builder, constraint: &str) -> String {
    builder.constraint(constraint).unwrap_or_else(|error| panic!("{error}"));
    count(&builder.build().unwrap()).to_string()
}

fn refusal(mut builder: Builder, constraint: &str) -> String {
    builder.constraint(constraint).err().unwrap_or_else(|| panic!("{constraint}")).to_string()
}

#[test]
fn arrays_and_tables_are_indexed_by_keys_slices_and_variables() {
    for (constraint, expected) in [
        ("count(shift, 'night') == 1", 6 * 3),
        ("count(shift[:, -1], 'night') == 3 and 'night' not in shift['Ben'][:1]", 4 * 3),
        ("count(shift[p.name], 'night') <= p.most_days for p in people", 3 * 4 * 3),
        ("shift[name, 0] == 'off' for name, most in people if most", 16 * 3),
        ("people[k]['Most Days'] == 2", 64),
        ("shift[people[k].name, k] == 'off'", 32 * 2),
        ("('Ben', k) in people", 64),
        ("shift['Ana'] < shift['Ben'] < shift['Cy']", 4 * 3),
        ("shift['Ana', :].index('night') == k", 3 * 16),
        ("no_overlap([0 for d in days if k > d], [1 for d in days if k > d])", 64 * 2),
    ] {
        assert_eq!(solutions(rota(), constraint), expected.to_string(), "{constraint}");
    }
}

#[test]
fn a_circuit_follows_the_keys_of_its_array() {
    for places in ["range(4)", "range(1, 5)", "['a', 'b', 'c', 'd']"] {
        let mut builder = Builder::new();
        builder.array("next", &[places.into()], places.into()).unwrap();
        assert_eq!(solutions(builder, "circuit(next)"), "6");
    }
}

#[test]
fn mistakes_name_their_cause_and_the_loop_values() {
    for (constraint, cause) in [
        ("shift['Ana', 0] == 'nigth'", "no variable can be 'nigth'; did you mean 'night'?"),
        ("shift['Ana', k] != 'nigth'", "did you mean 'night'?"),
        ("shift['Ana', 0] in ('off', 'Night')", "did you mean 'night'?"),
        ("(k, shift['Ana', 0]) in [(1, 'of')]", "did you mean 'off'?"),
        ("shift['Ana', 0] == night", "a string needs quotes"),
        (
            "shift['Ana', d + 1] == 'off' for d in days",
            "out of range, which ends at 1 (where d = 1)",
        ),
        ("shift['Anna', 0] == 'off'", "did you mean 'Ana'?"),
        ("{'night': 2}[shift['Ana', 0]] > k", "the index 'off' is out of range"),
        ("p.nmae for p in people", "unknown column `nmae`; did you mean `name`?"),
        ("k > 0 or (k > d for d in days)", "use `all`, `any` or `sum`"),
        ("shift['Ana'] == 'off'", "cannot compare an array"),
        ("max(d for d in days if k > d) > 0", "add `default=…`"),
        ("k > d for d in 1..9", "write `range(start, stop)`"),
        ("k > d for d in range(k)", "expected a constant integer"),
        ("no_overlap([k, 1], [1])", "2 starts, but 1 lengths"),
        ("k.__class__()", "unknown method"),
    ] {
        let error = refusal(rota(), constraint);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn strings_from_data_or_from_a_join_are_not_taken_for_misspellings() {
    for constraint in [
        "shift[p.name, 0] != p.name for p in people",
        "k >= 0 for p in people if p.name == 'Dee'",
        "shift['Ana', 0] + shift['Ana', 1] != 'neither'",
        "people[k].name != 'Dee'",
    ] {
        assert_eq!(solutions(rota(), constraint), "192");
    }
}

#[test]
fn a_bad_cell_is_named_wherever_it_is_used() {
    let stray = || rota_of(table(["1", "n/a", "0"].map(|most| Some(most.into()))));
    let missing = || rota_of(table([Some(1.into()), None, Some(0.into())]));
    for constraint in [
        "k <= p.most_days for p in people",
        "k != p.most_days for p in people",
        "k + sum(people.most_days) > 0",
        "k in people.most_days",
        "people[k].most_days > 0",
        "k > 0 for p in people if p.most_days < people[0].most_days",
    ] {
        for builder in [stray(), missing()] {
            let error = refusal(builder, constraint);
            assert!(error.starts_with("people.csv, row 3, column `Most Days`: "), "{error}");
        }
    }
    assert_eq!(solutions(missing(), "k <= p.get('most_days', 9) for p in people[:2]"), "128");
}

fn tasks() -> Builder {
    let text = "ID,Length (km),Cost ($),Cost (%),After,Due,-1,C++\n\
                T1,4,1,2,,0,1,1\nT2,5,1,2,1,,1,1\n";
    let mut builder = Builder::new();
    builder.data("tasks", DataTable::read("tasks.csv", text).unwrap().0).unwrap();
    builder.array("start", &["tasks.id".into()], "range(10)".into()).unwrap();
    builder
}

#[test]
fn a_heading_is_found_without_its_punctuation_unless_that_could_mislead() {
    assert_eq!(solutions(tasks(), "start[t.id] < t.length_km for t in tasks"), "20");
    for cell in ["tasks[0].cost", "tasks[0][1]", "tasks[0]['C']"] {
        assert!(refusal(tasks(), cell).contains("unknown column"), "{cell}");
    }
}

#[test]
fn the_advice_on_rows_and_empty_cells_works() {
    for (constraint, advice) in [
        ("tasks['T2'].due", "make a dict: `{r['ID']: r for r in …}`"),
        ("start[t] > 0 for t in tasks", "use one cell of this row"),
        ("t.due != '' for t in tasks", "`.get('Due', '') != ''`"),
    ] {
        let error = refusal(tasks(), constraint);
        assert!(error.contains(advice), "{error}");
    }
    let due = "start[t.id] <= t.due for t in tasks if t.get('due', '') != ''";
    assert_eq!(solutions(tasks(), due), "10");
    let after = "start[t.id] > start['T' + p] for t in tasks \
                 for p in str(t.get('after', '')).split(',') if p";
    assert_eq!(solutions(tasks(), after), "45");
}

#[test]
fn constants_round_as_in_python() {
    for fact in [
        "[round(x) for x in [0.5, 1.5, 2.5, -2.5, 2.6, 7]] == [0, 2, 2, -2, 3, 7]",
        "[ceil(1.2), ceil(-1.2), floor(1.8), floor(-1.2)] == [2, -1, 1, -2]",
        "[str(ceil(2.0)), str(True), str('a')] == ['2', 'True', 'a']",
    ] {
        assert_eq!(solutions(tasks(), fact), "100", "{fact}");
    }
    assert!(refusal(tasks(), "ceil(start['T1'] / 2) > 1").contains("`-(-a // b)` up"));
    assert!(refusal(tasks(), "math.ceil(1.5) > 1").contains("no `math.`"));
    assert!(refusal(tasks(), "round('1') > 1").contains("number"));
}

#[test]
fn bad_sections_name_their_line_and_cause() {
    for (text, cause) in [
        ("[variables]\nx = '1..9'", "write `range(1, 10)`"),
        ("[variables]\nx = { over = ['1-9'], values = [0] }", "write `range(1, 10)`"),
        ("[variables]\nx = { over = [[1, 1]], values = [0] }", "the key 1 is repeated"),
        ("[variables]\nx = { over = [], value = [0] }", "did you mean `values`"),
        ("[constraints]\nminimize = 'x'\n[variables]\nx = [1]", "move it out"),
        ("[data]\nconstraints = ['x > 1']\n[variables]\nx = [1]", "move it out"),
        ("[data]\nboss = 'Ana'\n[variables]\nx = [1]", "inner quotes"),
        ("[tables]\nt = 't.csv'\n[variables]\nx = [1]", "is not read"),
        ("data.x = 1\nvariables.x = [1]", "has that name already"),
    ] {
        let error = Model::read(text).unwrap_err();
        assert!(error.line() == Some(2) && error.to_string().contains(cause), "{text}: {error:?}");
    }
}

#[test]
fn a_variable_may_be_called_as_a_function_or_a_section_is() {
    let model = "constraints = ['count + len + range + data + for == 1', 'count([len, for]) < len([1])']\n\
        [variables]\ncount = [0, 1]\nlen = [0, 1]\nrange = 'range(2)'\ndata = [0, 1]\nfor = [0, 1]";
    assert_eq!(count(&Model::read(model).unwrap()), 3);
}

#[test]
fn an_instance_has_its_loop_values_and_a_refused_constraint_leaves_none() {
    let mut builder = rota();
    assert!(builder.constraint("shift['Ana', d] == 'off' for d in range(3)").is_err());
    builder.named_constraint("low", "d == 0 or k < d for d in range(3) for s in 'a'").unwrap();
    let model = builder.build().unwrap();
    let instances: Vec<_> = model.instances().map(|instance| instance.to_string()).collect();
    assert_eq!(instances, ["low (d = 1, s = 'a')", "low (d = 2, s = 'a')"]);
    assert_eq!(count(&model), 64);
}

#[test]
fn the_identity_covers_the_data() {
    let identity = |most: i32, limit: Data| {
        let mut builder = rota_of(table([1, 2, most].map(|most| Some(most.into()))));
        builder.data("limit", limit).unwrap();
        builder.build().unwrap().identity()
    };
    assert_eq!(identity(0, 1.into()), identity(0, 1.into()));
    assert_ne!(identity(0, 1.into()), identity(1, 1.into()));
    assert_ne!(identity(0, 1.into()), identity(0, "1".into()));
}

#[test]
fn what_would_expand_past_a_limit_is_refused() {
    for constraint in [
        "k != i for i in range(10**12)",
        "k != i for i in range(10**6) for j in range(10**6) if False",
        "k in [0] * 10**12",
        "k < len([[0] * 10**6] * 10**6)",
        "k < len(sorted(range(10**12)))",
    ] {
        assert!(refusal(rota(), constraint).contains("which is the limit"), "{constraint}");
    }
    let huge =
        rota().array("x", &["range(10**5)".into(), "range(10**5)".into()], "[0]".into()).err();
    assert!(huge.unwrap().to_string().contains("more than 2000000 variables"));
    for (first, step) in [("[0]", "[A, A]"), ("'a'", "A + A"), ("[0]", "[A]")] {
        let mut builder = Builder::new();
        builder.data_from("a0", first).unwrap();
        let next = |n| {
            builder.data_from(&format!("a{}", n + 1), &step.replace('A', &format!("a{n}"))).err()
        };
        assert!((0..200).find_map(next).unwrap().to_string().contains("which is the limit"));
    }
}

#[test]
fn a_cell_is_found_by_its_name() {
    let text =
        "constraints = ['x[1] == 7']\n[variables]\nx = { over = ['range(2)'], values = [3, 7] }\n";
    let first = Model::read(text).unwrap().verified([0, 1].into()).unwrap();
    assert_eq!([first.get("x[1]"), first.get("x[2]")], [Some(7.into()), None]);
    let twice = Model::read(&format!("{text}'x[0]' = [1]")).unwrap_err();
    assert!(twice.to_string().contains("repeated"), "{twice}");
}
