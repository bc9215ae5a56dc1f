//! The searches for games with secrets. Only what the actor may know gets past this file.
//!
//! An opponent may be reading the reports, so they tell of a strategy only where several lines are asked for.

use super::game_history::{GameHistory, actor_of};
use super::record::Record;
use super::search_io::{Report, SearchContext, SearchResult};
use super::searches::{alpha_beta, report_of, spell_turns, whole_turn};
use super::whereabouts::Whereabouts;
use crate::board::Colour;
use crate::game::{Action, Fog, Glimpse, Series, Veil};
use crate::search::cfr::{Choice, Verdict};
use crate::search::fog::Sightings;
use crate::search::{Line, fog, series, veil};

/// Reports the first few choices of a strategy, or only that there is progress if one line is wanted.
fn report_strategy(
    strategy: &[Choice],
    lines: usize,
    progress: Report,
    spell: &dyn Fn(Action) -> String,
    report: &mut dyn FnMut(Report),
) {
    if lines == 1 || strategy.is_empty() {
        return report(progress);
    }
    for (choice, rank) in strategy.iter().zip(1..=lines) {
        let prospect = Some(choice.prospect());
        let turns = vec![spell(choice.action)];
        report(Report { rank, prospect, probability: Some(choice.probability), turns, ..progress.clone() });
    }
}

/// An answer to a check and the stack that follows it are one actor's, and so make one result.
pub fn against_cards<G: Series>(
    history: &GameHistory<G>,
    among: &[Action],
    context: &mut SearchContext,
) -> SearchResult {
    context.request.pace(&history.now, history.turn_keys().len());
    let mut state = history.now;
    let mut among = among.to_vec();
    let mut result = SearchResult::default();
    while actor_of(&state) == history.actor() {
        // Lines about a stack, or an answer that comes with one, could hint at it.
        let is_public = state.cards_left().is_some();
        let lines = context.request.style.lines;
        let mut report = |line: &Line, effort| {
            let is_shown = is_public && lines == 1;
            (context.report)(if is_shown { report_of(&state, line, effort) } else { Report::bare(line.depth, effort) });
        };
        let is_last = state.seat().colour() != state.side() || is_public;
        let request = context.request.share(if is_last && result.actions.is_empty() { 1 } else { 2 });
        let Verdict { line, strategy, effort } =
            series::think(&series::VeiledState::of(&state), &among, &request, context.memory, &mut report);
        if lines > 1 && result.actions.is_empty() {
            let progress = Report::bare(line.depth, effort);
            report_strategy(&strategy, lines, progress, &|action| state.spell(action), context.report);
        }
        result.actions.push(state.spell(line.actions[0]));
        result.prospect = Some(line.score.into());
        result.effort = result.effort.and(effort);
        state.play(line.actions[0]);
        among = state.action_list();
    }
    result
}

/// Searches the game as the actor has been told it.
pub fn behind_veil<G: Veil>(history: &GameHistory<G>, among: &[Action], context: &mut SearchContext) -> SearchResult {
    let viewer = history.now.side();
    let start = history.states().next().unwrap_or(&history.now);
    let mut told = GameHistory::new(start.veiled_from(viewer), alpha_beta);
    history.played.iter().for_each(|&(state, action)| told.play(state.as_seen(action, viewer)));
    told.now = told.now.imagined(context.request.style.is_naive);
    let mut sensible = told.now.action_list();
    sensible.retain(|action| among.contains(action));
    let among = if sensible.is_empty() { among } else { &sensible };
    let SearchContext { request, memory, report } = context;
    let past = told.turn_keys();
    request.pace(&told.now, past.len());
    let progress = &mut |depth, effort| report(Report::bare(depth, effort));
    let Verdict { line, strategy, effort } = veil::think(&told.now, &past, among, request, memory, progress);
    let spell = |action| told.now.spell(action);
    report_strategy(&strategy, request.style.lines, Report::bare(line.depth, effort), &spell, report);
    let actions = spell_turns(&told.now, &whole_turn(&told, &line.actions, context)).swap_remove(0);
    SearchResult { actions, effort, ..SearchResult::default() }
}

/// All that a side has seen of a game that is known in full.
pub fn sightings<G: Fog>(history: &GameHistory<G>, viewer: Colour) -> Sightings<G> {
    let glimpse = |&(state, action): &(G, Action)| Glimpse {
        known: state.disguise(action, viewer).is_none().then_some(action),
        view: state.after(action).look(viewer),
    };
    Sightings {
        viewer,
        start: *history.states().next().unwrap_or(&history.now),
        glimpses: history.played.iter().map(glimpse).collect(),
    }
}

/// For a GUI that sends the true moves: the engine hides them from itself.
pub fn self_blinded<G: Fog>(history: &GameHistory<G>, among: &[Action], context: &mut SearchContext) -> SearchResult {
    let mut record = history.clone();
    let mut result = in_fog(&sightings(&record, history.now.side()), among, &record.now, context);
    // Each move of a turn is chosen with the view that the one before it has opened. Analysis is of the first.
    let SearchContext { request, memory, report } = context;
    let report = &mut |line: Report| {
        if request.style.lines == 1 {
            report(line);
        }
    };
    let later = &mut SearchContext { request: *request, memory, report };
    loop {
        record.act(&result.actions[result.actions.len() - 1]).expect("the search chooses among the legal actions");
        if record.actor() != history.actor() {
            return result;
        }
        let step = in_fog(&sightings(&record, history.now.side()), &record.now.action_list(), &record.now, later);
        result.actions.extend(step.actions);
        result.effort = result.effort.and(step.effort);
    }
}

/// `state` only spells the actions, and tells how many a turn has.
pub fn in_fog<G: Fog>(
    sightings: &Sightings<G>,
    among: &[Action],
    state: &G,
    context: &mut SearchContext,
) -> SearchResult {
    let SearchContext { request, memory, report } = context;
    request.pace(state, sightings.glimpses.len() / state.decisions_in_turn() as usize);
    let request = &request.share(state.decisions_in_turn());
    let spell = |action| state.spell(action);
    let verdict = fog::think(sightings, among, request, memory, &mut |depth, strategy, effort| {
        report_strategy(strategy, request.style.lines, Report::bare(depth, effort), &spell, report);
    });
    let Some(fog::Verdict { choice, effort, worlds }) = verdict else {
        return SearchResult { actions: vec![spell(among[0])], ..SearchResult::default() };
    };
    let mut whereabouts = Whereabouts::default();
    for (world, share) in &worlds {
        whereabouts.add(&world.scene(Some(sightings.viewer)), &world.scene(None), *share);
    }
    SearchResult {
        actions: vec![spell(choice.action)],
        prospect: Some(choice.prospect()),
        effort,
        whereabouts,
        ..SearchResult::default()
    }
}
