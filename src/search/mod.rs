//! One alpha-beta search for every game.
//!
//! Scores are from the view of the side whose turn it is, and change sign only when that side changes.

mod advice;
mod alpha_beta;
mod appraisal;
pub mod cfr;
mod chance;
mod choices;
mod correction;
mod deepening;
mod extensions;
pub mod fog;
mod gravity;
mod history;
mod history_updates;
mod leaves;
mod limits;
mod mate_line;
mod mate_search;
mod memory;
mod move_loop;
mod move_picker;
mod node;
mod proof;
mod prover_schedule;
mod pruning;
mod quiescence;
mod request;
mod score;
mod searcher;
pub mod series;
mod skill;
mod threads;
mod throws;
mod tt;
pub mod veil;

pub use deepening::{Effort, Line};
pub use leaves::scored_leaves;
pub use limits::{Clock, Limits, Signals};
pub use memory::Memory;
pub use request::{Request, STACK_SIZE, Style};
pub use score::Prospect;
pub use skill::Skill;
pub use threads::{RootResult, think};
pub use tt::Bound;
