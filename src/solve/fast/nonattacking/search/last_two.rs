//! Counts the last two men without a table.
//!
//! The pairs at peace are all pairs, less those that clash. Where lines cross only once, the pairs on a
//! common line are the sum, over lines, of the one man's legal squares on it times the other's, and
//! leaps are few enough to try one by one. Elsewhere every ride is walked.

use super::{Opening, Search};
use crate::chess::{Ride, Square, Surface};
use crate::solve::common::bits;
use crate::solve::fast::nonattacking::board::Board;
use crate::solve::fast::nonattacking::squad::Lines;

/// The moves of two men together, where two different ones never reach the same square, but for a leap
/// along a line.
struct DistinctMoves<'a> {
    lines: Vec<&'a Lines>,
    leaps: Vec<Ride>,
}

impl<'a> DistinctMoves<'a> {
    fn new(board: &'a Board, squads: [usize; 2]) -> Option<Self> {
        let [one, other] = squads.map(|squad| &board.squads[squad]);
        let further = other
            .lines
            .iter()
            .filter(|lines| !one.rides_along(lines.step));
        let lines: Vec<_> = one.lines.iter().chain(further).collect();
        let mut leaps = [&one.short_rides[..], &other.short_rides].concat();
        leaps.sort_unstable();
        leaps.dedup();
        let overlap = |index: usize| {
            lines[..index]
                .iter()
                .any(|other| other.is_parallel_to(lines[index].step))
        };
        let are_distinct = board.geometry.surface() == Surface::Plane
            && leaps.iter().all(|ride| ride.is_leap())
            && !(0..lines.len()).any(overlap);
        are_distinct.then_some(Self { lines, leaps })
    }
}

pub(super) fn ticks(search: &Search<'_>, opening: &Opening) -> usize {
    let turns = &search.turns[opening.depth..];
    let sites = turns
        .iter()
        .map(|turn| bits::len(search.mask(&opening.legal, turn.squad)));
    let per_site = match turns {
        [one, other, ..]
            if DistinctMoves::new(search.board, [one.squad, other.squad]).is_none() =>
        {
            search.board.size.width() + search.board.size.height()
        }
        _ => 1,
    };
    50 + sites.sum::<usize>() * per_site / 2
}

/// The ways to place the men that `opening` lacks: at most two.
pub(super) fn count(search: &Search<'_>, opening: &Opening) -> u64 {
    let mask = |squad| search.mask(&opening.legal, squad);
    match search.turns[opening.depth..] {
        [] => 1,
        [last] => bits::len(mask(last.squad)) as u64,
        [one, other, ..] => {
            let squads = [one.squad, other.squad];
            let masks = squads.map(mask);
            let clashes = match DistinctMoves::new(search.board, squads) {
                Some(moves) => clashes_by_lines(search, &moves, masks),
                None => clashes_by_walking(search, squads, masks),
            };
            (bits::len(masks[0]) * bits::len(masks[1]) - clashes) as u64 / one.like as u64
        }
    }
}

fn clashes_by_walking(
    search: &Search<'_>,
    squads: [usize; 2],
    [ones, others]: [&[u64]; 2],
) -> usize {
    let mut last_attacker = vec![usize::MAX; search.sites.squares.len()];
    let mut clashes = 0;
    for site in bits::members(ones) {
        search
            .sites
            .for_each_rival(search.board, squads, site, |rival| {
                let is_new = std::mem::replace(&mut last_attacker[rival], site) != site;
                clashes += usize::from(is_new && bits::contains(others, rival));
            });
    }
    clashes
}

fn clashes_by_lines(
    search: &Search<'_>,
    moves: &DistinctMoves<'_>,
    [ones, others]: [&[u64]; 2],
) -> usize {
    let sites = &search.sites;
    let squares = |mask: &[u64]| -> Vec<Square> {
        let mut squares = Vec::with_capacity(bits::len(mask));
        for (index, &word) in mask.iter().enumerate() {
            squares.extend(bits::of_word(word).map(|bit| sites.squares[index * 64 + bit]));
        }
        squares
    };
    let (one_squares, other_squares) = (squares(ones), (ones != others).then(|| squares(others)));
    let shared = ones
        .iter()
        .zip(others)
        .map(|(one, other)| (one & other).count_ones() as usize);
    let shared: usize = shared.sum();
    let mut clashes = shared;
    for lines in &moves.lines {
        let per_line = |squares: &[Square]| {
            let mut on_line = vec![0; lines.count];
            squares
                .iter()
                .for_each(|&square| on_line[lines.through(square)] += 1);
            on_line
        };
        let (ones_on, others_on) = (
            per_line(&one_squares),
            other_squares.as_deref().map(per_line),
        );
        let pairs = ones_on.iter().zip(others_on.as_ref().unwrap_or(&ones_on));
        clashes += pairs.map(|(one, other)| one * other).sum::<usize>() - shared;
    }
    for leap in &moves.leaps {
        let along: Vec<_> = moves
            .lines
            .iter()
            .filter(|lines| lines.is_parallel_to(leap.step))
            .collect();
        let clashes_anew = |&&from: &&Square| {
            search
                .board
                .geometry
                .step(from, leap.step)
                .is_some_and(|to| {
                    sites.numbers[to].is_some_and(|site| bits::contains(others, site.into()))
                        && along
                            .iter()
                            .all(|lines| lines.through(from) != lines.through(to))
                })
        };
        clashes += one_squares.iter().filter(clashes_anew).count();
    }
    clashes
}
