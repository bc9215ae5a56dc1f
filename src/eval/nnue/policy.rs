//! A policy network, which says how likely a side is to take each of its actions.
//!
//! An action's sums are the rows of its own inputs and of the state's. Clipped, squared and weighed, they give its logit.

use std::f32::consts::LN_2;
use std::fmt;

use super::text::write_blocks;
use super::{Block, HEAVIEST_IN_HEAD, LANES, QA, QB, kernels};
use crate::cpu::at_full_speed;
use crate::game::{PolicyInput, PolicyInputs};

/// The logit that an output of 1 stands for.
pub const POLICY_GAIN: f32 = 4.0;
/// The surprise of even odds.
pub const BIT: i32 = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Policy {
    pub head: Block,
    pub bias: Block,
    /// The first is all zeros, and serves every input that has none of its own.
    rows: Vec<Block>,
    /// Each input's place among the rows.
    places: Vec<u32>,
}

impl Default for Policy {
    fn default() -> Policy {
        Policy { head: Block::ZERO, bias: Block::ZERO, rows: vec![Block::ZERO], places: Vec::new() }
    }
}

impl Policy {
    pub fn set_row(&mut self, PolicyInput(input): PolicyInput, row: Block) {
        self.places.resize(self.places.len().max(input as usize + 1), 0);
        self.places[input as usize] = self.rows.len() as u32;
        self.rows.push(row);
    }

    #[inline(always)]
    fn sum(&self, mut sums: Block, inputs: &[PolicyInput]) -> Block {
        for input in inputs {
            sums.add(&self.rows[self.places.get(input.0 as usize).map_or(0, |&place| place as usize)], 1);
        }
        sums
    }

    /// An action's odds are e to the power of its logit.
    #[inline(always)]
    pub fn logits(&self, inputs: &PolicyInputs) -> impl Iterator<Item = f32> {
        let state = self.sum(self.bias, &inputs.state);
        inputs.actions.iter().map(move |action| {
            let output = kernels::weigh([&[self.sum(state, action)], &[]], [std::slice::from_ref(&self.head), &[]]);
            output as f32 * (POLICY_GAIN / (QA * QA * QB) as f32)
        })
    }

    /// For each action: minus the binary logarithm of its probability, to about a tenth of a [`BIT`].
    pub fn surprises(&self, inputs: &PolicyInputs, surprises: &mut Vec<i32>) {
        // A float's bits are its binary logarithm, near enough. That is quick, and the same on every machine.
        const PART: i32 = (1 << 23) / BIT;
        const ONE: i32 = 1_f32.to_bits() as i32;
        surprises.clear();
        at_full_speed!(for logit in self.logits(inputs) {
            surprises.push((logit * (BIT as f32 / LN_2)) as i32);
        });
        let Some(&greatest) = surprises.iter().max() else { return };
        let odds = |logit: &i32| f32::from_bits((ONE + (logit - greatest).max(-64 * BIT) * PART) as u32);
        let total = greatest + (surprises.iter().map(odds).sum::<f32>().to_bits() as i32 - ONE) / PART;
        surprises.iter_mut().for_each(|logit| *logit = total - *logit);
    }

    /// Takes in a line `ROLE/NAME NUMBERS`. None if it is no line of a policy.
    pub fn read_line(&mut self, name: &str, numbers: &[i32]) -> Option<()> {
        let numbers: Vec<i16> = numbers.iter().map(|&number| number.try_into().ok()).collect::<Option<_>>()?;
        let row = Block(<[i16; LANES]>::try_from(numbers).ok()?);
        match name.strip_prefix("input/").map(str::parse::<usize>) {
            Some(Ok(input @ 1..PolicyInput::LIMIT)) => self.set_row(PolicyInput(input as u32), row),
            None if name == "bias" => self.bias = row,
            None if name == "head" && row.0.iter().all(|weight| weight.unsigned_abs() <= HEAVIEST_IN_HEAD as u16) => {
                self.head = row
            }
            _ => return None,
        }
        Some(())
    }

    pub fn write_lines(&self, role: &str, f: &mut impl fmt::Write) -> fmt::Result {
        for (name, row) in [("head", self.head), ("bias", self.bias)] {
            write!(f, "{role}/{name}")?;
            write_blocks(f, &[row])?;
        }
        for (input, &place) in self.places.iter().enumerate().filter(|&(_, &place)| place > 0) {
            write!(f, "{role}/input/{input}")?;
            write_blocks(f, &[self.rows[place as usize]])?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::ACTION_INPUTS;

    #[test]
    fn a_surprise_is_the_logarithm_of_the_odds_against_an_action() {
        let mut policy = Policy { head: Block([20; LANES]), ..Policy::default() };
        let (mut inputs, mut surprises) = (PolicyInputs::default(), vec![7]);
        policy.surprises(&inputs, &mut surprises);
        assert!(surprises.is_empty());
        for input in 1..=20 {
            policy.set_row(PolicyInput(input), Block([input as i16 * 3 / 5; LANES]));
            inputs.actions.push([PolicyInput(input); ACTION_INPUTS]);
        }
        let odds = Vec::from_iter(policy.logits(&inputs).map(f32::exp));
        policy.surprises(&inputs, &mut surprises);
        assert!(surprises.len() == 20 && surprises[0] > 20 * BIT && surprises[19] < BIT, "{surprises:?}");
        for (own, surprise) in odds.iter().zip(surprises) {
            assert!(((odds.iter().sum::<f32>() / own).log2() - surprise as f32 / BIT as f32).abs() < 0.12);
        }
    }
}
