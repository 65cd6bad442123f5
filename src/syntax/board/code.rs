//! Star Battle codes: puzz.link addresses, StarBattleLab's SBN, and `NxK.LETTERS`.
//!
//! The first two hold a bit for each border between two squares, 1 for a wall. The regions are the
//! areas that the walls enclose.

use std::sync::Arc;

use super::{Picture, too_large};
use crate::chess::{Grid, Size, Square};
use crate::diagnostic::{Code, Diagnostic, Source, Splice, counted};
use crate::puzzle::{Mark, Region};
use crate::syntax::doubt::{Doubt, Step};
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::{Faults, Read, quote};
use crate::syntax::grammar::{self, Rule};
use crate::syntax::text::head;

const ADDRESS_DIGITS: &str = "0123456789abcdefghijklmnopqrstuv";
const SBN_DIGITS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";

/// What a code says.
#[derive(Clone, Debug)]
pub(in crate::syntax) struct Coded {
    pub(in crate::syntax) picture: Picture,
    pub(in crate::syntax) stars: usize,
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
pub(in crate::syntax) fn without_remark(line: &str) -> &str {
    let code = line.split_once([' ', '\t']).filter(|(_, rest)| {
        let rest = rest.trim_ascii_start();
        rest.starts_with('#') || rest.starts_with("//")
    });
    code.map_or(line, |(code, _)| code)
}

/// Reads `text`, a slice of `excerpt`.
pub(in crate::syntax) fn read(excerpt: &Excerpt, text: &str, faults: &mut Faults) -> Option<Coded> {
    let coded = Reader { excerpt, text }.code(faults);
    faults.ok(coded)
}

/// The error for a file that puzz.link saved, whose numbers might otherwise pass for a board.
pub(in crate::syntax) fn saved_file_fault(source: &Arc<Source>) -> Option<Diagnostic> {
    const HEADER: &str = "pzprv3";
    source.text().starts_with(HEADER).then(|| {
        let message = "this is a `pzprv3` file, which puzz.link saves and chesspuz does not read";
        let help = "load it in puzz.link, export its URL, and keep that address instead";
        Diagnostic::error(Code::BadStarBattle, source.at(0..HEADER.len()), message).with_help(help)
    })
}

struct Reader<'a> {
    excerpt: &'a Excerpt,
    text: &'a str,
}

impl Reader<'_> {
    fn code(&self, faults: &mut Faults) -> Read<Coded> {
        let code = grammar::first(Rule::code, self.text).ok_or_else(|| self.no_code())?;
        let format = code.as_rule();
        let mut parts = Vec::new();
        for part in code.into_inner() {
            match part.as_rule() {
                Rule::variant_flag => faults.doubt(self.variant_doubt(part.as_str())),
                _ => parts.push(part.as_str()),
            }
        }
        let sbn_side = |digit| SBN_DIGITS.find(digit).unwrap_or(0);
        let (width, height, stars) = match (format, parts.as_slice()) {
            (Rule::address, &[width, height, stars, _]) => {
                (grammar::number(width), grammar::number(height), stars)
            }
            (Rule::sbn, &[width, height, stars, ..]) => (sbn_side(width), sbn_side(height), stars),
            (_, &[side, stars, _]) => (grammar::number(side), grammar::number(side), stars),
            _ => return Err(self.no_code()),
        };
        if width != height || width == 0 {
            let message = format!("this code is of a {width}x{height} board, not a square one");
            return Err(self.damaged(self.text, message));
        }
        let size =
            Size::new(width, width).ok_or_else(|| too_large(self.excerpt.place(self.text)))?;
        if !(1..=width).contains(&grammar::number(stars)) {
            let message = format!("a rank of {width} cannot take {} stars", quote(stars));
            return Err(self.damaged(stars, message));
        }
        let body = parts[parts.len() - 1];
        let (regions, names) = match format {
            Rule::address => enclosed(width, self.address_gaps(width, body)?),
            Rule::sbn => enclosed(width, self.sbn_gaps(width, body, parts[3] == "e")?),
            _ => self.lettered(width, body)?,
        };
        let place = self.excerpt.place(self.text);
        let region = |square| Mark::Region(regions[position(size, square)]);
        let picture = Picture {
            marks: Grid::from_fn(size, region),
            region_names: names,
            squares: Grid::filled(size, self.excerpt.span(self.text)),
            first_row: place.clone(),
            place,
            doubt: None,
        };
        let stars = grammar::number(stars);
        Ok(Coded { picture, stars })
    }

    /// The borders without a wall. Each of the two runs of bits is padded at its end.
    fn address_gaps(&self, side: usize, body: &str) -> Read<Vec<Border>> {
        let digit = |sign: char| ADDRESS_DIGITS.find(sign.to_ascii_lowercase());
        let digits = self.digits(side, body, 2 * (side * (side - 1)).div_ceil(5), digit)?;
        let (first, second) = digits.split_at(digits.len() / 2);
        let (mut across, mut down) = (bits(first, 5), bits(second, 5));
        let walls = borders_across(side).zip(across.by_ref());
        let gaps = gaps(walls.chain(borders_down(side).zip(down.by_ref())));
        self.expect_padding(body, across.chain(down))?;
        Ok(gaps)
    }

    /// The borders without a wall. The one run of bits is padded at its start.
    fn sbn_gaps(&self, side: usize, body: &str, has_marks: bool) -> Read<Vec<Border>> {
        let borders = 2 * side * (side - 1);
        let length = borders.div_ceil(6);
        let body = match has_marks {
            true => head(body, length),
            false => body,
        };
        let digits = self.digits(side, body, length, |sign| SBN_DIGITS.find(sign))?;
        let mut bits = bits(&digits, 6);
        self.expect_padding(body, bits.by_ref().take(6 * length - borders))?;
        let transposed = |square: usize| square % side * side + square / side;
        let down = borders_across(side).map(|(one, other)| (transposed(one), transposed(other)));
        Ok(gaps(borders_across(side).chain(down).zip(bits)))
    }

    fn lettered(&self, side: usize, body: &str) -> Read<(Vec<Region>, Vec<String>)> {
        let letter = |sign: char| (sign.to_digit(36)? as usize).checked_sub(10);
        let (regions, letters) = numbered(&self.digits(side, body, side * side, letter)?, 26);
        Ok((regions, letters.into_iter().map(name).collect()))
    }

    /// The values of the digits of `body`, of which there must be `length`.
    fn digits(
        &self,
        side: usize,
        body: &str,
        length: usize,
        value: impl Fn(char) -> Option<usize>,
    ) -> Read<Vec<usize>> {
        if let Some(stray) = body.matches(|sign| value(sign).is_none()).next() {
            let message = format!("{} cannot stand in this code", quote(stray));
            return Err(self.damaged(stray, message));
        }
        if body.len() != length {
            let found = body.len();
            let how = if found < length { "short" } else { "long" };
            let needed = counted(length, "character");
            let message = format!(
                "this code is too {how}: a {side}x{side} board takes {needed}, and it has {found}"
            );
            return Err(self.damaged(self.text, message));
        }
        Ok(body.chars().filter_map(value).collect())
    }

    fn expect_padding(&self, body: &str, mut bits: impl Iterator<Item = bool>) -> Read<()> {
        match bits.any(|bit| bit) {
            true => Err(self.damaged(body, "this code has a wall outside its board".into())),
            false => Ok(()),
        }
    }

    fn variant_doubt(&self, flag: &str) -> Doubt {
        let message =
            "this flag says that the puzzle has further rules, which the address does not hold";
        let place = self.excerpt.place(flag);
        let removal = Splice::new(
            &place.source,
            place.range().start..place.range().end + 1,
            "",
        );
        let words = format!("remove {}", quote(&format!("{flag}/")));
        let advice = Step::advice("leave the puzzle out, since they cannot be checked");
        Doubt::new(place, message)
            .reading("the plain Star Battle", [Step::Edit(words, vec![removal])])
            .reading("further rules", [advice])
    }

    fn damaged(&self, part: &str, message: String) -> Box<Diagnostic> {
        let fault = self.excerpt.error(Code::BadStarBattle, part, message);
        let help = "copy the whole code again from where it was made";
        fault.with_help(help).into()
    }

    fn no_code(&self) -> Box<Diagnostic> {
        let message = format!("{} is no Star Battle code", quote(self.text));
        let help = "a code is an address with `?starbattle/WIDTH/HEIGHT/STARS/WALLS`, an SBN string, or `NxK.LETTERS`; any other link goes in `source` or a `//` comment";
        let fault = self.excerpt.error(Code::BadStarBattle, self.text, message);
        fault.with_help(help).into()
    }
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
