//! The edits that an author makes with the mouse. Each changes the least text that it can, so comments stay.

use serde::Deserialize;

use super::document::Document;
use super::picture::{sign, suits};
use super::{MEND_FIRST, Refusal};
use crate::author::edit::{Rewrite, Splice};
use crate::chess::{Grid, Size, Square};
use crate::puzzle::{Kind, Mark, Region, Setup};
use crate::render;
use crate::syntax::{Key, Sketch};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Change {
    Paint {
        squares: Vec<String>,
        sign: String,
    },
    Set {
        key: String,
        values: Vec<String>,
    },
    Reshape {
        kind: String,
        width: usize,
        height: usize,
    },
}

/// Keys with their new values, of which none removes the key. The first mention of a key counts.
type Keys = Vec<(Key, Vec<String>)>;

/// The text after the `change`.
pub(super) fn edit(document: &Document, change: Change) -> Result<String, Refusal> {
    let sketch = &document.sketch().ok_or(MEND_FIRST)?;
    let setup = &sketch.setup;
    let (kind, size) = (setup.kind, setup.marks.size());
    match change {
        Change::Paint { squares, sign } => {
            let (old, mut wanted) = (signs(setup, &setup.marks), signs(setup, &setup.marks));
            let squares = squares.iter().filter_map(|name| Square::named(name));
            for square in squares.filter(|&square| size.contains(square)) {
                wanted[square].clone_from(&sign);
            }
            paint(document, sketch, &old, &wanted, &sign)
        }
        _ if !document.is_board_file() => Err(ONLY_A_COPY.into()),
        Change::Set { key, values } => {
            let key = Key::named(&key).ok_or("There is no such key.")?;
            let mut keys = vec![(key, values)];
            // `queens` and `url` each stand for several keys, of which one cannot change alone.
            let within = [(Key::Pieces, Key::Queens), (Key::Stars, Key::Url)];
            if within
                .iter()
                .any(|&(part, whole)| key == part && has(sketch, whole))
            {
                keys.extend(spelt_out(sketch, kind, size));
                return Ok(rewrite(
                    document,
                    sketch,
                    &keys,
                    Some(&signs(setup, &setup.marks)),
                ));
            }
            keys.extend((key == Key::Rule).then(|| (Key::Kind, vec![kind.to_string()])));
            Ok(rewrite(document, sketch, &keys, None))
        }
        Change::Reshape {
            kind,
            width,
            height,
        } => {
            let kind = Kind::ALL.into_iter().find(|it| it.name() == kind);
            let kind = kind.ok_or("There is no such kind.")?;
            let height = if kind.takes_pieces() { height } else { width };
            let size = Size::new(width, height).ok_or("No board has that size.")?;
            let marks = Grid::from_fn(size, |square| reshaped(setup, kind, square));
            let keys = spelt_out(sketch, kind, size);
            Ok(rewrite(
                document,
                sketch,
                &keys,
                Some(&signs(setup, &marks)),
            ))
        }
    }
}

fn signs(setup: &Setup, marks: &Grid<Mark>) -> Grid<String> {
    Grid::from_fn(marks.size(), |at| sign(setup, marks[at]))
}

const ONLY_A_COPY: &str = "That cannot be changed within this file. Edit a copy as a board file.";

/// Of the texts that might draw the `wanted` signs, the nearest to the author's own that does.
fn paint(
    document: &Document,
    sketch: &Sketch,
    old: &Grid<String>,
    wanted: &Grid<String>,
    brush: &str,
) -> Result<String, Refusal> {
    let (text, kind) = (document.text(), sketch.setup.kind);
    let changed = || old.size().squares().filter(|&at| old[at] != wanted[at]);
    if changed().next().is_none() {
        return Ok(text.to_owned());
    }
    let mut candidates = Vec::new();
    if let Some(drawing) = &sketch.drawing {
        let span = |square: Square| drawing.squares[square].range();
        let like = old.find_all(|sign| sign == brush).next();
        let like = like.map(|(square, _)| &text[span(square)]);
        let blanks = [" ", "-", "_", "0"].into_iter().filter(|_| brush == ".");
        for spelling in like.into_iter().chain([brush]).chain(blanks) {
            let splices = changed().map(|at| Splice::new(&document.source, span(at), spelling));
            candidates.push(spliced(document, &Vec::from_iter(splices)));
        }
    }
    // A new drawing would settle a doubt in favour of the guess.
    let is_doubtful = (document.entry()).is_some_and(|entry| entry.doubts().next().is_some());
    if document.is_board_file() && !is_doubtful {
        let mut stated = spelt_out(sketch, kind, old.size());
        stated.retain(|(key, _)| ![Key::Queens, Key::Pieces].contains(key));
        candidates
            .extend([&[], &*stated].map(|keys| rewrite(document, sketch, keys, Some(wanted))));
    }
    let is_right = |text: &String| {
        let setup = document.with_text(text).sketch().map(|sketch| sketch.setup);
        setup.is_some_and(|it| it.kind == kind && *wanted == signs(&it, &it.marks))
    };
    let refusal = match (is_doubtful, document.is_board_file()) {
        (true, _) => "Choose a reading of the doubtful text first.",
        (_, true) => "This text has no mark for that. Its `legend` may use the usual one.",
        (_, false) => ONLY_A_COPY,
    };
    candidates.into_iter().find(is_right).ok_or(refusal.into())
}

/// A square keeps its mark if that suits the `kind`. Regions grow to fill a larger board.
fn reshaped(setup: &Setup, kind: Kind, square: Square) -> Mark {
    let size = setup.marks.size();
    let [file, rank] = [size.width(), size.height()].map(|side| (side - 1) as u8);
    let nearest = Square::new(square.file.min(file), square.rank.min(rank));
    match setup.marks[nearest] {
        mark @ Mark::Region(_) if mark.suits(kind) => mark,
        mark if nearest == square && (kind == setup.kind || mark.suits(kind)) => mark,
        _ if kind.takes_pieces() => Mark::Empty,
        _ => Mark::Region(Region(0)),
    }
}

fn has(sketch: &Sketch, key: Key) -> bool {
    sketch.keys.iter().any(|written| written.key == key)
}

/// The keys for a drawn board of that `kind` and `size`, in place of any that stood for a board.
fn spelt_out(sketch: &Sketch, kind: Kind, size: Size) -> Keys {
    let is_gone =
        |key: &&Key| !suits(**key, kind) || [Key::Queens, Key::Fen, Key::Url].contains(key);
    let gone = Key::ALL
        .iter()
        .filter(is_gone)
        .map(|&key| (key, Vec::new()));
    let queens = format!("{} queens", sketch.setup.men.len());
    let stated = [
        Some((Key::Kind, kind.to_string())),
        Some((Key::Size, size.to_string())),
        has(sketch, Key::Queens).then_some((Key::Pieces, queens)),
        has(sketch, Key::Url).then(|| (Key::Stars, sketch.setup.stars.to_string())),
    ];
    let stated = stated.into_iter().flatten();
    gone.chain(stated.map(|(key, value)| (key, vec![value])))
        .collect()
}

/// A board file with those `keys`, and perhaps with a new drawing of `signs`.
fn rewrite(
    document: &Document,
    sketch: &Sketch,
    keys: &[(Key, Vec<String>)],
    signs: Option<&Grid<String>>,
) -> String {
    let (mut splices, mut added) = (Vec::new(), String::new());
    for &key in Key::ALL {
        let Some((_, values)) = keys.iter().find(|(other, _)| *other == key) else {
            continue;
        };
        let mut lines =
            String::from_iter(values.iter().map(|one| format!("{}: {one}\n", key.name())));
        for written in sketch.keys.iter().filter(|written| written.key == key) {
            let lines = std::mem::take(&mut lines);
            splices.push(match &written.line {
                Some(line) => Splice::new(&document.source, line.clone(), &lines),
                None => Splice::new(&document.source, written.value.clone(), &values.concat()),
            });
        }
        added += &lines;
    }
    splices.extend(signs.map(|signs| redrawn(document, sketch, signs)));
    let text = spliced(document, &splices);
    let is_open = !text.ends_with('\n') && !added.is_empty();
    text + if is_open { "\n" } else { "" } + &added
}

/// A drawing in place of the old one, or else before the first key, with a blank line on each side.
fn redrawn(document: &Document, sketch: &Sketch, signs: &Grid<String>) -> Splice {
    let text = document.text();
    let start_of_line = |at: usize| text[..at].rfind('\n').map_or(0, |end| end + 1);
    let next_line = |at: usize| text[at..].find('\n').map_or(text.len(), |end| at + end + 1);
    let mut keys = sketch.keys.iter().map(|key| start_of_line(key.value.start));
    let first_key = keys.clone().min().unwrap_or(text.len());
    let drawn = sketch.drawing.as_ref().map(|drawing| drawing.place.range());
    let drawn = drawn.map(|drawn| start_of_line(drawn.start)..next_line(drawn.end));
    let lines = drawn.filter(|lines| !keys.any(|key| lines.contains(&key)));
    let lines = lines.unwrap_or(first_key..first_key);
    let widths = signs.values().iter().map(|sign| sign.chars().count());
    let rows = render::spaced_rows(signs, widths.fold(1, usize::max)).join("\n");
    let gap = |is_there: bool| if is_there { "" } else { "\n" };
    let above = gap(lines.start == 0 || text[..lines.start].ends_with("\n\n"));
    let below = gap(text[lines.end..].starts_with('\n'));
    Splice::new(&document.source, lines, &format!("{above}{rows}\n{below}"))
}

fn spliced(document: &Document, splices: &[Splice]) -> String {
    let rewrite = Rewrite::all(splices).pop();
    (rewrite.as_ref().map_or(document.text(), |it| it.new.text())).to_owned()
}
