//! Rows of squares as they are drawn, and the checks that make them a picture.

use super::labels::Labels;
use super::rows::commonest;
use super::{Picture, too_large};
use crate::chess::{Grid, MAX_SIDE, Size, Square};
use crate::diagnostic::{Code, Diagnostic, counted};
use crate::puzzle::Mark;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::{Faults, quote};
use crate::syntax::pieces;

#[derive(Clone, Copy)]
pub(super) struct Spot<'t> {
    pub(super) text: &'t str,
    /// None if the text is no mark.
    pub(super) mark: Option<Mark>,
}

#[derive(Default)]
pub(super) struct Table<'t> {
    /// From the top. The text of each is in `labels`.
    pub(super) rows: Vec<Vec<Spot<'t>>>,
    pub(super) labels: Labels<'t>,
    /// The width that rows should have if they disagree, when something other than the rows tells.
    pub(super) likely_width: Option<usize>,
    /// Whether the rows have no bars, so that any text that touched them is among them.
    pub(super) is_bare: bool,
    pub(super) region_names: Option<Vec<String>>,
}

impl Table<'_> {
    pub(super) fn into_picture(
        self,
        excerpt: &Excerpt,
        drawing: &str,
        faults: &mut Faults,
    ) -> Option<Picture> {
        let errors = faults.errors();
        let texts = || self.labels.ranks.iter().map(|&(text, _)| text);
        let widths = self.rows.iter().map(Vec::len);
        let likely = self
            .likely_width
            .filter(|&likely| widths.clone().any(|width| width == likely));
        let width = likely.unwrap_or_else(|| commonest(widths));
        let Some(size) = Size::new(width, self.rows.len()) else {
            let row = texts().nth(if width > MAX_SIDE { 0 } else { MAX_SIDE })?;
            faults.push(too_large(excerpt.place(row)));
            return None;
        };
        for (index, (row, text)) in self.rows.iter().zip(texts()).enumerate() {
            self.check_row(excerpt, index, row, text, width, faults);
            // One error says that they are regions; one for each name would bury it.
            if faults.errors() > errors && self.looks_like_regions() {
                break;
            }
        }
        if faults.errors() == errors && size.area() == 0 {
            let fault = excerpt.error(Code::NoBoard, drawing, "this board has no squares");
            faults.push(fault.with_help("draw one row for each rank"));
        }
        if faults.errors() > errors {
            return None;
        }
        let orientation = self.labels.orient(excerpt, width, faults)?;
        let spot = |square: Square| {
            let (file, rank) = (usize::from(square.file), usize::from(square.rank));
            let row = if orientation.reverse_ranks {
                rank
            } else {
                size.height() - 1 - rank
            };
            self.rows[row][if orientation.reverse_files {
                width - 1 - file
            } else {
                file
            }]
        };
        Some(Picture {
            marks: Grid::from_fn(size, |square| spot(square).mark.unwrap_or(Mark::Empty)),
            squares: Grid::from_fn(size, |square| excerpt.span(spot(square).text)),
            place: excerpt.place(drawing),
            first_row: excerpt.place(texts().next()?),
            doubt: orientation.doubt,
            region_names: self.region_names.unwrap_or_default(),
        })
    }

    /// Whether it was read as marks, though every square has a name, and they are too many to be empty squares.
    fn looks_like_regions(&self) -> bool {
        let squares = || self.rows.iter().flatten();
        let mut strays = squares().filter(|spot| spot.mark.is_none());
        let first = strays.next().map(|spot| spot.text);
        self.region_names.is_none()
            && squares().all(is_named)
            && strays.any(|spot| Some(spot.text) != first)
    }

    fn check_row(
        &self,
        excerpt: &Excerpt,
        index: usize,
        row: &[Spot],
        text: &str,
        width: usize,
        faults: &mut Faults,
    ) {
        let strays = || row.iter().filter(|spot| spot.mark.is_none());
        let is_outermost = index == 0 || index + 1 == self.rows.len();
        let touches = "text that touches a board without a frame is taken for a row";
        let is_text = self.is_bare && 2 * strays().count() > row.len() && row.len() != width;
        if is_text {
            let fault = excerpt.error(
                Code::BadRow,
                text,
                format!("{} is no row of this board", quote(text)),
            );
            return faults
                .push(fault.with_help(format!("{touches}: put a blank line between them")));
        }
        let mut reported = Vec::new();
        for spot in strays().take(if row.iter().all(is_named) {
            1
        } else {
            MAX_SIDE
        }) {
            if !reported.contains(&spot.text) {
                reported.push(spot.text);
                faults.push(self.unknown_mark(excerpt, spot.text));
            }
        }
        if row.len() != width && !text.contains('…') {
            let message = format!(
                "row {} has {}, and others have {width}",
                index + 1,
                counted(row.len(), "square")
            );
            let fault = excerpt.error(Code::RaggedRow, text, message);
            let fault = fault.with_help("make every row the same length; nothing is padded");
            faults.push(if self.is_bare && is_outermost {
                fault.with_note(touches)
            } else {
                fault
            });
        }
    }

    fn unknown_mark(&self, excerpt: &Excerpt, text: &str) -> Diagnostic {
        if self.region_names.is_some() {
            let message = match text.trim() {
                "" => "this square is in no region".into(),
                name => format!("{} is no name for a region", quote(name)),
            };
            let fault = excerpt.error(Code::UnknownMark, text, message);
            return fault
                .with_help("give every square the name of its region, in letters or digits");
        }
        if text.chars().nth(1).is_some() {
            let fault = excerpt.error(
                Code::UnknownMark,
                text,
                format!("{} is more than one mark", quote(text)),
            );
            return fault.with_help("each cell of a grid is one square; a knight is `N`");
        }
        let fault = excerpt.error(
            Code::UnknownMark,
            text,
            format!("{} is no mark", quote(text)),
        );
        let (meant, why) = match text.chars().next().unwrap_or(' ') {
            _ if self.looks_like_regions() => return fault.with_help("if these are regions, set `kind` to `regions`"),
            '…' => ("...".into(), "an editor has turned three dots into an ellipsis"),
            '—' => ("--".into(), "an editor may have turned hyphens into a dash"),
            '–' | '−' => ("-".into(), "an editor may have turned a hyphen into a dash"),
            '×' | '✕' | '✗' => ("x".into(), "that is a hole"),
            'o' | 'O' | '0' | '•' | '∙' | '⋅' | '□' | '■' | '⬜' | '⬛' => (".".into(), "that is an empty square"),
            ',' | ';' | '[' | ']' | '"' | '\'' => return fault.with_help("write the marks of a row with nothing but blanks or bars between them"),
            '1'..='9' => return fault.with_help("a rank's number stands at the end of its row, with a blank or a bar beside it"),
            other => match pieces::english_letter(other) {
                Some(letter) => (letter.to_string(), "the men are K, Q, R, B, N (knight) and P"),
                None => return fault.with_help("the marks are `.` (empty), `#` (target), `*` (lit), `x` (hole), and the men KQRBNP"),
            },
        };
        fault
            .with_help(format!("did you mean `{meant}`? ({why})"))
            .with_fix(excerpt.span(text), meant)
    }
}

fn is_named(spot: &Spot) -> bool {
    spot.text.starts_with(char::is_alphanumeric)
}
