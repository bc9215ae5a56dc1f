//! A network's lines in a file of weights: one for each row that is not all zeros, and one for each cue.

use std::fmt;

use super::cues::{self, Cue};
use super::{BIAS, Block, FIRST_INPUT, FIRST_SCALE, HEAVIEST_IN_HEAD, LANES, MOST_BLOCKS, MOST_INPUTS, Network};
use crate::board::Colour;
use crate::eval::terms;
use crate::game::Feature;

/// What follows `network/` on the line that says that the network stands alone. It comes after a row.
const ALONE: &str = "alone";

impl Network {
    /// Takes in a line `network/NAME NUMBERS`. The first sets the width. None if it is no line of this network.
    pub fn read_line(network: &mut Option<Network>, name: &str, numbers: &[i32]) -> Option<()> {
        if name == ALONE && numbers.is_empty() {
            network.as_mut()?.stands_alone = true;
            return Some(());
        }
        let (row, heaviest) = match name.split_once('/').map(|(family, number)| (family, number.parse::<usize>())) {
            None if name == "bias" => (BIAS, i16::MAX),
            Some(("head", Ok(number @ ..FIRST_SCALE))) => (number, HEAVIEST_IN_HEAD),
            Some(("scale", Ok(number @ ..FIRST_SCALE))) => (FIRST_SCALE + number, HEAVIEST_IN_HEAD),
            Some(("input", Ok(number @ ..MOST_INPUTS))) => (FIRST_INPUT + number, i16::MAX),
            _ => return None,
        };
        let (lanes, []) = numbers.as_chunks::<LANES>() else { return None };
        let blocks = lanes.len();
        let network = network.get_or_insert_with(|| Network::new(blocks, Vec::new()));
        let are_light = numbers.iter().all(|number| number.unsigned_abs() <= heaviest as u32);
        (are_light && blocks == network.blocks && (1..=MOST_BLOCKS).contains(&blocks)).then(|| {
            network.scales |= (FIRST_SCALE..BIAS).contains(&row);
            let length = network.weights.len().max(blocks * FIRST_INPUT.max(row + 1));
            network.weights.resize(length, Block::ZERO);
            for (block, lanes) in network.weights[row * blocks..].iter_mut().zip(lanes) {
                *block = Block(lanes.map(|number| number as i16));
            }
        })
    }

    /// Takes in a line `network/cue/FEATURE NUMBERS`, with a block for the feature's owner and one for the other side.
    pub fn read_cue(&mut self, feature: Feature, numbers: &[i32]) -> Option<()> {
        let numbers: Vec<i16> = numbers.iter().map(|&number| number.try_into().ok()).collect::<Option<_>>()?;
        let (&[own, other], []) = numbers.as_chunks() else { return None };
        self.cues.set(Cue::of(Colour::White, feature, 1)?.kind(), [Block(own), Block(other)]);
        Some(())
    }
}

pub(super) fn write_blocks(f: &mut impl fmt::Write, blocks: &[Block]) -> fmt::Result {
    blocks.iter().flat_map(|block| block.0).try_for_each(|weight| write!(f, " {weight}"))?;
    writeln!(f)
}

impl fmt::Display for Network {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (number, row) in self.weights.chunks(self.blocks).enumerate() {
            match number {
                ..FIRST_SCALE => write!(f, "network/head/{number}")?,
                FIRST_SCALE..BIAS if self.scales => write!(f, "network/scale/{}", number - FIRST_SCALE)?,
                BIAS => write!(f, "network/bias")?,
                _ if row.iter().all(|block| *block == Block::ZERO) => continue,
                _ => write!(f, "network/input/{}", number - FIRST_INPUT)?,
            }
            write_blocks(f, row)?;
        }
        for (feature, pair) in cues::kinds().filter_map(|(feature, kind)| Some((feature, self.cues.of(kind)?))) {
            write!(f, "network/cue/{}", terms::name(feature))?;
            write_blocks(f, pair)?;
        }
        if self.stands_alone { writeln!(f, "network/{ALONE}") } else { Ok(()) }
    }
}
