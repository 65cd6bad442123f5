//! Judges the placements that another solver prints, as they come.
//!
//! `reader` groups lines into placements with the help of `line` and `drawing`, and `ledger` holds each
//! against the rules and keeps the score.

mod drawing;
mod layout;
mod ledger;
mod line;
mod notation;
mod pairs;
mod peace;
mod printed;
mod reader;
#[cfg(test)]
mod tests;

use std::fmt;

use serde::Serialize;

pub(crate) use notation::Notation;

use crate::diagnostic::counted;
use crate::puzzle::{Placed, Puzzle};
use crate::syntax::Lines;
use layout::Layout;
use ledger::Ledger;
use line::LineReader;

/// The start of the input that is kept, to be read again in other ways: some thousands of placements.
const SAMPLE_BYTES: usize = 1 << 18;
/// Most other ways fail on the first line, so the sample is read again in small steps.
const REPLAYED_BYTES: usize = 1 << 10;

/// How a line can fail to be a new solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Sort {
    Wrong,
    Repeated,
    Unreadable,
}

/// Why a text gives no men to judge.
#[derive(Clone, Debug)]
enum Misread {
    /// It is a placement, but not of this puzzle's men on this board.
    Wrong(String),
    Unreadable(String),
}

/// A line, or a drawing, that is no new solution.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Finding {
    /// Where it starts, from 1.
    pub(crate) line: usize,
    #[serde(rename = "status")]
    pub(crate) sort: Sort,
    /// The start of the line, or the men of the drawing.
    pub(crate) text: String,
    pub(crate) reasons: Vec<String>,
    #[serde(skip)]
    pub(crate) men: Option<Vec<Placed>>,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sort = match self.sort {
            Sort::Unreadable => "unreadable: ",
            Sort::Wrong | Sort::Repeated => "",
        };
        let reasons = self.reasons.join("; ");
        write!(f, "line {}: {}: {sort}{reasons}", self.line, self.text)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) right: usize,
    /// By [`Sort`].
    faults: [usize; 3],
}

impl Tally {
    pub(crate) fn of(self, sort: Sort) -> usize {
        self.faults[sort as usize]
    }

    /// Counts one more, and gives how many that makes.
    fn add(&mut self, sort: Sort) -> usize {
        self.faults[sort as usize] += 1;
        self.of(sort)
    }

    pub(crate) fn faults(self) -> usize {
        self.faults.iter().sum()
    }

    pub(crate) fn most_of_a_sort(self) -> usize {
        self.faults.into_iter().fold(0, usize::max)
    }

    /// All but what is unreadable.
    pub(crate) fn placements(self) -> usize {
        self.right + self.of(Sort::Wrong) + self.of(Sort::Repeated)
    }

    /// Whether each line was a solution, if perhaps a repeated one.
    pub(crate) fn has_only_solutions(self) -> bool {
        self.faults() == self.of(Sort::Repeated)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (all, right) = (counted(self.placements(), "placement"), self.right);
        let [wrong, repeated, unreadable] = self.faults;
        write!(
            f,
            "{all}: {right} right, {wrong} wrong, {repeated} repeated"
        )?;
        match unreadable {
            0 => Ok(()),
            _ => write!(f, "; {unreadable} unreadable"),
        }
    }
}

/// What placements are held against.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub(crate) puzzle: &'a Puzzle,
    /// The number of the open man that `most` or `fewest` comes to.
    pub(crate) placed: Option<usize>,
    pub(crate) notation: Notation,
}

pub(crate) struct Verifier<'a> {
    pub(crate) ledger: Ledger<'a>,
    input: Lines,
    line_reader: LineReader<'a>,
    layout: Layout,
    /// How many have come.
    lines: usize,
    overlong_line: Option<usize>,
    /// Lines that may be a drawing, each with its end, and the number of the first.
    rows: Vec<String>,
    first_row: usize,
    /// The line of the last drawing, for as long as a `Solution` line may yet repeat its men.
    drawn: Option<usize>,
    drawn_men: Vec<Placed>,
    /// It is one where no man need be placed, until a drawing shows that it only divides.
    blank_is_a_placement: bool,
    men: Vec<Placed>,
    sample: Vec<u8>,
}

impl<'a> Verifier<'a> {
    /// It will give the first `listed` findings of each sort.
    pub(crate) fn new(question: Question<'a>, listed: usize) -> Self {
        let (puzzle, placed) = (question.puzzle, question.placed);
        let none_will_do =
            || placed.is_none_or(|placed| placed == 0) && puzzle.faults(&[]).is_empty();
        let may_be_empty =
            puzzle.pieces().is_empty() && (puzzle.open().is_none() || none_will_do());
        Self {
            ledger: Ledger::new(question, listed),
            input: Lines::default(),
            line_reader: LineReader::new(puzzle, question.notation, may_be_empty),
            layout: Layout::default(),
            lines: 0,
            overlong_line: None,
            rows: Vec::new(),
            first_row: 0,
            drawn: None,
            drawn_men: Vec::new(),
            blank_is_a_placement: may_be_empty,
            men: Vec::new(),
            sample: Vec::new(),
        }
    }

    pub(crate) fn push(&mut self, bytes: &[u8]) {
        let room = SAMPLE_BYTES - self.sample.len();
        self.sample.extend(&bytes[..room.min(bytes.len())]);
        let lines = self.input.push(bytes);
        self.take_lines(&lines);
        self.ledger.settle();
    }

    /// Judges what was waiting for more input.
    pub(crate) fn finish(&mut self) {
        let last = self.input.finish();
        self.take_lines(&last);
        self.end_drawing();
        self.ledger.settle();
    }

    /// The first line that is past the limit of 1 MiB, even if it has not ended.
    pub(crate) fn overlong_line(&self) -> Option<usize> {
        let open = (self.input.is_past_limit()).then_some(self.lines + 1);
        self.overlong_line.or(open)
    }

    /// The flags under which the input has no fault, as a sentence, if it has faults and there are such.
    pub(crate) fn advice(&self) -> Option<String> {
        let asked = self.ledger.question;
        asked.notation.others().find_map(|notation| {
            let lines = self.would_be_right(Question { notation, ..asked })?;
            let change = notation.change_from(asked.notation);
            Some(format!("{lines} would be right with {change}"))
        })
    }

    /// If the input has faults, but none as an answer to `other`, the lines that were tried, in words.
    pub(crate) fn would_be_right(&self, other: Question<'_>) -> Option<String> {
        let is_sample_whole = self.sample.len() < SAMPLE_BYTES;
        let replay = |question| {
            let mut verifier = Verifier::new(question, 0);
            let is_right_so_far = self.sample.chunks(REPLAYED_BYTES).all(|chunk| {
                verifier.push(chunk);
                verifier.ledger.tally.has_only_solutions()
            });
            if is_right_so_far && is_sample_whole {
                verifier.finish();
            }
            (verifier.ledger.tally, verifier.lines)
        };
        if self.ledger.tally.has_only_solutions() {
            return None;
        }
        let (tally, lines) = replay(other);
        if tally.right == 0 || !tally.has_only_solutions() {
            None
        } else if is_sample_whole {
            Some("every line".to_owned())
        } else {
            let had_faults = !replay(self.ledger.question).0.has_only_solutions();
            had_faults.then(|| format!("each of the first {lines} lines"))
        }
    }
}
