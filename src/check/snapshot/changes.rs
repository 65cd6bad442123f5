//! What differs between a puzzle and its record, in words.

use std::collections::BTreeMap;

use super::facts;
use super::file::Record;
use crate::diagnostic::{Code, Diagnostic};
use crate::reason::Grade;
use crate::render::in_columns;

/// What has become of a puzzle since `before`. A later release `may_be_wiser`, and find a lower grade.
pub(super) fn between(
    before: Option<&Record>,
    now: &Record,
    may_be_wiser: bool,
) -> Vec<Diagnostic> {
    let warning = |code, message| Diagnostic::warning(code, now.place.clone(), message);
    let Some(before @ Record { path, name, .. }) = before else {
        return vec![warning(
            Code::Added,
            "the puzzle is not in the snapshot".to_owned(),
        )];
    };
    let message = || format!("the snapshot has this puzzle as `{name}` of {path}");
    let moved = ((path, name) != (&now.path, &now.name)).then(|| warning(Code::Moved, message()));
    Vec::from_iter(moved.into_iter().chain(changed(before, now, may_be_wiser)))
}

fn changed(before: &Record, now: &Record, may_be_wiser: bool) -> Option<Diagnostic> {
    if (&before.reading, &before.facts) == (&now.reading, &now.facts) {
        return None;
    }
    let is_the_same_puzzle = before.reading == now.reading;
    let mut values = BTreeMap::<_, [Vec<&str>; 2]>::new();
    for (side, record) in [before, now].into_iter().enumerate() {
        let lines = record.reading.lines().chain(record.facts.lines());
        for (key, value) in lines.filter_map(|line| line.split_once(": ")) {
            values.entry((facts::KEYS.contains(&key), key)).or_default()[side].push(value);
        }
    }
    let (mut clauses, mut notes) = (Vec::new(), Vec::new());
    for ((is_a_fact, key), sides) in values {
        let [was, is] = sides.map(|values| values.join("; "));
        let rank = |name: &str| Grade::ALL.iter().position(|grade| grade.name() == name);
        let has_fallen = may_be_wiser && is_the_same_puzzle && rank(&is) < rank(&was);
        // Another release may settle more or less within the allowance.
        if was == is || has_fallen || (is_a_fact && (was.is_empty() || is.is_empty())) {
            continue;
        }
        clauses.push(match (key, &*was, &*is) {
            ("board", ..) => {
                let drawn = |title, rows: &str| match rows {
                    "" => format!("{title}\n(plain)"),
                    _ => format!("{title}\n{}", rows.replace('/', "\n")),
                };
                let boards = in_columns([drawn("before", &was), drawn("after", &is)]);
                notes.push(format!("the board, from the top rank down:\n{boards}"));
                "the board differs".to_owned()
            }
            ("digest", ..) => "the solutions differ".to_owned(),
            (_, "", _) => format!("`{key}` was not set, and is now {is}"),
            (_, _, "") => format!("`{key}` was {was}, and is now not set"),
            _ => format!("`{key}` was {was}, and is now {is}"),
        });
    }
    let message = format!("the puzzle has changed: {}", clauses.join("; "));
    let error = Diagnostic::error(Code::Changed, now.place.clone(), message);
    (!clauses.is_empty()).then_some(Diagnostic { notes, ..error })
}
