//! The colours of regions, shared by the terminal and SVG.

use crate::puzzle::Region;

/// Pale enough for black ink, and all in the colour cube of a 256-colour terminal.
const TINTS: [u8; 14] = [
    217, 153, 229, 157, 183, 222, 159, 188, 225, 150, 111, 180, 115, 212,
];

pub(super) fn tint(region: Region) -> anstyle::Ansi256Color {
    TINTS[region.index() % TINTS.len()].into()
}

/// The terminal's colour as `#rrggbb`, made paler for paper.
pub(super) fn hex(region: Region) -> String {
    const LEVELS: [u8; 6] = [60, 120, 160, 192, 224, 255];
    let cube = usize::from(tint(region).0 - 16);
    let [red, green, blue] = [36, 6, 1].map(|place| LEVELS[cube / place % 6]);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
