//! `[fields]`: a site's levels, read by the names that the site gives them.

use crate::support::Folder;
use serde_json::Value;

/// Its one solution is `ANSWER`.
const BOARD: &str = r#"["AABB", "ACBB", "DCCC", "DDDC"]"#;
const ANSWER: &str = "[[0, 2], [1, 0], [2, 3], [3, 1]]";

fn site(fields: &str, name: &str, text: &str) -> Folder {
    let top = format!("[fields]\n{fields}\n[defaults]\nkind = 'regions'\n");
    let text = text.replace("BOARD", BOARD).replace("ANSWER", ANSWER);
    Folder::with(&[("chesspuz.toml", &top), (name, &text)])
}

/// Each puzzle's name and status, with the code and line of each diagnostic.
fn verdicts(fields: &str, name: &str, text: &str) -> String {
    let run = site(fields, name, text).run(&format!("check {name} --format json"));
    let report: Value = serde_json::from_str(&run.stdout).unwrap_or_default();
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let verdict = |puzzle: &Value| {
        let found = list(&puzzle["diagnostics"]).into_iter();
        let found = found.filter(|found| found["code"] != "duplicate-puzzle");
        let found = found.map(|found| format!(" {} {}", found["code"], found["line"]));
        let found = String::from_iter(found);
        format!("{} {}{found}", puzzle["name"], puzzle["status"]).replace('"', "")
    };
    Vec::from_iter(list(&report["puzzles"]).iter().map(verdict)).join(", ")
}

#[test]
fn each_board_is_a_puzzle_and_a_fault_has_its_own_line() {
    let pack = "export const levels = {\n level1: BOARD,\n level2: [\n['A', 'A'],\n['B'], ['B', 'B']],\n level3: BOARD };\nexport const levelOrder = [level1, level3];";
    assert_eq!(
        verdicts("board = 'level*'", "a.js", pack),
        "level1 passed, level2 invalid ragged-row 5, level3 passed"
    );
    let typed = "interface Level { grid: string[]; id: string }\nconst a = { id: 'x', grid: BOARD };\nconst b = { id: 'y', grid: make(4) };";
    assert_eq!(
        verdicts("board = 'grid'\nname = 'id'", "a.ts", typed),
        "x passed, y invalid no-board 3"
    );
    let computed = "const levels = [{ grid: BOARD }, { grid: make(4) }];";
    assert_eq!(
        verdicts("board = 'grid'", "a.js", computed),
        "1 passed, 2 invalid no-board 1"
    );
    let lines = "{\"grid\": BOARD}\n{\"grid\": [}\n{\"grid\": \"AABB\\nACBB\\nDCCC\\nDDDC\"}\n";
    assert_eq!(
        verdicts("board = 'grid'", "a.jsonl", lines),
        "1 passed, 2 invalid bad-json 2, 3 passed"
    );
    let codes = r#"{"codes": ["4x1.AABBACBBDCCCDDDC", "4x1.AABB"]}"#;
    assert_eq!(
        verdicts("board = 'codes'", "a.json", codes),
        "1 passed, 2 invalid bad-code 1"
    );
}

#[test]
fn a_solution_is_a_claim_in_each_of_its_forms() {
    let verdict = |answer: &str| {
        let level = format!("level = dict(grid=BOARD,\nanswer={answer})");
        verdicts("board = 'grid'\nsolution = 'answer'", "a.py", &level)
    };
    for right in [
        ANSWER,
        "[{'row': 0, 'col': 2}, {'col': 0, 'row': 1}, {'row': 2, 'col': 3}, {'row': 3, 'col': 1}]",
        "[[0, 0, 1, 0], [1, 0, 0, 0], [0, 0, 0, 1], [0, 1, 0, 0]]",
        "[2, 0, 3, 1]",
        "[2.0, 0.0, 3.0, 1.0]",
        "'c4 a3 d2 b1'",
        "None",
    ] {
        assert_eq!(verdict(right), "a passed", "{right}");
    }
    assert!(verdict("[[0, 1], [1, 3], [2, 0], [3, 2]]").starts_with("a failed"));
    assert_eq!(
        verdict("[[1, 3], [2, 1], [3, 4], [4, 2]]"),
        "a invalid off-board 2"
    );
    assert_eq!(verdict("solve(grid)"), "a invalid bad-value 2");
}

#[test]
fn a_field_that_bears_on_the_puzzle_is_doubtful_until_it_is_ignored() {
    for (name, value) in [
        ("starCount", "2"),
        ("stars", "TWO"),
        ("QUEENS_PER_ROW", "2"),
        ("gridSize", "'5x5'"),
        ("prefilledQueens", "[2]"),
        ("givens", "load(1)"),
        ("spots", "[[0, 0]]"),
        ("solution", "[1, 3, 0, 2]"),
        ("surface", "'torus'"),
    ] {
        let level = format!("export default {{ grid: BOARD,\n{name}: {value} }}");
        assert_eq!(
            verdicts("", "a.ts", &level),
            "a invalid doubtful 2",
            "{name}"
        );
        let ignore = format!("ignore = [\"{name}\"]");
        assert!(
            site("", "a.ts", &level)
                .run("check a.ts")
                .exits(1)
                .contains(&ignore)
        );
        assert_eq!(verdicts(&ignore, "a.ts", &level), "a passed");
    }
}

#[test]
fn a_field_that_agrees_or_says_nothing_is_free() {
    let level = "export default { rows: BOARD, stars: 1, size: 4, answer: ANSWER, initial: [], fontSize: 12, cellSize: 40, starColor: '#f00', solutionsCount: 1, tags: ['a', 'b'] }";
    assert_eq!(verdicts("", "a.ts", level), "a passed");
}

#[test]
fn stars_are_found_around_a_level_and_among_its_rules() {
    for file in [
        r#"{"stars": 2, "levels": [{"grid": BOARD}]}"#,
        r#"{"rules": {"stars": 2}, "grid": BOARD}"#,
        "const zones = BOARD; export default { zones, stars: 2 };",
    ] {
        assert_eq!(verdicts("", "a.js", file), "a invalid doubtful 1");
        let run = site("stars = 'stars'", "a.js", file).run("show a.js --format json");
        assert_eq!(run.json(0)["stars"], 2);
    }
    let two = "const grid = BOARD; x = [{ grid, stars: 1 }, { grid, stars: 2 }];";
    assert!(verdicts("stars = 'stars'", "a.js", two).starts_with("a invalid"));
}

#[test]
fn a_refusal_gives_the_line_that_mends_it() {
    for (fields, file, line) in [
        ("", "x = [{zones: BOARD}, {zones: BOARD}]", "zones"),
        ("", "x = {map_1: BOARD, map_2: BOARD}", "map_*"),
        ("", "x = {sbn: '4x1.AABBACBBDCCCDDDC'}", "sbn"),
        ("board = 'grid'", "x = {zones: BOARD}", "zones"),
    ] {
        let line = format!("board = \"{line}\"");
        let printed = site(fields, "a.js", file).run("check a.js").exits(1);
        assert!(printed.contains(&line), "{printed}");
        site(&line, "a.js", file).run("check a.js").exits(0);
    }
}

#[test]
fn a_slip_in_the_table_fails_each_level() {
    for (fields, code) in [("bord = 'grid'", "unknown-key"), ("board = 3", "bad-value")] {
        let verdict = verdicts(fields, "a.js", "x = {grid: BOARD}");
        assert_eq!(verdict, format!("a invalid {code} 2"));
    }
}

#[test]
fn a_huge_board_is_refused_for_its_size() {
    let row = vec!["A"; 1000].join(",");
    let sheet = format!("{row}\n").repeat(1000);
    assert_eq!(verdicts("", "a.csv", &sheet), "a invalid too-large 1");
    let list = format!("x = [{}]", format!("[{row}],").repeat(1000));
    assert_eq!(verdicts("", "a.js", &list), "a invalid too-large 1");
}
