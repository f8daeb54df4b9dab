//! The `mobmind` program.

#[macro_use]
mod output;

mod brains;
mod commands;
mod failure;
mod files;
mod folders;
mod inputs;
mod progress;
mod service;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;
use crate::commands::play::{self, Opened};
use crate::failure::{Failure, Outcome};

const EXAMPLES: &str = "\
Examples:
  mobmind play                                  Play the three games in a window
  mobmind new wolf                              Start an enemy of your own
  mobmind check wolf.brain.toml                 Find its faults
  mobmind trace wolf.brain.toml wolf.scenario   See what it does
  mobmind test                                  Run every scenario below this folder
  mobmind sim arena                             Let bots play a match

Exit status: 0 success; 1 a failed test, a fault in a file or a cut-off chain; 2 a wrong call.";

/// A state-machine engine for game enemy AI
#[derive(Parser)]
#[command(name = "mobmind", bin_name = "mobmind", version, after_help = EXAMPLES)]
struct Program {
    #[command(subcommand)]
    command: Option<Command>,
    /// Exit with 1 if there is a warning
    #[arg(long, global = true, display_order = 100)]
    deny_warnings: bool,
}

fn main() -> ExitCode {
    let program = Program::parse();
    let outcome = match program.command {
        Some(command) => command.run(),
        None => run_without_command(),
    };
    match outcome {
        Ok(()) | Err(Failure::ClosedPipe) if program.deny_warnings && output::has_warned() => {
            Failure::Reported.report()
        }
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

fn run_without_command() -> Outcome {
    let Opened::No(why) = play::open(play::Args::default())? else {
        return Ok(());
    };
    errln!("note: {why}, so this runs `mobmind sim arena`. `mobmind --help` lists the commands.\n");
    let instead = Program::parse_from(["mobmind", "sim", "arena"]).command;
    instead.map_or(Ok(()), Command::run)
}
