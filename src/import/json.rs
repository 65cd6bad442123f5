//! The values of JSON, each as the text that it is written in. serde_json checks it, and finds their ends.

use serde::de::IgnoredAny;

/// Whether a file whose name says nothing starts as JSON with objects in it does.
pub(crate) fn is_meant(text: &str) -> bool {
    let text = text.trim_ascii_start();
    let object = text.strip_prefix('[').unwrap_or(text).trim_ascii_start();
    let field = object.strip_prefix('{').map(str::trim_ascii_start);
    let name = field.and_then(|field| field.strip_prefix('"')?.split_once('"'));
    name.is_some_and(|(_, rest)| rest.trim_ascii_start().starts_with(':'))
}

/// The one value of `text`, or else the character at fault and the cause.
pub(crate) fn value(text: &str) -> Result<&str, (&str, String)> {
    let Err(error) = serde_json::from_str::<IgnoredAny>(text) else {
        return Ok(text.trim_ascii());
    };
    let above = text
        .split_inclusive('\n')
        .take(error.line().saturating_sub(1));
    let offset = above.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let offset = text.floor_char_boundary(offset.min(text.trim_ascii_end().len()));
    let error = error.to_string();
    let (cause, _) = error.rsplit_once(" at line ").unwrap_or((&error, ""));
    Err((
        &text[offset..text.ceil_char_boundary(offset + 1)],
        cause.into(),
    ))
}

/// The items of a valid array, or the names and values of a valid object in turn.
pub(crate) fn parts(container: &str) -> impl Iterator<Item = &str> {
    let mut rest = container.get(1..).unwrap_or_default();
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches([',', ':', ' ', '\t', '\r', '\n']);
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>();
        values.next()?.ok()?;
        let part;
        (part, rest) = rest.split_at(values.byte_offset());
        Some(part)
    })
}

/// The name of each field of an object, that name as it is written, and its value.
pub(crate) fn fields(object: &str) -> impl Iterator<Item = (String, &str, &str)> {
    let mut parts = parts(if object.starts_with('{') { object } else { "" });
    std::iter::from_fn(move || {
        let (name, value) = (parts.next()?, parts.next()?);
        Some((string(name).unwrap_or_default(), name, value))
    })
}

/// A string without its quotes and escapes.
pub(crate) fn string(value: &str) -> Option<String> {
    serde_json::from_str(value).ok()
}
