//! The kinds and colours of chessmen.

use std::fmt;

/// A kind of chessman, shown by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Piece {
    /// `K`
    King,
    /// `Q`
    Queen,
    /// `R`
    Rook,
    /// `B`
    Bishop,
    /// `N`
    Knight,
    /// `P`, in Chess Light only.
    Pawn,
}

impl Piece {
    pub(crate) const ALL: [Self; 6] = [
        Self::King,
        Self::Queen,
        Self::Rook,
        Self::Bishop,
        Self::Knight,
        Self::Pawn,
    ];

    /// The capital that stands for this piece.
    pub const fn letter(self) -> char {
        match self {
            Self::King => 'K',
            Self::Queen => 'Q',
            Self::Rook => 'R',
            Self::Bishop => 'B',
            Self::Knight => 'N',
            Self::Pawn => 'P',
        }
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::King => "king",
            Self::Queen => "queen",
            Self::Rook => "rook",
            Self::Bishop => "bishop",
            Self::Knight => "knight",
            Self::Pawn => "pawn",
        }
    }

    pub(crate) const fn white(self) -> Man {
        Man {
            piece: self,
            colour: Colour::White,
        }
    }

    pub(crate) const fn black(self) -> Man {
        Man {
            piece: self,
            colour: Colour::Black,
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Colour {
    White,
    Black,
}

/// A piece of one colour, shown as `white rook`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Man {
    pub(crate) piece: Piece,
    pub(crate) colour: Colour,
}

impl Man {
    /// Capitals are white and small letters black.
    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        let capital = letter.to_ascii_uppercase();
        let piece = Piece::ALL
            .into_iter()
            .find(|piece| piece.letter() == capital)?;
        Some(if letter == capital {
            piece.white()
        } else {
            piece.black()
        })
    }

    pub(crate) fn letter(self) -> char {
        match self.colour {
            Colour::White => self.piece.letter(),
            Colour::Black => self.piece.letter().to_ascii_lowercase(),
        }
    }
}

impl fmt::Display for Man {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.colour {
            Colour::White => write!(f, "white {}", self.piece),
            Colour::Black => write!(f, "black {}", self.piece),
        }
    }
}
