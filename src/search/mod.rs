//! One alpha-beta search for every game.
//!
//! Scores are from the view of the side whose turn it is, and change sign only when that side changes.

mod branch;
mod chance;
mod choices;
mod correction;
mod counter;
mod deepening;
mod extensions;
pub mod fog;
mod history;
mod hunt;
mod learning;
mod limits;
mod mate_line;
mod mate_search;
mod memory;
mod node;
mod ordering;
mod proof;
mod pruning;
mod quiescence;
mod request;
mod score;
mod searcher;
pub mod series;
mod skill;
mod table;
mod threads;
mod tree;

pub use deepening::{Effort, Line};
pub use limits::{Clock, Limits, Signals};
pub use memory::Memory;
pub use request::{Request, STACK_SIZE, Style};
pub use score::Prospect;
pub use skill::Skill;
pub use table::Bound;
pub use threads::{SearchResult, think};
