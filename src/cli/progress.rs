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
        paint(progress, note());
        if interval.is_some() {
            output::remark(BAR.message().trim_end());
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

/// Brings the bar up to date. Its message is a whole line of a log.
fn paint(progress: &Progress, note: Option<String>) {
    let steps = (progress.steps()).filter(|&(done, _)| done > 0 && note.is_none());
    let (done, total) = steps.unwrap_or((0, 1));
    BAR.update(|state| {
        state.set_len(total);
        state.set_pos(done);
    });
    let [elapsed, left] = [BAR.elapsed(), BAR.eta()].map(FormattedDuration);
    let estimate = format!("{}%, about {left} left", 100 * done / total);
    let (template, state) = match steps {
        Some(_) => ("[{bar:30}] {wide_msg}", &*estimate),
        None => ("{spinner} {wide_msg}", "searching"),
    };
    if let Ok(style) = ProgressStyle::with_template(template) {
        BAR.set_style(style.progress_chars("=> "));
    }
    let name = note.map_or_else(|| progress.name(), |note| format!("({note})"));
    BAR.set_message(printable(&format!("{elapsed} {state} {name}")).into_owned());
}
