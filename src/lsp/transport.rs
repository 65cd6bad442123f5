//! JSON-RPC messages on a stream of bytes. No input, however damaged, ends the stream early.

use std::fmt::Display;
use std::io::{self, BufRead, Read, Write};

use serde_json::{Value, json};

use crate::syntax::MAX_FILE_BYTES;

/// Room for the largest file with all of its characters escaped.
const MOST_MESSAGE_BYTES: u64 = 6 * MAX_FILE_BYTES as u64;
/// Far more than either header that the protocol has.
const MOST_HEADER_BYTES: u64 = 1024;

#[derive(Clone, Copy, Debug)]
pub(super) enum ErrorCode {
    Parse = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParams = -32602,
    Internal = -32603,
    NotInitialized = -32002,
    Cancelled = -32800,
    Modified = -32801,
}

/// The result of a request, or its error.
pub(super) type Reply = Result<Value, Value>;

impl ErrorCode {
    pub(super) fn because(self, why: impl Display) -> Reply {
        Err(json!({"code": self as i32, "message": why.to_string()}))
    }
}

/// Each message of `input`, or why it cannot be read.
pub(super) fn messages(mut input: impl BufRead) -> impl Iterator<Item = Result<Value, String>> {
    let mut is_lost = false;
    std::iter::from_fn(move || {
        let body = body(&mut input, is_lost)?.map_err(str::to_owned);
        let message = body.and_then(|body| parse(body).map_err(|error| error.to_string()));
        is_lost = message.is_err();
        Some(message)
    })
}

/// `None` at the end of the input. It `is_lost` if it starts with the rest of what has been refused.
fn body(input: &mut impl BufRead, is_lost: bool) -> Option<Result<Vec<u8>, &'static str>> {
    const NAME: &[u8] = b"content-length:";
    let mut matched = 0;
    while matched < NAME.len() {
        matched = match input.bytes().next()?.ok()?.to_ascii_lowercase() {
            b'{' if !is_lost => return Some(Err("a message needs a Content-Length")),
            byte if byte == NAME[matched] => matched + 1,
            byte => usize::from(byte == NAME[0]),
        };
    }
    let mut lines = input.take(MOST_HEADER_BYTES).lines().map_while(Result::ok);
    let length = lines.next().and_then(|line| line.trim().parse().ok());
    let Some(length @ ..=MOST_MESSAGE_BYTES) = length else {
        return Some(Err("the Content-Length is too large, or is no number"));
    };
    lines.find(|line| line.trim().is_empty());
    let mut body = Vec::new();
    let read = input.take(length).read_to_end(&mut body);
    (read.ok()? as u64 == length).then_some(Ok(body))
}

fn parse(mut body: Vec<u8>) -> serde_json::Result<Value> {
    replace_lone_surrogates(&mut body);
    serde_json::from_str(&String::from_utf8_lossy(&body))
}

/// An editor's buffer can hold half of a UTF-16 pair. Its stand-in is as long, so no position moves.
fn replace_lone_surrogates(json: &mut [u8]) {
    let unit_at = |json: &[u8], at: usize| {
        let digits = json.get(at..at + 6)?.strip_prefix(br"\u")?;
        u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
    };
    let mut at = 0;
    while at < json.len() {
        at += match unit_at(json, at) {
            Some(0xD800..0xDC00) if matches!(unit_at(json, at + 6), Some(0xDC00..0xE000)) => 12,
            Some(0xD800..0xE000) => {
                json[at..at + 6].copy_from_slice(br"\ufffd");
                6
            }
            _ if json[at] == b'\\' => 2,
            _ => 1,
        };
    }
}

pub(super) fn respond(id: &Value, reply: Reply) {
    send(match reply {
        Ok(result) => json!({"id": id, "result": result}),
        Err(error) => json!({"id": id, "error": error}),
    });
}

/// No other thread writes between the test `is_current` and the message, so an old one is never the last.
pub(super) fn publish(params: Value, is_current: impl FnOnce() -> bool) {
    let _turn = io::stdout().lock();
    if is_current() {
        send(json!({"method": "textDocument/publishDiagnostics", "params": params}));
    }
}

/// If the editor has gone, the main loop is about to learn of it.
fn send(mut message: Value) {
    message["jsonrpc"] = "2.0".into();
    let (body, mut out) = (message.to_string(), io::stdout().lock());
    _ = write!(out, "Content-Length: {}\r\n\r\n{body}", body.len()).and_then(|()| out.flush());
}

#[test]
fn only_a_lone_surrogate_is_replaced() {
    let json = br#"["\ud83d\ude00", "\ud83d\ud83d\ude00", "\ude00!", "\\ud83d"]"#;
    let expected = json!(["😀", "\u{fffd}😀", "\u{fffd}!", "\\ud83d"]);
    assert_eq!(parse(json.to_vec()).unwrap(), expected);
}
