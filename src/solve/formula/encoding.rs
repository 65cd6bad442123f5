//! Writes a puzzle's rules as a formula, from movement and geometry alone.

use smallvec::SmallVec;

use super::{Formula, Literal};
use crate::chess::{Grid, Man, Range, Ride, Square, Symmetry};
use crate::puzzle::rules::{Group, Men, Quantifier, Relation, Subject, Things};
use crate::puzzle::{Blocking, Placed, Puzzle, Rule};
use crate::solve::{Meter, Stop};

/// The men who may be on each square, each with the literal that says that he is.
type Standing = Grid<SmallVec<[(Man, Literal); 1]>>;

/// An object counts for a subject when both literals are true.
type Term = [Literal; 2];

pub(in crate::solve) struct Encoding<'a> {
    pub(in crate::solve) formula: Formula,
    puzzle: &'a Puzzle,
    /// What the first variables say.
    placements: Vec<Placed>,
    /// Each kind of man who may be on the board.
    kinds: Vec<Man>,
    standing: Standing,
    occupied: Grid<Literal>,
}

impl<'a> Encoding<'a> {
    pub(in crate::solve) fn new(puzzle: &'a Puzzle, meter: &mut Meter<'_>) -> Result<Self, Stop> {
        Self::of_rules(puzzle, puzzle.essence(), meter)
    }

    /// For a caller that has a better way to state the puzzle's other rules.
    pub(in crate::solve) fn of_rules(
        puzzle: &'a Puzzle,
        rules: &[Rule],
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let mut encoding = Self::of_army(puzzle, meter)?;
        for &rule in rules {
            encoding.require(rule, meter)?;
        }
        if puzzle.forbids_attacks() {
            encoding.fill_lines();
        }
        Ok(encoding)
    }

    /// The army on the free squares, one man at most to a square.
    fn of_army(puzzle: &'a Puzzle, meter: &mut Meter<'_>) -> Result<Self, Stop> {
        let (mut formula, mut placements) = (Formula::default(), Vec::new());
        let mut standing = Standing::filled(puzzle.size(), SmallVec::new());
        for &(square, man) in puzzle.drawn() {
            standing[square].push((man, Literal::TRUE));
        }
        let free = puzzle.free_squares();
        for (man, number) in puzzle.army().squads() {
            let squad: Vec<_> = free.iter().map(|_| formula.variable()).collect();
            for (&square, &here) in free.iter().zip(&squad) {
                placements.push(Placed::of(man, square));
                standing[square].push((man, here));
            }
            // The rules of a regions puzzle already say how many men it has.
            if let Some(number) = number.filter(|_| puzzle.kind().takes_pieces()) {
                formula.exactly(number, &squad);
            }
            formula.pay(meter)?;
        }
        let occupied = Grid::from_fn(puzzle.size(), |square| {
            let men = SmallVec::<[_; 8]>::from_iter(standing[square].iter().map(|it| it.1));
            formula.at_most(1, &men);
            formula.any_of(men)
        });
        let mut kinds: Vec<_> = standing.values().iter().flatten().map(|it| it.0).collect();
        kinds.sort_unstable();
        kinds.dedup();
        Ok(Self {
            formula,
            puzzle,
            placements,
            kinds,
            standing,
            occupied,
        })
    }

    /// Each man who may be placed, with the literal that says that he is.
    pub(in crate::solve) fn placements(&self) -> impl Iterator<Item = (Placed, Literal)> {
        self.placements.iter().copied().zip((0..).map(Literal::of))
    }

    pub(in crate::solve) fn occupied(&self, square: Square) -> Literal {
        self.occupied[square]
    }

    /// Leaves the solutions that `symmetry`, which is one of the puzzle's, does not change.
    pub(in crate::solve) fn fix_by(&mut self, symmetry: Symmetry) {
        for (square, men) in self.standing.iter() {
            let images = &self.standing[symmetry.apply(square, self.puzzle.size())];
            for (one, image) in men.iter().zip(images).filter(|(one, image)| one != image) {
                self.formula.implies(one.1, image.1);
            }
        }
    }

    fn require(&mut self, rule: Rule, meter: &mut Meter<'_>) -> Result<(), Stop> {
        meter.tick(self.puzzle.size().area())?;
        let sources = match rule.relation {
            Relation::LitBy => self.shining(meter)?,
            _ => self.standing.clone(),
        };
        // With one sort of man who can ride back, a pair is forbidden from its lower square alone.
        let is_mutual = rule == Rule::APART
            || (rule == Rule::PEACE
                && matches!(self.kinds[..], [man] if self.puzzle.army().movement(man).is_kept_by(Symmetry::HalfTurn)));
        let mut passing = Vec::new();
        let mut each = |this: &mut Self, subject: &[Square], man, is_there: Literal| {
            let wanted = |square| !is_mutual || subject[0] < square;
            let terms = this.terms(rule, subject, man, &sources, wanted);
            meter.tick(4 * terms.len())?;
            let formula = &mut this.formula;
            if rule.forbids_pairs() {
                (terms.iter()).for_each(|&[one, other]| formula.clause(&[!is_there, !one, !other]));
                return formula.pay(meter);
            }
            let objects: Vec<_> = terms.into_iter().map(|term| formula.all_of(term)).collect();
            if let Some(amount) = rule.amount_for_each() {
                return formula.require(is_there, amount, &objects, meter);
            }
            let has_amount = formula.amounts_to(rule.amount, &objects, meter)?;
            passing.push(formula.all_of([is_there, has_amount]));
            formula.pay(meter)
        };
        match rule.subject {
            Subject::Lines(lines) => (lines.of(self.puzzle))
                .try_for_each(|line| each(self, &line, None, Literal::TRUE))?,
            Subject::Things(things) => {
                for (square, man, is_there) in self.subjects(things) {
                    each(self, &[square], man, is_there)?;
                }
            }
        }
        match (rule.amount_for_each(), rule.quantifier) {
            (None, Quantifier::Number(amount)) => {
                self.formula.require(Literal::TRUE, amount, &passing, meter)
            }
            _ => Ok(()),
        }
    }

    /// Each of `things` that there may be: its square, the man that it is, and whether it is there.
    fn subjects(&mut self, things: Things) -> Vec<(Square, Option<Man>, Literal)> {
        let mut subjects = Vec::new();
        for square in self.puzzle.size().squares() {
            match things {
                Things::Men(men) => {
                    let standing = self.standing[square].iter();
                    let meant = standing.filter(|(man, _)| men.includes(*man, None));
                    subjects.extend(meant.map(|&(man, here)| (square, Some(man), here)));
                }
                Things::Squares(_) => subjects.push((square, None, self.is(things, square, None))),
            }
        }
        subjects.retain(|&(.., is_there)| is_there != Literal::FALSE);
        subjects
    }

    /// Whether one of `things` is on `square`, as `subject` sees it.
    fn is(&mut self, things: Things, square: Square, subject: Option<Man>) -> Literal {
        match things {
            Things::MEN => self.occupied[square],
            Things::Men(men) => {
                let standing = self.standing[square].iter();
                let meant = standing.filter(|(man, _)| men.includes(*man, subject));
                self.formula.any_of(meant.map(|&(_, here)| here))
            }
            Things::Squares(squares) if !squares.may_include(square, self.puzzle) => Literal::FALSE,
            Things::Squares(squares) if squares.empty => !self.occupied[square],
            Things::Squares(_) => Literal::TRUE,
        }
    }

    /// The objects that `rule` may count for a subject, on the `wanted` squares.
    fn terms(
        &mut self,
        rule: Rule,
        subject: &[Square],
        man: Option<Man>,
        sources: &Standing,
        wanted: impl Fn(Square) -> bool,
    ) -> Vec<Term> {
        let (at, puzzle) = (subject[0], self.puzzle);
        let certain = |squares: Group| squares.into_iter().map(|at| (at, Literal::TRUE)).collect();
        let related: Vec<_> = match (rule.relation, man, rule.object) {
            (Relation::AttackedBy | Relation::LitBy, _, Things::Men(men)) => {
                return self.attacks_on(at, sources, |other| men.includes(other, man));
            }
            (Relation::Attacks, Some(man), _) => {
                self.paths(at, puzzle.army().movement(man).rides(), &wanted)
            }
            (Relation::Holds, ..) => certain(subject.into()),
            (Relation::Touches, ..) => {
                certain(puzzle.size().around(at).filter(|&to| wanted(to)).collect())
            }
            (Relation::Attacks | Relation::AttackedBy | Relation::LitBy, ..) => Vec::new(),
        };
        let term = |(square, is_related)| [is_related, self.is(rule.object, square, man)];
        related.into_iter().map(term).collect()
    }

    /// The attacks on `square` by those of the `sources` who are `meant`.
    fn attacks_on(
        &mut self,
        square: Square,
        sources: &Standing,
        meant: impl Fn(Man) -> bool,
    ) -> Vec<Term> {
        let mut terms = Vec::new();
        for man in self.kinds.clone().into_iter().filter(|&man| meant(man)) {
            let here = |from: Square| sources[from].iter().find(|it| it.0 == man).map(|it| it.1);
            let backwards = (self.puzzle.army().movement(man)).turned(Symmetry::HalfTurn);
            let paths = self.paths(square, backwards.rides(), &|from| here(from).is_some());
            let term = |(from, is_clear)| Some([is_clear, here(from)?]);
            terms.extend(paths.into_iter().filter_map(term));
        }
        terms
    }

    /// Each `wanted` square that the `rides` lead to, once, and whether a way there is clear.
    fn paths(
        &mut self,
        from: Square,
        rides: &[Ride],
        wanted: &dyn Fn(Square) -> bool,
    ) -> Vec<(Square, Literal)> {
        // Where no man attacks another, none stands in another's way.
        let can_block = self.puzzle.blocking() == Blocking::ByMen && !self.puzzle.forbids_attacks();
        let mut paths = Vec::new();
        for &ride in rides {
            let mut clear = vec![Literal::TRUE];
            for to in self.puzzle.geometry().ray(from, ride) {
                if wanted(to) {
                    let is_clear = self.formula.all_of(clear.drain(..));
                    clear.push(is_clear);
                    paths.push((to, is_clear));
                }
                clear.extend(can_block.then_some(!self.occupied[to]));
            }
        }
        paths.retain(|&(_, is_clear)| is_clear != Literal::FALSE);
        paths.sort_unstable();
        let by_square = paths.chunk_by(|one, other| one.0 == other.0);
        let any_way = |ways: &[(Square, Literal)]| {
            (ways[0].0, self.formula.any_of(ways.iter().map(|way| way.1)))
        };
        by_square.map(any_way).collect()
    }

    /// As `standing`, but each literal also says that no enemy attacks the man.
    fn shining(&mut self, meter: &mut Meter<'_>) -> Result<Standing, Stop> {
        let (standing, mut shining) = (self.standing.clone(), self.standing.clone());
        for square in self.puzzle.size().squares() {
            for (man, here) in &mut shining[square] {
                let is_enemy = |other| Men::ENEMIES.includes(other, Some(*man));
                let attacks = self.attacks_on(square, &standing, is_enemy).into_iter();
                let attacks: Vec<_> = attacks.map(|term| self.formula.all_of(term)).collect();
                let is_off = self.formula.any_of(attacks);
                *here = self.formula.all_of([*here, !is_off]);
            }
            self.formula.pay(meter)?;
        }
        Ok(shining)
    }

    /// With as many riders at peace as lines, each line has a man. A search is slow to see that alone.
    fn fill_lines(&mut self) {
        for step in [(1, 0), (0, 1)] {
            let range = Range::Unlimited;
            let lines = self.puzzle.geometry().lines(step);
            let are_full = self.puzzle.men_who_ride(Ride { step, range }) >= lines.len();
            for line in lines.iter().filter(|_| are_full) {
                let squares: Vec<_> = line.iter().map(|&square| self.occupied[square]).collect();
                self.formula.clause(&squares);
            }
        }
    }
}
