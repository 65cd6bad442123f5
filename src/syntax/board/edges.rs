//! Which edges of a table are labels, where they might be squares instead.
//!
//! Names of regions, numbered squares, zeros and ones, and the men of a legend can all count up or down
//! as labels do. So each such edge is tried both ways, and the readings that fit are kept.

use super::labels::Labels;
use super::rows::is_bar;
use super::table::{Layout, Table};
use super::{Picture, forms, second_board};
use crate::diagnostic::Code;
use crate::import::{is_blank, offset};
use crate::syntax::doubt::{Fault, Step};
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::Faults;
use crate::syntax::key::Key;
use crate::syntax::text::characters;

/// The readings that fit, those with the fewest labels first. If none does, the one that comes closest.
pub(super) fn readings(table: Table<'_>) -> Vec<Table<'_>> {
    let mut all = vec![table];
    for with_labels in [Table::with_files, Table::with_ranks] {
        for side in [0, 1] {
            let more = Vec::from_iter(all.iter().filter_map(|table| with_labels(table, side)));
            all.extend(more);
        }
    }
    all.iter_mut().for_each(Table::unfold);
    if all.len() > 1 {
        all.sort_by_cached_key(|it| (it.misfits(), it.labelled_edges(), it.lacks_a_corner()));
        all.truncate(all.partition_point(|table| table.misfits() == 0).max(1));
    }
    all
}

/// The picture of the first of the `readings`, unless `size` chooses another.
pub(super) fn picture(
    excerpt: &Excerpt,
    readings: &[Table],
    faults: &mut Faults,
) -> Option<Picture> {
    let (first, last) = (&readings[0], &readings[readings.len() - 1]);
    let (hints, sides) = (&first.hints, |it: &Table| [it.width(), it.rows.len()]);
    // Regions, zeros and ones are labels only where they must be. For other marks, that is left open.
    let has_lettered_men = first.is_drawn() && last.files.iter().any(|it| it.is_lettered);
    let is_open = sides(first) != sides(last)
        && !hints.has_regions
        && (hints.has_numbers || has_lettered_men);
    let stated = hints.size.map(|size| [size.width(), size.height()]);
    let sized = (readings.iter()).find(|it| is_open && Some(sides(it)) == stated);
    let table = sized.unwrap_or(first);
    let marks = |it: &Table| Vec::from_iter(it.squares().0.into_iter().map(|(_, mark)| mark));
    let is_a_rival = |other: &&Table| {
        hints.has_regions
            && table.is_drawn()
            && sides(other) == sides(table)
            && marks(other) != marks(table)
    };
    if let Some(other) = readings.iter().skip(1).find(is_a_rival) {
        let message = "this board reads two ways: with labels on one edge, or on another";
        let fault = excerpt.error(Code::TwoReadings, table.text.lines().next()?, message);
        let start = excerpt.place(other.rows[0].text);
        let fault = fault.with_also(start, "in one reading, the board starts here");
        faults.push(fault.with_help("remove the labels, or frame the board and put them outside"));
        return None;
    } else if let Some(start) = table.second_board() {
        faults.push(second_board(excerpt, start));
        return None;
    }
    let may_be_labelled = match hints.has_numbers {
        // Labels with a slip in them fit no reading, but they must not pass for numbered squares.
        true => first.rows.len().min(first.width()) > 1 && (is_open || first.has_a_corner()),
        false => is_open,
    };
    if may_be_labelled && stated.is_none() {
        let ([left, right], files) = (last.rows[0].labels, last.files.first());
        let edge = (files.map(|it| it.text).or(left).or(right)).unwrap_or(first.rows[0].text);
        let message = "this edge of the board reads two ways: as squares, or as labels";
        let sized =
            |[width, height]: [usize; 2]| [Step::set(Key::Size, format!("{width}x{height}"))];
        let labelled = sides(last).map(|side| side - usize::from(!is_open));
        let doubt =
            Fault::doubt(excerpt.place(edge), message).reading("squares", sized(sides(first)));
        faults.push(doubt.reading("labels", sized(labelled)));
    }
    faults.extend(table.extra_rank(excerpt));
    table.picture(excerpt, faults)
}

impl<'t> Table<'t> {
    /// The table whose top or bottom row is file labels.
    fn with_files(&self, side: usize) -> Option<Self> {
        let index = side * (self.rows.len().checked_sub(2)? + 1);
        let row = Some(&self.rows[index]).filter(|row| row.labels == [None; 2])?;
        let files = Labels::of_row(row).filter(|it| it.len() > 1 || self.hints.size.is_some())?;
        let is_wanted = match &self.files[..] {
            [] => self.may_have_labels(files.is_lettered),
            [opposite] => self.may_have_labels(files.is_lettered) && opposite.words == files.words,
            _ => false,
        };
        let mut table = is_wanted.then(|| self.clone())?;
        table.rows.remove(index);
        table.files.push(files);
        Some(table)
    }

    /// The table whose left or right column is rank labels.
    fn with_ranks(&self, side: usize) -> Option<Self> {
        let numbers: Option<Vec<_>> = self.rows.iter().map(|row| row.number_at(side)).collect();
        let has_enough =
            !self.rows.is_empty() && (self.is_drawn() || self.rows.len() + self.files.len() > 1);
        let mut table =
            (has_enough && self.may_have_labels(false) && Labels::numbers(numbers?).is_run())
                .then(|| self.clone())?;
        table.rows.iter_mut().for_each(|row| row.take_label(side));
        Some(table)
    }

    fn may_have_labels(&self, are_lettered: bool) -> bool {
        match self.layout {
            Layout::Nested | Layout::OneLine => false,
            Layout::Frame => self.hints.has_regions || are_lettered,
            _ => true,
        }
    }

    pub(super) fn labelled_edges(&self) -> usize {
        self.files.len() + self.rows[0].labels.iter().flatten().count()
    }

    /// Whether a form has labels on the left, and its file labels leave no room for those.
    fn lacks_a_corner(&self) -> bool {
        let (rank, may_lack_one) = (&self.rows[0], !self.is_drawn() && self.rows.len() > 1);
        let files = self.files.first().filter(|_| may_lack_one);
        (files.zip(rank.labels[0])).is_some_and(|(files, label)| {
            offset(files.text, files.words[0]) <= offset(rank.text, label)
        })
    }

    /// Cuts into squares the words that hold several.
    fn unfold(&mut self) {
        let has_words = match self.layout {
            Layout::Grid => false,
            _ if !self.is_drawn() => return forms::unfold(self),
            _ if self.hints.has_regions => self.rows.len() > 1 && self.width() == 1,
            layout => layout == Layout::Bare,
        };
        for row in self.rows.iter_mut().filter(|_| has_words) {
            row.cells = row.cells.iter().copied().flat_map(characters).collect();
        }
    }

    /// How many things keep it from being a board.
    fn misfits(&self) -> usize {
        let ((squares, names), width) = (self.squares(), self.width());
        let strays = squares.iter().filter(|(_, mark)| mark.is_none());
        let ragged = self.rows.iter().filter(|row| row.cells.len() != width);
        let miscounted = self.files.iter().filter(|files| files.len() != width);
        let sides = [self.rows.len(), names.len()].into_iter();
        let uneven = sides.filter(|&side| self.hints.has_regions && side != width);
        // Labels after a blank corner may be no more than a zero and a one.
        let is_headed = !self.is_drawn() && !self.hints.has_numbers && self.has_a_corner();
        strays.count()
            + ragged.count()
            + miscounted.count()
            + uneven.count()
            + usize::from(is_headed)
    }

    /// Whether its first cell is blank, and the rest of that row or that column counts as labels do.
    fn has_a_corner(&self) -> bool {
        let top = Vec::from_iter(self.rows[0].cells.iter().map(|cell| cell.trim_ascii()));
        let left = Vec::from_iter(
            self.rows
                .iter()
                .map(|row| row.number_at(0).unwrap_or_default()),
        );
        let counts = |edge: &[&str]| edge.len() > 2 && Labels::numbers(edge[1..].to_vec()).is_run();
        self.labelled_edges() == 0 && top.first() == Some(&"") && (counts(&top) || counts(&left))
    }

    /// File labels that are written just as the ranks of regions are may be one rank too many.
    fn extra_rank(&self, excerpt: &Excerpt) -> Option<Fault> {
        let ([files], [rank, ..], None) = (&self.files[..], &self.rows[..], self.hints.size) else {
            return None;
        };
        let is_a_name = |&label: &&str| self.cells().any(|cell| cell.trim_ascii() == label);
        let is_alike = self.hints.has_regions
            && rank.labels == [None; 2]
            && files.text.contains(is_bar) == rank.text.contains(is_bar)
            && files.words.iter().all(is_a_name);
        let side = (is_alike && self.misfits() == 0).then_some(self.rows.len())?;
        let labels = match self.hints.is_sheet {
            true => Step::advice("delete the row"),
            false => Step::set(Key::Size, side),
        };
        let ranks = side + 1;
        let rank = format!("remove another: {ranks} ranks of {side} squares are one too many");
        let message =
            "this line reads two ways: as the labels of the files, or as a rank of regions";
        let doubt = Fault::doubt(excerpt.place(files.text), message).reading("labels", [labels]);
        Some(doubt.reading("a rank", [Step::advice(rank)]))
    }

    /// The first cell of a second board: each line is divided in the same place, and nothing says that
    /// the whole is one board, whose files are set in groups.
    fn second_board(&self) -> Option<&'t str> {
        let may_be_two = matches!(
            self.layout,
            Layout::Grid | Layout::Bare | Layout::Digits | Layout::Listed
        );
        let height = self.rows.len();
        let stated = self.stated_width().filter(|_| self.is_drawn());
        let area = self.hints.size.map(|size| size.area());
        let width = may_be_two.then(|| self.width())?;
        if width == height || stated == Some(width) || area == Some(width * height) {
            return None;
        }
        let between = |before: &str, after| {
            let start = offset(self.text, before) + before.len();
            self.text
                .get(start..offset(self.text, after))
                .unwrap_or_default()
        };
        let cells = Vec::from_iter(self.cells());
        let lines = Vec::from_iter(cells.chunk_by(|one, next| !between(one, next).contains('\n')));
        // How many cells lie before the gap.
        let division = |line: &[&'t str]| {
            if self.layout == Layout::Grid {
                let length = |cell: &str| cell.chars().count();
                let odd = line
                    .iter()
                    .position(|cell| length(cell) != length(line[0]))?;
                return (is_blank(line[odd]) && odd == height && 2 * odd + 1 == width)
                    .then_some(odd + 1);
            }
            let gaps = Vec::from_iter(line.windows(2).map(|pair| between(pair[0], pair[1])));
            let usual = gaps.iter().map(|gap| gap.len()).min()?;
            let is_wider = |gap: &str, by| gap.len() >= usual + by && !gap.contains([',', ';']);
            let wide = gaps
                .iter()
                .position(|gap| is_wider(gap, if gap.contains('\t') { 1 } else { 2 }));
            let narrow = gaps.iter().position(|gap| is_wider(gap, 1));
            Some(wide.or(narrow.filter(|index| index + 1 == lines.len()))? + 1)
        };
        let left =
            division(lines.first()?).filter(|&left| left > 1 && left + 1 < lines[0].len())?;
        let are_alike = lines.len() > 1 && lines.iter().all(|line| division(line) == Some(left));
        are_alike.then(|| lines[0][left])
    }
}
