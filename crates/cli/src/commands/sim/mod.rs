//! `mobmind sim`: bots play a world, and the enemies' behaviour is reported.

mod game;
mod report;
mod tally;
mod tape;
mod timeline;

use std::path::{Path, PathBuf};

use mobmind_worlds::{STEP_HZ, World};

use crate::failure::{Failure, Outcome};
use crate::inputs::Inputs;
use crate::output::{print_json, warn};
use crate::progress::Progress;
use crate::{brains, files};
use game::Game;
pub(super) use game::WorldName;
use report::Report;
use tape::Tape;
use timeline::Timeline;

const LONGEST_RUN_SECONDS: f64 = 86_400.0;

const EXAMPLES: &str = "\
Examples:
  mobmind sim arena                               Bots play a whole match
  mobmind sim arena --brain wolf.brain.toml       Your enemy in place of the charger
  mobmind sim arena --enemies 5000 --seconds 10   A horde
  mobmind sim cavern --players 0 --svg out.svg    Golems on patrol, drawn as a timeline
  mobmind sim duel --seed 7 --json                The report for a script
  mobmind sim arena --record arena.mobrec         A recording for `mobmind inspect`

With --brain, a warning names each variable, state and cue that the world does not know.";

/// Let bots play a world, and report what its enemies did
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The world to play
    world: WorldName,
    /// A brain to use in place of the charger's, the golem's or the duelist's
    #[arg(long, value_name = "FILE")]
    brain: Option<PathBuf>,
    /// The same seed gives the same result
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Stop after this much game time, if the game has not ended [default: arena 900, others 300]
    #[arg(long, value_name = "N", value_parser = parse_seconds, allow_negative_numbers = true)]
    seconds: Option<f64>,
    /// Arena: chargers kept alive while a round's timer runs; cavern: golems; duel: fighters
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=100_000))]
    enemies: Option<u32>,
    /// Bots. Arena: 1 to 64 [default: 2]; cavern: 0 or 1 [default: 1]; duel: none
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=64))]
    players: Option<u32>,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
    /// Draw each enemy's states over time
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    tape: tape::Args,
}

fn parse_seconds(text: &str) -> Result<f64, String> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.0..=LONGEST_RUN_SECONDS).contains(seconds));
    seconds.ok_or_else(|| format!("expected a number of seconds from 0 to {LONGEST_RUN_SECONDS}"))
}

pub fn run(args: Args) -> Outcome {
    let mut inputs = Inputs::default();
    let load = |path| brains::load_noting(path, &mut inputs);
    let brain = args.brain.as_deref().map(load).transpose()?;
    guard(&inputs, args.tape.record.as_deref())?;
    if let Some(recording) = &args.tape.record {
        inputs.add(recording, "its recording");
    }
    guard(&inputs, args.svg.as_deref())?;
    let mut game = Game::new(&args, brain)?;
    game.world().notes().into_iter().for_each(warn);

    let seconds = args.seconds.unwrap_or(args.world.usual_seconds());
    let last_step = (seconds * f64::from(STEP_HZ)).round() as u64;
    let mut report = Report::new(game.world());
    let mut timeline = args.svg.as_ref().map(|_| Timeline::default());
    let mut tape = Tape::start(&args.tape, game.world_mut())?;
    // A new recording has only now become a file that can be recognised.
    guard(&inputs, args.svg.as_deref())?;
    let mut progress = Progress::new("Playing", last_step);
    loop {
        let world = game.world();
        let is_over =
            world.steps() >= last_step || world.outcome().is_some() || world.fault().is_some();
        report.watch(world, is_over);
        if let Some(timeline) = &mut timeline {
            timeline.watch(main_crowd(world), world.steps());
        }
        if is_over {
            break;
        }
        progress.set(world.steps());
        game.step();
        if let Some(tape) = &mut tape {
            tape.write(game.world_mut())?;
        }
    }
    drop(progress);
    if let Some(tape) = tape {
        tape.finish(game.world_mut())?;
    }

    if let (Some(path), Some(timeline)) = (&args.svg, &timeline) {
        let brain = main_crowd(game.world()).brain();
        let title = format!("{} in the {}, seed {}", brain.name(), args.world, args.seed);
        let picture = timeline.draw(brain, &title);
        files::write(path, picture.as_bytes(), &inputs)
            .map_err(|cause| Failure::file(path, cause))?;
    }
    if args.json {
        print_json(&report.to_json(&args, &game))?;
    } else {
        report.print(&args, &game)?;
    }
    match (game.world().fault(), &args.brain) {
        (None, _) => Ok(()),
        (Some(fault), Some(path)) => Err(Failure::file(path, fault)),
        (Some(fault), None) => Err(Failure::fault(fault)),
    }
}

/// Refuses an output before the match, which may be long.
fn guard(inputs: &Inputs, output: Option<&Path>) -> Outcome {
    output.map_or(Ok(()), |path| {
        inputs
            .guard(path)
            .map_err(|cause| Failure::misnamed(path, cause))
    })
}

/// The crowd whose brain `--brain` replaces.
fn main_crowd(world: &dyn World) -> &mobmind::Crowd {
    world
        .crowd(world.kinds()[0])
        .expect("a world has a crowd for each of its kinds")
}

/// Steps as minutes and seconds, such as `4:05`.
fn clock(steps: u64) -> String {
    let seconds = steps / u64::from(STEP_HZ);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
