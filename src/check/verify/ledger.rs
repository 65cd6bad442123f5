//! Tells a solution from other placements, and one solution from another, millions of times a second.

use hashbrown::hash_table::{Entry, HashTable};

use super::peace::Peace;
use super::{Finding, Misread, Question, Sort, Tally};
use crate::check::{explain, extreme};
use crate::puzzle::{Placed, Solution};
use crate::render::solution_men;

const MOST_QUOTED_BYTES: usize = 120;

/// The men that a solver gave as one placement.
type Men<'t> = Result<&'t [Placed], Misread>;

/// Stands for a set of men, in whatever order they come.
///
/// It has 96 bits, so among a billion placements two share one less than once in 10^11 runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fingerprint([u32; 3]);

impl Fingerprint {
    pub(super) fn of(men: &[Placed]) -> Self {
        let (mut high, mut low) = (0_u64, 0_u64);
        for man in men {
            let key = mix(u64::from(man.code()) << 8 | 1);
            high = high.wrapping_add(key);
            low = low.wrapping_add((u128::from(key).pow(2) >> 64) as u64);
        }
        Self([(high >> 32) as u32, high as u32, low as u32])
    }

    fn hash(self) -> u64 {
        u64::from(self.0[0]) << 32 | u64::from(self.0[1])
    }
}

/// The output function of SplitMix64 (Steele, Lea and Flood).
fn mix(value: u64) -> u64 {
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

/// What has been judged so far.
pub(crate) struct Ledger<'a> {
    pub(crate) question: Question<'a>,
    peace: Option<Peace>,
    pub(crate) tally: Tally,
    pub(crate) findings: Vec<Finding>,
    /// So many findings of each sort are spelled out. The rest are only counted.
    listed: usize,
    /// Each solution, with the line on which it first came.
    seen: HashTable<(Fingerprint, u32)>,
    /// Solutions that are not yet looked up, each with its line and where its text ends. Most look-ups
    /// in a large table miss the cache, and in one loop the processor waits for many at once.
    waiting: Vec<(Fingerprint, usize, usize)>,
    waiting_text: String,
}

impl<'a> Ledger<'a> {
    pub(super) fn new(question: Question<'a>, listed: usize) -> Self {
        Self {
            question,
            peace: Peace::new(question.puzzle),
            tally: Tally::default(),
            findings: Vec::new(),
            listed,
            seen: HashTable::new(),
            waiting: Vec::new(),
            waiting_text: String::new(),
        }
    }

    /// Whether `men`, which are on the board, are a solution.
    pub(crate) fn accepts(&self, men: &[Placed]) -> bool {
        let Question { puzzle, placed, .. } = self.question;
        let obeys_the_rules = match &self.peace {
            Some(peace) => peace.holds(men),
            None => puzzle.is_solved_by(men),
        };
        let best = puzzle.open().zip(placed);
        obeys_the_rules && best.is_none_or(|(open, placed)| open.number_in(men) == placed)
    }

    /// Takes the placement that starts on `line`. `text` is that line, or `None` for a drawing that was
    /// read. A solution shows in the tally only after [`Self::settle`].
    pub(super) fn judge(&mut self, line: usize, text: Option<&str>, men: Men<'_>) {
        match men {
            Ok(men) if self.accepts(men) => {
                let text = quoted(text.unwrap_or("a drawing"));
                self.waiting_text.push_str(text);
                let end = self.waiting_text.len();
                self.waiting.push((Fingerprint::of(men), line, end));
            }
            _ => self.reject(line, text, men),
        }
    }

    /// Looks up the solutions that are waiting.
    pub(super) fn settle(&mut self) {
        let mut start = 0;
        for (print, line, end) in self.waiting.drain(..) {
            let is_same = |&(other, _): &_| other == print;
            let hash = |(other, _): &(Fingerprint, _)| other.hash();
            match self.seen.entry(print.hash(), is_same, hash) {
                Entry::Vacant(vacant) => {
                    vacant.insert((print, line.try_into().unwrap_or(u32::MAX)));
                    self.tally.right += 1;
                }
                Entry::Occupied(first) => {
                    if self.tally.add(Sort::Repeated) <= self.listed {
                        self.findings.push(Finding {
                            sort: Sort::Repeated,
                            line,
                            text: self.waiting_text[start..end].to_owned(),
                            reasons: vec![format!("repeats line {}", first.get().1)],
                            men: None,
                        });
                    }
                }
            }
            start = end;
        }
        self.waiting_text.clear();
    }

    /// The line on which a solution first came, if it has.
    pub(crate) fn line_of(&self, men: &[Placed]) -> Option<u32> {
        let print = Fingerprint::of(men);
        let found = self.seen.find(print.hash(), |&(other, _)| other == print);
        found.map(|&(_, line)| line)
    }

    #[cold]
    fn reject(&mut self, line: usize, text: Option<&str>, men: Men<'_>) {
        self.settle();
        let sort = match men {
            Ok(_) | Err(Misread::Wrong(_)) => Sort::Wrong,
            Err(Misread::Unreadable(_)) => Sort::Unreadable,
        };
        if self.tally.add(sort) > self.listed {
            return;
        }
        let Question { puzzle, placed, .. } = self.question;
        let (mut reasons, men) = match men {
            Ok(men) => (explain::reasons(puzzle, men), Some(men.to_vec())),
            Err(Misread::Wrong(why) | Misread::Unreadable(why)) => (vec![why], None),
        };
        if let ([], Some(men), Some(placed)) = (&reasons[..], &men, placed) {
            reasons.extend(extreme::shortfall(puzzle, men, placed));
        }
        let written = Solution::new(puzzle, men.as_deref().unwrap_or_default());
        let written = solution_men(puzzle, &written);
        let text = quoted(text.unwrap_or(&written)).to_owned();
        self.findings.push(Finding {
            sort,
            line,
            text,
            reasons,
            men,
        });
    }
}

fn quoted(text: &str) -> &str {
    &text[..text.floor_char_boundary(MOST_QUOTED_BYTES)]
}
