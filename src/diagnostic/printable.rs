//! Keeps a file's text from acting on the terminal or the CI log that shows it.

use std::borrow::Cow;

/// `text` on one line, with a visible stand-in for each control character.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    printable_except(text, &[])
}

/// Like [`printable`], but `kept` stay. One character replaces each, so columns do not move.
pub(crate) fn printable_except<'a>(text: &'a str, kept: &[char]) -> Cow<'a, str> {
    let replacement = |character| stand_in(character).filter(|_| !kept.contains(&character));
    let is_inert = |line: &str| !is_a_command(line) && !line.contains(OLD_COMMAND);
    if text.lines().all(is_inert) && !text.contains(|sign| replacement(sign).is_some()) {
        return text.into();
    }
    let visible = String::from_iter(text.chars().map(|sign| replacement(sign).unwrap_or(sign)));
    let inert = |line: &str| {
        let colons = usize::from(is_a_command(line));
        line.replacen(':', "꞉", colons).replace(OLD_COMMAND, "##⁅")
    };
    visible.split_inclusive('\n').map(inert).collect()
}

/// GitHub's runner obeys this anywhere in a line of the log.
const OLD_COMMAND: &str = "##[";

/// Whether GitHub's runner would obey `line`. No command starts as the `:::` of a snippet does.
fn is_a_command(line: &str) -> bool {
    let rest = line.trim_start().strip_prefix("::");
    rest.is_some_and(|rest| !rest.starts_with(':'))
}

/// Serialized JSON with the same meaning, and escapes for the controls that JSON allows raw.
pub(crate) fn printable_json(json: &str) -> Cow<'_, str> {
    let is_raw = |character: char| character > '~' && stand_in(character).is_some();
    if !json.contains(is_raw) && !json.contains(OLD_COMMAND) {
        return json.into();
    }
    let escape = |character: char| match is_raw(character) {
        true => format!("\\u{:04x}", u32::from(character)),
        false => character.to_string(),
    };
    let escaped = String::from_iter(json.chars().map(escape));
    escaped.replace(OLD_COMMAND, r"##\u005b").into()
}

/// Text from a file, made short and safe enough to stand in a message.
pub(crate) fn quote(text: &str) -> String {
    quote_up_to(40, text)
}

pub(crate) fn quote_up_to(longest: usize, text: &str) -> String {
    let mut quoted = String::from("`");
    for character in text.chars().take(longest) {
        match character {
            '\\' | '"' | '\'' => quoted.push(character),
            _ => quoted.extend(character.escape_debug()),
        }
    }
    if text.chars().nth(longest).is_some() {
        quoted.push_str("...");
    }
    quoted + "`"
}

fn stand_in(character: char) -> Option<char> {
    match character {
        '\0'..='\x1f' => char::from_u32(u32::from('␀') + u32::from(character)),
        '\x7f' => Some('␡'),
        // The C1 controls, separators and overrides of direction, and what XML forbids.
        '\u{80}'..='\u{9f}'
        | '\u{2028}'..='\u{202e}'
        | '\u{2066}'..='\u{2069}'
        | '\u{fffe}'
        | '\u{ffff}' => Some(char::REPLACEMENT_CHARACTER),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_become_visible() {
        assert_eq!(printable("a\x1b[2J\n\u{9b}é"), "a␛[2J␊\u{fffd}é");
        assert_eq!(printable_except("a\n\x07", &['\n']), "a\n␇");
        assert_eq!(printable_json("[\n\"\u{9b}é\"]"), "[\n\"\\u009bé\"]");
    }

    #[test]
    fn no_line_is_a_command_to_github() {
        let log = printable_except("a::b ###[error]\n  ::error::c\n", &['\n']);
        assert_eq!(log, "a::b ###⁅error]\n  ꞉:error::c\n");
        assert_eq!(printable(" ::: a.board"), " ::: a.board");
        assert_eq!(printable_json(r###"["##[a"]"###), r###"["##\u005ba"]"###);
    }
}
