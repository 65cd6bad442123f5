//! Counts like men who ride along two lines, as rooks and bishops do, by the lines that they occupy.
//!
//! The targets must be [staircases](staircase) of rows and columns. A man who blocks a line attacks along it too, so
//! all targets are lit just when no target has both its lines empty and, in Chess Light, no man is alone on
//! both of his.
//!
//! Take the columns in the order in which the rows, shortest first, come to cross them. Every row that
//! crosses the first empty column must hold a man, and no other row need. So the columns before that one
//! must be occupied, which is "free" less "empty", and those after it are free. Lone men are removed by
//! inclusion and exclusion too: a column may be kept for one, at the price of a change of sign. Then a
//! row needs to know only how many columns are free, and how many are kept and not yet used. Independent
//! men are simpler: each uses up his row and a free column.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};

use super::problem::Problem;
use crate::chess::Range;
use crate::solve::common::Binomials;
use crate::solve::common::crossings::{Crossings, staircase};
use crate::solve::tuning::Shortcut;
use crate::solve::{Budget, Meter, Reservation, Stop};

pub(super) struct Lines {
    /// One number, or every number that there is room for.
    men: RangeInclusive<usize>,
    allows_lone_men: bool,
    is_independent: bool,
    staircases: Vec<Vec<Stair>>,
}

/// Rows of one length.
#[derive(Clone, Copy)]
struct Stair {
    rows: usize,
    /// The columns that they cross and no shorter row does.
    new_columns: usize,
}

impl Lines {
    pub(super) fn new(problem: &Problem<'_>) -> Option<Self> {
        let rides = problem.movement(problem.sole_kind()?.white()).rides();
        let only_rides =
            rides.iter().all(|ride| ride.range == Range::Unlimited) && Shortcut::Lines.is_on();
        let steps = rides
            .iter()
            .map(|ride| ride.step)
            .filter(|&step| only_rides && step > (0, 0));
        let crossings = Crossings::new(
            problem.geometry(),
            steps.collect_array()?,
            problem.targets.iter().copied(),
        );
        let stairs = |rows: &Vec<_>| {
            let mut shorter = 0;
            let stair = |(rows, length)| Stair {
                rows,
                new_columns: length - std::mem::replace(&mut shorter, length),
            };
            Some(
                staircase(rows)?
                    .into_iter()
                    .dedup_with_count()
                    .map(stair)
                    .collect(),
            )
        };
        let staircases = crossings
            .filter(|it| it.squares == 1)?
            .parts
            .iter()
            .map(stairs)
            .collect::<Option<_>>()?;
        Some(Self {
            men: match problem.open {
                Some(_) => 0..=problem.targets.len(),
                None => problem.men()..=problem.men(),
            },
            allows_lone_men: problem.lights_own_square(),
            is_independent: problem.is_independent(),
            staircases,
        })
    }

    pub(super) fn total(&self, budget: &Budget) -> Result<BigUint, Stop> {
        let fewest: usize = self.staircases.iter().map(|it| largest_square(it)).sum();
        if fewest > *self.men.end() {
            return Ok(BigUint::ZERO);
        }
        let mut counter = Counter {
            meter: budget.meter(),
            room: budget.reserve(0)?,
            lines: self,
            binomials: Binomials::default(),
            largest_bits: 0,
        };
        let mut ways = Ways::from([(LineState::default(), BigInt::one())]);
        let stairs = self.staircases.iter().map(Vec::len).sum();
        budget.progress().start(stairs);
        let mut stairs_left = stairs;
        for staircase in &self.staircases {
            let mut rows_left: usize = staircase.iter().map(|stair| stair.rows).sum();
            for stair in staircase {
                for _ in 0..stair.new_columns {
                    ways = counter.add_column(ways, rows_left)?;
                }
                (rows_left, stairs_left) = (rows_left - stair.rows, stairs_left - 1);
                ways = counter.add_rows(ways, stair.rows, rows_left, stairs_left == 0)?;
                budget.progress().advance();
            }
        }
        ways.retain(|state, _| self.men.contains(&state.men));
        Ok(ways.into_values().sum::<BigInt>().into_parts().1)
    }
}

/// The most rows that all cross as many columns. Fewer men would leave one of each empty.
fn largest_square(staircase: &[Stair]) -> usize {
    let (mut rows, mut columns) = (staircase.iter().map(|stair| stair.rows).sum::<usize>(), 0);
    let sides = staircase.iter().map(|stair| {
        columns += stair.new_columns;
        rows -= stair.rows;
        columns.min(rows + stair.rows)
    });
    sides.max().unwrap_or(0)
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct LineState {
    /// Whether the first empty column has been passed.
    rows_need_men: bool,
    free_columns: usize,
    kept_columns: usize,
    men: usize,
}

/// Signed, as inclusion and exclusion needs.
type Ways = BTreeMap<LineState, BigInt>;

struct Counter<'a> {
    meter: Meter<'a>,
    room: Reservation,
    lines: &'a Lines,
    binomials: Binomials,
    largest_bits: u64,
}

impl Counter<'_> {
    fn add(&mut self, all: &mut Ways, state: LineState, ways: BigInt) -> Result<(), Stop> {
        self.meter.tick(8 + ways.bits() as usize / 256)?;
        if !ways.is_zero() {
            self.largest_bits = self.largest_bits.max(ways.bits());
            *all.entry(state).or_default() += ways;
            let bytes = 2 * size_of::<(LineState, BigInt)>() + self.largest_bits as usize / 8;
            let numbers = 2 * all.len() + self.binomials.len();
            self.room.resize(numbers * bytes)?;
        }
        Ok(())
    }

    fn add_column(&mut self, before: Ways, rows_left: usize) -> Result<Ways, Stop> {
        let mut after = Ways::new();
        for (state, ways) in before {
            let (mut free, mut kept, mut first_empty) = (state, state, state);
            free.free_columns += 1;
            kept.kept_columns += 1;
            kept.men += 1;
            first_empty.rows_need_men = true;
            let has_room = kept.kept_columns <= rows_left && kept.men <= *self.lines.men.end();
            if has_room && !self.lines.allows_lone_men {
                self.add(&mut after, kept, -&ways)?;
            }
            if !state.rows_need_men {
                self.add(&mut after, state, -&ways)?;
                self.add(&mut after, first_empty, ways.clone())?;
            }
            self.add(&mut after, free, ways)?;
        }
        Ok(after)
    }

    fn add_rows(
        &mut self,
        before: Ways,
        rows: usize,
        rows_left: usize,
        is_last: bool,
    ) -> Result<Ways, Stop> {
        let mut after = Ways::new();
        for (state, ways) in before {
            let kept = state.kept_columns;
            for lone in kept.saturating_sub(rows_left)..=kept.min(rows) {
                let orders: BigInt = (kept - lone + 1..=kept).product();
                let ways = &ways * orders * self.binomial(rows, lone)?;
                let (other_rows, men_left) = (rows - lone, self.lines.men.end() - state.men);
                let fewest = if is_last {
                    self.lines.men.start().saturating_sub(state.men)
                } else {
                    0
                };
                let per_row = if self.lines.is_independent {
                    1
                } else {
                    state.free_columns
                };
                for men in fewest..=men_left.min(other_rows * per_row) {
                    // The next staircase has lines of its own.
                    let mut next = if rows_left == 0 {
                        LineState::default()
                    } else {
                        state
                    };
                    (next.kept_columns, next.men) = (kept - lone, state.men + men);
                    if self.lines.is_independent {
                        next.free_columns = next.free_columns.saturating_sub(men);
                    }
                    let fillings = self.fillings(state, other_rows, men)?;
                    self.add(&mut after, next, &ways * fillings)?;
                }
            }
        }
        Ok(after)
    }

    /// The ways to put `men` where `rows` cross the free columns.
    fn fillings(&mut self, state: LineState, rows: usize, men: usize) -> Result<BigInt, Stop> {
        if self.lines.is_independent {
            if men > rows.min(state.free_columns) || state.rows_need_men && men < rows {
                return Ok(BigInt::ZERO);
            }
            let columns: BigInt = (state.free_columns + 1 - men..=state.free_columns).product();
            return Ok(self.binomial(rows, men)? * columns);
        } else if !state.rows_need_men {
            return self.binomial(rows * state.free_columns, men);
        }
        let mut total = BigInt::ZERO;
        for empty in (0..=rows).filter(|_| men >= rows) {
            let squares = (rows - empty) * state.free_columns;
            let term = self.binomial(rows, empty)? * self.binomial(squares, men)?;
            total += if empty % 2 == 0 { term } else { -term };
        }
        Ok(total)
    }

    fn binomial(&mut self, things: usize, chosen: usize) -> Result<BigInt, Stop> {
        Ok(self.binomials.get(things, chosen, &mut self.meter)?.into())
    }
}
