//! The searches for games in which both sides know all.

use std::time::{Duration, Instant};

use super::game_history::{GameHistory, actor_of};
use super::record::Record;
use super::search_io::{Report, SearchContext, SearchResult};
use crate::game::{Action, Game, Searchable, Solved};
use crate::search::{self, Effort, Limits, Line, Prospect, Request, RootResult, Signals, Style};

pub fn alpha_beta<G: Searchable>(
    history: &GameHistory<G>,
    among: &[Action],
    context: &mut SearchContext,
) -> SearchResult {
    let SearchContext { request, memory, report } = context;
    let past = history.turn_keys();
    request.pace(&history.now, past.len());
    let RootResult { line, effort, has_no_mate } =
        search::think(&history.now, &past, among, request, memory, &mut |lines, effort| {
            for (index, line) in lines.iter().enumerate() {
                report(Report { rank: index + 1, ..report_of(&history.now, line, effort) });
            }
        });
    let actions = spell_turns(&history.now, &whole_turn(history, &line.actions, context)).swap_remove(0);
    let reply = spell_turns(&history.now, &line.actions).into_iter().nth(1).unwrap_or_default();
    SearchResult { actions, reply, prospect: Some(line.score.into()), effort, has_no_mate, ..SearchResult::default() }
}

/// The first actions of a line, to the end of the turn. If the line stops short, quick searches finish it.
pub fn whole_turn<G: Searchable>(
    history: &GameHistory<G>,
    line: &[Action],
    context: &mut SearchContext,
) -> Vec<Action> {
    let mut record = history.clone();
    let mut turn = Vec::new();
    let limits = Limits { depth: Some(2), nodes: Some(1000), ..Limits::NONE };
    let hurried = Request {
        limits,
        style: Style { model: context.request.style.model, ..Style::default() },
        signals: &Signals::default(),
        ..context.request
    };
    while record.actor() == history.actor() {
        let action = line.get(turn.len()).copied().unwrap_or_else(|| {
            let past = record.turn_keys();
            let actions = record.now.action_list();
            search::think(&record.now, &past, &actions, &hurried, context.memory, &mut |_, _| {}).line.actions[0]
        });
        record.play(action);
        turn.push(action);
    }
    turn
}

/// Spells a line as the turns that it holds whole.
pub fn spell_turns(start: &impl Game, line: &[Action]) -> Vec<Vec<String>> {
    let mut state = *start;
    let mut turns = Vec::new();
    let mut turn = Vec::new();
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

pub fn report_of(state: &impl Game, line: &Line, effort: Effort) -> Report {
    let turns = spell_turns(state, &line.actions).iter().map(|turn| turn.join(",")).collect();
    Report { prospect: Some(line.score.into()), bound: line.bound, turns, ..Report::bare(line.depth, effort) }
}

pub fn exact<G: Solved>(history: &GameHistory<G>, among: &[Action], context: &mut SearchContext) -> SearchResult {
    let start = Instant::now();
    let mut chances = history.now.chances(context.request.allowance().unwrap_or(Duration::MAX));
    chances.retain(|(action, _)| among.contains(action));
    chances.sort_by(|a, b| b.1.total_cmp(&a.1));
    let effort = Effort { nodes: chances.len() as u64, time: start.elapsed(), ..Effort::default() };
    for (index, &(action, chance)) in chances.iter().enumerate() {
        let prospect = Some(Prospect::of_chance(chance));
        let turns = vec![history.now.spell(action)];
        (context.report)(Report { rank: index + 1, prospect, chance: Some(chance), turns, ..Report::bare(1, effort) });
    }
    let (action, chance) = chances[0];
    SearchResult {
        actions: vec![history.now.spell(action)],
        prospect: Some(Prospect::of_chance(chance)),
        effort,
        ..SearchResult::default()
    }
}
