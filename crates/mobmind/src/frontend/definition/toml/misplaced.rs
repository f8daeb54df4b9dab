//! Keys of the whole file that were written under a `[table]`, which TOML then gives them to.

use crate::frontend::definition::{Entry, Kind, Table};
use crate::report::Report;

/// Reports them, and tells whether there were none. States report theirs as unknown settings.
pub(super) fn report(top: &Table, report: &mut Report) -> bool {
    let mut is_sound = true;
    for section in top.entries().iter().filter(|entry| entry.key != "state") {
        let mut open = vec![section];
        while let Some(holder) = open.pop() {
            for entry in holder.node.as_table().map_or(&[][..], Table::entries) {
                if is_misplaced(entry, &section.key) {
                    let message = format!(
                        "`{}` is inside `[{}]` here; it belongs at the top of the file, before any `[table]`",
                        entry.key, section.key
                    );
                    report.error(entry.key_span, message);
                    is_sound = false;
                }
                open.push(entry);
            }
        }
    }
    is_sound
}

/// A variable or a timer may have such a name, so the value must be one that it could not have.
fn is_misplaced(entry: &Entry, section: &str) -> bool {
    // A duration can be a name, and so can the choice that a variant gives a param.
    let takes_no_text = matches!(section, "vars" | "events" | "cues");
    match (entry.key.as_str(), &entry.node.kind) {
        ("replicate", Kind::List(items)) => items.iter().all(|item| item.as_text().is_some()),
        ("replicate", Kind::Text(_)) => takes_no_text,
        ("extends", Kind::Text(file)) => file.to_ascii_lowercase().ends_with(".toml"),
        _ => false,
    }
}
