//! Takes the easiest step there is: a deduction, then a what-if, and last a guess.

use super::logic::Logic;
use super::words::capitalised;
use super::{Grade, Hint, Progress, Step, Technique};
use crate::puzzle::Placed;
use crate::solve::{Meter, Stop};

/// The most steps between a supposition and its dead end: about what a player can keep in mind.
pub(super) const SHORT: usize = 6;
/// A supposition is followed further than that, since most steps turn out to be beside the point.
const FOLLOWED: usize = 4 * SHORT;

pub(super) struct Reasoner<'a, 'm, L: Logic> {
    logic: &'a L,
    position: L::Position,
    meter: &'a mut Meter<'m>,
}

/// A step that is not yet in words.
enum Move<F> {
    Deduction(F),
    /// The findings lead from the man to a dead end.
    WhatIf(Placed, Vec<F>),
    Guess(Placed),
}

/// A supposition that is being followed.
struct Trial<L: Logic> {
    man: Placed,
    position: L::Position,
    chain: Vec<L::Finding>,
}

/// A move, and how hard it is to see.
type Graded<L> = (Grade, Move<<L as Logic>::Finding>);

impl<'a, 'm, L: Logic> Reasoner<'a, 'm, L> {
    pub(super) fn new(logic: &'a L, meter: &'a mut Meter<'m>) -> Self {
        Self {
            logic,
            position: logic.start(),
            meter,
        }
    }

    /// How far the steps up to `ceiling` get. No guess is ever made.
    pub(super) fn progress(mut self, ceiling: Grade) -> Result<Progress, Stop> {
        let mut hardest = Grade::Easy;
        while !self.logic.is_solved(&self.position) {
            match self.easiest(ceiling.min(Grade::Hard))? {
                Some((_, Move::Deduction(finding))) if L::is_dead_end(&finding) => {
                    return Ok(Progress::Stuck(Vec::new()));
                }
                Some((grade, next)) => {
                    hardest = hardest.max(grade);
                    self.make(&next);
                }
                None => {
                    let open = self.logic.suppositions(&self.position).concat();
                    return Ok(Progress::Stuck(open));
                }
            }
        }
        Ok(Progress::Solved(hardest))
    }

    /// The steps as far as they go, which is to the solution if there is just one.
    pub(super) fn steps(mut self) -> Result<Vec<Step>, Stop> {
        let mut steps = Vec::new();
        while let Hint::Step(step) = self.advance()? {
            steps.push(step);
        }
        Ok(steps)
    }

    pub(super) fn hint(mut self, men: &[Placed], excluded: &[Placed]) -> Result<Hint, Stop> {
        let logic = self.logic;
        for &man in excluded.iter().filter(|man| !men.contains(man)) {
            logic.exclude(&mut self.position, man);
        }
        let mut overlooked = None;
        for &man in men {
            if !logic.is_open(&self.position, man) {
                let sentence = format!("The rules do not allow {} here.", logic.name(man));
                return Ok(Hint::DeadEnd(Step {
                    because: vec![man.square],
                    ..Step::new(Technique::Man, sentence)
                }));
            }
            let placing = logic.placing(man);
            let mut step = logic.describe(&self.position, &placing);
            step.place.clear();
            overlooked = overlooked.or((!step.exclude.is_empty()).then_some(step));
            logic.apply(&mut self.position, &placing);
        }
        match overlooked.filter(|_| !logic.is_solved(&self.position)) {
            Some(step) => Ok(Hint::Step(step)),
            None => self.advance(),
        }
    }

    fn advance(&mut self) -> Result<Hint, Stop> {
        if self.logic.is_solved(&self.position) {
            return Ok(Hint::Solved);
        }
        let Some((_, next)) = self.easiest(Grade::Expert)? else {
            return self.impasse();
        };
        let step = self.describe(&next);
        if matches!(&next, Move::Deduction(finding) if L::is_dead_end(finding)) {
            return Ok(Hint::DeadEnd(step));
        }
        self.make(&next);
        Ok(Hint::Step(step))
    }

    /// Why not even a guess settles anything.
    fn impasse(&mut self) -> Result<Hint, Stop> {
        if self.is_solvable(self.position.clone())? {
            return Ok(Hint::Ambiguous);
        }
        let sentence = "Every way on from here comes to a dead end.".to_owned();
        Ok(Hint::DeadEnd(Step::new(Technique::Guess, sentence)))
    }

    fn easiest(&mut self, ceiling: Grade) -> Result<Option<Graded<L>>, Stop> {
        let found = deduce(self.logic, &mut self.position, ceiling, self.meter)?;
        if let Some((grade, finding)) = found {
            return Ok(Some((grade, Move::Deduction(finding))));
        }
        if ceiling < Grade::Hard {
            return Ok(None);
        }
        let groups = self.logic.suppositions(&self.position);
        for men in &groups {
            for grade in [Grade::Easy, Grade::Medium] {
                if let Some(what_if) = self.what_if(men, grade)? {
                    return Ok(Some((Grade::Hard, what_if)));
                }
            }
        }
        if ceiling < Grade::Expert {
            return Ok(None);
        }
        let guess = self.guess(&groups.concat())?;
        Ok(guess.map(|man| (Grade::Expert, Move::Guess(man))))
    }

    /// Follows all of `men` side by side, so that the first dead end is the nearest.
    fn what_if(&mut self, men: &[Placed], grade: Grade) -> Result<Option<Move<L::Finding>>, Stop> {
        let trial = |&man| Trial::<L> {
            man,
            position: self.supposing(man),
            chain: Vec::new(),
        };
        let mut trials: Vec<_> = men.iter().map(trial).collect();
        for _ in 0..FOLLOWED {
            for mut trial in std::mem::take(&mut trials) {
                let found = deduce(self.logic, &mut trial.position, grade, self.meter)?;
                let Some((_, finding)) = found else { continue };
                let is_dead_end = L::is_dead_end(&finding);
                self.logic.apply(&mut trial.position, &finding);
                trial.chain.push(finding);
                if !is_dead_end {
                    trials.push(trial);
                    continue;
                }
                let chain = self.trimmed(trial.man, trial.chain)?;
                if chain.len() <= SHORT + 1 {
                    return Ok(Some(Move::WhatIf(trial.man, chain)));
                }
            }
        }
        Ok(None)
    }

    /// `chain` without the steps that its dead end can do without.
    fn trimmed(
        &mut self,
        man: Placed,
        mut chain: Vec<L::Finding>,
    ) -> Result<Vec<L::Finding>, Stop> {
        for spared in (0..chain.len() - 1).rev() {
            self.meter.tick(self.logic.ticks() * chain.len())?;
            let mut position = self.supposing(man);
            let mut shorter = Vec::new();
            for (_, finding) in chain.iter().enumerate().filter(|&(at, _)| at != spared) {
                let Some(finding) = self.logic.repeat(&position, finding) else {
                    continue;
                };
                self.logic.apply(&mut position, &finding);
                let is_dead_end = L::is_dead_end(&finding);
                shorter.push(finding);
                if is_dead_end {
                    chain = shorter;
                    break;
                }
            }
        }
        Ok(chain)
    }

    /// The first of `men` without whom a search finds no way to finish, though with him it does.
    fn guess(&mut self, men: &[Placed]) -> Result<Option<Placed>, Stop> {
        for &man in men {
            let mut without = self.position.clone();
            self.logic.exclude(&mut without, man);
            if self.is_solvable(self.supposing(man))? && !self.is_solvable(without)? {
                return Ok(Some(man));
            }
        }
        Ok(None)
    }

    fn is_solvable(&mut self, position: L::Position) -> Result<bool, Stop> {
        let logic = self.logic;
        let mut untried = vec![position];
        while let Some(mut position) = untried.pop() {
            if logic.is_solved(&position) {
                return Ok(true);
            }
            if let Some((_, finding)) = deduce(logic, &mut position, Grade::Medium, self.meter)? {
                logic.apply(&mut position, &finding);
                untried.extend((!L::is_dead_end(&finding)).then_some(position));
            } else if let Some(&man) = logic.suppositions(&position).iter().flatten().next() {
                let mut without = position.clone();
                logic.exclude(&mut without, man);
                logic.apply(&mut position, &logic.placing(man));
                untried.extend([without, position]);
            }
        }
        Ok(false)
    }

    fn supposing(&self, man: Placed) -> L::Position {
        let mut position = self.position.clone();
        self.logic.apply(&mut position, &self.logic.placing(man));
        position
    }

    fn make(&mut self, next: &Move<L::Finding>) {
        match *next {
            Move::Deduction(ref finding) => self.logic.apply(&mut self.position, finding),
            Move::WhatIf(man, _) => self.logic.exclude(&mut self.position, man),
            Move::Guess(man) => self.position = self.supposing(man),
        }
    }

    fn describe(&self, next: &Move<L::Finding>) -> Step {
        let logic = self.logic;
        let placing = |man| logic.describe(&self.position, &logic.placing(man));
        match *next {
            Move::Deduction(ref finding) => logic.describe(&self.position, finding),
            Move::WhatIf(man, ref findings) => {
                let mut position = self.supposing(man);
                let mut chain = vec![Step {
                    sentence: "Suppose that it stood there.".to_owned(),
                    ..placing(man)
                }];
                for finding in findings {
                    chain.push(logic.describe(&position, finding));
                    logic.apply(&mut position, finding);
                }
                let looks = chain[1..].iter().flat_map(|step| &step.because);
                let mut because: Vec<_> = looks.copied().collect();
                because.sort_unstable();
                because.dedup();
                let sentence = format!("{} leads to a dead end.", capitalised(&logic.name(man)));
                Step {
                    exclude: vec![man],
                    because,
                    chain,
                    ..Step::new(Technique::WhatIf, sentence)
                }
            }
            Move::Guess(man) => Step {
                technique: Technique::Guess,
                sentence: format!(
                    "No short argument is left, so guess {}. Trial and error shows that every way \
                     without it fails.",
                    logic.name(man)
                ),
                ..placing(man)
            },
        }
    }
}

/// The easiest finding up to `ceiling` that supposes nothing.
fn deduce<L: Logic>(
    logic: &L,
    position: &mut L::Position,
    ceiling: Grade,
    meter: &mut Meter<'_>,
) -> Result<Option<(Grade, L::Finding)>, Stop> {
    let grades = [Grade::Easy, Grade::Medium, Grade::Hard];
    for grade in grades.into_iter().filter(|&grade| grade <= ceiling) {
        meter.tick(logic.ticks())?;
        if let Some(finding) = logic.find(position, grade, meter)? {
            return Ok(Some((grade, finding)));
        }
    }
    Ok(None)
}
