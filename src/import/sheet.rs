//! A spreadsheet's export: a row to a line, and commas, semicolons or tabs between the cells.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::{Row, is_blank};

/// The rows that start `text`, divided by commas or, as Excel writes where a comma is the decimal sign,
/// by semicolons. Excel may start them with `sep=;`, and Python on Windows doubles their line ends.
/// Other blank lines end them, unless they are known to be `one_board`.
pub(crate) fn commas(text: &str, one_board: bool, may_be_bare: fn(&str) -> bool) -> Vec<Row<'_>> {
    let mut lines = text.lines().peekable();
    lines.next_if(|line| line.len() == "sep=;".len() && line.starts_with("sep="));
    let (mut reader, mut rows) = (Reader::new(), Vec::new());
    let (mut blanks, mut spacing) = (0, None);
    for line in lines {
        if is_blank(line) {
            blanks += 1;
            continue;
        }
        let is_in_step = rows.is_empty() || blanks == *spacing.get_or_insert(blanks.min(1));
        match row(&mut reader, line, line.replace(';', ","), may_be_bare) {
            Some(row) if row.cells.len() > 1 && (is_in_step || one_board) => rows.push(row),
            _ => break,
        }
        blanks = 0;
    }
    // Two rows with a blank line between them are too few to be doubled line ends.
    if spacing == Some(1) && rows.len() == 2 && !one_board {
        rows.pop();
    }
    rows
}

/// The rows that start `text`, divided by tabs. A blank one is among them only if it is as long as its
/// neighbours.
pub(crate) fn tabs(text: &str, may_be_bare: fn(&str) -> bool) -> Vec<Row<'_>> {
    let mut reader = ReaderBuilder::new().delimiter(b'\t').build();
    let lines = text.lines().take_while(|line| !line.is_empty());
    let mut rows = Vec::<Row>::new();
    for row in lines.map_while(|line| row(&mut reader, line, line.into(), may_be_bare)) {
        let is_apart = |above: &Row| {
            (above.is_blank() || row.is_blank()) && above.cells.len() != row.cells.len()
        };
        if rows.last().is_some_and(is_apart) {
            break;
        }
        rows.push(row);
    }
    rows
}

/// The cells of `line`, if each is in quotes or else `may_be_bare`. The `reader` is given `input`, which
/// is as long. It is the `csv` crate's own parser, which unlike its `Reader` tells where each cell lies.
fn row<'t>(
    reader: &mut Reader,
    line: &'t str,
    input: String,
    may_be_bare: fn(&str) -> bool,
) -> Option<Row<'t>> {
    let input = input + "\n";
    let (mut cells, mut start, mut unused) = (Vec::new(), 0, vec![0; input.len()]);
    while start < input.len() {
        let rest = &input.as_bytes()[start..];
        let (ReadFieldResult::Field { .. }, length, _) = reader.read_field(rest, &mut unused)
        else {
            return None;
        };
        let cell = line[start..start + length - 1].trim_matches([' ', '\t']);
        let inside = |quote| cell.strip_prefix(quote)?.strip_suffix(quote);
        let quoted = inside('"').or_else(|| inside('\''));
        cells.push(quoted.or_else(|| may_be_bare(cell).then_some(cell))?);
        start += length;
    }
    Some(Row::new(line, cells))
}
