//! The inspector over a running crowd.

use egui::accesskit::Role;
use egui::{Event, Key, Vec2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use mobmind::{AgentId, Brain, Crowd, Value};
use mobmind_inspector::{Clock, Command, Inspector};

use crate::screen::Screen;
use crate::{WOLF, brain};

struct Game {
    crowd: Crowd,
    inspector: Inspector,
    step: u64,
    can_seek: bool,
    commands: Vec<Command>,
}

type Desk = Harness<'static, Game>;

fn open_at(size: Vec2, brain: &Brain, agents: usize) -> (Desk, Vec<AgentId>) {
    let mut game = Game {
        crowd: Crowd::new(brain),
        inspector: Inspector::default(),
        step: 0,
        can_seek: true,
        commands: Vec::new(),
    };
    let agents = (0..agents).map(|_| game.crowd.spawn().unwrap()).collect();
    game.inspector.observe(&game.crowd, 0);
    game.crowd.clear_log();
    let show = |ui: &mut egui::Ui, game: &mut Game| {
        let clock = match game.can_seek {
            true => Clock::seekable(game.step, 0..=game.step, true),
            false => Clock::running(game.step),
        };
        game.commands
            .extend(game.inspector.show(ui, &game.crowd, &clock));
        game.inspector.apply_edits(&mut game.crowd);
    };
    (
        Harness::builder()
            .with_size(size)
            .build_ui_state(show, game),
        agents,
    )
}

fn open(agents: usize) -> (Desk, Vec<AgentId>) {
    open_at(vec2(1200.0, 900.0), &brain(WOLF), agents)
}

/// Takes steps of a tenth of a second.
fn advance(desk: &mut Desk, steps: u64) {
    let game = desk.state_mut();
    for _ in 0..steps {
        game.crowd.step(0.1).unwrap();
        game.step += 1;
        game.inspector.observe(&game.crowd, game.step);
        game.crowd.clear_log();
    }
    desk.run_steps(2);
}

fn bring_near(desk: &mut Desk, agent: AgentId) {
    desk.state_mut().crowd.set(agent, "distance", 90).unwrap();
}

#[track_caller]
fn assert_lit(desk: &Desk, from: &str, to: &str) {
    let rect = |state: &str| desk.get_by_label(&format!("State {state}")).rect();
    let arrows = desk.lit_arrows();
    let (first, last) = (arrows[0][0], *arrows.last().unwrap().last().unwrap());
    assert!(rect(from).expand(2.0).contains(first), "it leaves {from}");
    assert!(rect(to).expand(10.0).contains(last), "it reaches {to}");
}

#[test]
fn it_shows_states_variables_timers_and_the_last_transition() {
    let (mut desk, wolves) = open(1);
    assert_eq!(desk.active(), ["chase"]);
    assert!(desk.lit_arrows().is_empty());
    desk.expect("213");
    desk.expect("rest: not running");

    bring_near(&mut desk, wolves[0]);
    advance(&mut desk, 3);
    assert_eq!(desk.active(), ["windup"]);
    assert_lit(&desk, "chase", "windup");
    desk.expect("90");
    desk.expect("windup for 0.20 s");
    desk.expect("delay: 0.30 of 0.50 s left");

    advance(&mut desk, 10);
    assert_eq!(desk.lit_arrows().len(), 1);
    assert_lit(&desk, "bite", "chase");
    desk.expect("rest: 1.50 of 2.00 s left");
    desk.expect("6: windup -> bite (after 0.5s)");
    let stays = [
        "chase, steps 0 to 0",
        "windup, steps 1 to 5",
        "bite, steps 6 to 7",
        "chase, steps 8 to 13",
    ];
    assert_eq!(desk.bars(), stays);
}

#[test]
fn clicking_a_state_or_an_event_says_why_not_and_keeps_up() {
    let (mut desk, wolves) = open(1);
    desk.click("State windup");
    desk.expect("nothing leads to `windup` right now");
    desk.expect("distance < reach: 213 < 150");

    bring_near(&mut desk, wolves[0]);
    desk.run_steps(2);
    desk.expect("nothing stops it");
    desk.click("hit");
    desk.expect("event.damage > 5: 1 > 5");
}

#[test]
fn one_of_ten_thousand_is_found_by_state_or_number_and_has_a_past() {
    let (mut desk, wolves) = open(10_000);
    bring_near(&mut desk, wolves[7777]);
    advance(&mut desk, 2);
    desk.click("State windup");
    desk.expect("Other agents in it: 1");
    desk.click("Show one");
    assert_eq!(desk.state().inspector.selected(), Some(wolves[7777]));
    assert_eq!(desk.bars(), ["chase, steps 0 to 0", "windup, steps 1 to 2"]);

    desk.get_by_role(Role::ComboBox).click();
    desk.run_steps(3);
    desk.expect("0v1: chase");
    assert!(desk.texts().len() < 200, "only the rows in sight are drawn");
    desk.get_by_role(Role::TextInput).focus();
    desk.step();
    desk.get_by_role(Role::TextInput).type_text("9999");
    desk.run_steps(2);
    desk.click("9999v1: chase");
    assert_eq!(desk.state().inspector.selected(), Some(wolves[9999]));
    desk.click("Next");
    assert_eq!(desk.state().inspector.selected(), Some(wolves[0]));
    desk.click("Previous");
    assert_eq!(desk.state().inspector.selected(), Some(wolves[9999]));
}

#[test]
fn the_controls_ask_the_host_to_move_in_time() {
    let (mut desk, wolves) = open(1);
    bring_near(&mut desk, wolves[0]);
    advance(&mut desk, 10);
    for label in [
        "Play",
        "Step",
        "Back",
        "Last change",
        "6: windup -> bite (after 0.5s)",
    ] {
        desk.click(label);
    }
    let slider = desk.get_by_role(Role::Slider).rect();
    desk.click_at(slider.center());
    let seeks = [9, 8, 6, 5].map(Command::Seek);
    let mut commands = std::mem::take(&mut desk.state_mut().commands);
    commands.dedup();
    assert_eq!(
        commands,
        [&[Command::Play, Command::Step], &seeks[..]].concat()
    );

    desk.state_mut().can_seek = false;
    desk.run_steps(2);
    desk.click("6: windup -> bite (after 0.5s)");
    desk.click("Timeline");
    assert!(!desk.has("Play") && desk.state().commands.is_empty());
}

#[test]
fn going_on_from_the_past_forgets_the_future() {
    let (mut desk, wolves) = open(1000);
    advance(&mut desk, 2);
    let saved = desk.state().crowd.snapshot();
    bring_near(&mut desk, wolves[900]);
    advance(&mut desk, 7);
    let game = desk.state_mut();
    game.inspector.select(wolves[900]);
    game.crowd.restore(&saved).unwrap();
    game.step = 2;
    advance(&mut desk, 1);
    assert_eq!(desk.bars(), ["chase, steps 0 to 3"]);
    assert!(desk.lit_arrows().is_empty());
}

#[test]
fn a_restore_shows_on_the_timeline_though_it_logs_nothing() {
    let (mut desk, wolves) = open(1);
    let saved = desk.state().crowd.save_agent(wolves[0]).unwrap();
    bring_near(&mut desk, wolves[0]);
    advance(&mut desk, 2);
    desk.state_mut()
        .crowd
        .restore_agent(wolves[0], &saved)
        .unwrap();
    advance(&mut desk, 1);
    assert_eq!(
        desk.bars()[1..],
        ["windup, steps 1 to 2", "chase, steps 3 to 3"]
    );
}

#[test]
fn it_follows_a_reload_and_outlasts_its_agent() {
    let (mut desk, wolves) = open(1);
    bring_near(&mut desk, wolves[0]);
    advance(&mut desk, 2);
    desk.click("State bite");
    desk.state_mut().crowd.reload(&brain("[state.sleep]"));
    advance(&mut desk, 1);
    assert_eq!(desk.active(), ["sleep"]);
    assert_eq!(
        desk.bars()[1..],
        ["windup, steps 1 to 2", "sleep, steps 3 to 3"]
    );
    desk.expect("Click a state in the chart.");

    desk.state_mut().crowd.despawn(wolves[0]).unwrap();
    advance(&mut desk, 2);
    desk.expect("Agent 0v1 was despawned at step 4.");
    assert!(desk.active().is_empty());
    open(0).0.expect("The crowd has no agents at this step.");
}

fn boss() -> Brain {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../brains/boss.brain.toml");
    brain(&std::fs::read_to_string(path).unwrap())
}

#[test]
fn the_boss_is_readable_and_only_the_branch_taken_is_lit() {
    let (mut desk, _) = open_at(vec2(1280.0, 740.0), &boss(), 1);
    advance(&mut desk, 36);
    let texts = desk.texts();
    for state in boss().states() {
        let is_readable = |(text, size): &(String, f32)| text == state.name() && *size >= 9.0;
        assert!(texts.iter().any(is_readable), "{}: {texts:?}", state.name());
    }
    assert_eq!(desk.lit_arrows().len(), 2);
    assert_lit(&desk, "fight.body.hunt.chase", "fight.body.hunt.barrage");
    assert!(
        desk.bars()
            .contains(&"fight.phase.stalking, steps 10 to 36".to_owned())
    );
    desk.click("State fight.phase.frenzy");
    desk.expect("`fight.phase.summoning` is not active");
}

#[test]
fn the_chart_zooms_and_fits_again() {
    let (mut desk, _) = open(1);
    let rect = |desk: &Desk| desk.get_by_label("State windup").rect();
    let fitted = rect(&desk);
    desk.event(Event::PointerMoved(fitted.center()));
    desk.event(Event::Zoom(0.5));
    desk.run_steps(2);
    assert!((rect(&desk).width() - fitted.width() / 2.0).abs() < 1.0);
    assert!(rect(&desk).center().distance(fitted.center()) < 1.0);
    desk.click("Fit");
    assert_eq!(rect(&desk), fitted);
    desk.expect("after 0.5s");
    desk.click("Conditions and actions");
    assert!(!desk.has("after 0.5s"));
}

#[test]
fn any_size_of_panel_or_of_brain_is_drawn() {
    let ring = |n| {
        format!(
            "[state.\"é{n}\"]\ngo = [{{ to = \"é{}\" }}]\n",
            (n + 1) % 1500
        )
    };
    let large = brain(&(0..1500).map(ring).collect::<String>());
    for (brain, size) in [
        (boss(), 1.0),
        (boss(), 220.0),
        (boss(), 500.0),
        (large, 900.0),
    ] {
        let (mut desk, _) = open_at(Vec2::splat(size), &brain, 2);
        advance(&mut desk, 20);
        assert_eq!(desk.has("Play"), size > 1.0);
        assert!(size < 500.0 || !desk.active().is_empty());
    }
}

const HUNTER: &str = "[params]
    reach = { value = 60, min = 20, max = 200 }
    [vars]
    foe = { type = 'entity' }
    ammo = { type = 'int', value = 6 }
    weapon = { one_of = ['sword', 'pistol'] }
    spot = { type = 'point' }
    angry = false
    [state.idle]
    go = [{ to = 'aim', when = 'foe.distance < reach' }]
    [state.aim]";

#[test]
fn typed_values_tuning_and_the_time_scale_are_shown() {
    let (mut desk, agents) = open_at(vec2(1200.0, 900.0), &brain(HUNTER), 1);
    let crowd = &mut desk.state_mut().crowd;
    crowd
        .set(agents[0], "foe", Value::Entity(26_742_883_776))
        .unwrap();
    crowd.set(agents[0], "spot", [1.0, 2.5, 0.0]).unwrap();
    crowd.tune(agents[0], "reach", 90).unwrap();
    crowd.set_time_scale(agents[0], 0.5).unwrap();
    desk.run_steps(2);
    desk.click("Params");
    desk.run_steps(30);
    for text in [
        "26742883776",
        "1,2.5,0",
        "sword",
        "6",
        "Tuned for this agent: reach",
        "90",
        "others: 60",
        "Time scale: 0.5",
    ] {
        desk.expect(text);
    }
    let texts = desk.texts();
    let foe = texts.iter().position(|text| text.0 == "foe").unwrap();
    assert_eq!(texts[foe + 2].0, "foe.distance");
}

fn type_into(desk: &mut Desk, role: Role, label: &str, text: &str) {
    desk.get_by_role_and_label(role, label).focus();
    desk.run_steps(2);
    desk.key_press_modifiers(egui::Modifiers::COMMAND, Key::A);
    desk.event(Event::Text(text.into()));
    desk.run_steps(2);
    desk.key_press(Key::Enter);
    desk.run_steps(3);
}

#[test]
fn a_game_may_let_the_user_edit_them() {
    let (mut desk, agents) = open_at(vec2(1200.0, 900.0), &brain(HUNTER), 2);
    desk.state_mut().inspector.set_editable(true);
    desk.run_steps(2);
    desk.click("Params");
    desk.run_steps(30);
    type_into(&mut desk, Role::TextInput, "foe", "26742883776");
    type_into(&mut desk, Role::TextInput, "spot", "3, 4");
    type_into(&mut desk, Role::SpinButton, "ammo", "2");
    type_into(&mut desk, Role::SpinButton, "Time scale", "0.25");
    desk.get_by_role_and_label(Role::CheckBox, "angry").click();
    desk.get_by_role_and_label(Role::ComboBox, "weapon").click();
    desk.run_steps(3);
    desk.click("pistol");
    desk.get_by_role_and_label(Role::Slider, "reach").click();
    desk.run_steps(3);

    let crowd = &desk.state().crowd;
    let [edited, other] = [0, 1].map(|agent| crowd.agent(agents[agent]).unwrap());
    let values =
        ["foe", "spot", "ammo", "weapon", "angry"].map(|var| edited.get(var).unwrap().to_string());
    assert_eq!(values, ["26742883776", "3,4,0", "2", "pistol", "true"]);
    assert_eq!((edited.time_scale(), other.time_scale()), (0.25, 1.0));
    assert_eq!(
        (edited.tuned_params().count(), other.tuned_params().count()),
        (1, 0)
    );

    desk.click("Back to 60");
    type_into(&mut desk, Role::TextInput, "spot", "here");
    let edited = desk.state().crowd.agent(agents[0]).unwrap();
    assert_eq!(edited.tuned_params().count(), 0);
    assert_eq!(edited.get("spot"), Ok(Value::Point([3.0, 4.0, 0.0])));
    assert!(
        desk.texts()
            .iter()
            .any(|text| text.0.contains("write a point as"))
    );
}

#[test]
fn the_current_step_is_lit_and_a_chooser_explains_itself() {
    let text = "[state.fight]
        choose = 'first'
        [state.fight.taunt]
        steps = ['wait(0.2s)', 'play(roar)']
        [state.fight.bite]
        steps = 'wait(1s)'";
    let (mut desk, _) = open_at(vec2(1200.0, 900.0), &brain(text), 1);
    let lit = |desk: &Desk| {
        let page = desk.ctx.global_style().visuals.extreme_bg_color;
        let lit = desk.shapes().into_iter().filter_map(|shape| match shape {
            egui::Shape::Text(text) if text.galley.job.sections.first()?.format.color == page => {
                Some(text.galley.text().to_owned())
            }
            _ => None,
        });
        lit.collect::<Vec<_>>()
    };
    advance(&mut desk, 1);
    // Once beside the chart, and once in it.
    assert_eq!(lit(&desk), ["1. wait(0.2s)"; 2]);
    desk.expect("1: picked fight.taunt");
    advance(&mut desk, 3);
    assert_eq!(lit(&desk), ["2. play(roar)"; 2]);
    desk.expect("`play(roar)` has waited 0.1s for the game's answer");
    desk.click("State fight.bite");
    desk.expect("fight chooses fight.bite");
    desk.expect("`fight.taunt` has to end first");
}
