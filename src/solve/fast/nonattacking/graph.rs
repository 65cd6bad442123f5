//! The squares of one squad as a graph, whose independent sets are its placements.

use super::board::Board;
use crate::chess::{Grid, Square};
use crate::solve::common::Lists;
use crate::solve::{Meter, Stop};

pub(super) struct Graph {
    /// The square of each vertex.
    pub(super) squares: Vec<Square>,
    pub(super) vertices: Grid<Option<u16>>,
    /// The vertices that each attacks, in rising order.
    pub(super) neighbours: Lists<u16>,
}

impl Graph {
    pub(super) fn new(
        board: &Board,
        squad: usize,
        squares: Vec<Square>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let mut vertices = Grid::filled(board.size, None);
        (0..)
            .zip(&squares)
            .for_each(|(vertex, &square)| vertices[square] = Some(vertex));
        let (mut neighbours, mut found) = (Lists::default(), Vec::new());
        for &from in &squares {
            board.for_each_rival([squad; 2], from, |to| {
                found.extend(vertices[to].filter(|_| to != from));
            });
            meter.tick(2 + found.len())?;
            found.sort_unstable();
            found.dedup();
            neighbours.push(found.drain(..));
        }
        Ok(Self {
            squares,
            vertices,
            neighbours,
        })
    }

    /// Of all the squares that are open to `squad`.
    pub(super) fn of_open(
        board: &Board,
        squad: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let open = &board.squads[squad].open;
        let squares = board.size.squares().filter(|&square| open[square]);
        Self::new(board, squad, squares.collect(), meter)
    }

    pub(super) fn len(&self) -> usize {
        self.squares.len()
    }

    #[inline]
    pub(super) fn around(&self, vertex: usize) -> impl Iterator<Item = usize> + Clone {
        self.neighbours[vertex].iter().map(|&other| other.into())
    }

    pub(super) fn joins(&self, one: usize, other: usize) -> bool {
        self.neighbours[one].binary_search(&(other as u16)).is_ok()
    }

    /// A side for each vertex such that every edge crosses over, if the graph is bipartite.
    pub(super) fn sides(&self) -> Option<Vec<bool>> {
        let mut sides = vec![None; self.len()];
        for start in 0..self.len() {
            let mut pending = vec![(start, sides[start].unwrap_or(true))];
            while let Some((vertex, side)) = pending.pop() {
                match sides[vertex].replace(side) {
                    None => pending.extend(self.around(vertex).map(|other| (other, !side))),
                    Some(known) if known != side => return None,
                    Some(_) => {}
                }
            }
        }
        sides.into_iter().collect()
    }
}
