use backtrail::Search;

use crate::model::{Builder, Model, Solving};

const PIECES: &str = "x y s x y s 0 1 2 1e400 .5 0x 0b11 1_0 007 99999999999999999999 'a' \"\" ' \\ # \n \t \
    ( ) ( ) [ ] { } , . : + - * / // % ** << >> & | ^ ~ < <= == != = ! && and or not in if else for \
    abs( min( max( sum([ all_different( True é \u{200b} \u{1f600} \0";

fn solves_or_is_refused(model: Result<Model, impl ToString>) -> bool {
    match model {
        Ok(model) => Search::new(Solving::new(&model)).max_nodes(999).count().stats().nodes < 1000,
        Err(error) => {
            assert!(error.to_string().lines().count() <= 3);
            false
        }
    }
}

#[test]
fn any_text_is_an_expression_or_an_error() {
    let (mut random, pieces) = (fastrand::Rng::with_seed(1), PIECES.split(' ').collect::<Vec<_>>());
    let mut builder = Builder::new();
    builder
        .range("x", -2, 3, 1)
        .unwrap()
        .variable("y", [0.0, 1.5])
        .unwrap()
        .variable("s", ["", "a"])
        .unwrap();
    let accepted = (0..super::scaled(100_000)).filter(|_| {
        let gap = ["", " "][random.usize(..2)];
        let words: Vec<_> =
            (0..random.usize(..8)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        solves_or_is_refused(
            builder.clone().constraint(&words.join(gap)).and_then(|done| done.clone().build()),
        )
    });
    assert!(accepted.count() > 1000);
}

#[test]
fn a_damaged_file_is_a_model_or_an_error() {
    let files = [
        "constraints = ['1 < x * y <= 9 or s in [\"a\"]', \"all_different(x, -y)\"]\nmaximize = 'x // y'\n\
         [variables]\nx = 'range(-3, 9, 2)'\ny = [0, 1.5, true]\ns = ['a', 'é']",
        r#"{"variables": {"x": "range(9)", "y": [1e2, -1, "é"]}, "constraints": ["x ** 2 != y"]}"#,
    ];
    let mut random = fastrand::Rng::with_seed(2);
    let accepted = (0..super::scaled(20_000)).filter(|case| {
        let mut text: Vec<char> = files[case % 2].chars().collect();
        for _ in 0..random.usize(1..4) {
            let [at, from] = [(); 2].map(|()| random.usize(..text.len()));
            let replacement = vec![text[from]; random.usize(..3)];
            text.splice(at..=at, replacement);
        }
        solves_or_is_refused(Model::read(&String::from_iter(text)))
    });
    assert!(accepted.count() > 100);
}
