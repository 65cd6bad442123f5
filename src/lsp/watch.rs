//! The thread of one buffer: it reads and checks the newest text, and then watches the files on which that
//! depends. They are looked at again and again, since many editors report no change made outside them.

use std::path::{Path, PathBuf};
use std::sync::Weak;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant, SystemTime};

use super::{Document, diagnostics};
use crate::load;

/// About as long as it takes to turn from a terminal to the editor.
const LEAST_PAUSE: Duration = Duration::from_millis(500);
/// The pause is at least so many times as long as the last look, which bounds the cost at 1% of a core.
const PAUSE_PER_LOOK: u32 = 100;

/// Takes the `documents` of the buffer at `path`, until it is closed.
pub(super) fn watch(
    path: &Path,
    workspace: &[PathBuf],
    documents: &Receiver<Weak<Document>>,
    on_change: impl Fn(),
) {
    let mut manifests = load::manifests_around(path, workspace);
    let (mut stamps, mut pause) = (Vec::new(), LEAST_PAUSE);
    loop {
        match documents.recv_timeout(pause).map(|sent| sent.upgrade()) {
            Ok(Some(document)) if !document.is_retired() => {
                let started = SystemTime::now();
                let files = document.read(&manifests).files_around(path, &manifests);
                // A file that changed meanwhile may have been read too soon, and must look changed next time.
                let is_settled =
                    |(changed, _): &_| !(started..=SystemTime::now()).contains(changed);
                stamps = Vec::from_iter(files.map(|file| (stamp(&file).filter(is_settled), file)));
                diagnostics::publish(&document);
            }
            Ok(_) => {}
            Err(RecvTimeoutError::Timeout) => {
                let started = Instant::now();
                let before =
                    std::mem::replace(&mut manifests, load::manifests_around(path, workspace));
                if before != manifests || stamps.iter().any(|(known, file)| stamp(file) != *known) {
                    on_change();
                }
                pause = LEAST_PAUSE.max(started.elapsed() * PAUSE_PER_LOOK);
            }
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

/// When a file was changed, and its length. `None` if it is not there.
fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
