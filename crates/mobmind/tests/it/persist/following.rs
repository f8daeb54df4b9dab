//! Replicas of random brains agree with their authority, whatever its host does.

use mobmind::{Crowd, Replica, What};

use super::siege::{Vars, log_of, reading, turn};
use crate::random::{self, Dice, cases};

#[test]
fn a_replica_has_its_authoritys_log_and_reads_the_same() {
    let mut entries = 0;
    for seed in cases(80) {
        let (brain, mut dice) = (random::brain(seed), Dice(seed));
        let mut server = Crowd::new(&brain);
        // Each replica, with the entries that it is owed.
        let mut clients = vec![(Replica::new(&brain), Vec::new())];
        server.clear_log();
        clients[0].0.apply(&server.delta()).unwrap();
        for step in 0..40 {
            let is_calm = turn(&mut server, dice.next());
            let log = log_of(&server);
            entries += log.len();
            clients
                .iter_mut()
                .for_each(|(_, owed)| owed.extend_from_slice(&log));
            server.clear_log();
            if dice.one_in(12) {
                let mut joiner = Replica::new(&brain);
                joiner.apply(&server.full_sync()).unwrap();
                assert_eq!(
                    reading(&joiner, Vars::Replicated),
                    reading(&server, Vars::Replicated)
                );
                joiner.clear_log();
                clients.push((joiner, Vec::new()));
            }
            if dice.one_in(3) && is_calm {
                continue;
            }
            let delta = server.delta();
            for (client, owed) in &mut clients {
                client.step(dice.step()).unwrap();
                client.apply(&delta).unwrap();
                let place = format!("seed {seed}, step {step}");
                assert_eq!(log_of(client), std::mem::take(owed), "{place}");
                assert_eq!(
                    reading(client, Vars::Replicated),
                    reading(&server, Vars::Replicated),
                    "{place}"
                );
                client.clear_log();
            }
            if !is_calm {
                break;
            }
        }
    }
    assert!(entries > 10_000, "the brains hardly moved");
}

/// What a game knows that reads nothing but the log: who is in which states.
#[derive(Default)]
struct Stage(std::collections::BTreeMap<mobmind::AgentId, Vec<String>>);

impl Stage {
    fn watch(&mut self, replica: &mut Replica) {
        for entry in replica.log() {
            let path = |state| replica.brain().path(state).to_owned();
            match entry.what {
                What::Spawn => assert!(self.0.insert(entry.agent, Vec::new()).is_none()),
                What::Despawn => assert!(self.0.remove(&entry.agent).is_some()),
                What::Enter(state) | What::Return(state) => {
                    self.0.get_mut(&entry.agent).unwrap().push(path(state));
                }
                What::Exit(state) | What::Suspend(state) => {
                    let states = self.0.get_mut(&entry.agent).unwrap();
                    states.retain(|own| *own != path(state));
                }
                _ => {}
            }
        }
        replica.clear_log();
        assert_eq!(self.0.len(), replica.len());
        for (&id, shown) in &mut self.0 {
            let states = replica.agent(id).unwrap().active_states();
            let mut active: Vec<_> = states.map(|state| replica.brain().path(state)).collect();
            active.sort();
            shown.sort();
            assert_eq!(*shown, active);
        }
    }
}

#[test]
fn the_log_keeps_up_through_losses_restores_and_moved_agents() {
    let mut mended = 0;
    for seed in cases(80) {
        let (brain, mut dice) = (random::brain(seed), Dice(seed));
        let (mut server, mut client) = (Crowd::new(&brain), Replica::new(&brain));
        let (mut earlier, mut stage) = (server.snapshot(), Stage::default());
        for step in 0..40 {
            if !turn(&mut server, dice.next()) {
                break;
            }
            let agents = Vec::from_iter(server.agents());
            match dice.below(16) {
                0 => server.snapshot_into(&mut earlier),
                1 => drop(server.restore(&earlier).unwrap()),
                2 => drop(server.delta()),
                3 => drop(server.full_sync()),
                4 => server.clear_log(),
                choice @ (5 | 6) if !agents.is_empty() => {
                    let saved = server.save_agent(dice.pick(&agents)).unwrap();
                    match choice {
                        5 => drop(server.spawn_saved(&saved).unwrap()),
                        _ => drop(server.restore_agent(dice.pick(&agents), &saved).unwrap()),
                    }
                }
                _ => {}
            }
            if dice.one_in(3) {
                continue;
            }
            if let Err(error) = client.apply(&server.delta()) {
                assert!(
                    !matches!(error, mobmind::SyncError::Malformed(_)),
                    "seed {seed}: {error}"
                );
                client.apply(&server.full_sync()).unwrap();
                mended += 1;
            }
            stage.watch(&mut client);
            let readings = [&*client, &server].map(|crowd| reading(crowd, Vars::Replicated));
            assert_eq!(readings[0], readings[1], "seed {seed}, step {step}");
        }
        let mut heir = client.into_crowd();
        let _ = (0..5).all(|seed| turn(&mut heir, seed));
    }
    assert!(mended > 20);
}

#[test]
fn the_log_keeps_up_with_an_agent_that_moves_on_after_it_was_restored() {
    let brain = crate::probe::brain("[state.a]\n[state.b]\n[state.c]");
    let (mut server, mut client) = (Crowd::new(&brain), Replica::new(&brain));
    let agent = server.spawn().unwrap();
    let in_a = server.save_agent(agent).unwrap();
    server.goto(agent, "b").unwrap();
    client.apply(&server.delta()).unwrap();

    server.restore_agent(agent, &in_a).unwrap();
    server.goto(agent, "c").unwrap();
    client.apply(&server.delta()).unwrap();
    let mut stage = Stage::default();
    stage.watch(&mut client);
    assert_eq!(stage.0[&agent], ["c"]);
}

#[test]
fn a_replica_follows_a_reload_to_any_other_brain() {
    for seed in cases(60) {
        let brain = random::brain(seed);
        let (mut server, mut client) = (Crowd::new(&brain), Replica::new(&brain));
        for step in 0..30 {
            if !turn(&mut server, seed * 100 + step) {
                break;
            }
            if step % 7 == 6 {
                server.reload(&random::brain(seed + step / 8));
                client.reload(&random::brain(seed + step / 8));
            }
            client
                .apply(&server.delta())
                .unwrap_or_else(|error| panic!("seed {seed}: {error}"));
            let readings = [&*client, &server].map(|crowd| reading(crowd, Vars::Replicated));
            assert_eq!(readings[0], readings[1], "seed {seed}, step {step}");
        }
    }
}

#[test]
#[cfg(feature = "scxml")]
fn a_chart_with_history_and_delayed_sends_is_followed_through_saves() {
    let chart = r#"<scxml xmlns="http://www.w3.org/2005/07/scxml">
        <parallel id="both">
          <history id="past" type="deep"/>
          <state id="left"><state id="a"><transition event="tick" target="b d"/></state><state id="b"/></state>
          <state id="right"><state id="c"><onentry><send event="tick" delay="250ms"/></onentry></state><state id="d"/></state>
          <transition event="leave" target="away"/>
        </parallel>
        <state id="away"><onentry><send event="back" delay="1s"/></onentry><transition event="back" target="past"/></state>
    </scxml>"#;
    let brain = mobmind::Brain::load("chart.scxml", chart).unwrap();
    let (mut server, mut client) = (Crowd::new(&brain), Replica::new(&brain));
    let agent = server.spawn().unwrap();
    for step in 1..=15 {
        server.step(0.1).unwrap();
        if step == 5 {
            server.send(agent, "leave").unwrap();
        }
        server
            .restore(&super::through_bytes(&server.snapshot()))
            .unwrap();
        if step == 1 {
            client.apply(&server.full_sync()).unwrap();
            client.clear_log();
            server.clear_log();
        }
        client.apply(&server.delta()).unwrap();
    }
    assert_eq!(log_of(&client), log_of(&server));
    assert_eq!(super::leaves(&client, agent), ["b", "d"]);
    assert_eq!(client.agent(agent).unwrap().time_in("b"), Some(0.0));
}

#[test]
fn a_saved_agent_is_seen_to_enter_its_states_before_it_leaves_them() {
    let brain = crate::probe::brain("[state.a.x]\n[state.a.y]");
    let (mut server, mut client) = (Crowd::new(&brain), Replica::new(&brain));
    let first = server.spawn().unwrap();
    client.apply(&server.delta()).unwrap();
    client.clear_log();

    let saved = server.save_agent(first).unwrap();
    let (second, _) = server.spawn_saved(&saved).unwrap();
    server.goto(second, "y").unwrap();
    client.apply(&server.delta()).unwrap();
    let expected = [
        "spawn",
        "catchup",
        "enter a",
        "enter a.x",
        "exit a.x",
        "enter a.y",
    ];
    assert_eq!(super::trace(&client), expected);

    // A reload right after it leaves no gap.
    server.spawn_saved(&saved).unwrap();
    server.reload(&brain);
    client.reload(&brain);
    client.apply(&server.delta()).unwrap();
    assert_eq!(client.agents_in("x").unwrap().count(), 2);
}
