//! An evaluation taken apart, for a person to read.

use std::fmt;

use super::nnue::cues::Cue;
use super::taper::{Packed, Taper};
use super::{Evaluator, Model, Sum};
use crate::board::Colour;
use crate::game::{Detail, Feature, Searchable, Tally};

/// In hundredths of a pawn.
pub struct Breakdown {
    /// What each family of features is worth to White and to Black.
    terms: Vec<(&'static str, [i32; 2])>,
    /// From White's side, as is the total.
    network: Option<i32>,
    real_percent: i32,
    total: i32,
}

struct Sorter<'a> {
    sum: Sum<'a>,
    families: Vec<(&'static str, [Packed; 2])>,
    cues: Vec<Cue>,
}

fn family(feature: Feature) -> &'static str {
    use Feature::*;
    match feature {
        Piece(..) => "pieces on their squares",
        InHand(_) => "pieces in hand",
        Mobility(..) => "mobility",
        PassedPawn(_) | FreePawn(_) | Escort => "passed pawns",
        DoubledPawn | IsolatedPawn | ConnectedPawn => "pawn structure",
        BishopPair => "bishop pair",
        OpenFile => "open files",
        Threat | Attack(_) => "threats",
        Shelter => "king's shelter",
        KingSafety(..) | KingAttack | Cornering => "attack on the king",
        Motif(..) | Count(..) => "cues",
        Tempo => "tempo",
        Goal(_) => "the game's own goals",
    }
}

impl Tally for Sorter<'_> {
    #[inline(never)]
    fn add(&mut self, colour: Colour, feature: Feature, amount: i32) {
        self.sum.add(colour, feature, amount);
        self.cues.extend(Cue::of(colour, feature, amount));
        let name = family(feature);
        let place = self.families.iter().position(|(known, _)| *known == name).unwrap_or_else(|| {
            self.families.push((name, Default::default()));
            self.families.len() - 1
        });
        self.families[place].1[colour].add(self.sum.weights.of(feature), amount);
    }

    fn discount(&mut self, colour: Colour, percent: i32) {
        self.sum.discount(colour, percent);
    }

    fn detail(&self) -> Detail {
        self.sum.detail()
    }
}

impl Breakdown {
    pub fn of(game: &impl Searchable, model: Option<&'static Model>) -> Breakdown {
        let mut evaluator = Evaluator::new(game, model);
        let (side, total) = (game.side(), evaluator.evaluate(game));
        let mut sorter = Sorter { sum: Sum::new(&evaluator.weights), families: Vec::new(), cues: Vec::new() };
        game.features(&mut sorter);
        let Sorter { sum, families, cues } = sorter;
        let corrected = evaluator.network.as_mut().and_then(|(network, _)| sum.corrected_lead(network, game, &cues));
        let blended =
            |(name, worths): (_, [Packed; 2])| (name, worths.map(|worth| Taper::from(worth).blend(sum.middle())));
        Breakdown {
            terms: families.into_iter().map(blended).collect(),
            network: corrected.map(|lead| (lead - sum.lead(side)) * side.sign()),
            real_percent: sum.real_percent(side, corrected.unwrap_or(sum.lead(side))),
            total: total * side.sign(),
        }
    }
}

impl fmt::Display for Breakdown {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let pawns = |score: i32| f64::from(score) / 100.0;
        writeln!(f, "{:24}{:>8}{:>8}{:>8}", "term", "White", "Black", "lead")?;
        for &(name, [white, black]) in self.terms.iter().filter(|(_, worths)| *worths != [0; 2]) {
            writeln!(f, "{name:24}{:8.2}{:8.2}{:+8.2}", pawns(white), pawns(black), pawns(white - black))?;
        }
        self.network.into_iter().try_for_each(|lead| writeln!(f, "{:40}{:+8.2}", "network", pawns(lead)))?;
        if self.real_percent != 100 {
            writeln!(f, "{:40}{:7}%", "share that counts, being hard to win", self.real_percent)?;
        }
        write!(f, "Final evaluation {:+.2} (White's side)", pawns(self.total))
    }
}
