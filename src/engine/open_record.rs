//! The record of a game in which both sides see everything.

use std::sync::atomic::AtomicBool;

use anyhow::Result;

use super::record::{Actor, Offer, Record, Report, Status, Verdict};
use crate::board::Colour;
use crate::game::{Action, Game, Layout, Outcome, Phase, perft};
use crate::search::{self, Effort, Limits, Line, Memory, Request, Signals, Style};

#[derive(Clone)]
pub struct OpenRecord<G> {
    start: G,
    /// The state before each action played.
    earlier: Vec<G>,
    now: G,
}

impl<G: Game> OpenRecord<G> {
    pub fn new(start: G) -> Self {
        OpenRecord { start, earlier: Vec::new(), now: start }
    }

    fn play(&mut self, action: Action) {
        self.earlier.push(self.now);
        self.now.play(action);
    }

    /// The key at the start of each turn. The first state stands in for the start of its own.
    fn turn_keys(&self) -> Vec<u64> {
        let states = self.earlier.iter().chain([&self.now]).enumerate();
        states
            .filter(|(index, state)| *index == 0 || state.phase() == Phase::Start)
            .map(|(_, state)| state.key())
            .collect()
    }

    fn threefold(&self) -> Option<Outcome> {
        let (keys, key) = (self.turn_keys(), self.now.key());
        let (turns, _) = keys.iter().rev().enumerate().filter(|&(_, &old)| old == key).nth(2)?;
        Some(self.now.repeated(turns))
    }

    /// The first actions of a line, to the end of the turn. If the line stops short, quick searches finish it.
    fn whole_turn(&self, line: &[Action], request: &Request, memory: &mut Memory) -> Vec<Action> {
        let (mut record, mut turn) = (self.clone(), Vec::new());
        let limits = Limits { depth: Some(2), nodes: Some(1000), ..Limits::NONE };
        let hurried = Request { limits, style: Style::default(), signals: &Signals::default(), ..*request };
        while record.actor() == self.actor() {
            let action = line.get(turn.len()).copied().unwrap_or_else(|| {
                record.search(&record.now.action_list(), &hurried, memory, &mut |_, _| {}).0.actions[0]
            });
            record.play(action);
            turn.push(action);
        }
        turn
    }

    fn search(
        &self,
        among: &[Action],
        request: &Request,
        memory: &mut Memory,
        report: &mut dyn FnMut(&[Line], Effort),
    ) -> (Line, Effort) {
        search::think(&self.now, &self.turn_keys(), among, request, memory, report)
    }

    /// Spells a line as the turns that it holds whole.
    fn spell_turns(&self, line: &[Action]) -> Vec<Vec<String>> {
        let (mut state, mut turns, mut turn) = (self.now, Vec::new(), Vec::new());
        for &action in line {
            let actor = actor_of(&state);
            turn.push(state.spell(action));
            state.play(action);
            if actor_of(&state) != actor {
                turns.push(std::mem::take(&mut turn));
            }
        }
        if turns.is_empty() { vec![turn] } else { turns }
    }
}

fn actor_of(state: &impl Game) -> Option<Actor> {
    (state.count_actions() > 0).then(|| if state.is_chance() { Actor::Chance } else { Actor::Side(state.side()) })
}

impl<G: Game> Record for OpenRecord<G> {
    fn duplicate(&self) -> Box<dyn Record> {
        Box::new(self.clone())
    }

    fn restarted(&self, fen: Option<&str>) -> Result<Box<dyn Record>> {
        let now = fen.map_or(Ok(self.start), |fen| self.start.read_fen(fen))?;
        Ok(Box::new(OpenRecord { now, ..OpenRecord::new(self.start) }))
    }

    fn act(&mut self, text: &str) -> Result<()> {
        self.now.read_action(text).map(|action| self.play(action))
    }

    fn truncate(&mut self, length: usize) {
        self.now = self.earlier.get(length).copied().unwrap_or(self.now);
        self.earlier.truncate(length);
    }

    fn length(&self) -> usize {
        self.earlier.len()
    }

    fn respell(&self, text: &str) -> Result<String> {
        self.now.read_action(text).map(|action| self.now.spell(action))
    }

    fn actor(&self) -> Option<Actor> {
        actor_of(&self.now)
    }

    fn status(&self) -> Status {
        match self.actor() {
            None => Status::Over(self.now.goal().unwrap_or_else(|| self.now.stuck())),
            Some(actor) => self.threefold().or_else(|| self.now.draw()).map_or(Status::Turn(actor), Status::Over),
        }
    }

    fn side(&self) -> Colour {
        self.now.side()
    }

    fn offers(&self) -> Vec<Offer> {
        let offer = |action| Offer { text: self.now.spell(action), weight: self.now.weight(action) };
        self.now.action_list().into_iter().map(offer).collect()
    }

    fn fen(&self) -> String {
        self.now.fen()
    }

    fn picture(&self) -> String {
        self.now.picture()
    }

    fn cards(&self) -> Option<[String; 2]> {
        self.now.cards()
    }

    fn view(&self, side: Colour) -> Result<String> {
        Ok(self.now.view(side))
    }

    fn layout(&self) -> Layout {
        self.now.layout()
    }

    fn perft(&self, depth: u32, threads: usize, stop: &AtomicBool, report: &mut dyn FnMut(String, u64)) -> Option<u64> {
        perft::divide(&self.now, depth, threads, stop, &mut |action, count| report(self.now.spell(action), count))
    }

    fn think(
        &self,
        only: &[String],
        request: &Request,
        memory: &mut Memory,
        report: &mut dyn FnMut(Report),
    ) -> Verdict {
        let mut among = self.now.action_list();
        among.retain(|&action| only.is_empty() || only.contains(&self.now.spell(action)));
        let (line, effort) = self.search(&among, request, memory, &mut |lines, effort| {
            for (index, line) in lines.iter().enumerate() {
                let turns = self.spell_turns(&line.actions).iter().map(|turn| turn.join(",")).collect();
                report(Report { rank: index + 1, depth: line.depth, prospect: line.score.into(), effort, turns });
            }
        });
        let actions = self.spell_turns(&self.whole_turn(&line.actions, request, memory)).swap_remove(0);
        let reply = self.spell_turns(&line.actions).into_iter().nth(1).unwrap_or_default();
        Verdict { actions, reply, prospect: Some(line.score.into()), effort }
    }
}
