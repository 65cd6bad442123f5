//! Boards as SVG. Every distinction is made by shape as well as colour, so it survives a grey print.

mod captions;
mod men;

use std::collections::BTreeMap;
use std::fmt::Write;

use captions::Page;
use men::INK;

use super::palette::hex;
use super::scene::{Cell, Effect, Scene};
use super::words::escaped;
use crate::chess::{Grid, Man, Roster, Square, file_name};
use crate::puzzle::Mark;
use crate::puzzle::rules::Lines;

/// The side of a square, in the picture's own units.
const UNIT: usize = 100;
/// The room on each side of the board, which holds its labels.
const MARGIN: usize = 56;
const PIXELS_PER_SQUARE: usize = 48;
/// A document must declare this, and an element of a web page need not.
const XMLNS: &str = r#" xmlns="http://www.w3.org/2000/svg""#;
const RED: &str = "#c62828";
const BLUE: &str = "#0b5cad";

/// One man alone, as a document or as an element of a web page.
pub(crate) fn icon(roster: &Roster, man: Man, is_document: bool) -> String {
    let (name, content) = (roster.name(man.piece), men::draw(roster, man, (0, 0)));
    let attributes = if is_document { XMLNS } else { "" };
    picture(attributes, name, (UNIT, UNIT), &content)
}

impl Scene<'_> {
    /// A document that needs no other file. Until men are placed, they wait below the board.
    pub(crate) fn svg(&self, title: &str) -> String {
        let ((width, height), svg) = (self.extent(), self.drawing(false));
        let mut page = Page { svg, width, height };
        if !self.any(|cell| cell.placed.is_some()) {
            page.add_tray(self.puzzle);
        }
        page.add_captions(self.puzzle);
        let Page { svg, width, height } = page;
        let [across, down] = [width, height].map(|units| units * PIXELS_PER_SQUARE / UNIT);
        let pixels = format!(r#"{XMLNS} width="{across}" height="{down}""#);
        let paper = format!("<rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n");
        picture(&pixels, title, (width, height), &(paper + &svg)) + "\n"
    }

    /// The board alone, at whatever size a web page gives it.
    pub(crate) fn inline_svg(&self, title: &str, names_every_region: bool) -> String {
        picture("", title, self.extent(), &self.drawing(names_every_region))
    }

    fn extent(&self) -> (usize, usize) {
        let across = |squares| squares * UNIT + 2 * MARGIN;
        (across(self.size().width()), across(self.size().height()))
    }

    /// The top left corner of a square.
    fn corner(&self, square: Square) -> (usize, usize) {
        let column = usize::from(square.file);
        let row = self.size().height() - 1 - usize::from(square.rank);
        (MARGIN + column * UNIT, MARGIN + row * UNIT)
    }

    fn drawing(&self, names_every_region: bool) -> String {
        let mut svg = self.layers(|square, cell| Some(self.ground(square, cell)));
        svg += &self.layers(|_, cell| outline(cell));
        svg += &self.layers(|_, cell| emblem(cell));
        if self.puzzle.has_regions() {
            svg += &self.borders();
            svg += &self.region_names(names_every_region);
        }
        svg += &self.edges();
        for (square, cell) in self.cells.iter() {
            if let Some(man) = cell.man() {
                _ = writeln!(
                    svg,
                    "{}",
                    men::draw(self.puzzle.roster(), man, self.corner(square))
                );
            } else if let Mark::Number(men) = cell.mark {
                let (x, y) = self.corner(square);
                svg += &text((x + UNIT / 2, y + 72), "middle", 62, &men.to_string());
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

    /// Edges that are joined are dashed, and have arrowheads that match: one for the files, two for the ranks.
    fn edges(&self) -> String {
        let (width, height) = (self.size().width() * UNIT, self.size().height() * UNIT);
        let (right, bottom) = (MARGIN + width, MARGIN + height);
        let (middle_x, middle_y) = (MARGIN + width / 2, MARGIN + height / 2);
        let surface = self.puzzle.geometry().surface();
        let edges = |path: String, arrows: String, are_joined| match are_joined {
            true => format!(
                r#"<path d="{path}" fill="none" stroke="{BLUE}" stroke-width="6" stroke-dasharray="13 12"/><path d="{arrows}" fill="{BLUE}"/>"#
            ),
            false => format!(
                r#"<path d="{path}" fill="none" stroke="{INK}" stroke-width="9" stroke-linecap="round"/>"#
            ),
        };
        let sides = format!("M{MARGIN} {MARGIN}V{bottom}M{right} {MARGIN}V{bottom}");
        let ends = format!("M{MARGIN} {MARGIN}H{right}M{MARGIN} {bottom}H{right}");
        let up = |x| format!("M{x} {middle_y}m0-16 13 30h-26z");
        let across = |y| format!("M{middle_x} {y}m0 0-28-13v26zm28 0-28-13v26z");
        let sides = edges(sides, up(MARGIN) + &up(right), surface.wraps_files());
        let ends = edges(
            ends,
            across(MARGIN) + &across(bottom),
            surface.wraps_ranks(),
        );
        format!("{sides}\n{ends}\n")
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
        let chequered = |dark, light| fill(if square.is_dark() { dark } else { light });
        let style = match (cell.mark, cell.effect) {
            (Mark::Region(region), _) => {
                fill(&hex(region)) + r##" stroke="#8c959f" stroke-width="1.5""##
            }
            (Mark::Hole, _) => fill("#57606a"),
            (Mark::Wall, _) => fill("#7a3b2e"),
            (_, Some(Effect::Lit)) if cell.mark != Mark::Target => chequered("#f3e6ae", "#fdf6d3"),
            _ if self.puzzle.light_givers().is_some() => chequered("#e2e5e9", "#fbfbfc"),
            _ => chequered("#cdbb9c", "#f6efe0"),
        };
        (style, "h100v100h-100z")
    }

    fn borders(&self) -> String {
        let puzzle = self.puzzle;
        let style = format!(r#"stroke="{INK}" stroke-width="9" stroke-linecap="round""#);
        self.layers(|square, _| {
            let differs = |step| {
                let next = puzzle.geometry().step(square, step);
                next.is_some_and(|next| puzzle.region_of(next) != puzzle.region_of(square))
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
    fn region_names(&self, names_every_region: bool) -> String {
        let (puzzle, size) = (self.puzzle, self.size());
        let whole = Vec::from_iter(Lines::Regions.of(puzzle));
        let (mut seen, mut svg) = (Grid::filled(size, false), String::new());
        for first in size.rows().flatten() {
            let Some(region) = puzzle.region_of(first).filter(|_| !seen[first]) else {
                continue;
            };
            let is_inside = |square| puzzle.region_of(square) == Some(region);
            let patch = size.flood(first, is_inside);
            patch.iter().for_each(|&square| seen[square] = true);
            if names_every_region || patch.len() < whole[region.index()].len() {
                let (x, y) = self.corner(first);
                let name: String = puzzle.region_name(region).chars().take(4).collect();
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
            let height = if rank < 100 { 32 } else { 26 };
            text(place, "middle", height, &rank.to_string())
        });
        files.chain(ranks).collect()
    }
}

fn picture(
    attributes: &str,
    title: &str,
    (width, height): (usize, usize),
    content: &str,
) -> String {
    format!(
        "<svg{attributes} viewBox=\"0 0 {width} {height}\" role=\"img\" \
         font-family=\"sans-serif\" fill=\"{INK}\">\n<title>{}</title>\n{content}</svg>",
        escaped(title)
    )
}

/// A target is a raised tile.
fn outline(cell: Cell) -> Option<(String, &'static str)> {
    let (fill, edge) = match (cell.mark, cell.effect) {
        (Mark::Target, Some(Effect::Lit | Effect::Attacked)) => ("#ffd75a", "#9a6700"),
        (Mark::Target, _) => ("#9dbde0", "#2f5b8c"),
        _ => return None,
    };
    Some((
        format!(r#"fill="{fill}" stroke="{edge}" stroke-width="3""#),
        "m16 6h68q10 0 10 10v68q0 10-10 10h-68q-10 0-10-10v-68q0-10 10-10z",
    ))
}

/// What stands for a hole, a wall or an effect on a square with no man.
fn emblem(cell: Cell) -> Option<(String, &'static str)> {
    let (style, path) = match (cell.mark, cell.effect) {
        _ if cell.man().is_some() => return None,
        (Mark::Number(_), _) => return None,
        (Mark::Hole, _) => (
            r##"stroke="#fff" stroke-width="6" stroke-linecap="round""##,
            "m32 32 36 36m0-36-36 36",
        ),
        (Mark::Wall, _) => (
            r##"stroke="#e8d9c5" stroke-width="4""##,
            "m0 25h100m-100 25h100m-100 25h100m-75-75v25m50-25v25m-25 0v25m-25 0v25m50-25v25m-25 0v25",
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

fn text((x, y): (usize, usize), anchor: &str, height: usize, content: &str) -> String {
    format!(
        "<text x=\"{x}\" y=\"{y}\" text-anchor=\"{anchor}\" font-size=\"{height}\">{content}</text>\n"
    )
}
