//! Finds the count in a solver's output.

use std::str::FromStr;

use num_bigint::BigUint;

use crate::syntax::Lines;

/// As in a `count` key. Reading a longer number would take seconds.
const MOST_DIGITS: usize = 100_000;

/// The text on either side of the count: `--match`.
#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    before: String,
    after: String,
}

impl FromStr for Pattern {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split("{}").collect::<Vec<_>>()[..] {
            [before, after] => Ok(Self {
                before: before.to_owned(),
                after: after.to_owned(),
            }),
            _ => Err("write `{}` once, where the count stands, as in 'Found {} solutions'"),
        }
    }
}

impl Pattern {
    fn find<'t>(&self, line: &'t str) -> Option<&'t str> {
        let fits = |&(start, number): &(usize, &str)| {
            line[..start].ends_with(&self.before)
                && line[start + number.len()..].starts_with(&self.after)
        };
        let line_may_fit = line.contains(&self.before);
        let found = line_may_fit.then(|| numbers(line).filter(fits).last());
        found.flatten().map(|(_, number)| number)
    }
}

/// Keeps the last line that may hold the count.
pub(super) struct CountReader<'a> {
    pattern: Option<&'a Pattern>,
    decoder: Lines,
    line: Option<String>,
}

impl<'a> CountReader<'a> {
    pub(super) fn new(pattern: Option<&'a Pattern>) -> Self {
        Self {
            pattern,
            decoder: Lines::default(),
            line: None,
        }
    }

    pub(super) fn push(&mut self, bytes: &[u8]) {
        let found = last_line(&self.decoder.push(bytes), self.pattern);
        self.line = found.or(self.line.take());
    }

    /// The count, or why there is none, in words that follow "but".
    pub(super) fn finish(mut self) -> Result<BigUint, String> {
        let line = last_line(&self.decoder.finish(), self.pattern).or(self.line);
        let number = match (self.pattern, &line) {
            (Some(pattern), _) => {
                let Pattern { before, after } = pattern;
                let number = line.as_ref().and_then(|line| pattern.find(line));
                number.ok_or_else(|| format!("no line matches `{before}{{}}{after}`"))?
            }
            (None, None) => return Err("the solver printed nothing".to_owned()),
            (None, Some(line)) => match numbers(line).collect::<Vec<_>>()[..] {
                [(_, number)] => number,
                [] => return Err("the last line holds no number".to_owned()),
                ref all => return Err(format!("the last line holds {} numbers", all.len())),
            },
        };
        if number.len() > MOST_DIGITS {
            return Err("the number is past the limit of 100,000 digits".to_owned());
        }
        whole_number(number).ok_or_else(|| format!("`{number}` is no whole number"))
    }
}

fn last_line(lines: &str, pattern: Option<&Pattern>) -> Option<String> {
    let mut lines = lines.rsplit('\n');
    let line = lines.find(|line| match pattern {
        Some(pattern) => pattern.find(line).is_some(),
        None => !line.trim().is_empty(),
    });
    line.map(String::from)
}

/// Each number with its start. A sign or a fraction is part of it, so that `-3` is never taken for 3.
fn numbers(line: &str) -> impl Iterator<Item = (usize, &str)> {
    let bytes = line.as_bytes();
    let is_digit = |index: usize| bytes.get(index).is_some_and(u8::is_ascii_digit);
    let mut end = 0;
    std::iter::from_fn(move || {
        let first = (end..bytes.len()).find(|&index| is_digit(index))?;
        let goes_on = |&index: &usize| {
            is_digit(index) || (is_digit(index + 1) && b".,_".contains(&bytes[index]))
        };
        end = (first..).find(|index| !goes_on(index))?;
        let has_sign = matches!(
            bytes[..first],
            [b'-' | b'.'] | [.., b' ' | b':' | b'=', b'-' | b'.']
        );
        let start = first - usize::from(has_sign);
        Some((start, &line[start..end]))
    })
}

/// Digits, perhaps in threes.
fn whole_number(text: &str) -> Option<BigUint> {
    let groups: Vec<_> = text.split([',', '_']).collect();
    let is_in_threes = groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3);
    (groups.len() == 1 || is_in_threes).then(|| groups.concat().parse().ok())?
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(pattern: Option<&str>, output: &str) -> String {
        let pattern = pattern.map(|pattern| pattern.parse().unwrap());
        let mut reader = CountReader::new(pattern.as_ref());
        output
            .as_bytes()
            .chunks(3)
            .for_each(|chunk| reader.push(chunk));
        reader
            .finish()
            .map_or_else(|why| why, |count| count.to_string())
    }

    #[test]
    fn the_last_line_holds_one_whole_number() {
        for (output, count) in [
            ("92", "92"),
            ("took 3 s\r\nFound 3,063,828 ways.\r\n \r\n", "3063828"),
            ("counting...92\n", "92"),
            ("8 queens: 92\n", "the last line holds 2 numbers"),
            ("92\ndone\n", "the last line holds no number"),
            ("\n", "the solver printed nothing"),
            ("count: -92\n", "`-92` is no whole number"),
            ("9.2\n", "`9.2` is no whole number"),
            ("9,2\n", "`9,2` is no whole number"),
        ] {
            assert_eq!(read(None, output), count);
        }
    }

    #[test]
    fn a_pattern_finds_the_count_in_the_last_line_that_fits() {
        let pattern = Some("Found {} ways");
        assert_eq!(
            read(pattern, "Found 1 ways\n8x8: Found 92 ways in 3 s\nbye 7"),
            "92"
        );
        assert_eq!(read(Some("{} ways"), "8 queens, 192 ways"), "192");
        assert_eq!(
            read(pattern, "Found no ways"),
            "no line matches `Found {} ways`"
        );
    }
}
