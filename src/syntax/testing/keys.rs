//! Writes the keys of a puzzle around its drawing, in a board file or a manifest.

use fastrand::Rng;

use super::drawing::{Drawing, glyph};
use super::pick;
use crate::chess::Piece;
use crate::puzzle::{BlackMen, Kind, Mark, Placed, Setup};

pub(super) struct Facts<'a> {
    pub(super) setup: &'a Setup,
    pub(super) name: Option<&'static str>,
    pub(super) count: Option<u64>,
    pub(super) men: Option<&'a [Placed]>,
}

impl Facts<'_> {
    pub(super) fn board_file(
        &self,
        rng: &mut Rng,
        drawing: &Drawing,
        states_size: bool,
    ) -> Vec<String> {
        let (mut above, mut below) = (Vec::new(), Vec::new());
        for (key, value) in self.keys(rng, states_size) {
            let line = match key {
                "pieces" if rng.bool() => {
                    below.insert(0, value + pick(rng, &["", " are the pieces to place."]));
                    below.insert(0, String::new());
                    continue;
                }
                "black-lights" => format!("{key}: {}", pick(rng, &["no", "false"])),
                _ if rng.u8(..4) == 0 => format!("{}: {value}", key.to_uppercase()),
                _ => format!("{key}: {value}"),
            };
            let side = match rng.u8(..3) {
                0 => &mut above,
                _ => &mut below,
            };
            side.push(line);
            side.extend(pick(rng, &[None, None, Some(""), Some("// count: 0")]).map(String::from));
        }
        let mut lines = Vec::new();
        match self.name {
            Some(name) if rng.bool() => lines.push(format!("name: {name}")),
            Some(name) => lines.extend([name.into(), String::new()]),
            None => {}
        }
        if rng.u8(..4) == 0 {
            lines.push("Here is one to try:".into());
            lines.extend((!drawing.is_framed || rng.bool()).then(String::new));
        }
        let is_fenced = rng.u8(..4) == 0;
        lines.extend(above);
        lines.extend(is_fenced.then(|| "```text".into()));
        lines.extend_from_slice(&drawing.lines);
        lines.extend(is_fenced.then(|| "```".into()));
        lines.extend(below);
        lines
    }

    pub(super) fn manifest(
        &self,
        rng: &mut Rng,
        drawing: &Drawing,
        states_size: bool,
    ) -> Vec<String> {
        let size = self.setup.marks.size();
        let mut keys = self.keys(rng, states_size);
        keys.extend(self.name.map(|name| ("name", name.into())));
        let mut fields = Vec::new();
        for (key, value) in keys {
            let names = self.setup.men.iter().map(|man| man.piece.name());
            let value = match key {
                "black-lights" => value,
                "count" if rng.bool() => value,
                "size" if rng.bool() => format!("[{}, {}]", size.width(), size.height()),
                "pieces" if rng.bool() => format!("{:?}", names.collect::<Vec<_>>()),
                _ => format!("\"{value}\""),
            };
            fields.push(vec![format!("{key} = {value}")]);
        }
        let rows = drawing.lines.iter();
        let between = |first: &str, rows: Vec<String>, last: &str| {
            [vec![first.into()], rows, vec![last.into()]].concat()
        };
        let listed = |row| format!("  '{row}',");
        fields.push(match rng.u8(..4) {
            0 => between("board = [", rows.map(listed).collect(), "]"),
            1 => {
                let escaped = rows.map(|row| row.replace('.', "\\u002E").replace('\t', "\\t"));
                let escaped = Vec::from_iter(escaped).join("\\n");
                vec![format!("board = \"{escaped}\"")]
            }
            2 => between("board = \"\"\"", rows.cloned().collect(), "\"\"\""),
            _ => between("board = '''", rows.cloned().collect(), "'''"),
        });
        rng.shuffle(&mut fields);
        let headers = ["", "# count = 0", "[[puzzle]]", "[[puzzle]] # the only one"];
        [vec![pick(rng, &headers).into()], fields.concat()].concat()
    }

    fn keys(&self, rng: &mut Rng, states_size: bool) -> Vec<(&'static str, String)> {
        let setup = self.setup;
        // Targets of one shade might be the dark squares of a chequer.
        let has_targets_of = |shade| {
            let mut targets = setup.marks.find_all(|&mark| mark == Mark::Target);
            targets.any(|(square, _)| (square.file + square.rank) % 2 == shade)
        };
        let is_evident = setup.kind == Kind::NonAttacking || (0..2).all(has_targets_of);
        let is_dark = setup.black_men == BlackMen::OnlyBlockAndAttack;
        let kind = (!is_evident || rng.bool()).then(|| setup.kind.to_string());
        let pieces = Vec::from_iter(setup.men.iter().map(|man| man.piece));
        let pieces = (setup.kind.takes_pieces()).then(|| piece_list(rng, &pieces, setup.kind));
        let keys = [
            ("kind", kind),
            ("size", states_size.then(|| setup.marks.size().to_string())),
            ("pieces", pieces),
            ("black-lights", is_dark.then(|| "false".into())),
            ("count", self.count.map(|count| count.to_string())),
            ("solution", self.men.map(|men| solution(rng, men))),
        ];
        keys.into_iter()
            .filter_map(|(key, value)| Some((key, value?)))
            .collect()
    }
}

fn piece_list(rng: &mut Rng, pieces: &[Piece], kind: Kind) -> String {
    let form = rng.u8(..9);
    let terms = pieces.chunk_by(|one, other| one == other).map(|run| {
        let (count, letter, name) = (run.len(), run[0].letter(), run[0].name());
        match form {
            0 | 1 => letter.to_string().repeat(count),
            2 if kind.is_free_form() => letter.to_string().repeat(count),
            2 => letter.to_ascii_lowercase().to_string().repeat(count),
            3 => glyph(letter).to_string().repeat(count),
            4 => format!("{count}{letter}"),
            5 => format!("{letter}{count}"),
            6 => format!("{count}x{letter}"),
            7 => format!("{letter}x{count}"),
            _ => format!("{count} {name}{}", if count > 1 { "s" } else { "" }),
        }
    });
    let separators = [", ", " ", ""];
    let separator = pick(rng, &separators[..if form == 8 { 2 } else { 3 }]);
    terms.collect::<Vec<_>>().join(separator)
}

fn solution(rng: &mut Rng, men: &[Placed]) -> String {
    let form = rng.u8(..3);
    let mut words = Vec::from_iter(men.iter().map(|man| match form {
        0 => man.square.to_string(),
        1 => man.square.to_string().to_uppercase(),
        _ => format!("{}{}", man.piece.letter(), man.square),
    }));
    if form == 2 {
        rng.shuffle(&mut words);
    }
    words.join(pick(rng, &[", ", " ", ","]))
}
