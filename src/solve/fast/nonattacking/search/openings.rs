//! The placements of the first few men, one from each symmetry class.
//!
//! While some symmetries still map the position onto itself, the next site is taken together with its
//! orbit under them. Of the subsets of that orbit that the squad could occupy, only the least of each
//! class is tried, and stands for all its images. The orbit is then closed to the squad, and the
//! symmetries that keep the subset carry on. With none left, an orbit is one site, and this is the
//! plain search.

use super::Search;
use crate::solve::common::bits;
use crate::solve::tuning::peace_search::SYMMETRIC_MEN;
use crate::solve::{Meter, Stop};

/// As a set of places in the board's list of symmetries.
const IDENTITY: u8 = 1;

#[derive(Clone)]
pub(in crate::solve::fast::nonattacking) struct Opening {
    /// A mask for each squad. Those of squads that are wholly placed mean nothing.
    pub(super) legal: Vec<u64>,
    pub(super) depth: usize,
    /// The number of openings that this one stands for.
    pub(super) images: u8,
    symmetries: u8,
}

impl Opening {
    pub(super) fn root(search: &Search<'_>) -> Self {
        Self {
            legal: search.root(),
            depth: 0,
            images: 1,
            symmetries: u8::MAX >> (8 - search.board.symmetries.len()),
        }
    }

    /// A position of `depth` men that stands for itself alone, and whose symmetries go unused.
    pub(super) fn new(legal: Vec<u64>, depth: usize) -> Self {
        Self {
            legal,
            depth,
            images: 1,
            symmetries: IDENTITY,
        }
    }
}

pub(super) struct Openings<'a> {
    search: &'a Search<'a>,
    pending: Vec<Opening>,
    depth: usize,
    symmetric_depth: usize,
}

impl<'a> Openings<'a> {
    /// Extends `start` to `depth` men, and a symmetric position further, towards `deepest`. An orbit
    /// may take an opening past either, but never past the end of a squad.
    pub(super) fn new(
        search: &'a Search<'a>,
        start: Opening,
        depth: usize,
        deepest: usize,
    ) -> Self {
        Self {
            search,
            pending: vec![start],
            depth,
            symmetric_depth: deepest.min(SYMMETRIC_MEN),
        }
    }

    pub(super) fn next(&mut self, meter: &mut Meter<'_>) -> Result<Option<Opening>, Stop> {
        let search = self.search;
        while let Some(mut opening) = self.pending.pop() {
            meter.tick(search.strike_ticks())?;
            let Some(turn) = search.turns.get(opening.depth) else {
                return Ok(Some(opening));
            };
            if search.limit(&opening.legal, opening.depth).is_none() {
                continue;
            }
            let is_symmetric = opening.symmetries != IDENTITY;
            if opening.depth >= self.depth
                && !(is_symmetric && opening.depth < self.symmetric_depth)
            {
                return Ok(Some(opening));
            }
            let orbit = Orbit::first(search, &opening);
            let closed = opening.legal[turn.squad * search.sites.words..].as_mut();
            for &site in orbit.sites() {
                bits::remove(closed, site);
            }
            let place = self.pending.len();
            for subset in 1..=u8::MAX >> (8 - orbit.len) {
                let child = orbit.occupy(subset, search, &opening);
                self.pending.extend(child);
            }
            self.pending.insert(place, opening);
        }
        Ok(None)
    }
}

struct Orbit {
    sites: [usize; 8],
    len: usize,
    /// Where each symmetry takes each member, by place in `sites`.
    images: [[u8; 8]; 8],
}

impl Orbit {
    /// The orbit of the lowest site that is legal for the next man.
    fn first(search: &Search<'_>, opening: &Opening) -> Self {
        let mask = search.mask(&opening.legal, search.turns[opening.depth].squad);
        let mut orbit = Self {
            sites: [bits::first(mask).unwrap_or(0); 8],
            len: 1,
            images: [[0; 8]; 8],
        };
        let mut member = 0;
        while member < orbit.len {
            let square = search.sites.squares[orbit.sites[member]];
            for index in bits::of_word(opening.symmetries.into()) {
                let image = search.board.image(search.board.symmetries[index], square);
                let site = search.sites.numbers[image].map_or(0, usize::from);
                let place = orbit.sites().iter().position(|&known| known == site);
                let place = place.unwrap_or(orbit.len);
                orbit.sites[place] = site;
                orbit.len = orbit.len.max(place + 1);
                orbit.images[index][member] = place as u8;
            }
            member += 1;
        }
        orbit
    }

    fn sites(&self) -> &[usize] {
        &self.sites[..self.len]
    }

    /// `parent` with men on `subset`, if they are at peace and no image of `subset` is less.
    fn occupy(&self, subset: u8, search: &Search<'_>, parent: &Opening) -> Option<Opening> {
        let turn = search.turns[parent.depth];
        let men = subset.count_ones() as usize;
        if men > turn.like {
            return None;
        }
        let members = || bits::of_word(subset.into());
        let mut symmetries = 0u8;
        for index in bits::of_word(parent.symmetries.into()) {
            let image: u8 = members()
                .map(|member| 1 << self.images[index][member])
                .sum();
            if image < subset {
                return None;
            }
            symmetries |= u8::from(image == subset) << index;
        }
        let square = |member: usize| search.sites.squares[self.sites[member]];
        let attacks = |one, other| search.board.attacks(turn.squad, square(one), square(other));
        if members().any(|one| members().any(|other| attacks(one, other))) {
            return None;
        }
        let mut legal = parent.legal.clone();
        members().for_each(|member| search.strike(&mut legal, turn.squad, self.sites[member]));
        Some(Opening {
            legal,
            depth: parent.depth + men,
            images: parent.images
                * (parent.symmetries.count_ones() / symmetries.count_ones()) as u8,
            symmetries,
        })
    }
}
