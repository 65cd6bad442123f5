//! The colours of squares, shared by the terminal and SVG.

use crate::puzzle::Region;

/// Pale enough for black ink, and all in the colour cube of a 256-colour terminal.
const TINTS: [Tint; 14] = [
    Tint([5, 3, 3]),
    Tint([3, 4, 5]),
    Tint([5, 5, 3]),
    Tint([3, 5, 3]),
    Tint([4, 3, 5]),
    Tint([5, 4, 2]),
    Tint([3, 5, 5]),
    Tint([4, 4, 4]),
    Tint([5, 4, 5]),
    Tint([3, 4, 2]),
    Tint([2, 3, 5]),
    Tint([4, 3, 2]),
    Tint([2, 4, 3]),
    Tint([5, 2, 4]),
];

/// Red, green and blue, each from 0 to 5.
#[derive(Clone, Copy)]
pub(super) struct Tint([u8; 3]);

impl Tint {
    pub(super) fn of(region: Region) -> Self {
        TINTS[region.index() % TINTS.len()]
    }

    pub(super) fn ansi(self) -> anstyle::Color {
        let [red, green, blue] = self.0;
        anstyle::Ansi256Color(16 + 36 * red + 6 * green + blue).into()
    }

    /// The terminal's colour as `#rrggbb`, made paler for paper.
    pub(super) fn hex(self) -> String {
        const LEVELS: [u8; 6] = [60, 120, 160, 192, 224, 255];
        let [red, green, blue] = self.0.map(|level| LEVELS[usize::from(level)]);
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}
