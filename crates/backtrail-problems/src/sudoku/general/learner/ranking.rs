//! The variables, ranked by their part in recent conflicts.

/// A binary heap with the most active variable on top.
pub(super) struct Ranking {
    heap: Vec<u16>,
    /// Where each variable is in the heap.
    places: Vec<u16>,
    activities: Vec<f32>,
    /// What a conflict adds. Raising it is cheaper than lowering every activity.
    reward: f32,
}

impl Ranking {
    const ABSENT: u16 = u16::MAX;
    const DECAY: f32 = 0.93;
    const CEILING: f32 = 1e30;

    pub(super) fn new(variables: usize) -> Self {
        let heap: Vec<u16> = (0..variables as u16).collect();
        // Until there are conflicts to go by, the cells are taken in reading order.
        let activities = (0..variables).map(|variable| 0.01 / (1 + variable) as f32).collect();
        Self { places: heap.clone(), heap, activities, reward: 1.0 }
    }

    pub(super) fn bump(&mut self, variable: usize) {
        self.activities[variable] += self.reward;
        if self.places[variable] != Self::ABSENT {
            self.rise(variable, self.places[variable].into());
        }
    }

    pub(super) fn decay(&mut self) {
        self.reward /= Self::DECAY;
        if self.reward > Self::CEILING {
            self.activities.iter_mut().for_each(|activity| *activity /= Self::CEILING);
            self.reward /= Self::CEILING;
        }
    }

    pub(super) fn insert(&mut self, variable: usize) {
        if self.places[variable] == Self::ABSENT {
            self.heap.push(variable as u16);
            self.rise(variable, self.heap.len() - 1);
        }
    }

    pub(super) fn pop(&mut self) -> Option<usize> {
        let top = usize::from(*self.heap.first()?);
        let last = usize::from(self.heap.pop()?);
        if last != top {
            self.sink(last, 0);
        }
        self.places[top] = Self::ABSENT;
        Some(top)
    }

    fn rise(&mut self, variable: usize, mut place: usize) {
        while place > 0 && self.activity_at((place - 1) / 2) < self.activities[variable] {
            self.put(self.heap[(place - 1) / 2].into(), place);
            place = (place - 1) / 2;
        }
        self.put(variable, place);
    }

    fn sink(&mut self, variable: usize, mut place: usize) {
        while 2 * place + 1 < self.heap.len() {
            let (left, right) = (2 * place + 1, (2 * place + 2).min(self.heap.len() - 1));
            let child = if self.activity_at(right) > self.activity_at(left) { right } else { left };
            if self.activity_at(child) <= self.activities[variable] {
                break;
            }
            self.put(self.heap[child].into(), place);
            place = child;
        }
        self.put(variable, place);
    }

    fn activity_at(&self, place: usize) -> f32 {
        self.activities[usize::from(self.heap[place])]
    }

    fn put(&mut self, variable: usize, place: usize) {
        self.heap[place] = variable as u16;
        self.places[variable] = place as u16;
    }
}
