//! Overrides of params, by a variant or by an including state.

use super::Checker;
use crate::frontend::definition::{Entry, Kind, Table};
use crate::frontend::syntax::characters::MAX_NAME_CHARS;
use crate::value::ValueType;

/// The longest name, in characters of four bytes.
const MAX_NAME_BYTES: usize = 4 * MAX_NAME_CHARS;

impl Checker<'_> {
    /// Sets params of `scope`, and by dotted names those of the files that it includes.
    pub(super) fn apply_overrides(
        &mut self,
        scope: usize,
        path: &str,
        table: &Table,
        takes_names: bool,
    ) {
        for entry in table.entries() {
            let name = format!("{path}{}", entry.key);
            let full = format!("{}{name}", self.scopes[scope].prefix);
            let inside = format!("{full}.");
            let reaches_in = self
                .params
                .range(inside.clone()..)
                .next()
                .is_some_and(|(known, _)| known.starts_with(&inside));
            if let Some(inner) = entry.node.as_table().filter(|table| {
                reaches_in || !self.params.contains_key(&full) && table.get("value").is_none()
            }) {
                // Each key inside copies the path, so a long one must lead somewhere.
                if reaches_in || name.len() <= MAX_NAME_BYTES {
                    self.apply_overrides(scope, &format!("{name}."), inner, false);
                } else if !self.scopes[scope].incomplete {
                    self.report
                        .error(entry.key_span, "that file has no param with so long a name");
                }
                continue;
            }
            let prefix = &self.scopes[scope].prefix;
            let Some(&param) = self.params.get(&full) else {
                let known = self
                    .params
                    .range(prefix.clone()..)
                    .map_while(|(known, _)| known.strip_prefix(prefix.as_str()));
                let hint = self.report.suggestion(&name, known);
                if !self.scopes[scope].incomplete {
                    self.report.error(
                        entry.key_span,
                        format!("that file has no param named `{name}`{hint}"),
                    );
                }
                continue;
            };
            match (param, &entry.node.kind) {
                (None, Kind::Text(_)) if takes_names => {}
                // The including state has tied it to a param of its own, which outranks a variant.
                (None, _) if !name.contains('.') => {}
                (None, _) => {
                    let message = format!(
                        "`{name}` follows a param of the file that includes it; override that one"
                    );
                    self.report.error(entry.key_span, message);
                }
                (Some(param), _) => _ = self.override_param(param, &name, entry),
            }
        }
    }

    fn override_param(&mut self, param: usize, name: &str, entry: &Entry) -> Option<()> {
        let declared = &mut self.chart.params[param];
        match entry.node.kind {
            Kind::Table(ref table) => {
                self.report
                    .only_keys(table, &["value", "min", "max"], "override key");
                self.report.amend(declared, table)?;
            }
            Kind::Value(value) if !declared.domain.has_type_of(value) => {
                let (declared, given) = (declared.kind(), ValueType::of(value));
                let message =
                    format!("the param `{name}` is {declared}, so it cannot be set to {given}");
                return self.report.fail(entry.node.span, message);
            }
            _ => declared.start = self.report.value_for(declared, &entry.node)?,
        }
        declared.span = entry.key_span;
        Some(())
    }
}
