//! Trained weights, and their file: a line for each feature or row, between a heading and a checksum.

use std::collections::HashMap;
use std::fmt::{self, Write};

use anyhow::{Context, Result, ensure};

use super::nnue::{HEAVIEST_IN_HEAD, MOST_ROWS, Network, Row};
use super::taper::{Taper, UNIT};
use super::terms;
use crate::board::hash::scramble;
use crate::game::Feature;

/// Far more than any feature is worth.
const HEAVIEST: i32 = 4000 * UNIT;
/// The same for a weight that multiplies an amount in hundredths of a pawn.
const HEAVIEST_FACTOR: i32 = 64 * UNIT;
const MAGIC: &str = "motley-weights";
/// Format 1 is this one without a network, and with fewer features.
const FORMAT: u32 = 2;

#[derive(Debug, PartialEq, Eq)]
pub struct Model {
    /// The game that it is for, with any options that shape it.
    pub game: String,
    pub weights: Vec<(Feature, Taper)>,
    pub network: Option<Network>,
}

pub fn heaviest(feature: Feature) -> i32 {
    if matches!(feature, Feature::Goal(_) | Feature::KingAttack) { HEAVIEST_FACTOR } else { HEAVIEST }
}

/// It goes by the words, so that it outlasts a change of line ends.
pub fn checksum(text: &str) -> String {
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
        let mut model = Model { game, weights: Vec::new(), network: None };
        for (line, number) in lines {
            let fault = || format!("line {number} is neither a feature with two weights nor a row of a network");
            model.take(line, &known).with_context(fault)?;
        }
        Ok(model)
    }

    fn take(&mut self, line: &str, known: &HashMap<String, Feature>) -> Option<()> {
        let mut words = line.split_whitespace();
        let name = words.next()?;
        let numbers: Vec<i32> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
        let are_within = |most: i32| numbers.iter().all(|number| (-most..=most).contains(number));
        if let Some(name) = name.strip_prefix("network/") {
            let (row, most) = row_named(self.network.get_or_insert(Network::EMPTY), name)?;
            row.0 = <[i32; _]>::try_from(&numbers[..]).ok().filter(|_| are_within(most.into()))?.map(|n| n as i16);
        } else {
            let feature = *known.get(name)?;
            let [middle, end] = <[i32; 2]>::try_from(&numbers[..]).ok().filter(|_| are_within(heaviest(feature)))?;
            self.weights.push((feature, Taper(middle, end)));
        }
        Some(())
    }
}

/// A row, and the most that its weights may be either way.
fn row_named<'a>(network: &'a mut Network, name: &str) -> Option<(&'a mut Row, i16)> {
    match name.split_once('/').map(|(family, number)| (family, number.parse::<usize>())) {
        None if name == "bias" => Some((&mut network.bias, i16::MAX)),
        Some(("head", Ok(number))) => Some((network.heads.as_flattened_mut().get_mut(number)?, HEAVIEST_IN_HEAD)),
        Some(("input", Ok(number @ ..MOST_ROWS))) => {
            network.rows.resize(network.rows.len().max(number + 1), Row::ZERO);
            Some((&mut network.rows[number], i16::MAX))
        }
        _ => None,
    }
}

fn named_rows(network: &Network) -> impl Iterator<Item = (String, &Row)> {
    let heads = network.heads.as_flattened().iter().enumerate().map(|(number, row)| (format!("head/{number}"), row));
    let inputs = network.rows.iter().enumerate().map(|(number, row)| (format!("input/{number}"), row));
    [("bias".into(), &network.bias)].into_iter().chain(heads).chain(inputs.filter(|(_, row)| **row != Row::ZERO))
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut body = format!("{MAGIC} {FORMAT}\ngame {}\n", self.game);
        for &(feature, Taper(middle, end)) in &self.weights {
            writeln!(body, "{} {middle} {end}", terms::name(feature))?;
        }
        for (name, row) in self.network.iter().flat_map(named_rows) {
            writeln!(body, "network/{name} {}", row.0.map(|weight| weight.to_string()).join(" "))?;
        }
        writeln!(f, "{body}checksum {}", checksum(&body))
    }
}
