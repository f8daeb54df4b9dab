//! A crowd's ids, columns and questions.

use mobmind::{AgentId, Brain, Crowd, Error, Value, VectorLevel};

fn pack() -> Crowd {
    let brain = Brain::from_toml(
        r#"
        [params]
        reach = 150
        windup = 0.75
        [vars]
        distance = inf
        angry = false
        [timers]
        rest = "2s"
        [state.idle]
        go = [{ to = "windup", when = "distance < reach" }]
        [state.windup]
        enter = "start(rest)"
        go = [{ to = "idle", after = "windup" }]
        "#,
    );
    Crowd::new(&brain.unwrap())
}

#[test]
fn a_stale_id_is_an_ordinary_error_even_when_its_row_is_reused() {
    let mut pack = pack();
    let wolf = pack.spawn().unwrap();
    pack.set(wolf, "angry", true).unwrap();
    pack.despawn(wolf).unwrap();
    let cub = pack.spawn().unwrap();
    assert_eq!(cub.row(), wolf.row());
    assert_eq!(pack.get(cub, "angry"), Ok(Value::from(false)));

    for stale in [wolf, AgentId::from_bits(0), AgentId::from_bits(u64::MAX)] {
        let outcomes = [
            pack.send(stale, "howl"),
            pack.goto(stale, "windup"),
            pack.reenter(stale, "idle"),
            pack.set(stale, "angry", true),
            pack.get(stale, "angry").map(drop),
            pack.agent(stale).map(drop),
            pack.pause(stale),
            pack.step_agent(stale, 0.1),
            pack.save_agent(stale).map(drop),
            pack.despawn(stale),
        ];
        assert!(
            outcomes
                .iter()
                .all(|outcome| *outcome == Err(Error::StaleAgent(stale)))
        );
    }
    assert!(pack.agents().eq([cub]));
}

#[test]
fn columns_are_indexed_by_row_and_drive_the_step() {
    let mut pack = pack();
    let wolves = [(); 4].map(|()| pack.spawn().unwrap());
    pack.despawn(wolves[1]).unwrap();
    let distance = pack.brain().var::<f32>("distance").unwrap();
    pack.column_mut(distance)
        .unwrap()
        .copy_from_slice(&[10.0, 10.0, 200.0, 149.0]);
    pack.step(0.1).unwrap();
    assert!(pack.agents_in("windup").unwrap().eq([wolves[0], wolves[3]]));
    assert_eq!(pack.get(wolves[2], distance), Ok(Value::from(200)));
}

#[test]
fn a_param_belongs_to_its_crowd_and_changes_delays_under_way() {
    let mut pack = pack();
    let wolf = pack.spawn().unwrap();
    pack.goto(wolf, "windup").unwrap();
    pack.step(0.5).unwrap();
    pack.set_param("windup", 1.5).unwrap();
    let agent = pack.agent(wolf).unwrap();
    assert_eq!(agent.time_in("windup"), Some(0.5));
    assert_eq!(agent.delay("windup").unwrap().remaining(), 1.0);
    assert_eq!(agent.timer("rest").unwrap().remaining(), 1.5);
    assert_eq!(
        Crowd::new(pack.brain()).param("windup"),
        Ok(Value::from(0.75))
    );
}

#[test]
fn a_refused_call_says_why_and_changes_nothing() {
    let mut pack = pack();
    let wolf = pack.spawn().unwrap();
    let before = pack.checksum();
    let refusals = [
        pack.set(wolf, "distanse", 1),
        pack.set(wolf, "angry", 1),
        pack.set_param("windup", -1),
        pack.goto(wolf, "windupp"),
        pack.step(-0.1),
        pack.step(f64::NAN),
        pack.spawn_with(None, &[("distance", Value::from(true))])
            .map(drop),
        pack.brain().var::<f32>("angry").map(drop),
    ];
    assert_eq!(
        refusals.map(|refusal| refusal.unwrap_err().to_string()),
        [
            "there is no variable named `distanse`; did you mean `distance`?",
            "`angry` holds a flag (true or false)",
            "`windup` is used as a duration, so it cannot be -1: a duration is from 0 to 50 years, and a period is above 0",
            "there is no state named `windupp`; did you mean `windup`?",
            "cannot step by -0.1 s: a step is finite and not negative, and a clock runs for at most 100 years",
            "cannot step by NaN s: a step is finite and not negative, and a clock runs for at most 100 years",
            "`distance` holds a number",
            "`angry` holds a flag (true or false)"
        ]
    );
    assert_eq!(pack.checksum(), before);
}

#[test]
fn the_widest_vector_level_is_used() {
    let mut crowd = Crowd::new(&crate::random::brain(0));
    let levels: Vec<VectorLevel> = VectorLevel::available().collect();
    assert_eq!(Some(&crowd.vector_level()), levels.last());
    assert_eq!(
        crowd.set_vector_level(VectorLevel::Avx512),
        levels.contains(&VectorLevel::Avx512)
    );
}
