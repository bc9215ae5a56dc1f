//! A UCI and XBoard engine for chess and its stranger relatives.
//!
//! `docs/design.md` explains how the modules fit together.

mod arena;
mod board;
mod cli;
mod engine;
mod eval;
mod game;
mod games;
mod pgn;
mod protocol;
mod rules;
mod search;
mod text_file;

pub use cli::run;
