//! One stream of findings, written for people, scripts, test dashboards or GitHub.

mod github;
mod json;
mod junit;
mod text;

use std::env;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub(crate) use github::job_summary;

use crate::check::Report;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// For people
    #[default]
    Text,
    /// One JSON document
    Json,
    /// JUnit XML, for test dashboards
    Junit,
    /// JUnit XML for Jenkins xUnit, whose schema allows no `file` on a case
    JunitStrict,
    /// Annotations for GitHub Actions
    Github,
}

// What a report holds besides the findings. By default, nothing that varies between runs.
#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct Extras {
    /// List the puzzles that pass too, and how each was read
    #[arg(long, short)]
    verbose: bool,

    /// List the N slowest puzzles
    #[arg(long, value_name = "N", default_value_t, hide_default_value = true)]
    slowest: usize,

    /// Put each puzzle's time in a JSON or JUnit report
    #[arg(long)]
    timings: bool,
}

impl Format {
    pub(crate) fn write(
        self,
        report: &Report,
        extras: Extras,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match self {
            Self::Text => text::write(report, extras, out),
            Self::Json => json::write(report, extras, out),
            Self::Junit | Self::JunitStrict => junit::write(report, extras, self, out),
            Self::Github => github::write(report, out),
        }?;
        out.flush()
    }
}

/// The top of the checkout that GitHub or GitLab made, since a job may run in one of its folders. Away
/// from those, the working folder.
fn repository() -> PathBuf {
    let here = env::current_dir().unwrap_or_default();
    let checkouts = ["GITHUB_WORKSPACE", "CI_PROJECT_DIR"].map(env::var_os);
    let top = checkouts.iter().flatten().find_map(|checkout| {
        let checkout = Path::new(checkout).canonicalize().ok()?;
        let is_the_top = |folder: &&Path| folder.canonicalize().is_ok_and(|real| real == checkout);
        here.ancestors().find(is_the_top)
    });
    top.unwrap_or(&here).into()
}
