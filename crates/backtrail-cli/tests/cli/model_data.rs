//! A model's tables and constants, from files and flags.

use crate::harness::Folder;

const TOTAL: &str = "[data]\nextra = 0\n[tables]\npeople = 'people.csv'\n\
                     [variables]\nx = '[sum(p.most_days for p in people) + extra]'";
const PEOPLE: &str = "name,most_days\nAna,3\nBo,4\n";

/// The model is in a folder of its own, below the one that the command runs in.
fn folder() -> Folder {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("rota")).unwrap();
    folder.write("rota/model.toml", TOTAL);
    folder.write("rota/people.csv", PEOPLE);
    folder.write("other.json", r#"[{"most_days": 1}]"#);
    folder
}

#[test]
fn a_table_is_beside_its_model_unless_a_flag_names_another() {
    let folder = folder();
    folder.run("solve rota/model.toml").prints("x=7\n");
    folder.run("solve rota/model.toml --data people=other.json --set extra=2*5").prints("x=11\n");
    folder.run_with_input("solve rota/model.toml --data people=-", PEOPLE).prints("x=7\n");
    folder.run("solve rota/model.toml --data peple=other.json").is_refused("did you mean `people`");
    folder.run("solve rota/model.toml --set exta=1").is_refused("did you mean `extra`");
    folder.run("solve rota/model.toml --set people=other.json").is_refused("with --data");
    folder.run("solve rota/model.toml --set extra").is_refused("a name, `=` and a value");
}

#[test]
fn files_from_excel_are_read_or_explained() {
    let folder = folder();
    let text = "\u{feff}Name\tMost Days\r\nAna\t3\r\n".encode_utf16();
    folder.write("rota/people.csv", text.flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    folder.run("solve rota/model.toml").prints("x=3\n");
    folder.write("rota/people.csv", b"PK\x03\x04\x14\0");
    folder.run("solve rota/model.toml").is_refused("save the sheet as CSV");
    folder.write("rota/people.csv", b"name,most_days\nJos\xe9,3");
    folder.run("solve rota/model.toml").is_refused("people.csv:2: this is not UTF-8");
}

#[test]
fn a_cell_that_is_text_is_not_taken_for_a_number_or_a_truth() {
    let folder = Folder::new();
    let solve = |table: &str, values: &str, constraint: &str| {
        folder.write("t.csv", table);
        let rest = format!("tables.t = 't.csv'\nvariables.x = '{values}'");
        folder.write("model", format!("constraints = '{constraint}'\n{rest}"));
        folder.run("solve model")
    };
    let count = "x == sum(1 for row in t if row.a)";
    solve("a\nTRUE\nFALSE", "range(9)", count).prints("x=1\n");
    solve("a\nyes\nno", "range(9)", count).is_refused("row 3, column `a`: \"no\" is text");
    solve("a\nTRUE\nFALSE\nn/a", "range(9)", count).is_refused("would count as true");
    solve("a\n3\n2\nn/a", "t.a", "x != 3").is_refused("row 4, column `a`");
    solve("a\n5\n1 200", "range(9)", "x == t[0].a").is_refused("\"1 200\" is not a number");
    solve("Staff\na\nAna", "t.a", "True").is_refused("if row 2 is the heading");
}

#[test]
fn a_model_reads_nothing_outside_its_folder() {
    let folder = folder();
    let solve = |path: &str| {
        folder.write("rota/model.toml", TOTAL.replace("people.csv", path));
        folder.run("solve rota/model.toml")
    };
    for path in ["../other.json", "../missing.json", folder.path("other.json").to_str().unwrap()] {
        solve(path).is_refused("not a path within the model's folder");
    }
    solve(".").is_refused("not a plain file");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("..", folder.path("rota/up")).unwrap();
        solve("up/other.json").is_refused("leaves the model's folder");
    }
    let piped = TOTAL.replace("people.csv", "other.json");
    folder.run_with_input("solve -", &piped).is_refused("--data people=FILE");
    folder.run_with_input("solve - --data people=other.json", &piped).prints("x=1\n");
}

#[test]
fn no_output_replaces_a_table() {
    let folder = folder();
    for flag in ["--output", "--trace", "--checkpoint", "--report"] {
        folder.run(&format!("solve rota/model.toml {flag} rota/people.csv")).exits(2, "people.csv");
        assert_eq!(folder.read("rota/people.csv"), PEOPLE);
    }
}

#[test]
fn a_setting_is_read_as_the_kind_of_value_that_it_replaces() {
    let folder = Folder::new();
    let data =
        "[data]\nn = 2\nboss = \"'Bo'\"\nopen = true\ndays = ['Mon']\nsizes = [1]\nneed.day = 1\n";
    let with = |setting: &str, values: &str| {
        folder.write("model", format!("{data}[variables]\nx = '{values}'"));
        folder.run(&format!("solve model --all --set {setting}"))
    };
    with("boss=Ana", "[boss]").prints("x=\"Ana\"\n");
    with("boss='Ana'", "[boss]").prints("x=\"Ana\"\n");
    with("boss=2026-10-12", "[boss]").prints("x=\"2026-10-12\"\n");
    with("open=FALSE", "[open]").prints("x=false\n");
    for days in ["Sat,Sun", "[Sat,Sun]", "['Sat','Sun']"] {
        with(&format!("days={days}"), "days").prints("x=\"Sat\"\nx=\"Sun\"\n");
    }
    for sizes in ["2,3", "[2,3]", "range(n,4)"] {
        with(&format!("sizes={sizes}"), "sizes").prints("x=2\nx=3\n");
    }
    with("need={day=3}", "[need.day]").prints("x=3\n");
    with("n=1.5", "[n]").prints("x=1.5\n");
    with("n=1,5", "[n]").is_refused("decimal point");
    with("n=many", "[n]").is_refused("`many`");
}

const WISHES: &str = "minimize = 'sum(shift[w.name] != w.shift for w in wishes)'\n\
                      [tables]\npeople = 'people.csv'\nwishes = 'wishes.csv'\n\
                      [variables]\nshift = { over = ['people.name'], values = ['day', 'night'] }";

#[test]
fn a_name_equals_itself_in_either_encoding_of_its_accent() {
    let folder = Folder::new();
    let (one, two) = ("Jos\u{e9}", "Jose\u{301}");
    for (person, wisher, written) in [(one, two, one), (two, one, two), (two, two, one)] {
        let rule = format!("constraints = \"any(p.name == '{written}' for p in people)\"");
        folder.write("model.toml", format!("{rule}\n{WISHES}"));
        folder.write("people.csv", format!("name\n{person}"));
        folder.write("wishes.csv", format!("name,shift\n{wisher},night"));
        folder.write("wishes.json", r#"[{"name": "Jose\u0301", "shift": "night"}]"#);
        for flag in ["", " --data wishes=wishes.json"] {
            let run = folder.run(&format!("solve model.toml --format jsonl{flag}"));
            assert_eq!(run.stdout, "{\"shift\":{\"Jos\u{e9}\":\"night\"}}\n");
        }
    }
}

#[test]
fn a_cell_that_no_variable_can_be_gets_a_warning_with_the_nearest_value() {
    let folder = Folder::new();
    folder.write("people.csv", "name\nAna\nBo");
    folder.write("wishes.csv", "name,shift\nAna,day\nAna,nigth\nBo,Night\nBo,nigth");
    for test in
        ["shift[w.name] != w.shift", "shift[w.name] in wishes.shift", "count(shift, w.shift)"]
    {
        folder.write("model.toml", WISHES.replace("shift[w.name] != w.shift", test));
        let stderr = folder.run("solve model.toml").stderr;
        for (row, text) in [(3, "nigth"), (4, "Night")] {
            let why = format!("no variable can be '{text}'; did you mean 'night'?");
            let warning = format!("warning: wishes.csv, row {row}, column `shift`: {why}");
            assert!(stderr.contains(&warning), "{test}: {stderr}");
        }
        assert_eq!(stderr.matches("warning").count(), 2, "{test}: {stderr}");
    }
}

#[test]
fn a_setting_may_replace_one_part_of_a_constant() {
    let folder = Folder::new();
    let data = "[data]\nneed = { day = 3, night = 2 }\ntotal = 'sum(need.values())'\n\
                rooms = [{ name = 'Hall' }, { name = 'Lab' }]\nby = '{d: d for d in range(3)}'\n";
    let with = |setting: &str, values: &str| {
        folder.write("model", format!("{data}[variables]\nx = '{values}'"));
        folder.run(&format!("solve model --all --set {setting}"))
    };
    for part in ["need.day", "need[day]", "need['day']"] {
        with(&format!("{part}=1"), "[need.day, total]").prints("x=1\nx=3\n");
    }
    with("need.day=10 --set need.night=20", "[total]").prints("x=30\n");
    with("need.day=10 --set need={day=1,night=5}", "[total]").prints("x=15\n");
    with("rooms[-1].name=Gym", "rooms.name").prints("x=\"Hall\"\nx=\"Gym\"\n");
    with("by[1]=total+2", "by.values()").prints("x=0\nx=7\nx=2\n");
    with("need.dya=1", "[total]").is_refused("did you mean `day`?");
    with("rooms[2].name=Gym", "[total]").is_refused("no position in a list of 2");
    with("total.day=1", "[total]").is_refused("only a dict or a list");
    with("need[day=1", "[total]").is_refused("expected `.key` or `[key]`");
}

#[test]
fn a_workbook_is_not_overwritten_with_text() {
    let folder = Folder::new();
    folder.write("model", "[variables]\nx = [1]");
    for name in ["plan.xlsx", "plan.XLS", "plan.ods"] {
        folder.write(name, "sheets");
        folder.run(&format!("solve model -o {name}")).is_refused("`.csv`");
        assert_eq!(folder.read(name), "sheets");
    }
}
