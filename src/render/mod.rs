//! Pictures of puzzles and their solutions: text, FEN and SVG.

mod fen;
mod palette;
mod scene;
mod text;
mod window;
mod words;

pub(crate) use fen::fen;
pub(crate) use scene::Scene;
pub(crate) use text::{Paint, board, excerpt, side_by_side};
pub(crate) use words::{piece_list, tally, task};
