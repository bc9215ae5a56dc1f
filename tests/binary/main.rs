//! Tests that run the real binary.

mod command_line;
mod cute_chess;
mod dialects;
mod differential;
mod endings;
mod every_game;
mod extras;
mod game_files;
mod harness;
mod limits;
mod matches;
mod pgn;
mod referee;
mod released;
mod scores;
mod searching;
mod secrets;
mod server;
mod tactics;
mod teams;
mod terminal;
mod training;
mod uci;
mod xboard;
mod xboard_person;
