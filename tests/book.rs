//! What `book` writes. How it looks in a browser and on paper is tested by .ci/browser-test.

use std::fs;

use crate::support::Folder;

const CLUB: &str = r#"
[[puzzle]]
name = "<i>Four</i> & more"
queens = 4
author = "The \"club\""
difficulty = "easy"
hint = "No <corners>"
solution = [3, 1, 4, 2]

[[puzzle]]
name = "three"
queens = 3
solvable = false

[[puzzle]]
name = "pair"
board = ['##']
pieces = "KK"

[[puzzle]]
name = "vast"
queens = 100
skip = "too big"
"#;

fn book(manifest: &str, options: &str) -> String {
    let folder = Folder::with(&[("club.toml", manifest)]);
    folder
        .run(&format!("book --out book.html {options}"))
        .exits(0);
    fs::read_to_string(folder.path().join("book.html")).expect("the book is written")
}

#[test]
fn each_puzzle_has_its_number_texts_and_pieces() {
    let html = book(CLUB, "--title 'Tom & Jerry'");
    for part in [
        "<title>Tom &amp; Jerry</title>",
        "<h3>1. &lt;i&gt;Four&lt;/i&gt; &amp; more</h3>",
        "by The &quot;club&quot; · easy",
        "Hint: No &lt;corners&gt;",
        "Place 4 queens",
        "<h3>3. pair</h3>",
        "Place 2 kings so that every target is lit.",
    ] {
        assert!(html.contains(part), "{part}");
    }
    assert!(!html.contains("<i>") && !html.contains("http"));
}

#[test]
fn puzzles_come_in_the_order_of_the_paths() {
    let files = ["a.board", "easy/c.board", "easy/b.board", "z.board"];
    let folder = Folder::with(&files.map(|name| (name, "queens: 4\n")));
    let html = folder.run("book z.board ./easy a.board --out -").exits(0);
    for heading in ["1. z", "2. b", "3. c", "4. a"] {
        assert!(html.contains(&format!("<h3>{heading}</h3>")), "{heading}");
    }
}

#[test]
fn a_new_book_replaces_the_old() {
    let folder = Folder::with(&[("club.toml", CLUB), ("book.html", "old")]);
    let new = folder.run("book --out -").exits(0);
    folder.run("book --out book.html").exits(0);
    assert_eq!(
        fs::read_to_string(folder.path().join("book.html")).unwrap(),
        new
    );
}

#[test]
fn only_the_rules_in_use_are_given() {
    let html = book(CLUB, "");
    let given =
        ["Peaceful placement.", "Chess Light.", "Regions."].map(|rules| html.contains(rules));
    assert_eq!(given, [true, true, false]);
}

#[test]
fn answers_are_stated_found_or_accounted_for() {
    let html = book(CLUB, "");
    let (_, answers) = html.split_once("<h2>Answers</h2>").unwrap();
    for answer in [
        "Qa3 Qb1 Qc4 Qd2",
        "There is no solution.",
        "Ka1 Kb1",
        "Not solved: too big",
    ] {
        assert!(answers.contains(answer), "{answer}");
    }
}

#[test]
fn a_handout_gives_nothing_away() {
    let html = book(CLUB, "--answers none");
    let (_, puzzles) = html.split_once("<h1>").unwrap();
    assert!(!puzzles.contains("Answer") && !puzzles.contains("Qa3"));
    for figure in puzzles.split("<figure").skip(1) {
        let (diagram, caption) = figure.split_once("<figcaption>").unwrap();
        assert!(
            !diagram.contains(r#"class="man""#) && caption.contains(r#"class="man""#),
            "{figure}"
        );
    }
}

/// The puzzles and the answers of a book of one board file, and what was said on standard error.
fn parts(board_file: &str, options: &str) -> [String; 3] {
    let run = Folder::with(&[("a.board", board_file)]).run(&format!("book --out - {options}"));
    let stderr = run.stderr.clone();
    let html = run.exits(0);
    let (puzzles, answers) = html
        .split_once("<h2>Answers</h2>")
        .expect("there are answers");
    [puzzles.to_owned(), answers.to_owned(), stderr]
}

#[test]
fn each_puzzle_asks_its_own_question_and_gets_its_number() {
    for (file, asked, answered) in [
        (
            "Kings\n\nFind all the ways\nto seat them.\n\nsize: 3\npieces: KKR\ncount: 4\n",
            "Find all the ways to seat them.",
            "4 ways.<br>For example: K",
        ),
        (
            "queens: 6\nfundamental: 1\n",
            "if mirror images and rotations count as one?",
            "1 way if mirror",
        ),
        (
            "size: 3\npieces: most knights\nplaced: 5\n",
            "as many knights as possible",
            "5 knights.",
        ),
        (
            "size: 3\npieces: most knights\n",
            "How many does that come to?",
            "5 knights.",
        ),
        (
            "size: 3\nkind: dominating\npieces: fewest Q\n",
            "every square is occupied or attacked",
            "1 queen.<br>For example: Qb2",
        ),
        (
            "queens: 27\ncount: 234907967154122528\nskip: vast\n",
            "In how many ways",
            "\"men\">Not solved: vast<",
        ),
        (
            "size: 5\nsurface: torus\npieces: 1 camel\n",
            "leaps 3 squares one way and 1 the other",
            "class=\"men\"",
        ),
    ] {
        let [puzzles, answers, _] = parts(file, "");
        assert!(puzzles.contains(asked), "{file}");
        assert!(answers.contains(answered), "{file}");
    }
}

#[test]
fn a_false_claim_stops_the_book() {
    for (file, code) in [
        ("queens: 6\ncount: 5\n", "count-mismatch"),
        ("queens: 4\nsolution: [1, 2, 3, 4]\n", "wrong-solution"),
        (
            "size: 3\npieces: most knights\nsolution: a1\n",
            "wrong-solution",
        ),
        (
            "..#..\n#####\n..#..\n\npieces: RK\nunique: true\n",
            "not-unique",
        ),
    ] {
        for answers in ["end", "none"] {
            let run = Folder::with(&[("a.board", file)])
                .run(&format!("book --out - --answers {answers}"));
            assert!(run.refusal().contains(code), "{file}");
        }
    }
}

#[test]
fn the_steps_come_on_request_with_the_names_of_the_regions() {
    let file = "kind: regions\n\nAAABC\nADABC\nADDCC\nDDDCC\nEEDDC\n";
    let has_steps = |options| {
        let [puzzles, answers, _] = parts(file, options);
        (
            puzzles.contains(">B</text>"),
            answers.contains("<li>Region B lies within file d"),
        )
    };
    assert_eq!(
        [has_steps(""), has_steps("--steps")],
        [(false, false), (true, true)]
    );
}

#[test]
fn sheets_hold_the_number_asked_for() {
    let html = book(CLUB, "--per-page 3 --answers none");
    let sheets = html.split("class=\"sheet\"").skip(1);
    assert_eq!(
        Vec::from_iter(sheets.map(|sheet| sheet.matches("<figure").count())),
        [3, 1]
    );
}

#[test]
fn no_book_is_written_with_a_puzzle_missing() {
    let slow = "size = 12\npieces = '8Q 3R 14N'\ntime-limit = '1ms'\n";
    for (other, complaint) in [("queens = 4\ncuont = 2\n", "cuont"), (slow, "undecided")] {
        let folder = Folder::with(&[("club.toml", CLUB), ("other.toml", other)]);
        let refusal = folder
            .run("book --out book.html --method backtrack")
            .refusal();
        assert!(refusal.contains(complaint), "{refusal}");
        assert!(!folder.path().join("book.html").exists());
    }
}

#[test]
fn a_puzzle_file_is_never_replaced_by_the_book() {
    let folder = Folder::with(&[("club.toml", CLUB)]);
    assert!(
        folder
            .run("book club.toml --out ./club.toml")
            .refusal()
            .contains("is a puzzle file")
    );
    assert_eq!(
        fs::read_to_string(folder.path().join("club.toml")).unwrap(),
        CLUB
    );
}

#[test]
fn no_puzzle_file_is_replaced_by_a_book() {
    let folder = Folder::with(&[("a.board", "queens: 4\n"), ("b.board", "queens: 5\n")]);
    assert!(
        folder
            .run("book --out a.board b.board")
            .refusal()
            .contains("is a puzzle file")
    );
    assert_eq!(folder.run("count a.board").exits(0), "2\n");
}

#[test]
fn a_book_asks_the_puzzles_own_question_and_gives_its_rules_and_source() {
    let text = "queens: 4\nquestion: Can <four> ladies keep the peace?\nsource: An old almanac\n";
    let folder = crate::support::Folder::with(&[("a.board", text)]);
    let page = folder.run("book --out -").exits(0);
    assert!(
        page.contains("Can &lt;four&gt; ladies keep the peace?<br>Rules: no man attacks another.")
    );
    assert!(page.contains("Source: An old almanac") && !page.contains("Place 4 queens"));
}

#[test]
fn stars_are_stars_to_a_reader_and_queens_to_a_program() {
    let run = |command| {
        crate::support::chesspuz(&format!("{command} puzzles/stars/little-terrace.board")).exits(0)
    };
    for command in ["explain", "check --verbose", "book --steps --out -"] {
        let text = run(command);
        let text = text.rsplit("<h1>").next().unwrap();
        assert!(text.contains(" stars") && !text.contains("queen"), "{text}");
        assert!(!text.contains("(Q)") && !text.contains("Qa"), "{text}");
    }
    let drawn = run("solve");
    assert!(drawn.contains("(*)"));
    let verified = crate::support::piping(&drawn, "verify puzzles/stars/little-terrace.board");
    assert_eq!(
        verified.exits(0),
        "1 placement: 1 right, 0 wrong, 0 repeated\n"
    );
    assert!(run("solve --format json").contains(r#""piece": "Q""#));
}
