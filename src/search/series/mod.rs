//! Play in a series of tries against a stack of cards. The search is handed the veiled state, never the order.

pub(super) mod duel;
pub(super) mod plan;
mod planner;

use rand::prelude::*;

use super::cfr::{self, Choice, Player, Solver, Verdict};
use super::deepening::{Effort, Line};
use super::threads::{self, Crew};
use super::{Memory, Request, score};
use crate::game::{Action, Cards, Series};
use duel::{Duel, THROW_AWAY};
use plan::{Moment, Plan};
use planner::Planner;

/// The mover guards against the worst stacker for only half of the stacks, which leaves it quick to use good luck.
const TRUST: f32 = 0.5;
/// The stacker reckons with a mover who is ready for any stack now and then.
const STRAY_STACKS: f32 = 0.02;
/// The moves of the opponent's series that are played out. The last is seen at a glance.
const REPLIES: u8 = 2;
/// Planning may take this share of the time. The rest is the solver's.
const PLANNING: f32 = 0.85;

/// A state whose stack is unknown, and the choice that is to be made in it.
pub struct VeiledState<G> {
    veiled: G,
    /// Whether the choice is the order of the stack, which the mover's opponent makes.
    is_stacking: bool,
}

impl<G: Series> VeiledState<G> {
    pub fn of(state: &G) -> VeiledState<G> {
        VeiledState { veiled: state.veiled(), is_stacking: state.seat().colour() != state.side() }
    }
}

/// Chooses among `actions`. The lines that it reports are the mover's, and so give no stack away.
pub fn think<G: Series>(
    VeiledState { veiled: game, is_stacking }: &VeiledState<G>,
    actions: &[Action],
    request: &Request,
    memory: &mut Memory,
    report: &mut dyn FnMut(&Line, Effort),
) -> Verdict {
    let mut rng = StdRng::seed_from_u64(request.seed ^ game.key());
    threads::together(game, request, memory, |crew| {
        let cards = Planner { is_naive: request.style.is_naive }.cards(game);
        let moves = if *is_stacking { game.action_list() } else { actions.to_vec() };
        let (plan, throw_away, mut line) = match cards.red {
            0 => (Plan::default(), moves[0], Line::exact(vec![moves[0]], crew.leader().evaluate(game), 0)),
            _ => widen(crew, game, &moves, request, report),
        };
        line.score *= if *is_stacking { -1 } else { 1 };
        let mut strategy = Vec::new();
        if game.is_stacked() && cards.red > 0 && cards.black > 0 {
            strategy = solve(&plan, cards, *is_stacking, request, crew, &mut rng);
        }
        for Choice { action, .. } in &mut strategy {
            *action = match *action {
                _ if *is_stacking => G::stacking(action.detail() as u8),
                THROW_AWAY => throw_away,
                tried => tried,
            };
        }
        strategy.retain(|choice| actions.contains(&choice.action));
        if strategy.is_empty() {
            let alike = if *is_stacking { actions } else { &line.actions };
            let value = score::expectation(line.score) as f32;
            strategy.extend(alike.iter().map(|&action| Choice {
                action,
                probability: 1.0 / alike.len() as f32,
                value,
            }));
        }
        line.actions = vec![cfr::draw(&strategy, &mut rng).action];
        if cards.red == 0 {
            report(&line, crew.leader().effort());
        }
        Verdict { line, strategy, effort: crew.leader().effort() }
    })
}

fn solve(
    plan: &Plan,
    cards: Cards,
    is_stacking: bool,
    request: &Request,
    crew: &mut Crew,
    rng: &mut StdRng,
) -> Vec<Choice> {
    let (mover, shuffled) = if is_stacking { (Player::Them, STRAY_STACKS) } else { (Player::Us, TRUST) };
    let duel = Duel { plan, cards, mover, shuffled };
    let Some(solver) = Solver::new(&duel, crew.leader(), rng.random()) else { return Vec::new() };
    let most_steps = (request.work() / 40).clamp(20, 20_000);
    solver.run(crew, &|searcher, steps| steps < most_steps && !searcher.is_out_of_time());
    let mut strategy = solver.strategy();
    // A stack has to be hard to guess, so all of its mix is played.
    if !is_stacking {
        cfr::purify(&mut strategy, true);
    }
    strategy
}

/// Plans with up to three times the work at each step, and returns the last plan that was finished.
fn widen<G: Series>(
    crew: &mut Crew,
    game: &G,
    actions: &[Action],
    request: &Request,
    report: &mut dyn FnMut(&Line, Effort),
) -> (Plan, Action, Line) {
    let limits = request.limits();
    let planner = Planner { is_naive: request.style.is_naive };
    let first = Moment::first(planner.cards(game));
    let mut finished = None;
    let mut work = 1.0_f32;
    for depth in 1..=limits.depth_without_proof().map_or(30, |depth| depth.clamp(1, 30) as i32) {
        let moves = if depth == 1 { 1 } else { first.cards.red + REPLIES + u8::from(work > 5000.0) };
        let (plan, throw_away) = planner.plan_together(crew, game, actions, moves, work);
        if crew.is_aborted() && depth > 1 {
            break;
        }
        let best = plan.best_try(first).0.map_or(throw_away, |&(action, _)| action);
        let line = Line::exact(vec![best], score::of_expectation(plan.worth(first).into()), depth);
        report(&line, crew.leader().effort());
        finished = Some((plan, throw_away, line));
        // A step that cannot be finished is lost. One with twice the work takes about as long as all before it.
        let is_late = crew.leader().has_used(PLANNING / 2.0);
        if actions.len() == 1 || is_late || crew.leader().should_stop_deepening(&limits, 100) {
            break;
        }
        work *= if crew.leader().has_used(PLANNING / 3.0) { 2.0 } else { 3.0 };
    }
    finished.expect("the first step always counts")
}
