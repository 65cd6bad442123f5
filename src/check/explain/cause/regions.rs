//! Why a regions puzzle has no solution.

use std::collections::BTreeSet;
use std::iter::zip;
use std::ops::RangeInclusive;

use super::{Cause, listed};
use crate::chess::{Square, file_name};
use crate::diagnostic::counted;
use crate::puzzle::{Region, Regions};

/// A region with its squares.
struct Area<'a> {
    name: &'a str,
    squares: Vec<Square>,
}

#[derive(Clone, Copy)]
enum Lines {
    Ranks,
    Files,
}

pub(super) fn find(board: &Regions) -> Option<Cause> {
    let area = |number: usize| Area {
        name: board.region_name(Region(number as u16)),
        squares: Vec::new(),
    };
    let mut areas: Vec<_> = (0..board.side()).map(area).collect();
    for square in board.size().squares() {
        areas[board.region(square).index()].squares.push(square);
    }
    cramped_board(board)
        .or_else(|| areas.iter().find_map(|area| cramped(area, board.stars())))
        .or_else(|| crowded_band(&areas, Lines::Ranks))
        .or_else(|| crowded_band(&areas, Lines::Files))
        .or_else(|| areas.iter().find_map(|area| shut_out(area, &areas, board)))
}

/// A block of 2x2 squares holds one star at most.
fn cramped_board(board: &Regions) -> Option<Cause> {
    let stars = counted(board.stars(), "star");
    let why = format!("two neighbouring ranks have no room for {stars} each");
    (board.side() > 1 && board.side().div_ceil(2) < 2 * board.stars()).then(|| Cause::no_room(why))
}

/// Fewer such blocks cover the region than it needs stars.
fn cramped(Area { name, squares }: &Area<'_>, stars: usize) -> Option<Cause> {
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
fn crowded_band(areas: &[Area<'_>], lines: Lines) -> Option<Cause> {
    let extent = |area: &Area<'_>| {
        let numbers = area.squares.iter().map(|&square| lines.of(square));
        numbers.clone().min().zip(numbers.max())
    };
    let extents: Vec<_> = areas.iter().filter_map(extent).collect();
    let side = areas.len() as u8;
    let mut bands = (0..side).flat_map(|more| (more..side).map(move |last| last - more..=last));
    bands.find_map(|band| {
        let is_within = |(low, high): &(u8, u8)| band.contains(low) && band.contains(high);
        let within = zip(areas, &extents).filter(|(_, extent)| is_within(extent));
        let within: Vec<_> = within.map(|(area, _)| area).collect();
        let room = Some(band.len()).filter(|&room| room < within.len())?;
        let names = listed(within.iter().map(|area| area.name.to_owned()), "and");
        let band = lines.name(band);
        let why = format!("regions {names} lie within {band}, with room for {room} of them");
        let mend = format!("let one of them reach beyond {band}");
        let squares = within.iter().flat_map(|area| area.squares.clone());
        Some(Cause::new(format!("a region is shut out: {why}"), mend).on(squares))
    })
}

/// A man on any square of the region would leave some other region no square.
fn shut_out(area: &Area<'_>, areas: &[Area<'_>], board: &Regions) -> Option<Cause> {
    let opponent = |&square: &Square| {
        let clashes = |&other: &Square| board.clash(square, other);
        let mut others = areas.iter().filter(|other| !std::ptr::eq(*other, area));
        Some(others.find(|other| other.squares.iter().all(clashes))?.name)
    };
    let opponents: BTreeSet<_> = area.squares.iter().map(opponent).collect::<Option<_>>()?;
    let name = area.name;
    let names = listed(opponents.into_iter().map(String::from), "or");
    let why = format!(
        "region {name} is shut out: on any of its squares, a man leaves none for region {names}"
    );
    Some(Cause::new(why, "make one of these regions larger").on(area.squares.clone()))
}

impl Lines {
    fn of(self, square: Square) -> u8 {
        match self {
            Self::Ranks => square.rank,
            Self::Files => square.file,
        }
    }

    /// `rank 4`, `files a to c`.
    fn name(self, band: RangeInclusive<u8>) -> String {
        let ends = [*band.start(), *band.end()];
        let (noun, [first, last]) = match self {
            Self::Ranks => ("rank", ends.map(|rank| (u16::from(rank) + 1).to_string())),
            Self::Files => ("file", ends.map(file_name)),
        };
        match band.len() {
            1 => format!("{noun} {first}"),
            _ => format!("{noun}s {first} to {last}"),
        }
    }
}
