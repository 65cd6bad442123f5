//! The commands that print files for editors and shells: `schema`, `completions` and `man`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Answer, Cli, Failure, output};
use crate::syntax;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  chesspuz schema > chesspuz.schema.json")]
pub(super) struct Schema {}

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  source <(chesspuz completions bash)
  chesspuz completions fish > ~/.config/fish/completions/chesspuz.fish")]
pub(super) struct Completions {
    /// The shell to write it for
    shell: Shell,
}

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  chesspuz man | man -l -")]
pub(super) struct Man {}

impl Schema {
    pub(super) fn run(self) -> Result<Answer, Failure> {
        output::print(format!("{:#}\n", syntax::schema()))?;
        Ok(Answer::Yes)
    }
}

impl Completions {
    pub(super) fn run(self) -> Result<Answer, Failure> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "chesspuz", &mut script);
        output::print(script)?;
        Ok(Answer::Yes)
    }
}

impl Man {
    /// One page with a section for each command, since nothing installs a page for each.
    pub(super) fn run(self) -> Result<Answer, Failure> {
        let mut cli = Cli::command().disable_help_subcommand(true);
        cli.build();
        let mut page = Vec::new();
        let top = clap_mangen::Man::new(cli.clone());
        top.render_title(&mut page)?;
        top.render_name_section(&mut page)?;
        top.render_synopsis_section(&mut page)?;
        top.render_options_section(&mut page)?;
        let mut page = String::from_utf8_lossy(&page).into_owned();
        let examples = cli.get_after_help().map(ToString::to_string);
        page += &verbatim("EXAMPLES", &examples.unwrap_or_default());
        for command in cli.get_subcommands() {
            let help = command.clone().term_width(78).render_long_help();
            let heading = format!("CHESSPUZ {}", command.get_name().to_uppercase());
            page += &verbatim(&heading, &help.to_string());
        }
        output::print(page)?;
        Ok(Answer::Yes)
    }
}

/// A section of roff that shows `text` line for line.
fn verbatim(heading: &str, text: &str) -> String {
    let escaped = text
        .replace('\\', r"\e")
        .replace('-', r"\-")
        .replace('\'', r"\(aq");
    let lines: String = escaped.lines().map(|line| format!("\\&{line}\n")).collect();
    format!(".SH \"{heading}\"\n.nf\n{lines}.fi\n")
}
