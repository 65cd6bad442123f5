//! Progress: a bar on a terminal once a job has taken a second, or a line now and then if asked.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{FormattedDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::output;
use super::save::uninterrupted;
use crate::diagnostic::printable;
use crate::solve::Progress;
use crate::solve::platform::spawn;
use crate::solve::schedule::lock;

const QUIET_START: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(100);

/// What to show in place of an estimate, which would mislead.
type Note = Arc<Mutex<Option<String>>>;

/// Draws a [`Progress`] on standard error until it is dropped.
pub(super) struct Bar {
    progress: Progress,
    bar: ProgressBar,
    note: Note,
    /// Dropping the sender ends the thread.
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Bar {
    /// With an `interval`, it prints lines.
    pub(super) fn start(interval: Option<Duration>) -> Self {
        let (bar, note) = (ProgressBar::hidden(), Note::default());
        let is_seen = interval.is_some() || io::stderr().is_terminal();
        let progress = if is_seen {
            Progress::watched()
        } else {
            Progress::default()
        };
        // A painter that took an interrupt could end the process in the middle of a save.
        let paint = || paint_in_background(bar.clone(), progress.clone(), note.clone(), interval);
        let painter = is_seen.then(|| uninterrupted(paint));
        Self {
            progress,
            bar,
            note,
            painter: painter.flatten(),
        }
    }

    pub(super) fn progress(&self) -> Progress {
        self.progress.clone()
    }

    /// Keeps the `note` up to date while `work` runs.
    pub(super) fn noting<T>(
        &self,
        note: impl Fn() -> Option<String> + Send,
        work: impl FnOnce() -> T,
    ) -> T {
        thread::scope(|scope| {
            let (_running, ended) = mpsc::channel::<()>();
            let follow = move || {
                while ended.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
                    *lock(&self.note) = note();
                }
            };
            if self.painter.is_some() {
                spawn(scope, Box::new(follow));
            }
            work()
        })
    }

    /// Takes the bar off the screen while `print` runs.
    pub(super) fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.painter.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}

fn paint_in_background(
    bar: ProgressBar,
    progress: Progress,
    note: Note,
    interval: Option<Duration>,
) -> Option<(Sender<()>, JoinHandle<()>)> {
    let (sender, receiver) = mpsc::channel();
    let thread = thread::Builder::new().spawn(move || {
        let still_running = |pause| receiver.recv_timeout(pause) == Err(RecvTimeoutError::Timeout);
        let mut pause = interval.unwrap_or(QUIET_START);
        while still_running(pause) {
            if bar.is_hidden() && interval.is_none() {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            let line = paint(&bar, &progress, lock(&note).clone());
            if interval.is_some() {
                output::remark(line.trim_end());
            }
            pause = interval.unwrap_or(REFRESH);
        }
        bar.finish_and_clear();
    });
    Some((sender, thread.ok()?))
}

/// Brings the bar up to date, and gives the same as a plain line.
fn paint(bar: &ProgressBar, progress: &Progress, note: Option<String>) -> String {
    let steps = (progress.steps()).filter(|&(done, _)| done > 0 && note.is_none());
    let template = match steps {
        Some(_) => "{elapsed_precise} [{bar:30}] {percent:>2}%, about {eta} left {wide_msg}",
        None => "{elapsed_precise} {spinner} searching {wide_msg}",
    };
    if let Ok(style) = ProgressStyle::with_template(template) {
        bar.set_style(style.progress_chars("=> "));
    }
    if let Some((done, total)) = steps {
        bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
    }
    let message = note.map_or_else(|| progress.name(), |note| format!("({note})"));
    bar.set_message(printable(&message).into_owned());
    bar.tick();
    let [elapsed, left] = [bar.elapsed(), bar.eta()].map(FormattedDuration);
    match steps {
        Some((done, total)) => format!(
            "{elapsed} {}%, about {left} left {message}",
            100 * done / total
        ),
        None => format!("{elapsed} searching {message}"),
    }
}
