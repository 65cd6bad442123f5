//! The labels along an edge of a board: recognising them, and checking that they count up or down.

use super::alphabet::is_bar;
use crate::chess::{MAX_SIDE, file_from_name, file_name};
use crate::diagnostic::Code;
use crate::grammar;
use crate::import::{Row, is_number};
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::{Read, quote};
use crate::syntax::pieces;
use crate::syntax::text::characters;

/// Room to label the widest board, with wide cells.
const MAX_LINE_BYTES: usize = 32 * MAX_SIDE;

/// What is meant to label the files or the ranks, though it may be wrong.
#[derive(Clone)]
pub(in crate::syntax) struct Labels<'t> {
    /// Their line, or for ranks the first of them.
    pub(super) text: &'t str,
    pub(super) words: Vec<&'t str>,
    pub(super) is_lettered: bool,
    pub(super) may_have_zero: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Run {
    lowest: usize,
    pub(super) rises: bool,
    pub(super) is_lettered: bool,
}

/// A label's number, with `a` for 1.
fn value(label: &str) -> usize {
    file_from_name(label).map_or_else(|| grammar::number(label), |file| usize::from(file) + 1)
}

fn is_a_step(pair: &[&str]) -> bool {
    value(pair[0]).abs_diff(value(pair[1])) == 1
}

/// The position of the item at `index` among `length`, counted from the last if `backwards`.
pub(super) fn counted_from_end(backwards: bool, index: usize, length: usize) -> usize {
    if backwards { length - 1 - index } else { index }
}

impl<'t> Labels<'t> {
    /// There must be at least one.
    pub(super) fn numbers(words: Vec<&'t str>) -> Self {
        Self {
            text: words[0],
            words,
            is_lettered: false,
            may_have_zero: true,
        }
    }

    /// A lone word is a label for each character.
    fn of_line(text: &'t str, words: impl Iterator<Item = &'t str>) -> Option<Self> {
        let plain = |word: &'t str| word.trim_start_matches("**").trim_end_matches("**");
        let mut words = Vec::from_iter(words.map(plain));
        if let [word] = words[..] {
            words = characters(word).collect();
        }
        let is_lettered = 2 * words.iter().filter(|word| is_number(word)).count() <= words.len();
        (!words.is_empty() && !words.contains(&"")).then_some(Self {
            text,
            words,
            is_lettered,
            may_have_zero: !is_lettered,
        })
    }

    /// `a b c d`, `| **a** | **b** |`, `1 2 3 4` or `abcd`.
    pub(in crate::syntax) fn parse(line: &'t str) -> Option<Self> {
        let words = line.split(|sign| sign == ' ' || sign == '\t' || is_bar(sign));
        let words = words.filter(|word| !word.is_empty());
        let strays = (words.clone()).filter(|word| !word.contains(char::is_alphanumeric));
        if line.len() > MAX_LINE_BYTES || strays.take(2).count() > 1 {
            return None;
        }
        let is_packed = words.clone().count() == 1;
        let labels = Self::of_line(line, words)?;
        let (words, length) = (&labels.words, labels.len());
        let is_of_the_sort = |word: &&str| match labels.is_lettered {
            true => file_from_name(word).is_some() && (word.len() == 1 || length > 26),
            false => is_number(word) && word.len() <= 3,
        };
        let has_both_cases = line.contains(char::is_lowercase) && line.contains(char::is_uppercase);
        let is_mark = |word: &&str| pieces::man(word).is_some() || word.eq_ignore_ascii_case("x");
        let steps = words.windows(2).filter(|pair| is_a_step(pair)).count();
        let has_first = value(words[0]) <= 1 || value(words[length - 1]) <= 1;
        let is_nearly_a_run = 2 * steps + 1 >= length;
        let is_meant = if !words.iter().all(is_of_the_sort) {
            // Were `a b 3 d` taken for a title, the board would silently lose its labels.
            let are_short = !is_packed && length > 2 && words.iter().all(|word| word.len() <= 3);
            are_short && labels.closest().1.len() <= 1
        } else if is_packed {
            !has_both_cases
                && ((has_first && is_nearly_a_run) || (steps + 1 == length && length > 2))
        } else {
            !labels.is_lettered || has_first || is_nearly_a_run
        };
        (is_meant && !words.iter().all(is_mark)).then_some(labels)
    }

    /// The cells of `row`, if they are labels in perfect order. R writes them as `V1`, `V2` and so on.
    pub(super) fn of_row(row: &Row<'t>) -> Option<Self> {
        let cells = row.cells[row.first_filled()?..=row.last_filled()?].iter();
        let cells = cells.map(|cell| cell.trim_ascii());
        let first = (cells.clone().next()).filter(|_| row.text.contains(['1', 'a', 'A']))?;
        let stem = first.trim_end_matches(|sign: char| sign.is_ascii_digit());
        let stem = Some(stem).filter(|&stem| stem != first && row.cells.len() > 1);
        let words = cells.map(|cell| cell.strip_prefix(stem.unwrap_or("")).unwrap_or(""));
        Self::of_line(row.text, words).filter(Self::is_run)
    }

    pub(in crate::syntax) fn len(&self) -> usize {
        self.words.len()
    }

    pub(super) fn is_run(&self) -> bool {
        self.closest().1.is_empty()
    }

    /// Whether they are small letters in perfect order, as chess has them.
    pub(in crate::syntax) fn are_usual(&self) -> bool {
        self.words[0].starts_with(char::is_lowercase) && self.is_run()
    }

    /// Whether they are in perfect order, with gaps between them.
    pub(in crate::syntax) fn is_spaced_run(&self) -> bool {
        self.text.contains([' ', '\t']) && self.is_run()
    }

    /// Whether a title could not be mistaken for them.
    pub(in crate::syntax) fn is_unmistakable(&self) -> bool {
        self.text.contains([' ', '\t']) || (self.is_lettered && self.len() > 2)
    }

    /// The run that they come closest to, and each label that is out of it with the number that is due.
    fn closest(&self) -> (Run, Vec<(&'t str, usize)>) {
        // Over squares that are one character wide, numbers have only their last digits.
        let are_digits = !self.is_lettered && self.words.iter().all(|word| word.len() == 1);
        let with_misfits = |lowest, rises: bool| {
            let numbers =
                (0..self.len()).map(|index| lowest + counted_from_end(!rises, index, self.len()));
            let due = numbers.map(|number| if are_digits { number % 10 } else { number });
            let is_misfit = |&(word, number): &(&str, _)| {
                value(word) != number || is_number(word) == self.is_lettered
            };
            let misfits = self.words.iter().copied().zip(due).filter(is_misfit);
            let is_lettered = self.is_lettered;
            (
                Run {
                    lowest,
                    rises,
                    is_lettered,
                },
                Vec::from_iter(misfits),
            )
        };
        let others = [(1, false), (0, true), (0, false)].into_iter();
        let others = others.filter(|&(lowest, _)| lowest == 1 || self.may_have_zero);
        others.fold(with_misfits(1, true), |closest, (lowest, rises)| {
            std::cmp::min_by_key(closest, with_misfits(lowest, rises), |(_, misfits)| {
                misfits.len()
            })
        })
    }

    /// The run that they make, or the label at which it breaks.
    pub(super) fn run(&self, excerpt: &Excerpt) -> Read<Run> {
        let (run, misfits) = self.closest();
        let Some(&(label, due)) = misfits.first() else {
            return Ok(run);
        };
        let help =
            "labels start at `a` or 1, and neither skip nor repeat; is a rank or file missing?";
        // A missing rank shifts every label on one side of it, and the gap says more than they do.
        let gap = self.words.windows(2).find(|pair| !is_a_step(pair));
        if let Some(&[before, label]) = gap.filter(|_| misfits.len() > 1) {
            let message = format!("the label {} cannot follow {}", quote(label), quote(before));
            return excerpt.refuse(Code::BadLabel, label, message, help);
        }
        let meant = match self.is_lettered {
            true => file_name((due - 1) as u8),
            false => due.to_string(),
        };
        let message = format!("the label here should be `{meant}`, not {}", quote(label));
        let fault = excerpt.error(Code::BadLabel, label, message);
        Err((fault.with_help(help).with_fix(excerpt.span(label), meant)).into())
    }
}
