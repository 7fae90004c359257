//! The variables, ranked by their part in recent conflicts.

const ABSENT: u32 = u32::MAX;
const CEILING: f64 = 1e100;

/// A binary heap of the numbers of variables, with the most active on top.
#[derive(Clone)]
pub struct Activity {
    heap: Vec<u32>,
    /// Where each variable is in the heap.
    places: Vec<u32>,
    activities: Vec<f64>,
    /// What a conflict adds. Raising it is cheaper than lowering every activity.
    reward: f64,
}

impl Default for Activity {
    fn default() -> Self {
        Self::new()
    }
}

impl Activity {
    /// A heap of no variables.
    pub fn new() -> Self {
        Self { heap: Vec::new(), places: Vec::new(), activities: Vec::new(), reward: 1.0 }
    }

    /// Adds the next variable, numbered from 0. A first conflict adds 1 to an `activity`.
    pub fn add_variable(&mut self, activity: f64) {
        self.activities.push(activity);
        self.places.push(ABSENT);
        self.insert(self.places.len() - 1);
    }

    /// Notes that `variable` took part in a conflict.
    #[inline]
    pub fn bump(&mut self, variable: usize, weight: f64) {
        self.activities[variable] += self.reward * weight;
        if self.places[variable] != ABSENT {
            self.rise(variable, self.places[variable] as usize);
        }
    }

    /// Makes the conflicts so far count for less, by a `factor` below 1.
    pub fn decay(&mut self, factor: f64) {
        self.reward /= factor;
        if self.reward > CEILING {
            self.activities.iter_mut().for_each(|activity| *activity /= CEILING);
            self.reward /= CEILING;
        }
    }

    /// Puts `variable` back in the heap, if it has left.
    #[inline]
    pub fn insert(&mut self, variable: usize) {
        if self.places[variable] == ABSENT {
            self.heap.push(variable as u32);
            self.rise(variable, self.heap.len() - 1);
        }
    }

    /// The most active variable that is not `done`. Those before it leave the heap.
    #[inline]
    pub fn top(&mut self, mut is_done: impl FnMut(usize) -> bool) -> Option<usize> {
        loop {
            let top = *self.heap.first()? as usize;
            if !is_done(top) {
                return Some(top);
            }
            let last = self.heap.pop()? as usize;
            if last != top {
                self.sink(last, 0);
            }
            self.places[top] = ABSENT;
        }
    }

    #[inline]
    fn rise(&mut self, variable: usize, mut place: usize) {
        while place > 0 && self.activity_at((place - 1) / 2) < self.activities[variable] {
            self.put(self.heap[(place - 1) / 2] as usize, place);
            place = (place - 1) / 2;
        }
        self.put(variable, place);
    }

    #[inline]
    fn sink(&mut self, variable: usize, mut place: usize) {
        while 2 * place + 1 < self.heap.len() {
            let (left, right) = (2 * place + 1, (2 * place + 2).min(self.heap.len() - 1));
            let child = if self.activity_at(right) > self.activity_at(left) { right } else { left };
            if self.activity_at(child) <= self.activities[variable] {
                break;
            }
            self.put(self.heap[child] as usize, place);
            place = child;
        }
        self.put(variable, place);
    }

    #[inline]
    fn activity_at(&self, place: usize) -> f64 {
        self.activities[self.heap[place] as usize]
    }

    #[inline]
    fn put(&mut self, variable: usize, place: usize) {
        self.heap[place] = variable as u32;
        self.places[variable] = place as u32;
    }
}
