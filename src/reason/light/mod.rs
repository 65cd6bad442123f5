//! The deductions of Chess Light, for any men on any board.
//!
//! Until the last man is placed, a line may yet be blocked and a man may yet be shielded. So the
//! deductions are generous about what a man *might* light, and call a target *dark* only if no man on the
//! board can light it any more.

mod board;
mod reasons;
mod rules;
mod wording;

use super::logic::{Finding, Logic};
use super::{Grade, Step};
use crate::puzzle::Placed;
use crate::solve::{Meter, Stop};
pub(super) use board::Board;
use board::Position;
use rules::Rule;

impl<const WORDS: usize> Logic for Board<'_, WORDS> {
    type Position = Position<WORDS>;
    type Rule = Rule;
    const GIVEN: Rule = Rule::Man;
    const WANDERS: bool = true;

    fn start(&self) -> Self::Position {
        Position::new(self)
    }

    fn is_solved(&self, position: &Self::Position) -> bool {
        position.men_left() == 0 && self.survey(position).dark.is_empty()
    }

    fn is_open(&self, position: &Self::Position, man: Placed) -> bool {
        let choice = self.choice(man);
        choice.is_some_and(|choice| position.open[choice.kind].contains(choice.spot))
    }

    fn find(
        &self,
        position: &mut Self::Position,
        grade: Grade,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Finding<Rule>>, Stop> {
        self.survey(position).find(grade, meter)
    }

    fn ticks(&self) -> usize {
        2 * self.kinds.len() * self.squares.len() * WORDS
    }

    fn repeat(&self, position: &Self::Position, rule: Rule, grade: Grade) -> Option<Finding<Rule>> {
        let survey = self.survey(position);
        // With more men left it would be a harder step than it was.
        let is_as_easy = grade == Grade::Hard
            || !matches!(rule, Rule::Leftover(_))
            || survey.is_down_to_a_pair();
        survey.examine(rule).filter(|_| is_as_easy)
    }

    fn place(&self, position: &mut Self::Position, man: Placed) {
        if let Some(choice) = self.choice(man) {
            position.place(choice);
        }
    }

    fn exclude(&self, position: &mut Self::Position, man: Placed) {
        if let Some(choice) = self.choice(man) {
            position.open[choice.kind].remove(choice.spot);
        }
    }

    /// The ways to light each dark target, those of the most awkward target first. Settling one target
    /// leads somewhere, whereas the quickest what-ifs only rule out places that nobody would try.
    fn suppositions(&self, position: &Self::Position) -> Vec<Vec<Placed>> {
        let survey = self.survey(position);
        let mut rest = survey.candidates.clone();
        let mut groups = Vec::new();
        for target in survey.by_awkwardness(survey.dark) {
            let lighters = rest.extract_if(.., |candidate| candidate.lights.contains(target));
            groups.push(lighters.map(|lighter| self.man(lighter.choice)).collect());
        }
        groups.push(rest.iter().map(|idle| self.man(idle.choice)).collect());
        groups
    }

    fn describe(&self, position: &Self::Position, finding: &Finding<Rule>) -> Step {
        self.survey(position).step(finding)
    }

    fn name(&self, man: Placed) -> String {
        format!("{} on {}", self.puzzle.roster().one(man.piece), man.square)
    }
}
