//! Describes a puzzle in code.

use std::num::NonZeroU8;
use std::sync::Arc;

use super::{Error, Puzzle};
use crate::chess::{Colour, Grid, MAX_SIDE, Piece, Size, Square, Surface};
use crate::diagnostic::{Diagnostic, Source};
use crate::puzzle::{
    BlackMen, Blocking, Colours, Independence, Kind, Mark, Open, Quantity, Region, Setup,
};
use crate::syntax::{Entry, parse_rule};

/// Describes a puzzle in code. The board starts empty, and a later mark on a square replaces an earlier.
///
/// ```
/// use chesspuz::{Kind, Options, Piece, Puzzle, Square};
///
/// let puzzle = Puzzle::builder(Kind::Light, (3, 1))
///     .white(Piece::Rook, Square::new(0, 0))
///     .target(Square::new(1, 0))
///     .target(Square::new(2, 0))
///     .pieces(&[Piece::Knight])
///     .build()?;
/// assert_eq!(puzzle.solve(&Options::new())?.map(|found| found.to_string()).as_deref(), Some("c1"));
/// # Ok::<(), chesspuz::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Builder(Result<Setup, String>);

impl Builder {
    pub(super) fn new(kind: Kind, size: (usize, usize)) -> Self {
        let empty = |size| Setup::new(kind, Grid::filled(size, Mark::Empty), Vec::new());
        Self(checked_size(size).map(empty))
    }

    /// Adds men to be placed.
    pub fn pieces(self, pieces: &[Piece]) -> Self {
        self.with(|setup| setup.men.extend(pieces.iter().map(|piece| piece.white())))
    }

    /// Adds black men to be placed, in a custom puzzle.
    pub fn black_pieces(self, pieces: &[Piece]) -> Self {
        (self.only_if_custom())
            .with(|setup| setup.men.extend(pieces.iter().map(|piece| piece.black())))
    }

    /// Adds the most, the fewest or any number of a man. A puzzle may have one such term.
    pub fn open(self, quantity: Quantity, piece: Piece) -> Self {
        self.open_term(quantity, piece, Colours::Only(Colour::White))
    }

    /// As [`open`](Self::open), for a black man of a custom puzzle.
    pub fn open_black(self, quantity: Quantity, piece: Piece) -> Self {
        (self.only_if_custom()).open_term(quantity, piece, Colours::Only(Colour::Black))
    }

    /// As [`open`](Self::open), for equal numbers of white and black in a custom puzzle.
    pub fn open_of_each_colour(self, quantity: Quantity, piece: Piece) -> Self {
        self.open_term(quantity, piece, Colours::Each)
    }

    /// Adds a sentence that every solution must meet, as the `rule` key does.
    ///
    /// ```
    /// use chesspuz::{Kind, Options, Piece, Puzzle, Quantity};
    ///
    /// let armies = Puzzle::builder(Kind::Custom, (5, 5))
    ///     .open_of_each_colour(Quantity::Most, Piece::Queen)
    ///     .rule("no man attacks an enemy")
    ///     .build()?;
    /// assert_eq!(armies.placed(&Options::new())?, Some(4));
    /// # Ok::<(), chesspuz::Error>(())
    /// ```
    pub fn rule(self, sentence: &str) -> Self {
        Self(self.0.and_then(|mut setup| {
            let rule = parse_rule(&Source::of("<rule>", sentence), &setup);
            let in_words =
                |faults: Vec<_>| String::from_iter(faults.iter().map(Diagnostic::in_words));
            setup.rules.push(rule.map_err(in_words)?);
            Ok(setup)
        }))
    }

    /// Whether men stop the riders of a custom puzzle. They do unless told not to.
    pub fn blocking(self, blocking: bool) -> Self {
        let blocking = if blocking {
            Blocking::ByMen
        } else {
            Blocking::ByWallsOnly
        };
        self.with(|setup| setup.blocking = blocking)
    }

    /// Makes a square of a custom puzzle take no man, and be attacked by exactly so many, up to 9.
    pub fn number(self, square: Square, men: u8) -> Self {
        let why = format!("{men} is more than one digit: state it as a rule");
        self.require(|_| men <= 9, &why)
            .mark(square, Mark::Number(men))
    }

    /// Joins edges of the board.
    pub fn surface(self, surface: Surface) -> Self {
        self.with(|setup| setup.surface = surface)
    }

    /// Draws a white man, which stays where it is.
    pub fn white(self, piece: Piece, square: Square) -> Self {
        self.mark(square, Mark::Man(piece.white()))
    }

    /// Draws a black man, which stays where it is.
    pub fn black(self, piece: Piece, square: Square) -> Self {
        self.mark(square, Mark::Man(piece.black()))
    }

    /// Makes a square take no man, in any kind but Chess Light and regions.
    pub fn hole(self, square: Square) -> Self {
        self.mark(square, Mark::Hole)
    }

    /// Makes a square take no man and stop a rider. On a regions board it is in no region.
    pub fn wall(self, square: Square) -> Self {
        self.mark(square, Mark::Wall)
    }

    /// Makes a square of a Chess Light or dominating puzzle a target, or one that a rule speaks of. A
    /// dominating puzzle with none has every free square for one.
    pub fn target(self, square: Square) -> Self {
        self.mark(square, Mark::Target)
    }

    /// Puts a square of a regions puzzle in the region of that `number`. Every square needs one.
    pub fn region(self, square: Square, number: u16) -> Self {
        self.mark(square, Mark::Region(Region(number)))
    }

    /// Whether the black men of a Chess Light puzzle give light. They do unless told not to.
    pub fn black_lights(self, lights: bool) -> Self {
        let black_men = if lights {
            BlackMen::Light
        } else {
            BlackMen::OnlyBlockAndAttack
        };
        self.with(|setup| setup.black_men = black_men)
    }

    /// Whether no man of a dominating puzzle may attack another. They may unless told not to.
    pub fn independent(self, independent: bool) -> Self {
        let independence = if independent {
            Independence::Required
        } else {
            Independence::NotRequired
        };
        self.with(|setup| setup.independence = independence)
    }

    /// The number of men in each rank, file and region of a regions puzzle. It starts at 1.
    pub fn stars(self, stars: u8) -> Self {
        match NonZeroU8::new(stars) {
            Some(stars) => self.with(|setup| setup.stars = stars),
            None => Self(Err("`stars` must be at least 1".into())),
        }
    }

    /// Validates the puzzle.
    pub fn build(self) -> Result<Puzzle, Error> {
        let entry = self.0.and_then(|setup| {
            Entry::from_setup(&format!("{} {}", setup.marks.size(), setup.kind), setup)
        });
        Ok(Puzzle(Arc::new(entry.map_err(Error::bad_setup)?)))
    }

    fn open_term(self, quantity: Quantity, piece: Piece, colours: Colours) -> Self {
        let open = Open {
            quantity,
            piece,
            colours,
        };
        let why = "only one man can be `most`, `fewest` or `any`";
        (self.require(|setup| setup.open.is_none(), why)).with(|setup| setup.open = Some(open))
    }

    fn only_if_custom(self) -> Self {
        let why = "only a custom puzzle can place black men";
        self.require(|setup| setup.kind.is_free_form(), why)
    }

    fn mark(self, square: Square, mark: Mark) -> Self {
        match self.0.as_ref().map(|setup| setup.marks.size()) {
            Ok(size) if !size.contains(square) => {
                Self(Err(format!("{square} is off the {size} board")))
            }
            _ => self.with(|setup| setup.marks[square] = mark),
        }
    }

    fn require(self, holds: impl FnOnce(&Setup) -> bool, why: &str) -> Self {
        Self((self.0).and_then(|setup| holds(&setup).then_some(setup).ok_or_else(|| why.into())))
    }

    fn with(mut self, change: impl FnOnce(&mut Setup)) -> Self {
        _ = self.0.as_mut().map(change);
        self
    }
}

pub(super) fn checked_size((width, height): (usize, usize)) -> Result<Size, String> {
    let message = || format!("{width}x{height} is past the limit of {MAX_SIDE} squares a side");
    let size = Size::new(width, height).ok_or_else(message)?;
    if size.area() == 0 && !size.is_square() {
        return Err(format!("a {size} board has no squares"));
    }
    Ok(size)
}
