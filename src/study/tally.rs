//! What is counted in a game as it is played.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::engine::{Actor, Colour, Gesture, Offer, Record, Scene};
use crate::game::Form;

/// Material that lasts for so many moves is not in the middle of an exchange.
const SETTLED: u32 = 4;

/// For each kind by its capital, how many more White has than Black. Kinds that are level are left out.
pub type Imbalance = BTreeMap<char, i32>;

#[derive(Default, Serialize, Deserialize)]
pub struct Tally {
    /// How often a player had to act, and how many legal actions it had in all.
    pub decisions: u32,
    pub choices: u64,
    /// The moves and drops of each kind.
    pub moves: BTreeMap<char, u32>,
    /// How often each special action was played. One that was legal and never played has 0.
    pub specials: BTreeMap<String, u32>,
    pub imbalances: Vec<Imbalance>,
    /// The present one, and for how many moves it has lasted.
    #[serde(skip)]
    present: (Imbalance, u32),
}

impl Tally {
    /// Is called before the action is played.
    pub fn add(&mut self, record: &dyn Record, action: &str) -> Result<()> {
        if record.actor() == Some(Actor::Chance) {
            return Ok(());
        }
        let (offers, scene) = (record.offers(), record.scene(None)?);
        self.decisions += 1;
        self.choices += offers.len() as u64;
        for offer in &offers {
            let Some(name) = special_name(offer) else { continue };
            if !self.specials.contains_key(name) {
                self.specials.insert(name.into(), 0);
            }
            self.specials.get_mut(name).into_iter().for_each(|count| *count += u32::from(offer.text == action));
        }
        let gesture = Gesture::of(action);
        if let Some(letter) = gesture.drop.or_else(|| gesture.journey()?.0.cell(&scene).piece) {
            *self.moves.entry(letter.to_ascii_uppercase()).or_default() += 1;
            self.note_material(imbalance(&scene));
        }
        Ok(())
    }

    fn note_material(&mut self, imbalance: Imbalance) {
        if self.present.0 != imbalance {
            self.present = (imbalance, 0);
        }
        self.present.1 += 1;
        if self.present.1 == SETTLED && !self.imbalances.contains(&self.present.0) {
            self.imbalances.push(self.present.0.clone());
        }
    }
}

/// A mechanic's action is named by the word before its colon.
fn special_name(offer: &Offer) -> Option<&str> {
    // A move with a comma has a wall, as every move of its game has.
    let by_form = || match offer.action?.form() {
        _ if offer.action?.promotes() => Some("promotion"),
        Form::DoubleStep => Some("double step"),
        Form::EnPassant => Some("en passant"),
        Form::Castle => Some("castling"),
        Form::Drop => Some("drop"),
        Form::Choice if offer.text.chars().all(char::is_alphabetic) => Some(offer.text.as_str()),
        Form::Choice => None,
        _ if offer.text.contains(',') => None,
        _ if offer.action?.from() == offer.action?.to() && !offer.text.contains('@') => {
            Some("pass, or a change on the spot")
        }
        form => (form == Form::Special || offer.action?.tag() != 0).then_some("move by a rule of its own"),
    };
    offer.text.split_once(':').map(|(word, _)| word).or_else(by_form)
}

/// Pieces in hand count as those on the board do.
fn imbalance(scene: &Scene) -> Imbalance {
    let on_board = scene.rows.iter().flatten().filter_map(|cell| cell.piece);
    let in_hand = scene.hands.iter().flatten().flat_map(|hand| hand.chars());
    let mut imbalance = Imbalance::new();
    for letter in on_board.chain(in_hand).filter(char::is_ascii_alphabetic) {
        *imbalance.entry(letter.to_ascii_uppercase()).or_default() += Colour::of_case(letter).sign();
    }
    imbalance.retain(|_, lead| *lead != 0);
    imbalance
}
