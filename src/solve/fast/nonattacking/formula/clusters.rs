//! Few leapers of one kind on any board, by a cluster expansion.
//!
//! Let Z be the polynomial whose k-th coefficient counts the placements of k men. For a square v, let
//! R(v) be the ratio of the placements that use v to those that do not. If the neighbours u of v are taken
//! off the board one after another, then
//!
//! ```text
//! R(v) = x / product of (1 + R(u))        and        x Z' / Z = sum over v of R(v) / (1 + R(v))
//! ```
//!
//! Each level of the recursion needs one power of x less, so it walks only the self-avoiding paths of
//! fewer than k steps from v (Weitz's tree). Squares with the same surroundings share their term, and on a
//! plain torus that is all of them.

use std::collections::BTreeMap;
use std::num::Wrapping;

use num_bigint::{BigInt, BigUint};

use crate::chess::Square;
use crate::solve::fast::nonattacking::board::Board;
use crate::solve::fast::nonattacking::graph::Graph;
use crate::solve::tuning::{Shortcut, peace::CLUSTER_TRIAL_TICKS};
use crate::solve::{Budget, Meter, Stop, schedule};

/// The terms of a series. More men would overflow a word on all but the barest graphs.
const TERMS: usize = 16;

/// Sums may wrap on the way, since the results are known to fit.
type Series = [Wrapping<i64>; TERMS];

pub(in crate::solve::fast::nonattacking) struct Clusters {
    graph: Graph,
    men: usize,
    /// A vertex of each class of squares with the same surroundings, and the size of the class.
    classes: Vec<(usize, usize)>,
    /// About what the count will take.
    pub(in crate::solve::fast::nonattacking) ticks: f64,
}

impl Clusters {
    /// `None` unless the method applies.
    pub(in crate::solve::fast::nonattacking) fn new(
        board: &Board,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Stop> {
        let men = board.men();
        if !matches!(&board.squads[..], [squad] if !squad.is_rider())
            || men >= TERMS
            || !Shortcut::Clusters.is_on()
        {
            return Ok(None);
        }
        let graph = Graph::of_open(board, 0, meter)?;
        let degree = |vertex: usize| graph.neighbours[vertex].len();
        let off_centre = |vertex: usize| vertex.abs_diff((graph.len() + board.size.height()) / 2);
        let busiest = (0..graph.len()).max_by_key(|&vertex| (degree(vertex), !off_centre(vertex)));
        // With at most d neighbours, the k-th term of a ratio is below (e (d + 1))^(k - 1).
        let fits = |&vertex: &usize| {
            (3 * (degree(vertex) as i64 + 1))
                .checked_pow(men as u32 - 1)
                .is_some()
        };
        let Some(busiest) = busiest.filter(fits) else {
            return Ok(None);
        };
        let chain = board.squads[0].reach(usize::max) * (men - 1);
        let mut alike = BTreeMap::new();
        for (vertex, &square) in graph.squares.iter().enumerate() {
            let view = surroundings(board, square, chain);
            alike.entry(view).or_insert((vertex, 0)).1 += 1;
        }
        let mut classes = BTreeMap::new();
        for (vertex, squares) in alike.into_values() {
            let image = |&symmetry| board.image(symmetry, graph.squares[vertex]);
            let images = board.symmetries.iter().map(image);
            let class = images.map(|image| surroundings(board, image, chain)).min();
            classes.entry(class).or_insert((vertex, 0)).1 += squares;
        }
        let (mut ticks, mut growth) = (1.0, 1.0);
        for order in 1..=men {
            if ticks < CLUSTER_TRIAL_TICKS as f64 {
                let mut walk = Walk::new(&graph);
                walk.ratio(busiest, order, meter)?;
                growth = walk.ticks as f64 / ticks;
            }
            ticks *= growth;
        }
        Ok(Some(Self {
            ticks: ticks * classes.len() as f64,
            classes: classes.into_values().collect(),
            graph,
            men,
        }))
    }

    pub(in crate::solve::fast::nonattacking) fn count(
        &self,
        budget: &Budget,
    ) -> Result<BigUint, Stop> {
        let terms = schedule::map(&self.classes, budget, |&(vertex, _), meter| {
            let ratio = Walk::new(&self.graph).ratio(vertex, self.men, meter)?;
            let mut term = ratio;
            divide(&mut term[..=self.men], &ratio);
            Ok(term)
        })?;
        let sum = |power: usize| -> BigInt {
            let terms = terms.iter().zip(&self.classes);
            terms
                .map(|(term, &(_, squares))| BigInt::from(term[power].0) * squares)
                .sum()
        };
        let sums: Vec<_> = (0..=self.men).map(sum).collect();
        let mut ways = vec![BigInt::from(1)];
        for men in 1..=self.men {
            let total: BigInt = (1..=men)
                .map(|power| &sums[power] * &ways[men - power])
                .sum();
            ways.push(total / men);
        }
        Ok(ways.swap_remove(self.men).into_parts().1)
    }
}

/// Equal for two squares from which the board looks the same as far as a `chain` of the men can reach.
fn surroundings(board: &Board, square: Square, chain: usize) -> [[usize; 2]; 2] {
    let surface = board.geometry.surface();
    let margins = |at: u8, length: usize, wraps: bool| match usize::from(at) {
        at if !board.is_plain => [at; 2],
        _ if wraps => [usize::MAX; 2],
        at => [at.min(chain), (length - 1 - at).min(chain)],
    };
    [
        margins(square.file, board.size.width(), surface.wraps_files()),
        margins(square.rank, board.size.height(), surface.wraps_ranks()),
    ]
}

/// Divides `series` by one plus `ratio`, which has no constant term.
fn divide(series: &mut [Wrapping<i64>], ratio: &Series) {
    for power in 1..series.len() {
        for lower in 0..power {
            series[power] -= series[lower] * ratio[power - lower];
        }
    }
}

struct Walk<'a> {
    graph: &'a Graph,
    /// For each vertex, the order of the call that took it off the board, or 0.
    removed_by: Vec<u8>,
    ticks: usize,
}

impl<'a> Walk<'a> {
    fn new(graph: &'a Graph) -> Self {
        Self {
            graph,
            removed_by: vec![0; graph.len()],
            ticks: 0,
        }
    }

    /// R(`vertex`), up to the power `order`. The vertex is left off the board, for the caller to restore.
    fn ratio(
        &mut self,
        vertex: usize,
        order: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Series, Stop> {
        let neighbours = self.graph.around(vertex);
        self.ticks += order;
        self.removed_by[vertex] = order as u8;
        let mut ratio = Series::default();
        ratio[1] = Wrapping(1);
        if order == 2 {
            ratio[2] -= neighbours
                .filter(|&other| self.removed_by[other] == 0)
                .count() as i64;
        } else if order > 2 {
            meter.tick(order + 2 * self.graph.neighbours[vertex].len())?;
            for other in neighbours.clone() {
                if self.removed_by[other] == 0 {
                    let further = self.ratio(other, order - 1, meter)?;
                    divide(&mut ratio[1..=order], &further);
                }
            }
            for other in neighbours {
                if usize::from(self.removed_by[other]) == order - 1 {
                    self.removed_by[other] = 0;
                }
            }
        }
        Ok(ratio)
    }
}
