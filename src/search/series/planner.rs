//! Finds the plans for a series, and looks through the opponent's next one to see what they are worth.
//!
//! The tree holds only the moves that are made, since a black card changes no position. Each node shares out its work
//! among the moves that look best at a glance, so a line of four good moves is seen long before all lines of two.

use std::sync::{Mutex, PoisonError};

use super::plan::{Moment, Plan};
use crate::board::hash::scramble;
use crate::game::{Action, Cards, Series, Wanted};
use crate::search::score::{self, Score, expectation};
use crate::search::searcher::Searcher;
use crate::search::threads::Crew;
use crate::search::tt::{Bound, TtEntry};

/// The tries that a plan keeps. Three black cards can bar no more.
const KEPT: usize = 3;
/// Each move takes this much off a result, so that a win is not put off.
const HASTE: f32 = 0.999;
/// What a result of 1 is in the transposition table.
const STORED_WIN: f32 = 30_000.0;

#[derive(Clone, Copy)]
pub struct Planner {
    /// Whether to take every card for red.
    pub is_naive: bool,
}

/// A move, and the plan from the state after it, which at first is only a glance.
struct Branch {
    action: Action,
    plan: Plan,
    value: f32,
}

/// Looks into some branches, with so much work for each.
type Deepen<'a> = &'a mut dyn FnMut(&mut [Branch], f32);

/// A value from the transposition table, or else one that is worked out and stored. Moves come in many orders.
fn remembered(searcher: &mut Searcher, key: u64, depth: i32, work_out: impl FnOnce(&mut Searcher) -> f32) -> f32 {
    searcher.count_node();
    if let Some(entry) = searcher.shared.tt.probe(key) {
        return entry.score as f32 / STORED_WIN;
    }
    let score = (work_out(searcher) * STORED_WIN).round() as Score;
    if !searcher.is_aborted {
        searcher.shared.tt.store(key, TtEntry { action: None, score, raw_eval: 0, depth, bound: Bound::Exact });
    }
    score as f32 / STORED_WIN
}

fn rank(branches: &mut [Branch]) {
    branches.sort_by(|a, b| b.value.total_cmp(&a.value));
}

impl Planner {
    /// The cards that count. A move without cards is as good as one with a red card.
    pub fn cards(self, game: &impl Series) -> Cards {
        let cards = game.cards_left().unwrap_or(Cards { red: 1, black: 0 });
        Cards { black: if self.is_naive { 0 } else { cards.black }, ..cards }
    }

    /// Plans among `actions`, of which there must be one, so many `moves` ahead, in about `work` lines.
    /// Also returns the move to throw away. The threads share the first moves.
    pub fn plan_together<G: Series>(
        self,
        crew: &mut Crew,
        game: &G,
        actions: &[Action],
        moves: u8,
        work: f32,
    ) -> (Plan, Action) {
        let branches = self.branches(crew.leader(), game, actions);
        choose(branches, self.cards(game), moves, work, &mut |deep, work| {
            let deep: Vec<_> = deep.iter_mut().map(Mutex::new).collect();
            crew.share_out(deep.len(), &|number, searcher| {
                let branch = &mut deep[number].lock().unwrap_or_else(PoisonError::into_inner);
                self.look_into(searcher, game, branch, moves - 1, work);
            });
        })
    }

    /// None if the game is over.
    fn plan<G: Series>(self, searcher: &mut Searcher, game: &G, moves: u8, work: f32) -> Option<Plan> {
        let actions = Some(game.action_list()).filter(|actions| !actions.is_empty() && game.draw().is_none())?;
        let branches = self.branches(searcher, game, &actions);
        let deepen = &mut |deep: &mut [Branch], work| {
            deep.iter_mut().for_each(|branch| self.look_into(searcher, game, branch, moves - 1, work));
        };
        Some(choose(branches, self.cards(game), moves, work, deepen).0)
    }

    fn key(self, game: &impl Series, moves: u8, work: f32) -> u64 {
        game.key()
            ^ scramble(u64::from(self.is_naive) << 40 | u64::from(moves) << 32 | (2.0 * work.max(1.0).log2()) as u64)
    }

    #[inline(never)]
    fn branches<G: Series>(self, searcher: &mut Searcher, game: &G, actions: &[Action]) -> Vec<Branch> {
        let salt = scramble(self.is_naive.into());
        // All states are made first, so that the table is fetched for them side by side.
        let states: Vec<G> = actions.iter().map(|&action| game.after_red(action)).collect();
        states.iter().for_each(|next| searcher.shared.tt.prefetch(next.key() ^ salt));
        let branch = |(&action, next): (&Action, &G)| {
            let glance = remembered(searcher, next.key() ^ salt, 0, |searcher| self.glance(searcher, next));
            let value = HASTE * sign(game, next) * glance;
            Branch { action, plan: Plan::end(value), value }
        };
        actions.iter().zip(&states).map(branch).collect()
    }

    fn look_into<G: Series>(self, searcher: &mut Searcher, game: &G, branch: &mut Branch, moves: u8, work: f32) {
        if searcher.is_aborted {
            return;
        }
        let next = game.after_red(branch.action);
        let first = Moment::first(self.cards(&next));
        if next.side() == game.side() && moves > 1 {
            if let Some(plan) = self.plan(searcher, &next, moves, work) {
                branch.value = HASTE * plan.worth(first);
                branch.plan = plan;
            }
            return;
        }
        let factor = HASTE * sign(game, &next);
        let glanced = branch.value / factor;
        let value =
            |searcher: &mut Searcher| self.plan(searcher, &next, moves, work).map_or(glanced, |plan| plan.worth(first));
        let key = self.key(&next, moves, if moves > 1 { work } else { 1.0 });
        branch.value = factor * remembered(searcher, key, 4 * i32::from(moves), value);
        branch.plan = Plan::end(branch.value);
    }

    /// The expected result for the mover, from the evaluation and the mates that it could try.
    fn glance<G: Series>(self, searcher: &mut Searcher, game: &G) -> f32 {
        let cards = self.cards(game);
        let list = &mut searcher.move_stack.actions;
        game.list_actions(Wanted::All, list);
        if list.is_empty() || game.draw().is_some() {
            let is_stuck = list.drain(..).next().is_none();
            return if is_stuck { score::result_of(game.stuck(), game.side()) } else { 0.0 };
        }
        let promise = game.promises();
        let checks = list.drain(..).filter(|&action| promise(action) > 0).map(|action| game.after_red(action));
        let mating = checks.filter(|next| next.side() != game.side() && next.count_actions() == 0);
        let mates = mating.take(usize::from(cards.black) + 1).count() as u8;
        let quiet = expectation(searcher.evaluate(game)) as f32;
        let meets_black = |tried| f32::from(cards.black - tried) / f32::from(cards.count() - tried);
        let fails: f32 = (0..mates).map(meets_black).product();
        fails * quiet + (1.0 - fails) * HASTE
    }
}

/// Has the best branches looked into, and makes a plan of them. Also returns the move to throw away.
fn choose(mut branches: Vec<Branch>, cards: Cards, moves: u8, work: f32, deepen: Deepen) -> (Plan, Action) {
    rank(&mut branches);
    if moves > 1 {
        // Early moves get more than their share of the width, because the later ones are chosen again.
        let width = (work.powf(1.4 / (f32::from(moves) - 0.6)).round() as usize).clamp(1, branches.len());
        let (deep, shallow) = branches.split_at_mut(width);
        let glanced: f32 = deep.iter().map(|branch| branch.value).sum();
        deepen(deep, work / width as f32);
        // The others are taken to be misjudged alike, and no better than the worst that was looked into.
        let error = (deep.iter().map(|branch| branch.value).sum::<f32>() - glanced) / width as f32;
        let worst = deep.iter().map(|branch| branch.value).fold(1.0, f32::min);
        for branch in shallow.iter_mut().take(KEPT + 1) {
            branch.value = (branch.value + error).clamp(-1.0, worst.max(-1.0));
            branch.plan = Plan::end(branch.value);
        }
        branches.truncate(width + KEPT + 1);
        rank(&mut branches);
    }
    let kept = KEPT.min(usize::from(cards.black) + 1).min(branches.len());
    let &Branch { action: throw_away, value: rest, .. } = &branches[kept.min(branches.len() - 1)];
    (
        Plan { tries: branches.into_iter().take(kept).map(|branch| (branch.action, branch.plan)).collect(), rest },
        throw_away,
    )
}

fn sign<G: Series>(game: &G, next: &G) -> f32 {
    (game.side().sign() * next.side().sign()) as f32
}
