//! The shapes of the men, each in a box of 100 by 100.

use crate::chess::{Colour, Man, Piece, Roster, custom};
use crate::render::words::escaped;

pub(super) const INK: &str = "#1f2328";
const PEN: &str = r#"stroke-width="3.5" stroke-linejoin="round" stroke-linecap="round""#;
const BASE: &str = "M24 87h52v-5q0-7-7-7H31q-7 0-7 7z";

/// A man above its base: what is filled, the balls on it as x, y and radius, and the lines inside it.
struct Figure {
    body: &'static str,
    balls: &'static [[u8; 3]],
    lines: &'static str,
}

const KING: Figure = Figure {
    body: "M47 9h6v7h7v6h-7v9q6 3 5 10c9-9 24-6 24 6 0 11-10 15-14 28H32\
             C28 62 18 58 18 47c0-12 15-15 24-6q-1-7 5-10v-9h-7v-6h7z",
    balls: &[],
    lines: "M42 42q6 8 8 22 2-14 8-22M32 66h36",
};

const QUEEN: Figure = Figure {
    body: "M32 75 17 33l18 21-2-30 12 27 5-32 5 32 12-27-2 30 18-21-15 42z",
    balls: &[
        [16, 30, 4],
        [32, 21, 4],
        [50, 16, 4],
        [68, 21, 4],
        [84, 30, 4],
    ],
    lines: "M33 66h34",
};

const ROOK: Figure = Figure {
    body: "M33 75l3-33-8-7V17h10v8h7v-8h10v8h7v-8h10v18l-8 7 3 33z",
    balls: &[],
    lines: "M39 42h22",
};

const BISHOP: Figure = Figure {
    body: "M36 75l6-11C24 55 33 36 50 21c17 15 26 34 8 43l6 11z",
    balls: &[[50, 16, 5]],
    lines: "M56 36l-8 13M44 64h12",
};

const KNIGHT: Figure = Figure {
    body: "M33 75c0-14 14-17 17-29-5 5-11 5-15 8l-6 6-11-9c3-8 10-13 13-21l7-6 1-12 10 9\
             c21 2 27 25 21 54z",
    balls: &[],
    lines: "M39 33l-2 2M55 30q11 10 8 36",
};

const PAWN: Figure = Figure {
    body: "M35 75q10-9 9-22h-7v-6h26v6h-7q-1 13 9 22z",
    balls: &[[50, 35, 12]],
    lines: "",
};

/// Outlines with room for a letter, for the men that have no figure in common use.
const PLAQUES: [(Piece, &str); 9] = [
    (Piece::Wazir, "M25 75V22h50v53z"),
    (Piece::Fers, "M38 75 15 47 50 10l35 37-23 28z"),
    (Piece::Dabbaba, "M24 75V16h13v9h26v-9h13v59z"),
    (Piece::Alfil, "M18 75C22 48 36 24 50 10c14 14 28 38 32 65z"),
    (
        Piece::Camel,
        "M25 75C18 50 20 16 36 16q9 0 14 10 5-10 14-10c16 0 18 34 11 59z",
    ),
    (Piece::Zebra, "M34 75 17 47l17-29h32l17 29-17 28z"),
    (Piece::Giraffe, "M27 75V34l13-8V9h20v17l13 8v41z"),
    (
        Piece::Antelope,
        "M31 75 23 36 17 11l22 14h22l22-14-6 25-8 39z",
    ),
    (Piece::Semiqueen, "M35 75a32 32 0 1 1 30 0z"),
];

const STAR_PATH: &str = "M50 14l10 26 28 2-22 18 7 27-23-15-23 15 7-27-22-18 28-2z";

fn plaque(piece: Piece) -> Option<&'static str> {
    let plaque = match piece {
        custom!() => PLAQUES.get(piece as usize % PLAQUES.len()),
        _ => PLAQUES.iter().find(|&&(owner, _)| owner == piece),
    };
    plaque.map(|&(_, outline)| outline)
}

impl Figure {
    fn svg(&self) -> String {
        let Self { body, balls, lines } = self;
        let ball = |[x, y, r]: &[u8; 3]| format!(r#"<circle cx="{x}" cy="{y}" r="{r}"/>"#);
        let balls: String = balls.iter().map(ball).collect();
        format!(
            r#"<path d="{body}"/><path d="{BASE}"/>{balls}<path d="{lines}M32 75h36" fill="none" stroke="currentColor" stroke-width="3"/>"#
        )
    }

    fn moved(&self, transform: &str) -> String {
        format!(r#"<g transform="{transform}">{}</g>"#, self.svg())
    }
}

fn shape(roster: &Roster, piece: Piece) -> String {
    // Compound men are made of figures, as problemists print them.
    let with_knight = |figure: Figure| {
        figure.moved("translate(16 2) scale(.9)") + &KNIGHT.moved("translate(-4 22) scale(.78)")
    };
    match piece {
        _ if roster.has_stars => format!(r#"<path d="{STAR_PATH}" fill="{INK}"/>"#),
        Piece::King => KING.svg(),
        Piece::Queen => QUEEN.svg(),
        Piece::Rook => ROOK.svg(),
        Piece::Bishop => BISHOP.svg(),
        Piece::Knight => KNIGHT.svg(),
        Piece::Pawn => PAWN.svg(),
        Piece::Nightrider => KNIGHT.moved("rotate(180 50 50)"),
        Piece::Amazon => with_knight(QUEEN),
        Piece::Empress => with_knight(ROOK),
        Piece::Princess => with_knight(BISHOP),
        _ => {
            let (body, balls, lines) = (plaque(piece).unwrap_or_default(), &[], "");
            Figure { body, balls, lines }.svg()
        }
    }
}

/// `man` in the box whose top left corner is `(x, y)`. A plaque gets his letter.
pub(super) fn draw(roster: &Roster, man: Man, (x, y): (usize, usize)) -> String {
    let shape = shape(roster, man.piece);
    let (fill, lines) = match man.colour {
        Colour::White => ("#fff", INK),
        Colour::Black => (INK, "#fff"),
    };
    let mut svg = format!(
        r#"<g class="man" transform="translate({x} {y})" fill="{fill}" color="{lines}" stroke="{INK}" {PEN}>{shape}</g>"#
    );
    if plaque(man.piece).is_some() {
        let (x, y) = (x + 50, y + 63);
        let letter = escaped(&roster.letter(man.piece).to_string());
        svg += &format!(
            r#"<text x="{x}" y="{y}" text-anchor="middle" font-size="36" font-weight="bold" fill="{lines}">{letter}</text>"#
        );
    }
    svg
}
