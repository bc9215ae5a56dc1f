//! One thread's search: its state, and what happens on the way into any node.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::correction::Likeness;
use super::history::{Context, History};
use super::limits::{Budget, Signals};
use super::node::{Frame, Node};
use super::ordering::Lists;
use super::score::{self, Score};
use super::table::{Bound, Entry, Table};
use crate::eval::{self, Evaluator};
use crate::game::{Action, Phase, Searchable};

/// The longest line, in actions.
pub const MAX_PLY: usize = 160;
/// How many nodes pass between looks at the clock.
const POLL: u64 = 256;

/// What all threads of a search share.
pub struct Shared<'a> {
    pub table: &'a Table,
    pub signals: &'a Signals,
    pub budget: Budget,
    pub node_limit: u64,
    /// The nodes that the threads have reported so far.
    pub nodes: AtomicU64,
    /// Set when the main thread has its answer.
    pub is_finished: AtomicBool,
}

pub struct Searcher<'a> {
    pub shared: &'a Shared<'a>,
    pub history: &'a mut History,
    pub evaluator: Evaluator,
    pub lists: Lists,
    pub frames: Vec<Frame>,
    /// The key at the start of each turn, from the game's first to the present node's.
    keys: Vec<u64>,
    root_turn: usize,
    /// The actions to search at the root, the first of them first.
    pub root_actions: Vec<Action>,
    pub root_depth: i32,
    /// The nodes that this iteration has spent below its best action.
    pub nodes_of_best: u64,
    pub nodes: u64,
    pub deepest: usize,
    pub is_aborted: bool,
}

impl<'a> Searcher<'a> {
    /// `past` holds the key at the start of each turn so far, the present one included.
    pub fn new(shared: &'a Shared<'a>, history: &'a mut History, evaluator: Evaluator, past: &[u64]) -> Searcher<'a> {
        Searcher {
            shared,
            history,
            evaluator,
            lists: Lists::default(),
            frames: vec![Frame::default(); MAX_PLY + 2],
            keys: past.to_vec(),
            root_turn: past.len() - 1,
            root_actions: Vec::new(),
            root_depth: 0,
            nodes_of_best: 0,
            nodes: 0,
            deepest: 0,
            is_aborted: false,
        }
    }

    /// The nodes of all threads.
    pub fn all_nodes(&self) -> u64 {
        self.shared.nodes.load(Relaxed) + self.nodes % POLL
    }

    /// The state after an action, whose table entry is on its way by the time it is searched.
    #[inline(never)]
    pub fn after<G: Searchable>(&self, game: &G, action: Action) -> G {
        let next = game.after(action);
        self.shared.table.prefetch(next.key());
        next
    }

    /// Searches the state after an action, and returns its score for the side that acted.
    #[inline]
    pub fn descend<G: Searchable>(&mut self, game: &G, next: &G, node: Node) -> Score {
        let node = Node { ply: node.ply + 1, ..node };
        if next.side() == game.side() {
            self.search(next, node)
        } else {
            -self.search(next, Node { alpha: -node.beta, beta: -node.alpha, is_cut: !node.is_cut, ..node })
        }
    }

    /// Counts a node, and returns its score if the game or the search ends there.
    #[inline]
    pub fn enter<G: Searchable>(&mut self, game: &G, key: u64, ply: usize) -> Option<Score> {
        self.count_node();
        self.begin_frame(ply, game.phase() == Phase::Start);
        if self.is_aborted {
            return Some(0);
        }
        if ply == 0 {
            return None;
        }
        if let Some(outcome) = game.goal() {
            return Some(score::of_outcome(outcome, game.side(), self.frames[ply].turn));
        }
        if game.phase() == Phase::Start {
            if game.draw().is_some() {
                return Some(if game.count_actions() == 0 { self.stuck(game, ply) } else { 0 });
            }
            if let Some(turns) = self.repetition(key, game.reversible_turns(), ply) {
                // The players may yet turn aside before the third time, so a win by repetition is not proven.
                return Some(score::of_outcome(game.repeated(turns), game.side(), 0).clamp(-eval::LIMIT, eval::LIMIT));
            }
        }
        (ply >= MAX_PLY).then(|| self.evaluate(game))
    }

    #[inline]
    pub fn count_node(&mut self) {
        if !self.is_aborted {
            self.nodes += 1;
            self.is_aborted = self.nodes >= self.shared.node_limit;
            if self.nodes.is_multiple_of(POLL) {
                self.poll();
            }
        }
    }

    fn poll(&mut self) {
        let Shared { node_limit, nodes, is_finished, .. } = self.shared;
        self.is_aborted |=
            nodes.fetch_add(POLL, Relaxed) + POLL >= *node_limit || is_finished.load(Relaxed) || self.is_out_of_time();
    }

    pub fn is_out_of_time(&self) -> bool {
        self.shared.signals.stop.load(Relaxed) || self.shared.budget.is_spent(self.shared.signals)
    }

    #[inline]
    fn begin_frame(&mut self, ply: usize, starts_turn: bool) {
        self.deepest = self.deepest.max(ply);
        if let [.., parent, frame] = &mut self.frames[..=ply] {
            frame.turn = parent.turn + usize::from(starts_turn);
            frame.fence = if parent.slot.is_none() { Some(frame.turn) } else { parent.fence };
        }
        let frame = &mut self.frames[ply];
        frame.line.clear();
        (frame.best, frame.is_quiet) = (None, false);
    }

    /// Records a turn's key, and returns the turns since its first occurrence if it counts as a repetition:
    /// the second time within the search, or the third in the game.
    fn repetition(&mut self, key: u64, reversible: usize, ply: usize) -> Option<usize> {
        let Frame { turn, fence, .. } = self.frames[ply];
        self.keys.truncate(self.root_turn + turn);
        let reach = fence.map_or(reversible, |fence| reversible.min(turn - fence));
        let recent = &self.keys[self.keys.len().saturating_sub(reach)..];
        let mut earlier = recent.iter().rev().zip(1..).filter(|&(&old, _)| old == key).map(|(_, turns)| turns);
        // The first test is there for speed.
        let found = recent
            .contains(&key)
            .then(|| earlier.next().and_then(|turns| if turns < turn { Some(turns) } else { earlier.next() }))
            .flatten();
        self.keys.push(key);
        found
    }

    pub fn root_key(&self) -> u64 {
        self.keys[self.root_turn]
    }

    /// How often the game was in this state within so many turns before the search.
    pub fn times_played(&self, key: u64, turns: usize) -> usize {
        self.keys[self.root_turn.saturating_sub(turns)..=self.root_turn].iter().filter(|&&old| old == key).count()
    }

    pub fn stuck<G: Searchable>(&self, game: &G, ply: usize) -> Score {
        score::of_outcome(game.stuck(), game.side(), self.frames[ply].turn)
    }

    pub fn evaluate<G: Searchable>(&mut self, game: &G) -> Score {
        self.evaluator.evaluate(game)
    }

    /// An evaluation with what this game has taught so far. A lead fades as a draw for want of progress comes near.
    #[inline]
    pub fn corrected<G: Searchable>(&self, game: &G, evaluation: Score, ply: usize) -> Score {
        if !G::HABITS.pruning {
            return evaluation;
        }
        let faded = evaluation * (224 - game.reversible_turns().clamp(24, 100) as Score) / 200;
        (faded + self.history.corrections.of(Likeness::of(game, self.context(ply).key())))
            .clamp(-eval::LIMIT, eval::LIMIT)
    }

    #[inline]
    pub fn context(&self, ply: usize) -> Context {
        let slot = |back| ply.checked_sub(back).and_then(|ply| self.frames[ply].slot).unwrap_or(0);
        Context::new(slot(1), slot(2))
    }

    /// Raises the window if an action has beaten it, and says whether the node is done.
    #[inline]
    pub fn weigh(&mut self, node: Node, window: &mut Node, action: Action, score: Score) -> bool {
        if score > window.alpha {
            self.adopt(node, action, score);
            window.alpha = score;
        }
        score >= node.beta || self.is_aborted
    }

    /// Records a node's best action so far. On the principal line, the child's line follows it.
    pub fn adopt(&mut self, node: Node, action: Action, score: Score) {
        if let [frame, child, ..] = &mut self.frames[node.ply..] {
            (frame.best, frame.best_score) = (Some(action), score);
            if node.is_principal() {
                frame.line.clear();
                frame.line.push(action);
                frame.line.extend(&child.line);
            }
        }
    }

    #[inline]
    pub fn recall(&self, key: u64, ply: usize) -> Option<Entry> {
        let entry = self.shared.table.probe(key)?;
        Some(Entry { score: score::rebased(entry.score, -(self.frames[ply].turn as i32)), ..entry })
    }

    /// Stores the answer to a node's question.
    pub fn remember(&self, key: u64, node: Node, score: Score, evaluation: Score) {
        let frame = &self.frames[node.ply];
        let bound = match score {
            _ if score >= node.beta => Bound::Lower,
            _ if score > node.alpha => Bound::Exact,
            _ => Bound::Upper,
        };
        let score = score::rebased(score, frame.turn as i32);
        if !self.is_aborted {
            self.shared
                .table
                .store(key, Entry { action: frame.best, score, evaluation, depth: node.depth.max(0), bound });
        }
    }
}
