//! Why a regions puzzle has no solution.

use std::collections::BTreeSet;

use super::{Cause, listed};
use crate::chess::{Square, file_name};
use crate::diagnostic::counted;
use crate::puzzle::Regions;
use crate::puzzle::rules::{Group, Lines};

/// A region's name, and its squares.
type Area<'a> = (&'a String, Group);

pub(super) fn find(board: &Regions) -> Option<Cause> {
    let areas = Vec::from_iter(board.region_names().iter().zip(Lines::Regions.of(board)));
    let rank_name = |rank: u8| (u16::from(rank) + 1).to_string();
    cramped_board(board)
        .or_else(|| areas.iter().find_map(|area| cramped(area, board.stars())))
        .or_else(|| crowded_band(&areas, "rank", Square::rank, rank_name))
        .or_else(|| crowded_band(&areas, "file", Square::file, file_name))
        .or_else(|| areas.iter().find_map(|area| shut_out(area, &areas, board)))
}

/// A block of 2x2 squares holds one star at most.
fn cramped_board(board: &Regions) -> Option<Cause> {
    let stars = counted(board.stars(), "star");
    let why = format!("two neighbouring ranks have no room for {stars} each");
    (board.side() > 1 && board.side().div_ceil(2) < 2 * board.stars()).then(|| Cause::no_room(why))
}

/// Fewer such blocks cover the region than it needs stars.
fn cramped((name, squares): &Area<'_>, stars: usize) -> Option<Cause> {
    let blocks = |(right, up): (u8, u8)| {
        let block = |square: &Square| ((square.file + right) / 2, (square.rank + up) / 2);
        BTreeSet::from_iter(squares.iter().map(block)).len()
    };
    let offsets = [(0, 0), (0, 1), (1, 0), (1, 1)];
    let room = offsets.into_iter().map(blocks).min()?;
    let why = format!("region {name} has no room for {stars} stars that do not touch");
    (room < stars)
        .then(|| Cause::new(why, format!("make region {name} larger")).on(squares.clone()))
}

/// More regions lie within some neighbouring ranks, or files, than those have room for.
fn crowded_band(
    areas: &[Area<'_>],
    noun: &str,
    line_of: fn(Square) -> u8,
    name: fn(u8) -> String,
) -> Option<Cause> {
    let extent = |(_, squares): &Area<'_>| {
        let numbers = squares.iter().copied().map(line_of);
        numbers.clone().min().zip(numbers.max())
    };
    let extents: Vec<_> = areas.iter().filter_map(extent).collect();
    let side = areas.len() as u8;
    let mut bands = (0..side).flat_map(|more| (more..side).map(move |last| (last - more, last)));
    bands.find_map(|(first, last)| {
        let all = areas.iter().zip(&extents);
        let within = all.filter(|(_, (low, high))| first <= *low && *high <= last);
        let within: Vec<_> = within.map(|(area, _)| area).collect();
        let room = Some(usize::from(last - first) + 1).filter(|&room| room < within.len())?;
        let names = listed(within.iter().map(|(name, _)| name.to_string()), "and");
        let band = match room {
            1 => format!("{noun} {}", name(first)),
            _ => format!("{noun}s {} to {}", name(first), name(last)),
        };
        let why = format!("regions {names} lie within {band}, with room for {room} of them");
        let mend = format!("let one of them reach beyond {band}");
        let squares = within.iter().flat_map(|(_, squares)| squares.clone());
        Some(Cause::new(format!("a region is shut out: {why}"), mend).on(squares))
    })
}

/// A man on any square of the region would leave some other region no square.
fn shut_out((name, squares): &Area<'_>, areas: &[Area<'_>], board: &Regions) -> Option<Cause> {
    let opponent = |&square: &Square| {
        let clashes = |&other: &Square| board.clash(square, other);
        let mut others = areas.iter().filter(|(_, others)| others != squares);
        Some(others.find(|(_, others)| others.iter().all(clashes))?.0)
    };
    let opponents: BTreeSet<_> = squares.iter().map(opponent).collect::<Option<_>>()?;
    let names = listed(opponents.into_iter().cloned(), "or");
    let why = format!(
        "region {name} is shut out: on any of its squares, a man leaves none for region {names}"
    );
    Some(Cause::new(why, "make one of these regions larger").on(squares.clone()))
}
