//! Snapshots that are named and filed after the files that they record.

use std::path::Path;

use serde_json::Value;

pub fn record(path: &Path, text: &str) {
    let folder = path.parent().unwrap_or(path);
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    insta::with_settings!({
        snapshot_path => Path::new("../snapshots").join(folder.strip_prefix("tests").unwrap_or(folder)),
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, {
        insta::assert_snapshot!(name, text);
    });
}

/// The JSON of `show`, with a line for each field and each row.
pub fn reading(shown: &Value) -> String {
    let fields = shown.as_object().into_iter().flatten();
    let lines = fields.map(|(key, value)| match value.as_array() {
        Some(rows) if key == "rows" && rows.len() <= 20 => rows.iter().map(row).collect(),
        Some(rows) if key == "rows" => {
            format!("rows: {}, from {}", rows.len(), row(&rows[0]).trim_start())
        }
        _ => format!("{key}: {value}\n"),
    });
    lines.collect()
}

fn row(marks: &Value) -> String {
    let marks: Vec<_> = marks
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(Value::as_str)
        .collect();
    format!("  {}\n", marks.join(" "))
}
