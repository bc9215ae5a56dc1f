//! A UCI and XBoard engine for chess and its stranger relatives.
//!
//! [`Game`] lists and plays actions, searches and counts. [`run`] is the whole command line.

mod arena;
mod board;
mod cli;
mod engine;
mod eval;
mod game;
mod games;
mod library;
mod pgn;
mod protocol;
mod rules;
mod search;
mod serve;
mod terminal;
mod text_file;
mod train;

pub use cli::run;
pub use library::{Error, Game, Limit};
