//! The choice that closes a turn, which may have thirty options of which two matter.
//!
//! After the most promising, an option is searched only if it rules out every reply that has refuted an earlier one.

use super::node::{Node, Outlook};
use super::ordering::Picker;
use super::score::{DECIDED, INFINITE, Score};
use super::searcher::Searcher;
use crate::game::{Action, Searchable, Wanted};

/// The most refutations that are kept, and so the most options that are searched, short of a proven loss.
const REFUTATIONS: usize = 6;

impl Searcher<'_> {
    pub fn choose<G: Searchable>(&mut self, game: &G, node: Node, outlook: &Outlook) -> Score {
        let (context, favourite) = (self.context(node.ply), outlook.entry.and_then(|entry| entry.action));
        let mut picker = Picker::new(game, Wanted::All, &mut self.lists, context).preferring(favourite, None);
        let breadth = (G::HABITS.breadth * (node.depth + 4 * i32::from(node.is_principal())) / 8) as usize;
        let (mut best, mut window, mut tried) = (-INFINITE, node, 0);
        let mut refutations = [None; REFUTATIONS];
        while let Some(action) = picker.pick(game, &mut self.lists, self.history) {
            let next = self.after(game, action);
            if tried > breadth && best > -DECIDED {
                // A refutation without a reply stands whatever is chosen.
                let Some(replies) = refutations.get(..tried).filter(|replies| !replies.contains(&None)) else { break };
                if self.allows_any(&next, replies) {
                    continue;
                }
            }
            self.frames[node.ply].slot = Some(game.slot(action));
            let mut score =
                if tried == 0 { INFINITE } else { self.descend(game, &next, window.scouting(window.alpha)) };
            if tried == 0 || score > window.alpha && node.is_principal() {
                score = self.descend(game, &next, window);
            }
            if let Some(refutation) = refutations.get_mut(tried) {
                *refutation = self.frames[node.ply + 1].best;
            }
            (best, tried) = (best.max(score), tried + 1);
            if self.weigh(node, &mut window, action, score) {
                break;
            }
        }
        picker.release(&mut self.lists);
        if tried == 0 { self.stuck(game, node.ply) } else { best }
    }

    fn allows_any<G: Searchable>(&mut self, game: &G, replies: &[Option<Action>]) -> bool {
        let start = self.lists.actions.len();
        game.list_actions(Wanted::All, &mut self.lists.actions);
        self.lists.actions.drain(start..).any(|action| replies.contains(&Some(action)))
    }
}
