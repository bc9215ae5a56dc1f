//! Samples the positions that a search evaluates, and gives each a search of its own, for training.
//!
//! Few of them could arise in a game between good players: they are full of loose pieces and unsound sacrifices.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

use super::deepening::Line;
use super::limits::Limits;
use super::memory::Memory;
use super::node::Node;
use super::request::Request;
use super::score::{INFINITE, Score};
use super::threads::{think, together};
use crate::game::{Phase, Searchable};

/// The size of the search whose leaves are sampled.
const TREE_NODES: u64 = 15_000;
/// One leaf in so many is taken, since neighbours in the tree are much alike.
const INTERVAL: u64 = 30;
/// Further from the window, an error of the evaluation seldom changes the search.
const NEAR: Score = 250;

/// The FEN of each sampled position at the horizon, with the bound that it was to reach.
#[derive(Default)]
pub struct LeafLog(Mutex<Vec<(String, Score)>>);

impl LeafLog {
    #[cold]
    pub fn offer(&self, game: &impl Searchable, static_eval: Score, beta: Score) {
        if game.key().is_multiple_of(INTERVAL) && (static_eval - beta).abs() < NEAR {
            self.0.lock().unwrap_or_else(PoisonError::into_inner).push((game.fen(), beta));
        }
    }
}

/// Quiet leaves of a search from `root`, each with the best line that `request` finds from it.
pub fn scored_leaves<G: Searchable>(root: &G, request: &Request, memory: &mut Memory) -> Vec<(G, Line)> {
    memory.leaf_log = Some(LeafLog::default());
    best_line(root, &Request { limits: Limits { nodes: Some(TREE_NODES), ..Limits::NONE }, ..*request }, memory);
    let LeafLog(log) = memory.leaf_log.take().unwrap_or_default();
    let mut keys = HashSet::new();
    let score = |(fen, beta): (String, Score)| {
        let (leaf, score) = settled(root.read_fen(&fen).ok()?, request, memory);
        let is_telling = (score - beta).abs() < NEAR && may_stand_pat(&leaf) && keys.insert(leaf.key());
        is_telling.then(|| Some((leaf, best_line(&leaf, request, memory)?)))?
    };
    log.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter().filter_map(score).collect()
}

/// The position whose evaluation quiescence comes back with, and the score that it makes of that.
fn settled<G: Searchable>(game: G, request: &Request, memory: &mut Memory) -> (G, Score) {
    together(&game, request, memory, |crew| {
        let searcher = crew.leader();
        let score = searcher.quiesce(&game, Node { ply: 0, depth: 0, alpha: -INFINITE, beta: INFINITE, is_cut: false });
        (searcher.stack[0].line.iter().fold(game, |game, &action| game.after(action)), score)
    })
}

fn may_stand_pat(game: &impl Searchable) -> bool {
    game.phase() == Phase::Start && !game.is_forced() && game.quick_win().is_none()
}

/// None if no player has an action.
fn best_line<G: Searchable>(game: &G, request: &Request, memory: &mut Memory) -> Option<Line> {
    let actions = game.action_list();
    (!game.is_chance() && !actions.is_empty())
        .then(|| think(game, &[game.key()], &actions, request, memory, &mut |_, _| {}).line)
}
