//! What has been judged so far.

use hashbrown::hash_table::{Entry, HashTable};

use super::referee::{Fingerprint, Referee};
use super::{Finding, Misread, Sort, Tally};
use crate::puzzle::Placed;

const MOST_QUOTED_BYTES: usize = 120;

/// The men that a solver gave as one placement.
type Men<'t> = Result<&'t [Placed], Misread>;

pub(super) struct Ledger<'a> {
    pub(super) referee: Referee<'a>,
    pub(super) tally: Tally,
    pub(super) findings: Vec<Finding>,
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
    pub(super) fn new(referee: Referee<'a>, listed: usize) -> Self {
        Self {
            referee,
            tally: Tally::default(),
            findings: Vec::new(),
            listed,
            seen: HashTable::new(),
            waiting: Vec::new(),
            waiting_text: String::new(),
        }
    }

    /// Takes the placement that starts on `line`. `text` is that line, or `None` for a drawing that was
    /// read. A solution shows in the tally only after [`Self::settle`].
    pub(super) fn judge(&mut self, line: usize, text: Option<&str>, men: Men<'_>) {
        match men {
            Ok(men) if self.referee.accepts(men) => {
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

    pub(super) fn line_of(&self, men: &[Placed]) -> Option<u32> {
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
        let (reasons, men) = match men {
            Ok(men) => (self.referee.reasons(men), Some(men.to_vec())),
            Err(Misread::Wrong(why) | Misread::Unreadable(why)) => (vec![why], None),
        };
        let written = self.referee.written(men.as_deref().unwrap_or_default());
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
