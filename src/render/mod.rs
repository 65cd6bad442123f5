//! Pictures of puzzles and their solutions: text, board files, FEN, JSON and SVG.

mod drawing;
mod fen;
mod frame;
mod json;
mod layout;
mod manifest;
mod moves;
mod palette;
mod question;
#[cfg(test)]
mod read_back;
mod scene;
mod standard;
mod svg;
mod template;
#[cfg(test)]
mod tests;
mod text;
mod words;

pub(crate) use drawing::{
    board_file, board_file_like, drawing, drawing_of_signs, line, opening_keys, sign, spaced_rows,
    starred,
};
pub(crate) use fen::fen;
pub(crate) use json::json;
pub(crate) use layout::Paint;
pub(crate) use manifest::Manifest;
pub(crate) use moves::captions;
pub(crate) use question::{asks_for_a_count, question, rules};
pub(crate) use scene::Scene;
pub(crate) use standard::standard;
pub(crate) use svg::icon;
pub(crate) use template::BoardTemplate;
pub(crate) use text::{excerpt, in_columns, side_by_side};
pub(crate) use words::{escaped, letters, piece_list, solution_men, solution_text, task, wrapped};
