//! Turns played games into samples for training.

use anyhow::{Context, Result};

use super::settings::Settings;
use crate::board::Colour;
use crate::eval::{Detail, Model, Sample, Sampler};
use crate::game::{Fog, Phase, PolicyInputs, Searchable, Solved, World};
use crate::variant::Host;

/// For each action of a game from a FEN or the start: who acted, and the position before it if that was quiet.
type Replay = dyn Fn(&Sampler, Option<&str>, &[&str]) -> Result<Vec<(Colour, Option<Sample>)>> + Sync;

/// The same for a policy: a lesson for each action.
type Rehearsal = dyn Fn(Option<&str>, &[&str]) -> Result<Vec<Lesson>> + Sync;

/// A state with its actions, and which of them was played.
pub struct Lesson {
    pub inputs: PolicyInputs,
    pub played: usize,
}

pub struct Study {
    pub sampler: Sampler,
    replay: Box<Replay>,
    /// Only a game in fog has a use for a policy.
    rehearsal: Option<Box<Rehearsal>>,
}

/// Holds the weights that training starts from, and which features it fits.
struct Student(Option<&'static Model>, Detail);

impl Host for Student {
    type Output = Option<Study>;

    fn open<G: Searchable>(self, start: G) -> Option<Study> {
        let replay = move |sampler: &Sampler, fen: Option<&str>, actions: &[&str]| {
            let mut state = fen.map_or(Ok(start), |fen| start.read_fen(fen))?;
            let step = |text: &&str| {
                let (action, side) = (state.read_action(text)?, state.seat().colour());
                let is_quiet = state.phase() == Phase::Start && !state.is_forced() && state.stakes(action).gain <= 0;
                let sample = is_quiet.then(|| sampler.sample(&state)).flatten();
                state.play(action);
                Ok((side, sample))
            };
            actions.iter().map(step).collect()
        };
        Some(Study { sampler: Sampler::new(&start, self.0, self.1), replay: Box::new(replay), rehearsal: None })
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
                Ok(Lesson { inputs, played })
            };
            actions.iter().map(step).collect()
        };
        Some(Study { rehearsal: Some(Box::new(rehearsal)), ..self.open(start)? })
    }

    fn solved<G: Solved>(self, _: G) -> Option<Study> {
        None
    }
}

impl Study {
    /// None for a game that has no evaluation.
    pub fn of(settings: &Settings, detail: Detail) -> Option<Study> {
        settings.game.open(&settings.setup, Student(settings.style_in_use().model, detail))
    }

    pub fn replay(&self, fen: Option<&str>, actions: &[&str]) -> Result<Vec<(Colour, Option<Sample>)>> {
        (self.replay)(&self.sampler, fen, actions)
    }

    pub fn lessons(&self, fen: Option<&str>, actions: &[&str]) -> Result<Vec<Lesson>> {
        self.rehearsal.as_ref().map_or(Ok(Vec::new()), |rehearsal| rehearsal(fen, actions))
    }
}
