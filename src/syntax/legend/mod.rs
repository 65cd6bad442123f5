//! The `legend` key: what marks and letters mean in one puzzle.

mod men;
mod read;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Arc, LazyLock};

use super::pieces;
use crate::chess::{Man, Piece, Roster};
use crate::puzzle::Mark;

/// What a mark may mean, other than a man.
const SQUARES: [(&str, Mark); 4] = [
    ("empty", Mark::Empty),
    ("hole", Mark::Hole),
    ("wall", Mark::Wall),
    ("target", Mark::Target),
];

/// The marks to which a puzzle gives meanings of its own. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Legend(Arc<Meanings>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Meanings {
    /// In written order. A man is white here, whatever the case of his letter.
    marks: Vec<(char, Mark)>,
    /// It also has the letters of the men that the piece list names.
    roster: Roster,
}

impl Default for Legend {
    fn default() -> Self {
        static NONE: LazyLock<Legend> = LazyLock::new(|| Legend(Arc::default()));
        NONE.clone()
    }
}

impl Legend {
    /// The letters of `roster`, and no other mark.
    pub(crate) fn of(roster: &Roster) -> Self {
        Self(Arc::new(Meanings {
            marks: Vec::new(),
            roster: roster.clone(),
        }))
    }

    /// What `sign` means in this puzzle, unless it only has its built-in meaning.
    pub(crate) fn mark(&self, sign: char) -> Option<Mark> {
        match self.0.marks.iter().find(|&&(defined, _)| defined == sign) {
            Some(&(_, Mark::Man(_))) if sign.is_alphabetic() => self.0.roster.man(sign),
            Some(&(_, mark)) => return Some(mark),
            None if !self.0.roster.has_own_letters() => None,
            None => (self.0.roster.man(sign)).filter(|&man| pieces::usual_man(sign) != Some(man)),
        }
        .map(Mark::Man)
    }

    /// The man that `sign` stands for, by this legend or else by its built-in meaning.
    pub(super) fn man(&self, sign: char) -> Option<Man> {
        match self.mark(sign) {
            Some(Mark::Man(man)) => Some(man),
            Some(_) => None,
            None => pieces::usual_man(sign),
        }
    }

    /// Whether every mark has only its built-in meaning.
    pub(crate) fn is_empty(&self) -> bool {
        *self.0 == Meanings::default()
    }

    /// Whether the two differ only in the order of their entries.
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        BTreeSet::from_iter(self.entries()) == BTreeSet::from_iter(other.entries())
    }

    /// Each mark with its meaning, in written order.
    fn entries(&self) -> impl Iterator<Item = (char, &str)> {
        self.0.marks.iter().filter_map(|&(sign, mark)| match mark {
            Mark::Man(man) => Some((sign, self.roster().name(man.piece))),
            _ => Some((sign, SQUARES.iter().find(|(_, square)| *square == mark)?.0)),
        })
    }

    pub(crate) fn roster(&self) -> &Roster {
        &self.0.roster
    }

    /// Adds the letters of the men that `list` names, which are valid wherever those men are in use.
    pub(super) fn adopt_men_of(&mut self, list: &str) {
        for piece in pieces::named_in(list) {
            if self.roster().piece(self.roster().letter(piece)) != Some(piece) {
                // If no letter is free, validation says so.
                _ = Arc::make_mut(&mut self.0).roster.enlist(piece);
            }
        }
    }

    /// The legend under which a board reads back that is written with the usual marks, and with the
    /// letters of `roster` for the men `in_use`. It keeps each entry that does not stand in the way of
    /// the `signs` that were written.
    pub(crate) fn for_output(
        &self,
        roster: &Roster,
        in_use: &[Piece],
        signs: &[(char, Mark)],
    ) -> Self {
        let lettered = |&piece: &Piece| (roster.letter(piece), Mark::Man(piece.white()));
        let letters: Vec<_> = in_use.iter().map(lettered).collect();
        let is_harmless = |&&(sign, mark): &&(char, Mark)| match mark {
            Mark::Man(_) if sign.is_alphabetic() && letters.contains(&(sign, mark)) => true,
            _ => (signs.iter().chain(&letters)).all(|&(written, meant)| match (mark, meant) {
                (Mark::Man(_), _) if sign.is_alphabetic() => {
                    !written.to_lowercase().eq(sign.to_lowercase())
                }
                _ => written != sign || meant == mark,
            }),
        };
        let mut marks: Vec<_> = self.0.marks.iter().filter(is_harmless).copied().collect();
        for (letter, mark) in letters.iter().copied() {
            let is_usual = pieces::usual_man(letter).map(Mark::Man) == Some(mark);
            if !is_usual && !marks.contains(&(letter, mark)) {
                marks.push((letter, mark));
            }
        }
        // A man whose letter is `X` would take the small `x` from the holes.
        let is_taken = |&&(sign, mark): &&(char, Mark)| {
            !matches!(mark, Mark::Man(_)) && roster.man(sign).is_some()
        };
        for &entry in signs.iter().filter(is_taken) {
            if !marks.contains(&entry) {
                marks.push(entry);
            }
        }
        let roster = roster.clone();
        Self(Arc::new(Meanings { marks, roster }))
    }
}

/// As the value of the key: `A = amazon, * = empty`.
impl fmt::Display for Legend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (sign, meaning)) in self.entries().enumerate() {
            let comma = if index == 0 { "" } else { ", " };
            write!(f, "{comma}{sign} = {meaning}")?;
        }
        Ok(())
    }
}
