//! Plays one game against itself, or samples the leaves of one search. All of it follows from the seed and the number.

use anyhow::Result;
use rand::prelude::*;

use super::TrainingRun;
use super::branching::Growth;
use super::played::{Leaf, MATE_SCORE, Played, SelfPlayGame, as_score};
use crate::engine::{Actor, Colour, Engine, Limits, Status, Study};

/// So many actions open a game, or one more. Each is the best of up to so many that are drawn by lot.
const OPENING_ACTIONS: usize = 6;
const MOST_LOTS: usize = 12;
/// A game of more actions than this is a draw.
pub const MAX_ACTIONS: usize = 600;
/// So great a lead in so many searches on end wins, since the rest would teach little.
const ROUT: i32 = 1000;
const ROUT_SEARCHES: u32 = 6;
/// One game in so many is played out even so, in case the weights are wrong about that.
const PLAYED_OUT: u64 = 5;

pub fn play(run: &TrainingRun, study: &Study, engine: &mut Engine, number: u64) -> Result<Played> {
    let mut rng = StdRng::seed_from_u64(run.seed << 32 ^ number);
    engine.set_option("Seed", &rng.random_range(1..i32::MAX).to_string())?;
    engine.new_game();
    let limits = Limits { enough_nodes: Some(run.nodes), nodes: Some(8 * run.nodes), ..Limits::NONE };
    let (fen, drawn_actions) = match &run.trunks {
        Some(trunks) if trunks.growth == Growth::Leaves => {
            return sample_leaves(study, &trunks.fen(engine, number, &mut rng)?, limits);
        }
        Some(trunks) => (Some(trunks.fen(engine, number, &mut rng)?), 0),
        None => {
            let fen = run.fen().map(String::from).or_else(|| engine.settings().drawn_start(&mut rng));
            (fen, opening_length(number))
        }
    };
    engine.set_position(fen.as_deref(), &[""; 0])?;
    let mut actions: Vec<(String, Option<i32>)> = Vec::new();
    let mut rout: Option<(Colour, u32)> = None;
    let mut was_close = false;
    let winner = loop {
        let side = engine.record().acting_side();
        let (chosen, prospect) = match engine.record().status() {
            Status::Over(outcome) => break outcome.winner.map(|seat| seat.colour()),
            _ if actions.len() >= MAX_ACTIONS => break None,
            _ if actions.len() < drawn_actions => (opening_action(engine, limits, &mut rng), None),
            _ => {
                let verdict = engine.task(limits, Vec::new()).finish();
                (verdict.actions, verdict.prospect)
            }
        };
        engine.record_mut().act_all(&chosen)?;
        let score = prospect.map(as_score);
        actions.extend(chosen.into_iter().map(|action| (action, score)));
        let Some(score) = score else { continue };
        let leader = if score > 0 { side } else { !side };
        let streak = rout.filter(|&(old, _)| old == leader).map_or(1, |(_, streak)| streak + 1);
        // A lead that was there from the start may only be a misjudged army.
        was_close |= score.abs() < ROUT / 2;
        rout = (was_close && score.abs() >= ROUT).then_some((leader, streak));
        if score.abs() == MATE_SCORE || rout == Some((leader, ROUT_SEARCHES)) && !number.is_multiple_of(PLAYED_OUT) {
            break Some(leader);
        }
    };
    let result = winner.map_or(0.5, |winner| f32::from(winner == Colour::White));
    Ok(Played::Game(SelfPlayGame::new(result, fen, &actions)))
}

fn sample_leaves(study: &Study, fen: &str, limits: Limits) -> Result<Played> {
    let search = study.leaf_search.as_ref().expect("a game without leaves is refused before play");
    let leaf = |(fen, action, prospect)| Leaf { fen, action, score: as_score(prospect) };
    Ok(Played::Leaves(search(fen, limits)?.into_iter().map(leaf).collect()))
}

/// Lots make the games differ, and the choice among them keeps most close to what a player would meet.
fn opening_action(engine: &mut Engine, limits: Limits, rng: &mut StdRng) -> Vec<String> {
    let count = if engine.record().actor() == Some(Actor::Chance) { 1 } else { rng.random_range(1..=MOST_LOTS) };
    let lots: Vec<String> = (0..count).filter_map(|_| engine.record().draw_lot(rng)).collect();
    if count == 1 { lots } else { engine.task(limits, lots).finish().actions.into_iter().take(1).collect() }
}

pub fn opening_length(number: u64) -> usize {
    OPENING_ACTIONS + (number % 2) as usize
}
