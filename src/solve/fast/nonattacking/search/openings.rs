//! The placements of the first few men, one from each symmetry class.
//!
//! While some symmetries still map the position onto itself, the next site is taken together with its [`orbit`].

use itertools::Itertools;

use super::Search;
use crate::chess::Symmetry;
use crate::solve::common::bits;
use crate::solve::common::orbit::{self, Few};
use crate::solve::tuning::peace_search::SYMMETRIC_MEN;
use crate::solve::{Meter, Stop};

#[derive(Clone)]
pub(in crate::solve::fast::nonattacking) struct Opening {
    /// A mask for each squad. Those of squads that are wholly placed mean nothing.
    pub(super) legal: Vec<u64>,
    pub(super) depth: usize,
    /// The number of openings that this one stands for.
    pub(super) images: u8,
    symmetries: Few<Symmetry>,
}

impl Opening {
    pub(super) fn root(search: &Search<'_>) -> Self {
        Self {
            symmetries: search.board.symmetries[..].into(),
            ..Self::new(search.root(), 0)
        }
    }

    /// A position of `depth` men that stands for itself alone, and whose symmetries go unused.
    pub(super) fn new(legal: Vec<u64>, depth: usize) -> Self {
        Self {
            legal,
            depth,
            images: 1,
            symmetries: [Symmetry::Identity][..].into(),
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
            let is_symmetric = opening.symmetries.len() > 1;
            if opening.depth >= self.depth
                && !(is_symmetric && opening.depth < self.symmetric_depth)
            {
                return Ok(Some(opening));
            }
            let (board, sites) = (search.board, &search.sites);
            let first = bits::first(search.mask(&opening.legal, turn.squad)).unwrap_or(0);
            let image = |site: usize, symmetry| {
                sites.numbers[board.image(symmetry, sites.squares[site])].map_or(0, usize::from)
            };
            let (orbit, subsets) = orbit::subsets(first, &opening.symmetries, turn.like, image);
            for site in orbit {
                bits::remove(&mut opening.legal[turn.squad * sites.words..], site);
            }
            let place = self.pending.len();
            let clash = |[&one, &other]: [&usize; 2]| {
                board.attacks(turn.squad, sites.squares[one], sites.squares[other])
            };
            for subset in subsets
                .into_iter()
                .filter(|it| !it.members.iter().array_combinations().any(clash))
            {
                let mut legal = opening.legal.clone();
                (subset.members.iter())
                    .for_each(|&site| search.strike(&mut legal, turn.squad, site));
                self.pending.push(Opening {
                    legal,
                    depth: opening.depth + subset.members.len(),
                    images: opening.images * subset.images.len() as u8,
                    symmetries: subset.symmetries,
                });
            }
            self.pending.insert(place, opening);
        }
        Ok(None)
    }
}
