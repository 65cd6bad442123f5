//! Snapshots: a record of every puzzle of a folder, to which a check holds them.

mod changes;
mod facts;
mod file;

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf, absolute};
use std::ptr;

use rustc_hash::FxHashMap;

use super::{Outcome, Report, Status};
use crate::diagnostic::{Code, Diagnostic};
use crate::load::{Corpus, Listed, SNAPSHOT_FILE};
use crate::render;
use crate::solve::{Resources, schedule};
use crate::syntax::{Entry, Item};
use file::{Record, Snapshot};

/// What a run was asked to check.
pub(crate) struct Scope<'a> {
    pub(crate) paths: &'a [PathBuf],
    /// Whether it would take a puzzle of this file and name, which lies under one of the paths.
    pub(crate) takes: &'a dyn Fn(&Path, &str) -> bool,
}

/// The files that one snapshot covers, each with its path from the snapshot's folder.
type Files<'a> = Vec<(String, &'a Listed)>;

/// The snapshot of `folder`, from which `corpus` was loaded, and the number of its puzzles.
#[cfg(feature = "cli")]
pub(crate) fn text(corpus: &Corpus, folder: &Path, resources: &Resources) -> (String, usize) {
    let folder = located(folder);
    let mut folders = Folders(FxHashMap::from_iter([(folder.clone(), true)]));
    let files = folders.cover(corpus).remove(&folder).unwrap_or_default();
    let (entries, mut records) = readings(&files, resources);
    let facts = schedule::each(&entries, resources.jobs, |entry| {
        facts::facts(entry, resources)
    });
    (records.iter_mut().zip(facts)).for_each(|(record, facts)| record.facts = facts);
    (file::text(records), entries.len())
}

/// The report on the `outcomes` of a run, each held to the nearest snapshot at or above it.
pub(crate) fn report(
    corpus: &Corpus,
    mut outcomes: Vec<Outcome>,
    scope: &Scope<'_>,
    resources: &Resources,
) -> Report {
    let (mut folders, mut outside) = (Folders::default(), corpus.diagnostics.clone());
    let mut covered = folders.cover(corpus);
    // A snapshot may have lost all its puzzles.
    for path in scope
        .paths
        .iter()
        .chain(&corpus.snapshots)
        .filter(|path| path.exists())
    {
        if let Some(folder) = folders.nearest(&located(path)) {
            covered.entry(folder.into()).or_default();
        }
    }
    let here = std::env::current_dir().unwrap_or_default();
    let roots = Vec::from_iter(scope.paths.iter().map(|path| (path, located(path))));
    for (folder, files) in covered {
        let shown = folder.strip_prefix(&here).unwrap_or(&folder);
        let command = format!("chesspuz snapshot {}", shown.display());
        let command = command.trim_end();
        let snapshot = match file::read(&shown.join(SNAPSHOT_FILE)) {
            Ok(snapshot) => snapshot,
            Err(fault) => {
                outside.push(fault.with_help(format!("run `{command}` to write it afresh")));
                continue;
            }
        };
        let help = format!("if that is meant, run `{command}`");
        let is_sound = files.iter().map(|(path, file)| (&**path, !file.has_errors));
        let is_sound = FxHashMap::from_iter(is_sound);
        // Of a file that was not loaded, only its absence is known.
        let is_gone = |record: &Record| match is_sound.get(&*record.path) {
            Some(&is_sound) => is_sound,
            None => !folder.join(&record.path).exists(),
        };
        for index in compare(&snapshot, &files, &is_gone, &help, &mut outcomes, resources) {
            let (record, heading) = &snapshot.records[index];
            let path = folder.join(&record.path);
            let is_taken = |(given, root): &(&PathBuf, PathBuf)| {
                let below = path.strip_prefix(root);
                below.is_ok_and(|below| {
                    (scope.takes)(
                        &given.join(below).components().collect::<PathBuf>(),
                        &record.name,
                    )
                })
            };
            if is_sound.get(&*record.path) != Some(&false)
                && roots.iter().any(is_taken)
                && folders.nearest(&path) == Some(&folder)
            {
                let message = format!("`{}` of {} is gone", record.name, record.path);
                let place = snapshot.source.at(heading.clone());
                outside.push(Diagnostic::error(Code::Removed, place, message).with_help(&help));
            }
        }
    }
    Report::new(outcomes, outside)
}

/// Adds to the outcomes of the puzzles of `files`, and gives the positions of the records that none has.
fn compare(
    snapshot: &Snapshot,
    files: &Files<'_>,
    is_gone: &dyn Fn(&Record) -> bool,
    help: &str,
    outcomes: &mut [Outcome],
    resources: &Resources,
) -> Vec<usize> {
    let (entries, mut records) = readings(files, resources);
    // A puzzle is sought where it was, then anywhere, and only then taken to have changed. So one
    // that is named by its position has only moved when another is put before it.
    let keys: [fn(&Record) -> [&str; 3]; 3] = [
        |record| [&record.path, &record.name, &record.reading],
        |record| ["", "", &record.reading],
        |record| [&record.path, &record.name, ""],
    ];
    let mut left = Vec::from_iter(0..snapshot.records.len());
    let mut partners = vec![None; entries.len()];
    for (round, key) in keys.into_iter().enumerate() {
        let mut free = FxHashMap::<_, Vec<usize>>::default();
        for index in std::mem::take(&mut left).into_iter().rev() {
            match &snapshot.records[index].0 {
                record if round == 1 && !is_gone(record) => left.push(index),
                record => free.entry(key(record)).or_default().push(index),
            }
        }
        for (partner, record) in partners.iter_mut().zip(&records) {
            *partner = partner.or_else(|| free.get_mut(&key(record))?.pop());
        }
        left.extend(free.into_values().flatten());
        left.sort_unstable();
    }
    let addresses = outcomes.iter().map(|it| it.item.entry().map(ptr::from_ref));
    let addresses = FxHashMap::from_iter(addresses.zip(0..));
    let selected = Vec::from_iter(
        entries
            .iter()
            .enumerate()
            .filter_map(|(at, &entry)| Some((at, *addresses.get(&Some(ptr::from_ref(entry)))?))),
    );
    let facts = schedule::each(&selected, resources.jobs, |&(at, _)| {
        partners[at].map(|_| facts::facts(entries[at], resources))
    });
    for ((at, outcome), facts) in selected.into_iter().zip(facts) {
        let outcome: &mut Outcome = &mut outcomes[outcome];
        let (now, place) = (&mut records[at], &entries[at].place);
        let warning =
            |code, message| Diagnostic::warning(code, place.clone(), message).with_help(help);
        let Some((before, _)) = partners[at].map(|index| &snapshot.records[index]) else {
            let message = "the puzzle is not in the snapshot".to_owned();
            outcome.diagnostics.push(warning(Code::Added, message));
            continue;
        };
        if (&before.path, &before.name) != (&now.path, &now.name) {
            let message = format!(
                "the snapshot has this puzzle as `{}` of {}",
                before.name, before.path
            );
            outcome.diagnostics.push(warning(Code::Moved, message));
        }
        now.facts = facts.unwrap_or_default();
        if let Some(error) = changes::changed(before, now, snapshot.is_of_an_earlier_release, place)
        {
            outcome.diagnostics.push(error.with_help(help));
            outcome.status = Status::Failed;
        }
    }
    left
}

/// The valid puzzles of `files`, and their records without the facts.
fn readings<'a>(files: &Files<'a>, resources: &Resources) -> (Vec<&'a Entry>, Vec<Record>) {
    let entries = Vec::from_iter(files.iter().flat_map(|&(ref path, file)| {
        (file.items.iter().filter_map(Item::entry)).map(move |entry| (path, entry))
    }));
    let records = schedule::each(&entries, resources.jobs, |&(path, entry)| Record {
        path: path.clone(),
        name: entry.name.clone(),
        reading: render::standard(&entry.puzzle)
            + entry.skip.as_ref().map_or("", |_| "skip: true\n"),
        facts: String::new(),
    });
    (
        entries.into_iter().map(|(_, entry)| entry).collect(),
        records,
    )
}

/// Whether each folder that was asked about has a snapshot.
#[derive(Default)]
struct Folders(FxHashMap<PathBuf, bool>);

impl Folders {
    fn nearest<'p>(&mut self, path: &'p Path) -> Option<&'p Path> {
        path.ancestors().find(|&folder| {
            let has_one = || folder.join(SNAPSHOT_FILE).symlink_metadata().is_ok();
            *self.0.entry(folder.into()).or_insert_with(has_one)
        })
    }

    /// The files of `corpus`, by the folder of their snapshot. Standard input has none.
    fn cover<'a>(&mut self, corpus: &'a Corpus) -> BTreeMap<PathBuf, Files<'a>> {
        let mut covered = BTreeMap::<_, Files<'a>>::new();
        for file in &corpus.files {
            let path = located(file.source.path());
            let folder = path.parent().and_then(|parent| self.nearest(parent));
            if let Some(folder) = folder.filter(|_| path.symlink_metadata().is_ok()) {
                let parts = path.iter().skip(folder.iter().count());
                let below = Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("/");
                covered
                    .entry(folder.into())
                    .or_default()
                    .push((below, file));
            }
        }
        covered
    }
}

/// An absolute path without `..`. Links stay, since a walk takes what they lead to as lying within.
fn located(path: &Path) -> PathBuf {
    let mut located = PathBuf::new();
    for part in absolute(path).unwrap_or_default().components() {
        located.push(part);
        if part == Component::ParentDir {
            located = located.canonicalize().unwrap_or(located);
        }
    }
    located
}
