//! From a draft to an entry: one board, one list of pieces, and a puzzle that validates.

mod doubts;
mod finish;
mod flaws;
mod men;
mod rules;
pub(super) mod sketch;

use std::num::NonZeroU8;

use super::draft::Draft;
use super::entry::{Claims, Drawing, Located};
use super::faults::{Faults, Read};
use super::key::Key;
use super::pieces::PieceList;
use super::settings::disagreement;
use super::value::Value;
use crate::chess::{Piece, Size};
use crate::diagnostic::{Code, Diagnostic, Place};
use crate::puzzle::{BlackMen, Blocking, Flaw, Independence, Mark, Puzzle, Setup, Solution};

impl Draft {
    fn board_place(&self) -> &Place {
        self.board().map_or(&self.place, |board| &board.first_row)
    }

    fn drawing(&self) -> Option<Drawing> {
        let value = self.settings.get(Key::Board).map(|it| &it.place);
        self.board().map(|board| Drawing {
            value: (value.filter(|it| it.covers(&board.place))).and_then(|it| it.span),
            place: board.place.clone(),
            squares: board.squares.clone().into(),
        })
    }

    fn drawn_setup(&self, size: Size) -> Setup {
        let mut setup = Setup::plain(self.kind, size, Vec::new());
        if let Some(board) = self.board() {
            setup.marks.clone_from(&board.marks);
            setup.region_names.clone_from(&board.region_names);
        }
        setup
    }

    /// The puzzle, and in `claims` what its drawing claims. With no puzzle there is an error in `faults`.
    fn puzzle(&self, claims: &mut Claims, faults: &mut Faults) -> Option<Puzzle> {
        let settings = &self.settings;
        let is_faulty = |key| settings.is_faulty(key);
        let mut board_keys = Key::ALL.iter().filter(|key| key.stands_for_a_board());
        if self.is_unreadable || is_faulty(Key::Kind) || board_keys.any(|&key| is_faulty(key)) {
            return None;
        }
        if let Some(doubt) = self.rule_without_kind() {
            faults.push(doubt);
            return None;
        }
        let size = self.size().map_err(|fault| {
            // A misspelt key is reason enough for the board to be missing.
            let is_explained = fault.code == Code::NoBoard && faults.has_misspelt_key();
            faults.extend((!is_explained).then_some(*fault));
        });
        let mut setup = self.drawn_setup(size.ok()?);
        let errors = faults.errors();
        self.check_keys(faults);
        self.apply_rules(&mut setup, faults);
        claims.lit = self.lit_squares(faults);
        let example = self.take_example(&mut setup.marks);
        setup.men = match &example {
            Some(men) => men.iter().map(|man| man.man()).collect(),
            None => self.men(&setup.marks, faults),
        };
        let sentences = self.sentences();
        let rules = sentences
            .iter()
            .map(|one| faults.ok(one.fit(self.kind)).unwrap_or(one.rule));
        setup.rules = rules.collect();
        let is_complete =
            faults.errors() == errors && !is_faulty(Key::Pieces) && !is_faulty(Key::Rule);
        let has_pawns = setup.men.iter().any(|man| man.piece == Piece::Pawn)
            || self.draws(|mark| piece_of(mark) == Some(Piece::Pawn));
        if has_pawns || settings.has(Key::Solution) || settings.has(Key::Rule) {
            faults.extend(self.boards().filter_map(|board| board.doubt.clone()));
        }
        let puzzle = setup.validate().map_err(|flaws| {
            // A rule or a list that cannot be read may be the one that names a target or a man.
            let is_certain = |flaw: &&Flaw| match flaw {
                Flaw::ForeignMark {
                    mark: Mark::Target, ..
                } => !is_faulty(Key::Rule),
                Flaw::Rule(..) => !is_faulty(Key::Pieces),
                _ => true,
            };
            faults.extend(
                flaws
                    .iter()
                    .filter(is_certain)
                    .map(|flaw| self.explain(flaw, &sentences)),
            );
        });
        let puzzle = puzzle.ok().filter(|_| is_complete)?;
        claims.solution = example.map(|men| Located {
            value: Solution::new(&puzzle, &men),
            place: self.board_place().clone(),
        });
        Some(puzzle)
    }

    /// Sets what the keys say of the men and how they move. Those of another kind have been reported.
    fn apply_rules(&self, setup: &mut Setup, faults: &mut Faults) {
        setup.roster = self.legend.roster().clone();
        setup.open = self.list().and_then(PieceList::open);
        let mut stars_at = None;
        for setting in self.settings.iter().filter(|one| self.suits(one.key)) {
            match (setting.key, &setting.value) {
                (Key::BlackLights, Value::Flag(false)) => {
                    setup.black_men = BlackMen::OnlyBlockAndAttack
                }
                (Key::Independent, Value::Flag(true)) => {
                    setup.independence = Independence::Required
                }
                (Key::Blocking, Value::Flag(false)) => setup.blocking = Blocking::ByWallsOnly,
                (_, Value::Surface(surface)) => setup.surface = *surface,
                _ => {}
            }
            let stars = match &setting.value {
                Value::Number(stars) if setting.key == Key::Stars => Some(*stars),
                Value::Drawn(_, picture) => picture.stars,
                _ => None,
            };
            let Some(stars) = stars.and_then(|stars| NonZeroU8::new(stars as u8)) else {
                continue;
            };
            let other = std::mem::replace(&mut setup.stars, stars);
            if let Some(earlier) = stars_at.replace(&setting.place)
                && stars != other
            {
                let message =
                    format!("this makes the stars {stars}, and elsewhere they are {other}");
                faults.push(disagreement(&setting.place, earlier, message));
            }
        }
    }

    fn suits(&self, key: Key) -> bool {
        key.only_kind().is_none_or(|only| only == self.kind)
    }

    /// The one size on which the boards and the keys agree.
    fn size(&self) -> Read<Size> {
        let mut sizes = self.settings.sizes();
        let drawn = self
            .board()
            .map(|board| (board.marks.size(), &board.first_row));
        let given = drawn.or_else(|| sizes.next().map(|(size, setting)| (size, &setting.place)));
        let has_regions = self
            .board()
            .is_some_and(|board| !board.region_names.is_empty());
        let (size, place) = (given.filter(|_| has_regions || self.kind.takes_pieces()))
            .ok_or_else(|| self.no_board())?;
        if let Some((other, setting)) = sizes.find(|&(other, _)| other != size) {
            let key = setting.key.name();
            let message = format!("`{key}` makes the board {other}, and elsewhere it is {size}");
            let fault = disagreement(&setting.place, place, message);
            return Err(Box::new(match other == size.transposed() {
                true => fault.with_help("a size is the width first, and then the height"),
                false => fault,
            }));
        }
        let mut others = self.boards().skip(1);
        let colourless = !self.kind.has_colours();
        if let Some(board) = self.board()
            && let Some(other) = others.find(|other| !board.agrees_with(other, colourless))
        {
            let message = "the board is given in two forms, and they disagree";
            return Err(disagreement(&other.first_row, place, message).into());
        }
        Ok(size)
    }

    fn no_board(&self) -> Diagnostic {
        let place = self.place.clone();
        if !self.kind.takes_pieces() {
            return Diagnostic::error(Code::NoBoard, place, "this regions puzzle has no regions")
                .with_help("draw the board, with the name of a region on each square");
        }
        Diagnostic::error(Code::NoBoard, place, "this puzzle has no board")
            .with_help("draw one, or give `size`, `queens` or `fen`")
    }

    /// Reports keys that mean nothing to this kind of puzzle.
    fn check_keys(&self, faults: &mut Faults) {
        for setting in self.settings.iter() {
            let (name, kind) = (setting.key.name(), self.kind);
            let (message, help) = match setting.key.only_kind() {
                Some(only) if only != kind => (
                    format!("`{name}` is for {only} puzzles, and this one is {kind}"),
                    format!("remove the key, or make this a `{only}` puzzle"),
                ),
                _ if setting.key == Key::Legend && !kind.takes_pieces() => (
                    format!("a {kind} puzzle has no marks or men for a `{name}` to explain"),
                    "remove the key: each square has the name of its region".into(),
                ),
                _ => continue,
            };
            let fault = Diagnostic::error(Code::WrongKind, setting.key_place().clone(), message);
            faults.push(fault.with_help(help));
        }
        if let Some(list) = self.list() {
            faults.extend(list.colour_fault(self.kind, self.legend.roster()));
        }
    }
}

fn piece_of(mark: Mark) -> Option<Piece> {
    match mark {
        Mark::Man(man) => Some(man.piece),
        _ => None,
    }
}
