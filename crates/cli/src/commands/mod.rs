//! One module for each command, with its `Args` and a `run` function.

mod bench;
mod bot;
mod check;
mod completions;
mod graph;
mod inspect;
mod lsp;
mod new;
pub mod play;
mod schema;
mod serve;
mod sim;
mod test;
mod trace;

use crate::failure::Outcome;

#[derive(clap::Subcommand)]
pub enum Command {
    Play(play::Args),
    New(new::Args),
    Sim(sim::Args),
    Check(check::Args),
    Trace(trace::Args),
    Test(test::Args),
    Schema(schema::Args),
    Lsp(lsp::Args),
    Graph(graph::Args),
    Inspect(inspect::Args),
    Serve(serve::Args),
    Bot(bot::Args),
    Bench(bench::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Play(args) => play::run(args),
            Self::New(args) => new::run(args),
            Self::Sim(args) => sim::run(args),
            Self::Check(args) => check::run(args),
            Self::Trace(args) => trace::run(args),
            Self::Test(args) => test::run(args),
            Self::Schema(args) => schema::run(args),
            Self::Lsp(args) => lsp::run(args),
            Self::Graph(args) => graph::run(args),
            Self::Inspect(args) => inspect::run(args),
            Self::Serve(args) => serve::run(args),
            Self::Bot(args) => bot::run(args),
            Self::Bench(args) => bench::run(args),
            Self::Completions(args) => completions::run(args),
        }
    }
}
