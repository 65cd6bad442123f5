//! `show`, as text, JSON and SVG.

use std::fs;

use crate::support::{chesspuz, piping, repository};
use serde_json::json;

const CLASS_B: &str = "puzzles/light/class-b-19.board";

#[test]
fn a_position_with_no_targets_is_drawn_with_its_light() {
    let picture = "
+--------+
|*    * -|
|*    *- |
|*****R**|
|*   **  |
|*  * *  |
|* *  *  |
|**   *  |
|Q*******|
+--------+
";
    let position = "kind: light\nfen: 8/8/5R2/8/8/8/8/Q7\n";
    assert!(piping(position, "show -").exits(0).contains(picture));
    assert!(
        chesspuz("show puzzles/light/lighting-picture.board")
            .exits(0)
            .contains(picture)
    );
}

#[test]
fn a_wrong_solution_is_drawn_and_explained() {
    let shown = chesspuz("show --size 4x3 --pieces RN --solution 'Ra1 Nc1'").exits(0);
    insta::assert_snapshot!(shown, @r"
    4x3 RN

        a   b   c   d
    3 | : | : |   | : |
    2 | : |   |   |   |
    1 |[R]| : |[N]|   |

    : attacked

    kind: nonattacking
    size: 4x3
    pieces: RN
    solution: a1, c1

    This is not a solution; the faults are in [ ].
    - the rook on a1 attacks the knight on c1
    ");
}

#[test]
fn a_solution_shows_its_light_and_who_is_switched_off() {
    let puzzle = "r..\n###\n###\n\npieces: KQ\n";
    insta::assert_snapshot!(piping(puzzle, "show - --solution 'b2, c1'").exits(0), @r"
    <stdin>

        a  b  c
      +---------+
    3 |(r) +  + |
    2 | *  K  * |
    1 | *  *  Q |
      +---------+

    * lit target   + other lit square   ( ) switched off

    kind: light
    size: 3x3
    pieces: KQ
    solution: b2, c1

    This is a solution.
    - the black rook on a3 is switched off by the white king on b2
    ");
}

#[test]
fn an_unreadable_solution_is_refused() {
    let refusal = chesspuz(&format!("show {CLASS_B} --solution 'd4, e4, e2, z9'")).refusal();
    assert!(refusal.contains("z9"), "{refusal}");
}

#[test]
fn json_gives_a_drawn_example_as_pieces_and_a_solution() {
    let kata = "kata\n\n| N |   |   | B |\n|   | R |   |   |\n| N |   |   | K |\n\ncount: 8\n";
    let empty = [".", ".", ".", "."];
    assert_eq!(
        piping(kata, "show - --format json").json(0),
        json!({"version": 1, "name": "kata", "kind": "nonattacking", "width": 4, "height": 3,
               "pieces": "NBRNK", "count": "8", "solution": "a3, d3, b2, a1, d1", "rows": [empty, empty, empty]})
    );
}

#[test]
fn json_has_every_key_that_is_set() {
    let manifest = "name = 'all'\nboard = ['r#', '##']\npieces = 'KK'\nblack-lights = false\nfundamental = 3\n\
                    unique = false\nsolvable = true\nhint = 'look'\nx-club = 'north'\nskip = 'later'\n";
    assert_eq!(
        piping(manifest, "show - --format json").json(0),
        json!({"version": 1, "name": "all", "kind": "light", "width": 2, "height": 2, "pieces": "KK",
               "black-lights": false, "fundamental": "3", "unique": false, "solvable": true, "hint": "look",
               "x-club": "north", "skip": "later", "rows": [["r", "#"], ["#", "#"]]})
    );
}

#[test]
fn json_keeps_stars_and_region_names_as_written() {
    let rows = |text| piping(text, "show - --format json").json(0)["rows"].clone();
    assert_eq!(
        rows("*..\n.P.\n"),
        json!([["*", ".", "."], [".", "P", "."]])
    );
    assert_eq!(
        rows("kind: regions\n\nup up\nx x\n"),
        json!([["up", "up"], ["x", "x"]])
    );
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let manifest = r#"name = "a\u001b[2Jb"
queens = 4
note = "\u009b\u0007"
"#;
    for format in ["text", "json", "svg"] {
        let shown = piping(manifest, &format!("show - --format {format}")).exits(0);
        assert!(shown.contains("[2Jb"), "{shown}");
        assert!(!shown.contains(['\x1b', '\u{9b}', '\x07']), "{shown}");
    }
}

#[test]
fn colour_comes_only_when_wanted() {
    assert!(
        !chesspuz(&format!("show {CLASS_B}"))
            .exits(0)
            .contains('\x1b')
    );
    assert!(
        chesspuz(&format!("show {CLASS_B} --color always"))
            .exits(0)
            .contains('\x1b')
    );
}

#[test]
fn the_pictures_of_the_manual_are_current() {
    for (picture, arguments) in [
        ("class-b", CLASS_B.to_owned()),
        (
            "class-b-solved",
            format!("{CLASS_B} --solution 'd4, e4, e2, d3'"),
        ),
    ] {
        let kept =
            fs::read_to_string(repository().join(format!("docs/images/{picture}.svg"))).unwrap();
        assert_eq!(
            chesspuz(&format!("show {arguments} --format svg")).exits(0),
            kept,
            "{picture}"
        );
    }
}
