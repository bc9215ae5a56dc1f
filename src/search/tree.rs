//! A node of the alpha-beta search, up to the point where its actions have to be tried.

use super::node::{Node, Outlook};
use super::score::{self, DECIDED, Score, WIN};
use super::searcher::Searcher;
use super::table::{Bound, Entry};
use crate::game::{Phase, Searchable};

/// An evaluation, unless an earlier search has shown it to be too high or too low.
#[inline]
pub fn improved(evaluation: Score, entry: Option<Entry>) -> Score {
    entry
        .filter(|entry| entry.settles(evaluation) && !score::is_decided(entry.score))
        .map_or(evaluation, |entry| entry.score)
}

impl Searcher<'_> {
    /// The score of a state for the side whose turn it is: exact within the node's window, and a bound outside it.
    pub fn search<G: Searchable>(&mut self, game: &G, mut node: Node) -> Score {
        if node.depth <= 0 {
            return self.quiesce(game, node);
        }
        let (key, ply) = (game.key(), node.ply);
        if let Some(score) = self.enter(game, key, ply) {
            return score;
        }
        let soonest_win = WIN - self.frames[ply].turn as Score;
        if node.alpha >= soonest_win || node.beta <= -soonest_win {
            return node.alpha.clamp(-soonest_win, soonest_win);
        }
        let is_whole = self.frames[ply].excluded.is_none() && !self.frames[ply].is_probed;
        let entry = self.recall(key, ply).filter(|_| self.frames[ply].excluded.is_none());
        if let Some(entry) =
            entry.filter(|entry| !node.is_principal() && entry.depth >= node.depth && entry.settles(node.beta))
        {
            self.frames[ply].best = entry.action;
            return entry.score;
        }
        let outlook = self.outlook(game, entry, ply);
        let score = if game.is_chance() {
            self.average(game, node)
        } else if game.phase() == Phase::Closing && ply > 0 {
            self.choose(game, node, &outlook)
        } else {
            if is_whole && let Some(score) = self.shortcut(game, node, &outlook) {
                return score;
            }
            // Without a good first action a deep search is wasteful, and a shallower one will supply it.
            if is_whole && ply > 0 && node.depth >= 4 && entry.is_none_or(|entry| entry.action.is_none()) {
                node.depth -= 1;
            }
            self.branch(game, node, &outlook)
        };
        // The root may have been given only some of its actions.
        if is_whole && ply > 0 {
            self.remember(key, node, score, outlook.plain_evaluation);
            self.learn_correction(game, node, score, &outlook);
        }
        score
    }

    fn outlook<G: Searchable>(&mut self, game: &G, entry: Option<Entry>, ply: usize) -> Outlook {
        let is_checked = game.in_check(game.side());
        let plain_evaluation = entry.map_or_else(|| self.evaluate(game), |entry| entry.evaluation);
        let evaluation = self.corrected(game, plain_evaluation, ply);
        let turn = self.frames[ply].turn;
        let earlier =
            self.frames[..ply].iter().rev().find(|frame| frame.turn + 2 <= turn).and_then(|frame| frame.evaluation);
        self.frames[ply].evaluation = (!is_checked).then_some(evaluation);
        self.frames[ply + 1].killer = None;
        Outlook {
            entry,
            plain_evaluation,
            evaluation,
            is_checked,
            is_improving: !is_checked && earlier.is_none_or(|old| evaluation > old),
        }
    }

    /// Answers a node without trying its actions, when the mover is so far ahead that it hardly needs one.
    fn shortcut<G: Searchable>(&mut self, game: &G, node: Node, outlook: &Outlook) -> Option<Score> {
        if node.is_principal() || outlook.is_checked || game.phase() != Phase::Start || score::is_decided(node.beta) {
            return None;
        }
        let estimate = improved(outlook.evaluation, outlook.entry);
        let (surplus, margin) =
            (estimate - node.beta, G::HABITS.margin * (node.depth - i32::from(outlook.is_improving)));
        if G::HABITS.pruning && node.depth <= 7 && surplus >= margin + 10 {
            return Some(node.beta + surplus / 2);
        }
        if G::HABITS.exchanges && node.depth <= 3 && -surplus > 3 * G::HABITS.margin * node.depth + 60 {
            let score = self.quiesce(game, node.at_depth(0));
            if score <= node.alpha {
                return Some(score);
            }
        }
        let is_refuted = outlook.entry.is_some_and(|entry| entry.bound == Bound::Upper && entry.score < node.beta);
        if !G::HABITS.null_move
            || surplus < 0
            || node.depth < 2
            || is_refuted
            || self.frames[node.ply - 1].slot.is_none()
        {
            return None;
        }
        let passed = game.passed()?;
        self.frames[node.ply].slot = None;
        let score =
            self.descend(game, &passed, node.at_depth(node.depth - 4 - node.depth / 4 - (surplus / 200).min(3)));
        (score >= node.beta).then_some(if score >= DECIDED { node.beta } else { score })
    }
}
