//! What is written of any puzzle reads back as that puzzle.

use proptest::prelude::*;
use proptest::sample::select;

use super::{board_file, board_file_like};
use crate::puzzle::arbitrary::{fixed, for_all, open, regions, ruled};
use crate::puzzle::{Flaw, Kind, Mark, Puzzle};
use crate::syntax::testing::{only_entry, source};
use crate::syntax::{self, Entry, Key};

/// Each defines two men, and most take letters that are also labels, holes, words or other men.
const LEGENDS: [&str; 6] = [
    "U = WR2, V = (1,4) + camel",
    "1 = NN, 2 = semiqueen + D",
    "X = (0,3), Q = BD",
    "A = F2, D = rook + zebra, K = knight",
    "b = (2,1), Ф = KK",
    "C = HW, O = GG, N = wall",
];

fn read(text: &str) -> Entry {
    let entry = only_entry("a.board", text);
    assert!(entry.warnings.is_empty(), "{text}\n{:?}", entry.warnings);
    entry
}

fn puzzles() -> impl Strategy<Value = Puzzle> {
    let with_men = select(&[Kind::NonAttacking, Kind::Light, Kind::Dominating])
        .prop_flat_map(|kind| prop_oneof![fixed(kind, 5, 12), open(kind)]);
    let with_men = prop_oneof![2 => with_men, 1 => ruled(5, 6).prop_filter_map("cannot be stated", stated)
    ];
    let lettered =
        (with_men, select(&LEGENDS)).prop_filter_map("a black `x`", |(puzzle, legend)| {
            let flags = [(Key::Size, "1"), (Key::Pieces, ""), (Key::Legend, legend)];
            let mut setup = puzzle.setup();
            setup.roster = syntax::parse_flags(&flags).unwrap().legend.roster().clone();
            let flaws = match setup.validate() {
                Ok(puzzle) => return Some(puzzle),
                Err(flaws) => flaws,
            };
            assert_eq!(flaws, [Flaw::NoSmallLetter('X')]);
            None
        });
    prop_oneof![9 => lettered, 1 => (1..=9usize, 1..=2u8).prop_flat_map(|(side, stars)| regions(side, stars))]
}

/// The same puzzle, with those of its random rules that a sentence can state.
fn stated(puzzle: Puzzle) -> Option<Puzzle> {
    let mut setup = puzzle.setup();
    let of_the_board = setup.clone().validate().ok()?.rules().len();
    for &rule in &puzzle.rules()[of_the_board..] {
        let sentence = source("rule", puzzle.sentence(rule));
        if let Ok(read) = syntax::parse_rule(&sentence, &setup) {
            assert_eq!(read, rule, "{}", sentence.text());
            setup.rules.push(read);
        }
    }
    setup.validate().ok().filter(|it| !it.has_regions())
}

/// All that a puzzle is, but for the men that it does not use and the numbers of those that it defines.
fn essence(puzzle: &Puzzle) -> String {
    let (roster, setup) = (puzzle.roster(), puzzle.setup());
    let man = |man| (roster.man_letter(man), roster.movement(man));
    let marks = setup.marks.values().iter().map(|&mark| match mark {
        Mark::Man(drawn) => Ok(man(drawn)),
        other => Err(other),
    });
    let pieces = setup.men.iter().copied().map(man);
    let open = setup
        .open
        .map(|open| (open.quantity, Vec::from_iter(open.men().map(man))));
    let rules = (
        setup.kind,
        setup.surface,
        setup.black_men,
        setup.independence,
        setup.stars,
        setup.blocking,
        Vec::from_iter(setup.rules.iter().map(|&rule| puzzle.sentence(rule))),
    );
    let (marks, pieces) = (Vec::from_iter(marks), Vec::from_iter(pieces));
    format!("{} {marks:?} {pieces:?} {open:?} {rules:?}", puzzle.size())
}

#[test]
fn a_board_file_reads_back_as_its_puzzle() {
    for_all(600, puzzles(), |puzzle| {
        let text = board_file(&puzzle);
        assert!(essence(&read(&text).puzzle) == essence(&puzzle), "{text}");
    });
}

#[test]
fn an_entry_keeps_its_name_legend_claims_and_remarks() {
    let text = "Guards\n\nX . .\n. A o\n\nlegend: X = wall, A = amazon, o = empty\n\
        pieces: K, fewest N\nkind: dominating\nplaced: 0\nsolution: Kc1\nhint: Few.\nx-id: 7\n";
    let entry = read(text);
    let again = read(&board_file_like(&entry, &entry.puzzle));
    let mut shown = super::json(&again, None);
    shown.as_object_mut().unwrap().remove("size");
    assert_eq!(shown, super::json(&entry, None));
}
