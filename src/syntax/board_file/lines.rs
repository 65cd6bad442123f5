//! The lines of a board file, each with the shape that the grammar gives it.

use crate::puzzle::Mark;
use crate::syntax::board::labels::FileLabels;
use crate::syntax::board::{self, Hints, alphabet, rows};
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::Faults;
use crate::syntax::grammar::{self, Node, Rule};
use crate::syntax::key::{Format, Key};
use crate::syntax::legend::Legend;
use crate::syntax::text::head;

/// The parser holds a node for every line that it is given, so it gets a long file in portions.
const PORTION: usize = 1 << 16;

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
    /// Whether it comes straight after the line before it, and neither is a setting.
    pub(super) touches: bool,
    /// Whether it is a row or might be a mistyped one. This is known once the keys are.
    pub(super) resembles_a_row: bool,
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
pub(super) fn scan<'t>(excerpt: &'t Excerpt, faults: &mut Faults) -> Option<Vec<Line<'t>>> {
    let whole = excerpt.text();
    let mut lines: Vec<Line> = Vec::with_capacity(16);
    let (mut start, mut previous_end, mut rows) = (0, 0, 0);
    let mut first_row = None;
    while start < whole.len() {
        let rest = whole[start..].trim_ascii_start();
        let (portion, length) = next_portion(rest);
        start = whole.len() - rest.len() + length;
        for node in grammar::nodes(Rule::file, portion) {
            let range = excerpt.range(node.as_str());
            // A line longer than a portion has the shape of its beginning.
            let end = if length > portion.len() {
                start
            } else {
                range.end
            };
            let text = whole[range.start..end].trim_end_matches(BLANKS);
            let shape = shape(node, text);
            let is_next = || whole[previous_end..range.start].matches('\n').count() == 1;
            let touches = !shape.has_a_key()
                && lines.last().is_some_and(|line| !line.shape.has_a_key())
                && is_next();
            previous_end = end;
            let line = Line {
                text,
                shape,
                touches,
                resembles_a_row: false,
            };
            if line.is_drawn()
                || (touches && lines.last().is_some_and(|last| line.lines_up_with(last)))
            {
                rows += 1;
                let first = *first_row.get_or_insert(text);
                if rows > MAX_ROWS {
                    faults.push(board::too_large(excerpt.place(first)));
                    return None;
                }
            }
            lines.push(line);
        }
    }
    Some(lines)
}

/// Whole lines from the start of `text`, or the beginning of one long line, and how far they reach.
fn next_portion(text: &str) -> (&str, usize) {
    if text.len() <= PORTION {
        return (text, text.len());
    }
    let most = head(text, PORTION);
    match most.rfind('\n') {
        Some(end) => (&most[..end], end),
        None => (most, text.find('\n').unwrap_or(text.len())),
    }
}

/// The text from the first of `lines` to the last.
pub(super) fn joined<'t>(excerpt: &'t Excerpt, lines: &[Line]) -> &'t str {
    let (first, last) = (lines[0].text, lines[lines.len() - 1].text);
    &excerpt.text()[excerpt.range(first).start..excerpt.range(last).end]
}

/// Enough of a line to tell what it is.
pub(super) fn beginning(text: &str) -> &str {
    head(text, PORTION)
}

fn shape(node: Node, line: &str) -> Shape {
    match node.as_rule() {
        Rule::setting => {
            let name = node.into_inner().next().map_or("", |name| name.as_str());
            let key = Key::named(&name.to_ascii_lowercase());
            match key.filter(|key| key.belongs_in(Format::BoardFile)) {
                Some(key) if is_sentence(line) && !key.may_end_a_sentence() => Shape::KeyedSentence,
                Some(key) => Shape::Setting(key),
                None if line.contains(rows::is_bar) => Shape::Barred,
                None => Shape::Text,
            }
        }
        Rule::rule => Shape::Rule,
        Rule::barred_line => Shape::Barred,
        Rule::marks_line => Shape::Marks,
        _ => Shape::Text,
    }
}

pub(super) fn is_sentence(text: &str) -> bool {
    text.ends_with(['.', '!', '?', ':'])
}

impl<'t> Line<'t> {
    /// The key of a setting, its name as written, and its value.
    pub(super) fn setting(&self) -> Option<(Key, &'t str, &'t str)> {
        let Shape::Setting(key) = self.shape else {
            return None;
        };
        // Only `solution` may go without a colon, so the others are spared the parser.
        if let Some((name, value)) = self.text.split_once(':').filter(|_| key != Key::Solution) {
            return Some((
                key,
                name.trim_end_matches(BLANKS),
                value.trim_start_matches(BLANKS),
            ));
        }
        let mut parts = grammar::first(Rule::setting, beginning(self.text))?.into_inner();
        let name = parts.next()?.as_str();
        Some((key, name, &self.text[parts.next()?.as_span().start()..]))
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

    /// Whether it is a row of marks with a number at either end.
    pub(super) fn has_rank_label(&self) -> bool {
        let mut words = self.text.split_ascii_whitespace();
        let is_label = |end: &str| rows::is_number(end.trim_end_matches(':'));
        self.shape == Shape::Marks
            && (words.next().is_some_and(is_label) || words.next_back().is_some_and(is_label))
    }

    pub(super) fn is_dashes(&self) -> bool {
        self.text.trim_start_matches(['-', ' ', '\t']).is_empty()
    }

    /// Its characters, but for blanks, digits and the colon of a rank label.
    pub(super) fn signs(&self) -> impl Iterator<Item = char> {
        let text = match self.text.split_once(':') {
            Some((label, rest)) if rows::is_number(label) => rest,
            _ => self.text,
        };
        text.chars()
            .filter(|character| !BLANKS.contains(character) && !character.is_ascii_digit())
    }

    /// Judges it anew, by the marks of its puzzle.
    pub(super) fn judge(&mut self, hints: &Hints) {
        let is_marks = || self.signs().all(|sign| hints.mark(sign).is_some());
        if self.shape == Shape::Text
            && self.signs().any(|sign| hints.legend.mark(sign).is_some())
            && is_marks()
            && !FileLabels::parse(self.text).is_some_and(|labels| labels.are_usual())
        {
            self.shape = Shape::Marks;
        }
        // Half of it must be marks, and some must be more telling than men or letters among others.
        let (mut signs, mut marks, mut symbols) = (0, 0, 0);
        for sign in self.signs().take(SIGNS_JUDGED) {
            let is_symbol = match hints.mark(sign) {
                Some(Mark::Man(_)) => false,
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
