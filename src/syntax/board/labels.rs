//! File and rank labels: recognising them, checking them, and obeying them.

use super::rows::{self, Row};
use crate::chess::{file_from_name, file_name};
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::{Faults, plural, quote};
use crate::syntax::grammar::{self, Rule};
use crate::syntax::pieces;

/// A line that is meant to label the files, though its labels may be wrong.
#[derive(Clone)]
pub(in crate::syntax) struct FileLabels<'t> {
    line: &'t str,
    labels: Vec<&'t str>,
    is_lettered: bool,
}

/// The labels around a board.
#[derive(Clone, Default)]
pub(super) struct Labels<'t> {
    /// Above it, below it, or both.
    pub(super) files: Vec<FileLabels<'t>>,
    /// For each row from the top, its text and its labels left and right.
    pub(super) ranks: Vec<(&'t str, [Option<&'t str>; 2])>,
}

/// How to turn a drawing so that a1 is bottom left.
#[derive(Default)]
pub(super) struct Orientation {
    pub(super) reverse_files: bool,
    pub(super) reverse_ranks: bool,
    pub(super) doubt: Option<Diagnostic>,
}

/// Labels that count up or down by one.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Run {
    lowest: usize,
    rises: bool,
}

/// A label's number, with `a` for 1.
fn value(label: &str) -> usize {
    file_from_name(label).map_or_else(|| grammar::number(label), |file| usize::from(file) + 1)
}

impl<'t> FileLabels<'t> {
    pub(in crate::syntax) fn parse(line: &'t str) -> Option<Self> {
        let is_label_part =
            |c: char| c.is_ascii_alphanumeric() || c == ' ' || c == '\t' || rows::is_bar(c);
        if line.len() > 4096
            || !line.chars().all(is_label_part)
            || !line.contains(char::is_alphanumeric)
        {
            return None;
        }
        let nodes = grammar::parse(Rule::file_labels, line)?;
        let words = nodes.filter(|node| node.as_rule() == Rule::file_label);
        let mut labels: Vec<_> = words.map(|node| node.as_str()).collect();
        let is_packed = labels.len() == 1;
        if is_packed {
            labels = labels[0].split_inclusive(|_| true).collect();
        }
        let is_lettered = !rows::is_number(labels[0]);
        let longest = if is_lettered {
            1 + usize::from(labels.len() > 26)
        } else {
            3
        };
        if labels
            .iter()
            .any(|label| label.len() > longest || rows::is_number(label) == is_lettered)
        {
            return None;
        }
        let steps = labels
            .windows(2)
            .filter(|pair| value(pair[0]).abs_diff(value(pair[1])) == 1)
            .count();
        let has_first = [labels[0], labels[labels.len() - 1]]
            .into_iter()
            .any(|end| value(end) <= 1);
        let is_run = steps + 1 == labels.len();
        let is_nearly_a_run = 2 * steps + 1 >= labels.len();
        let is_meant = match (is_packed, is_lettered) {
            _ if labels
                .iter()
                .all(|label| pieces::man(label).is_some() || label.eq_ignore_ascii_case("x")) =>
            {
                false
            }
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
    pub(super) fn of(row: &Row<'t>) -> Option<Self> {
        let labels = Self::parse(row.text)?;
        if !row.has_bars {
            return Some(labels);
        }
        let inner = row
            .cells
            .get(1..row.cells.len().saturating_sub(1))
            .unwrap_or_default();
        let has_gaps = inner.iter().any(|cell| cell.tokens.is_empty());
        let is_outside = row.tokens().next().is_none();
        let starts_blank = row.cells.first().is_some_and(|cell| cell.tokens.is_empty());
        let is_one_number =
            !labels.is_lettered && labels.labels.iter().all(|&label| label == labels.labels[0]);
        let is_packed_number = !labels.is_lettered
            && row.cells.len() > 1
            && row
                .cells
                .iter()
                .filter(|cell| !cell.tokens.is_empty())
                .count()
                == 1;
        let is_rank = has_gaps
            || is_outside
            || ((is_one_number || is_packed_number) && !(starts_blank && labels.labels == ["1"]));
        (!is_rank).then_some(labels)
    }

    pub(in crate::syntax) fn len(&self) -> usize {
        self.labels.len()
    }

    /// Whether a title could not be mistaken for it.
    pub(in crate::syntax) fn is_unmistakable(&self) -> bool {
        self.line.contains([' ', '\t']) || (self.is_lettered && self.len() > 2)
    }

    fn check(&self, excerpt: &Excerpt, width: usize) -> Result<Run, Box<Diagnostic>> {
        if self.len() == width {
            return run(excerpt, &self.labels, !self.is_lettered);
        }
        let (labels, files) = (plural(self.len(), "label"), plural(width, "file"));
        let fault = excerpt.error(
            Code::BadLabel,
            self.line,
            format!("this line has {labels}, and the board has {files}"),
        );
        Err(fault.with_help("label each file once").into())
    }
}

/// The run that `labels` make, or the first label that is out of the run that they come closest to.
fn run(
    excerpt: &Excerpt,
    labels: &[&str],
    may_start_at_zero: bool,
) -> Result<Run, Box<Diagnostic>> {
    let expected = |run: Run, index: usize| {
        run.lowest
            + if run.rises {
                index
            } else {
                labels.len() - 1 - index
            }
    };
    let misfits = |run: Run| {
        (0..labels.len()).filter(move |&index| value(labels[index]) != expected(run, index))
    };
    let runs =
        [(1, true), (1, false), (0, true), (0, false)].map(|(lowest, rises)| Run { lowest, rises });
    let allowed = &runs[..if may_start_at_zero { 4 } else { 2 }];
    let closest = allowed
        .iter()
        .copied()
        .min_by_key(|&run| misfits(run).count())
        .unwrap_or(runs[0]);
    let Some(index) = misfits(closest).next() else {
        return Ok(closest);
    };
    let (label, number) = (labels[index], expected(closest, index));
    let meant = if rows::is_number(label) {
        number.to_string()
    } else {
        file_name(number as u8 - 1)
    };
    let fault = excerpt.error(
        Code::BadLabel,
        label,
        format!("the label here should be `{meant}`, not {}", quote(label)),
    );
    let fault = fault.with_help(
        "labels start at `a` or 1, and neither skip nor repeat; is a rank or file missing?",
    );
    Err(fault.with_fix(excerpt.span(label), meant).into())
}

impl<'t> Labels<'t> {
    pub(super) fn width(&self) -> Option<usize> {
        self.files.first().map(FileLabels::len)
    }

    /// For a board of at most the largest size.
    pub(super) fn orient(
        &self,
        excerpt: &Excerpt,
        width: usize,
        faults: &mut Faults,
    ) -> Option<Orientation> {
        let errors = faults.errors();
        let is_lettered = self.files.first().map(|files| files.is_lettered);
        let files = self.files.iter().map(|files| {
            files
                .check(excerpt, width)
                .map(|run| ((run, files.is_lettered), files.line))
        });
        let files = agreed(excerpt, files, "file", faults);
        let ranks = [0, 1]
            .into_iter()
            .filter_map(|side| self.check_ranks(excerpt, side, is_lettered != Some(true)));
        let ranks = agreed(excerpt, ranks, "rank", faults);
        if faults.errors() > errors {
            return None;
        }
        let has_ranks = self.ranks.len() > 1;
        let reverse_files = matches!(files, Some(((Run { rises: false, .. }, true), _)));
        let reverse_ranks =
            is_lettered != Some(false) && has_ranks && ranks.is_some_and(|(run, _)| run.rises);
        let doubt = match (files, ranks) {
            (None, Some((_, label))) if reverse_ranks => Some((
                label,
                "ranks that count from the top read two ways: as rows, with a1 bottom left, or as a board seen from Black's side",
                "label the files: with numbers for the first reading, or with letters for the second",
            )),
            (Some((_, line)), None) if reverse_files && has_ranks => Some((
                line,
                "files that run backwards read two ways: with rank 1 at the bottom, or at the top, as seen from Black's side",
                "number the ranks",
            )),
            _ => None,
        };
        let doubt = doubt.map(|(part, message, help)| {
            let fault = excerpt
                .error(Code::TwoReadings, part, message)
                .with_help(help);
            fault.with_note("it matters because this puzzle has pawns or a `solution`")
        });
        Some(Orientation {
            reverse_files,
            reverse_ranks,
            doubt,
        })
    }

    /// The run of the rank labels on one side, with the first of them, if that side has any.
    fn check_ranks(
        &self,
        excerpt: &Excerpt,
        side: usize,
        may_start_at_zero: bool,
    ) -> Option<Checked<'t, Run>> {
        let labels: Vec<_> = self
            .ranks
            .iter()
            .filter_map(|(_, labels)| labels[side])
            .collect();
        let first = *labels.first()?;
        let Some((row, _)) = self.ranks.iter().find(|(_, labels)| labels[side].is_none()) else {
            return Some(run(excerpt, &labels, may_start_at_zero).map(|run| (run, first)));
        };
        let (part, message) = if 2 * labels.len() < self.ranks.len() {
            (first, "this rank has a label, and most have none")
        } else {
            (*row, "this rank has no label, and others have")
        };
        let fault = excerpt.error(Code::BadLabel, part, message);
        Some(Err(fault.with_help("number every rank, or none").into()))
    }
}

/// What one edge's labels say, and where they start.
type Checked<'t, T> = Result<(T, &'t str), Box<Diagnostic>>;

/// What the labels on opposite edges both say.
fn agreed<'t, T: PartialEq>(
    excerpt: &Excerpt,
    edges: impl Iterator<Item = Checked<'t, T>>,
    what: &str,
    faults: &mut Faults,
) -> Option<(T, &'t str)> {
    let mut agreed: Option<(T, &str)> = None;
    for edge in edges {
        match (edge, &agreed) {
            (Err(fault), _) => faults.push(*fault),
            (Ok(edge), None) => agreed = Some(edge),
            (Ok((run, part)), Some((first_run, first))) if run != *first_run => faults.push(
                excerpt
                    .error(
                        Code::BadLabel,
                        part,
                        format!("the {what} labels on opposite edges disagree"),
                    )
                    .with_also(excerpt.place(first), "the other edge starts here")
                    .with_help("make both edges the same, or remove one"),
            ),
            (Ok(_), Some(_)) => {}
        }
    }
    agreed
}
