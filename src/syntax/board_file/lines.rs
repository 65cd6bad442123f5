//! The lines of a board file, each with the shape that the grammar gives it.

use crate::grammar::{self, Rule};
use crate::puzzle::Mark;
use crate::syntax::board::labels::Labels;
use crate::syntax::board::{self, Hints, alphabet, rows};
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::Read;
use crate::syntax::key::{Format, Key};
use crate::syntax::legend::Legend;
use crate::syntax::text::head;

/// A longer line has the shape of its beginning.
const LONGEST_LINE: usize = 1 << 16;

/// A file with more rows than this is refused before the rest of it is read.
const MAX_ROWS: usize = 16 * board::MAX_LINES;

/// Enough for the widest rank, with its bars and labels.
const SIGNS_JUDGED: usize = 1024;

pub(super) const BLANKS: [char; 2] = [' ', '\t'];

/// A line that is neither blank, a comment nor a fence. It is small, as a file may have millions.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'t> {
    /// Without the blanks around it.
    pub(super) text: &'t str,
    pub(super) shape: Shape,
    /// Where the value of a setting starts in `text`.
    value_at: u32,
    /// Whether it comes straight after the line before it, and neither is a setting.
    pub(super) touches: bool,
    /// Whether it is a row or might be a mistyped one. This is known once the keys are.
    pub(super) resembles_a_row: bool,
    /// Whether its digits are marks too, which is known at the same time.
    has_numbers: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Setting(Key),
    /// It starts as a setting does, and ends as a sentence: `surface: torus.`
    KeyedSentence,
    Rule,
    Barred,
    Marks,
    Text,
    /// A Star Battle code alone, which stands for the key `url`.
    Code,
    /// All the lines of a board that a program wrote.
    Form {
        has_marks: bool,
    },
}

impl Shape {
    pub(super) fn has_a_key(self) -> bool {
        matches!(self, Self::Setting(_) | Self::KeyedSentence | Self::Code)
    }
}

/// Every line, unless the file draws a board that is past the limit.
pub(super) fn scan(excerpt: &Excerpt) -> Read<Vec<Line<'_>>> {
    let (mut lines, mut above) = (Vec::new(), None::<Line>);
    let (mut rows, mut first_row) = (0, None);
    for text in excerpt.text().split('\n') {
        let Some(mut line) = Line::of(text.trim_matches(BLANKS)) else {
            above = None;
            continue;
        };
        let neighbour = above.filter(|above| !above.shape.has_a_key() && !line.shape.has_a_key());
        line.touches = neighbour.is_some();
        if line.is_drawn() || neighbour.is_some_and(|above| line.lines_up_with(&above)) {
            rows += 1;
            let first = *first_row.get_or_insert(line.text);
            if rows > MAX_ROWS {
                return Err(board::too_large(excerpt.place(first)).into());
            }
        }
        lines.push(line);
        above = Some(line);
    }
    Ok(lines)
}

/// The text from the first of `lines` to the last.
pub(super) fn joined<'t>(excerpt: &'t Excerpt, lines: &[Line]) -> &'t str {
    let (first, last) = (lines[0].text, lines[lines.len() - 1].text);
    &excerpt.text()[excerpt.range(first).start..excerpt.range(last).end]
}

/// Enough of a line to tell what it is.
pub(super) fn beginning(text: &str) -> &str {
    head(text, LONGEST_LINE)
}

pub(super) fn is_sentence(text: &str) -> bool {
    text.ends_with(['.', '!', '?', ':'])
}

impl<'t> Line<'t> {
    fn of(text: &'t str) -> Option<Self> {
        let node = grammar::first(
            Rule::line,
            Some(beginning(text)).filter(|text| !text.is_empty())?,
        )?;
        let (sort, mut parts) = (node.as_rule(), node.into_inner());
        let key = parts
            .next()
            .and_then(|name| Key::named(&name.as_str().to_ascii_lowercase()));
        let shape = match (key.filter(|key| key.belongs_in(Format::BoardFile)), sort) {
            (Some(key), _) if is_sentence(text) && !key.may_end_a_sentence() => {
                Shape::KeyedSentence
            }
            (Some(key), _) => Shape::Setting(key),
            (_, Rule::rule) => Shape::Rule,
            (_, Rule::marks_line) => Shape::Marks,
            _ if beginning(text).contains(rows::is_bar) => Shape::Barred,
            _ => Shape::Text,
        };
        let value_at = parts
            .next()
            .map_or(0, |value| value.as_span().start() as u32);
        Some(Self {
            value_at,
            ..Self::new(text, shape)
        })
    }

    pub(super) fn new(text: &'t str, shape: Shape) -> Self {
        Self {
            text,
            shape,
            value_at: 0,
            touches: false,
            resembles_a_row: false,
            has_numbers: false,
        }
    }

    /// The name of a setting as it is written, and its value.
    pub(super) fn setting(&self) -> (&'t str, &'t str) {
        let (name, value) = self.text.split_at(self.value_at as usize);
        (name.trim_end_matches([' ', '\t', ':']), value)
    }

    pub(super) fn is_form(&self) -> bool {
        matches!(self.shape, Shape::Form { .. })
    }

    /// Whether it is part of a paragraph with the lines that it touches.
    pub(super) fn is_loose(&self) -> bool {
        !self.is_form() && !self.shape.has_a_key()
    }

    pub(super) fn is_row(&self) -> bool {
        self.shape == Shape::Marks || (self.shape != Shape::Rule && self.resembles_a_row)
    }

    pub(super) fn is_file_labels(&self) -> bool {
        self.shape == Shape::Text && Labels::parse(self.text).is_some()
    }

    /// Whether it has nothing but blanks and this `sign`.
    pub(super) fn is_all(&self, sign: &str) -> bool {
        self.text.split(sign).all(|gap| gap.trim_ascii().is_empty())
    }

    pub(super) fn is_ornament(&self) -> bool {
        ["*", "_", "#"].iter().any(|sign| self.is_all(sign))
    }

    pub(super) fn is_setting(&self) -> bool {
        matches!(self.shape, Shape::Setting(_) | Shape::Code)
    }

    pub(super) fn is_drawn(&self) -> bool {
        matches!(self.shape, Shape::Rule | Shape::Barred | Shape::Marks)
    }

    /// Whether it is as long as `other`, and is one word or single characters, as a row of any marks is.
    pub(super) fn lines_up_with(&self, other: &Self) -> bool {
        let mut words = self.text.split_ascii_whitespace();
        self.text.chars().count() == other.text.chars().count()
            && (words.clone().nth(1).is_none() || words.all(|word| word.chars().count() == 1))
    }

    /// Whether it is a row as a program lists one: `['.', 'Q']`, `,Q,,`.
    pub(super) fn lists_squares(&self) -> bool {
        let is_listed = |sign| ",;[](){}'\"".contains(sign) || alphabet::built_in(sign).is_some();
        self.text.contains([',', '[', ';']) && self.signs().all(is_listed)
    }

    /// Whether it is one with only the orthodox letters.
    pub(super) fn is_piece_list(&self) -> bool {
        Legend::default().is_list(self.text)
    }

    pub(super) fn is_dashes(&self) -> bool {
        self.is_all("-")
    }

    /// Its characters, but for blanks, digits that are no marks, and a rank label with its colon.
    pub(super) fn signs(&self) -> impl Iterator<Item = char> {
        let text = match self.text.split_once(':') {
            Some((label, rest)) if rows::is_number(label) => rest,
            _ => self.text,
        };
        text.chars()
            .filter(|sign| !BLANKS.contains(sign) && (self.has_numbers || !sign.is_ascii_digit()))
    }

    /// Judges it anew, by the marks of its puzzle.
    pub(super) fn judge(&mut self, hints: &Hints) {
        self.has_numbers = hints.has_numbers;
        let is_marks = || self.signs().all(|sign| hints.mark(sign).is_some());
        if self.shape == Shape::Text
            && (hints.has_numbers || self.signs().any(|sign| hints.legend.mark(sign).is_some()))
            && is_marks()
            && !Labels::parse(self.text).is_some_and(|labels| labels.are_usual())
        {
            self.shape = Shape::Marks;
        }
        // Half of it must be marks, and some must be more telling than men or letters among others.
        let is_numbered = self.has_numbers && self.shape == Shape::Marks && !self.is_piece_list();
        let (mut signs, mut marks, mut symbols) = (0, 0, 0);
        for sign in self.signs().take(SIGNS_JUDGED) {
            let is_symbol = match hints.mark(sign) {
                Some(Mark::Man(_)) => false,
                Some(Mark::Number(_)) => is_numbered,
                Some(_) => !sign.is_alphabetic() || self.shape == Shape::Marks,
                None => "…•–—".contains(sign) || rows::is_bar(sign) || rows::is_joint(sign),
            };
            signs += 1;
            symbols += usize::from(is_symbol);
            marks += usize::from(is_symbol || hints.mark(sign).is_some());
        }
        self.resembles_a_row = symbols > 0 && 2 * marks >= signs;
    }
}
