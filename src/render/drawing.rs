//! A puzzle as a file has it: the natural layout of each kind's board, and the keys that go with it.
//!
//! ```text
//! nonattacking, dominating      light     regions
//!
//!     a   b   c                 +---+     A A B
//! 2 | K |   |   |               | # |     A C B
//! 1 |   |   | x |               |##r|     C C B
//!                               +---+
//! ```

use itertools::Itertools;

use super::frame::{Layout, Window};
use crate::chess::{Grid, Roster, Surface};
use crate::puzzle::{BlackMen, Blocking, Ground, Independence, Mark, Puzzle};
use crate::syntax::{Entry, Key, Legend, spell_army};

/// The text of a board file that reads back as `puzzle`. It ends with a whole line, so that further
/// keys, such as `name` and the claims, can be appended.
pub(crate) fn board_file(puzzle: &Puzzle) -> String {
    write(puzzle, puzzle.marks(), &Legend::default())
}

/// As [`board_file`], with the name, prose, legend, claims and remarks of `entry`, whose own puzzle
/// may be another.
pub(crate) fn board_file_like(entry: &Entry, puzzle: &Puzzle) -> String {
    let marks = starred(entry, puzzle);
    let mut text = line(Key::Name.name(), &entry.name.as_str().into());
    text += &format!("{}\n{}", entry.prose, write(puzzle, &marks, &entry.legend));
    let mut shown = super::json(entry, None);
    if let Some(stated) = &entry.claims.solution {
        shown[Key::Solution.name()] = super::solution_men(puzzle, &stated.value).into();
    }
    for (name, value) in shown.as_object().into_iter().flatten() {
        if Key::named(name).is_some_and(|key| !key.defines_the_puzzle() && key != Key::Name) {
            text += &line(name, value);
        }
    }
    text
}

/// The marks of `puzzle`, with the stars that `entry` claims if it is a lighting diagram.
pub(crate) fn starred(entry: &Entry, puzzle: &Puzzle) -> Grid<Mark> {
    let mut marks = puzzle.marks().clone();
    let stars = entry.claims.lit.iter().flat_map(|stars| &stars.value);
    for &star in stars.filter(|_| puzzle.is_lighting_diagram()) {
        if marks.size().contains(star) && marks[star] == Mark::Empty {
            marks[star] = Mark::Lit;
        }
    }
    marks
}

fn write(puzzle: &Puzzle, marks: &Grid<Mark>, legend: &Legend) -> String {
    if puzzle.size().area() == 0 {
        return "queens: 0\n".to_owned();
    }
    let mut keys = opening_keys(puzzle);
    if puzzle.kind().takes_pieces() && puzzle.army().squads().is_empty() {
        // Without the key, drawn men would be an example.
        keys += "pieces: 0 queens\n";
    }
    for (key, value) in rule_keys(puzzle, legend) {
        keys += &line(key.name(), &value);
    }
    format!("{}\n\n{keys}", drawing_of_marks(puzzle, marks).join("\n"))
}

/// The lines for its kind, its size and its pieces, if it lists any.
pub(crate) fn opening_keys(puzzle: &Puzzle) -> String {
    let (kind, size, army) = (puzzle.kind(), puzzle.size(), spell_army(puzzle));
    match kind.takes_pieces() && !army.is_empty() {
        true => format!("kind: {kind}\nsize: {size}\npieces: {army}\n"),
        false => format!("kind: {kind}\nsize: {size}\n"),
    }
}

/// A list of rules takes a line for each.
pub(crate) fn line(key: &str, value: &serde_json::Value) -> String {
    if let Some(rules) = value.as_array().filter(|_| key == Key::Rule.name()) {
        return rules.iter().map(|rule| line(key, rule)).collect();
    }
    match value.as_str() {
        Some(text) => format!("{key}: {}\n", text.trim().replace(['\r', '\n'], " ")),
        None => format!("{key}: {value}\n"),
    }
}

/// The keys for what a drawing cannot show, less those that would only state the usual. The legend
/// keeps what it can of the one that was `written`.
pub(super) fn rule_keys(puzzle: &Puzzle, written: &Legend) -> Vec<(Key, serde_json::Value)> {
    let (surface, stars) = (puzzle.geometry().surface(), puzzle.stars());
    let is_dark = puzzle.black_men() == BlackMen::OnlyBlockAndAttack;
    let is_independent = puzzle.independence() == Independence::Required;
    let is_unblocked = puzzle.blocking() != Blocking::ByMen;
    let legend = legend(puzzle, written).to_string();
    let rules = (puzzle.stated_rules().iter()).map(|&rule| puzzle.sentence(rule));
    let keys = [
        (surface != Surface::Plane).then(|| (Key::Surface, surface.name().into())),
        is_dark.then_some((Key::BlackLights, false.into())),
        is_independent.then_some((Key::Independent, true.into())),
        is_unblocked.then_some((Key::Blocking, false.into())),
        (stars > 1).then(|| (Key::Stars, stars.into())),
        (!legend.is_empty()).then(|| (Key::Legend, legend.into())),
        (rules.len() > 0).then(|| (Key::Rule, rules.collect())),
    ];
    keys.into_iter().flatten().collect()
}

fn legend(puzzle: &Puzzle, written: &Legend) -> Legend {
    let (roster, in_use) = (puzzle.roster(), puzzle.army().in_use());
    let is_usual =
        |&piece| roster.letter(piece) == Roster::default().letter(piece) && piece.is_orthodox();
    if !puzzle.kind().takes_pieces() || (written.is_empty() && in_use.iter().all(is_usual)) {
        return Legend::default();
    }
    // The stars of a lighting diagram are its claim, and no mark of the puzzle.
    let star = puzzle.is_lighting_diagram().then_some(&Mark::Lit);
    let marks = puzzle.marks().values().iter().chain(star);
    let signed = |&mark| (sign(mark, roster).unwrap_or('.'), mark);
    let signs = Vec::from_iter(marks.sorted_unstable().dedup().map(signed));
    written.for_output(roster, in_use, &signs)
}

/// The usual character of a mark. An empty square has several, and a region has a name.
pub(crate) fn sign(mark: Mark, roster: &Roster) -> Option<char> {
    match mark {
        Mark::Man(man) => Some(roster.man_letter(man)),
        Mark::Target => Some('#'),
        Mark::Lit => Some('*'),
        Mark::Hole => Some('x'),
        Mark::Wall => Some('@'),
        Mark::Number(men) => char::from_digit(men.into(), 10),
        Mark::Empty | Mark::Region(_) => None,
    }
}

/// The board of `puzzle`, a line to each string.
pub(crate) fn drawing(puzzle: &Puzzle) -> Vec<String> {
    drawing_of_marks(puzzle, puzzle.marks())
}

fn drawing_of_marks(puzzle: &Puzzle, marks: &Grid<Mark>) -> Vec<String> {
    let sign = |square| sign(marks[square], puzzle.roster()).unwrap_or(' ');
    drawing_of_signs(puzzle, &Grid::from_fn(marks.size(), sign))
}

/// As [`drawing`], with these `signs` on the squares of any board but one of regions.
pub(crate) fn drawing_of_signs(puzzle: &Puzzle, signs: &Grid<char>) -> Vec<String> {
    let window = Window::whole(signs.size());
    let text = match puzzle.kind().ground() {
        Ground::Anywhere => {
            window.draw(Layout::Grid, |at, text| text.extend([' ', signs[at], ' ']))
        }
        Ground::Targets => window.draw(Layout::Bare, |at, text| text.push(signs[at])),
        Ground::Regions => {
            let names = Grid::from_fn(signs.size(), |at| spelling(puzzle.marks()[at], puzzle));
            return spaced_rows(&names, super::layout::name_width(puzzle));
        }
    };
    text.lines().map(str::to_owned).collect()
}

/// What a square is written as in a list of rows: its region's name, its sign, or a dot.
pub(super) fn spelling(mark: Mark, puzzle: &Puzzle) -> String {
    match mark {
        Mark::Region(region) => puzzle.region_name(region).to_owned(),
        mark => sign(mark, puzzle.roster()).unwrap_or('.').into(),
    }
}

/// Each of `names` in a column of that `width`.
pub(crate) fn spaced_rows(names: &Grid<String>, width: usize) -> Vec<String> {
    let rows = names.size().rows().map(|row| {
        let names = String::from_iter(row.map(|square| format!("{:width$} ", names[square])));
        names.trim_end().to_owned()
    });
    match Vec::from_iter(rows) {
        // Alone on its line, a name is a row of one-letter names.
        rows if names.size().area() == 1 && width > 1 => vec![format!("| {} |", rows[0])],
        rows => rows,
    }
}
