//! The layouts of a board as text. Colour only adds to a picture: its characters say everything.

use std::fmt::Write;
use std::ops::Range;

use anstyle::{Ansi256Color, Style};

use super::drawing::sign;
use super::palette::Tint;
use super::scene::{Cell, Effect, Scene};
use super::window::Window;
use crate::chess::{Colour, Square, file_name};
use crate::puzzle::{Board, Ground, Mark};

/// The most characters of a region's name that are drawn.
const NAME_WIDTH: usize = 8;

/// Whether a picture has ANSI colours in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Paint {
    Plain,
    Coloured,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// The kata's: `| N |   |`.
    Grid,
    /// Chess Light's: one character to a square.
    Frame,
    /// A frame with room for brackets round each square.
    WideFrame,
}

impl Scene<'_> {
    pub(super) fn layout(&self) -> Layout {
        match self.puzzle.kind().ground() {
            Ground::Anywhere => Layout::Grid,
            Ground::Targets if self.any(|cell| cell.marked) => Layout::WideFrame,
            Ground::Targets if self.is_lighting_diagram() => Layout::Frame,
            Ground::Targets if self.size().width() <= 26 && !self.has_effects() => Layout::Frame,
            Ground::Targets | Ground::Regions => Layout::WideFrame,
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
            (_, Some(Effect::Lit)) if self.is_lighting_diagram() => Some('*'),
            (_, Some(Effect::Lit)) => Some('+'),
            (_, Some(Effect::Shadowed)) => Some('-'),
            (_, Some(Effect::Attacked)) => Some(':'),
            (_, None) => None,
        }
    }
}

/// One picture being drawn.
pub(super) struct TextBoard<'a> {
    scene: &'a Scene<'a>,
    window: Window,
    paint: Paint,
    layout: Layout,
    /// The characters between a square's brackets.
    width: usize,
    /// The width of the rank labels. A lighting diagram is drawn as its file has it, without labels.
    margin: Option<usize>,
}

impl<'a> TextBoard<'a> {
    pub(super) fn new(scene: &'a Scene<'a>, window: Window, paint: Paint) -> Self {
        let layout = scene.layout();
        let width = name_width(scene.puzzle);
        let labelled = layout != Layout::Frame || !scene.is_lighting_diagram();
        Self {
            scene,
            margin: labelled.then(|| window.ranks.end.to_string().len()),
            window,
            paint,
            layout,
            width,
        }
    }

    /// The picture. `note` learns which of its bytes each square fills.
    pub(super) fn draw(&self, mut note: impl FnMut(Square, Range<usize>)) -> String {
        if self.scene.size().area() == 0 {
            return "(a board with no squares)\n".to_owned();
        }
        let mut text = self.file_labels().unwrap_or_default() + &self.rule();
        for rank in self.window.ranks.clone().rev() {
            if let Some(margin) = self.margin {
                _ = write!(text, "{:margin$} ", rank + 1);
            }
            for file in self.window.files.clone() {
                if self.layout == Layout::Grid || file == self.window.files.start {
                    text.push('|');
                }
                let (square, start) = (Square::new(file, rank), text.len());
                text += &self.painted(square, self.scene.cells[square]);
                note(square, start..text.len());
            }
            text += "|\n";
        }
        text + &self.rule()
    }

    fn painted(&self, square: Square, cell: Cell) -> String {
        let plain = self.square(cell);
        match self.paint {
            Paint::Plain => plain,
            Paint::Coloured => format!("{0}{plain}{0:#}", style(square, cell)),
        }
    }

    fn pitch(&self) -> usize {
        match self.layout {
            Layout::Grid => self.width + 3,
            Layout::Frame => 1,
            Layout::WideFrame => self.width + 2,
        }
    }

    fn indent(&self) -> String {
        " ".repeat(self.margin.map_or(0, |margin| margin + 1))
    }

    fn file_labels(&self) -> Option<String> {
        self.margin?;
        let mut line = self.indent();
        line += match self.layout {
            Layout::Frame => " ",
            Layout::Grid | Layout::WideFrame => "  ",
        };
        for file in self.window.files.clone() {
            _ = write!(line, "{:1$}", file_name(file), self.pitch());
        }
        Some(line.trim_end().to_owned() + "\n")
    }

    fn rule(&self) -> String {
        if self.layout == Layout::Grid {
            return String::new();
        }
        let dashes = "-".repeat(self.pitch() * self.window.files.len());
        format!("{}+{dashes}+\n", self.indent())
    }

    pub(super) fn square(&self, cell: Cell) -> String {
        let mark = match (self.scene.sign(cell), cell.mark) {
            (Some(sign), _) => sign.to_string(),
            (None, Mark::Region(region)) => shortened(self.scene.puzzle.region_name(region)),
            (None, _) if self.layout == Layout::WideFrame => ".".to_owned(),
            (None, _) => " ".to_owned(),
        };
        // A region may be called Q.
        let among_names = cell.placed.is_some() && matches!(cell.mark, Mark::Region(_));
        let bracketed = match self.layout {
            Layout::Frame => return mark,
            _ if cell.marked => format!("[{mark}]"),
            _ if cell.switched_off || among_names => format!("({mark})"),
            _ => format!(" {mark}"),
        };
        format!("{bracketed:0$}", self.width + 2)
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
fn style(square: Square, cell: Cell) -> Style {
    let chequered = |dark, light| Ansi256Color(if square.is_dark() { dark } else { light }).into();
    let ground = match (cell.mark, cell.effect) {
        _ if cell.marked => Ansi256Color(203).into(),
        (Mark::Region(region), _) => Tint::of(region).ansi(),
        (Mark::Hole, _) => Ansi256Color(243).into(),
        (Mark::Wall, _) => Ansi256Color(94).into(),
        (Mark::Target, Some(Effect::Lit | Effect::Attacked)) => chequered(220, 221),
        (Mark::Target, _) => chequered(110, 153),
        (_, Some(Effect::Lit)) => chequered(229, 230),
        _ => chequered(251, 255),
    };
    let style = Style::new().bg_color(Some(ground));
    match cell.man() {
        Some(man) if man.colour == Colour::Black => style
            .fg_color(Some(Ansi256Color(231).into()))
            .bg_color(Some(Ansi256Color(236).into()))
            .bold(),
        None if matches!(cell.mark, Mark::Hole | Mark::Wall) => {
            style.fg_color(Some(Ansi256Color(255).into()))
        }
        None if !cell.marked => style.fg_color(Some(Ansi256Color(239).into())),
        _ => style.fg_color(Some(Ansi256Color(16).into())).bold(),
    }
}
