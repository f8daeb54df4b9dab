//! The lines that change which agents and brains there are.

use super::{Player, Stop};
use crate::brain::Brain;
use crate::scenario::FIRST_AGENT;
use crate::scenario::cast::{Cast, MAX_AGENTS};
use crate::scenario::line::{Fault, fault};
use crate::scenario::save::Save;

impl<'a> Player<'a> {
    pub(super) fn spawn(&mut self, name: &'a str, file: Option<&'a str>) -> Result<(), Stop<'a>> {
        if self.cast.find(name).is_some() {
            return Err(fault(name, format!("there is already an agent named `{name}`")).into());
        }
        if self.cast.agents.len() == MAX_AGENTS {
            return Err(fault(name, format!("too many agents: the limit is {MAX_AGENTS}")).into());
        }
        let brain = self.brain_from(file.unwrap_or_default(), file.unwrap_or(name))?;
        self.cast.agents.push((name.into(), brain));
        if self.cast.selected.0 == name {
            self.cast.selected.1 = brain;
        }
        let outcome = self.host.spawn(name, &self.cast.brains[brain].1);
        self.logged(outcome)
    }

    /// The position of a file's brain, which is loaded once. A fault is placed `at` a word.
    fn brain_from(&mut self, file: &str, at: &'a str) -> Result<usize, Stop<'a>> {
        if let Some(known) = self.cast.brains.iter().position(|own| own.0 == file) {
            return Ok(known);
        }
        let brain = self.load(file, at, "load")?;
        self.cast.brains.push((file.into(), brain));
        Ok(self.cast.brains.len() - 1)
    }

    fn load(&mut self, file: &str, at: &'a str, verb: &str) -> Result<Brain, Stop<'a>> {
        let bytes = self.read(file, at)?;
        let loaded = Brain::load_with(file, bytes, |include| self.console.read(include));
        loaded.map_err(|faults| {
            Stop::FaultyBrain(fault(at, format!("cannot {verb} `{file}`")), faults)
        })
    }

    pub(super) fn select(&mut self, name: &'a str) -> Result<(), Stop<'a>> {
        let Some(agent) = self.cast.find(name) else {
            let names: Vec<_> = self.cast.agents.iter().map(|agent| &*agent.0).collect();
            let message = format!(
                "no agent is named `{name}`; the agents are {}",
                names.join(", ")
            );
            return Err(fault(name, message).into());
        };
        self.cast.selected = agent.clone();
        Ok(self.host.select(name)?)
    }

    pub(super) fn save(&mut self, file: &'a str) -> Result<(), Stop<'a>> {
        let save = Save {
            steps: self.steps,
            roles: self.cast.roles(),
            snapshot: &self.host.save()?,
        };
        let written = self.console.write(file, &save.pack());
        Ok(written.map_err(|error| fault(file, format!("cannot write `{file}`: {error}")))?)
    }

    pub(super) fn restore(&mut self, file: &'a str) -> Result<(), Stop<'a>> {
        let refused = |cause: &dyn std::fmt::Display| {
            fault(file, format!("cannot restore `{file}`: {cause}"))
        };
        let bytes = self.read(file, file)?;
        let save = Save::unpack(&bytes).map_err(|cause| refused(&cause))?;
        let restored = match &save.roles {
            None => {
                self.cast = Cast::new(&self.cast.brains[0].1);
                self.host.restore(save.snapshot)
            }
            Some(roles) => {
                self.cast.agents.clear();
                for &(name, source) in roles {
                    let brain = self.brain_from(source, file)?;
                    self.cast.agents.push((name.into(), brain));
                }
                let Cast { agents, brains, .. } = &self.cast;
                let agents = agents
                    .iter()
                    .map(|(name, brain)| (&**name, &brains[*brain].1));
                // The first stands for the crowds that have no agent left.
                let agents: Vec<_> = [("", &brains[0].1)].into_iter().chain(agents).collect();
                let restored = self.host.restore_all(save.snapshot, &agents);
                let selected = self.cast.find(&self.cast.selected.0).cloned();
                self.cast.selected = selected.unwrap_or((FIRST_AGENT.into(), 0));
                restored.and_then(|notes| self.host.select(&self.cast.selected.0).map(|()| notes))
            }
        };
        let report = restored.map_err(|cause| refused(&cause))?;
        self.steps = save.steps;
        self.migrated(file, &report)
    }

    pub(super) fn reload(&mut self, file: &'a str) -> Result<(), Stop<'a>> {
        let selected = self.cast.selected.1;
        self.cast.brains[selected].1 = self.load(file, file, "reload")?;
        match self.host.reload(self.cast.brain()) {
            Ok(report) => self.migrated(file, &report),
            Err(error) => self.logged(Err(error)),
        }
    }

    fn migrated(&mut self, file: &'a str, report: &str) -> Result<(), Stop<'a>> {
        if !report.is_empty() {
            self.warn(
                file,
                "migration",
                &report.lines().map(str::trim).collect::<Vec<_>>().join("; "),
            );
        }
        self.logged(Ok(()))
    }

    fn read(&mut self, file: &str, at: &'a str) -> Result<Vec<u8>, Fault<'a>> {
        self.console
            .read(file)
            .map_err(|error| fault(at, format!("cannot read `{file}`: {error}")))
    }
}
