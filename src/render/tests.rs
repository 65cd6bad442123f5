use anstream::adapter::strip_str;
use insta::assert_snapshot;

use super::*;
use crate::chess::Square;
use crate::puzzle::picture::{men, pieces, plain, puzzle};
use crate::puzzle::{Kind, Puzzle};

fn samples() -> [(Puzzle, &'static str); 4] {
    [
        (
            puzzle(Kind::NonAttacking, "K..x/..../....", "RN"),
            "Rc2 Nd1",
        ),
        (puzzle(Kind::Light, "r.#/###/..b", "RP"), "Rc3 Pb2"),
        (plain(Kind::Light, 28, 2, "QQ"), "Qa1 Qab2"),
        (
            puzzle(Kind::Regions, "AABB/BBBQ/BBBQ/BBDD", ""),
            "Qa2 Qb4 Qc1 Qd3",
        ),
    ]
}

#[test]
fn each_family_has_its_layout() {
    let pictures =
        samples().map(|(puzzle, placed)| Scene::new(&puzzle, &men(placed)).text(Paint::Plain));
    assert_snapshot!(pictures.join("\n"), @r"
        a   b   c   d
    3 | K |   |   | x |
    2 |   |   | R |   |
    1 |   |   |   | N |

       abc
      +---+
    3 |r R|
    2 |#P#|
    1 |  b|
      +---+

        a  b  c  d  e  f  g  h  i  j  k  l  m  n  o  p  q  r  s  t  u  v  w  x  y  z  aa ab
      +------------------------------------------------------------------------------------+
    2 | #  #  #  #  #  #  #  #  #  #  #  #  #  #  #  #  #  #  #  #  #  #  #  #  #  #  #  Q |
    1 | Q  #  #  #  #  #  #  #  #  #  #  #  #  #  #  #  #  #  #  #  #  #  #  #  #  #  #  # |
      +------------------------------------------------------------------------------------+

        a  b  c  d
      +------------+
    4 | A (Q) B  B |
    3 | B  B  B (Q)|
    2 |(Q) B  B  Q |
    1 | B  B (Q) D |
      +------------+
    ");
}

#[test]
fn colour_adds_no_character() {
    for (puzzle, placed) in samples() {
        let scene = Scene::new(&puzzle, &men(placed)).with_effects();
        let coloured = scene.text(Paint::Coloured);
        assert!(coloured.contains('\x1b'));
        assert_eq!(strip_str(&coloured).to_string(), scene.text(Paint::Plain));
    }
}

#[test]
fn a_template_draws_what_a_scene_does() {
    for (puzzle, placed) in samples() {
        for paint in [Paint::Plain, Paint::Coloured] {
            let (template, men) = (BoardTemplate::new(&puzzle, paint), men(placed));
            for men in [&men[..], &men[1..], &[]] {
                let mut drawn = Vec::new();
                template.draw(men, &mut drawn);
                assert_eq!(
                    String::from_utf8(drawn).unwrap(),
                    Scene::new(&puzzle, men).text(paint)
                );
            }
        }
    }
}

#[test]
fn a_switched_off_man_casts_no_shadow() {
    let puzzle = puzzle(Kind::Light, "...../R.n../...../.B...", "");
    assert_snapshot!(Scene::new(&puzzle, &[]).with_effects().text(Paint::Plain), @r"
    +-----+
    |*    |
    |R*n--|
    |*    |
    |*B   |
    +-----+
    ");
}

#[test]
fn an_excerpt_of_a_huge_board_follows_the_marks() {
    let puzzle = plain(Kind::NonAttacking, 128, 128, "K");
    let scene = Scene::new(&puzzle, &men("Kdx100")).marking([Square::new(127, 99)]);
    let picture = excerpt(&scene);
    assert!(picture.contains("[K]|"));
    assert_eq!(picture.lines().count(), 22);
    assert!(picture.ends_with("only de90 to dx109 of the 128x128 board is drawn"));
}

#[test]
fn men_that_cannot_stand_are_left_out() {
    let puzzle = puzzle(Kind::Light, "r#", "RRR");
    let scene = Scene::new(&puzzle, &men("Ra1 Rb1 Rc1")).marking([Square::new(9, 9)]);
    assert!(scene.text(Paint::Plain).contains("|rR|"));
}

#[test]
fn a_board_with_no_squares_can_be_drawn() {
    let puzzle = plain(Kind::NonAttacking, 0, 0, "");
    let scene = Scene::new(&puzzle, &[]);
    assert_eq!(excerpt(&scene), "(a board with no squares)");
    assert!(roxmltree::Document::parse(&scene.svg("none")).is_ok());
}

#[test]
fn an_svg_has_its_title_and_draws_every_man() {
    for (puzzle, placed) in samples() {
        for men in [men(placed), Vec::new()] {
            let svg = Scene::new(&puzzle, &men)
                .with_effects()
                .svg("<a> & \"b\"\x1b");
            let document = roxmltree::Document::parse(&svg).unwrap();
            let nodes = || document.descendants();
            let title = nodes().find(|node| node.has_tag_name("title")).unwrap();
            assert_eq!(title.text(), Some("<a> & \"b\"␛"));
            let drawn = nodes().filter(|node| node.attribute("class") == Some("man"));
            assert!(drawn.filter(|man| man.has_children()).count() >= men.len().max(1));
        }
    }
}

#[test]
fn only_a_region_in_several_patches_is_named_in_an_svg() {
    let svg = Scene::new(&puzzle(Kind::Regions, "XYX/YYY/ZZZ", ""), &[]).svg("");
    assert_eq!(
        ["X", "Y", "Z"].map(|name| svg.matches(&format!(">{name}<")).count()),
        [2, 0, 0]
    );
}

#[test]
fn pieces_in_words_and_letters() {
    assert_eq!(
        piece_list(&plain(Kind::Light, 1, 1, "NBRNK")),
        "2 knights, 1 bishop, 1 rook and 1 king"
    );
    assert_eq!(
        piece_list(&plain(Kind::Light, 1, 1, "QFF")),
        "1 queen and 2 ferses"
    );
    assert_eq!(letters(&pieces("NBRNK")), "NBRNK");
    assert_eq!(letters(&pieces("KNNNNNNNNN")), "1K 9N");
}

#[test]
fn each_fairy_man_and_joined_edge_has_a_caption() {
    let mut setup = crate::puzzle::picture::setup(Kind::Dominating, "A@/H.", "SWDE");
    setup.surface = crate::chess::Surface::Cylinder;
    let lines = captions(&setup.valid()).into_iter().map(|(_, line)| line);
    assert_snapshot!(Vec::from_iter(lines).join("\n"), @r"
    W, the wazir, steps one square along ranks and files.
    D, the dabbaba, leaps 2 squares along a rank or file.
    E, the alfil, leaps 2 squares along a diagonal.
    H, the nightrider, leaps 2 squares one way and 1 the other, any number of times in a line.
    A, the amazon, slides along ranks, files and diagonals, or leaps 2 squares one way and 1 the other.
    S, the semiqueen, slides along ranks, files and rising diagonals.
    The left edge is joined to the right.
    ");
}
