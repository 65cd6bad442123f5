//! `chesspuz man`

use std::io::{self, Write};

/// One page with a section for each command, since nothing installs a page for each.
pub(super) fn write(cli: clap::Command, out: &mut dyn Write) -> io::Result<()> {
    let mut cli = cli.disable_help_subcommand(true);
    cli.build();
    let top = clap_mangen::Man::new(cli.clone());
    top.render_title(out)?;
    top.render_name_section(out)?;
    top.render_synopsis_section(out)?;
    top.render_options_section(out)?;
    let examples = cli.get_after_help().map(ToString::to_string);
    write!(
        out,
        "{}",
        verbatim("EXAMPLES", &examples.unwrap_or_default())
    )?;
    for command in cli.get_subcommands() {
        let help = command.clone().term_width(78).render_long_help();
        let heading = format!("CHESSPUZ {}", command.get_name().to_uppercase());
        write!(out, "{}", verbatim(&heading, &help.to_string()))?;
    }
    Ok(())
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
