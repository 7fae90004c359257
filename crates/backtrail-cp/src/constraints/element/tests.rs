use std::ops::ControlFlow;

use backtrail::Watch;

use crate::testing::check;
use crate::{Model, Search};

#[test]
fn the_result_is_the_chosen_variable_by_values_and_by_bounds() {
    check(450, |case| {
        let index = case.int(-1, 4);
        case.ints(3, -2, 1);
        let (array, read) = case.arguments(0..=5);
        let entries = case.model.reachable(index, &array);
        let result = match case.random.u8(..3) {
            way if way == 0 || entries.is_empty() => case.model.element(index, &array),
            way => case.model.element_by_bounds(index, &entries, way == 1),
        };
        case.expect(result, move |values| read(values)[values[0] as usize]);
        Box::new(move |values| (0..array.len() as i64).contains(&values[0]))
    });
}

#[test]
fn the_result_is_the_chosen_constant_and_is_shared() {
    check(300, |case| {
        let index = case.int(-1, 6);
        let (len, reach) = (case.random.i64(0..=7), case.random.i64(0..=9));
        let array: Vec<_> = (0..len).map(|_| case.random.i64(-reach..=reach)).collect();
        let result = case.model.element_of(index, &array);
        assert_eq!(case.model.element_of(index, &array), result);
        case.model.equalities(result);
        case.expect(result, move |values| array[values[0] as usize]);
        Box::new(move |values| (0..len).contains(&values[0]))
    });
}

#[test]
fn a_long_array_is_searched_with_no_literal_for_each_position() {
    let array: Vec<i64> = (0..3000).map(|at| at * at % 101).collect();
    let mut model = Model::new();
    let index = model.int(0, 5000);
    let result = model.element_of(index, &array);
    model.restrict(result, &[5]);
    assert!(model.variable_count() < 200);
    let mut count = 0;
    let visit = |_: &_| {
        count += 1;
        ControlFlow::Continue(())
    };
    assert_eq!(Search::new(&model).for_each(&[index], &Watch::never(), visit), Ok(true));
    assert_eq!(count, array.iter().filter(|&&value| value == 5).count());
}
