//! The book's markup: its rules, its puzzles and its answers.

use std::num::NonZeroUsize;
use std::sync::Arc;

use indexmap::IndexSet;

use super::Answer;
use super::figure::Figure;
use crate::render::{escaped, rules};
use crate::syntax::Entry;

const STYLE: &str = include_str!("style.css");
/// With more to a sheet, the diagrams would be too small to write in.
pub(crate) const MOST_PER_PAGE: usize = 12;

pub(crate) struct Book<'a> {
    pub(crate) title: &'a str,
    pub(crate) puzzles: &'a [(Arc<Entry>, Option<Answer>)],
    /// `None` leaves it to the browser to fill each sheet.
    pub(crate) per_page: Option<NonZeroUsize>,
}

impl Book<'_> {
    pub(crate) fn html(&self) -> String {
        let numbered = (1..).zip(self.puzzles);
        let figures = Vec::from_iter(numbered.map(|(number, (entry, answer))| Figure {
            number,
            entry,
            answer: answer.as_ref(),
        }));
        let puzzles: Vec<_> = figures.iter().map(Figure::puzzle).collect();
        let puzzles = section("Puzzles", self.sheets(&puzzles));
        let answers = figures.iter().filter_map(Figure::answer).collect();
        let answers = section("Answers", answers);
        let (title, rules) = (escaped(self.title), self.rules());
        format!(
            r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body>
<h1>{title}</h1>
<div class="rules">
{rules}</div>
{puzzles}{answers}</body>
</html>
"#
        )
    }

    /// Each rule that some puzzle needs: those of the kinds, and then those of the boards.
    fn rules(&self) -> String {
        let of_each = self.puzzles.iter().map(|(entry, _)| rules(&entry.puzzle));
        let of_kinds = of_each.clone().map(|rules| rules[0]);
        let needed: IndexSet<_> = of_kinds.chain(of_each.flatten()).collect();
        let paragraph = |(heading, text)| format!("<p><b>{heading}.</b> {text}</p>\n");
        needed.into_iter().map(paragraph).collect()
    }

    fn sheets(&self, figures: &[String]) -> String {
        let Some(per_page) = self.per_page.map(NonZeroUsize::get) else {
            return figures.concat();
        };
        let across = match per_page {
            ..=2 => 1,
            3..=6 => 2,
            _ => 3,
        };
        let style = format!("--columns:{across};--rows:{}", per_page.div_ceil(across));
        let sheet = |figures: &[String]| {
            let figures = figures.concat();
            format!("<div class=\"sheet\" style=\"{style}\">\n{figures}</div>\n")
        };
        figures.chunks(per_page).map(sheet).collect()
    }
}

fn section(heading: &str, figures: String) -> String {
    if figures.is_empty() {
        return figures;
    }
    let id = heading.to_lowercase();
    format!(
        "<section id=\"{id}\">\n<h2>{heading}</h2>\n<div class=\"figures\">\n{figures}</div>\n</section>\n"
    )
}
