use insta::assert_snapshot;

use super::*;
use crate::chess::{Piece, Surface};
use crate::puzzle::picture::{men, plain, puzzle, setup};
use crate::puzzle::{BlackMen, Independence, Kind};
use crate::solve::Solver;
use crate::solve::testing::budget;

const CLASS_B: &str = "......../..r...../......../..###.b./..###.../..###.../..###.../........";

fn stating(puzzle: Puzzle, placed: &str) -> (Entry, Located<Solution>) {
    let value = Solution::new(&puzzle, &men(placed));
    let mut entry = Entry::bare("test", puzzle);
    let stated = Located {
        value,
        place: entry.place.clone(),
    };
    entry.claims.solution = Some(stated.clone());
    (entry, stated)
}

fn words(diagnostic: &Diagnostic) -> String {
    let all = [&diagnostic.message].into_iter().chain(&diagnostic.notes);
    Vec::from_iter(all.chain(&diagnostic.help).cloned()).join("\n")
}

fn second_solution(entry: &Entry) -> Diagnostic {
    let budget = budget(1);
    let found = Solver::auto(&entry.puzzle).first(2, &budget).unwrap();
    let error = Diagnostic::error(Code::NotUnique, entry.place.clone(), "not unique");
    with_second_solution(error, entry, &found.try_into().unwrap(), &budget)
}

#[test]
fn a_solution_needs_no_explaining() {
    let (entry, stated) = stating(puzzle(Kind::Light, CLASS_B, "PPPK"), "Pd4 Pe4 Pe2 Kd3");
    assert!(wrong_solution(&entry, &stated).is_none());
}

#[test]
fn each_dark_target_gets_its_cause() {
    let (entry, stated) = stating(puzzle(Kind::Light, CLASS_B, "PPPK"), "Pd4 Pe4 Pe2 Kc4");
    assert_snapshot!(words(&wrong_solution(&entry, &stated).unwrap()), @r"
    this is not a solution: the target c2 stays dark: the white king on c4 blocks the line of the black rook on c7
    the target c3 stays dark: the white king on c4 is switched off by the black rook on c7, and the white king on c4 blocks the line of the black rook on c7
    the target d4 stays dark: the white king on c4 is switched off by the black rook on c7
    the target e2 stays dark: no other man attacks it, and a pawn does not light its own square
    the target e4 stays dark: no other man attacks it, and a pawn does not light its own square
    the faults are in [ ]:
        a  b  c  d  e  f  g  h
      +------------------------+
    8 | .  .  +  +  .  .  .  . |
    7 | +  +  r  +  +  +  +  + |
    6 | .  .  +  .  .  +  .  + |
    5 | .  .  *  *  *  +  b  . |
    4 | .  . (K)[P][P] +  .  + |
    3 | .  . [#] *  *  +  .  . |
    2 | .  . [#] * [P] .  .  . |
    1 | .  .  +  .  .  .  .  . |
      +------------------------+
    * lit target   # dark target   + other lit square   ( ) switched off
    move the men, or let `chesspuz solve` find a solution
    ");
}

#[test]
fn a_man_that_is_switched_off_is_named_even_if_no_target_needs_it() {
    let puzzle = puzzle(Kind::Light, "b.../.###/.##.", "RK");
    assert_snapshot!(account(&puzzle, &men("Rb2 Kc1")).join("\n"), @r"
    the target c1 stays dark: the white rook on b2 blocks the line of the black bishop on a3
    the white rook on b2 is switched off by the black bishop on a3
    ");
}

#[test]
fn black_men_that_give_no_light_are_named() {
    let mut setup = setup(Kind::Light, "r.#", "");
    setup.black_men = BlackMen::OnlyBlockAndAttack;
    assert_snapshot!(reasons(&setup.valid(), &[]).join("\n"), @"the target c1 stays dark: the black rook on a1 gives no light, as `black-lights` is false");
}

#[test]
fn attacks_name_both_men() {
    let (entry, stated) = stating(plain(Kind::NonAttacking, 4, 3, "RRN"), "Ra1 Rd1 Nb3");
    assert_snapshot!(words(&wrong_solution(&entry, &stated).unwrap()), @r"
    this is not a solution: the rook on a1 and the rook on d1 attack each other
    the knight on b3 attacks the rook on a1
    the faults are in [ ]:
        a   b   c   d
    3 |   |[N]|   |   |
    2 |   |   |   |   |
    1 |[R]|   |   |[R]|
    move the men, or let `chesspuz solve` find a solution
    ");
}

#[test]
fn wrong_stars_are_explained_both_ways() {
    let entry = Entry::bare("test", puzzle(Kind::Light, "R.N.", ""));
    let stars = Located {
        value: vec![Square::new(3, 0)],
        place: entry.place.clone(),
    };
    assert_snapshot!(words(&wrong_lighting(&entry, &stars).unwrap()), @r"
    b1 has no star, but the white rook on a1 lights it
    d1 has a star, but is dark: the white knight on c1 blocks the line of the white rook on a1
    the men light these squares; the differences are in [ ]:
        a  b  c  d
      +------------+
    1 | R [*] N [-]|
      +------------+
    * lit   - line blocked
    `chesspuz show` draws the diagram with the right stars
    ");
}

#[test]
fn a_board_is_drawn_once_and_only_if_it_has_marks() {
    let reading = |puzzle, earlier: &[Diagnostic]| {
        let entry = Entry::bare("test", puzzle);
        let error = Diagnostic::error(Code::NoSolution, entry.place.clone(), "none");
        with_board(error, &entry.puzzle, earlier, None)
    };
    let holed = || puzzle(Kind::NonAttacking, "x.", "KK");
    let first = reading(holed(), &[]);
    let all = [
        first.clone(),
        reading(holed(), &[first]),
        reading(plain(Kind::NonAttacking, 3, 3, "QQQ"), &[]),
        reading(plain(Kind::Light, 2, 2, "NN"), &[]),
    ];
    assert_snapshot!(all.map(|diagnostic| diagnostic.notes.concat()).join("\n"), @r"
    the puzzle was read as nonattacking, 2x1, with 2 kings to place:
        a   b
    1 | x |   |
    the puzzle was read as nonattacking, 2x1, with 2 kings to place
    the puzzle was read as nonattacking, 3x3, with 3 queens to place
    the puzzle was read as light, 2x2, with 2 knights to place on 4 targets
    ");
}

#[test]
fn a_huge_wrong_solution_has_a_short_explanation() {
    let puzzle = plain(Kind::NonAttacking, 128, 128, &"K".repeat(16_384));
    let all = Vec::from_iter(puzzle.size().squares().map(|square| format!("K{square}")));
    let (entry, stated) = stating(puzzle, &all.join(" "));
    let words = words(&wrong_solution(&entry, &stated).unwrap());
    assert!(words.contains("and 64762 more"));
    assert!(words.len() < 3000);
}

#[test]
fn the_stated_solution_is_drawn_first_with_an_edit_that_saves_it() {
    let (entry, _) = stating(puzzle(Kind::Light, "..../###./....", "KK"), "Kb2 Kc2");
    assert_snapshot!(words(&second_solution(&entry)), @r"
    not unique
    the stated solution is b2, c2
    another is a2, b2
    the men that differ are in [ ]:
    the stated solution    another
        a  b  c  d             a  b  c  d
      +------------+         +------------+
    3 | .  .  .  . |       3 | .  .  .  . |
    2 | #  K [K] . |       2 |[K] K  #  . |
    1 | .  .  .  . |       1 | .  .  .  . |
      +------------+         +------------+
    to leave only the stated solution, remove the target on a2, or add a target on d1, or add a target on d2
    ");
}

#[test]
fn advice_is_given_just_when_a_single_edit_works() {
    let budget = budget(1);
    let mut rng = fastrand::Rng::with_seed(7);
    let mut advised = 0;
    for _ in 0..600 {
        let mark = |_| char::from(rng.choice(*b"######......r").unwrap());
        let marks: Vec<char> = (0..16).map(mark).collect();
        let army = rng.choice(["RR", "KQ", "KRB", "QNP"]).unwrap();
        let board = |marks: &[char]| {
            let rows: Vec<String> = marks.chunks(4).map(String::from_iter).collect();
            puzzle(Kind::Light, &rows.join("/"), army)
        };
        let solutions = |marks: &[char]| Solver::auto(&board(marks)).first(2, &budget).unwrap();
        let [stated, _] = &solutions(&marks)[..] else {
            continue;
        };
        let working = (0..16).filter_map(|index| {
            let (mark, edit) = match marks[index] {
                '#' => ('.', "remove the"),
                '.' => ('#', "add a"),
                _ => return None,
            };
            let mut edited = marks.clone();
            edited[index] = mark;
            let square = Square::new(index as u8 % 4, 3 - index as u8 / 4);
            (solutions(&edited) == [stated.clone()]).then(|| format!("{edit} target on {square}"))
        });
        let working: Vec<_> = working.collect();
        let placed: Vec<_> = stated.men().iter().map(ToString::to_string).collect();
        let help = second_solution(&stating(board(&marks), &placed.join(" ")).0).help;
        let edits = help
            .iter()
            .flat_map(|help| help.split_once(", ").unwrap().1.split(", or "));
        let edits: Vec<_> = edits.map(str::to_owned).collect();
        assert_eq!(edits.len(), working.len().min(3), "{marks:?} {army}");
        assert!(
            edits.iter().all(|edit| working.contains(edit)),
            "{marks:?} {army}"
        );
        advised += usize::from(!edits.is_empty());
    }
    assert!(advised > 20, "{advised}");
}

fn cause_of(puzzle: &Puzzle) -> Option<String> {
    cause::find(puzzle, &budget(1)).map(|cause| cause.why)
}

fn with_stars(stars: u8, picture: &str) -> Puzzle {
    let mut setup = setup(Kind::Regions, picture, "");
    setup.stars = stars.try_into().unwrap();
    setup.valid()
}

#[test]
fn no_solution_has_its_plain_cause() {
    let puzzles = [
        puzzle(Kind::Light, ".../.R.", "K"),
        puzzle(Kind::Light, "...../.###./#PP#./.K#..", ""),
        plain(Kind::Light, 4, 4, "NNN"),
        plain(Kind::Dominating, 6, 6, "QQ"),
        puzzle(Kind::Dominating, "R@./...", ""),
        puzzle(Kind::NonAttacking, "R.K/...", "N"),
        plain(Kind::NonAttacking, 2, 1, "NNN"),
        plain(Kind::NonAttacking, 5, 3, "QRRK"),
        puzzle(Kind::NonAttacking, "..@..", "RRR"),
        plain(Kind::NonAttacking, 4, 4, "KKKKK"),
        puzzle(Kind::Regions, "ABCC/CCCC/DDDD/DDDD", ""),
        puzzle(Kind::Regions, "ACCC/CBCC/CCDD/DDDD", ""),
        with_stars(2, "AABB/AABB/CCDD/CCDD"),
        with_stars(
            2,
            "AABBBBBB/AACCCCCC/DDDDDDDD/EEEEEEEE/FFFFFFFF/GGGGGGGG/HHHHHHHH/HHHHHHHH",
        ),
    ];
    assert_snapshot!(puzzles.map(|puzzle| cause_of(&puzzle).unwrap_or_default()).join("\n"), @r"
    no target is drawn, and the men may stand only on targets
    nothing can light d2
    it takes at least 6 knights to light every target
    it takes at least 3 queens to guard every target
    there is no man to place, and b1 is neither occupied nor attacked
    as the board is drawn, the rook on a2 attacks the king on c2
    the men cannot fit: there are 3 to place, and 2 squares to stand on
    the men cannot fit: 3 of them need a rank each, the others need one more, and the board has 3
    the men cannot fit: 3 of them need a rank each, and the walls leave 2 stretches
    the men cannot fit: it places 5 kings, and has room for at most 4
    a region is shut out: regions A and B lie within rank 4, with room for 1 of them
    region A is shut out: on any of its squares, a man leaves none for region B
    the men cannot fit: two neighbouring ranks have no room for 2 stars each
    region A has no room for 2 stars that do not touch
    ");
}

#[test]
fn a_puzzle_with_a_solution_is_given_no_cause() {
    let budget = budget(1);
    let mut rng = fastrand::Rng::with_seed(3);
    let (mut solvable, mut explained) = (0, 0);
    for round in 0..2000 {
        let kind = Kind::ALL[round % Kind::ALL.len()];
        let marks: &[u8] = match kind {
            Kind::NonAttacking | Kind::Custom => b"..........x@N",
            Kind::Light => b"####.........@rnB",
            Kind::Dominating => b"..........#x@R",
            Kind::Regions => b"ABCD",
        };
        let width = if kind.takes_pieces() { 3 } else { 4 };
        let row =
            |_| String::from_iter((0..width).map(|_| char::from(*rng.choice(marks).unwrap())));
        let mut board = setup(kind, &Vec::from_iter((0..width).map(row)).join("/"), "");
        if kind.takes_pieces() {
            let kinds = [(); 2].map(|()| rng.choice(Piece::NAMED).unwrap());
            board.men = (0..rng.usize(..5))
                .map(|_| rng.choice(kinds).unwrap().white())
                .collect();
            board.surface = rng.choice(Surface::ALL).unwrap();
        }
        if round % 8 == 3 {
            board.independence = Independence::Required;
        }
        let Ok(puzzle) = board.validate() else {
            continue;
        };
        let has_solution = !Solver::auto(&puzzle).first(1, &budget).unwrap().is_empty();
        let cause = cause_of(&puzzle);
        assert!(!has_solution || cause.is_none(), "{cause:?} {puzzle:?}");
        solvable += usize::from(has_solution);
        explained += usize::from(cause.is_some());
    }
    assert!(solvable > 300 && explained > 300, "{solvable} {explained}");
}

#[test]
fn walls_surfaces_fairy_men_and_stars_are_named() {
    let walled = puzzle(Kind::Dominating, ".@./x..", "R");
    let mut torus = setup(Kind::NonAttacking, "..../..../..../....", "");
    (torus.surface, torus.men) = (Surface::Torus, vec![Piece::Wazir.white(); 2]);
    let wazirs =
        [(0, 0), (3, 0)].map(|(file, rank)| Placed::new(Piece::Wazir, Square::new(file, rank)));
    let stars = with_stars(2, "AABB/AABB/CCDD/CCDD");
    let crowd = men("Qa1 Qb1 Qc1 Qa3 Qc3 Qd3 Qb4 Qd4");
    let all = [
        reasons(&walled, &men("Ra2")),
        reasons(&torus.valid(), &wazirs),
        reasons(&stars, &crowd)[6..].to_vec(),
    ];
    assert_snapshot!(all.concat().join("\n"), @r"
    b1 is neither occupied nor attacked
    c1 is neither occupied nor attacked
    c2 is neither occupied nor attacked: the wall on b2 blocks the line of the rook on a2
    the wazir on a1 and the wazir on d1 attack each other round the torus
    the stars on b4 and c3 touch
    rank 1 has 3 stars, which is too many
    and 2 more
    ");
}
