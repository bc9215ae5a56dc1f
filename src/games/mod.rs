//! One short file a game, and the table that names them.

mod actress;
mod antichess;
mod armies;
mod atomic;
mod binary;
mod bishoprace;
mod bomb;
mod bounce;
mod bughouse;
mod cardchess;
mod cheaters;
mod checks;
mod chess;
mod chessgi;
mod coin;
mod crazyhouse;
mod csa;
mod darkness;
mod diagonal;
mod dicechess;
mod doublemove;
mod draughts;
mod floridan;
mod fools;
mod gradual;
mod horde;
mod key111;
mod kingofthehill;
mod letitdice;
mod maximum;
mod outlands;
mod pocketknight;
mod racingkings;
mod selfmate;
mod superchess;
mod transporter;
mod twiknight;
mod twodice;

mod host;
#[cfg(test)]
mod properties;
mod repute;
mod table;
mod trained;

pub use armies::NAMES as ARMY_NAMES;
pub use host::Host;
pub use letitdice::MOST_PLAYERS;
pub use table::{Entry, GAMES, Setup};
pub use trained::{TRAINED, Trained};
