//! The rules of Star Battle as a formula, with the consequences that people use to solve it.
//!
//! The plain rules would do, but a search takes many conflicts to learn what counting shows at once. So
//! three things are counted by [tiles](super::tiles): each two neighbouring lines, each region, and
//! the difference between a band of lines and the regions that lie mostly within it.

use std::ops::Range;

use super::tiles::{Area, Tile, Variables, tiling};
use crate::chess::Square;
use crate::puzzle::rules;
use crate::puzzle::{Puzzle, Rule};
use crate::solve::formula::Encoding;
use crate::solve::{Meter, Stop};

/// A band is counted if it differs from its regions by no more squares than this many lines have. A
/// longer rule seldom forces anything, and slows every step.
const MOST_LINES_OF_DIFFERENCE: usize = 2;
/// Writing the tiles and rules that every square is in takes about a microsecond.
const TICKS_PER_SQUARE: usize = 100;

#[derive(Clone, Copy)]
enum Lines {
    Ranks,
    Files,
}

impl Lines {
    fn of(self, square: Square) -> usize {
        match self {
            Self::Ranks => square.rank.into(),
            Self::Files => square.file.into(),
        }
    }

    fn band(self, lines: Range<usize>, side: usize) -> Area {
        let (files, ranks) = match self {
            Self::Ranks => (0..side, lines),
            Self::Files => (lines, 0..side),
        };
        let files = u128::MAX >> (128 - files.len()) << files.start;
        let on_rank = |rank| if ranks.contains(&rank) { files } else { 0 };
        (0..side).map(on_rank).collect()
    }
}

struct Rules<'a> {
    board: &'a Puzzle,
    regions: Vec<Area>,
    variables: Variables<'a>,
}

pub(super) fn encode<'a>(board: &'a Puzzle, meter: &mut Meter<'_>) -> Result<Encoding<'a>, Stop> {
    meter.tick(TICKS_PER_SQUARE * board.size().area())?;
    let mut plain = board.rules().to_vec();
    plain.retain(|&rule| rule != Rule::holding(rules::Lines::Regions, board.stars() as u32));
    let mut rules = Rules {
        board,
        regions: region_areas(board),
        variables: Variables::new(Encoding::of_rules(board, &plain, meter)?, board.size()),
    };
    for lines in [Lines::Ranks, Lines::Files] {
        rules.count_pairs_of_lines(lines);
        rules.count_bands(lines, meter)?;
    }
    for region in &rules.regions {
        let tiles = rules.variables.tiles(tiling(region));
        rules.variables.formula().exactly(board.stars(), &tiles);
    }
    Ok(rules.variables.encoding)
}

impl Rules<'_> {
    /// Two lines can be cut into blocks in two ways, with the first block whole or halved.
    fn count_pairs_of_lines(&mut self, lines: Lines) {
        let side = self.board.size().width();
        for first in 0..side - 1 {
            for offset in [0, 1] {
                let starts = std::iter::once(0).chain((2 - offset..side).step_by(2));
                let tiles = starts.map(|start| {
                    let length = if start == 0 {
                        2 - offset
                    } else {
                        2.min(side - start)
                    };
                    match lines {
                        Lines::Ranks => Tile::oblong(start..start + length, first..first + 2),
                        Lines::Files => Tile::oblong(first..first + 2, start..start + length),
                    }
                });
                let tiles = self.variables.tiles(tiles);
                self.variables
                    .formula()
                    .at_least(2 * self.board.stars(), &tiles);
            }
        }
    }

    /// A band that ends at the last line says the same as the band before it, and is left out.
    fn count_bands(&mut self, lines: Lines, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let side = self.board.size().width();
        // How many squares each region has before each line.
        let mut before = vec![vec![0; side + 1]; side];
        for (square, region) in regions_of_squares(self.board) {
            let later = &mut before[region][lines.of(square) + 1..];
            later.iter_mut().for_each(|squares| *squares += 1);
        }
        for band in (1..side).flat_map(|end| (0..end).map(move |start| start..end)) {
            meter.tick(side / 4)?;
            let split = |region: usize| {
                let inside: usize = before[region][band.end] - before[region][band.start];
                (inside, before[region][side] - inside)
            };
            let strays = (0..side)
                .map(split)
                .map(|(inside, outside)| inside.min(outside));
            let difference: usize = strays.sum();
            if difference > MOST_LINES_OF_DIFFERENCE * side {
                continue;
            }
            let mostly_inside = (0..side).filter(|&region| split(region).0 > split(region).1);
            let regions: Vec<_> = mostly_inside.collect();
            let says_nothing =
                regions.is_empty() || (difference == 0 && regions.len() == band.len());
            if !says_nothing {
                meter.tick(side * (16 + regions.len() / 4))?;
                self.count_band(&lines.band(band.clone(), side), band.len(), &regions);
            }
        }
        Ok(())
    }

    /// The stars that only the band has, less those that only the regions have, are known in number.
    fn count_band(&mut self, band: &[u128], lines: usize, regions: &[usize]) {
        let of_regions = |rank: usize| {
            regions
                .iter()
                .fold(0, |all, &one| all | self.regions[one][rank])
        };
        let (only_band, only_regions): (Area, Area) = (0..band.len())
            .map(|rank| (band[rank], of_regions(rank)))
            .map(|(band, regions)| (band & !regions, regions & !band))
            .unzip();
        let mut literals = self.variables.tiles(tiling(&only_band));
        let subtracted = self.variables.tiles(tiling(&only_regions));
        // Taking away the tiles with a star is adding those without one, and taking away them all.
        literals.extend(subtracted.iter().map(|&tile| !tile));
        let stars = self.board.stars();
        match (stars * lines + subtracted.len()).checked_sub(stars * regions.len()) {
            Some(number) => self.variables.formula().exactly(number, &literals),
            None => self.variables.formula().contradict(),
        }
    }
}

pub(super) fn region_areas(board: &Puzzle) -> Vec<Area> {
    let mut areas = vec![vec![0; board.size().width()]; board.size().width()];
    for (square, region) in regions_of_squares(board) {
        areas[region][usize::from(square.rank)] |= 1 << square.file;
    }
    areas
}

fn regions_of_squares(board: &Puzzle) -> impl Iterator<Item = (Square, usize)> {
    (board.size().squares()).filter_map(|square| Some((square, board.region_of(square)?.index())))
}
