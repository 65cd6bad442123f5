//! Boards as text: whole, or cut down to fit in a diagnostic.

use super::frame::{Layout, Window};
use super::layout::{Paint, style};
use super::scene::{Cell, Scene};
use crate::chess::Square;
use crate::puzzle::Mark;

/// The longest side of a picture inside a diagnostic.
const EXCERPT_SIDE: u8 = 20;
/// The most columns that pictures may fill side by side.
const PAGE_WIDTH: usize = 90;

/// An uncoloured picture of bounded size with its legend, and no final newline.
pub(crate) fn excerpt(scene: &Scene<'_>) -> String {
    let window = scene.window_on_marks();
    let mut lines = vec![scene.part(&window, Paint::Plain).trim_end().to_owned()];
    lines.extend(scene.legend());
    lines.extend(super::moves::board(scene.puzzle));
    lines.extend(window.caption(scene.size()));
    lines.join("\n")
}

/// Two excerpts of one board under their titles; one below the other if they are too wide.
pub(crate) fn side_by_side(pictures: [(&str, &Scene<'_>); 2]) -> String {
    let first = pictures[0].1;
    let window = first.window_on_marks();
    let titled = |(title, scene): (&str, &Scene<'_>)| {
        format!("{title}\n") + &scene.part(&window, Paint::Plain)
    };
    let mut lines = vec![in_columns(pictures.map(titled))];
    lines.extend(window.caption(first.size()));
    lines.join("\n")
}

/// Blocks of lines side by side, in as many rows as they need, with no final newline.
pub(crate) fn in_columns(blocks: impl IntoIterator<Item = String>) -> String {
    // Each colour runs from an escape to an `m`, and takes no room.
    let width = |line: &str| {
        let colours = line.split('\x1b').skip(1).filter_map(|rest| rest.find('m'));
        line.chars().count() - colours.map(|end| end + 2).sum::<usize>()
    };
    let (mut lines, mut top, mut left) = (Vec::<String>::new(), 0, 0);
    for block in blocks {
        let room = block.lines().map(width).max().unwrap_or(0) + 4;
        if left + room > PAGE_WIDTH {
            (top, left) = (lines.len(), 0);
        }
        lines.resize(lines.len().max(top + block.lines().count()), String::new());
        for (line, more) in lines[top..].iter_mut().zip(block.lines()) {
            *line += &(" ".repeat(left - width(line)) + more);
        }
        left += room;
    }
    lines.join("\n")
}

impl Scene<'_> {
    /// The whole board. Each line ends in a newline.
    pub(crate) fn text(&self, paint: Paint) -> String {
        self.part(&Window::whole(self.size()), paint)
    }

    fn part(&self, window: &Window, paint: Paint) -> String {
        let layout = self.layout();
        window.draw(layout, |at, text| {
            let style = (paint == Paint::Coloured).then(|| style(at, self.cells[at]));
            let square = self.square(self.cells[at], layout);
            *text += &format!("{0}{square}{0:#}", style.unwrap_or_default());
        })
    }

    /// What the marks of effects mean, for those that the picture has.
    pub(crate) fn legend(&self) -> Option<String> {
        if !self.has_effects() {
            return None;
        }
        let (starred, plain) = match self.puzzle.light_givers() {
            Some(_) if self.puzzle.is_lighting_diagram() => ("* lit", ""),
            Some(_) => ("* lit target", "# dark target"),
            None => ("* attacked target", "# unattacked target"),
        };
        let meanings = [
            ('*', starred),
            ('#', plain),
            ('+', "+ other lit square"),
            ('-', "- line blocked"),
            (':', ": attacked"),
        ];
        let drawn = meanings
            .into_iter()
            .filter(|&(sign, _)| self.any(|cell| self.sign(cell) == Some(sign)));
        let mut legend: Vec<_> = drawn.map(|(_, meaning)| meaning).collect();
        if self.layout() == Layout::Wide(1) && self.any(|cell| cell.switched_off && !cell.marked) {
            legend.push("( ) switched off");
        }
        (!legend.is_empty()).then(|| legend.join("   "))
    }

    fn window_on_marks(&self) -> Window {
        let first = |wanted: fn(&Cell) -> bool| self.cells.iter().find(|(_, cell)| wanted(cell));
        let focus = first(|cell| cell.marked).or_else(|| first(|cell| cell.mark != Mark::Empty));
        let focus = focus.map_or(Square::new(0, 0), |(square, _)| square);
        Window::around(focus, EXCERPT_SIDE, self.size())
    }
}
