//! Tables as spreadsheets and programs save them.

use backtrail_problems::model::DataTable;

/// Such as `name most / "Ana" 3`, where `_` is a missing cell, or else the error.
fn read(text: &str) -> String {
    let table = match DataTable::read("t", text) {
        Ok((table, _)) => table,
        Err(error) => return error.to_string(),
    };
    let mut lines = vec![table.columns().join(" ")];
    for row in table.rows() {
        let cells = row.cells.iter().map(|it| it.as_ref().map_or("_".into(), ToString::to_string));
        lines.push(cells.collect::<Vec<_>>().join(" "));
    }
    lines.join(" / ")
}

#[track_caller]
fn all_give(texts: &[&str], expected: &str) {
    for text in texts {
        assert_eq!(read(text), expected, "{text:?}");
    }
}

#[track_caller]
fn is_refused(text: &str, cause: &str) {
    assert!(read(text).starts_with(cause), "{text:?} gave {}", read(text));
}

#[test]
fn every_way_of_saving_gives_the_same_table() {
    let texts = [
        "name,cost\nAna Silva,1.5\nBo,2\n",
        "\u{feff}name,cost\r\nAna Silva,1.5\r\nBo,2",
        "name,cost\rAna Silva,1.5\rBo,2\r",
        "name;cost\nAna Silva;1,5\nBo;2\n",
        "sep=;\nname;cost\nAna Silva;1,5\nBo;2\n",
        "name\tcost\nAna Silva\t1.5\nBo\t2\n",
        "\n,\nname,cost\n\nAna Silva,1.5\n , \nBo,2\n,\n",
        "Staff\nname,cost\nAna Silva,1.5\nBo,2\n",
        "Staff, week 2;\n;\nname;cost\nAna Silva;1,5\nBo;2\n",
        "# saved on Monday, by Bo, at 9\nname,cost\nAna Silva,1.5\nBo,2\n",
        " name , \"cost\" \n \"Ana Silva\", 1.5\nBo\u{a0},2 \n",
        ",name,cost,,\n,Ana Silva,1.5,,\n,Bo,2,,\n",
        "name,cost\nAna Silva,1.5\nname,cost\nBo,2\n",
        "| name | cost |\n|---|--:|\n| Ana Silva | 1.5 |\n| Bo | 2 |\n",
        r#"[{"name": "Ana Silva", "cost": 1.5}, {"cost": 2, "name": "Bo"}]"#,
        r#"{"name": ["Ana Silva", "Bo"], "cost": [1.5, 2]}"#,
        "name,cost\nAna\u{a0}Silva,1.5\nBo,2",
        r#"{"name": {"7": "Ana Silva", "3": "Bo"}, "cost": {"3": 2, "7": 1.5}}"#,
    ];
    all_give(&texts, r#"name cost / "Ana Silva" 1.5 / "Bo" 2"#);
}

#[test]
fn one_column_is_never_split() {
    let names = r#"name / "Ana Silva" / "Lee, Bo" / "Cy""#;
    all_give(&["name\nAna Silva\nLee, Bo\nCy", "name;\nAna Silva;\nLee, Bo;\nCy;"], names);
    all_give(&["cost\n1,5\n2,25", "cost\n1.5\n2.25"], "cost / 1.5 / 2.25");
}

#[test]
fn a_heading_needs_no_rows() {
    all_give(&["name,day", "Wishes\nname;day\r\n;\r\n", r#"{"name": [], "day": []}"#], "name day");
    all_give(&["[]"], "");
    is_refused("\n,,\n", "t: the file is empty");
}

#[test]
fn no_row_is_taken_for_a_remark() {
    let table = r##"name note / "#1" "a" / "to be hired" _ / "--" "--""##;
    all_give(&["name,note\n#1,a\nto be hired,\n--,--"], table);
    is_refused("name,most\nAna,3\n# Bo is away\n", "t:3: the row has 1 cells, expected 2");
}

#[test]
fn a_column_is_numbers_or_booleans_only_if_every_cell_is() {
    all_give(&["a,b\nTRUE,3.0\nfalse,\n,−4"], "a b / true 3 / false _ / _ -4");
    all_give(&["id,name\n007,NaN\n12,Inf"], r#"id name / "007" "NaN" / "12" "Inf""#);
    all_give(&["a,b\n3,\"1,2\"\nn/a,\"3,4\""], r#"a b / "3" "1,2" / "n/a" "3,4""#);
    all_give(&[r#"[{"a": null, "b": true}, {"a": "1"}]"#], r#"a b / _ true / "1" _"#);
}

#[test]
fn a_mark_that_could_part_thousands_is_not_guessed() {
    is_refused(
        "a;b\nx;1.250",
        r#"t:2: "1.250" could be thousands or a decimal; write 1250 or 1,2500"#,
    );
    is_refused("a\tb\nx\t1,250", r#"t:2: "1,250" could be thousands"#);
    all_give(&["a\n\"1,250.5\"", "a;\n1.250,5;", "a;\n1\u{a0}250,5;"], "a / 1250.5");
    all_give(&["a;b\n0.5;1.250", "a;b\n0,5;1,250", "a,b\n0.5,1.250"], "a b / 0.5 1.25");
}

#[test]
fn a_first_column_with_no_name_holds_labels() {
    all_give(&[",A,B\nA,0,5\nB,5,0"], r#"label A B / "A" 0 5 / "B" 5 0"#);
    all_give(&[",name\n0,Ana\n1,Bo"], r#"label name / 0 "Ana" / 1 "Bo""#);
    is_refused("0,5\n5,0", "t:1: the first row starts with a number");
}

#[test]
fn a_damaged_table_is_refused_with_its_line() {
    is_refused("a,b\n1,2\n3\n4,5", "t:3: the row has 1 cells, expected 2");
    is_refused("a,b\n1,2\nLee, Bo,3\n4,5", "t:3: the row has 3 cells, expected 2");
    is_refused("a,b\nx,y\nLee, Bo,z\nv,w", "t:3: the row has 3 cells, expected 2");
    is_refused("a,b,\n1,2,\n3,4,x", r#"t:3: "x" is in a column that has no name on line 1"#);
    is_refused("a,b\n1,\"x\n2,y\n", "t:2: a quote in this row is not closed");
    is_refused("a,b,a\n1,2,3", r#"t:1: "a" is repeated"#);
    is_refused("a\n1\na\n2", "t:3: this row repeats the heading");
    is_refused("{\"a\": [1, 2],\n\"b\": [1]}", "t:2: `b` has 1 cells, expected 2");
    is_refused(r#"[{"a": 1, "a": 2}]"#, "t:1: a row has `a` twice");
    is_refused(r#"[{"a": [1]}]"#, "t:1: a cell of `a` must be");
}
