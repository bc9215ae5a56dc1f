//! Turns played games, and the leaves of searches, into samples for training.

use anyhow::{Context, Result};

use super::settings::Settings;
use crate::board::Colour;
use crate::eval::{Detail, Sample, Sampler};
use crate::game::{Action, Fog, Phase, PolicyInputs, Searchable, Series, Solved, Veil, World};
use crate::search::{self, Limits, Memory, Prospect, Request, Signals, Style};
use crate::variant::Host;

/// For each action of a game from a FEN or the start: who acted, and the position before it if a search would evaluate that.
type Replay = dyn Fn(&Sampler, Option<&str>, &[&str]) -> Result<Vec<(Colour, Option<Sample>)>> + Sync;

/// The same for a policy: a lesson for each action that it would have had a say in.
type Rehearsal = dyn Fn(Option<&str>, &[&str]) -> Result<Vec<Option<Lesson>>> + Sync;

/// The sample of the position in a FEN, quiet or not.
type Sampling = dyn Fn(&Sampler, &str) -> Result<Option<Sample>> + Sync;

/// For some leaves of a search from a FEN: their own FEN, best action and prospect, by searches within the limits.
type LeafSearch = dyn Fn(&str, Limits) -> Result<Vec<(String, String, Prospect)>> + Sync;

/// A state with its actions, and which of them was played.
pub struct Lesson {
    pub inputs: PolicyInputs,
    pub played: usize,
}

pub struct Study {
    pub sampler: Sampler,
    replay: Box<Replay>,
    sampling: Box<Sampling>,
    /// None in a game that has no use for a policy.
    rehearsal: Option<Box<Rehearsal>>,
    /// None with secrets, whose search has its own way with the root, and where a throw begins each turn and nobody stands pat.
    pub leaf_search: Option<Box<LeafSearch>>,
}

/// Holds the players' style, with the weights that training starts from, and which features it fits.
struct Student(Style, Detail);

impl Student {
    /// `is_evaluated` tells the states that a search would evaluate, given the action that was played in one.
    fn study<G: Searchable>(self, start: G, is_evaluated: fn(&G, Action) -> bool) -> Study {
        let replay = move |sampler: &Sampler, fen: Option<&str>, actions: &[&str]| {
            at_each_action(start, fen, actions, |state, action| {
                (state.seat().colour(), is_evaluated(state, action).then(|| sampler.sample(state)).flatten())
            })
        };
        Study {
            sampler: Sampler::new(&start, self.0.model, self.1),
            replay: Box::new(replay),
            sampling: Box::new(move |sampler, fen| Ok(sampler.sample(&start.read_fen(fen)?))),
            rehearsal: None,
            leaf_search: None,
        }
    }
}

/// Replays a game from a FEN or the start, and looks at each action in the state that it was played in.
fn at_each_action<G: Searchable, T>(
    start: G,
    fen: Option<&str>,
    actions: &[&str],
    look: impl Fn(&G, Action) -> T,
) -> Result<Vec<T>> {
    let mut state = fen.map_or(Ok(start), |fen| start.read_fen(fen))?;
    let step = |text: &&str| {
        let action = state.read_action(text)?;
        let seen = look(&state, action);
        state.play(action);
        Ok(seen)
    };
    actions.iter().map(step).collect()
}

/// None unless the action was one of several quiet ones.
fn lesson_in_ordering<G: Searchable>(state: &G, action: Action) -> Option<Lesson> {
    let mut quiets = state.action_list();
    quiets.retain(|&action| state.stakes(action).gain <= 0);
    let played = quiets.iter().position(|&quiet| quiet == action)?;
    let mut inputs = PolicyInputs::default();
    state.describe_quiets(&quiets, &mut inputs);
    (inputs.actions.len() > 1).then_some(Lesson { inputs, played })
}

impl Host for Student {
    type Output = Option<Study>;

    fn open<G: Searchable>(self, start: G) -> Option<Study> {
        let rehearsal =
            move |fen: Option<&str>, actions: &[&str]| at_each_action(start, fen, actions, lesson_in_ordering);
        let style = self.0;
        let leaf_search = move |fen: &str, limits| {
            let request = Request { limits, style, signals: &Signals::default(), seed: 0 };
            let leaves = search::scored_leaves(&start.read_fen(fen)?, &request, &mut Memory::new(2)?);
            Ok(leaves.iter().map(|(leaf, line)| (leaf.fen(), leaf.spell(line.actions[0]), line.score.into())).collect())
        };
        let study = self.study(start, |state, action| {
            state.phase() == Phase::Start && !state.is_forced() && state.stakes(action).gain <= 0
        });
        Some(Study {
            rehearsal: if G::TAKES_ADVICE { Some(Box::new(rehearsal)) } else { None },
            leaf_search: if start.is_chance() { None } else { Some(Box::new(leaf_search)) },
            ..study
        })
    }

    /// The planner evaluates every state in which a move is to be made, quiet or not.
    fn series<G: Series>(self, start: G) -> Option<Study> {
        Some(self.study(start, |state, _| {
            !state.is_chance() && state.cards_left().map_or(state.is_forced(), |cards| cards.red > 0)
        }))
    }

    fn fog<G: Fog>(self, start: G) -> Option<Study> {
        let rehearsal = move |fen: Option<&str>, actions: &[&str]| {
            let mut world = World::known(fen.map_or(Ok(start), |fen| start.read_fen(fen))?);
            let step = |text: &&str| {
                let (action, actions) = (world.state.read_action(text)?, world.state.action_list());
                let played = actions.iter().position(|&legal| legal == action).context("an action is not listed")?;
                let mut inputs = PolicyInputs::default();
                world.state.describe(&world.traces, &actions, &mut inputs);
                world = world.after(action);
                Ok(Some(Lesson { inputs, played }))
            };
            actions.iter().map(step).collect()
        };
        Some(Study { rehearsal: Some(Box::new(rehearsal)), leaf_search: None, ..self.open(start)? })
    }

    fn veil<G: Veil>(self, start: G) -> Option<Study> {
        Some(Study { leaf_search: None, ..self.open(start)? })
    }

    fn solved<G: Solved>(self, _: G) -> Option<Study> {
        None
    }
}

impl Study {
    /// None for a game that has no evaluation.
    pub fn of(settings: &Settings, detail: Detail) -> Option<Study> {
        settings.game.open(&settings.setup, Student(settings.style_in_use(), detail))
    }

    pub fn replay(&self, fen: Option<&str>, actions: &[&str]) -> Result<Vec<(Colour, Option<Sample>)>> {
        (self.replay)(&self.sampler, fen, actions)
    }

    pub fn sample(&self, fen: &str) -> Result<Option<Sample>> {
        (self.sampling)(&self.sampler, fen)
    }

    pub fn has_lessons(&self) -> bool {
        self.rehearsal.is_some()
    }

    pub fn lessons(&self, fen: Option<&str>, actions: &[&str]) -> Result<Vec<Option<Lesson>>> {
        self.rehearsal.as_ref().map_or(Ok(Vec::new()), |rehearsal| rehearsal(fen, actions))
    }
}
