//! Listing crates from rustdoc's JSON, without the paths of their private modules.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::Path;

use public_api::{PublicApi, PublicItem};
use regex::{Captures, Regex};
use rustdoc_types::{Attribute, Crate, Id, Item, ItemEnum, StructKind, VariantKind};
use serde_json::Value;

use crate::Result;

/// A type's or a trait's path, with the argument that a sealed trait may have.
const PATH: &str = r"\b([a-z]\w*(?:::[a-z]\w*)*::[A-Z]\w*)(<[A-Z]\w*>)?";

/// Traits that stable Rust cannot name, and the absence of a trait, which no program relies on.
const NO_PROMISE: &str = r"^impl.* (!|core::marker::(Freeze|StructuralPartialEq|UnsafeUnpin) for)";

/// The lines of each published library, by its name. `metadata` is what `cargo metadata` prints.
pub fn list_workspace(metadata: &Path, docs: &Path) -> Result<Vec<(String, Vec<String>)>> {
    let metadata: Value = serde_json::from_slice(&fs::read(metadata)?)?;
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let (mut libraries, mut packages) = (Vec::new(), Vec::new());
    for package in list(&metadata["packages"]) {
        let library = list(&package["targets"])
            .into_iter()
            .find(|target| target["kind"][0] == "lib");
        if let Some(library) = library.filter(|_| package["publish"].is_null()) {
            let name = library["name"].as_str().ok_or("a library has no name")?;
            libraries.push(Library::read(&docs.join(format!("{name}.json")))?);
            packages.push((name.to_owned(), package));
        }
    }
    let listings = packages.into_iter().zip(list_libraries(&libraries)?);
    Ok(listings
        .map(|((name, package), lines)| (name, [lines, features(&package)].concat()))
        .collect())
}

fn features(package: &Value) -> Vec<String> {
    let features = &package["features"];
    let names = features.as_object().into_iter().flat_map(|all| all.keys());
    let defaults = features["default"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(Value::as_str);
    (names
        .filter(|name| !name.starts_with("test-"))
        .map(|name| format!("feature {name}")))
    .chain(defaults.map(|name| format!("feature {name} is on by default")))
    .collect()
}

fn list_libraries(libraries: &[Library]) -> Result<Vec<Vec<String>>> {
    let path = Regex::new(PATH)?;
    let exported: HashMap<String, String> = libraries
        .iter()
        .flat_map(|library| library.exports(&path))
        .collect();
    let ours: Vec<&str> = libraries.iter().map(Library::name).collect();
    let no_promise = Regex::new(NO_PROMISE)?;
    // Which `impl` block a method is in makes no difference.
    let lifetime_of_self = Regex::new(r"<'\w+>::")?;
    let tidy = |line: String| {
        let line = path.replace_all(&line, |found: &Captures<'_>| {
            public_path(found, &exported, &ours)
        });
        sort_bounds(&lifetime_of_self.replace(&line, "::"))
    };
    let list = |library: &Library| {
        let lines = library.api.items().flat_map(|item| library.lines(item));
        lines
            .filter(|line| !no_promise.is_match(line))
            .map(tidy)
            .collect()
    };
    Ok(libraries.iter().map(list).collect())
}

/// The bounds of an auto trait come in the order of the type's private fields.
fn sort_bounds(line: &str) -> String {
    let Some((head, clause)) = line
        .split_once(" where ")
        .filter(|_| line.starts_with("impl"))
    else {
        return line.to_owned();
    };
    let mut bounds = BTreeSet::new();
    for predicate in clause.split(", ") {
        let (subject, traits) = predicate.split_once(": ").unwrap_or((predicate, ""));
        bounds.extend(traits.split(" + ").map(|name| format!("{subject}: {name}")));
    }
    format!("{head} where {}", Vec::from_iter(bounds).join(", "))
}

/// The path that programs use, or as much of it as does not depend on where the item is defined.
fn public_path(found: &Captures<'_>, exported: &HashMap<String, String>, ours: &[&str]) -> String {
    let (path, argument) = (&found[1], found.get(2).map_or("", |it| it.as_str()));
    let parts: Vec<&str> = path.split("::").collect();
    match (exported.get(path), &parts[..]) {
        (Some(public), _) => format!("{public}{argument}"),
        (None, [library, ..]) if ours.contains(library) => "Sealed".to_owned(),
        (None, ["std" | "core" | "alloc", module, .., name]) => {
            format!("std::{module}::{name}{argument}")
        }
        (None, [library, .., name]) => format!("{library}::{name}{argument}"),
        (None, _) => found[0].to_owned(),
    }
}

struct Library {
    api: PublicApi,
    docs: Crate,
}

impl Library {
    fn read(json: &Path) -> Result<Self> {
        let api = public_api::Builder::from_rustdoc_json(json)
            .omit_blanket_impls(true)
            .build();
        let api = api.map_err(|error| format!("{}: {error}", json.display()))?;
        let docs = serde_json::from_slice(&fs::read(json)?)?;
        Ok(Self { api, docs })
    }

    fn name(&self) -> &str {
        self.docs.index[&self.docs.root]
            .name
            .as_deref()
            .unwrap_or_default()
    }

    /// Each item's public path, by itself and by the path that other crates know it by.
    fn exports(&self, path: &Regex) -> Vec<(String, String)> {
        let mut exports = Vec::new();
        for item in self.api.items() {
            let (line, defined) = (item.to_string(), self.docs.paths.get(&item.id()));
            let Some(public) = path.captures(&line).map(|found| found[1].to_owned()) else {
                continue;
            };
            let is_own_name = |name: &String| public.ends_with(&format!("::{name}"));
            if let Some(defined) = defined.filter(|it| it.path.last().is_some_and(is_own_name)) {
                exports.push((defined.path.join("::"), public.clone()));
            }
            if !line.starts_with("impl")
                && line.contains(&format!(" {public}"))
                && !line.contains("pub fn")
            {
                exports.push((public.clone(), public));
            }
        }
        exports
    }

    fn lines(&self, public: &PublicItem) -> Vec<String> {
        let line = public.to_string();
        let Some(item) = self.docs.index.get(&public.id()) else {
            return vec![line];
        };
        let parent = public.parent_id().and_then(|id| self.docs.index.get(&id));
        let is_in_trait_impl =
            parent.is_some_and(|it| matches!(&it.inner, ItemEnum::Impl(it) if it.trait_.is_some()));
        match &item.inner {
            // The trait says what these look like.
            ItemEnum::Function(_) if is_in_trait_impl => Vec::new(),
            ItemEnum::Function(_) => vec![line.replace("pub const fn", "pub fn"), line],
            ItemEnum::Impl(block) if block.trait_.is_none() && !line.contains(": ") => Vec::new(),
            _ => {
                let closed = self
                    .closed_members(item)
                    .map(|names| format!("{line} has only {{ {names} }}"));
                [line.replace("#[non_exhaustive] ", "")]
                    .into_iter()
                    .chain(closed)
                    .collect()
            }
        }
    }

    /// What a program may have named all of, in a match, a literal or an implementation.
    fn closed_members(&self, item: &Item) -> Option<String> {
        let is_open = item.attrs.contains(&Attribute::NonExhaustive);
        let members: Vec<Id> = match &item.inner {
            _ if is_open => return None,
            ItemEnum::Enum(it) => it.variants.clone(),
            ItemEnum::Struct(it) => match &it.kind {
                StructKind::Plain {
                    fields,
                    has_stripped_fields: false,
                } => fields.clone(),
                _ => return None,
            },
            ItemEnum::Variant(it) => match &it.kind {
                VariantKind::Struct { fields, .. } => fields.clone(),
                _ => return None,
            },
            ItemEnum::Trait(it) if !self.is_sealed(&it.bounds) => it
                .items
                .iter()
                .copied()
                .filter(|id| is_required(&self.docs.index[id]))
                .collect(),
            _ => return None,
        };
        let mut names: Vec<&str> = members
            .iter()
            .filter_map(|id| self.docs.index[id].name.as_deref())
            .collect();
        names.sort_unstable();
        Some(names.join(", "))
    }

    /// Whether a supertrait is this crate's own, and cannot be named from outside.
    fn is_sealed(&self, bounds: &[rustdoc_types::GenericBound]) -> bool {
        bounds.iter().any(|bound| {
            let rustdoc_types::GenericBound::TraitBound { trait_, .. } = bound else {
                return false;
            };
            let is_own = self
                .docs
                .paths
                .get(&trait_.id)
                .is_none_or(|it| it.crate_id == 0);
            is_own && self.api.items().all(|item| item.id() != trait_.id)
        })
    }
}

fn is_required(item: &Item) -> bool {
    match &item.inner {
        ItemEnum::Function(function) => !function.has_body,
        ItemEnum::AssocType { type_, .. } => type_.is_none(),
        ItemEnum::AssocConst { value, .. } => value.is_none(),
        _ => false,
    }
}

#[cfg(test)]
mod tests;
