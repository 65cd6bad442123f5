use super::*;
use crate::chess::{Piece, Surface};
use crate::puzzle::picture::{plain, puzzle, setup};
use crate::puzzle::{Kind, Open, Quantity};

const FOUR: &str = "[2,4,1,3]\n";

fn four_queens() -> Puzzle {
    plain(Kind::NonAttacking, 4, 4, "QQQQ")
}

/// The findings, the advice and the tally, which must not depend on how the input is cut.
fn judged(question: Question<'_>, input: &str) -> String {
    let [whole, cut] = [usize::MAX, 7].map(|length| {
        let mut verifier = Verifier::new(question, usize::MAX);
        input
            .as_bytes()
            .chunks(length)
            .for_each(|chunk| verifier.push(chunk));
        verifier.finish();
        let findings = &verifier.ledger.findings;
        let mut lines: Vec<_> = findings.iter().map(Finding::to_string).collect();
        lines.extend(verifier.advice());
        lines.push(verifier.ledger.tally.to_string());
        lines.join("\n")
    });
    assert_eq!(whole, cut);
    whole
}

fn question(puzzle: &Puzzle) -> Question<'_> {
    Question {
        puzzle,
        placed: None,
        notation: Notation::default(),
    }
}

#[test]
fn each_form_gives_the_same_placement() {
    for form in [
        "a2 b4 c1 d3",
        "a2, b4, c1, d3",
        r#"{"men": [{"piece": "Q", "square": "a2"}, {"piece": "Q", "square": "b4"}, {"piece": "Q", "square": "c1"}, {"piece": "Q", "square": "d3"}]}"#,
        "A2, B4, C1 and D3.",
        "♕a2 ♕b4 ♕c1 ♕d3",
        "(2, 4, 1, 3)",
        r#"[".Q..", "...Q", "Q...", "..Q."]"#,
        "[['.','Q','.','.'],['.','.','.','Q'],['Q','.','.','.'],['.','.','Q','.']]",
        "[[0 1 0 0]\n [0 0 0 1]\n [1 0 0 0]\n [0 0 1 0]]",
        "[\n  \".Q..\",\n  \"...Q\",\n  \"Q...\",\n  \"..Q.\"\n]",
        "[0, 1, 0, 0]\n[0, 0, 0, 1]\n[1, 0, 0, 0]\n[0, 0, 1, 0]",
        "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0",
        ",Q,,\n,,,Q\nQ,,,\n,,Q,",
        "[ ][Q][ ][ ]\n[ ][ ][ ][Q]\n[Q][ ][ ][ ]\n[ ][ ][Q][ ]",
        "⬜👑⬜⬛\n⬛⬜⬛👑\n👑⬛⬜⬛\n⬛⬜👑⬜",
        "0: . Q . .\n1: . . . Q\n2: Q . . .\n3: . . Q .",
        r#"{"men":[{"piece":"q","square":"a2"},{"piece":"Q","square":"B4"},{"piece":"Q","square":"c1"},{"piece":"Q","square":"d3"}]}"#,
        "Solution 7: 2 4 1 3",
        "1Q2/3Q/Q3/2Q1 w - - 0 1",
        "Solution #1:\n.Q..\n...Q\nQ...\n..Q.",
        "  1 2 3 4\n1 . q . .\n2 . . . q\n3 q . . .\n4 . . q .",
        "1 x Q x x\n2 x x x Q\n3 Q x x x\n4 x x Q x",
        "+----+\n| Q  |\n|   Q|\n|Q   |\n|  Q |\n+----+\nSolution Qa2 Qb4 Qc1 Qd3",
        "  d c b a\n1 . Q . .\n2 . . . Q\n3 Q . . .\n4 . . Q .",
    ] {
        let report = judged(question(&four_queens()), &format!("{FOUR}{form}"));
        assert!(
            report.ends_with("repeats line 1\n2 placements: 1 right, 0 wrong, 1 repeated"),
            "{form}\n{report}"
        );
    }
}

#[test]
fn lists_of_rows_follow_each_other_line_by_line() {
    let line = "[\"10\", \"01\"]\n[[0, 1], [1, 0]]\n";
    let rooks = plain(Kind::NonAttacking, 2, 2, "RR");
    let report = judged(question(&rooks), &line.repeat(9));
    assert!(
        report.ends_with("18 placements: 2 right, 0 wrong, 16 repeated"),
        "{report}"
    );
}

#[test]
fn what_is_no_placement_is_unreadable() {
    let input = "Found 2\n2\n.Q..\n..Q\n\n.Q.\n...\nQ..\n\n[1,2]\nb9 a1 a2 a3\nQa1 Qb3\n";
    insta::assert_snapshot!(judged(question(&four_queens()), input), @r"
    line 1: Found 2: unreadable: `Found` is no square
    line 2: 2: unreadable: one number is no placement
    line 3: .Q..: unreadable: row 2 has 3 squares, and others have 4
    line 6: .Q.: this board is 3x3, not 4x4
    line 10: [1,2]: this solution has 2 ranks, and the board has 4 files
    line 11: b9 a1 a2 a3: `b9` is off the 4x4 board
    line 12: Qa1 Qb3: the puzzle places 4 queens, not 2
    4 placements: 0 right, 4 wrong, 0 repeated; 3 unreadable
    ");
}

#[test]
fn a_drawing_must_agree_with_its_caption_and_keep_the_drawn_men() {
    let puzzle = puzzle(Kind::NonAttacking, "K../...", "N");
    let input =
        "K.N\n...\nSolution Nc2\n\nK.N\n...\nSolution Nb1\n\n..N\n...\n\nKN.\n...\nK..\nN..\n";
    insta::assert_snapshot!(judged(question(&puzzle), input), @r"
    line 7: Solution Nb1: the drawing above this line shows other men
    line 9: ..N: the man drawn on a2 must stay
    line 12: Nb2: the king on a2 attacks the knight on b2
    line 14: Na1: the king on a2 attacks the knight on a1
    5 placements: 1 right, 4 wrong, 0 repeated
    ");
}

#[test]
fn the_flags_that_would_make_every_line_right_are_named() {
    let holed = puzzle(Kind::NonAttacking, "..x/xxx", "RR");
    let corner = puzzle(Kind::NonAttacking, "xx./xxx", "K");
    for (puzzle, input, advice) in [
        (&four_queens(), "[1,3,0,2]\n[2,0,3,1]", "`--base 0`"),
        (
            &four_queens(),
            "[(1,2),(2,4),(3,1),(4,3)]",
            "`--pairs row,column`",
        ),
        (&corner, "K(0,2)", "`--pairs row,column --base 0`"),
        (&corner, "king at 3, 2", "`--pairs x,y`"),
        (&corner, "(2, 0)", "`--pairs column,row --base 0`"),
    ] {
        let report = judged(question(puzzle), input);
        assert!(
            report.contains(&format!("every line would be right with {advice}")),
            "{report}"
        );
    }
    assert!(!judged(question(&holed), "(0,0) (0,1)").contains("would"));
    assert!(!judged(question(&four_queens()), "[1,3,0,2]\n[2,4,1,3]").contains("would"));
}

#[test]
fn an_open_army_needs_the_best_number() {
    let rooks = |quantity| {
        let (mut setup, piece) = (setup(Kind::NonAttacking, "../..", ""), Piece::Rook);
        setup.open = Some(Open::white(quantity, piece));
        setup.valid()
    };
    let (most, any) = (rooks(Quantity::Most), rooks(Quantity::Any));
    let asked = Question {
        placed: Some(2),
        ..question(&most)
    };
    insta::assert_snapshot!(judged(asked, "a1 b2\n\nRa2\n"), @r"
    line 3: Ra2: it has 1, and the most is 2 rooks
    2 placements: 1 right, 1 wrong, 0 repeated
    ");
    assert!(judged(question(&any), "a1 b2\n\nRa2\n").starts_with("3 placements: 3 right"));
}

#[test]
fn one_is_the_fen_of_a_single_square_that_may_stay_empty() {
    let (mut setup, piece) = (setup(Kind::NonAttacking, ".", ""), Piece::King);
    setup.open = Some(Open::white(Quantity::Any, piece));
    let kings = setup.valid();
    for input in ["1\nK\n", "1\n[1]\n"] {
        assert!(judged(question(&kings), input).starts_with("2 placements: 2 right"));
    }
    let queen = plain(Kind::NonAttacking, 1, 1, "Q");
    assert!(judged(question(&queen), "1\n").starts_with("1 placement: 1 right"));
}

#[test]
fn the_quick_test_of_peace_agrees_with_the_rules() {
    let mut rng = fastrand::Rng::with_seed(1);
    let kinds = Piece::NAMED
        .into_iter()
        .filter(|&piece| piece != Piece::Pawn);
    let kinds: Vec<_> = kinds.collect();
    let mut accepted = 0;
    for _ in 0..300 {
        let mut mark = |_| char::from(rng.choice(*b"..............x@N").unwrap());
        let rows = [(); 3].map(|()| String::from_iter((0..4).map(&mut mark)));
        let mut board = setup(Kind::NonAttacking, &rows.join("/"), "");
        board.surface = rng.choice(Surface::ALL).unwrap();
        board.men = (0..2)
            .map(|_| rng.choice(&kinds).unwrap().white())
            .collect();
        let puzzle = board.valid();
        let ledger = Ledger::new(question(&puzzle), 0);
        for _ in 0..30 {
            let man = |_| {
                let piece = *rng.choice(puzzle.pieces()).unwrap();
                Placed::new(piece, puzzle.size().square(rng.usize(..12)))
            };
            let men: Vec<_> = (0..2).map(man).collect();
            let is_right = puzzle.faults(&men).is_empty();
            assert_eq!(ledger.accepts(&men), is_right, "{men:?} {puzzle:?}");
            accepted += usize::from(is_right);
        }
    }
    assert!(accepted > 500, "{accepted}");
}

#[test]
fn a_plain_fen_is_read_as_the_reader_of_files_would() {
    for (kind, board) in [(Kind::NonAttacking, "K@./x.."), (Kind::Light, "r#@/###")] {
        let puzzle = puzzle(kind, board, "N");
        let (mut rng, mut placements) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..300 {
            let top = rng.choice(["K2", "r2", "K@1", "k1N", "rN@", "3", "R11", "K02", "K3"]);
            let bottom = rng.choice(["3", "N2", "1n1", "2N", "@1N", "NN1", "2", "3/", "2N/3"]);
            let fen = format!("{}/{}", top.unwrap(), bottom.unwrap());
            // The other fields are only for the reader of files.
            let [plain, full] =
                ["", " w"].map(|rest| judged(question(&puzzle), &(fen.clone() + rest)));
            assert_eq!(plain, full.replace(" w:", ":"));
            placements += usize::from(plain.contains("1 right") || plain.contains("dark"));
        }
        assert!(placements > 2, "{placements}");
    }
}
