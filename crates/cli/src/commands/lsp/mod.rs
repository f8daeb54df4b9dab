//! The language service over the Language Server Protocol.

mod answers;
mod documents;
mod kinds;
mod names;
mod query;
mod server;

use lsp_server::Connection;

use crate::failure::Outcome;
use server::Server;

const EXAMPLES: &str = "\
An editor starts this command, and talks to it on standard input and output.

Examples:
  vim.lsp.start({ name = \"mobmind\", cmd = { \"mobmind\", \"lsp\" } })   In Neovim";

/// Run the language server for brain files
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Changes nothing; some editors always pass it
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn run(_: Args) -> Outcome {
    let (connection, threads) = Connection::stdio();
    let served = Server::start(&connection).and_then(Server::serve);
    // A closed channel means that the reader has ended, and it knows why.
    let has_ended = connection
        .receiver
        .try_recv()
        .is_err_and(|error| error.is_disconnected());
    drop(connection);
    if served.is_ok() || has_ended {
        threads.join()?;
    }
    served
}
