//! Finds the plans for a series, and looks through the opponent's next one to see what they are worth.
//!
//! The tree holds only the moves that are made, since a black card changes no position. Each node shares out its work
//! among the moves that look best at a glance, so a line of four good moves is seen long before all lines of two.

use super::plan::{Moment, Odds, Plan};
use crate::game::{Action, Cards, Series, Wanted};
use crate::search::score::{self, Score, expectation};
use crate::search::searcher::Searcher;

/// The tries that a plan keeps. Three black cards can bar no more.
const KEPT: usize = 3;
/// What one more move to make is worth, in hundredths of a pawn, besides what it can capture.
const TEMPO: Score = 45;
/// Each move takes this much off a result, so that a win is not put off.
const HASTE: f32 = 0.999;

pub struct Planner<'a, 'b> {
    pub searcher: &'a mut Searcher<'b>,
    /// Whether to take every card for red.
    pub is_naive: bool,
}

/// A move, the state after it, and the plan from there, which at first is only a glance.
struct Branch<G> {
    action: Action,
    next: G,
    plan: Plan,
    value: f32,
}

impl Planner<'_, '_> {
    /// The cards that count. A move without cards is as good as one with a red card.
    pub fn cards(&self, game: &impl Series) -> Cards {
        let cards = game.cards_left().unwrap_or(Cards { red: 1, black: 0 });
        Cards { black: if self.is_naive { 0 } else { cards.black }, ..cards }
    }

    /// Plans among `actions`, of which there must be one, so many `moves` ahead, in about `work` lines.
    /// Also returns the move to throw away.
    pub fn plan<G: Series>(&mut self, game: &G, actions: &[Action], moves: u8, work: f32) -> (Plan, Action) {
        let mut branches: Vec<Branch<G>> = actions.iter().map(|&action| self.branch(game, action)).collect();
        branches.sort_by(|a, b| b.value.total_cmp(&a.value));
        // Early moves get more than their share of the width, because the later ones are chosen again.
        let width = (work.powf(1.4 / (f32::from(moves) - 0.6)).round() as usize).clamp(1, branches.len());
        if moves > 1 && !self.searcher.is_aborted {
            let (deep, shallow) = branches.split_at_mut(width);
            let glanced: f32 = deep.iter().map(|branch| branch.value).sum();
            deep.iter_mut().for_each(|branch| self.iterative_deepening(game, branch, moves - 1, work / width as f32));
            // The others are taken to be misjudged alike, and no better than the worst that was looked into.
            let error = (deep.iter().map(|branch| branch.value).sum::<f32>() - glanced) / width as f32;
            let worst = deep.iter().map(|branch| branch.value).fold(1.0, f32::min);
            for branch in shallow.iter_mut().take(KEPT + 1) {
                branch.value = (branch.value + error).clamp(-1.0, worst);
                branch.plan = Plan::end(branch.value);
            }
            branches.truncate(width + KEPT + 1);
            branches.sort_by(|a, b| b.value.total_cmp(&a.value));
        }
        let kept = KEPT.min(usize::from(self.cards(game).black) + 1).min(branches.len());
        let spare = &branches[kept.min(branches.len() - 1)];
        let rest = spare.value;
        let throw_away = spare.action;
        (
            Plan { tries: branches.into_iter().take(kept).map(|branch| (branch.action, branch.plan)).collect(), rest },
            throw_away,
        )
    }

    /// What a plan is worth if the cards are shuffled.
    pub fn value(&self, game: &impl Series, plan: &Plan) -> f32 {
        plan.worth(Moment::first(&Odds::even(self.cards(game))))
    }

    fn branch<G: Series>(&mut self, game: &G, action: Action) -> Branch<G> {
        let next = game.after_red(action);
        let value = HASTE * sign(game, &next) * self.glance(&next);
        Branch { action, next, plan: Plan::end(value), value }
    }

    fn iterative_deepening<G: Series>(&mut self, game: &G, branch: &mut Branch<G>, moves: u8, work: f32) {
        let actions = branch.next.action_list();
        if !actions.is_empty() && branch.next.draw().is_none() {
            let (plan, _) = self.plan(&branch.next, &actions, moves, work);
            branch.value = HASTE * sign(game, &branch.next) * self.value(&branch.next, &plan);
            branch.plan = if branch.next.side() == game.side() { plan } else { Plan::end(branch.value) };
        }
    }

    /// The expected result for the mover, from the evaluation and what its next move could do.
    fn glance<G: Series>(&mut self, game: &G) -> f32 {
        self.searcher.count_node();
        let cards = self.cards(game);
        let list = &mut self.searcher.move_stack.actions;
        game.list_actions(Wanted::All, list);
        if list.is_empty() || game.draw().is_some() {
            let is_stuck = list.drain(..).next().is_none();
            return if is_stuck { score::of_outcome(game.stuck(), game.side(), 0).signum() as f32 } else { 0.0 };
        }
        let (mut gains, mut checks, mut mates) = ([0; 2], 0, 0);
        let promise = game.promises();
        for action in list.drain(..) {
            let stakes = game.stakes(action);
            // With another move to come, a piece can capture and get away.
            let risk =
                if stakes.gain > 0 && !game.see_ge(action, 0) { stakes.risk / i32::from(2 * cards.red) } else { 0 };
            gains = [gains[0].max(stakes.gain - risk), gains[1].max(gains[0].min(stakes.gain - risk))];
            if promise(action) > 0 {
                let next = game.after_red(action);
                mates += u8::from(next.side() != game.side() && next.count_actions() == 0);
                checks += i32::from(game.see_ge(action, 0));
            }
        }
        let luck = f32::from(cards.red) / f32::from(cards.count());
        let haul = luck * gains[0] as f32 + luck * (1.0 - luck) * gains[1] as f32;
        // After the answer to a check, the whole next series is the attacker's.
        let tempi = if game.cards_left().is_some() { i32::from(cards.red) - 1 + checks.min(2) } else { -4 };
        let quiet = expectation(self.searcher.evaluate(game) + haul as Score + TEMPO * tempi) as f32;
        let meets_black = |tried| f32::from(cards.black - tried) / f32::from(cards.count() - tried);
        let fails: f32 = (0..mates.min(cards.black + 1)).map(meets_black).product();
        fails * quiet + (1.0 - fails) * HASTE
    }
}

fn sign<G: Series>(game: &G, next: &G) -> f32 {
    (game.side().sign() * next.side().sign()) as f32
}
