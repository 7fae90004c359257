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
fn any_mix_of_objects_is_a_constraint_or_an_error() {
    let leaves =
        "0|1|-1|2**62|0.5|''|'a'|n|x|y|s|g|t|d|[]|()|range(3)|range(0)|t[0]|g['a']|v".split('|');
    let forms = "A[A]|A[A, A]|A[A:A]|A[::A]|A[:, A]|A.a|[A, A]|(A,)|{A, A}|{A: A}|(A + A)|(A * A)|(A - A)|\
        (A == A)|(A < A < A)|(A in A)|(A not in A)|(A or A)|(not A)|(A if A else A)|[A for v in A if A]|\
        [A for v, u in A]|{A for v in A}|sum(A)|sum(A, A)|min(A)|max(A, A)|max(A, default=A)|len(A)|any(A)|\
        count(A, A)|zip(A, A)|zip(*A)|enumerate(A)|sorted(A)|set(A)|dict(A)|int(A)|range(A)|A.items()|\
        A.get(A, A)|A.index(A)|all_different(A)|circuit(A)|no_overlap(A, A)|cumulative(A, A, A, A)";
    let (leaves, forms) = (Vec::from_iter(leaves), Vec::from_iter(forms.split('|')));
    let file = "[data]\nn = 2\nt = [[0, 1], [1]]\nd = { a = 1, b = [2] }\n[variables]\ny = [-1, 0, 1]\n\
        s = ['a', 'b']\nx = { over = ['range(2)'], values = [0, 1] }\n\
        g = { over = [['a', 'b'], 'range(1)'], values = [0, 1] }";
    let (mut random, builder) = (fastrand::Rng::with_seed(3), Builder::read(file).unwrap());
    let accepted = (0..super::scaled(30_000)).filter(|_| {
        let mut text = "A".to_owned();
        for _ in 0..random.usize(1..5) {
            let holes: Vec<_> = text.match_indices('A').map(|hole| hole.0).collect();
            let at = holes[random.usize(..holes.len())];
            text.replace_range(at..=at, forms[random.usize(..forms.len())]);
        }
        while text.contains('A') {
            text = text.replacen('A', leaves[random.usize(..leaves.len())], 1);
        }
        solves_or_is_refused(builder.clone().constraint(&text).and_then(|it| it.clone().build()))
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
