//! `chesspuz show`

use super::{Answer, Failure, PuzzleArgs, output};
use crate::check::explain;
use crate::diagnostic::{Source, printable};
use crate::puzzle::Solution;
use crate::render::{self, Paint, Scene};
use crate::syntax::{Entry, Item, parse_solution};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  chesspuz show beginner.board
  chesspuz show beginner.board --solution 'c4, f4'
  chesspuz show club.toml --name kata --format json
  chesspuz show beginner.board --format svg > beginner.svg")]
pub(super) struct Args {
    /// Put the men here, and show what they light or attack; it need not be right
    #[arg(long, value_name = "TEXT")]
    solution: Option<String>,

    /// How to print it
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    puzzle: PuzzleArgs,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Format {
    /// The board and the keys, in colour on a terminal
    #[default]
    Text,
    /// One object with every key of the puzzle
    Json,
    /// A picture that needs no other file
    Svg,
}

impl Args {
    pub(super) fn run(self) -> Result<Answer, Failure> {
        // Whether a placement is a solution is a question, which a guess cannot answer.
        let entry = match self.solution {
            Some(_) => self.puzzle.load()?,
            None => self.puzzle.load_by(Item::opened)?,
        };
        let parse = |text: &String| parse_solution(&Source::of("--solution", text), &entry.puzzle);
        let solution = self.solution.as_ref().map(parse).transpose()?;
        let solution = solution.as_ref();
        match self.format {
            Format::Text => output::print_styled([text(&entry, solution)]),
            Format::Json => output::print_json(&render::json(&entry, solution)),
            Format::Svg => output::print(scene(&entry, solution).svg(&entry.name)),
        }
        Ok(Answer::Yes)
    }
}

fn scene<'a>(entry: &'a Entry, solution: Option<&Solution>) -> Scene<'a> {
    let men = solution.map_or(&[][..], Solution::men);
    let scene = Scene::new(&entry.puzzle, men);
    match solution {
        Some(_) => scene
            .with_effects()
            .marking(explain::culprits(&entry.puzzle, men)),
        None if entry.puzzle.is_lighting_diagram() => scene.with_effects(),
        None => scene,
    }
}

fn text(entry: &Entry, solution: Option<&Solution>) -> String {
    let scene = scene(entry, solution);
    let mut lines = vec![
        printable(&entry.name).into_owned(),
        String::new(),
        scene.text(Paint::Coloured),
    ];
    if let Some(legend) = scene.legend() {
        lines.push(legend + "\n");
    }
    let captions = render::captions(&entry.puzzle);
    if !captions.is_empty() {
        lines.extend(captions.into_iter().map(|(_, caption)| caption));
        lines.push(String::new());
    }
    lines.extend(keys(entry, solution));
    let remarks = match solution {
        Some(solution) => verdict(entry, solution),
        None if entry.puzzle.is_lighting_diagram() => explain::account(&entry.puzzle, &[]),
        None => Vec::new(),
    };
    if !remarks.is_empty() {
        lines.push(String::new());
    }
    lines.extend(remarks);
    lines.join("\n") + "\n"
}

/// The keys as a board file has them, less those that the title and the board stand for.
fn keys(entry: &Entry, solution: Option<&Solution>) -> Vec<String> {
    let mut text = render::opening_keys(&entry.puzzle);
    let json = render::json(entry, solution);
    for (key, value) in json.as_object().into_iter().flatten() {
        match key.as_str() {
            "version" | "name" | "kind" | "width" | "height" | "size" | "pieces" => {}
            "queens" | "fen" | "rows" => {}
            key => text += &render::line(&printable(key), value),
        }
    }
    text.lines().map(|line| printable(line).into()).collect()
}

fn verdict(entry: &Entry, solution: &Solution) -> Vec<String> {
    let (puzzle, men) = (&entry.puzzle, solution.men());
    let heading = match puzzle.faults(men).is_empty() {
        true => "This is a solution.",
        false => "This is not a solution; the faults are in [ ].",
    };
    let details = explain::account(puzzle, men).into_iter();
    let details = details.map(|detail| format!("- {detail}"));
    std::iter::once(heading.to_owned()).chain(details).collect()
}
