//! A throw that only limits which moves may follow: each move is scored once, and each throw takes the best that it allows.
//!
//! An average leaves a window almost nothing to cut, so these nodes have none, and their scores are exact. All moves get a
//! shallow search, and then only those that seem best for some throw get a deep one.

use super::chance::Average;
use super::node::Node;
use super::score::{self, INFINITE, Score};
use super::searcher::Searcher;
use super::tt::Bound;
use crate::game::{Action, Searchable, Wanted};

/// The plies by which the shallow search falls short of the deep one.
const REDUCTION: i32 = 3;
/// A larger difference between the two is the move's own, and says nothing of the others.
const MOST_SHARED_ERROR: Score = 40;

/// A move with the throws that allow it.
struct Allowed {
    action: Action,
    /// A bit for each place in the list of throws.
    throws: u64,
    score: Score,
    is_deep: bool,
}

impl Searcher<'_> {
    pub fn throw_node<G: Searchable>(&mut self, game: &G, key: u64, node: Node) -> Score {
        let known =
            self.probe_tt(key, node.ply).filter(|entry| entry.depth >= node.depth && entry.bound == Bound::Exact);
        if let Some(entry) = known {
            return entry.score;
        }
        let node = Node { alpha: -INFINITE, beta: INFINITE, ..node };
        let throws = game.action_list();
        let score = if throws.is_empty() {
            self.terminal_score(game, node.ply)
        } else {
            self.average_of_best(game, &throws, node)
        };
        self.store_tt(key, node, score, 0);
        score
    }

    fn average_of_best<G: Searchable>(&mut self, game: &G, throws: &[Action], node: Node) -> Score {
        let mut moves = self.allowed_moves(game, throws);
        let search = |searcher: &mut Self, allowed: &mut Allowed, depth: i32| {
            let thrown = game.after(throws[allowed.throws.trailing_zeros() as usize]);
            let next = thrown.after(allowed.action);
            searcher.stack[node.ply].slot = Some(thrown.slot(allowed.action));
            allowed.score = searcher.search_child(game, &next, node.at_depth(depth));
            allowed.is_deep = depth.max(0) == node.depth - 1 || score::is_decided(allowed.score) || searcher.is_aborted;
        };
        moves.iter_mut().for_each(|allowed| search(self, allowed, node.depth - 1 - REDUCTION));
        // Shallow scores tend to err alike, by whose move the horizon follows, so they are shifted by their mean error.
        let (mut errors, mut deepened) = (0, 0);
        for place in 0..throws.len() {
            while let Some(best) = best_for(&mut moves, place, errors / deepened.max(1)).filter(|best| !best.is_deep) {
                let shallow = best.score;
                search(self, best, node.depth - 1);
                errors += (best.score - shallow).clamp(-MOST_SHARED_ERROR, MOST_SHARED_ERROR);
                deepened += 1;
            }
        }
        let mut average = Average::of(game, throws);
        for (place, &throw) in throws.iter().enumerate() {
            let best = best_for(&mut moves, place, -2 * INFINITE).map(|best| best.score);
            average.add(game.weight(throw), best.unwrap_or_else(|| self.terminal_score(&game.after(throw), node.ply)));
        }
        average.score()
    }

    fn allowed_moves<G: Searchable>(&mut self, game: &G, throws: &[Action]) -> Vec<Allowed> {
        let list = &mut self.move_stack.actions;
        let mut moves = Vec::with_capacity(64);
        for (place, &throw) in throws.iter().enumerate() {
            let start = list.len();
            game.after(throw).list_actions(Wanted::All, list);
            moves.extend(list.drain(start..).map(|action| Allowed {
                action,
                throws: 1 << place,
                score: 0,
                is_deep: false,
            }));
        }
        moves.sort_unstable_by_key(|allowed| allowed.action.0);
        moves.dedup_by(|later, first| {
            let is_same = later.action == first.action;
            first.throws |= if is_same { later.throws } else { 0 };
            is_same
        });
        moves
    }
}

/// The best move for the throw in one place, if shallow scores are shifted by so much.
fn best_for(moves: &mut [Allowed], place: usize, shift: Score) -> Option<&mut Allowed> {
    let allowed = moves.iter_mut().filter(|allowed| allowed.throws >> place & 1 == 1);
    allowed.max_by_key(|allowed| allowed.score + if allowed.is_deep { 0 } else { shift })
}
