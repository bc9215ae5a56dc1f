//! What a node is worth before any action is tried.

use super::correction::CorrectionKeys;
use super::node::NodeInfo;
use super::score::Score;
use super::searcher::Searcher;
use super::tt::TtEntry;
use crate::eval;
use crate::game::Searchable;

impl Searcher<'_> {
    /// Evaluates a node, unless the mover's hand is forced, and tells the history what the action before it gained.
    #[inline]
    pub fn appraise<G: Searchable>(&mut self, game: &G, tt_entry: Option<TtEntry>, ply: usize) -> NodeInfo {
        let info = NodeInfo { tt_entry, raw_eval: 0, static_eval: 0, in_check: game.is_forced(), is_improving: false };
        if info.in_check {
            return info;
        }
        let keys = game.params().pruning.then(|| CorrectionKeys::of(game, self.continuation(ply)));
        keys.into_iter().for_each(|keys| self.history.corrections.prefetch(keys));
        let raw_eval = tt_entry.map_or_else(|| self.evaluate(game), |tt_entry| tt_entry.raw_eval);
        let Some(keys) = keys else { return NodeInfo { raw_eval, static_eval: raw_eval, ..info } };
        // A lead fades as a draw for want of progress comes near.
        let faded = raw_eval * (224 - game.reversible_turns().clamp(24, 100) as Score) / 200;
        let static_eval = (faded + self.history.corrections.of(keys)).clamp(-eval::LIMIT, eval::LIMIT);
        self.note_gain_of_previous_action(ply, static_eval);
        NodeInfo { raw_eval, static_eval, ..info }
    }

    /// The same above the horizon, where the evaluation is kept for the nodes below and compared with those above.
    pub fn appraise_on_stack<G: Searchable>(&mut self, game: &G, tt_entry: Option<TtEntry>, ply: usize) -> NodeInfo {
        let info = self.appraise(game, tt_entry, ply);
        let turn = self.stack[ply].turn;
        let earlier =
            self.stack[..ply].iter().rev().find(|entry| entry.turn + 2 <= turn).and_then(|entry| entry.static_eval);
        self.stack[ply].static_eval = (!info.in_check).then_some(info.static_eval);
        NodeInfo { is_improving: !info.in_check && earlier.is_none_or(|old| info.static_eval > old), ..info }
    }
}
