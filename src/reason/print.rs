//! Steps as JSON, and as text with a board for each.

use itertools::Itertools;
use serde_json::{Value, json};

use super::step::Lighting;
use super::{Explanation, Grade, Step};
use crate::diagnostic::{counted, printable};
use crate::puzzle::{Placed, Puzzle, tally};
use crate::render::{self, Paint, Scene};
use crate::solve::{Budget, Stop};

/// Sentences are wrapped to fit a terminal of this many columns.
const LINE_WIDTH: usize = 80;
const INDENT: &str = "   ";
/// The work of drawing a square.
const TICKS_PER_SQUARE: usize = 20;
const LIGHT_KEY: &str = "\
[ ] look here   # dark target   * lit so far   ( ) switched off so far
Where each piece may stand:   o open   ! open, but switched off there
                              x ruled out by this step   - ruled out before

";

impl Step {
    /// The board that it starts from, and in Chess Light one for each piece that is not free to go anywhere.
    fn pictures(&self, puzzle: &Puzzle, earlier: [&[Step]; 2], paint: Paint) -> Vec<String> {
        let earlier = earlier.into_iter().flatten();
        let men = Vec::from_iter(earlier.clone().flat_map(|step| &step.place).copied());
        let excluded = Vec::from_iter(earlier.flat_map(|step| &step.exclude).copied());
        let (bare, targets) = (Scene::new(puzzle, &men), || puzzle.targets().to_vec());
        let Lighting { dark, dim } = self.lighting.clone().unwrap_or_default();
        let lit = self.lighting.iter().flat_map(|_| targets());
        let mut board = (bare.clone().with_effects().noting('*', lit)).noting('#', dark);
        let mut pictures = Vec::new();
        for (piece, number) in tally(puzzle.pieces()) {
            let [placed, before, now] = [&men, &excluded, &self.exclude].map(|men| {
                let alike = men.iter().filter(|man| man.piece == piece);
                Vec::from_iter(alike.map(|man| man.square))
            });
            if puzzle.has_regions() {
                board = board.noting('.', before).noting('x', now);
            } else if placed.len() < number && dim.len() + before.len() + now.len() > 0 {
                let open = bare.clone().noting('o', targets()).noting('!', dim.clone());
                let open = open.noting('-', before).noting('x', now).text(Paint::Plain);
                pictures.push(format!("  {}\n{open}", puzzle.roster().noun(piece)));
            }
        }
        for man in &self.place {
            board = board
                .noting(puzzle.roster().sign(man.man()), [man.square])
                .marking([man.square]);
        }
        let board = board.marking(self.because.iter().copied()).text(paint);
        pictures.insert(0, format!("\n{board}"));
        pictures
    }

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
            false => LIGHT_KEY,
        });
        for (number, step) in (1..).zip(&self.steps) {
            let before = &self.steps[..number - 1];
            text += &format!("{number}. {} ({})\n", step.technique.name, step.grade());
            text += &wrapped(&step.sentence, INDENT);
            let drawn = |step: &Step, earlier: &[Step]| {
                let pictures = step.pictures(puzzle, [before, earlier], paint);
                budget.spend_on_setup(TICKS_PER_SQUARE * puzzle.size().area() * pictures.len())?;
                Ok(render::in_columns(pictures) + "\n\n")
            };
            for (at, link) in step.chain.iter().enumerate() {
                text += &wrapped(&link.sentence, &format!("{INDENT}- "));
                // Nobody can keep in mind where each of several pieces may still stand.
                if link.lighting.is_some() {
                    text += &drawn(link, &step.chain[..at])?;
                }
            }
            if step.lighting.is_some() && !step.chain.is_empty() {
                text += &wrapped("So it is ruled out.", INDENT);
            }
            text += &drawn(step, &[])?;
            room.resize(text.capacity())?;
        }
        let men = Vec::from_iter(self.steps.iter().flat_map(|step| step.place.clone()));
        let solved = Scene::new(puzzle, &men).with_effects().text(paint);
        Ok(text + &format!("Solved:\n\n{solved}\n{}\n", self.summary()))
    }

    /// `Grade: medium, in 9 steps (8 easy, 1 medium), with no guessing.`
    pub(crate) fn summary(&self) -> String {
        let grades = self.steps.iter().map(Step::grade).sorted();
        let tallies = (grades.dedup_with_count()).map(|(steps, grade)| format!("{steps} {grade}"));
        let tallies = Vec::from_iter(tallies);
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
