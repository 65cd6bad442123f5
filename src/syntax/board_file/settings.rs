//! The keys of a board file.

use super::lines::{Line, Shape};
use super::{mistyped, remarks};

use crate::syntax::draft::Draft;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::Faults;
use crate::syntax::key::Key;
use crate::syntax::legend::Legend;
use crate::syntax::settings::{Form, Setting};
use crate::syntax::surroundings::Layers;
use crate::syntax::value;

/// Adds the keys to `draft`, and gives the same text with its legend. Those that settle the legend are
/// read first, wherever they stand.
pub(super) fn read(
    draft: &mut Draft,
    excerpt: &Excerpt,
    lines: &[Line],
    layers: Layers,
) -> Excerpt {
    let settles_the_legend = |key| matches!(key, Key::Legend | Key::Kind);
    add_settings(draft, excerpt, lines, settles_the_legend);
    for line in lines.iter().filter(|line| line.shape == Shape::Code) {
        draft.add_code(excerpt, line.text);
    }
    draft.settle_legend(layers, piece_lists(lines, draft.stated_legend(layers)));
    let excerpt = excerpt.with_legend(&draft.legend);
    add_settings(draft, &excerpt, lines, |key| !settles_the_legend(key));
    excerpt
}

/// The value of `pieces`, and the last few lines of text that may be a list below the board.
fn piece_lists<'t>(lines: &'t [Line], legend: Legend) -> impl Iterator<Item = &'t str> {
    /// More lines of prose than this below a list would each earn a warning.
    const LAST_LINES: usize = 16;
    let is_keyed = |line: &&Line| line.shape == Shape::Setting(Key::Pieces);
    let keyed = lines.iter().find(is_keyed).and_then(Line::setting);
    let keyed = keyed.map(|(_, _, value)| value);
    // The first line is the title, or else no list.
    let texts = lines.iter().skip(1).rev();
    let texts = texts.filter(|line| line.shape == Shape::Text);
    let listed = move |line: &'t Line| remarks::listed_pieces(line.text, &legend);
    keyed
        .into_iter()
        .chain(texts.take(LAST_LINES).filter_map(listed))
}

fn add_settings(
    draft: &mut Draft,
    excerpt: &Excerpt,
    lines: &[Line],
    wanted: impl Fn(Key) -> bool,
) {
    for (index, line) in lines.iter().enumerate() {
        if matches!(line.shape, Shape::Setting(key) if wanted(key))
            && let Some((key, name, value)) = line.setting()
            && !(key == Key::Solution && value.is_empty() && is_above_a_board(lines, index))
            && !draft.faults.is_full()
        {
            add_setting(draft, excerpt, key, name, value);
        }
    }
}

/// There a bare `Solution:` is a heading, and no claim.
fn is_above_a_board(lines: &[Line], index: usize) -> bool {
    lines[index + 1..].iter().take(2).any(Line::is_drawn)
}

fn add_setting(draft: &mut Draft, excerpt: &Excerpt, key: Key, name: &str, text: &str) {
    let mut faults = Faults::default();
    let value = value::read(key, excerpt, text, &mut faults);
    let decorated = (faults.errors() > 0).then(|| mistyped::decorated_value(excerpt, key, text));
    match decorated.flatten() {
        Some(fault) => draft.faults.push(fault),
        None => draft.faults.absorb(faults),
    }
    let form = Form::Keyed(excerpt.place(name));
    let setting = Setting::new(key, form, value, excerpt.place(text));
    draft.add(setting.named(&name.to_lowercase()));
}
