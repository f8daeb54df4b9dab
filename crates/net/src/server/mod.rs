//! The authority: it runs the arena, lets players in, and tells them what happens.

mod event;
mod narrator;
mod seat;
mod slots;

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::Duration;

use mobmind::{Brain, Migration};
use mobmind_worlds::arena::{Arena, Input, Phase, Scene};
use mobmind_worlds::{Effect, PlayerId, World};

pub use self::event::Event;
pub(crate) use self::narrator::Narrator;
use self::seat::Seat;
use crate::address::{local_network_ip, reachable};
use crate::clock::StepClock;
use crate::disconnect::Disconnect;
use crate::error::Error;
use crate::options::ServerOptions;
use crate::transport::{Delivery, Listener};
use crate::wire::{ClientMessage, Greeting, MAX_COMMANDS, STEPS_PER_FRAME, decode, encode};

/// A dedicated server. After each match it sends its clients away and opens a new lobby.
/// Dropping it tells them that the host quit.
pub struct Server {
    options: ServerOptions,
    listener: Listener,
    clock: StepClock,
    /// Steps of the clock, which runs on when a hosted match is over.
    beats: u64,
    arena: Arena,
    narrator: Narrator,
    seats: BTreeMap<SocketAddr, Seat>,
    /// Of everyone in the match, and of those who left since the last step, whose death is to come.
    names: BTreeMap<PlayerId, String>,
    events: Vec<Event>,
    has_told_of_error: bool,
    local: Option<LocalPlayer>,
}

/// The player at the server's own keyboard.
struct LocalPlayer {
    effects: Vec<Effect>,
    /// The scene one step ago.
    previous: Scene,
}

impl Server {
    /// Opens the socket and a lobby.
    pub fn bind(options: ServerOptions) -> Result<Self, Error> {
        options.check()?;
        let listener = Listener::bind(options.address)?;
        let arena = options.new_arena();
        Ok(Self {
            options,
            listener,
            clock: StepClock::default(),
            beats: 0,
            narrator: Narrator::new(&arena),
            arena,
            seats: BTreeMap::new(),
            names: BTreeMap::new(),
            events: Vec::new(),
            has_told_of_error: false,
            local: None,
        })
    }

    /// Where it really listens, with the port that the system picked.
    pub fn address(&self) -> SocketAddr {
        self.listener.address()
    }

    /// What players should type. For a server on every interface, it is the local network's.
    pub fn address_to_share(&self) -> SocketAddr {
        let bound = self.address();
        let shared_ip = bound.ip().is_unspecified().then(local_network_ip).flatten();
        shared_ip.map_or(reachable(bound), |ip| (ip, bound.port()).into())
    }

    /// The match or lobby under way.
    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    /// What has happened since the last call, in order.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Kills a player, as an enemy would.
    pub fn kill(&mut self, player: PlayerId) {
        self.arena.kill(player);
    }

    /// Sleeps until a datagram arrives or a step is due. Call it between updates.
    pub fn wait(&self) {
        self.listener.wait(self.clock.until_next_step());
    }

    /// Reads the socket, runs the steps that `elapsed` makes due, and sends. It never blocks.
    pub fn update(&mut self, elapsed: Duration) {
        for (peer, delivery, bytes) in self.listener.receive(elapsed) {
            if self.listener.is_admitted(peer) {
                self.obey(peer, &bytes);
            } else if self.listener.is_waiting(peer) && delivery == Delivery::Reliable {
                self.greet(peer, &bytes);
            }
        }
        self.forget_the_departed();
        for _ in 0..self.clock.advance(elapsed) {
            self.beats += 1;
            let is_frame = self.beats.is_multiple_of(STEPS_PER_FRAME);
            if self.ending().is_none() {
                self.step();
                if let Some(reason) = self.ending() {
                    self.end_match(&reason);
                } else if is_frame {
                    self.send_frame();
                }
            }
            if is_frame {
                self.listener.flush();
            }
        }
    }

    /// Swaps the charger's brain, in living enemies and on every client.
    pub fn reload(&mut self, brain: &Brain) -> Migration {
        let migration = self.arena.reload(Arena::KINDS[0], brain);
        self.options.brain = Some(brain.clone());
        self.has_told_of_error = false;
        self.narrator.note_reload(Arena::KINDS[0], brain);
        migration
    }

    fn greet(&mut self, peer: SocketAddr, bytes: &[u8]) {
        let password = &self.options.password;
        let players = self.seats.len() + usize::from(self.local.is_some());
        let verdict = match Greeting::read(bytes) {
            Ok(_) if self.ending().is_some() => Err(Disconnect::HostQuit),
            Ok(greeting) if !password.is_empty() && greeting.password != *password => {
                Err(Disconnect::WrongPassword)
            }
            Ok(_) if players >= self.options.max_players => Err(Disconnect::ServerFull),
            verdict => verdict,
        };
        match verdict {
            Ok(greeting) => {
                self.listener.admit(peer);
                let player = self.join(&greeting.name);
                self.seats.insert(peer, Seat::new(player));
            }
            Err(reason) => self.listener.dismiss(peer, reason),
        }
    }

    fn join(&mut self, name: &str) -> PlayerId {
        let player = self.arena.join(name);
        let scene = self.arena.scene();
        let name = scene
            .player(player)
            .map(|player| player.name.clone())
            .unwrap_or_default();
        self.names.insert(player, name.clone());
        self.events.push(Event::Joined { name });
        player
    }

    fn obey(&mut self, peer: SocketAddr, bytes: &[u8]) {
        let Some(seat) = self.seats.get_mut(&peer) else {
            return;
        };
        match decode(bytes) {
            Some(ClientMessage::Ready(ready)) => self.arena.set_ready(seat.player, ready),
            Some(ClientMessage::Commands { first, commands }) if commands.len() <= MAX_COMMANDS => {
                seat.receive(first, &commands);
            }
            _ => self.listener.cut(peer, Disconnect::Kicked),
        }
    }

    fn forget_the_departed(&mut self) {
        let departed = self
            .seats
            .extract_if(.., |&peer, _| !self.listener.is_admitted(peer));
        for (_, seat) in departed {
            self.arena.leave(seat.player);
            self.events.push(Event::left(seat.player, &self.names));
        }
    }

    fn step(&mut self) {
        for seat in self.seats.values_mut() {
            self.arena.set_input(seat.player, seat.next_input());
        }
        self.arena.step();
        let previous = self.narrator.observe(&mut self.arena);
        let scene = self.narrator.scene();
        let events = self.arena.effects().iter();
        self.events
            .extend(events.filter_map(|effect| Event::of(effect, scene, &self.names)));
        if let Some(error) = self.arena.fault()
            && !std::mem::replace(&mut self.has_told_of_error, true)
        {
            let message = error.to_string();
            self.events.push(Event::BrainError { message });
        }
        self.names
            .retain(|&player, _| scene.player(player).is_some());
        if let Some(local) = &mut self.local {
            local.effects.extend_from_slice(self.arena.effects());
            local.previous = previous;
        }
    }

    fn send_frame(&mut self) {
        let story = encode(&self.narrator.take_steps());
        let commands_used = |player| {
            let seat = self.seats.values().find(|seat| seat.player == player);
            seat.map_or(0, Seat::commands_used)
        };
        let motion: Vec<Vec<u8>> = self
            .narrator
            .motion(commands_used)
            .iter()
            .map(encode)
            .collect();
        for (&peer, seat) in &mut self.seats {
            if std::mem::replace(&mut seat.is_synced, true) {
                self.listener.send(peer, Delivery::Reliable, &story);
            } else {
                let sync = self.narrator.full_sync(&mut self.arena, seat.player);
                self.listener.send(peer, Delivery::Reliable, &encode(&sync));
            }
            for message in &motion {
                self.listener.send(peer, Delivery::Unreliable, message);
            }
        }
    }

    fn end_match(&mut self, reason: &Disconnect) {
        self.send_frame();
        // The arena keeps its players, for a host's last screen.
        let mut seats: Vec<_> = std::mem::take(&mut self.seats).into_iter().collect();
        seats.sort_by_key(|(_, seat)| seat.player);
        for (peer, seat) in seats {
            self.listener.dismiss(peer, reason.clone());
            self.events.push(Event::left(seat.player, &self.names));
        }
        self.listener.flush();
        if self.local.is_none() {
            self.options.settings.seed = self.options.settings.seed.wrapping_add(1);
            self.arena = self.options.new_arena();
            self.narrator = Narrator::new(&self.arena);
            self.names.clear();
            self.has_told_of_error = false;
        }
    }

    /// How the match ended, if it has.
    pub(crate) fn ending(&self) -> Option<Disconnect> {
        match self.arena.phase() {
            Phase::Complete => Some(Disconnect::GameComplete),
            Phase::Over => Some(Disconnect::GameOver),
            _ => None,
        }
    }
}

/// What a hosting player does without a connection.
impl Server {
    /// With one, the server plays a single match.
    pub(crate) fn seat_local_player(&mut self, name: &str) -> PlayerId {
        let id = self.join(name);
        self.narrator = Narrator::new(&self.arena);
        self.local = Some(LocalPlayer {
            effects: Vec::new(),
            previous: self.arena.scene(),
        });
        id
    }

    pub(crate) fn set_input(&mut self, player: PlayerId, input: Input) {
        self.arena.set_input(player, input);
    }

    pub(crate) fn set_ready(&mut self, player: PlayerId, ready: bool) {
        self.arena.set_ready(player, ready);
    }

    pub(crate) fn take_effects(&mut self) -> Vec<Effect> {
        let local = self.local.as_mut();
        local
            .map(|local| std::mem::take(&mut local.effects))
            .unwrap_or_default()
    }

    /// The last two steps' scenes, and how far the clock is between them.
    pub(crate) fn recent_scenes(&self) -> (&Scene, &Scene, f32) {
        let now = self.narrator.scene();
        match &self.local {
            Some(local) if self.ending().is_none() => (&local.previous, now, self.clock.fraction()),
            _ => (now, now, 0.0),
        }
    }
}
