//! A bound by [crossings](crate::solve::common::crossings).
//!
//! A man who rides in both directions takes a row and a column from all the other men, who must then
//! stand where the remaining lines cross. That bounds their number.

use super::board::Board;

use super::squad::{Lines, Squad};
use crate::chess::Surface;
use crate::solve::common::Bits;
use crate::solve::common::crossings::{Crossings, Row, union};
use crate::solve::{Meter, Stop};

/// Every set of the columns of a part is tried, which at this many takes about a second.
const MOST_COLUMNS: u32 = 20;

/// Those of a `pair` of directions on the open squares.
pub(super) fn of(board: &Board, pair: &[Lines; 2]) -> Option<Crossings> {
    let open = board.open_to(&|_| true);
    Crossings::new(
        &board.geometry,
        pair.each_ref().map(|lines| lines.step),
        board.size.squares().filter(|&at| open[at]),
    )
}

/// Each pair of directions that some squad rides, with the men who ride both and the other men.
fn pairs(board: &Board) -> impl Iterator<Item = (&[Lines; 2], usize, usize)> {
    let squads = board.squads.iter();
    let pairs = squads.flat_map(|squad| squad.lines.as_chunks().0);
    pairs.map(|pair: &[Lines; 2]| {
        let rides_both = |squad: &&Squad| pair.iter().all(|lines| squad.rides_along(lines.step));
        let riders = board.squads.iter().filter(rides_both);
        let riders = riders.map(|squad| squad.men).sum();
        (pair, riders, board.men() - riders)
    })
}

/// Whether the other men would lack room even if all the remaining lines crossed, as on a plane they do
/// once at most.
pub(super) fn are_plainly_too_few(board: &Board) -> bool {
    board.geometry.surface() == Surface::Plane
        && pairs(board).any(|([rows, columns], riders, others)| {
            !rows.is_parallel_to(columns.step)
                && others > rows.count.saturating_sub(riders) * columns.count.saturating_sub(riders)
        })
}

/// Whether the other men lack room wherever the riders stand.
pub(super) fn are_too_few(board: &Board, meter: &mut Meter<'_>) -> Result<bool, Stop> {
    for (pair, riders, others) in pairs(board).filter(|&(_, _, others)| others > 0) {
        meter.tick(4 * board.size.area())?;
        let is_small = |rows: &Vec<Row>| union(rows).count_ones() <= MOST_COLUMNS;
        let Some(crossings) =
            of(board, pair).filter(|crossings| crossings.parts.iter().all(is_small))
        else {
            continue;
        };
        let mut free = vec![0];
        for rows in &crossings.parts {
            let own = most_left_free(rows, meter)?;
            let mut both = vec![0; (free.len() + own.len() - 1).min(riders + 1)];
            for (before, earlier) in free.iter().enumerate() {
                for (most, own) in both[before..].iter_mut().zip(&own) {
                    *most = (earlier + own).max(*most);
                }
            }
            free = both;
        }
        let is_too_few = |free: &usize| free * crossings.squares < others;
        if free.get(riders).is_none_or(is_too_few) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// For each number of riders that fits on `rows`, the most crossings that they can leave free.
///
/// Once their columns are chosen, the sets of rows that they can take form a matroid. So it is best to
/// give up the rows with the fewest free crossings first, as far as each can get a column of its own.
fn most_left_free(rows: &[Row], meter: &mut Meter<'_>) -> Result<Vec<usize>, Stop> {
    let (columns, mut rows) = (union(rows), rows.to_vec());
    let (mut most, mut taken) = (Vec::new(), columns);
    loop {
        meter.tick(4 * rows.len())?;
        let free = |row: &Row| (row & !taken).count_ones() as usize;
        rows.sort_by_key(free);
        let (mut holders, mut riders, mut left) = ([0; Row::BITS as usize], 0, 0);
        for row in &rows {
            if riders < taken.count_ones() as usize && seat(*row, &mut taken.clone(), &mut holders)
            {
                riders += 1;
            } else {
                left += free(row);
            }
        }
        if riders == taken.count_ones() as usize {
            most.resize(most.len().max(riders + 1), 0);
            most[riders] = left.max(most[riders]);
        }
        if taken == 0 {
            return Ok(most);
        }
        taken = (taken - 1) & columns;
    }
}

/// Gives `row` one of the `untried` columns, moving other rows on if need be. The shared matching would
/// allocate for each of these millions of tiny graphs, and cannot take its rows in a given order.
fn seat(row: Row, untried: &mut Row, holders: &mut [Row; Row::BITS as usize]) -> bool {
    let options = row & *untried;
    *untried &= !row;
    let mut columns = Bits::members(options);
    let column =
        columns.find(|&column| holders[column] == 0 || seat(holders[column], untried, holders));
    column.inspect(|&column| holders[column] = row).is_some()
}
