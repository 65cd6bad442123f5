//! From a draft to an entry: one board, one list of pieces, and a puzzle that validates.

use super::board::Picture;
use super::claims;
use super::draft::{Draft, Layers};
use super::entry::{Claims, Drawing, Entry, Invalid, Item, Located};
use super::faults::{Faults, plural, quote};
use super::key::Key;
use super::pieces::{self, PieceList};
use super::settings::{Setting, disagreement};
use super::value::Value;
use crate::chess::{Grid, Piece, Size};
use crate::diagnostic::{Code, Diagnostic, Place};
use crate::puzzle::{BlackMen, Flaw, Kind, Mark, Placed, Puzzle, Setup, Solution};

impl Draft {
    pub(super) fn name(&self) -> &str {
        self.settings.text(Key::Name).unwrap_or(&self.title)
    }

    pub(super) fn finish(mut self, layers: Layers) -> Item {
        self.apply_defaults(layers);
        let mut faults = std::mem::take(&mut self.faults);
        let kind = self.kind();
        let mut claims = claims::stated(&self.settings);
        let assembler = Assembler {
            draft: &self,
            kind,
            board: self.boards().next(),
        };
        let puzzle = assembler.puzzle(&mut claims, &mut faults);
        claims::complete(&mut claims, &self.settings, puzzle.as_ref(), &mut faults);
        let name = self.name().to_owned();
        let Some(puzzle) = puzzle.filter(|_| faults.errors() == 0) else {
            let is_kind_known = self.settings.kind().is_some() || !self.is_torn;
            return Item::Invalid(Invalid {
                name,
                place: self.place,
                kind: is_kind_known.then_some(kind),
                diagnostics: faults.into_sorted(),
            });
        };
        let drawing = assembler.board.map(|board| Drawing {
            place: board.place.clone(),
            squares: board.squares.clone(),
        });
        let time_limit = self
            .settings
            .value(Key::TimeLimit)
            .and_then(|value| match value {
                Value::TimeLimit(_, limit) => Some(*limit),
                _ => None,
            });
        Item::Valid(Box::new(Entry {
            name,
            puzzle,
            claims,
            drawing,
            time_limit,
            skip: self.settings.text(Key::Skip).map(String::from),
            keys: self.shown_keys(),
            warnings: faults.into_sorted(),
            place: self.place,
        }))
    }

    fn shown_keys(&self) -> Vec<(String, serde_json::Value)> {
        let mut seen = rustc_hash::FxHashSet::default();
        let shown = self.settings.iter().filter(|setting| {
            !setting.key.counts_solutions() && !matches!(setting.key, Key::Name | Key::File)
        });
        shown
            .filter_map(|setting| Some((&setting.name, setting.value.to_json()?)))
            .filter(|&(name, _)| seen.insert(name))
            .map(|(name, value)| (name.to_string(), value))
            .collect()
    }
}

struct Assembler<'d> {
    draft: &'d Draft,
    kind: Kind,
    board: Option<&'d Picture>,
}

impl Assembler<'_> {
    fn setting(&self, key: Key) -> Option<&Setting> {
        self.draft.settings.get(key)
    }

    fn list(&self) -> Option<&PieceList> {
        match self.draft.settings.value(Key::Pieces)? {
            Value::Pieces(list) => Some(list),
            _ => None,
        }
    }

    fn board_place(&self) -> &Place {
        self.board
            .map_or(&self.draft.place, |board| &board.first_row)
    }

    /// The puzzle, and in `claims` what its drawing claims. With no puzzle there is an error in `faults`.
    fn puzzle(&self, claims: &mut Claims, faults: &mut Faults) -> Option<Puzzle> {
        let settings = &self.draft.settings;
        let is_faulty = |keys: &[Key]| keys.iter().any(|&key| settings.is_faulty(key));
        if self.draft.is_torn
            || is_faulty(&[Key::Kind, Key::Size, Key::Queens, Key::Fen, Key::Board])
        {
            return None;
        }
        let size = self.size(faults)?;
        let mut setup = Setup::plain(self.kind, size, Vec::new());
        if let Some(board) = self.board {
            setup.marks.clone_from(&board.marks);
            setup.region_names.clone_from(&board.region_names);
        }
        if let Some(Located { value: false, .. }) = settings.flag(Key::BlackLights) {
            setup.black_men = BlackMen::OnlyBlockAndAttack;
        }
        let errors = faults.errors();
        self.check_keys(faults);
        claims.lit = self.stars(faults);
        let example = self.take_example(&mut setup.marks);
        setup.pieces = match &example {
            Some(men) => men.iter().map(|man| man.piece).collect(),
            None => self.pieces(&setup.marks, faults),
        };
        let is_complete = faults.errors() == errors && !is_faulty(&[Key::Pieces]);
        let has_pawns = setup.pieces.contains(&Piece::Pawn)
            || self.draft.draws(|mark| piece_of(mark) == Some(Piece::Pawn));
        if has_pawns || settings.has(Key::Solution) {
            faults.extend(self.draft.boards().filter_map(|board| board.doubt.clone()));
        }
        let puzzle = setup.validate().map_err(|flaws| {
            faults.extend(flaws.iter().map(|flaw| self.explain(flaw)));
        });
        let puzzle = puzzle.ok().filter(|_| is_complete)?;
        claims.solution = example.map(|men| Located {
            value: Solution::new(&puzzle, &men),
            place: self.board_place().clone(),
        });
        Some(puzzle)
    }

    /// The one size on which the boards and the keys agree.
    fn size(&self, faults: &mut Faults) -> Option<Size> {
        let errors = faults.errors();
        let mut sizes = self.draft.settings.sizes();
        let (size, place) = match self.board {
            Some(board) if self.kind == Kind::Regions && board.region_names.is_empty() => {
                faults.push(self.no_board());
                return None;
            }
            Some(board) => (board.marks.size(), &board.first_row),
            None => {
                let Some((size, setting)) = sizes.next().filter(|_| self.kind != Kind::Regions)
                else {
                    faults.push(self.no_board());
                    return None;
                };
                (size, &setting.place)
            }
        };
        for (other, setting) in sizes.filter(|&(other, _)| other != size) {
            let key = setting.key.name();
            let message = format!("`{key}` makes the board {other}, and elsewhere it is {size}");
            let fault = disagreement(&setting.place, place, message);
            faults.push(if other == size.transposed() {
                fault.with_help("a size is the width first, and then the height")
            } else {
                fault
            });
        }
        let colourless = self.kind == Kind::NonAttacking;
        for other in self.draft.boards().skip(1) {
            if self
                .board
                .is_some_and(|board| !board.agrees_with(other, colourless))
            {
                let message = "the board is given in two forms, and they disagree";
                faults.push(disagreement(&other.first_row, place, message));
            }
        }
        (faults.errors() == errors).then_some(size)
    }

    fn no_board(&self) -> Diagnostic {
        let place = self.draft.place.clone();
        if self.kind == Kind::Regions {
            return Diagnostic::error(Code::NoBoard, place, "this regions puzzle has no regions")
                .with_help("draw the board, with the name of a region on each square");
        }
        Diagnostic::error(Code::NoBoard, place, "this puzzle has no board")
            .with_help("draw one, or give `size`, `queens` or `fen`")
    }

    /// Reports keys that mean nothing to this kind of puzzle.
    fn check_keys(&self, faults: &mut Faults) {
        let owners = [
            (Key::Queens, Kind::NonAttacking),
            (Key::BlackLights, Kind::Light),
        ];
        for (key, owner) in owners.into_iter().filter(|&(_, owner)| owner != self.kind) {
            let Some(setting) = self.setting(key) else {
                continue;
            };
            let message = format!(
                "`{}` is for {owner} puzzles, and this one is {}",
                key.name(),
                self.kind
            );
            let fault = Diagnostic::error(Code::WrongKind, setting.key_place().clone(), message);
            faults
                .push(fault.with_help(format!("remove the key, or make this a `{owner}` puzzle")));
        }
        faults.extend(self.list().and_then(|list| list.colour_fault(self.kind)));
    }

    /// The claim of a lighting diagram.
    fn stars(&self, faults: &mut Faults) -> Option<Located<Vec<crate::chess::Square>>> {
        let board = self.board.filter(|_| self.kind == Kind::Light)?;
        let marked = |wanted| board.marks.iter().filter(move |&(_, &mark)| mark == wanted);
        let stars: Vec<_> = marked(Mark::Lit).map(|(square, _)| square).collect();
        let star = board.place_of(*stars.first()?);
        let target = marked(Mark::Target)
            .next()
            .map(|(square, _)| (board.place_of(square), "targets"));
        let has_pieces = self.list().is_some_and(|list| !list.pieces.is_empty());
        let pieces = self.setting(Key::Pieces).filter(|_| has_pieces);
        let pieces = pieces.map(|setting| (setting.place.clone(), "pieces"));
        for (place, what) in target.into_iter().chain(pieces) {
            faults.push(
                Diagnostic::error(
                    Code::BadDiagram,
                    place,
                    format!("a lighting diagram has no {what}"),
                )
                .with_also(star.clone(), "this star makes the board a lighting diagram")
                .with_help("write `#` for each target of a puzzle, and `*` only in a diagram"),
            );
        }
        Some(Located {
            value: stars,
            place: board.first_row.clone(),
        })
    }

    /// Lifts the men of a drawn example off the board, in reading order.
    fn take_example(&self, marks: &mut Grid<Mark>) -> Option<Vec<Placed>> {
        let has_pieces = self
            .setting(Key::Pieces)
            .or(self.setting(Key::Queens))
            .is_some();
        if self.kind != Kind::NonAttacking || has_pieces {
            return None;
        }
        let mut men = Vec::new();
        for square in marks.size().rows().flatten() {
            // A pawn stays, for validation to point at.
            if let Some(piece) = piece_of(marks[square]).filter(|&piece| piece != Piece::Pawn) {
                men.push(Placed::new(piece, square));
                marks[square] = Mark::Empty;
            }
        }
        (!men.is_empty()).then_some(men)
    }

    fn pieces(&self, marks: &Grid<Mark>, faults: &mut Faults) -> Vec<Piece> {
        let drawn = || marks.iter().filter_map(|(_, &mark)| piece_of(mark));
        let listed = self.list().map(|list| list.pieces.clone());
        let Some(queens) = self
            .setting(Key::Queens)
            .filter(|_| self.kind == Kind::NonAttacking)
        else {
            if self.setting(Key::Pieces).is_none()
                && self.kind != Kind::Regions
                && drawn().next().is_none()
            {
                let place = self.draft.place.clone();
                faults.push(
                    Diagnostic::error(
                        Code::NothingToPlace,
                        place,
                        "this puzzle has nothing to place",
                    )
                    .with_help("give `pieces` or `queens`, or draw men on the board")
                    .with_note("in a board file, a bare piece list counts only below the board"),
                );
            }
            return listed.unwrap_or_default();
        };
        let side = marks.size().width();
        let drawn = drawn().filter(|&piece| piece == Piece::Queen).count();
        let Some(missing) = side.checked_sub(drawn) else {
            let message = format!("`queens` makes {side} in all, and {drawn} are drawn");
            faults.push(disagreement(&queens.place, self.board_place(), message));
            return Vec::new();
        };
        let pieces = vec![Piece::Queen; missing];
        if let Some((listed, setting)) = listed.zip(self.setting(Key::Pieces))
            && listed != pieces
        {
            let (listed, left) = (quote(&pieces::spell(&listed)), plural(missing, "queen"));
            let message = format!("the pieces are {listed}, and `queens` leaves {left} to place");
            faults.push(disagreement(&setting.place, &queens.place, message));
        }
        pieces
    }

    fn explain(&self, flaw: &Flaw) -> Diagnostic {
        let board = || self.board_place().clone();
        let square = |square| {
            self.board
                .map_or_else(board, |board| board.place_of(square))
        };
        let pieces = || {
            self.setting(Key::Pieces)
                .map_or_else(board, |list| list.place.clone())
        };
        let no_pawns = "pawns belong to Chess Light: remove it, or set `kind` to `light`";
        let (code, place, help) = match *flaw {
            Flaw::ForeignMark {
                square: at,
                mark: Mark::Hole,
                ..
            } => {
                let help =
                    "holes are for nonattacking puzzles: in Chess Light, leave the square empty";
                (Code::WrongKind, square(at), help)
            }
            Flaw::ForeignMark { square: at, .. } => {
                let help = "`#` and `*` are for Chess Light: set `kind` to `light`, or write `x` for a hole";
                (Code::WrongKind, square(at), help)
            }
            Flaw::DrawnPawn(at) => (Code::WrongKind, square(at), no_pawns),
            Flaw::PawnInPieces => {
                let pawn = self.list().and_then(|list| list.pawn.clone());
                (Code::WrongKind, pawn.unwrap_or_else(pieces), no_pawns)
            }
            Flaw::TooManyMen(_) => (Code::TooLarge, pieces(), "the drawn men count too"),
            Flaw::PiecesWithRegions => (
                Code::WrongKind,
                pieces(),
                "remove the list: each region takes one man",
            ),
            Flaw::OblongRegions(_) => (Code::BadRegions, board(), "draw as many ranks as files"),
            Flaw::RegionCount { .. } => (
                Code::BadRegions,
                board(),
                "names are case-sensitive, and each is one region",
            ),
        };
        let fault = Diagnostic::error(code, place, flaw.to_string()).with_help(help);
        match (flaw, self.board) {
            (Flaw::RegionCount { .. }, Some(board)) => fault.with_note(format!(
                "the regions are {}",
                quote(&board.region_names.join(" "))
            )),
            _ => fault,
        }
    }
}

fn piece_of(mark: Mark) -> Option<Piece> {
    match mark {
        Mark::Man(man) => Some(man.piece),
        _ => None,
    }
}
