//! The play after a first move: its threats, the defences against them, and the answers to those.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::prover::{Prover, Turn, Verdict};
use crate::engine::Record;

/// A problem with more lines of help after one first move is hardly a problem.
const MOST_LINES: usize = 100_000;

/// A turn as a person reads it, and as the engine does.
#[derive(Clone, Serialize, Deserialize)]
pub struct Named {
    pub san: String,
    pub actions: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Attack {
    pub turn: Named,
    /// What would follow soonest if the defender could pass.
    pub threats: Vec<Named>,
    pub is_zugzwang: bool,
    /// Those that parry every threat.
    pub defences: Vec<Defence>,
}

#[derive(Serialize, Deserialize)]
pub struct Defence {
    pub turn: Named,
    /// The quickest. More than one is a dual, and only the first is followed further.
    pub answers: Vec<Attack>,
}

pub struct Writer<'a> {
    pub prover: Prover<'a>,
    /// Any record of the game, for SAN.
    pub record: &'a (dyn Record + 'static),
}

impl Writer<'_> {
    pub fn name(&mut self, turn: &Turn) -> Named {
        let actions = self.prover.spell(turn);
        let position = self.record.restarted(Some(&self.prover.tree.fen()));
        let san = position.and_then(|record| record.line_in_san(std::slice::from_ref(&actions)));
        Named { san: san.map_or_else(|_| actions.clone(), |turns| turns.concat()), actions }
    }

    fn after<T>(&mut self, turn: &Turn, look: impl FnOnce(&mut Self) -> T) -> T {
        turn.iter().for_each(|&action| self.prover.tree.push(action));
        let seen = look(self);
        turn.iter().for_each(|_| self.prover.tree.pop());
        seen
    }

    /// `turn` meets the goal within so many turns. The defences are followed `levels` deep.
    pub fn attack(&mut self, turn: &Turn, turns: u8, levels: u8) -> Attack {
        let mut attack =
            Attack { turn: self.name(turn), threats: Vec::new(), is_zugzwang: false, defences: Vec::new() };
        if levels > 0 && turns > 1 {
            self.after(turn, |writer| writer.add_play(&mut attack, turns - 1, levels));
        }
        attack
    }

    fn add_play(&mut self, attack: &mut Attack, turns: u8, levels: u8) {
        let (defences, mut threats, mut threat_turns) = (self.prover.turns(), Vec::new(), 0);
        if !defences.is_empty() && turns > 1 && self.pass() {
            (threats, threat_turns) = self.quickest(turns - 1);
            attack.threats = threats.iter().map(|threat| self.name(threat)).collect();
            attack.is_zugzwang = threats.is_empty();
            self.prover.tree.pop();
        }
        for defence in defences {
            let answers = self.after(&defence, |writer| {
                let legal = if threats.is_empty() { Vec::new() } else { writer.prover.turns() };
                if threats.iter().any(|threat| legal.contains(threat) && writer.prover.succeeds(threat, threat_turns)) {
                    return None;
                }
                let (answers, turns) = writer.quickest(turns - 1);
                let levels = [levels - 1].into_iter().chain(std::iter::repeat(0));
                Some(answers.iter().zip(levels).map(|(answer, levels)| writer.attack(answer, turns, levels)).collect())
            });
            attack.defences.extend(answers.map(|answers| Defence { turn: self.name(&defence), answers }));
        }
    }

    /// Pushes the position with the other side to move, unless there is no such position, as after a check.
    fn pass(&mut self) -> bool {
        let fen = self.prover.tree.fen();
        let mut fields: Vec<&str> = fen.split(' ').collect();
        let [_, side, _, en_passant, ..] = &mut fields[..] else { return false };
        (*side, *en_passant) = (if *side == "w" { "b" } else { "w" }, "-");
        !self.prover.tree.is_in_check() && self.prover.tree.push_fen(&fields.join(" ")).is_ok()
    }

    /// The attacker's turns that meet the goal soonest, and in how many turns.
    fn quickest(&mut self, most: u8) -> (Vec<Turn>, u8) {
        let Some(turns @ 1..) = self.prover.distance(most) else { return (Vec::new(), 0) };
        let mut all = self.prover.turns();
        all.retain(|turn| self.prover.succeeds(turn, turns));
        (all, turns)
    }

    /// The one defence against a first move that fails, if there is only one.
    pub fn sole_refutation(&mut self, turn: &Turn, turns: u8) -> Option<Named> {
        self.after(turn, |writer| {
            let defences = if turns > 1 { writer.prover.turns() } else { Vec::new() };
            let refutations: Vec<Turn> =
                defences.into_iter().filter(|defence| !writer.prover.succeeds(defence, turns - 1)).take(2).collect();
            if let [only] = &refutations[..] { Some(writer.name(only)) } else { None }
        })
    }

    /// Adds every line of help that goes on from `line` with `turn`.
    pub fn add_help(
        &mut self,
        turn: &Turn,
        turns: u8,
        line: &mut Vec<Named>,
        lines: &mut Vec<Vec<Named>>,
    ) -> Result<()> {
        if self.prover.after(turn, |prover| prover.prove(turns - 1)) != Verdict::Met {
            return Ok(());
        }
        line.push(self.name(turn));
        self.after(turn, |writer| {
            if writer.prover.is_met() {
                ensure!(lines.len() < MOST_LINES, "there are more than {MOST_LINES} solutions: ask for fewer moves");
                lines.push(line.clone());
                return Ok(());
            }
            writer.prover.turns().iter().try_for_each(|next| writer.add_help(next, turns - 1, line, lines))
        })?;
        line.pop();
        Ok(())
    }
}
