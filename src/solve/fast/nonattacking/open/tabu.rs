//! Looks for a large independent set by tabu search. It can never show that there is no larger one.
//!
//! Each step adds the vertex that gains the most, and evicts its neighbours, who may not return for a
//! few steps. Most tries first impose a random symmetry of the graph, and take whole orbits as vertices.
//! That makes the problem several times smaller, and the fullest placements are often symmetric. On a
//! plain torus the symmetries include shifts, and multiplying the coordinates by a number.

use std::iter::zip;
use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::chess::{Square, Symmetry};
use crate::solve::common::{Lists, random_below, scramble};
use crate::solve::fast::nonattacking::board::Board;
use crate::solve::fast::nonattacking::graph::Graph;
use crate::solve::tuning::most::*;
use crate::solve::{Budget, Meter, Stop, schedule};

/// Taken from the gain of a vertex that may not be added. It is more than any true gain or loss.
const BARRED: i16 = 1 << 13;
/// Gains are compared so many at a time, which the compiler does in vectors.
const LANES: usize = 32;

pub(super) struct Tabu<'a> {
    board: &'a Board,
    graph: &'a Graph,
    /// The seed of each try is its number.
    tries: u64,
}

impl<'a> Tabu<'a> {
    /// `board` must have one squad, of which `graph` is the graph.
    pub(super) fn new(board: &'a Board, graph: &'a Graph) -> Self {
        Self {
            board,
            graph,
            tries: 0,
        }
    }

    /// The largest set found in about `ticks`, if it has one of the `wanted` sizes.
    pub(super) fn run(
        &mut self,
        wanted: RangeInclusive<usize>,
        ticks: u64,
        budget: &Budget,
    ) -> Result<Option<Vec<usize>>, Stop> {
        let ticks_per_try = (ticks.saturating_mul(SHORTEST_TRY_TICKS))
            .isqrt()
            .max(8 * self.graph.len() as u64);
        let (mut best, mut spent) = (None::<Vec<usize>>, 0);
        while spent < ticks && best.as_ref().is_none_or(|best| best.len() < *wanted.end()) {
            // A batch is long enough for threads, and short enough to stop soon after a success.
            let batch = (ticks / ticks_per_try / 4).clamp(1, 64);
            let seeds = self.tries..self.tries + batch;
            self.tries = seeds.end;
            let tries = schedule::map(seeds, budget, |seed, meter| {
                self.try_once(seed, &wanted, ticks_per_try as usize, meter)
            })?;
            for (found, ticks) in tries {
                spent += ticks as u64;
                if found.len() >= best.as_ref().map_or(*wanted.start(), |best| best.len() + 1) {
                    best = Some(found);
                }
            }
        }
        Ok(best)
    }

    /// The best set under one symmetry, and the ticks spent.
    fn try_once(
        &self,
        seed: u64,
        wanted: &RangeInclusive<usize>,
        ticks: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(Vec<usize>, usize), Stop> {
        let mut random = Rng::with_seed(scramble(seed));
        let orbits = self.orbits(&self.random_symmetry(&mut random));
        let mut spent = 1 + 2 * self.graph.len();
        meter.tick(spent)?;
        let square = |&vertex: &usize| self.graph.squares[vertex];
        let squares = || orbits.iter().flatten().map(square);
        let lines = self.board.squads[0].lines.iter();
        let met = lines.map(|lines| lines.meeting(squares()));
        if met.fold(squares().count(), usize::min) < *wanted.start() {
            return Ok((Vec::new(), spent));
        }
        let mut search = Search::new(self.graph, &orbits, &mut spent);
        meter.tick(spent)?;
        let (mut best, mut best_weight) = (Vec::new(), wanted.start() - 1);
        let limit = spent + ticks;
        for step in 0..STEPS_PER_PAIR * orbits.len().pow(2) {
            let cost = search.step(step, &mut random);
            meter.tick(cost)?;
            spent += cost;
            if search.weight > best_weight {
                let chosen = zip(orbits.iter(), &search.is_in).filter(|(_, is_in)| **is_in);
                best = chosen.flat_map(|(orbit, _)| orbit).copied().collect();
                best_weight = search.weight;
            }
            if spent > limit || best_weight >= *wanted.end() {
                break;
            }
        }
        Ok((best, spent))
    }

    /// The image of each vertex.
    fn random_symmetry(&self, random: &mut Rng) -> Vec<usize> {
        let Board {
            symmetries, size, ..
        } = self.board;
        let mut symmetry = symmetries[random_below(random, symmetries.len())];
        let (mut factor, mut shift) = (1, [0; 2]);
        let sides = [size.width(), size.height()];
        if self.board.is_plain_torus() {
            let way = random_below(random, 4);
            if way == 0 {
                symmetry = Symmetry::Identity;
            }
            if way < 2 || random.bool() {
                shift = sides.map(|side| random_below(random, side));
            }
            if way >= 2 {
                // A power has a lower order, and so shorter orbits, which clash with themselves less.
                let base = random_below(random, size.area());
                factor =
                    (0..=random_below(random, 6)).fold(1, |power, _| power * base % size.area());
            }
        }
        let images = |factor: usize| -> Vec<usize> {
            let image = |&square: &Square| {
                let Square { file, rank } = symmetry.apply(square, *size);
                let moved = |at: u8, axis: usize| {
                    ((usize::from(at) * factor + shift[axis]) % sides[axis]) as u8
                };
                self.graph.vertices[Square::new(moved(file, 0), moved(rank, 1))]
                    .map_or(0, usize::from)
            };
            self.graph.squares.iter().map(image).collect()
        };
        let scaled = images(factor);
        // Every square of a torus is like the first, so the map keeps all attacks if it keeps those.
        let keeps_attacks = || {
            self.graph
                .around(0)
                .all(|other| self.graph.joins(scaled[0], scaled[other]))
        };
        let is_one_to_one = || scaled.iter().filter(|&&image| image == scaled[0]).count() == 1;
        if factor == 1 || (is_one_to_one() && keeps_attacks()) {
            scaled
        } else {
            images(1)
        }
    }

    /// The orbits whose own members are at peace.
    fn orbits(&self, images: &[usize]) -> Lists<usize> {
        let (mut orbits, mut orbit) = (Lists::default(), Vec::new());
        let mut is_seen = vec![false; images.len()];
        for first in 0..images.len() {
            let mut vertex = first;
            while !std::mem::replace(&mut is_seen[vertex], true) {
                orbit.push(vertex);
                vertex = images[vertex];
            }
            let attacks = |&other: &usize| {
                self.board
                    .attacks(0, self.graph.squares[first], self.graph.squares[other])
            };
            if !orbit.is_empty() && !orbit.iter().any(attacks) {
                orbits.push(orbit.iter().copied());
            }
            orbit.clear();
        }
        orbits
    }
}

/// An independent set of orbits. Gains only steer it, so they may wrap without harm.
struct Search {
    neighbours: Lists<u16>,
    weights: Vec<i16>,
    /// What adding each orbit would do to the weight.
    gains: Vec<i16>,
    is_in: Vec<bool>,
    /// The orbits whose ban ends at each of the coming steps.
    bans: [Vec<usize>; LONGEST_BAN + 1],
    weight: usize,
}

impl Search {
    fn new(graph: &Graph, orbits: &Lists<usize>, ticks: &mut usize) -> Self {
        let mut orbit_of = vec![None; graph.len()];
        for (number, orbit) in (0u16..).zip(orbits.iter()) {
            orbit
                .iter()
                .for_each(|&vertex| orbit_of[vertex] = Some(number));
        }
        let (mut neighbours, mut last_seen_by) = (Lists::default(), vec![usize::MAX; orbits.len()]);
        for (number, orbit) in orbits.iter().enumerate() {
            let is_new = |&other: &u16| {
                std::mem::replace(&mut last_seen_by[usize::from(other)], number) != number
            };
            let around = graph.around(orbit[0]).filter_map(|vertex| orbit_of[vertex]);
            neighbours.push(around.filter(is_new));
            *ticks += graph.neighbours[orbit[0]].len() / 4;
        }
        let weights: Vec<_> = orbits.iter().map(|orbit| orbit.len() as i16).collect();
        let mut gains = weights.clone();
        gains.resize(orbits.len().next_multiple_of(LANES), i16::MIN);
        Self {
            neighbours,
            weights,
            gains,
            is_in: vec![false; orbits.len()],
            bans: Default::default(),
            weight: 0,
        }
    }

    /// Adds one orbit, and returns the ticks spent.
    fn step(&mut self, step: usize, random: &mut Rng) -> usize {
        for orbit in self.bans[step % (LONGEST_BAN + 1)].drain(..) {
            self.gains[orbit] = self.gains[orbit].wrapping_add(BARRED);
        }
        let chosen = match random.u32(..STEPS_PER_KICK) {
            0 => random_below(random, self.is_in.len()),
            _ => self.most_gainful(random),
        };
        let mut ticks = 4 + self.gains.len() / 128;
        if self.is_in.get(chosen) != Some(&false) {
            return ticks;
        }
        for place in 0..self.neighbours[chosen].len() {
            let other = usize::from(self.neighbours[chosen][place]);
            if self.is_in[other] {
                ticks += self.flip(other);
                self.bans[(step + 1 + random_below(random, LONGEST_BAN)) % (LONGEST_BAN + 1)]
                    .push(other);
            }
        }
        self.gains[chosen] = self.gains[chosen].wrapping_sub(BARRED);
        ticks + self.flip(chosen)
    }

    /// One of those with the greatest gain, looking from a random place on.
    fn most_gainful(&self, random: &mut Rng) -> usize {
        let greatest = self.gains.iter().copied().fold(i16::MIN, i16::max);
        let chunks = self.gains.as_chunks::<LANES>().0;
        let (first, lane) = (
            random_below(random, chunks.len()),
            random_below(random, LANES),
        );
        let has_it = |&chunk: &usize| {
            chunks[chunk]
                .iter()
                .fold(false, |any, &gain| any | (gain == greatest))
        };
        let chunk = (first..chunks.len())
            .chain(0..first)
            .find(has_it)
            .unwrap_or(0);
        let lane = (lane..LANES)
            .chain(0..lane)
            .find(|&lane| chunks[chunk][lane] == greatest);
        chunk * LANES + lane.unwrap_or(0)
    }

    /// Puts an orbit in or takes it out, and returns the ticks spent.
    fn flip(&mut self, orbit: usize) -> usize {
        self.is_in[orbit] ^= true;
        let change = self.weights[orbit] * if self.is_in[orbit] { 1 } else { -1 };
        self.weight = self.weight.wrapping_add_signed(change.into());
        for &other in &self.neighbours[orbit] {
            let gain = &mut self.gains[usize::from(other)];
            *gain = gain.wrapping_sub(change);
        }
        self.neighbours[orbit].len() / 16
    }
}
