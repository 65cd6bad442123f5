//! Decides whether a board with holes or drawn queens suits the lane search, and from which side.
//!
//! The lanes are hundreds of times faster for each node than exact cover, but take the files in a fixed
//! order. To size that tree, a sample of partial boards is extended file by file, and thinned whenever it
//! grows too large. The sample is the same on every run, so the decision is too.

use super::free::FreeSquares;
use super::partial::Partial;
use crate::chess::Symmetry;
use crate::solve::cover::deal::scramble;
use crate::solve::{Meter, Stop};

/// Up to this side the lanes finish any board sooner than it could be sampled.
const ALWAYS_SUITED: usize = 11;
/// Exact cover spends about as long on each solution as the lanes do on this many nodes.
const NODES_PER_SOLUTION: f64 = 2000.0;
/// The lanes are through this many nodes within a millisecond.
const FEW_NODES: f64 = 1e6;

struct Tree {
    nodes: f64,
    solutions: f64,
}

/// The board turned so that its tree is smallest, unless exact cover should count it.
pub(super) fn turned_for_lanes(
    free: &FreeSquares,
    meter: &mut Meter<'_>,
) -> Result<Option<FreeSquares>, Stop> {
    if free.side() <= ALWAYS_SUITED {
        return Ok(Some(free.clone()));
    }
    let (mut best, mut fewest_nodes, mut solutions) = (None, f64::INFINITY, 0.0);
    let each_side_first = [
        Symmetry::Identity,
        Symmetry::Mirror,
        Symmetry::Transpose,
        Symmetry::AntiTranspose,
    ];
    for symmetry in each_side_first {
        let turned = free.turned(symmetry);
        let tree = sample(&turned.narrow_files(), meter)?;
        solutions += tree.solutions / each_side_first.len() as f64;
        if tree.nodes < fewest_nodes {
            (best, fewest_nodes) = (Some(turned), tree.nodes);
        }
    }
    Ok(best.filter(|_| fewest_nodes <= FEW_NODES + NODES_PER_SOLUTION * solutions))
}

fn sample(files: &[u32], meter: &mut Meter<'_>) -> Result<Tree, Stop> {
    // A taller tree is worth a closer look, and needs one for any sample to reach a solution.
    let most_boards = 1 << (files.len() / 2).min(10);
    let mut boards = vec![Partial::empty_board(files.len())];
    let (mut nodes, mut each_stands_for, mut draws) = (0.0, 1.0, 0);
    for &free in files {
        let extended = boards.iter().flat_map(|board| board.extensions(free));
        boards = extended.map(|(_, board)| board).collect();
        meter.tick(boards.len())?;
        nodes += each_stands_for * boards.len() as f64;
        let one_in = boards.len().div_ceil(most_boards).max(1) as u64;
        boards.retain(|_| {
            draws += 1;
            scramble(draws).is_multiple_of(one_in)
        });
        each_stands_for *= one_in as f64;
    }
    Ok(Tree {
        nodes,
        solutions: each_stands_for * boards.len() as f64,
    })
}
