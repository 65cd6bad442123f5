//! `chesspuz verify`

use std::io::{self, BufRead, BufReader};
use std::ops::ControlFlow;

use num_bigint::BigUint;
use num_traits::Zero;
use serde_json::{Value, json};

use super::live_output::with_live_output;
use super::{Answer, Failure, NotationArgs, PuzzleArgs, SearchArgs, output};
use crate::check::verify::{Finding, Question, Sort, Verifier};
use crate::diagnostic::{printable, printable_json};
use crate::puzzle::Solution;
use crate::render::solution_text;
use crate::solve::Part;
use crate::syntax::Entry;

/// The faults of each sort that are listed without `--verbose`.
const LISTED: usize = 20;
/// As much as a pipe holds.
const READ_BYTES: usize = 1 << 16;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  echo '[2,4,1,3]' | chesspuz verify --queens 4
  echo '(0,1) (1,3) (2,0) (3,2)' | chesspuz verify --queens 4 --pairs row,column --base 0
  ./my-solver | chesspuz verify kata.board --complete")]
pub(super) struct Args {
    /// Also name the solutions that are missing
    #[arg(long)]
    complete: bool,

    /// The kind of report
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// List every fault, not only the first 20 of each sort
    #[arg(long, short)]
    verbose: bool,

    #[command(flatten)]
    notation: NotationArgs,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Format {
    /// For people, as the placements come
    #[default]
    Text,
    /// One JSON document
    Json,
}

/// What is known of the missing solutions.
#[derive(Default)]
struct Missing {
    total: BigUint,
    /// Those that wait for a JSON report.
    named: Vec<String>,
}

impl Args {
    pub(super) fn run(self) -> Result<Answer, Failure> {
        if self.puzzle.reads_stdin() {
            return Err(Failure::new(
                "the placements come from standard input, so the puzzle cannot",
            ));
        }
        let entry = self.puzzle.load()?;
        let placed = match entry.puzzle.open() {
            Some(_) => (self.search).search(&entry, |solver, budget, _| solver.placed(budget))?,
            None => None,
        };
        let question = Question {
            puzzle: &entry.puzzle,
            placed,
            notation: self.notation.notation(),
        };
        let mut verifier = Verifier::new(question, self.listed());
        let mut missing = Missing::default();
        let judged = self.read(&mut verifier).and_then(|()| match self.complete {
            true => self.find_missing(&entry, &verifier, &mut missing),
            false => Ok(()),
        });
        let written = match (judged, self.format) {
            (Ok(()), Format::Text) => output::print(self.summary(&verifier, &missing)),
            (Ok(()), Format::Json) => output::print(self.json(&mut verifier, &missing)),
            (Err(Failure::Output(error)), _) => Err(error),
            (Err(failure), _) => return Err(failure),
        };
        Answer::yes_if(verifier.tally().faults() == 0 && missing.total.is_zero()).after(written)
    }

    fn listed(&self) -> usize {
        if self.verbose { usize::MAX } else { LISTED }
    }

    fn read(&self, verifier: &mut Verifier<'_>) -> Result<(), Failure> {
        let mut input = BufReader::with_capacity(READ_BYTES, io::stdin().lock());
        loop {
            let bytes = (input.fill_buf())
                .map_err(|error| Failure::new(format!("cannot read standard input: {error}")))?;
            let length = bytes.len();
            match length {
                0 => verifier.finish(),
                _ => verifier.push(bytes),
            }
            input.consume(length);
            if let Some(line) = verifier.overlong_line() {
                return Err(Failure::new(format!(
                    "line {line} is past the limit of 1 MiB"
                )));
            }
            if let Format::Text = self.format {
                let findings = verifier.take_findings();
                output::print(String::from_iter(findings.iter().map(in_words)))?;
            }
            if length == 0 {
                return Ok(());
            }
        }
    }

    /// Names the first few, and counts the rest without listing them.
    fn find_missing(
        &self,
        entry: &Entry,
        verifier: &Verifier<'_>,
        missing: &mut Missing,
    ) -> Result<(), Failure> {
        let written = self.search.search(entry, |solver, budget, bar| {
            let mut found = 0;
            let written = with_live_output(bar, budget, |out, budget| {
                verifier.list_missing(solver, budget, &mut |men| {
                    found += 1;
                    if found > self.listed() {
                        return ControlFlow::Break(());
                    }
                    let solution = solution_text(&entry.puzzle, &Solution::new(&entry.puzzle, men));
                    match self.format {
                        Format::Text => {
                            let line = format!("missing: {solution}\n");
                            out.append(|text| text.extend(line.bytes()))?;
                        }
                        Format::Json => missing.named.push(solution),
                    }
                    ControlFlow::Continue(())
                })
            })?;
            missing.total = match found > self.listed() && written.is_ok() {
                true => solver.count(Part::WHOLE, budget)? - verifier.tally().right,
                false => found.into(),
            };
            Ok(written)
        })?;
        Ok(written?)
    }

    fn summary(&self, verifier: &Verifier<'_>, missing: &Missing) -> String {
        let tally = verifier.tally();
        let mut lines = Vec::new();
        let is_cut = |total: BigUint| total > self.listed().into();
        if Sort::ALL.iter().any(|&sort| is_cut(tally.of(sort).into()))
            || is_cut(missing.total.clone())
        {
            lines.push(format!(
                "these are the first {LISTED} of each sort; `--verbose` lists all"
            ));
        }
        lines.extend(verifier.advice().map(|advice| format!("help: {advice}")));
        let mut totals = tally.to_string();
        if self.complete {
            totals += &format!("; {} missing", missing.total);
        }
        lines.push(totals);
        lines.join("\n") + "\n"
    }

    fn json(&self, verifier: &mut Verifier<'_>, missing: &Missing) -> String {
        let tally = verifier.tally();
        let fault = |finding: Finding| {
            json!({
                "line": finding.line,
                "status": finding.sort.name(),
                "text": finding.text,
                "reasons": finding.reasons,
            })
        };
        let document = json!({
            "version": 1,
            "summary": {
                "placements": tally.placements(),
                "right": tally.right,
                "wrong": tally.of(Sort::Wrong),
                "repeated": tally.of(Sort::Repeated),
                "unreadable": tally.of(Sort::Unreadable),
                "missing": self.complete.then(|| missing.total.to_string()),
            },
            "help": verifier.advice(),
            "faults": Value::from_iter(verifier.take_findings().into_iter().map(fault)),
            "missing": missing.named,
        });
        printable_json(&format!("{document:#}\n")).into_owned()
    }
}

fn in_words(finding: &Finding) -> String {
    printable(&finding.to_string()).into_owned() + "\n"
}
