//! Star Battle codes: puzz.link addresses, StarBattleLab's SBN, and `NxK.LETTERS`.
//!
//! The first two hold a bit for each border between two squares, 1 for a wall. The regions are the
//! areas that the walls enclose.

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
    let (digits, length): (fn(char) -> Option<usize>, _) = match format {
        Rule::address => (
            |sign| ADDRESS_DIGITS.find(sign.to_ascii_lowercase()),
            2 * (side * (side - 1)).div_ceil(5),
        ),
        Rule::sbn => (
            |sign| SBN_DIGITS.find(sign),
            (2 * side * (side - 1)).div_ceil(6),
        ),
        _ => (
            |sign| (sign.to_digit(36)? as usize).checked_sub(10),
            side * side,
        ),
    };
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
    let digits = Vec::from_iter(body.chars().filter_map(digits));
    let outside = || Misfit::DamagedCode(body, "this code has a wall outside its board".into());
    let (regions, region_names) = match format {
        Rule::address => enclosed(side, address_gaps(side, &digits).ok_or_else(outside)?),
        Rule::sbn => enclosed(side, sbn_gaps(side, &digits).ok_or_else(outside)?),
        _ => {
            let (regions, letters) = numbered(&digits, 26);
            (regions, letters.into_iter().map(name).collect())
        }
    };
    Ok(StarBattle {
        marks: Grid::from_fn(size, |square| Mark::Region(regions[position(size, square)])),
        region_names,
        stars: grammar::number(stars),
        variant,
    })
}

/// The borders without a wall. Each of the two runs of bits must be padded with zeros at its end.
fn address_gaps(side: usize, digits: &[usize]) -> Option<Vec<Border>> {
    let (first, second) = digits.split_at(digits.len() / 2);
    let (mut across, mut down) = (bits(first, 5), bits(second, 5));
    let walls = borders_across(side).zip(across.by_ref());
    let gaps = gaps(walls.chain(borders_down(side).zip(down.by_ref())));
    across.chain(down).all(|bit| !bit).then_some(gaps)
}

/// The borders without a wall. The one run of bits must be padded with zeros at its start.
fn sbn_gaps(side: usize, digits: &[usize]) -> Option<Vec<Border>> {
    let (mut bits, padding) = (bits(digits, 6), 6 * digits.len() - 2 * side * (side - 1));
    let is_padded = bits.by_ref().take(padding).all(|bit| !bit);
    let transposed = |square: usize| square % side * side + square / side;
    let down = borders_across(side).map(|(one, other)| (transposed(one), transposed(other)));
    is_padded.then(|| gaps(borders_across(side).chain(down).zip(bits)))
}

/// The puzz.link address of a square board of regions, unless a region is in several parts.
pub(crate) fn address(marks: &Grid<Mark>, stars: usize) -> Option<String> {
    let side = marks.size().width();
    let squares: Vec<_> = marks.size().rows().flatten().map(|at| marks[at]).collect();
    let is_wall = |&(one, other): &Border| squares[one] != squares[other];
    let runs: [Vec<_>; 2] = [borders_across(side).collect(), borders_down(side).collect()];
    let open = runs.iter().flatten().filter(|border| !is_wall(border));
    let (_, areas) = enclosed(side, open.copied().collect());
    let digit = |five: &[Border]| {
        let bits = five.iter().zip([16, 8, 4, 2, 1]);
        let walls = bits.filter(|(border, _)| is_wall(border));
        let value: usize = walls.map(|(_, bit)| bit).sum();
        &ADDRESS_DIGITS[value..=value]
    };
    let body = String::from_iter(runs.iter().flat_map(|run| run.chunks(5)).map(digit));
    (areas.len() == side)
        .then(|| format!("https://puzz.link/p?starbattle/{side}/{side}/{stars}/{body}"))
}

fn position(size: Size, square: Square) -> usize {
    (size.height() - 1 - usize::from(square.rank)) * size.width() + usize::from(square.file)
}

/// Between left and right neighbours, row by row.
fn borders_across(side: usize) -> impl Iterator<Item = Border> {
    let lefts = (0..side * side).filter(move |square| square % side + 1 < side);
    lefts.map(|left| (left, left + 1))
}

/// Between upper and lower neighbours, row by row.
fn borders_down(side: usize) -> impl Iterator<Item = Border> {
    (side..side * side).map(move |lower| (lower - side, lower))
}

/// High bit first.
fn bits(digits: &[usize], width: usize) -> impl Iterator<Item = bool> {
    let bits_of = move |&digit: &usize| (0..width).rev().map(move |bit| digit >> bit & 1 == 1);
    digits.iter().flat_map(bits_of)
}

fn gaps(walls: impl Iterator<Item = (Border, bool)>) -> Vec<Border> {
    walls
        .filter_map(|(border, is_wall)| (!is_wall).then_some(border))
        .collect()
}

/// The region of each square, and the names of the regions. The squares that `gaps` join are one region,
/// which union-find gathers.
fn enclosed(side: usize, gaps: Vec<Border>) -> (Vec<Region>, Vec<String>) {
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
    let roots = Vec::from_iter((0..side * side).map(|square| root(&mut parents, square)));
    let (regions, firsts) = numbered(&roots, roots.len());
    (regions, (0..firsts.len()).map(name).collect())
}

/// A region for each of `values`, which are below `limit`, and the value of each region.
fn numbered(values: &[usize], limit: usize) -> (Vec<Region>, Vec<usize>) {
    let (mut regions, mut firsts) = (vec![None; limit], Vec::new());
    let region = |&value: &usize| {
        *regions[value].get_or_insert_with(|| {
            firsts.push(value);
            Region(firsts.len() as u16 - 1)
        })
    };
    (values.iter().map(region).collect(), firsts)
}

/// `A` to `Z`, then `AA`, `AB` and so on.
fn name(index: usize) -> String {
    let mut name = (index / 26).checked_sub(1).map(name).unwrap_or_default();
    name.push(char::from(b'A' + (index % 26) as u8));
    name
}
