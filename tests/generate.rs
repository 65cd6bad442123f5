//! `generate`, held to its promises by the other commands and the textbook search.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::support::{Folder, chesspuz, files_under, piping};
use serde_json::Value;

/// The name and text of each file that `request` writes.
fn generated(request: &str) -> BTreeMap<String, String> {
    let folder = Folder::with(&[]);
    let listing = folder
        .run(&format!("generate {request} --out new"))
        .exits(0);
    folder.run("check --strict --require-unique new").exits(0);
    folder.run("fmt --check new").exits(0);
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).expect("it is written");
    listing
        .lines()
        .map(|name| (name.to_owned(), read(name)))
        .collect()
}

fn shown(text: &str) -> Value {
    piping(text, "show - --format json").json(0)
}

fn rows(puzzle: &Value) -> Vec<Vec<String>> {
    serde_json::from_value(puzzle["rows"].clone()).expect("rows of strings")
}

/// The solutions of a light puzzle, by the textbook search.
fn solutions(rows: &[Vec<String>], pieces: &str) -> String {
    let rows: Vec<_> = rows.iter().map(|row| row.concat()).collect();
    let manifest = format!("kind = 'light'\nboard = {rows:?}\npieces = '{pieces}'\n");
    let run = piping(
        &manifest,
        "solve - --limit 2 --format squares --method backtrack",
    );
    assert!(run.code < 2, "{}", run.stderr);
    run.stdout.trim().to_owned()
}

#[test]
fn every_white_piece_is_needed_and_every_black_man_matters() {
    let files = generated("--kind light --size 6x5 --pieces KRNP --black-pieces bn --number 6");
    assert_eq!(files.len(), 6);
    for text in files.values() {
        let puzzle = shown(text);
        let (rows, stated) = (rows(&puzzle), &puzzle["solution"]);
        assert_eq!(
            (rows[0].len(), rows.len(), &puzzle["pieces"]),
            (6, 5, &"KRNP".into())
        );
        assert_eq!(solutions(&rows, "KRNP"), *stated, "{text}");
        for fewer in ["RNP", "KNP", "KRP", "KRN"] {
            assert_eq!(solutions(&rows, fewer), "", "{fewer} on {text}");
        }
        for taken in [&['b'][..], &['n'], &['b', 'n']] {
            let without =
                |row: &Vec<String>| row.iter().map(|mark| mark.replace(taken, ".")).collect();
            let without: Vec<_> = rows.iter().map(without).collect();
            assert_ne!(solutions(&without, "KRNP"), *stated, "{taken:?} on {text}");
        }
    }
}

#[test]
fn an_army_that_could_light_the_whole_board_gets_few_targets() {
    for text in generated("--kind light --size 6x6 --pieces QQRBB --number 2").values() {
        let puzzle = shown(text);
        let rows = rows(&puzzle);
        assert!(text.matches('#').count() >= 7, "{text}");
        assert_eq!(solutions(&rows, "QQRBB"), puzzle["solution"], "{text}");
        for fewer in ["QRBB", "QQBB", "QQRB"] {
            assert_eq!(solutions(&rows, fewer), "", "{fewer} on {text}");
        }
    }
}

#[test]
fn a_cramped_board_gets_pieces_that_suit_it() {
    for size in ["12x1", "2x3"] {
        assert_eq!(
            generated(&format!("--kind light --size {size} --number 3")).len(),
            3
        );
    }
}

#[test]
fn regions_are_connected() {
    for side in [1, 4, 7, 12] {
        let request = format!("--kind regions --size {side} --number {}", side.min(3));
        for text in generated(&request).values() {
            let rows = rows(&shown(text));
            let mut unseen: BTreeSet<_> = (0..side * side)
                .map(|index| (index / side, index % side))
                .collect();
            let mut patches = 0;
            while let Some(first) = unseen.pop_first() {
                patches += 1;
                let mut patch = vec![first];
                while let Some((y, x)) = patch.pop() {
                    patch.extend(unseen.extract_if(.., |&(v, u): &(usize, usize)| {
                        y.abs_diff(v) + x.abs_diff(u) == 1 && rows[v][u] == rows[y][x]
                    }));
                }
            }
            assert_eq!(patches, side, "{text}");
        }
    }
}

#[test]
fn the_seed_alone_decides_the_files() {
    for request in ["--kind regions --size 7x7", "--kind light --size 6x6"] {
        let files = |options| generated(&format!("{request} {options}"));
        let alone = files("--number 8 --seed 5 --jobs 1");
        assert_eq!(alone, files("--number 8 --seed 5 --jobs 4"));
        assert!(files("--number 3 --seed 5").iter().eq(alone.iter().take(3)));
        let boards = |files: &BTreeMap<_, String>| -> BTreeSet<_> {
            files.values().map(|text| rows(&shown(text))).collect()
        };
        assert!(boards(&alone).is_disjoint(&boards(&files("--number 8 --seed 6"))));
    }
}

#[test]
fn the_source_of_a_file_is_the_command_that_makes_it() {
    let files = generated(
        "--kind light --size 6 --pieces '2 rooks, 1 king' --black-pieces N --difficulty easy --seed 9",
    );
    let source = shown(files.values().next().unwrap())["source"].clone();
    let (_, flags) = source
        .as_str()
        .unwrap()
        .split_once("`chesspuz generate ")
        .unwrap();
    assert_eq!(generated(flags.trim_end_matches('`')), files);
}

#[test]
fn each_difficulty_can_be_asked_for() {
    for (request, grades) in [
        ("--kind regions --size 7x7", &["easy", "medium", "hard"][..]),
        (
            "--kind light --size 7x7 --pieces KRBN",
            &["easy", "medium", "hard"],
        ),
        ("--kind light --size 7x7", &["expert"]),
    ] {
        for &grade in grades {
            for text in generated(&format!("{request} --difficulty {grade} --number 2")).values() {
                assert_eq!(shown(text)["difficulty"], grade);
                assert!(
                    piping(text, "grade -").exits(0).starts_with(grade),
                    "{text}"
                );
            }
        }
    }
}

/// The rows and columns of the squares that have `mark`.
fn marked(rows: &[Vec<String>], mark: &str) -> BTreeSet<(usize, usize)> {
    let squares = (0..rows.len()).flat_map(|y| (0..rows[y].len()).map(move |x| (y, x)));
    squares.filter(|&(y, x)| rows[y][x] == mark).collect()
}

fn is_connected(mut unseen: BTreeSet<(usize, usize)>) -> bool {
    let mut patch = Vec::from_iter(unseen.pop_first());
    while let Some((y, x)) = patch.pop() {
        patch.extend(unseen.extract_if(.., |&(v, u)| y.abs_diff(v) + x.abs_diff(u) == 1));
    }
    unseen.is_empty()
}

fn is_symmetric(squares: &BTreeSet<(usize, usize)>, side: usize) -> bool {
    let far = |line| side - 1 - line;
    let images = |&(y, x): &(usize, usize)| {
        [
            (y, far(x)),
            (far(y), x),
            (far(y), far(x)),
            (x, y),
            (far(x), far(y)),
        ]
    };
    (0..5).any(|which| {
        squares
            .iter()
            .all(|square| squares.contains(&images(square)[which]))
    })
}

#[test]
fn targets_form_a_figure_and_black_men_come_from_medium_up() {
    for shape in ["", "--shape symmetric", "--shape connected"] {
        for text in generated(&format!(
            "--kind light --size 7 --difficulty medium --number 3 {shape}"
        ))
        .values()
        {
            let rows = rows(&shown(text));
            let targets = marked(&rows, "#");
            let symmetric = !shape.ends_with("connected") && is_symmetric(&targets, 7);
            assert!(
                symmetric || (!shape.ends_with("symmetric") && is_connected(targets)),
                "{text}"
            );
            assert!(
                rows.concat().concat().contains(char::is_lowercase),
                "{text}"
            );
        }
    }
    for text in generated("--kind light --size 6 --difficulty medium --black-pieces none").values()
    {
        assert!(
            !rows(&shown(text))
                .concat()
                .concat()
                .contains(char::is_lowercase),
            "{text}"
        );
    }
}

#[test]
fn a_nonattacking_puzzle_has_symmetric_holes_and_no_idle_man() {
    let files = generated("--kind nonattacking --size 5 --pieces QRBNN --number 4");
    let titles: BTreeSet<_> = files.values().map(|text| text.lines().next()).collect();
    assert_eq!(titles.len(), 4);
    for text in files.values() {
        let rows = rows(&shown(text));
        let count = |rows: &[Vec<String>]| {
            let rows: Vec<_> = rows.iter().map(|row| row.concat()).collect();
            piping(
                &format!("board = {rows:?}\npieces = 'QRBNN'\n"),
                "count - --method backtrack",
            )
            .exits(0)
        };
        assert_eq!(count(&rows), "1\n", "{text}");
        assert!(is_symmetric(&marked(&rows, "x"), 5), "{text}");
        for (y, x) in ["K", "Q", "R", "B", "N"]
            .into_iter()
            .flat_map(|man| marked(&rows, man))
        {
            let mut fewer = rows.clone();
            fewer[y][x] = ".".to_owned();
            assert_ne!(count(&fewer), "1\n", "{text}");
        }
    }
}

#[test]
fn a_second_run_repeats_no_puzzle_of_the_folder() {
    let folder = Folder::with(&[]);
    for seed in 1..=3 {
        folder
            .run(&format!(
                "generate --kind regions --size 4x4 --number 20 --seed {seed} --out ."
            ))
            .exits(0);
    }
    assert_eq!(
        folder.run("check --strict --format json").json(0)["summary"]["passed"],
        60
    );
}

#[test]
fn no_file_is_overwritten() {
    let taken = "regions-5x5-s1-002.board";
    let folder = Folder::with(&[(taken, "mine")]);
    let refusal = folder
        .run("generate --kind regions --size 5x5 --number 3 --out .")
        .refusal();
    assert!(refusal.contains(taken), "{refusal}");
    assert_eq!(
        fs::read_to_string(folder.path().join(taken)).unwrap(),
        "mine"
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn an_impossible_request_gives_its_reason_and_writes_nothing() {
    for (request, reason) in [
        ("regions --size 3x3", "would touch"),
        ("regions --size 5x6", "must be square"),
        ("regions --size 5x5 --pieces Q", "takes no --pieces"),
        (
            "regions --size 1x1 --number 2",
            "1 of 2 puzzles found: every further puzzle was a copy",
        ),
        ("regions --size 1x1 --difficulty hard", "came out hard"),
        ("regions --size 60x60 --time-limit 1ms", "time limit"),
        ("light --size 8x8 --pieces Q", "two white pieces"),
        (
            "light --size 8x8 --pieces PPP --black-pieces r",
            "pawns alone",
        ),
        ("light --size 8x8 --pieces KN", "cannot light each other"),
        (
            "light --size 2x2 --pieces KKK --black-pieces rr",
            "5 men do not fit",
        ),
        ("light --size 2x2 --pieces NN", "on a lit square"),
        ("light --size 8x8 --number 0", "from 1 to"),
        ("regions --size 7x7 --stars 2", "try 8x8 or more"),
        ("light --size 8x8 --stars 2", "takes no --stars"),
        ("nonattacking --size 3x3 --pieces QQQ", "cannot all stand"),
        ("nonattacking --size 6x6 --difficulty easy", "has no grade"),
    ] {
        let folder = Folder::with(&[]);
        let refusal = folder
            .run(&format!("generate --kind {request} --out new"))
            .refusal();
        assert!(refusal.contains(reason), "{request}: {refusal}");
        assert!(!folder.path().join("new").exists());
    }
}

#[test]
fn the_graded_set_has_each_kind_and_difficulty() {
    let mut tally = BTreeMap::<_, usize>::new();
    for path in files_under("puzzles/generated") {
        let puzzle = chesspuz(&format!("show {} --format json", path.display())).json(0);
        assert!(puzzle["source"].as_str().unwrap().starts_with("generated"));
        *tally
            .entry(format!("{} {}", puzzle["kind"], puzzle["difficulty"]))
            .or_default() += 1;
    }
    // Custom, then light from easy to medium in the order of the alphabet, then nonattacking, then regions.
    assert_eq!(
        Vec::from_iter(tally.into_values()),
        [1, 10, 2, 10, 10, 4, 10, 10, 10]
    );
}

#[test]
fn a_folders_defaults_do_not_change_a_generated_puzzle() {
    let folder = Folder::with(&[(
        "chesspuz.toml",
        "[defaults]\nkind = 'regions'\nblack-lights = false\nsurface = 'torus'\n",
    )]);
    folder
        .run("generate --kind light --size 6 --pieces RK --black-pieces rb --number 3 --out .")
        .exits(0);
    assert_eq!(
        folder.run("check --strict").exits(0),
        "3 puzzles: 3 passed\n"
    );
}

#[test]
fn connected_targets_lie_in_the_middle_of_the_board() {
    for text in
        generated("--kind light --size 8 --shape connected --difficulty easy --number 3").values()
    {
        let puzzle = shown(text);
        let (ranks, files): (BTreeSet<_>, BTreeSet<_>) =
            marked(&rows(&puzzle), "#").into_iter().unzip();
        for lines in [ranks, files] {
            assert!(
                (lines.first().unwrap() + lines.last().unwrap()).abs_diff(7) <= 1,
                "{text}"
            );
        }
        assert!(puzzle["pieces"].as_str().unwrap().len() >= 3, "{text}");
    }
}
