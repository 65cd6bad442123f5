//! Proves the claims of one puzzle, with no more search than they need.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::explain;
use super::snapshot::Facts;
use super::{Search, Solutions, extreme};
use crate::diagnostic::{Code, Diagnostic, Place, counted};
use crate::puzzle::Solution;
use crate::reason::{self, Grade};
use crate::solve::{Budget, Method, Part, Progress, Stop};
use crate::syntax::Located;

/// Ticks for a search that only makes a message more helpful.
const HINT_ALLOWANCE: u64 = 2_000_000;

impl Search<'_> {
    /// Whether every claim holds. The outcome gets the findings.
    pub(crate) fn prove(&mut self) -> Result<bool, Stop> {
        self.prove_claims()?;
        let too_hard = self.too_hard()?;
        self.add(too_hard);
        Ok(!self.outcome.has_errors())
    }

    fn prove_claims(&mut self) -> Result<(), Stop> {
        let (entry, claims) = (self.entry, &self.entry.claims);
        let (stars, stated) = (claims.lit.as_ref(), claims.solution.as_ref());
        self.add(stars.and_then(|stars| explain::wrong_lighting(entry, stars)));
        let wrong_solution = stated.and_then(|stated| explain::wrong_solution(entry, stated));
        let lawful = stated.filter(|_| wrong_solution.is_none());
        let mut solvability_is_settled =
            claims.count.is_some() || claims.fundamental.is_some() || lawful.is_some();
        solvability_is_settled |=
            self.checker.solutions == Solutions::AsStated && claims.solvable.is_none();
        self.add(wrong_solution);

        let is_extreme = entry.puzzle.extreme().is_some();
        if is_extreme && (claims.placed.is_some() || lawful.is_some()) {
            let Some(best) = self.first(1)?.pop() else {
                self.outcome.count = Some(BigUint::ZERO);
                self.add([self.no_solution()]);
                return Ok(());
            };
            self.add(extreme::faults(entry, lawful, &best));
            solvability_is_settled = true;
        }
        if let Some(claimed) = &claims.count {
            let actual = self.count()?;
            self.add((actual != claimed.value).then(|| self.count_mismatch(claimed, &actual)));
        }
        if let Some(claimed) = &claims.fundamental {
            let actual = self.solver.fundamental(self.budget)?;
            self.add(
                (actual != claimed.value).then(|| self.fundamental_mismatch(claimed, &actual)),
            );
        }

        let expects_one = self.unique_claim().is_some() || self.warns_of_a_second();
        let wanted = match expects_one {
            true if self.outcome.count.as_ref().is_some_and(BigUint::is_one) => 0,
            true => 2,
            false => usize::from(!solvability_is_settled),
        };
        if wanted > 0 {
            let found = self.first(wanted)?;
            if found.len() < wanted {
                self.outcome.count = Some(found.len().into());
            }
            self.add(self.judge_first(found));
        }
        Ok(())
    }

    /// The number of solutions, which the outcome keeps.
    pub(crate) fn count(&mut self) -> Result<BigUint, Stop> {
        let count = match (self.outcome.count.clone()).or_else(|| self.facts()?.count.clone()) {
            Some(known) => known,
            None => self.solver.count(Part::WHOLE, self.budget)?,
        };
        Ok(self.outcome.count.insert(count).clone())
    }

    fn add(&mut self, findings: impl IntoIterator<Item = Diagnostic>) {
        self.outcome.diagnostics.extend(findings);
    }

    /// Another method is there to cross-check the engines, which found these.
    fn facts(&self) -> Option<&Facts> {
        let facts = self.checker.facts.get(&self.entry.puzzle);
        facts.filter(|_| self.checker.resources.method == Method::Auto)
    }

    /// It has no allowance, so that a message is the same in whichever pass its puzzle is decided.
    fn hint_budget(&self) -> Budget {
        (self.checker.budget(self.entry)).with_progress(Progress::default())
    }

    /// `--hardest`. A puzzle that has no grade is never too hard.
    fn too_hard(&self) -> Result<Option<Diagnostic>, Stop> {
        let Some(hardest @ (Grade::Easy | Grade::Medium | Grade::Hard)) = self.checker.hardest
        else {
            return Ok(None);
        };
        let rating = reason::rating(&self.entry.puzzle, self.solver, self.budget)?.ok();
        let grade = rating.map(|rating| rating.grade);
        Ok(grade.filter(|&grade| grade > hardest).map(|grade| {
            let message =
                format!("the puzzle is graded {grade}, and the hardest allowed is {hardest}");
            let needs = match grade {
                Grade::Easy | Grade::Medium => "counting or covering",
                Grade::Hard => "a what-if",
                Grade::Expert => "a guess",
            };
            Diagnostic::error(Code::TooHard, self.entry.place.clone(), message)
                .with_help(format!("`chesspuz explain` shows where it needs {needs}"))
        }))
    }

    /// One solution or two, or all if there are fewer.
    fn first(&self, wanted: usize) -> Result<Vec<Solution>, Stop> {
        match self.facts().and_then(|facts| facts.first_two.as_ref()) {
            Some(known) => Ok(known.iter().take(wanted).cloned().collect()),
            None => self.solver.first(wanted, self.budget),
        }
    }

    /// Where exactly one solution is asked for, if it is.
    fn unique_claim(&self) -> Option<&Place> {
        let claim = self.entry.claims.unique.as_ref();
        let claim = claim.filter(|unique| unique.value);
        let required = (self.checker.solutions == Solutions::Unique).then_some(&self.entry.place);
        claim.map(|unique| &unique.place).or(required)
    }

    fn unsolvable_claim(&self) -> Option<&Place> {
        let solvable = self.entry.claims.solvable.as_ref()?;
        (!solvable.value).then_some(&solvable.place)
    }

    fn warns_of_a_second(&self) -> bool {
        let claims = &self.entry.claims;
        self.entry.puzzle.kind().expects_one_solution()
            && self.checker.solutions != Solutions::AsStated
            && claims.placed.is_none()
            && claims.count.is_none()
            && claims.fundamental.is_none()
            && claims.unique.is_none()
            && self.unsolvable_claim().is_none()
    }

    /// Holds the first solutions found against `solvable` and `unique`.
    fn judge_first(&self, found: Vec<Solution>) -> Option<Diagnostic> {
        let entry = self.entry;
        let Some(first) = found.first() else {
            let expected = self.unsolvable_claim().is_some() && self.unique_claim().is_none();
            return (!expected).then(|| self.no_solution());
        };
        if let Some(place) = self.unsolvable_claim() {
            let message = "the puzzle claims to have no solution, but it has one";
            let error = Diagnostic::error(Code::UnexpectedSolution, place.clone(), message)
                .with_help("change the puzzle, or drop the claim");
            return Some(explain::with_solution(error, entry, first));
        }
        let both = <[Solution; 2]>::try_from(found).ok()?;
        let diagnostic = match self.unique_claim() {
            Some(place) => {
                let message = "the solution must be unique, but there is a second one";
                Diagnostic::error(Code::NotUnique, place.clone(), message)
                    .with_help("change the puzzle until only one solution is left")
            }
            None => {
                let message = "the puzzle has a second solution";
                Diagnostic::warning(Code::SecondSolution, entry.place.clone(), message)
                    .with_help("if that is meant, record the `count` or set `unique` to false")
            }
        };
        Some(self.with_second_solution(diagnostic, &both))
    }

    fn no_solution(&self) -> Diagnostic {
        let claimed = self.entry.claims.solvable.as_ref();
        let claimed = claimed.map(|solvable| &solvable.place);
        let place = self.unique_claim().or(claimed).unwrap_or(&self.entry.place);
        let help = match self.unique_claim() {
            Some(_) => {
                "it must have exactly one; see that the board and the pieces are as you meant them"
            }
            None => "if that is meant, set `solvable` to false",
        };
        let message = "the puzzle has no solution";
        let error = Diagnostic::error(Code::NoSolution, place.clone(), message);
        self.with_reading(error.with_help(help))
    }

    fn count_mismatch(&self, claimed: &Located<BigUint>, actual: &BigUint) -> Diagnostic {
        let expected = counted(&claimed.value, "solution");
        let message = format!("expected {expected}, found {actual}");
        let mut error = Diagnostic::error(Code::CountMismatch, claimed.place.clone(), message)
            .with_help(format!(
                "if the puzzle is as you meant it, write {actual}, or run `chesspuz bless --force`"
            ));
        let hint = self.hint_budget().with_allowance(HINT_ALLOWANCE);
        if claimed.value < *actual && self.solver.fundamental(&hint).as_ref() == Ok(&claimed.value)
        {
            error = error.with_note(format!(
                "{} is the number without mirror images and rotations, which the `fundamental` key claims",
                claimed.value
            ));
        }
        let shows_a_second = claimed.value.is_one() && self.unique_claim().is_none();
        let wanted = match claimed.value.is_zero() {
            true => 1,
            false => 2 * usize::from(shows_a_second),
        };
        match (wanted, self.solver.first(wanted, &hint).as_deref()) {
            (1, Ok([first])) => explain::with_solution(error, self.entry, first),
            (2, Ok([first, second])) => {
                let both = [first.clone(), second.clone()];
                self.with_second_solution(self.with_drawing_hint(error), &both)
            }
            _ => self.with_reading(error),
        }
    }

    fn fundamental_mismatch(&self, claimed: &Located<BigUint>, actual: &BigUint) -> Diagnostic {
        let expected = counted(&claimed.value, "fundamental solution");
        let message = format!("expected {expected}, found {actual}");
        let note = match self.entry.puzzle.symmetries().len() {
            1 => "the puzzle has no symmetry, so every solution is fundamental".to_owned(),
            symmetries => format!("the puzzle has {symmetries} symmetries, the identity included"),
        };
        let error = Diagnostic::error(Code::FundamentalMismatch, claimed.place.clone(), message)
            .with_note(note)
            .with_help(format!("if the puzzle is as you meant it, write {actual}"));
        self.with_reading(error)
    }

    /// Shows how the puzzle was read, since that is where a false claim most often comes from.
    fn with_reading(&self, diagnostic: Diagnostic) -> Diagnostic {
        let (puzzle, earlier) = (&self.entry.puzzle, &self.outcome.diagnostics);
        let has_none = self.outcome.count == Some(BigUint::ZERO);
        let cause = has_none.then(|| explain::cause::find(puzzle, &self.hint_budget()));
        let diagnostic = self.with_drawing_hint(diagnostic);
        explain::with_board(diagnostic, puzzle, earlier, cause.flatten())
    }

    fn with_second_solution(&self, diagnostic: Diagnostic, both: &[Solution; 2]) -> Diagnostic {
        explain::with_second_solution(diagnostic, self.entry, both, &self.hint_budget())
    }

    fn with_drawing_hint(&self, diagnostic: Diagnostic) -> Diagnostic {
        let puzzle = &self.entry.puzzle;
        let mut drawn: Vec<_> = puzzle.drawn().iter().map(|&(_, man)| man).collect();
        let mut pieces = puzzle.army().men().to_vec();
        drawn.sort_unstable();
        pieces.sort_unstable();
        if drawn.is_empty() || drawn != pieces {
            return diagnostic;
        }
        let note =
            "the drawing was taken as fixed men, not as an example, so `pieces` come on top of it";
        diagnostic.with_note(match puzzle.as_non_attacking() {
            Some(_) => format!("{note}; for an example, drop `pieces`"),
            None => note.to_owned(),
        })
    }
}
