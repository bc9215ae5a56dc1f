//! `go mate`: finds every key with its shortest mate, or proves that there is none.

use super::deepening::{Line, RootTask};
use super::proof::{Answer, Question};
use super::searcher::Searcher;
use crate::game::Action;

/// The prover's nodes for each one of alpha-beta's, which finds long mates sooner and the best move if there is none.
const SHARE: u64 = 4;
/// The transposition table has a byte for a depth.
const MOST_TURNS: i32 = 250;

pub struct MateSearch<'a> {
    task: RootTask<'a>,
    moves: u32,
    /// The actions that have not won in fewer than `turns`.
    candidates: Vec<Action>,
    turns: i32,
    /// The quickest first.
    keys: Vec<Line>,
    nodes: u64,
}

impl<'a> MateSearch<'a> {
    pub fn new(task: RootTask<'a>, moves: u32) -> MateSearch<'a> {
        MateSearch { task, moves, candidates: task.actions.to_vec(), turns: 1, keys: Vec::new(), nodes: 0 }
    }

    /// Goes on until the prover has had its share of the nodes so far.
    pub fn resume(&mut self, searcher: &mut Searcher) {
        let start = searcher.nodes;
        self.prove_until(searcher, (1 + SHARE) * (start - self.nodes));
        self.nodes += searcher.nodes - start;
    }

    pub fn prove_until(&mut self, searcher: &mut Searcher, last_node: u64) {
        while !self.is_finished() && self.turns <= MOST_TURNS {
            let question = Question { actions: &self.candidates, turns: self.turns, last_node, is_exhaustive: true };
            match (self.task.prove)(searcher, question) {
                Answer::Won(proof) => {
                    let key = proof.into_line(searcher.root_depth);
                    self.candidates.retain(|&action| action != key.actions[0]);
                    self.keys.push(key);
                }
                // In some games it is the loser's move that ends the game, so even numbers count too.
                Answer::NotWon => self.turns += 1,
                Answer::Unfinished => return,
            }
        }
    }

    pub fn is_finished(&self) -> bool {
        self.keys.len() >= self.task.lines || self.candidates.is_empty() || self.turns as u32 > 2 * self.moves
    }

    pub fn has_found_none(&self) -> bool {
        self.is_finished() && self.keys.is_empty()
    }

    /// Alpha-beta's lines, with the keys in their places.
    pub fn merged(&self, lines: &[Line]) -> Vec<Line> {
        let depth = lines.first().map_or(0, |line| line.depth);
        let keys = self.keys.iter().map(|key| Line { depth, ..key.clone() });
        let others = lines.iter().filter(|line| self.candidates.contains(&line.actions[0])).cloned();
        let mut all: Vec<Line> = keys.chain(others).collect();
        all.sort_by_key(|line| -line.score);
        all.truncate(self.task.lines);
        all
    }
}
