//! The command line: arguments, terminals, progress and exit codes. Each command with options has a file.

mod bless;
mod book;
mod check;
mod corpus_args;
mod count;
mod diff;
mod exit;
mod explain;
mod export;
mod fmt;
mod generate;
mod grade;
mod interrupts;
mod listing;
mod lsp;
mod manual;
mod output;
mod progress;
mod puzzle_args;
mod report_args;
mod save;
mod search_args;
mod selection_args;
mod show;
mod snapshot;
mod solve;
mod test;
mod usage;
mod verify;

use std::process::ExitCode;

use clap::{ColorChoice, CommandFactory, Parser, Subcommand};

use corpus_args::CorpusArgs;
use exit::{Answer, Failure};
use puzzle_args::PuzzleArgs;
use report_args::ReportArgs;
use search_args::SearchArgs;
use selection_args::SelectionArgs;

/// Check, count and solve chess placement puzzles kept as text files
#[derive(Debug, Parser)]
#[command(
    name = "chesspuz",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  chesspuz check puzzles/
  chesspuz count --size 4x3 --pieces KRBNN
  chesspuz solve --queens 8

Exit status: 0 if all is well, 1 if the answer is no, 2 if the job could not be done."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// When to use colour; `auto` obeys NO_COLOR
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        display_order = 900
    )]
    color: ColorChoice,
}

// Deferred, so that a run builds only the options of its own command.
#[derive(Debug, Subcommand)]
#[command(defer = true)]
enum Command {
    /// Prove every claim of every puzzle
    Check(check::Args),
    /// Check a folder, and record its puzzles so that `check` notices any change
    Snapshot(snapshot::Args),
    /// Print the number of solutions
    Count(count::Args),
    /// Print one solution, or many
    Solve(solve::Args),
    /// Judge another solver's placements, which come on standard input
    Verify(verify::Args),
    /// Run another solver on each puzzle, and judge its answers
    Test(test::Args),
    /// Print a puzzle as it was understood
    Show(show::Args),
    /// Solve a regions or light puzzle step by step, as a person would
    Explain(explain::Args),
    /// Print how hard each regions or light puzzle is to reason out
    Grade(grade::Args),
    /// Write puzzles for other tools, to standard output
    Export(export::Args),
    /// Lay files out one way
    Fmt(fmt::Args),
    /// Record `placed`, and the count of each puzzle that has no `count`, `fundamental`, `unique` or `solvable`
    Bless(bless::Args),
    /// Write new board files that have one solution each
    Generate(generate::Args),
    /// Write one HTML page of diagrams, to read or to print
    Book(book::Args),
    /// Serve an editor over the Language Server Protocol, on standard input and output
    Lsp(lsp::Args),
    /// Print the JSON Schema of a manifest
    #[command(after_help = "Examples:\n  chesspuz schema > chesspuz.schema.json")]
    Schema,
    /// Print a shell's completion script
    #[command(after_help = "\
Examples:
  source <(chesspuz completions bash)
  chesspuz completions fish > ~/.config/fish/completions/chesspuz.fish")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(after_help = "Examples:\n  chesspuz man | man -l -")]
    Man,
}

/// Runs the `chesspuz` command with the arguments of this process.
pub fn main() -> ExitCode {
    let cli: Cli = usage::parse();
    anstream::ColorChoice::write_global(match cli.color {
        ColorChoice::Auto => anstream::ColorChoice::Auto,
        ColorChoice::Always => anstream::ColorChoice::Always,
        ColorChoice::Never => anstream::ColorChoice::Never,
    });
    exit::code(match cli.command {
        Command::Check(args) => args.run(),
        Command::Snapshot(args) => args.run(),
        Command::Count(args) => args.run(),
        Command::Solve(args) => args.run(),
        Command::Verify(args) => args.run(),
        Command::Test(args) => args.run(),
        Command::Show(args) => args.run(),
        Command::Explain(args) => args.run(),
        Command::Grade(args) => args.run(),
        Command::Export(args) => args.run(),
        Command::Fmt(args) => args.run(),
        Command::Bless(args) => args.run(),
        Command::Lsp(args) => args.run(),
        Command::Generate(args) => args.run(),
        Command::Book(args) => args.run(),
        Command::Schema => {
            output::print(format!("{:#}\n", crate::syntax::schema()));
            Ok(Answer::Yes)
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "chesspuz", &mut script);
            output::print(script);
            Ok(Answer::Yes)
        }
        Command::Man => {
            output::print_with(|out| manual::write(Cli::command(), out));
            Ok(Answer::Yes)
        }
    })
}
