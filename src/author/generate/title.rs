//! Short titles for new puzzles.

// The lengths of the lists share no factor, so that stepping through both meets every pair.
const ADJECTIVES: [&str; 29] = [
    "Amber", "Quiet", "Northern", "Hidden", "Silver", "Early", "Narrow", "Golden", "Distant",
    "Winter", "Little", "Crooked", "Pale", "Upper", "Copper", "Evening", "Lost", "Broad", "Misty",
    "Old", "Summer", "Twin", "Far", "Green", "Southern", "Still", "High", "Autumn", "Last",
];
const NOUNS: [&str; 17] = [
    "meadow", "orchard", "harbour", "valley", "lantern", "terrace", "garden", "beacon", "forest",
    "cloister", "ridge", "tower", "island", "bridge", "vineyard", "gallery", "court",
];

/// Two words. The titles of 493 numbers in a row differ, and `number` itself tells later ones apart.
pub(super) fn title(start: u64, number: usize) -> String {
    let pairs = ADJECTIVES.len() * NOUNS.len();
    let index = (start % pairs as u64) as usize + number;
    let adjective = ADJECTIVES[index % ADJECTIVES.len()];
    let noun = NOUNS[index % NOUNS.len()];
    match number > pairs {
        true => format!("{adjective} {noun} ({number})"),
        false => format!("{adjective} {noun}"),
    }
}
