//! The choice that closes a turn, which may have thirty options of which two matter.
//!
//! After the most promising, an option is searched only if it rules out every reply that has refuted an earlier one.

use super::history::Context;
use super::move_picker::MovePicker;
use super::node::{Node, NodeInfo};
use super::score::{DECIDED, INFINITE, Score};
use super::searcher::Searcher;
use crate::game::{Action, Searchable, Wanted};

/// The most refutations that are kept, and so the most options that are searched, short of a proven loss.
const REFUTATIONS: usize = 6;

impl Searcher<'_> {
    pub fn choice_node<G: Searchable>(&mut self, game: &G, node: Node, info: &NodeInfo) -> Score {
        let context = Context::unthreatened(self.continuation(node.ply));
        let mut picker = MovePicker::new(&mut self.move_stack, context, |list| game.list_actions(Wanted::All, list))
            .preferring(info.tt_move(), None);
        let breadth = (game.params().breadth * (node.depth + 4 * i32::from(node.is_pv())) / 8) as usize;
        let mut best = -INFINITE;
        let mut window = node;
        let mut tried = 0;
        let mut refutations = [None; REFUTATIONS];
        while let Some(action) = picker.pick(game, &mut self.move_stack, self.history) {
            let next = self.after(game, action);
            if tried > breadth && best > -DECIDED {
                // A refutation without a reply stands whatever is chosen.
                let Some(replies) = refutations.get(..tried).filter(|replies| !replies.contains(&None)) else { break };
                if self.allows_any(&next, replies) {
                    continue;
                }
            }
            self.stack[node.ply].slot = Some(game.slot(action));
            let mut score =
                if tried == 0 { INFINITE } else { self.search_child(game, &next, window.null_window(window.alpha)) };
            if tried == 0 || score > window.alpha && node.is_pv() {
                score = self.search_child(game, &next, window);
            }
            if let Some(refutation) = refutations.get_mut(tried) {
                *refutation = self.stack[node.ply + 1].best;
            }
            best = best.max(score);
            tried += 1;
            if self.raise_alpha(node, &mut window, action, score) {
                break;
            }
        }
        picker.release(&mut self.move_stack);
        if tried == 0 { self.terminal_score(game, node.ply) } else { best }
    }

    fn allows_any<G: Searchable>(&mut self, game: &G, replies: &[Option<Action>]) -> bool {
        let start = self.move_stack.actions.len();
        game.list_actions(Wanted::All, &mut self.move_stack.actions);
        self.move_stack.actions.drain(start..).any(|action| replies.contains(&Some(action)))
    }
}
