//! The squares of a board as text. Colour only adds to a picture: its characters say everything.

use anstyle::{Ansi256Color, Style};

use super::drawing::sign;
use super::frame::Layout;
use super::palette::tint;
use super::scene::{Cell, Effect, Scene};
use crate::chess::{Colour, Square};
use crate::puzzle::{Board, Ground, Mark};

/// The most characters of a region's name that are drawn.
const NAME_WIDTH: usize = 8;

/// Whether a picture has ANSI colours in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Paint {
    Plain,
    Coloured,
}

impl Scene<'_> {
    pub(super) fn layout(&self) -> Layout {
        match self.puzzle.kind().ground() {
            Ground::Anywhere => Layout::Grid,
            Ground::Targets if self.any(|cell| cell.marked) => Layout::Wide(1),
            Ground::Targets if self.puzzle.is_lighting_diagram() => Layout::Bare,
            Ground::Targets if self.size().width() <= 26 && !self.has_effects() => Layout::Narrow,
            Ground::Targets | Ground::Regions => Layout::Wide(name_width(self.puzzle)),
        }
    }

    /// The character of a square, unless it is blank or has a region's name.
    pub(super) fn sign(&self, cell: Cell) -> Option<char> {
        if let Some(man) = cell.man() {
            return Some(self.puzzle.roster().sign(man));
        }
        match (cell.mark, cell.effect) {
            _ if cell.note.is_some() => cell.note,
            (Mark::Target, Some(Effect::Lit | Effect::Attacked)) => Some('*'),
            (Mark::Hole | Mark::Wall | Mark::Target | Mark::Number(_), _) => {
                sign(cell.mark, self.puzzle.roster())
            }
            (_, Some(Effect::Lit)) if self.puzzle.is_lighting_diagram() => Some('*'),
            (_, Some(Effect::Lit)) => Some('+'),
            (_, Some(Effect::Shadowed)) => Some('-'),
            (_, Some(Effect::Attacked)) => Some(':'),
            (_, None) => None,
        }
    }

    /// One square, as wide as the `layout` has it.
    pub(super) fn square(&self, cell: Cell, layout: Layout) -> String {
        let mark = match (self.sign(cell), cell.mark, layout) {
            (Some(sign), ..) => sign.to_string(),
            (_, Mark::Region(region), _) => shortened(self.puzzle.region_name(region)),
            (.., Layout::Wide(_)) => ".".to_owned(),
            _ => " ".to_owned(),
        };
        let width = match layout {
            Layout::Narrow | Layout::Bare => return mark,
            Layout::Grid => 3,
            Layout::Wide(width) => width + 2,
        };
        // A region may be called Q.
        let among_names = cell.placed.is_some() && matches!(cell.mark, Mark::Region(_));
        let bracketed = match cell.marked {
            true => format!("[{mark}]"),
            false if cell.switched_off || among_names => format!("({mark})"),
            false => format!(" {mark}"),
        };
        format!("{bracketed:width$}")
    }
}

/// The room for a region's name. One very long name must not pad every square.
pub(super) fn name_width(board: &Board) -> usize {
    let names = board.region_names().iter();
    let lengths = names.map(|name| name.chars().take(NAME_WIDTH).count());
    lengths.fold(1, usize::max)
}

fn shortened(name: &str) -> String {
    match name.chars().nth(NAME_WIDTH) {
        Some(_) => name.chars().take(NAME_WIDTH - 1).chain(['…']).collect(),
        None => name.to_owned(),
    }
}

/// Both colours are always set, so that a board looks the same on a light or a dark terminal.
pub(super) fn style(square: Square, cell: Cell) -> Style {
    let chequered = |dark, light| if square.is_dark() { dark } else { light };
    let ground = match (cell.mark, cell.effect) {
        _ if cell.marked => 203,
        (Mark::Region(region), _) => tint(region).0,
        (Mark::Hole, _) => 243,
        (Mark::Wall, _) => 94,
        (Mark::Target, Some(Effect::Lit | Effect::Attacked)) => chequered(220, 221),
        (Mark::Target, _) => chequered(110, 153),
        (_, Some(Effect::Lit)) => chequered(229, 230),
        _ => chequered(251, 255),
    };
    let style = |ink, ground| Ansi256Color(ink).on(Ansi256Color(ground));
    match cell.man() {
        Some(man) if man.colour == Colour::Black => style(231, 236).bold(),
        None if matches!(cell.mark, Mark::Hole | Mark::Wall) => style(255, ground),
        None if !cell.marked => style(239, ground),
        _ => style(16, ground).bold(),
    }
}
