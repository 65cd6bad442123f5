//! Recognising a line of file labels.

use super::run::{Run, Spelling, value};
use crate::chess::MAX_SIDE;
use crate::diagnostic::{Code, counted};
use crate::syntax::board::rows::{self, Row};
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::Read;
use crate::syntax::grammar::{self, Rule};
use crate::syntax::pieces;
use crate::syntax::text::characters;

/// Room to label the widest board, with wide cells.
const MAX_LINE_BYTES: usize = 32 * MAX_SIDE;

/// A line that is meant to label the files, though its labels may be wrong.
#[derive(Clone)]
pub(crate) struct FileLabels<'t> {
    pub(in crate::syntax::board) line: &'t str,
    pub(in crate::syntax::board) labels: Vec<&'t str>,
    pub(in crate::syntax::board) is_lettered: bool,
}

impl<'t> FileLabels<'t> {
    pub(crate) fn parse(line: &'t str) -> Option<Self> {
        if line.len() > MAX_LINE_BYTES {
            return None;
        }
        let runs = line.split(|sign: char| !sign.is_alphanumeric());
        let (number, longest) = (runs.filter(|run| !run.is_empty()))
            .fold((0, 0), |(number, longest), run| {
                (number + 1, run.len().max(longest))
            });
        let is_prose = number > 1 && longest > 3;
        if number == 0 || is_prose {
            return None;
        }
        // Most rows have a dot or a target, and are spared the parser.
        let well_formed = (!line.contains(['.', '#'])).then(|| Self::well_formed(line));
        well_formed.flatten().or_else(|| Self::with_one_slip(line))
    }

    /// `a b 3 d`: were it taken for a title, the board would silently lose its labels.
    fn with_one_slip(line: &'t str) -> Option<Self> {
        let words = line.split(|sign| sign == ' ' || sign == '\t' || rows::is_bar(sign));
        let words = words.filter(|word| !word.is_empty());
        let is_slip = |word: &&str| !word.starts_with(char::is_alphanumeric);
        if words.clone().filter(is_slip).nth(1).is_some() {
            return None;
        }
        let labels: Vec<_> = words.collect();
        if labels.len() < 3 || labels.iter().any(|label| label.len() > 3) {
            return None;
        }
        let is_close = |&spelling: &Spelling| Run::closest(&labels, spelling).1.len() <= 1;
        let spellings = [Spelling::Letters, Spelling::FromOne];
        let spelling = spellings.into_iter().find(is_close)?;
        Some(Self {
            line,
            labels,
            is_lettered: spelling == Spelling::Letters,
        })
    }

    fn well_formed(line: &'t str) -> Option<Self> {
        let nodes = grammar::parse(Rule::file_labels, line)?;
        let words = nodes.filter(|node| node.as_rule() == Rule::file_label);
        let mut labels: Vec<_> = words.map(|node| node.as_str()).collect();
        let is_packed = labels.len() == 1;
        if is_packed {
            labels = characters(labels[0]).collect();
        }
        let is_lettered = !rows::is_number(labels[0]);
        let longest = match is_lettered {
            true => 1 + usize::from(labels.len() > 26),
            false => 3,
        };
        let is_odd = |label: &&str| label.len() > longest || rows::is_number(label) == is_lettered;
        if labels.iter().any(is_odd) {
            return None;
        }
        let is_step = |pair: &&[&str]| value(pair[0]).abs_diff(value(pair[1])) == 1;
        let steps = labels.windows(2).filter(is_step).count();
        let has_first = value(labels[0]) <= 1 || value(labels[labels.len() - 1]) <= 1;
        let is_mark =
            |label: &&str| pieces::man(label).is_some() || label.eq_ignore_ascii_case("x");
        let is_run = steps + 1 == labels.len();
        let is_nearly_a_run = 2 * steps + 1 >= labels.len();
        let is_meant = match (is_packed, is_lettered) {
            _ if labels.iter().all(is_mark) => false,
            (true, _) => (has_first && is_nearly_a_run) || (is_run && labels.len() > 2),
            (false, true) => has_first || is_nearly_a_run,
            (false, false) => true,
        };
        is_meant.then_some(Self {
            line,
            labels,
            is_lettered,
        })
    }

    /// The labels that `row` holds. Between bars, `| 1 |   |   |` is a rank with its label instead.
    pub(in crate::syntax::board) fn of(row: &Row<'t>, others_have_bars: bool) -> Option<Self> {
        let labels = Self::parse(row.text)?;
        // A legend can make men of any letters.
        let is_a_header = match row.has_bars {
            true => row.cells.len() > 2 && row.cells[0].tokens.is_empty() && labels.are_usual(),
            false => others_have_bars || labels.are_usual(),
        };
        if !is_a_header && row.tokens().all(|token| token.mark.is_some()) {
            return None;
        }
        if !row.has_bars {
            return Some(labels);
        }
        let mut inner = row.cells.iter().skip(1).rev().skip(1);
        let has_gaps = inner.any(|cell| cell.tokens.is_empty());
        let is_outside = row.tokens().next().is_none();
        let starts_blank = row.cells.first().is_some_and(|cell| cell.tokens.is_empty());
        let is_one_number =
            !labels.is_lettered && labels.labels.iter().all(|&label| label == labels.labels[0]);
        let filled = row.cells.iter().filter(|cell| !cell.tokens.is_empty());
        let is_packed_number = !labels.is_lettered && row.cells.len() > 1 && filled.count() == 1;
        let is_rank = has_gaps
            || is_outside
            || ((is_one_number || is_packed_number) && !(starts_blank && labels.labels == ["1"]));
        (!is_rank).then_some(labels)
    }

    pub(crate) fn len(&self) -> usize {
        self.labels.len()
    }

    /// The labels that the `cells` of a sheet's row are, if they are in perfect order: `a`, `0` or `V1` on.
    pub(crate) fn of_cells(line: &'t str, cells: &[&'t str]) -> Option<Self> {
        let number = |cell: &'t str| cell.trim_start_matches(|sign: char| !sign.is_ascii_digit());
        let is_lettered = number(cells.first()?).is_empty();
        let label = |cell: &&'t str| if is_lettered { cell } else { number(cell) }.trim_ascii();
        let labels = cells.iter().map(label).collect();
        Some(Self {
            line,
            labels,
            is_lettered,
        })
        .filter(|labels| labels.len() > 1 && labels.is_run())
    }

    /// Whether they are small letters in perfect order, as chess has them.
    pub(in crate::syntax) fn are_usual(&self) -> bool {
        self.labels[0].starts_with(char::is_lowercase) && self.is_run()
    }

    pub(in crate::syntax::board) fn is_run(&self) -> bool {
        let spelling = match self.is_lettered {
            true => Spelling::Letters,
            false => Spelling::FromZeroOrOne,
        };
        Run::closest(&self.labels, spelling).1.is_empty()
    }

    /// Whether they are in perfect order, with gaps between them.
    pub(crate) fn is_spaced_run(&self) -> bool {
        self.line.contains([' ', '\t']) && self.is_run()
    }

    /// Whether a title could not be mistaken for it.
    pub(in crate::syntax) fn is_unmistakable(&self) -> bool {
        self.line.contains([' ', '\t']) || (self.is_lettered && self.len() > 2)
    }

    pub(super) fn check(&self, excerpt: &Excerpt, width: usize) -> Read<Run> {
        if self.len() == width {
            let spelling = match self.is_lettered {
                true => Spelling::Letters,
                false if self.labels.iter().all(|label| label.len() == 1) => Spelling::LastDigits,
                false => Spelling::FromZeroOrOne,
            };
            return Run::of(excerpt, &self.labels, spelling);
        }
        let (labels, files) = (counted(self.len(), "label"), counted(width, "file"));
        let message = format!("this line has {labels}, and the board has {files}");
        let fault = excerpt.error(Code::BadLabel, self.line, message);
        Err(fault.with_help("label each file once").into())
    }
}
