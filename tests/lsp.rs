//! The language server, over the real protocol.

#![cfg(unix)]

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::support::{Folder, command};
use serde_json::{Value, json};

/// Only a hung server waits this long.
const HANG: Duration = Duration::from_secs(60);

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const CONTENT_MODIFIED: i32 = -32801;
const REQUEST_CANCELLED: i32 = -32800;
const METHOD_NOT_FOUND: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;

fn framed(body: &str) -> String {
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

fn next_message(stream: &mut impl BufRead) -> Option<Value> {
    let mut header = stream.lines().map_while(Result::ok);
    let length = header
        .next()?
        .strip_prefix("Content-Length: ")?
        .parse()
        .ok()?;
    header.next()?;
    let message: Value = serde_json::from_reader(stream.take(length)).ok()?;
    (message["jsonrpc"] == "2.0").then_some(message)
}

struct Editor {
    folder: Folder,
    server: Child,
    input: ChildStdin,
    output: Receiver<Value>,
    document: Value,
    version: i32,
}

impl Editor {
    /// `name` is never saved.
    fn open(name: &str, text: &str, flags: &str, files: &[(&str, &str)]) -> Self {
        let folder = Folder::with(files);
        let mut lsp = command(folder.path(), &format!("lsp {flags}"));
        let mut server = lsp
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("it starts");
        let mut stdout = BufReader::new(server.stdout.take().expect("it is piped"));
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            std::iter::from_fn(|| next_message(&mut stdout))
                .try_for_each(|message| sender.send(message).ok())
        });
        let root = format!("file://{}", folder.path().display());
        let uri = format!("{root}/{name}");
        let mut editor = Self {
            input: server.stdin.take().expect("it is piped"),
            document: json!({"uri": uri}),
            version: 1,
            folder,
            server,
            output,
        };
        assert_eq!(
            editor.ask("initialize", json!({"capabilities": {}, "rootUri": root}))["serverInfo"]["name"],
            "chesspuz"
        );
        editor.tell("initialized", json!({}));
        let opened = json!({"uri": uri, "languageId": "chesspuz", "version": 1, "text": text});
        editor.tell("textDocument/didOpen", json!({"textDocument": opened}));
        editor
    }

    fn send(&mut self, bytes: &str) {
        self.input
            .write_all(bytes.as_bytes())
            .expect("the server listens");
    }

    fn tell(&mut self, method: &str, params: Value) {
        let message = json!({"jsonrpc": "2.0", "method": method, "params": params});
        self.send(&framed(&message.to_string()));
    }

    fn request(&mut self, method: &str, params: Value) {
        let message = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
        self.send(&framed(&message.to_string()));
    }

    fn wait_for(&self, wanted: impl Fn(&Value) -> bool) -> Value {
        std::iter::from_fn(|| self.output.recv_timeout(HANG).ok())
            .find(wanted)
            .expect("the server answers")
    }

    /// The result, or the code of the error.
    fn response(&self) -> Value {
        let response = self.wait_for(|message| message.get("id").is_some());
        response
            .get("result")
            .unwrap_or(&response["error"]["code"])
            .clone()
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.request(method, params);
        self.response()
    }

    fn at(&self, line: u32, character: u32) -> Value {
        let position = json!({"line": line, "character": character});
        let range = json!({"start": position, "end": position});
        json!({"textDocument": self.document, "position": position, "range": range, "context": {"diagnostics": [], "triggerKind": 1}})
    }

    fn retype(&mut self, text: &str) {
        self.version += 1;
        let document = json!({"uri": self.document["uri"], "version": self.version});
        self.tell(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": [{"text": text}]}),
        );
    }

    /// The next diagnostics of the present version, passing over an early empty list if `some` are due.
    fn diagnostics(&self, some: bool) -> Value {
        let published = self.wait_for(|message| {
            let params = &message["params"];
            params["version"] == self.version && (!some || params["diagnostics"] != json!([]))
        });
        published["params"]["diagnostics"].clone()
    }

    fn hover(&mut self, line: u32) -> String {
        self.ask("textDocument/hover", self.at(line, 0))["contents"]["value"].to_string()
    }

    /// The first edit of the first quick fix.
    fn quick_fix(&mut self, line: u32, character: u32) -> Value {
        let actions = self.ask("textDocument/codeAction", self.at(line, character));
        actions[0]["edit"]["changes"][self.document["uri"].as_str().unwrap_or_default()][0].clone()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

fn range(line: u32, from: u32, to: u32) -> Value {
    json!({"start": {"line": line, "character": from}, "end": {"line": line, "character": to}})
}

#[test]
fn diagnostics_follow_the_typing() {
    let mut editor = Editor::open("a.board", "queens: 6\ncount: 5\n", "--time-limit none", &[]);
    let found = editor.diagnostics(true);
    assert_eq!(
        (&found[0]["code"], &found[0]["range"]),
        (&json!("count-mismatch"), &range(1, 7, 8))
    );
    assert_eq!(
        editor.quick_fix(1, 7),
        json!({"range": range(1, 7, 8), "newText": "4"})
    );
    editor.retype("queens: 6\ncount: 4\n");
    assert_eq!(editor.diagnostics(false), json!([]));
    assert!(!editor.folder.path().join("a.board").exists());
}

#[test]
fn a_doubt_has_a_quick_fix_for_each_reading() {
    let mut editor = Editor::open("a.board", "size: 4\npieces: fewest queens\n", "", &[]);
    assert_eq!(editor.diagnostics(true)[0]["severity"], 1);
    let mut selection = editor.at(1, 9);
    selection["range"] = range(1, 9, 9);
    let actions = editor.ask("textDocument/codeAction", selection);
    let written =
        |action: &Value| action["edit"]["documentChanges"][0]["edits"][0]["newText"].clone();
    let written = Vec::from_iter(actions.as_array().unwrap().iter().map(written));
    assert_eq!(written, ["\nkind: nonattacking", "\nkind: dominating"]);
}

#[test]
fn positions_count_utf16_units() {
    let mut editor = Editor::open(
        "a.toml",
        "puzzle = [{ name = \"é😀\", queens = 4, cuont = 2 }]\n",
        "",
        &[],
    );
    assert_eq!(editor.diagnostics(true)[0]["range"], range(0, 38, 43));
    assert_eq!(
        editor.quick_fix(0, 40),
        json!({"range": range(0, 38, 43), "newText": "count"})
    );
}

#[test]
fn hover_and_recording_take_the_puzzle_under_the_cursor() {
    let mut editor = Editor::open(
        "a.toml",
        "[[puzzle]]\nqueens = 4\n\n[[puzzle]]\nqueens = 5\n",
        "--time-limit none",
        &[],
    );
    assert!(editor.hover(1).contains("**2 solutions**"));
    let second = editor.hover(3);
    assert!(
        second.contains("**10 solutions**") && second.contains("| Q |"),
        "{second}"
    );
    assert_eq!(
        editor.quick_fix(4, 0)["newText"].as_str().map(str::trim),
        Some("count = 10")
    );
}

#[test]
fn hover_grades_a_puzzle_that_has_one_solution() {
    let text = "kind: regions\n\nAAABC\nADABC\nADDCC\nDDDCC\nEEDDC\n";
    let mut editor = Editor::open("a.board", text, "--time-limit none", &[]);
    assert!(editor.hover(0).contains("graded **medium**"));
}

#[test]
fn an_edit_cancels_the_searches() {
    let mut editor = Editor::open(
        "a.board",
        "queens: 30\ncount: 1\n",
        "--time-limit none",
        &[],
    );
    editor.request("textDocument/hover", editor.at(0, 0));
    editor.retype("queens: 4\n");
    assert_eq!(editor.response(), CONTENT_MODIFIED);
    assert!(editor.hover(0).contains("**2 solutions**"));

    editor.retype("queens: 31\ncount: 1\n");
    assert_eq!(editor.ask("shutdown", Value::Null), Value::Null);
    editor.tell("exit", Value::Null);
    assert!(editor.server.wait().unwrap().success());
}

#[test]
fn a_slow_puzzle_is_no_error() {
    let editor = Editor::open(
        "a.board",
        "queens: 30\ncount: 1\n",
        "--time-limit 20ms",
        &[],
    );
    let found = editor.diagnostics(true);
    assert_eq!(
        (&found[0]["code"], &found[0]["severity"]),
        (&json!("time-limit"), &json!(3))
    );
}

#[test]
fn a_fault_in_a_named_file_is_shown_on_its_puzzle() {
    let files = [("b.board", "\n\n\nqueens: 4\ncount: 3\n")];
    let editor = Editor::open(
        "a.toml",
        "[[puzzle]]\nfile = \"b.board\"\n",
        "--time-limit none",
        &files,
    );
    let found = &editor.diagnostics(true)[0];
    assert_eq!(found["range"]["start"]["line"], 0);
    let location = &found["relatedInformation"][0]["location"];
    assert!(location["uri"].as_str().unwrap().ends_with("/b.board"));
    assert_eq!(location["range"], range(4, 7, 8));
}

#[test]
fn other_toml_is_left_alone() {
    let editor = Editor::open("Cargo.toml", "[package]\nname = \"x\"\n", "", &[]);
    assert_eq!(editor.diagnostics(false), json!([]));
}

#[test]
fn keys_complete_in_the_spelling_of_the_file() {
    for (name, completed) in [("a.board", "count: "), ("a.toml", "count = ")] {
        let mut editor = Editor::open(name, "\nco", "", &[]);
        let items = editor.ask("textDocument/completion", editor.at(1, 2));
        let count = items
            .as_array()
            .unwrap()
            .iter()
            .find(|item| item["label"] == "count")
            .unwrap();
        assert_eq!(
            count["textEdit"],
            json!({"range": range(1, 0, 2), "newText": completed})
        );
    }
}

#[test]
fn a_rule_completes_word_by_word() {
    for (name, text, words) in [
        ("a.board", "\nrule: no man ", "attacks is attack are"),
        ("a.board", "\nRule: each rank holds at m", "least most"),
        ("a.toml", "rule = [\n  'c4 is attacked ", "by"),
    ] {
        let mut editor = Editor::open(name, text, "", &[]);
        let column = text.lines().last().unwrap().len() as _;
        let items = editor.ask("textDocument/completion", editor.at(1, column));
        let labels = items
            .as_array()
            .unwrap()
            .iter()
            .map(|item| item["label"].as_str().unwrap());
        assert_eq!(Vec::from_iter(labels).join(" "), words);
    }
}

#[test]
fn formatting_gives_what_fmt_writes() {
    let untidy = "K..\n...\n\nPIECES:   2 knights\n";
    let mut editor = Editor::open("a.board", untidy, "", &[("b.board", untidy)]);
    editor.folder.run("fmt b.board").exits(0);
    let tidy = std::fs::read_to_string(editor.folder.path().join("b.board")).unwrap();
    let params =
        json!({"textDocument": editor.document, "options": {"tabSize": 4, "insertSpaces": true}});
    assert_eq!(
        editor.ask("textDocument/formatting", params.clone())[0]["newText"],
        tidy
    );
    editor.retype(&tidy);
    assert_eq!(editor.ask("textDocument/formatting", params), json!([]));
}

#[test]
fn a_bad_request_gets_an_error_and_the_server_goes_on() {
    let mut editor = Editor::open("a.board", "queens: 4\n", "--time-limit none", &[]);
    assert_eq!(editor.ask("no/such", json!({})), METHOD_NOT_FOUND);
    assert_eq!(editor.ask("textDocument/hover", json!({})), INVALID_PARAMS);
    assert!(editor.hover(99).contains("2 solutions"));
}

#[test]
fn damaged_input_gets_an_error_and_the_server_goes_on() {
    let mut editor = Editor::open("a.board", "queens: 4\n", "--clientProcessId=1", &[]);
    for (input, code) in [
        (framed("{\"id\": 1, "), PARSE_ERROR),
        (framed("[]"), INVALID_REQUEST),
        (framed(r#"{"id": 1, "method": 7}"#), INVALID_REQUEST),
        (
            "Content-Length: 99999999999999\r\n\r\n{}".into(),
            PARSE_ERROR,
        ),
        ("Content-Length: -1\r\n\r\n{}".into(), PARSE_ERROR),
        ("Content-Type: x\r\n\r\n{\"a\": {}}".into(), PARSE_ERROR),
    ] {
        editor.send(&input);
        assert_eq!(editor.response(), code, "{input}");
        assert!(editor.hover(0).contains("2 solutions"), "{input}");
    }
    editor.version += 1;
    let document = json!({"uri": editor.document["uri"], "version": editor.version});
    let params =
        json!({"textDocument": document, "contentChanges": [{"text": "// HALF\nqueens: 5"}]});
    let change = json!({"method": "textDocument/didChange", "params": params}).to_string();
    let change = framed(&change.replace("HALF", r"\ud83d"));
    editor.send(&change);
    assert!(editor.hover(1).contains("10 solutions"));
}

#[test]
fn a_uri_may_leave_its_characters_unescaped() {
    let files = [("[é] x/chesspuz.toml", "[defaults]\ncount = 3\n")];
    let editor = Editor::open("[é] x/a.board", "queens: 4\n", "", &files);
    assert_eq!(editor.diagnostics(true)[0]["code"], "count-mismatch");
}

#[test]
fn a_cancelled_request_is_answered_and_spoils_no_other() {
    let text = "[[puzzle]]\nqueens = 30\n[[puzzle]]\nqueens = 4\n";
    let mut editor = Editor::open("a.toml", text, "--time-limit none", &[]);
    editor.request("textDocument/hover", editor.at(0, 0));
    editor.tell("$/cancelRequest", json!({"id": 1}));
    assert_eq!(editor.response(), REQUEST_CANCELLED);
    assert!(editor.hover(2).contains("**2 solutions**"));
}

#[test]
fn an_edit_names_the_version_that_it_is_for() {
    let mut editor = Editor::open("a.board", "", "--time-limit none", &[]);
    editor.retype("queens: 4\ncount: 3\n");
    let actions = editor.ask("textDocument/codeAction", editor.at(1, 0));
    let versioned = &actions[0]["edit"]["documentChanges"][0];
    assert_eq!(versioned["textDocument"]["version"], 2);
    assert_eq!(versioned["edits"][0]["newText"], "2");
}

#[test]
fn many_warnings_hide_no_error() {
    let text = "[[puzzle]]\nqueens = 1\n".repeat(1100) + "[[puzzle]]\nqueens = 4\ncuont = 2\n";
    let editor = Editor::open("a.toml", &text, "--time-limit none", &[]);
    let published = editor.wait_for(|message| !message["params"]["diagnostics"][999].is_null());
    let found = &published["params"]["diagnostics"];
    assert_eq!(found[0]["code"], "unknown-key");
}

#[test]
fn a_board_file_is_read_with_the_keys_of_its_manifest() {
    let manifest = "[[puzzle]]\nqueens = 4\ncount = 9\n\n\
        [[puzzle]]\nfile = '../boards/b.txt'\nkind = 'regions'\ncount = 0\n";
    let files = [("lists/a.toml", manifest), ("boards/b.txt", "K\n")];
    let mut editor = Editor::open("boards/b.txt", "KQ\nQQ\n", "--time-limit none", &files);
    assert_eq!(editor.diagnostics(false), json!([]));
    assert!(editor.hover(0).contains("regions"));
    let edits = editor.ask("textDocument/formatting", editor.at(0, 0));
    assert_eq!(edits[0]["newText"], "K Q\nQ Q\n");
    editor.retype("K\n");
    let found = editor.diagnostics(true);
    assert_eq!(found[0]["code"], "count-mismatch");
    let elsewhere = found[0]["relatedInformation"][0]["location"]["uri"].as_str();
    assert!(elsewhere.unwrap().ends_with("/lists/a.toml"));
}

#[test]
fn a_change_on_disk_brings_new_diagnostics() {
    let board = "queens: 4\n";
    for (open, text, changed, change) in [
        (
            "a.toml",
            "file = 'b.board'\n",
            "b.board",
            "queens: 4\ncount: 3\n",
        ),
        ("b.board", board, "chesspuz.toml", "[defaults]\ncount = 3\n"),
        (
            "b.board",
            board,
            "new/a.toml",
            "file = '../b.board'\ncount = 3\n",
        ),
    ] {
        let editor = Editor::open(open, text, "--time-limit none", &[("b.board", board)]);
        assert_eq!(editor.diagnostics(false), json!([]));
        editor.folder.write(changed, change);
        assert_eq!(
            editor.diagnostics(true)[0]["code"],
            "count-mismatch",
            "{changed}"
        );
    }
}

#[test]
fn hover_says_how_many_of_the_open_man_there_are() {
    let text = "size: 3\npieces: most kings\n";
    let said = Editor::open("a.board", text, "--time-limit none", &[]).hover(0);
    assert!(
        said.contains("**1 solution**") && said.contains("**4 kings**"),
        "{said}"
    );
}

#[test]
fn an_edit_of_a_range_keeps_the_rest_of_the_text() {
    let mut editor = Editor::open("a.board", "// é\nqueens: 4\n", "--time-limit none", &[]);
    let changes = json!([
        {"range": range(1, 8, 9), "text": "5"},
        {"range": range(0, 3, 4), "text": "five"},
    ]);
    let document = json!({"uri": editor.document["uri"], "version": 2});
    editor.tell(
        "textDocument/didChange",
        json!({"textDocument": document, "contentChanges": changes}),
    );
    assert!(editor.hover(1).contains("10 solutions"));
}
