//! Fills a crowded board row by row, always taking the row with the fewest legal squares next.
//!
//! This serves men of one kind who each take a row, when few rows stay empty: n amazons on n x n, say. If
//! they take columns too and none may stay empty, a column with one legal square is filled at once.

use super::sites::Sites;
use super::{Opening, Search};
use crate::chess::Square;
use crate::solve::common::{bits, random_below};
use crate::solve::fast::nonattacking::board::Board;
use crate::solve::tuning::{
    Shortcut,
    peace_search::{FEWEST_MEN_BY_ROWS, MOST_SPARE_ROWS, PROBES},
};
use crate::solve::{Meter, Stop};

/// A row is one word, and a larger board that is so crowded could not be counted anyway.
const MOST: usize = u32::BITS as usize;
/// What a row that stays empty leaves legal.
const EVERYTHING: [u32; MOST] = [u32::MAX; MOST];

pub(super) struct RowSearch {
    /// The row and the column of each site.
    places: Vec<(usize, usize)>,
    /// For a man on each column of each row, the columns of every row that he leaves legal.
    peaceful: Vec<[[u32; MOST]; MOST]>,
    takes_columns: bool,
}

#[derive(Clone, Copy, Default)]
struct Row {
    columns: u32,
    number: u32,
}

/// A position, and the branches from it that are yet to be tried.
#[derive(Clone, Copy, Default)]
struct Level {
    /// The first `len` are the other rows that have a legal square.
    rows: [Row; MOST],
    len: usize,
    men: usize,
    /// The row to fill, with its untried columns.
    chosen: Row,
    may_stay_empty: bool,
}

/// What [`Level::derive`] found.
enum Position {
    /// It has so many solutions, and needs no branch.
    Counted(u32),
    Open,
}

impl RowSearch {
    /// `None` unless the board suits it.
    pub(super) fn new(
        board: &Board,
        sites: &Sites,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Stop> {
        let (size, squad) = (board.size, &board.squads[0]);
        let place = |&Square { file, rank }: &Square| {
            let (row, column) = if size.width() >= size.height() {
                (rank, file)
            } else {
                (file, rank)
            };
            (usize::from(row), usize::from(column))
        };
        let rows = sites.row_starts.chunk_by(PartialEq::eq).count();
        let suits = board.squads.len() == 1
            && squad.rides_straight()
            && size.width().max(size.height()) <= MOST
            && squad.men >= FEWEST_MEN_BY_ROWS.max(rows.saturating_sub(MOST_SPARE_ROWS))
            && squad.lines.iter().any(|lines| sites.rows_lie_on(lines));
        if !suits || !Shortcut::Rows.is_on() {
            return Ok(None);
        }
        let places: Vec<_> = sites.squares.iter().map(place).collect();
        let mut peaceful = vec![[EVERYTHING; MOST]; size.width().min(size.height())];
        for (site, &(row, column)) in places.iter().enumerate() {
            meter.tick(MOST)?;
            board.for_each_rival([0; 2], sites.squares[site], |square| {
                if let Some(rival) = sites.numbers[square].map(usize::from) {
                    peaceful[row][column][places[rival].0] &= !(1 << places[rival].1);
                }
            });
        }
        let takes_columns = places.iter().all(|&(row, column)| {
            let others = places.iter().filter(|other| other.1 == column);
            others.fold(0, |legal, other| {
                legal | peaceful[row][column][other.0] >> column & 1
            }) == 0
        });
        Ok(Some(Self {
            places,
            peaceful,
            takes_columns,
        }))
    }

    /// A level from which the one branch leads to `opening`.
    fn above(&self, search: &Search<'_>, opening: &Opening) -> Level {
        let mut level = Level {
            rows: std::array::from_fn(|number| Row {
                columns: 0,
                number: number as u32,
            }),
            len: self.peaceful.len(),
            men: search.turns.len() - opening.depth,
            may_stay_empty: true,
            ..Level::default()
        };
        for (row, column) in bits::members(&opening.legal).map(|site| self.places[site]) {
            level.rows[row].columns |= 1 << column;
        }
        level
    }

    /// The ways to place the men that `opening` lacks: at least two.
    pub(super) fn count(
        &self,
        search: &Search<'_>,
        opening: &Opening,
        meter: &mut Meter<'_>,
    ) -> Result<u128, Stop> {
        let mut levels = [Level::default(); MOST + 2];
        levels[0] = self.above(search, opening);
        search.kernel.run(
            #[inline(always)]
            || {
                let (mut total, mut depth) = (0, 1);
                while depth > 0 {
                    let (above, below) = levels.split_at_mut(depth);
                    let parent = &mut above[depth - 1];
                    match self.next_branch(parent, &mut below[0]) {
                        None => depth -= 1,
                        Some(position) => {
                            meter.tick(parent.ticks())?;
                            match position {
                                Position::Counted(solutions) => total += u128::from(solutions),
                                Position::Open => depth += 1,
                            }
                        }
                    }
                }
                Ok(total)
            },
        )
    }

    /// About what [`Self::count`] would take, from a few random descents.
    pub(super) fn ticks(
        &self,
        search: &Search<'_>,
        opening: &Opening,
        random: &mut fastrand::Rng,
    ) -> f64 {
        let mut ticks = 0.0;
        for _ in 0..PROBES {
            let (mut level, mut weight) = (self.above(search, opening), 1.0);
            loop {
                let (mut child, mut open) = (Level::default(), Vec::new());
                while let Some(position) = self.next_branch(&mut level, &mut child) {
                    ticks += weight * level.ticks() as f64;
                    open.extend(matches!(position, Position::Open).then_some(child));
                }
                if open.is_empty() {
                    break;
                }
                weight *= open.len() as f64;
                level = open[random_below(random, open.len())];
            }
        }
        ticks / PROBES as f64
    }

    /// Takes the next branch of `parent`, if there is one.
    #[inline(always)]
    fn next_branch(&self, parent: &mut Level, child: &mut Level) -> Option<Position> {
        let Row { columns, number } = parent.chosen;
        let (peaceful, men) = if columns != 0 {
            parent.chosen.columns &= columns - 1;
            (
                &self.peaceful[number as usize][columns.trailing_zeros() as usize % MOST],
                parent.men - 1,
            )
        } else if std::mem::take(&mut parent.may_stay_empty) {
            (&EVERYTHING, parent.men)
        } else {
            return None;
        };
        Some(child.derive(parent, peaceful, men, self.takes_columns))
    }
}

impl Level {
    fn ticks(&self) -> usize {
        1 + self.len / 8
    }

    /// Becomes the rows of `parent` cut down to `peaceful`, with so many `men` to place.
    #[inline(always)]
    fn derive(
        &mut self,
        parent: &Self,
        peaceful: &[u32; MOST],
        men: usize,
        takes_columns: bool,
    ) -> Position {
        let (mut len, mut fewest) = (0, usize::MAX);
        let (mut once, mut twice) = (0, 0);
        for row in &parent.rows[..parent.len] {
            let columns = row.columns & peaceful[row.number as usize % MOST];
            self.rows[len % MOST] = Row { columns, ..*row };
            // An empty row wraps round to the greatest number, and is never chosen.
            let key = (columns.count_ones() as usize)
                .wrapping_sub(1)
                .wrapping_mul(MOST);
            fewest = fewest.min(key | (len % MOST));
            len += usize::from(columns != 0);
            twice |= once & columns;
            once |= columns;
        }
        let columns = if takes_columns {
            once.count_ones() as usize
        } else {
            usize::MAX
        };
        if len.min(columns) < men {
            return Position::Counted(0);
        } else if men == 1 {
            return Position::Counted(
                self.rows[..len]
                    .iter()
                    .map(|row| row.columns.count_ones())
                    .sum(),
            );
        }
        let (mut place, mut allowed) = (fewest % MOST, u32::MAX);
        self.may_stay_empty = len > men;
        let lone = once & !twice;
        if columns == men && lone != 0 && (fewest >= MOST || self.may_stay_empty) {
            allowed = lone & lone.wrapping_neg();
            place = self
                .rows
                .iter()
                .position(|row| row.columns & allowed != 0)
                .unwrap_or(0);
            self.may_stay_empty = false;
        }
        (self.chosen, self.len, self.men) = (self.rows[place], len - 1, men);
        self.chosen.columns &= allowed;
        self.rows[place] = self.rows[len - 1];
        Position::Open
    }
}
