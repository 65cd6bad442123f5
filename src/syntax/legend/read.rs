//! Reading a legend.

use std::sync::Arc;

use super::{Legend, Meanings, SQUARES, men};
use crate::chess::Roster;
use crate::diagnostic::Code;
use crate::grammar::{self, Rule};
use crate::puzzle::Mark;
use crate::syntax::board::rows::is_bar;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::{Faults, Read, quote};
use crate::syntax::settings::repeated;
use crate::syntax::text::{ITEM_END, NAME_END, head};

/// Room for a long definition for every letter of an alphabet.
const MAX_LEGEND_BYTES: usize = 4096;

const EXAMPLE: &str = "write each mark with its meaning, as in `A = amazon, * = empty`";

impl Legend {
    /// Reads `text`, a slice of `excerpt`.
    pub(in crate::syntax) fn read(
        excerpt: &Excerpt,
        text: &str,
        faults: &mut Faults,
    ) -> Read<Self> {
        if text.len() > MAX_LEGEND_BYTES {
            let message = "this legend is past the limit of 4,096 bytes";
            let help = "define only the marks that the puzzle uses";
            return excerpt.refuse(Code::TooLarge, head(text, 40), message, help);
        }
        let (mut marks, mut roster, mut places) = (Vec::new(), Roster::default(), Vec::new());
        for entry in entries(excerpt, text) {
            let (written, meaning) = entry?;
            let sign = read_sign(excerpt, written)?;
            let mark = read_mark(excerpt, meaning.trim_ascii(), &mut roster)?;
            if let Some(first) = marks.iter().position(|&other| clash(other, (sign, mark))) {
                let fault = repeated(&sign.to_string(), excerpt.place(written), &places[first]);
                let help = "keep one of the two: a capital and its small letter are the same man";
                return Err(Box::new(match sign.is_alphabetic() {
                    true => fault.with_help(help),
                    false => fault,
                }));
            }
            match mark {
                _ if !sign.is_alphabetic() => {}
                Mark::Man(man) => roster.assign(sign, man.piece),
                _ => roster.reserve(sign),
            }
            faults.extend(men::doubts(excerpt, meaning).filter(|_| matches!(mark, Mark::Man(_))));
            marks.push((sign, mark));
            places.push(excerpt.place(written));
        }
        // Only now is it known which letters are left for the men that were given none.
        for (_, mark) in &marks {
            if matches!(mark, Mark::Man(man) if roster.enlist(man.piece).is_none()) {
                let message = "this legend leaves no letter for one of its men";
                let help = "give each man a letter as his mark";
                return excerpt.refuse(Code::TooLarge, text, message, help);
            }
        }
        Ok(Self(Arc::new(Meanings { marks, roster })))
    }
}

/// Each mark as it is written, and its meaning.
fn entries<'t>(excerpt: &Excerpt, text: &'t str) -> Vec<Read<(&'t str, &'t str)>> {
    if text.starts_with(ITEM_END) {
        let items = text.split(ITEM_END);
        return Vec::from_iter(items.filter_map(|item| item.split_once(NAME_END)).map(Ok));
    }
    let entries = grammar::nodes(Rule::legend, text).map(|entry| {
        let whole = entry.as_str();
        let mut parts = entry.into_inner().map(|part| part.as_str());
        parts.next().zip(parts.next()).map(Ok).unwrap_or_else(|| {
            let message = format!("{} is no mark with its meaning", quote(whole));
            excerpt.refuse(Code::BadValue, whole, message, EXAMPLE)
        })
    });
    entries.collect()
}

fn read_mark(excerpt: &Excerpt, text: &str, roster: &mut Roster) -> Read<Mark> {
    if text.is_empty() {
        let message = "a mark has no meaning after its `=`";
        return excerpt.refuse(Code::BadValue, text, message, EXAMPLE);
    }
    match (SQUARES.iter()).find(|(word, _)| word.eq_ignore_ascii_case(text)) {
        Some(&(_, mark)) => Ok(mark),
        None => Ok(Mark::Man(men::read(excerpt, text, roster)?.white())),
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
    let message = format!("{} {problem}", quote(text));
    excerpt.refuse(Code::BadValue, text, message, help)
}
