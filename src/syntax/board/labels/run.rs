//! Labels that count up or down by one.

use super::counted_from_end;
use crate::chess::{file_from_name, file_name};
use crate::diagnostic::Code;
use crate::grammar;
use crate::syntax::board::rows::is_number;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::{Read, quote};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Run {
    pub(super) lowest: usize,
    pub(super) rises: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spelling {
    Letters,
    FromOne,
    FromZeroOrOne,
    /// `123456789012`, over squares that are one character wide.
    LastDigits,
}

/// A label's number, with `a` for 1.
pub(super) fn value(label: &str) -> usize {
    file_from_name(label).map_or_else(|| grammar::number(label), |file| usize::from(file) + 1)
}

/// Whether `labels` are numbers that count up or down, from or to 0 or 1.
pub(in crate::syntax) fn is_run(labels: &[&str]) -> bool {
    Run::closest(labels, Spelling::FromZeroOrOne).1.is_empty()
}

impl Spelling {
    fn fits(self, label: &str, number: usize) -> bool {
        let number = match self {
            Self::LastDigits => number % 10,
            _ => number,
        };
        value(label) == number && is_number(label) != (self == Self::Letters)
    }

    fn write(self, number: usize) -> String {
        match self {
            Self::Letters => file_name((number - 1) as u8),
            Self::LastDigits => (number % 10).to_string(),
            Self::FromOne | Self::FromZeroOrOne => number.to_string(),
        }
    }
}

impl Run {
    /// The run that `labels` come closest to, and the positions of those that are out of it.
    pub(super) fn closest(labels: &[&str], spelling: Spelling) -> (Self, Vec<usize>) {
        let may_start_at_zero = matches!(spelling, Spelling::FromZeroOrOne | Spelling::LastDigits);
        let with_misfits = |lowest, rises| {
            let run = Self { lowest, rises };
            let is_misfit =
                |&index: &usize| !spelling.fits(labels[index], run.number(index, labels.len()));
            (run, Vec::from_iter((0..labels.len()).filter(is_misfit)))
        };
        let others = [(1, false), (0, true), (0, false)].into_iter();
        let others = others.filter(|&(lowest, _)| lowest == 1 || may_start_at_zero);
        others.fold(with_misfits(1, true), |closest, (lowest, rises)| {
            let other = with_misfits(lowest, rises);
            std::cmp::min_by_key(closest, other, |(_, misfits)| misfits.len())
        })
    }

    /// The run that `labels` make, or the label at which it breaks.
    pub(super) fn of(excerpt: &Excerpt, labels: &[&str], spelling: Spelling) -> Read<Self> {
        let (run, misfits) = Self::closest(labels, spelling);
        let Some(&first) = misfits.first() else {
            return Ok(run);
        };
        let help =
            "labels start at `a` or 1, and neither skip nor repeat; is a rank or file missing?";
        // A missing rank shifts every label on one side of it, and the gap says more than they do.
        let gap = labels
            .windows(2)
            .find(|pair| value(pair[0]).abs_diff(value(pair[1])) != 1);
        if let Some(&[before, label]) = gap.filter(|_| misfits.len() > 1) {
            let message = format!("the label {} cannot follow {}", quote(label), quote(before));
            return excerpt.refuse(Code::BadLabel, label, message, help);
        }
        let label = labels[first];
        let meant = spelling.write(run.number(first, labels.len()));
        let message = format!("the label here should be `{meant}`, not {}", quote(label));
        let fault = excerpt
            .error(Code::BadLabel, label, message)
            .with_help(help);
        Err(fault.with_fix(excerpt.span(label), meant).into())
    }

    fn number(self, index: usize, length: usize) -> usize {
        self.lowest + counted_from_end(!self.rises, index, length)
    }
}
