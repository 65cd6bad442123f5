//! Cutting rows into squares, on a board of regions.
//!
//! Labels and the names of regions are both letters and digits, so `A B C D` may be either. An edge is
//! labels only if the board is not n x n with n regions otherwise.

use rustc_hash::FxHashMap;

use super::labels::{FileLabels, Labels};
use super::rows::{self, Row};
use super::table::{Spot, Table};
use super::{Hints, Picture, alphabet, sides};
use crate::chess::MAX_SIDE;
use crate::diagnostic::Code;
use crate::import::forms::unescape;
use crate::puzzle::{Mark, Region};
use crate::syntax::doubt::{Fault, Step};
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::{Faults, Read};
use crate::syntax::key::Key;
use crate::syntax::text::characters;

/// Which edges are taken for labels: the top, the bottom, the left and the right, a bit each.
type Edges = u8;

pub(super) fn read(
    excerpt: &Excerpt,
    drawing: &str,
    rows: &[Row],
    hints: &Hints,
    faults: &mut Faults,
) -> Option<Picture> {
    // The readings with so many edges of labels, in which the rows are even and the labels in order.
    let readings = |number| {
        let choices = (0..16).filter(move |edges: &Edges| edges.count_ones() == number);
        let tables = choices.filter_map(|edges| cut(excerpt, rows.to_vec(), edges).ok()?);
        tables.filter(|table| {
            let width = table.rows.first().map_or(0, Vec::len);
            table.rows.iter().all(|row| row.len() == width)
                && width.max(table.rows.len()) <= MAX_SIDE
                && table.labels.orient(excerpt, width).is_ok()
        })
    };
    let whole = |table: Table| {
        let mut doubts = Faults::default();
        doubt_labels(excerpt, &table, hints, &mut doubts);
        let picture = table.into_picture(excerpt, drawing, &mut doubts)?;
        picture.has_whole_regions().then_some((picture, doubts))
    };
    for number in 0..=4 {
        let mut fits = readings(number).filter_map(whole);
        let Some((picture, doubts)) = fits.next() else {
            continue;
        };
        if let Some((other, _)) = fits.find(|(other, _)| !picture.agrees_with(other, false)) {
            let message = "this board reads two ways: with labels on one edge, or on another";
            let fault = excerpt.error(Code::TwoReadings, drawing.lines().next()?, message);
            let fault = fault.with_also(other.first_row, "in one reading, the board starts here");
            let help = "remove the labels, or frame the board and put them outside";
            faults.push(fault.with_help(help));
            return None;
        }
        faults.absorb(doubts);
        return Some(picture);
    }
    // None fits. What is wrong is told of the first that is square, or failing that the plainest.
    let is_oblong = |table: &Table| table.rows.iter().any(|row| row.len() != table.rows.len());
    let table = match (0..=4).flat_map(readings).min_by_key(is_oblong) {
        Some(table) => table,
        None => faults.ok(cut(excerpt, rows.to_vec(), 0))??,
    };
    table.into_picture(excerpt, drawing, faults)
}

/// `None` if the `edges` do not look like labels.
fn cut<'t>(excerpt: &Excerpt, mut rows: Vec<Row<'t>>, edges: Edges) -> Read<Option<Table<'t>>> {
    let has = |edge: usize| edges >> edge & 1 == 1;
    let mut labels = Labels::default();
    let has_bars = rows.iter().any(|row| row.has_bars);
    for side in [0, 1] {
        let files = FileLabels::take(&mut rows, side, |row| {
            (has(side) || row.has_bars != has_bars).then(|| FileLabels::of(row, has_bars))?
        });
        if has(side) && files.is_none() {
            return Ok(None);
        }
        labels.files.extend(files);
    }
    sides::close(excerpt, &mut rows)?;
    let is_grid = rows::commonest(rows.iter().map(|row| row.cells.len())) > 1;
    let mut names = Vec::new();
    for row in &rows {
        let (mut words, mut ends) = words(row, is_grid);
        for side in (0..2).filter(|side| has(2 + side)) {
            let index = side * words.len().saturating_sub(1);
            if words.len() < 2 || ends[side].is_some() || !rows::is_number(words[index]) {
                return Ok(None);
            }
            ends[side] = Some(words.remove(index));
        }
        labels.ranks.push((row.text, ends));
        names.push(words);
    }
    if !is_grid && names.len() > 1 && rows::commonest(names.iter().map(Vec::len)) == 1 {
        for row in &mut names {
            *row = row.iter().copied().flat_map(characters).collect();
        }
    }
    let is_name = |name: &str| name.chars().all(alphabet::is_name_sign);
    Ok(Some(Table {
        is_bare: !has_bars,
        ..numbered(&names, labels, is_name)
    }))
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
    let cells = row.cells.iter().map(|cell| cell.text.trim_matches(' '));
    let words = match is_grid {
        true => cells.collect(),
        false => cells.flat_map(str::split_ascii_whitespace).collect(),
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
        if alphabet::is_no_region(&name) {
            return Spot::new(text, Some(Mark::Wall));
        }
        let mark = (!name.is_empty() && is_name(&name)).then(|| {
            Mark::Region(*numbers.entry(name).or_insert_with_key(|name| {
                region_names.push(name.to_string());
                Region((region_names.len() - 1) as u16)
            }))
        });
        Spot::new(text, mark)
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
        let doubt = Fault::doubt(excerpt.place(files.line), message);
        faults.push(doubt.reading("labels", [labels]).reading("a rank", [rank]));
    }
}
