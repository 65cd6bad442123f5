//! On hover: the number of solutions, and one of them drawn.

use lsp_types::{Hover, HoverContents, HoverParams, MarkupContent, MarkupKind};
use num_traits::{One, Zero};

use super::Document;
use crate::render::{self, Scene};
use crate::solve::Solver;

pub(super) fn hover(document: &Document, params: HoverParams) -> Option<Hover> {
    let focus = document.focus(params.text_document_position_params.position)?;
    let puzzle = &focus.entry.puzzle;
    let solutions = match focus.count() {
        None => "Not counted in the time that the editor allows".to_owned(),
        Some(count) if count.is_zero() => "**No solution**".to_owned(),
        Some(count) if count.is_one() => "**1 solution**".to_owned(),
        Some(count) => format!("**{count} solutions**"),
    };
    let mut value = format!("{solutions} ({}, {})", puzzle.kind(), puzzle.size());
    if let Ok([solution]) = Solver::auto(puzzle).first(1, &focus.budget()).as_deref() {
        if !solution.men().is_empty() {
            value += &format!("\n\n{solution}");
        }
        let picture = render::excerpt(&Scene::new(puzzle, solution.men()));
        value += &format!("\n\n```text\n{picture}\n```");
    }
    let kind = MarkupKind::Markdown;
    Some(Hover {
        contents: HoverContents::Markup(MarkupContent { kind, value }),
        range: None,
    })
}
