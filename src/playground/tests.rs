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
    assert_eq!(read["view"], Value::Null);
}

#[test]
fn a_doubtful_puzzle_is_shown_with_both_fixes_and_never_solved() {
    let text = "size: 4\npieces: 2 Kn\n";
    let read = ask("read", text, json!({}));
    assert_eq!(read["view"]["isCertain"], false);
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
    let paint = |text, mark| {
        let stroke = json!({ "square": "b3", "brush": { "mark": mark } });
        ask("paint", text, stroke)
    };
    let walled = paint(KATA, "wall");
    assert_eq!(walled, KATA.replacen(". . . .", ". @ . .", 1));
    assert_eq!(paint(walled.as_str().unwrap(), "empty"), KATA);
}

#[test]
fn painting_draws_a_board_that_was_only_a_size() {
    let brush = json!({ "square": "a1", "brush": { "mark": "hole" } });
    let painted = ask("paint", "size: 2\npieces: K\ncount: 4\n", brush);
    let text = painted.as_str().unwrap();
    assert_eq!(ask("count", text, json!({}))["value"], "3");
    assert_eq!(ask("check", text, json!({}))[0]["code"], "count-mismatch");
}

#[test]
fn a_region_keeps_its_last_square() {
    let brush = json!({ "square": "a5", "brush": { "mark": "region", "region": 1, "name": "B" } });
    assert_eq!(
        reply("paint", REGIONS, brush)["error"],
        "a5 is the last square of its region."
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
