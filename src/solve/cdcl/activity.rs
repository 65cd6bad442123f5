//! Chooses the variable to decide next: the one that recent conflicts have involved most (VSIDS).

/// Each conflict counts this much more than the one before, so that some thirty are remembered.
const GROWTH: f32 = 1.0 / 0.97;
/// Scores are scaled down when they pass this, well before they would overflow.
const LARGEST_SCORE: f32 = 1e20;
const ABSENT: u32 = u32::MAX;

/// A binary heap of variables, the highest score first.
pub(super) struct Activity {
    scores: Vec<f32>,
    reward: f32,
    heap: Vec<u32>,
    /// Where each variable is in the heap.
    places: Vec<u32>,
}

impl Activity {
    pub(super) fn new(variables: usize) -> Self {
        Self {
            scores: vec![0.0; variables],
            reward: 1.0,
            heap: (0..variables as u32).collect(),
            places: (0..variables as u32).collect(),
        }
    }

    pub(super) fn reward(&mut self, variable: usize) {
        self.scores[variable] += self.reward;
        if self.places[variable] != ABSENT {
            self.rise(variable as u32, self.places[variable] as usize);
        }
    }

    pub(super) fn end_conflict(&mut self) {
        self.reward *= GROWTH;
        if self.reward > LARGEST_SCORE {
            for score in self.scores.iter_mut().chain([&mut self.reward]) {
                *score /= LARGEST_SCORE;
            }
        }
    }

    #[inline]
    pub(super) fn insert(&mut self, variable: usize) {
        if self.places[variable] == ABSENT {
            self.heap.push(variable as u32);
            self.rise(variable as u32, self.heap.len() - 1);
        }
    }

    pub(super) fn pop(&mut self) -> Option<usize> {
        let last = self.heap.pop()?;
        let first = self.heap.first().copied().unwrap_or(last);
        if first != last {
            self.sink(last);
        }
        self.places[first as usize] = ABSENT;
        Some(first as usize)
    }

    fn score(&self, variable: u32) -> f32 {
        self.scores[variable as usize]
    }

    fn put(&mut self, variable: u32, place: usize) {
        self.heap[place] = variable;
        self.places[variable as usize] = place as u32;
    }

    fn rise(&mut self, variable: u32, mut place: usize) {
        while place > 0 && self.score(self.heap[(place - 1) / 2]) < self.score(variable) {
            self.put(self.heap[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        self.put(variable, place);
    }

    fn sink(&mut self, variable: u32) {
        let mut place = 0;
        while let Some(&left) = self.heap.get(2 * place + 1) {
            let right = self.heap.get(2 * place + 2).copied().unwrap_or(left);
            let child = 2 * place + 1 + usize::from(self.score(right) > self.score(left));
            if self.score(self.heap[child]) <= self.score(variable) {
                break;
            }
            self.put(self.heap[child], place);
            place = child;
        }
        self.put(variable, place);
    }
}
