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

    /// Takes over a player's position, and tells of a man whose plain effects are not yet crossed out.
    fn resume(&mut self, men: &[Placed], excluded: &[Placed]) -> Option<Step>;

    /// Takes the next step, which may be a dead end. A guess is one of the men that are `sure`.
    fn advance(&mut self, sure: &[Placed], meter: &mut Meter<'_>) -> Result<Option<Step>, Stop>;
}

pub(super) fn new<'a>(logic: impl Logic + 'a) -> Box<dyn Reasoner + 'a> {
    let position = logic.start();
    Box::new(Solving { logic, position })
}

struct Solving<L: Logic> {
    logic: L,
    position: L::Position,
}

/// A step that is not yet in words.
struct Move<Rule> {
    grade: Grade,
    finding: Finding<Rule>,
    /// Of a what-if: the man that it supposes, what follows, and last the dead end.
    chain: Vec<Finding<Rule>>,
}

impl<L: Logic> Reasoner for Solving<L> {
    fn progress(&mut self, ceiling: Grade, meter: &mut Meter<'_>) -> Result<Progress, Stop> {
        let mut hardest = Grade::Easy;
        while !self.logic.is_solved(&self.position) {
            let Some(next) = self.easiest(ceiling, meter)? else {
                let open = self.logic.suppositions(&self.position);
                return Ok(Progress::Stuck(open.concat()));
            };
            if next.finding.outcome == Outcome::DeadEnd {
                return Ok(Progress::Stuck(Vec::new()));
            }
            hardest = hardest.max(next.grade);
            self.logic.apply(&mut self.position, &next.finding.outcome);
        }
        Ok(Progress::Solved(hardest))
    }

    fn resume(&mut self, men: &[Placed], excluded: &[Placed]) -> Option<Step> {
        let Self { logic, position } = self;
        for &man in excluded.iter().filter(|man| !men.contains(man)) {
            logic.exclude(position, man);
        }
        let mut overlooked = None;
        for &man in men {
            let mut step = logic.describe(position, &given::<L>(man));
            step.place.clear();
            overlooked = overlooked.or((!step.exclude.is_empty()).then_some(step));
            logic.place(position, man);
        }
        overlooked.filter(|_| !logic.is_solved(position))
    }

    fn advance(&mut self, sure: &[Placed], meter: &mut Meter<'_>) -> Result<Option<Step>, Stop> {
        if self.logic.is_solved(&self.position) {
            return Ok(None);
        }
        let next = self.easiest(Grade::Hard, meter)?;
        Ok(next.or_else(|| self.guess(sure)).map(|next| {
            let step = self.describe(&next);
            self.logic.apply(&mut self.position, &next.finding.outcome);
            step
        }))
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
                let Some(Move { finding, .. }) = found else {
                    continue;
                };
                let is_dead_end = finding.outcome == Outcome::DeadEnd;
                self.logic.apply(&mut position, &finding.outcome);
                chain.push(finding);
                if !is_dead_end {
                    trials.push((man, position, chain));
                    continue;
                }
                let chain = self.trimmed(man, chain, meter)?;
                if chain.len() <= SHORT + 1 {
                    let (rule, outcome) = (L::GIVEN, Outcome::Exclude(vec![man]));
                    return Ok(Some(Move {
                        grade: Grade::Hard,
                        finding: Finding { rule, outcome },
                        chain: [vec![given::<L>(man)], chain].concat(),
                    }));
                }
            }
        }
        Ok(None)
    }

    /// `chain` without the steps that its dead end can do without.
    fn trimmed(
        &self,
        man: Placed,
        mut chain: Vec<Finding<L::Rule>>,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Finding<L::Rule>>, Stop> {
        for spared in (0..chain.len() - 1).rev() {
            meter.tick(self.logic.ticks() * chain.len())?;
            let mut position = self.supposing(man);
            let mut shorter = Vec::new();
            for (_, finding) in chain.iter().enumerate().filter(|&(at, _)| at != spared) {
                let Some(finding) = self.logic.repeat(&position, finding.rule) else {
                    continue;
                };
                self.logic.apply(&mut position, &finding.outcome);
                let is_dead_end = finding.outcome == Outcome::DeadEnd;
                shorter.push(finding);
                if is_dead_end {
                    chain = shorter;
                    break;
                }
            }
        }
        Ok(chain)
    }

    fn guess(&self, sure: &[Placed]) -> Option<Move<L::Rule>> {
        let mut open = self
            .logic
            .suppositions(&self.position)
            .into_iter()
            .flatten();
        Some(Move {
            grade: Grade::Expert,
            finding: given::<L>(open.find(|man| sure.contains(man))?),
            chain: Vec::new(),
        })
    }

    fn supposing(&self, man: Placed) -> L::Position {
        let mut position = self.position.clone();
        self.logic.place(&mut position, man);
        position
    }

    fn describe(&self, next: &Move<L::Rule>) -> Step {
        let (logic, mut position) = (&self.logic, self.position.clone());
        let mut chain = Vec::new();
        for finding in &next.chain {
            chain.push(logic.describe(&position, finding));
            logic.apply(&mut position, &finding.outcome);
        }
        if let [supposition, consequences @ ..] = &mut chain[..] {
            supposition.sentence = "Suppose that it stood there.".to_owned();
            let looks = BTreeSet::from_iter(consequences.iter().flat_map(|step| &step.because));
            let man = capitalised(&logic.name(supposition.place[0]));
            return Step {
                exclude: supposition.place.clone(),
                because: looks.into_iter().copied().collect(),
                chain,
                ..Step::new(Technique::WHAT_IF, format!("{man} leads to a dead end."))
            };
        }
        let mut step = logic.describe(&position, &next.finding);
        if next.grade == Grade::Expert {
            step.technique = Technique::GUESS;
            step.sentence = format!(
                "No short argument is left, so guess {}. Trial and error shows that every way \
                 without it fails.",
                logic.name(step.place[0])
            );
        }
        step
    }
}

fn given<L: Logic>(man: Placed) -> Finding<L::Rule> {
    let (rule, outcome) = (L::GIVEN, Outcome::Place(vec![man]));
    Finding { rule, outcome }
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
            let chain = Vec::new();
            return Ok(Some(Move {
                grade,
                finding,
                chain,
            }));
        }
    }
    Ok(None)
}
