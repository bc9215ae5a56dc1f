//! Staged move ordering: the TT move, good captures, the killer, quiet moves by history, then bad captures.

use super::advice::{Advice, Advisor, Surprise};
use super::history::{Context, History};
use crate::eval::nnue::policy::Policy;
use crate::game::{Action, SearchParams, Searchable, Wanted};

/// Ranks stay within [`RANKS`] either way, which leaves the low bits for an index.
const INDEX_BITS: u32 = 10;
const RANKS: i32 = 1 << (31 - INDEX_BITS);
const GOOD_CAPTURE: i32 = RANKS / 2;
const KILLER: i32 = RANKS / 8;
const BAD_CAPTURE: i32 = -RANKS / 2;
/// Points of history that a hundredth of a pawn of promise is worth.
const PROMISE: i32 = 80; // ± 25

/// The action lists of all nodes on the path, end to end, so that no node allocates and no list has a limit.
#[derive(Default)]
pub struct MoveStack {
    pub actions: Vec<Action>,
    ranks: Vec<i32>,
    advisor: Advisor,
}

/// One node's part of the [`MoveStack`]: first the actions that were picked, then the ranked ones, then the rest.
pub struct MovePicker {
    start: usize,
    next: usize,
    ranked: usize,
    end: usize,
    /// Where the first stage's actions end, until they are ranked.
    first_stage: usize,
    /// Whether the noisy actions have yet to be listed, and the quiet ones.
    owes_noisy: bool,
    owes_quiets: bool,
    /// Whether those are only the usual ones.
    is_shallow: bool,
    /// The transposition table's action, until it has been looked for.
    tt_move: Option<Action>,
    killer: Option<Action>,
    /// What is to advise on the quiet actions once they are listed, and the node's ply.
    policy: Option<(&'static Policy, usize)>,
    pub context: Context,
}

impl MovePicker {
    /// For the actions that `list` adds to the stack.
    #[inline(always)]
    pub fn new(move_stack: &mut MoveStack, context: Context, list: impl FnOnce(&mut Vec<Action>)) -> MovePicker {
        let start = move_stack.actions.len();
        list(&mut move_stack.actions);
        let end = move_stack.actions.len();
        MovePicker {
            start,
            next: start,
            ranked: start,
            end,
            first_stage: end,
            owes_noisy: false,
            owes_quiets: false,
            is_shallow: false,
            tt_move: None,
            killer: None,
            policy: None,
            context,
        }
    }

    /// For all actions. Captures are listed only if the TT move does not settle the node, and the rest if they do not.
    pub fn staged(move_stack: &mut MoveStack, context: Context, is_shallow: bool) -> MovePicker {
        MovePicker { owes_noisy: true, owes_quiets: true, is_shallow, ..MovePicker::new(move_stack, context, |_| {}) }
    }

    pub fn preferring(self, tt_move: Option<Action>, killer: Option<Action>) -> MovePicker {
        MovePicker { tt_move, killer, ..self }
    }

    /// For a staged picker.
    pub fn advised_by(self, policy: Option<&'static Policy>, ply: usize) -> MovePicker {
        MovePicker { policy: policy.map(|policy| (policy, ply)), ..self }
    }

    /// See [`SearchParams::patience`]. Advice spares the good late moves, so the rest need no more than in chess.
    #[inline]
    pub fn patience<G: Searchable>(&self, game: &G) -> i32 {
        if G::TAKES_ADVICE && self.policy.is_some() { SearchParams::CHESS.patience } else { game.params().patience }
    }

    #[inline]
    fn advice<'a, G: Searchable>(&self, advisor: &'a Advisor) -> Option<&'a Advice> {
        self.policy.filter(|_| G::TAKES_ADVICE && !self.owes_quiets).map(|(_, ply)| advisor.advice(ply))
    }

    #[inline]
    pub fn surprise<G: Searchable>(&self, quiet: Action, move_stack: &MoveStack) -> Option<Surprise> {
        self.advice::<G>(&move_stack.advisor).map(|advice| advice.on(quiet))
    }

    /// How many are listed so far.
    pub fn count(&self) -> usize {
        self.end - self.start
    }

    pub fn is_empty(&self) -> bool {
        self.start == self.end
    }

    pub fn release(self, move_stack: &mut MoveStack) {
        move_stack.actions.truncate(self.start);
    }

    pub fn pick<G: Searchable>(&mut self, game: &G, move_stack: &mut MoveStack, history: &History) -> Option<Action> {
        if let Some(tt_move) = self.tt_move.take()
            && self.take(game, tt_move, move_stack)
        {
            return Some(tt_move);
        }
        self.list_noisy(game, move_stack);
        self.rank(game, self.first_stage, move_stack, history);
        loop {
            let best = highest(move_stack.ranks.get(self.next..self.ranked).unwrap_or_default());
            if best.is_none_or(|(_, rank)| rank <= KILLER) && (self.owes_quiets || self.ranked < self.end) {
                self.list_quiets(game, move_stack);
                self.rank(game, self.end, move_stack, history);
                continue;
            }
            let (index, rank) = best?;
            let (index, action) = (self.next + index, move_stack.actions[self.next + index]);
            if rank > KILLER && !game.see_ge(action, -50) {
                move_stack.ranks[index] += BAD_CAPTURE - GOOD_CAPTURE;
                continue;
            }
            move_stack.actions.swap(index, self.next);
            move_stack.ranks[index] = move_stack.ranks[self.next];
            self.next += 1;
            return Some(action);
        }
    }

    /// Picks an action if it is legal, before any is ranked.
    fn take<G: Searchable>(&mut self, game: &G, wanted: Action, move_stack: &mut MoveStack) -> bool {
        if self.owes_noisy && game.trusts(wanted) {
            move_stack.actions.push(wanted);
            self.end += 1;
            (self.next, self.ranked, self.first_stage) = (self.end, self.end, self.end);
            return true;
        }
        self.list_noisy(game, move_stack);
        if !move_stack.actions[self.next..self.end].contains(&wanted) {
            self.list_quiets(game, move_stack);
        }
        let Some(index) = move_stack.actions[self.next..self.end].iter().position(|&action| action == wanted) else {
            return false;
        };
        let index = self.next + index;
        if index >= self.first_stage {
            move_stack.actions.swap(index, self.first_stage);
            self.first_stage += 1;
        }
        move_stack.actions.swap(self.next, index.min(self.first_stage - 1));
        (self.next, self.ranked) = (self.next + 1, self.next + 1);
        true
    }

    #[inline]
    fn list_noisy<G: Searchable>(&mut self, game: &G, move_stack: &mut MoveStack) {
        if std::mem::take(&mut self.owes_noisy) {
            game.list_actions(Wanted::Noisy, &mut move_stack.actions);
            self.take_in(&mut move_stack.actions);
            self.first_stage = self.end;
        }
    }

    #[inline]
    fn list_quiets<G: Searchable>(&mut self, game: &G, move_stack: &mut MoveStack) {
        if std::mem::take(&mut self.owes_quiets) {
            self.owes_noisy = false;
            match self.is_shallow {
                true => game.list_usual_actions(&mut move_stack.actions),
                false => game.list_actions(Wanted::All, &mut move_stack.actions),
            }
            self.take_in(&mut move_stack.actions);
            if let Some((policy, ply)) = self.policy.filter(|_| G::TAKES_ADVICE) {
                move_stack.advisor.consult(policy, game, &move_stack.actions[self.start..], ply);
            }
        }
    }

    /// Takes in the actions that have just been listed, but for those that it has already.
    #[inline]
    fn take_in(&mut self, actions: &mut Vec<Action>) {
        for known in self.start..self.end {
            let known = actions[known];
            if let Some(again) = actions[self.end..].iter().position(|&action| action == known) {
                actions.swap_remove(self.end + again);
            }
        }
        self.end = actions.len();
    }

    /// Drops the quiet actions not yet picked that neither promise anything nor are likely.
    #[inline]
    pub fn drop_plain_quiets<G: Searchable>(&mut self, game: &G, move_stack: &mut MoveStack) {
        self.list_quiets(game, move_stack);
        let (promise, advice) = (game.promises(), self.advice::<G>(&move_stack.advisor));
        let is_likely = |action| advice.is_some_and(|advice| advice.on(action).is_small());
        let keep = |action| game.stakes(action).gain > 0 || promise(action) > 0 || is_likely(action);
        self.sift(&mut move_stack.actions, &mut move_stack.ranks, keep);
    }

    /// Drops the actions not yet picked that fail a test.
    pub fn retain<G: Searchable>(&mut self, game: &G, move_stack: &mut MoveStack, keep: impl Fn(Action) -> bool) {
        self.list_quiets(game, move_stack);
        self.sift(&mut move_stack.actions, &mut move_stack.ranks, keep);
    }

    fn sift(&mut self, actions: &mut [Action], ranks: &mut [i32], keep: impl Fn(Action) -> bool) {
        let mut kept = self.next;
        for index in self.next..self.ranked {
            actions[kept] = actions[index];
            ranks[kept] = ranks[index];
            kept += usize::from(keep(actions[index]));
        }
        let unranked = std::mem::replace(&mut self.ranked, kept)..self.end;
        for index in unranked {
            actions[kept] = actions[index];
            kept += usize::from(keep(actions[index]));
        }
        self.end = kept;
        self.first_stage = kept;
    }

    #[inline]
    fn rank<G: Searchable>(&mut self, game: &G, end: usize, move_stack: &mut MoveStack, history: &History) {
        if self.ranked < end {
            if move_stack.ranks.len() < end {
                move_stack.ranks.resize(end, 0);
            }
            let unranked = std::mem::replace(&mut self.ranked, end)..end;
            let MoveStack { actions, ranks, advisor } = move_stack;
            let sources = (history, self.advice::<G>(advisor));
            self.fill_ranks(game, &actions[unranked.clone()], &mut ranks[unranked], sources);
        }
    }

    /// Apart from its caller, so that what all actions have in common is worked out once.
    #[inline(never)]
    fn fill_ranks<G: Searchable>(
        &self,
        game: &G,
        actions: &[Action],
        ranks: &mut [i32],
        (history, advice): (&History, Option<&Advice>),
    ) {
        let promise = game.promises();
        for (rank, &action) in ranks.iter_mut().zip(actions) {
            let stakes = game.stakes(action);
            let slot = game.slot(action);
            *rank = if stakes.gain > 0 {
                GOOD_CAPTURE + 32 * stakes.gain.min(12_000) - stakes.risk.min(1000) + history.of_noisy(slot)
            } else if Some(action) == self.killer {
                KILLER
            } else {
                let by_promise = || PROMISE * (promise(action) + stakes.gain).clamp(-10_000, 2500);
                history.of(self.context.counters(action, slot))
                    + advice.map_or_else(by_promise, |advice| advice.on(action).rank())
            };
        }
    }
}

/// The index and value of the first highest rank, in one pass that the compiler turns into vector instructions.
#[inline]
fn highest(ranks: &[i32]) -> Option<(usize, i32)> {
    const LAST: i32 = (1 << INDEX_BITS) - 1;
    let marked =
        ranks.iter().take(1 << INDEX_BITS).enumerate().map(|(index, rank)| rank << INDEX_BITS | (LAST - index as i32));
    let best = marked.fold(i32::MIN, i32::max);
    (!ranks.is_empty()).then_some(((LAST - (best & LAST)) as usize, best >> INDEX_BITS))
}
