//! What a user's own Rust problem is written as. `python/tests/test_main.py` runs whole programs.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt::{self, Debug};

use backtrail_cli::own::Datum;

fn json(value: impl Debug) -> String {
    let json = Datum::of_debug(&value).json();
    serde_json::from_str::<serde_json::Value>(&json).unwrap();
    json
}

#[derive(Debug)]
#[expect(dead_code, reason = "only `Debug` reads the fields")]
enum Move {
    Pass,
    Turn(i8),
    Put { at: (u8, u8), piece: Option<char> },
}

#[test]
fn derived_debug_forms_become_json() {
    assert_eq!(json((u128::MAX, -1.5e-9, f64::NAN)), format!(r#"[{},-1.5e-9,"NaN"]"#, u128::MAX));
    assert_eq!(json(((1,), (), [None, Some(true)])), "[[1],[],[null,true]]");
    assert_eq!(json(BTreeMap::from([((1, 2), BTreeSet::from([2, 10]))])), r#"{"[1,2]":[2,10]}"#);
    assert_eq!(
        json([Move::Pass, Move::Turn(-1), Move::Put { at: (0, 1), piece: Some('\'') }]),
        r#"["Pass",{"Turn":-1},{"Put":{"at":[0,1],"piece":"'"}}]"#
    );
}

#[test]
fn a_struct_or_a_variant_is_a_row_of_its_name_and_fields() {
    let csv = |value: Move| Datum::of_debug(&value).csv();
    assert_eq!(csv(Move::Pass), r#""Pass""#);
    assert_eq!(csv(Move::Turn(-1)), r#""Turn",-1"#);
    assert_eq!(csv(Move::Put { at: (0, 1), piece: Some('K') }), r#""Put","[0,1]","K""#);
}

#[test]
fn strings_come_back_whole() {
    for text in ["", " 1", "a, \"b\": [c}", "\\u{41}\n\r\t\0\u{1b}", "e\u{301}♚'"] {
        assert_eq!(json([text]), serde_json::json!([text]).to_string());
    }
}

#[test]
fn a_form_of_another_shape_is_one_string() {
    struct Written(&'static str);

    impl Debug for Written {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str(self.0)
        }
    }

    for text in ["", "007", "[1, 2", "Q.\n.Q", "(1) (2)", "\"a", "[a: 1]", "1, 2"] {
        assert_eq!(json(Written(text)), serde_json::json!(text).to_string());
    }
}

#[test]
fn equal_hash_tables_sort_to_the_same_data() {
    let sorted = || {
        let table: HashMap<_, _> = (0..50).map(|key| (key, "x")).collect();
        let mut datum = Datum::of_debug(&[Ok::<_, ()>(table)]);
        datum.sort();
        datum
    };
    assert_eq!(sorted(), sorted());
}
