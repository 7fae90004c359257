//! `sum`, against values printed by Python 3.14.

use backtrail_problems::model::Model;

use crate::count;

fn model(constraint: &str) -> Model {
    Model::read(&format!("variables.x = [1, 2]\nconstraints = '{constraint}'")).unwrap()
}

#[test]
fn sum_makes_up_for_rounding_as_python_does() {
    for (terms, total) in [
        ("0.1 * x, 0.2, 0.3", "0.6"),
        ("1e16, x, 1, -1e16", "2.0"),
        ("0.1 * x, 10**16, -10**16", "0.1"),
        ("x, 1e16, -1e16", "0.0"),
        ("2**63, -2**63, 0.1 * x, 0.2, 0.3", "0.6000000000000001"),
    ] {
        assert_eq!(count(&model(&format!("x == 1 and sum([{terms}]) == {total}"))), 1, "{terms}");
    }
}

#[test]
fn only_a_sum_that_may_round_otherwise_has_a_new_identity() {
    // As the release that added from left to right computed them.
    for (terms, identity, is_kept) in [
        ("x, 2, 3", "da3993464edc1d1deb4cf2f50792b1f55a4194223610e6a62c718d092684aae6", true),
        ("x, 0.1, 0.2", "3a0e3754669445bcc0b119ed885c6dfa824f69ad647c2a47a654733ed037dcf1", true),
        (
            "0.5 * x, 0.25, 3",
            "4bd3dc0a4141ece874f6340095de667fd6f727d0ad1d1974bade0be026fa5804",
            true,
        ),
        ("0.1, x, 0.2", "d8125d53657c1efe8fd83d7760166cfd93fb184290c52c0b6129d15b56417b68", false),
    ] {
        assert_eq!(
            model(&format!("sum([{terms}]) > 1")).identity() == identity,
            is_kept,
            "{terms}"
        );
    }
}
