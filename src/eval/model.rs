//! Trained weights, and their file: a line for each, between a heading and a checksum.

use std::collections::HashMap;
use std::fmt::{self, Write};

use anyhow::{Context, Result, ensure};

use super::terms;
use super::weights::Taper;
use crate::board::hash::scramble;
use crate::game::Feature;

/// Weights are in sixteenths of a hundredth of a pawn.
pub const UNIT: i32 = 16;
/// No sum of weights within this can overflow.
const HEAVIEST: i32 = 4000 * UNIT;
/// The same for a weight that multiplies an amount in hundredths of a pawn.
const HEAVIEST_FACTOR: i32 = 64 * UNIT;
const MAGIC: &str = "motley-weights";
const FORMAT: u32 = 1;

#[derive(Debug)]
pub struct Model {
    /// The game that it is for, with any options that shape it.
    pub game: String,
    pub weights: Vec<(Feature, Taper)>,
}

pub fn heaviest(feature: Feature) -> i32 {
    if matches!(feature, Feature::Goal(_) | Feature::KingAttack) { HEAVIEST_FACTOR } else { HEAVIEST }
}

/// It goes by the words, so that it outlasts a change of line ends.
fn checksum(text: &str) -> String {
    let bytes = text.split_whitespace().flat_map(|word| word.bytes().chain([b' ']));
    format!("{:016x}", bytes.fold(0, |sum, byte| scramble(sum ^ u64::from(byte))))
}

impl Model {
    pub fn read(text: &str) -> Result<Model> {
        let format = text.lines().next().and_then(|line| line.strip_prefix(MAGIC)?.trim().parse::<u32>().ok());
        ensure!(format.context("it holds no weights of motley's")? <= FORMAT, "its format needs a later motley");
        let (body, sum) = text.rsplit_once("checksum").unwrap_or_default();
        ensure!(sum.trim() == checksum(body), "it is damaged: its checksum does not fit");
        let mut lines = body.lines().zip(1..).skip(1).filter(|(line, _)| !line.trim().is_empty());
        let game =
            lines.next().and_then(|(line, _)| line.strip_prefix("game ")).context("it names no game")?.trim().into();
        let known: HashMap<String, Feature> = terms::all().map(|feature| (terms::name(feature), feature)).collect();
        let read = |line: &str| {
            let [name, middle, end] = line.split_whitespace().collect::<Vec<_>>()[..] else { return None };
            let feature = *known.get(name)?;
            let number = |text: &str| {
                text.parse::<i32>().ok().filter(|number| number.unsigned_abs() <= heaviest(feature) as u32)
            };
            Some((feature, Taper(number(middle)?, number(end)?)))
        };
        let weights = lines
            .map(|(line, number)| read(line).with_context(|| format!("line {number} is no feature with two weights")));
        Ok(Model { game, weights: weights.collect::<Result<_>>()? })
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut body = format!("{MAGIC} {FORMAT}\ngame {}\n", self.game);
        for &(feature, Taper(middle, end)) in &self.weights {
            writeln!(body, "{} {middle} {end}", terms::name(feature))?;
        }
        writeln!(f, "{body}checksum {}", checksum(&body))
    }
}
