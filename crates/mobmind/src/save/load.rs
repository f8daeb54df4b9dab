//! The one migration: from a save to a crowd of any brain.

use super::Image;
use super::format::Save;
use super::migration::{Migration, MigrationKind, MigrationNote};
use super::migrator::{Gaps, Migrator};
use crate::brain::Brain;
use crate::error::{Error, NameKind};
use crate::ids::AgentId;
use crate::rules::mix;
use crate::store::Store;
use crate::wire::Decoded;

/// How agents come into the states that they did not have before.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arrival {
    Silent,
    /// As ordinary entries, which are logged and run actions.
    Entered,
}

/// The save must have been checked, or just written.
pub(super) fn load(bytes: &[u8], brain: &Brain, arrival: Arrival) -> Decoded<(Image, Migration)> {
    let mut save = Save::open(bytes)?;
    let mut migrator = Migrator::new(&save.names, brain);
    let mut migration = Migration::default();
    let mut store = Store::new(brain);
    (store.now, store.next_seed) = (save.now, save.next_seed);
    store.set_keeps_runs(migrator.matches.is_some());
    store.grow(save.rows.max(save.unstarted.is_some().into()));
    store.rows = save.rows;

    let mut refused = Vec::new();
    for &(name, value) in &save.overrides {
        let param = brain.names().exactly(NameKind::Param, name);
        if param.is_none_or(|param| store.board.set_param(param, value).is_err()) {
            refused.push(name);
        }
    }
    if let Some(values) = &save.unstarted {
        store.board.reset(0);
        for (var, &value) in values.iter().enumerate() {
            migrator.fit_var(var, value, &mut store.board, 0);
        }
        migrator.fit_tuning(&save.unstarted_facts, &mut store.board, 0);
    }
    let mut facts = Vec::new();
    for row in 0..save.rows {
        facts.clear();
        store.board.reset(row);
        let header = save.row(
            |fact| facts.push(fact),
            |var, value| {
                if !migrator.fit_var(var, value, &mut store.board, row) {
                    migrator.tally.add(MigrationKind::VariableDropped, var);
                }
            },
        )?;
        store.set_header(row, header);
        if header.is_alive() {
            migrator.fit_tuning(&facts, &mut store.board, row);
            let clock = store.view(row).now;
            migrator.fit(brain, &facts, store.open(row).1, clock);
            store.living += 1;
            store.index_row(row);
            let id = AgentId::new(row, header.generation());
            migration.note_fault(close_gaps(&mut store, id, &migrator.gaps, arrival));
        }
    }
    *store.mail_mut() = save.free_rows(|row| {
        store.free.push(row as u32);
        Ok(())
    })?;

    migrator.tally.report(&save.names, brain, &mut migration);
    for name in refused {
        migration.note(MigrationKind::OverrideDropped, name, store.living);
    }
    migration.notes.sort_by_key(MigrationNote::kind);
    store.shed_runs();
    let image = Image {
        store,
        is_unstarted: save.unstarted.is_some(),
    };
    Ok((image, migration))
}

fn close_gaps(store: &mut Store, id: AgentId, gaps: &Gaps, arrival: Arrival) -> Result<(), Error> {
    let is_whole = gaps.fresh.is_empty()
        && gaps.lost.is_empty()
        && gaps.unbegun.is_empty()
        && gaps.cancelled.is_empty();
    let moves = arrival == Arrival::Entered && !is_whole;
    if !moves
        && store.brain().chart().tokens.is_empty()
        && !gaps.is_unseeded
        && gaps.undrawn.is_empty()
        && gaps.uncaptured.is_empty()
    {
        return Ok(());
    }
    // The old brain had no RNG, so the agent's own seed is not known.
    let seed = store.next_seed ^ mix(id.to_bits());
    store.call(id.row(), |run| {
        if gaps.is_unseeded {
            run.seed(seed);
        }
        gaps.undrawn.iter().for_each(|&slot| run.draw(slot));
        gaps.uncaptured.iter().for_each(|&wait| run.capture(wait));
        if moves {
            gaps.cancelled
                .iter()
                .for_each(|&(task, ticket)| run.log_cancel(task, ticket));
            run.adapt(&gaps.lost, &gaps.fresh, &gaps.unbegun);
        }
        run.square_tokens();
    })
}
