//! The dual simplex method, on a dense tableau, for the relaxation of an independent set:
//!
//! ```text
//! maximise the sum of x(v)   where   slack(c) + the sum of x(v) over clique c = 1,   and all are at least 0
//! ```
//!
//! The only change that a search makes is to ban a vertex, which holds it at 0. Nothing here is trusted:
//! the search checks every bound against the cliques themselves, so rounding can only cost time. Only
//! operations that IEEE 754 defines exactly are used, so every machine takes the same steps.

use std::iter::zip;

use crate::solve::common::Lists;
use crate::solve::common::partition::scramble;

/// Single precision halves the time of a pivot, and is close enough to steer by.
pub(super) type Real = f32;

/// A value within this of its bound counts as on it.
pub(super) const TOLERANCE: Real = 1e-3;
/// A smaller pivot would magnify rounding errors.
const LEAST_PIVOT: Real = 2e-3;
/// Each vertex is worth up to this much more than 1, since so many ties would make the method cycle.
const PERTURBATION: Real = 2e-4;
/// Added to each cost in the ratio test, so that the larger pivot wins a near tie.
const COST_MARGIN: Real = 1e-5;
/// The entries that the compiler handles in a tick, in vectors.
const ENTRIES_PER_TICK: usize = 64;
const LANES: usize = 8;

#[derive(Clone, Copy)]
pub(super) enum Variable {
    Vertex(u16),
    Slack(u16),
}

/// Each row's variable is its value less the sum of its entries times the columns' variables, which are 0.
pub(super) struct Tableau {
    rows: Vec<Variable>,
    columns: Vec<Variable>,
    /// Row by row, each padded to whole vectors.
    entries: Vec<Real>,
    values: Vec<Real>,
    /// What the objective loses for each unit of a column. None is negative.
    costs: Vec<Real>,
    objective: Real,
}

impl Tableau {
    /// The first `cells` cliques must hold every vertex between them.
    pub(super) fn new(cliques: &Lists<usize>, cells: usize, vertices: usize) -> Self {
        let stride = vertices.next_multiple_of(LANES);
        let extra =
            |vertex: usize| PERTURBATION * (scramble(vertex as u64) % 1024) as Real / 1024.0;
        let mut tableau = Self {
            rows: (0..cliques.len() as u16).map(Variable::Slack).collect(),
            columns: (0..vertices as u16).map(Variable::Vertex).collect(),
            entries: vec![0.0; cliques.len() * stride],
            values: vec![1.0; cliques.len()],
            costs: (0..stride).map(|vertex| -1.0 - extra(vertex)).collect(),
            objective: 0.0,
        };
        for (row, clique) in cliques.iter().enumerate() {
            for &vertex in clique {
                tableau.entries[row * stride + vertex] = 1.0;
            }
        }
        // Giving each cell to its best vertex leaves no cost negative.
        for (row, cell) in cliques.iter().enumerate().take(cells) {
            let cost = |&vertex: &usize| tableau.costs[vertex];
            let best = cell.iter().min_by(|a, b| cost(a).total_cmp(&cost(b)));
            if let Some(&vertex) = best {
                tableau.pivot(row, vertex, false);
            }
        }
        tableau
    }

    /// A copy with only the rows and the columns that are `wanted`.
    pub(super) fn reduced(
        &self,
        wants_row: impl Fn(Variable) -> bool,
        wants_column: impl Fn(Variable) -> bool,
    ) -> Self {
        let rows: Vec<_> = (0..self.rows.len())
            .filter(|&row| wants_row(self.rows[row]))
            .collect();
        let columns: Vec<_> = (0..self.columns.len())
            .filter(|&column| wants_column(self.columns[column]))
            .collect();
        let stride = columns.len().next_multiple_of(LANES).max(LANES);
        let copy = |from: &[Real], to: &mut [Real]| {
            to.iter_mut()
                .zip(&columns)
                .for_each(|(entry, &column)| *entry = from[column]);
        };
        let (mut entries, mut costs) = (vec![0.0; rows.len() * stride], vec![0.0; stride]);
        copy(&self.costs, &mut costs);
        for (to, &row) in entries.chunks_mut(stride).zip(&rows) {
            copy(self.row(row), to);
        }
        Self {
            values: rows.iter().map(|&row| self.values[row]).collect(),
            rows: rows.iter().map(|&row| self.rows[row]).collect(),
            columns: columns.iter().map(|&column| self.columns[column]).collect(),
            entries,
            costs,
            objective: self.objective,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.entries[..])
    }

    /// About what one pivot takes.
    pub(super) fn ticks(&self) -> usize {
        self.entries.len() / ENTRIES_PER_TICK + self.rows.len() / 2
    }

    /// An upper bound, but for rounding.
    pub(super) fn objective(&self) -> Real {
        self.objective
    }

    /// The vertices that may be above 0.
    pub(super) fn solution(&self) -> impl Iterator<Item = (usize, Real)> {
        zip(&self.rows, &self.values).filter_map(|(variable, &value)| match *variable {
            Variable::Vertex(vertex) => Some((vertex.into(), value)),
            Variable::Slack(_) => None,
        })
    }

    /// The cliques that have a price in the dual solution.
    pub(super) fn prices(&self) -> impl Iterator<Item = (usize, Real)> {
        zip(&self.columns, &self.costs).filter_map(|(variable, &cost)| match *variable {
            Variable::Slack(clique) if cost > 0.0 => Some((clique.into(), cost)),
            Variable::Slack(_) | Variable::Vertex(_) => None,
        })
    }

    /// Makes one pivot, and says whether there was one to make.
    pub(super) fn improve(&mut self, is_allowed: &[bool]) -> bool {
        let is_banned = |variable| matches!(variable, Variable::Vertex(vertex) if !is_allowed[usize::from(vertex)]);
        // The steepest edge: the worst violation for the length of its row.
        let mut worst = None;
        for (row, (&variable, &value)) in self.rows.iter().zip(&self.values).enumerate() {
            if value < -TOLERANCE || (value > TOLERANCE && is_banned(variable)) {
                let steepness = value * value / (1.0 + squared_length(self.row(row)));
                if worst.is_none_or(|(_, known)| steepness > known) {
                    worst = Some((row, steepness));
                }
            }
        }
        let Some((row, _)) = worst else {
            return false;
        };
        let sign = self.values[row].signum();
        let mut entering = None;
        for (column, (&entry, &cost)) in self.row(row).iter().zip(&self.costs).enumerate() {
            if sign * entry > LEAST_PIVOT && !is_banned(self.columns[column]) {
                let ratio = (cost.max(0.0) + COST_MARGIN) / (sign * entry);
                if entering.is_none_or(|(_, known)| ratio < known) {
                    entering = Some((column, ratio));
                }
            }
        }
        match entering {
            Some((column, _)) => self.pivot(row, column, is_banned(self.rows[row])),
            // All vertices at 0 is a solution, so this violation is a rounding error.
            None => self.values[row] = 0.0,
        }
        true
    }

    fn row(&self, row: usize) -> &[Real] {
        &self.entries[row * self.costs.len()..][..self.costs.len()]
    }

    /// Swaps the variables of a row and a column. The column of one that `is_banned` is left empty.
    fn pivot(&mut self, row: usize, column: usize, is_banned: bool) {
        let stride = self.costs.len();
        let scale = 1.0 / self.entries[row * stride + column];
        let mut pivot_row: Vec<_> = self.row(row).iter().map(|entry| entry * scale).collect();
        pivot_row[column] = if is_banned { 0.0 } else { scale };
        let pivot_value = self.values[row] * scale;
        let eliminate = |entries: &mut [Real], value: &mut Real| {
            let factor = std::mem::take(&mut entries[column]);
            // Tiny factors are rounding errors, and their products would be slow denormal numbers.
            if factor.abs() > Real::EPSILON {
                entries
                    .iter_mut()
                    .zip(&pivot_row)
                    .for_each(|(entry, pivot)| *entry -= factor * pivot);
                *value -= factor * pivot_value;
            }
        };
        for (entries, value) in self.entries.chunks_mut(stride).zip(&mut self.values) {
            eliminate(entries, value);
        }
        eliminate(&mut self.costs, &mut self.objective);
        self.entries[row * stride..][..stride].copy_from_slice(&pivot_row);
        self.values[row] = pivot_value;
        std::mem::swap(&mut self.rows[row], &mut self.columns[column]);
    }
}

fn squared_length(row: &[Real]) -> Real {
    let mut sums = [0.0; LANES];
    for chunk in row.as_chunks::<LANES>().0 {
        sums.iter_mut()
            .zip(chunk)
            .for_each(|(sum, entry)| *sum += entry * entry);
    }
    sums.iter().sum()
}
