use eframe::egui::accesskit::Role;
use eframe::egui::{Event, Key};
use egui_kittest::kittest::Queryable;
use mobmind_studio::{Options, WorldName};
use mobmind_worlds::Kind;
use mobmind_worlds::flow::Screen;

use crate::desk::Desk;
use crate::own_brain::{NAPPER, WAKER, agents_in, play};

/// Two seconds into the arena, with the inspector open.
fn inspecting() -> Desk {
    let mut desk = Desk::new(Options::default().alone(WorldName::Arena));
    desk.hold(Key::D, 18);
    desk.press(Key::I);
    desk
}

fn go_back(desk: &mut Desk, steps: u64) {
    for _ in 0..steps {
        desk.key_press(Key::Comma);
        desk.step();
    }
}

#[test]
fn it_stops_a_solo_game_which_then_moves_a_step_at_a_time() {
    let mut desk = inspecting();
    let stopped_at = desk.steps();
    desk.run_steps(3);
    assert_eq!(desk.steps(), stopped_at);
    desk.click("Step");
    desk.press(Key::Period);
    assert_eq!(desk.steps(), stopped_at + 2);
    desk.click("Back");
    assert_eq!(desk.steps(), stopped_at + 1);
    desk.press(Key::P);
    assert!(desk.steps() > stopped_at + 2);
    desk.press(Key::Escape);
    assert!(!desk.says("charger (") && !desk.says("Paused"));
}

#[test]
fn a_click_on_an_enemy_selects_it_and_fires_no_shot() {
    let mut desk = Desk::new(Options::default().alone(WorldName::Cavern));
    desk.press(Key::I);
    for kind in [Kind::Guard, Kind::Elder, Kind::Golem] {
        let crowd = desk.state().world().unwrap().crowd(kind).unwrap();
        let agent = crowd.agents().last().unwrap();
        desk.click(&format!("Select {} {agent}", kind.name()));
        assert_eq!(desk.state().inspected(), Some((kind, agent)));
    }
    desk.press(Key::Period);
    assert_eq!(desk.state().world().unwrap().effects(), []);
}

#[test]
fn the_past_is_shown_as_it_was_and_replays_to_the_same_present() {
    let mut desk = inspecting();
    let present = desk.state().arena().unwrap();
    go_back(&mut desk, 45);
    assert_eq!(desk.steps(), present.step - 45);
    assert!(desk.player().position.x < present.players[0].position.x);
    desk.key_down(Key::A);
    for _ in 0..45 {
        desk.key_press(Key::Period);
        desk.step();
    }
    assert_eq!(desk.state().arena().unwrap(), present);
}

#[test]
fn play_resumes_from_the_past_with_new_input() {
    let mut desk = inspecting();
    go_back(&mut desk, 45);
    let then = desk.player().position;
    desk.key_down(Key::A);
    desk.click("Resume from here");
    assert!(desk.player().position.x < then.x - 10.0);
    assert!(!desk.says("Resume from here"));
}

#[test]
fn no_change_of_state_is_missed_when_a_frame_is_many_steps() {
    let blinker = "[state.a]\ngo = [{ to = 'b', after = 0.25 }]\n[state.b]\ngo = [{ to = 'c', after = 0 }]\n[state.c]";
    let (mut desk, _editor) = play(WorldName::Duel, blinker);
    desk.run_steps(5);
    desk.press(Key::I);
    for state in ["c", "b"] {
        desk.click("Last change");
        assert_eq!(agents_in(&desk, Kind::Duelist, state).len(), 8, "{state}");
    }
}

#[test]
fn a_lost_game_can_be_rewound_and_played_on() {
    let mut desk = Desk::with_frames_of(0.25, Options::default().alone(WorldName::Arena));
    desk.wait_for("Game over");
    desk.click("Rewind in the inspector");
    assert!(desk.says("The game ended here"));
    go_back(&mut desk, 100);
    assert!(desk.player().health > 0);
    desk.key_press(Key::I);
    desk.step();
    assert_eq!(desk.state().screen(), Screen::Playing);
    desk.wait_for("Game over");
}

#[test]
fn going_back_undoes_play_but_not_an_edit() {
    let (mut desk, editor) = play(WorldName::Duel, NAPPER);
    editor.save(WAKER);
    desk.press(Key::I);
    let steps = desk.steps();
    go_back(&mut desk, steps);
    assert_eq!(agents_in(&desk, Kind::Duelist, "nap").len(), 8);
    desk.press(Key::I);
    assert_eq!(agents_in(&desk, Kind::Duelist, "chase").len(), 8);
}

#[test]
fn an_edit_in_the_past_becomes_the_present_and_is_kept_by_a_rewind() {
    let mut desk = inspecting();
    go_back(&mut desk, 5);
    let (step, (kind, agent)) = (desk.steps(), desk.state().inspected().unwrap());
    let field = desk.get_by_role_and_label(Role::SpinButton, "Time scale");
    field.focus();
    desk.step();
    desk.event(Event::Text("0.5".into()));
    desk.press(Key::Enter);
    assert!(!desk.says("Resume from here"));
    desk.press(Key::Period);
    go_back(&mut desk, 1);
    assert_eq!(desk.steps(), step);
    let crowd = desk.state().world().unwrap().crowd(kind).unwrap();
    assert_eq!(crowd.agent(agent).unwrap().time_scale(), 0.5);
}
