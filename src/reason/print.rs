//! Steps as JSON, and as text with a board for each.

use serde_json::{Value, json};

use super::{Explanation, Grade, Step};
use crate::diagnostic::{counted, printable};
use crate::puzzle::{Placed, Puzzle};
use crate::render::{self, Paint, Scene};
use crate::solve::{Budget, Stop};

/// Sentences are wrapped to fit a terminal of this many columns.
const LINE_WIDTH: usize = 80;
const INDENT: &str = "   ";
/// The work of drawing a square.
const TICKS_PER_SQUARE: usize = 20;

impl Step {
    fn json(&self, puzzle: &Puzzle) -> Value {
        let written =
            |men: &[Placed]| Vec::from_iter(men.iter().map(|man| man.written(puzzle.roster())));
        json!({
            "technique": self.technique.name,
            "grade": self.grade().name(),
            "text": self.text(),
            "place": written(&self.place),
            "exclude": written(&self.exclude),
            "because": Vec::from_iter(self.because.iter().map(ToString::to_string)),
        })
    }
}

impl Explanation {
    pub(crate) fn json(&self, puzzle: &Puzzle) -> Value {
        let steps: Vec<_> = self.steps.iter().map(|step| step.json(puzzle)).collect();
        json!({"version": 1, "grade": self.grade.name(), "steps": steps})
    }

    /// Each step with the board that it starts from, and then the solution.
    pub(crate) fn text(
        &self,
        puzzle: &Puzzle,
        paint: Paint,
        budget: &Budget,
    ) -> Result<String, Stop> {
        let mut room = budget.reserve(0)?;
        let is_regions = puzzle.has_regions();
        let mut text = String::from(match is_regions {
            true => "[ ] look here   x ruled out by this step   . ruled out before\n\n",
            false => {
                "[ ] look here   # dark target   * lit so far   x closed to a piece by this step\n\n"
            }
        });
        let (mut men, mut crossed) = (Vec::new(), Vec::new());
        for (number, step) in (1..).zip(&self.steps) {
            text += &format!("{number}. {} ({})\n", step.technique.name, step.grade());
            text += &wrapped(&step.sentence, INDENT);
            for link in &step.chain {
                text += &wrapped(&link.sentence, &format!("{INDENT}- "));
            }
            let excluded = step.exclude.iter().map(|man| man.square);
            // A target that the step is about must still show whether it is dark.
            let shown = excluded
                .clone()
                .filter(|square| is_regions || !step.because.contains(square));
            let mut scene = Scene::new(puzzle, &men)
                .with_effects()
                .noting('.', crossed.iter().copied())
                .noting('x', shown)
                .marking(step.because.iter().copied());
            for man in &step.place {
                scene = scene
                    .noting(puzzle.roster().letter(man.piece), [man.square])
                    .marking([man.square]);
            }
            text += &format!("\n{}\n", scene.text(paint));
            budget.spend_on_setup(TICKS_PER_SQUARE * puzzle.size().area())?;
            room.resize(text.capacity())?;
            men.extend(&step.place);
            // A target that is closed to one piece may yet take another.
            crossed.extend(excluded.filter(|_| is_regions));
        }
        let solved = Scene::new(puzzle, &men).with_effects().text(paint);
        Ok(text + &format!("Solved:\n\n{solved}\n{}\n", self.summary()))
    }

    /// `Grade: medium, in 9 steps (8 easy, 1 medium), with no guessing.`
    pub(crate) fn summary(&self) -> String {
        let tally = |grade: Grade| {
            let grades = self.steps.iter().map(Step::grade);
            let steps = grades.filter(|&other| other == grade).count();
            (steps > 0).then(|| format!("{steps} {grade}"))
        };
        let tallies: Vec<_> = Grade::ALL.into_iter().filter_map(tally).collect();
        let steps = counted(self.steps.len(), "step");
        let mut summary = format!("Grade: {}, in {steps}", self.grade);
        if tallies.len() > 1 {
            summary += &format!(" ({})", tallies.join(", "));
        }
        if self.grade < Grade::Expert {
            summary += ", with no guessing";
        }
        summary + "."
    }
}

/// `sentence` after `opening`, with its further lines indented as far.
fn wrapped(sentence: &str, opening: &str) -> String {
    let lines = render::wrapped(&printable(sentence), LINE_WIDTH - opening.len());
    let line_break = format!("\n{}", " ".repeat(opening.len()));
    format!("{opening}{}\n", lines.join(&line_break))
}
