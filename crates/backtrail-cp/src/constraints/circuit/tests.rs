use crate::testing::check;

/// Whether `next` leads through all of `nodes`, and back to the first.
fn is_cycle(next: &[i64], nodes: &[usize]) -> bool {
    let Some(&first) = nodes.first() else { return true };
    let (mut node, mut seen) = (first, Vec::new());
    while nodes.contains(&node) && !seen.contains(&node) {
        seen.push(node);
        node = next[node] as usize;
    }
    node == first && seen.len() == nodes.len()
}

#[test]
fn a_circuit_is_one_cycle_through_all_nodes() {
    check(100, |case| {
        let nodes = case.random.usize(..=5);
        let spare = i64::from(nodes < 4);
        let first = case.random.i64(-1..=1);
        let next = case.ints(nodes, first - spare, first + nodes as i64 - 1 + spare);
        case.model.circuit_from(first, &next);
        Box::new(move |next| {
            is_cycle(&Vec::from_iter(next.iter().map(|it| it - first)), &Vec::from_iter(0..nodes))
        })
    });
}

#[test]
fn a_subcircuit_is_one_cycle_through_the_nodes_that_do_not_lead_to_themselves() {
    check(100, |case| {
        let nodes = case.random.usize(..=5);
        let spare = i64::from(nodes < 4);
        let next = case.ints(nodes, -spare, nodes as i64 - 1 + spare);
        case.model.subcircuit(&next);
        Box::new(move |next| {
            is_cycle(next, &Vec::from_iter((0..nodes).filter(|&it| next[it] != it as i64)))
        })
    });
}
