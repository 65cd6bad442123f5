//! A puzzle as the page draws it.

use serde::Serialize;

use super::paint::Brush;
use crate::chess::{Man, Piece, Square};
use crate::puzzle::{Mark, Puzzle};
use crate::render;
use crate::syntax::{Claims, Entry};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct View {
    name: String,
    width: usize,
    height: usize,
    wraps_files: bool,
    wraps_ranks: bool,
    task: String,
    rules: Vec<String>,
    cells: Vec<Cell>,
    figures: Vec<Figure>,
    army: Vec<char>,
    brushes: Vec<Brush>,
    is_extreme: bool,
    is_certain: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Cell {
    square: String,
    mark: &'static str,
    label: String,
    name: Option<String>,
    region: Option<usize>,
    takes_man: bool,
}

#[derive(Serialize)]
struct Figure {
    letter: char,
    name: String,
    svg: String,
}

impl View {
    pub(super) fn of(entry: &Entry) -> Self {
        let puzzle = &entry.puzzle;
        let (size, surface, roster) = (puzzle.size(), puzzle.geometry().surface(), puzzle.roster());
        let mut marks = puzzle.marks().clone();
        for &star in entry.claims.lit.iter().flat_map(|stars| &stars.value) {
            marks[star] = Mark::Lit;
        }
        let men = men(puzzle);
        let figure = |&man: &Man| Figure {
            letter: roster.man_letter(man),
            name: name(puzzle, man),
            svg: render::icon(roster, man),
        };
        let rules = render::rules(puzzle).into_iter();
        let rules = rules.map(|(heading, rule)| format!("{heading}. {rule}"));
        let captions = render::captions(puzzle).into_iter();
        Self {
            name: entry.name.clone(),
            width: size.width(),
            height: size.height(),
            wraps_files: surface.wraps_files(),
            wraps_ranks: surface.wraps_ranks(),
            // A player places men, and is never asked for a count.
            task: render::question(&Entry {
                claims: Claims::default(),
                ..entry.clone()
            }),
            rules: rules.chain(captions.map(|(_, caption)| caption)).collect(),
            cells: (size.rows().flatten().map(|at| cell(puzzle, at, marks[at]))).collect(),
            figures: men.iter().map(figure).collect(),
            army: (army(puzzle).into_iter().map(|piece| roster.letter(piece))).collect(),
            brushes: Brush::all(puzzle, &men),
            is_extreme: puzzle.extreme().is_some(),
            is_certain: entry.doubts().next().is_none(),
        }
    }
}

/// Each kind that a player places.
pub(super) fn army(puzzle: &Puzzle) -> Vec<Piece> {
    let squads = puzzle.army().squads().into_iter();
    squads.map(|(man, _)| man.piece).collect()
}

/// Every man that has a letter in this puzzle and may be drawn on its board.
fn men(puzzle: &Puzzle) -> Vec<Man> {
    let (roster, kind) = (puzzle.roster(), puzzle.kind());
    let has_letter = |&piece: &Piece| roster.piece(roster.letter(piece)) == Some(piece);
    let pieces = Piece::EVERY.into_iter().filter(has_letter);
    let white = pieces.clone().map(Piece::white);
    let mut men: Vec<_> = if kind.has_colours() {
        white.chain(pieces.map(Piece::black)).collect()
    } else {
        white.filter(|man| man.piece != Piece::Pawn).collect()
    };
    let drawn = puzzle.drawn().iter().map(|&(_, man)| man);
    drawn.for_each(|man| men.extend((!men.contains(&man)).then_some(man)));
    men
}

fn name(puzzle: &Puzzle, man: Man) -> String {
    let name = puzzle.roster().name(man.piece);
    if puzzle.kind().has_colours() {
        format!("{} {name}", man.colour)
    } else {
        name.to_owned()
    }
}

fn cell(puzzle: &Puzzle, square: Square, mark: Mark) -> Cell {
    let plain = |word: &'static str| Cell {
        square: square.to_string(),
        mark: word,
        label: word.to_owned(),
        name: None,
        region: None,
        takes_man: mark.takes_a_man(puzzle.kind()),
    };
    match mark {
        Mark::Region(region) => Cell {
            label: format!("region {}", puzzle.region_name(region)),
            name: Some(puzzle.region_name(region).to_owned()),
            region: Some(region.index()),
            ..plain("region")
        },
        Mark::Number(men) => Cell {
            label: format!("number {men}"),
            name: Some(men.to_string()),
            ..plain("number")
        },
        Mark::Man(man) => Cell {
            label: format!("fixed {}", name(puzzle, man)),
            name: Some(puzzle.roster().man_letter(man).into()),
            ..plain("man")
        },
        Mark::Empty => Cell {
            label: String::new(),
            ..plain("empty")
        },
        Mark::Target => plain("target"),
        Mark::Lit => plain("lit"),
        Mark::Hole => plain("hole"),
        Mark::Wall => plain("wall"),
    }
}
