//! Tokens, shared variables and told events.

use mobmind::{AgentId, Brain, Crowd, RecordOptions, Recording, Snapshot, SpawnOptions, Squads};

use super::{lines_with, refused, run};

const GUARD: &str = r#"
    tokens.melee = { count = 1, rest = "REST" }
    [state.c]
    choose = "first"
    [state.c.strike]
    claim = "melee"
    steps = ["wait(0.1s)"]
    [state.c.flank]
    steps = ["wait(1/60s)"]
"#;

const CHASER: &str = r#"
    tokens.melee = { count = 1, rest = "REST" }
    [state.wait]
    go = [{ to = "strike" }]
    [state.strike]
    claim = "melee"
    go = [{ to = "wait", after = "0.1s" }, { to = "wait", failed = true }]
"#;

fn strikes(brain: &str, rest: &str, scenario: &str) -> String {
    let entries = lines_with("enter", &brain.replace("REST", rest), scenario);
    let strikes = entries.split("; ").filter(|line| line.contains("strike"));
    Vec::from_iter(strikes)
        .join("; ")
        .replace(" enter c.strike", "")
        .replace(" enter strike", "")
}

#[test]
fn askers_take_turns_in_the_order_of_their_refusal() {
    assert_eq!(
        strikes(CHASER, "0", "spawn b; spawn c; step 30"),
        "2; 9 @b; 16 @c; 23; 30 @b"
    );
    assert_eq!(strikes(CHASER, "0.1s", "spawn b; step 30"), "2; 15 @b; 28");
}

#[test]
fn a_chooser_waits_for_the_answer_before_it_passes_a_child_over() {
    let trace = lines_with("enter", &GUARD.replace("REST", "0"), "spawn b; step 2");
    assert_eq!(
        trace,
        "0 enter c; 0 enter c @b; 2 enter c.strike; 2 enter c.flank @b"
    );
}

#[test]
fn a_token_goes_back_on_restart_and_despawn_and_goto_needs_a_free_one() {
    assert_eq!(
        strikes(
            CHASER,
            "0",
            "spawn b; step 3; restart; step; as b; despawn; as me; step"
        ),
        "2; 4 @b; 5"
    );
    assert_eq!(strikes(CHASER, "0", "goto strike"), "0");
    refused(
        &CHASER.replace("REST", "0"),
        "spawn b; goto strike; as b; goto strike",
        "none is free",
    );
}

#[test]
fn a_claim_that_cannot_wait_is_refused_at_load() {
    let claim = "[state.a.strike]\nclaim = 'melee'";
    for (first, words) in [
        ("", "entered by default"),
        (
            "[state.a.idle]\ngo = [{ to = 'strike', on = 'hit' }]",
            "list the event under `[buffers]`",
        ),
        (
            "[state.a.idle]\ngo = [{ to = 'a', resume = 'deep', after = 1 }]",
            "`resume` would enter it",
        ),
    ] {
        refused(&format!("tokens.melee = {{}}\n{first}\n{claim}"), "", words);
    }
    let buffered = format!(
        "tokens.melee = {{}}\nbuffers.hit = 0.1\n[state.a.idle]\ngo = [{{ to = 'strike', on = 'hit' }}]\n{claim}"
    );
    assert_eq!(
        lines_with("a.strike", &buffered, "send hit; step 3"),
        "1 enter a.strike"
    );
}

const SENTRY: &str = r#"
    shared = { alarm = 0 }
    events.spotted = { at = 0 }
    cues.heard = { at = 0, alarm = 0 }
    [state.a]
    go = [
        { on = "see", do = ["alarm += 1", "tell(spotted, alarm + 10)", "tell(spotted, alarm + 20)"] },
        { on = "spotted", do = "emit(heard, event.at, alarm)" },
    ]
"#;

#[test]
fn writes_add_up_and_the_others_get_the_last_of_an_event() {
    let scenario =
        "spawn b; spawn c; send see; as b; send see; expect alarm == 0; step; expect alarm == 2";
    assert_eq!(
        lines_with("emit", SENTRY, scenario),
        "1 emit heard 20 2; 1 emit heard 20 2 @b; 1 emit heard 20 2 @c"
    );
    assert_eq!(
        lines_with(
            "emit",
            SENTRY,
            "spawn b; set alarm 5; send see; despawn; as b; step 3"
        ),
        "1 emit heard 25 6 @b"
    );
}

#[test]
fn a_squad_spans_brains_and_a_scenario_restores_it_whole() {
    let dog = "events.spotted = { loud = true, at = 0 }\ncues.bark = { at = 0 }\n[state.d]\ngo = [{ on = 'spotted', do = 'emit(bark, event.at)' }]";
    let trace = run(
        &[("sentry", SENTRY), ("dog", dog)],
        "spawn rex dog; send see; save s; as rex; despawn; restore s; step; show",
    );
    assert_eq!(
        trace.unwrap()[2..],
        ["1 emit bark 20 @rex", "1 active d @rex"]
    );
}

#[test]
fn an_agent_in_no_squad_is_a_squad_of_one() {
    let mut crowd = Crowd::new(&Brain::from_toml(&CHASER.replace("REST", "1s")).unwrap());
    let agents = [(); 2].map(|()| crowd.spawn().unwrap());
    let mut striking = |seconds| {
        crowd.step(seconds).unwrap();
        crowd.agents_in("strike").unwrap().count()
    };
    assert_eq!([0.1, 0.1, 0.9, 0.1].map(&mut striking), [2, 0, 0, 2]);
    crowd.set_squad(agents[0], Some("new")).unwrap();
    assert!(crowd.agents_in("strike").unwrap().eq([agents[1]]));

    let mut crowd = Crowd::new(&Brain::from_toml(SENTRY).unwrap());
    let sentry = crowd.spawn().unwrap();
    (0..2).for_each(|_| crowd.send(sentry, "see").unwrap());
    assert_eq!(crowd.get(sentry, "alarm"), Ok(2.into()));
}

const NAMES: [&str; 2] = ["red", "blue"];

/// Two brains with two tokens to each squad.
#[derive(Clone)]
struct World {
    crowds: [Crowd; 2],
    squads: Squads,
}

impl World {
    fn brains() -> [Brain; 2] {
        [GUARD, CHASER].map(|text| {
            Brain::from_toml(
                &text
                    .replace("REST", "0.05s")
                    .replace("count = 1", "count = 2"),
            )
            .unwrap()
        })
    }

    fn new(agents: usize) -> Self {
        let mut crowds = Self::brains().map(|brain| Crowd::new(&brain));
        for agent in 0..agents {
            crowds[agent % 2]
                .spawn_as(&SpawnOptions::new().squad(NAMES[agent / 2 % 2]))
                .unwrap();
        }
        Self {
            crowds,
            squads: Squads::new(),
        }
    }

    fn update(&mut self, seconds: f64) {
        self.squads
            .update(seconds, &mut self.crowds.each_mut())
            .unwrap();
    }

    fn step(&mut self) {
        self.crowds
            .iter_mut()
            .for_each(|crowd| crowd.step(1.0 / 60.0).unwrap());
    }

    /// Those who act on a token: in the state, and not failed.
    fn strikers(&self, squad: &str) -> Vec<(usize, AgentId)> {
        let of = |position: usize| {
            let crowd = &self.crowds[position];
            let strikes = move |&id: &AgentId| {
                let agent = crowd.agent(id).unwrap();
                agent.squad() == Some(squad) && agent.has_succeeded("strike") != Some(false)
            };
            crowd
                .agents_in("strike")
                .unwrap()
                .filter(strikes)
                .map(move |id| (position, id))
        };
        of(0).chain(of(1)).collect()
    }

    fn meddle(&mut self, rng: &mut fastrand::Rng, kept: &mut [Snapshot]) {
        let which = rng.usize(..2);
        let crowd = &mut self.crowds[which];
        let Some(agent) = crowd.agent_at(rng.usize(..crowd.rows())) else {
            return;
        };
        match rng.usize(..12) {
            0 => {
                _ = crowd
                    .spawn_as(&SpawnOptions::new().squad(NAMES[rng.usize(..2)]))
                    .unwrap()
            }
            1 if crowd.len() > 2 => crowd.despawn(agent).unwrap(),
            2 => crowd.restart(agent).unwrap(),
            3 => crowd.set_squad(agent, Some(NAMES[rng.usize(..2)])).unwrap(),
            4 => _ = crowd.reload(&Self::brains()[which]),
            5 => kept[which] = crowd.save_agent(agent).unwrap(),
            6 => _ = crowd.restore_agent(agent, &kept[which]),
            7 => _ = crowd.spawn_saved(&kept[which]),
            8 => _ = self.squads.goto(crowd, agent, "strike"),
            9 => crowd.set_time_scale(agent, rng.f32() * 2.0).unwrap(),
            10 => {
                let bytes = crowd.snapshot().to_bytes();
                crowd
                    .restore(&Snapshot::from_bytes(&bytes).unwrap())
                    .unwrap();
                self.squads = Squads::from_bytes(&self.squads.to_bytes()).unwrap();
            }
            _ => {}
        }
    }
}

#[test]
fn no_squad_ever_has_more_holders_than_tokens_and_recordings_replay_it() {
    for seed in 0..12 {
        let (mut world, mut rng) = (World::new(12), fastrand::Rng::with_seed(seed));
        let (mut kept, mut past, mut full) = (vec![Snapshot::new(); 2], world.clone(), 0);
        world.crowds[0].start_recording(RecordOptions::default());
        for _ in 0..150 {
            (0..rng.usize(..3)).for_each(|_| world.meddle(&mut rng, &mut kept));
            match rng.usize(..40) {
                0 => past = world.clone(),
                // Even one crowd alone may be wound back.
                1 => _ = world.crowds[1].restore(&past.crowds[1].snapshot()).unwrap(),
                _ => {}
            }
            world.update(1.0 / 60.0);
            let after_update = NAMES.map(|squad| world.strikers(squad).len());
            world.step();
            let counts = [after_update, NAMES.map(|squad| world.strikers(squad).len())];
            assert!(
                counts.as_flattened().iter().all(|&count| count <= 2),
                "seed {seed}"
            );
            full += usize::from(counts[1] == [2, 2]);
        }
        assert!(full > 10, "seed {seed}: {full}");
        let mut playback = Recording::from_bytes(&world.crowds[0].stop_recording())
            .unwrap()
            .play()
            .unwrap();
        playback.seek_end().unwrap();
        assert_eq!(
            playback.crowd().checksum(),
            world.crowds[0].checksum(),
            "seed {seed}"
        );
    }
}

#[test]
fn nobody_starves_and_lowering_the_count_evicts_nobody() {
    let (mut world, mut served) = (World::new(24), std::collections::HashSet::new());
    for _ in 0..200 {
        world.step();
        world.update(1.0 / 60.0);
        served.extend(NAMES.iter().flat_map(|squad| world.strikers(squad)));
    }
    assert_eq!(served.len(), 24);
    while world.strikers("red").is_empty() {
        world.step();
        world.update(1.0 / 60.0);
    }
    let holders = world.strikers("red");
    world.squads.set_token_count("red", "melee", Some(0));
    world.update(0.0);
    assert_eq!(world.strikers("red"), holders);
    for _ in 0..20 {
        world.step();
        world.update(1.0 / 60.0);
    }
    assert_eq!(world.strikers("red"), []);
}

#[cfg(feature = "rayon")]
#[test]
fn the_same_agents_get_the_tokens_on_any_number_of_threads() {
    let [one, four] = [1, 4].map(|threads| {
        let mut world = World::new(8400);
        world
            .crowds
            .iter_mut()
            .for_each(|crowd| crowd.set_threads(threads));
        for _ in 0..14 {
            world.step();
            world.update(1.0 / 60.0);
        }
        (
            NAMES.map(|squad| world.strikers(squad)),
            world.squads.to_bytes(),
        )
    });
    assert!(one == four && one.0.iter().all(|holders| holders.len() == 2));
}
