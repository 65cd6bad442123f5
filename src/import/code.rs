//! Star Battle codes: puzz.link addresses, StarBattleLab's SBN, and `NxK.LETTERS`.
//!
//! The first two hold a bit for each border between two squares, 1 for a wall. The regions are the
//! areas that the walls enclose.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Misfit;
use crate::chess::{Grid, Size, Square};
use crate::diagnostic::{counted, quote};
use crate::grammar::{self, Rule};
use crate::puzzle::{Mark, Region};

/// How a file starts that puzz.link saved.
pub(crate) const SAVED_FILE: &str = "pzprv3";

const ADDRESS_DIGITS: &str = "0123456789abcdefghijklmnopqrstuv";
const SBN_DIGITS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";

/// What a code says.
pub(crate) struct StarBattle<'t> {
    pub(crate) marks: Grid<Mark>,
    pub(crate) region_names: Vec<String>,
    pub(crate) stars: usize,
    /// The flag that says that the puzzle has further rules.
    pub(crate) variant: Option<&'t str>,
}

/// Two neighbours, each by its position in reading order.
type Border = (usize, usize);

/// Whether `line` is meant for a code, though it may be damaged.
pub(crate) fn is_meant(line: &str) -> bool {
    // Every code has one of these before any blank, so most lines are spared the parser.
    let mut first_word = line.bytes().take_while(|&sign| sign != b' ');
    first_word.any(|sign| sign.is_ascii_digit() || matches!(sign, b'/' | b'_'))
        && grammar::parse(Rule::code_start, line).is_some()
}

/// `line` without a comment at its end.
pub(crate) fn without_remark(line: &str) -> &str {
    let code = line.split_once([' ', '\t']).filter(|(_, rest)| {
        let rest = rest.trim_ascii_start();
        rest.starts_with('#') || rest.starts_with("//")
    });
    code.map_or(line, |(code, _)| code)
}

pub(crate) fn read(text: &str) -> Result<StarBattle<'_>, Misfit<'_>> {
    let code = grammar::first(Rule::code, text).ok_or(Misfit::NoCode(text))?;
    let format = code.as_rule();
    let mut parts = Vec::from_iter(code.into_inner());
    let flags = parts.extract_if(.., |part| part.as_rule() == Rule::variant_flag);
    let variant = flags.last().map(|flag| flag.as_str());
    let parts = Vec::from_iter(parts.iter().map(|part| part.as_str()));
    let sbn_side = |digit| SBN_DIGITS.find(digit).unwrap_or(0);
    let (side, height, stars) = match (format, parts.as_slice()) {
        (Rule::address, &[width, height, stars, _]) => {
            (grammar::number(width), grammar::number(height), stars)
        }
        (Rule::sbn, &[width, height, stars, ..]) => (sbn_side(width), sbn_side(height), stars),
        (_, &[side, stars, _]) => (grammar::number(side), grammar::number(side), stars),
        _ => return Err(Misfit::NoCode(text)),
    };
    if side != height || side == 0 {
        let message = format!("this code is of a {side}x{height} board, not a square one");
        return Err(Misfit::DamagedCode(text, message));
    }
    let size = Size::new(side, side).ok_or(Misfit::TooLarge(text))?;
    if !(1..=side).contains(&grammar::number(stars)) {
        let message = format!("a rank of {side} cannot take {} stars", quote(stars));
        return Err(Misfit::DamagedCode(stars, message));
    }
    let body = parts[parts.len() - 1];
    let (digits, width): (fn(char) -> Option<usize>, _) = match format {
        Rule::address => (|sign| ADDRESS_DIGITS.find(sign.to_ascii_lowercase()), 5),
        Rule::sbn => (|sign| SBN_DIGITS.find(sign), 6),
        _ => (|sign| (sign.to_digit(36)? as usize).checked_sub(10), 0),
    };
    let borders = borders(format, side);
    let length = borders.len().checked_div(width).unwrap_or(side * side);
    let has_marks = format == Rule::sbn && parts[3] == "e";
    let body = body.get(..length).filter(|_| has_marks).unwrap_or(body);
    if let Some(stray) = body.matches(|sign| digits(sign).is_none()).next() {
        let message = format!("{} cannot stand in this code", quote(stray));
        return Err(Misfit::DamagedCode(stray, message));
    } else if body.len() != length {
        let (found, needed) = (body.len(), counted(length, "character"));
        let how = if found < length { "short" } else { "long" };
        let message = format!(
            "this code is too {how}: a {side}x{side} board takes {needed}, and it has {found}"
        );
        return Err(Misfit::DamagedCode(text, message));
    }
    let digits = body.chars().filter_map(digits);
    let bits =
        (digits.clone()).flat_map(|digit| (0..width).rev().map(move |bit| digit >> bit & 1 == 1));
    let walls = borders.into_iter().zip(bits);
    if walls.clone().any(|wall| wall == (None, true)) {
        let message = "this code has a wall outside its board";
        return Err(Misfit::DamagedCode(body, message.into()));
    }
    let values = match format {
        Rule::lettered => digits.collect(),
        _ => areas(
            side,
            walls.filter_map(|(border, is_wall)| border.filter(|_| !is_wall)),
        ),
    };
    // Regions are numbered as they first appear. Those of walls take their names from that too.
    let regions = IndexSet::<_, FxBuildHasher>::from_iter(values.iter().copied());
    let region_names = match format {
        Rule::lettered => regions.iter().copied().map(name).collect(),
        _ => (0..regions.len()).map(name).collect(),
    };
    let region = |value| {
        regions
            .get_index_of(value)
            .map(|index| Region(index as u16))
    };
    let position =
        |square: Square| (side - 1 - usize::from(square.rank)) * side + usize::from(square.file);
    Ok(StarBattle {
        marks: Grid::from_fn(size, |square| {
            region(&values[position(square)]).map_or(Mark::Wall, Mark::Region)
        }),
        region_names,
        stars: grammar::number(stars),
        variant,
    })
}

/// The puzz.link address of a square board of regions, unless a region is in several parts.
pub(crate) fn address(marks: &Grid<Mark>, stars: usize) -> Option<String> {
    let side = marks.size().width();
    let squares: Vec<_> = marks.size().rows().flatten().map(|at| marks[at]).collect();
    let is_wall = |&(one, other): &Border| squares[one] != squares[other];
    let borders = borders(Rule::address, side);
    let digit = |five: &[Option<Border>]| {
        let bits = five
            .iter()
            .map(|border| border.as_ref().is_some_and(is_wall));
        let value = bits.fold(0, |value, bit| 2 * value + usize::from(bit));
        &ADDRESS_DIGITS[value..=value]
    };
    let body = String::from_iter(borders.chunks(5).map(digit));
    let areas = areas(
        side,
        borders.into_iter().flatten().filter(|it| !is_wall(it)),
    );
    (BTreeSet::from_iter(areas).len() == side)
        .then(|| format!("https://puzz.link/p?starbattle/{side}/{side}/{stars}/{body}"))
}

/// The border that each bit of a code stands for, high bit first. Those that pad a digit stand for none.
fn borders(format: Rule, side: usize) -> Vec<Option<Border>> {
    let lefts = (0..side * side).filter(|square| square % side + 1 < side);
    let across = lefts.clone().map(|left| Some((left, left + 1)));
    let down = |upper: usize| Some((upper, upper + side));
    let padding =
        |bits: usize, width| std::iter::repeat_n(None, bits.next_multiple_of(width) - bits);
    let run = side * (side - 1);
    match format {
        Rule::address => {
            let runs = across.chain(padding(run, 5)).chain((0..run).map(down));
            runs.chain(padding(run, 5)).collect()
        }
        Rule::sbn => {
            let by_files = lefts.map(|left| down(left % side * side + left / side));
            padding(2 * run, 6).chain(across).chain(by_files).collect()
        }
        _ => Vec::new(),
    }
}

/// For each square, one that stands for all that the `gaps` join it to. Union-find gathers them.
fn areas(side: usize, gaps: impl Iterator<Item = Border>) -> Vec<usize> {
    fn root(parents: &mut [usize], mut square: usize) -> usize {
        while parents[square] != square {
            parents[square] = parents[parents[square]];
            square = parents[square];
        }
        square
    }
    let mut parents: Vec<_> = (0..side * side).collect();
    for (one, other) in gaps {
        let (one, other) = (root(&mut parents, one), root(&mut parents, other));
        parents[other] = one;
    }
    Vec::from_iter((0..side * side).map(|square| root(&mut parents, square)))
}

/// `A` to `Z`, then `AA`, `AB` and so on.
fn name(index: usize) -> String {
    let mut name = (index / 26).checked_sub(1).map(name).unwrap_or_default();
    name.push(char::from(b'A' + (index % 26) as u8));
    name
}
