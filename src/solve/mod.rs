//! Solves chess problems in any game without chance or secrets.

mod layout;
mod prover;
mod stipulation;
mod table;
mod variations;

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

pub use prover::{Goal, Prover, Verdict};
pub use stipulation::{Aim, Play, Stipulation};
pub use table::Table;

use crate::engine::Settings;
use crate::jobs::Jobs;
use prover::Turn;
use variations::{Attack, Named, Writer};

pub struct Problem<'a> {
    pub settings: &'a Settings,
    pub fen: Option<&'a str>,
    pub stipulation: Stipulation,
    /// How many defences deep the play is followed. With 0, no tries are looked for either.
    pub levels: u8,
    pub time: Option<Duration>,
}

#[derive(Serialize, Deserialize)]
struct Key {
    /// The fewest moves that it takes.
    moves: u8,
    play: Attack,
}

/// A first move that fails to only one defence.
#[derive(Serialize, Deserialize)]
struct Try {
    turn: Named,
    refutation: Named,
}

/// What some first moves lead to.
#[derive(Default, Serialize, Deserialize)]
struct Findings {
    keys: Vec<Key>,
    tries: Vec<Try>,
    /// Of help.
    lines: Vec<Vec<Named>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Solved {
    fen: String,
    stipulation: String,
    #[serde(skip)]
    moves: u8,
    /// The side that begins.
    side: String,
    /// False if the time ran out, so that there may be more.
    pub is_complete: bool,
    /// Each key or line of help, in actions.
    pub solutions: Vec<String>,
    #[serde(flatten)]
    findings: Findings,
}

impl Problem<'_> {
    pub fn solve(&self, jobs: &mut Jobs) -> Result<Solved> {
        let Stipulation { play, aim, mut turns } = self.stipulation;
        let mut tree = self.settings.tree()?;
        // Where having no move wins, it is the loser who makes the last one.
        let is_giveaway = tree.stuck().winner.is_some_and(|winner| winner.colour() == tree.side());
        turns += u8::from(is_giveaway && play == Play::Direct && aim == Aim::Mate);
        self.fen.iter().try_for_each(|fen| tree.push_fen(fen)).context("the FEN is refused")?;
        if tree.count_actions() == 0 {
            bail!("in this position the game is over ({})", tree.goal().unwrap_or(tree.stuck()).reason);
        }
        let (attacker, fen) = (tree.side(), tree.fen());
        let is_on_other = play == Play::Direct || play == Play::Help && turns % 2 == 1;
        let goal = Goal { play, aim, attacker, victim: if is_on_other { !attacker } else { attacker } };

        let (table, record, start) = (Table::for_turns(turns), self.settings.open(), Instant::now());
        let must_stop = |_| self.time.is_some_and(|time| start.elapsed() > time);
        let prover = || Prover::new(tree.duplicate(), goal, &table, &must_stop);
        let mut first_turns = prover().turns();
        // The file of --resume knows them by their numbers.
        let mut speller = prover();
        first_turns.sort_by_cached_key(|turn| speller.spell(turn));
        let work = |number: u64| {
            let mut writer = Writer { prover: prover(), record: &*record };
            let findings = self.examine(&mut writer, &first_turns[number as usize], turns)?;
            Ok((!writer.prover.is_stopped).then_some(serde_json::to_value(findings)?))
        };
        let task = format!("solve {} {} levels={} {fen}", self.settings.title(), self.stipulation, self.levels);
        let results = jobs.collect(&task, first_turns.len(), &work)?;

        let (is_complete, mut findings) = (results.iter().all(Option::is_some), Findings::default());
        for result in results.into_iter().flatten() {
            let Findings { keys, tries, lines } = serde_json::from_value(result)?;
            findings.keys.extend(keys);
            findings.tries.extend(tries);
            findings.lines.extend(lines);
        }
        findings.keys.sort_by_key(|key| key.moves);
        findings.lines.sort_by_key(Vec::len);
        let spell = |line: &Vec<Named>| line.iter().map(|turn| turn.actions.as_str()).collect::<Vec<_>>().join(" ");
        let solutions = findings
            .keys
            .iter()
            .map(|key| key.play.turn.actions.clone())
            .chain(findings.lines.iter().map(spell))
            .collect();
        let (stipulation, side) = (self.stipulation.to_string(), attacker.to_string());
        Ok(Solved { fen, stipulation, moves: turns.div_ceil(2), side, is_complete, solutions, findings })
    }

    fn examine(&self, writer: &mut Writer, turn: &Turn, turns: u8) -> Result<Findings> {
        let mut findings = Findings::default();
        if self.stipulation.play == Play::Help {
            writer.add_help(turn, turns, &mut Vec::new(), &mut findings.lines)?;
        } else if let Some(rest) = writer.prover.after(turn, |prover| prover.distance(turns - 1)) {
            findings.keys.push(Key { moves: rest / 2 + 1, play: writer.attack(turn, rest + 1, self.levels) });
        } else if self.levels > 0 {
            let refutation = writer.sole_refutation(turn, turns);
            findings.tries.extend(refutation.map(|refutation| Try { turn: writer.name(turn), refutation }));
        }
        Ok(findings)
    }
}
