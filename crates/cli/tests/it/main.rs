//! Runs the built program as a user would.

mod check;
mod graph;
mod lsp;
mod manual;
mod network;
mod overwriting;
mod play;
mod program;
mod recipes;
mod recordings;
mod sandbox;
mod saves;
mod sim;
mod test;
mod trace;
