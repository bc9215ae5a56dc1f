//! One thread's search: its state, and what happens on the way into any node.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::history::{Continuation, History};
use super::leaves::LeafLog;
use super::limits::{Signals, TimeManager};
use super::move_picker::MoveStack;
use super::node::{Node, StackEntry};
use super::score::{self, Score};
use super::tt::{Bound, TranspositionTable, TtEntry};
use crate::eval::{self, Evaluator};
use crate::game::{Action, Phase, Searchable};

/// The longest line, in actions.
pub const MAX_PLY: usize = 160;
/// How many nodes pass between looks at the clock.
const POLL: u64 = 256;
/// The same when time is short: on a large board, [`POLL`] nodes take over a millisecond. Both are powers of two.
const SHORT_POLL: u64 = 16;

/// Says whether a part of a search has had its time.
pub type IsLate<'a> = &'a (dyn Fn(&Searcher) -> bool + Sync);

/// What all threads of a search share.
pub struct Shared<'a> {
    pub tt: &'a TranspositionTable,
    pub signals: &'a Signals,
    pub time: TimeManager,
    pub node_limit: u64,
    /// The nodes that the threads have reported so far.
    pub nodes: AtomicU64,
    /// Set when the main thread has its answer.
    pub is_finished: AtomicBool,
    pub leaf_log: Option<&'a LeafLog>,
}

pub struct Searcher<'a> {
    pub shared: &'a Shared<'a>,
    pub history: &'a mut History,
    pub evaluator: Evaluator,
    pub move_stack: MoveStack,
    pub stack: Vec<StackEntry>,
    /// The key at the start of each turn, from the game's first to the present node's.
    keys: Vec<u64>,
    root_turn: usize,
    /// The actions to search at the root, the first of them first.
    pub root_actions: Vec<Action>,
    pub root_depth: i32,
    /// The nodes that this iteration has spent below its best action.
    pub nodes_of_best: u64,
    pub nodes: u64,
    poll_mask: u64,
    pub seldepth: usize,
    pub is_aborted: bool,
}

impl<'a> Searcher<'a> {
    /// `past` holds the key at the start of each turn so far, the present one included.
    pub fn new(shared: &'a Shared<'a>, history: &'a mut History, evaluator: Evaluator, past: &[u64]) -> Searcher<'a> {
        Searcher {
            shared,
            history,
            evaluator,
            move_stack: MoveStack::default(),
            stack: vec![StackEntry::default(); MAX_PLY + 2],
            keys: past.to_vec(),
            root_turn: past.len() - 1,
            root_actions: Vec::new(),
            root_depth: 0,
            nodes_of_best: 0,
            nodes: 0,
            poll_mask: if shared.time.is_short() { SHORT_POLL - 1 } else { POLL - 1 },
            seldepth: 0,
            is_aborted: false,
        }
    }

    /// The nodes of all threads.
    pub fn all_nodes(&self) -> u64 {
        self.shared.nodes.load(Relaxed) + self.nodes % POLL
    }

    /// Asks for the table entry after an action that may soon be played. Playing it takes less time than fetching that.
    #[inline(always)]
    pub fn anticipate<G: Searchable>(&self, game: &G, action: Action) {
        game.likely_key_after(action).into_iter().for_each(|key| self.shared.tt.prefetch(key));
    }

    /// Plays an action in a copy of `game`, whose table entry is then on its way by the time it is searched.
    #[inline(never)]
    pub fn play<G: Searchable>(&self, next: &mut G, game: &G, action: Action) {
        next.play_from(game, action);
        self.shared.tt.prefetch(next.key());
    }

    /// The same outside the hottest loops, for one more copy.
    pub fn after<G: Searchable>(&self, game: &G, action: Action) -> G {
        let mut next = *game;
        self.play(&mut next, game, action);
        next
    }

    /// Searches the state after an action, and returns its score for the side that acted.
    #[inline]
    pub fn search_child<G: Searchable>(&mut self, game: &G, next: &G, node: Node) -> Score {
        let node = Node { ply: node.ply + 1, ..node };
        if next.side() == game.side() {
            self.search(next, node)
        } else {
            let is_cut = !node.is_cut && !node.is_pv();
            -self.search(next, Node { alpha: -node.beta, beta: -node.alpha, is_cut, ..node })
        }
    }

    /// Counts a node, and returns its score if the game or the search ends there.
    #[inline]
    pub fn enter<G: Searchable>(&mut self, game: &G, key: u64, ply: usize) -> Option<Score> {
        self.count_node();
        self.begin_ply(ply, game.phase() == Phase::Start);
        if self.is_aborted {
            return Some(0);
        }
        if ply == 0 {
            return None;
        }
        if let Some(outcome) = game.goal() {
            return Some(score::of_outcome(outcome, game.side(), self.stack[ply].turn));
        }
        if game.phase() == Phase::Start {
            if let Some(claimed) = game.draw() {
                let outcome = if game.count_actions() == 0 { game.stuck() } else { claimed };
                return Some(score::of_outcome(outcome, game.side(), self.stack[ply].turn));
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
            if self.nodes & self.poll_mask == 0 {
                self.poll();
            }
        }
    }

    fn poll(&mut self) {
        let Shared { node_limit, nodes, is_finished, .. } = self.shared;
        let is_out_of_nodes = self.nodes.is_multiple_of(POLL) && nodes.fetch_add(POLL, Relaxed) + POLL >= *node_limit;
        self.is_aborted |= is_out_of_nodes || is_finished.load(Relaxed) || self.is_out_of_time();
    }

    pub fn is_out_of_time(&self) -> bool {
        self.shared.signals.stop.load(Relaxed) || self.shared.time.is_past_hard_limit(self.shared.signals)
    }

    /// Whether this share of the time to plan with is gone, or the search is to stop.
    pub fn has_used(&self, share: f32) -> bool {
        self.shared.signals.stop.load(Relaxed) || self.shared.time.has_used(share, self.shared.signals)
    }

    #[inline]
    fn begin_ply(&mut self, ply: usize, starts_turn: bool) {
        self.seldepth = self.seldepth.max(ply);
        if let [.., parent, entry] = &mut self.stack[..=ply] {
            entry.turn = parent.turn + usize::from(starts_turn);
            entry.null_move_turn = if parent.slot.is_none() { Some(entry.turn) } else { parent.null_move_turn };
        }
        let entry = &mut self.stack[ply];
        entry.line.clear();
        entry.best = None;
        entry.quiet = None;
    }

    /// Records a turn's key, and returns the turns since its first occurrence if it counts as a repetition:
    /// the second time within the search, or the third in the game.
    fn repetition(&mut self, key: u64, reversible: usize, ply: usize) -> Option<usize> {
        let StackEntry { turn, null_move_turn, .. } = self.stack[ply];
        self.keys.truncate(self.root_turn + turn);
        let reach = null_move_turn.map_or(reversible, |null_move_turn| reversible.min(turn - null_move_turn));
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

    pub fn terminal_score<G: Searchable>(&self, game: &G, ply: usize) -> Score {
        score::of_outcome(game.stuck(), game.side(), self.stack[ply].turn)
    }

    pub fn evaluate<G: Searchable>(&mut self, game: &G) -> Score {
        self.evaluator.evaluate(game)
    }

    #[inline]
    pub fn continuation(&self, ply: usize) -> Continuation {
        let slot = |back| ply.checked_sub(back).and_then(|ply| self.stack[ply].slot).unwrap_or(0);
        Continuation::new(slot(1), slot(2))
    }

    /// Raises the window if an action has beaten it, and says whether the node is done.
    #[inline]
    pub fn raise_alpha(&mut self, node: Node, window: &mut Node, action: Action, score: Score) -> bool {
        if score > window.alpha {
            self.update_pv(node, action, score);
            window.alpha = score;
        }
        score >= node.beta || self.is_aborted
    }

    /// Records a node's best action so far. On the principal variation, the child's line follows it.
    pub fn update_pv(&mut self, node: Node, action: Action, score: Score) {
        if let [entry, child, ..] = &mut self.stack[node.ply..] {
            entry.best = Some(action);
            entry.best_score = score;
            if node.is_pv() {
                entry.line.clear();
                entry.line.push(action);
                entry.line.extend(&child.line);
            }
        }
    }

    #[inline]
    pub fn probe_tt(&self, key: u64, ply: usize) -> Option<TtEntry> {
        let tt_entry = self.shared.tt.probe(key)?;
        Some(TtEntry { score: score::rebased(tt_entry.score, -(self.stack[ply].turn as i32)), ..tt_entry })
    }

    /// Stores a node's score, with the bound that its window implies.
    pub fn store_tt(&self, key: u64, node: Node, score: Score, raw_eval: Score) {
        let entry = &self.stack[node.ply];
        let bound = match score {
            _ if score >= node.beta => Bound::Lower,
            _ if score > node.alpha => Bound::Exact,
            _ => Bound::Upper,
        };
        let score = score::rebased(score, entry.turn as i32);
        if !self.is_aborted {
            self.shared.tt.store(key, TtEntry { action: entry.best, score, raw_eval, depth: node.depth.max(0), bound });
        }
    }
}
