//! What an action is worth in one world, by a search in which both sides see everything.

use crate::game::{Action, Fog, Notice, Phase};
use crate::search::node::Node;
use crate::search::score::{self, Score, expectation};
use crate::search::searcher::Searcher;

/// How often an opponent fails to answer a move of which it saw nothing, or only that something has gone.
const SURPRISE: f32 = 0.2;
const HALF_SURPRISE: f32 = 0.1;
/// A world counts as won or lost by this much, which spares the search for how much more.
pub const HORIZON: Score = 2400;
/// Half the windows of a search that has a guess, and of a glance.
const ASPIRATION: Score = 40;
const GLANCE: Score = 120;
/// What having the move is worth besides the evaluation's own tempo, for the threats that it can make unseen.
const INITIATIVE: Score = 10;
/// Short of 1, since even a king that is attacked is not always taken.
const KING_AT_MERCY: f32 = 0.98;

/// Whether the mover's king can now be taken, with no move of its turn left to save it.
fn is_fatal<G: Fog>(world: &G, next: &G) -> bool {
    (next.side() != world.side() || next.phase() == Phase::Closing) && next.in_check(world.side())
}

/// The result for the side whose turn it was, if the game is over after its action.
fn result<G: Fog>(world: &G, next: &G) -> Option<f32> {
    let outcome = next.goal().or_else(|| next.draw().filter(|_| next.phase() == Phase::Start))?;
    Some(score::result_of(outcome, world.side()))
}

/// The same, or nearly a loss if it leaves its king to be taken.
pub fn sudden_end<G: Fog>(world: &G, next: &G) -> Option<f32> {
    result(world, next).or_else(|| is_fatal(world, next).then_some(-KING_AT_MERCY))
}

/// Whether the other side moves next.
pub fn is_answered<G: Fog>(world: &G, next: &G) -> bool {
    next.side() != world.side() && !next.is_chance()
}

/// The chance that an action goes unanswered.
pub fn surprise<G: Fog>(world: &G, action: Action, next: &G) -> f32 {
    match (next.side() != world.side()).then(|| next.notices(action)) {
        None | Some(Notice::Arrival) => 0.0,
        Some(Notice::Nothing) if world.stakes(action).gain <= 0 => SURPRISE,
        Some(_) => HALF_SURPRISE,
    }
}

/// That chance, if there is any, and the state in which the mover then goes on.
fn unanswered<G: Fog>(world: &G, action: Action, next: &G) -> Option<(f32, G)> {
    let surprise = Some(surprise(world, action, next)).filter(|&surprise| surprise > 0.0)?;
    Some((surprise, next.passed()?))
}

impl Searcher<'_> {
    /// The expected result of an action for the side whose turn it is, or none if it leads to a sudden end.
    /// `guess` is the value at a lower depth.
    pub fn value_in<G: Fog>(&mut self, world: &G, action: Action, depth: i32, guess: Option<f32>) -> Option<f32> {
        let next = self.after(world, action);
        if sudden_end(world, &next).is_some() {
            return None;
        }
        let (surprise, bonus) = unanswered(world, action, &next).map_or((0.0, 0.0), |(surprise, state)| {
            (surprise, surprise * expectation(self.score_of(world, action, &state, 1, None)) as f32)
        });
        let guess =
            guess.filter(|_| depth > 2).map(|guess| score::of_expectation(((guess - bonus) / (1.0 - surprise)).into()));
        Some((1.0 - surprise) * expectation(self.score_of(world, action, &next, depth, guess)) as f32 + bonus)
    }

    /// About how much [`Searcher::value_in`] adds for the chance that an action goes unanswered, where it is worth `value`.
    pub fn gain_by_surprise<G: Fog>(&mut self, world: &G, action: Action, next: &G, value: f32) -> f32 {
        unanswered(world, action, next)
            .map_or(0.0, |(surprise, state)| surprise * (expectation(self.usual_score(&state)) as f32 - value))
    }

    /// The expected result of any action, by quiescence search alone, and whether the game is over after it.
    /// A score that is far from `usual` need not be exact.
    pub fn glance_at<G: Fog>(&mut self, world: &G, action: Action, usual: Score) -> (f32, bool) {
        let next = self.after(world, action);
        if let Some(result) = result(world, &next) {
            return (result, true);
        } else if is_fatal(world, &next) {
            return (-KING_AT_MERCY, false);
        }
        let initiative = if next.side() == world.side() { INITIATIVE } else { -INITIATIVE };
        self.stack[0].slot = Some(world.slot(action));
        let node = Node { ply: 0, depth: 0, alpha: usual - GLANCE, beta: usual + GLANCE, is_cut: false };
        let value = expectation((self.search_child(world, &next, node) + initiative).clamp(-HORIZON, HORIZON)) as f32;
        (value, false)
    }

    /// By quiescence search.
    pub fn usual_score<G: Fog>(&mut self, world: &G) -> Score {
        self.quiesce(world, Node { ply: 0, depth: 0, alpha: -HORIZON, beta: HORIZON, is_cut: false })
            .clamp(-HORIZON, HORIZON)
    }

    /// In an aspiration window around any guess.
    fn score_of<G: Fog>(&mut self, world: &G, action: Action, next: &G, depth: i32, guess: Option<Score>) -> Score {
        self.root_depth = depth;
        self.stack[0].slot = Some(world.slot(action));
        let mut node = Node { ply: 0, depth: depth - 1, alpha: -HORIZON, beta: HORIZON, is_cut: false };
        if let Some(guess) = guess.filter(|guess| guess.abs() < HORIZON - ASPIRATION) {
            let score =
                self.search_child(world, next, Node { alpha: guess - ASPIRATION, beta: guess + ASPIRATION, ..node });
            match score - guess {
                ASPIRATION.. => node.alpha = guess,
                miss if miss <= -ASPIRATION => node.beta = guess,
                _ => return score,
            }
        }
        self.search_child(world, next, node).clamp(-HORIZON, HORIZON)
    }
}
