use std::path::PathBuf;

use mobmind_net::{Event, Server, ServerOptions};
use serde_json::{Value, json};

use crate::brains;
use crate::failure::Outcome;
use crate::output::warn;
use crate::service::{Service, network_failure};

const EXAMPLES: &str = "\
Examples:
  mobmind serve                                            For this computer only
  mobmind serve --bind 0.0.0.0:7777 --password swordfish   For the local network
  mobmind serve --bind 127.0.0.1:0 --json                  On a free port, for a script";

/// Run an arena server with no window, until it is interrupted
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The address and UDP port to listen on; port 0 picks a free one
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:7777")]
    bind: String,
    /// The most players at once, up to 64
    #[arg(long, value_name = "N", default_value_t = 8)]
    max_players: usize,
    /// What players must give to join; it does not travel in secret
    #[arg(long, value_name = "P")]
    password: Option<String>,
    /// A brain of your own for the chargers; clients are sent it
    #[arg(long, value_name = "FILE")]
    brain: Option<PathBuf>,
    /// The first match's seed [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print one JSON object for each event
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Outcome {
    let mut options = ServerOptions::default()
        .bind(mobmind_net::resolve(&args.bind).map_err(network_failure)?)
        .max_players(args.max_players)
        .password(&args.password.unwrap_or_default());
    if let Some(path) = &args.brain {
        options = options.brain(brains::load(path)?);
    }
    if let Some(seed) = args.seed {
        options = options.seed(seed);
    }
    let mut service = Service::start(args.json)?;
    let mut server = Server::bind(options).map_err(network_failure)?;
    let address = server.address();
    service.report(
        &json!({ "event": "listening", "address": address.to_string(), "port": address.port() }),
        format_args!(
            "Listening on {address}. Join with: mobmind play --join {}",
            server.address_to_share()
        ),
    )?;
    while let Some(elapsed) = service.next_turn() {
        server.update(elapsed);
        for event in server.take_events() {
            if let Event::BrainError { message } = &event {
                match &args.brain {
                    Some(path) => warn(format_args!("{}: {message}", path.display())),
                    None => warn(message),
                }
            }
            if let Some((object, sentence)) = describe(&event) {
                service.report(&object, sentence)?;
            }
        }
        server.wait();
    }
    Ok(())
}

fn describe(event: &Event) -> Option<(Value, String)> {
    Some(match event {
        Event::Joined { name } => (
            json!({ "event": "joined", "name": name }),
            format!("{name} joined."),
        ),
        Event::Left { name } => (
            json!({ "event": "left", "name": name }),
            format!("{name} left."),
        ),
        Event::RoundStarted { round } => (
            json!({ "event": "round_started", "round": round }),
            format!("Round {round} started."),
        ),
        Event::RoundCompleted { round } => (
            json!({ "event": "round_completed", "round": round }),
            format!("Round {round} is complete."),
        ),
        Event::PlayerDied { name } => (
            json!({ "event": "player_died", "name": name }),
            format!("{name} died."),
        ),
        Event::Respawned { name, health } => (
            json!({ "event": "respawned", "name": name, "health": health }),
            format!("{name} is back, with {health} health."),
        ),
        Event::GameOver => (json!({ "event": "game_over" }), "Game over.".to_owned()),
        Event::GameComplete => (
            json!({ "event": "game_complete" }),
            "The game is complete.".to_owned(),
        ),
        Event::BrainError { message } => (
            json!({ "event": "brain_error", "message": message }),
            "The enemies' brain went wrong; the match goes on.".to_owned(),
        ),
        _ => return None,
    })
}
