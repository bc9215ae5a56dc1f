//! The search for each kind of game. In a game with secrets, only what the actor may know gets past this file.

use std::time::{Duration, Instant};

use super::game_history::{GameHistory, actor_of};
use super::record::Record;
use super::search_io::{Report, SearchContext, SearchResult};
use crate::board::Colour;
use crate::game::{Action, Fog, Game, Glimpse, Searchable, Series, Solved, Veil};
use crate::search::fog::Sightings;
use crate::search::{self, Effort, Limits, Line, Prospect, Request, RootResult, Signals, Style, fog, series};

pub fn alpha_beta<G: Searchable>(
    history: &GameHistory<G>,
    among: &[Action],
    context: &mut SearchContext,
) -> SearchResult {
    let SearchContext { request, memory, report } = context;
    let RootResult { line, effort, has_no_mate } =
        search::think(&history.now, &history.turn_keys(), among, request, memory, &mut |lines, effort| {
            for (index, line) in lines.iter().enumerate() {
                report(Report { rank: index + 1, ..report_of(&history.now, line, effort) });
            }
        });
    let actions = spell_turns(&history.now, &whole_turn(history, &line.actions, context)).swap_remove(0);
    let reply = spell_turns(&history.now, &line.actions).into_iter().nth(1).unwrap_or_default();
    SearchResult { actions, reply, prospect: Some(line.score.into()), effort, has_no_mate }
}

/// The first actions of a line, to the end of the turn. If the line stops short, quick searches finish it.
fn whole_turn<G: Searchable>(history: &GameHistory<G>, line: &[Action], context: &mut SearchContext) -> Vec<Action> {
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
fn spell_turns(start: &impl Game, line: &[Action]) -> Vec<Vec<String>> {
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

fn report_of(state: &impl Game, line: &Line, effort: Effort) -> Report {
    let turns = spell_turns(state, &line.actions).iter().map(|turn| turn.join(",")).collect();
    Report { prospect: Some(line.score.into()), bound: line.bound, turns, ..Report::bare(line.depth, effort) }
}

/// An answer to a check and the stack that follows it are one actor's, and so make one result.
pub fn against_cards<G: Series>(
    history: &GameHistory<G>,
    among: &[Action],
    context: &mut SearchContext,
) -> SearchResult {
    let mut state = history.now;
    let mut among = among.to_vec();
    let mut result = SearchResult::default();
    while actor_of(&state) == history.actor() {
        // Lines about a stack, or an answer that comes with one, could hint at it.
        let is_public = state.cards_left().is_some();
        let mut report = |line: &Line, effort| {
            (context.report)(if is_public {
                report_of(&state, line, effort)
            } else {
                Report::bare(line.depth, effort)
            });
        };
        let request = context.request.share(if is_public { 1 } else { 2 });
        let (line, effort) =
            series::think(&series::VeiledState::of(&state), &among, &request, context.memory, &mut report);
        result.actions.push(state.spell(line.actions[0]));
        result.prospect = Some(line.score.into());
        result.effort =
            Effort { nodes: result.effort.nodes + effort.nodes, time: result.effort.time + effort.time, ..effort };
        state.play(line.actions[0]);
        among = state.action_list();
    }
    result
}

/// Searches the game as the actor has been told it. A line could give the actor's own secret away, so none is reported.
pub fn behind_veil<G: Veil>(history: &GameHistory<G>, among: &[Action], context: &mut SearchContext) -> SearchResult {
    let viewer = history.now.side();
    let start = history.states().next().unwrap_or(&history.now);
    let mut told = GameHistory::new(start.veiled_from(viewer), alpha_beta);
    history.played.iter().for_each(|&(state, action)| told.play(state.as_seen(action, viewer)));
    told.now = told.now.imagined(context.request.style.is_naive);
    let mut sensible = told.now.action_list();
    sensible.retain(|action| among.contains(action));
    let SearchContext { request, memory, report } = context;
    let report = &mut |line: Report| report(Report::bare(line.depth, line.effort));
    let among = if sensible.is_empty() { among } else { &sensible };
    let SearchResult { actions, effort, .. } =
        alpha_beta(&told, among, &mut SearchContext { request: *request, memory, report });
    SearchResult { actions, effort, ..SearchResult::default() }
}

/// All that a side has seen of a game that is known in full.
pub fn sightings<G: Fog>(history: &GameHistory<G>, viewer: Colour) -> Sightings<G> {
    let glimpse = |&(state, action): &(G, Action)| Glimpse {
        known: state.disguise(action, viewer).is_none().then_some(action),
        view: state.after(action).look(viewer),
    };
    Sightings {
        start: *history.states().next().unwrap_or(&history.now),
        glimpses: history.played.iter().map(glimpse).collect(),
    }
}

/// For a GUI that sends the true moves: the engine hides them from itself.
pub fn self_blinded<G: Fog>(history: &GameHistory<G>, among: &[Action], context: &mut SearchContext) -> SearchResult {
    let mut record = history.clone();
    let mut among = among.to_vec();
    let mut result = SearchResult::default();
    // Each move of a turn is chosen with the view that the one before it has opened.
    while record.actor() == history.actor() {
        let step = in_fog(&sightings(&record, history.now.side()), &among, &record.now, context);
        record.act(&step.actions[0]).expect("the search chooses among the legal actions");
        result.actions.extend(step.actions);
        result.effort = Effort {
            nodes: result.effort.nodes + step.effort.nodes,
            time: result.effort.time + step.effort.time,
            ..step.effort
        };
        among = record.now.action_list();
    }
    result
}

/// The reports hold neither moves nor scores, since an opponent may be reading them.
/// `state` only spells the actions, and tells how many a turn has.
pub fn in_fog<G: Fog>(
    sightings: &Sightings<G>,
    among: &[Action],
    state: &G,
    context: &mut SearchContext,
) -> SearchResult {
    let SearchContext { request, memory, report } = context;
    let request = &request.share(state.decisions_in_turn());
    let choice =
        fog::think(sightings, among, request, memory, &mut |depth, effort| report(Report::bare(depth, effort)));
    let (action, effort) = choice.unwrap_or((among[0], Effort::default()));
    SearchResult { actions: vec![state.spell(action)], effort, ..SearchResult::default() }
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
