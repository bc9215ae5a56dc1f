//! Quiescence search: follows captures, answers checks and finishes turns, until the position can be evaluated.

use super::alpha_beta::refined_by_tt;
use super::history::Context;
use super::move_picker::MovePicker;
use super::node::Node;
use super::score::{DECIDED, INFINITE, Score};
use super::searcher::Searcher;
use crate::game::{Phase, Searchable, Wanted};

/// Delta pruning: a capture that leaves the mover this far short of alpha is not tried.
const DELTA_MARGIN: Score = 180; // ± 50

impl Searcher<'_> {
    pub fn quiesce<G: Searchable>(&mut self, game: &G, node: Node) -> Score {
        let key = game.key();
        let ply = node.ply;
        if let Some(score) = self.enter(game, key, ply) {
            return score;
        }
        let is_between_turns = game.phase() == Phase::Start;
        if game.is_chance() || is_between_turns && node.depth <= -game.params().quiescence && !has_only_capture(game) {
            return if game.count_actions() == 0 { self.terminal_score(game, ply) } else { self.evaluate(game) };
        }
        let tt_entry = self.probe_tt(key, ply);
        if let Some(tt_entry) = tt_entry.filter(|tt_entry| !node.is_pv() && tt_entry.cuts_off_at(node.beta)) {
            self.stack[ply].best = tt_entry.action;
            return tt_entry.score;
        }
        if let Some(score) = self.score_of_quick_win(game, node, tt_entry) {
            return score;
        }
        let info = self.appraise(game, tt_entry, ply);
        let may_stand_pat = is_between_turns && !info.in_check;
        if let Some(leaf_log) = self.shared.leaf_log.filter(|_| may_stand_pat && tt_entry.is_none()) {
            leaf_log.offer(game, info.static_eval, node.beta);
        }
        let stand_pat = may_stand_pat.then(|| refined_by_tt(info.static_eval, tt_entry));
        if let Some(stand_pat) = stand_pat.filter(|_| game.params().has_compulsion) {
            // It has no capture to try, and wins if it has no move at all.
            return if game.count_actions() == 0 { self.terminal_score(game, ply) } else { stand_pat };
        }
        let score = if let Some(stand_pat) = stand_pat.filter(|&stand_pat| stand_pat >= node.beta) {
            stand_pat
        } else {
            let context = Context::unthreatened(self.continuation(ply));
            let picker = MovePicker::new(&mut self.move_stack, context, |list| {
                if may_stand_pat {
                    game.list_actions(Wanted::Noisy, list);
                    game.list_telling_quiets(list);
                } else {
                    game.list_usual_actions(list);
                }
            });
            self.search_noisy(game, node, picker.preferring(info.tt_move(), None), stand_pat)
        };
        self.store_tt(key, node, score, info.raw_eval);
        score
    }

    /// Tries the noisy actions. A side that may not stand pat also gets a quiet one, or as many as it needs to live.
    #[inline]
    fn search_noisy<G: Searchable>(
        &mut self,
        game: &G,
        node: Node,
        mut picker: MovePicker,
        stand_pat: Option<Score>,
    ) -> Score {
        if picker.is_empty() {
            return stand_pat.unwrap_or_else(|| self.terminal_score(game, node.ply));
        }
        let mut best = stand_pat.unwrap_or(-INFINITE);
        let mut window = Node { alpha: node.alpha.max(best), depth: node.depth - 1, ..node };
        let mut quiets_left = match game.phase() {
            // There a capture gains nothing, and so counts as quiet.
            _ if game.params().has_compulsion => 3,
            Phase::Start => 2,
            _ => 1,
        };
        while let Some(action) = picker.pick(game, &mut self.move_stack, self.history) {
            self.anticipate(game, action);
            let gain = game.stakes(action).gain;
            if best > -DECIDED && gain <= 0 && quiets_left <= 0 {
                break;
            }
            if best > -DECIDED && game.params().exchanges && gain > 0 && !game.see_ge(action, 0) {
                continue;
            }
            let mut next = *game;
            self.play(&mut next, game, action);
            if let Some(optimistic) = stand_pat.map(|stand_pat| stand_pat + gain + DELTA_MARGIN)
                && game.params().futility
                && optimistic <= window.alpha
                && !next.in_check(!game.side())
                && next.goal().is_none()
            {
                best = best.max(optimistic);
                continue;
            }
            quiets_left -= i32::from(gain <= 0 && stand_pat.is_none());
            self.stack[node.ply].slot = Some(game.slot(action));
            let score = self.search_child(game, &next, window);
            best = best.max(score);
            if self.raise_alpha(node, &mut window, action, score) {
                break;
            }
        }
        picker.release(&mut self.move_stack);
        best
    }
}

/// Such a line does not branch, and no evaluation holds before its end.
#[inline]
fn has_only_capture(game: &impl Searchable) -> bool {
    game.params().has_compulsion && game.is_forced() && game.count_actions() == 1
}
