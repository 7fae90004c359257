//! Requests as a page sends them. `python/tests/test_playground.py` runs them in a browser.

use serde_json::{Value, json};

const TRIANGLE_WITH_TAIL: &str = "a b\nb c\nc a\nc d\n";

fn ask(problem: &str, input: Value, ask: &str) -> Value {
    send(&json!({ "problem": problem, "input": input, "ask": ask }))
}

fn send(request: &Value) -> Value {
    serde_json::from_str(&crate::run(&request.to_string(), |_| {})).unwrap()
}

fn text(text: &str) -> Value {
    json!({ "text": text })
}

#[test]
fn every_problem_is_counted_answered_and_traced() {
    let graph = |question: &str| {
        let text = TRIANGLE_WITH_TAIL;
        json!({ "text": text, "question": question, "from": "a", "to": "d", "colours": 3 })
    };
    for (problem, input, count) in [
        ("queens", json!({ "size": 6 }), "4"),
        ("knight", json!({ "size": " 3x4 " }), "16"),
        ("permutations", text("a b c"), "6"),
        ("permutations", text("New York\r\nLima\r\n"), "2"),
        ("sudoku", text("................"), "288"),
        ("maze", text("#####\n#S..#\n#...#\n#..E#\n#####"), "12"),
        ("cover", text("a b\na\nb\na b\n"), "2"),
        ("pack", text("board\n###\n###\npiece domino 3\n##\n"), "3"),
        (
            "model",
            text("constraints = ['x < y']\n[variables]\nx = 'range(3)'\ny = 'range(3)'"),
            "3",
        ),
        ("graph", graph("colour"), "12"),
        ("graph", graph("cliques"), "2"),
        ("graph", graph("paths"), "2"),
        ("graph", graph("cycles"), "1"),
    ] {
        let [counted, answered, traced] =
            ["count", "answer", "trace"].map(|what| ask(problem, input.clone(), what));
        assert_eq!(counted["count"], count, "{input}: {counted}");
        assert!(answered["text"].as_str().is_some_and(|text| !text.is_empty()), "{answered}");
        assert!(traced["page"].as_str().is_some_and(|page| page.contains("<html")), "{traced}");
    }
}

#[test]
fn an_answer_has_the_text_of_the_command_and_a_picture() {
    let reply = ask("queens", json!({ "size": "4" }), "answer");
    assert_eq!(reply["text"], ".Q..\n...Q\nQ...\n..Q.\n");
    assert!(reply["svg"].as_str().unwrap().contains("<svg"));
}

#[test]
fn a_listing_says_when_it_is_cut() {
    for (items, note) in [("a b c d e", ""), ("a b c d e f", "these are the first 120")] {
        let reply = ask("permutations", text(items), "answer");
        assert_eq!(reply["text"].as_str().unwrap().lines().count(), 120);
        assert_eq!(reply["note"], note);
    }
}

#[test]
fn notes_give_the_reason_for_no_solution_and_the_warnings_of_a_reader() {
    let clash = ask("sudoku", text("11.............."), "answer");
    assert_eq!(clash["note"], "no solution: 1 is given twice in a row, at 0,0 and 0,1");
    let looped = ask("graph", json!({ "text": "a b\nb b", "question": "cliques" }), "count");
    assert_eq!(looped["note"], "warning: the self-loop at \"b\" is ignored");
}

#[test]
fn bad_input_gets_a_message_with_its_place() {
    for (reply, start) in [
        (ask("queens", json!({ "size": -1 }), "count"), "the size: it cannot be negative"),
        (ask("cover", text("a b\na\nz\n"), "answer"), "line 3"),
        (ask("sudoku", text(""), "trace"), "the text holds no puzzle"),
        (ask("chess", text(""), "answer"), "this is not a request"),
    ] {
        assert!(reply["error"].as_str().is_some_and(|error| error.starts_with(start)), "{reply}");
    }
}

#[test]
fn a_trace_counts_the_nodes_of_the_pruned_search_or_the_plain_one() {
    for (plain, nodes) in [(false, "17"), (true, "341")] {
        let input = json!({ "size": 4 });
        let reply =
            send(&json!({ "problem": "queens", "input": input, "ask": "trace", "plain": plain }));
        assert_eq!(reply["nodes"], nodes);
        assert_eq!([&reply["isWhole"], &reply["isPlain"]], [true, plain]);
    }
}

#[test]
fn a_plain_model_tries_all_27_assignments_to_reach_the_last() {
    let model = "constraints = ['x + y + z == 6']\n[variables]\nx = 'range(3)'\ny = 'range(3)'\nz = 'range(3)'";
    let request =
        json!({ "problem": "model", "input": text(model), "ask": "trace", "plain": true });
    let traced = send(&request);
    assert_eq!((&traced["nodes"], &traced["isPlain"]), (&json!("40"), &json!(true)));
}
