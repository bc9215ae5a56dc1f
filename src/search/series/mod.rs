//! Play in a series of tries against a stack of cards. The search is handed the veiled state, never the order.

mod plan;
mod planner;

use rand::prelude::*;

use super::deepening::{Effort, Line};
use super::score;
use super::{Memory, Request, threads};
use crate::game::{Action, Cards, Series};
use plan::{Moment, Odds, Plan};
use planner::Planner;

/// The mover guards against the worst stacker for only half of the stacks, which leaves it quick to use good luck.
const TRUST: f32 = 0.5;
/// The moves of the opponent's series that are played out. The last is seen at a glance.
const REPLIES: u8 = 2;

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
) -> (Line, Effort) {
    let mut rng = StdRng::seed_from_u64(request.seed ^ game.key());
    threads::alone(game, request, memory, |searcher| {
        let mut planner = Planner { searcher, is_naive: request.style.is_naive };
        let cards = planner.cards(game);
        let moves = if *is_stacking { game.action_list() } else { actions.to_vec() };
        let is_mixing = game.is_stacked() && cards.red > 0 && cards.black > 0;
        let (plan, throw_away, mut line) = match cards.red {
            0 => (Plan::default(), moves[0], Line::exact(Vec::new(), planner.searcher.evaluate(game), 0)),
            _ => widen(&mut planner, game, &moves, request, report),
        };
        let rounds = if is_mixing { (request.work() / 3000).clamp(8, 400) as u32 } else { 1 };
        let go_on = |round| round <= rounds && !planner.searcher.is_out_of_time();
        let mix = plan::solve(&plan, cards, if *is_stacking { 0.02 } else { TRUST }, go_on);
        let choices: Vec<(Action, f32)> = match *is_stacking {
            true if is_mixing => cards.orders().map(G::stacking).zip(mix.stacks).collect(),
            true => actions.iter().map(|&stack| (stack, 1.0)).collect(),
            false => plan.tries.iter().map(|&(action, _)| action).chain([throw_away]).zip(mix.tries).collect(),
        };
        let choice = choices.choose_weighted(&mut rng, |(action, weight)| weight * f32::from(actions.contains(action)));
        line.actions = vec![choice.map_or(actions[0], |&(action, _)| action)];
        line.score *= if *is_stacking { -1 } else { 1 };
        if cards.red == 0 {
            report(&line, planner.searcher.effort());
        }
        (line, planner.searcher.effort())
    })
}

/// Plans with three times the work at each step, and returns the last plan that was finished.
fn widen<G: Series>(
    planner: &mut Planner,
    game: &G,
    actions: &[Action],
    request: &Request,
    report: &mut dyn FnMut(&Line, Effort),
) -> (Plan, Action, Line) {
    let limits = request.limits();
    let cards = planner.cards(game);
    let mut finished = None;
    for depth in 1..=limits.depth_without_proof().map_or(30, |depth| depth.clamp(1, 30) as i32) {
        let moves = if depth == 1 { 1 } else { cards.red + REPLIES + u8::from(depth > 8) };
        let (plan, throw_away) = planner.plan(game, actions, moves, 3_f32.powi(depth - 1));
        if planner.searcher.is_aborted && depth > 1 {
            break;
        }
        let score = score::of_expectation(planner.value(game, &plan).into());
        let line = Line::exact(vec![first_try(&plan, cards).unwrap_or(throw_away)], score, depth);
        report(&line, planner.searcher.effort());
        finished = Some((plan, throw_away, line));
        // A step that cannot be finished is lost, and the mix still has to be found.
        let budget = &planner.searcher.shared.time;
        let is_late = budget.allowance().is_some_and(|time| budget.elapsed() > time * 3 / 10);
        if actions.len() == 1 || is_late || planner.searcher.should_stop_deepening(&limits, 100) {
            break;
        }
    }
    finished.expect("the first step always counts")
}

fn first_try(plan: &Plan, cards: Cards) -> Option<Action> {
    plan.best_try(Moment::first(&Odds::even(cards))).0.map(|index| plan.tries[index].0)
}
