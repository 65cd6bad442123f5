//! Divides squares into *cells*: cliques, each of which has room for one man of a squad.
//!
//! For a man with two directions and no leap, and for a leaper whose graph is bipartite, no division has
//! fewer cells (König's theorem), and the first squares of the cells are a solution with that many men.

use super::board::Board;
use super::graph::Graph;
use super::route::{self, Rows};
use super::squad::Lines;
use crate::chess::{Grid, Square};
use crate::solve::common::Matching;
use crate::solve::tuning::Shortcut;
use crate::solve::{Meter, Stop};

pub(super) type Cell = Vec<Square>;

/// Divides the `open` squares into few cells for `squad`.
pub(super) fn of(
    board: &Board,
    squad: usize,
    open: &Grid<bool>,
    meter: &mut Meter<'_>,
) -> Result<Vec<Cell>, Stop> {
    let mut divisions = Vec::new();
    for pair in board.squads[squad].lines.as_chunks().0 {
        divisions.push(covering_lines(pair, open, meter)?);
    }
    if divisions.is_empty() {
        let mut route = route::across(board);
        route.retain(|&square| open[square]);
        let graph = Graph::new(board, squad, route, meter)?;
        match graph.sides().filter(|_| Shortcut::MatchedPairs.is_on()) {
            Some(sides) => divisions.push(matched_pairs(&graph, &sides, meter)?),
            None => divisions.push(greedy_cliques(board, squad, &graph, meter)?),
        }
    }
    for cells in &mut divisions {
        cells.retain(|cell| !cell.is_empty());
    }
    let fewest = divisions.into_iter().min_by_key(Vec::len);
    Ok(fewest.unwrap_or_default())
}

/// Grows cliques over the board without its holes, which they then tile better, and keeps the part of each
/// that is in `graph`, in its order.
///
/// They are grown from the far corner, so that those cut short by an edge come first and force the most.
fn greedy_cliques(
    board: &Board,
    squad: usize,
    graph: &Graph,
    meter: &mut Meter<'_>,
) -> Result<Vec<Cell>, Stop> {
    let mut backwards = Rows::shortest(board).in_order();
    backwards.retain(|&square| !board.geometry.is_wall(square));
    backwards.reverse();
    let whole = Graph::new(board, squad, backwards, meter)?;
    let mut is_taken = vec![false; whole.len()];
    let mut cells = Vec::new();
    for first in 0..whole.len() {
        if is_taken[first] {
            continue;
        }
        let mut clique = vec![first];
        for other in whole.around(first) {
            if !is_taken[other] && clique.iter().all(|&member| whole.joins(member, other)) {
                clique.push(other);
            }
        }
        clique.iter().for_each(|&member| is_taken[member] = true);
        let mut cell: Cell = clique.iter().map(|&member| whole.squares[member]).collect();
        cell.retain(|&square| graph.vertices[square].is_some());
        cell.sort_by_key(|&square| graph.vertices[square]);
        cells.push(cell);
    }
    cells.sort_by_key(|cell| cell.first().map(|&square| graph.vertices[square]));
    Ok(cells)
}

/// The pairs of a largest matching, and the squares left over.
fn matched_pairs(
    graph: &Graph,
    is_left: &[bool],
    meter: &mut Meter<'_>,
) -> Result<Vec<Cell>, Stop> {
    let neighbours = |vertex: usize| graph.around(vertex).take_while(move |_| is_left[vertex]);
    let matching = Matching::largest(graph.len(), graph.len(), neighbours, meter)?;
    let squares = &graph.squares;
    let cell = |vertex: usize| {
        let left = matching.left_of(vertex).unwrap_or(vertex);
        match matching.right_of(left) {
            None => vec![squares[vertex]],
            Some(right) if vertex != left.min(right) => Vec::new(),
            Some(right) if matching.covers_left(left) => vec![squares[right], squares[left]],
            Some(right) => vec![squares[left], squares[right]],
        }
    };
    Ok((0..graph.len()).map(cell).collect())
}

/// The fewest lines of two directions that cover the open squares, shortest first.
fn covering_lines(
    [lefts, rights]: &[Lines; 2],
    open: &Grid<bool>,
    meter: &mut Meter<'_>,
) -> Result<Vec<Cell>, Stop> {
    meter.tick(open.size().area())?;
    let squares = || open.size().squares().filter(|&square| open[square]);
    let mut edges = vec![Vec::new(); lefts.count];
    squares().for_each(|square| edges[lefts.through(square)].push(rights.through(square)));
    let neighbours = |left: usize| edges[left].iter().copied();
    let matching = Matching::largest(lefts.count, rights.count, neighbours, meter)?;
    let mut cells = vec![Vec::new(); lefts.count];
    for square in squares() {
        let (left, right) = (lefts.through(square), rights.through(square));
        // The cover has one line of each matched pair, so a right line can use its partner's cell.
        let owner = matching
            .left_of(right)
            .filter(|_| !matching.covers_left(left));
        let cell = &mut cells[owner.unwrap_or(left)];
        let is_matched = matching.right_of(left) == Some(right);
        cell.insert(if is_matched { 0 } else { cell.len() }, square);
    }
    cells.sort_by_key(Vec::len);
    Ok(cells)
}
