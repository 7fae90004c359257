//! FlatZinc files, and MiniZinc itself where it is installed.

use std::process::Command;

use crate::harness::{Folder, Running, sorted_lines};

const PAIRS: &str = "var 1..3: x :: output_var; var 1..3: y :: output_var;
    constraint int_lt(x, y); solve satisfy;";

/// Forty different values, whose greatest is to be small. Only the proof is hard.
fn pigeons() -> String {
    let mut text = "var 1..99: top :: output_var;\n".to_owned();
    for one in 0..40 {
        text += &format!("var 1..99: p{one}; constraint int_le(p{one}, top);\n");
        for other in 0..one {
            text += &format!("constraint int_lin_ne([1, -1, 1], [p{one}, p{other}, top], 200);");
            text += &format!("constraint int_ne(p{one}, p{other});\n");
        }
    }
    text + "solve minimize top;"
}

fn folder_with(text: &str) -> Folder {
    let folder = Folder::new();
    folder.write("model.fzn", text);
    folder
}

#[test]
fn standard_flags_and_backtrails_own_choose_how_many_solutions() {
    let folder = folder_with(PAIRS);
    for (flags, solutions, is_complete) in [
        ("", 1, false),
        ("-f -p 2 -r -7 -t 0 -i", 1, false),
        ("--any", 1, false),
        ("-a", 3, true),
        ("--all -j 2 --timeout 1h", 3, true),
        ("-n 2", 2, false),
        ("--limit 2", 2, false),
        ("-a -n 5", 3, true),
    ] {
        let output = folder.run(&format!("solve {flags} model.fzn")).answer();
        assert_eq!(output.matches("----------\n").count(), solutions, "{flags}");
        assert_eq!(output.ends_with("==========\n"), is_complete, "{flags}");
    }
    folder.run("solve model.fzn --count").prints("3\n");
    folder.run("solve model.fzn --count --limit 2").prints("2\n");
}

#[test]
fn no_solution_is_a_success_as_minizinc_requires() {
    let folder =
        folder_with("\u{feff}var 1..3: x;\r\nconstraint int_lt(x, x);\r\nsolve satisfy;\r\n");
    folder.run("solve model.fzn").prints("=====UNSATISFIABLE=====\n");
}

#[test]
fn what_does_not_apply_is_refused_by_name() {
    let folder = folder_with(PAIRS);
    for flag in ["--first", "--sample 2", "--estimate", "--format csv", "--checkpoint saved"] {
        let name = flag.split(' ').next().unwrap();
        folder
            .run(&format!("solve model.fzn {flag}"))
            .is_refused(&format!("{name} does not apply"));
    }
    folder.run("solve model.toml -a").is_refused("only for a FlatZinc file");
    folder.run("solve model.mzn").is_refused("minizinc --solver backtrail model.mzn");
    folder.write("model.fzn", "var 1..3: x;\nvar float: y;\nsolve satisfy;");
    folder.run("solve model.fzn").is_refused("model.fzn:2: `y` is a float variable");
}

#[test]
fn a_time_limit_claims_no_proof() {
    let output = folder_with(&pigeons()).run("solve model.fzn -t 1").answer();
    assert!(output == "=====UNKNOWN=====\n" || output.ends_with(";\n----------\n"), "{output}");
}

#[cfg(unix)]
#[test]
fn a_signal_gives_the_best_so_far() {
    use std::io::{BufRead, BufReader};

    for signal in ["-INT", "-TERM"] {
        let folder = folder_with(&pigeons());
        let mut running = folder.start("solve model.fzn -v -p 1");
        let mut lines =
            BufReader::new(running.child.stdout.take().unwrap()).lines().map(Result::unwrap);
        lines.find(|line| !line.starts_with("% best none")).unwrap();
        Command::new("kill").args([signal, &running.child.id().to_string()]).status().unwrap();
        let answer: Vec<_> = lines.filter(|line| !line.starts_with('%')).collect();
        assert!(answer[0].starts_with("top = ") && answer[1..] == ["----------"], "{answer:?}");
        running.finish().exits(0, "");
    }
}

#[test]
fn install_writes_a_configuration_that_runs_this_program() {
    let folder = Folder::new();
    folder.run("minizinc install solvers").exits(0, "");
    let configuration: serde_json::Value =
        serde_json::from_str(&folder.read("solvers/backtrail.msc")).unwrap();
    let program = configuration["executable"][0].as_str().unwrap();
    assert!(same_file::is_same_file(program, env!("CARGO_BIN_EXE_backtrail")).unwrap());
    assert_eq!(configuration["executable"][1], "solve");
    let library = folder.path("solvers").join(configuration["mznlib"].as_str().unwrap());
    assert!(library.join("fzn_circuit.mzn").exists());
}

/// The library must not change a model's solutions, so each is also compiled without it.
#[cfg(unix)]
#[test]
fn minizinc_finds_the_solver_and_the_same_solutions_with_its_library() {
    if Command::new("minizinc").arg("--version").output().is_err() {
        return eprintln!("skipped, since MiniZinc is not installed");
    }
    let folder = Folder::new();
    let home = folder.path("a home");
    Running::start(folder.command("minizinc install").env("HOME", &home)).finish().exits(0, "");
    let solutions = |flags: &[&str]| {
        let mut minizinc = Command::new("minizinc");
        minizinc.args(["--solver", "backtrail", "-a"]).args(flags).arg(folder.path("model.mzn"));
        let output = minizinc.env("HOME", &home).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    for constraint in [
        "all_different(x) /\\ inverse(x, y)",
        "circuit(x) /\\ y[1] = max(x) - min(x) /\\ y[2] = x[y[3]]",
        "table(z, [| 1, 2, 3 | 3, 3, 1 |]) /\\ regular(y, 2, 3, [| 0, 2, 1 | 2, 1, 2 |], 1, {2})",
        "cumulative(z, y, [2, 1, 2], 3) /\\ (x[2] + x[3] = y[1] \\/ x[3] < y[2])",
        "subcircuit(x) /\\ diffn(z, y, [1, 2, 0], [2, 1, 1])",
        "disjunctive(z, [i - 1 | i in y])",
        "disjunctive_strict(z, [i - 1 | i in y])",
        "x[2] = array2d(2..4, 1..3, [1, 2, 3, 3, 3, 1, 2, 2, 4])[y[1], y[2]]",
    ] {
        let variables = "array[2..4] of var 1..4: x; array[1..3] of var 1..4: y;
            array[1..3] of var int: z = [i | i in x];";
        let rest = "constraint sum(y) >= 8; output [show(x), show(y)];";
        let model = format!("include \"globals.mzn\"; {variables} constraint {constraint}; {rest}");
        folder.write("model.mzn", model);
        let with_library = solutions(&[]);
        assert!(with_library.ends_with("----------\n==========\n"), "{constraint}");
        assert_eq!(sorted_lines(&with_library), sorted_lines(&solutions(&["-G", "std"])));
    }
    folder.write("model.mzn", "var set of 1..5: s; constraint card(s) = 2;");
    assert_eq!(solutions(&[]).matches("----------").count(), 10);
}
