//! Renames a name in all its files, and keeps paths pointing at the states that they meant.

use super::{Changes, Edit, EditError, Outcome, refuse};
use crate::analysis::{Analysis, Family};
use crate::kind::Kind;
use crate::model::{Model, Space};
use crate::paths::{Paths, join, split, within};
use crate::place::Position;
use crate::words::{self, Class, is_name_char};

pub(super) fn require_name(name: &str) -> Outcome<()> {
    if name.is_empty() {
        return refuse("a name cannot be empty");
    }
    match name.chars().all(is_name_char) {
        true => Ok(()),
        false => refuse(format!(
            "`{}` is not a name: names use only letters, digits and `_`",
            name.escape_debug()
        )),
    }
}

impl Analysis {
    /// Renames the state, variable, param, timer, event or other name at `position`.
    ///
    /// # Errors
    ///
    /// If no such name is there, or the new one is taken or would be an error.
    pub fn rename(&self, position: Position, name: &str) -> Result<Vec<Edit>, EditError> {
        match self.mention_at(self.file().offset(position)) {
            Some(mention) => self.rename_symbol(mention.symbol, name.trim()),
            None => refuse("only names that the brain declares can be renamed"),
        }
    }

    /// Renames the state with that full path. Other names that would then mean another state, or
    /// several, are lengthened.
    ///
    /// # Errors
    ///
    /// If there is no such state, or the new name is taken or would be an error.
    pub fn rename_state(&self, path: &str, name: &str) -> Result<Vec<Edit>, EditError> {
        match self.state_at(path)? {
            0 => refuse("the root has no name"),
            state => self.rename_symbol(state, name.trim()),
        }
    }

    fn rename_symbol(&self, symbol: usize, name: &str) -> Outcome {
        require_name(name)?;
        let family = self.family(symbol);
        for &(model, symbol) in &family.symbols {
            self.models[model].require_free(symbol, name)?;
        }
        let mut changes = Changes::default();
        for &(file, span) in &family.mentions {
            changes.replace(file, span, name);
        }
        if self.model().symbols[symbol].kind == Kind::State {
            self.follow_move(&family, &mut changes, |model, state| {
                join(split(model.paths.of(state)).0, name)
            });
        }
        self.checked(&changes)
    }

    /// Rewrites targets for when the states of `family` get other paths.
    pub(super) fn follow_move(
        &self,
        family: &Family,
        changes: &mut Changes,
        new_path: impl Fn(&Model, usize) -> String,
    ) {
        for (index, model) in self.models.iter().enumerate() {
            let own = family.symbols.range((index, 0)..(index + 1, 0));
            let moves: Vec<_> = own
                .map(|&(_, state)| (model.paths.of(state), new_path(model, state)))
                .collect();
            let mut paths = Paths::default();
            for path in model.paths.all() {
                let moved = moves
                    .iter()
                    .find_map(|(old, new)| Some(join(new, within(old, path)?)));
                paths.push(moved.unwrap_or_else(|| path.clone()));
            }
            self.retarget(model, &paths, changes);
        }
    }

    /// Rewrites each target that, among the new `paths`, would no longer lead to its state.
    pub(super) fn retarget(&self, model: &Model, paths: &Paths, changes: &mut Changes) {
        for target in &model.targets {
            let written = target.span.of(&self.files.all[target.file].text);
            if paths.resolve(target.from, written) == Some(target.state) {
                continue;
            }
            let name = match written.starts_with('.') {
                true => within(paths.of(target.from.root), paths.of(target.state))
                    .map(|path| format!(".{path}")),
                false => paths.name(target.from, target.state, written.split('.').count()),
            };
            if let Some(name) = name {
                changes.replace(target.file, target.span, name);
            }
        }
    }
}

impl Model {
    /// Two things under one name would often load, and silently be one.
    fn require_free(&self, index: usize, name: &str) -> Outcome<()> {
        let symbol = &self.symbols[index];
        let values = [Kind::Variable, Kind::Param, Kind::Choice];
        let is_value = values.contains(&symbol.kind);
        let rival = match symbol.kind {
            Kind::State => self.paths.find(&join(split(&symbol.name).0, name)),
            _ => self.symbols.iter().position(|other| {
                let is_alike =
                    other.kind == symbol.kind || is_value && values.contains(&other.kind);
                let meet = other.space == symbol.space
                    || [other.space, symbol.space].contains(&Space::Brain);
                is_alike && meet && other.name == name
            }),
        };
        if let Some(rival) = rival
            .filter(|&rival| rival != index)
            .map(|rival| &self.symbols[rival])
        {
            return refuse(format!(
                "the {} `{}` already exists",
                rival.kind.name(),
                rival.name
            ));
        }
        let built_in: &[Class] = match symbol.kind {
            _ if is_value => &[Class::Operator, Class::Keyword],
            Kind::Task => &[Class::Function, Class::Action, Class::Step, Class::Task],
            _ => &[],
        };
        match words::find(built_in, name) {
            Some(_) if symbol.name != name => refuse(format!("`{name}` is a built-in word")),
            _ => Ok(()),
        }
    }
}
