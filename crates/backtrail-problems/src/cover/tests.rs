//! Both forms, on every instruction set, against brute force and against each other.

use std::collections::HashMap;

use backtrail::{Count, Problem, Search, Watch};
use fastrand::Rng;

use super::dense::Dense;
use super::sweep::{self, Allowance};
use super::{Builder, Covering, Instance};
use crate::Simd;

/// Bounds for each primary item, and options of items and colours. Colour 0 is none.
struct Random {
    bounds: Vec<(u64, u64)>,
    secondary: usize,
    options: Vec<Vec<(usize, u8)>>,
}

impl Random {
    fn new(rng: &mut Rng, primary: usize, options: usize, length: usize) -> Self {
        let (counted, secondary) = (rng.u8(..3), rng.usize(..5) * rng.usize(..2));
        let mut bound = |_| {
            let (lower, more) = (rng.u64(..3), rng.u64(..2));
            if rng.u8(..3) < counted { (lower, (lower + more).max(1)) } else { (1, 1) }
        };
        let bounds = (0..primary).map(&mut bound).collect();
        let mut option = |_| {
            let mut items: Vec<_> = (0..primary + secondary).collect();
            rng.shuffle(&mut items);
            items.truncate(rng.usize(length.div_ceil(2)..=length));
            items.iter().map(|&item| (item, if item < primary { 0 } else { rng.u8(..3) })).collect()
        };
        Self { bounds, secondary, options: (0..options).map(&mut option).collect() }
    }

    fn instance(&self) -> Instance {
        let mut builder = Builder::new();
        for (item, &(lower, upper)) in self.bounds.iter().enumerate() {
            builder.primary_between(&item.to_string(), lower..=upper).unwrap();
        }
        for item in (self.bounds.len()..).take(self.secondary) {
            builder.secondary(&item.to_string()).unwrap();
        }
        for option in &self.options {
            let plain = option.iter().filter(|entry| entry.1 == 0).map(|entry| entry.0.to_string());
            let coloured = option.iter().filter(|entry| entry.1 > 0);
            let coloured = coloured.map(|(item, colour)| (item.to_string(), colour.to_string()));
            builder.coloured_option(plain, coloured).unwrap();
        }
        builder.build()
    }

    fn is_solution(&self, chosen: &[usize]) -> bool {
        let mut uses: HashMap<usize, Vec<u8>> = HashMap::new();
        for &(item, colour) in chosen.iter().flat_map(|&option| &self.options[option]) {
            uses.entry(item).or_default().push(colour);
        }
        let is_primary = |item: usize| item < self.bounds.len();
        let agree = |colours: &[u8]| colours.windows(2).all(|two| two[0] == two[1] && two[0] > 0);
        chosen.iter().all(|&option| self.options[option].iter().any(|entry| is_primary(entry.0)))
            && uses.iter().all(|(&item, colours)| is_primary(item) || agree(colours))
            && self.bounds.iter().enumerate().all(|(item, &(lower, upper))| {
                (lower..=upper).contains(&(uses.get(&item).map_or(0, Vec::len) as u64))
            })
    }
}

/// The sparse form alone; then one that turns dense on the way down; then each dense one.
fn forms(instance: &Instance, options: usize) -> Vec<Covering> {
    let dense = |simd| Dense::new(&instance.matrix, simd);
    let mixed = [0, options / 2].map(|most| dense(Simd::default()).up_to(most));
    let all = mixed.into_iter().chain(Simd::available().map(dense));
    all.map(|dense| Covering::with(instance, dense)).collect()
}

/// Notes each node's number of choices, and each solution, for up to 3,000 nodes.
fn walk_some(form: &mut Covering, shape: &mut Vec<u32>, found: &mut Vec<Vec<usize>>) -> Option<()> {
    shape.push(form.choices().end);
    found.extend(form.is_solution().then(|| form.solution()));
    for choice in form.choices() {
        (shape.len() < 3000).then_some(())?;
        form.make(choice);
        walk_some(form, shape, found)?;
        form.undo(choice);
    }
    Some(())
}

#[test]
fn every_form_agrees_with_brute_force() {
    let (mut rng, mut solutions) = (Rng::with_seed(1), 0);
    for _ in 0..1500 {
        let (primary, options) = (rng.usize(1..6), rng.usize(..11));
        let random = Random::new(&mut rng, primary, options, 3);
        let subset = |bits: u32| (0..options).filter(|option| bits >> option & 1 == 1).collect();
        let mut expected: Vec<Vec<usize>> = (0..1 << options).map(subset).collect();
        expected.retain(|chosen| random.is_solution(chosen));
        expected.sort();
        solutions += expected.len();
        for form in forms(&random.instance(), options) {
            assert_eq!(Search::new(form.clone()).count().answer().unwrap(), expected.len() as u64);
            let mut found: Vec<_> = Search::new(form).solutions().collect();
            found.sort();
            assert_eq!(found, expected);
        }
    }
    assert!(solutions > 4000, "only {solutions} solutions were compared");
}

#[test]
fn every_form_walks_the_same_tree() {
    let (mut rng, mut solutions, mut counts) = (Rng::with_seed(2), 0, 0);
    for _ in 0..150 {
        let (primary, options, length) = (rng.usize(4..24), rng.usize(20..400), rng.usize(3..9));
        let random = Random::new(&mut rng, primary, options, length);
        let walk = |form: &Covering| {
            let (mut shape, mut found) = (Vec::new(), Vec::new());
            let is_complete = walk_some(&mut form.clone(), &mut shape, &mut found).is_some();
            (shape, is_complete, found)
        };
        let forms = forms(&random.instance(), options);
        let expected @ (_, is_complete, found) = &walk(&forms[0]);
        assert!(found.iter().all(|chosen| random.is_solution(chosen)));
        (solutions, counts) = (solutions + found.len(), counts + usize::from(*is_complete));
        for form in forms {
            assert_eq!(walk(&form), *expected);
            if !found.is_empty() || *is_complete {
                let (search, mut visited) = (Search::new(form.clone()), Vec::new());
                search
                    .limit(found.len() as u64)
                    .visit(|state| visited.push(state.solution()))
                    .answer()
                    .unwrap();
                assert_eq!(visited, *found);
            }
            if *is_complete {
                assert_eq!(Search::new(form).count().answer().unwrap(), found.len() as u64);
            }
        }
    }
    assert!(solutions > 5000 && counts > 20, "only {solutions} solutions and {counts} counts");
}

#[test]
fn small_subtrees_are_counted_in_tables_of_each_width() {
    let (mut rng, mut solutions) = (Rng::with_seed(5), 0);
    for options in (1..=8).flat_map(|words| [64 * words - 20, 64 * words]) {
        let random = Random { bounds: vec![(1, 1); 11], ..Random::new(&mut rng, 11, options, 10) };
        let mut forms = forms(&random.instance(), options);
        let expected = Search::new(forms[0].clone()).solutions().count() as u64;
        for dense in &mut forms[2..] {
            assert_eq!(dense.count_subtree(&Watch::never()), Some(Count::from(expected)));
        }
        solutions += expected;
    }
    assert!(solutions > 100, "only {solutions} solutions were compared");
}

fn swept(instance: &Instance) -> Option<Count> {
    let watch = Watch::never();
    sweep::count(&instance.matrix, 1 << 26, &mut Allowance::new(f64::INFINITY, &watch)?)
}

#[test]
fn the_sweep_agrees_with_the_search() {
    let (mut rng, mut solved) = (Rng::with_seed(3), 0);
    for _ in 0..2000 {
        let (primary, options, length) = (rng.usize(1..10), rng.usize(..26), rng.usize(2..5));
        let instance = Random::new(&mut rng, primary, options, length).instance();
        let expected = Search::new(Covering::new(&instance)).count().answer().unwrap();
        solved += usize::from(expected != 0);
        assert_eq!(swept(&instance), Some(expected));
    }
    assert!(solved > 700, "only {solved} instances had solutions");
}

#[test]
fn the_sweep_keeps_colours_apart_in_states_of_several_words() {
    let mut rng = Rng::with_seed(4);
    for secondary in [5, 15, 30, 40] {
        let mut option = |number: usize| {
            let mut entries = vec![(number % 4, 0)];
            let used: Vec<_> = (4..4 + secondary).filter(|_| rng.usize(..secondary) < 3).collect();
            entries.extend(used.into_iter().map(|item| (item, rng.u8(..6))));
            entries
        };
        let options = (0..60).map(&mut option).collect();
        let instance = Random { bounds: vec![(1, 1); 4], secondary, options }.instance();
        let expected = Search::new(Covering::new(&instance)).count().answer().unwrap();
        assert!(expected != 0);
        assert_eq!(swept(&instance), Some(expected));
    }
}
