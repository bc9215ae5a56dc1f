//! A policy network, which says how likely a side is to take each of its actions.
//!
//! An action's sums are the rows of its own inputs and of the state's. Clipped, squared and weighed, they give its logit.

use std::fmt;

use super::text::write_blocks;
use super::{Block, HEAVIEST_IN_HEAD, LANES, QA, QB, kernels};
use crate::game::{PolicyInput, PolicyInputs};

/// The logit that an output of 1 stands for.
pub const POLICY_GAIN: f32 = 4.0;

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
    pub fn logits(&self, inputs: &PolicyInputs) -> impl Iterator<Item = f32> {
        let state = self.sum(self.bias, &inputs.state);
        inputs.actions.iter().map(move |action| {
            let output = kernels::weigh([&[self.sum(state, action)], &[]], [std::slice::from_ref(&self.head), &[]]);
            output as f32 * (POLICY_GAIN / (QA * QA * QB) as f32)
        })
    }

    /// Takes in a line `policy/NAME NUMBERS`. None if it is no line of a policy.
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
}

impl fmt::Display for Policy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (name, row) in [("head", self.head), ("bias", self.bias)] {
            write!(f, "policy/{name}")?;
            write_blocks(f, &[row])?;
        }
        for (input, &place) in self.places.iter().enumerate().filter(|&(_, &place)| place > 0) {
            write!(f, "policy/input/{input}")?;
            write_blocks(f, &[self.rows[place as usize]])?;
        }
        Ok(())
    }
}
