//! Short titles for new puzzles.

use crate::puzzle::{Ground, Kind};

// The lengths of the lists share no factor, so that stepping through both meets every pair.
const ADJECTIVES: [&str; 29] = [
    "Amber", "Quiet", "Northern", "Hidden", "Silver", "Early", "Narrow", "Golden", "Distant",
    "Winter", "Little", "Crooked", "Pale", "Upper", "Copper", "Evening", "Lost", "Broad", "Misty",
    "Old", "Summer", "Twin", "Far", "Green", "Southern", "Still", "High", "Autumn", "Last",
];
const LIGHTS: [&str; 17] = [
    "lantern", "beacon", "ember", "candle", "comet", "glow", "torch", "spark", "halo", "lamp",
    "flare", "hearth", "prism", "gleam", "moon", "flame", "window",
];
const LANDS: [&str; 17] = [
    "meadow", "orchard", "harbour", "valley", "marsh", "terrace", "garden", "coast", "forest",
    "delta", "ridge", "pasture", "island", "heath", "vineyard", "lagoon", "province",
];
const HALLS: [&str; 17] = [
    "truce", "court", "cloister", "council", "gallery", "banquet", "abbey", "parley", "hall",
    "market", "tower", "camp", "bridge", "gate", "treaty", "chapel", "keep",
];

/// Two words. The titles of 493 numbers in a row differ, and `number` itself tells later ones apart.
pub(super) fn title(kind: Kind, start: u64, number: usize) -> String {
    let nouns = match kind.ground() {
        Ground::Targets => LIGHTS,
        Ground::Regions => LANDS,
        Ground::Anywhere => HALLS,
    };
    let pairs = ADJECTIVES.len() * nouns.len();
    let index = (start % pairs as u64) as usize + number;
    let adjective = ADJECTIVES[index % ADJECTIVES.len()];
    let noun = nouns[index % nouns.len()];
    match number > pairs {
        true => format!("{adjective} {noun} ({number})"),
        false => format!("{adjective} {noun}"),
    }
}
