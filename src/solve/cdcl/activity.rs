//! Chooses the variable to decide next: the one that recent conflicts have involved most (VSIDS).

use orx_priority_queue::{BinaryHeapOfIndices, PriorityQueue, PriorityQueueDecKey};

/// Each conflict counts this much more than the one before, so that some thirty are remembered.
const GROWTH: f32 = 1.0 / 0.97;
/// Scores are scaled down when they pass this, well before they would overflow.
const LARGEST_SCORE: f32 = 1e20;

pub(super) struct Activity {
    scores: Vec<f32>,
    reward: f32,
    /// The least key comes first, so the keys are the scores negated.
    queue: BinaryHeapOfIndices<u32, f32>,
}

impl Activity {
    pub(super) fn new(variables: usize) -> Self {
        let mut queue = BinaryHeapOfIndices::with_index_bound(variables);
        (0..variables as u32).for_each(|variable| queue.push(variable, 0.0));
        Self {
            scores: vec![0.0; variables],
            reward: 1.0,
            queue,
        }
    }

    pub(super) fn reward(&mut self, variable: usize) {
        self.scores[variable] += self.reward;
        if self.queue.contains(&(variable as u32)) {
            (self.queue).decrease_key(&(variable as u32), -self.scores[variable]);
        }
    }

    pub(super) fn end_conflict(&mut self) {
        self.reward *= GROWTH;
        if self.reward > LARGEST_SCORE {
            for score in self.scores.iter_mut().chain([&mut self.reward]) {
                *score /= LARGEST_SCORE;
            }
            let waiting = self.queue.as_slice().to_vec();
            self.queue.clear();
            waiting.iter().for_each(|it| self.insert(it.0 as usize));
        }
    }

    #[inline]
    pub(super) fn insert(&mut self, variable: usize) {
        if !self.queue.contains(&(variable as u32)) {
            self.queue.push(variable as u32, -self.scores[variable]);
        }
    }

    pub(super) fn pop(&mut self) -> Option<usize> {
        self.queue.pop_node().map(|variable| variable as usize)
    }
}
