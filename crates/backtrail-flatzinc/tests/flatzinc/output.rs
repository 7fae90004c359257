//! What is read, and how the answer is written.

use backtrail::Watch;
use backtrail_flatzinc::{Instance, Options};

use crate::{solve, solve_all, try_solve};

#[test]
fn variables_and_arrays_are_written_as_minizinc_reads_them() {
    let output = solve(
        "var -3..-3: x :: output_var;
         var bool: b :: output_var = true;
         array [1..4] of var int: grid :: output_array([0..1, 1..2]) = [x, 2, 3, x];
         array [1..2] of var bool: flags :: output_array([1..2]) = [false, b];
         array [1..0] of var int: none :: output_array([1..0]) = [];
         solve satisfy;",
    );
    let expected = "x = -3;\nb = true;\ngrid = array2d(0..1, 1..2, [-3, 2, 3, -3]);\n\
        flags = array1d(1..2, [false, true]);\nnone = array1d(1..0, []);\n----------\n";
    assert_eq!(output, expected);
}

#[test]
fn every_form_of_the_grammar_is_read() {
    let output = solve_all(
        r#"% A comment; with a semicolon
        predicate own(array [int] of var int: x, set of int: s);
        float: unused = -1.5e3;
        set of int: odd = {0x1F, 0o7, 3};
        array [1..2] of set of int: sets = [1..2, {}];
        var 0 .. 40 : true_value :: output_var :: path("a \"; b") :: nested(f(1), [g([]), 2.0]) ;
        var 5..50: alias = true_value; % Its domain counts too.
        constraint set_in (
            true_value, odd
        ) :: defines_var(alias) :: domain;
        array [1..1] of var 0..30: within = [alias];
        solve :: restart_luby(10) :: int_search([alias], impact, outdomain_random, credit(1, bbs(2)))
            satisfy;"#,
    );
    assert_eq!(output, "true_value = 7;\n----------\n==========\n");
}

#[test]
fn solutions_that_differ_only_in_hidden_variables_are_one() {
    let output = solve_all("var 1..2: x :: output_var; var 1..9: hidden; solve satisfy;");
    assert_eq!(output.matches("----------").count(), 2);
}

#[test]
fn annotations_and_warm_starts_lead_to_the_first_solution() {
    let first = |annotation| {
        solve(&format!(
            "var 1..9: x :: output_var; var bool: b :: output_var; var bool: not_b;
             constraint bool_not(not_b, b); solve :: {annotation} satisfy;"
        ))
    };
    let search = "seq_search([int_search([x], input_order, indomain_max, complete),
        bool_search([b], input_order, indomain_min, complete)])";
    assert_eq!(first(search), "x = 9;\nb = false;\n----------\n");
    let start = "warm_start_array([warm_start([x], [4]), warm_start([b], [false])])";
    assert_eq!(first(start), "x = 4;\nb = false;\n----------\n");
}

#[test]
fn comparisons_with_constants_and_their_aliases_make_no_variables() {
    let text = "var 1..9: x; var bool: small; var bool: large; var bool: b; var 0..1: i;
        constraint bool_not(small, large); constraint int_le_reif(x, 4, small);
        constraint bool2int(b, i); constraint bool_clause([large], [b]); solve maximize x;";
    let output = try_solve(text, &Options { statistics: true, ..Options::default() }).unwrap();
    for statistic in ["variables=2", "objective=9", "objectiveBound=9", "nSolutions=1"] {
        assert!(output.contains(&format!("\n%%%mzn-stat: {statistic}\n")), "{output}");
    }
    assert!(output.ends_with("%%%mzn-stat-end\n"));
}

#[test]
fn a_stopped_search_says_unknown() {
    let instance = Instance::read("var 1..2: x; constraint int_lt(x, x); solve satisfy;").unwrap();
    let mut output = Vec::new();
    instance.solve(&Options::default(), &Watch::new(&|| true), &mut output).unwrap();
    assert_eq!(output, b"=====UNKNOWN=====\n");
}
