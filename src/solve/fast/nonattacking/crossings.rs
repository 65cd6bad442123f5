//! A board as the lines of two directions, its *rows* and *columns*, which cross on its squares.
//!
//! A man who rides in both directions takes a row and a column from all the other men, who must then
//! stand where the remaining lines cross. That bounds their number.

use super::board::Board;
use super::route;
use super::squad::{Lines, Squad};
use crate::chess::Surface;
use crate::solve::common::bits;
use crate::solve::{Meter, Stop};

/// Every set of the columns of a part is tried, which at this many takes about a second.
const MOST_COLUMNS: u32 = 20;

/// The columns that a row crosses on an open square.
pub(super) type Row = u128;

pub(super) struct Crossings {
    /// They share no column.
    pub(super) parts: Vec<Vec<Row>>,
    /// On how many squares a row crosses a column. That may be several where edges are joined.
    pub(super) squares: usize,
}

impl Crossings {
    /// `None` if the columns do not fit a [`Row`], or some lines cross more often than others.
    pub(super) fn new(board: &Board, [rows, columns]: &[Lines; 2]) -> Option<Self> {
        let (components, open) = (route::components(board), board.open_to(&|_| true));
        let place = |at| (components[at], rows.through(at), columns.through(at));
        let open = board.size.squares().filter(|&square| open[square]);
        let mut places: Vec<_> = open.map(place).collect();
        places.sort_unstable();
        let mut repeats = places.chunk_by(PartialEq::eq).map(<[_]>::len);
        let squares = repeats.next().unwrap_or(1);
        if repeats.any(|times| times != squares) {
            return None;
        }
        // Each component numbers its own columns, so that those of bishops fit.
        let mut bits = vec![0; columns.count];
        let mut found = Vec::new();
        for component in places.chunk_by(|one, other| one.0 == other.0) {
            let mut unused = 0..Row::BITS;
            for &(_, _, column) in component {
                if bits[column] == 0 {
                    bits[column] = 1 << unused.next()?;
                }
            }
            let rows = component.chunk_by(|one, other| one.1 == other.1);
            let row =
                |places: &[(_, _, usize)]| places.iter().fold(0, |row, place| row | bits[place.2]);
            found.extend(parts(rows.map(row).collect()));
        }
        Some(Self {
            parts: found,
            squares,
        })
    }
}

/// The parts that share no column. Within one, each row touches an earlier row.
pub(super) fn parts(mut rows: Vec<Row>) -> Vec<Vec<Row>> {
    rows.retain(|&row| row != 0);
    let mut parts = Vec::new();
    while let Some(&(mut columns)) = rows.first() {
        let mut part = Vec::new();
        while let Some(index) = rows.iter().position(|row| row & columns != 0) {
            columns |= rows[index];
            part.push(rows.remove(index));
        }
        parts.push(part);
    }
    parts
}

pub(super) fn union(rows: &[Row]) -> Row {
    rows.iter().fold(0, |columns, row| columns | row)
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
            Crossings::new(board, pair).filter(|crossings| crossings.parts.iter().all(is_small))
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
    let mut columns = bits::of_wide_word(options);
    let column =
        columns.find(|&column| holders[column] == 0 || seat(holders[column], untried, holders));
    column.inspect(|&column| holders[column] = row).is_some()
}
