//! Bad or unsupported input is named, with its line.

use backtrail_flatzinc::{Error, Options};

use crate::try_solve;

#[test]
fn each_bad_item_is_named_with_its_line() {
    let nested = format!("constraint int_le(x, {});", "[".repeat(100_000));
    for (item, cause) in [
        ("var float: f;", "`f` is a float variable"),
        ("var 0.0..1.0: f;", "`f` is a float variable"),
        ("var set of 1..3: s;", "`s` is a set variable"),
        (
            "constraint knapsack(x, x);",
            "`knapsack`: Backtrail has no such predicate of 2 arguments",
        ),
        ("constraint int_le(x);", "`int_le`: Backtrail has no such predicate of 1 argument"),
        ("constraint int_le(x, 1.5);", "found a float"),
        ("constraint int_le(x, y);", "`y` is not declared"),
        ("constraint bool_not(x, true);", "expected a Boolean"),
        ("constraint int_lin_le([1], [x, x], 0);", "differ in length"),
        ("constraint int_lin_le([x], [x], 0);", "array of constants"),
        ("constraint int_lin_le([9000000000000000000], [x], 0);", "the solver's limit"),
        ("constraint backtrail_table([], [1]);", "a value for each variable"),
        ("constraint backtrail_regular([x], 1, [2], 1, {1});", "no state 2"),
        ("constraint int_le(x, 99999999999999999999);", "is not valid FlatZinc"),
        ("constraint int_le(x, 2)", "starts `constraint int_le(x, 2)` is not valid"),
        ("var 1..3: x;", "`x` is declared twice"),
        ("solve minimise x;", "expected `satisfy`"),
        (&nested, "is not valid FlatZinc"),
    ] {
        let text = format!("% Title\nvar 1..3:\n x;\n\n{item}\nsolve satisfy;");
        let Err(Error::Item { line, message }) = try_solve(&text, &Options::default()) else {
            panic!("{item} was not refused");
        };
        assert!(line == 5 && message.contains(cause), "{item}: {line}: {message}");
    }
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let text = "var 1..3: x :: output_var; constraint int_le(x, 2); solve satisfy;";
    for length in 0..text.len() {
        assert!(try_solve(&text[..length], &Options::default()).is_err(), "{length}");
    }
}
