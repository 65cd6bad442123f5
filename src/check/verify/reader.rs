//! Groups lines into placements: one to a line, or a drawing of several.

use super::ledger::Fingerprint;
use super::{Misread, Verifier, drawing};
use crate::chess::file_name;
use crate::syntax::MAX_LINE_BYTES;

const KEY: &str = "solution";

impl Verifier<'_> {
    /// Takes whole lines.
    pub(super) fn take_lines(&mut self, mut text: &str) {
        while !text.is_empty() {
            let may_start_a_drawing = self.rows.is_empty() && self.drawn.is_none();
            if may_start_a_drawing
                && let Some((lines, rest)) = self.layout.read(text, &mut self.drawn_men)
            {
                (self.drawn, self.lines, text) = (Some(self.lines + 1), self.lines + lines, rest);
            } else {
                let end = memchr::memchr(b'\n', text.as_bytes()).map_or(text.len(), |end| end + 1);
                self.lines += 1;
                self.take_line(&text[..end]);
                text = &text[end..];
            }
        }
    }

    pub(super) fn end_drawing(&mut self) {
        self.read_rows();
        self.release_drawing();
    }

    fn take_line(&mut self, whole: &str) {
        let line = trimmed(whole);
        let caption = without_the_key(line);
        if whole.len() > MAX_LINE_BYTES {
            self.end_drawing();
            self.overlong_line.get_or_insert(self.lines);
            let why = Misread::Unreadable("this line is past the limit of 1 MiB".to_owned());
            self.ledger.judge(self.lines, Some(line), Err(why));
        } else if line.is_empty() {
            self.end_drawing();
            if self.blank_is_a_placement {
                self.ledger.judge(self.lines, Some(line), Ok(&[]));
            }
        } else if self.is_remark(line, caption) {
            self.end_drawing();
        } else if let Some(caption) = caption {
            self.read_rows();
            self.take_caption(line, caption);
        } else if self.may_be_a_row(line) {
            self.release_drawing();
            if self.rows.is_empty() {
                self.first_row = self.lines;
            }
            self.rows.push(whole.into());
            if self.rows.len() > self.most_rows() {
                self.read_first_rows(false);
            }
        } else {
            self.end_drawing();
            let reading = self.line_reader.read(line, &mut self.men);
            self.ledger
                .judge(self.lines, Some(line), reading.map(|()| &self.men[..]));
        }
    }

    /// A comment, a heading such as `Solution 3:`, or what `solve` prints for a board of no squares.
    fn is_remark(&self, line: &str, caption: Option<&str>) -> bool {
        let size = self.line_reader.puzzle.size();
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
    fn take_caption(&mut self, line: &str, caption: &str) {
        let after_number = caption.trim_start_matches(|sign| matches!(sign, '0'..='9' | '#'));
        let caption = after_number.strip_prefix(':').map_or(caption, trimmed);
        let mut reading = self.line_reader.read(caption, &mut self.men);
        if self.drawn.take().is_some()
            && reading.is_ok()
            && Fingerprint::of(&self.men) != Fingerprint::of(&self.drawn_men)
        {
            let why = "the drawing above this line shows other men";
            reading = Err(Misread::Wrong(why.to_owned()));
        }
        self.ledger
            .judge(self.lines, Some(line), reading.map(|()| &self.men[..]));
    }

    fn release_drawing(&mut self) {
        if let Some(line) = self.drawn.take() {
            self.ledger.judge(line, None, Ok(&self.drawn_men));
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
        let width = self.line_reader.puzzle.size().width();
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
        let size = self.line_reader.puzzle.size();
        2 * (size.height().max(size.width()) + 2) + 1
    }

    fn read_rows(&mut self) {
        while !self.rows.is_empty() {
            self.read_first_rows(true);
        }
    }

    /// Reads one placement from the first of the rows, which have `ended` or else are too many for one.
    fn read_first_rows(&mut self, ended: bool) {
        self.release_drawing();
        let size = self.line_reader.puzzle.size();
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
        let taken = match lengths.find(|&length| self.read_drawing(length)) {
            Some(length) => length,
            None => {
                let reading = self.line_reader.read(&first, &mut self.men);
                let (taken, reading) = match (reading, all) {
                    (Err(_), 2..) => {
                        let as_board = drawing::board(&self.rows.concat(), self.line_reader.puzzle);
                        let several =
                            Misread::Unreadable("these rows are not one board".to_owned());
                        (all, Err(as_board.err().unwrap_or(several)))
                    }
                    (reading, _) => (1, reading.map(|()| &self.men[..])),
                };
                self.ledger.judge(self.first_row, Some(&first), reading);
                taken
            }
        };
        self.rows.drain(..taken);
        self.first_row += taken;
    }

    /// Whether the first `length` rows are a board of the puzzle's size. If so, it will be judged.
    fn read_drawing(&mut self, length: usize) -> bool {
        let rows = self.rows[..length].concat();
        if let Some((_, "")) = self.layout.read(&rows, &mut self.drawn_men) {
            self.drawn = Some(self.first_row);
            return true;
        }
        let Ok((marks, places)) = drawing::board(&rows, self.line_reader.puzzle) else {
            return false;
        };
        self.blank_is_a_placement = false;
        match drawing::added_men(&marks, self.line_reader.puzzle) {
            Ok(men) => {
                if let Some(places) = places {
                    self.layout.learn(&rows, &men, &places);
                }
                (self.drawn, self.drawn_men) = (Some(self.first_row), men);
            }
            Err(why) => self
                .ledger
                .judge(self.first_row, Some(trimmed(&self.rows[0])), Err(why)),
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
