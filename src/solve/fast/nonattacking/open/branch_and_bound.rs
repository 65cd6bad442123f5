//! The largest independent set, by branch and bound on a fractional cover by cliques.
//!
//! Each node improves its parent's [`Relaxation`] for as long as the bound may yet fall below what is wanted. The
//! search then either takes a vertex, or bans it together with its images under the symmetries that are left.

use std::ops::RangeInclusive;

use super::relaxation::Relaxation;
use crate::chess::{Square, Symmetry};
use crate::solve::common::Lists;
use crate::solve::fast::nonattacking::board::Board;
use crate::solve::fast::nonattacking::cells;
use crate::solve::fast::nonattacking::graph::Graph;
use crate::solve::tuning::most::*;
use crate::solve::{Budget, Meter, Stop, schedule};

pub(super) struct BranchAndBound<'a> {
    problem: Problem<'a>,
    stacks: [Vec<Node>; STACKS],
}

struct Problem<'a> {
    board: &'a Board,
    graph: &'a Graph,
    /// Between them they hold every vertex and every edge.
    cliques: Lists<usize>,
}

#[derive(Clone)]
struct Node {
    relaxation: Relaxation,
    is_allowed: Vec<bool>,
    /// Those that keep the branches above.
    symmetries: Vec<Symmetry>,
    /// On the sets of this node that are still wanted.
    bound: usize,
}

impl<'a> BranchAndBound<'a> {
    /// `board` must have one squad, of which `graph` is the graph. `None` if that is too large.
    pub(super) fn new(
        board: &'a Board,
        graph: &'a Graph,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Stop> {
        let vertex = |square: Square| graph.vertices[square].map(usize::from);
        let mut cliques = Lists::default();
        for cell in cells::of(board, 0, &board.squads[0].open, meter)? {
            cliques.push(cell.into_iter().filter_map(vertex));
        }
        let cells = cliques.len();
        if cells * graph.len() > MOST_ENTRIES || !cover_edges(&mut cliques, board, graph, meter)? {
            return Ok(None);
        }
        let root = Node {
            relaxation: Relaxation {
                values: vec![0.0; graph.len()],
                prices: vec![0.0; cliques.len()],
            },
            is_allowed: vec![true; graph.len()],
            symmetries: board.symmetries.clone(),
            bound: cells,
        };
        let mut stacks: [Vec<_>; STACKS] = Default::default();
        stacks[0].push(root);
        let problem = Problem {
            board,
            graph,
            cliques,
        };
        Ok(Some(Self { problem, stacks }))
    }

    /// No set that was still wanted is larger.
    pub(super) fn bound(&self) -> usize {
        let nodes = self.stacks.iter().flatten();
        nodes.map(|node| node.bound).max().unwrap_or(0)
    }

    /// Searches on for about `ticks`. Returns the largest set found, if it has one of the `wanted` sizes.
    pub(super) fn run(
        &mut self,
        wanted: RangeInclusive<usize>,
        ticks: u64,
        budget: &Budget,
    ) -> Result<Option<Vec<usize>>, Stop> {
        let (mut least, mut best, mut spent) = (*wanted.start(), None, 0);
        while spent < ticks && least <= self.bound().min(*wanted.end()) {
            self.share_nodes();
            let slice = SLICE_TICKS.min(ticks.div_ceil(STACKS as u64));
            let outcomes = schedule::map(&mut self.stacks, budget, |stack, meter| {
                self.problem.search(stack, least, slice, meter)
            })?;
            for (found, ticks) in outcomes {
                spent += ticks;
                if found.len() >= least {
                    least = found.len() + 1;
                    best = Some(found);
                }
            }
        }
        Ok(best)
    }

    fn share_nodes(&mut self) {
        for index in 0..STACKS {
            let donors = (0..STACKS).filter(|&donor| self.stacks[donor].len() > 1);
            // The first node of a long stack has the most work below it.
            if let Some(donor) = donors.max_by_key(|&donor| self.stacks[donor].len())
                && self.stacks[index].is_empty()
            {
                let node = self.stacks[donor].remove(0);
                self.stacks[index].push(node);
            }
        }
    }
}

/// Adds maximal cliques until each edge is in one, beginning from the lines. Says whether they fit.
fn cover_edges(
    cliques: &mut Lists<usize>,
    board: &Board,
    graph: &Graph,
    meter: &mut Meter<'_>,
) -> Result<bool, Stop> {
    let len = graph.len();
    let mut is_covered = vec![false; len * len];
    let lines = &board.squads[0].lines;
    // Every line is a clique before the first leap is looked at.
    for seeds in (lines.iter().map(Some)).chain([None]) {
        for first in 0..len {
            let line = |vertex: usize| seeds.map(|lines| lines.through(graph.squares[vertex]));
            for second in graph.around(first) {
                if is_covered[first * len + second] || line(first) != line(second) {
                    continue;
                }
                let mut clique = vec![first, second];
                let (near, far): (Vec<_>, Vec<_>) = graph
                    .around(first)
                    .partition(|&other| line(other) == line(first));
                for other in near.into_iter().chain(far) {
                    let mut members = clique.iter().rev();
                    if members.all(|&member| graph.joins(member, other)) {
                        clique.push(other);
                    }
                }
                meter.tick(2 * graph.neighbours[first].len() + clique.len().pow(2))?;
                for &member in &clique {
                    for &other in &clique {
                        is_covered[member * len + other] = true;
                    }
                }
                cliques.push(clique);
                if cliques.len() * len > MOST_ENTRIES {
                    return Ok(false);
                }
            }
        }
    }
    Ok(true)
}

impl Problem<'_> {
    /// Works on `stack` for about `ticks`. Returns its largest set of at `least` so many, or an empty
    /// one, and the ticks spent.
    fn search(
        &self,
        stack: &mut Vec<Node>,
        mut least: usize,
        ticks: u64,
        meter: &mut Meter<'_>,
    ) -> Result<(Vec<usize>, u64), Stop> {
        let (mut best, mut spent) = (Vec::new(), 0);
        while spent < ticks
            && let Some(mut node) = stack.pop()
        {
            let mut cost = 8 * self.graph.len();
            if self.tighten(&mut node, least, &mut cost) {
                let found = self.rounded(&node);
                if found.len() >= least {
                    least = found.len() + 1;
                    best = found;
                }
                if node.bound >= least {
                    self.branch(node, stack);
                }
            }
            meter.tick(cost)?;
            spent += cost as u64;
        }
        let node_bytes = size_of::<f32>() * (2 * self.graph.len() + self.cliques.len());
        meter
            .reserve(stack.len() * node_bytes)
            .map(|_| (best, spent))
    }

    /// Lowers the bound and bans what the prices rule out. Says whether a set of at `least` so many may be left.
    fn tighten(&self, node: &mut Node, least: usize, ticks: &mut usize) -> bool {
        let mut cliques = Lists::default();
        for clique in self.cliques.iter() {
            cliques.push(
                clique
                    .iter()
                    .copied()
                    .filter(|&vertex| node.is_allowed[vertex]),
            );
        }
        let (memberships, mut before) = (cliques.transposed(self.graph.len()), f64::INFINITY);
        while node.bound >= least {
            node.relaxation.improve(&cliques, &memberships);
            *ticks += STEPS * (cliques.total_len() + self.graph.len()) / 4;
            let bound = node
                .relaxation
                .bound(&memberships, &mut node.is_allowed, least);
            node.bound = node.bound.min(bound as usize);
            if bound - HOPEFUL_ROUNDS * (before - bound) >= least as f64 {
                break;
            }
            before = bound;
        }
        node.bound >= least
    }

    /// An independent set that takes the vertices in the order of their values, and then any others.
    fn rounded(&self, node: &Node) -> Vec<usize> {
        let (values, mut by_value) = (&node.relaxation.values, Vec::from_iter(0..self.graph.len()));
        by_value.sort_by(|&one, &other| values[other].total_cmp(&values[one]));
        let (mut is_free, mut taken) = (node.is_allowed.clone(), Vec::new());
        for vertex in by_value {
            if std::mem::take(&mut is_free[vertex]) {
                taken.push(vertex);
                self.graph
                    .around(vertex)
                    .for_each(|other| is_free[other] = false);
            }
        }
        taken
    }

    /// Pushes the two children, unless no allowed vertex has an allowed neighbour.
    fn branch(&self, node: Node, stack: &mut Vec<Node>) {
        let (is_allowed, values) = (&node.is_allowed, &node.relaxation.values);
        let rivals = |vertex: usize| self.graph.around(vertex).filter(|&other| is_allowed[other]);
        // Banning a vertex loses its value, and taking it loses that of its rivals.
        let loss =
            |vertex: usize| values[vertex] * rivals(vertex).map(|other| values[other]).sum::<f32>();
        let contested = (0..values.len())
            .filter(|&vertex| is_allowed[vertex] && rivals(vertex).next().is_some());
        let losses = contested.map(|vertex| (vertex, loss(vertex)));
        let Some((vertex, _)) = losses.max_by(|one, other| one.1.total_cmp(&other.1)) else {
            return;
        };
        let square = self.graph.squares[vertex];
        let image = |symmetry: &Symmetry| self.board.image(*symmetry, square);
        let (mut without, mut with) = (node.clone(), node.clone());
        for image in node
            .symmetries
            .iter()
            .filter_map(|it| self.graph.vertices[image(it)])
        {
            without.is_allowed[usize::from(image)] = false;
        }
        rivals(vertex).for_each(|rival| with.is_allowed[rival] = false);
        with.symmetries.retain(|symmetry| image(symmetry) == square);
        stack.extend([without, with]);
    }
}
