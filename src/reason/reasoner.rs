//! Takes the easiest step there is: a deduction, then a what-if, and last a guess.

use std::collections::BTreeSet;

use super::logic::{Finding, Logic, Outcome};
use super::words::capitalised;
use super::{Grade, Progress, Step, Technique};
use crate::puzzle::Placed;
use crate::solve::{Meter, Stop};

/// The most steps between a supposition and its dead end: about what a player can keep in mind.
pub(super) const SHORT: usize = 6;
/// A supposition is followed further than that, since most steps turn out to be beside the point.
const FOLLOWED: usize = 4 * SHORT;

/// A puzzle that is being solved.
pub(super) trait Reasoner {
    /// How far the steps up to `ceiling` get. No guess is ever made.
    fn progress(&mut self, ceiling: Grade, meter: &mut Meter<'_>) -> Result<Progress, Stop>;

    /// How many steps of each grade that took.
    fn taken(&self) -> [usize; 4];

    /// Takes over a player's position, and tells of a man whose plain effects are not yet crossed out.
    fn resume(&mut self, men: &[Placed], excluded: &[Placed]) -> Option<Step>;

    /// At least the first `wanted` steps, if there are so many. They may end in a dead end, and a guess
    /// is one of the men that are `sure`.
    fn steps(
        &mut self,
        wanted: usize,
        sure: &[Placed],
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Step>, Stop>;
}

pub(super) fn new<'a>(logic: impl Logic + 'a) -> Box<dyn Reasoner + 'a> {
    let position = logic.start();
    Box::new(Solving {
        logic,
        position,
        taken: [0; 4],
    })
}

struct Solving<L: Logic> {
    logic: L,
    position: L::Position,
    taken: [usize; 4],
}

/// A step that is not yet in words.
#[derive(Clone)]
struct Move<Rule> {
    grade: Grade,
    finding: Finding<Rule>,
    /// Of a what-if: the man that it supposes, what follows, and last the dead end.
    chain: Vec<Move<Rule>>,
}

impl<Rule> Move<Rule> {
    fn plain(grade: Grade, finding: Finding<Rule>) -> Self {
        let chain = Vec::new();
        Self {
            grade,
            finding,
            chain,
        }
    }

    fn is_dead_end(&self) -> bool {
        self.finding.outcome == Outcome::DeadEnd
    }
}

impl<L: Logic> Reasoner for Solving<L> {
    fn progress(&mut self, ceiling: Grade, meter: &mut Meter<'_>) -> Result<Progress, Stop> {
        let mut hardest = Grade::Easy;
        while !self.logic.is_solved(&self.position) {
            let Some(next) = self.easiest(ceiling, meter)? else {
                let open = self.logic.suppositions(&self.position);
                return Ok(Progress::Stuck(open.concat()));
            };
            if next.is_dead_end() {
                return Ok(Progress::Stuck(Vec::new()));
            }
            hardest = hardest.max(next.grade);
            self.taken[next.grade as usize] += 1;
            self.logic.apply(&mut self.position, &next.finding.outcome);
        }
        Ok(Progress::Solved(hardest))
    }

    fn taken(&self) -> [usize; 4] {
        self.taken
    }

    fn resume(&mut self, men: &[Placed], excluded: &[Placed]) -> Option<Step> {
        let Self {
            logic, position, ..
        } = self;
        for &man in excluded.iter().filter(|man| !men.contains(man)) {
            logic.exclude(position, man);
        }
        let mut overlooked = None;
        for &man in men {
            let mut step = logic.describe(position, &given::<L>(man, Grade::Easy).finding);
            step.place.clear();
            overlooked = overlooked.or((!step.exclude.is_empty()).then_some(step));
            logic.place(position, man);
        }
        overlooked.filter(|_| !logic.is_solved(position))
    }

    fn steps(
        &mut self,
        wanted: usize,
        sure: &[Placed],
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Step>, Stop> {
        let (start, mut moves) = (self.position.clone(), Vec::new());
        let is_solved = |solving: &Self| solving.logic.is_solved(&solving.position);
        while (L::WANDERS || moves.len() < wanted)
            && !is_solved(self)
            && !moves.last().is_some_and(Move::is_dead_end)
        {
            let next = self.easiest(Grade::Hard, meter)?;
            let Some(next) = next.or_else(|| self.guess(sure)) else {
                break;
            };
            self.logic.apply(&mut self.position, &next.finding.outcome);
            moves.push(next);
        }
        if L::WANDERS && is_solved(self) {
            moves = self.trimmed(&start, moves, meter)?;
        }
        Ok(self.describe(start, &moves))
    }
}

type Found<L> = Result<Option<Move<<L as Logic>::Rule>>, Stop>;

impl<L: Logic> Solving<L> {
    fn easiest(&mut self, ceiling: Grade, meter: &mut Meter<'_>) -> Found<L> {
        let found = deduce(&self.logic, &mut self.position, ceiling, meter)?;
        if found.is_some() || ceiling < Grade::Hard {
            return Ok(found);
        }
        for men in self.logic.suppositions(&self.position) {
            for grade in [Grade::Easy, Grade::Medium] {
                if let found @ Some(_) = self.what_if(&men, grade, meter)? {
                    return Ok(found);
                }
            }
        }
        Ok(None)
    }

    /// Follows all of `men` side by side, so that the first dead end is the nearest.
    fn what_if(&self, men: &[Placed], grade: Grade, meter: &mut Meter<'_>) -> Found<L> {
        let trial = |&man| (man, self.supposing(man), Vec::new());
        let mut trials: Vec<_> = men.iter().map(trial).collect();
        for _ in 0..FOLLOWED {
            for (man, mut position, mut chain) in std::mem::take(&mut trials) {
                let found = deduce(&self.logic, &mut position, grade, meter)?;
                let Some(next) = found else { continue };
                let is_dead_end = next.is_dead_end();
                self.logic.apply(&mut position, &next.finding.outcome);
                chain.push(next);
                if !is_dead_end {
                    trials.push((man, position, chain));
                    continue;
                }
                let chain = self.trimmed(&self.supposing(man), chain, meter)?;
                if chain.len() <= SHORT + 1 {
                    let (rule, outcome) = (L::GIVEN, Outcome::Exclude(vec![man]));
                    return Ok(Some(Move {
                        grade: Grade::Hard,
                        finding: Finding { rule, outcome },
                        chain: [vec![given::<L>(man, Grade::Easy)], chain].concat(),
                    }));
                }
            }
        }
        Ok(None)
    }

    /// `moves`, which lead from `start` to a dead end or the solution, less those that no later one needs.
    fn trimmed(
        &self,
        start: &L::Position,
        mut moves: Vec<Move<L::Rule>>,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Move<L::Rule>>, Stop> {
        for spared in (0..moves.len().saturating_sub(1)).rev() {
            let links: usize = moves.iter().map(|next| 1 + next.chain.len()).sum();
            meter.tick(self.logic.ticks() * links)?;
            let others = moves.iter().enumerate().filter(|&(at, _)| at != spared);
            if let Some(shorter) = self.replayed(start.clone(), &mut others.map(|(_, next)| next)) {
                moves = shorter;
            }
        }
        Ok(moves)
    }

    /// What the arguments of `moves` give from `position`, if they still reach a dead end or the solution.
    fn replayed<'m>(
        &self,
        mut position: L::Position,
        moves: &mut dyn Iterator<Item = &'m Move<L::Rule>>,
    ) -> Option<Vec<Move<L::Rule>>>
    where
        L::Rule: 'm,
    {
        let (logic, mut replayed) = (&self.logic, Vec::new());
        for next in moves {
            let again = match &next.finding.outcome {
                _ if !next.chain.is_empty() => (self
                    .replayed(position.clone(), &mut next.chain.iter()))
                .filter(|chain| {
                    chain[0].finding.rule == L::GIVEN && chain.last().is_some_and(Move::is_dead_end)
                })
                .map(|chain| Move {
                    chain,
                    ..next.clone()
                }),
                Outcome::Place(men) if next.finding.rule == L::GIVEN => {
                    logic.is_open(&position, men[0]).then(|| next.clone())
                }
                _ => (logic.repeat(&position, next.finding.rule, next.grade))
                    .map(|finding| Move::plain(next.grade, finding)),
            };
            let Some(again) = again else { continue };
            logic.apply(&mut position, &again.finding.outcome);
            let is_over = again.is_dead_end() || logic.is_solved(&position);
            replayed.push(again);
            if is_over {
                return Some(replayed);
            }
        }
        None
    }

    fn guess(&self, sure: &[Placed]) -> Option<Move<L::Rule>> {
        let mut open = self
            .logic
            .suppositions(&self.position)
            .into_iter()
            .flatten();
        Some(given::<L>(
            open.find(|man| sure.contains(man))?,
            Grade::Expert,
        ))
    }

    fn supposing(&self, man: Placed) -> L::Position {
        let mut position = self.position.clone();
        self.logic.place(&mut position, man);
        position
    }

    fn describe(&self, mut position: L::Position, moves: &[Move<L::Rule>]) -> Vec<Step> {
        let mut steps: Vec<Step> = Vec::new();
        for next in moves {
            let step = self.step(&position, next);
            if !steps.last_mut().is_some_and(|last| last.join(&step)) {
                steps.push(step);
            }
            self.logic.apply(&mut position, &next.finding.outcome);
        }
        steps
    }

    fn step(&self, position: &L::Position, next: &Move<L::Rule>) -> Step {
        let logic = &self.logic;
        let mut chain = self.describe(position.clone(), &next.chain);
        if let [supposition, consequences @ ..] = &mut chain[..] {
            supposition.sentence = "Suppose that it stood there.".to_owned();
            let looks = BTreeSet::from_iter(consequences.iter().flat_map(|step| &step.because));
            let man = capitalised(&logic.name(supposition.place[0]));
            return Step {
                exclude: supposition.place.clone(),
                because: looks.into_iter().copied().collect(),
                lighting: supposition.lighting.take(),
                chain,
                ..Step::new(Technique::WHAT_IF, format!("{man} leads to a dead end."))
            };
        }
        let mut step = logic.describe(position, &next.finding);
        if next.grade == Grade::Expert {
            step.technique = Technique::GUESS;
            step.sentence = format!(
                "Short arguments cannot finish this, so guess {}. Trial and error shows that every \
                 way without it fails.",
                logic.name(step.place[0])
            );
        }
        step
    }
}

fn given<L: Logic>(man: Placed, grade: Grade) -> Move<L::Rule> {
    let (rule, outcome) = (L::GIVEN, Outcome::Place(vec![man]));
    Move::plain(grade, Finding { rule, outcome })
}

/// The easiest finding up to `ceiling` that supposes nothing.
fn deduce<L: Logic>(
    logic: &L,
    position: &mut L::Position,
    ceiling: Grade,
    meter: &mut Meter<'_>,
) -> Found<L> {
    let grades = [Grade::Easy, Grade::Medium, Grade::Hard];
    for grade in grades.into_iter().filter(|&grade| grade <= ceiling) {
        meter.tick(logic.ticks())?;
        if let Some(finding) = logic.find(position, grade, meter)? {
            return Ok(Some(Move::plain(grade, finding)));
        }
    }
    Ok(None)
}
