//! Follows a game from one side's sightings, and weighs the opponent's unseen moves by how sensible they are.

use rand::prelude::*;

use super::belief::Belief;
use crate::game::{Action, Fog, Glimpse, Stakes};
use crate::search::searcher::Searcher;

/// These take about 20 MB, and their heirs at most five times that.
const MOST_WORLDS: u64 = 100_000;
/// How many there are when the time has run out.
const FEWEST_WORLDS: u64 = 8;
/// Following a world through a move takes as long as searching this many nodes, and gets a quarter of the time.
const COST: u64 = 4 * 5;

/// All that one side knows of a game: a start that both sides knew, and a glimpse after each move.
#[derive(Clone, PartialEq)]
pub struct Sightings<G: Fog> {
    pub start: G,
    pub glimpses: Vec<Glimpse<G>>,
}

/// A belief with the sightings that led to it, so that the next search can go on from there.
pub struct Trail<G: Fog> {
    sightings: Sightings<G>,
    pub belief: Belief<G>,
}

impl<G: Fog> Trail<G> {
    /// `work` is the whole search's, in nodes. None if nothing fits the sightings.
    pub fn follow(
        old: Option<Self>,
        sightings: &Sightings<G>,
        work: u64,
        searcher: &mut Searcher,
        rng: &mut StdRng,
    ) -> Option<Self> {
        let leads_here = |old: &Self| {
            old.sightings.start == sightings.start && sightings.glimpses.starts_with(&old.sightings.glimpses)
        };
        let (done, mut belief) = match old.filter(leads_here) {
            Some(old) => (old.sightings.glimpses.len(), old.belief),
            None => (0, Belief::certain(sightings.start)),
        };
        let news = &sightings.glimpses[done..];
        let affordable = (work / COST / news.len().div_ceil(2).max(1) as u64).clamp(FEWEST_WORLDS, MOST_WORLDS);
        for glimpse in news {
            let most = if searcher.is_out_of_time() { FEWEST_WORLDS } else { affordable } as usize;
            if glimpse.known.is_none() {
                belief.narrow(most, rng);
            }
            let mut odds = |world: &G, actions: &[Action]| plausibility(world, actions, searcher);
            belief = belief.after(glimpse, most.max(belief.worlds().len()), &mut odds, rng)?;
        }
        Some(Trail { sightings: sightings.clone(), belief })
    }
}

/// A player sees what it can capture, but not what can capture it. So gains are likely, and losses are quite possible.
fn plausibility<G: Fog>(world: &G, actions: &[Action], searcher: &mut Searcher) -> Vec<f64> {
    // In haste, all moves are alike.
    if searcher.is_out_of_time() {
        return vec![1.0; actions.len()];
    }
    let before = searcher.evaluate(world);
    let odds = |&action: &Action| {
        let gain = world.stakes(action).gain;
        let is_safe = world.see_ge(action, 0);
        if gain >= Stakes::GAME {
            return 1e4;
        }
        let next = world.after(action);
        let after = searcher.evaluate(&next) * if next.side() == world.side() { 1 } else { -1 };
        let progress = (after - before - gain).clamp(-70, 50) + if is_safe { gain.min(200) } else { -40 };
        let menace = if next.in_check(!world.side()) { 3.0 } else { 1.0 };
        menace * (f64::from(progress) / 45.0).exp()
    };
    actions.iter().map(odds).collect()
}
