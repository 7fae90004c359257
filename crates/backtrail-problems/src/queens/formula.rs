//! A solution of an empty board by formula: two staircases of knight's moves.

/// The odd columns and then the even ones. Where the size leaves 2 or 3 over a multiple of six,
/// the two flights would share diagonals, and moving a few queens shifts them apart.
pub(super) fn by_formula(size: usize) -> Option<Vec<usize>> {
    if matches!(size, 2 | 3) {
        return None;
    }
    let mut columns: Vec<usize> = (1..size).step_by(2).chain((0..size).step_by(2)).collect();
    let (odd, even) = columns.split_at_mut(size / 2);
    match size % 6 {
        2 => {
            even.swap(0, 1);
            even[2..].rotate_left(1);
        }
        3 => {
            odd.rotate_left(1);
            even.rotate_left(2);
        }
        _ => {}
    }
    Some(columns)
}
