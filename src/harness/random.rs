//! Small seeded puzzles that reach the corners of the rules.

use std::num::NonZeroU8;

use clap::ValueEnum;
use fastrand::Rng;

use crate::chess::{Grid, Movement, Piece, Range, Roster, Size, Square, Surface};
use crate::diagnostic::Source;
use crate::puzzle::{Blocking, Ground, Independence, Kind, Mark, Open, Quantity, Region, Setup};
use crate::solve::{Part, Resources, Solver};
use crate::syntax::{Entry, Item, parse_rule};

/// With at most so many men, a solver that tries every placement still ends at once.
const LONGEST_SIDE: usize = 5;
const MOST_MEN: usize = 4;
/// An open army may fill the board, so it has a smaller one.
const LONGEST_OPEN_SIDE: usize = 4;
const LONGEST_REGIONS_SIDE: usize = 7;
/// A solver that tries every permutation still ends within a second.
const MOST_QUEENS: usize = 8;
/// Two stars need a side of 8, and there seldom fit.
const TWO_STARS_SIDE: usize = 9;
/// Most random boards of some kinds have no solution, and so test little. So many are tried for one.
const TRIES: usize = 60;
/// A slow solver lists so many well within its time.
const MOST_SOLUTIONS: u32 = 2000;
/// Ticks to count them: ample for these sizes, and the same on every machine.
const ALLOWANCE: u64 = 1_000_000;

/// In each round of so many puzzles, every other one has a pair of men, and these are the corners of the rules.
const ROUND: usize = 16;
const ONE_RANK: usize = 2;
const NO_MEN: usize = 4;
const ONE_FILE: usize = 6;
const TOO_MANY_MEN: usize = 8;

/// Between them they have each verb, and each sort of quantifier and amount.
const SENTENCES: [&str; 8] = [
    "no man attacks an enemy",
    "each man attacks at most 1 man",
    "each man is attacked by a man",
    "exactly 1 man attacks at least 3 empty squares",
    "at least 2 empty squares are attacked by no man",
    "at most 1 dark square holds a man",
    "each diagonal holds at most 1 man",
    "no rank holds exactly 2 men",
];

/// Something that random puzzles have only when asked, since many solvers know nothing of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Feature {
    /// For `nonattacking`, `dominating` and `custom`
    Holes,
    /// Men drawn on the board; `light` has them anyway
    Drawn,
    /// For `dominating`; `light` has them anyway
    Targets,
    /// For all but `regions`
    Walls,
    /// The cylinder and the torus
    Surfaces,
    /// Fairy men, by name and from a legend
    Fairies,
    /// `most`, `fewest` and `any`
    Open,
    /// For `dominating`
    Independent,
    /// Two stars, for `regions`
    Stars,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Random puzzles")]
pub(crate) struct Random {
    /// Also test N small random puzzles; then no PATH is needed
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    random: Option<u32>,

    /// The same seed gives the same puzzles
    #[arg(long, value_name = "S", default_value_t = 1, requires = "random")]
    seed: u64,

    /// Their rules
    #[arg(long, value_enum, default_value = "nonattacking", requires = "random")]
    kind: Kind,

    /// Make them n queens, from 1 to 8
    #[arg(long = "queens", requires = "random", conflicts_with = "kind")]
    are_queens: bool,

    /// What some of them have besides
    #[arg(
        long = "with",
        value_name = "LIST",
        value_delimiter = ',',
        requires = "random"
    )]
    features: Vec<Feature>,
}

impl Random {
    pub(crate) fn items(&self) -> Result<Vec<Item>, String> {
        let suits = |feature: &Feature| match feature {
            Feature::Holes => Mark::Hole.suits(self.kind),
            Feature::Targets => Mark::Target.suits(self.kind),
            Feature::Drawn | Feature::Walls | Feature::Surfaces => self.kind.takes_pieces(),
            Feature::Fairies | Feature::Open => self.kind.takes_pieces() && !self.are_queens,
            Feature::Independent => self.kind.may_be_independent(),
            Feature::Stars => !self.kind.takes_pieces(),
        };
        let unsuited = self.features.iter().find(|feature| !suits(feature));
        if let Some(feature) = unsuited.and_then(ValueEnum::to_possible_value) {
            let flag = match self.are_queens {
                true => "--queens",
                false => &format!("--kind {}", self.kind),
            };
            return Err(format!(
                "`--with {}` does not go with `{flag}`",
                feature.get_name()
            ));
        }
        let entries = self.entries(self.random.unwrap_or(0) as usize);
        Ok(entries.map(Item::from).collect())
    }

    /// The first `number` puzzles of the seed. A larger number only adds to them.
    fn entries(&self, number: usize) -> impl Iterator<Item = Entry> {
        let place = Source::of("<random>", "").whole();
        let (resources, mut rng) = (Resources::new(None), Rng::with_seed(self.seed));
        let is_bare = self.are_queens && self.features.is_empty();
        (0..number.min(if is_bare { MOST_QUEENS } else { usize::MAX })).filter_map(move |index| {
            // One in four need not have a solution.
            let fewest = u32::from(rng.usize(..4) > 0 && index % ROUND != TOO_MANY_MEN);
            let mut puzzle = None;
            for _ in 0..TRIES {
                let Ok(tried) = self.setup(index, &mut rng).validate() else {
                    continue;
                };
                let budget = resources.budget(None).with_allowance(ALLOWANCE);
                let count = Solver::auto(&tried).count(Part::WHOLE, &budget);
                if let Some(count) = count.ok().filter(|count| *count <= MOST_SOLUTIONS.into()) {
                    puzzle = Some(tried);
                    if count >= fewest.into() {
                        break;
                    }
                }
            }
            let name = format!("no. {} of seed {}", index + 1, self.seed);
            Some(Entry {
                place: place.clone(),
                ..Entry::bare(&name, puzzle?)
            })
        })
    }

    /// A feature that was asked for is in half of the puzzles.
    fn has(&self, feature: Feature, rng: &mut Rng) -> bool {
        self.features.contains(&feature) && rng.bool()
    }

    fn setup(&self, index: usize, rng: &mut Rng) -> Setup {
        if !self.kind.takes_pieces() {
            return self.regions(rng);
        } else if self.are_queens {
            return self.queens(index % MOST_QUEENS + 1, rng);
        }
        let mut roster = Roster::default();
        let kinds = self.kinds(&mut roster, rng);
        let mut sides =
            [(); 2].map(|()| rng.usize(1..=LONGEST_SIDE).max(rng.usize(1..=LONGEST_SIDE)));
        let (number, mut open) = (rng.usize(1..=MOST_MEN), None);
        let mut pieces = Vec::from_iter((0..number).flat_map(|_| rng.choice(&kinds).copied()));
        match index % ROUND {
            ONE_RANK => sides[1] = 1,
            ONE_FILE => sides[0] = 1,
            NO_MEN => pieces.clear(),
            TOO_MANY_MEN => (sides, pieces) = ([2, 1], pieces.repeat(3)[..3].into()),
            // So the first 30 have all 15 pairs of the kata's men.
            odd if odd % 2 == 1 => {
                let pairs_with = |one: usize| (0..=one).map(move |other| [other, one]);
                let pairs = Vec::from_iter((0..kinds.len()).flat_map(pairs_with));
                pieces = pairs[index / 2 % pairs.len()].map(|at| kinds[at]).into();
                // Only on such a board can each kind attack each other, and also be at peace with it.
                sides = sides.map(|side| side.max(3));
            }
            _ if self.has(Feature::Open, rng) => {
                let term = rng.choice(Quantity::ALL).zip(pieces.pop());
                open = term.map(|(quantity, piece)| Open::white(quantity, piece));
                pieces.truncate(1);
                sides = sides.map(|side| side.min(LONGEST_OPEN_SIDE));
            }
            _ => {}
        }
        let mut setup = self.board(sides, pieces);
        (setup.roster, setup.open) = (roster, open);
        self.draw(&mut setup, &kinds, rng);
        if self.kind.is_free_form() {
            free_form(&mut setup, rng);
        }
        setup
    }

    fn board(&self, [width, height]: [usize; 2], pieces: Vec<Piece>) -> Setup {
        let size = Size::new(width, height).unwrap_or_else(|| unreachable!("the sides are short"));
        Setup::plain(self.kind, size, pieces)
    }

    /// So many, drawn ones included, on a square board of that side.
    fn queens(&self, side: usize, rng: &mut Rng) -> Setup {
        let mut setup = self.board([side; 2], vec![Piece::Queen; side]);
        self.draw(&mut setup, &[Piece::Queen], rng);
        let drawn = setup.marks.find_all(|mark| matches!(mark, Mark::Man(_)));
        setup.men.truncate(side.saturating_sub(drawn.count()));
        setup
    }

    /// The kinds of men to choose from.
    fn kinds(&self, roster: &mut Roster, rng: &mut Rng) -> Vec<Piece> {
        let mut kinds = Piece::ORTHODOX.to_vec();
        if self.has(Feature::Fairies, rng) {
            let short_rook = Movement::all_round((0, 1), Range::UpTo(2));
            let defined = roster.define("R2".to_owned(), short_rook);
            kinds = Piece::NAMED.into_iter().chain(defined).collect();
            rng.shuffle(&mut kinds);
        }
        kinds.retain(|&piece| piece != Piece::Pawn || self.kind.has_colours());
        kinds
    }

    fn draw(&self, setup: &mut Setup, kinds: &[Piece], rng: &mut Rng) {
        let size = setup.marks.size();
        let is_light = self.kind.ground() == Ground::Targets;
        if is_light || self.has(Feature::Targets, rng) {
            let share = rng.usize(1..=4);
            setup.marks = Grid::from_fn(size, |_| match rng.usize(..4) < share {
                true => Mark::Target,
                false => Mark::Empty,
            });
        }
        let piece = kinds[rng.usize(..kinds.len())];
        let man = match self.kind.has_colours() && rng.bool() {
            true => piece.black(),
            false => piece.white(),
        };
        let has_holes = self.has(Feature::Holes, rng);
        let has_walls = self.has(Feature::Walls, rng);
        let has_men = (is_light && rng.bool()) || self.has(Feature::Drawn, rng);
        for (mark, is_wanted, most) in [
            (Mark::Hole, has_holes, 3),
            (Mark::Wall, has_walls, 3),
            (Mark::Man(man), has_men, 2),
        ] {
            for _ in (0..rng.usize(1..=most)).filter(|_| is_wanted) {
                setup.marks[size.square(rng.usize(..size.area()))] = mark;
            }
        }
        if self.has(Feature::Surfaces, rng) {
            setup.surface = match rng.bool() {
                true => Surface::Cylinder,
                false => Surface::Torus,
            };
        }
        if self.has(Feature::Independent, rng) {
            setup.independence = Independence::Required;
        }
    }

    /// Each region has the squares that are nearest to a random one.
    fn regions(&self, rng: &mut Rng) -> Setup {
        let (side, stars) = match self.has(Feature::Stars, rng) {
            true => (TWO_STARS_SIDE, NonZeroU8::MIN.saturating_add(1)),
            false => (rng.usize(1..=LONGEST_REGIONS_SIDE), NonZeroU8::MIN),
        };
        let mut setup = self.board([side; 2], Vec::new());
        let size = setup.marks.size();
        let seeds = rng.choose_multiple(size.squares(), side);
        setup.marks = Grid::from_fn(size, |at| {
            let steps = |seed: Square| seed.file.abs_diff(at.file) + seed.rank.abs_diff(at.rank);
            let nearest = (0..side).min_by_key(|&region| steps(seeds[region]));
            Mark::Region(Region(nearest.unwrap_or(0) as u16))
        });
        setup.region_names = ('A'..='Z').take(side).map(String::from).collect();
        Setup { stars, ..setup }
    }
}

/// Gives a custom puzzle colours, a rule or two, and now and then a numbered square or no blocking.
fn free_form(setup: &mut Setup, rng: &mut Rng) {
    let black = setup.men.iter_mut().filter(|_| rng.usize(..3) == 0);
    black.for_each(|man| *man = man.piece.black());
    let sentences = rng.choose_multiple(SENTENCES, 2);
    for &sentence in &sentences[rng.usize(..2)..] {
        let source = Source::of("<random>", sentence);
        setup.rules.extend(parse_rule(&source, setup));
    }
    let (size, number) = (setup.marks.size(), Mark::Number(rng.u8(..3)));
    match rng.usize(..4) {
        0 => setup.blocking = Blocking::ByWallsOnly,
        1 => setup.marks[size.square(rng.usize(..size.area()))] = number,
        _ => {}
    }
}
