//! The markup of one puzzle, and of its answer. Every text from a puzzle passes through [`escaped`].

use serde_json::Value;

use super::Answer;
use crate::puzzle::Puzzle;
use crate::reason::{Explanation, Step};
use crate::render::{Scene, captions, escaped, icon, question};
use crate::syntax::{Entry, Key};

/// A board with more files than this has a row to itself.
const WIDEST_IN_A_COLUMN: usize = 14;
/// More men of one kind than this are shown as a number and one icon, which is quicker to read.
const MOST_ICONS: usize = 4;

pub(super) struct Figure<'a> {
    pub(super) number: usize,
    pub(super) entry: &'a Entry,
    pub(super) answer: Option<&'a Answer>,
}

impl Figure<'_> {
    pub(super) fn puzzle(&self) -> String {
        let (number, entry) = (self.number, self.entry);
        let author = self.text_of(Key::Author).map(|name| format!("by {name}"));
        let byline = Vec::from_iter(author.into_iter().chain(self.text_of(Key::Difficulty)));
        let hint = self.text_of(Key::Hint).map(|hint| format!("Hint: {hint}"));
        let source = self.text_of(Key::Source).map(|it| format!("Source: {it}"));
        // The question already says how many stars there are.
        let mut moves = captions(&entry.puzzle);
        moves.retain(|_| !entry.puzzle.has_regions());
        let moves: Vec<_> = moves.into_iter().map(|(_, caption)| caption).collect();
        let caption = [
            tray(&entry.puzzle),
            paragraph("prose", &entry.prose.replace('\n', " ")),
            paragraph("task", &question(entry)),
            paragraph("moves", &moves.join("\n")),
            paragraph("byline", &byline.join(" · ")),
            paragraph("byline", &source.unwrap_or_default()),
            paragraph("hint", &hint.unwrap_or_default()),
            self.answer.map_or_else(String::new, |_| {
                format!("<p class=\"jump\"><a href=\"#answer-{number}\">Answer</a></p>")
            }),
        ];
        let heading = format!("{number}. {}", escaped(&entry.name));
        let scene = Scene::new(&entry.puzzle, &[]);
        self.markup("puzzle", &heading, Some(scene), &caption.concat())
    }

    pub(super) fn answer(&self) -> Option<String> {
        let (number, entry, answer) = (self.number, self.entry, self.answer?);
        let scene = (answer.solution.as_ref()).map(|it| Scene::new(&entry.puzzle, it.men()));
        let scene = match entry.puzzle.light_givers() {
            Some(_) => scene.map(Scene::with_effects),
            None => scene,
        };
        let name = escaped(&entry.name);
        let heading = format!("<a href=\"#puzzle-{number}\">{number}. {name}</a>");
        // A note may give the answer away, so it comes with the answer.
        let note = self.text_of(Key::Note).unwrap_or_default();
        let caption = paragraph("men", &answer.words) + &paragraph("prose", &note);
        let figure = self.markup("answer", &heading, scene, &caption);
        Some(match &answer.steps {
            Some(steps) => format!("<div class=\"worked\">\n{figure}{}</div>\n", worked(steps)),
            None => figure,
        })
    }

    fn markup(&self, part: &str, heading: &str, scene: Option<Scene<'_>>, caption: &str) -> String {
        let (number, files) = (self.number, self.entry.puzzle.size().width());
        let is_large = scene.is_some() && files > WIDEST_IN_A_COLUMN;
        let class = if is_large { " class=\"large\"" } else { "" };
        // The steps call the regions by their names.
        let has_steps = self.answer.is_some_and(|answer| answer.steps.is_some());
        let diagram = scene.map(|scene| scene.inline_svg(&self.entry.name, has_steps));
        format!(
            "<figure id=\"{part}-{number}\"{class} style=\"--files:{files}\">\n<h3>{heading}</h3>\n{}\n\
             <figcaption>{caption}</figcaption>\n</figure>\n",
            diagram.unwrap_or_default()
        )
    }

    fn text_of(&self, key: Key) -> Option<String> {
        Some(match self.entry.keys.get(key)? {
            Value::String(text) => text,
            other => other.to_string(),
        })
    }
}

/// The men to place, as icons.
fn tray(puzzle: &Puzzle) -> String {
    let icons = |(man, number)| match (icon(puzzle.roster(), man, false), number) {
        (icon, Some(number @ 0..=MOST_ICONS)) => icon.repeat(number),
        (icon, Some(number)) => format!("<span>{number}×{icon}</span>"),
        (icon, None) => format!("<span>?×{icon}</span>"),
    };
    let tray: String = puzzle.army().squads().into_iter().map(icons).collect();
    match tray.is_empty() {
        true => tray,
        false => format!("<p class=\"tray\">{tray}</p>"),
    }
}

fn worked(explanation: &Explanation) -> String {
    let item = |step: &Step| format!("<li>{}</li>\n", escaped(&step.text()));
    let items: String = explanation.steps.iter().map(item).collect();
    let summary = paragraph("byline", &explanation.summary());
    format!("<ol>\n{items}</ol>\n{summary}\n")
}

/// Nothing, if there is no text.
fn paragraph(class: &str, text: &str) -> String {
    let lines: Vec<_> = text.trim().lines().map(escaped).collect();
    match lines.is_empty() {
        true => String::new(),
        false => format!("<p class=\"{class}\">{}</p>", lines.join("<br>")),
    }
}
