use crate::chess::{Movement, Piece, Range};
use crate::syntax::testing::{read, source};

/// Under its first reading, if programs differ about it.
fn movement(definition: &str) -> Movement {
    let text = format!("size: 4\npieces: S\nlegend: S = {definition}");
    let legend = &read(&source("a.board", text))[0].opened().unwrap().legend;
    legend.roster().movement(legend.man('S').unwrap()).clone()
}

#[test]
fn each_way_to_write_a_man_gives_his_moves() {
    let men = [
        (Piece::King, "WF, (0,1) + (1,1), Q1, K"),
        (Piece::Queen, "RB, WWFF, KK, W0F0, Rook + BISHOP"),
        (Piece::Dabbaba, "D, (2,0)"),
        (Piece::Alfil, "A, ( 2 ,2 )"),
        (Piece::Camel, "C, L"),
        (Piece::Zebra, "Z, J"),
        (Piece::Nightrider, "NN, N0"),
        (Piece::Amazon, "QN, RBN, empress + archbishop"),
    ];
    for (piece, definitions) in men {
        for definition in definitions.split(", ") {
            let moves = movement(definition);
            assert_eq!(&moves, Movement::of(piece.white()), "{definition}");
        }
    }
    let moves = |step, range| Movement::all_round(step, range);
    assert_eq!(movement("H"), moves((0, 3), Range::LEAP));
    assert_eq!(movement("G"), moves((3, 3), Range::LEAP));
    assert_eq!(movement("R2"), moves((0, 1), Range::UpTo(2)));
    assert_eq!(movement("NN3"), moves((1, 2), Range::UpTo(3)));
}
