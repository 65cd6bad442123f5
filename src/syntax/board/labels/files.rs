//! Recognising a line of file labels.

use super::run::{Run, Spelling, value};
use crate::chess::MAX_SIDE;
use crate::diagnostic::{Code, counted};
use crate::import::{Row, is_number};
use crate::syntax::board::alphabet::is_bar;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::Read;
use crate::syntax::pieces;
use crate::syntax::text::characters;

/// Room to label the widest board, with wide cells.
const MAX_LINE_BYTES: usize = 32 * MAX_SIDE;

/// A line that is meant to label the files, though its labels may be wrong.
#[derive(Clone)]
pub(in crate::syntax) struct FileLabels<'t> {
    pub(in crate::syntax::board) line: &'t str,
    pub(in crate::syntax::board) labels: Vec<&'t str>,
    pub(in crate::syntax::board) is_lettered: bool,
}

impl<'t> FileLabels<'t> {
    /// `a b c d`, `| **a** | **b** |`, `1 2 3 4` or `abcd`.
    pub(in crate::syntax) fn parse(line: &'t str) -> Option<Self> {
        let words = line.split(|sign| sign == ' ' || sign == '\t' || is_bar(sign));
        let words = words.filter(|word| !word.is_empty());
        let strays = words
            .clone()
            .filter(|word| !word.contains(char::is_alphanumeric));
        if line.len() > MAX_LINE_BYTES || strays.take(2).count() > 1 {
            return None;
        }
        let is_packed = words.clone().count() == 1;
        let files = Self::new(line, words)?;
        let labels = &files.labels;
        let longest = match files.is_lettered {
            true => 1 + usize::from(labels.len() > 26),
            false => 3,
        };
        let is_of_the_sort = |sign: u8| match files.is_lettered {
            true if is_packed => {
                sign.is_ascii_alphabetic()
                    && sign.is_ascii_uppercase() == labels[0].starts_with(char::is_uppercase)
            }
            true => sign.is_ascii_alphabetic(),
            false => sign.is_ascii_digit(),
        };
        if !(labels.iter()).all(|label| label.len() <= longest && label.bytes().all(is_of_the_sort))
        {
            // Were `a b 3 d` taken for a title, the board would silently lose its labels.
            let spelling = if files.is_lettered {
                Spelling::Letters
            } else {
                Spelling::FromOne
            };
            let are_short = !is_packed && labels.len() > 2 && labels.iter().all(|it| it.len() <= 3);
            return (are_short && Run::closest(labels, spelling).1.len() <= 1).then_some(files);
        }
        let is_step = |pair: &&[&str]| value(pair[0]).abs_diff(value(pair[1])) == 1;
        let steps = labels.windows(2).filter(is_step).count();
        let has_first = value(labels[0]) <= 1 || value(labels[labels.len() - 1]) <= 1;
        let is_mark =
            |label: &&str| pieces::man(label).is_some() || label.eq_ignore_ascii_case("x");
        let is_run = steps + 1 == labels.len();
        let is_nearly_a_run = 2 * steps + 1 >= labels.len();
        let is_meant = match (is_packed, files.is_lettered) {
            _ if labels.iter().all(is_mark) => false,
            (true, _) => (has_first && is_nearly_a_run) || (is_run && labels.len() > 2),
            (false, true) => has_first || is_nearly_a_run,
            (false, false) => true,
        };
        is_meant.then_some(files)
    }

    /// The cells of `row`, if they are labels in perfect order. R writes them as `V1`, `V2` and so on.
    pub(in crate::syntax::board) fn of_row(row: &Row<'t>) -> Option<Self> {
        let cells = row.filled().map(str::trim_ascii);
        let first = cells.clone().next()?;
        let stem = first.trim_end_matches(|sign: char| sign.is_ascii_digit());
        let stem = if stem == first || row.cells.len() == 1 {
            ""
        } else {
            stem
        };
        let labels = cells.map(|cell| cell.strip_prefix(stem).unwrap_or_default());
        let may_count = row.text.contains(['1', 'a', 'A']);
        may_count
            .then(|| Self::new(row.text, labels))?
            .filter(Self::is_run)
    }

    /// A lone word is a label for each character.
    fn new(line: &'t str, words: impl Iterator<Item = &'t str>) -> Option<Self> {
        let mut labels =
            Vec::from_iter(words.map(|word| word.trim_start_matches("**").trim_end_matches("**")));
        if let [word] = labels[..] {
            labels = characters(word).collect();
        }
        let is_lettered =
            2 * labels.iter().filter(|label| is_number(label)).count() <= labels.len();
        let are_words = !labels.is_empty() && !labels.contains(&"");
        are_words.then_some(Self {
            line,
            labels,
            is_lettered,
        })
    }

    pub(in crate::syntax) fn len(&self) -> usize {
        self.labels.len()
    }

    /// Whether they are small letters in perfect order, as chess has them.
    pub(in crate::syntax) fn are_usual(&self) -> bool {
        self.labels[0].starts_with(char::is_lowercase) && self.is_run()
    }

    pub(in crate::syntax::board) fn is_run(&self) -> bool {
        Run::closest(&self.labels, self.spelling()).1.is_empty()
    }

    fn spelling(&self) -> Spelling {
        match self.is_lettered {
            true => Spelling::Letters,
            false if self.labels.iter().all(|label| label.len() == 1) => Spelling::LastDigits,
            false => Spelling::FromZeroOrOne,
        }
    }

    /// Whether they are in perfect order, with gaps between them.
    pub(in crate::syntax) fn is_spaced_run(&self) -> bool {
        self.line.contains([' ', '\t']) && self.is_run()
    }

    /// Whether a title could not be mistaken for it.
    pub(in crate::syntax) fn is_unmistakable(&self) -> bool {
        self.line.contains([' ', '\t']) || (self.is_lettered && self.len() > 2)
    }

    pub(super) fn check(&self, excerpt: &Excerpt, width: usize) -> Read<Run> {
        if self.len() == width {
            return Run::of(excerpt, &self.labels, self.spelling());
        }
        let (labels, files) = (counted(self.len(), "label"), counted(width, "file"));
        let message = format!("this line has {labels}, and the board has {files}");
        excerpt.refuse(Code::BadLabel, self.line, message, "label each file once")
    }
}
