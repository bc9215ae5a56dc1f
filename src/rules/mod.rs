//! Chess with hooks, and the mechanics that several games share.
//!
//! A game implements [`Rules`], overriding only what differs from chess. [`Position`] then makes a
//! [`Game`](crate::game::Game) of it.

mod attacks;
pub mod cards;
pub mod dice;
mod endings;
mod fog;
mod hooks;
mod judgement;
mod making;
mod moves;
pub mod partner;
mod position;
mod text;
pub mod two_moves;

pub use fog::Foggy;
pub use hooks::{DoubleStep, Hands, King, Rules};
pub use moves::Scope;
pub use position::{Position, Set};
pub use text::{Attempt, Words};
