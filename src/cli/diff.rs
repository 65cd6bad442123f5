//! The unified diff of a rewrite: readable on a terminal, and byte for byte for `patch`.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use anstyle::{AnsiColor, Style};
use similar::udiff::UnifiedHunkHeader;
use similar::{Algorithm, capture_diff_slices_deadline, group_diff_ops};

use super::output;
use crate::author::edit::Rewrite;
use crate::diagnostic::{Source, printable, printable_except, with_plain_line_ends};
use crate::load::{located, path_from};
use crate::syntax::encode;

/// After this the diff of a huge file is still right, but may not be the shortest.
const PATIENCE: Duration = Duration::from_secs(1);
const CONTEXT_LINES: usize = 3;

pub(super) fn print(Rewrite { old, new }: &Rewrite) {
    let name = header_name(&path_from(&located(".".as_ref()), old.path()));
    let [before, after] = [old, new].map(|source| with_plain_line_ends(source.text()));
    let plain = unified(&name, before.as_bytes(), after.as_bytes());
    let plain = String::from_utf8_lossy(&plain);
    let readable = printable_except(&plain, &['\n', '\t']);
    let is_for_a_person = io::stdout().is_terminal() || output::is_coloured();
    // A pipe may end in a log, so control characters stay out of it too.
    let is_exact = !is_for_a_person && readable == plain;
    let bytes = |source: &Source| is_exact.then(|| encode(source.text(), source.encoding()))?;
    match bytes(old).zip(bytes(new)) {
        Some((before, after)) => output::print(unified(&name, &before, &after)),
        None => print_in_colour(&readable),
    }
}

/// As for `patch`, only `\n` ends a line.
fn unified(name: &str, before: &[u8], after: &[u8]) -> Vec<u8> {
    let [before, after] =
        [before, after].map(|bytes| Vec::from_iter(bytes.split_inclusive(|&byte| byte == b'\n')));
    let deadline = Some(Instant::now() + PATIENCE);
    let edits = capture_diff_slices_deadline(Algorithm::Myers, &before, &after, deadline);
    let mut diff = format!("--- {name}\n+++ {name}\n").into_bytes();
    for hunk in group_diff_ops(edits, CONTEXT_LINES) {
        diff.extend(format!("{}\n", UnifiedHunkHeader::new(&hunk)).bytes());
        for change in hunk
            .iter()
            .flat_map(|edit| edit.iter_changes(&before, &after))
        {
            diff.extend(change.tag().to_string().bytes());
            diff.extend(change.value());
            if !diff.ends_with(b"\n") {
                diff.extend(b"\n\\ No newline at end of file\n");
            }
        }
    }
    diff
}

/// As git writes it: a tab ends a name with spaces, and a stranger one is quoted as in C.
fn header_name(path: &str) -> String {
    if printable(path) != path || path.contains('"') || path.trim() != path {
        let escaped = path.bytes().map(|byte| match byte {
            b' '..=b'~' if !b"\"\\".contains(&byte) => char::from(byte).to_string(),
            _ => format!("\\{byte:03o}"),
        });
        format!("\"{}\"", String::from_iter(escaped))
    } else if path.contains(' ') {
        format!("{path}\t")
    } else {
        path.to_owned()
    }
}

fn print_in_colour(diff: &str) {
    output::print_styled(diff.lines().map(|line| {
        let style = match line.as_bytes().first() {
            Some(b'+') => AnsiColor::Green.on_default(),
            Some(b'-') => AnsiColor::Red.on_default(),
            _ => Style::new(),
        };
        format!("{style}{line}{style:#}\n")
    }));
}
