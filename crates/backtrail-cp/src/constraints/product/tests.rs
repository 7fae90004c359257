use std::ops::ControlFlow;

use backtrail::Watch;

use crate::testing::check;
use crate::{Error, MAX_VALUE, Model, Search};

#[test]
fn products_of_every_sign_and_size_are_right_and_shared() {
    check(400, |case| {
        for _ in 0..2 {
            let (low, width) = (case.random.i64(-14..=3), case.random.i64(0..=18));
            if case.random.u8(..5) == 0 {
                case.int(0, 1)
            } else {
                case.int(low, low + width)
            };
        }
        let (vars, read) = case.arguments(2..=2);
        let result = case.model.product(vars[0], vars[1]);
        let count = case.model.variable_count();
        case.model.product(vars[1], vars[0]);
        assert!(case.model.variable_count() == count || case.model.size(result) == 1);
        case.expect(result, move |values| read(values).iter().product());
        Box::new(|_| true)
    });
}

#[test]
fn a_wide_square_is_right() {
    check(20, |case| {
        let low = case.random.i64(-200..=20);
        let var = case.int(low, low + 220);
        let result = case.model.product(var, var);
        case.expect(result, |values| values[0] * values[0]);
        Box::new(|_| true)
    });
}

#[test]
fn a_product_past_the_limit_is_refused() {
    for is_square in [false, true] {
        let mut model = Model::new();
        let (x, y) = (model.int(-MAX_VALUE, MAX_VALUE), model.int(0, MAX_VALUE));
        model.product(x, if is_square { x } else { y });
        assert_eq!(model.error(), Some(&Error::ValueTooLarge));
    }
}

#[test]
fn a_required_product_may_have_factors_of_any_size() {
    // 36 has 9 positive divisors, and 6 is one.
    for (second, value, expected) in
        [(0, 36, 2), (0, -36, 0), (1, -36, 2), (2, 36, 18), (2, -36, 18)]
    {
        let mut model = Model::new();
        let [x, other] = [(); 2].map(|()| model.int(-MAX_VALUE, MAX_VALUE));
        let (y, result) = ([x, -x, other][second], model.constant(value));
        model.require_product(x, y, result);
        let mut count = 0;
        let visit = |_: &_| {
            count += 1;
            ControlFlow::Continue(())
        };
        assert_eq!(Search::new(&model).for_each(&[x, y], &Watch::never(), visit), Ok(true));
        assert_eq!(count, expected);
    }
}
