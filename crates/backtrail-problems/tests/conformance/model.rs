use backtrail::Search;
use backtrail_problems::Format;
use backtrail_problems::model::{Model, Optimizing, Solving, Writer};

use crate::harness::{SCHEDULES, conforms, in_shards, in_stages, prints_alike, scratch, search};

const SEATING: &str = include_str!("../../../../examples/models/round-table.toml");
const BICYCLE: &str = include_str!("../../../../examples/models/bicycle.toml");
const PARTS: &str = r#"
    constraints = ["a + 2 * b - c == 70", "d * e % 5 == f", "g > 0.5"]
    minimize = "a - 3 * e"
    variables = { g = [0, 1, 2], a = "range(70)", d = [2, 3], b = [0, 2], e = [1, 3], c = [0, 1], f = [1, 2, 3] }
"#;

#[test]
fn models_conform() {
    let (constant, impossible) = ("variables.x = [1]", "variables.x = []");
    for (text, count) in
        [(SEATING, 16), (BICYCLE, 168), (PARTS, 12), (constant, 1), (impossible, 0)]
    {
        let model = Model::read(text).unwrap();
        assert_eq!(conforms(&Solving::new(&model)), count, "{text}");
        prints_alike(&Solving::new(&model), &Writer::new(&model, Format::Text));
    }
}

#[test]
fn the_best_is_the_same_however_it_is_searched() {
    for (text, objective) in [(BICYCLE, 27), (PARTS, 57)] {
        let problem = Optimizing::new(&Model::read(text).unwrap()).unwrap();
        backtrail::check_objective(problem.clone()).unwrap();
        let best = Search::new(problem.clone()).best().answer().unwrap();
        assert_eq!(best.as_ref().unwrap().objective(), Some(objective.into()));
        for schedule in SCHEDULES {
            assert_eq!(search(&problem, schedule).best().answer().unwrap(), best);
        }
        assert_eq!(
            in_stages(&problem, &scratch().path().join("best"), |search| search.best()),
            best
        );
        let merged = in_shards(&problem, 3, |search| search.best()).unwrap();
        assert_eq!(merged.solution(problem).unwrap(), best);
    }
}
