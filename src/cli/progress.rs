//! Progress: a bar on a terminal once a job has taken a second, or a line now and then if asked.

use std::io::{self, IsTerminal};
use std::sync::LazyLock;
use std::time::Duration;

use indicatif::{FormattedDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::output;
use crate::diagnostic::printable;
use crate::solve::Progress;
use crate::threads::meanwhile;

const QUIET_START: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(100);

/// The terminal has one bar, and all other output takes it off the screen for a moment.
pub(super) static BAR: LazyLock<ProgressBar> = LazyLock::new(ProgressBar::hidden);

/// Shows `progress` while `work` runs: as a line after each `interval`, if there is one. A `note` stands
/// in for an estimate that would mislead.
pub(super) fn show<T>(
    progress: &Progress,
    interval: Option<Duration>,
    note: impl Fn() -> Option<String> + Sync,
    work: impl FnOnce() -> T,
) -> T {
    if interval.is_none() && !io::stderr().is_terminal() {
        return work();
    }
    let tick = || {
        let line = paint(progress, note());
        if interval.is_some() {
            output::remark(line.trim_end());
        } else if BAR.is_hidden() && BAR.elapsed() >= QUIET_START {
            BAR.set_draw_target(ProgressDrawTarget::stderr());
        }
    };
    BAR.reset();
    let result = meanwhile(interval.unwrap_or(REFRESH), tick, work);
    BAR.finish_and_clear();
    BAR.set_draw_target(ProgressDrawTarget::hidden());
    result
}

/// Brings the bar up to date, and gives the same as a plain line.
fn paint(progress: &Progress, note: Option<String>) -> String {
    let steps = (progress.steps()).filter(|&(done, _)| done > 0 && note.is_none());
    let template = match steps {
        Some(_) => "{elapsed_precise} [{bar:30}] {percent:>2}%, about {eta} left {wide_msg}",
        None => "{elapsed_precise} {spinner} searching {wide_msg}",
    };
    if let Ok(style) = ProgressStyle::with_template(template) {
        BAR.set_style(style.progress_chars("=> "));
    }
    if let Some((done, total)) = steps {
        BAR.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
    }
    let message = note.map_or_else(|| progress.name(), |note| format!("({note})"));
    BAR.set_message(printable(&message).into_owned());
    BAR.tick();
    let [elapsed, left] = [BAR.elapsed(), BAR.eta()].map(FormattedDuration);
    match steps {
        Some((done, total)) => format!(
            "{elapsed} {}%, about {left} left {message}",
            100 * done / total
        ),
        None => format!("{elapsed} searching {message}"),
    }
}
