//! Data that a release has written keeps opening. The samples are never made again.

use mobmind::{Crowd, Replica, Snapshot, Value};

use super::{brain, leaves, step, trace};

const OGRE: &str = include_str!("../../samples/ogre.brain.toml");
const SAVE: &[u8] = include_bytes!("../../samples/ogre-v1.sav");
const FULL_SYNC: &[u8] = include_bytes!("../../samples/ogre-v1-full-sync.message");
const DELTA: &[u8] = include_bytes!("../../samples/ogre-v1-delta.message");

const SAVE_2: &[u8] = include_bytes!("../../samples/ogre-v2.sav");
const FULL_SYNC_2: &[u8] = include_bytes!("../../samples/ogre-v2-full-sync.message");
const DELTA_2: &[u8] = include_bytes!("../../samples/ogre-v2-delta.message");

/// Agents that are suspended, paused, gone, dead and fighting.
fn ogres() -> Crowd {
    let mut crowd = Crowd::new(&brain(OGRE));
    let agents = [(); 5].map(|()| crowd.spawn().unwrap());
    crowd.step(0.35).unwrap();
    crowd.send(agents[0], "stun").unwrap();
    crowd.pause(agents[1]).unwrap();
    crowd.despawn(agents[2]).unwrap();
    crowd.set(agents[3], "hp", 0).unwrap();
    crowd.set_param("windup", 0.5).unwrap();
    crowd.step(0.1).unwrap();
    crowd
}

fn summary(crowd: &Crowd) -> Vec<String> {
    let line = |id| {
        let agent = crowd.agent(id).unwrap();
        let (time, hp) = (
            agent.time_in(agent.leaf()).unwrap(),
            agent.get("hp").unwrap(),
        );
        format!(
            "{} {} for {time} with {hp}",
            id.row(),
            leaves(crowd, id).join(" ")
        )
    };
    crowd.agents().map(line).collect()
}

#[test]
fn saves_of_every_version_open_whole() {
    [SAVE, SAVE_2].into_iter().for_each(opens_whole);
}

fn opens_whole(save: &[u8]) {
    let (mut loaded, mut made) = (Crowd::new(&brain(OGRE)), ogres());
    assert!(
        loaded
            .restore(&Snapshot::from_bytes(save).unwrap())
            .unwrap()
            .is_empty()
    );
    assert_eq!(
        summary(&loaded),
        [
            "0 dazed for 0.1 with 10",
            "1 fight.arms.choose fight.legs.choose for 0.35 with 10",
            "3 dead for 0 with 0",
            "4 fight.arms.choose fight.legs.choose for 0.45 with 10"
        ]
    );
    assert_eq!(loaded.param("windup").unwrap(), Value::from(0.5));
    assert_eq!(loaded.checksum(), made.checksum());
    assert_eq!(loaded.spawn().unwrap(), made.spawn().unwrap());
    for _ in 0..30 {
        assert_eq!(step(&mut loaded, 0.1), step(&mut made, 0.1));
    }
}

#[test]
fn messages_of_every_version_are_followed() {
    are_followed(FULL_SYNC, DELTA);
    are_followed(FULL_SYNC_2, DELTA_2);
}

fn are_followed(full_sync: &[u8], delta: &[u8]) {
    let (mut replica, mut made) = (Replica::new(&brain(OGRE)), ogres());
    replica.apply(full_sync).unwrap();
    assert_eq!(summary(&replica), summary(&made));
    replica.clear_log();
    replica.apply(delta).unwrap();
    assert_eq!(trace(&replica), step(&mut made, 0.5));
    assert_eq!(summary(&replica), summary(&made));
}

#[test]
fn every_platform_writes_the_same_bytes() {
    let mut crowd = ogres();
    assert_eq!(crowd.snapshot().to_bytes(), SAVE_2);
    assert_eq!(crowd.full_sync(), FULL_SYNC_2);
    crowd.step(0.5).unwrap();
    assert_eq!(crowd.delta(), DELTA_2);
}
