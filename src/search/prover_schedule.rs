//! Decides when the prover gets a share of a search, between the iterations of alpha-beta.

use super::proof::{self, Answer, Proof, Question};
use super::score::{Score, WIN};
use super::searcher::Searcher;
use crate::game::Action;

/// A smaller search is left alone.
const FIRST_NODES: u64 = 20_000;
/// With each such lead a shallower search costs less, and the prover may take as many nodes again as alpha-beta.
const LEAD: Score = 500;
const GREATEST_SHARE: u64 = 4;
const MOST_TURNS: i32 = 32;

/// The search for the quickest win, one move further each time.
pub struct ProverSchedule<'a> {
    prove: &'a dyn Fn(&mut Searcher, Question) -> Answer,
    actions: &'a [Action],
    turns: i32,
    nodes: u64,
}

impl<'a> ProverSchedule<'a> {
    pub fn new(prove: &'a dyn Fn(&mut Searcher, Question) -> Answer, actions: &'a [Action]) -> ProverSchedule<'a> {
        ProverSchedule { prove, actions, turns: 1, nodes: 0 }
    }

    /// Goes on until the prover has had its share of the nodes so far. It looks only for a win that beats `score`.
    pub fn resume(&mut self, searcher: &mut Searcher, score: Score) -> Option<Proof> {
        let start = searcher.nodes;
        let others = searcher.nodes - self.nodes;
        let last_node = others + self.share(searcher, score) * others;
        while self.turns < MOST_TURNS.min(WIN - score) && searcher.nodes < last_node {
            let question = Question { actions: self.actions, turns: self.turns, last_node, is_exhaustive: false };
            match (self.prove)(searcher, question) {
                Answer::Won(proof) => return Some(proof),
                Answer::NotWon => self.turns += 2,
                Answer::Unfinished => break,
            }
        }
        self.nodes += searcher.nodes - start;
        None
    }

    /// The prover's nodes for each one of alpha-beta's.
    fn share(&self, searcher: &Searcher, score: Score) -> u64 {
        // A proof may begin with a sacrifice, and must be seen through without the lead.
        if proof::was_won(searcher) {
            return GREATEST_SHARE;
        }
        if searcher.nodes < FIRST_NODES { 0 } else { GREATEST_SHARE.min((score / LEAD).max(0) as u64) }
    }
}
