//! The deductions of Chess Light, for any men on any board.
//!
//! Until the last man is placed, a line may yet be blocked and a man may yet be shielded. So the
//! deductions are generous about what a man *might* light, and call a target *dark* only if no man on the
//! board can light it any more.

mod board;
mod reasons;
mod rules;
mod wording;

use super::logic::{Found, Logic, Outcome};
use super::{Grade, Step};
use crate::puzzle::Placed;
use crate::solve::{Meter, Stop};
pub(super) use board::Board;
use board::Position;
use rules::Rule;

impl<const WORDS: usize> Logic for Position<'_, WORDS> {
    type Rule = Rule;
    const WANDERS: bool = true;

    fn is_solved(&self) -> bool {
        self.men_left() == 0 && self.survey().dark.is_empty()
    }

    fn find(&mut self, grade: Grade, meter: &mut Meter<'_>) -> Result<Found<Rule>, Stop> {
        self.survey().find(grade, meter)
    }

    fn ticks(&self) -> usize {
        2 * self.board.kinds.len() * self.board.squares.len() * WORDS
    }

    fn repeat(&self, rule: Rule, grade: Grade) -> Option<Outcome> {
        // With more men left it would be a harder step than it was.
        let is_harder = matches!(rule, Rule::Leftover(_)) && grade < Grade::Hard;
        let survey = self.survey();
        (survey.examine(rule)).filter(|_| !is_harder || survey.is_down_to_a_pair())
    }

    fn place(&mut self, man: Placed) {
        if let Some(choice) = self.board.choice(man) {
            self.make(choice);
        }
    }

    fn exclude(&mut self, man: Placed) {
        if let Some(choice) = self.board.choice(man) {
            self.open[choice.kind].remove(choice.spot);
        }
    }

    /// The ways to light each dark target, those of the most awkward target first. Settling one target
    /// leads somewhere, whereas the quickest what-ifs only rule out places that nobody would try.
    fn suppositions(&self) -> Vec<Vec<Placed>> {
        let (board, survey) = (self.board, self.survey());
        let mut rest = survey.candidates.clone();
        let mut groups = Vec::new();
        for target in survey.by_awkwardness(survey.dark) {
            let lighters = rest.extract_if(.., |candidate| candidate.lights.contains(target));
            groups.push(lighters.map(|lighter| board.man(lighter.choice)).collect());
        }
        groups.push(rest.iter().map(|idle| board.man(idle.choice)).collect());
        groups
    }

    fn describe(&self, rule: Option<Rule>, outcome: &Outcome) -> Step {
        self.survey().step(rule, outcome)
    }
}
