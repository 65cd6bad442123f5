//! Boards as SVG. Every distinction is made by shape as well as colour, so it survives a grey print.

mod men;

use std::collections::BTreeMap;
use std::fmt::Write;

use men::INK;

use super::palette::{Tint, is_dark};
use super::scene::{Cell, Effect, Scene};
use super::words::{escaped, tally};
use crate::chess::{Grid, Piece, Square, file_name};
use crate::puzzle::{Mark, Puzzle, Regions};

/// The side of a square, in the picture's own units.
const UNIT: usize = 100;
/// The room on each side of the board, which holds its labels.
const MARGIN: usize = 56;
/// The room for one kind of piece and its number in the tray below the board.
const TRAY_SLOT: usize = 170;
const PIXELS_PER_SQUARE: usize = 48;
const RED: &str = "#c62828";

/// A hidden element that defines the men for every [`Scene::inline_svg`] of a web page.
pub(crate) fn shared_shapes() -> String {
    let shapes = men::definitions(Piece::ALL.into_iter());
    format!("<svg width=\"0\" height=\"0\" aria-hidden=\"true\" class=\"shapes\">{shapes}</svg>")
}

impl Scene<'_> {
    /// A document that needs no other file. Until men are placed, they wait below the board.
    pub(crate) fn svg(&self, title: &str) -> String {
        let waiting = match self.any(|cell| cell.placed.is_some()) {
            true => Vec::new(),
            false => tally(&self.puzzle.pieces()),
        };
        let (mut width, mut height) = self.extent();
        let tray = tray(&waiting, height);
        if !waiting.is_empty() {
            width = width.max(2 * MARGIN + waiting.len() * TRAY_SLOT);
            height += UNIT + MARGIN / 4;
        }
        let used = Piece::ALL.into_iter().filter(|&piece| {
            waiting.iter().any(|&(kind, _)| kind == piece)
                || self.any(|cell| cell.man().is_some_and(|man| man.piece == piece))
        });
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" {}{}\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{}{tray}</svg>\n",
            width * PIXELS_PER_SQUARE / UNIT,
            height * PIXELS_PER_SQUARE / UNIT,
            opening(title, (width, height)),
            men::definitions(used),
            self.drawing(),
        )
    }

    /// An element for a web page that also holds the [`shared_shapes`].
    pub(crate) fn inline_svg(&self, title: &str) -> String {
        let opening = opening(title, self.extent());
        format!("<svg {opening}{}</svg>", self.drawing())
    }

    fn extent(&self) -> (usize, usize) {
        let across = |squares| squares * UNIT + 2 * MARGIN;
        (across(self.size().width()), across(self.size().height()))
    }

    /// The top left corner of a square.
    fn corner(&self, square: Square) -> (usize, usize) {
        let row = self.size().height() - 1 - usize::from(square.rank);
        (
            MARGIN + usize::from(square.file) * UNIT,
            MARGIN + row * UNIT,
        )
    }

    fn drawing(&self) -> String {
        let mut svg = self.layers(|square, cell| Some(self.ground(square, cell)));
        svg += &self.layers(|_, cell| outline(cell));
        svg += &self.layers(|_, cell| emblem(cell));
        if let Puzzle::Regions(puzzle) = self.puzzle {
            svg += &self.borders(puzzle);
            svg += &self.region_names(puzzle);
        }
        _ = writeln!(
            svg,
            r#"<rect x="{MARGIN}" y="{MARGIN}" width="{}" height="{}" fill="none" stroke="{INK}" stroke-width="9" stroke-linejoin="round"/>"#,
            self.size().width() * UNIT,
            self.size().height() * UNIT,
        );
        for (square, cell) in self.cells.iter() {
            if let Some(man) = cell.man() {
                _ = writeln!(svg, "{}", men::draw(man, self.corner(square)));
            }
        }
        svg += &self.layers(|_, cell| {
            let style = format!(r#"stroke="{RED}" stroke-width="7" stroke-linecap="round""#);
            cell.switched_off.then_some((style, "m16 84 68-68"))
        });
        svg += &self.layers(|_, cell| {
            let style = format!(r#"fill="none" stroke="{RED}" stroke-width="7""#);
            cell.marked
                .then_some((style, "m4 50a46 46 0 1 0 92 0 46 46 0 1 0-92 0"))
        });
        svg + &self.labels()
    }

    /// One path for each style. `shape` gives a square's style, and a path from its corner.
    fn layers(&self, shape: impl Fn(Square, Cell) -> Option<(String, &'static str)>) -> String {
        let mut paths = BTreeMap::<_, String>::new();
        for (square, &cell) in self.cells.iter() {
            if let Some((style, path)) = shape(square, cell) {
                let (x, y) = self.corner(square);
                _ = write!(paths.entry(style).or_default(), "M{x} {y}{path}");
            }
        }
        let element = |(style, path)| format!("<path {style} d=\"{path}\"/>\n");
        paths.into_iter().map(element).collect()
    }

    fn ground(&self, square: Square, cell: Cell) -> (String, &'static str) {
        let fill = |colour: &str| format!(r#"fill="{colour}""#);
        let chequered = |dark, light| fill(if is_dark(square) { dark } else { light });
        let style = match (cell.mark, cell.effect) {
            (Mark::Region(region), _) => {
                fill(&Tint::of(region).hex()) + r##" stroke="#8c959f" stroke-width="1.5""##
            }
            (Mark::Hole, _) => fill("#57606a"),
            (_, Some(Effect::Lit)) if cell.mark != Mark::Target => chequered("#f3e6ae", "#fdf6d3"),
            _ if matches!(self.puzzle, Puzzle::Light(_)) => chequered("#e2e5e9", "#fbfbfc"),
            _ => chequered("#cdbb9c", "#f6efe0"),
        };
        (style, "h100v100h-100z")
    }

    fn borders(&self, puzzle: &Regions) -> String {
        let style = format!(r#"stroke="{INK}" stroke-width="9" stroke-linecap="round""#);
        self.layers(|square, _| {
            let differs = |step| {
                let next = self.size().step(square, step);
                next.is_some_and(|next| puzzle.region(next) != puzzle.region(square))
            };
            let path = match (differs((-1, 0)), differs((0, 1))) {
                (true, true) => "v100m0-100h100",
                (true, false) => "v100",
                (false, true) => "h100",
                (false, false) => return None,
            };
            Some((style.clone(), path))
        })
    }

    /// Borders cannot show that two patches are one region, so such a region has its name on it.
    fn region_names(&self, puzzle: &Regions) -> String {
        let patches = patches(puzzle);
        let mut patches_of = vec![0; puzzle.side()];
        for &square in &patches {
            patches_of[puzzle.region(square).index()] += 1;
        }
        let mut svg = String::new();
        for &square in &patches {
            let region = puzzle.region(square);
            if patches_of[region.index()] > 1 {
                let (x, y) = self.corner(square);
                let name: String = puzzle.name(region).chars().take(4).collect();
                svg += &text((x + 9, y + 30), "start", 26, &escaped(&name));
            }
        }
        svg
    }

    fn labels(&self) -> String {
        let size = self.size();
        let files = (0..size.width()).map(|file| {
            let below = MARGIN + size.height() * UNIT + 40;
            let place = (MARGIN + file * UNIT + UNIT / 2, below);
            text(place, "middle", 32, &file_name(file as u8))
        });
        let ranks = (0..size.height()).map(|row| {
            let place = (MARGIN / 2 - 2, MARGIN + row * UNIT + 61);
            let rank = size.height() - row;
            text(
                place,
                "middle",
                if rank < 100 { 32 } else { 26 },
                &rank.to_string(),
            )
        });
        files.chain(ranks).collect()
    }
}

/// The attributes that both forms share, the end of the tag, and the title.
fn opening(title: &str, (width, height): (usize, usize)) -> String {
    format!(
        "viewBox=\"0 0 {width} {height}\" role=\"img\" font-family=\"sans-serif\" fill=\"{INK}\">\n\
         <title>{}</title>\n",
        escaped(title)
    )
}

/// A target is a raised tile.
fn outline(cell: Cell) -> Option<(String, &'static str)> {
    let (fill, edge) = match (cell.mark, cell.effect) {
        (Mark::Target, Some(Effect::Lit)) => ("#ffd75a", "#9a6700"),
        (Mark::Target, _) => ("#9dbde0", "#2f5b8c"),
        _ => return None,
    };
    Some((
        format!(r#"fill="{fill}" stroke="{edge}" stroke-width="3""#),
        "m16 6h68q10 0 10 10v68q0 10-10 10h-68q-10 0-10-10v-68q0-10 10-10z",
    ))
}

/// What stands for a hole or an effect on a square with no man.
fn emblem(cell: Cell) -> Option<(String, &'static str)> {
    let (style, path) = match (cell.mark, cell.effect) {
        _ if cell.man().is_some() => return None,
        (Mark::Hole, _) => (
            r##"stroke="#fff" stroke-width="6" stroke-linecap="round""##,
            "m32 32 36 36m0-36-36 36",
        ),
        (_, Some(Effect::Lit)) => (
            r##"fill="#9a6700""##,
            "m50 32q3 15 18 18-15 3-18 18-3-15-18-18 15-3 18-18z",
        ),
        (_, Some(Effect::Shadowed)) => (r##"fill="#6e7781""##, "m37 47h26v6h-26z"),
        (_, Some(Effect::Attacked)) => (
            r##"fill="#8a5a44""##,
            "m42 50a8 8 0 1 0 16 0 8 8 0 1 0-16 0",
        ),
        (_, None) => return None,
    };
    Some((style.to_owned(), path))
}

fn tray(pieces: &[(Piece, usize)], top: usize) -> String {
    let mut svg = String::new();
    for (slot, &(piece, number)) in pieces.iter().enumerate() {
        let left = MARGIN + slot * TRAY_SLOT;
        _ = writeln!(svg, "{}", men::draw(piece.white(), (left, top)));
        let height = if number < 100 { 38 } else { 24 };
        svg += &text(
            (left + 88, top + 72),
            "start",
            height,
            &format!("×{number}"),
        );
    }
    svg
}

fn text((x, y): (usize, usize), anchor: &str, height: usize, content: &str) -> String {
    format!(
        "<text x=\"{x}\" y=\"{y}\" text-anchor=\"{anchor}\" font-size=\"{height}\">{content}</text>\n"
    )
}

/// The first square, in reading order, of each connected patch of a region.
fn patches(puzzle: &Regions) -> Vec<Square> {
    let size = puzzle.size();
    let mut seen = Grid::filled(size, false);
    let mut firsts = Vec::new();
    for first in size.rows().flatten() {
        if !seen[first] {
            let inside = |square| puzzle.region(square) == puzzle.region(first);
            for square in size.flood(first, inside) {
                seen[square] = true;
            }
            firsts.push(first);
        }
    }
    firsts
}
