//! Follows a game from one side's sightings, and remembers its last decision.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rand::prelude::*;

use super::belief::{Belief, Lineage, Update};
use super::forecast::Regrets;
use super::foresight::Answers;
use crate::board::Colour;
use crate::game::{Action, Fog, Glimpse, World};
use crate::search::cfr::Choice;
use crate::search::threads::Crew;

/// How many worlds there are when the time has run out.
const FEWEST_WORLDS: usize = 8;
/// So many actions are tried in the belief's worlds for each node that the whole search has time for.
const ACTIONS_PER_NODE: f32 = 2.5;
/// An own move rules many worlds out, and costs little. So more are kept than could follow an unseen one.
const SURPLUS: usize = 2;
/// The belief never takes more of a search's time than this.
const MOST_TIME: f32 = 0.5;
/// A decision is forgotten after so many glimpses.
const LONGEST_LINEAGE: usize = 8;

/// All that one side knows of a game: a start that both sides knew, and a glimpse after each move.
#[derive(Clone, PartialEq)]
pub struct Sightings<G: Fog> {
    pub viewer: Colour,
    pub start: G,
    pub glimpses: Vec<Glimpse<G>>,
}

/// A belief with the sightings that led to it, so that the next search can go on from there.
pub struct Trail<G: Fog> {
    sightings: Sightings<G>,
    pub belief: Arc<Belief<G>>,
    pub last_decision: Option<Decision<G>>,
}

/// What the viewer believed when it last chose, how it meant to play, what it foresaw, and each step of the belief since then.
pub struct Decision<G: Fog> {
    belief: Arc<Belief<G>>,
    pub strategy: Vec<Choice>,
    answers: Answers,
    lineages: Vec<Lineage>,
}

impl<G: Fog> Decision<G> {
    /// The opponent's regrets, if the last of these glimpses is of the action that was decided on.
    fn regrets_after(&self, glimpses: &[Glimpse<G>]) -> Option<&Regrets> {
        self.answers.get(&glimpses.last()?.known?).filter(|_| self.lineages.len() == 1)
    }

    /// The world at the decision that a present one comes from, and the actions between them.
    pub fn history_of(&self, mut world: usize) -> Option<(World<G>, Vec<Action>)> {
        let mut actions = Vec::new();
        for lineage in self.lineages.iter().rev() {
            let descent = lineage.get(world)?;
            actions.insert(0, descent.action);
            world = descent.parent as usize;
        }
        Some((self.belief.world(world), actions))
    }
}

impl<G: Fog> Trail<G> {
    /// `work` is the whole search's, in nodes. None if nothing fits the sightings.
    pub fn follow(
        old: Option<Self>,
        sightings: &Sightings<G>,
        work: u64,
        crew: &mut Crew,
        rng: &mut StdRng,
    ) -> Option<Self> {
        let leads_here = |old: &Self| {
            old.sightings.start == sightings.start && sightings.glimpses.starts_with(&old.sightings.glimpses)
        };
        let (done, mut belief, mut decision) = match old.filter(leads_here) {
            Some(old) => (old.sightings.glimpses.len(), old.belief, old.last_decision),
            None => (0, Arc::new(Belief::certain(sightings.start, sightings.viewer)), None),
        };
        let news = &sightings.glimpses[done..];
        let unseen = news.iter().filter(|glimpse| glimpse.known.is_none()).count().max(1);
        let affordable = ACTIONS_PER_NODE * work as f32 / unseen as f32;
        for (index, glimpse) in news.iter().enumerate() {
            let is_last = news[index + 1..].iter().all(|later| later.known.is_some());
            let regrets =
                decision.as_ref().and_then(|decision| decision.regrets_after(&sightings.glimpses[..done + index]));
            let (next, lineage) = step(&belief, glimpse, regrets, affordable, is_last, crew, rng)?;
            belief = Arc::new(next);
            decision.take_if(|decision| decision.lineages.len() >= LONGEST_LINEAGE);
            if let Some(decision) = &mut decision {
                decision.lineages.push(lineage);
            }
        }
        let last_decision = decision.filter(|decision| !decision.lineages.is_empty());
        Some(Trail { sightings: sightings.clone(), belief, last_decision })
    }

    /// What is left of a lead after an action. A side cannot know of a repetition, but an old view makes one likelier.
    pub fn novelty(&self, action: Action) -> f32 {
        let next = self.belief.witness().after(action);
        let recent = self.sightings.glimpses.iter().rev().take(self.belief.witness().reversible_turns().min(40));
        1.0 - 0.15 * recent.filter(|glimpse| glimpse.known.is_some() && next.fits(&glimpse.view)).count().min(4) as f32
    }

    pub fn decide(&mut self, strategy: Vec<Choice>, answers: Answers) {
        let belief = Arc::clone(&self.belief);
        self.last_decision = Some(Decision { belief, strategy, answers, lineages: Vec::new() });
    }
}

/// Follows one glimpse, by trying about `affordable` actions.
fn step<G: Fog>(
    belief: &Belief<G>,
    glimpse: &Glimpse<G>,
    regrets: Option<&Regrets>,
    affordable: f32,
    is_last: bool,
    crew: &mut Crew,
    rng: &mut StdRng,
) -> Option<(Belief<G>, Lineage)> {
    // Keeping a world takes as long as trying some thirty actions.
    let worlds = affordable as usize / (belief.witness().count_actions() as usize + 30);
    let is_late = crew.leader().has_used(MOST_TIME);
    let few = if is_late { FEWEST_WORLDS } else { worlds.max(FEWEST_WORLDS) };
    let (parents, heirs) = match glimpse.known {
        Some(_) if !is_late => (usize::MAX, belief.count().max(SURPLUS * few)),
        None if !is_last => (few, few),
        _ => (few, SURPLUS * few),
    };
    let evaluator = crew.leader().evaluator.clone();
    let workers = &mut |count, job: &(dyn Fn(usize) + Sync)| {
        let is_whole = AtomicBool::new(true);
        crew.share_out(count, &|number, searcher| match number > 0 && searcher.has_used(MOST_TIME) {
            true => is_whole.store(false, Relaxed),
            false => job(number),
        });
        is_whole.into_inner()
    };
    belief.after(glimpse, Update { parents, heirs, evaluator: Some(&evaluator), regrets, workers }, rng)
}
