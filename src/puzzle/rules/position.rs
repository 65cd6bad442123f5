//! The plain checker: what the men of one position do, and which rules they break.
//!
//! It is written for reading, not for speed. Every engine is tested against it.

use std::cell::OnceCell;

use itertools::{Either, iproduct};
use rustc_hash::FxHashSet;
use smallvec::smallvec;

use super::{Breach, Group, Men, Relation, Rule, Subject, Things};
use crate::chess::{Grid, Man, Square};
use crate::puzzle::{Blocking, Placed, Puzzle};

/// The drawn men of a puzzle, and some placed ones.
pub(crate) struct Position<'a> {
    puzzle: &'a Puzzle,
    placed: &'a [Placed],
    men: Grid<Option<Man>>,
    attackers: OnceCell<Grid<Group>>,
}

impl<'a> Position<'a> {
    /// Each of `placed` has a square of the board to himself. They need not be the whole army.
    pub(crate) fn new(puzzle: &'a Puzzle, placed: &'a [Placed]) -> Self {
        let mut position = Self {
            puzzle,
            placed,
            men: Grid::filled(puzzle.size(), None),
            attackers: OnceCell::new(),
        };
        for (square, man) in position.men() {
            position.men[square] = Some(man);
        }
        position
    }

    /// The drawn men, and then the placed ones.
    pub(crate) fn men(&self) -> impl Iterator<Item = (Square, Man)> + use<'a> {
        let placed = self.placed.iter().map(|man| (man.square, man.man()));
        self.puzzle.drawn().iter().copied().chain(placed)
    }

    pub(crate) fn man_on(&self, square: Square) -> Option<Man> {
        self.men[square]
    }

    /// A square comes once for each ride that reaches it.
    pub(crate) fn attacks(&self, from: Square, man: Man) -> impl Iterator<Item = Square> {
        let movement = self.puzzle.army().movement(man);
        let can_block = self.puzzle.blocking() == Blocking::ByMen;
        (self.puzzle.geometry()).attacks(movement, from, move |square| {
            can_block && self.men[square].is_some()
        })
    }

    /// The squares of the men who attack `square`.
    pub(crate) fn attackers(&self, square: Square) -> &[Square] {
        let attackers = self.attackers.get_or_init(|| {
            let mut attackers = Grid::from_fn(self.men.size(), |_| Group::new());
            for (from, man) in self.men() {
                for to in self.attacks(from, man) {
                    if attackers[to].last() != Some(&from) {
                        attackers[to].push(from);
                    }
                }
            }
            attackers
        });
        &attackers[square]
    }

    /// The first enemy who attacks the man on `square`, and so keeps him from giving light.
    pub(crate) fn switched_off_by(&self, square: Square) -> Option<Square> {
        let mut attackers = self.attackers(square).iter().copied();
        attackers.find(|&from| self.is(Things::Men(Men::ENEMIES), from, square))
    }

    /// Whether a man on `square` gives light, by the puzzle's rule of light.
    fn shines(&self, square: Square) -> bool {
        let lights = self.puzzle.light_givers();
        lights.is_some_and(|men| self.is(Things::Men(men), square, square))
            && self.switched_off_by(square).is_none()
    }

    /// The men who give light.
    pub(crate) fn shining(&self) -> impl Iterator<Item = (Square, Man)> {
        self.men().filter(|&(square, _)| self.shines(square))
    }

    pub(crate) fn lit(&self) -> Grid<bool> {
        let mut lit = Grid::filled(self.men.size(), false);
        for (from, man) in self.shining() {
            self.attacks(from, man)
                .for_each(|square| lit[square] = true);
        }
        lit
    }

    /// The lit squares with no man, which a lighting diagram stars, sorted.
    pub(crate) fn starred(&self) -> Vec<Square> {
        let (lit, squares) = (self.lit(), self.men.size().squares());
        (squares.filter(|&square| lit[square] && self.men[square].is_none())).collect()
    }

    /// Whether one of `things` is on `square`, as the man on `subject` sees it.
    fn is(&self, things: Things, square: Square, subject: Square) -> bool {
        match (things, self.men[square]) {
            (Things::Men(men), man) => man.is_some_and(|man| men.includes(man, self.men[subject])),
            (Things::Squares(squares), Some(_)) if squares.empty => false,
            (Things::Squares(squares), _) => squares.may_include(square, self.puzzle),
        }
    }

    fn subjects(&self, rule: Rule) -> Box<dyn Iterator<Item = Group> + '_> {
        let things = match rule.subject {
            Subject::Lines(lines) => return lines.of(self.puzzle),
            Subject::Things(things) => things,
        };
        let alone = move |at| self.is(things, at, at).then(|| smallvec![at]);
        match things {
            Things::Men(_) => Box::new(self.men().filter_map(move |(square, _)| alone(square))),
            Things::Squares(squares) => Box::new(squares.of(self.puzzle).filter_map(alone)),
        }
    }

    /// Whether an object that `rule` counts for `subject` passes `test`, which may see one twice.
    fn any_object(
        &self,
        rule: Rule,
        subject: &[Square],
        mut test: impl FnMut(Square) -> bool,
    ) -> bool {
        let at = subject[0];
        let passes = |square| self.is(rule.object, square, at) && test(square);
        let attackers = || self.attackers(at).iter().copied();
        match (rule.relation, self.men[at]) {
            (Relation::Attacks, Some(man)) => self.attacks(at, man).any(passes),
            (Relation::Attacks, None) => false,
            (Relation::AttackedBy, _) => attackers().any(passes),
            (Relation::LitBy, _) => attackers()
                .filter(|&from| self.switched_off_by(from).is_none())
                .any(passes),
            (Relation::Holds, _) => subject.iter().copied().any(passes),
            (Relation::Touches, _) => self.men.size().around(at).any(passes),
        }
    }

    /// The squares of the objects that `rule` counts for `subject`.
    fn objects(&self, rule: Rule, subject: &[Square]) -> Group {
        let mut objects = Group::new();
        self.any_object(rule, subject, |square| {
            if !objects.contains(&square) {
                objects.push(square);
            }
            // None passes, so that all are seen.
            false
        });
        objects
    }

    /// Whether there is no [breach](Self::breaches), which is quicker to tell than which there are.
    pub(crate) fn is_lawful(&self) -> bool {
        (self.puzzle.rules().iter()).all(|&rule| match rule.forbids_pairs() {
            true => !(self.subjects(rule)).any(|it| self.any_object(rule, &it, |_| true)),
            false => self.failures(rule).next().is_none(),
        })
    }

    /// Where the puzzle's rules are broken, rule by rule.
    pub(crate) fn breaches(&self) -> Vec<Breach> {
        let rules = self.puzzle.rules().iter();
        rules.flat_map(|&rule| self.breaches_of(rule)).collect()
    }

    /// Each subject that has the wrong amount, or else the number of subjects if that is wrong.
    fn failures(&self, rule: Rule) -> impl Iterator<Item = Breach> {
        let tallies = (self.subjects(rule)).map(move |it| (self.objects(rule, &it), it));
        let Some(each) = rule.amount_for_each() else {
            let passing = tallies.filter(|(objects, _)| rule.amount.admits(objects.len()));
            let passing: Vec<_> = passing.map(|(_, subject)| subject).collect();
            return Either::Left(Breach::of_quantifier(rule, &passing).into_iter());
        };
        let failing = tallies.filter(move |(objects, _)| !each.admits(objects.len()));
        Either::Right(failing.map(move |(objects, it)| Breach::of_subject(rule, it, objects)))
    }

    fn breaches_of(&self, rule: Rule) -> Vec<Breach> {
        let mut breaches = Vec::from_iter(self.failures(rule));
        if rule.forbids_pairs() {
            return pairs(rule, &breaches);
        }
        // A man who strays to another line is one mistake, not two.
        if matches!(rule.subject, Subject::Lines(_)) && breaches.iter().any(Breach::is_excess) {
            breaches.retain(Breach::is_excess);
        }
        breaches
    }

    /// The squares where one more man would touch another or overfill a line, against a rule.
    pub(crate) fn crowded_squares(&self) -> Grid<bool> {
        let mut crowded = Grid::filled(self.men.size(), false);
        for &rule in (self.puzzle.rules().iter()).filter(|rule| rule.object == Things::MEN) {
            let room = rule
                .amount_for_each()
                .map_or(usize::MAX, |each| each.most());
            let is_full = |subject: &Group| self.objects(rule, subject).len() >= room;
            for subject in self.subjects(rule).filter(is_full) {
                let squares = match rule.relation {
                    Relation::Touches => self.men.size().around(subject[0]).collect(),
                    Relation::Holds => subject,
                    _ => break,
                };
                squares.into_iter().for_each(|at| crowded[at] = true);
            }
        }
        crowded
    }
}

/// A breach for each subject and object. Two who offend each other are listed once.
fn pairs(rule: Rule, failures: &[Breach]) -> Vec<Breach> {
    let pairs = || (failures.iter()).flat_map(|it| iproduct!(&it.subject, it.counted.clone()));
    let listed = FxHashSet::from_iter(pairs().map(|(one, other)| (one[0], other)));
    let is_echo = |one: Square, other| other < one && listed.contains(&(other, one));
    let pairs =
        pairs().filter(|(one, other)| rule.relation == Relation::Holds || !is_echo(one[0], *other));
    let breach = |(one, at): (&Group, _)| Breach::of_subject(rule, one.clone(), smallvec![at]);
    pairs.map(breach).collect()
}
