//! Where tasks that run at once lie within their lane.

use crate::model::Task;

/// A rectangle of a task's bar: all of its time, and some of its demand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub bottom: f64,
    pub height: f64,
}

/// Allows for the rounding of demands that are floats.
const SLACK: f64 = 1e-9;

/// The pieces of each task. In order of start, each takes the lowest gap that it fits. Whole
/// rectangles do not always fit under the capacity, so failing that it is split over several gaps.
pub fn stacked(tasks: &[Task], capacity: f64) -> Vec<Vec<Piece>> {
    let mut order: Vec<_> = (0..tasks.len()).collect();
    order.sort_by(|&a, &b| {
        let (a, b) = (&tasks[a], &tasks[b]);
        a.start.total_cmp(&b.start).then(b.length.total_cmp(&a.length))
    });
    let mut pieces = vec![Vec::new(); tasks.len()];
    // The pieces of the tasks that are running, from the bottom up, each with its task's end.
    let mut running = Vec::<(Piece, f64)>::new();
    for number in order {
        let task = &tasks[number];
        running.retain(|&(_, end)| end > task.start);
        pieces[number] = fill(&gaps(&running, capacity), task.demand);
        for &piece in &pieces[number] {
            let place = running.partition_point(|(other, _)| other.bottom < piece.bottom);
            running.insert(place, (piece, task.start + task.length));
        }
    }
    pieces
}

fn gaps(running: &[(Piece, f64)], capacity: f64) -> Vec<Piece> {
    let ceiling = Piece { bottom: capacity, height: 0.0 };
    let (mut gaps, mut bottom) = (Vec::new(), 0.0);
    for piece in running.iter().map(|&(piece, _)| piece).chain([ceiling]) {
        if piece.bottom > bottom + SLACK {
            gaps.push(Piece { bottom, height: piece.bottom - bottom });
        }
        bottom = piece.bottom + piece.height;
    }
    gaps
}

fn fill(gaps: &[Piece], demand: f64) -> Vec<Piece> {
    if let Some(gap) = gaps.iter().find(|gap| gap.height + SLACK >= demand) {
        return vec![Piece { bottom: gap.bottom, height: demand }];
    }
    let (mut pieces, mut left) = (Vec::new(), demand);
    for gap in gaps {
        if left > SLACK {
            pieces.push(Piece { bottom: gap.bottom, height: gap.height.min(left) });
            left -= gap.height;
        }
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_task_is_split_only_where_no_gap_fits_it() {
        let task = |(start, length, demand)| Task {
            variable: None,
            label: String::new(),
            start,
            length,
            demand,
        };
        let tasks = [(0.0, 2.0, 1.0), (1.0, 5.0, 1.0), (2.0, 1.0, 2.0), (6.0, 1.0, 3.0)].map(task);
        let piece = |bottom, height| Piece { bottom, height };
        assert_eq!(
            stacked(&tasks, 3.0),
            [
                vec![piece(0.0, 1.0)],
                vec![piece(1.0, 1.0)],
                vec![piece(0.0, 1.0), piece(2.0, 1.0)],
                vec![piece(0.0, 3.0)]
            ]
        );
    }
}
