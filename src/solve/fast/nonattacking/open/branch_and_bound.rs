//! The largest independent set, by branch and bound on a fractional cover by cliques.
//!
//! Give each clique a price. If the prices of a vertex's cliques add up to 1, no independent set is larger
//! than the sum of all prices; each vertex that falls short adds what it lacks. [`Tableau`] finds the best
//! prices, and the bound is then worked out from them afresh. A vertex whose prices pass 1 by more than
//! the bound has to spare is banned at once. The search either takes a vertex, or bans it together with
//! its images under the symmetries that are left.

use std::ops::RangeInclusive;

use super::simplex::{Real, TOLERANCE, Tableau, Variable};
use crate::chess::{Square, Symmetry};
use crate::solve::common::Lists;
use crate::solve::fast::nonattacking::board::Board;
use crate::solve::fast::nonattacking::cells;
use crate::solve::fast::nonattacking::graph::Graph;
use crate::solve::tuning::most::*;
use crate::solve::{Budget, Meter, Reservation, Stop, schedule};

/// Far more than the rounding error of a sum of prices in double precision.
const MARGIN: f64 = 1e-6;

pub(super) struct BranchAndBound<'a> {
    problem: Problem<'a>,
    stacks: [Vec<Node>; STACKS],
}

struct Problem<'a> {
    board: &'a Board,
    graph: &'a Graph,
    /// The cells come first, and between them all hold every edge.
    cliques: Lists<usize>,
    cells: usize,
}

struct Node {
    tableau: Tableau,
    is_allowed: Vec<bool>,
    /// Those that keep the branches above.
    symmetries: Vec<Symmetry>,
    /// On the sets of this node that are still wanted.
    bound: usize,
    pivots: usize,
    _room: Option<Reservation>,
}

impl<'a> BranchAndBound<'a> {
    /// `board` must have one squad, of which `graph` is the graph. `None` if that is too large.
    pub(super) fn new(
        board: &'a Board,
        graph: &'a Graph,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Stop> {
        let vertex = |square: Square| graph.vertices[square].map(usize::from);
        let mut cliques = Lists::new();
        for cell in cells::of(board, 0, &board.squads[0].open, meter)? {
            cliques.push(cell.into_iter().filter_map(vertex));
        }
        let cells = cliques.len();
        if cells * graph.len() > MOST_ENTRIES || !cover_edges(&mut cliques, board, graph, meter)? {
            return Ok(None);
        }
        let root = Node {
            tableau: Tableau::new(&cliques, cells, graph.len()),
            is_allowed: vec![true; graph.len()],
            symmetries: board.symmetries.clone(),
            bound: cells,
            pivots: 0,
            _room: None,
        };
        let mut stacks: [Vec<_>; STACKS] = Default::default();
        stacks[0].push(root);
        let problem = Problem {
            board,
            graph,
            cliques,
            cells,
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
            // The largest tableau is nearest the root, and has the most work below it.
            if let Some(donor) = donors.max_by_key(|&donor| self.stacks[donor][0].tableau.bytes())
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
            let mut cost = 1 + node.tableau.ticks();
            let is_hopeful = node.tableau.objective() > least as Real - 10.0 * TOLERANCE;
            node.pivots += 1;
            if is_hopeful
                && node.pivots < PIVOTS_PER_VERTEX * self.graph.len()
                && node.tableau.improve(&node.is_allowed)
            {
                stack.push(node);
            } else if self.tighten(&mut node, least) {
                cost = 8 * cost + 4 * self.graph.len();
                let found = self.rounded(&node);
                if found.len() >= least {
                    least = found.len() + 1;
                    best = found;
                }
                if node.bound >= least {
                    self.branch(&node, stack, meter.budget())?;
                }
            }
            meter.tick(cost)?;
            spent += cost as u64;
        }
        Ok((best, spent))
    }

    /// Lowers the bound and bans what the prices rule out. Says whether a set of at `least` so many may be left.
    fn tighten(&self, node: &mut Node, least: usize) -> bool {
        let (mut paid, mut bound) = (vec![0.0; self.graph.len()], MARGIN);
        for (clique, price) in node.tableau.prices().filter(|(_, price)| price.is_finite()) {
            bound += f64::from(price);
            for &vertex in &self.cliques[clique] {
                paid[vertex] += f64::from(price);
            }
        }
        let allowed = paid
            .iter()
            .zip(&node.is_allowed)
            .filter(|(_, is_allowed)| **is_allowed);
        bound += allowed.map(|(paid, _)| (1.0 - paid).max(0.0)).sum::<f64>();
        for (is_allowed, paid) in node.is_allowed.iter_mut().zip(paid) {
            *is_allowed &= bound - (paid - 1.0) >= least as f64;
        }
        node.bound = node.bound.min(bound as usize);
        node.bound >= least
    }

    /// An independent set that takes the vertices in the order of their values, and then any others.
    fn rounded(&self, node: &Node) -> Vec<usize> {
        let mut solution: Vec<_> = node.tableau.solution().collect();
        solution.sort_by(|one, other| other.1.total_cmp(&one.1));
        let (mut is_free, mut taken) = (node.is_allowed.clone(), Vec::new());
        let by_value = solution.into_iter().map(|(vertex, _)| vertex);
        for vertex in by_value.chain(0..self.graph.len()) {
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
    fn branch(&self, node: &Node, stack: &mut Vec<Node>, budget: &Budget) -> Result<(), Stop> {
        let is_allowed = &node.is_allowed;
        let mut values = vec![0.0; self.graph.len()];
        let solution = node.tableau.solution();
        for (vertex, value) in solution.filter(|&(vertex, _)| is_allowed[vertex]) {
            values[vertex] = value;
        }
        let rivals = |vertex: usize| self.graph.around(vertex).filter(|&other| is_allowed[other]);
        // Banning a vertex loses its value, and taking it loses that of its rivals.
        let loss = |vertex: usize| {
            values[vertex] * rivals(vertex).map(|other| values[other]).sum::<Real>()
        };
        let fractional = (0..values.len()).filter(|&vertex| values[vertex] > TOLERANCE);
        let losses = fractional
            .map(|vertex| (vertex, loss(vertex)))
            .filter(|&(_, loss)| loss > 0.0);
        let costliest = losses
            .max_by(|one, other| one.1.total_cmp(&other.1))
            .map(|(vertex, _)| vertex);
        let any = || {
            (0..values.len()).find(|&vertex| is_allowed[vertex] && rivals(vertex).next().is_some())
        };
        let Some(vertex) = costliest.or_else(any) else {
            return Ok(());
        };
        let square = self.graph.squares[vertex];
        let image = |symmetry: &Symmetry| self.board.image(*symmetry, square);
        let images = node.symmetries.iter().map(image);
        let images = images.filter_map(|image| self.graph.vertices[image]);
        let images: Vec<_> = images.map(usize::from).collect();
        stack.push(self.child(node, &images, node.symmetries.clone(), budget)?);
        let mut keeping = node.symmetries.clone();
        keeping.retain(|symmetry| image(symmetry) == square);
        stack.push(self.child(node, &Vec::from_iter(rivals(vertex)), keeping, budget)?);
        Ok(())
    }

    fn child(
        &self,
        parent: &Node,
        banned: &[usize],
        symmetries: Vec<Symmetry>,
        budget: &Budget,
    ) -> Result<Node, Stop> {
        let mut is_allowed = parent.is_allowed.clone();
        banned.iter().for_each(|&vertex| is_allowed[vertex] = false);
        let wants_row = |variable| match variable {
            Variable::Vertex(_) => true,
            // A clique of one says no more than the cell of that vertex does.
            Variable::Slack(clique) => {
                let clique = usize::from(clique);
                let members = self.cliques[clique].iter();
                let mut allowed = members.filter(|&&vertex| is_allowed[vertex]);
                allowed.nth(usize::from(clique >= self.cells)).is_some()
            }
        };
        let wants_column = |variable| match variable {
            Variable::Vertex(vertex) => is_allowed[usize::from(vertex)],
            Variable::Slack(_) => true,
        };
        let tableau = parent.tableau.reduced(wants_row, wants_column);
        Ok(Node {
            _room: Some(budget.reserve(tableau.bytes())?),
            tableau,
            is_allowed,
            symmetries,
            bound: parent.bound,
            pivots: 0,
        })
    }
}
