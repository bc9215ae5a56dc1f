//! Fits a network to what the linear weights get wrong.
//!
//! As with those, what is learnt is a correction, and rows share parts of it: with the same piece anywhere, on the same file,
//! and on the same rank. A few million positions are enough for that, and would not be for each row alone.

use indicatif::ProgressBar;
use rand::prelude::*;

use super::adam::Adam;
use super::examples::{Example, loss, sigmoid};
use super::linear::LinearTrainer;
use crate::cpu::at_full_speed;
use crate::eval::Sample;
use crate::eval::nnue::{GAIN, HEAVIEST_IN_HEAD, Network, QA, QB, Row, STAGES, WIDTH, stage};

const BATCH_SIZE: usize = 1024;
/// The initial learning rate.
const LEARNING_RATE: f32 = 0.002;
/// At the initial learning rate, weight decay shrinks a correction by e to this power in each epoch.
const WEIGHT_DECAY: f32 = 1.2;
/// The bias and the heads come first, then the inputs' rows, then their shared parts.
const BIAS: usize = 2 * STAGES;
const INPUTS: usize = BIAS + 1;
/// The rows of one plane, for both owners, and the parts that they share.
const PLANE: usize = 2 * 64;
const SHARED: usize = 2 * (1 + 8 + 8);

type Vector = [f32; WIDTH];

pub struct NetworkTrainer<'a> {
    linear: &'a LinearTrainer,
    start: Vec<Vector>,
    /// Whether an input's row has ever been trained.
    is_used: Vec<bool>,
    parameters: Vec<Vector>,
    /// The start with all corrections.
    weights: Vec<Vector>,
}

#[inline(always)]
fn add(sum: &mut Vector, other: &Vector) {
    sum.iter_mut().zip(other).for_each(|(sum, other)| *sum += other);
}

impl<'a> NetworkTrainer<'a> {
    pub fn new(
        linear: &'a LinearTrainer,
        start: Option<&Network>,
        examples: &[Example],
        rng: &mut StdRng,
    ) -> NetworkTrainer<'a> {
        let mut is_used: Vec<bool> = start.iter().flat_map(|start| &start.rows).map(|row| *row != Row::ZERO).collect();
        for &row in examples.iter().flat_map(|example| example.sample.rows.as_flattened()) {
            is_used.resize(is_used.len().max(usize::from(row) + 1), false);
            is_used[usize::from(row)] = true;
        }
        is_used.resize(is_used.len().next_multiple_of(PLANE), false);
        let rows = INPUTS + is_used.len();
        let mut parameters = vec![[0.0; WIDTH]; rows + is_used.len() / PLANE * SHARED];
        if start.is_none() {
            let (own, shared) = parameters.split_at_mut(rows);
            own[BIAS] = [0.3; WIDTH];
            for parameter in own[..BIAS].iter_mut().chain(shared).flatten() {
                *parameter = rng.random_range(-0.04..0.04);
            }
        }
        let (start, vector) = (start.unwrap_or(const { &Network::EMPTY }), |row: &Row, one| {
            row.0.map(|weight| f32::from(weight) / one as f32)
        });
        let heads = start.heads.as_flattened().iter().map(|row| vector(row, QB));
        let mut start: Vec<Vector> =
            heads.chain([&start.bias].into_iter().chain(&start.rows).map(|row| vector(row, QA))).collect();
        start.resize(rows, [0.0; WIDTH]);
        let mut trainer = NetworkTrainer { linear, weights: start.clone(), start, is_used, parameters };
        trainer.compose();
        trainer
    }

    /// The places of the parameters that an input's row shares.
    #[inline(always)]
    fn shared(&self, input: usize) -> [usize; 3] {
        let (first, bit) = (self.start.len() + input / PLANE * SHARED + input % 2, input % PLANE / 2);
        [0, 1 + bit % 8, 9 + bit / 8].map(|part| first + 2 * part)
    }

    #[inline(always)]
    fn compose(&mut self) {
        for row in 0..self.start.len() {
            let mut weights = self.start[row];
            add(&mut weights, &self.parameters[row]);
            if row < BIAS {
                let most = f32::from(HEAVIEST_IN_HEAD) / QB as f32;
                weights = weights.map(|weight| weight.clamp(-most, most));
            } else if row >= INPUTS && self.is_used[row - INPUTS] {
                self.shared(row - INPUTS).into_iter().for_each(|part| add(&mut weights, &self.parameters[part]));
            }
            self.weights[row] = weights;
        }
    }

    /// Both sides' clipped sums, and the predicted logit.
    #[inline(always)]
    fn forward(&self, sample: &Sample) -> ([Vector; 2], f32) {
        let (mut sums, mut terms) = ([[0.0; WIDTH]; 2], [0.0; WIDTH]);
        for side in 0..2 {
            let mut sum = self.weights[BIAS];
            for rows in &sample.rows {
                add(&mut sum, self.weights.get(INPUTS + usize::from(rows[side])).unwrap_or(&[0.0; WIDTH]));
            }
            let head = &self.weights[2 * stage(sample.middle) + side];
            for lane in 0..WIDTH {
                sums[side][lane] = sum[lane].clamp(0.0, 1.0);
                terms[lane] += sums[side][lane] * sums[side][lane] * head[lane];
            }
        }
        let output = sample.real * GAIN as f32 * terms.iter().sum::<f32>();
        (sums, self.linear.scale * (self.linear.score(sample) + output))
    }

    #[inline(always)]
    fn backpropagate(&self, Example { sample, target }: &Example, gradient: &mut [Vector]) {
        let (sums, logit) = self.forward(sample);
        let error = (sigmoid(logit) - target) * sample.real;
        for (side, sums) in sums.iter().enumerate() {
            let (head, mut derivatives) = (2 * stage(sample.middle) + side, [0.0; WIDTH]);
            for (lane, &sum) in sums.iter().enumerate() {
                gradient[head][lane] += error * sum * sum;
                derivatives[lane] = if sum < 1.0 { 2.0 * error * sum * self.weights[head][lane] } else { 0.0 };
            }
            add(&mut gradient[BIAS], &derivatives);
            for rows in &sample.rows {
                add(&mut gradient[INPUTS + usize::from(rows[side])], &derivatives);
            }
        }
    }

    #[inline(always)]
    fn gradient(&self, batch: &[Example]) -> Vec<Vector> {
        let mut gradient = vec![[0.0; WIDTH]; self.parameters.len()];
        for example in batch {
            self.backpropagate(example, &mut gradient);
        }
        for input in 0..self.is_used.len() {
            let derivatives = gradient[INPUTS + input];
            self.shared(input).into_iter().for_each(|part| add(&mut gradient[part], &derivatives));
        }
        gradient
    }

    pub fn loss(&self, examples: &[Example]) -> f64 {
        loss(examples.iter().map(|example| (self.forward(&example.sample).1, example.target)))
    }

    /// The learning rate decays linearly to zero.
    pub fn train(&mut self, examples: &mut [Example], epochs: usize, rng: &mut StdRng, bar: &ProgressBar) {
        let (mut adam, all_steps) =
            (Adam::new(WIDTH * self.parameters.len()), epochs * examples.len().div_ceil(BATCH_SIZE));
        let (mut steps, decay) = (0, WEIGHT_DECAY / LEARNING_RATE * epochs as f32 / all_steps as f32);
        bar.set_length(all_steps as u64);
        for _ in 0..epochs {
            examples.shuffle(rng);
            for batch in examples.chunks(BATCH_SIZE) {
                let (gradient, left) = (at_full_speed!(self.gradient(batch)), 1.0 - steps as f32 / all_steps as f32);
                adam.step(self.parameters.as_flattened_mut(), gradient.as_flattened(), LEARNING_RATE * left, decay);
                self.compose();
                steps += 1;
                bar.inc(1);
            }
        }
    }

    pub fn network(&self) -> Network {
        let row = |place: usize, one: i32| Row(self.weights[place].map(|weight| (weight * one as f32).round() as i16));
        Network {
            rows: (INPUTS..self.weights.len()).map(|place| row(place, QA)).collect(),
            bias: row(BIAS, QA),
            heads: std::array::from_fn(|stage| [0, 1].map(|side| row(2 * stage + side, QB))),
        }
    }
}
