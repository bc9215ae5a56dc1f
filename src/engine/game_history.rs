//! The record of a game as a list of its states.

use std::sync::atomic::AtomicBool;

use anyhow::{Result, ensure};

use super::record::{Actor, HIDDEN, Offer, Record, Status};
use super::search_io::{SearchContext, SearchResult};
use crate::board::Colour;
use crate::game::{Action, Commas, Game, Layout, Outcome, Phase, Scene, Seat, perft};

/// Far beyond any real game. Their states take up to 80 MB.
pub const MOST_ACTIONS: usize = 100_000;

/// Chooses the actor's actions, the first of them among those given.
pub type SearchFn<G> = fn(&GameHistory<G>, &[Action], &mut SearchContext) -> SearchResult;

#[derive(Clone)]
pub struct GameHistory<G> {
    start: G,
    /// Each action played, after the state that it was played in.
    pub played: Vec<(G, Action)>,
    pub now: G,
    search: SearchFn<G>,
}

impl<G: Game> GameHistory<G> {
    pub fn new(start: G, search: SearchFn<G>) -> Self {
        GameHistory { start, played: Vec::new(), now: start, search }
    }

    /// The same game from a FEN, or else from its start.
    pub fn reopened(&self, fen: Option<&str>) -> Result<Self> {
        let now = fen.map_or(Ok(self.start), |fen| self.start.read_fen(fen))?;
        Ok(GameHistory { now, ..GameHistory::new(self.start, self.search) })
    }

    pub fn play(&mut self, action: Action) {
        self.played.push((self.now, action));
        self.now.play(action);
    }

    /// From the first to the present one.
    pub fn states(&self) -> impl Iterator<Item = &G> {
        self.played.iter().map(|(state, _)| state).chain([&self.now])
    }

    /// The state at the start of each turn. The first state stands in for the start of its own.
    fn turn_starts(&self) -> impl Iterator<Item = &G> {
        let starts = self.states().enumerate().filter(|(index, state)| *index == 0 || state.phase() == Phase::Start);
        starts.map(|(_, state)| state)
    }

    pub fn turn_keys(&self) -> Vec<u64> {
        self.turn_starts().map(G::key).collect()
    }

    fn claim(&self) -> Option<Outcome> {
        self.now.claim(&self.turn_starts().collect::<Vec<_>>())
    }
}

pub fn actor_of(state: &impl Game) -> Option<Actor> {
    (state.count_actions() > 0).then(|| if state.is_chance() { Actor::Chance } else { Actor::Seat(state.seat()) })
}

/// The legal actions whose spellings are among `only`, or all if that is empty.
pub fn actions_among(state: &impl Game, only: &[String]) -> Vec<Action> {
    let mut actions = state.action_list();
    actions.retain(|&action| only.is_empty() || only.contains(&state.spell(action)));
    actions
}

impl<G: Game> Record for GameHistory<G> {
    fn duplicate(&self) -> Box<dyn Record> {
        Box::new(self.clone())
    }

    fn restarted(&self, fen: Option<&str>) -> Result<Box<dyn Record>> {
        Ok(Box::new(self.reopened(fen)?))
    }

    fn act(&mut self, text: &str) -> Result<()> {
        ensure!(self.played.len() < MOST_ACTIONS, "a game may have at most {MOST_ACTIONS} actions");
        self.now.read_action(text).map(|action| self.play(action))
    }

    fn commas(&self) -> Commas {
        self.now.commas()
    }

    fn has_secrets(&self) -> bool {
        self.now.has_secrets()
    }

    fn truncate(&mut self, length: usize) {
        self.now = self.played.get(length).map_or(self.now, |&(state, _)| state);
        self.played.truncate(length);
    }

    fn length(&self) -> usize {
        self.played.len()
    }

    fn told(&self, viewer: Option<Colour>) -> Vec<String> {
        let disguise = |state: &G, action| state.disguise(action, viewer?).map(String::from);
        self.played
            .iter()
            .map(|(state, action)| disguise(state, *action).unwrap_or_else(|| state.spell(*action)))
            .collect()
    }

    fn respell(&self, text: &str) -> Result<String> {
        self.now.read_action(text).map(|action| self.now.spell(action))
    }

    fn narrate(&self, text: &str) -> Option<(Seat, String)> {
        Some((self.now.seat(), self.now.narrate(self.now.read_action(text).ok()?)?))
    }

    fn actor(&self) -> Option<Actor> {
        actor_of(&self.now)
    }

    fn status(&self) -> Status {
        match self.actor() {
            None => Status::Over(self.now.goal().unwrap_or_else(|| self.now.stuck())),
            Some(actor) => self.claim().map_or(Status::Turn(actor), Status::Over),
        }
    }

    fn side(&self) -> Colour {
        self.now.side()
    }

    fn offers(&self) -> Vec<Offer> {
        let offer =
            |action| Offer { text: self.now.spell(action), weight: self.now.weight(action), action: Some(action) };
        self.now.action_list().into_iter().map(offer).collect()
    }

    fn fen(&self) -> Result<String> {
        let is_disguise =
            |(state, action): &(G, Action)| Colour::BOTH.iter().all(|&side| state.disguise(*action, side).is_some());
        ensure!(!self.played.iter().any(is_disguise), HIDDEN);
        Ok(self.now.fen())
    }

    fn scene(&self, viewer: Option<Colour>) -> Result<Scene> {
        Ok(self.now.scene(viewer))
    }

    fn layout(&self) -> Option<Layout> {
        self.now.layout()
    }

    fn perft(&self, depth: u32, threads: usize, stop: &AtomicBool, report: &mut dyn FnMut(String, u64)) -> Option<u64> {
        perft::divide(&self.now, depth, threads, stop, &mut |action, count| report(self.now.spell(action), count))
    }

    fn think(&self, only: &[String], context: &mut SearchContext) -> SearchResult {
        (self.search)(self, &actions_among(&self.now, only), context)
    }
}
