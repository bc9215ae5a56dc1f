//! The table of weights: guessed from how a game's pieces move, then replaced by any that were trained.

use std::sync::Arc;

use super::model::Model;
use super::taper::{Packed, Taper, UNIT};
use super::{guesses, terms};
use crate::board::{Colour, Kind, Piece};
use crate::game::{Detail, Feature, Placing, Role};

#[derive(Clone)]
pub struct Weights {
    table: Arc<[Packed; terms::TERMS]>,
    officer_worth: [i32; Kind::LIMIT],
    /// The officers' worth at and above which the middle game's weights count alone.
    full_board: i32,
    pub detail: Detail,
}

impl Weights {
    pub fn new(survey: &[Placing], model: Option<&Model>) -> Weights {
        let mut weights = Weights {
            table: Arc::new([Packed::default(); terms::TERMS]),
            officer_worth: Default::default(),
            full_board: 1,
            detail: match model {
                None => Detail::Guessable,
                Some(model) if model.stands_alone() => Detail::Pieces,
                Some(model) if model.has_motifs() => Detail::All,
                Some(_) => Detail::Weighable,
            },
        };
        let has_material = survey.iter().any(|placing| placing.role != Role::Unknown);
        for feature in terms::positional().filter(|_| has_material).chain(terms::goals()) {
            weights.guess(feature, guesses::general(feature));
        }
        survey.chunk_by(|a, b| a.piece == b.piece).for_each(|placings| weights.guess_for_piece(placings));
        if let Some(model) = model {
            model.weights.iter().for_each(|&(feature, weight)| weights.set(feature, weight.into()));
            for placing in survey {
                weights.set(Feature::Piece(placing.piece, placing.square), weights.of(shared_feature(placing)));
            }
        }
        weights
    }

    fn set(&mut self, feature: Feature, weight: Packed) {
        Arc::make_mut(&mut self.table)[terms::index(feature)] = weight;
    }

    fn guess(&mut self, feature: Feature, (middle, end): (i32, i32)) {
        self.set(feature, Taper(UNIT * middle, UNIT * end).into());
    }

    fn guess_for_piece(&mut self, placings: &[Placing]) {
        let Placing { piece, role, worth, is_pawn, .. } = placings[0];
        if role == Role::Officer || role == Role::Unknown && !is_pawn {
            self.officer_worth[piece.kind.index()] = worth;
            self.full_board = self.full_board.max(6 * worth);
        }
        if role == Role::Unknown {
            return;
        }
        let usual_reach = placings.iter().map(|placing| placing.reach as f32).sum::<f32>() / placings.len() as f32;
        for placing in placings {
            self.guess(Feature::Piece(piece, placing.square), guesses::placed(placing, usual_reach));
        }
        self.guess(Feature::InHand(piece.kind), (worth + 20, worth + 20));
        for squares in 0..terms::MOBILITIES as u32 {
            self.guess(Feature::Mobility(piece.kind, squares), guesses::mobility(squares, usual_reach));
        }
    }

    #[inline(always)]
    pub fn of(&self, feature: Feature) -> Packed {
        self.table[terms::index(feature)]
    }

    #[inline(always)]
    pub fn officer_worth(&self, feature: Feature) -> i32 {
        match feature {
            Feature::Piece(Piece { kind, .. }, _) | Feature::InHand(kind) => {
                self.officer_worth[kind.index() % Kind::LIMIT]
            }
            _ => 0,
        }
    }

    /// The middle game's share, in 256ths, when both sides' officers are worth so much.
    #[inline(always)]
    pub fn middle(&self, officers: i32) -> i32 {
        (256 * officers / self.full_board).min(256)
    }
}

/// The feature of White's whose weight a piece on a square shares.
pub fn shared_feature(placing: &Placing) -> Feature {
    Feature::Piece(placing.piece.kind.of(Colour::White), placing.own_square)
}
