use backtrail_problems::model::{Builder, Model, Solving, Value};

use crate::count;

fn builder() -> Builder {
    let mut builder = Builder::new();
    builder.range("width", -1, 9, 1).unwrap().variable("colour", ["red", "blue"]).unwrap();
    builder
}

#[test]
fn an_error_points_into_its_expression() {
    let error = builder().constraint("'é' <= colour and widht > 2").err().unwrap().to_string();
    let expected = "unknown variable `widht`; did you mean `width`?\n  \
                    'é' <= colour and widht > 2\n                    ^^^^^";
    assert_eq!(error, expected);
}

#[test]
fn bad_expressions_name_their_cause() {
    for (text, cause) in [
        ("width = 2", "write `==`"),
        ("width > 1 && width < 3", "write `and`"),
        ("colour == true", "did you mean `True`"),
        ("colour < 3", "cannot order the string \"red\" against 3, when colour = \"red\""),
        ("colour * width", "needs a number"),
        ("width / 2 & 1", "needs an integer"),
        ("1 << width", "negative number, when width = -1"),
        ("width ** 0.5 > 1", "complex"),
        ("9 ** 9 ** width > 0", "more than 1000 bits"),
        ("__import__('os')", "unknown function"),
        ("width.real", "has no column `real`"),
        ("width in (1)", "one item"),
        ("colour in 'red'", "expected a list"),
        ("min(width)", "several values"),
        ("2width", "needs a `*`"),
        ("colour == 'red", "not closed"),
        ("", "found the end"),
        (&"(".repeat(100_000), "nested more than 100"),
        (&"-".repeat(100_000), "nested more than 100"),
    ] {
        let error = builder().constraint(text).err().unwrap().to_string();
        assert!(error.contains(cause) && error.len() < 500, "{error}");
    }
}

#[test]
fn expressions_that_cannot_fail_are_accepted() {
    let mut builder = Builder::new();
    for number in 0..20 {
        builder.range(&format!("n{number}"), -1000, 1000, 1).unwrap();
        builder.variable(&format!("m{number}"), [Value::from("auto"), 1.into(), 2.into()]).unwrap();
    }
    let each = |form: fn(usize) -> String, by| (1..20).map(form).collect::<Vec<_>>().join(by);
    for text in [
        "((n0 - n1) * (n0 - n1) + n2 * n2) ** 0.5 < 10",
        "(n0 / (n1 * 0.5)) ** 2 + (n2 / (n3 * 0.5)) ** 2 < 4",
        &each(|n| format!("(0 if m{n} == 'auto' else m{n})"), " + "),
        &each(|n| format!("(m0 == 'auto' or m{n} == 'auto' or m0 <= m{n})"), " and "),
    ] {
        builder.constraint(text).unwrap();
    }
    assert!(Model::read("variables.minimizer = ['bfgs', 'cg']").is_ok());
}

#[test]
fn the_deepest_nesting_fits_a_thread() {
    let level = "width or width and 0 < width | 1 ^ 1 & 1 << 1 + 0 * (";
    let mut builder = builder();
    builder.constraint(&format!("{}width{}", level.repeat(100), ")".repeat(100))).unwrap();
    assert_eq!(count(&builder.build().unwrap()), 18);
}

#[test]
fn bad_files_name_their_line_and_cause() {
    for (text, line, cause) in [
        ("constraint = []\nvariables.x = [1]", 1, "did you mean `constraints`"),
        ("[variables]\nx = [1, 2]\nconstraints = ['x > 1']", 3, "above the line"),
        ("[variables]\nx = [1, 2]\nMinimise = 'x'", 3, "above the line"),
        ("[variables]\n\nx = [1, 2, 1]", 3, "variable `x`: the value 1 is repeated"),
        ("[variables]\nx = [nan]", 2, "not a finite number"),
        ("[variables]\nx = [[1]]", 2, "is a list"),
        ("[variables]\nx = 'red'", 2, "expected a list"),
        ("[variables]\nx = 'range(-2**62, 2**62)'", 2, "it has more than"),
        ("[variables]\nx = 'range(1, 2, 0)'", 2, "step"),
        ("[variables]\nx = 'range(0.5)'", 2, "an integer"),
        ("[variables]\nin = [1]", 2, "choose another"),
        ("[variables]\rx = [1", 2, "not valid TOML"),
        ("", 1, "no `variables`"),
        ("minimize = 'x'\nmaximize = 'x'\nvariables.x = [1]", 2, "not both"),
        ("minimize = 'x'\nvariables.x = [1, 'a']", 1, "must be a number"),
        ("{\"variables\": {\n\"x\": [1],\n\"x\": [2]}}", 3, "it is repeated"),
        ("{\"variables\": {\n\"x\": [null]}}", 2, "is null"),
        (
            "{\"variables\": {\"x\": [1]},\n\"constraints\": [\"x\",\n\"y\"]}",
            3,
            "unknown variable `y`",
        ),
        ("{\"variables\":\n{,}}", 2, "not valid JSON"),
    ] {
        let error = Model::read(text).unwrap_err();
        assert!(
            error.line() == Some(line) && error.to_string().contains(cause),
            "{text}: {error:?}"
        );
    }
}

#[test]
fn files_as_users_save_them_read_alike() {
    let toml = "constraints = ['x > 1']\n\n[variables]\nx = [1, 18446744073709551617, 2.5]\n";
    let json = r#" {"Variables": {"x": [1, 18446744073709551617, 25e-1]}, "constraints": "x > 1"}"#;
    let identity = |text: &str| Model::read(text).unwrap().identity();
    for text in
        [&toml.replace('\n', "\r\n"), &toml.replace('\n', "\r"), &format!("\u{feff}{toml}"), json]
    {
        assert_eq!(identity(text), identity(toml));
    }
    assert_ne!(identity(&toml.replace("617", "616")), identity(toml));
}

#[test]
fn a_model_too_large_for_memory_is_refused() {
    let mut builder = Builder::new();
    for number in 0..300 {
        builder.range(&format!("v{number}"), 0, 10_000_000, 1).unwrap();
    }
    let planned = Solving::plan(&builder.build().unwrap(), &backtrail::Watch::never());
    assert!(planned.unwrap().err().unwrap().to_string().contains("256 MiB"));
}
