//! A node of the alpha-beta (negamax) search, up to its move loop: transposition table cut-offs and forward pruning.

use super::node::{Node, NodeInfo};
use super::pruning::reverse_futility;
use super::score::{self, DECIDED, Score, WIN};
use super::searcher::Searcher;
use super::tt::{Bound, TtEntry};
use crate::game::{Phase, QuickWin, SearchParams, Searchable};

/// The least depth of an internal iterative reduction.
const IIR_DEPTH: i32 = 4; // ± 1
/// The least plies that are taken off the search after a null move, and the surplus that takes one more.
const NULL_MOVE_REDUCTION: i32 = 5; // ± 1
const SURPLUS_PER_PLY: Score = 180; // ± 60
/// For each ply of depth below eight, how far the evaluation must be above beta for a null move. Deeper, it may be below.
const NULL_MOVE_MARGIN: Score = 15; // ± 6
/// From this depth on, a null move is answered by more than quiescence. That would miss a threat of mate, and so refute
/// any sacrifice that needs a quiet move.
const THREAT_DEPTH: i32 = 6; // ± 2

/// An evaluation, unless an earlier search has shown it to be too high or too low.
#[inline]
pub fn refined_by_tt(static_eval: Score, tt_entry: Option<TtEntry>) -> Score {
    tt_entry
        .filter(|tt_entry| tt_entry.cuts_off_at(static_eval) && !score::is_decided(tt_entry.score))
        .map_or(static_eval, |tt_entry| tt_entry.score)
}

impl Searcher<'_> {
    /// The score of a state for the side whose turn it is: exact within the node's window, and a bound outside it.
    pub fn search<G: Searchable>(&mut self, game: &G, mut node: Node) -> Score {
        if node.depth <= 0 {
            return self.quiesce(game, node);
        }
        let key = game.key();
        let ply = node.ply;
        if let Some(score) = self.enter(game, key, ply) {
            return score;
        }
        // Mate distance pruning: no win from here can beat one that is already known.
        let soonest_win = WIN - self.stack[ply].turn as Score;
        if node.alpha >= soonest_win || node.beta <= -soonest_win {
            return node.alpha.clamp(-soonest_win, soonest_win);
        }
        if game.params().has_limiting_throws && game.is_chance() {
            return self.throw_node(game, key, node);
        }
        let tries_all_actions = self.stack[ply].excluded.is_none();
        let tt_entry = self.probe_tt(key, ply).filter(|_| self.stack[ply].excluded.is_none());
        if let Some(tt_entry) =
            tt_entry.filter(|tt_entry| !node.is_pv() && tt_entry.depth >= node.depth && tt_entry.cuts_off_at(node.beta))
        {
            self.stack[ply].best = tt_entry.action;
            return tt_entry.score;
        }
        if ply > 0
            && tries_all_actions
            && let Some(score) = self.score_of_quick_win(game, node, tt_entry)
        {
            return score;
        }
        let info = self.appraise_on_stack(game, tt_entry, ply);
        self.stack[ply + 1].killer = None;
        let score = if game.is_chance() {
            self.chance_node(game, node)
        } else if game.phase() == Phase::Closing && ply > 0 {
            self.choice_node(game, node, &info)
        } else {
            if tries_all_actions && let Some(score) = self.prune_node(game, node, &info) {
                // As quiescence would on standing pat. The next visit is then spared the evaluation.
                if tt_entry.is_none() && info.static_eval >= node.beta {
                    self.store_tt(key, node.at_depth(0), info.static_eval, info.raw_eval);
                }
                return score;
            }
            // Internal iterative reduction: where a good action is expected but the TT has none, a shallower search finds it.
            if tries_all_actions
                && ply > 0
                && node.depth >= IIR_DEPTH
                && (node.is_cut || node.is_pv())
                && info.tt_move().is_none()
            {
                node.depth -= 1;
            }
            self.move_loop(game, node, &info)
        };
        // The root may have been given only some of its actions.
        if tries_all_actions && ply > 0 {
            self.store_tt(key, node, score, info.raw_eval);
            self.update_correction_history(game, node, score, &info);
        }
        score
    }

    /// Such a node needs no evaluation, and is never in the table. The win is played out only if its line or length matters.
    #[inline]
    pub fn score_of_quick_win<G: Searchable>(
        &mut self,
        game: &G,
        node: Node,
        tt_entry: Option<TtEntry>,
    ) -> Option<Score> {
        let QuickWin { action, turns } = tt_entry.is_none().then(|| game.quick_win())??;
        let least = WIN - (self.stack[node.ply].turn + turns) as Score;
        let score = match !node.is_pv() && least >= node.beta {
            true => least,
            false => self.search_child(game, &self.after(game, action), node.at_depth(0)),
        };
        (score >= DECIDED).then(|| {
            self.update_pv(node, action, score);
            score
        })
    }

    /// Forward pruning: a score for the node without trying its actions, if the evaluation is far outside the window.
    fn prune_node<G: Searchable>(&mut self, game: &G, node: Node, info: &NodeInfo) -> Option<Score> {
        if node.is_pv() || info.in_check || game.phase() != Phase::Start || score::is_decided(node.beta) {
            return None;
        }
        let surplus = refined_by_tt(info.static_eval, info.tt_entry) - node.beta;
        reverse_futility(game, node, info, surplus)
            .or_else(|| self.razoring(game, node, surplus))
            .or_else(|| self.null_move(game, node, info, surplus))
    }

    /// Razoring: so far below alpha that only a capture could help, so quiescence search decides.
    #[inline]
    fn razoring<G: Searchable>(&mut self, game: &G, node: Node, surplus: Score) -> Option<Score> {
        let &SearchParams { razoring, exchanges, margin, .. } = game.params();
        let applies = razoring && exchanges && node.depth <= 3 && -surplus > 3 * margin * node.depth + 60;
        applies.then(|| self.quiesce(game, node.at_depth(0))).filter(|&score| score <= node.alpha)
    }

    /// Null move pruning: if passing still reaches beta in a shallow search, a real move would too.
    #[inline]
    fn null_move<G: Searchable>(&mut self, game: &G, node: Node, info: &NodeInfo, surplus: Score) -> Option<Score> {
        let is_refuted = info.tt_entry.is_some_and(|entry| entry.bound == Bound::Upper && entry.score < node.beta);
        if !game.params().null_move
            || surplus < 0
            || info.static_eval < node.beta + NULL_MOVE_MARGIN * (8 - node.depth)
            || node.depth < 2
            || is_refuted
            || self.stack[node.ply - 1].slot.is_none()
        {
            return None;
        }
        let passed = game.passed()?;
        self.stack[node.ply].slot = None;
        let least_reduction = NULL_MOVE_REDUCTION + i32::from(game.params().has_sudden_wins);
        let reduction = least_reduction + node.depth / 4 + (surplus / SURPLUS_PER_PLY).min(3);
        let depth = (node.depth - reduction).max((node.depth - THREAT_DEPTH).div_euclid(4) + 1);
        let score = self.search_child(game, &passed, node.at_depth(depth));
        (score >= node.beta).then_some(if score >= DECIDED { node.beta } else { score })
    }
}
