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
const LIGHT_KEY: &str = "\
[ ] look here   # dark target   * lit so far   ( ) switched off so far
Where each piece may stand:   o open   ! open, but switched off there
                              x ruled out by this step   - ruled out before

";

impl Step {
    /// The board that it starts from, and in Chess Light one for each piece that is not free to go anywhere.
    fn pictures(
        &self,
        puzzle: &Puzzle,
        men: &[Placed],
        excluded: &[Placed],
        paint: Paint,
    ) -> Vec<String> {
        let squares = |men: &[Placed], piece| {
            Vec::from_iter(
                men.iter()
                    .filter(|man| man.piece == piece)
                    .map(|man| man.square),
            )
        };
        let targets = || puzzle.targets().iter().copied();
        let mut board = Scene::new(puzzle, men).with_effects();
        let mut pictures = Vec::new();
        if let Some(lighting) = &self.lighting {
            board = board
                .noting('*', targets())
                .noting('#', lighting.dark.clone());
        }
        let dim = self
            .lighting
            .as_ref()
            .map_or(&[][..], |lighting| &lighting.dim);
        for (piece, number) in render::tally(puzzle.pieces()) {
            let (before, now) = (squares(excluded, piece), squares(&self.exclude, piece));
            if puzzle.has_regions() {
                board = board.noting('.', before).noting('x', now);
            } else if squares(men, piece).len() < number && dim.len() + before.len() + now.len() > 0
            {
                let open = Scene::new(puzzle, men)
                    .noting('o', targets())
                    .noting('!', dim.to_vec());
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
        let (mut men, mut excluded) = (Vec::new(), Vec::new());
        for (number, step) in (1..).zip(&self.steps) {
            text += &format!("{number}. {} ({})\n", step.technique.name, step.grade());
            text += &wrapped(&step.sentence, INDENT);
            let drawn = |step: &Step, men: &[Placed], excluded: &[Placed]| {
                let pictures = step.pictures(puzzle, men, excluded, paint);
                budget.spend_on_setup(TICKS_PER_SQUARE * puzzle.size().area() * pictures.len())?;
                Ok(render::in_columns(pictures) + "\n\n")
            };
            for (at, link) in step.chain.iter().enumerate() {
                text += &wrapped(&link.sentence, &format!("{INDENT}- "));
                // Nobody can keep in mind where each of several pieces may still stand.
                if link.lighting.is_some() {
                    let (mut men, mut excluded) = (men.clone(), excluded.clone());
                    for earlier in &step.chain[..at] {
                        men.extend(&earlier.place);
                        excluded.extend(&earlier.exclude);
                    }
                    text += &drawn(link, &men, &excluded)?;
                }
            }
            if step.lighting.is_some() && !step.chain.is_empty() {
                text += &wrapped("So it is ruled out.", INDENT);
            }
            text += &drawn(step, &men, &excluded)?;
            room.resize(text.capacity())?;
            men.extend(&step.place);
            excluded.extend(&step.exclude);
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
