//! The named brains of the recipes do what their page says.

use std::collections::BTreeSet;

use crate::sandbox::{Sandbox, project_file};

/// Plays a scenario, whose lines are parted by `; `, and gives its entries and cues in the same way.
fn play_at(hz: &str, brain: &str, scenario: &str) -> String {
    let page = std::fs::read_to_string(project_file("docs/recipes.md")).unwrap();
    let sandbox = Sandbox::new();
    for block in page.split("```toml\n# ").skip(1) {
        let (name, rest) = block.split_once('\n').unwrap();
        sandbox.write(name, rest.split_once("```").unwrap().0);
    }
    sandbox.write("scenario", scenario.replace("; ", "\n"));
    let brain = format!("{brain}.brain.toml");
    let checked = sandbox.run(&["check", &brain]);
    assert!(!format!("{checked:?}").contains("warning:"), "{checked:?}");
    let run = sandbox.run(&["trace", &brain, "scenario", "--hz", hz]);
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    let lines = run.stdout.lines().filter(|line| !line.contains(" exit "));
    lines.collect::<Vec<_>>().join("; ").replace(" enter", "")
}

fn play(brain: &str, scenario: &str) -> String {
    play_at("60", brain, scenario)
}

#[test]
fn one_enemy_is_tuned_and_slowed_and_a_variant_gains_a_move() {
    assert_eq!(
        play(
            "brute",
            "tune windup 0.25; step 15; time_scale 0.5; step 120"
        ),
        "0 windup; 15 smash; 135 windup"
    );
    assert_eq!(
        play("warlord", "step 135"),
        "0 windup; 45 smash; 105 roar; 135 windup"
    );
}

#[test]
fn the_lich_never_repeats_an_attack() {
    for (phase, expected) in [
        (1, &["bolt", "summon"][..]),
        (2, &["bolt", "meteor", "summon"]),
    ] {
        let trace = play("lich", &format!("set phase {phase}; step 9000"));
        let states = trace
            .split("; ")
            .map(|line| line.split_once(' ').unwrap().1);
        let attacks: Vec<_> = states.filter(|&state| state != "think").collect();
        assert!(attacks.windows(2).all(|pair| pair[0] != pair[1]));
        assert!(BTreeSet::from_iter(&attacks).into_iter().eq(expected));
    }
}

#[test]
fn the_boar_gores_its_latest_foe() {
    let scenario = "send hit 1; step; set foe.distance 5; send hit 26742883777; step 5; \
        set foe.distance 5; step 2";
    assert_eq!(
        play("boar", scenario),
        "0 graze; 1 chase; 7 emit gore 26742883777 boar/gore.ogg; 7 graze"
    );
}

#[test]
fn the_bandit_draws_a_knife_after_two_shots() {
    assert_eq!(
        play("bandit", "step 200; expect weapon == knife"),
        "0 aim; 60 emit shoot; 60 aim; 120 emit shoot; 120 aim; 121 stab"
    );
}

#[test]
fn the_squire_blocks_some_blows_and_reels_from_the_rest() {
    let trace = play("squire", &"send hit 5; send alarm; step 30; ".repeat(1000));
    let blocks = trace.matches("block").count();
    assert!((250..350).contains(&blocks), "{blocks}");
    let daze = "goto alert; set daze 0.5; goto reel; send alarm; step 40";
    assert_eq!(play("squire", daze), "0 alert; 0 reel; 30 alert");
}

#[test]
fn the_fencer_takes_only_a_recent_attack() {
    let combo = |wait: u32| {
        play(
            "fencer",
            &format!("send attack; step {wait}; send attack; step 30"),
        )
    };
    assert_eq!(combo(10), "0 stand; 0 slash; 24 recover; 24 thrust");
    assert_eq!(combo(5), "0 stand; 0 slash; 24 recover; 34 stand");
}

#[test]
fn the_slime_comes_back_from_the_pool() {
    assert_eq!(
        play(
            "slime",
            "send hit; send hit; step; restart; expect hp == 2; retire"
        ),
        "0 alive; 0 emit stop_humming; 0 dead; 1 alive; 1 emit stop_humming"
    );
}

#[test]
fn an_archer_that_is_stepped_less_often_shoots_less_often() {
    let shots = |hz, turn: &str, turns| {
        play_at(hz, "archer", &turn.repeat(turns))
            .matches("shoot")
            .count()
    };
    assert_eq!(shots("60", "set distance 800; step; ", 3600), 60);
    assert_eq!(shots("3", "set distance 800; step; ", 180), 36);
    assert_eq!(shots("60", "set distance 800; step 20; ", 180), 60);
}
