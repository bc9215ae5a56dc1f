//! What each feature is worth before any training, in hundredths of a pawn in the middle game and the ending.

use crate::game::{Feature, Placing, Role};

/// By the number of steps that a passed pawn has left.
const PASSED_PAWN: [(i32, i32); 7] = [(0, 0), (70, 125), (38, 72), (14, 38), (2, 18), (0, 8), (0, 5)];

/// For the features that belong to no kind of piece.
pub fn general(feature: Feature) -> (i32, i32) {
    match feature {
        Feature::Piece(..) | Feature::InHand(_) | Feature::Mobility(..) => (0, 0),
        Feature::Motif(..) | Feature::Count(..) => (0, 0),
        // These refine the others, and are left to training.
        Feature::FreePawn(_) | Feature::Attack(_) | Feature::KingSafety(..) => (0, 0),
        Feature::PassedPawn(steps) => PASSED_PAWN[steps as usize],
        Feature::Escort => (0, 3),
        Feature::DoubledPawn => (-8, -18),
        Feature::IsolatedPawn => (-9, -9),
        Feature::ConnectedPawn => (7, 6),
        Feature::BishopPair => (25, 50),
        Feature::OpenFile => (15, 5),
        Feature::Threat => (32, 24),
        Feature::Shelter => (9, 0),
        Feature::KingAttack => (1, 0),
        Feature::Cornering => (10, 14),
        Feature::Tempo => (16, 10),
        Feature::Goal(_) => (1, 1),
    }
}

pub fn placed(placing: &Placing, usual_reach: f32) -> (i32, i32) {
    let Placing { worth, reach, advance, centrality: (file, rank), .. } = *placing;
    let centre = (file + rank) / 2 - 50;
    match placing.role {
        Role::Pawn => {
            // Some games give a pawn an officer's moves on some squares.
            let powers = 24 * (reach - 3).max(0);
            (worth * 3 / 4 + file * advance.min(45) / 220 + powers, worth + advance * advance / 400 + powers)
        }
        Role::Officer => {
            let scope = (24.0 * (reach as f32 / usual_reach.max(1.0) - 1.0)) as i32;
            let is_light = worth < 450;
            let development = if is_light { centre / 6 + advance.min(60) / 5 - 8 } else { file / 12 - 4 };
            (worth + scope + development, worth + scope + if is_light { centre / 6 } else { worth / 16 + advance / 8 })
        }
        Role::Unknown => (0, 0),
        Role::King => (-2 * advance.min(60) - (file - 33).abs() / 2, centre * 2 / 3 + advance.min(60) / 4),
    }
}

/// The first few squares matter most.
pub fn mobility(squares: u32, usual_reach: f32) -> (i32, i32) {
    let surplus = (squares as f32).sqrt() - (usual_reach / 2.0).sqrt();
    ((17.0 * surplus) as i32, (22.0 * surplus) as i32)
}
