use bevy_asset::Handle;
use bevy_ecs::prelude::*;
use bevy_mobmind::*;

use crate::game::{Game, HUNTER, SENTRY, WOLF};
use crate::tasks::{add_tasks, run_of};

#[derive(Component, Default)]
struct Chasing;

struct Peer {
    game: Game,
    brain: Handle<BrainAsset>,
}

impl Peer {
    fn new(text: &str) -> Self {
        let mut game = Game::new();
        game.app.add_state_marker::<Chasing>("chase");
        let brain = game.brain(text);
        game.step(1);
        Self { game, brain }
    }

    fn client(text: &str) -> Self {
        let mut client = Self::new(text);
        client.game.crowds().follow(&client.brain);
        client
    }

    fn welcoming(mut self) -> Self {
        let brain = self.brain.clone();
        self.game
            .app
            .add_observer(move |on: On<Arrived>, mut commands: Commands| {
                commands.spawn(Mind::adopt(brain.clone(), on.agent));
            });
        self
    }

    fn spawn(&mut self) -> Entity {
        self.game.spawn(Mind::new(self.brain.clone()))
    }

    fn send(&mut self, client: &mut Peer) {
        let needs_all = client.game.crowds().needs_full_sync(&client.brain);
        let mut crowds = self.game.crowds();
        let message = match needs_all {
            true => crowds.full_sync(&self.brain).unwrap(),
            false => crowds.delta(&self.brain).unwrap(),
        };
        client.game.crowds().apply(&client.brain, &message).unwrap();
    }
}

#[test]
fn a_late_joiner_catches_up_and_then_hears_what_the_server_does() {
    let (mut server, mut client) = (Peer::new(WOLF), Peer::client(WOLF).welcoming());
    let late = client
        .game
        .hear(|entered: &Entered| Some(entered.is_catching_up()));
    let wolf = server.spawn();
    server.game.crowds().goto(wolf, "chase").unwrap();
    server.game.step(1);
    server.send(&mut client);
    let heard = client.game.step_all(9);
    let twin = heard[0].0;
    assert_eq!(
        heard,
        ["enter hunt", "enter hunt.chase"].map(|line| (twin, line.into()))
    );
    assert!(client.game.has::<Chasing>(twin));

    server
        .game
        .crowds()
        .send_with(wolf, "hit", &[2.into()])
        .unwrap();
    let said = server.game.step(2);
    server.send(&mut client);
    assert_eq!(client.game.step(1), said);
    assert_eq!(late(), [true, true, false]);
    assert!(!client.game.has::<Chasing>(twin));

    let refused = client.game.crowds().goto(twin, "idle");
    assert!(matches!(refused, Err(CrowdError::Replica(_))));
    assert!(client.game.crowds().apply(&client.brain, b"junk").is_err());
    assert!(client.game.crowds().needs_full_sync(&client.brain));
    assert!(server.game.crowds().apply(&server.brain, b"junk").is_err());
}

#[test]
fn agents_that_share_a_row_between_two_frames_each_get_an_entity() {
    let (mut server, mut client) = (Peer::new(WOLF), Peer::client(WOLF).welcoming());
    let gone = client.game.hear(|event: &Despawned| Some(event.entity));
    server.send(&mut client);
    for _ in 0..2 {
        let wolf = server.spawn();
        server.game.crowds().retire(wolf).unwrap();
        server.game.step(1);
        server.send(&mut client);
    }
    let (heard, gone) = (client.game.step_all(1), gone());
    let lives = gone
        .iter()
        .flat_map(|&wolf| ["enter idle", "exit idle"].map(|line| (wolf, line.into())));
    assert_eq!(heard, lives.collect::<Vec<_>>());
    assert!(gone.len() == 2 && !client.game.has::<Mind>(gone[1]));
}

#[test]
fn the_games_own_entity_may_come_before_or_after_its_agent() {
    let (mut server, mut client) = (Peer::new(WOLF), Peer::client(WOLF));
    let strays = client.game.hear(|event: &Arrived| Some(event.agent));
    let [first, second] = [(); 2].map(|()| {
        let wolf = server.spawn();
        server.game.crowds().agent(wolf).unwrap().id()
    });
    let early = client.game.spawn(Mind::adopt(client.brain.clone(), first));
    assert!(!client.game.has::<Member>(early));
    server.send(&mut client);
    assert_eq!(client.game.step_all(2), [(early, "enter idle".into())]);
    assert_eq!(strays(), [second]);

    let mind = Mind::adopt(client.brain.clone(), second);
    let late = client.game.app.world_mut().spawn(mind).id();
    assert_eq!(client.game.step_all(2), [(late, "enter idle".into())]);
}

#[test]
fn linked_entities_cross_the_network_and_a_change_of_authority() {
    let (mut server, mut client) = (Peer::new(HUNTER), Peer::client(HUNTER).welcoming());
    let targets = client
        .game
        .hear(|cue: &Cue| cue.get::<Option<Entity>>("at"));
    let [player, stray] = [(); 2].map(|()| server.game.spawn(()));
    let [.., twin] = [(); 3].map(|()| client.game.spawn(()));
    client.game.crowds().link(player, twin);
    server.send(&mut client);
    for foe in [player, stray] {
        let mind = Mind::new(server.brain.clone()).set("foe", foe);
        server.game.spawn(mind.set("foe.distance", 1));
    }
    server.game.step(6);
    server.send(&mut client);
    let hunter = client.game.step_all(1)[0].0;
    assert_eq!(targets(), [Some(twin), None]);
    assert_eq!(client.game.crowds().get(hunter, "foe").ok(), Some(twin));

    client.game.crowds().take_over(&client.brain).unwrap();
    client.game.step(1);
    assert_eq!(client.game.crowds().get(hunter, "foe").ok(), Some(twin));
    client.game.crowds().restart(hunter).unwrap();
    assert_eq!(client.game.step(1), ["exit spent", "enter rest"]);
}

#[test]
fn a_late_joiner_has_the_running_tasks_and_cannot_answer_them() {
    let (mut server, mut client) = (Peer::new(SENTRY), Peer::client(SENTRY).welcoming());
    add_tasks(&mut server.game);
    add_tasks(&mut client.game);
    let sentry = server.spawn();
    server.game.crowds().goto(sentry, "hide").unwrap();
    server.game.step(3);
    server.send(&mut client);
    let twin = client.game.step_all(1)[0].0;
    let mut run = run_of(&mut client.game, twin).unwrap();
    assert!(run.since >= 0.2);
    run.fail();
    assert_eq!(client.game.step(2), [""; 0]);

    run_of(&mut server.game, sentry).unwrap().finish();
    let said = server.game.step(1);
    server.send(&mut client);
    assert_eq!(client.game.step(1), said);
    assert!(run_of(&mut client.game, twin).is_none());
}

#[test]
fn a_client_follows_and_its_entities_wait_while_the_brain_loads() {
    let mut server = Peer::new(WOLF);
    let wolf = server.spawn();
    server.game.crowds().goto(wolf, "flee").unwrap();
    let agent = server.game.crowds().agent(wolf).unwrap().id();

    let mut game = Game::new();
    let brain = game.brains().reserve_handle();
    game.crowds().follow(&brain);
    let twin = game.spawn(Mind::adopt(brain.clone(), agent));
    let loaded = mobmind::Brain::from_toml(WOLF).unwrap();
    game.brains().insert(&brain, loaded.into()).unwrap();
    assert_eq!(game.step(2), [""; 0]);
    let mut client = Peer { game, brain };
    server.send(&mut client);
    assert_eq!(client.game.step_all(1), [(twin, "enter flee".into())]);
}
