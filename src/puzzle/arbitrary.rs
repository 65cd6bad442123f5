//! Small random puzzles for property tests: any man, wall and surface. Failures shrink.

use std::cell::Cell;
use std::num::NonZeroU8;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::rules::*;
use super::{
    BlackMen, Blocking, Colours, Independence, Kind, Mark, Puzzle, Quantity, Region, Setup,
};
use crate::chess::{Colour, Grid, Movement, Piece, Range, Roster, Size, Square, Surface};

/// The textbook methods try every number of an open man on every square, which is 2^12 placements here.
const OPEN_AREA: usize = 12;

/// Runs `test` on so many values, the same on every run. `CHESSPUZ_SEEDS=20` runs twenty times as many.
#[track_caller]
pub(crate) fn for_all<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let times = std::env::var("CHESSPUZ_SEEDS").map_or(1, |times| times.parse().unwrap());
    let mut runner = TestRunner::new(Config {
        cases: cases * times,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    });
    let outcome = runner.run(&strategy, |value| {
        test(value);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

/// As [`for_all`], for a `test` that says whether its value was a telling one. More than so `many` must be.
#[track_caller]
pub(crate) fn for_many<S: Strategy>(
    many: u32,
    cases: u32,
    strategy: S,
    test: impl Fn(S::Value) -> bool,
) {
    let telling = Cell::new(0);
    for_all(cases, strategy, |value| {
        telling.set(telling.get() + u32::from(test(value)))
    });
    assert!(telling.get() > many, "only {telling:?} values were telling");
}

/// A puzzle of up to `side` squares each way, with up to `men` men to place.
pub(crate) fn fixed(kind: Kind, side: usize, men: usize) -> BoxedStrategy<Puzzle> {
    let sizes = (1..=side, 1..=side).prop_map(|(width, height)| Size::new(width, height).unwrap());
    setups(kind, sizes, men).prop_map(Setup::valid).boxed()
}

/// A puzzle with `most`, `fewest` or `any` of one man, and perhaps one other man.
pub(crate) fn open(kind: Kind) -> BoxedStrategy<Puzzle> {
    let sizes = (1..=6usize, 1..=6usize)
        .prop_map(|(width, height)| Size::new(width, height.min(OPEN_AREA / width)).unwrap());
    let opened = |(mut setup, quantity, piece): (Setup, _, _)| {
        setup.men.retain(|other| other.piece != piece);
        setup.opened(quantity, piece)
    };
    let parts = (setups(kind, sizes, 1), select(&Quantity::ALL), piece(kind));
    parts.prop_map(opened).boxed()
}

/// A puzzle of any kind with up to two random rules. A custom one has colours, and now and then an open man.
pub(crate) fn ruled(side: usize, men: usize) -> BoxedStrategy<Puzzle> {
    let vary = |(puzzle, colours, blocking): (Puzzle, u8, Blocking)| {
        let mut setup = Setup {
            blocking,
            ..puzzle.setup()
        };
        let black = (0..)
            .zip(&mut setup.men)
            .filter(|(index, _)| colours >> (index % 8) & 1 == 1);
        black.for_each(|(_, man)| man.colour = Colour::Black);
        if let Some(open) = setup
            .open
            .as_mut()
            .filter(|_| setup.men.is_empty() && puzzle.size().area() < 10)
        {
            open.colours = Colours::Each;
        }
        setup.valid()
    };
    let blocking = select(&[Blocking::ByMen, Blocking::ByMen, Blocking::ByWallsOnly]);
    let custom = prop_oneof![4 => fixed(Kind::Custom, side, men), 1 => open(Kind::Custom)];
    let others = select(&[Kind::NonAttacking, Kind::Light, Kind::Dominating]);
    let boards = prop_oneof![
        16 => (custom, any::<u8>(), blocking).prop_map(vary),
        4 => others.prop_flat_map(move |kind| fixed(kind, side, men)),
        1 => regions(5, 1),
    ];
    let with_rules = |puzzle: Puzzle| {
        let rules = prop::collection::vec(rule(&puzzle), 1..=2);
        rules.prop_map(move |rules| puzzle.clone().under(&[puzzle.rules(), &rules].concat()))
    };
    boards.prop_flat_map(with_rules).boxed()
}

fn rule(puzzle: &Puzzle) -> BoxedStrategy<Rule> {
    let amount = || {
        let any = (
            select(&[Amount::Exactly, Amount::AtLeast, Amount::AtMost][..]),
            0..4u32,
        );
        prop_oneof![
            Just(Amount::NONE),
            Just(Amount::SOME),
            any.prop_map(|(of, number)| of(number))
        ]
    };
    let pieces: Vec<_> = puzzle
        .army()
        .in_use()
        .iter()
        .copied()
        .map(Some)
        .chain([None; 2])
        .collect();
    let colours = [Colour::White, Colour::Black].map(|colour| Some(Side::Of(colour)));
    let men = |relative: &[Option<Side>]| {
        let sides = select([&[None; 4], &colours[..], relative].concat());
        (sides, select(pieces.clone())).prop_map(|(side, piece)| Things::Men(Men { side, piece }))
    };
    let (men, others) = (men(&[]), men(&[Some(Side::Enemy), Some(Side::Friend)]));
    let among = select(vec![
        Among::All,
        Among::All,
        Among::Targets,
        Among::Only(Square::new(0, 0)),
    ]);
    let zone = proptest::option::weighted(0.3, select(&[Zone::Dark, Zone::Light, Zone::Edge]));
    let squares = (among, zone, any::<bool>())
        .prop_map(|(among, zone, empty)| Things::Squares(Squares { among, zone, empty }));
    let lines = select(&[
        Lines::Ranks,
        Lines::Files,
        Lines::Diagonals,
        Lines::Straight,
    ]);
    let [of_men, of_squares] =
        [men.clone().boxed(), squares.clone().boxed()].map(|it| it.prop_map(Subject::Things));
    let on_men = select(&[Relation::Attacks, Relation::AttackedBy, Relation::Touches]);
    let on_squares = select(&[Relation::AttackedBy, Relation::Holds, Relation::LitBy]);
    let clause = prop_oneof![
        3 => (of_men.clone(), on_men, others),
        1 => (of_men, Just(Relation::Attacks), squares),
        3 => (of_squares, on_squares, men.clone()),
        1 => (lines.prop_map(Subject::Lines), Just(Relation::Holds), men),
    ];
    let quantifier = prop_oneof![
        Just(Quantifier::Each),
        amount().prop_map(Quantifier::Number)
    ];
    let rule = |(quantifier, (subject, relation, object), amount)| Rule {
        quantifier,
        subject,
        relation,
        amount,
        object,
    };
    (quantifier, clause, amount()).prop_map(rule).boxed()
}

/// A board of scattered regions, each of which starts as one rank.
pub(crate) fn regions(side: usize, stars: u8) -> BoxedStrategy<Puzzle> {
    let size = Size::new(side, side).unwrap();
    let strays = proptest::option::weighted(0.3, 0..side as u16);
    let board = move |strays: Vec<Option<u16>>| {
        let marks = Grid::from_fn(size, |square| {
            let stray = strays[size.index(square)].filter(|_| square.file > 0);
            Mark::Region(Region(stray.unwrap_or(square.rank.into())))
        });
        let setup = Setup {
            stars: NonZeroU8::new(stars).unwrap(),
            ..Setup::new(Kind::Regions, marks, Vec::new())
        };
        setup.valid()
    };
    (prop::collection::vec(strays, size.area()).prop_map(board)).boxed()
}

fn piece(kind: Kind) -> BoxedStrategy<Piece> {
    let allowed = |pieces: &[Piece]| {
        let fits = |piece: &Piece| *piece != Piece::Pawn || kind.has_colours();
        select(pieces.iter().copied().filter(fits).collect::<Vec<_>>())
    };
    let custom = allowed(&Piece::CUSTOM[..2]);
    prop_oneof![
        allowed(&Piece::ORTHODOX),
        allowed(&Piece::ORTHODOX),
        allowed(&Piece::NAMED),
        custom
    ]
    .boxed()
}

/// Defines the first two of [`Piece::CUSTOM`].
fn roster() -> impl Strategy<Value = Roster> {
    let range = select(&[Range::LEAP, Range::Unlimited, Range::UpTo(2)]);
    let atom =
        (0..=2i8, 1..=3i8, range).prop_map(|(a, b, range)| Movement::all_round((a, b), range));
    let sum = |atoms: Vec<Movement>| atoms.into_iter().fold(Movement::default(), |a, b| a + b);
    let movement = prop::collection::vec(atom, 1..=2).prop_map(sum);
    prop::collection::vec(movement, 2).prop_map(|movements| {
        let mut roster = Roster::default();
        for movement in movements {
            roster.define("random".to_owned(), movement).unwrap();
        }
        roster
    })
}

fn setups(
    kind: Kind,
    sizes: impl Strategy<Value = Size>,
    men: usize,
) -> impl Strategy<Value = Setup> {
    let board = sizes.prop_flat_map(move |size| {
        let plain = Setup::plain(kind, size, Vec::new()).marks;
        let usual = plain.values()[0];
        let drawn = (piece(kind), any::<bool>()).prop_map(|(piece, is_black)| {
            Mark::Man(if is_black {
                piece.black()
            } else {
                piece.white()
            })
        });
        let others = [
            Mark::Wall,
            Mark::Hole,
            Mark::Target,
            Mark::Empty,
            Mark::Number(1),
        ]
        .into_iter();
        let others: Vec<_> = others.filter(|mark| mark.suits(kind)).collect();
        let mark = prop_oneof![12 => Just(usual), 4 => select(others), 1 => drawn];
        // Mirrored boards keep a symmetry, which tests `fundamental`.
        let marked = (prop::collection::vec(mark, size.area()), any::<bool>()).prop_map(
            move |(marks, is_mirrored)| {
                Grid::from_fn(size, |mut square| {
                    if is_mirrored {
                        square.file = square.file.min(size.width() as u8 - 1 - square.file);
                    }
                    marks[size.index(square)]
                })
            },
        );
        prop_oneof![1 => Just(plain), 3 => marked]
    });
    // Few kinds, so that like men are common.
    let army = prop::collection::vec(piece(kind), 1..=3)
        .prop_flat_map(move |kinds| prop::collection::vec(select(kinds), 0..=men));
    let parts = (
        board,
        army,
        roster(),
        select([[Surface::Plane; 3], Surface::ALL].concat()),
        any::<bool>(),
    );
    parts.prop_map(move |(marks, pieces, roster, surface, is_variant)| {
        let mut setup = Setup {
            roster,
            surface,
            ..Setup::new(kind, marks, pieces)
        };
        match kind {
            Kind::Light if is_variant => setup.black_men = BlackMen::OnlyBlockAndAttack,
            Kind::Dominating if is_variant => setup.independence = Independence::Required,
            _ => {}
        }
        setup
    })
}
