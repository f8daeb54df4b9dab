use mobmind::{Crowd, DecodeError, Error, Machine, Snapshot, Value};

use super::*;

#[test]
fn a_delay_saved_half_way_fires_once_after_the_rest() {
    let (crowd, agent) = winding_up(0.5);
    for snapshot in [crowd.snapshot(), through_bytes(&crowd.snapshot())] {
        let mut restored = Crowd::new(crowd.brain());
        assert!(restored.restore(&snapshot).unwrap().is_empty());
        assert_eq!(restored.log().count(), 0);
        assert_eq!(leaves(&restored, agent), ["windup"]);
        assert_eq!(restored.time(), crowd.time());
        assert_eq!(step(&mut restored, 0.249), NOTHING);
        assert_eq!(step(&mut restored, 0.001), ["exit windup", "enter dash"]);
    }
}

#[test]
fn a_snapshot_does_not_follow_the_crowd() {
    let (mut crowd, agent) = winding_up(0.5);
    crowd.set_param("reach", 7).unwrap();
    let snapshot = crowd.snapshot();
    let bytes = snapshot.to_bytes();
    crowd.set_param("reach", 8).unwrap();
    crowd.set(agent, "speed", 99).unwrap();
    crowd.step(1.0).unwrap();
    assert_eq!(snapshot.to_bytes(), bytes);
    crowd.restore(&snapshot).unwrap();
    assert_eq!(crowd.param("reach"), Ok(Value::Number(7.0)));
    assert_eq!(crowd.get(agent, "speed"), Ok(Value::Number(0.0)));
}

#[test]
fn ids_and_the_free_list_come_back() {
    let mut crowd = Crowd::new(&brain(CHARGER));
    let ids: Vec<_> = (0..5).map(|_| crowd.spawn().unwrap()).collect();
    for gone in [3, 0, 2] {
        crowd.despawn(ids[gone]).unwrap();
    }
    let snapshot = crowd.snapshot();
    let spawn = |crowd: &mut Crowd| [(); 200].map(|()| crowd.spawn().unwrap());
    let later = spawn(&mut crowd);
    for snapshot in [&snapshot, &through_bytes(&snapshot)] {
        crowd.restore(snapshot).unwrap();
        assert!(crowd.agents().eq([ids[1], ids[4]]));
        assert!(!later.iter().any(|&id| crowd.contains(id)));
        assert_eq!(spawn(&mut crowd), later);
    }
}

#[test]
fn rollback_crosses_the_growth_of_a_big_crowd() {
    let mut crowd = Crowd::new(&brain(CHARGER));
    let mut history = Vec::new();
    for size in [0, 70, 4096, 4200, 8300] {
        while crowd.len() < size {
            let agent = crowd.spawn().unwrap();
            crowd.set(agent, "distance", agent.row() as f32).unwrap();
        }
        let snapshot = crowd.snapshot();
        history.push((snapshot, step(&mut crowd, 0.4), crowd.checksum()));
    }
    let mut reused = Snapshot::new();
    for position in [0, 4, 1, 3, 2, 4] {
        let (snapshot, trace, checksum) = &history[position];
        crowd.restore(snapshot).unwrap();
        crowd.snapshot_into(&mut reused);
        let mut fresh = Crowd::new(crowd.brain());
        fresh.restore(&reused).unwrap();
        for crowd in [&mut crowd, &mut fresh] {
            assert_eq!(crowd.agents().count(), snapshot.len());
            assert_eq!(&step(crowd, 0.4), trace);
            assert_eq!(crowd.checksum(), *checksum);
        }
    }
}

#[test]
fn every_cut_and_every_flipped_bit_is_refused() {
    let bytes = winding_up(0.5).0.snapshot().to_bytes();
    for end in 0..bytes.len() {
        assert!(Snapshot::from_bytes(&bytes[..end]).is_err(), "cut at {end}");
    }
    for bit in 0..8 * bytes.len() {
        let mut altered = bytes.clone();
        altered[bit / 8] ^= 1 << (bit % 8);
        assert!(Snapshot::from_bytes(&altered).is_err(), "bit {bit}");
    }
    let fault = |bytes: &[u8]| Snapshot::from_bytes(bytes).unwrap_err();
    assert_eq!(fault(&[&bytes[..], &[0]].concat()), DecodeError::Damaged);
    assert_eq!(
        fault(b"[state.a]").to_string(),
        "this is not a mobmind save"
    );
    assert_eq!(
        fault(b"MOBSAVE\x03").to_string(),
        "the data is in version 3 of its format, and this release of mobmind reads up to version 2"
    );
}

#[test]
fn an_empty_snapshot_empties_a_crowd() {
    let (mut crowd, _) = winding_up(0.5);
    crowd.restore(&through_bytes(&Snapshot::new())).unwrap();
    assert_eq!(crowd.checksum(), Crowd::new(crowd.brain()).checksum());
}

#[test]
fn the_checksum_ignores_what_cannot_matter() {
    let (mut crowd, agent) = winding_up(0.5);
    let gone = crowd.spawn().unwrap();
    crowd.despawn(gone).unwrap();
    crowd.set(agent, "speed", f32::NAN).unwrap();
    let before = crowd.checksum();
    let speed = crowd.brain().var::<f32>("speed").unwrap();
    let column = crowd.column_mut(speed).unwrap();
    column.copy_from_slice(&[-f32::NAN, 12.0]);
    crowd.reserve(500);
    crowd.clear_log();
    assert_eq!(crowd.checksum(), before);
    crowd.set(agent, "speed", 1).unwrap();
    assert_ne!(crowd.checksum(), before);
}

#[test]
fn an_agent_moves_to_a_crowd_with_another_clock() {
    let (mut home, agent) = winding_up(0.5);
    let saved = home.save_agent(agent).unwrap();
    home.pause(agent).unwrap();
    let paused = through_bytes(&home.save_agent(agent).unwrap());

    let mut away = Crowd::new(&brain(CHARGER));
    away.step(100.0).unwrap();
    let (moved, migration) = away.spawn_saved(&saved).unwrap();
    let (frozen, _) = away.spawn_saved(&paused).unwrap();
    assert!(migration.is_empty());
    assert_eq!(trace(&away), ["spawn", "spawn"]);
    assert_eq!(away.get(moved, "distance"), Ok(Value::Number(10.0)));
    assert_eq!(step(&mut away, 0.25), ["exit windup", "enter dash"]);
    assert_eq!(away.agent(frozen).unwrap().time_in("windup"), Some(0.5));

    away.restore_agent(moved, &saved).unwrap();
    assert!(away.agents_in("windup").unwrap().eq([moved, frozen]));
    assert_eq!(step(&mut away, 0.25), ["exit windup", "enter dash"]);
    let both = away.snapshot();
    assert_eq!(away.spawn_saved(&both), Err(Error::NotOneAgent(2)));
}

fn chronicler(text: &str) -> Machine<Vec<&'static str>> {
    Machine::<Vec<&str>>::with_brain(&brain(text))
        .on_enter("chase", |calls, _| calls.push("chase"))
        .on_enter("windup", |calls, _| calls.push("windup"))
        .on_enter("dash", |calls, _| calls.push("dash"))
        .build()
        .unwrap()
}

#[test]
fn a_machine_is_restored_without_a_hook() {
    let (mut machine, mut calls) = (chronicler(CHARGER), Vec::new());
    machine.set("distance", 10).unwrap();
    let unstarted = machine.snapshot();
    machine.step(&mut calls, 0.1).unwrap();
    machine.step(&mut calls, 0.5).unwrap();
    let saved = machine.snapshot();

    for snapshot in [&saved, &through_bytes(&saved)] {
        let (mut other, mut calls) = (chronicler(CHARGER), Vec::new());
        other.restore(snapshot).unwrap();
        assert_eq!(other.checksum(), machine.checksum());
        other.step(&mut calls, 0.24).unwrap();
        assert_eq!(calls, NOTHING);
        other.step(&mut calls, 0.01).unwrap();
        assert_eq!(calls, ["dash"]);
    }
    for snapshot in [&unstarted, &through_bytes(&unstarted)] {
        calls.clear();
        machine.set("distance", 999).unwrap();
        machine.restore(snapshot).unwrap();
        machine.step(&mut calls, 0.1).unwrap();
        assert_eq!(calls, ["chase", "windup"]);
    }
    assert_eq!(
        machine.restore(&Snapshot::new()),
        Err(Error::NotOneAgent(0))
    );
}

#[test]
fn a_machine_and_a_crowd_trade_agents() {
    let (mut crowd, agent) = winding_up(0.5);
    crowd.pause(agent).unwrap();
    let mut machine = chronicler(CHARGER);
    machine.restore(&crowd.snapshot()).unwrap();
    machine.step(&mut Vec::new(), 0.1).unwrap();
    let (back, _) = crowd.spawn_saved(&machine.snapshot()).unwrap();
    assert_eq!(crowd.agent(back).unwrap().time_in("windup"), Some(0.6));
}

#[test]
fn a_reloaded_machine_calls_the_hooks_of_where_it_lands() {
    let (mut machine, mut calls) = (chronicler(CHARGER), Vec::new());
    machine.switch_to(&mut calls, "dash").unwrap();
    calls.clear();
    let migration = machine.reload(&mut calls, &brain("[state.windup]\n[state.chase]"));
    assert_eq!(calls, ["windup"]);
    assert_eq!(migration.notes()[0].name(), "dash");
    machine.switch_to(&mut calls, "chase").unwrap();
    assert_eq!(calls, ["windup", "chase"]);
}

#[cfg(feature = "serde")]
#[test]
fn serde_carries_a_snapshot_and_refuses_an_altered_one() {
    let (mut crowd, _) = winding_up(0.5);
    let (json, checksum) = (serde_json::json!(crowd.snapshot()), crowd.checksum());
    crowd.step(1.0).unwrap();
    crowd
        .restore(&serde_json::from_value(json.clone()).unwrap())
        .unwrap();
    assert_eq!(crowd.checksum(), checksum);
    let mut altered = json;
    altered[20] = 255.into();
    let error = serde_json::from_value::<Snapshot>(altered).unwrap_err();
    assert!(error.to_string().contains("checksum"), "{error}");
}
