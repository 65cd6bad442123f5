//! Cutting rows into squares, on a board of regions.
//!
//! Labels and the names of regions are both letters and digits, so `A B C D` may be either. An edge is
//! labels only if the board is not n x n with n regions otherwise: the reader tries every choice of
//! edges, those with fewer first.

use rustc_hash::FxHashMap;

use super::labels::{FileLabels, Labels};
use super::rows::{self, Row};
use super::rules::Rows;
use super::table::{Spot, Table};
use super::{Hints, Picture, alphabet, sides};
use crate::diagnostic::Code;
use crate::import::forms::unescape;
use crate::puzzle::{Mark, Region};
use crate::syntax::doubt::{Doubt, Step};
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::Faults;
use crate::syntax::key::Key;
use crate::syntax::text::characters;

/// Which edges are taken for labels.
#[derive(Clone, Copy)]
struct Edges(u8);

impl Edges {
    const TOP_AND_BOTTOM: [u8; 2] = [1, 2];
    const LEFT_AND_RIGHT: [u8; 2] = [4, 8];
    const FEWEST_FIRST: [u8; 16] = [0, 1, 2, 4, 8, 3, 5, 6, 9, 10, 12, 7, 11, 13, 14, 15];

    fn has(self, edge: u8) -> bool {
        self.0 & edge != 0
    }
}

struct Attempt {
    /// How many edges it takes for labels.
    edges: u32,
    picture: Option<Picture>,
    faults: Faults,
}

impl Attempt {
    /// Its picture, if that is n x n with n regions.
    fn whole(&self) -> Option<&Picture> {
        (self.picture.as_ref()).filter(|picture| picture.has_whole_regions())
    }
}

pub(super) fn read(
    excerpt: &Excerpt,
    drawing: &str,
    drawn: Rows,
    hints: &Hints,
    faults: &mut Faults,
) -> Option<Picture> {
    let mut attempts: Vec<Attempt> = Vec::new();
    for edges in Edges::FEWEST_FIRST {
        let number = edges.count_ones();
        let is_better = |attempt: &Attempt| attempt.whole().is_some() && attempt.edges < number;
        if attempts.iter().any(is_better) {
            break;
        }
        let mut faults = Faults::default();
        let picture = cut(excerpt, &drawn.rows, Edges(edges), &mut faults).and_then(|table| {
            doubt_labels(excerpt, &table, hints, &mut faults);
            table.into_picture(excerpt, drawing, &mut faults)
        });
        if picture.is_some() || faults.errors() > 0 {
            attempts.push(Attempt {
                edges: number,
                picture,
                faults,
            });
        }
    }
    let mut whole = attempts.iter().filter_map(Attempt::whole);
    if let Some(first) = whole.next()
        && let Some(other) = whole.find(|other| !first.agrees_with(other, false))
    {
        let message = "this board reads two ways: with labels on one edge, or on another";
        let fault = excerpt.error(Code::TwoReadings, drawing.lines().next()?, message);
        let label = "in one reading, the board starts here";
        let fault = fault.with_also(other.first_row.clone(), label);
        faults.push(fault.with_help("remove the labels, or frame the board and put them outside"));
        return None;
    }
    let best = attempts.into_iter().min_by_key(|attempt| {
        let picture = attempt.picture.as_ref();
        let is_square = picture.is_some_and(|picture| picture.marks.size().is_square());
        (
            attempt.whole().is_none(),
            attempt.faults.errors(),
            !is_square,
        )
    })?;
    if best.whole().is_some() || best.faults.errors() > 0 {
        faults.absorb(best.faults);
    }
    best.picture
}

/// With no table and no fault, the `edges` do not look like labels.
fn cut<'t>(
    excerpt: &Excerpt,
    rows: &[Row<'t>],
    edges: Edges,
    faults: &mut Faults,
) -> Option<Table<'t>> {
    let mut labels = Labels::default();
    let mut rows = rows.to_vec();
    let has_bars = rows.iter().any(|row| row.has_bars);
    for (side, edge) in Edges::TOP_AND_BOTTOM.into_iter().enumerate() {
        let index = side * rows.len().saturating_sub(1);
        let row = rows.get(index).filter(|_| rows.len() > 1);
        let is_outside = has_bars && row.is_some_and(|row| !row.has_bars);
        let row = row.filter(|_| is_outside || edges.has(edge));
        match row.and_then(|row| FileLabels::of(row, has_bars)) {
            Some(files) => {
                labels.files.push(files);
                rows.remove(index);
            }
            None if edges.has(edge) => return None,
            None => {}
        }
    }
    if !sides::close(excerpt, &mut rows, faults) {
        return None;
    }
    let is_grid = rows::commonest(rows.iter().map(|row| row.cells.len())) > 1;
    let mut names = Vec::new();
    for row in &rows {
        let (mut words, mut ends) = words(row, is_grid);
        for side in (0..2).filter(|&side| edges.has(Edges::LEFT_AND_RIGHT[side])) {
            let index = side * words.len().saturating_sub(1);
            let is_label = words.len() > 1 && ends[side].is_none() && rows::is_number(words[index]);
            ends[side] = Some(is_label.then(|| words.remove(index))?);
        }
        labels.ranks.push((row.text, ends));
        names.push(words);
    }
    let is_packed = !is_grid && names.len() > 1 && rows::commonest(names.iter().map(Vec::len)) == 1;
    if is_packed {
        for row in &mut names {
            *row = row.iter().copied().flat_map(characters).collect();
        }
    }
    let is_name = |name: &str| name.chars().all(alphabet::is_name_sign);
    Some(Table {
        is_bare: !has_bars,
        ..numbered(&names, labels, is_name)
    })
}

/// The words of a row, and the labels that stand outside its bars.
fn words<'t>(row: &Row<'t>, is_grid: bool) -> (Vec<&'t str>, [Option<&'t str>; 2]) {
    if !row.text.contains(rows::is_bar) {
        let (label, rest) = match row.text.split_once(':') {
            Some((label, rest)) if Some(label) == row.labels[0] => (Some(label), rest),
            _ => (None, row.text),
        };
        return (rest.split_ascii_whitespace().collect(), [label, None]);
    }
    let cells = row.cells.iter();
    let words = if is_grid {
        cells.map(|cell| cell.text.trim_matches(' ')).collect()
    } else {
        cells
            .flat_map(|cell| cell.text.split_ascii_whitespace())
            .collect()
    };
    (words, row.labels)
}

/// The table in which each of the `names` is a region, if it `is_name`.
pub(super) fn numbered<'t>(
    names: &[Vec<&'t str>],
    labels: Labels<'t>,
    is_name: impl Fn(&str) -> bool,
) -> Table<'t> {
    let mut numbers = FxHashMap::default();
    let mut region_names = Vec::new();
    let mut spot = |&text: &&'t str| {
        let name = unescape(text);
        let mark = (!name.is_empty() && is_name(&name)).then(|| {
            Mark::Region(*numbers.entry(name).or_insert_with_key(|name| {
                region_names.push(name.to_string());
                Region((region_names.len() - 1) as u16)
            }))
        });
        Spot { text, mark }
    };
    let rows = names
        .iter()
        .map(|row| row.iter().map(&mut spot).collect())
        .collect();
    Table {
        rows,
        likely_width: labels.width(),
        labels,
        is_bare: false,
        region_names: Some(region_names),
    }
}

/// File labels that are written just as the ranks are may be one rank too many.
pub(super) fn doubt_labels(excerpt: &Excerpt, table: &Table, hints: &Hints, faults: &mut Faults) {
    let ([files], [(rank, [None, None]), ..], Some(names), None) = (
        table.labels.files.as_slice(),
        table.labels.ranks.as_slice(),
        &table.region_names,
        hints.size,
    ) else {
        return;
    };
    let is_a_name = |label: &&str| names.iter().any(|name| name == label);
    if files.line.contains(rows::is_bar) == rank.contains(rows::is_bar)
        && files.labels.iter().all(is_a_name)
    {
        let message =
            "this line reads two ways: as the labels of the files, or as a rank of regions";
        let side = table.rows.len();
        let labels = match hints.is_sheet {
            true => Step::advice("delete the row"),
            false => Step::set(Key::Size, side),
        };
        let rank = Step::advice(format!(
            "remove another: {} ranks of {side} squares are one too many",
            side + 1
        ));
        let doubt = Doubt::new(excerpt.place(files.line), message);
        faults.doubt(doubt.reading("labels", [labels]).reading("a rank", [rank]));
    }
}
