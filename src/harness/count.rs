//! Finds the count in a solver's output.

use std::str::FromStr;

use num_bigint::BigUint;

use crate::syntax::Lines;

/// As in a `count` key. Reading a longer number would take seconds.
const MOST_DIGITS: usize = 100_000;

/// A number before one of these is a time or a size.
const UNITS: &str = "ns us µs μs ms s m h nanos micros millis nsec usec msec msecs sec secs min mins \
    nanosecond nanoseconds microsecond microseconds millisecond milliseconds second seconds \
    minute minutes hour hours bytes kb mb gb kib mib gib";
/// A line with one of these gives a count.
const COUNT_WORDS: [&str; 5] = ["answer", "found", "placements", "solutions", "ways"];
/// These do so only with no other word beside them, unlike `Node count` and `Total time`.
const VAGUE_WORDS: [&str; 3] = ["count", "result", "total"];

/// The text on either side of the count: `--match`.
#[derive(Clone, Debug, derive_more::Display)]
#[display("{before}{{}}{after}")]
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
    /// A bare `{}` asks for a line that holds nothing else.
    fn find<'t>(&self, line: &'t str) -> Option<&'t str> {
        let is_bare = self.before.is_empty() && self.after.is_empty();
        let fits = |&(start, number): &(usize, &str)| {
            line[..start].ends_with(&self.before)
                && line[start + number.len()..].starts_with(&self.after)
                && (!is_bare || line.trim() == number)
        };
        let line_may_fit = line.contains(&self.before);
        let found = line_may_fit.then(|| counts(line).filter(fits).last());
        found.flatten().map(|(_, number)| number)
    }
}

/// Keeps the last line that may hold the count, and a few of its rivals.
#[derive(Default)]
pub(super) struct CountReader<'a> {
    pattern: Option<&'a Pattern>,
    decoder: Lines,
    /// With a pattern, just the number that it finds there.
    last: Option<String>,
    /// The first lines that hold one number: two different ones that look like a count, and two that do not.
    rivals: Vec<Reading>,
}

/// A line with one number, taken as the count.
struct Reading {
    number: String,
    /// What `--match` would pick it by.
    pattern: String,
    looks_like_a_count: bool,
}

impl Reading {
    fn of(line: &str) -> Option<Self> {
        let mut counts = counts(line);
        let (start, number) = counts.next().filter(|_| counts.next().is_none())?;
        let (before, after) = (&line[..start], &line[start + number.len()..]);
        // Text with a digit in it would differ for the next puzzle.
        let is_digit = |sign: char| sign.is_ascii_digit();
        let before = before.rsplit(is_digit).next()?.trim_start();
        let after = after.split(is_digit).next()?.trim_end();
        let pattern = format!("{before}{{}}{after}");
        let lowercase = pattern.to_lowercase();
        let words = lowercase.split(|sign: char| !sign.is_alphabetic());
        let mut words = words.filter(|word| !word.is_empty());
        Some(Self {
            looks_like_a_count: words.clone().any(|word| COUNT_WORDS.contains(&word))
                || words.all(|word| VAGUE_WORDS.contains(&word)),
            number: number.to_owned(),
            pattern,
        })
    }
}

/// Why there is no count, in words that follow "but", and what to do about it.
pub(super) type NoCount = (String, String);

fn no_count(why: impl Into<String>) -> NoCount {
    let help = "print the count alone on the last line, or say where it is, \
                as in `--match 'Found {} solutions'`";
    (why.into(), help.into())
}

impl<'a> CountReader<'a> {
    pub(super) fn new(pattern: Option<&'a Pattern>) -> Self {
        Self {
            pattern,
            ..Self::default()
        }
    }

    pub(super) fn push(&mut self, bytes: &[u8]) {
        let lines = self.decoder.push(bytes);
        self.read(&lines);
    }

    fn read(&mut self, lines: &str) {
        for line in lines.split('\n') {
            let is_a_measure = || numbers(line).next().is_some() && counts(line).next().is_none();
            if let Some(pattern) = self.pattern {
                self.last = pattern.find(line).map(String::from).or(self.last.take());
            } else if !line.trim().is_empty() && !is_a_measure() {
                let earlier = self.last.replace(line.to_owned());
                earlier
                    .iter()
                    .flat_map(|line| Reading::of(line))
                    .for_each(|it| self.remember(it));
            }
        }
    }

    fn remember(&mut self, new: Reading) {
        let mut alike =
            (self.rivals.iter()).filter(|old| old.looks_like_a_count == new.looks_like_a_count);
        if alike.clone().count() < 2 && alike.all(|old| old.number != new.number) {
            self.rivals.push(new);
        }
    }

    pub(super) fn finish(mut self) -> Result<BigUint, NoCount> {
        let rest = self.decoder.finish();
        self.read(&rest);
        let number = match (self.pattern, &self.last) {
            (Some(pattern), None) => return Err(no_count(format!("no line matches `{pattern}`"))),
            (Some(_), Some(number)) => number.clone(),
            (None, None) => return Err(no_count("the solver printed no count")),
            (None, Some(line)) => self.unrivalled(line)?,
        };
        if number.len() > MOST_DIGITS {
            return Err(no_count("the number is past the limit of 100,000 digits"));
        }
        whole_number(&number).ok_or_else(|| no_count(format!("`{number}` is no whole number")))
    }

    /// The number of the last `line`, unless an earlier line has as good a claim to be the count.
    fn unrivalled(&self, line: &str) -> Result<String, NoCount> {
        let last = Reading::of(line).ok_or_else(|| match counts(line).count() {
            0 => no_count("the last line holds no number"),
            several => no_count(format!("the last line holds {several} numbers")),
        })?;
        let is_a_rival = |other: &&Reading| {
            other.looks_like_a_count >= last.looks_like_a_count
                && whole_number(&other.number)
                    .is_some_and(|it| Some(it) != whole_number(&last.number))
        };
        let Some(rival) = self.rivals.iter().rfind(is_a_rival) else {
            return Ok(last.number);
        };
        let choice = |one: &Reading| format!("`--match '{}'` takes {}", one.pattern, one.number);
        let help = match rival.pattern == last.pattern {
            true => format!("print only the count, or label it; {}", choice(&last)),
            false => format!("say which: {}, and {}", choice(rival), choice(&last)),
        };
        Err((
            format!("it could be {} or {}", rival.number, last.number),
            help,
        ))
    }
}

/// The numbers that have no unit.
fn counts(line: &str) -> impl Iterator<Item = (usize, &str)> {
    numbers(line).filter(|&(start, number)| {
        let rest = line[start + number.len()..].trim_start();
        let word = rest.split(|sign: char| !sign.is_alphabetic()).next();
        let is_unit = |word: &str| UNITS.split(' ').any(|unit| word.eq_ignore_ascii_case(unit));
        !rest.starts_with('%') && !word.is_some_and(is_unit)
    })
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
            .map_or_else(|(why, _)| why, |count| count.to_string())
    }

    #[test]
    fn the_last_line_holds_one_whole_number() {
        for (output, count) in [
            ("92", "92"),
            ("took 3 s\r\nFound 3,063,828 ways.\r\n \r\n", "3063828"),
            ("counting...92\n", "92"),
            ("8 queens: 92\n", "the last line holds 2 numbers"),
            ("92\ndone\n", "the last line holds no number"),
            ("\n", "the solver printed no count"),
            ("count: -92\n", "`-92` is no whole number"),
            ("9.2\n", "`9.2` is no whole number"),
            ("9,2\n", "`9,2` is no whole number"),
        ] {
            assert_eq!(read(None, output), count);
        }
    }

    #[test]
    fn a_measure_is_no_count_and_two_readings_are_none() {
        for (output, count) in [
            ("7\ntook 2 ms\n", "7"),
            ("Solutions: 7\nreal 0m0.002s\n12 MB, 100%", "7"),
            ("Found 7 in 2 seconds", "7"),
            ("took 2ms", "the solver printed no count"),
            (
                "Solving for 8 queens\nSolution 1:\nSolution 2:\nTotal: 7",
                "7",
            ),
            ("Found 1,000\n1000\n", "1000"),
            ("7\n2\n", "it could be 7 or 2"),
            ("2\n7\n2\n", "it could be 7 or 2"),
            ("Solutions: 7\nNodes: 2\n", "it could be 7 or 2"),
            ("Boards: 7\nTime (ms): 2\n", "it could be 7 or 2"),
            ("Boards: 7\nTotal time: 2\n", "it could be 7 or 2"),
            ("Solutions: 7\nNode count: 2\n", "it could be 7 or 2"),
        ] {
            assert_eq!(read(None, output), count, "{output}");
        }
        assert_eq!(read(Some("{}"), "7\nNodes: 2"), "7");
        assert_eq!(read(Some("Total: {}"), "Total: 7\nTotal: 2 ms"), "7");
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
