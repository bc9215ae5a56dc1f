//! An exhaustive search for a stipulation's goal. Unlike the search for play, it can also show that there is no way to it.

use super::stipulation::{Aim, Play};
use super::table::{Known, Table};
use crate::board::hash::scramble;
use crate::engine::{Colour, Tree};
use crate::game::Action;

/// With so many turns left, it pays to try first the actions that leave the fewest answers.
const SORTED_FROM: u8 = 3;
const NEVER: u8 = u8::MAX;

/// One side's actions, until the other is to act or the game is over.
pub type Turn = Vec<Action>;

/// From the worst for the attacker to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// Not in any number of turns.
    Never,
    NotYet,
    Met,
}

#[derive(Clone, Copy)]
pub struct Goal {
    pub play: Play,
    pub aim: Aim,
    pub attacker: Colour,
    /// The side that is to be mated.
    pub victim: Colour,
}

pub struct Prover<'a> {
    pub tree: Box<dyn Tree>,
    pub goal: Goal,
    table: &'a Table,
    /// Is given the count of nodes now and then.
    must_stop: &'a dyn Fn(u64) -> bool,
    /// From then on no verdict means anything.
    pub is_stopped: bool,
    nodes: u64,
    /// By the turns left, the two actions that last settled a position.
    killers: Vec<[Action; 2]>,
}

impl<'a> Prover<'a> {
    pub fn new(tree: Box<dyn Tree>, goal: Goal, table: &'a Table, must_stop: &'a dyn Fn(u64) -> bool) -> Prover<'a> {
        Prover { tree, goal, table, must_stop, is_stopped: false, nodes: 0, killers: vec![Default::default(); 256] }
    }

    /// Whether the goal is met within so many turns of both sides together.
    pub fn prove(&mut self, turns: u8) -> Verdict {
        if turns == 0 {
            return if self.is_met() { Verdict::Met } else { Verdict::NotYet };
        }
        let key = self.key();
        let mut known = if turns > 1 { self.table.probe(key) } else { Known::default() };
        match known {
            Known { met_within: within @ 1.., .. } if within <= turns => return Verdict::Met,
            Known { missed_within: NEVER, .. } => return Verdict::Never,
            Known { missed_within, .. } if missed_within >= turns => return Verdict::NotYet,
            _ => {}
        }
        let mut actions = self.legal_actions();
        if actions.is_empty() || self.goal.aim == Aim::Win && self.tree.draw().is_some() {
            return if self.is_met() { Verdict::Met } else { Verdict::Never };
        }
        self.nodes += 1;
        self.is_stopped |= self.nodes.is_multiple_of(1024) && (self.must_stop)(self.nodes);
        if self.is_stopped {
            return Verdict::NotYet;
        }
        self.order(&mut actions, turns, known.action);
        let verdict = self.try_all(&actions, turns, &mut known.action);
        if turns > 1 && !self.is_stopped {
            match verdict {
                Verdict::Met => known.met_within = turns,
                Verdict::NotYet => known.missed_within = turns,
                Verdict::Never => known.missed_within = NEVER,
            }
            self.table.store(key, known);
        }
        verdict
    }

    /// The attacker needs one action that meets the goal, and the defender one that does not.
    fn try_all(&mut self, actions: &[Action], turns: u8, settler: &mut Action) -> Verdict {
        let side = self.tree.side();
        let is_attacking = (side == self.goal.attacker || self.goal.play == Play::Help) && !self.tree.is_chance();
        let mut verdict = if is_attacking { Verdict::Never } else { Verdict::Met };
        for &action in actions {
            self.tree.push(action);
            let answer = self.prove(turns - u8::from(self.tree.side() != side));
            self.tree.pop();
            if (answer == Verdict::Met) == is_attacking {
                let killers = &mut self.killers[usize::from(turns)];
                if killers[0] != action {
                    *killers = [action, killers[0]];
                }
                *settler = action;
                return answer;
            }
            verdict = verdict.max(answer);
        }
        verdict
    }

    fn order(&mut self, actions: &mut [Action], turns: u8, hashed: Action) {
        if turns >= SORTED_FROM && self.goal.play != Play::Help {
            actions.sort_by_cached_key(|&action| self.after(&[action], |prover| prover.tree.count_actions()));
        }
        let [first, second] = self.killers[usize::from(turns)];
        for favourite in [second, first, hashed] {
            if let Some(place) = actions.iter().position(|&action| action == favourite) {
                actions[..=place].rotate_right(1);
            }
        }
    }

    /// Over the board, the count of quiet moves is part of a position. Both sides' goals may share a table there.
    fn key(&self) -> u64 {
        match self.goal.aim {
            Aim::Win => self.tree.key() ^ scramble(2 * self.tree.reversible_turns() as u64 + self.goal.attacker as u64),
            _ => self.tree.key(),
        }
    }

    pub fn is_met(&self) -> bool {
        self.befalls(self.goal.victim)
    }

    fn befalls(&self, victim: Colour) -> bool {
        let tree = &self.tree;
        // A count of moves or material may name a winner too.
        let claim = || (self.goal.aim == Aim::Win).then(|| tree.draw().filter(|_| tree.count_actions() > 0)).flatten();
        if let Some(outcome) = tree.goal().or_else(claim) {
            return self.goal.aim != Aim::Stalemate && outcome.winner.is_some_and(|winner| winner.colour() != victim);
        }
        let would_if_stuck = match (self.goal.aim, tree.stuck()) {
            (Aim::Stalemate, _) => tree.side() == victim && !tree.is_in_check(),
            // A mate is a mate, even in a game that the mated side wins.
            (Aim::Mate, outcome) if outcome.reason == "selfmate" => tree.side() == victim,
            (_, outcome) => outcome.winner.is_some_and(|winner| winner.colour() != victim),
        };
        would_if_stuck && tree.count_actions() == 0
    }

    fn legal_actions(&mut self) -> Vec<Action> {
        let (actions, opponent) = (self.tree.actions(), !self.tree.side());
        if self.goal.play != Play::Reflex {
            return actions;
        }
        let mut mates = actions.clone();
        mates.retain(|&action| self.after(&[action], |prover| prover.befalls(opponent)));
        if mates.is_empty() { actions } else { mates }
    }

    pub fn after<T>(&mut self, actions: &[Action], look: impl FnOnce(&mut Self) -> T) -> T {
        actions.iter().for_each(|&action| self.tree.push(action));
        let seen = look(self);
        actions.iter().for_each(|_| self.tree.pop());
        seen
    }

    /// Every whole turn of the side to move.
    pub fn turns(&mut self) -> Vec<Turn> {
        let (side, mut turns) = (self.tree.side(), Vec::new());
        for action in self.legal_actions() {
            let rests =
                self.after(&[action], |prover| if prover.tree.side() == side { prover.turns() } else { Vec::new() });
            turns.extend(rests.is_empty().then(|| vec![action]));
            turns.extend(rests.into_iter().map(|rest| [&[action], &rest[..]].concat()));
        }
        turns
    }

    /// Whether the goal is met within so many turns, this one among them.
    pub fn succeeds(&mut self, turn: &[Action], turns: u8) -> bool {
        self.after(turn, |prover| prover.prove(turns - 1) == Verdict::Met)
    }

    /// The fewest turns in which the goal is met, if `most` are enough.
    pub fn distance(&mut self, most: u8) -> Option<u8> {
        (0..=most).find(|&turns| self.prove(turns) == Verdict::Met)
    }

    /// The attacker's quickest way against the longest defence, in a position that is won in exactly so many turns.
    pub fn main_line(&mut self, turns: u8) -> Vec<String> {
        if turns == 0 || self.is_met() {
            return Vec::new();
        }
        let is_attacking = self.tree.side() == self.goal.attacker;
        let is_best = |prover: &mut Self, turn: &Turn| match is_attacking {
            true => prover.succeeds(turn, turns),
            false => turns == 1 || !prover.succeeds(turn, turns - 1),
        };
        let Some(turn) = self.turns().into_iter().find(|turn| is_best(self, turn)).filter(|_| !self.is_stopped) else {
            return Vec::new();
        };
        [vec![self.spell(&turn)], self.after(&turn, |prover| prover.main_line(turns - 1))].concat()
    }

    /// With commas between the actions.
    pub fn spell(&mut self, turn: &[Action]) -> String {
        let spell = |index: usize| self.after(&turn[..index], |prover| prover.tree.spell(turn[index]));
        (0..turn.len()).map(spell).collect::<Vec<_>>().join(",")
    }
}
