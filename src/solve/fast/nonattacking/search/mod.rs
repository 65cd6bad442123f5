//! Counts by search over masks.
//!
//! Each squad keeps its legal squares as a mask, and the squads are placed one after another, like men
//! on rising squares. The first few men are placed once for each symmetry class (see [`openings`]).
//! The last three are not placed at all, but counted by [`kernel`]. Men of one kind who ride ranks and
//! files begin from [`frames`] instead of openings.
//! Where nearly every row needs a man, [`rows`] chooses the order of placing as it goes.

mod descent;
mod forecast;
mod frames;
mod kernel;
mod openings;
mod rows;
mod sites;
mod table;
mod tasks;
#[cfg(test)]
mod tests;

use super::board::Board;
use crate::chess::Square;
use crate::solve::common::bits;
use crate::solve::tuning::peace_search::MEN_BEFORE_ROWS;
use crate::solve::{Meter, Reservation, Stop};
pub(super) use descent::Worker;
pub(super) use forecast::Forecast;
use kernel::Kernel;
pub(super) use openings::Opening;
use rows::RowSearch;
use sites::Sites;
use table::Table;

/// One man of the army, in the order of placing.
#[derive(Clone, Copy)]
struct Turn {
    squad: usize,
    /// He and the like men after him.
    like: usize,
    /// Whether a row can hold only one of them.
    takes_a_row: bool,
}

/// A board made ready for search. Its squads are placed in their order.
pub(super) struct Search<'a> {
    board: &'a Board,
    sites: Sites,
    turns: Vec<Turn>,
    table: Table,
    /// If there is one, it takes over from the openings.
    rows: Option<RowSearch>,
    kernel: Kernel,
    _room: Reservation,
}

impl<'a> Search<'a> {
    pub(super) fn new(board: &'a Board, meter: &mut Meter<'_>) -> Result<Self, Stop> {
        let sites = Sites::new(board);
        let mut turns = Vec::new();
        for (squad, own) in board.squads.iter().enumerate() {
            let takes_a_row = own.lines.iter().any(|lines| sites.rows_lie_on(lines));
            turns.extend((1..=own.men).rev().map(|like| Turn {
                squad,
                like,
                takes_a_row,
            }));
        }
        let bytes = Table::bytes(board.squads.len(), sites.words);
        // Before the table is allocated, so that a short allowance never pays for a large one.
        meter.tick(bytes / 64)?;
        let room = meter.reserve(bytes)?;
        Ok(Self {
            table: Table::new(board, &sites, meter)?,
            board,
            sites,
            turns,
            rows: None,
            kernel: Kernel::chosen(),
            _room: room,
        })
    }

    /// With the order of placing that is forecast to be quicker.
    pub(super) fn quickest(
        board: &'a Board,
        meter: &mut Meter<'_>,
    ) -> Result<(Self, Forecast), Stop> {
        let mut search = Self::new(board, meter)?;
        let by_sites = search.forecast(None, meter)?;
        search.rows = RowSearch::new(board, &search.sites, meter)?;
        if search.rows.is_some() {
            let by_rows = search.forecast(None, meter)?;
            if by_rows.ticks < by_sites.ticks {
                return Ok((search, by_rows));
            }
        }
        search.rows = None;
        Ok((search, by_sites))
    }

    /// The men that are placed before the rest are counted in bulk.
    fn placed_men(&self) -> usize {
        if self.rows.is_some() {
            return MEN_BEFORE_ROWS;
        }
        self.turns.len().saturating_sub(3)
    }

    /// The masks of the empty board, squad after squad.
    fn root(&self) -> Vec<u64> {
        let Sites { squares, words, .. } = &self.sites;
        let mut legal = vec![0; self.board.squads.len() * words];
        for (mask, squad) in legal.chunks_mut(*words).zip(&self.board.squads) {
            let open = (0..squares.len()).filter(|&site| squad.open[squares[site]]);
            open.for_each(|site| bits::insert(mask, site));
        }
        legal
    }

    fn mask<'m>(&self, legal: &'m [u64], squad: usize) -> &'m [u64] {
        &legal[squad * self.sites.words..][..self.sites.words]
    }

    /// Puts a man of `squad` on `site`: he closes squares to his own and to later squads.
    fn strike(&self, legal: &mut [u64], squad: usize, site: usize) {
        for (other, mask) in legal.chunks_mut(self.sites.words).enumerate().skip(squad) {
            for (index, word) in mask.iter_mut().enumerate() {
                *word &= self.table.peaceful(squad, other, index, site);
            }
        }
    }

    /// The ticks that it takes to copy and [`Self::strike`] the masks.
    fn strike_ticks(&self) -> usize {
        4 + self.board.squads.len() * self.sites.words / 3
    }

    /// The sites where the man of turn `depth` may stand lie below this, if all his followers are to
    /// fit. `None` if they cannot.
    fn limit(&self, legal: &[u64], depth: usize) -> Option<usize> {
        let turn = self.turns[depth];
        let mut later = self.board.squads.iter().enumerate().skip(turn.squad + 1);
        let fit = later.all(|(index, squad)| bits::len(self.mask(legal, index)) >= squad.men);
        let mask = self.mask(legal, turn.squad);
        let limit = fit.then(|| turn.limit(mask, &self.sites.row_starts))?;
        bits::first(mask)
            .filter(|&first| first < limit)
            .map(|_| limit)
    }

    /// The squares of `opening` that are legal for `squad`.
    pub(super) fn squares(&self, opening: &Opening, squad: usize) -> impl Iterator<Item = Square> {
        bits::members(self.mask(&opening.legal, squad)).map(|site| self.sites.squares[site])
    }
}

impl Turn {
    /// The man must stand below this site, to leave room in `mask` for the like men after him.
    #[inline(always)]
    fn limit(self, mask: &[u64], row_starts: &[u16]) -> usize {
        let mut limit = row_starts.len();
        for _ in 1..self.like {
            let Some(last) = bits::last_below(mask, limit) else {
                return 0;
            };
            limit = if self.takes_a_row {
                row_starts[last].into()
            } else {
                last
            };
        }
        limit
    }
}
