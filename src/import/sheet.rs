//! A spreadsheet's export: a row to a line, and commas, semicolons or tabs between the cells.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Divider {
    /// Or semicolons, as Excel writes where a comma is the decimal sign.
    Commas,
    Tabs,
}

/// The `csv` crate's own parser, which unlike its `Reader` tells where each cell lies.
pub(crate) struct Sheet {
    reader: Reader,
    divider: Divider,
}

impl Sheet {
    pub(crate) fn new(divider: Divider) -> Self {
        let delimiter = match divider {
            Divider::Commas => b',',
            Divider::Tabs => b'\t',
        };
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        Self { reader, divider }
    }

    /// The cells of `line` without their quotes, if each is in quotes or else `may_be_bare`.
    pub(crate) fn cells<'t>(
        &mut self,
        line: &'t str,
        may_be_bare: impl Fn(&str) -> bool,
    ) -> Option<Vec<&'t str>> {
        let input = match self.divider {
            Divider::Commas => line.replace(';', ",") + "\n",
            Divider::Tabs => line.to_owned() + "\n",
        };
        let (mut cells, mut start, mut unused) = (Vec::new(), 0, vec![0; input.len()]);
        self.reader.reset();
        while start < input.len() {
            let rest = &input.as_bytes()[start..];
            let (ReadFieldResult::Field { .. }, length, _) =
                self.reader.read_field(rest, &mut unused)
            else {
                return None;
            };
            let cell = line[start..start + length - 1].trim_matches([' ', '\t']);
            let inside = |quote| cell.strip_prefix(quote)?.strip_suffix(quote);
            let quoted = inside('"').or_else(|| inside('\''));
            cells.push(quoted.or_else(|| may_be_bare(cell).then_some(cell))?);
            start += length;
        }
        Some(cells)
    }
}
