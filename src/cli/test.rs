//! `chesspuz test`

use std::fs;
use std::io::ErrorKind;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use clap::builder::ArgPredicate;

use super::interrupts::Interrupts;
use super::progress::Bar;
use super::puzzle_args::kind_parser;
use super::search_args::parse_jobs;
use super::{Answer, CorpusArgs, Failure, NotationArgs, ReportArgs, SelectionArgs, output, save};
use crate::check::Report;
use crate::harness::{Abort, Expect, Feature, Harness, Input, Pattern, Random, Shrunk, Template};
use crate::load::{Corpus, Listed};
use crate::puzzle::Kind;
use crate::solve::Resources;
use crate::syntax::{Item, TimeLimit, parse_time_limit};

#[derive(Debug, clap::Args)]
#[command(
    mut_arg("paths", |paths| paths.default_value_if("random", ArgPredicate::IsPresent, None)),
    after_help = "\
No shell runs COMMAND. In it these are replaced: {width} {height} {pieces} {kings} {queens} {rooks}
{bishops} {knights} {name}, and {file}, a temporary file that holds the input.

Examples:
  chesspuz test puzzles/kata --solver './my-solver {width} {height} {pieces}'
  chesspuz test --random 200 --solver 'python3 solver.py' --expect all --shrink regressions
  chesspuz test puzzles/queens --solver 'java Queens {queens}' --match 'Found {} solutions'"
)]
pub(super) struct Args {
    #[command(flatten)]
    corpus: CorpusArgs,

    #[command(flatten)]
    selection: SelectionArgs,

    #[command(flatten)]
    report: ReportArgs,

    /// Solvers to run at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = parse_jobs)]
    jobs: Option<NonZeroUsize>,

    /// Reduce the smallest failing puzzle as far as it will go, and save it in DIR
    #[arg(long, value_name = "DIR")]
    shrink: Option<PathBuf>,

    #[command(flatten)]
    solver: SolverArgs,

    #[command(flatten)]
    random: RandomArgs,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Solver")]
struct SolverArgs {
    /// The program and its arguments, split into words as a shell would
    #[arg(long, value_name = "COMMAND")]
    solver: Template,

    /// What it gets on standard input
    #[arg(long, value_enum, default_value_t)]
    input: Input,

    /// What it prints
    #[arg(long, value_enum, default_value_t)]
    expect: Expect,

    /// The text round the count, as in 'Found {} solutions'
    #[arg(long = "match", value_name = "TEXT")]
    pattern: Option<Pattern>,

    #[command(flatten)]
    notation: NotationArgs,

    /// Time for each run, or `none`
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = parse_time_limit)]
    time_limit: TimeLimit,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Random puzzles")]
struct RandomArgs {
    /// Also test N small random puzzles; then no PATH is needed
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    random: Option<u32>,

    /// The same seed gives the same puzzles
    #[arg(long, value_name = "S", default_value_t = 1, requires = "random")]
    seed: u64,

    /// Their rules
    #[arg(long, default_value = "nonattacking", value_parser = kind_parser(), requires = "random")]
    kind: Kind,

    /// Make them n queens, from 1 to 8
    #[arg(long, requires = "random", conflicts_with = "kind")]
    queens: bool,

    /// What some of them have besides
    #[arg(long, value_name = "LIST", value_delimiter = ',', requires = "random")]
    with: Vec<Feature>,
}

impl Args {
    pub(super) fn run(self) -> Result<Answer, Failure> {
        let bar = Bar::start(None);
        let harness = self.solver.harness(Resources {
            progress: bar.progress(),
            ..Resources::new(self.jobs)
        })?;
        let mut corpus = match self.corpus.has_paths() {
            true => self.corpus.load(harness.resources.jobs)?,
            false => Corpus::default(),
        };
        self.report.spare_puzzles(&corpus)?;
        corpus.files.extend(Listed::of(self.random.items()?));
        let items = self.selection.of(&corpus)?;
        let interrupts = Interrupts::catch(&harness.resources.cancel)
            .map_err(|error| Failure::new(format!("cannot catch interrupts: {error}")))?;

        let tested = harness.test_all(&items).and_then(|outcomes| {
            let shrunk = match self.shrink {
                Some(_) => harness.shrink(&outcomes)?,
                None => None,
            };
            Ok((outcomes, shrunk))
        });
        drop(bar);
        interrupts.obey();

        let (outcomes, shrunk) = tested.map_err(|abort| self.solver.failure(abort))?;
        let report = Report::new(outcomes, corpus.diagnostics);
        let answer = self.report.print(&report, harness.resources.jobs)?;
        if let Some((shrunk, folder)) = shrunk.zip(self.shrink) {
            save_shrunk(&shrunk, &folder)?;
        }
        Ok(answer)
    }
}

impl SolverArgs {
    fn harness(&self, resources: Resources) -> Result<Harness, Failure> {
        if self.pattern.is_some() && self.expect != Expect::Count {
            return Err(Failure::new(
                "`--match` finds a count, so it needs `--expect count`",
            ));
        }
        Ok(Harness {
            command: self.solver.clone(),
            input: self.input,
            expect: self.expect,
            pattern: self.pattern.clone(),
            notation: self.notation.notation(),
            time_limit: self.time_limit,
            resources,
        })
    }

    fn failure(&self, abort: Abort) -> Failure {
        let program = self.solver.program();
        Failure::new(match abort {
            Abort::Interrupted => "interrupted".to_owned(),
            Abort::CannotWriteInput(error) => {
                format!("cannot write the solver's input to a file: {error}")
            }
            Abort::CannotStart(error) => {
                let is_here = Path::new(program).is_file();
                let help = match error.kind() {
                    ErrorKind::NotFound if is_here && !program.contains('/') => {
                        format!("; write `./{program}`")
                    }
                    ErrorKind::NotFound if is_here => {
                        "; see that its `#!` line names a program".to_owned()
                    }
                    ErrorKind::PermissionDenied if is_here => {
                        "; make it executable, or name its interpreter first".to_owned()
                    }
                    _ => String::new(),
                };
                format!("cannot run `{program}`: {error}{help}")
            }
        })
    }
}

impl RandomArgs {
    fn items(&self) -> Result<Vec<Item>, Failure> {
        let unsuited = self.with.iter().find(|feature| !feature.suits(self.kind));
        if let Some(feature) = unsuited.and_then(ValueEnum::to_possible_value) {
            let (feature, kind) = (feature.get_name(), self.kind);
            return Err(Failure::new(format!(
                "`--with {feature}` does not go with `--kind {kind}`"
            )));
        }
        if self.queens
            && [Feature::Fairies, Feature::Open]
                .iter()
                .any(|it| self.with.contains(it))
        {
            return Err(Failure::new(
                "`--queens` goes with neither `--with fairies` nor `--with open`",
            ));
        }
        let random = Random {
            kind: self.kind,
            seed: self.seed,
            features: self.with.clone(),
            are_queens: self.queens,
        };
        let entries = random.entries(self.random.unwrap_or(0) as usize);
        Ok(entries.map(|entry| Item::Valid(entry.into())).collect())
    }
}

/// Saves it under a name that is free, unless it is there already, and shows how the solver fails on it.
fn save_shrunk(shrunk: &Shrunk, folder: &Path) -> Result<(), Failure> {
    let text = shrunk.file_text();
    fs::create_dir_all(folder).map_err(|error| Failure::cannot_write(folder, &error))?;
    for number in 1.. {
        let path = folder.join(shrunk.file_name(number));
        match save::create(&path, text.as_bytes()) {
            Err(error) if error.kind() != ErrorKind::AlreadyExists => {
                return Err(Failure::cannot_write(&path, &error));
            }
            Err(_) if fs::read(&path).is_ok_and(|old| old != text.as_bytes()) || path.is_dir() => {
                continue;
            }
            _ => {}
        }
        output::remark(format!("shrunk to {}, on which:", path.display()));
        output::diagnostics(&shrunk.findings_at(&path));
        break;
    }
    Ok(())
}
