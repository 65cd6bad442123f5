//! Small things that several readers ask of text.

/// These divide an array or a table of TOML that is spelt out. They are ASCII's own separators, so no
/// comma or `=` in a string can pass for one.
pub(super) const ITEM_END: &str = "\x1E";
pub(super) const NAME_END: &str = "\x1F";

/// The start of `text`: as many whole characters as fit in `bytes`.
pub(crate) fn head(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

pub(super) fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or(text)
}

/// Each character as a slice, which can be led back to its place in the file.
pub(super) fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}

pub(crate) fn has_digit(text: &str) -> bool {
    text.contains(|sign: char| sign.is_ascii_digit())
}
