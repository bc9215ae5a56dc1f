//! Tests that run the real binary.

mod command_line;
mod dialects;
mod differential;
mod endings;
mod every_game;
mod extras;
mod harness;
mod matches;
mod searching;
mod secrets;
mod tactics;
mod uci;
mod xboard;
