//! Fits a policy network to the actions that were played, by maximum likelihood.

use anyhow::Result;
use indicatif::ProgressBar;
use rand::prelude::*;
use rayon::prelude::*;

use super::adam::Adam;
use super::examples::Source;
use super::network::{FEWEST_STEPS_TO_DECAY, Vector};
use crate::cpu::at_full_speed;
use crate::engine::{Lesson, Study};
use crate::eval::nnue::policy::{POLICY_GAIN, Policy};
use crate::eval::nnue::{LANES, QA, QB};
use crate::game::PolicyInput;

const LEARNING_RATE: f32 = 0.004;
/// At the initial learning rate, weight decay shrinks a row by e to this power in each pass.
const WEIGHT_DECAY: f32 = 1.0;
/// Games are replayed in each pass, since their inputs would take a hundred times their room. So many are shuffled together.
const GAMES_AT_ONCE: usize = 512;
const BATCH_SIZE: usize = 512;
/// An input that is met less often gets no row.
const RAREST: u32 = 30;
/// The places of the weights that come before the inputs' rows. The last stays zero, for inputs without a row.
const HEAD: usize = 0;
const BIAS: usize = 1;
const NO_ROW: usize = 2;

/// A game, by its run and its number.
type Game<'a> = (&'a Source, u64);

struct Trainer {
    weights: Vec<Vector>,
    /// Each input's place among them.
    places: Vec<usize>,
}

/// Each action's clipped sums, and its probability.
type Trace = Vec<(Vector, f32)>;

impl Trainer {
    /// `counts` says how often each input is met.
    fn new(counts: &[u32], rng: &mut StdRng) -> Trainer {
        let mut noise = |most: f32| Vector(std::array::from_fn(|_| rng.random_range(-most..most)));
        let mut weights = vec![noise(0.2), Vector([0.3; LANES]), Vector::ZERO];
        let mut places = vec![NO_ROW; counts.len()];
        for input in (1..counts.len()).filter(|&input| counts[input] >= RAREST) {
            places[input] = weights.len();
            weights.push(noise(0.02));
        }
        Trainer { weights, places }
    }

    #[inline(always)]
    fn sum(&self, mut sums: Vector, inputs: &[PolicyInput]) -> Vector {
        inputs.iter().for_each(|input| sums.add(&self.weights[self.places[input.0 as usize]]));
        sums
    }

    /// The cross-entropy.
    #[inline(always)]
    fn forward(&self, lesson: &Lesson, trace: &mut Trace) -> f32 {
        let state = self.sum(self.weights[BIAS], &lesson.inputs.state);
        trace.clear();
        for inputs in &lesson.inputs.actions {
            let clipped = Vector(self.sum(state, inputs).0.map(|sum| sum.clamp(0.0, 1.0)));
            let terms = Vector(std::array::from_fn(|lane| clipped.0[lane].powi(2) * self.weights[HEAD].0[lane]));
            trace.push((clipped, POLICY_GAIN * terms.sum()));
        }
        let greatest = trace.iter().map(|&(_, logit)| logit).fold(f32::MIN, f32::max);
        trace.iter_mut().for_each(|(_, logit)| *logit = (*logit - greatest).max(-25.0).exp());
        let total: f32 = trace.iter().map(|(_, odds)| odds).sum();
        trace.iter_mut().for_each(|(_, odds)| *odds /= total);
        -trace[lesson.played].1.ln()
    }

    /// Adds the gradient of a lesson's cross-entropy, which is laid out as the weights are.
    #[inline(always)]
    fn backward(&self, lesson: &Lesson, trace: &mut Trace, gradient: &mut [Vector]) {
        self.forward(lesson, trace);
        let (mut of_head, mut of_state) = (Vector::ZERO, Vector::ZERO);
        for (index, ((clipped, probability), inputs)) in trace.iter().zip(&lesson.inputs.actions).enumerate() {
            let error = POLICY_GAIN * (probability - f32::from(index == lesson.played));
            let mut of_sums = Vector::ZERO;
            for (lane, &clipped) in clipped.0.iter().enumerate() {
                let slope = if clipped < 1.0 { 2.0 * clipped } else { 0.0 };
                of_head.0[lane] += error * clipped * clipped;
                of_sums.0[lane] = error * slope * self.weights[HEAD].0[lane];
            }
            of_state.add(&of_sums);
            inputs.iter().for_each(|input| gradient[self.places[input.0 as usize]].add(&of_sums));
        }
        lesson.inputs.state.iter().for_each(|input| gradient[self.places[input.0 as usize]].add(&of_state));
        gradient[BIAS].add(&of_state);
        gradient[HEAD].add(&of_head);
        gradient[NO_ROW] = Vector::ZERO;
    }

    fn step(&mut self, batch: &[Lesson], adam: &mut Adam, rate: f32, decay: f32) {
        let (mut gradient, mut trace) = (vec![Vector::ZERO; self.weights.len()], Trace::new());
        at_full_speed!({
            batch.iter().for_each(|lesson| self.backward(lesson, &mut trace, &mut gradient));
            Vector::flat_mut(&mut self.weights[NO_ROW..]).iter_mut().for_each(|weight| *weight *= 1.0 - decay);
            adam.step(Vector::flat_mut(&mut self.weights), Vector::flat_mut(&mut gradient), rate);
        });
        self.weights[HEAD] = self.weights[HEAD].as_head();
    }

    /// In 16-bit integers.
    fn policy(&self) -> Policy {
        let rounded = |place: usize, unit: i32| self.weights[place].rounded(unit as f32);
        let mut policy = Policy::default();
        policy.head = rounded(HEAD, QB);
        policy.bias = rounded(BIAS, QA);
        for (input, &place) in self.places.iter().enumerate().filter(|&(_, &place)| place != NO_ROW) {
            policy.set_row(PolicyInput(input as u32), rounded(place, QA));
        }
        policy
    }
}

fn lessons(study: &Study, games: &[Game]) -> Result<Vec<Lesson>> {
    let by_game: Vec<_> =
        games.par_iter().map(|(source, number)| source.lessons(study, *number)).collect::<Result<_>>()?;
    Ok(by_game.into_iter().flatten().collect())
}

fn inputs_of(lesson: &Lesson) -> impl Iterator<Item = &PolicyInput> {
    lesson.inputs.state.iter().chain(lesson.inputs.actions.as_flattened())
}

/// The mean cross-entropy of a finished policy.
fn loss(policy: &Policy, lessons: &[Lesson]) -> f64 {
    let entropy = |lesson: &Lesson| {
        let odds: Vec<f64> = policy.logits(&lesson.inputs).map(|logit| f64::from(logit).exp()).collect();
        (odds.iter().sum::<f64>() / odds[lesson.played]).ln()
    };
    lessons.iter().map(entropy).sum::<f64>() / lessons.len().max(1) as f64
}

/// A policy, with the loss on the games that were held out: first of even odds, and then its own.
pub fn fit(
    study: &Study,
    sources: &[Source],
    passes: usize,
    rng: &mut StdRng,
    bar: &ProgressBar,
) -> Result<(Policy, [f64; 2])> {
    let all = sources.iter().flat_map(|source| source.numbers().map(move |number| (source, number)));
    let (held_out, mut games): (Vec<Game>, Vec<Game>) = all.partition(|(source, number)| source.holds_out(*number));
    let (mut counts, mut count) = (vec![0_u32; PolicyInput::LIMIT], 0);
    for games in games.chunks(GAMES_AT_ONCE) {
        for lesson in lessons(study, games)? {
            inputs_of(&lesson).for_each(|input| counts[input.0 as usize] += 1);
            count += 1;
        }
    }
    let mut trainer = Trainer::new(&counts, rng);
    let mut adam = Adam::new(trainer.weights.len() * LANES);
    let decay = WEIGHT_DECAY / (count / BATCH_SIZE).max(FEWEST_STEPS_TO_DECAY) as f32;
    let mut shown = 0;
    bar.set_length((passes * count) as u64);
    for _ in 0..passes {
        games.shuffle(rng);
        for games in games.chunks(GAMES_AT_ONCE) {
            let mut lessons = lessons(study, games)?;
            lessons.shuffle(rng);
            for batch in lessons.chunks(BATCH_SIZE) {
                let left = 1.0 - shown as f32 / (passes * count) as f32;
                trainer.step(batch, &mut adam, LEARNING_RATE * left, decay * left);
                shown += batch.len();
                bar.set_position(shown as u64);
            }
        }
    }
    let (policy, validation) = (trainer.policy(), lessons(study, &held_out)?);
    let losses = [loss(&Policy::default(), &validation), loss(&policy, &validation)];
    Ok((policy, losses))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Entry, Settings};
    use crate::eval::Detail;

    const GAME: &str = "e2e4 d7d5 e4d5 d8d5 b1c3 d5a5 d2d4 g8f6 g1f3 c8g4 f1b5 a5b5 c3b5 g4f3 b5c7 e7e6 c7e8";

    fn trainer_and_lessons() -> (Trainer, Vec<Lesson>) {
        let settings = Settings { game: Entry::find("darkness").unwrap(), ..Settings::default() };
        let lessons =
            Study::of(&settings, Detail::All).unwrap().lessons(None, &Vec::from_iter(GAME.split(' '))).unwrap();
        let lessons = Vec::from_iter(lessons.into_iter().flatten());
        let mut counts = vec![0; PolicyInput::LIMIT];
        lessons.iter().flat_map(inputs_of).for_each(|input| counts[input.0 as usize] = RAREST);
        (Trainer::new(&counts, &mut StdRng::seed_from_u64(1)), lessons)
    }

    fn total_loss(trainer: &Trainer, lessons: &[Lesson]) -> f32 {
        lessons.iter().map(|lesson| trainer.forward(lesson, &mut Trace::new())).sum()
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        let (mut trainer, lessons) = trainer_and_lessons();
        let mut gradient = vec![Vector::ZERO; trainer.weights.len()];
        lessons.iter().for_each(|lesson| trainer.backward(lesson, &mut Trace::new(), &mut gradient));
        let (step, mut steep, mut wrong) = (0.002, 0, 0);
        for (place, lane) in (0..gradient.len()).filter(|&place| place != NO_ROW).zip((0..LANES).cycle()) {
            let [below, above, _] = [-step, 2.0 * step, -step].map(|change| {
                trainer.weights[place].0[lane] += change;
                total_loss(&trainer, &lessons)
            });
            let slope = (above - below) / (2.0 * step);
            wrong += usize::from((slope - gradient[place].0[lane]).abs() > 0.005 + 0.03 * slope.abs());
            steep += usize::from(slope.abs() > 0.03);
        }
        // A few steps cross the corner at which a sum is clipped.
        assert!(steep > 50 && 10 * wrong < steep, "{wrong} of {steep}");
    }

    #[test]
    fn the_rounded_policy_has_learnt_what_the_trainer_has() {
        let (mut trainer, lessons) = trainer_and_lessons();
        let mut adam = Adam::new(trainer.weights.len() * LANES);
        (0..6).for_each(|_| trainer.step(&lessons, &mut adam, LEARNING_RATE, 0.0));
        let exact = f64::from(total_loss(&trainer, &lessons)) / lessons.len() as f64;
        let [even, rounded] = [Policy::default(), trainer.policy()].map(|policy| loss(&policy, &lessons));
        assert!(exact < even - 1.0 && (rounded - exact).abs() < 0.05, "{even} {exact} {rounded}");
    }
}
