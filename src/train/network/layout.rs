//! Where the trainer keeps each block of a network's weights, and which blocks learn together.

use std::collections::HashMap;

use super::Design;
use super::backpropagation::Vector;
use super::packed::Census;
use crate::eval::nnue::cues::{self, COUNT_FINENESS, CUES};
use crate::eval::nnue::{BIAS, Block, FIRST_INPUT, MOST_INPUTS, Network, QA, QB};

/// How far a step of a cue's correction moves the sums, at its usual amount. An input has seven corrections.
const CUE_GAIN: f32 = 3.0;

/// A block's place in a finished network.
#[derive(Clone, Copy)]
pub enum Address {
    Row {
        number: usize,
        block: usize,
    },
    /// Side 0 is the owner's.
    Cue {
        kind: usize,
        side: usize,
    },
}

/// One block of weights: its old value, and its own correction times a gain, and the corrections that it shares.
pub struct Part {
    pub address: Address,
    pub gain: f32,
    pub shared: Vec<usize>,
}

pub struct Layout {
    pub blocks: usize,
    /// The heads, the bias, and those inputs and cues that are in use.
    pub parts: Vec<Part>,
    /// The parts' own corrections come first, and then the shared ones.
    pub corrections: usize,
    /// Where each input's row starts among the parts, and each kind of cue's pair.
    pub inputs: Vec<u32>,
    pub cues: Vec<u32>,
}

impl Address {
    /// What 1 is there.
    fn unit(self) -> f32 {
        match self {
            Address::Row { number: ..BIAS, .. } => QB as f32,
            Address::Cue { kind, .. } if cues::is_count(kind) => QA as f32 * f32::from(COUNT_FINENESS),
            _ => QA as f32,
        }
    }

    pub fn read(self, network: &Network) -> Option<Vector> {
        let block = match self {
            Address::Row { block, .. } if block >= network.blocks => None,
            Address::Row { number, block } => network.weights.get(number * network.blocks + block),
            Address::Cue { kind, side } => network.cues.of(kind).map(|pair| &pair[side]),
        };
        block.map(|block| Vector(block.0.map(|weight| f32::from(weight) / self.unit())))
    }

    pub fn write(self, vector: &Vector, network: &mut Network) {
        let rounded = vector.rounded(self.unit());
        match self {
            Address::Row { number, block } => {
                network.weights.resize(network.weights.len().max((number + 1) * network.blocks), Block::ZERO);
                network.weights[number * network.blocks + block] = rounded;
            }
            Address::Cue { kind, side } => {
                let mut pair = network.cues.of(kind).copied().unwrap_or([Block::ZERO; 2]);
                pair[side] = rounded;
                network.cues.set(kind, pair);
            }
        }
    }
}

/// A square's place in each way of dividing a board: not at all, into files, ranks, two patterns of 2×2 blocks, and shades.
fn regions(file: usize, rank: usize) -> [usize; 6] {
    let block = |shift| (file + shift) / 2 * 16 + (rank + shift) / 2;
    [0, file, rank, block(0), block(1), (file + rank) % 2]
}

impl Layout {
    /// For all that the examples or an old network have. `coordinates` says what inputs have in common.
    pub fn new(
        Design { blocks, stands_alone, .. }: Design,
        old: Option<&Network>,
        census: &Census,
        coordinates: &[[usize; 3]],
    ) -> Layout {
        let was_trained =
            |address: Address| old.and_then(|old| address.read(old)).is_some_and(|vector| vector.0 != Vector::ZERO.0);
        let is_old = |input: &usize| was_trained(Address::Row { number: FIRST_INPUT + input, block: 0 });
        let mut inputs: Vec<usize> = (0..2 * coordinates.len()).filter(is_old).chain(census.inputs()).collect();
        inputs.sort_unstable();
        inputs.dedup();

        let mut layout =
            Layout { blocks, parts: Vec::new(), corrections: 0, inputs: vec![0; MOST_INPUTS], cues: vec![0; CUES] };
        (0..FIRST_INPUT).for_each(|number| layout.add_row(number));
        for &input in &inputs {
            layout.inputs[input] = layout.parts.len() as u32;
            layout.add_row(FIRST_INPUT + input);
        }
        for (_, kind) in cues::kinds() {
            let pair = [0, 1].map(|side| Address::Cue { kind, side });
            let stays = was_trained(pair[0]) && cues::is_count(kind) == stands_alone;
            if let Some(amount) = census.usual_amount(kind).or(stays.then_some(1.0)) {
                layout.cues[kind] = layout.parts.len() as u32;
                layout.parts.extend(pair.map(|address| Part { address, gain: CUE_GAIN / amount, shared: Vec::new() }));
            }
        }
        layout.share(&inputs, coordinates);
        layout
    }

    fn add_row(&mut self, number: usize) {
        let part = |block| Part { address: Address::Row { number, block }, gain: 1.0, shared: Vec::new() };
        self.parts.extend((0..self.blocks).map(part));
    }

    /// A piece shares a correction with the same piece on all squares of each of its regions.
    fn share(&mut self, inputs: &[usize], coordinates: &[[usize; 3]]) {
        let mut families = HashMap::new();
        for (&input, block) in inputs.iter().flat_map(|input| (0..self.blocks).map(move |block| (input, block))) {
            let [piece, file, rank] = coordinates[input / 2];
            let place_of = |region| {
                let next = self.parts.len() + families.len();
                *families.entry((piece, input % 2, block, region)).or_insert(next)
            };
            let shared = regions(file, rank).into_iter().enumerate().map(place_of).collect();
            self.parts[self.inputs[input] as usize + block].shared = shared;
        }
        self.corrections = self.parts.len() + families.len();
    }
}
