//! A UCI and XBoard engine for chess and its stranger relatives.
//!
//! [`Game`] lists and plays actions, searches and counts. [`study()`] measures a game. [`run`] is the whole command line.

mod advice;
mod annotate;
mod append_log;
mod arena;
mod board;
mod cli;
mod cpu;
mod engine;
mod epd;
mod eval;
#[cfg(any(fuzzing, test))]
#[doc(hidden)]
pub mod fuzzing;
mod game;
mod jobs;
mod letitdice;
mod library;
mod mechanics;
mod pgn;
mod pool;
mod position;
mod protocol;
mod search;
mod serve;
mod shell;
mod solve;
mod statistics;
mod study;
mod terminal;
mod text_file;
mod train;
mod variant;
mod xboard_names;

pub use cli::run;
pub use library::{Error, Game, Limit, study};
