//! Finding the place in the file of each flaw that validation reports.

use crate::diagnostic::{Code, Diagnostic};
use crate::puzzle::rules::Misfit;
use crate::puzzle::{Flaw, Kind, MAX_RULES, Mark};
use crate::syntax::draft::Draft;
use crate::syntax::faults::quote;
use crate::syntax::key::Key;
use crate::syntax::sentence::Sentence;

const CUSTOM: &str = "set `kind` to `custom`, and state each rule with `rule`";

impl Draft {
    pub(super) fn explain(&self, flaw: &Flaw, sentences: &[&Sentence]) -> Diagnostic {
        let board = || self.board_place().clone();
        let square = |at| self.board().map_or_else(board, |board| board.place_of(at));
        let value_of = |key| (self.settings.get(key)).map_or_else(board, |one| one.place.clone());
        let pieces = || value_of(Key::Pieces);
        let foreign_key = |key| (Code::WrongKind, value_of(key), "remove the key");
        let no_pawns = "remove it, or set `kind` to `light` or `custom`, which have pawns";
        let (code, place, help) = match *flaw {
            Flaw::ForeignMark {
                square: at,
                mark,
                kind,
            } => (Code::WrongKind, square(at), mark_help(mark, kind)),
            Flaw::DrawnPawn(_, at) => (Code::WrongKind, square(at), no_pawns),
            Flaw::PawnInPieces(_) => {
                let pawn = self.list().and_then(|list| list.pawn.clone());
                (Code::WrongKind, pawn.unwrap_or_else(pieces), no_pawns)
            }
            Flaw::OpenManListed(_) => {
                let help = "name him once; to fix some of his kind, draw them on the board";
                (Code::BadPieceList, pieces(), help)
            }
            Flaw::TooManyKinds | Flaw::UndefinedMan => {
                let help = "give each man a letter in `legend`";
                (Code::BadPieceList, pieces(), help)
            }
            Flaw::NoSmallLetter(_) => (
                Code::BadValue,
                value_of(Key::Legend),
                "give him another letter in `legend`",
            ),
            Flaw::CurvedRegions(_) => foreign_key(Key::Surface),
            Flaw::StarsWithoutRegions(_) => foreign_key(Key::Stars),
            Flaw::IndependentWithoutDominating(_) => foreign_key(Key::Independent),
            Flaw::UnblockedWithoutCustom(_) => foreign_key(Key::Blocking),
            Flaw::EachColourWithoutCustom(_) => (Code::WrongKind, pieces(), CUSTOM),
            Flaw::TooManyRules => {
                let help = "let one rule speak of many squares, by making them targets";
                (Code::TooLarge, sentences[MAX_RULES].place.clone(), help)
            }
            Flaw::Rule(index, ref misfit) => (
                Code::BadRule,
                sentences[index].place.clone(),
                rule_help(misfit),
            ),
            Flaw::TooManyMen(_) => (Code::TooLarge, pieces(), "the drawn men count too"),
            Flaw::PiecesWithRegions => {
                let help = "remove the list: each region takes one man";
                (Code::WrongKind, pieces(), help)
            }
            Flaw::OblongRegions(_) => {
                let help = "draw as many ranks as files, with a blank line between the board and any title";
                (Code::BadRegions, board(), help)
            }
            Flaw::RegionCount { .. } => {
                let help = "names are case-sensitive, and each is one region";
                (Code::BadRegions, board(), help)
            }
        };
        let fault = Diagnostic::error(code, place, flaw.to_string()).with_help(help);
        match (flaw, self.board()) {
            (Flaw::RegionCount { .. }, Some(board)) => fault.with_note(format!(
                "the regions are {}",
                quote(&board.region_names.join(" "))
            )),
            _ => fault,
        }
    }
}

fn rule_help(misfit: &Misfit) -> &'static str {
    match misfit {
        Misfit::NoSuchMan(_) => "name a man who is among the pieces or on the board",
        Misfit::Colourless(_) => CUSTOM,
        Misfit::NoEnemy => {
            "list both colours, as in `3 white queens, 5 black queens` or `most queens of each colour`"
        }
        Misfit::NoTarget => "draw a `#` on each target, or write `square`",
        Misfit::OffBoard(..) | Misfit::NoSquare(_) => "name another square; a1 is bottom left",
        Misfit::NoRegion | Misfit::Curved(_) | Misfit::TooManyLines(_) => {
            "speak of ranks, files or squares instead"
        }
        Misfit::AttackAmongRegions => {
            "write it as in `c4 holds a star` or `no edge square holds a star`"
        }
    }
}

/// For a `mark` that puzzles of this `kind` do not have.
fn mark_help(mark: Mark, kind: Kind) -> &'static str {
    match mark {
        Mark::Hole => {
            "holes are for nonattacking and dominating puzzles: in Chess Light, leave the square empty"
        }
        Mark::Target if kind.is_free_form() => {
            "no rule speaks of targets: add one such as `each target holds a man`, or write `x` for a hole"
        }
        _ if Mark::Target.suits(kind) => {
            "`*` is for Chess Light: write `#` for a target, or give `*` a meaning in `legend`"
        }
        _ => {
            "`#` and `*` are for Chess Light: set `kind` to `light`, add a `rule` that speaks of targets, or write `x` for a hole"
        }
    }
}
