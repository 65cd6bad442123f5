//! Puzzles drawn as one-line pictures, for tests: `"#.r/###"` has two ranks, the top one first.

use super::{Kind, Mark, Open, Placed, Puzzle, Quantity, Region, Setup};
use crate::chess::{Grid, Man, Piece, Roster, Size, Square};

/// A man with a name, by his usual letter.
fn man(letter: char) -> Man {
    let mut roster = Roster::default();
    for piece in Piece::NAMED {
        roster.enlist(piece).unwrap();
    }
    roster.man(letter).unwrap()
}

/// `"KKN"` and `"K2 N"` are both two kings and a knight.
pub(crate) fn pieces(army: &str) -> Vec<Piece> {
    let squad = |word: &str| {
        let (letters, times) = word.split_at(word.trim_end_matches(char::is_numeric).len());
        letters.repeat(times.parse().unwrap_or(1))
    };
    let letters = String::from_iter(army.split_whitespace().map(squad));
    letters.chars().map(|letter| man(letter).piece).collect()
}

impl Setup {
    #[track_caller]
    pub(crate) fn valid(self) -> Puzzle {
        self.validate().unwrap()
    }

    /// With an open term of a white man.
    pub(crate) fn opened(self, quantity: Quantity, piece: Piece) -> Puzzle {
        let open = Some(Open::white(quantity, piece));
        Self { open, ..self }.valid()
    }
}

impl Mark {
    pub(crate) fn hole_if(is_hole: bool) -> Self {
        if is_hole { Self::Hole } else { Self::Empty }
    }
}

/// Men written as `Rc4 Rf4`.
pub(crate) fn men(text: &str) -> Vec<Placed> {
    let man = |word: &str| Placed::new(pieces(&word[..1])[0], Square::named(&word[1..]).unwrap());
    text.split_whitespace().map(man).collect()
}

pub(crate) fn setup(kind: Kind, picture: &str, letters: &str) -> Setup {
    let rows: Vec<_> = picture.split('/').rev().map(str::as_bytes).collect();
    let size = Size::new(rows[0].len(), rows.len()).unwrap();
    let marks = Grid::from_fn(size, |square| {
        match rows[usize::from(square.rank)][usize::from(square.file)] {
            name if !kind.takes_pieces() => Mark::Region(Region(name.into())),
            b'.' => Mark::Empty,
            b'#' => Mark::Target,
            b'@' => Mark::Wall,
            b'x' => Mark::Hole,
            letter => Mark::Man(man(letter.into())),
        }
    });
    Setup {
        region_names: (0..128).map(|name| char::from(name).to_string()).collect(),
        ..Setup::new(kind, marks, pieces(letters))
    }
}

pub(crate) fn puzzle(kind: Kind, picture: &str, letters: &str) -> Puzzle {
    setup(kind, picture, letters).valid()
}

pub(crate) fn plain(kind: Kind, width: usize, height: usize, letters: &str) -> Puzzle {
    let size = Size::new(width, height).unwrap();
    Setup::plain(kind, size, pieces(letters)).valid()
}
