//! Each kind of puzzle: its board, its few rules, and how a book introduces it.
//!
//! Nothing else knows one kind from another. A new kind is a variant and its arms here.

use super::rules::{Among, Lines, Men, Rule};
use super::{BlackMen, Independence, Mark, Puzzle};

/// A family of puzzles, shown as the `kind` key spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum), value(rename_all = "lower"))]
pub enum Kind {
    /// No man may attack another.
    NonAttacking,
    /// Chess Light: every target must be lit.
    Light,
    /// One man, or a number of stars, in each rank, file and region, no two touching.
    Regions,
    /// Every target must be occupied or attacked.
    Dominating,
    /// No rule but those that the puzzle states.
    Custom,
}

/// Where the men stand, which also decides how the board is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ground {
    Anywhere,
    Targets,
    /// An n x n plane in n regions, which brings its own men.
    Regions,
}

/// A heading, and a paragraph that is the same for every puzzle that needs it.
pub(crate) type Primer = (&'static str, &'static str);

pub(super) fn star_battle(stars: usize) -> [Rule; 4] {
    let [ranks, files, regions] = [Lines::Ranks, Lines::Files, Lines::Regions]
        .map(|lines| Rule::holding(lines, stars as u32));
    [Rule::APART, ranks, files, regions]
}

impl Kind {
    pub(crate) const ALL: [Self; 5] = [
        Self::NonAttacking,
        Self::Light,
        Self::Regions,
        Self::Dominating,
        Self::Custom,
    ];

    /// That of a puzzle which gives no sign of another.
    pub(crate) const USUAL: Self = Self::NonAttacking;

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }

    pub(crate) const fn ground(self) -> Ground {
        match self {
            Self::NonAttacking | Self::Dominating | Self::Custom => Ground::Anywhere,
            Self::Light => Ground::Targets,
            Self::Regions => Ground::Regions,
        }
    }

    /// Whether its puzzles are made to be played.
    pub(crate) const fn expects_one_solution(self) -> bool {
        matches!(self, Self::Light | Self::Regions)
    }

    /// Whether a puzzle says which men it places.
    pub(crate) const fn takes_pieces(self) -> bool {
        !matches!(self.ground(), Ground::Regions)
    }

    /// Whether a man's colour matters. Only then can there be pawns.
    pub(crate) const fn has_colours(self) -> bool {
        matches!(self, Self::Light | Self::Custom)
    }

    pub(crate) const fn may_be_independent(self) -> bool {
        matches!(self, Self::Dominating)
    }

    /// Whether it may place black men, number squares, and let riders pass through men.
    pub(crate) const fn is_free_form(self) -> bool {
        matches!(self, Self::Custom)
    }

    /// What every square has where only a size is given.
    pub(crate) const fn blank(self) -> Mark {
        match self.ground() {
            Ground::Targets => Mark::Target,
            Ground::Anywhere | Ground::Regions => Mark::Empty,
        }
    }

    pub(crate) fn rules(self, puzzle: &Puzzle) -> Vec<Rule> {
        let guarded = Rule::guarded(match puzzle.targets() {
            [] => Among::All,
            _ => Among::Targets,
        });
        match (self, puzzle.black_men(), puzzle.independence()) {
            (Self::NonAttacking, ..) => vec![Rule::PEACE],
            (Self::Light, BlackMen::Light, _) => vec![Rule::lit_by(Men::ALL)],
            (Self::Light, BlackMen::OnlyBlockAndAttack, _) => vec![Rule::lit_by(Men::WHITE)],
            (Self::Regions, ..) => star_battle(puzzle.stars()).to_vec(),
            (Self::Dominating, _, Independence::Required) => vec![Rule::PEACE, guarded],
            (Self::Dominating, _, Independence::NotRequired) => vec![guarded],
            (Self::Custom, ..) => Vec::new(),
        }
    }
}

impl Mark {
    /// Whether a board of that `kind` may have it. A stated rule can allow targets too.
    pub(crate) fn suits(self, kind: Kind) -> bool {
        match self {
            Self::Region(_) => !kind.takes_pieces(),
            Self::Wall => true,
            Self::Number(_) => kind.is_free_form(),
            Self::Empty | Self::Man(_) => kind.takes_pieces(),
            Self::Hole => kind.ground() == Ground::Anywhere,
            Self::Target => matches!(kind, Kind::Light | Kind::Dominating),
            Self::Lit => kind == Kind::Light,
        }
    }

    /// Whether a man may be placed on a square that is drawn so.
    pub(crate) fn takes_a_man(self, kind: Kind) -> bool {
        match self {
            Self::Target | Self::Region(_) => true,
            Self::Empty => kind.ground() == Ground::Anywhere,
            Self::Lit | Self::Hole | Self::Wall | Self::Number(_) | Self::Man(_) => false,
        }
    }
}

impl Puzzle {
    pub(crate) fn primer(&self) -> Primer {
        match self.kind() {
            Kind::NonAttacking => (
                "Peaceful placement",
                "Place all the pieces so that no man attacks another, whatever its colour. Men on the board \
                 stay where they are, and must be at peace too.",
            ),
            Kind::Light => (
                "Chess Light",
                "Place all the white pieces on the outlined targets so that every target is lit. A man lights \
                 the squares that it attacks, up to and including the first man on each line, but never its \
                 own square. A man attacked by one of the other colour lights nothing, though it still blocks \
                 and attacks. Men on the board stay where they are, and give light too. White pawns attack up \
                 the board and black pawns down.",
            ),
            Kind::Regions if self.stars() == 1 => (
                "Regions",
                "Place one queen in each rank, each file and each outlined region. No two queens may touch, \
                 even at a corner. Long diagonals do not matter. Patches that bear the same name are one region.",
            ),
            Kind::Regions => (
                "Star Battle",
                "Place the given number of stars in each rank, each file and each outlined region. No two \
                 stars may touch, even at a corner. Patches that bear the same name are one region.",
            ),
            Kind::Dominating => (
                "Domination",
                "Place all the pieces, on any free squares, so that every outlined target is occupied or \
                 attacked. Where none is outlined, every free square is a target. A line ends at the first \
                 man. Men on the board stay where they are, and help.",
            ),
            Kind::Custom => (
                "Puzzles with their own rules",
                "Place all the pieces, on any free squares, so that each stated rule holds. Men on the board \
                 stay where they are, and count too. Unless the puzzle says otherwise, a line of attack ends \
                 at the first man. White pawns attack up the board and black pawns down.",
            ),
        }
    }
}
