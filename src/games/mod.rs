//! One short file a game, and the table that names them.

mod actress;
mod bughouse;
mod checks;
mod chess;
mod chessgi;
mod crazyhouse;
mod dicechess;
mod doublemove;
mod key111;
mod pocketknight;
#[cfg(test)]
mod properties;
mod table;

pub use table::{Entry, GAMES, Host, Setup};
