//! What each feature is worth, worked out from how a game's pieces move.

use crate::board::{Kind, Piece};
use crate::game::{Feature, Placing, Role};

/// A weight in the middle game and in the ending.
#[derive(Clone, Copy, Debug, Default)]
pub struct Taper(i32, i32);

impl Taper {
    #[inline(always)]
    pub fn add(&mut self, weight: Taper, times: i32) {
        *self = Taper(self.0 + weight.0 * times, self.1 + weight.1 * times);
    }

    #[inline(always)]
    pub fn blend(self, officers: i32, full_board: i32) -> i32 {
        let middle = (256 * officers / full_board).min(256);
        (self.0 * middle + self.1 * (256 - middle)) / 256
    }
}

const MOBILITIES: usize = 64;
/// By the number of steps that a passed pawn has left.
const PASSED_PAWN: [Taper; 7] =
    [Taper(0, 0), Taper(70, 125), Taper(38, 72), Taper(14, 38), Taper(2, 18), Taper(0, 8), Taper(0, 5)];

pub struct Weights {
    placed: Box<[[Taper; 256]; Piece::LIMIT]>,
    in_hand: [Taper; Kind::LIMIT],
    mobility: [[Taper; MOBILITIES]; Kind::LIMIT],
    officer_worth: [i32; Kind::LIMIT],
    /// The officers' worth at and above which the middle game's weights count alone.
    pub full_board: i32,
}

impl Weights {
    pub fn derive(survey: &[Placing]) -> Weights {
        let mut weights = Weights {
            placed: Box::new([[Taper::default(); 256]; Piece::LIMIT]),
            in_hand: Default::default(),
            mobility: [[Taper::default(); MOBILITIES]; Kind::LIMIT],
            officer_worth: Default::default(),
            full_board: 1,
        };
        for placings in survey.chunk_by(|a, b| a.piece == b.piece) {
            let Placing { piece, role, worth, .. } = placings[0];
            let usual_reach = placings.iter().map(|placing| placing.reach as f32).sum::<f32>() / placings.len() as f32;
            for placing in placings {
                weights.placed[piece.index()][placing.square.index()] = placed(placing, usual_reach);
            }
            let kind = piece.kind.index();
            weights.in_hand[kind] = Taper(worth + 20, worth + 20);
            weights.mobility[kind] = std::array::from_fn(|squares| mobility(squares, usual_reach));
            if role == Role::Officer {
                weights.officer_worth[kind] = worth;
                weights.full_board = weights.full_board.max(6 * worth);
            }
        }
        weights
    }

    #[inline(always)]
    pub fn of(&self, feature: Feature) -> Taper {
        match feature {
            Feature::Piece(piece, square) => self.placed[piece.index()][square.index()],
            Feature::InHand(kind) => self.in_hand[kind.index()],
            Feature::Mobility(kind, squares) => self.mobility[kind.index()][(squares as usize).min(MOBILITIES - 1)],
            Feature::PassedPawn(steps) => PASSED_PAWN[(steps as usize).min(PASSED_PAWN.len() - 1)],
            Feature::Escort => Taper(0, 3),
            Feature::DoubledPawn => Taper(-8, -18),
            Feature::IsolatedPawn => Taper(-9, -9),
            Feature::ConnectedPawn => Taper(7, 6),
            Feature::BishopPair => Taper(25, 50),
            Feature::OpenFile => Taper(15, 5),
            Feature::Threat => Taper(32, 24),
            Feature::Shelter => Taper(9, 0),
            Feature::KingAttack => Taper(1, 0),
            Feature::Cornering => Taper(0, 8),
            Feature::Tempo => Taper(16, 10),
            Feature::Goal => Taper(1, 1),
        }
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
}

fn placed(placing: &Placing, usual_reach: f32) -> Taper {
    let Placing { worth, reach, advance, centrality: (file, rank), .. } = *placing;
    let centre = (file + rank) / 2 - 50;
    match placing.role {
        Role::Pawn => {
            // Some games give a pawn an officer's moves on some squares.
            let powers = 24 * (reach - 3).max(0);
            Taper(worth * 3 / 4 + file * advance.min(45) / 220 + powers, worth + advance * advance / 400 + powers)
        }
        Role::Officer => {
            let scope = (24.0 * (reach as f32 / usual_reach.max(1.0) - 1.0)) as i32;
            let is_light = worth < 450;
            let development = if is_light { centre / 6 + advance.min(60) / 5 - 8 } else { file / 12 - 4 };
            Taper(
                worth + scope + development,
                worth + scope + if is_light { centre / 6 } else { worth / 16 + advance / 8 },
            )
        }
        Role::King => Taper(-2 * advance.min(60) - (file - 33).abs() / 2, centre * 2 / 3 + advance.min(60) / 4),
    }
}

/// The first few squares matter most.
fn mobility(squares: usize, usual_reach: f32) -> Taper {
    let surplus = (squares as f32).sqrt() - (usual_reach / 2.0).sqrt();
    Taper((17.0 * surplus) as i32, (22.0 * surplus) as i32)
}
