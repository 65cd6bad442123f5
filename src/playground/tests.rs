//! The requests of the page, without a browser.

use serde_json::{Value, json};

const KATA: &str = "# A comment\n\n. . . .\n. . . .\n. . . .\n\npieces: K R B N N\n";
const REGIONS: &str = "kind: regions\n\nA B B B B\nB B B C B\nD D B B B\nB B B B B\nB B B B E\n";

fn reply(call: &str, text: &str, mut more: Value) -> Value {
    more["call"] = call.into();
    more["text"] = text.into();
    serde_json::from_str(&super::answer(more.to_string().as_bytes())).unwrap()
}

fn ask(call: &str, text: &str, more: Value) -> Value {
    let reply = reply(call, text, more);
    assert!(reply.get("error").is_none(), "{reply}");
    reply["ok"].clone()
}

fn edit(text: &str, change: Value) -> String {
    let edited = ask("edit", text, json!({ "change": change }));
    edited.as_str().unwrap().to_owned()
}

fn paint(text: &str, square: &str, sign: &str) -> String {
    edit(
        text,
        json!({ "paint": { "squares": [square], "sign": sign } }),
    )
}

fn position(men: Value) -> Value {
    json!({ "position": { "men": men, "crosses": [], "ruledOut": [] } })
}

#[test]
fn a_finding_counts_utf16_units_and_has_its_fix() {
    let read = ask("read", "👑 Crown\n\nqueens: 4\ncuont: 2\n", json!({}));
    assert_eq!(
        read["findings"][0]["fixes"][0]["edits"],
        json!([{ "from": 20, "to": 25, "insert": "count" }])
    );
    assert_eq!(read["puzzle"], Value::Null);
}

#[test]
fn a_doubtful_puzzle_is_shown_with_both_fixes_and_never_solved() {
    let text = "size: 4\npieces: 2 Kn\n";
    let read = ask("read", text, json!({}));
    assert_eq!(read["puzzle"]["isCertain"], false);
    assert_eq!(
        read["findings"][0]["fixes"][1]["edits"][0]["insert"],
        "knight"
    );
    let request = json!({ "call": "count", "text": text }).to_string();
    assert!(super::answer(request.as_bytes()).starts_with(r#"{"error""#));
}

#[test]
fn a_slip_in_the_only_key_is_reported_where_it_is() {
    let read = ask("read", ". . .\n. . .\n\npieces: K!", json!({}));
    assert_eq!(read["findings"][0]["code"], "unknown-piece");
}

#[test]
fn painting_keeps_the_authors_text() {
    let walled = paint(KATA, "b3", "@");
    assert_eq!(walled, KATA.replacen(". . . .", ". @ . .", 1));
    assert_eq!(paint(&walled, "b3", "."), KATA);
}

#[test]
fn painting_draws_a_board_that_was_only_a_key_and_keeps_the_rest() {
    assert_eq!(
        paint("Title\n// Why.\nqueens: 2\ncount: 0", "a1", "Q"),
        "Title\n// Why.\n\n. .\nQ .\n\nqueens: 2\ncount: 0"
    );
    assert_eq!(
        paint("// Why.\nfen: 3/K2\npieces: R\n", "b2", "x"),
        "// Why.\n\n. x .\nK . .\n\npieces: R\nkind: nonattacking\nsize: 3x2\n"
    );
}

#[test]
fn the_last_target_does_not_take_the_kind_with_it() {
    let text = paint("+--+\n|# |\n|  |\n+--+\nRR\n", "a2", ".");
    assert_eq!(text, ". .\n. .\n\nRR\nkind: light\nsize: 2x2\n");
}

#[test]
fn a_board_that_is_no_puzzle_yet_can_be_painted() {
    let short = paint(REGIONS, "a5", "B");
    let read = ask("read", &short, json!({}));
    assert_eq!(read["puzzle"], Value::Null);
    assert_eq!(read["sketch"]["brushes"][0]["label"], "region A");
    assert_eq!(paint(&short, "a5", "A"), REGIONS);
}

#[test]
fn a_key_that_stands_for_several_is_spelt_out_when_one_changes() {
    let set = |text, key, value| edit(text, json!({ "set": { "key": key, "values": [value] } }));
    assert_eq!(
        set("queens: 2\n", "pieces", "1 rook"),
        ". .\n. .\n\nkind: nonattacking\nsize: 2x2\npieces: 1 rook\n"
    );
    assert_eq!(
        set("url: 4x1.AAABCABBCCDBCDDD\n", "stars", "2"),
        "A A A B\nC A B B\nC C D B\nC D D D\n\nkind: regions\nsize: 4x4\nstars: 2\n"
    );
}

#[test]
fn a_puzzle_keeps_its_identity_from_release_to_release() {
    let lines = [
        r#"{"name":"a","kind":"regions","rows":["AB","AB"]}"#,
        r#"{"name":"b","kind":"regions","rows":["YZ","YZ"]}"#,
        r#"{"name":"a","kind":"regions","rows":["AA","BB"]}"#,
        "{",
    ];
    let ids = ask("identify", &lines.join("\n"), json!({ "file": "a.jsonl" }));
    assert_eq!(
        ids,
        json!([
            "2c31e22a28dfeadb",
            "2c31e22a28dfeadb",
            "5ff33affef96bab9",
            null
        ])
    );
}

#[test]
fn a_clash_shows_before_all_men_are_placed() {
    let verdict = ask("judge", KATA, position(json!({ "a1": "R", "d1": "K" })));
    assert_eq!(verdict["status"], "The rook on a1 attacks the king on d1.");
    assert_eq!(verdict["clashes"], json!(["a1", "d1"]));
    assert_eq!(verdict["left"], json!({ "B": 1, "K": 0, "N": 2, "R": 0 }));
}

#[test]
fn the_most_is_solved_only_when_a_search_agrees() {
    let judged = |men, placed: Option<usize>| {
        let mut request = position(men);
        request["placed"] = json!(placed);
        ask("judge", "size: 3x1\npieces: most kings\n", request)["isSolved"].clone()
    };
    assert_eq!(judged(json!({ "a1": "K", "c1": "K" }), Some(2)), true);
    assert_eq!(judged(json!({ "a1": "K", "c1": "K" }), None), false);
    assert_eq!(judged(json!({ "b1": "K" }), Some(2)), false);
}

#[test]
fn a_hint_points_out_a_mistake_before_it_reasons() {
    let text = include_str!("../../puzzles/regions/a-long-diagonal.board");
    let hint = |men| ask("hint", text, position(men))["value"].clone();
    assert_eq!(
        hint(json!({ "c3": "Q" }))["text"],
        "The queen on c3 is a mistake."
    );
    assert_eq!(hint(json!({}))["place"].as_object().unwrap().len(), 1);
}
