//! Squares, bitboards, hashing, and piece movement as data: Betza text in, attack tables out.

pub mod betza;
mod bitboard;
mod grid;
pub mod hash;
pub mod lines;
pub mod lookup;
mod movement;
mod octants;
mod piece;
mod placement;
mod ray;
mod recipe;
mod shape;
mod square;

pub use bitboard::{Bitboard, Narrow, Region, SquareSet};
pub use grid::Grid;
pub use movement::{Movement, table_bytes};
pub use piece::{BISHOP, Colour, KING, KNIGHT, Kind, Kinds, PAWN, Piece, QUEEN, ROOK};
pub use placement::Board;
pub use ray::Rays;
pub use recipe::{Recipe, RouteGroup};
pub use shape::{Plain, Shape};
pub use square::{Square, split_square_name};
