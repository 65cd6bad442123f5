//! Reading a legend, from its text or entry by entry.

use std::sync::Arc;

use super::men::{self, Definition};
use super::{Legend, Meanings, SQUARES};
use crate::chess::Piece;
use crate::diagnostic::{Code, Diagnostic, Place};
use crate::puzzle::Mark;
use crate::syntax::board::rows::is_bar;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::{Faults, Read, quote};
use crate::syntax::grammar::{self, Rule};
use crate::syntax::text::head;

/// Room for a long definition for every letter of an alphabet.
const MAX_LEGEND_BYTES: usize = 4096;

const EXAMPLE: &str = "write each mark with its meaning, as in `A = amazon, * = empty`";

/// A legend while it is being read.
#[derive(Default)]
pub(in crate::syntax) struct LegendReader {
    meanings: Meanings,
    /// Where each of the marks is written.
    places: Vec<Place>,
    bytes: usize,
    is_faulty: bool,
}

impl Legend {
    /// Reads `text`, a slice of `excerpt`.
    pub(in crate::syntax) fn read(
        excerpt: &Excerpt,
        text: &str,
        faults: &mut Faults,
    ) -> Option<Self> {
        if text.len() > MAX_LEGEND_BYTES {
            return faults.ok(too_long(excerpt, text));
        }
        let mut reader = LegendReader::default();
        for entry in grammar::nodes(Rule::legend, text) {
            let written = entry.as_str();
            let mut parts = entry.into_inner().map(|part| (excerpt, part.as_str()));
            let Some((sign, meaning)) = parts.next().zip(parts.next()) else {
                let message = format!("{} is no mark with its meaning", quote(written));
                return faults.ok(excerpt.refuse(Code::BadValue, written, message, EXAMPLE));
            };
            reader.add(sign, meaning, faults);
        }
        reader.finish(|| excerpt.place(text), faults)
    }
}

impl LegendReader {
    /// Adds a mark and its meaning, each a slice of its excerpt.
    pub(in crate::syntax) fn add(
        &mut self,
        sign: (&Excerpt, &str),
        meaning: (&Excerpt, &str),
        faults: &mut Faults,
    ) {
        if self.bytes <= MAX_LEGEND_BYTES {
            match faults.ok(self.entry(sign, (meaning.0, meaning.1.trim_ascii()))) {
                Some(Mark::Man(_)) => {
                    men::doubts(meaning.0, meaning.1).for_each(|doubt| faults.doubt(doubt))
                }
                Some(_) => {}
                None => self.is_faulty = true,
            }
        }
    }

    pub(in crate::syntax) fn finish(
        mut self,
        place: impl Fn() -> Place,
        faults: &mut Faults,
    ) -> Option<Legend> {
        // Only now is it known which letters are left for the men that were given none.
        let Meanings { marks, roster } = &mut self.meanings;
        let all_have_letters = marks.iter().all(|&(_, mark)| match mark {
            Mark::Man(man) => roster.enlist(man.piece).is_some(),
            _ => true,
        });
        if !all_have_letters {
            let message = "this legend leaves no letter for one of its men";
            let fault = Diagnostic::error(Code::TooLarge, place(), message);
            faults.push(fault.with_help("give each man a letter as his mark"));
        }
        (all_have_letters && !self.is_faulty).then(|| Legend(Arc::new(self.meanings)))
    }

    fn entry(&mut self, sign: (&Excerpt, &str), meaning: (&Excerpt, &str)) -> Read<Mark> {
        self.bytes += sign.1.len() + meaning.1.len();
        if self.bytes > MAX_LEGEND_BYTES {
            return too_long(meaning.0, meaning.1);
        }
        let place = sign.0.place(sign.1);
        let sign = read_sign(sign.0, sign.1)?;
        let mark = self.mark(meaning.0, meaning.1)?;
        let mut earlier = self.meanings.marks.iter().zip(&self.places);
        if let Some((_, first)) = earlier.find(|&(&other, _)| clash(other, (sign, mark))) {
            let message = format!("{} is given twice", quote(&sign.to_string()));
            let help = match sign.is_alphabetic() {
                true => "keep one of the two: a capital and its small letter are the same man",
                false => "keep one of the two",
            };
            let fault = Diagnostic::error(Code::RepeatedKey, place, message);
            let fault = fault.with_also(first.clone(), "first given here");
            return Err(fault.with_help(help).into());
        }
        match mark {
            _ if !sign.is_alphabetic() => {}
            Mark::Man(man) => self.meanings.roster.assign(sign, man.piece),
            _ => self.meanings.roster.reserve(sign),
        }
        self.meanings.marks.push((sign, mark));
        self.places.push(place);
        Ok(mark)
    }

    fn mark(&mut self, excerpt: &Excerpt, text: &str) -> Read<Mark> {
        if text.is_empty() {
            return excerpt.refuse(
                Code::BadValue,
                text,
                "a mark has no meaning after its `=`",
                EXAMPLE,
            );
        }
        if let Some(&(_, mark)) = (SQUARES.iter()).find(|(word, _)| word.eq_ignore_ascii_case(text))
        {
            return Ok(mark);
        }
        let roster = &mut self.meanings.roster;
        let piece = match men::read(excerpt, text)? {
            Definition::Named(piece) => Some(piece),
            Definition::Custom(name, movement) => {
                let same = (Piece::CUSTOM.into_iter()).find(|&piece| roster.name(piece) == name);
                same.or_else(|| roster.define(name, movement))
            }
        };
        let piece = piece.ok_or_else(|| {
            let most = Piece::CUSTOM.len();
            let message = format!("this legend is past the limit of {most} men without a name");
            let fault = excerpt.error(Code::TooLarge, text, message);
            fault.with_help("define only the men that the puzzle uses")
        })?;
        Ok(Mark::Man(piece.white()))
    }
}

/// Whether two entries give one mark, or the two cases of a letter to different men.
fn clash((one, first): (char, Mark), (other, second): (char, Mark)) -> bool {
    let are_two_men = matches!((first, second), (Mark::Man(_), Mark::Man(_))) && first != second;
    one == other || (are_two_men && one.to_lowercase().eq(other.to_lowercase()))
}

fn read_sign(excerpt: &Excerpt, text: &str) -> Read<char> {
    let signs: Vec<_> = text.chars().take(4).collect();
    let (problem, help) = match signs[..] {
        [sign] | ['"', sign, '"'] | ['\'', sign, '\''] | ['`', sign, '`'] => match sign {
            _ if sign.is_whitespace() || sign.is_control() => {
                ("cannot be a mark", "choose a character that can be seen")
            }
            // The second range is the block of characters that draw boxes.
            _ if is_bar(sign) || matches!(sign, '=' | '\u{2500}'..='\u{257F}') => (
                "cannot be a mark, since it draws the lines of a board",
                "choose another character",
            ),
            _ => return Ok(sign),
        },
        _ => ("is not one character, as a mark must be", EXAMPLE),
    };
    excerpt.refuse(
        Code::BadValue,
        text,
        format!("{} {problem}", quote(text)),
        help,
    )
}

fn too_long<T>(excerpt: &Excerpt, text: &str) -> Read<T> {
    let message = "this legend is past the limit of 4,096 bytes";
    let help = "define only the marks that the puzzle uses";
    excerpt.refuse(Code::TooLarge, head(text, 40), message, help)
}
