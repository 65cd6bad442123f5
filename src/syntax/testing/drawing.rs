//! Draws a board in a random layout, with random labels.

use fastrand::Rng;

use super::pick;
use crate::chess::file_name;
use crate::puzzle::{Mark, Setup};

pub(super) struct Drawing {
    pub(super) lines: Vec<String>,
    /// Whether text may touch it.
    pub(super) is_framed: bool,
    /// Whether it may need `size` to have only one reading.
    pub(super) is_doubtful: bool,
    /// Whether it is a frame in which, without `size`, every space is a square.
    pub(super) needs_size: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    Grid,
    RuledGrid,
    Markdown,
    Frame,
    SpacedFrame,
    Bare,
    Spaced,
}

impl Layout {
    fn is_framed(self) -> bool {
        matches!(self, Self::RuledGrid | Self::Frame | Self::SpacedFrame)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Labels {
    None,
    Kata,
    White,
    Black,
}

/// The text of each square as it is seen, from the top left, and the labels.
struct View {
    rows: Vec<Vec<String>>,
    files: Vec<String>,
    ranks: Vec<String>,
}

pub(super) fn draw(rng: &mut Rng, setup: &Setup) -> Drawing {
    use Layout::{Bare, Frame, Grid, Markdown, RuledGrid, Spaced, SpacedFrame};
    let size = setup.marks.size();
    let layouts = [Grid, RuledGrid, Markdown, Frame, SpacedFrame, Bare, Spaced];
    let mut layout = pick(rng, &layouts);
    let has_long_names = setup.region_names.iter().any(|name| name.len() > 1);
    if has_long_names && (size.width() == 1 || matches!(layout, Frame | Bare)) {
        layout = Grid;
    }
    // A lone rank of men is a piece list.
    let marks = setup.marks.values();
    let is_all_men = marks.iter().all(|mark| matches!(mark, Mark::Man(_)));
    if is_all_men && size.height() == 1 && matches!(layout, Bare | Spaced) {
        layout = Frame;
    }
    let has_digits = setup.region_names.iter().any(|name| name == "1");
    let is_packed = matches!(layout, Frame | Bare);
    let labellings = [Labels::None, Labels::Kata, Labels::White, Labels::Black];
    let labels = match pick(rng, &labellings) {
        _ if is_packed && size.width() > 9 => Labels::None,
        // On so small a board, chance may make an edge of regions read as labels too.
        _ if !setup.kind.takes_pieces() && size.width() < if has_digits { 6 } else { 4 } => {
            Labels::None
        }
        labels => labels,
    };
    let empties = [".", ".", "_", "-", "·", " ", " ", " "];
    let shows_empties = matches!(layout, SpacedFrame | Bare | Spaced);
    let empty = pick(rng, &empties[..if shows_empties { 5 } else { 8 }]);
    let is_full = !marks.contains(&Mark::Empty);
    let view = View::new(rng, setup, labels, empty);
    let mut lines = match layout {
        Markdown => view.markdown(rng),
        _ => view.lines(rng, layout),
    };
    if rng.u8(..8) == 0 {
        for line in &mut lines {
            *line = line.replace(' ', "\u{A0}");
        }
    }
    Drawing {
        lines,
        is_framed: layout.is_framed(),
        needs_size: (layout == SpacedFrame && (is_full || size.width() == 1))
            || (layout == RuledGrid && size.area() == 1),
        is_doubtful: size.width() == 1 || size.height() == 1 || layout == Markdown,
    }
}

impl View {
    fn new(rng: &mut Rng, setup: &Setup, labels: Labels, empty: &str) -> Self {
        let size = setup.marks.size();
        let (hole, selector) = (pick(rng, &["x", "X"]), pick(rng, &["", "\u{FE0F}"]));
        let has_glyphs = rng.u8(..4) == 0;
        let text = |square| match setup.marks[square] {
            Mark::Empty => empty.into(),
            Mark::Target => "#".into(),
            Mark::Lit => "*".into(),
            Mark::Wall => "@".into(),
            Mark::Number(men) => men.to_string(),
            Mark::Hole => hole.into(),
            Mark::Man(man) if has_glyphs => {
                format!("{}{selector}", glyph(setup.roster.man_letter(man)))
            }
            Mark::Man(man) => setup.roster.man_letter(man).into(),
            Mark::Region(region) => setup.region_names[region.index()].clone(),
        };
        let numbers = |last| (1..=last).map(|number: usize| number.to_string());
        let letters = (0..size.width()).map(|file| file_name(file as u8));
        let (files, ranks) = match labels {
            Labels::None => (Vec::new(), Vec::new()),
            Labels::Kata => (
                numbers(size.width()).collect(),
                numbers(size.height()).collect(),
            ),
            _ => (letters.collect(), numbers(size.height()).rev().collect()),
        };
        let rows = size.rows().map(|row| row.map(text).collect()).collect();
        let mut view = Self { rows, files, ranks };
        if labels == Labels::Black {
            view.rows.iter_mut().for_each(|row| row.reverse());
            view.rows.reverse();
            view.files.reverse();
            view.ranks.reverse();
        }
        if rng.u8(..4) == 0 {
            view.files
                .iter_mut()
                .for_each(|file| file.make_ascii_uppercase());
        }
        view
    }

    fn markdown(&self, rng: &mut Rng) -> Vec<String> {
        let row = |label: Option<&str>, cells: &[String]| {
            let cells = Vec::from_iter(label.into_iter().chain(cells.iter().map(String::as_str)));
            format!("| {} |", cells.join(" | "))
        };
        let is_labelled = !self.files.is_empty();
        let header = is_labelled.then(|| row(Some(" "), &self.files));
        let ranks = self.rows.iter().enumerate();
        let ranks =
            ranks.map(|(index, cells)| row(self.ranks.get(index).map(|rank| &**rank), cells));
        let mut lines: Vec<_> = header.into_iter().chain(ranks).collect();
        let columns = self.rows[0].len() + usize::from(is_labelled);
        // Without labels, single dashes are a rank.
        let separators = ["---|", ":-:|", " --- |", ":--|", " - |", "-|"];
        let separator = pick(rng, &separators[..if is_labelled { 6 } else { 4 }]);
        lines.insert(1, format!("|{}", separator.repeat(columns)));
        lines
    }

    fn lines(&self, rng: &mut Rng, layout: Layout) -> Vec<String> {
        let (open, between, close) = match layout {
            Layout::Grid | Layout::RuledGrid | Layout::Markdown => ("| ", " | ", " |"),
            Layout::Frame => ("|", "", "|"),
            Layout::SpacedFrame => ("| ", " ", " |"),
            Layout::Bare => ("", "", ""),
            Layout::Spaced => ("", pick(rng, &[" ", "  ", "\t"]), ""),
        };
        let has_labels = !self.files.is_empty();
        let mut sides =
            || pick(rng, &[[true, false], [false, true], [true; 2]]).map(|side| side && has_labels);
        let ([left, right], [top, bottom]) = (sides(), sides());
        let margin = if left { "   " } else { "" };
        let row = |cells: &[String]| format!("{open}{}{close}", cells.join(between));
        let rule: String = row(&vec![" ".into(); self.rows[0].len()])
            .chars()
            .map(|sign| if sign == '|' { '+' } else { '-' })
            .collect();
        let rule = format!("{margin}{rule}");
        let is_framed = layout.is_framed();
        let files = format!("{margin}{}", row(&self.files).replace('|', " "));

        let mut lines = Vec::from_iter(top.then(|| files.clone()));
        for (index, cells) in self.rows.iter().enumerate() {
            if layout == Layout::RuledGrid || (is_framed && index == 0) {
                lines.push(rule.clone());
            }
            let mut line = row(cells);
            if left {
                line = format!("{:>2} {line}", self.ranks[index]);
            }
            if right {
                line = format!("{line} {}", self.ranks[index]);
            }
            lines.push(line);
        }
        lines.extend(is_framed.then(|| rule.clone()));
        lines.extend(bottom.then_some(files));
        if rng.u8(..4) == 0 {
            for line in &mut lines {
                *line = match is_framed && *line == rule {
                    true => line.replace('+', "┼").replace('-', "─"),
                    false => line.replace('|', "│"),
                };
            }
        }
        lines
    }
}

pub(super) fn glyph(letter: char) -> char {
    let index = "KQRBNPkqrbnp".find(letter).unwrap();
    char::from_u32(u32::from('♔') + index as u32).unwrap()
}
