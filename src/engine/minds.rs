//! The ways of thinking about a game. In a game with secrets, only what the actor may know gets past this file.

use std::time::{Duration, Instant};

use super::ledger::{Ledger, actor_of};
use super::record::Record;
use super::thought::{Report, Thought, Verdict};
use crate::board::Colour;
use crate::game::{Action, Fog, Game, Glimpse, Searchable, Series, Solved};
use crate::search::fog::Sightings;
use crate::search::{self, Effort, Limits, Line, Prospect, Request, SearchResult, Signals, Style, fog, series};

pub fn alpha_beta<G: Searchable>(ledger: &Ledger<G>, among: &[Action], thought: &mut Thought) -> Verdict {
    let Thought { request, memory, report } = thought;
    let SearchResult { line, effort, has_no_mate } =
        search::think(&ledger.now, &ledger.turn_keys(), among, request, memory, &mut |lines, effort| {
            for (index, line) in lines.iter().enumerate() {
                report(Report { rank: index + 1, ..report_of(&ledger.now, line, effort) });
            }
        });
    let actions = spell_turns(&ledger.now, &whole_turn(ledger, &line.actions, thought)).swap_remove(0);
    let reply = spell_turns(&ledger.now, &line.actions).into_iter().nth(1).unwrap_or_default();
    Verdict { actions, reply, prospect: Some(line.score.into()), effort, has_no_mate }
}

/// The first actions of a line, to the end of the turn. If the line stops short, quick searches finish it.
fn whole_turn<G: Searchable>(ledger: &Ledger<G>, line: &[Action], thought: &mut Thought) -> Vec<Action> {
    let (mut record, mut turn) = (ledger.clone(), Vec::new());
    let limits = Limits { depth: Some(2), nodes: Some(1000), ..Limits::NONE };
    let hurried = Request {
        limits,
        style: Style { model: thought.request.style.model, ..Style::default() },
        signals: &Signals::default(),
        ..thought.request
    };
    while record.actor() == ledger.actor() {
        let action = line.get(turn.len()).copied().unwrap_or_else(|| {
            let (past, actions) = (record.turn_keys(), record.now.action_list());
            search::think(&record.now, &past, &actions, &hurried, thought.memory, &mut |_, _| {}).line.actions[0]
        });
        record.play(action);
        turn.push(action);
    }
    turn
}

/// Spells a line as the turns that it holds whole.
fn spell_turns(start: &impl Game, line: &[Action]) -> Vec<Vec<String>> {
    let (mut state, mut turns, mut turn) = (*start, Vec::new(), Vec::new());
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

/// An answer to a check and the stack that follows it are one actor's, and so make one verdict.
pub fn against_cards<G: Series>(ledger: &Ledger<G>, among: &[Action], thought: &mut Thought) -> Verdict {
    let (mut state, mut among, mut verdict) = (ledger.now, among.to_vec(), Verdict::default());
    while actor_of(&state) == ledger.actor() {
        // Lines about a stack, or an answer that comes with one, could hint at it.
        let is_public = state.cards_left().is_some();
        let mut report = |line: &Line, effort| {
            (thought.report)(if is_public {
                report_of(&state, line, effort)
            } else {
                Report::bare(line.depth, effort)
            });
        };
        let request = thought.request.share(if is_public { 1 } else { 2 });
        let (line, effort) = series::think(&series::Table::of(&state), &among, &request, thought.memory, &mut report);
        verdict.actions.push(state.spell(line.actions[0]));
        verdict.prospect = Some(line.score.into());
        verdict.effort =
            Effort { nodes: verdict.effort.nodes + effort.nodes, time: verdict.effort.time + effort.time, ..effort };
        state.play(line.actions[0]);
        among = state.action_list();
    }
    verdict
}

/// All that a side has seen of a game that is known in full.
pub fn sightings<G: Fog>(ledger: &Ledger<G>, viewer: Colour) -> Sightings<G> {
    let glimpse = |&(state, action): &(G, Action)| Glimpse {
        own: (state.side() == viewer).then_some(action),
        view: state.after(action).look(viewer),
    };
    Sightings {
        start: *ledger.states().next().unwrap_or(&ledger.now),
        glimpses: ledger.played.iter().map(glimpse).collect(),
    }
}

/// For a GUI that sends the true moves: the engine hides them from itself.
pub fn self_blinded<G: Fog>(ledger: &Ledger<G>, among: &[Action], thought: &mut Thought) -> Verdict {
    in_fog(&sightings(ledger, ledger.now.side()), among, &|action| ledger.now.spell(action), thought)
}

/// The reports hold neither moves nor scores, since an opponent may be reading them.
pub fn in_fog<G: Fog>(
    sightings: &Sightings<G>,
    among: &[Action],
    spell: &dyn Fn(Action) -> String,
    thought: &mut Thought,
) -> Verdict {
    let Thought { request, memory, report } = thought;
    let choice =
        fog::think(sightings, among, request, memory, &mut |depth, effort| report(Report::bare(depth, effort)));
    let (action, effort) = choice.unwrap_or((among[0], Effort::default()));
    Verdict { actions: vec![spell(action)], effort, ..Verdict::default() }
}

pub fn exact<G: Solved>(ledger: &Ledger<G>, among: &[Action], thought: &mut Thought) -> Verdict {
    let (start, mut chances) =
        (Instant::now(), ledger.now.chances(thought.request.allowance().unwrap_or(Duration::MAX)));
    chances.retain(|(action, _)| among.contains(action));
    chances.sort_by(|a, b| b.1.total_cmp(&a.1));
    let effort = Effort { nodes: chances.len() as u64, time: start.elapsed(), ..Effort::default() };
    for (index, &(action, chance)) in chances.iter().enumerate() {
        let (prospect, turns) = (Some(Prospect::of_chance(chance)), vec![ledger.now.spell(action)]);
        (thought.report)(Report { rank: index + 1, prospect, chance: Some(chance), turns, ..Report::bare(1, effort) });
    }
    let (action, chance) = chances[0];
    Verdict {
        actions: vec![ledger.now.spell(action)],
        prospect: Some(Prospect::of_chance(chance)),
        effort,
        ..Verdict::default()
    }
}
