//! Snapshots: a record of every puzzle of a folder, to which a check holds them.

mod changes;
mod facts;
mod file;

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::ptr;

use rustc_hash::{FxHashMap, FxHashSet};

pub(super) use facts::Facts;

use super::{Checker, Report, Status};
use crate::diagnostic::{Code, Diagnostic};
use crate::load::{self, Corpus, Listed, SNAPSHOT_FILE, located, path_from, real};
use crate::render;
use crate::solve::schedule;
use crate::syntax::{Entry, Format, Item};
use file::Record;

/// What a run was asked to check.
pub(crate) struct Scope<'a> {
    pub(crate) paths: &'a [PathBuf],
    /// Whether it would take a puzzle of this file and name, which lies under one of the paths.
    pub(crate) takes: &'a (dyn Fn(&Path, &str) -> bool + Sync),
}

/// The files that one snapshot covers, each with its path from the snapshot's folder.
type Files<'a> = Vec<(String, &'a Listed)>;

/// Checks the `corpus` of `folder`. Gives the report, the text of its snapshot, and how many puzzles that has.
pub(crate) fn take(
    mut checker: Checker,
    corpus: &Corpus,
    folder: &Path,
) -> (Report, String, usize) {
    let folder = located(folder);
    let mut folders = Folders(FxHashMap::from_iter([(folder.clone(), true)]));
    let files = folders.cover(corpus).remove(&folder).unwrap_or_default();
    checker.find_facts(files.iter().flat_map(|(_, file)| &file.items));
    let outcomes = Vec::from_iter(checker.check(corpus, &Vec::from_iter(corpus.items())));
    let (entries, records) = records(&files, &checker);
    let report = Report::new(outcomes, corpus.diagnostics.clone());
    (report, file::text(records), entries.len())
}

/// Checks the `selected` items of `corpus`, and holds each to the nearest snapshot at or above it.
pub(crate) fn check(
    mut checker: Checker,
    corpus: &Corpus,
    selected: &[&Item],
    scope: &Scope<'_>,
) -> Report {
    let mut folders = Folders::default();
    let mut covered = folders.cover(corpus);
    // A snapshot may have lost all its puzzles.
    for path in (scope.paths.iter().chain(&corpus.snapshots)).filter(|path| path.exists()) {
        if let Some(folder) = folders.nearest(&located(path)) {
            covered.entry(folder.into()).or_default();
        }
    }
    let held = covered.values().flatten();
    let held = FxHashSet::from_iter(held.map(|(_, file)| file.source.path()));
    checker
        .find_facts((selected.iter().copied()).filter(|item| held.contains(item.place().path())));
    let mut outcomes = Vec::from_iter(checker.check(corpus, selected));

    let by_entry = (outcomes.iter_mut().filter(|_| !covered.is_empty()))
        .filter_map(|one| Some((ptr::from_ref(one.item.entry()?), one)));
    let (mut by_entry, mut outside) = (FxHashMap::from_iter(by_entry), corpus.diagnostics.clone());
    let named = FxHashSet::from_iter(corpus.named.iter().flat_map(|named| &named.real));
    for (folder, files) in covered {
        let shown = (folder.strip_prefix(located(Path::new(".")))).unwrap_or(&folder);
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
        let loaded = FxHashMap::from_iter(files.iter().cloned());
        // Of a file that was not loaded, all that is known is whether it is still a puzzle of its own.
        let is_gone = |record: &Record| match (loaded.get(&record.path), folder.join(&record.path))
        {
            (Some(file), _) => !file.has_errors,
            (None, path) => !path.exists() || named.contains(&real(&path)),
        };
        let (entries, now) = records(&files, &checker);
        let (partners, lost) = pair(&snapshot.records, &now, is_gone);
        let named_elsewhere =
            LazyCell::new(|| named_by_others(&folder, &snapshot.records, &loaded));
        for ((entry, now), before) in entries.into_iter().zip(&now).zip(partners) {
            let Some(outcome) = by_entry.get_mut(&ptr::from_ref(entry)) else {
                continue;
            };
            if before.is_none() && named_elsewhere.contains(&real(entry.place.path())) {
                continue;
            }
            for finding in changes::between(before, now, snapshot.is_of_an_earlier_release) {
                if finding.is_error() {
                    outcome.status = Status::Failed;
                }
                outcome.diagnostics.push(finding.with_help(&help));
            }
        }
        for record in lost {
            let path = folder.join(&record.path);
            if loaded.get(&record.path).is_none_or(|file| !file.has_errors)
                && scope.would_take(&path, &record.name)
                && folders.nearest(&path) == Some(&folder)
            {
                let message = format!("`{}` of {} is gone", record.name, record.path);
                let error = Diagnostic::error(Code::Removed, record.place.clone(), message);
                outside.push(error.with_help(&help));
            }
        }
    }
    Report::new(outcomes, outside)
}

impl Scope<'_> {
    fn would_take(&self, file: &Path, name: &str) -> bool {
        self.paths.iter().any(|given| {
            let spelt = |below| PathBuf::from_iter(given.join(below).components());
            (file.strip_prefix(located(given))).is_ok_and(|below| (self.takes)(&spelt(below), name))
        })
    }
}

/// The record of `before` that each of `now` has, and those that none has.
fn pair<'a>(
    before: &'a [Record],
    now: &[Record],
    is_gone: impl Fn(&Record) -> bool,
) -> (Vec<Option<&'a Record>>, Vec<&'a Record>) {
    // A puzzle is sought where it was, then anywhere, and only then taken to have changed. So one
    // that is named by its position has only moved when another is put before it.
    let keys: [fn(&Record) -> [&str; 3]; 3] = [
        |record| [&record.path, &record.name, &record.reading],
        |record| ["", "", &record.reading],
        |record| [&record.path, &record.name, ""],
    ];
    let (mut partners, mut left) = (vec![None; now.len()], Vec::from_iter(before));
    for (round, key) in keys.into_iter().enumerate() {
        let mut free = FxHashMap::<_, Vec<_>>::default();
        let sought = Vec::from_iter(left.extract_if(.., |record| round != 1 || is_gone(record)));
        for record in sought.into_iter().rev() {
            free.entry(key(record)).or_default().push(record);
        }
        for (partner, record) in partners.iter_mut().zip(now) {
            *partner = partner.or_else(|| free.get_mut(&key(record))?.pop());
        }
        left.extend(free.into_values().flatten());
        left.sort_unstable_by_key(|record| record.place.span);
    }
    (partners, left)
}

/// The board files that are recorded under a manifest which this run has not loaded.
fn named_by_others(
    folder: &Path,
    records: &[Record],
    loaded: &FxHashMap<String, &Listed>,
) -> FxHashSet<PathBuf> {
    let paths = FxHashSet::from_iter(records.iter().map(|record| &record.path));
    let paths = paths.into_iter().filter(|&path| !loaded.contains_key(path));
    let manifests = (paths.map(|path| folder.join(path)))
        .filter(|path| Format::named_by(path) == Some(Format::Manifest) && path.is_file());
    let named = (manifests.flat_map(|path| load::file(&path))).flat_map(|corpus| corpus.named);
    named.filter_map(|named| named.real).collect()
}

/// The valid puzzles of `files`, and their records.
fn records<'a>(files: &Files<'a>, checker: &Checker) -> (Vec<&'a Entry>, Vec<Record>) {
    let entries = Vec::from_iter(files.iter().flat_map(|(path, file)| {
        (file.items.iter().filter_map(Item::entry)).map(move |entry| (path, entry))
    }));
    let records = schedule::each(&entries, checker.resources.jobs, |&(path, entry)| {
        let facts = (checker.facts.get(&entry.puzzle)).filter(|_| entry.skip.is_none());
        let skip = entry.skip.as_ref().map_or("", |_| "skip: true\n");
        let record = Record {
            reading: render::standard(&entry.puzzle) + skip,
            facts: facts.map_or_else(String::new, |facts| facts.lines.clone()),
            ..Record::new(path.clone(), entry.name.clone(), entry.place.clone())
        };
        (entry, record)
    });
    records.into_iter().unzip()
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
                let files = covered.entry(folder.into()).or_default();
                files.push((path_from(folder, &path), file));
            }
        }
        covered
    }
}
