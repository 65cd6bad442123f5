//! What stands below the board of a whole document: the men to be placed, and the captions.

use std::fmt::Write;

use super::{MARGIN, UNIT, men, text};
use crate::puzzle::Puzzle;
use crate::render::moves::captions;
use crate::render::words::{escaped, wrapped};

/// The room for one kind of piece and its number, and for an open man and his word.
const TRAY_SLOT: usize = 170;
const OPEN_SLOT: usize = 230;

const FONT_SIZE: usize = 26;
const LINE_HEIGHT: usize = 36;
/// A little more than the mean width of a character, since the viewer chooses the font.
const CHARACTER_WIDTH: usize = 15;
/// On a narrower picture a caption would break after every few words.
const LEAST_WIDTH: usize = 7 * UNIT;

/// A picture that grows downwards, and to the right where it must.
pub(super) struct Page {
    pub(super) svg: String,
    pub(super) width: usize,
    pub(super) height: usize,
}

impl Page {
    pub(super) fn add_tray(&mut self, puzzle: &Puzzle) {
        let mut left = MARGIN;
        for (man, number) in puzzle.army().squads() {
            let (amount, size, room) = match (number, puzzle.open()) {
                (Some(number @ ..100), _) => (format!("×{number}"), 38, TRAY_SLOT),
                (Some(number), _) => (format!("×{number}"), 24, TRAY_SLOT),
                (None, open) => (
                    open.map_or("", |it| it.quantity.name()).into(),
                    34,
                    OPEN_SLOT,
                ),
            };
            self.svg += &men::draw(puzzle.roster(), man, (left, self.height));
            self.svg.push('\n');
            self.svg += &text((left + 92, self.height + 72), "start", size, &amount);
            left += room;
        }
        if left > MARGIN {
            self.width = self.width.max(left + MARGIN);
            self.height += UNIT + MARGIN / 4;
        }
    }

    pub(super) fn add_captions(&mut self, puzzle: &Puzzle) {
        let rule = |&rule| (None, format!("Rule: {}.", puzzle.sentence(rule)));
        let rules = puzzle.stated_rules().iter().map(rule);
        for (piece, caption) in captions(puzzle).into_iter().chain(rules) {
            self.width = self.width.max(LEAST_WIDTH);
            let mut left = MARGIN;
            if let Some(piece) = piece {
                let man = men::draw(puzzle.roster(), piece.white(), (0, 0));
                let top = self.height;
                _ = writeln!(
                    self.svg,
                    r#"<g transform="translate({left} {top}) scale(.5)">{man}</g>"#
                );
                left += UNIT / 2 + 10;
            }
            for line in wrapped(&caption, (self.width - left - MARGIN / 2) / CHARACTER_WIDTH) {
                self.height += LINE_HEIGHT;
                self.svg += &text((left, self.height), "start", FONT_SIZE, &escaped(&line));
            }
            self.height += LINE_HEIGHT / 2;
        }
    }
}
