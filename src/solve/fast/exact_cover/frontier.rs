//! Finds solutions soon, in a fixed order, on every core.
//!
//! A depth-first search that guesses wrongly near the root can stay lost for ever. So a search runs
//! for only so many leaves, and then puts the rest of its tree on the *frontier* as separate branches.
//! The branches with the fewest guesses go next, which restarts the search without repeating any work
//! or any solution. The work goes in rounds that grow by an eighth: all searches of a round start from
//! the same weights, and what they learn is merged when it ends. No step depends on which thread ran
//! what, so the order of the solutions does not either.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::branch::Branch;
use super::likelihoods::Likelihoods;
use super::problem::Problem;
use super::search::{Leaf, Search};
use crate::solve::schedule::lock;
use crate::solve::tuning::exact_cover::*;
use crate::solve::{Budget, Meter, Progress, Reservation, Sink, Stop, stream};

pub(super) struct Frontier<'a> {
    problem: &'a Problem,
    /// By their guesses, and then their age.
    branches: BTreeMap<(usize, u64), Branch>,
    branches_added: u64,
    weights: Vec<u64>,
    pub(super) leaves: u64,
    /// A guess at the part of the whole tree that is still on the frontier.
    share_left: f64,
    bytes: usize,
    room: Reservation,
}

/// What one search of a round leaves behind.
struct Report {
    remainder: Vec<Branch>,
    weights: Vec<u64>,
    leaves: u64,
}

impl<'a> Frontier<'a> {
    pub(super) fn new(problem: &'a Problem, root: Branch, budget: &Budget) -> Result<Self, Stop> {
        let mut frontier = Self {
            problem,
            branches: BTreeMap::new(),
            branches_added: 0,
            weights: vec![1; problem.matrix.required_items()],
            leaves: 0,
            share_left: 0.0,
            bytes: 0,
            room: budget.reserve(0)?,
        };
        frontier.add(root);
        Ok(frontier)
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.branches.is_empty()
    }

    /// Runs one round. After a stop, the frontier is incomplete.
    pub(super) fn advance(&mut self, budget: &Budget, sink: &mut Sink<'_>) -> Result<(), Stop> {
        let leaves = (FIRST_ROUND_LEAVES + self.leaves / 8).min(LARGEST_ROUND_LEAVES);
        let searches = (leaves / LEAST_SHARED_LEAVES).clamp(1, MOST_SEARCHES_IN_A_ROUND);
        let batches = self.next_batches(searches);
        // The steps of one round say nothing about the whole.
        let budget = budget.clone().with_progress(Progress::default());
        let reports = Mutex::new(BTreeMap::new());
        stream(
            batches.into_iter().enumerate(),
            &budget,
            sink,
            |(index, batch), meter, sink| {
                let is_restart = index == 0 && self.leaves > 0;
                let report = self.explore(batch, leaves / searches, is_restart, meter, sink)?;
                lock(&reports).insert(index, report);
                Ok(())
            },
        )?;
        let reports = reports.into_inner().unwrap_or_else(PoisonError::into_inner);
        self.merge(reports.into_values());
        self.room.resize(self.bytes)
    }

    /// The next branches, given in turn to so many searches.
    fn next_batches(&mut self, searches: u64) -> Vec<Vec<Branch>> {
        let mut batches = vec![Vec::new(); self.branches.len().min(searches as usize)];
        for _ in 0..searches.min(MOST_BRANCHES_IN_A_SEARCH) {
            for batch in &mut batches {
                batch.extend(self.next_branch());
            }
        }
        batches
    }

    fn explore(
        &self,
        batch: Vec<Branch>,
        most_leaves: u64,
        is_restart: bool,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_>,
    ) -> Result<Report, Stop> {
        let matrix = &self.problem.matrix;
        let mut search = Search::with_weights(matrix, self.weights.clone());
        let mut branches = batch.into_iter();
        let mut men = Vec::new();
        while search.leaves() < most_leaves {
            if !search.backtrack() {
                let Some(branch) = branches.next() else { break };
                search.enter(&branch);
            }
            if search.leaves() == 0 && is_restart && search.live_bits() >= LEAST_GUIDED_BITS {
                search.set_likelihoods(Some(Likelihoods::new(matrix)));
            } else if search.leaves() == GUIDED_LEAVES {
                search.set_likelihoods(None);
            }
            if search.descend(meter)? == Leaf::Solution {
                self.problem.place(search.taken(), &mut men);
                sink(&men)?;
            }
        }
        Ok(Report {
            remainder: search.remainder().chain(branches).collect(),
            weights: search.weights().to_vec(),
            leaves: search.leaves(),
        })
    }

    fn merge(&mut self, reports: impl Iterator<Item = Report>) {
        let before = self.weights.clone();
        for report in reports {
            self.leaves += report.leaves;
            for ((weight, old), new) in self.weights.iter_mut().zip(&before).zip(report.weights) {
                *weight += new - old;
            }
            for branch in report.remainder {
                self.add(branch);
            }
        }
    }

    fn add(&mut self, branch: Branch) {
        self.bytes += branch.bytes();
        self.share_left += branch.share;
        self.branches_added += 1;
        self.branches
            .insert((branch.guesses(), self.branches_added), branch);
    }

    fn next_branch(&mut self) -> Option<Branch> {
        let (_, branch) = if self.branches.len() > CROWDED_FRONTIER {
            self.branches.pop_last()?
        } else {
            self.branches.pop_first()?
        };
        self.bytes -= branch.bytes();
        self.share_left -= branch.share;
        Some(branch)
    }
}

/// Lists every solution, in the order that the frontier meets them.
pub(super) fn list(problem: &Problem, budget: &Budget, sink: &mut Sink<'_>) -> Result<(), Stop> {
    let mut frontier = Frontier::new(problem, Branch::ROOT, budget)?;
    while !frontier.is_exhausted() {
        frontier.advance(budget, sink)?;
        budget.progress().show(1.0 - frontier.share_left);
    }
    Ok(())
}
