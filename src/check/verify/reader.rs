//! Groups lines into placements: one to a line, or a drawing of several.

use super::layout::Layout;
use super::ledger::Ledger;
use super::line::LineReader;
use super::referee::Fingerprint;
use super::{Misread, Question, drawing};
use crate::chess::file_name;
use crate::puzzle::{Placed, Puzzle};
use crate::syntax::MAX_LINE_BYTES;

const KEY: &str = "solution";

pub(super) struct Reader<'a> {
    puzzle: &'a Puzzle,
    line_reader: LineReader<'a>,
    layout: Layout,
    /// How many have come.
    pub(super) lines: usize,
    pub(super) overlong_line: Option<usize>,
    /// Lines that may be a drawing, each with its end, and the number of the first.
    rows: Vec<String>,
    first_row: usize,
    /// The line and the men of the last drawing, for as long as a `Solution` line may yet repeat them.
    drawn: Option<(usize, Vec<Placed>)>,
    /// It is one where no man need be placed, until a drawing shows that it only divides.
    blank_is_a_placement: bool,
    men: Vec<Placed>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(question: Question<'a>) -> Self {
        let (puzzle, placed) = (question.puzzle, question.placed);
        let none_will_do =
            || placed.is_none_or(|placed| placed == 0) && puzzle.faults(&[]).is_empty();
        let may_be_empty =
            puzzle.pieces().is_empty() && (puzzle.open().is_none() || none_will_do());
        Self {
            puzzle,
            line_reader: LineReader::new(puzzle, question.notation, may_be_empty),
            layout: Layout::default(),
            lines: 0,
            overlong_line: None,
            rows: Vec::new(),
            first_row: 0,
            drawn: None,
            blank_is_a_placement: may_be_empty,
            men: Vec::new(),
        }
    }

    /// Takes whole lines.
    pub(super) fn push(&mut self, mut text: &str, ledger: &mut Ledger<'_>) {
        while let Some(line) = text.split_inclusive('\n').next() {
            let may_start_a_drawing = self.rows.is_empty() && self.drawn.is_none();
            if may_start_a_drawing && let Some((men, lines, rest)) = self.layout.read(text) {
                self.drawn = Some((self.lines + 1, men));
                (self.lines, text) = (self.lines + lines, rest);
            } else {
                (self.lines, text) = (self.lines + 1, &text[line.len()..]);
                self.take_line(line, ledger);
            }
        }
    }

    pub(super) fn finish(&mut self, ledger: &mut Ledger<'_>) {
        self.read_rows(ledger);
        self.release_drawing(ledger);
    }

    fn take_line(&mut self, whole: &str, ledger: &mut Ledger<'_>) {
        let line = trimmed(whole);
        let caption = without_the_key(line);
        if whole.len() > MAX_LINE_BYTES {
            self.finish(ledger);
            self.overlong_line.get_or_insert(self.lines);
            let why = Misread::Unreadable("this line is past the limit of 1 MiB".to_owned());
            ledger.judge(self.lines, Some(line), Err(why));
        } else if line.is_empty() {
            self.finish(ledger);
            if self.blank_is_a_placement {
                ledger.judge(self.lines, Some(line), Ok(&[]));
            }
        } else if self.is_remark(line, caption) {
            self.finish(ledger);
        } else if let Some(caption) = caption {
            self.read_rows(ledger);
            self.take_caption(line, caption, ledger);
        } else if self.may_be_a_row(line) {
            self.release_drawing(ledger);
            if self.rows.is_empty() {
                self.first_row = self.lines;
            }
            self.rows.push(whole.into());
            if self.rows.len() > self.most_rows() {
                self.read_first_rows(false, ledger);
            }
        } else {
            self.finish(ledger);
            let reading = self.line_reader.read(line, &mut self.men);
            ledger.judge(self.lines, Some(line), reading.map(|()| &self.men[..]));
        }
    }

    /// A comment, a heading such as `Solution 3:`, or what `solve` prints for a board of no squares.
    fn is_remark(&self, line: &str, caption: Option<&str>) -> bool {
        let size = self.puzzle.size();
        let is_of_a_number = |sign| matches!(sign, '0'..='9' | '#' | ':');
        let is_heading = |caption: &str| match caption {
            "" => line.ends_with(':') && !self.blank_is_a_placement,
            _ => size.width() > 1 && caption.chars().all(is_of_a_number),
        };
        line.starts_with("//")
            || caption.is_some_and(is_heading)
            || (size.area() == 0 && line.starts_with("(a board"))
    }

    /// A `Solution` line is a placement of its own, unless it stands right below a drawing.
    fn take_caption(&mut self, line: &str, caption: &str, ledger: &mut Ledger<'_>) {
        let after_number = caption.trim_start_matches(|sign| matches!(sign, '0'..='9' | '#'));
        let caption = after_number.strip_prefix(':').map_or(caption, trimmed);
        let mut reading = self.line_reader.read(caption, &mut self.men);
        if let Some((_, drawn)) = self.drawn.take()
            && reading.is_ok()
            && Fingerprint::of(&self.men) != Fingerprint::of(&drawn)
        {
            let why = "the drawing above this line shows other men";
            reading = Err(Misread::Wrong(why.to_owned()));
        }
        ledger.judge(self.lines, Some(line), reading.map(|()| &self.men[..]));
    }

    fn release_drawing(&mut self, ledger: &mut Ledger<'_>) {
        if let Some((line, men)) = self.drawn.take() {
            ledger.judge(line, None, Ok(&men));
        }
    }

    /// Whether `line` could be part of a drawing. A wrong yes is harmless, since rows that turn out to
    /// be no board are read one by one.
    fn may_be_a_row(&mut self, line: &str) -> bool {
        let (mut numbers, mut is_binary, mut has_men, mut has_marks, mut has_words) =
            (0_usize, true, false, false, false);
        let mut last = b' ';
        for byte in line.bytes() {
            match byte {
                b'|' => return true,
                b'/' | b'{' => return false,
                b'0'..=b'9' if last.is_ascii_alphabetic() => return false,
                b'0'..=b'9' => {
                    numbers += usize::from(!last.is_ascii_digit());
                    is_binary &= byte <= b'1';
                }
                b'x' | b'X' => has_marks = true,
                _ if self.line_reader.piece(byte).is_some() => has_men = true,
                _ if byte.is_ascii_alphabetic() => has_words = true,
                b' ' | b'\t' | b',' | b';' | b'[' | b']' | b'(' | b')' => {}
                _ => has_marks = true,
            }
            last = byte;
        }
        if self.line_reader.pairs(line, &mut self.men).is_some() {
            false
        } else if has_words || !(has_men || has_marks || is_binary) {
            self.labels_the_files(line)
        } else {
            // A row of men has at most a label on each side.
            !has_men || numbers <= 2
        }
    }

    fn labels_the_files(&self, line: &str) -> bool {
        let width = self.puzzle.size().width();
        if line.contains(',') {
            return false;
        }
        let text = line.to_lowercase().replace([' ', '\t'], "");
        let files = || (0..width as u8).map(file_name);
        let numbers = |first: usize| (first..first + width).map(|number| number.to_string());
        text == String::from_iter(files())
            || text == String::from_iter(files().rev())
            || (0..=1).any(|first| text == String::from_iter(numbers(first)))
    }

    /// Ranks and two rows of labels, with rules all round each.
    fn most_rows(&self) -> usize {
        let size = self.puzzle.size();
        2 * (size.height().max(size.width()) + 2) + 1
    }

    fn read_rows(&mut self, ledger: &mut Ledger<'_>) {
        while !self.rows.is_empty() {
            self.read_first_rows(true, ledger);
        }
    }

    /// Reads one placement from the first of the rows, which have `ended` or else are too many for one.
    fn read_first_rows(&mut self, ended: bool, ledger: &mut Ledger<'_>) {
        self.release_drawing(ledger);
        let size = self.puzzle.size();
        let (all, height) = (self.rows.len(), size.height().max(1));
        let first = trimmed(&self.rows[0]).to_owned();
        let is_one_line = all == 1 || height == 1;
        let as_line = is_one_line && self.line_reader.read(&first, &mut self.men).is_ok();
        let lengths = [
            (first.len() >= size.area()).then_some(1),
            ended.then_some(all),
            (all > height && (all % height == 0 || !ended)).then_some(height),
        ];
        let mut lengths = lengths.into_iter().flatten().filter(|_| !as_line);
        let taken = match lengths.find(|&length| self.read_drawing(length, ledger)) {
            Some(length) => length,
            None => {
                let reading = self.line_reader.read(&first, &mut self.men);
                let (taken, reading) = match (reading, all) {
                    (Err(_), 2..) => {
                        let as_board = drawing::board(&self.rows.concat(), self.puzzle);
                        let several =
                            Misread::Unreadable("these rows are not one board".to_owned());
                        (all, Err(as_board.err().unwrap_or(several)))
                    }
                    (reading, _) => (1, reading.map(|()| &self.men[..])),
                };
                ledger.judge(self.first_row, Some(&first), reading);
                taken
            }
        };
        self.rows.drain(..taken);
        self.first_row += taken;
    }

    /// Whether the first `length` rows are a board of the puzzle's size. If so, it will be judged.
    fn read_drawing(&mut self, length: usize, ledger: &mut Ledger<'_>) -> bool {
        let rows = self.rows[..length].concat();
        if let Some((men, _, "")) = self.layout.read(&rows) {
            self.drawn = Some((self.first_row, men));
            return true;
        }
        let Ok((marks, places)) = drawing::board(&rows, self.puzzle) else {
            return false;
        };
        self.blank_is_a_placement = false;
        match drawing::added_men(&marks, self.puzzle) {
            Ok(men) => {
                if let Some(places) = places {
                    self.layout.learn(&rows, &men, &places);
                }
                self.drawn = Some((self.first_row, men));
            }
            Err(why) => ledger.judge(self.first_row, Some(trimmed(&self.rows[0])), Err(why)),
        }
        true
    }
}

/// Without blanks, or the byte order mark that a file has in the middle of a `cat`.
fn trimmed(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').trim()
}

/// `c4, f4` from `Solution c4, f4`.
fn without_the_key(line: &str) -> Option<&str> {
    let (word, rest) = line.split_at_checked(KEY.len())?;
    let rest = rest.strip_prefix(':').unwrap_or(rest);
    word.eq_ignore_ascii_case(KEY).then(|| trimmed(rest))
}
