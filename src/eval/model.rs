//! Trained weights, and their file: a line for each feature or row, between a heading and a checksum.

use std::collections::HashMap;
use std::fmt::{self, Write};

use anyhow::{Context, Result, ensure};

use super::nnue::Network;
use super::nnue::policy::Policy;
use super::taper::{Taper, UNIT};
use super::terms;
use crate::board::hash::scramble;
use crate::game::Feature;

/// Far more than any feature is worth.
const HEAVIEST: i32 = 4000 * UNIT;
/// The same for a weight that multiplies an amount in hundredths of a pawn.
const HEAVIEST_FACTOR: i32 = 64 * UNIT;
const MAGIC: &str = "motley-weights";
/// Format 7 has no counts, and format 6 no ordering or motifs of an assault.
/// In format 5 a network has no motifs and does not scale.
/// Format 4 has no policy, and in format 3 a network has no cues. In format 2 it is also 64 wide and never stands alone.
/// Format 1 has no network, and fewer features.
const FORMAT: u32 = 8;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Model {
    /// The game that it is for, with any options that shape it.
    pub game: String,
    pub weights: Vec<(Feature, Taper)>,
    pub network: Option<Network>,
    /// In fog, it foresees the opponent's moves.
    pub policy: Option<Policy>,
    /// In an open game, this policy advises the search on its quiet moves.
    pub ordering: Option<Policy>,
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
        let mut model = Model { game, ..Model::default() };
        for (line, number) in lines {
            let fault =
                || format!("line {number} is neither a feature with two weights nor a row of a network or policy");
            model.take(line, &known).with_context(fault)?;
        }
        Ok(model)
    }

    fn take(&mut self, line: &str, known: &HashMap<String, Feature>) -> Option<()> {
        let mut words = line.split_whitespace();
        let name = words.next()?;
        let numbers: Vec<i32> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
        if let Some(name) = name.strip_prefix("network/cue/") {
            return self.network.as_mut()?.read_cue(*known.get(name)?, &numbers);
        } else if let Some(name) = name.strip_prefix("network/") {
            return Network::read_line(&mut self.network, name, &numbers);
        } else if let Some(name) = name.strip_prefix("policy/") {
            return self.policy.get_or_insert_default().read_line(name, &numbers);
        } else if let Some(name) = name.strip_prefix("ordering/") {
            return self.ordering.get_or_insert_default().read_line(name, &numbers);
        }
        let feature = *known.get(name).filter(|feature| feature.has_weight())?;
        let are_light = numbers.iter().all(|number| number.unsigned_abs() <= heaviest(feature) as u32);
        let [middle, end] = <[i32; 2]>::try_from(numbers).ok().filter(|_| are_light)?;
        self.weights.push((feature, Taper(middle, end)));
        Some(())
    }

    pub fn has_motifs(&self) -> bool {
        self.has_cue(terms::motifs())
    }

    fn has_cue(&self, mut features: impl Iterator<Item = Feature>) -> bool {
        self.network.as_ref().is_some_and(|network| features.any(|feature| network.cues.has(feature)))
    }

    /// The earliest since 5 that it fits, since stored self-play and checkpoints hold a checksum of its text.
    fn format(&self) -> u32 {
        let is_of_assault = |feature: &Feature| matches!(feature, Feature::Motif(motif, _) if motif.is_of_assault());
        if self.has_cue(terms::counts()) {
            FORMAT
        } else if self.ordering.is_some() || self.has_cue(terms::motifs().filter(is_of_assault)) {
            7
        } else if self.has_motifs() || self.network.as_ref().is_some_and(|network| network.scales) {
            6
        } else {
            5
        }
    }

    pub fn stands_alone(&self) -> bool {
        self.network.as_ref().is_some_and(|network| network.stands_alone)
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut body = format!("{MAGIC} {}\ngame {}\n", self.format(), self.game);
        for &(feature, Taper(middle, end)) in &self.weights {
            writeln!(body, "{} {middle} {end}", terms::name(feature))?;
        }
        self.network.iter().try_for_each(|network| write!(body, "{network}"))?;
        self.policy.iter().try_for_each(|policy| policy.write_lines("policy", &mut body))?;
        self.ordering.iter().try_for_each(|policy| policy.write_lines("ordering", &mut body))?;
        writeln!(f, "{body}checksum {}", checksum(&body))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A file of format 3 with a network's bias, and then these lines.
    fn file(lines: &str) -> String {
        let body = format!("{MAGIC} 3\ngame chess\ntempo 1 2\nnetwork/bias{}\n{lines}", " 7".repeat(128));
        format!("{body}checksum {}\n", checksum(&body))
    }

    #[test]
    fn a_network_is_written_as_it_was_read_with_cues_or_without() {
        let cue = format!("network/cue/tempo{}{}\n", " 1".repeat(64), " -2".repeat(64));
        for lines in ["", "network/alone\n", &cue] {
            let model = Model::read(&file(lines)).unwrap();
            assert!(model.to_string().contains(&format!(" 7\n{lines}checksum")), "{model}");
            assert_eq!(Model::read(&model.to_string()).unwrap(), model);
        }
    }

    #[test]
    fn weights_are_written_in_the_earliest_format_that_they_fit() {
        let scales: String = (0..8).map(|head| format!("network/scale/{head}{}\n", " 5".repeat(128))).collect();
        let motif = format!("network/cue/motif/pin/1{}\n", " 1".repeat(128));
        let assault = motif.replace("pin/1", "lure/170");
        let ordering = format!("ordering/head{0}\nordering/bias{0}\n", " 2".repeat(64));
        let count = motif.replace("motif/pin/1", "count/2/319");
        for (lines, format) in [("", 5), (&scales, 6), (&motif, 6), (&assault, 7), (&ordering, 7), (&count, 8)] {
            let model = Model::read(&file(lines)).unwrap();
            let text = model.to_string();
            assert!(text.starts_with(&format!("{MAGIC} {format}\n")) && text.contains(lines), "{text}");
            assert_eq!(Model::read(&text).unwrap(), model);
        }
        assert!(Model::read(&file("motif/pin/1 3 4\n")).unwrap_err().to_string().starts_with("line 5 "));
    }

    #[test]
    fn a_policy_is_written_as_it_was_read_and_a_faulty_row_is_refused() {
        let row = |name: &str, number: &str, count| format!("policy/{name}{}\n", number.repeat(count));
        let lines = [row("head", " -127", 64), row("bias", " 3", 64), row("input/300", " 900", 64)].concat();
        assert!(Model::read(&file(&lines)).unwrap().to_string().contains(&format!("\n{lines}checksum")));
        for faulty in [
            row("head", " 128", 64),
            row("bias", " 1", 63),
            row("input/0", " 1", 64),
            row("input/262144", " 1", 64),
            row("input/7", " 40000", 64),
        ] {
            assert!(Model::read(&file(&faulty)).unwrap_err().to_string().starts_with("line 5 "), "{faulty}");
        }
    }

    #[test]
    fn a_faulty_cue_is_refused_by_its_line() {
        let placing = terms::all().find(|feature| matches!(feature, Feature::Piece(..))).map(terms::name).unwrap();
        for (name, number, count) in [
            ("tempo", " 1", 64),
            ("tempo", " 1", 129),
            ("tempo", " 40000", 128),
            ("luck", " 1", 128),
            (&placing, " 1", 128),
        ] {
            let refusal = Model::read(&file(&format!("network/cue/{name}{}\n", number.repeat(count)))).unwrap_err();
            assert!(refusal.to_string().starts_with("line 5 "), "{refusal}");
        }
    }
}
