use backtrail_problems::Square;
use backtrail_problems::queens::Board;

use crate::{empty, with_queens};

#[test]
fn an_absurd_size_is_refused_with_the_limit() {
    assert!(Board::new(Board::MAX_SIZE).is_ok());
    assert!(Board::new(usize::MAX).unwrap_err().to_string().ends_with("the largest is 10000000"));
}

#[test]
fn a_square_off_the_board_is_refused() {
    assert!(empty(8).fix(Square::new(8, 0)).is_err());
    assert!(empty(8).ban(Square::new(0, usize::MAX)).is_err());
}

#[test]
fn a_square_cannot_be_both_fixed_and_banned() {
    assert_eq!(
        with_queens(8, &["b4"]).ban(Square::new(4, 1)).unwrap_err().to_string(),
        "b4 (4,1) has a fixed queen and is also banned: drop one of the two"
    );
}

#[test]
fn queens_that_attack_each_other_are_named() {
    for (rival, name) in
        [("b8", "b8 (0,1)"), ("a4", "a4 (4,0)"), ("a5", "a5 (3,0)"), ("d6", "d6 (2,3)")]
    {
        assert_eq!(
            with_queens(8, &["b4", "g3", rival]).clash().unwrap(),
            format!("the fixed queens on {name} and b4 (4,1) attack each other")
        );
    }
}

#[test]
fn a_queen_fixed_twice_does_not_attack_itself() {
    assert_eq!(with_queens(8, &["b4", "4,1", "d5"]).clash(), None);
}
