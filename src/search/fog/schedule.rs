//! How a search in fog shares its time among sampling, foresight and the solver.

use crate::search::Request;

/// With less work than this, in nodes, sampling has all of it.
const LEAST_WORK: u64 = 30_000;
/// With less than this for each action, foresight has too few worlds to tell the candidates apart.
const WORK_TO_CORRECT: u64 = 2000;

/// Its numbers are shares of the whole search.
#[derive(Clone, Copy)]
pub struct Schedule {
    /// The work that sampling plans with.
    pub sampling_work: f32,
    /// When it begins no more depths, and when it ends.
    pub last_depth: f32,
    pub sampling: f32,
    /// When foresight ends, and when the solver gets no more worlds.
    pub foresight: f32,
    pub last_root: f32,
    /// Whether foresight corrects the candidates' values, or only serves the next belief.
    pub corrects: bool,
}

const THOROUGH: Schedule =
    Schedule { sampling_work: 0.6, last_depth: 0.5, sampling: 0.7, foresight: 0.93, last_root: 0.97, corrects: true };
const BRIEF: Schedule =
    Schedule { sampling_work: 0.7, last_depth: 0.68, sampling: 0.85, foresight: 0.96, corrects: false, ..THOROUGH };

impl Schedule {
    /// For a state with so many actions. None if sampling is to choose alone.
    pub fn of(request: &Request, breadth: u64) -> Option<Schedule> {
        let has_leisure = request.shared_work() >= WORK_TO_CORRECT * breadth;
        request.may_solve(LEAST_WORK).then_some(if has_leisure { THOROUGH } else { BRIEF })
    }
}
