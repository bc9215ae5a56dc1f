//! What searches can tell of the starting position.

use std::time::{Duration, Instant};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{Budget, Halt, Study};
use crate::engine::{Actor, Colour, Engine, Limits, Prospect, Record, Report, Settings};
use crate::solve::{Aim, Goal, Play, Prover, Table, Verdict};

const FIRST_MOVES: usize = 5;
/// The table has a byte for a number of turns.
const MOST_TURNS: u8 = 250;

#[derive(Clone, Copy)]
pub enum Probe {
    /// One line, as deep as possible.
    Search,
    /// Every line, to a win or to the end.
    Exhaust,
    Rank,
}

pub const PROBES: [Probe; 3] = [Probe::Search, Probe::Exhaust, Probe::Rank];

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Analysis {
    pub verdict: Option<Proof>,
    /// Neither side can force a win in so many turns of both together.
    pub no_win_within: Option<u8>,
    pub best_line: Option<Line>,
    /// The best first.
    pub first_moves: Vec<Line>,
}

/// The result with best play.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Proof {
    /// False for a mate that the search for play has found. That tries only some of the ways to end a long turn.
    pub is_exhaustive: bool,
    /// None for a draw.
    pub winner: Option<String>,
    /// The winner needs at most so many moves.
    pub moves: Option<u32>,
    /// In SAN, a word for each turn.
    pub line: Vec<String>,
}

/// The scores are from White's side.
#[derive(Serialize, Deserialize)]
pub struct Line {
    pub pawns: Option<f64>,
    pub mate: Option<i32>,
    pub depth: i32,
    pub turns: Vec<String>,
}

impl Analysis {
    pub fn or(self, other: Analysis) -> Analysis {
        let length = |proof: &Proof| proof.moves;
        Analysis {
            verdict: self.verdict.into_iter().chain(other.verdict).rev().min_by_key(length),
            no_win_within: self.no_win_within.or(other.no_win_within),
            best_line: self.best_line.or(other.best_line),
            first_moves: if self.first_moves.is_empty() { other.first_moves } else { self.first_moves },
        }
    }
}

/// `times` are the whole study's, of all cores and on the clock. None if the user called a halt.
pub fn analyse(
    study: &Study,
    probe: Probe,
    times: Option<(Duration, Duration)>,
    halt: &Halt,
) -> Result<Option<Analysis>> {
    let start = study.start()?;
    let is_drawn_by_lot = study.fen.is_none() && study.settings.drawn_start(&mut rand::make_rng()).is_some();
    let is_open = !start.has_secrets() && start.layout().is_some() && start.actor() != Some(Actor::Chance);
    if study.is_balance_only || is_drawn_by_lot || !is_open {
        return Ok(Some(Analysis::default()));
    }
    let percent = if let Probe::Search = probe { 6 } else { 3 };
    let move_time = times.map(|(cores, clock)| (cores * percent / 100).min(clock / 2));
    // A game has about a hundred moves.
    let nodes =
        if let Budget::Games(games) = study.budget { Some(games * study.nodes * u64::from(percent)) } else { None };
    let limits = Limits { move_time, nodes, ..Limits::NONE };
    let analysis = match probe {
        Probe::Search => {
            let best_line = search(study, &*start, limits, 1, halt)?.pop();
            Analysis { verdict: best_line.as_ref().and_then(forced_win), best_line, ..Analysis::default() }
        }
        Probe::Rank => {
            Analysis { first_moves: search(study, &*start, limits, FIRST_MOVES, halt)?, ..Analysis::default() }
        }
        Probe::Exhaust => exhaust(study, &*start, limits, halt)?,
    };
    Ok((!halt.is_called()).then_some(analysis))
}

fn search(
    study: &Study,
    start: &(dyn Record + 'static),
    limits: Limits,
    lines: usize,
    halt: &Halt,
) -> Result<Vec<Line>> {
    let mut engine =
        Engine::new(Settings { hash_megabytes: study.settings.hash_megabytes.max(32), seed: 1, ..study.settings })?;
    engine.set_position(study.fen.as_deref(), &[""; 0])?;
    let sign = start.side().sign();
    let line = |report: &Report| {
        let (pawns, mate) = match report.prospect {
            Some(Prospect::Centipawns(score)) => (Some(f64::from(sign * score) / 100.0), None),
            Some(Prospect::Mate(moves)) => (None, Some(sign * moves)),
            None => (None, None),
        };
        Ok(Line { pawns, mate, depth: report.depth, turns: start.line_in_san(&report.turns)? })
    };
    let (_, mut reports) = engine.task(limits, Vec::new()).ranking(lines, halt.signals);
    // The lines of an unfinished iteration are of two depths, and may be out of order.
    reports.sort_by_key(|report| match report.prospect {
        Some(Prospect::Centipawns(score)) => (0, -score),
        Some(Prospect::Mate(moves)) => (-moves.signum(), moves),
        None => (2, 0),
    });
    reports.iter().map(line).collect()
}

fn forced_win(line: &Line) -> Option<Proof> {
    let winner = if line.mate? > 0 { Colour::White } else { Colour::Black };
    Some(Proof {
        is_exhaustive: false,
        winner: Some(winner.to_string()),
        moves: line.mate.map(i32::unsigned_abs),
        line: line.turns.clone(),
    })
}

fn exhaust(study: &Study, start: &(dyn Record + 'static), limits: Limits, halt: &Halt) -> Result<Analysis> {
    let mut analysis = Analysis::default();
    let Ok(mut tree) = study.settings.tree() else { return Ok(analysis) };
    study.fen.iter().try_for_each(|fen| tree.push_fen(fen))?;
    let (table, begun) = (Table::for_turns(7), Instant::now());
    let is_past = |shares: u32, nodes: u64| {
        halt.is_called()
            || limits.move_time.is_some_and(|time| begun.elapsed() > time * shares)
            || limits.nodes.is_some_and(|most| nodes > most / 4 * u64::from(shares))
    };
    let (must_stop, must_cut_line) = (|nodes| is_past(1, nodes), |nodes| is_past(2, nodes));
    let goal = |attacker: Colour| Goal { play: Play::Direct, aim: Aim::Win, attacker, victim: !attacker };
    let mut provers = Colour::BOTH.map(|side| Prover::new(tree.duplicate(), goal(side), &table, &must_stop));
    for turns in 1..=MOST_TURNS {
        let verdicts = provers.each_mut().map(|prover| prover.prove(turns));
        if let Some(winner) =
            Colour::BOTH.into_iter().find(|&side| verdicts[side] == Verdict::Met && !provers[side].is_stopped)
        {
            let line = start
                .line_in_san(&Prover::new(tree.duplicate(), goal(winner), &table, &must_cut_line).main_line(turns))?;
            analysis.verdict = Some(Proof {
                is_exhaustive: true,
                winner: Some(winner.to_string()),
                moves: Some(turns.div_ceil(2).into()),
                line,
            });
            break;
        } else if provers.iter().any(|prover| prover.is_stopped) {
            break;
        }
        analysis.no_win_within = Some(turns);
        if verdicts == [Verdict::Never; 2] {
            // The prover knows no repetitions, which is sound only where they are draws.
            analysis.verdict = tree.repeated().winner.is_none().then(|| Proof {
                is_exhaustive: true,
                winner: None,
                moves: None,
                line: Vec::new(),
            });
            break;
        }
    }
    Ok(analysis)
}
