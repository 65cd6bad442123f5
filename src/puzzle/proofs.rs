//! Proofs that a puzzle has just the rules that a fast engine, or a player's reasoning, knows.
//!
//! Each looks at the rules, and not at the name of the kind. Nothing else can make one, so a method that
//! takes one cannot be given a puzzle that it would get wrong.

use derive_more::Deref;
use ref_cast::{RefCastCustom, ref_cast_custom};

use super::rules::{Among, Men, Relation, Rule, Side, Subject, Things};
use super::{BlackMen, Blocking, Independence, Mark, Puzzle, Region, kinds};
use crate::chess::{Colour, Man, Piece, Square};

macro_rules! proof {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Debug, Deref, RefCastCustom)]
        #[repr(transparent)]
        pub(crate) struct $name(Puzzle);

        impl $name {
            #[ref_cast_custom]
            fn of(puzzle: &Puzzle) -> &Self;
        }
    };
}

proof! {
    /// The one rule is that no man attacks another, and none is black or a pawn.
    NonAttacking
}
proof! {
    /// N queens in all are at peace on a flat n x n board, and there is no other man.
    NQueens
}
proof! {
    /// The one rule is that every target is lit, and the men stand on targets.
    Light
}
proof! {
    /// Each rank, file and region holds so many men, and no two touch.
    Regions
}

/// How a covering puzzle reaches its targets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cover {
    Lit(BlackMen),
    Guarded(Independence),
}

impl Puzzle {
    pub(crate) fn as_non_attacking(&self) -> Option<&NonAttacking> {
        (self.essence() == [Rule::PEACE] && self.has_plain_men()).then(|| NonAttacking::of(self))
    }

    pub(crate) fn as_n_queens(&self) -> Option<&NQueens> {
        let is_flat = self.as_non_attacking()?.geometry().is_flat();
        (is_flat && self.has_a_queen_on_each_file()).then(|| NQueens::of(self))
    }

    pub(crate) fn as_light(&self) -> Option<&Light> {
        let rules = [Rule::lit_by(self.light_givers()?)];
        let is_plain = self.essence() == Rule::essence(&rules, self.army().men_in_use());
        (is_plain && !Mark::Empty.takes_a_man(self.kind())).then(|| Light::of(self))
    }

    pub(crate) fn as_regions(&self) -> Option<&Regions> {
        let is_plain =
            self.rules() == kinds::star_battle(self.stars()) && !self.geometry().has_walls();
        is_plain.then(|| Regions::of(self))
    }

    /// Whether none is black or a pawn.
    fn has_plain_men(&self) -> bool {
        let is_plain = |man: &Man| man.colour == Colour::White && man.piece != Piece::Pawn;
        self.army().men_in_use().iter().all(is_plain)
    }

    /// Whether a placement still obeys the rules when any placed man is taken away.
    pub(crate) fn survives_losing_a_man(&self) -> bool {
        let (army, geometry) = (self.army(), self.geometry());
        let movements = || army.men_in_use().iter().map(|&man| army.movement(man));
        let can_block = self.blocking() == Blocking::ByMen && !movements().all(|it| it.is_leaper());
        // Where all move alike, the man who is taken away attacked whatever he hid.
        let is_relayed = |rule: &Rule, men: Men| match men.side {
            _ if army.in_use().len() > 1 => false,
            None => {
                movements().all(|it| geometry.meets_each_square_once(it)) && men.piece.is_none()
            }
            Some(side) => {
                side == Side::Enemy && rule.forbids_pairs() && rule.subject == Rule::PEACE.subject
            }
        };
        self.essence()
            .iter()
            .all(|rule| match (rule.subject, rule.relation, rule.object) {
                _ if rule.amount_for_each().is_none_or(|each| each.least() > 0) => false,
                (Subject::Things(Things::Squares(squares)), ..) if squares.empty => false,
                (_, Relation::LitBy, _) | (.., Things::Squares(_)) => false,
                (_, Relation::Holds | Relation::Touches, _) => true,
                (.., Things::Men(men)) => {
                    !can_block || self.forbids_attacks() || is_relayed(rule, men)
                }
            })
    }

    /// If its rules only ask that some squares be reached: how, and those squares, sorted.
    pub(crate) fn as_covering(&self) -> Option<(Cover, Vec<Square>)> {
        if self.as_light().is_some() {
            let black_men = match self.light_givers()? {
                Men::ALL => BlackMen::Light,
                _ => BlackMen::OnlyBlockAndAttack,
            };
            return Some((Cover::Lit(black_men), self.targets().to_vec()));
        }
        let independence = match self.essence() {
            _ if !self.has_plain_men() || self.blocking() != Blocking::ByMen => return None,
            [_] => Independence::NotRequired,
            [_, Rule::PEACE] => Independence::Required,
            _ => return None,
        };
        Some((Cover::Guarded(independence), self.squares_to_guard()?))
    }

    /// The free squares that a rule wants occupied or attacked, sorted.
    pub(crate) fn squares_to_guard(&self) -> Option<Vec<Square>> {
        let guards = |among| self.essence().contains(&Rule::guarded(among));
        (guards(Among::All).then(|| self.free_squares()))
            .or_else(|| guards(Among::Targets).then(|| self.targets().to_vec()))
    }
}

impl Regions {
    pub(crate) fn side(&self) -> usize {
        self.size().width()
    }

    pub(crate) fn region(&self, square: Square) -> Region {
        self.region_of(square).unwrap_or(Region(0))
    }

    /// Whether men cannot stand on both squares.
    pub(crate) fn clash(&self, one: Square, other: Square) -> bool {
        let shares_a_line = one.rank == other.rank || one.file == other.file;
        let shares_a_unit = shares_a_line || self.region(one) == self.region(other);
        one.touches(other) || (self.stars() == 1 && shares_a_unit)
    }
}

#[cfg(test)]
impl Light {
    pub(crate) fn dark_targets(&self, men: &[super::Placed]) -> impl Iterator<Item = Square> {
        let breaches = super::Position::new(self, men).breaches().into_iter();
        breaches.filter_map(|breach| breach.unreached())
    }
}
