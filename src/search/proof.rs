//! An exact search for a forced win. It prunes nothing, so it finds the quiet moves and zugzwangs that alpha-beta skips.

use super::deepening::Line;
use super::score;
use super::searcher::Searcher;
use super::tt::{Bound, TtEntry};
use crate::board::Colour;
use crate::game::{Action, Phase, Searchable, Wanted};

/// Keeps the prover's entries in the hash table apart from those of alpha-beta.
const SALT: u64 = 0x5ca1_ab1e_0fac_ade5;
/// The same for an exhaustive question, whose failures must be true ones.
const EXHAUSTIVE_SALT: u64 = SALT.rotate_left(17);
/// With so many turns left, it pays to try first the actions that leave the fewest answers.
const SORTED_FROM: i32 = 4;

/// Whether one of `actions` wins within so many turns, of both sides together.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub actions: &'a [Action],
    pub turns: i32,
    /// The thread's count of nodes at which to give up.
    pub last_node: u64,
    /// Whether no win may be missed. In play, one that leads past chance or an earlier position is not worth the nodes.
    pub is_exhaustive: bool,
}

#[derive(Default)]
pub struct Proof {
    pub turns: i32,
    /// The line of the longest resistance, from its end.
    pub backwards: Vec<Action>,
}

impl Proof {
    pub fn into_line(self, depth: i32) -> Line {
        Line::exact(self.backwards.into_iter().rev().collect(), score::WIN - self.turns, depth)
    }
}

pub enum Answer {
    Won(Proof),
    NotWon,
    Unfinished,
}

struct Prover<'a, 'b> {
    searcher: &'a mut Searcher<'b>,
    attacker: Colour,
    last_node: u64,
    is_exhaustive: bool,
    /// How many draws have been met. They depend on the way to a state, which its key does not tell.
    draws: u64,
    /// By the turns left, the action that last settled a state.
    killers: Vec<Option<Action>>,
}

pub fn prove<G: Searchable>(searcher: &mut Searcher, game: &G, question: Question) -> Answer {
    let Question { actions, turns, last_node, is_exhaustive } = question;
    let killers = vec![None; turns as usize + 1];
    let mut prover = Prover { searcher, attacker: game.side(), last_node, is_exhaustive, draws: 0, killers };
    match prover.try_all(game, actions.to_vec(), turns) {
        Some(proof) => Answer::Won(proof),
        None if prover.has_given_up() => Answer::Unfinished,
        None => Answer::NotWon,
    }
}

/// Whether the root was won in an earlier search's proof.
pub fn was_won(searcher: &Searcher) -> bool {
    searcher.shared.tt.probe(searcher.root_key() ^ SALT).is_some_and(|entry| entry.action.is_some())
}

impl Prover<'_, '_> {
    fn has_given_up(&self) -> bool {
        self.searcher.is_aborted || self.searcher.nodes >= self.last_node
    }

    /// Chance counts as a defender.
    fn is_attacking(&self, game: &impl Searchable) -> bool {
        game.side() == self.attacker && !game.is_chance()
    }

    /// The attacker needs one action that wins, and the defender one that does not lose.
    fn try_all<G: Searchable>(&mut self, game: &G, mut actions: Vec<Action>, turns: i32) -> Option<Proof> {
        let is_killer = |action: &Action| Some(*action) == self.killers[turns as usize];
        if turns >= SORTED_FROM {
            let answers = |action| self.searcher.after(game, action).count_actions();
            actions.sort_by_cached_key(|action| answers(*action) * if is_killer(action) { 1 } else { 2 });
        } else if let Some(place) = actions.iter().position(is_killer) {
            actions[..=place].rotate_right(1);
        }
        let is_attacking = self.is_attacking(game);
        let mut longest = None::<Proof>;
        for action in actions {
            let proof = self.try_one(game, action, turns);
            if proof.is_some() == is_attacking {
                self.killers[turns as usize] = Some(action);
                return proof;
            }
            longest = longest.into_iter().chain(proof).max_by_key(|proof| proof.turns);
        }
        longest
    }

    #[inline]
    fn try_one<G: Searchable>(&mut self, game: &G, action: Action, turns: i32) -> Option<Proof> {
        let next = game.after(action);
        let spent = i32::from(next.phase() == Phase::Start);
        let is_win = |outcome| score::of_outcome(outcome, self.attacker, 0) > 0;
        let mut proof = match next.goal() {
            Some(outcome) => is_win(outcome).then(Proof::default)?,
            None if is_win(next.stuck()) && next.count_actions() == 0 => Proof::default(),
            None if turns == spent => return None,
            None => self.expand(&next, turns - spent)?,
        };
        proof.turns += spent;
        proof.backwards.push(action);
        Some(proof)
    }

    /// Only a failure is taken from the table, so a clash of keys can lose a proof but never make one.
    fn expand<G: Searchable>(&mut self, game: &G, turns: i32) -> Option<Proof> {
        let key = game.key();
        let tt = self.searcher.shared.tt;
        let salted = key ^ if self.is_exhaustive { EXHAUSTIVE_SALT } else { SALT };
        let is_attacking = self.is_attacking(game);
        let failed_within = is_attacking.then(|| tt.probe(salted)).flatten().map_or(0, |entry| entry.depth);
        if failed_within >= turns {
            return None;
        }
        self.searcher.count_node();
        let is_repeated = self.searcher.times_played(key, game.reversible_turns()) > usize::from(self.is_exhaustive);
        if is_repeated || game.draw().is_some() {
            self.draws += 1;
            return None;
        }
        if game.is_chance() && !self.is_exhaustive || self.has_given_up() {
            return None;
        }
        let mut actions = Vec::with_capacity(64);
        game.list_actions(Wanted::All, &mut actions);
        let draws_before = self.draws;
        let proof = self.try_all(game, actions, turns);
        let may_store = !self.is_exhaustive || self.draws == draws_before;
        if is_attacking && may_store && !self.has_given_up() {
            let (action, depth) =
                proof.as_ref().map_or((None, turns), |proof| (proof.backwards.last().copied(), failed_within));
            tt.store(salted, TtEntry { action, score: 0, raw_eval: 0, depth, bound: Bound::Exact });
        }
        proof
    }
}
