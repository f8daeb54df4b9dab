//! Tuning, time scales, restarts and entities, in crowds, machines, replicas and recordings.

use mobmind::{
    Brain, Crowd, Declaration, Machine, RecordOptions, Recording, Replica, SpawnOptions, Value,
    ValueType, What,
};

use super::trace;

const ARCHER: &str = r#"
    replicate = ["foe"]
    params = { reach = 10, aim = 0.5 }
    vars = { distance = 15, foe = { type = "entity" } }
    [state.wait]
    go = [{ to = "aim", when = "distance < reach" }]
    [state.aim]
    go = [{ to = "wait", after = "aim", do = "emit(shoot)" }]
"#;

#[test]
fn tuned_and_slowed_agents_share_a_crowd_with_plain_ones() {
    let brain = Brain::from_toml(ARCHER).unwrap();
    let mut crowd = Crowd::new(&brain);
    let mut replica = Replica::new(&brain);
    crowd.start_recording(RecordOptions::default());
    let far = SpawnOptions::new().tune(brain.param("reach").unwrap(), 20);
    let plain: Vec<_> = (0..70).map(|_| crowd.spawn().unwrap()).collect();
    let [sniper, quick, slow] = [(); 3].map(|()| crowd.spawn_as(&far).unwrap());
    crowd.tune(quick, "aim", 0.25).unwrap();
    crowd.set_time_scale(slow, 0.5).unwrap();
    crowd.set(plain[3], "foe", Value::Entity(u64::MAX)).unwrap();
    let mut shots = Vec::new();
    for step in 1..=61 {
        crowd.step(1.0 / 60.0).unwrap();
        let shooters = crowd
            .log()
            .filter(|entry| matches!(entry.what, What::Cue(_)));
        shots.extend(shooters.map(|entry| (step, entry.agent)));
        replica.apply(&crowd.delta()).unwrap();
        crowd.clear_log();
        for agent in [sniper, quick, slow] {
            let seen = |crowd: &Crowd| crowd.agent(agent).unwrap().delay("aim");
            assert_eq!(seen(&replica), seen(&crowd));
        }
    }
    assert_eq!(
        shots,
        [
            (16, quick),
            (31, sniper),
            (32, quick),
            (48, quick),
            (61, slow)
        ]
    );
    assert_eq!(replica.get(plain[3], "foe"), Ok(Value::Entity(u64::MAX)));

    crowd.map_entities(|id| Some(id - 1));
    crowd.untune(quick, "reach").unwrap();
    crowd.restart(quick).unwrap();
    crowd.retire(sniper).unwrap();
    let mut playback = Recording::from_bytes(&crowd.stop_recording())
        .unwrap()
        .play()
        .unwrap();
    playback.seek_end().unwrap();
    assert_eq!(playback.crowd().checksum(), crowd.checksum());
    assert_eq!(crowd.get(plain[3], "foe"), Ok(Value::Entity(u64::MAX - 1)));

    crowd.despawn(slow).unwrap();
    let heir = crowd.spawn().unwrap();
    let heir = crowd.agent(heir).unwrap();
    assert_eq!(
        (
            heir.id().row(),
            heir.time_scale(),
            heir.tuned_params().count()
        ),
        (slow.row(), 1.0, 0)
    );
}

#[test]
fn a_restart_forgets_all_but_tuning_and_a_retirement_runs_the_exits() {
    let brain = r#"
        params = { p = 1 }
        vars = { n = 0 }
        timers = { t = "9s" }
        cues.born = { n = 0, p = 0, running = false }
        [state]
        enter = "emit(born, n, p, running(t))"
        exit = "emit(gone)"
        [state.a]
        exit = ["n = 5", "start(t)", "raise(stun)"]
        go = [{ to = "b", on = "stun", suspend = true }]
        [state.b]
    "#;
    assert_eq!(
        trace(brain, "tune p 2; send stun; restart; retire"),
        "0 emit born 0 1 false; 0 enter a; 0 suspend a; 0 enter b; 0 exit b; 0 exit a; 0 emit gone; 0 emit born 0 2 false; 0 enter a; 0 exit a; 0 emit gone"
    );
}

#[test]
fn a_machine_is_tuned_slowed_restarted_and_retired() {
    let brain = Brain::from_toml(ARCHER).unwrap();
    let mut archer = Machine::<Vec<String>>::with_brain(&brain)
        .on_update("aim", |seen, mind| {
            seen.push(format!("{} {}", mind.delta(), mind.time()))
        })
        .on_exit("aim", |seen, _| seen.push("exit".into()))
        .build()
        .unwrap();
    let mut seen = Vec::new();
    archer.tune("reach", 20).unwrap();
    archer.set_time_scale(0.5).unwrap();
    archer.step(&mut seen, 0.5).unwrap();
    archer.step(&mut seen, 0.5).unwrap();
    archer.restart(&mut seen).unwrap();
    archer.step(&mut seen, 0.5).unwrap();
    archer.retire(&mut seen).unwrap();
    assert_eq!(seen, ["0.25 0", "0.25 0.25", "exit", "0.25 0", "exit"]);
}

#[test]
fn a_choice_is_saved_by_name() {
    let with = |names: &[&str]| {
        let builder = Brain::builder("b").declare_var("weapon", Declaration::one_of(names));
        builder.state("a", |s| s).build().unwrap()
    };
    let mut crowd = Crowd::new(&with(&["sword", "pistol"]));
    let agent = crowd.spawn().unwrap();
    crowd.set(agent, "weapon", Value::choice("pistol")).unwrap();
    assert!(crowd.reload(&with(&["axe", "bow", "pistol"])).is_empty());
    assert_eq!(crowd.get(agent, "weapon"), Ok(Value::choice("pistol")));
    assert_eq!(
        crowd.reload(&with(&["axe"])).to_string(),
        "1 agent lost the value of the variable `weapon`"
    );
    assert_eq!(crowd.get(agent, "weapon"), Ok(Value::choice("axe")));
}

#[test]
fn a_built_brain_loads_again_with_its_types() {
    let built = Brain::builder("b")
        .var("home", [1.0, -2.5, 3.0])
        .var("foe", Value::Entity(u64::MAX))
        .declare_param(
            "ammo",
            Declaration::of(ValueType::Int).value(6).range(0.0, 9.0),
        )
        .state("a", |s| s.locked())
        .build()
        .unwrap();
    let brain = Brain::from_sources(built.sources()).unwrap();
    assert!(
        brain
            .vars()
            .map(|var| var.start())
            .eq([Value::Point([1.0, -2.5, 3.0]), Value::Entity(u64::MAX)])
    );
    let ammo = brain.param_info("ammo").unwrap();
    assert_eq!((ammo.start(), ammo.max()), (Value::Int(6), Some(9.0)));
}

#[test]
fn brains_that_differ_in_any_setting_do_not_replicate_to_each_other() {
    let go = |keys| {
        Brain::from_toml(&format!(
            "[state.a]\ngo = [{{ on = 'e', {keys} }}]\n[state.b.c]"
        ))
        .unwrap()
    };
    let brains = [
        "to = 'b'",
        "to = 'b', resume = 'deep'",
        "to = 'b', resume = 'shallow'",
        "to = 'b', chance = 0.5",
        "pick = [{ to = 'b' }]",
        "pick = [{ to = 'b', weight = 2 }]",
        "pick = [{ to = 'b' }], max_run = 1",
        "best = [{ to = 'b', score = 1 }]",
        "best = [{ to = 'b', score = 2 }]",
    ]
    .map(go);
    for (position, brain) in brains.iter().enumerate() {
        let message = Crowd::new(brain).full_sync();
        let follows = |other: &Brain| Replica::new(other).apply(&message).is_ok();
        let followers = brains
            .iter()
            .enumerate()
            .filter(|(_, other)| follows(other));
        assert!(followers.map(|(position, _)| position).eq([position]));
    }
}

#[test]
fn a_host_sees_what_exits_assign_and_restarts_with_its_own_values() {
    let text = "vars = { hp = 0, tokens = 1 }\n[state.a]\nenter = 'hp *= 2'\nexit = 'tokens += 1'";
    let mut crowd = Crowd::new(&Brain::from_toml(text).unwrap());
    let agent = crowd.spawn().unwrap();
    crowd.start_recording(RecordOptions::default());
    let parting = crowd.agent(agent).unwrap().vars_after_exit();
    assert_eq!(parting, [Value::from(0), Value::from(2)]);
    let before = crowd.checksum();
    assert!(crowd.restart_with(agent, &[("hp", true.into())]).is_err());
    assert_eq!(crowd.checksum(), before);
    crowd.restart_with(agent, &[("hp", 4.into())]).unwrap();
    let vars = ["hp", "tokens"].map(|var| crowd.get(agent, var).unwrap());
    assert_eq!(vars, [Value::from(8), Value::from(1)]);
    let recording = Recording::from_bytes(&crowd.stop_recording()).unwrap();
    let mut playback = recording.play().unwrap();
    playback.seek_end().unwrap();
    assert_eq!(playback.crowd().checksum(), crowd.checksum());
}
