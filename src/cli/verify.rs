//! `chesspuz verify`

use std::io::{self, Read};

use num_bigint::BigUint;
use num_traits::Zero;
use serde_json::json;

use super::output::Format;
use super::{Answer, Failure, PuzzleArgs, SearchArgs, listing, output};
use crate::check::verify::{Finding, Notation, Question, Sort, Verifier};
use crate::diagnostic::{printable, printable_json};
use crate::puzzle::Solution;
use crate::render::solution_text;
use crate::solve::{Budget, Order, Part, Solver, Stop};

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
    notation: Notation,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    search: SearchArgs,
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
            Some(_) => (self.search).search(&entry, |solver, budget| solver.placed(budget))?,
            None => None,
        };
        let question = Question {
            puzzle: &entry.puzzle,
            placed,
            notation: self.notation,
        };
        let mut verifier = Verifier::new(question, self.listed());
        self.read(&mut verifier)?;
        let mut named = Vec::new();
        let find = |solver: &Solver<'_>, budget: &Budget| {
            self.find_missing(&verifier, solver, budget, &mut named)
        };
        let missing = (self.complete.then(|| self.search.search(&entry, find))).transpose()?;
        match self.format {
            Format::Text => self.print_summary(&verifier, missing.as_ref()),
            Format::Json => print_json(&verifier, missing.as_ref(), &named),
        }
        let is_complete = missing.is_none_or(|missing| missing.is_zero());
        Ok(Answer::yes_if(
            verifier.ledger.tally.faults() == 0 && is_complete,
        ))
    }

    fn listed(&self) -> usize {
        if self.verbose { usize::MAX } else { LISTED }
    }

    /// In text, the faults are printed as they come.
    fn read(&self, verifier: &mut Verifier<'_>) -> Result<(), Failure> {
        let (mut bytes, mut length) = (vec![0; READ_BYTES], READ_BYTES);
        while length > 0 && !output::is_closed() {
            length = (io::stdin().read(&mut bytes))
                .map_err(|error| Failure::new(format!("cannot read standard input: {error}")))?;
            match length {
                0 => verifier.finish(),
                _ => verifier.push(&bytes[..length]),
            }
            if let Some(line) = verifier.overlong_line() {
                return Err(Failure::new(format!(
                    "line {line} is past the limit of 1 MiB"
                )));
            }
            if self.format == Format::Text {
                let line = |finding: Finding| format!("{}\n", printable(&finding.to_string()));
                output::print(String::from_iter(
                    verifier.ledger.findings.drain(..).map(line),
                ));
            }
        }
        Ok(())
    }

    /// The number of the missing solutions. The first few are printed, or else `named` for a JSON report.
    fn find_missing(
        &self,
        verifier: &Verifier<'_>,
        solver: &Solver<'_>,
        budget: &Budget,
        named: &mut Vec<String>,
    ) -> Result<BigUint, Stop> {
        let (puzzle, mut found) = (verifier.ledger.question.puzzle, 0);
        listing::stream(solver, Order::Promised, budget, |men, out| {
            if verifier.ledger.line_of(men).is_none() {
                found += 1;
                let solution = solution_text(puzzle, &Solution::new(puzzle, men));
                match self.format {
                    _ if found > self.listed() => return false,
                    Format::Text => out.extend(format!("missing: {solution}\n").bytes()),
                    Format::Json => named.push(solution),
                }
            }
            true
        })?;
        match found > self.listed() && !output::is_closed() {
            true => Ok(solver.count(Part::WHOLE, budget)? - verifier.ledger.tally.right),
            false => Ok(found.into()),
        }
    }

    fn print_summary(&self, verifier: &Verifier<'_>, missing: Option<&BigUint>) {
        let (tally, listed) = (verifier.ledger.tally, self.listed());
        if tally.most_of_a_sort() > listed || missing > Some(&listed.into()) {
            output::print_line(format!(
                "these are the first {LISTED} of each sort; `--verbose` lists all"
            ));
        }
        if let Some(advice) = verifier.advice() {
            output::print_line(format!("help: {advice}"));
        }
        let missing = missing.map(|missing| format!("; {missing} missing"));
        output::print_line(format!("{tally}{}", missing.unwrap_or_default()));
    }
}

fn print_json(verifier: &Verifier<'_>, missing: Option<&BigUint>, named: &[String]) {
    let tally = verifier.ledger.tally;
    let document = json!({
        "version": 1,
        "summary": {
            "placements": tally.placements(),
            "right": tally.right,
            "wrong": tally.of(Sort::Wrong),
            "repeated": tally.of(Sort::Repeated),
            "unreadable": tally.of(Sort::Unreadable),
            "missing": missing.map(BigUint::to_string),
        },
        "help": verifier.advice(),
        "faults": verifier.ledger.findings,
        "missing": named,
    });
    output::print(&*printable_json(&format!("{document:#}\n")));
}
