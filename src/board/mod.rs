//! Squares, bitboards, hashing, and piece movement as data.

mod army;
pub mod betza;
mod bitboard;
pub mod hash;
pub mod lookup;
mod movement;
mod piece;
mod placement;
mod shape;

pub use army::{Army, CHESSMEN, CHESSMEN_WORTH};
pub use bitboard::{Bitboard, Narrow, SquareSet};
pub use movement::Movement;
pub use piece::{BISHOP, Colour, KING, KNIGHT, Kind, PAWN, Piece, QUEEN, ROOK};
pub use placement::Board;
pub use shape::{Grid, Shape, Square, Standard};
