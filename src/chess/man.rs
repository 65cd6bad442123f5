//! The kinds and colours of chessmen.

use derive_more::Display;

macro_rules! pieces {
    ($($(#[$doc:meta])* $named:ident $letter:literal $name:literal,)* ; $($custom:ident)*) => {
        /// A kind of chessman, shown by its name.
        ///
        /// A man that a puzzle's `legend` defines has a variant with no public name. His puzzle knows
        /// his [letter](crate::Puzzle::letter_of) and [definition](crate::Puzzle::name_of).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display)]
        #[display("{}", self.name())]
        #[non_exhaustive]
        pub enum Piece {
            $($(#[$doc])* $named,)*
            $(#[doc(hidden)] $custom,)*
        }

        /// A pattern for every piece that a legend may define.
        macro_rules! custom {
            () => { $(Piece::$custom)|* };
        }
        pub(crate) use custom;

        impl Piece {
            pub(crate) const NAMED: [Self; [$($name),*].len()] = [$(Self::$named),*];
            pub(crate) const CUSTOM: [Self; [$(Self::$custom),*].len()] = [$(Self::$custom),*];
            /// Each at the index that `piece as usize` gives.
            pub(crate) const EVERY: [Self; Self::COUNT] = [$(Self::$named,)* $(Self::$custom),*];

            /// The capital that stands for this piece, unless a `legend` gives it another.
            pub const fn letter(self) -> char {
                match self {
                    $(Self::$named => $letter,)*
                    custom!() => '?',
                }
            }

            pub(crate) const fn name(self) -> &'static str {
                match self {
                    $(Self::$named => $name,)*
                    custom!() => "fairy man",
                }
            }
        }
    };
}

// A release promises `Piece::Queen as u8`, so a new name goes after the last one.
pieces! {
    /// `K`
    King 'K' "king",
    /// `Q`
    Queen 'Q' "queen",
    /// `R`
    Rook 'R' "rook",
    /// `B`
    Bishop 'B' "bishop",
    /// `N`
    Knight 'N' "knight",
    /// `P`, in Chess Light and custom puzzles only.
    Pawn 'P' "pawn",
    /// `W`, the (0,1) leaper.
    Wazir 'W' "wazir",
    /// `F`, the (1,1) leaper.
    Fers 'F' "fers",
    /// `D`, the (0,2) leaper.
    Dabbaba 'D' "dabbaba",
    /// `E`, the (2,2) leaper.
    Alfil 'E' "alfil",
    /// `C`, the (1,3) leaper.
    Camel 'C' "camel",
    /// `Z`, the (2,3) leaper.
    Zebra 'Z' "zebra",
    /// `G`, the (1,4) leaper.
    Giraffe 'G' "giraffe",
    /// `T`, the (3,4) leaper.
    Antelope 'T' "antelope",
    /// `H`, the (1,2) rider.
    Nightrider 'H' "nightrider",
    /// `A`, a queen and a knight in one.
    Amazon 'A' "amazon",
    /// `M`, a rook and a knight in one.
    Empress 'M' "empress",
    /// `J`, a bishop and a knight in one.
    Princess 'J' "princess",
    /// `S`, a rook that also rides the rising diagonals.
    Semiqueen 'S' "semiqueen",
    ;
    Custom1 Custom2 Custom3 Custom4 Custom5 Custom6 Custom7 Custom8
    Custom9 Custom10 Custom11 Custom12 Custom13 Custom14 Custom15 Custom16
}

impl Piece {
    pub(crate) const COUNT: usize = Self::NAMED.len() + Self::CUSTOM.len();

    /// K, Q, R, B, N and P.
    pub(crate) const ORTHODOX: [Self; 6] = *Self::NAMED.first_chunk().unwrap();

    pub(crate) const fn is_orthodox(self) -> bool {
        (self as usize) < Self::ORTHODOX.len()
    }

    /// Its index in [`Self::CUSTOM`].
    pub(super) const fn slot(self) -> Option<usize> {
        (self as usize).checked_sub(Self::NAMED.len())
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

/// A man's side. Only a custom puzzle places black men.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display)]
#[display(rename_all = "lowercase")]
pub enum Colour {
    /// Written with a capital.
    White,
    /// Written with a small letter.
    Black,
}

/// A piece of one colour. His puzzle's `Roster` has his letter and his name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Man {
    pub(crate) piece: Piece,
    pub(crate) colour: Colour,
}
