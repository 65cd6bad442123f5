//! A square and its algebraic name.

use derive_more::{Debug, Display};

/// A square, shown by its algebraic name. `a1` is bottom left.
///
/// Squares sort by file, and then by rank.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Display, Debug)]
#[display("{}{}", file_name(*file), u16::from(*rank) + 1)]
#[debug("{self}")]
pub struct Square {
    pub(crate) file: u8,
    pub(crate) rank: u8,
}

impl Square {
    /// The square on `file` and `rank`, both counted from 0: `Square::new(2, 3)` is `c4`.
    pub const fn new(file: u8, rank: u8) -> Self {
        Self { file, rank }
    }

    /// The file, counted from 0 at the left.
    pub const fn file(self) -> u8 {
        self.file
    }

    /// The rank, counted from 0 at the bottom.
    pub const fn rank(self) -> u8 {
        self.rank
    }

    /// The square with an algebraic name, such as `c4`.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let (file, rank) = name.split_at(name.find(|sign: char| sign.is_ascii_digit())?);
        Some(Self::new(
            file_from_name(file)?,
            rank.parse::<u8>().ok()?.checked_sub(1)?,
        ))
    }

    /// As a1 is.
    pub(crate) fn is_dark(self) -> bool {
        (self.file ^ self.rank) & 1 == 0
    }

    /// Whether the two squares share an edge or a corner.
    pub(crate) fn touches(self, other: Self) -> bool {
        self != other && self.file.abs_diff(other.file) <= 1 && self.rank.abs_diff(other.rank) <= 1
    }
}

/// The letters of a file: `a` to `z`, then `aa`, `ab` and so on.
pub(crate) fn file_name(file: u8) -> String {
    let letter = |index: u8| char::from(b'a' + index);
    match file / 26 {
        0 => letter(file).into(),
        lap => [letter(lap - 1), letter(file % 26)].iter().collect(),
    }
}

/// The file that `letters` name, in either case.
pub(crate) fn file_from_name(letters: &str) -> Option<u8> {
    let number = letters.bytes().try_fold(0u8, |number, letter| {
        let digit = letter
            .is_ascii_alphabetic()
            .then(|| letter.to_ascii_lowercase() - b'a' + 1)?;
        number.checked_mul(26)?.checked_add(digit)
    })?;
    number.checked_sub(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_run_on_past_z() {
        let names = [0, 25, 26, 27, 52, 127].map(file_name);
        assert_eq!(names, ["a", "z", "aa", "ab", "ba", "dx"]);
    }

    #[test]
    fn file_names_read_back() {
        for file in 0..255 {
            assert_eq!(file_from_name(&file_name(file)), Some(file));
        }
        assert_eq!(file_from_name("BA"), Some(52));
        assert_eq!(["", "a1", "zzz"].map(file_from_name), [None; 3]);
    }
}
