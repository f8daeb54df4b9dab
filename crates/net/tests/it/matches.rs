//! The course of a match. `Table` also checks every guest against the server at every step.

use mobmind::Brain;
use mobmind_net::{Disconnect, Event, Status};
use mobmind_worlds::arena::{Bot, Input, Phase, Settings};
use mobmind_worlds::{Effect, Kind, Life};

use crate::relay::Weather;
use crate::table::{Table, easy, options};

in_any_weather!(
    a_host_and_three_bots_play_a_whole_match,
    a_late_joiner_sees_the_round_as_it_is,
    one_who_leaves_the_lobby_does_not_hold_it_up,
    one_who_leaves_a_round_is_killed_and_forgotten,
    one_who_leaves_while_dying_never_returns,
    one_who_leaves_while_dead_never_returns,
    a_dead_player_returns_with_one_health,
    when_everyone_is_dead_the_game_is_over_and_a_new_lobby_opens,
    a_leaver_does_not_keep_a_lost_game_going,
    a_reloaded_brain_reaches_every_guest,
);

fn left(name: &str) -> Event {
    Event::Left {
        name: name.to_owned(),
    }
}

fn died(name: &str) -> Event {
    Event::PlayerDied {
        name: name.to_owned(),
    }
}

fn a_host_and_three_bots_play_a_whole_match(weather: Weather) {
    let mut table = Table::hosted(options(easy()), weather);
    for name in ["Ada", "Bo", "Cy"] {
        let guest = table.join(name);
        table.guests[guest].bot = Some(Bot::new(guest as u64));
    }
    table.start();
    let mut bot = Bot::new(9);
    table.until("the host's end", |table| {
        let host = table.host.as_mut().unwrap();
        host.set_input(bot.decide(host.scene().unwrap(), host.me().unwrap()));
        *host.status() == Status::Ended(Disconnect::GameComplete)
    });

    let real: Vec<Effect> = table
        .history
        .iter()
        .flat_map(|moment| moment.effects.clone())
        .collect();
    assert_eq!(
        real.iter()
            .filter(|effect| matches!(effect, Effect::RoundCompleted { .. }))
            .count(),
        5
    );
    for kind in [Kind::Charger, Kind::Kiter, Kind::Boss] {
        assert!(
            real.iter().any(
                |effect| matches!(effect, Effect::EnemyDied { kind: dead, .. } if *dead == kind)
            )
        );
    }
    assert_eq!(table.host.as_mut().unwrap().take_effects(), real);
    for guest in 0..3 {
        assert_eq!(table.ending(guest), Disconnect::GameComplete);
        assert_eq!(table.scene(guest).step as usize, table.history.len() - 1);
        assert_eq!(table.guests[guest].effects.len(), real.len());
        let id = table.id(guest);
        assert!(table.scene(guest).player(id).unwrap().kills > 0);
    }
}

fn a_late_joiner_sees_the_round_as_it_is(weather: Weather) {
    let settings = Settings {
        round_seconds: 60.0,
        ..easy()
    }
    .with_horde(40);
    let mut table = Table::playing(settings, weather, &["Ada"]);
    table.guests[0].bot = Some(Bot::new(0));
    table.run(200);
    let late = table.join("Bo");
    assert_eq!(*table.session(late).status(), Status::Playing);
    let scene = table.scene(late);
    assert_eq!(
        (
            scene.round.number,
            scene.round.timer_running,
            scene.players.len()
        ),
        (1, true, 2)
    );
    assert!(scene.round.time_left < 57.0 && scene.enemies.len() > 30);
    assert_eq!(table.guests[late].effects, []);

    table.run(200);
    table.guests[0].bot = None;
    table.session(0).set_input(Input::default());
    table
        .guests
        .iter_mut()
        .for_each(|guest| guest.relay.weather = Weather::CLEAR);
    table.run(120);
    table.assert_positions_agree();
}

fn one_who_leaves_the_lobby_does_not_hold_it_up(weather: Weather) {
    let mut table = Table::dedicated(options(easy()), weather);
    let (ada, bo) = (table.join("Ada"), table.join("Bo"));
    table.session(ada).set_ready(true);
    table.until("Bo sees Ada ready", |table| {
        table.scene(bo).players[0].ready
    });
    table.run(30);
    assert_eq!(*table.session(ada).status(), Status::Lobby);

    table.guests[bo].session = None;
    table.until("the start", |table| {
        *table.session(ada).status() == Status::Playing
    });
    assert_eq!(
        table.events[2..],
        [left("Bo"), Event::RoundStarted { round: 1 }]
    );
    assert_eq!(table.scene(ada).players.len(), 1);
}

/// Bo leaves with this much life, and Ada plays the round out.
fn leave_while(life: Life, weather: Weather) -> Vec<Event> {
    let mut table = Table::playing(easy(), weather, &["Ada", "Bo"]);
    let bo = table.id(1);
    if life != Life::Alive {
        table.kill(1);
        table.step();
    }
    table.until("the moment", |table| table.player(bo).life == life);
    table.guests[1].session = None;
    table.guests[0].bot = Some(Bot::new(0));
    table.until("round 2", |table| table.scene(0).round.number == 2);

    let last_seen = table
        .history
        .iter()
        .rev()
        .find_map(|moment| moment.scene.player(bo));
    assert_eq!(last_seen.unwrap().life, life);
    assert_eq!(table.scene(0).player(bo), None);
    let deaths = table.guests[0]
        .effects
        .iter()
        .filter(|effect| matches!(effect, Effect::PlayerDied { .. }));
    assert_eq!(deaths.count(), 1);
    assert_eq!(
        table.events[2..],
        [
            Event::RoundCompleted { round: 1 },
            Event::RoundStarted { round: 2 }
        ]
    );
    table.events[..2].to_vec()
}

fn one_who_leaves_a_round_is_killed_and_forgotten(weather: Weather) {
    assert_eq!(leave_while(Life::Alive, weather), [left("Bo"), died("Bo")]);
}

fn one_who_leaves_while_dying_never_returns(weather: Weather) {
    assert_eq!(leave_while(Life::Dying, weather), [died("Bo"), left("Bo")]);
}

fn one_who_leaves_while_dead_never_returns(weather: Weather) {
    assert_eq!(leave_while(Life::Dead, weather), [died("Bo"), left("Bo")]);
}

fn a_dead_player_returns_with_one_health(weather: Weather) {
    let mut table = Table::playing(easy(), weather, &["Ada", "Bo"]);
    let bo = table.id(1);
    table.kill(1);
    table.guests[0].bot = Some(Bot::new(0));
    for life in [Life::Dying, Life::Dead, Life::Alive] {
        table.until("Bo's next stage", |table| {
            table.scene(1).player(bo).unwrap().life == life
        });
    }
    assert_eq!(table.scene(1).player(bo).unwrap().health, 1);
    let back = Event::Respawned {
        name: "Bo".to_owned(),
        health: 1,
    };
    assert_eq!(
        table.events[..3],
        [died("Bo"), Event::RoundCompleted { round: 1 }, back]
    );
}

fn when_everyone_is_dead_the_game_is_over_and_a_new_lobby_opens(weather: Weather) {
    let mut table = Table::playing(easy(), weather, &["Ada", "Bo"]);
    table.kill(0);
    table.kill(1);
    for guest in 0..2 {
        assert_eq!(table.ending(guest), Disconnect::GameOver);
        assert_eq!(table.scene(guest).phase, Phase::Over);
        assert_eq!(table.guests[guest].effects.last(), Some(&Effect::GameOver));
    }
    assert_eq!(
        table.events,
        [
            died("Ada"),
            died("Bo"),
            Event::GameOver,
            left("Ada"),
            left("Bo")
        ]
    );

    let next = table.join("Cy");
    assert_eq!(*table.session(next).status(), Status::Lobby);
    assert_eq!(table.scene(next).players.len(), 1);
    table.session(next).set_ready(true);
    table.until("an enemy", |table| !table.scene(next).enemies.is_empty());
    assert_eq!(table.scene(next).round.number, 1);
}

fn a_leaver_does_not_keep_a_lost_game_going(weather: Weather) {
    let mut table = Table::playing(easy(), weather, &["Ada", "Bo"]);
    table.kill(0);
    table.run(60);
    table.guests[1].session = None;
    assert_eq!(table.ending(0), Disconnect::GameOver);
    assert_eq!(
        table.events,
        [
            died("Ada"),
            left("Bo"),
            died("Bo"),
            Event::GameOver,
            left("Ada")
        ]
    );
}

fn a_reloaded_brain_reaches_every_guest(weather: Weather) {
    let mut table = Table::playing(easy().with_horde(5), weather, &["Ada"]);
    table.run(61);
    let dozer =
        Brain::from_toml("[state.chase]\ngo = [{ to = \"doze\", after = 1 }]\n[state.doze]")
            .unwrap();
    assert!(matches!(
        table.session(0).reload(&dozer),
        Err(mobmind_net::Error::NotHosting)
    ));
    table.server.as_mut().unwrap().reload(&dozer);
    let late = table.join("Bo");
    for guest in [0, late] {
        table.until("all doze", |table| {
            let dozing = table
                .session(guest)
                .crowd(Kind::Charger)
                .unwrap()
                .agents_in("doze");
            dozing.is_ok_and(|agents| agents.count() == 5)
        });
    }
}

#[test]
fn a_chain_that_is_cut_off_on_every_step_is_told_of_once_for_each_brain() {
    let spin = Brain::from_toml("[state.chase]\ngo = [{ to = 'chase', instant = true }]").unwrap();
    let mut table = Table::playing(easy(), Weather::CLEAR, &["Ada"]);
    let told = |table: &Table| {
        let is_told = |event: &&Event| matches!(event, Event::BrainError { message } if message.contains("`chase`"));
        table.events.iter().filter(is_told).count()
    };
    for reloads in 1..=2 {
        table.server.as_mut().unwrap().reload(&spin);
        table.until("the error", |table| told(table) >= reloads);
        table.run(3);
        assert_eq!(told(&table), reloads);
    }
}
