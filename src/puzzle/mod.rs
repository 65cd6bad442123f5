//! The typed form of a puzzle: a board, an army and rules.

#[cfg(test)]
pub(crate) mod arbitrary;
mod army;
mod board;
mod fault;
mod kinds;
#[cfg(test)]
pub(crate) mod picture;
mod proofs;
pub(crate) mod rules;
mod setup;
mod solution;
mod symmetry;
#[cfg(test)]
mod tests;

use std::num::NonZeroU8;
use std::sync::Arc;

pub use army::Quantity;
pub(crate) use army::{Army, Colours, Open, tally};
pub(crate) use board::{Board, Boards, Mark, Region};
pub(crate) use fault::Fault;
pub use kinds::Kind;
pub(crate) use kinds::{Ground, Primer};
pub(crate) use proofs::{Cover, Light, NQueens, NonAttacking, Regions};
use rules::{Men, Relation, Things};
pub(crate) use rules::{Position, Rule};
pub(crate) use setup::{BlackMen, Blocking, Flaw, Independence, MAX_MEN, MAX_RULES, Setup};
pub(crate) use solution::Arranger;
pub use solution::{Placed, Solution};
pub(crate) use symmetry::Shape;

use crate::chess::{Colour, Man, Piece, Ride, Roster, Square};

/// A valid puzzle, which derefs to its board. Only [`Setup::validate`] makes one.
#[derive(Clone, Debug, PartialEq, Eq, Hash, derive_more::Deref, fieldwork::Fieldwork)]
#[fieldwork(get, vis = "pub(crate)")]
pub(crate) struct Puzzle {
    #[field(copy)]
    kind: Kind,
    #[deref(forward)]
    #[field(skip)]
    board: Arc<Board>,
    /// That of a regions puzzle is its queens.
    army: Army,
    /// Those of the kind, those of the numbered squares, and then so many that are `stated`.
    rules: Vec<Rule>,
    #[field(skip)]
    stated: usize,
    /// Its rules in [normal form](Rule::normal), sorted, for the engines.
    essence: Vec<Rule>,
    #[field(copy)]
    blocking: Blocking,
    #[field(copy)]
    black_men: BlackMen,
    #[field(copy)]
    independence: Independence,
    #[field(skip)]
    stars: NonZeroU8,
}

impl Puzzle {
    /// Those that its author wrote.
    pub(crate) fn stated_rules(&self) -> &[Rule] {
        &self.rules[self.rules.len() - self.stated..]
    }

    fn set_rules(&mut self, rules: Vec<Rule>) {
        self.essence = Rule::essence(&rules, self.army.men_in_use());
        self.rules = rules;
    }

    /// The number of men in each rank, file and region. Without regions it is 1.
    pub(crate) fn stars(&self) -> usize {
        self.stars.get().into()
    }

    pub(crate) fn roster(&self) -> &Roster {
        self.army.roster()
    }

    /// The men whose number is given, in the order given.
    pub(crate) fn pieces(&self) -> &[Piece] {
        self.army.pieces()
    }

    pub(crate) fn open(&self) -> Option<Open> {
        self.army.open()
    }

    pub(crate) fn places_black_men(&self) -> bool {
        let open = self.open().into_iter().flat_map(Open::men);
        let mut men = self.army.men().iter().copied().chain(open);
        self.kind.is_free_form() && men.any(|man| man.colour == Colour::Black)
    }

    /// What someone means by placing `man`: in most kinds a small letter is a white man too.
    pub(crate) fn as_placed(&self, man: Man) -> Man {
        match self.kind.is_free_form() {
            true => man,
            false => man.piece.white(),
        }
    }

    /// Whether a list of squares in the order of a solution would not say which man is on each.
    pub(crate) fn needs_men_named(&self) -> bool {
        // Past file `z`, `bc4` is both a square and a black bishop.
        (self.open().is_some() && self.army.squads().len() > 1)
            || (self.size().width() > 26 && self.places_black_men())
    }

    /// The open term, if it asks for the most or the fewest.
    pub(crate) fn extreme(&self) -> Option<Open> {
        self.open().filter(|open| open.quantity.is_extreme())
    }

    /// The same puzzle, and the same symmetries, with `placed` of the open man and no open term.
    pub(crate) fn with_placed(&self, placed: usize) -> Self {
        let mut fixed = self.clone();
        fixed.army.fix(placed);
        fixed
    }

    /// The same board under other rules, with other white men of the kinds in use.
    pub(crate) fn varied(&self, rules: &[Rule], pieces: &[Piece], open: Option<Open>) -> Self {
        let men = pieces.iter().map(|piece| piece.white()).collect();
        let mut varied = self.clone();
        varied.army = Army::new(men, open, self.roster().clone(), self.drawn());
        varied.under(rules)
    }

    /// The same board and men under other rules, of which none counts as stated.
    pub(crate) fn under(mut self, rules: &[Rule]) -> Self {
        self.stated = 0;
        self.set_rules(rules.to_vec());
        self
    }

    /// The squares that may take a man, sorted.
    pub(crate) fn free_squares(&self) -> Vec<Square> {
        let marks = self.marks().iter();
        let free = marks.filter(|(_, mark)| mark.takes_a_man(self.kind));
        free.map(|(square, _)| square).collect()
    }

    /// Whether a man may stand on every square, and no square is unlike another.
    pub(crate) fn is_plain(&self) -> bool {
        let is_free = |mark: Mark| mark.takes_a_man(self.kind);
        self.size().area() == 0 || self.uniform_mark().is_some_and(is_free)
    }

    /// Whether `man` attacks `square` when no other man is in the way.
    pub(crate) fn reaches(&self, man: Placed, square: Square) -> bool {
        let rides = self.army.movement(man.man()).rides();
        self.geometry().reaches(rides, man.square, square)
    }

    /// How many of the drawn men and the listed ones have `ride`.
    pub(crate) fn men_who_ride(&self, ride: Ride) -> usize {
        let drawn = self.drawn().iter().map(|&(_, man)| man);
        let men = drawn.chain(self.pieces().iter().map(|piece| piece.white()));
        (men.filter(|&man| self.army.movement(man).has_ride(ride))).count()
    }

    /// Whether no man may attack another.
    pub(crate) fn forbids_attacks(&self) -> bool {
        self.essence.contains(&Rule::PEACE)
    }

    /// Whether any rule asks who attacks what.
    pub(crate) fn speaks_of_attacks(&self) -> bool {
        let mut relations = self.rules.iter().map(|rule| rule.relation);
        relations.any(|relation| matches!(relation, Relation::Attacks | Relation::AttackedBy))
    }

    /// The men whose light counts, if a rule asks for light.
    pub(crate) fn light_givers(&self) -> Option<Men> {
        self.rules.iter().find_map(|rule| match rule.object {
            Things::Men(men) if rule.relation == Relation::LitBy => Some(men),
            _ => None,
        })
    }

    /// Whether this is a Chess Light position with no targets, which is drawn with stars.
    pub(crate) fn is_lighting_diagram(&self) -> bool {
        self.light_givers().is_some() && self.targets().is_empty()
    }

    /// Whether every solution has one queen on each file, drawn ones included.
    pub(crate) fn has_a_queen_on_each_file(&self) -> bool {
        if self.has_regions() {
            return self.stars() == 1;
        }
        self.forbids_attacks()
            && self.size().is_square()
            && !self.geometry().has_walls()
            && self.open().is_none()
            && self.drawn().len() + self.pieces().len() == self.size().width()
            && (self.army.men_in_use().iter()).all(|&man| man == Piece::Queen.white())
    }

    /// The description that validates to this puzzle, to be changed into another.
    pub(crate) fn setup(&self) -> Setup {
        let listed = self.army.men().iter().filter(|_| self.kind.takes_pieces());
        Setup {
            kind: self.kind,
            marks: self.marks().clone(),
            men: listed.copied().collect(),
            open: self.open(),
            roster: self.roster().clone(),
            surface: self.geometry().surface(),
            black_men: self.black_men,
            independence: self.independence,
            stars: self.stars,
            blocking: self.blocking,
            rules: self.stated_rules().to_vec(),
            region_names: self.region_names().to_vec(),
        }
    }

    /// Why `men` are no solution: nothing if they are one.
    ///
    /// Men that cannot stand where they are put hide any other fault. The open man may come in any
    /// number here: only a search can tell whether it is the most or the fewest.
    pub(crate) fn faults(&self, men: &[Placed]) -> Vec<Fault> {
        let misplaced = fault::misplacements(self, men);
        if !misplaced.is_empty() {
            return misplaced;
        }
        let breaches = Position::new(self, men).breaches();
        breaches.into_iter().map(Fault::Broken).collect()
    }

    /// Whether `men` have no [fault](Self::faults), which is quicker to tell than which they have.
    pub(crate) fn is_solved_by(&self, men: &[Placed]) -> bool {
        fault::misplacements(self, men).is_empty() && Position::new(self, men).is_lawful()
    }
}
