//! Squares, bitboards, hashing, and piece movement as data: Betza text in, attack tables out.

pub mod betza;
mod bitboard;
mod grid;
pub mod hash;
pub mod lookup;
mod movement;
mod piece;
mod placement;
mod ray;
mod shape;
mod square;

pub use bitboard::{Bitboard, Narrow, Region, SquareSet};
pub use grid::Grid;
pub use movement::{Movement, Recipe, table_bytes};
pub use piece::{BISHOP, Colour, KING, KNIGHT, Kind, Kinds, PAWN, Piece, QUEEN, ROOK};
pub use placement::Board;
pub use shape::{Plain, Shape};
pub use square::{Square, split_square_name};
