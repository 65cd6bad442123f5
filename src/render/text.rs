//! Boards as text. Colour only adds to a picture: its characters say everything.

use std::fmt::Write;

use anstyle::{Ansi256Color, AnsiColor, Style};

use super::palette::Tint;
use super::scene::{Cell, Effect, Scene};
use super::window::Window;
use crate::chess::{Colour, Square, file_name};
use crate::puzzle::{Kind, Mark, Placed, Puzzle};

/// The longest side of a picture inside a diagnostic.
const EXCERPT_SIDE: u8 = 20;
/// The most columns that two pictures may fill side by side.
const PAGE_WIDTH: usize = 90;
/// The most characters of a region's name that are drawn.
const NAME_WIDTH: usize = 8;

/// Whether a picture has ANSI colours in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Paint {
    Plain,
    Coloured,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    /// The kata's: `| N |   |`.
    Grid,
    /// Chess Light's: one character to a square.
    Frame,
    /// A frame with room for brackets round each square.
    WideFrame,
}

/// The board with `men` on it, in colour. Each line ends in a newline.
pub(crate) fn board(puzzle: &Puzzle, men: &[Placed]) -> String {
    Scene::new(puzzle, men).text(Paint::Coloured)
}

/// An uncoloured picture of bounded size with its legend, and no final newline.
pub(crate) fn excerpt(scene: &Scene<'_>) -> String {
    let window = scene.window_on_marks();
    let mut lines = Sketch::new(scene, &window, Paint::Plain).lines();
    lines.extend(scene.legend());
    lines.extend(window.caption(scene.size()));
    lines.join("\n")
}

/// Two excerpts of one board under their titles; one below the other if they are too wide.
pub(crate) fn side_by_side(pictures: [(&str, &Scene<'_>); 2]) -> String {
    let first = pictures[0].1;
    let window = first.window_on_marks();
    let [left, right] = pictures.map(|(title, scene)| {
        let mut lines = Sketch::new(scene, &window, Paint::Plain).lines();
        lines.insert(0, title.to_owned());
        lines
    });
    let width = left.iter().map(|line| line.chars().count()).max();
    let width = width.unwrap_or(0) + 4;
    let mut lines: Vec<_> = if 2 * width <= PAGE_WIDTH {
        let pairs = left.iter().zip(&right);
        pairs
            .map(|(left, right)| format!("{left:width$}{right}"))
            .collect()
    } else {
        left.into_iter().chain(right).collect()
    };
    lines.extend(window.caption(first.size()));
    lines.join("\n")
}

impl Scene<'_> {
    /// The whole board. Each line ends in a newline.
    pub(crate) fn text(&self, paint: Paint) -> String {
        let lines = Sketch::new(self, &Window::whole(self.size()), paint).lines();
        lines.into_iter().map(|line| line + "\n").collect()
    }

    /// What the marks of effects mean, for those that the picture has.
    pub(crate) fn legend(&self) -> Option<String> {
        let starred = if self.is_lighting_diagram() {
            "* lit"
        } else {
            "* lit target"
        };
        let meanings = [
            ('*', starred),
            ('+', "+ other lit square"),
            ('-', "- line blocked"),
            (':', ": attacked"),
        ];
        let drawn = meanings
            .into_iter()
            .filter(|&(sign, _)| self.any(|cell| self.sign(cell) == Some(sign)));
        let mut legend: Vec<_> = drawn.map(|(_, meaning)| meaning).collect();
        if self.layout() == Layout::WideFrame && self.any(|cell| cell.switched_off && !cell.marked)
        {
            legend.push("( ) switched off");
        }
        (!legend.is_empty()).then(|| legend.join("   "))
    }

    fn window_on_marks(&self) -> Window {
        let first = |wanted: fn(&Cell) -> bool| self.cells.iter().find(|(_, cell)| wanted(cell));
        let focus = first(|cell| cell.marked).or_else(|| first(|cell| cell.mark != Mark::Empty));
        let focus = focus.map_or(Square::new(0, 0), |(square, _)| square);
        Window::around(focus, EXCERPT_SIDE, self.size())
    }

    fn layout(&self) -> Layout {
        let is_bare = || !self.any(|cell| cell.effect.is_some() || cell.switched_off);
        match self.puzzle.kind() {
            Kind::NonAttacking => Layout::Grid,
            Kind::Light if self.any(|cell| cell.marked) => Layout::WideFrame,
            Kind::Light if self.is_lighting_diagram() => Layout::Frame,
            Kind::Light if self.size().width() <= 26 && is_bare() => Layout::Frame,
            Kind::Light | Kind::Regions => Layout::WideFrame,
        }
    }

    /// The character of a square, unless it is blank or has a region's name.
    fn sign(&self, cell: Cell) -> Option<char> {
        if let Some(man) = cell.man() {
            return Some(man.letter());
        }
        match (cell.mark, cell.effect) {
            (Mark::Hole, _) => Some('x'),
            (Mark::Target, Some(Effect::Lit)) => Some('*'),
            (Mark::Target, _) => Some('#'),
            (_, Some(Effect::Lit)) if self.is_lighting_diagram() => Some('*'),
            (_, Some(Effect::Lit)) => Some('+'),
            (_, Some(Effect::Shadowed)) => Some('-'),
            (_, Some(Effect::Attacked)) => Some(':'),
            (_, None) => None,
        }
    }
}

/// One picture being drawn.
struct Sketch<'a> {
    scene: &'a Scene<'a>,
    window: &'a Window,
    paint: Paint,
    layout: Layout,
    /// The characters between a square's brackets.
    width: usize,
    /// The width of the rank labels. A lighting diagram is drawn as its file has it, without labels.
    margin: Option<usize>,
}

impl<'a> Sketch<'a> {
    fn new(scene: &'a Scene<'a>, window: &'a Window, paint: Paint) -> Self {
        let layout = scene.layout();
        let mut width = 1;
        if let Puzzle::Regions(puzzle) = scene.puzzle {
            let names = scene.size().squares();
            let names = names.map(|square| puzzle.name(puzzle.region(square)));
            let lengths = names.map(|name| name.chars().take(NAME_WIDTH).count());
            width = lengths.fold(width, usize::max);
        }
        let labelled = layout != Layout::Frame || !scene.is_lighting_diagram();
        Self {
            scene,
            window,
            paint,
            layout,
            width,
            margin: labelled.then(|| window.ranks.end.to_string().len()),
        }
    }

    fn lines(&self) -> Vec<String> {
        if self.scene.size().area() == 0 {
            return vec!["(a board with no squares)".to_owned()];
        }
        let rows = self.window.ranks.clone().rev().map(|rank| self.row(rank));
        let rule = (self.layout != Layout::Grid).then(|| self.rule());
        let framed = rule.clone().into_iter().chain(rows).chain(rule);
        self.file_labels().into_iter().chain(framed).collect()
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
        line += if self.layout == Layout::Frame {
            " "
        } else {
            "  "
        };
        for file in self.window.files.clone() {
            _ = write!(line, "{:1$}", file_name(file), self.pitch());
        }
        Some(line.trim_end().to_owned())
    }

    fn rule(&self) -> String {
        let dashes = "-".repeat(self.pitch() * self.window.files.len());
        format!("{}+{dashes}+", self.indent())
    }

    fn row(&self, rank: u8) -> String {
        let mut line = match self.margin {
            Some(margin) => format!("{:margin$} |", rank + 1),
            None => "|".to_owned(),
        };
        for file in self.window.files.clone() {
            let square = Square::new(file, rank);
            let style = match self.paint {
                Paint::Plain => Style::new(),
                Paint::Coloured => style(square, self.scene.cells[square]),
            };
            _ = write!(line, "{style}{}{style:#}", self.square(square));
            if self.layout == Layout::Grid || file + 1 == self.window.files.end {
                line.push('|');
            }
        }
        line
    }

    fn square(&self, square: Square) -> String {
        let cell = self.scene.cells[square];
        let mark = match (self.scene.sign(cell), self.scene.puzzle) {
            (Some(sign), _) => sign.to_string(),
            (None, Puzzle::Regions(puzzle)) => shortened(puzzle.name(puzzle.region(square))),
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

fn shortened(name: &str) -> String {
    match name.chars().nth(NAME_WIDTH) {
        Some(_) => name.chars().take(NAME_WIDTH - 1).chain(['…']).collect(),
        None => name.to_owned(),
    }
}

/// Both colours are always set, so that a board looks the same on a light or a dark terminal.
fn style(square: Square, cell: Cell) -> Style {
    let is_dark = (square.file + square.rank).is_multiple_of(2);
    let chequered = |dark, light| Ansi256Color(if is_dark { dark } else { light }).into();
    let ground = match (cell.mark, cell.effect) {
        _ if cell.marked => Ansi256Color(203).into(),
        (Mark::Region(region), _) => Tint::of(region).ansi(),
        (Mark::Hole, _) => Ansi256Color(243).into(),
        (Mark::Target, Some(Effect::Lit)) => chequered(220, 221),
        (Mark::Target, _) => chequered(110, 153),
        (_, Some(Effect::Lit)) => chequered(229, 230),
        _ => chequered(251, 255),
    };
    let style = Style::new().bg_color(Some(ground));
    match cell.man() {
        Some(man) if man.colour == Colour::Black => style
            .fg_color(Some(AnsiColor::BrightWhite.into()))
            .bg_color(Some(Ansi256Color(236).into()))
            .bold(),
        Some(_) => style.fg_color(Some(Ansi256Color(16).into())).bold(),
        None => style.fg_color(Some(Ansi256Color(240).into())),
    }
}
