//! Variables without bounds never lead to a false proof.

use crate::{solve, solve_all};

const UNKNOWN: &str = "=====UNKNOWN=====\n";

#[test]
fn definitions_give_bounds_in_any_order() {
    let output = solve(
        "var int: z :: output_var; var int: y; var 1..1000: x;
         constraint int_times(y, x, z); constraint int_lin_eq([5000, -1], [x, y], 0);
         solve maximize z;",
    );
    assert_eq!(output, "z = 5000000000;\n----------\n==========\n");
}

#[test]
fn an_optimum_is_proven_if_better_solutions_would_be_within_the_range() {
    let output = solve(
        "var int: end :: output_var; var int: a; var int: b;
         constraint int_le(0, a); constraint int_le(0, b); constraint int_ne(a, b);
         constraint int_lt(a, end); constraint int_lt(b, end); solve minimize end;",
    );
    assert_eq!(output, "end = 2;\n----------\n==========\n");
}

#[test]
fn the_edge_of_the_range_is_not_called_optimal() {
    assert_eq!(
        solve("var int: x :: output_var; solve maximize x;"),
        "x = 2147483647;\n----------\n"
    );
    assert!(!solve("var 0..9000000000000: x; solve maximize x;").contains("====="));
}

#[test]
fn solutions_beyond_the_range_are_not_denied() {
    let far = "var int: x; constraint int_le_reif(x, 5000000000, false); solve satisfy;";
    assert_eq!((solve(far), solve_all(far)), (UNKNOWN.into(), UNKNOWN.into()));
    let beyond_the_solver =
        "var int: x; constraint int_lin_le([-1], [x], -900000000000); solve satisfy;";
    assert_eq!(solve(beyond_the_solver), UNKNOWN);
}

#[test]
fn bounds_that_cross_prove_that_there_is_no_solution() {
    let text = "var int: x; var int: free; constraint int_lt(x, 0); constraint int_lt(0, x);";
    assert_eq!(solve(&format!("{text} solve satisfy;")), "=====UNSATISFIABLE=====\n");
}

#[test]
fn factors_may_be_wide_if_their_product_is_not() {
    let output = solve_all(
        "var 2..1000000000: x :: output_var; var 2..1000000000: y;
         constraint int_times(x, y, 49); solve satisfy;",
    );
    assert_eq!(output, "x = 7;\n----------\n==========\n");
}
